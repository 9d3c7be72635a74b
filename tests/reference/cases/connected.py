"""hysteresis, region-grow and clear-border."""

import numpy as np
from scipy import ndimage

from reference.case import Case, keys
from reference.cases.components import STEPS
from reference.grids import EVERY_GRID, GEOMETRIES, MID_SIZED, OBLIQUE, PICTURE, PLAIN, SLICE, THIN
from reference.samples import (
    constant,
    empty_and_full,
    in_mask,
    noise,
    odd_mask,
    shells,
    speckle,
    tissues,
)
from voxflow_testing.itk import LazyModule, sitk, to_itk

segmentation = LazyModule("skimage.segmentation")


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


def region_grow(sample, units):
    """The seeds lie off the voxels' centres, and ITK finds their indices."""
    grid = sample.grid
    indices = np.array([[0.2, 0.7, 0.4], [0.9, 0.1, 0.8], [0.5, 0.5, 0.1], [1, 1, 1], [0, 0, 0]])
    indices = np.rint(indices * (np.array([*grid.size, 1][:3]) - 1))
    indices[:, : grid.dims] += [0.3, -0.4, 0.2][: grid.dims]
    points = np.c_[indices, np.ones(len(indices))] @ np.array(grid.index_to_world())[:3].T
    numbers = 3 if units == "mm" and grid is SLICE else grid.dims
    seeds = (points if units == "mm" else indices)[:, :numbers].round(3)

    def reference(a):
        image = to_itk(a)
        voxels = [image.TransformPhysicalPointToIndex(point.tolist()) for point in points]
        region = sitk.ConnectedThreshold(image, voxels, 40, 80)
        return sitk.GetArrayFromImage(region).reshape(grid.shape)

    flow = f"region-grow a seeds={','.join(map(str, seeds.flat))} units={units} lower=40 upper=80"
    return Case(flow, [sample], reference, dtype="uint8", stored=True)


def grow_from_mask(settings, within, connectivity=None, seed=None):
    def reference(a, b):
        seeds = in_mask(b)
        if seed:
            seeds[seed[::-1]] = True
        return grown(seeds, within(a.voxels), connectivity)

    inputs = [noise(OBLIQUE).sprinkled(np.nan), speckle(OBLIQUE, 0.002)]
    flow = f"region-grow a b {settings} {keys(connectivity=connectivity)}"
    return Case(flow, inputs, reference, dtype="uint8")


def cleared(mask, connectivity):
    if mask.size == 1:
        return mask
    long = mask.squeeze()
    border = np.ones_like(long)
    border[(slice(1, -1),) * long.ndim] = False
    return mask & ~grown(border, long, connectivity).reshape(mask.shape)


def clear_border(sample, axis=None, connectivity=None):
    def reference(a):
        mask = in_mask(a)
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
    *(
        region_grow(noise(grid, "uint8", (0, 99)).sprinkled(60, share=0.3), units)
        for grid in [*GEOMETRIES, *THIN]
        for units in ("mm", "vox")
    ),
    grow_from_mask("lower=1900", lambda values: values >= 1900),
    grow_from_mask("upper=-600", lambda values: values <= -600, 26),
    grow_from_mask("upper=0 seeds=34,3,7 units=vox", lambda values: values <= 0, seed=(34, 3, 7)),
    *(clear_border(speckle(grid, 0.3)) for grid in [*EVERY_GRID, MID_SIZED]),
    *(clear_border(speckle(grid, 0.12), connectivity=18) for grid in GEOMETRIES),
    *(clear_border(speckle(OBLIQUE, 0.4), axis, joins) for axis in "xyz" for joins in (None, 8)),
    *(clear_border(speckle(grid, 0.5), axis) for grid in THIN[1:4] for axis in "xyz"),
    *(clear_border(mask) for mask in [*empty_and_full(OBLIQUE), shells(PLAIN)]),
    clear_border(odd_mask(OBLIQUE, "float32")),
    Case(
        "clear-border a connectivity=26",
        [speckle(OBLIQUE, 0.1)],
        lambda a: segmentation.clear_border(in_mask(a)),
        dtype="uint8",
        stored=True,
    ),
]
