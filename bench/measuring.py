"""stats, of a whole image and of each label."""

from typing import Any

import numpy as np

from bench.harness.rows import Row, cupy, cupy_peer, flow, itk_peer
from bench.harness.workload import LABELS, labels, scan
from voxflow import Table
from voxflow_testing import Voxels
from voxflow_testing.itk import sitk


def our_figures(table: Table) -> Voxels:
    return np.array([table[column] for column in ("mean", "std", "min", "max")]).T


def itk_figures(measured: Any, *label: int) -> list[float]:
    getters = (measured.GetMean, measured.GetSigma, measured.GetMinimum, measured.GetMaximum)
    return [get(*label) for get in getters]


def itk_whole(a: Any) -> list[list[float]]:
    measured = sitk.StatisticsImageFilter()
    measured.Execute(a)
    return [itk_figures(measured)]


def itk_per_label(a: Any, b: Any) -> list[list[float]]:
    measured = sitk.LabelStatisticsImageFilter()
    measured.UseHistogramsOff()
    measured.Execute(a, b)
    return [itk_figures(measured, label) for label in LABELS]


def cupy_figures(values: Any) -> Any:
    """Built from whole-array sums, which take CuPy's fastest path."""
    mean = values.sum() / np.float32(values.size)
    std = cupy.sqrt(cupy.square(values - mean).sum() / np.float32(values.size - 1))
    return cupy.stack([mean, std, values.min(), values.max()])


def cupy_per_label(a: Any, b: Any) -> Any:
    return cupy.stack([cupy_figures(a[b == label]) for label in LABELS])


ROWS = [
    Row(
        "stats",
        flow("stats a", scan, table=our_figures),
        [
            itk_peer(itk_whole, scan, answer=np.array),
            cupy_peer(lambda a: cupy_figures(a)[None], scan),
        ],
    ),
    Row(
        "stats per label",
        flow("stats a b", scan, labels, table=our_figures),
        [
            itk_peer(itk_per_label, scan, labels, answer=np.array),
            cupy_peer(cupy_per_label, scan, labels),
        ],
    ),
]
