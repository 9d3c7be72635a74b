"""hysteresis and clear-border."""

import numpy as np
from scipy import ndimage

from reference.case import Case, keys
from reference.grids import EVERY_GRID, GEOMETRIES, MID_SIZED, OBLIQUE, PICTURE, PLAIN, THIN
from reference.samples import constant, empty_and_full, noise, odd_mask, shells, speckle, tissues
from voxflow.itk import LazyModule

segmentation = LazyModule("skimage.segmentation")

STEPS = {None: 1, 4: 1, 6: 1, 8: 2, 18: 2, 26: 3}


def structure(array, connectivity):
    return ndimage.generate_binary_structure(array.ndim, STEPS[connectivity])


def grown(seeds, within, connectivity):
    return ndimage.binary_propagation(seeds & within, structure(seeds, connectivity), within)


def hysteresis(sample, lower, upper, connectivity=None):
    flow = f"hysteresis a {keys(lower=lower, upper=upper, connectivity=connectivity)}"
    return Case(
        flow,
        [sample],
        lambda a: grown(a.voxels >= upper, a.voxels >= lower, connectivity),
        dtype="uint8",
    )


def cleared(mask, connectivity):
    if mask.size == 1:
        return mask
    long = mask.squeeze()
    border = np.ones_like(long)
    border[(slice(1, -1),) * long.ndim] = False
    return mask & ~grown(border, long, connectivity).reshape(mask.shape)


def clear_border(sample, axis=None, connectivity=None):
    def reference(a):
        mask = a.voxels != 0
        if axis is None:
            return cleared(mask, connectivity)
        across = mask.ndim - 1 - "xyz".index(axis)
        planes = np.moveaxis(mask, across, 0)
        return np.stack([cleared(plane, connectivity) for plane in planes], across)

    flow = f"clear-border a {keys(axis=axis, connectivity=connectivity)}"
    return Case(flow, [sample], reference, dtype="uint8")


CASES = [
    *(hysteresis(noise(grid), 1900, 2900) for grid in [*EVERY_GRID, MID_SIZED]),
    *(hysteresis(noise(OBLIQUE, "uint8"), 230, 255, joins) for joins in (6, 18, 26)),
    *(hysteresis(noise(PICTURE, "int16"), 9000, 32000, joins) for joins in (4, 8)),
    hysteresis(tissues(OBLIQUE).sprinkled(np.nan, np.inf, -np.inf), 60, 110),
    *(hysteresis(constant(PLAIN, 5), 5, upper) for upper in (5, 6)),
    *(clear_border(speckle(grid, 0.3)) for grid in [*EVERY_GRID, MID_SIZED]),
    *(clear_border(speckle(grid, 0.12), connectivity=18) for grid in GEOMETRIES),
    *(clear_border(speckle(OBLIQUE, 0.4), axis, joins) for axis in "xyz" for joins in (None, 8)),
    *(clear_border(speckle(grid, 0.5), axis) for grid in THIN[1:4] for axis in "xyz"),
    *(clear_border(mask) for mask in [*empty_and_full(OBLIQUE), shells(PLAIN)]),
    clear_border(odd_mask(OBLIQUE, "float32")),
    Case(
        "clear-border a connectivity=26",
        [speckle(OBLIQUE, 0.1)],
        lambda a: segmentation.clear_border(a.voxels != 0),
        dtype="uint8",
        stored=True,
    ),
]
