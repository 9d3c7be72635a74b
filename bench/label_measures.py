"""The places and percentiles that stats adds, and compare."""

from functools import partial
from typing import Any

import numpy as np
from scipy import ndimage

from bench.harness.rows import Answer, Contender, Row, array_peer, cupy, cupy_peer, flow, itk_peer
from bench.harness.workload import LABELS, Input, Workload, coarse, labels, mask, scan
from voxflow_testing import Volume
from voxflow_testing.itk import sitk


def columns(*names: str) -> Answer:
    return lambda table: np.array([table[name] for name in names]).T


def percentiles(xp: Any, a: Any, b: Any) -> Any:
    return xp.stack([xp.percentile(a[b == label], [5, 50, 95]) for label in LABELS])


def itk_binned_medians(a: Any, b: Any) -> list[float]:
    measured = sitk.LabelStatisticsImageFilter()
    measured.Execute(a, b)
    return [measured.GetMedian(label) for label in LABELS]


def itk_centroids(b: Any) -> list[Any]:
    measured = sitk.LabelShapeStatisticsImageFilter()
    measured.ComputePerimeterOff()
    measured.Execute(b)
    return [measured.GetCentroid(label) for label in LABELS]


coarse_mask = coarse(mask, 2)


def shifted_mask(work: Workload) -> Volume:
    volume = work.volume(coarse_mask)
    return Volume(np.roll(volume.voxels, (1, 2, 3), (0, 1, 2)), volume.grid)


def itk_scores(a: Any, b: Any) -> list[list[float]]:
    """Less work than ours: the Hausdorff distance is between solids, and has no percentile."""
    overlap = sitk.LabelOverlapMeasuresImageFilter()
    overlap.Execute(a, b)
    sitk.HausdorffDistanceImageFilter().Execute(a, b)
    return [[overlap.GetDiceCoefficient(1)]]


def scipy_scores(work: Workload) -> list[list[Any]]:
    """The steps that MONAI takes for these two measures, and the lesions that `a` has found."""
    ours, theirs = work.volume(coarse_mask), work.volume(shifted_mask)
    a, b, spacing = ours.voxels, theirs.voxels, ours.grid.spacing[::-1]
    edges = [each & ~ndimage.binary_erosion(each) for each in (a > 0, b > 0)]
    directed = [
        ndimage.distance_transform_edt(~edges[1 - side], spacing)[edges[side]] for side in (0, 1)
    ]
    lesions, _ = ndimage.label(b, np.ones((3, 3, 3)))
    return [
        [
            np.mean(np.concatenate(directed) <= 2.2),
            max(np.percentile(distances, 95) for distances in directed),
            np.count_nonzero(np.unique(lesions[a > 0])),
        ]
    ]


def blocks(work: Workload) -> Volume:
    """The mask, cut into labels as large as an atlas's."""
    volume = work.volume(coarse_mask)
    z, y, x = np.ix_(*(np.arange(size) * 6 // size for size in volume.voxels.shape))
    names = np.where(volume.voxels, (z * 6 + y) * 6 + x + 1, 0)
    return Volume(names.astype(np.uint8), volume.grid, True)


def shifted_blocks(work: Workload) -> Volume:
    volume = work.volume(blocks)
    return Volume(np.roll(volume.voxels, 2, 1), volume.grid, True)


def shifted_blocks_with_strays(work: Workload) -> Volume:
    volume = work.volume(shifted_blocks)
    voxels, names = volume.voxels.copy(), np.repeat(np.unique(volume.voxels), 3)
    voxels.flat[np.random.default_rng(0).integers(0, voxels.size, names.size)] = names
    return Volume(voxels, volume.grid, True)


def atlas_row(name: str, other: Input) -> Row:
    """ITK's Hausdorff distance takes one label at a time, so it is left out."""

    def itk_dice(a: Any, b: Any) -> list[list[float]]:
        overlap = sitk.LabelOverlapMeasuresImageFilter()
        overlap.Execute(a, b)
        names = np.union1d(sitk.GetArrayViewFromImage(a), sitk.GetArrayViewFromImage(b))
        return [[overlap.GetDiceCoefficient(int(label))] for label in names[1:]]

    peer = itk_peer(itk_dice, blocks, other, how="Dice alone", answer=np.array)
    return Row(name, flow("compare a b", blocks, other, table=columns("dice")), [peer])


ROWS = [
    Row(
        "stats with percentiles",
        flow("stats a b percentiles=5,50,95", scan, labels, table=columns("p5", "p50", "p95")),
        [
            array_peer("NumPy", partial(percentiles, np), scan, labels),
            itk_peer(itk_binned_medians, scan, labels, how="binned", answer=None),
            cupy_peer(partial(percentiles, cupy), scan, labels),
        ],
    ),
    Row(
        "stats with centroid and box",
        flow(
            "stats a a centroid=true box=true",
            labels,
            table=columns("centroid_x", "centroid_y", "centroid_z"),
        ),
        [itk_peer(itk_centroids, labels, answer=np.array)],
    ),
    Row(
        "compare, half size",
        flow("compare a b", coarse_mask, shifted_mask, table=columns("dice")),
        [itk_peer(itk_scores, coarse_mask, shifted_mask, answer=np.array)],
    ),
    Row(
        "compare with lesions, half size",
        flow(
            "compare a b tolerance=2.2 lesions=true",
            coarse_mask,
            shifted_mask,
            table=columns("surface_dice", "hausdorff95_max_mm", "lesions_found"),
        ),
        [Contender("SciPy", lambda work: partial(scipy_scores, work), np.array, "cpu")],
    ),
    atlas_row("compare an atlas", shifted_blocks),
    atlas_row("compare an atlas with strays", shifted_blocks_with_strays),
]
