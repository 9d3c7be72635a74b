"""resample."""

import itertools
from dataclasses import replace

import numpy as np

from reference.case import Case, each_component, in_voxels, keys
from reference.compare import EXACT, WEIGHTED_SUM
from reference.grids import (
    FLIPPED,
    GEOMETRIES,
    LARGE_PICTURE,
    LONG,
    MID_SIZED,
    OBLIQUE,
    PICTURE,
    PLAIN,
    ROWS,
    SLICE,
    THIN,
    anisotropic,
    rotation,
)
from reference.samples import constant, noise, regions
from voxflow_testing import PIXEL_TYPES, Grid, Volume
from voxflow_testing.itk import sitk, to_itk

INTERPOLATORS = {
    "nearest": "sitkNearestNeighbor",
    "linear": "sitkLinear",
    "cubic": "sitkBSpline3",
    "label": "sitkLabelLinear",
}

# A voxel is a tie if moving its point by this many input voxels, a few steps of a float32
# coordinate, changes the choice. The three differ so that no symmetry hides a tie.
NUDGE = np.array([1.0e-4, 0.7e-4, 0.4e-4])


def rescaled(grid, spacing, size):
    """The grid of that spacing or size whose first voxel has the same outer corner."""
    old_size = np.array(grid.size)
    if size:
        new_size = np.array(size.split(","), int)
        steps = old_size / new_size
    else:
        steps = np.where(old_size > 1, in_voxels(spacing, grid), 1)
        new_size = np.maximum(np.floor(old_size / steps + 0.5), 1).astype(int)
    steps = np.append(steps, 1)[:3]
    origin = grid.index_to_world() @ [*(steps - 1) / 2, 1]
    return Grid(
        tuple(new_size.tolist()), tuple(steps * grid.spacing), tuple(origin[:3]), grid.direction
    )


def by_itk(a, target, interpolation, outside, shift=(0, 0, 0)):
    result = sitk.Resample(
        to_itk(a),
        size=target.size_3d,
        transform=sitk.TranslationTransform(3, a.grid.index_to_world()[:3, :3] @ shift),
        interpolator=getattr(sitk, INTERPOLATORS[interpolation]),
        outputOrigin=target.origin,
        outputSpacing=target.spacing,
        outputDirection=target.direction,
        defaultPixelValue=outside,
    )
    return sitk.GetArrayFromImage(result).reshape(target.shape)


def ties(a, target, interpolation, outside):
    """Where a point lies on the image's border, or midway between two choices."""
    if interpolation in ("linear", "cubic"):
        a, interpolation, outside = replace(a, voxels=np.ones(a.grid.shape)), "nearest", 0
    shifts = NUDGE * list(itertools.product((-1, 1), repeat=3))
    return np.ptp([by_itk(a, target, interpolation, outside, s) for s in shifts], axis=0) != 0


def resample(sample, interpolation=None, *, onto=None, spacing=None, size=None, outside=None):
    method = interpolation or ("label" if sample.labels else "linear")
    target = onto or rescaled(sample.grid, spacing, size)

    def one_component(a):
        arguments = (a, target, method, outside or 0)
        return np.ma.array(by_itk(*arguments), mask=ties(*arguments))

    settings = keys(spacing=spacing, size=size, interpolation=interpolation, outside=outside)
    return Case(
        f"resample a b {settings}" if onto else f"resample a {settings}",
        [sample, constant(onto, 0, "uint8")] if onto else [sample],
        lambda a, *_: Volume(each_component(one_component, a), target),
        EXACT if method in ("nearest", "label") else WEIGHTED_SUM,
        labels=sample.labels or None,
        stored=True,
    )


def turned(grid, size, spacing):
    """A rotated grid about the same centre, partly outside. In 2D it stays in the plane."""
    turn = rotation(0, 0, 23) if grid.dims == 2 else rotation(11, -7, 23)
    direction = np.reshape(grid.direction, (3, 3)) @ np.reshape(turn, (3, 3))
    centre = (grid.index_to_world() @ [*(np.array(grid.size_3d) - 1) / 2, 1])[:3]
    origin = centre - direction @ ((np.array([*size, 1][:3]) - 1) / 2 * spacing)
    return Grid(
        size,
        (spacing,) * 3,
        tuple(origin.round(9).tolist()),
        tuple(direction.ravel().round(12).tolist()),
    )


def across(grid):
    return turned(grid, (27, 22, 17) if grid.dims == 3 else (59, 47), 1.27)


def suited_to(interpolation, grid):
    return regions(grid) if interpolation == "label" else noise(grid)


SMALL = Grid((13, 11, 7), (0.9, 1.4, 2.1), (3.0, -4.0, 5.0), rotation(5, 40, -15))
HALVABLE = anisotropic(38, 26, 14)
OVER_PLAIN = replace(FLIPPED, origin=(5.23, 27.14, -3.46))
SECTION = replace(SLICE, origin=(-3.0, 2.0, 1.0))

CASES = [
    *(
        resample(suited_to(method, grid), method, spacing=1.37)
        for method in INTERPOLATORS
        for grid in [*GEOMETRIES, *THIN, *ROWS[3:7], *LONG]
    ),
    *(
        resample(suited_to(method, grid), method, onto=across(grid), outside=outside)
        for method in INTERPOLATORS
        for grid, outside in zip(GEOMETRIES, itertools.cycle((None, 9)), strict=False)
    ),
    # Turned, where neighbours are missing along an axis, and in rows longer than a tile.
    *(
        resample(suited_to(method, grid), method, onto=turned(grid, size, 0.31), outside=9)
        for method in INTERPOLATORS
        for grid, size in (*((thin, (19, 9, 7)) for thin in THIN[:7]), (LARGE_PICTURE, (601, 21)))
    ),
    *(
        resample(suited_to(method, grid), method, **target)
        for method in INTERPOLATORS
        for grid, target in (
            (SMALL, {"spacing": "0.5vox"}),
            (SMALL, {"spacing": "0.43,3.1,0.8"}),
            (SMALL, {"size": "64,5,9"}),
            (SMALL, {"size": "1,1,1"}),
            (SMALL, {"spacing": 500, "outside": 3}),
            (SMALL, {"onto": SMALL}),
            (SMALL, {"onto": replace(SMALL, origin=(900.0, 0.0, 0.0)), "outside": 3}),
            (PICTURE, {"size": "101,31"}),
            (PLAIN, {"onto": OVER_PLAIN}),
            (PLAIN, {"onto": SECTION}),
        )
    ),
    *(resample(noise(SMALL, dtype), onto=across(SMALL)) for dtype in PIXEL_TYPES),
    *(resample(noise(SMALL, dtype), spacing=0.77) for dtype in ("uint8", "int16")),
    *(resample(noise(SMALL, dtype), "cubic", spacing=0.77) for dtype in ("uint8", "int16")),
    resample(noise(SMALL, "int64"), "nearest", spacing=0.77),
    resample(noise(SMALL, "uint8"), onto=across(SMALL), outside=-1024),
    resample(noise(HALVABLE), spacing="2vox"),
    *(resample(constant(OBLIQUE, 1234.5), m, spacing=1.37) for m in ("linear", "cubic")),
    *(
        resample(noise(grid, "uint8").with_components(3), method, spacing=0.77)
        for grid in (PICTURE, SMALL)
        for method in ("nearest", "linear", "cubic")
    ),
    resample(regions(OBLIQUE), spacing=0.77),
    resample(regions(HALVABLE), spacing="2vox"),
    resample(regions(SMALL, (0, 5, 2**24 + 1, 2**24 + 2, 2**32 - 1), "uint32"), spacing=0.77),
    resample(noise(SMALL, "uint8", (0, 20)), "label", spacing=0.77),
    *(
        resample(suited_to(method, MID_SIZED), method, **target)
        for method in INTERPOLATORS
        for target in ({"spacing": "1.23,2.93,3.1"}, {"onto": turned(MID_SIZED, (71, 53, 45), 2.3)})
    ),
    resample(regions(MID_SIZED), onto=turned(MID_SIZED, (150, 133, 101), 1.03)),
]
