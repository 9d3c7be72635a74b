"""Intensity and measuring filters: their refusals and warnings, frames, and very large sums."""

import numpy as np
import pytest

from cli.files import SCAN, rows, save
from voxflow import Error
from voxflow_testing import Grid, Pipeline, Volume


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["window"], "level= and width="),
        (["window", "level=1", "upper=2"], "level= and width="),
        (["window", "level=1", "width=2", "lower=0", "upper=2"], "either"),
        (["window", "lower=2", "upper=1"], "above"),
        (["normalize", "percentiles=99,1"], "low and then a high"),
        (["normalize", "percentiles=1,101"], "range"),
        (["colormap", "lower=2", "upper=1"], "above"),
        (["histogram", "lower=2", "upper=1"], "above"),
        (["stats", "percentiles=50,50"], "twice"),
    ],
)
def test_wrong_keys(fails, words, hint):
    output = "out.csv" if words[0] in ("histogram", "stats") else "out.nii"
    assert hint in fails(2, "apply", "scan.nii", *words, "-o", output)


def test_a_component_that_is_not_there(fails):
    assert "no component 1" in fails(1, "apply", "scan.nii", "split", "component=1", "-o", "x.nii")


def test_labels_that_float64_would_merge_are_refused():
    pipeline = Pipeline("result = relabel a")
    pipeline.set_image("a", Volume(np.array([[0, 2**53, 2**53 + 1]], np.int64), Grid((3, 1))))
    with pytest.raises(Error, match="too large"):
        pipeline.image("result")


def test_added_columns_follow_the_frame(succeeds, folder):
    save("series.nii", np.stack([SCAN, SCAN + 1000], axis=-1))
    succeeds("apply", "series.nii", "stats", "box=true", "percentiles=50", "-o", "out.csv")
    for frame, row in enumerate(rows(folder / "out.csv")):
        assert list(row)[7:10] == ["sum", "frame", "box_start_x"]
        assert (row["frame"], row["box_size_x"]) == (frame, SCAN.shape[0])
        assert row["p50"] == pytest.approx(np.median(SCAN) + 1000 * frame)


def test_sums_are_the_same_from_run_to_run():
    random = np.random.default_rng(2)
    grid = Grid((201, 157, 99))
    values = Volume(np.exp(5 * random.standard_normal(grid.shape, np.float32)), grid)
    labels = Volume(random.integers(0, 3, grid.shape, np.uint8), grid)
    pipeline = Pipeline("measured = stats a b centroid=true")
    tables = []
    for _ in range(5):
        pipeline.set_image("a", values)
        pipeline.set_image("b", labels)
        tables.append(pipeline.table("measured"))
    assert all(table == tables[0] for table in tables)


def test_a_billion_voxels_are_measured_exactly():
    size = 1000
    plane = np.random.default_rng(3).integers(0, 256, (size, size), np.uint8)
    pipeline = Pipeline("measured = stats a percentiles=50")
    pipeline.set_image("a", Volume(np.broadcast_to(plane, (size,) * 3), Grid((size,) * 3)))
    table = pipeline.table("measured")
    assert table["sum"] == [size * int(plane.sum())]
    assert table["std"] == [pytest.approx(plane.std() * np.sqrt(1e9 / (1e9 - 1)), rel=1e-12)]
    assert table["p50"] == [np.median(plane)]
