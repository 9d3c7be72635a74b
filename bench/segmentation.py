"""otsu, components and largest."""

from typing import Any

import numpy as np

from bench.harness.rows import Row, cupy, cupy_ndimage, cupy_peer, cupy_voxels, flow, itk_peer
from bench.harness.workload import mask, scan
from voxflow_testing import Voxels
from voxflow_testing.itk import sitk


def cupy_otsu(a: Any) -> Any:
    counts, edges = map(cupy_voxels, cupy.histogram(a, 256))
    dark = np.cumsum(counts, dtype=np.float64)
    moment = np.cumsum(counts * np.arange(256.0))
    between = (moment[-1] * dark - moment * dark[-1])[:-1] ** 2 / (dark * (dark[-1] - dark))[:-1]
    return a > float(edges[np.argmax(between) + 1])


def itk_components(a: Any) -> Any:
    return sitk.RelabelComponent(sitk.ConnectedComponent(a))


def cupy_label(a: Any) -> Any:
    return cupy_ndimage.label(a.view(bool))[0]


def by_falling_size(voxels: Voxels) -> Voxels:
    """Labels of equal size go by their first voxel."""
    names, firsts, sizes = np.unique(voxels[voxels > 0], return_index=True, return_counts=True)
    numbers = np.zeros(names[-1] + 1, np.uint32)
    numbers[names[np.lexsort((firsts, -sizes))]] = np.arange(1, len(names) + 1)
    return numbers[voxels]


def renumbered(labels: Any) -> Voxels:
    """CuPy is spared this work."""
    return by_falling_size(cupy_voxels(labels))


def cupy_largest(a: Any) -> Any:
    labels = cupy_label(a)
    return labels == cupy.bincount(labels.ravel())[1:].argmax() + 1


ROWS = [
    Row(
        "otsu",
        flow("otsu a", scan),
        [
            itk_peer(lambda a: sitk.OtsuThreshold(a, 0, 1, 256), scan),
            cupy_peer(cupy_otsu, scan, answer=None),  # its bins have other edges than ITK's
        ],
    ),
    Row(
        "components",
        flow("components a", mask),
        [
            itk_peer(itk_components, mask),
            cupy_peer(cupy_label, mask, how="unsorted", answer=renumbered),
        ],
    ),
    Row(
        "largest",
        flow("largest a", mask),
        [itk_peer(lambda a: itk_components(a) == 1, mask), cupy_peer(cupy_largest, mask)],
    ),
]
