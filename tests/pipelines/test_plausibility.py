"""A ready pipeline that finds nothing plausible fails, says why, and writes nothing."""

import numpy as np
import pytest
import SimpleITK as sitk

from checkout import CHECKOUT

RADIUS = np.linalg.norm(np.mgrid[-1:1:40j, -1:1:40j, -1:1:40j], axis=0)
AIR = np.full(RADIUS.shape, -1000)
WATER_BALL = np.where(RADIUS < 0.8, 0, AIR)
GAS_IN_A_BALL = np.where(RADIUS < 0.5, -990, WATER_BALL)
MR = np.where(RADIUS < 0.5, 300, 10)
BALL_ML = (RADIUS < 0.5).sum() / 1000


@pytest.mark.parametrize(
    ("pipeline", "scan", "cause"),
    [
        ("lung_mask", GAS_IN_A_BALL, "not the size of a lung"),
        ("lung_mask", MR, "Hounsfield"),
        ("bone_surface", WATER_BALL, "no bone was found"),
        ("bone_surface", MR, "no CT in Hounsfield"),
        ("vessels", AIR, "nothing looks like a vessel"),
        ("vessels", MR, "no CT in Hounsfield"),
        ("preprocess", AIR, "no body was found"),
        ("preprocess", MR, "no CT in Hounsfield"),
        ("brain_mask", MR, "no brain was found"),
    ],
)
def test_nothing_plausible(voxflow, tmp_path, pipeline, scan, cause):
    image = sitk.GetImageFromArray(scan.astype(np.int16))
    image.SetSpacing((1.5, 1.5, 1.5))
    sitk.WriteImage(image, tmp_path / "scan.mha")
    flow = CHECKOUT / "pipelines" / f"{pipeline}.flow"
    result = voxflow("run", flow, "input=scan.mha", cwd=tmp_path)
    assert result.returncode == 1
    assert cause in result.stderr.split("): ", 1)[1].splitlines()[0]
    assert not (tmp_path / "results").exists()


@pytest.mark.parametrize(
    ("keys", "status", "said"),
    [
        ("value=2 min=2 max=2", 0, ""),
        ("value=1 min=2 otherwise=small", 1, "small (1 is less than 2)"),
        ("value=3 max=2", 1, "(3 is more than 2)"),
        ("min=63.9 max=64.1", 0, ""),
        (
            "threshold lower=99 require max=1",
            1,
            f"({BALL_ML:.4g} ml is more than 1)",
        ),
        ("value=3", 2, "min"),
    ],
)
def test_the_bounds_of_require(voxflow, tmp_path, keys, status, said):
    sitk.WriteImage(sitk.GetImageFromArray(MR.astype(np.int16)), tmp_path / "scan.mha")
    words = keys.split() if "require" in keys else ["require", *keys.split()]
    result = voxflow("apply", "scan.mha", *words, "-o", "a.mha", cwd=tmp_path)
    assert result.returncode == status
    assert said in result.stderr
    assert (tmp_path / "a.mha").exists() == (status == 0)
