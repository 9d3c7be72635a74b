import csv
import json

import numpy as np
import pytest

from image_files import Picture, noise, write_with_itk


def measure(files, voxels, name):
    write_with_itk(Picture(voxels), files / "in.mha")
    return files.convert("in.mha", name, "stats").read_text(encoding="utf-8")


def test_frames_follow_one_header(files):
    voxels = noise((3, 2, 4, 5))
    rows = list(csv.DictReader(measure(files, voxels, "out.csv").splitlines()))
    assert [row["frame"] for row in rows] == ["0", "1", "2"]
    assert [row["sum"] for row in rows] == [str(frame.sum()) for frame in voxels]
    objects = json.loads(measure(files, voxels, "OUT.JSON"))
    assert [row["mean"] for row in objects] == pytest.approx(voxels.mean(axis=(1, 2, 3)), rel=1e-9)


def test_a_value_that_is_no_number(files):
    voxel = np.full((1, 1, 1), 4e15)
    (row,) = csv.DictReader(measure(files, voxel, "out.csv").splitlines())
    assert (row["std"], row["max"]) == ("NaN", "4000000000000000")
    (row,) = json.loads(measure(files, voxel, "out.json"), parse_constant=pytest.fail)
    assert row["std"] is None


def test_a_table_is_no_image(files):
    write_with_itk(Picture(noise((2, 4, 5))), files / "in.mha")
    assert ".csv" in files.refuse("apply", "in.mha", "stats", "-o", "out.nii", status=2)
