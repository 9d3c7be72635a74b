"""What the smoothing and feature filters do besides computing: slabs, refusals and warnings."""

import numpy as np
import pytest
import SimpleITK as sitk

from cli.files import save


@pytest.mark.parametrize(
    "line",
    [
        "mean scan radius=2vox",
        "sharpen scan",
        "bilateral scan",
        "non-local-means scan strength=30 radius=2vox",
        "gradient scan sigma=1",
        "laplacian-of-gaussian scan",
        "vesselness scan sigmas=1.5,1",
        "convolve scan kernel",
    ],
)
def test_slabs_give_the_same_bits_as_the_whole(succeeds, flow, line):
    random = np.random.default_rng(0)
    save("tall.nii", 100 * random.random((32, 32, 300), np.float32))
    save("kernel.nii", random.random((3, 4, 6), np.float32))
    lines = ["scan = read path=tall.nii", "kernel = read path=kernel.nii", f"result = {line}"]
    pipeline = flow("param out", *lines, "write result path=$out")
    succeeds("run", pipeline, "out=whole.mha")
    succeeds("run", pipeline, "out=slabs.mha", "--device-memory", "1M")
    whole, slabs = (sitk.GetArrayFromImage(sitk.ReadImage(n)) for n in ("whole.mha", "slabs.mha"))
    np.testing.assert_array_equal(slabs, whole)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("bilateral sigma=500", "sigma makes a box"),
        ("non-local-means strength=1 radius=500", "makes a box"),
        ("canny lower=5 upper=2", "lower=5 is above upper=2"),
    ],
)
def test_impossible_settings_are_refused(fails, words, message):
    assert message in fails(2, "apply", "scan.nii", *words.split(), "-o", "out.nii")


def test_a_kernel_that_sums_to_zero_cannot_be_normalized(fails, flow):
    save("kernel.nii", np.array([[[-1, 0, 1]]], np.float32))
    lines = ["scan = read path=scan.nii", "kernel = read path=kernel.nii"]
    lines += ["result = convolve scan kernel normalize=true", "write result path=out.nii"]
    assert "sum is 0" in fails(1, "run", flow(*lines))


def test_an_unstable_time_step_gets_a_warning(succeeds):
    result = succeeds("apply", "scan.nii", "curvature-diffusion", "time-step=1", "-o", "out.nii")
    assert "stable" in result.stderr
