"""Names in `info`, in a batch's tables and report, and on several devices."""

import json
from pathlib import Path

import pytest

import voxflow as vf
from batch.cohort import table
from labels.organs import BOXES, LABELS, organs, voxels, with_tumour
from tiling.results import TWO_DEVICES

FLOW = """\
param input
labels = read path=$input
volume = stats labels labels
write volume path=$out/volume.csv
"""


def test_info_lists_the_labels(succeeds):
    vf.write(with_tumour(), "layers.seg.nrrd")
    listed = json.loads(succeeds("info", "layers.seg.nrrd", "--json").stdout)["label_set"]
    assert listed[0] == {"label": 1, "name": "tumour", "colour": "#fafa00", "layer": 1}
    assert listed[2]["codes"] == {
        "type": {"scheme": "SCT", "value": "10200004", "meaning": "Liver"}
    }
    lines = [line.split() for line in succeeds("info", "layers.seg.nrrd").stdout.splitlines()]
    assert ["label", "name", "colour", "layer"] in lines and [
        "1",
        "tumour",
        "#fafa00",
        "1",
    ] in lines
    vf.write(vf.Image(voxels(), labels=True), "plain.nrrd")
    assert "label_set" not in json.loads(succeeds("info", "plain.nrrd", "--json").stdout)


@pytest.fixture
def cohort(succeeds):
    """Takes each case's names by value, in which "" is none. Returns the rows of the cohort."""

    def run(**cases):
        Path("test.flow").write_text(FLOW)
        for case, names in cases.items():
            array = voxels({value: BOXES[value] for value in names})
            image = vf.Image(array, labels=True, label_set=names if any(names.values()) else None)
            vf.write(image, f"{case}.nrrd")
        succeeds("batch", "test.flow", "--out", "out", "--inputs", *(f"{c}.nrrd" for c in cases))
        assert not Path("out/cohort_volume-2.csv").exists()
        rows = table("out/cohort_volume.csv")
        return [(row["case"], row["label"], row["name"], row["count"]) for row in rows]

    return run


def test_surfaces_of_cases_with_any_labels_share_a_table(succeeds):
    lines = ["param input", "param out", "a = read path=$input", "b = largest a", "c = surface b"]
    Path("t.flow").write_text("\n".join([*lines, "d = mesh-stats c", "write d path=$out/m.csv"]))
    cases = {"a": [1], "b": [1, 2], "c": [2], "d": []}
    for case, values in cases.items():
        boxes = dict(zip(values, BOXES.values(), strict=False))
        vf.write(vf.Image(voxels(boxes)), f"{case}.nii")
    succeeds("batch", "t.flow", "--out", "all", "--inputs", *(f"{case}.nii" for case in cases))
    rows = [(row["case"], row["label"]) for row in table("all/cohort_m.csv")]
    assert rows == [("a", "1"), ("b", "1"), ("b", "2"), ("c", "2"), ("d", "")]
    succeeds("batch", "t.flow", "--out", "masks", "--inputs", "a.nii", "d.nii")
    assert list(table("masks/cohort_m.csv")[0])[:3] == ["case", "vertices", "triangles"]


def test_cases_with_and_without_names_share_a_table(cohort):
    assert cohort(a={2: ""}, b={2: "=1+1", 5: "<i>7"}, c={5: "<i>7"}) == [
        *[("a", "2", "", "180"), ("a", "5", "<i>7", "0")],
        *[("b", "2", "'=1+1", "180"), ("b", "5", "<i>7", "384")],
        *[("c", "2", "'=1+1", "0"), ("c", "5", "<i>7", "384")],
    ]
    report = Path("out/report.html").read_text()
    assert "volume, &lt;i&gt;7" in report and "<i>7" not in report


def test_cases_that_number_structures_differently_go_by_name(cohort):
    assert cohort(a={2: "spleen", 5: "liver"}, b={2: "liver"}, c={9: ""}) == [
        *[("a", "2", "spleen", "180"), ("a", "5", "liver", "384")],
        *[("b", "", "spleen", "0"), ("b", "2", "liver", "180")],
        ("c", "9", "", "64"),
    ]
    assert "volume, label 2" not in Path("out/report.html").read_text()


def test_frames_keep_their_names_on_several_devices(succeeds):
    vf.write(vf.Image([voxels()] * 6, like=organs(), time_step=1, label_set=LABELS), "in.nii")
    words = ["flip", "axis=x", "cast", "type=int16", "-o", "out.nii", "--device", "all"]
    succeeds("apply", "in.nii", *words, env=TWO_DEVICES)
    assert vf.read("out.nii").label_set == LABELS
