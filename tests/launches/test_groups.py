"""Devices and kernels that allow smaller work-groups, or less local memory, than is usual."""

import re
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage

from launches.references import corners, places
from tiling.results import blobs

SCAN = blobs((160, 40, 6))

# Those whose kernels lay work out for 256 items, and one of each skeleton with barriers.
RIGHT = {
    "gaussian in sigma=1vox": ndimage.gaussian_filter(SCAN, 1, mode="nearest"),
    "median in radius=1vox": ndimage.median_filter(SCAN, 3, mode="nearest"),
    "project in axis=x": SCAN.max(0),
    "project in axis=z": SCAN.max(2),
    "flip in axis=y": SCAN[:, ::-1],
    "permute in order=y,x,z": SCAN.transpose(1, 0, 2),
    "rescale in": (SCAN - SCAN.min()) / np.ptp(SCAN),
    "corners in": corners(SCAN),
}


@pytest.mark.parametrize("step", RIGHT)
def test_groups_of_64(device, step):
    result = device.run(SCAN, step, POCL_MAX_WORK_GROUP_SIZE=64)
    np.testing.assert_allclose(result.squeeze(), RIGHT[step], rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize(
    "limit",
    [{"POCL_MAX_WORK_GROUP_SIZE": 128}, {"KERNEL_ITEMS": 192}, {"FIRST_AXIS_ITEMS": 64}],
    ids=str,
)
def test_each_kind_of_limit(device, limit):
    result = device.run(SCAN, "project in axis=z", **limit)
    np.testing.assert_array_equal(result.squeeze(), SCAN.max(2))


@pytest.mark.parametrize("step", ["gaussian in sigma=1vox", "corners in"])
def test_little_local_memory(device, step):
    np.testing.assert_allclose(device.run(SCAN, step, LOCAL_BYTES=8192), RIGHT[step], rtol=1e-5)


@pytest.mark.parametrize("items", [256, 100, 1])
def test_a_plugin_without_barriers_sees_groups_of_256(device, items):
    result = device.run(SCAN, "places in", KERNEL_ITEMS=items)
    np.testing.assert_array_equal(result, places(SCAN.shape))


@pytest.mark.parametrize(
    ("step", "limit", "cause"),
    [
        ("mirror in", {"KERNEL_ITEMS": 128}, "work-groups of 256 items, .* only 128"),
        ("mirror in", {"LOCAL_BYTES": 512}, r"\d+ bytes of local memory, .* only 512"),
        ("project in", {"KERNEL_ITEMS": 16}, "work-groups of 32 items, .* only 16"),
    ],
)
def test_what_cannot_run_is_refused(device, step, limit, cause):
    assert re.search(f"{cause}; .*device=cpu", device.refusal(SCAN, step, **limit))


def test_other_cpu_compilers_are_told_to_keep_our_vectors(device, tmp_path):
    other = {"VOXFLOW_SCHEDULE": "cpu", "OTHER_PLATFORM": 1, "VOXFLOW_CACHE_DIR": tmp_path}
    np.testing.assert_array_equal(device.run(SCAN, "flip in axis=y", **other), SCAN[:, ::-1])
    before_kernels = Path("sources").read_text().partition("kernel void")[0]
    assert "#define kernel __kernel __attribute__((intel_vec_len_hint(1)))" in before_kernels
