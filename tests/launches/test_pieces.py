"""Long launches are cut, so that a display's watchdog does not fire."""

import numpy as np
import pytest
from scipy import ndimage

from launches.references import corners, places
from tiling.results import blobs

# What a piece may read, on a device with one compute unit.
MOST_READS = 2**26

SCAN = blobs((64, 48, 24))

# Each filter's kernel, and the least that it reads for a voxel.
HEAVY = {
    "median in radius=3vox": ("visit_neighbourhoods", 8 * 7**3),
    "non-local-means in strength=15 radius=2vox": ("visit_neighbourhoods", 5**3 * 3**3 // 2),
    "corners in": ("visit_neighbourhoods", 15**3),
    "grey-dilate in radius=20vox": ("extreme_in_ball", 1200),
    "block-matching in other radius=3vox search=2vox\nother = math in expr=a*a/100": (
        "search",
        5**3 * 3 * 7,
    ),
}


@pytest.mark.parametrize("step", HEAVY, ids=lambda step: step.split()[0])
def test_pieces_are_bounded_and_give_the_same_bits(device, step):
    kernel, reads = HEAVY[step]
    whole = device.run(SCAN, step, WATCHDOG=0)
    (items,) = device.launches()[kernel]
    np.testing.assert_array_equal(device.run(SCAN, step), whole)
    pieces = device.launches()[kernel]
    assert len(pieces) > 1
    assert sum(pieces) == items
    assert max(pieces) / items * SCAN.size * reads <= MOST_READS


@pytest.mark.parametrize("answer", [1, 2], ids=["has-one", "does-not-say"])
def test_only_a_driver_that_denies_a_watchdog_is_spared(device, answer):
    np.testing.assert_array_equal(device.run(SCAN, "corners in", WATCHDOG=answer), corners(SCAN))
    assert len(device.launches()["visit_neighbourhoods"]) > 1


def test_a_short_launch_stays_whole(device):
    result = device.run(SCAN, "median in radius=1vox")
    np.testing.assert_array_equal(result, ndimage.median_filter(SCAN, 3, mode="nearest"))
    assert len(device.launches()["visit_neighbourhoods"]) == 1


@pytest.mark.parametrize("items", [256, 64])
def test_a_plugins_own_kernel_sees_the_whole_launch(device, items):
    scan = np.zeros((64, 64, 48), np.uint8)
    result = device.run(scan, "places in", KERNEL_ITEMS=items)
    np.testing.assert_array_equal(result, places(scan.shape))
    assert len(device.launches()["k"]) > 1


def test_workers_that_take_many_tiles_stop_between_them(device):
    scan = blobs((24, 200, 180))
    offsets = np.indices((11, 11)) - 5
    disc = (offsets**2).sum(0)[None] <= 25
    right = ndimage.maximum_filter(scan, footprint=disc, mode="nearest")
    np.testing.assert_array_equal(device.run(scan, "grey-dilate in radius=0vox,5vox,5vox"), right)
    tiles_of_16_rows = 200 * 180 // 16
    assert sum(device.launches()["extreme_in_ball"]) == tiles_of_16_rows * 256


def test_work_that_cannot_be_cut_short_enough_is_refused(device):
    step = "non-local-means in strength=15 radius=20vox patch-radius=5vox"
    assert "add device=cpu" in device.refusal(SCAN, step)
