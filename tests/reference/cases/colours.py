"""colormap, grey, colour, split and merge."""

import numpy as np
from numpy import inf, nan

from reference.case import Case
from reference.compare import ARITHMETIC, Tolerance
from reference.grids import GEOMETRIES, OBLIQUE, PICTURE, ROWS, SLICE, THIN
from reference.samples import constant, listed, noise
from voxflow_testing.itk import LazyModule, sitk, to_itk

color = LazyModule("skimage.color")

GRIDS = GEOMETRIES + THIN + ROWS
MAPS = ("grey", "red", "green", "blue", "hot", "cool", "copper", "jet")
TRUNCATED = Tolerance(1e-5, "ITK truncates, so the rounded level is its own or the next")


def from_itk(image, like):
    voxels = sitk.GetArrayFromImage(image)
    return voxels if like.grid.dims == 3 else voxels[0]


def colormap(sample, name):
    def reference(a):
        which = getattr(sitk.ScalarToRGBColormapImageFilter, name.title())
        return from_itk(sitk.ScalarToRGBColormap(to_itk(a), which), a) + 0.5

    return Case(f"colormap a map={name}", [sample], reference, TRUNCATED, "uint8", stored=True)


def greys(flow, sample, levels):
    def reference(a):
        return np.stack([np.broadcast_to(levels, a.voxels.shape)] * 3, axis=-1)

    return Case(flow, [sample], reference, dtype="uint8")


def grey(sample):
    return Case(
        "grey a", [sample], lambda a: color.rgb2gray(a.voxels[..., :3]), ARITHMETIC, stored=True
    )


def split(sample, index):
    def reference(a):
        return from_itk(sitk.VectorIndexSelectionCast(to_itk(a), index), a)

    return Case(f"split a component={index}", [sample], reference, stored=True)


def composed(*volumes):
    return from_itk(sitk.Compose([to_itk(volume) for volume in volumes]), volumes[0])


def joined(*volumes):
    return np.concatenate([v.voxels.reshape(*v.grid.shape, -1) for v in volumes], axis=-1)


def rgb(grid, dtype="uint8", components=3):
    return noise(grid, dtype).with_components(components)


CASES = [
    *(colormap(noise(OBLIQUE), name) for name in MAPS),
    *(colormap(noise(grid), "jet") for grid in GRIDS if max(grid.size) > 1 and grid != OBLIQUE),
    colormap(noise(SLICE, "int16"), "hot"),
    greys(
        "colormap a map=grey lower=10 upper=20",
        listed([nan, -inf, 5, 10, 12, 20, 25, inf]),
        [0, 0, 0, 0, 51, 255, 255, 255],
    ),
    greys("colormap a map=grey", constant(PICTURE, 9), 0),
    *(grey(rgb(grid)) for grid in GRIDS),
    grey(rgb(OBLIQUE, "float32", 4)),
    Case("grey a", [noise(SLICE, "uint8")], lambda a: a.voxels),
    Case("grey a", [rgb(SLICE, components=2)], lambda a: a.voxels[..., 0]),
    *(
        Case("colour a", [noise(grid, "uint8")], lambda a: color.gray2rgb(a.voxels), stored=True)
        for grid in GRIDS
    ),
    Case("colour a", [rgb(SLICE, components=4)], lambda a: a.voxels[..., :3]),
    Case("colour a", [rgb(SLICE, components=2)], lambda a: a.voxels[..., [0, 0, 0]]),
    *(split(rgb(grid), 1) for grid in GRIDS),
    split(rgb(OBLIQUE, "float32", 7), 6),
    Case("split a component=2,1,0", [rgb(PICTURE, components=4)], lambda a: a.voxels[..., 2::-1]),
    *(Case("merge a b c", [noise(grid)] * 3, composed, stored=True) for grid in GRIDS),
    Case("merge a b", [rgb(SLICE), noise(SLICE, "uint8")], joined),
    *(
        Case("merge a b", [noise(SLICE, a), noise(SLICE, b)], joined, dtype=np.result_type(a, b))
        for a, b in (("uint8", "int8"), ("int16", "float32"), ("int32", "float32"))
    ),
]
