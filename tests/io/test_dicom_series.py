"""Folders: several series, files that are no slices, and what they show of the patient."""

import os
import shutil

import numpy as np
import pytest
from pydicom import uid

from dicom_tools import IDENTITY, image, noise, save, stack

HEAD, KNEE = noise((3, 4, 5)), noise((2, 6, 7))


@pytest.fixture
def study(tmp_path):
    folder = tmp_path / "study"
    head = stack(HEAD, [0, 1, 2], SeriesNumber=2, SeriesDescription="Head 5 mm")
    knee = stack(
        KNEE,
        [0, 1],
        modality="MR",
        SeriesInstanceUID="1.2.3.9",
        SeriesNumber=7,
        SpecificCharacterSet="ISO_IR 100",
        SeriesDescription="Genou, épais",
    )
    report = image(HEAD[0], SOPClassUID=uid.BasicTextSRStorage)
    del report.PixelData
    save(folder, [*head, *knee, report])
    (folder / "notes.txt").write_text("not DICOM " * 30)
    (folder / "loop").symlink_to(folder)
    os.mkfifo(folder / "pipe")
    return folder


def test_info_lists_the_series(dicom, voxflow, study):
    keys = ("number", "description", "modality", "size", "uid")
    assert [[series[key] for key in keys] for series in dicom.info(study)["series"]] == [
        [2, "Head 5 mm", "CT", [5, 4, 3], "1.2.3.4"],
        [7, "Genou, épais", "MR", [7, 6, 2], "1.2.3.9"],
    ]
    assert "Genou, épais" in voxflow("info", study).stdout


@pytest.mark.parametrize("choice", ["7", "1.2.3.9", "mr", "Genou, épais", "ÉPAIS", "7x6x2"])
def test_a_series_is_picked_by_any_field(dicom, study, choice):
    np.testing.assert_array_equal(dicom.convert(study, f"series={choice}").voxels, KNEE)


@pytest.mark.parametrize("words", [[], ["series=5"], ["series=a"]])
def test_without_one_match_the_error_lists_them(dicom, study, words):
    message = dicom.refusal(study, *words)
    for text in ("series=", "Head 5 mm", "5x4x3", "1.2.3.9"):
        assert text in message


def test_a_damaged_series_leaves_the_others_readable(dicom, study):
    (path,) = save(study / "more", [image(HEAD[0], (0, 0, 3))])
    path.write_bytes(path.read_bytes()[:-4])
    assert "truncated" in dicom.refusal(study, "series=CT")
    np.testing.assert_array_equal(dicom.convert(study, "series=MR").voxels, KNEE)


def test_copies_and_localizers_are_passed_over(dicom, tmp_path):
    scout = image(KNEE[0], (0, 0, 0), (1, 0, 0, 0, 0, -1), ImageType=["DERIVED", "", "LOCALIZER"])
    save(tmp_path / "in" / "a", [*stack(HEAD, [0, 1, 2]), scout])
    shutil.copytree(tmp_path / "in" / "a", tmp_path / "in" / "b")
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels, HEAD)
    assert "copies" in result.warnings
    assert "localizer" in result.warnings


def test_series_without_a_uid_are_told_apart_by_number(dicom, tmp_path):
    for number in (1, 2):
        slices = stack(HEAD + number, [0, 1, 2], SeriesInstanceUID="", SeriesNumber=number)
        save(tmp_path / "in" / str(number), slices)
    assert "2 series" in dicom.refusal(tmp_path / "in")
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in", "series=2").voxels, HEAD + 2)


def test_equal_headers_over_other_pixels_are_no_copies(dicom, tmp_path):
    save(tmp_path / "in", [image(HEAD[n], SOPInstanceUID="1.2", SeriesNumber=n) for n in range(2)])
    assert "2 images" in dicom.refusal(tmp_path / "in")
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in", "image=2").voxels[0], HEAD[1])


def test_a_folder_without_images(dicom, tmp_path):
    (tmp_path / "empty").mkdir()
    assert "no DICOM image" in dicom.refusal(tmp_path / "empty")


def test_nothing_else_identifies_the_patient(voxflow, study, tmp_path):
    runs = [
        voxflow("info", study, *words) for words in ([], ["series=2"], ["series=2", "--json"])
    ] + [voxflow("apply", study, "-o", tmp_path / "refused.nii")]
    outputs = [tmp_path / name for name in ("a.nii", "a.nrrd", "a.mha", "a.tif")]
    runs += [voxflow("apply", study, "series=2", "-o", path) for path in outputs]
    seen = "".join(run.stdout + run.stderr for run in runs)
    seen += "".join(path.read_text("latin-1") for path in outputs)
    for value in IDENTITY.values():
        assert value.split("^")[0] not in seen


def test_private_keys_are_not_suggested(voxflow, study, tmp_path):
    words = ("series=2", "math", "expr=a*k", "k=@read.private")
    result = voxflow("apply", study, *words, "-o", tmp_path / "out.nii")
    assert "no metadata 'private'" in result.stderr
    assert "private:" not in result.stderr


def test_other_formats_never_load_dcmtk(voxflow, dicom, study):
    dicom.convert(study, "series=2")
    loading = {"LD_DEBUG": "files"}
    assert "libdcmdata" in voxflow("info", study, env=loading).stderr
    assert "libdcmdata" not in voxflow("info", dicom.output, env=loading).stderr


def test_a_dangling_link_may_be_the_last_slice(dicom, tmp_path):
    last = save(tmp_path / "in", stack(noise((3, 4, 5)), [0, 1, 2]))[-1]
    last.unlink()
    last.symlink_to("not-fetched")
    assert last.name in dicom.refusal(tmp_path / "in")
