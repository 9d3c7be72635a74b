"""Storing series, from commands, pipelines and Python."""

import os
import signal
import subprocess
from pathlib import Path

import nibabel
import numpy as np
import pytest

import voxflow as vf
from dicom_tools import item
from dicomweb.archive import Reply, as_json, posted, references
from dicomweb.scans import VOXELS
from waiting import wait_for


def stored_voxels(archive):
    new = sorted(archive.datasets[len(VOXELS) :], key=lambda each: each.ImagePositionPatient[2])
    assert {(each.StudyInstanceUID, each.PatientID) for each in new} == {("1.2.3", "LM-160577")}
    return np.stack([each.pixel_array for each in new])


@pytest.mark.parametrize("end", ["", "/studies", "/studies/1.2.3", "/copy.dcm"])
def test_a_series_is_stored_in_one_request(run, archive, end):
    run("apply", archive.url(), "-o", archive.root + end)
    np.testing.assert_array_equal(stored_voxels(archive), VOXELS)
    assert archive.kinds().count("store") == 1
    assert archive.requests[-1].path == "/dicom-web/studies" + end[8:] * ("studies" in end)
    assert list(Path().iterdir()) == []


def test_python_reads_and_stores(archive):
    scan = vf.read(archive.url())
    np.testing.assert_array_equal(np.asarray(scan), VOXELS)
    vf.write(scan, archive.root)
    np.testing.assert_array_equal(stored_voxels(archive), VOXELS)


def test_a_run_that_fails_stores_nothing(run, archive):
    Path("a.flow").write_text(
        f"scan = read path={archive.url()}\nwrite scan path={archive.root}\n"
        f"write scan path={archive.root}\nwrite scan path=taken/scan.nii\n"
    )
    archive.faults["series"] = lambda _: Path("taken").touch()
    run("run", "a.flow", status=1)
    assert "store" not in archive.kinds()
    archive.faults.clear()
    Path("taken").unlink()
    run("run", "a.flow")
    assert archive.kinds().count("store") == 2


@pytest.mark.parametrize(
    ("words", "end", "status", "cause"),
    [
        (["stats"], "/a.csv", 2, "only images"),
        ([], "/a.nii", 2, "not NIfTI"),
        ([], "/studies/1.2.3/series/1.5", 2, "a new series"),
        ([], "/studies/1.7", 1, "belongs to the study 1.2.3"),
    ],
)
def test_what_cannot_be_stored_is_not_sent(run, archive, words, end, status, cause):
    result = run("apply", archive.url(), *words, "-o", archive.root + end, status=status)
    assert cause in result.stderr
    assert "store" not in archive.kinds()
    assert list(Path().iterdir()) == []


def receipt(status, taken, failed):
    def reply(request):
        sent = posted(request)
        return as_json(
            item(
                ReferencedSOPSequence=references(sent[:taken]),
                FailedSOPSequence=references(sent[taken:][:failed], FailureReason=0xA700),
            ).to_json_dict(),
            status,
        )

    return reply


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (
            receipt(202, 4, 2),
            "failure reason A700; delete the incomplete series 2.25.",
        ),
        (receipt(200, 5, 1), "5 of 6"),
        (receipt(200, 5, 0), "5 of 6"),
        (receipt(409, 0, 6), "0 of 6"),
        (lambda _: Reply(202), "0 of 6"),
        (lambda _: Reply(200, b"<html>Log in</html>"), "0 of 6"),
        (lambda _: as_json({"error": "log in"}), "0 of 6"),
        (lambda _: Reply(500), "try again later; the server may hold a part of the series 2.25."),
    ],
)
def test_a_series_that_is_not_all_confirmed_fails(run, archive, reply, cause):
    archive.faults["store"] = reply
    assert cause in run("apply", archive.url(), "-o", archive.root, status=1).stderr


def test_mere_warnings_do_not_fail_it(run, archive):
    archive.faults["store"] = receipt(202, 6, 0)
    assert run("apply", archive.url(), "-o", archive.root).stderr == ""


@pytest.mark.parametrize(
    ("name", "keys", "warning"),
    [("", "rescale=true", "rounded to 16 bits"), ("/a.rtdose.dcm", "", "must name its plan")],
)
def test_a_warning_names_the_url(run, archive, name, keys, warning):
    Path("a.flow").write_text(
        f'scan = read path={archive.url()}\nroots = math scan expr="sqrt(abs(a))"\n'
        f"write roots scan path={archive.root}{name} {keys}\n"
    )
    (line,) = [each for each in run("run", "a.flow").stderr.splitlines() if warning in each]
    assert f"{archive.root}{name}: " in line


def test_a_live_stream_is_stored_once_it_is_ended(program, archive, temporary):
    """Its frames wait under TMPDIR, and not in a folder that is named like the URL."""
    Path("a.flow").write_text(
        f"live = read path=frames.nii rate=20 loop=true\nwrite live path={archive.root}\n"
        "write live path=seen_%d.nii\n"
    )
    nibabel.save(nibabel.Nifti1Image(np.ones((4, 4, 2, 2), np.int16), np.eye(4)), "frames.nii")
    environment = os.environ | {"TMPDIR": str(temporary)}
    with subprocess.Popen([program, "run", "a.flow"], env=environment) as process:
        wait_for(lambda: Path("seen_1.nii").exists() or process.poll() is not None)
        folders = [path for path in Path().iterdir() if path.is_dir()]
        process.send_signal(signal.SIGINT)
    assert (process.returncode, archive.kinds(), folders) == (0, ["store"], [])
