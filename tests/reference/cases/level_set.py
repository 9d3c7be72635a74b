"""level-set."""

from dataclasses import replace

import numpy as np

from reference.case import Case
from reference.grids import EVERY_GRID, OBLIQUE, PICTURE, PLAIN, SLICE, THIN, rotation
from reference.samples import Sample, blobs, constant, empty_and_full, in_mask, odd_mask
from voxflow_testing import Grid
from voxflow_testing.itk import sitk

LOWER, UPPER = 50, 150


def offsets(grid):
    """From the middle of the image in mm, along x, y and z."""
    steps = zip(np.indices(grid.shape)[::-1], grid.size, grid.spacing, strict=False)
    return [(index - (size - 1) / 2) * spacing for index, size, spacing in steps]


def in_ball(grid, x, radius):
    along, *across = offsets(grid)
    return (along - x) ** 2 + sum(offset**2 for offset in across) <= radius**2


def dumbbell(grid, dtype):
    """Two noisy balls of 8 mm radius, and a bridge of 2 mm radius between them."""

    def draw(random, shape):
        along, *across = offsets(grid)
        bridge = (abs(along) < 13) & (sum(offset**2 for offset in across) <= 4)
        inside = in_ball(grid, -13, 8) | in_ball(grid, 13, 8) | bridge
        return 100 * inside + 15 * random.random(shape)

    return Sample("dumbbell", grid, dtype, draw)


def level_set(grid, curvature, start=(-13, 6.5), dtype="float32"):
    """ITK rests within a voxel of us, so the voxels beside its surface count as ties."""

    def reference(a, b):
        images = [sitk.GetImageFromArray(voxels) for voxels in (0.5 - b.voxels, a.voxels)]
        for image in images:
            image.SetSpacing(grid.spacing[: grid.dims])
        field = sitk.ThresholdSegmentationLevelSet(
            *images, LOWER, UPPER, 0, 2 / (UPPER - LOWER), curvature, 1000
        )
        field = sitk.GetArrayFromImage(field)
        return np.ma.array(field < 0, mask=abs(field) < 0.5 * min(grid.spacing[: grid.dims]))

    first = Sample(f"ball{start}", grid, "uint8", lambda *_: in_ball(grid, *start))
    flow = f"level-set a b lower={LOWER} upper={UPPER} curvature={curvature}"
    return Case(flow, [dumbbell(grid, dtype), first], reference, dtype="uint8", stored=True)


def settles(image, first, expected, iterations=1000):
    flow = f"level-set a b lower={LOWER} upper={UPPER} curvature=0 iterations={iterations}"
    return Case(flow, [image, first], lambda _, b: expected(in_mask(b)), dtype="uint8")


EVEN = Grid((49, 23, 21))
UNEVEN = Grid((67, 25, 17), (0.7, 0.9, 1.3), (3.0, -8.0, 20.0), rotation(17, -29, 41))

CASES = [
    # Only the softest surface crosses the bridge.
    *(level_set(grid, stiffness) for grid in (EVEN, UNEVEN) for stiffness in (0, 0.5, 2.5)),
    *(level_set(grid, 0.5) for grid in (PICTURE, replace(SLICE, size=(83, 21)))),
    # Partly in the dark, but off the image's border, where ITK's surface stops retreating.
    level_set(EVEN, 0.5, start=(-9, 9), dtype="int16"),
    level_set(EVEN, 2.5, start=(-13, 3)),
    *(
        settles(constant(grid, 100), blobs(grid), lambda m: np.full(m.shape, m.any()), 3000)
        for grid in EVERY_GRID
    ),
    *(settles(constant(PLAIN, value), blobs(PLAIN), np.zeros_like) for value in (0, np.nan)),
    *(
        settles(constant(g, 0), mask, np.copy)
        for g in (PLAIN, THIN[0])
        for mask in empty_and_full(g)
    ),
    settles(constant(OBLIQUE, 100), odd_mask(OBLIQUE, "float32"), np.copy, iterations=0),
]
