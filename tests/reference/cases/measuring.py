"""stats."""

import numpy as np
from numpy import inf, nan

from reference.case import Case
from reference.compare import Tolerance
from reference.grids import EVERY_GRID, LARGE_PICTURE, MID_SIZED, OBLIQUE, PLAIN
from reference.samples import (
    blobs,
    constant,
    empty_and_full,
    noise,
    regions,
    single_voxel,
)
from voxflow_testing import PIXEL_TYPES

SUMS = Tolerance(1e-5, "sums run in another order than NumPy's, and partly in float32")


def measure(a, b=None):
    labels = np.ones(a.grid.shape, np.int64) if b is None else b.voxels.astype(np.int64)
    order = np.argsort(labels, axis=None, kind="stable")
    names, starts, counts = np.unique(labels.ravel()[order], return_index=True, return_counts=True)
    kept = names != 0
    values = a.voxels.ravel()[order]
    groups = [values[s : s + n] for s, n in zip(starts[kept], counts[kept], strict=True)]

    def column(function):
        return np.array([function(group) for group in groups], np.float64)

    return {
        "label": names[kept],
        "count": counts[kept],
        "volume_ml": counts[kept] * np.prod(a.grid.spacing) / 1000,
        "mean": column(np.mean),
        "std": column(lambda group: np.std(group, ddof=1) if len(group) > 1 else nan),
        "min": column(np.min),
        "max": column(np.max),
        "sum": column(np.sum),
    }


def stats(*inputs):
    return Case("stats a b" if len(inputs) > 1 else "stats a", list(inputs), measure, SUMS)


CASES = [
    *(stats(noise(grid)) for grid in [*EVERY_GRID, MID_SIZED]),
    *(stats(noise(grid), regions(grid)) for grid in [*EVERY_GRID, MID_SIZED, LARGE_PICTURE]),
    *(stats(noise(OBLIQUE, dtype), blobs(OBLIQUE)) for dtype in PIXEL_TYPES),
    stats(noise(MID_SIZED, "uint8"), blobs(MID_SIZED)),
    stats(noise(MID_SIZED), noise(MID_SIZED, "uint8")),
    stats(noise(MID_SIZED), noise(MID_SIZED, "int16", (0, 5000))),
    stats(noise(OBLIQUE), regions(OBLIQUE, (-300, 0, -1, 2, 30000), "int16")),
    stats(noise(OBLIQUE), regions(OBLIQUE, (0, 1, 70000, 2**32 - 1), "uint32")),
    stats(noise(OBLIQUE), regions(OBLIQUE, dtype="float32")),
    *(stats(noise(OBLIQUE), mask) for mask in empty_and_full(OBLIQUE)),
    stats(noise(PLAIN), single_voxel(PLAIN, (36, 28, 22))),
    stats(constant(MID_SIZED, 1234.5)),
    # A small spread about a large mean, which a sum of squares loses.
    stats(noise(MID_SIZED, between=(100000, 100001)), regions(MID_SIZED)),
    stats(noise(OBLIQUE, between=(-9, -2))),
    *(stats(noise(OBLIQUE).sprinkled(v, share=1e-4), regions(OBLIQUE)) for v in (nan, inf)),
]
