"""No case is missing from the cohort's tables, and none is there twice."""

import shutil
from pathlib import Path

import nibabel
import numpy as np
import pytest

from batch.cohort import COPY_FLOW, FLOW, make_scan, make_scans, statuses, table
from cli.files import load

LABELS_FLOW = """\
param input
labels = read path=$input
volume = stats labels labels
write volume path=$out/volume.csv
"""


def save_labels(name, *frames, dtype=np.uint8):
    """Each frame is a list of labels. They get a voxel of 1 ml each, and none touches another."""
    voxels = np.zeros((2 * max(map(len, frames)) + 2, 2, 2, len(frames)), dtype)
    for frame, labels in enumerate(frames):
        voxels[: 2 * len(labels) : 2, 0, 0, frame] = labels
    image = voxels if frames[1:] else voxels[..., 0]
    nibabel.save(nibabel.Nifti1Image(image, np.diag([10, 10, 10, 1])), f"{name}.nii")
    return f"{name}.nii"


def volumes(*columns):
    rows = table("out/cohort_volume.csv")
    return [tuple(row[name] for name in ("case", *columns, "label", "volume_ml")) for row in rows]


@pytest.mark.parametrize("extension", ["csv", "json"])
def test_an_empty_mask_has_0_ml_and_is_marked(batch, extension):
    Path("test.flow").write_text(LABELS_FLOW.replace("csv", extension))
    batch("--inputs", save_labels("none", []))
    assert volumes() == [("none", "1", "0")]

    assert "is empty in 1" in batch("--inputs", "none.nii", save_labels("two", [255, 255])).stderr
    assert volumes() == [("none", "255", "0"), ("two", "255", "2")]
    row = table("out/cohort_volume.csv")[0]
    assert [row[name] for name in ("count", "sum")] == ["0", "0"]
    assert [row[name] for name in ("mean", "std", "min", "max")] == [""] * 4
    assert [row["outliers"] for row in table("out/summary.csv")] == ["volume: empty mask, 0 ml", ""]
    assert "empty mask, 0 ml" in Path("out/report.html").read_text()


def test_a_label_that_a_case_lacks_has_0_ml(batch):
    Path("test.flow").write_text(LABELS_FLOW)
    batch("--inputs", save_labels("a", [10, 2]), save_labels("b", [10]), save_labels("c", []))
    expected = {"a": "11", "b": "01", "c": "00"}
    assert volumes() == [
        (case, label, ml)
        for case, mls in expected.items()
        for label, ml in zip(("2", "10"), mls, strict=True)
    ]


def test_masks_with_other_values_are_not_taken_for_other_labels(batch):
    Path("test.flow").write_text(LABELS_FLOW)
    batch("--inputs", save_labels("a", [1]), save_labels("b", [255]))
    assert volumes() == [("a", "1", "1"), ("b", "255", "1")]


@pytest.mark.parametrize("numbered_here", [True, False])
def test_no_object_is_invented(batch, numbered_here):
    counts = {"a": 3 if numbered_here else 30, "b": 1, "c": 0}
    parts = "parts = components labels\nvolume = stats labels parts"
    flow = LABELS_FLOW.replace("volume = stats labels labels", parts)
    Path("test.flow").write_text(flow if numbered_here else LABELS_FLOW)
    batch("--inputs", *(save_labels(case, range(1, n + 1)) for case, n in counts.items()))
    objects = [(case, str(i + 1), "1") for case, n in counts.items() for i in range(n)]
    assert volumes() == [*objects, ("c", "", "0")]


def test_an_empty_frame_has_0_ml(batch):
    Path("test.flow").write_text(LABELS_FLOW)
    cases = {"a": ([], [1], []), "b": ([], [])}
    wide = save_labels("c", [], [1], dtype=np.int16)
    batch("--inputs", *(save_labels(case, *frames) for case, frames in cases.items()), wide)
    assert volumes("frame") == [
        (case, str(frame), "1", str(len(labels)))
        for case, frames in (cases | {"c": ([], [1])}).items()
        for frame, labels in enumerate(frames)
    ]
    own = table("out/a/volume.csv")
    assert [(row["count"], row["mean"]) for row in own] == [("0", "NaN"), ("1", "1"), ("0", "NaN")]


def write_cases(scans, numbers):
    rows = [f"p{i},{scans[i]},-{70 + i}y" for i in numbers]
    Path("cases.csv").write_text("\n".join(["case,input,age", *rows]))
    return "--table", "cases.csv"


def test_rerunning_one_case_shrinks_nothing(batch):
    scans = make_scans(4)
    batch(*write_cases(scans, [2, 0, 1, 3]), "--shard", "1/2")
    batch(*write_cases(scans, [0]))
    assert statuses() == {"p2": "done", "p0": "done", "p1": "done", "p3": "missing"}
    before = table("out/cohort_volume.csv")

    Path(scans[1]).unlink()
    batch(*write_cases(scans, [0]), "lower=150", "--force")
    after = table("out/cohort_volume.csv")
    assert [old == new for old, new in zip(before, after, strict=True)] == [True, False, True]
    assert [row["age"] for row in table("out/summary.csv")] == ["'-72y", "'-70y", "'-71y", "'-73y"]
    assert "3 of 4 done" in Path("out/report.html").read_text()

    Path("test.flow").write_text(FLOW + "# tuned\n")
    assert "stale rows for 2" in batch(*write_cases(scans, [0]), "lower=150").stderr
    assert statuses() == {"p2": "stale", "p0": "done", "p1": "stale", "p3": "missing"}
    assert table("out/cohort_volume.csv") == after


def test_numbers_that_a_new_param_has_outdated_do_not_come_back(batch):
    scans = make_scans(2)
    batch("--inputs", *scans)
    batch("--inputs", *scans, "lower=150", "--shard", "1/2")
    batch("--inputs", scans[0], "lower=150")
    assert statuses() == {"s00": "done", "s01": "stale"}
    assert [row["case"] for row in table("out/cohort_volume.csv")] == ["s00"]


def test_a_case_leaves_with_its_folder_and_a_backup_is_no_case(batch):
    Path("test.flow").write_text(COPY_FLOW)
    scans = make_scans(3)
    batch("--inputs", *scans)
    Path("out/summary.csv").unlink()
    shutil.move("out/s01", "out/s01.bak")
    batch("--inputs", scans[2])
    assert list(statuses()) == ["s00", "s02"]


def test_a_case_that_gets_another_name_counts_once(batch):
    Path("test.flow").write_text(COPY_FLOW)
    scans = [make_scan(f"{site}/t1.nii", 1) for site in "ab"]
    batch("--inputs", scans[0])
    for _ in range(2):
        batch("--inputs", *scans)
        assert list(statuses()) == ["t1", "b_t1"]
    batch(*write_cases(scans, [0]))
    assert list(statuses()) == ["b_t1", "p0"]


def test_cases_that_share_an_input_all_stay(batch):
    scan = make_scan("scan.nii", 0)
    for case, lower in (("low", 50), ("high", 150)):
        Path("cases.csv").write_text(f"case,lower\n{case},{lower}")
        batch("--table", "cases.csv", f"input={scan}")
    assert list(statuses()) == ["low", "high"]


def test_a_failed_case_has_a_row_with_only_its_name(batch):
    scans = make_scans(3)
    batch("--inputs", *scans)
    Path(scans[0]).write_text("damaged")
    Path(scans[1]).unlink()
    batch("--inputs", *scans, status=1)
    counts = {row["case"]: row["count"] for row in table("out/cohort_volume.csv")}
    assert counts == {"s00": "", "s01": "", "s02": str((load(scans[2]) >= 100).sum())}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tables_that_a_spreadsheet_saved_again_are_read_alike(batch, encoding):
    scans = make_scans(2)
    batch(*write_cases(scans, [0, 1]))
    before = table("out/cohort_volume.csv")
    own, summary = Path("out/p0/volume.csv"), Path("out/summary.csv")
    own.write_text(own.read_text().replace(",", ";").replace(".", ","), encoding)
    summary.write_text(summary.read_text().replace(",", ";"), encoding)
    batch(*write_cases(scans, [0]))
    assert table("out/cohort_volume.csv") == before
    assert [row["age"] for row in table(summary)] == ["'-70y", "'-71y"]
