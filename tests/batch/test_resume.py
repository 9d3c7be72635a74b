"""Running a batch again: what is redone, and what is removed."""

import json
import os
import shutil
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk

from batch.cohort import (
    COPY_FLOW,
    FLOW,
    RECORD,
    contents,
    make_scan,
    make_scans,
    nest_flow,
    record,
    statuses,
)
from cli.files import load


def flip_last_byte(path):
    """Keeps the size and the modification time, as `cp -p` of another version would."""
    before = Path(path).stat()
    content = bytearray(Path(path).read_bytes())
    content[-1] ^= 1
    Path(path).write_bytes(content)
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))


def test_only_what_is_missing_or_stale_is_redone(redone):
    words = ["--inputs", *make_scans(6)]
    everything = redone(*words)
    assert len(everything) == 6
    assert redone(*words) == []

    flip_last_byte("scans/s00.nii")
    Path("out/s01/mask.nii.gz").unlink()
    Path("out/s02/volume.csv").write_text("")
    Path("out/s03", RECORD).write_text('{"version": 1, "run": ""}')
    shutil.rmtree("out/s04")
    assert redone(*words) == everything[:5]

    assert redone(*words, "lower=100") == []
    assert redone(*words, "lower=101") == everything
    Path("test.flow").write_text(FLOW.replace("100", "101"))
    assert redone(*words) == everything
    assert redone(*words, "--force") == everything


def test_a_change_in_an_inner_pipeline_makes_cases_stale(batch, redone):
    [scan] = make_scans(1)
    nest_flow()
    assert redone("--inputs", scan) == ["s00"]
    inner = nest_flow()
    assert redone("--inputs", scan) == []
    assert {"path": str(inner), "text": inner.read_text()} in record("s00")["pipeline"]["uses"]

    nest_flow(lower=150)
    assert "the pipeline bright.flow changed" in batch("--inputs", scan, "--dry-run").stdout
    assert redone("--inputs", scan) == ["s00"]
    np.testing.assert_array_equal(load("out/s00/mask.nii.gz"), load(scan) >= 150)
    assert "lower=150" in Path("out/report.html").read_text()


def test_new_times_spellings_and_places_redo_nothing(batch, redone, monkeypatch):
    scans = make_scans(2)
    batch("--inputs", *scans)
    assert redone("--inputs", *(Path(scan).resolve() for scan in scans)) == []
    shutil.copytree(".", "copy", ignore=shutil.ignore_patterns("copy"), copy_function=shutil.copy)
    monkeypatch.chdir("copy")
    assert redone("--inputs", *scans) == []
    # The checksums were needed once only.
    assert "2 cases done, 2 of them earlier" in batch("--inputs", *scans).stderr


@pytest.mark.parametrize(
    ("named", "changed"),
    [
        ("scan.mhd", "scan.raw"),
        ("scan.nhdr", "scan.raw"),
        ("scan.hdr", "scan.img"),
        ("scan.img", "scan.hdr"),
    ],
)
def test_the_other_half_of_an_image_counts(redone, named, changed):
    Path("test.flow").write_text(COPY_FLOW)
    sitk.WriteImage(sitk.Image(8, 8, 8, sitk.sitkUInt8), named)
    assert redone("--inputs", named) == ["scan"]
    assert redone("--inputs", named) == []
    with Path(changed).open("r+b") as file:
        file.seek(150)  # a voxel, or in the header's description
        file.write(b"x")
    assert redone("--inputs", named) == ["scan"]


def test_a_wildcard_that_names_both_halves_gives_one_case(redone):
    Path("test.flow").write_text(COPY_FLOW)
    sitk.WriteImage(sitk.Image(8, 8, 8, sitk.sitkUInt8), "scan.mhd")
    assert redone("--inputs", "scan.mhd", "scan.raw") == ["scan"]


def test_second_inputs_and_transforms_count(redone):
    Path("test.flow").write_text(
        "param input\nscan = read path=$input\nother = read path=others/$case.nii\n"
        "moved = transform other path=shift.tfm\n"
        "write moved path=$out/moved.nii\nwrite scan path=$out/scan.nii\n"
    )
    words = ["--inputs", *make_scans(2)]
    shutil.copytree("scans", "others")
    sitk.WriteTransform(sitk.TranslationTransform(3, (1, 0, 0)), "shift.tfm")
    assert redone(*words) == ["s00", "s01"]
    flip_last_byte("others/s01.nii")
    assert redone(*words) == ["s01"]
    sitk.WriteTransform(sitk.TranslationTransform(3, (2, 0, 0)), "shift.tfm")
    assert redone(*words) == ["s00", "s01"]


@pytest.mark.parametrize("named", ["slices", "slices/%d.png"])
def test_every_file_of_a_folder_or_a_sequence_counts(redone, named):
    def add_slice(number, value):
        sitk.WriteImage(sitk.Image(8, 8, sitk.sitkUInt8) + value, f"slices/{number}.png")

    Path("test.flow").write_text(COPY_FLOW)
    Path("slices").mkdir()
    add_slice(0, 1)
    add_slice(1, 2)
    [case] = redone("--inputs", named)
    assert redone("--inputs", named) == []
    add_slice(1, 3)
    assert redone("--inputs", named) == [case]
    add_slice(2, 4)
    assert redone("--inputs", named) == [case]
    assert load(f"out/{case}/copy.nii")[0, 0].ravel().tolist() == [1, 3, 4]


def test_plugins_count(redone, trouble):
    words = ["--inputs", *make_scans(1)]
    assert redone(*words, *trouble) == ["s00"]
    assert redone(*words, env={"VOXFLOW_PLUGIN_PATH": "plugins"}) == []
    with Path(trouble[1]).open("ab") as file:
        file.write(b"rebuilt")
    assert redone(*words, *trouble) == ["s00"]


def test_a_redone_case_loses_old_outputs_and_drafts_but_nothing_of_the_user(batch):
    more = ["pair/mask.mhd", "series/", "edited.nii", "half/gone/mask.nii"]
    Path("test.flow").write_text(FLOW + "".join(f"write mask path=$out/{p}\n" for p in more))
    scans = make_scans(1)
    batch("--inputs", *scans)
    assert {"pair/mask.raw", "series/voxflow-000001.dcm"} <= contents("out/s00").keys()
    for name in ("notes.txt", "series/notes.txt", "edited.nii", ".voxflow-Ab12Cd"):
        Path("out/s00", name).write_text("mine")
    shutil.rmtree("out/s00/half/gone")  # as a kill during an earlier removal leaves it

    Path("test.flow").write_text(COPY_FLOW)
    batch("--inputs", *scans)
    kept = {"copy.nii", "notes.txt", "series", "series/notes.txt", "edited.nii"}
    assert contents("out/s00").keys() == kept
    assert not Path("out/cohort_volume.csv").exists()


def test_a_case_whose_input_has_changed_replaces_its_dicom_series(batch):
    Path("test.flow").write_text(FLOW + "write mask path=$out/series/\n")
    first, second = make_scans(2)
    batch("--inputs", first)
    older = Path("out/s00/series/voxflow-000001.dcm").read_bytes()
    shutil.copy(second, first)
    batch("--inputs", first)
    assert Path("out/s00/series/voxflow-000001.dcm").read_bytes() != older


def test_a_second_pipeline_may_read_what_the_first_wrote(batch):
    scans = make_scans(1)
    batch("--inputs", *scans)
    Path("test.flow").write_text(COPY_FLOW.replace("path=$input", "path=$out/mask.nii.gz"))
    batch("--inputs", *scans)
    assert contents("out/s00").keys() == {"mask.nii.gz", "volume.csv", "copy.nii"}
    assert np.array_equal(load("out/s00/copy.nii"), load(scans[0]) >= 100)


def test_copied_results_are_watched_in_their_new_place(batch):
    scans = make_scans(1)
    Path("out/s00").mkdir(parents=True)
    make_scan("out/s00/drawn.nii", 1)
    Path("test.flow").write_text(COPY_FLOW.replace("path=$input", "path=$out/drawn.nii"))
    batch("--inputs", *scans)
    shutil.copytree("out", "second")
    make_scan("second/s00/drawn.nii", 2)
    batch("--inputs", *scans, out="second")
    assert np.array_equal(load("second/s00/copy.nii"), load("second/s00/drawn.nii"))


def test_an_earlier_output_that_is_read_through_a_link_stays(batch):
    scans = make_scans(1)
    batch("--inputs", *scans)
    Path("link").symlink_to("out")
    Path("test.flow").write_text(COPY_FLOW.replace("path=$input", "path=link/$case/mask.nii.gz"))
    batch("--inputs", *scans)
    assert contents("out/s00").keys() == {"mask.nii.gz", "volume.csv", "copy.nii"}


@pytest.mark.parametrize("target", ["$out/t1.nii", "$input"])
def test_an_input_is_never_written_over(batch, target):
    Path("test.flow").write_text(FLOW.replace("$out/mask.nii.gz", target))
    scan = make_scan("data/sub-01/t1.nii", 1)
    before = Path(scan).read_bytes()
    Path("cases.csv").write_text(f"case,input\nsub-01,{scan}")
    result = batch("--table", "cases.csv", out="data" if "$out" in target else "out", status=1)
    assert "would change what the pipeline reads" in result.stderr
    assert Path(scan).read_bytes() == before


def test_outputs_elsewhere_are_watched_too(redone):
    Path("test.flow").write_text(COPY_FLOW.replace("$out/copy", "copies/$case"))
    words = ["--inputs", *make_scans(2)]
    assert redone(*words) == ["s00", "s01"]
    Path("copies/s01.nii").unlink()
    assert redone(*words) == ["s01"]


def test_results_outlast_an_input_that_is_away_but_not_one_that_is_damaged(batch, redone):
    scans = make_scans(1)
    batch("--inputs", *scans)
    Path("scans").rename("away")
    batch("--inputs", *scans, status=1)
    assert statuses() == {"s00": "failed"}
    Path("away").rename("scans")
    assert redone("--inputs", *scans) == []

    Path(scans[0]).write_text("damaged")
    batch("--inputs", *scans, status=1)
    assert contents("out/s00") == {}
    make_scan(scans[0], 0)
    assert redone("--inputs", *scans) == ["s00"]


def test_a_record_that_is_cut_short_counts_as_none(batch):
    scans = make_scans(1)
    batch("--inputs", *scans)
    os.truncate(Path("out/s00", RECORD), 300)
    assert "s00: done" in batch("--inputs", *scans).stderr


def test_a_newer_record_is_left_alone(batch):
    scans = make_scans(1)
    batch("--inputs", *scans)
    newer = json.dumps({"version": 2})
    Path("out/s00", RECORD).write_text(newer)
    assert "newer voxflow" in batch("--inputs", *scans, status=1).stderr
    assert Path("out/s00", RECORD).read_text() == newer
