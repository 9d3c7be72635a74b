"""cuCIM, where it has code of its own and does not just call CuPy's ndimage."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from bench.harness.rows import Answer, Contender, cupy, cupy_peer, cupy_voxels
from bench.harness.workload import Input, Workload, labels, mask, scan
from bench.morphology import ball
from bench.segmentation import renumbered
from voxflow_testing.itk import LazyModule

filters, measure, morphology = (
    LazyModule(f"cucim.skimage.{name}") for name in ("filters", "measure", "morphology")
)
distances = LazyModule("cucim.core.operations.morphology")
ndimage = LazyModule("cucim.skimage._vendored.ndimage")


def peer(
    function: Callable[..., Any],
    *inputs: Input,
    answer: Answer | None = cupy_voxels,
    setup: Callable[[Workload], Any] | None = None,
) -> Contender:
    return replace(cupy_peer(function, *inputs, answer=answer, setup=setup), name="cuCIM")


def spacing(work: Workload) -> Any:
    return work.volume(scan).grid.spacing[::-1]


def gaussian(sigma: float) -> Contender:
    return peer(
        filters_gaussian, scan, setup=lambda work: (sigma / np.array(spacing(work))).tolist()
    )


def filters_gaussian(a: Any, sigmas: list[float]) -> Any:
    return filters.gaussian(a, sigmas, mode="nearest", truncate=4)


def median(width: int) -> Contender:
    return peer(lambda a: ndimage.median_filter(a, width, mode="nearest"), scan)


def per_label(a: Any, b: Any) -> Any:
    names = [f"intensity_{figure}" for figure in ("mean", "std", "min", "max")]
    table = measure.regionprops_table(b, a, names, batch_processing=True)
    return cupy.stack([cupy.asarray(table[name]) for name in names]).T


PEERS = {
    "gaussian 1 mm": gaussian(1),
    "gaussian 4 mm": gaussian(4),
    "median 3x3x3": median(3),
    "median 5x5x5": median(5),
    "dilate 3 voxels": peer(
        lambda a, offsets: ndimage.binary_dilation(a.view(bool), offsets),
        mask,
        setup=lambda _: cupy.asarray(ball(3)),
    ),
    "dilate 10 voxels": peer(lambda a: morphology.isotropic_dilation(a.view(bool), 10), mask),
    "components": peer(
        lambda a: measure.label(a.view(bool), connectivity=1), mask, answer=renumbered
    ),
    "distance": peer(
        lambda a, steps: distances.distance_transform_edt(a.view(bool), steps), mask, setup=spacing
    ),
    # It scales the Hessian in another way.
    "vesselness 3 scales": peer(
        lambda a: filters.frangi(a, (1, 2, 4), gamma=5, black_ridges=False), scan, answer=None
    ),
    "otsu": peer(lambda a: a > filters.threshold_otsu(a), scan),
    "stats per label": peer(per_label, scan, labels),
}
