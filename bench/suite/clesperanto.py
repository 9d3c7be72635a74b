"""pyclesperanto, on the same OpenCL device, with its inputs already there."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from bench.geometry import aligned, rotated
from bench.harness.rows import Answer, Contender, Run
from bench.harness.workload import Input, labels, mask, scan
from bench.segmentation import by_falling_size
from bench.suite.apart import peer_apart
from voxflow_testing import Volume
from voxflow_testing.itk import LazyModule

cle = LazyModule("pyclesperanto")


def gaussian(sigma: float, a: Any, volume: Volume) -> Any:
    return cle.gaussian_blur(a, None, *(sigma / spacing for spacing in volume.grid.spacing))


def median(radius: int, a: Any, _: Volume) -> Any:
    return cle.median(a, None, radius, radius, radius, "box")


def dilate(radius: int, a: Any, _: Volume) -> Any:
    return cle.binary_dilate(a, None, radius, radius, radius, "sphere")


def components(a: Any, _: Volume) -> Any:
    return cle.connected_component_labeling(a, None, "sphere")


def resample(a: Any, _: Any, old: Volume, new: Volume) -> Any:
    forward = np.linalg.solve(new.grid.index_to_world(), old.grid.index_to_world())
    result = cle.create(new.grid.shape, np.float32)
    return cle.affine_transform(a, result, forward.ravel().tolist(), interpolate=True)


def sobel(a: Any, _: Volume) -> Any:
    return cle.sobel(a)


def otsu(a: Any, _: Volume) -> Any:
    return cle.threshold_otsu(a)


def per_label(a: Any, b: Any, *_: Volume) -> Any:
    return cle.labels_statistics(b, a)


def six_steps(a: Any, _: Volume) -> Any:
    limited = cle.clip((a - 20) * 1.5, None, 0, 120)
    return cle.clip(limited * limited + 7, None, 100, 10000)


def setup(operation: Callable[..., Any], is_gpu: bool, *volumes: Volume) -> tuple[Run, Answer]:
    # Asked for a type that it cannot find, it would quietly take another.
    cle.select_device(cle.list_available_devices("gpu" if is_gpu else "cpu")[0])
    cle.wait_for_kernel_to_finish(True)
    arrays = [cle.push(volume.voxels) for volume in volumes]
    return partial(operation, *arrays, *volumes), cle.pull


def peer(
    operation: Callable[..., Any], *inputs: Input, answer: Answer | None = np.asarray
) -> Contender:
    return peer_apart("pyclesperanto", partial(setup, operation), *inputs, answer=answer)


PEERS = {
    "gaussian 1 mm": peer(partial(gaussian, 1), scan),
    "gaussian 4 mm": peer(partial(gaussian, 4), scan),
    "median 3x3x3": peer(partial(median, 1), scan),
    "median 5x5x5": peer(partial(median, 2), scan),
    "dilate 3 voxels": peer(partial(dilate, 3), mask),
    "dilate 10 voxels": peer(partial(dilate, 10), mask),
    "components": peer(components, mask, answer=by_falling_size),
    "resample linear, aligned": peer(resample, scan, aligned),
    "resample linear, rotated": peer(resample, scan, rotated),
    "gradient-magnitude": peer(sobel, scan, answer=None),  # Sobel's kernel also smooths
    "otsu": peer(otsu, scan),
    "stats per label": peer(per_label, scan, labels, answer=None),  # it adds shape measures
    "six per-voxel nodes": peer(six_steps, scan),
}
