"""components and largest."""

import numpy as np
from scipy import ndimage

from reference.case import Case, keys
from reference.grids import (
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
    regions,
    shells,
    speckle,
    spiral,
)
from voxflow_testing.itk import sitk

# Along how many axes at once a neighbour may lie.
STEPS = {None: 1, 4: 1, 6: 1, 8: 2, 18: 2, 26: 3}

# Near these shares of inside voxels, components are at their most tangled.
TANGLED_3D = {6: 0.31, 18: 0.14, 26: 0.1}
TANGLED_2D = {4: 0.59, 8: 0.41}


def label(a, connectivity):
    structure = ndimage.generate_binary_structure(a.grid.dims, STEPS[connectivity])
    return ndimage.label(in_mask(a), structure)[0]


def by_falling_size(labels, min_size=0):
    """Components of one size keep the order of their first voxels."""
    sizes = np.bincount(labels.ravel())[1:]
    numbers = np.empty_like(sizes)
    numbers[np.argsort(-sizes, kind="stable")] = np.arange(1, len(sizes) + 1)
    return np.append(0, np.where(sizes >= min_size, numbers, 0))[labels]


def components(sample, connectivity=None, min_size=None, labels=None):
    def reference(a):
        return by_falling_size(label(a, connectivity), min_size or 0)

    flow = f"components a {keys(connectivity=connectivity, min_size=min_size, labels=labels)}"
    return Case(flow, [sample], reference, dtype="uint32", labels=True)


def numbered_by_itk(a):
    labels = sitk.GetImageFromArray(label(a, 6).astype(np.uint32))
    return sitk.GetArrayFromImage(sitk.RelabelComponent(labels, minimumObjectSize=3))


def largest(sample, count=None, connectivity=None):
    def reference(a):
        numbers = by_falling_size(label(a, connectivity))
        return (numbers > 0) & (numbers <= (count or 1))

    flow = f"largest a {keys(count=count, connectivity=connectivity)}"
    return Case(flow, [sample], reference, dtype="uint8")


def tangled(grid):
    shares = TANGLED_3D if grid.dims == 3 else TANGLED_2D
    return [(speckle(grid, share), connectivity) for connectivity, share in shares.items()]


CASES = [
    *(
        components(mask, connectivity)
        for grid in [*EVERY_GRID, MID_SIZED, LARGE_PICTURE]
        for mask, connectivity in tangled(grid)
    ),
    *(components(speckle(grid, 0.6)) for grid in EVERY_GRID),
    *(components(blobs(grid, 0.15)) for grid in [*GEOMETRIES, MID_SIZED]),
    *(components(spiral(grid)) for grid in (PLAIN, PICTURE, MID_SIZED, LARGE_PICTURE)),
    components(spiral(MID_SIZED), 26),
    *(components(checkerboard(grid), c) for grid in (PLAIN, MID_SIZED) for c in (6, 18)),
    *(components(checkerboard(PICTURE), connectivity) for connectivity in (4, 8)),
    components(shells(PLAIN), 26),
    *(
        components(mask)
        for g in (OBLIQUE, THIN[0], LONG[1], MID_SIZED)
        for mask in empty_and_full(g)
    ),
    *(components(speckle(OBLIQUE, 0.25), min_size=size) for size in (1, 2, 10, 100000)),
    components(regions(OBLIQUE, (0, 3, 4, 0, 0, 9)), labels="joined"),
    components(odd_mask(SLICE, "float32")),
    Case(
        "components a min-size=3",
        [speckle(PLAIN, 0.25)],
        numbered_by_itk,
        dtype="uint32",
        stored=True,
    ),
    *(largest(speckle(grid, 0.3)) for grid in EVERY_GRID),
    *(
        largest(mask, count, connectivity)
        for grid in (OBLIQUE, SLICE, MID_SIZED)
        for mask, connectivity in tangled(grid)
        for count in (1, 3)
    ),
    *(largest(checkerboard(PLAIN), count) for count in (1, 300, 100000)),
    *(largest(mask) for mask in empty_and_full(OBLIQUE)),
    largest(odd_mask(SLICE, "float32"), 2),
]
