"""dilate, erode, open, close, fill-holes and distance."""

import numpy as np
from scipy import ndimage

from reference.case import Case, in_voxels, keys
from reference.compare import ARITHMETIC
from reference.grids import (
    ANISOTROPIC,
    EVERY_GRID,
    GEOMETRIES,
    LARGE_PICTURE,
    LONG,
    MID_SIZED,
    OBLIQUE,
    PICTURE,
    PLAIN,
    SLICE,
    THIN,
)
from reference.samples import (
    blobs,
    checkerboard,
    empty_and_full,
    in_mask,
    odd_mask,
    shells,
    single_voxel,
    speckle,
    spiral,
)
from voxflow_testing import PIXEL_TYPES, Grid

BALL_SLACK = 1e-5


def ball(radius, grid):
    radii = in_voxels(radius, grid)[::-1] * (1 + BALL_SLACK)
    reach = np.minimum(radii.astype(int), np.array(grid.shape) - 1)
    offsets = np.ogrid[tuple(slice(-r, r + 1) for r in reach)]
    return sum((offset / (r or 1)) ** 2 for offset, r in zip(offsets, radii, strict=True)) <= 1


def erode(mask, structure):
    return ndimage.binary_erosion(mask, structure, border_value=1)


STEPS = {
    "dilate": [ndimage.binary_dilation],
    "erode": [erode],
    "open": [erode, ndimage.binary_dilation],
    "close": [ndimage.binary_dilation, erode],
}


def morph(name, sample, radius):
    def reference(a):
        mask = in_mask(a)
        for step in STEPS[name]:
            mask = step(mask, ball(radius, a.grid))
        return mask

    return Case(f"{name} a radius={radius}", [sample], reference, dtype="uint8")


def filled(mask):
    """Along an axis of one voxel everything would touch the border, so such axes are dropped."""
    return ndimage.binary_fill_holes(mask.squeeze()).reshape(mask.shape) if mask.size > 1 else mask


def fill_holes(sample, axis=None):
    def reference(a):
        mask = in_mask(a)
        if axis is None:
            return filled(mask)
        across = mask.ndim - 1 - ("xyz".index(axis) if isinstance(axis, str) else axis)
        return np.stack([filled(plane) for plane in np.moveaxis(mask, across, 0)], across)

    return Case(f"fill-holes a {keys(axis=axis)}", [sample], reference, dtype="uint8")


def distance(sample, signed=False):
    def to_outside(mask, grid):
        if mask.all():
            return np.full(mask.shape, np.inf)
        return ndimage.distance_transform_edt(mask, sampling=grid.spacing[: grid.dims][::-1])

    def reference(a):
        inside = in_mask(a)
        depth = to_outside(inside, a.grid)
        return to_outside(~inside, a.grid) - depth if signed else depth

    flow = "distance a signed=true" if signed else "distance a"
    return Case(flow, [sample], reference, ARITHMETIC, "float32")


CENTRE = single_voxel(PLAIN, (18, 14, 11))
# What a file's float32 header makes of 0.1 mm is a little more, so 0.3 mm needs the slack.
TENTHS = Grid((15, 15, 15), (float(np.float32(0.1)),) * 3)
WIDE = Grid((83, 9, 47))

CASES = [
    *(morph("dilate", speckle(grid, 0.02), 2.5) for grid in EVERY_GRID),
    *(morph("erode", speckle(grid, 0.98), "2vox") for grid in EVERY_GRID),
    *(morph(name, blobs(g, 0.5), 1.8) for name in ("open", "close") for g in GEOMETRIES + THIN),
    *(morph("dilate", odd_mask(OBLIQUE, dtype), 1) for dtype in PIXEL_TYPES),
    morph("erode", odd_mask(OBLIQUE, "float32"), 1),
    *(morph(name, mask, 3) for name in STEPS for mask in empty_and_full(OBLIQUE)),
    *(
        morph("dilate", CENTRE, radius)
        for radius in (0.4, 1, 1.41, 1.42, 1.74, 2, 3, 5, 9, "5,3,1", "4,0,0", "0,3,3", "0,0,6")
    ),
    morph("dilate", single_voxel(TENTHS, (7, 7, 7)), 0.3),
    morph("dilate", single_voxel(ANISOTROPIC, (0, 26, 0)), 11),
    morph("erode", single_voxel(ANISOTROPIC, (40, 0, 12), inside=False), 11),
    morph("dilate", single_voxel(PICTURE, (3, 40)), "50,9"),
    *(morph("dilate", speckle(LONG[1], 3e-4), f"{r}vox,1vox,1vox") for r in (31, 32, 33, 70, 300)),
    *(morph("dilate", speckle(grid, 3e-4), "100vox") for grid in LONG[2:4]),
    *(morph(name, speckle(WIDE, 0.01), "33vox,2vox,3vox") for name in ("dilate", "close")),
    *(morph(name, speckle(WIDE, 0.998), "33vox,3vox,0") for name in ("erode", "open")),
    morph("dilate", single_voxel(WIDE, (40, 3, 30)), "35vox,3vox,25vox"),
    morph("dilate", speckle(THIN[7], 0.2), 50),
    morph("dilate", speckle(MID_SIZED, 0.002), "3vox"),
    morph("erode", blobs(MID_SIZED, 0.7, 9), 4.5),
    *(morph(name, blobs(MID_SIZED, 0.5, 7), 2) for name in ("open", "close")),
    morph("close", blobs(LARGE_PICTURE, 0.2, 15), 6),
    *(fill_holes(speckle(grid, 0.7)) for grid in [*EVERY_GRID, MID_SIZED]),
    *(fill_holes(blobs(grid, 0.8)) for grid in [*GEOMETRIES, MID_SIZED, LARGE_PICTURE]),
    *(fill_holes(make(g)) for make in (shells, spiral, checkerboard) for g in (PLAIN, PICTURE)),
    fill_holes(spiral(LARGE_PICTURE)),
    *(fill_holes(mask) for mask in empty_and_full(OBLIQUE)),
    fill_holes(odd_mask(SLICE, "float32")),
    *(fill_holes(speckle(OBLIQUE, 0.45), axis) for axis in ("x", "y", "z", 0, 1, 2)),
    *(fill_holes(blobs(MID_SIZED, 0.6), axis) for axis in "xyz"),
    *(fill_holes(speckle(grid, 0.5), axis) for grid in THIN[1:4] for axis in "xyz"),
    *(distance(blobs(grid, 0.8), signed) for grid in EVERY_GRID for signed in (False, True)),
    *(distance(speckle(grid, 0.999)) for grid in [*GEOMETRIES, *LONG, MID_SIZED, LARGE_PICTURE]),
    *(distance(speckle(OBLIQUE, share), True) for share in (0.001, 0.5)),
    *(distance(single_voxel(g, (0,) * g.dims, inside=False)) for g in [*LONG, MID_SIZED]),
    distance(blobs(MID_SIZED, 0.5, 11), True),
    distance(checkerboard(PLAIN), True),
    distance(odd_mask(OBLIQUE, "float32")),
    *(distance(mask, signed) for mask in empty_and_full(OBLIQUE) for signed in (False, True)),
]
