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
WIDE = (-1, 0, 2, 3000)  # so many slots that the host sums up the distances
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
    """From each mask's surface to the other's."""
    if not one.any() or not other.any():
        return [np.array([inf])] * 2
    if one.size == 1:
        return [np.array([0.0])] * 2
    spacing = [s for s, n in zip(grid.spacing, grid.size, strict=False) if n > 1][::-1]
    surfaces = [mask & ~ndimage.binary_erosion(mask) for mask in (one.squeeze(), other.squeeze())]
    maps = [ndimage.distance_transform_edt(~surface, spacing) for surface in surfaces]
    return [maps[1][surfaces[0]], maps[0][surfaces[1]]]


def p95(distances):
    return inf if np.isinf(distances[0]) else np.percentile(distances, 95)


def parts_and_hits(mask, other, connectivity):
    steps = {4: 1, 6: 1, 8: 2, 18: 2, 26: 3}[connectivity]
    parts, count = ndimage.label(mask, ndimage.generate_binary_structure(mask.ndim, steps))
    return count, len(np.unique(parts[mask & other]))


def score(one, other, a, tolerance, connectivity):
    overlap = sitk.LabelOverlapMeasuresImageFilter()
    overlap.Execute(itk_labels(a, one), itk_labels(a, other))
    directed = surface_distances(one, other, a.grid)
    pooled = np.concatenate(directed)
    voxel_ml = np.prod(to_itk(a).GetSpacing()) / 1000
    row = {
        "dice": overlap.GetDiceCoefficient(),
        "hausdorff_mm": pooled.max(),
        "hausdorff95_mm": p95(pooled),
        "mean_surface_distance_mm": pooled.mean(),
        "surface_dice": np.mean(pooled <= tolerance),
        "hausdorff95_max_mm": max(map(p95, directed)),
        "sensitivity": one[other].mean() if other.any() else nan,
        "precision": other[one].mean() if one.any() else nan,
        "volume_ml": one.sum() * voxel_ml,
        "reference_volume_ml": other.sum() * voxel_ml,
        "volume_difference_ml": (one.sum() - other.sum()) * voxel_ml,
    }
    if connectivity:
        true, found = parts_and_hits(other, one, connectivity)
        claimed, right = parts_and_hits(one, other, connectivity)
        row |= {"lesions_found": found, "lesions_missed": true - found}
        row |= {"lesions_false": claimed - right}
    return row


def compare(a, b, tolerance=None, connectivity=None):
    def scores(a, b):
        names = np.setdiff1d(np.union1d(a.voxels, b.voxels), [0])
        keys = (a, 1 if tolerance is None else tolerance, connectivity)
        rows = [score(a.voxels == name, b.voxels == name, *keys) for name in names]
        columns = rows[0] if rows else score(a.voxels != 0, b.voxels != 0, *keys)
        table = {key: np.array([row[key] for row in rows]) for key in columns}
        return {"label": names.astype(np.int64), **table}

    flow = "compare a b" + ("" if tolerance is None else f" tolerance={tolerance}")
    flow += f" lesions=true connectivity={connectivity}" if connectivity else ""
    return Case(flow, [a, b], scores, DISTANCES, stored=True)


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
    *(compare(regions(grid), regions(grid), 2.7, 26) for grid in EVERY_GRID),
    *(
        compare(noise(OBLIQUE, dtype, (-4, 4)), noise(OBLIQUE, dtype, (-4, 5)), 0, connectivity)
        for dtype, connectivity in (("int16", 6), ("int16", 18), ("int32", 26))
    ),
    *(
        compare(blobs(LARGE_PICTURE, 0.3, 1), blobs(LARGE_PICTURE, 0.1, 1), 5.3, connectivity)
        for connectivity in (4, 8)
    ),
    compare(regions(OBLIQUE, SPARSE, "uint32"), regions(OBLIQUE, SPARSE[:3], "uint32"), 2.7, 6),
    *(
        compare(regions(grid, WIDE, "int16"), regions(grid, (*WIDE[:3], 9), "int16"), 2.7)
        for grid in (OBLIQUE, PLAIN, MID_SIZED)
    ),
    compare(shells(OBLIQUE), shells(OBLIQUE)),
    compare(single_voxel(OBLIQUE, (33, 4, 7)), single_voxel(OBLIQUE, (20, 29, 18))),
    *(compare(a, b) for a in empty_and_full(OBLIQUE) for b in empty_and_full(OBLIQUE)),
]
