"""project."""

import numpy as np

from reference.case import Case
from reference.compare import EXACT, Tolerance
from reference.grids import FLIPPED, LONG, MID_SIZED, OBLIQUE, ROWS, SLICE, THIN
from reference.samples import constant, noise, regions
from voxflow_testing import Grid, Volume

ROUNDED_SUM = Tolerance(1e-5, "a float64 sum is rounded to float32")


def layer_grid(grid, axis, index, thickness=1):
    """The layer across an axis: 2D, of the same hand as the volume."""
    size, spacing = np.array(grid.size_3d), np.array(grid.spacing)
    size[axis], spacing[axis] = 1, spacing[axis] * thickness
    order = [0, 1, 2] if grid.dims == 2 else [*(k for k in range(3) if k != axis), axis]
    old = np.reshape(grid.direction, (3, 3)).astype(float)
    direction = old[:, order]
    direction[:, 2] *= np.sign(np.linalg.det(direction) * np.linalg.det(old))
    origin = grid.origin + grid.index_to_world()[:3, axis] * index
    parts = (size[order[:2]], spacing[order], origin, direction.ravel())
    return Grid(*(tuple(part.tolist()) for part in parts))


def project(sample, axis, method):
    grid = sample.grid
    length = grid.size_3d[axis]
    target = layer_grid(grid, axis, (length - 1) / 2, length)

    def reference(a):
        components = a.voxels.shape[grid.dims :]
        lines = a.voxels.reshape(grid.size_3d[::-1] + components)
        return Volume(
            getattr(np, method)(lines, 2 - axis).reshape(target.shape + components), target
        )

    adds = method in ("mean", "sum")
    return Case(
        f"project a axis={'xyz'[axis]} method={method}",
        [sample],
        reference,
        ROUNDED_SUM if adds else EXACT,
        dtype=np.result_type(sample.dtype, np.float32).name if adds else None,
        labels=sample.labels and not adds,
    )


METHODS = ("max", "min", "mean", "sum")
ODD_VALUES = noise(OBLIQUE).sprinkled(np.nan, np.inf, -np.inf, share=0.02)

CASES = [
    *(
        project(noise(grid), axis, method)
        for grid in [OBLIQUE, FLIPPED, SLICE, MID_SIZED, *THIN, *ROWS[:3], *LONG]
        for axis in range(3)
        for method in ("max", "mean")
    ),
    *(project(ODD_VALUES, axis, method) for axis in range(3) for method in METHODS),
    *(project(constant(OBLIQUE, -7.5), axis, method) for axis in (0, 2) for method in METHODS),
    *(project(noise(OBLIQUE, "int16"), axis, m) for axis in (0, 1) for m in ("min", "sum")),
    *(project(regions(OBLIQUE), axis, "max") for axis in (0, 1)),
    project(noise(OBLIQUE, "uint8").with_components(3), 1, "max"),
    project(noise(OBLIQUE, "uint64"), 0, "min"),
    project(noise(OBLIQUE, "int32"), 2, "sum"),
]
