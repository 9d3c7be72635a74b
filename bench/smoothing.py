"""gaussian and median."""

from typing import Any

import numpy as np
from scipy import ndimage

from bench.harness.rows import Contender, Row, Run, cupy_ndimage, cupy_peer, flow, itk_peer
from bench.harness.workload import Workload, scan
from voxflow_testing.itk import sitk


def gaussian(sigma: float) -> Row:
    def in_voxels(work: Workload) -> list[float]:
        return [sigma / spacing for spacing in reversed(work.volume(scan).grid.spacing)]

    def in_scipy(work: Workload) -> Run:
        voxels, sigmas = work.volume(scan).voxels, in_voxels(work)
        return lambda: ndimage.gaussian_filter(voxels, sigmas, mode="nearest", truncate=4)

    def in_cupy(a: Any, sigmas: list[float]) -> Any:
        return cupy_ndimage.gaussian_filter(a, sigmas, mode="nearest", truncate=4)

    def recursive(a: Any) -> Any:
        return sitk.SmoothingRecursiveGaussian(a, sigma)

    def discrete(a: Any) -> Any:
        return sitk.DiscreteGaussian(a, sigma**2)

    return Row(
        f"gaussian {sigma} mm",
        flow(f"gaussian a sigma={sigma}", scan),
        [
            # ITK approximates the Gaussian in other ways, so SciPy checks the result.
            itk_peer(recursive, scan, how="recursive", answer=None),
            itk_peer(discrete, scan, how="discrete", answer=None),
            Contender("SciPy", in_scipy, np.asarray, "cpu"),
            cupy_peer(in_cupy, scan, setup=in_voxels),
        ],
    )


def median(radius: int) -> Row:
    width = 2 * radius + 1
    return Row(
        f"median {width}x{width}x{width}",
        flow(f"median a radius={radius}vox", scan),
        [
            itk_peer(lambda a: sitk.Median(a, [radius] * 3), scan),
            cupy_peer(lambda a: cupy_ndimage.median_filter(a, width, mode="nearest"), scan),
        ],
    )


ROWS = [gaussian(1), gaussian(4), median(1), median(2)]
