"""What the segmentation filters refuse, and what they tell besides their image."""

import csv

import numpy as np
import pytest
import SimpleITK as sitk

from cli.files import SCAN, rows, save


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("region-grow lower=1", 2, "give seeds="),
        ("region-grow lower=1 seeds=1,2", 2, "each seed in this image takes 3"),
        ("region-grow lower=1 seeds=1,2,3,1,2,-1 units=vox", 1, "seed 2 is outside the image"),
        ("region-grow lower=1 seeds=5000,0,0", 1, "LPS mm unless units=vox"),
        ("hysteresis lower=2 upper=1", 2, "lower=2 is above upper=1"),
        ("multi-otsu classes=5 bins=4", 2, "classes=5 is above bins=4"),
        ("contour connectivity=8", 2, "is for 2D images"),
        ("relabel from=1,2,3 to=4,5", 2, "go together"),
        ("relabel from=1,1 to=4,5", 2, "has 1 twice"),
        ("relabel from=1 to=2 min-size=3", 2, "does not go with"),
        ("relabel from=1 to=256", 1, "does not fit uint8"),
    ],
)
def test_a_mistake_is_named(fails, words, status, message):
    assert message in fails(status, "apply", "mask.nii", *words.split(), "-o", "out.nii")


def test_multi_otsu_tells_its_levels(succeeds, flow, folder):
    lines = ["scan = read path=scan.nii", "split = multi-otsu scan"]
    succeeds("run", flow(*lines, "write split.levels path=levels.csv"))
    (row,) = csv.DictReader((folder / "levels.csv").read_text().splitlines())

    chooser = sitk.OtsuMultipleThresholdsImageFilter()
    chooser.SetNumberOfThresholds(2)
    chooser.SetNumberOfHistogramBins(256)
    chooser.Execute(sitk.GetImageFromArray(SCAN.astype(np.float64)))
    levels = [float(row["threshold1"]), float(row["threshold2"])]
    assert levels == pytest.approx(chooser.GetThresholds())


@pytest.mark.parametrize(
    ("name", "port", "column"),
    [("otsu", "level", "threshold"), ("multi-otsu", "levels", "threshold2")],
)
def test_the_levels_of_a_series_name_their_frames(succeeds, flow, folder, name, port, column):
    save("series.nii", np.stack([SCAN, 2 * SCAN], axis=-1))
    lines = ["scan = read path=series.nii", f"split = {name} scan"]
    succeeds("run", flow(*lines, f"write split.{port} path=levels.csv"))
    first, second = rows(folder / "levels.csv")
    assert (first["frame"], second["frame"]) == (0, 1)
    assert second[column] == pytest.approx(2 * first[column])
