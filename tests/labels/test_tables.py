"""Names and layers in the tables of `stats` and `compare`."""

import csv
from pathlib import Path

import numpy as np
import pytest

import voxflow as vf
from labels.organs import BOXES, LABELS, SHAPE, TUMOUR, organs, voxels, with_tumour

SCAN = np.random.default_rng(3).uniform(0, 100, SHAPE).astype(np.float32)


def dice(a, b):
    return 2 * (a & b).sum() / (a.sum() + b.sum())


def test_there_is_a_name_column_only_where_names_are_known():
    scan = vf.Image(SCAN)
    table = vf.stats(scan, vf.Image(voxels(), label_set={2: "spleen", 7: "absent", 9: "12"}))
    assert list(table)[:3] == ["label", "name", "count"]
    assert (list(table["label"]), list(table["name"])) == ([2, 5, 9], ["spleen", "", "12"])
    for label_set in (None, {2: vf.Label(colour=(1, 2, 3))}):
        assert "name" not in vf.stats(scan, vf.Image(voxels(), label_set=label_set))
    assert "name" not in vf.stats(organs())


def test_names_stay_text_in_a_spreadsheet():
    labels = vf.Image(voxels(), label_set={2: "=1+1", 5: 'a "b",\nc', 9: "Niere"})
    vf.write(vf.stats(vf.Image(SCAN), labels), "table.csv")
    with Path("table.csv").open(newline="", encoding="utf-8") as file:
        assert [row["name"] for row in csv.DictReader(file)] == ["'=1+1", 'a "b", c', "Niere"]


def test_a_frame_without_labels_has_the_same_columns():
    frames = vf.Image([voxels(), 0 * voxels()], time_step=1, label_set=LABELS)
    table = vf.stats(frames, vf.relabel(frames))
    assert list(table["name"]) == ["liver", "spleen", LABELS[9].name, ""]


@pytest.mark.parametrize("layers", [2, 5])
def test_stats_measures_overlapping_segments_whole(layers):
    table = vf.stats(vf.Image(SCAN), with_tumour(layers), box=True)
    boxes = [TUMOUR, *BOXES.values()]
    assert list(table["name"]) == ["tumour", *(label.name for label in LABELS.values())]
    assert list(table["count"]) == [SCAN[box].size for box in boxes]
    assert list(table["box_start_x"]) == [box[2].start for box in boxes]
    np.testing.assert_allclose(table["mean"], [SCAN[box].mean(dtype="f8") for box in boxes], 1e-6)


def test_components_that_are_no_layers_are_refused():
    twice = np.stack([voxels(), voxels()], axis=-1)
    with pytest.raises(vf.Error, match="must have one component, not 2"):
        vf.stats(vf.Image(SCAN), vf.Image(twice, vector=True, labels=True))
    with pytest.raises(vf.Error, match="label 2 lies in layers 0 and 1"):
        vf.stats(vf.Image(SCAN), vf.Image(twice, vector=True, label_set=LABELS))


def test_compare_takes_names_from_either_image():
    plain = vf.Image(voxels(), labels=True)
    for pair in ((organs(), plain), (plain, organs())):
        assert list(vf.compare(*pair)["name"]) == [label.name for label in LABELS.values()]


def test_compare_pairs_labels_by_name():
    moved = np.roll(voxels({7: BOXES[2], 2: BOXES[5], 9: BOXES[9]}), 1, axis=2)
    ours = vf.Image(moved, label_set={7: "Spleen", 2: "liver", 9: "bladder"})
    with pytest.warns(vf.FilterWarning, match="'liver' different values, so labels are paired by"):
        table = vf.compare(ours, organs())
    assert list(table["label"]) == [2, 5, 9, 10]
    assert list(table["name"]) == ["spleen", "liver", LABELS[9].name, "bladder"]
    expected = [dice(moved == 7, voxels() == 2), dice(moved == 2, voxels() == 5), 0, 0]
    np.testing.assert_allclose(table["dice"], expected)
    assert list(table["hausdorff_mm"]) == [1, 1, np.inf, np.inf]


def test_compare_warns_of_a_value_with_two_names():
    with pytest.warns(vf.FilterWarning, match="label 5 is 'Leber', but 'liver' in the reference"):
        table = vf.compare(vf.Image(voxels(), label_set={5: "Leber"}), organs())
    assert list(table["dice"]) == [1, 1, 1]


def test_compare_finds_a_segment_in_whichever_layer():
    moved = np.roll(np.asarray(with_tumour()), 1, axis=2)
    other = vf.split(
        vf.Image(moved, vector=True, label_set=with_tumour().label_set), component=(1, 0)
    )
    table = vf.compare(other, with_tumour())
    still = np.asarray(with_tumour())
    expected = [dice((moved == v).any(-1), (still == v).any(-1)) for v in (1, 2, 5, 9)]
    np.testing.assert_allclose(table["dice"], expected)
    assert list(table["hausdorff_mm"]) == [1] * 4
    assert list(vf.compare(organs(), with_tumour())["dice"]) == [0, 1, 1, 1]


def test_compare_measures_a_segment_that_only_one_image_has():
    table = vf.compare(organs(), with_tumour(), lesions=True)
    row = {column: values[0] for column, values in table.items()}
    tumour_ml = (np.asarray(with_tumour()) == 1).sum() * np.prod(organs().spacing) / 1000
    assert row["volume_difference_ml"] == pytest.approx(-tumour_ml)
    assert (row["sensitivity"], row["surface_dice"], row["lesions_missed"]) == (0, 0, 1)
    assert np.isnan(row["precision"])
