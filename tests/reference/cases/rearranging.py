"""crop, pad, flip, permute and reorient."""

import itertools
from dataclasses import replace

import numpy as np
from scipy import ndimage

from reference.case import Case, in_voxels, keys
from reference.grids import FLIPPED, LONG, MID_SIZED, OBLIQUE, PICTURE, PLAIN, ROWS, SLICE, THIN
from reference.samples import (
    blobs,
    constant,
    in_mask,
    noise,
    odd_mask,
    regions,
    single_voxel,
    speckle,
)
from voxflow_testing import PIXEL_TYPES, Grid, Volume
from voxflow_testing.itk import sitk, to_itk


def from_itk(image, dims):
    grid = Grid(image.GetSize()[:dims], image.GetSpacing(), image.GetOrigin(), image.GetDirection())
    voxels = sitk.GetArrayFromImage(image)
    return Volume(voxels if dims == 3 else voxels[0], grid)


def itk_case(flow, sample, function):
    return Case(
        flow,
        [sample],
        lambda a: from_itk(function(to_itk(a)), sample.grid.dims),
        labels=sample.labels,
        stored=True,
    )


def flip(sample, axes):
    chosen = [name in axes for name in "xyz"]
    return itk_case(f"flip a axis={axes}", sample, lambda a: sitk.Flip(a, chosen))


def permute(sample, order):
    numbers = [*map(int, order.split(",")), 2][:3]
    return itk_case(f"permute a order={order}", sample, lambda a: sitk.PermuteAxes(a, numbers))


def reorient(sample, code):
    return itk_case(f"reorient a to={code}", sample, lambda a: sitk.DICOMOrient(a, code))


def placed_at(a, start, voxels):
    """Voxels whose first lies at that index of `a`."""
    origin = a.grid.index_to_world() @ [*[*start, 0][:3], 1]
    size = voxels.shape[: a.grid.dims][::-1]
    return Volume(voxels, replace(a.grid, size=size, origin=tuple(origin[:3])))


def whole_voxels(lengths, grid):
    return np.floor(in_voxels(lengths, grid) + 0.5).astype(int)


def box_of(a, start, end):
    return placed_at(a, start, a.voxels[tuple(map(slice, start, end))[::-1]])


def crop(sample, settings, start, size):
    start_3d, size_3d = [*start, 0][:3], [*size, 1][:3]
    return itk_case(
        f"crop a {settings}", sample, lambda a: sitk.RegionOfInterest(a, size_3d, start_3d)
    )


def crop_to_mask(sample, mask, margin=0):
    def reference(a, b):
        found = ndimage.find_objects(in_mask(b).astype(np.uint8))
        if not found:
            return a
        start, end = np.transpose([(part.start, part.stop) for part in found[0][::-1]])
        reach = whole_voxels(margin, a.grid)
        return box_of(a, np.maximum(start - reach, 0), end + reach)

    return Case(f"crop a b margin={margin}", [sample, mask], reference)


def pad(sample, edge="constant", outside=None, *, margin=None, before=None, after=None, size=None):
    grid = sample.grid
    low, high = (whole_voxels(side or margin or 0, grid) for side in (before, after))
    if size:
        lacking = np.maximum(np.array(size.split(","), int) - grid.size - low - high, 0)
        low, high = low + lacking // 2, high + lacking - lacking // 2
    widths = [*zip(low[::-1], high[::-1], strict=True), *[(0, 0)] * (sample.components > 1)]
    mode = {"constant": "constant", "nearest": "edge", "mirror": "reflect"}[edge]
    if edge == "constant" and outside is None:
        outside = 0  # noise may pass for a CT, whose default is air
    options = {"constant_values": outside} if outside else {}
    settings = keys(margin=margin, before=before, after=after, size=size, outside=outside)
    return Case(
        f"pad a edge={edge} {settings}",
        [sample],
        lambda a: placed_at(a, -low, np.pad(a.voxels, widths, mode, **options)),
        labels=sample.labels,
    )


ORIENTATIONS = [
    "".join(letters)
    for pairs in itertools.permutations(("LR", "PA", "SI"))
    for letters in itertools.product(*pairs)
]
ORDERS = [",".join(order) for order in itertools.permutations("012")]
EDGES = ("constant", "nearest", "mirror")

SMALL = replace(OBLIQUE, size=(18, 7, 5))
# Each axis in turn spans more than one square of a transposition, or one piece of a row.
WIDE = replace(OBLIQUE, size=(131, 67, 3))
DEEP = replace(OBLIQUE, size=(70, 2, 129))
LINE = Grid((16391, 2))
THIN_VOLUMES = [grid for grid in THIN if grid.dims == 3]
COLOUR = noise(SMALL, "uint8").with_components(3)

CASES = [
    *(reorient(noise(SMALL, "int16"), code) for code in ORIENTATIONS),
    *(reorient(noise(grid, "uint8"), code) for grid in (WIDE, DEEP) for code in ("AIR", "IRA")),
    *(reorient(noise(grid, "int16"), "SAR") for grid in [FLIPPED, *THIN_VOLUMES]),
    *(reorient(noise(SMALL, dtype), "AIR") for dtype in PIXEL_TYPES),
    reorient(regions(SMALL), "RAS"),
    reorient(COLOUR, "IRA"),
    reorient(noise(PICTURE, "uint8"), "ARS"),
    *(flip(noise(SMALL), axes) for axes in ("x", "y", "z", "x,z", "xyz")),
    *(flip(noise(grid, "uint8"), "x") for grid in [*ROWS, *THIN, SLICE, LINE]),
    flip(noise(SMALL).sprinkled(np.nan, np.inf), "x"),
    *(flip(COLOUR, axes) for axes in "xy"),
    *(permute(noise(grid, "uint8"), order) for grid in (WIDE, DEEP) for order in ORDERS),
    permute(noise(SLICE, "uint8"), "1,0"),
    permute(COLOUR, "2,0,1"),
    crop(noise(OBLIQUE), "start=3,4,5 size=20,9,2", (3, 4, 5), (20, 9, 2)),
    crop(noise(OBLIQUE), "start=34,30,18 size=1", (34, 30, 18), (1, 1, 1)),
    crop(noise(OBLIQUE), "start=12", (12, 12, 12), (23, 19, 7)),
    crop(noise(OBLIQUE), "size=10,40,4", (12, 0, 7), (10, 31, 4)),
    crop(noise(OBLIQUE), "start=1,9,9 size=3 margin=2vox", (0, 7, 7), (6, 7, 7)),
    crop(noise(SLICE), "start=5,60 size=33,11", (5, 60), (33, 11)),
    crop(noise(PLAIN), "from=2,20.5,-9 to=7.9,3.1,4", (2, 4, 0), (6, 17, 5)),
    crop(noise(FLIPPED), "from=5,60,-8 to=9,50,-4", (0, 0, 0), (8, 6, 4)),
    crop(COLOUR, "start=1,2,3", (1, 2, 3), (17, 5, 2)),
    *(crop_to_mask(noise(grid), speckle(grid, 0.01)) for grid in [*THIN, *ROWS, SLICE]),
    *(crop_to_mask(noise(grid), speckle(grid, 0.0003), "1vox") for grid in [*LONG, LINE, OBLIQUE]),
    *(
        crop_to_mask(noise(OBLIQUE), single_voxel(OBLIQUE, index), margin)
        for index in ((0, 0, 0), (34, 30, 18), (16, 9, 11))
        for margin in (0, 4, "1,0,7")
    ),
    crop_to_mask(noise(MID_SIZED), speckle(MID_SIZED, 0.000003), 2),
    crop_to_mask(noise(OBLIQUE), constant(OBLIQUE, 0, "uint8"), 3),
    crop_to_mask(noise(OBLIQUE), constant(OBLIQUE, 0).sprinkled(np.nan, 1e-30, share=0.0002)),
    crop_to_mask(noise(OBLIQUE), odd_mask(OBLIQUE, "int64")),
    crop_to_mask(COLOUR, blobs(SMALL, 0.03)),
    *(
        pad(noise(grid), edge, margin=5)
        for edge in EDGES
        for grid in [OBLIQUE, FLIPPED, SLICE, LINE, *THIN, *ROWS[:3]]
    ),
    *(pad(noise(SMALL), edge, before="40vox,0,3", after="1,30vox,0") for edge in EDGES),
    *(pad(COLOUR, edge, margin=3, after=20) for edge in EDGES),
    *(pad(noise(SMALL, dtype), outside=-1024, margin=2) for dtype in PIXEL_TYPES),
    pad(noise(SMALL), outside=np.nan, size="25,3,8"),
    pad(regions(SMALL), margin="1vox", size="16,16,16"),
    pad(noise(THIN[3]), "mirror", size="19,11,4"),
]
