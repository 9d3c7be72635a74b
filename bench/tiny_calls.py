"""What a Python call costs when there is next to nothing to compute: 8 x 8 x 8 voxels.

Each run is the mean of many calls. Ours waits until its result is computed, as SimpleITK's does.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from bench.harness.rows import Answer, Contender, Row, Run, SelfTimed, flow, itk_peer, itk_voxels
from bench.harness.workload import Input, Workload
from voxflow_testing import Grid, Volume
from voxflow_testing.itk import sitk

SIZE = (8, 8, 8)
CALLS = 100


def noise(_: Workload) -> Volume:
    return Volume(np.random.default_rng(0).uniform(0, 100, SIZE).astype(np.float32), Grid(SIZE))


def specks(work: Workload) -> Volume:
    return Volume((work.volume(noise).voxels > 80).astype(np.uint8), Grid(SIZE))


def repeated(contender: Contender) -> Contender:
    def prepare(work: Workload) -> Run:
        call = contender.prepare(work)

        def run() -> SelfTimed:
            start = time.perf_counter()
            for _ in range(CALLS):
                result = call()
            return SelfTimed((time.perf_counter() - start) * 1000 / CALLS, result)

        return run

    return replace(contender, prepare=prepare)


def tiny(
    line: str, image: Input, *in_itk: Callable[[Any], Any], answer: Answer | None = itk_voxels
) -> Row:
    peers = [repeated(itk_peer(function, image, answer=answer)) for function in in_itk]
    return Row(f"tiny {line.split()[0]}", repeated(flow(line, image)), peers)


def halved(image: Any) -> Any:
    return sitk.Resample(image, [4] * 3, sitk.Transform(), sitk.sitkLinear, [0.5] * 3, [2.0] * 3)


ROWS = [
    tiny("threshold a lower=40 upper=90", noise, lambda a: sitk.BinaryThreshold(a, 40, 90)),
    tiny("clamp a min=40 max=90", noise, lambda a: sitk.Clamp(a, sitk.sitkFloat32, 40, 90)),
    tiny(
        "gaussian a sigma=1",
        noise,
        lambda a: sitk.SmoothingRecursiveGaussian(a, 1.0),
        lambda a: sitk.DiscreteGaussian(a, 1.0),
        answer=None,  # both approximate it
    ),
    tiny("median a radius=1vox", noise, lambda a: sitk.Median(a, [1] * 3)),
    tiny("gradient-magnitude a", noise, lambda a: sitk.GradientMagnitude(a)),
    tiny("resample a spacing=2", noise, halved),
    tiny("dilate a radius=1vox", specks, lambda a: sitk.BinaryDilate(a, [1] * 3, sitk.sitkCross)),
    tiny("otsu a", noise, lambda a: sitk.OtsuThreshold(a, 0, 1, 256)),
    tiny("components a", specks, lambda a: sitk.RelabelComponent(sitk.ConnectedComponent(a))),
]
