"""The places and percentiles that stats adds, and compare."""

import numpy as np
from numpy import inf, nan
from scipy import ndimage

from reference.case import Case
from reference.cases.measuring import measure
from reference.compare import Tolerance
from reference.grids import EVERY_GRID, GEOMETRIES, LARGE_PICTURE, MID_SIZED, OBLIQUE, PLAIN
from reference.samples import (
    blobs,
    constant,
    empty_and_full,
    noise,
    regions,
    shells,
    single_voxel,
)
from voxflow_testing.itk import sitk, to_itk

DOUBLES = Tolerance(1e-9, "all is exact or float64, but sums run in another order")
DISTANCES = Tolerance(1e-6, "distances are float32")
SPARSE = (0, 1, 70000, 2**32 - 1)


def labels_of(a, b):
    return np.ones(a.grid.shape) if b is None else b.voxels


def percentiles(*inputs, percents=(0, 2.5, 50, 95, 100)):
    def reference(a, b=None):
        table = measure(a, b)
        groups = [a.voxels[labels_of(a, b) == label] for label in table["label"]]
        for percent in percents:
            column = [np.percentile(group, percent) for group in groups]
            table[f"p{percent}".replace(".", "_")] = np.array(column, np.float64)
        return table

    flow = f"stats {'a b' if inputs[1:] else 'a'} percentiles={','.join(map(str, percents))}"
    return Case(flow, list(inputs), reference, DOUBLES)


def itk_labels(volume, voxels):
    image = sitk.GetImageFromArray(voxels.astype(np.uint32).reshape(volume.grid.size_3d[::-1]))
    image.CopyInformation(to_itk(volume))
    return image


def itk_places(a, b=None):
    table = measure(a, b)
    shapes = sitk.LabelShapeStatisticsImageFilter()
    shapes.ComputePerimeterOff()
    labels = labels_of(a, b)
    shapes.Execute(itk_labels(a, (np.searchsorted(table["label"], labels) + 1) * (labels != 0)))
    for i, axis in enumerate("xyz"):
        table[f"centroid_{axis}"] = np.array([shapes.GetCentroid(n)[i] for n in shapes.GetLabels()])
    for i, name in enumerate(f"box_{part}_{axis}" for part in ("start", "size") for axis in "xyz"):
        table[name] = np.array([shapes.GetBoundingBox(n)[i] for n in shapes.GetLabels()])
    return table


def places(*inputs):
    flow = f"stats {'a b' if inputs[1:] else 'a'} centroid=true box=true"
    return Case(flow, list(inputs), itk_places, DOUBLES, stored=True)


def surface_distances(one, other, grid):
    if not one.any() or not other.any():
        return np.array([inf])
    if one.size == 1:
        return np.array([0.0])
    spacing = [s for s, n in zip(grid.spacing, grid.size, strict=False) if n > 1][::-1]
    surfaces = [mask & ~ndimage.binary_erosion(mask) for mask in (one.squeeze(), other.squeeze())]
    maps = [ndimage.distance_transform_edt(~surface, spacing) for surface in surfaces]
    return np.concatenate([maps[1][surfaces[0]], maps[0][surfaces[1]]])


def scores(a, b):
    names = np.setdiff1d(np.union1d(a.voxels, b.voxels), [0])
    overlap = sitk.LabelOverlapMeasuresImageFilter()
    rows = []
    for name in names:
        one, other = a.voxels == name, b.voxels == name
        overlap.Execute(itk_labels(a, one), itk_labels(a, other))
        distances = surface_distances(one, other, a.grid)
        p95 = inf if np.isinf(distances[0]) else np.percentile(distances, 95)
        rows.append((overlap.GetDiceCoefficient(), distances.max(), p95, distances.mean()))
    columns = ("dice", "hausdorff_mm", "hausdorff95_mm", "mean_surface_distance_mm")
    values = np.reshape(rows, (-1, 4)).T
    return {"label": names.astype(np.int64), **dict(zip(columns, values, strict=True))}


def compare(a, b):
    return Case("compare a b", [a, b], scores, DISTANCES, stored=True)


CASES = [
    *(percentiles(noise(grid), regions(grid)) for grid in [*EVERY_GRID, MID_SIZED]),
    *(percentiles(noise(grid)) for grid in [*GEOMETRIES, MID_SIZED]),
    *(
        percentiles(noise(OBLIQUE, dtype), blobs(OBLIQUE))
        for dtype in ("uint8", "int16", "uint32", "int64", "float64")
    ),
    percentiles(noise(OBLIQUE, "int16", (-3, 3)), regions(OBLIQUE)),
    percentiles(noise(OBLIQUE), noise(OBLIQUE, "int16", (-2000, 3000))),
    percentiles(noise(OBLIQUE), regions(OBLIQUE, SPARSE, "uint32")),
    percentiles(noise(OBLIQUE), regions(OBLIQUE), percents=range(1, 65)),
    *(percentiles(noise(OBLIQUE), mask) for mask in empty_and_full(OBLIQUE)),
    percentiles(constant(MID_SIZED, -2.5)),
    percentiles(noise(OBLIQUE).sprinkled(nan, share=1e-4), regions(OBLIQUE)),
    percentiles(noise(OBLIQUE).sprinkled(inf, share=1e-3), regions(OBLIQUE), percents=(50,)),
    *(places(noise(grid), regions(grid)) for grid in [*EVERY_GRID, MID_SIZED, LARGE_PICTURE]),
    *(places(noise(grid)) for grid in GEOMETRIES),
    places(noise(OBLIQUE), noise(OBLIQUE, "int16", (-2000, 3000))),
    places(noise(OBLIQUE), regions(OBLIQUE, SPARSE, "uint32")),
    places(noise(PLAIN), single_voxel(PLAIN, (36, 28, 22))),
    *(places(noise(OBLIQUE), mask) for mask in empty_and_full(OBLIQUE)),
    *(compare(regions(grid), regions(grid)) for grid in [*EVERY_GRID, LARGE_PICTURE]),
    compare(blobs(MID_SIZED, 0.5, 15), blobs(MID_SIZED, 0.01, 9)),
    compare(regions(OBLIQUE), regions(OBLIQUE, (0, 2, 3, 5))),
    compare(regions(OBLIQUE), regions(OBLIQUE, (-300, 0, 1, 2), "int16")),
    compare(regions(OBLIQUE, SPARSE, "uint32"), regions(OBLIQUE, SPARSE, "uint32")),
    compare(noise(PLAIN, "uint8"), noise(PLAIN, "uint8")),
    compare(shells(OBLIQUE), shells(OBLIQUE)),
    compare(single_voxel(OBLIQUE, (33, 4, 7)), single_voxel(OBLIQUE, (20, 29, 18))),
    *(compare(a, b) for a in empty_and_full(OBLIQUE) for b in empty_and_full(OBLIQUE)),
]
