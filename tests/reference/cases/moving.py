"""slice, transform and warp."""

import itertools
import os
from dataclasses import replace
from pathlib import Path

import numpy as np

from reference.case import Case, each_component, keys
from reference.cases.geometry import INTERPOLATORS, NUDGE, SMALL, across, suited_to
from reference.cases.projections import layer_grid
from reference.compare import EXACT, WEIGHTED_SUM
from reference.grids import FLIPPED, LONG, OBLIQUE, PICTURE, SLICE, THIN, anisotropic
from reference.samples import constant, noise, regions
from voxflow_testing import Grid, Volume
from voxflow_testing.itk import sitk, to_itk

# Relative, because it is part of a case's name, which must be the same on every machine.
TRANSFORMS = Path(os.path.relpath(Path(__file__).parent.parent / "transforms"))


def through(a, target, transform, method, outside):
    """sitk.Resample of one component, masked where a point is on the border or between choices."""

    def resampled(volume, interpolator, default, shift=(0, 0, 0)):
        nudge = sitk.TranslationTransform(3, a.grid.index_to_world()[:3, :3] @ shift)
        result = sitk.Resample(
            to_itk(volume),
            to_itk(Volume(np.zeros(target.shape, np.uint8), target)),
            sitk.CompositeTransform([nudge, transform]),
            getattr(sitk, INTERPOLATORS[interpolator]),
            default,
        )
        return sitk.GetArrayFromImage(result).reshape(target.shape)

    blends = method in ("linear", "cubic")
    probe = (replace(a, voxels=np.ones(a.grid.shape)), "nearest", 0) if blends else (a, method, -1)
    shifts = NUDGE * list(itertools.product((-1, 1), repeat=3))
    tied = np.ptp([resampled(*probe, shift) for shift in shifts], axis=0) != 0
    return np.ma.array(resampled(a, method, outside), mask=tied)


def moved(line, inputs, target, transform_of, method, outside=None):
    """`transform_of` takes the inputs after the first, and gives ITK's transform."""

    def reference(a, *others):
        transform = transform_of(*others)
        voxels = each_component(lambda c: through(c, target, transform, method, outside or 0), a)
        return Volume(voxels, target)

    return Case(
        f"{line} {keys(interpolation=method, outside=outside)}",
        inputs,
        reference,
        EXACT if method in ("nearest", "label") else WEIGHTED_SUM,
        labels=inputs[0].labels or None,
        stored=True,
    )


def stored_slice(sample, axis, index, settings=None):
    target = layer_grid(sample.grid, axis, index)

    def reference(a):
        size, start = list(a.grid.size_3d), [0, 0, 0]
        size[axis], start[axis] = 1, index
        voxels = sitk.GetArrayFromImage(sitk.Extract(to_itk(a), size, start))
        return Volume(voxels.reshape(target.shape + a.voxels.shape[a.grid.dims :]), target)

    settings = f"axis={'xyz'[axis]} index={index}" if settings is None else settings
    return Case(f"slice a {settings}", [sample], reference, labels=sample.labels, stored=True)


def world_point(grid, index):
    return (grid.index_to_world() @ [*index, 1])[:3]


def in_words(numbers):
    return ",".join(str(float(number)) for number in numbers)


def oblique_slice(sample, method, normal, right, down, position=None, spacing=None):
    """`right` and `down` are the axes of the radiological view that is nearest to the plane."""
    grid = sample.grid
    last = np.array(grid.size_3d) - 1
    point = position or world_point(grid, last / 2)
    step = spacing or min(grid.spacing)
    inwards = np.array(normal) / np.linalg.norm(normal)
    inwards *= np.sign(inwards @ np.cross(right, down))
    x = right - (inwards @ right) * inwards
    x /= np.linalg.norm(x)
    axes = np.transpose([x, np.cross(inwards, x), inwards])
    corners = [world_point(grid, last * corner) for corner in itertools.product((0, 1), repeat=3)]
    pixels = ((np.array(corners) - point) @ axes[:, :2] / step).round(7)
    first, end = np.floor(pixels.min(0)), np.ceil(pixels.max(0)) + 1
    target = Grid(
        tuple((end - first).astype(int).tolist()),
        (step,) * 3,
        tuple(point + axes[:, :2] @ first * step),
        tuple(axes.ravel()),
    )
    settings = keys(normal=in_words(normal), position=position and in_words(position))
    line = f"slice a {settings} {keys(spacing=spacing)}"
    return moved(line, [sample], target, lambda: sitk.Transform(), method, -5)


def in_3d(transform):
    if transform.GetDimension() == 3:
        return transform
    matrix = np.eye(3)
    matrix[:2, :2] = np.reshape(transform.GetMatrix(), (2, 2))
    shift, centre = transform.GetTranslation(), transform.GetCenter()
    return sitk.AffineTransform(matrix.ravel(), (*shift, 0), (*centre, 0))


def transform(sample, method, onto=None, invert=False, outside=None):
    path = TRANSFORMS / f"affine_{sample.grid.dims}d.tfm"

    def read(*_):
        stored = in_3d(sitk.ReadTransform(path).Downcast())
        return stored.GetInverse() if invert else stored

    line = f"transform a {'b' if onto else ''} path={path} invert={invert}"
    inputs = [sample, constant(onto, 0, "uint8")] if onto else [sample]
    return moved(line, inputs, onto or sample.grid, read, method, outside)


def warp(sample, method, field, onto=None, outside=None):
    def displacements(b, *_):
        missing = [(0, 0)] * b.grid.dims + [(0, 3 - b.components)]
        # In ITK a displacement that is no number is undefined; a great one leads outside too.
        vectors = np.nan_to_num(np.pad(b.voxels, missing), nan=1e6, posinf=1e6, neginf=1e6)
        return sitk.DisplacementFieldTransform(to_itk(Volume(vectors, b.grid)))

    inputs = [sample, field, *([constant(onto, 0, "uint8")] if onto else [])]
    line = f"warp a b {'c' if onto else ''}"
    return moved(line, inputs, onto or field.grid, displacements, method, outside)


def shifts(grid, dtype="float32", reach=2):
    return noise(grid, dtype, (-reach, reach)).with_components(grid.dims)


L, P, I = (1, 0, 0), (0, 1, 0), (0, 0, -1)  # noqa: E741
COLOUR = noise(SMALL, "uint8").with_components(3)
NEAR_A_VOXEL = in_words(world_point(OBLIQUE, (3.4, 20.6, 7.2)).round(3))
CUBE = anisotropic(9, 7, 5)

CASES = [
    *(
        stored_slice(noise(grid), axis, index)
        for grid in [OBLIQUE, FLIPPED, SLICE, *THIN[:4]]
        for axis in range(3)
        for index in {0, grid.size_3d[axis] - 1}
    ),
    *(
        stored_slice(noise(OBLIQUE), axis, index, f"axis={axis} position={NEAR_A_VOXEL}")
        for axis, index in enumerate((3, 21, 7))
    ),
    stored_slice(regions(OBLIQUE), 2, 9, ""),
    *(stored_slice(COLOUR, axis, 4) for axis in range(3)),
    *(oblique_slice(suited_to(m, OBLIQUE), m, (1, -2, 7), L, P) for m in INTERPOLATORS),
    oblique_slice(noise(SMALL), "linear", (0.2, -1, 0.3), L, I, (7.1, 2.2, 6.3), 0.37),
    oblique_slice(noise(FLIPPED), "linear", (5, 1, -2), P, I),
    oblique_slice(noise(CUBE), "linear", (0, 0, -3), L, P, (-11.0, 33.0, 10.0), 0.53),
    oblique_slice(noise(CUBE), "linear", (0, 1, 0), L, I, (-11.0, 900.0, 10.0)),
    oblique_slice(COLOUR, "linear", (0, 1, 1), L, P),
    *(
        transform(suited_to(method, grid), method, onto, invert, outside)
        for method in INTERPOLATORS
        for grid, onto, invert, outside in (
            (SMALL, None, False, None),
            (SMALL, across(SMALL), True, 9),
            (PICTURE, None, False, None),
        )
    ),
    transform(noise(SMALL, "int16"), "linear"),
    transform(COLOUR, "linear"),
    *(
        warp(suited_to(method, grid), method, shifts(field_grid), outside=outside)
        for method in INTERPOLATORS
        for grid, field_grid, outside in (
            (SMALL, across(SMALL), 9),
            (FLIPPED, FLIPPED, None),
            (PICTURE, PICTURE, None),
        )
    ),
    *(warp(noise(grid), "linear", shifts(grid, reach=0.3)) for grid in [*THIN, *LONG[:2]]),
    warp(noise(SMALL, "int16"), "linear", shifts(SMALL, "float64")),
    warp(noise(SMALL), "linear", shifts(SMALL, reach=0.5), onto=across(SMALL)),
    warp(COLOUR, "linear", shifts(SMALL)),
    warp(noise(CUBE), "linear", constant(CUBE, np.nan).with_components(3), outside=7),
    warp(noise(CUBE), "linear", constant(CUBE, -3e9).with_components(3), outside=7),
]
