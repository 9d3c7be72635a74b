"""pyfast, on the CPU's OpenCL device."""

from functools import partial
from typing import Any

import numpy as np

from bench.geometry import STEP
from bench.harness.rows import Answer, Contender, Run
from bench.harness.workload import Input, mask, scan
from bench.meshes import LEVEL
from bench.suite.apart import peer_apart
from voxflow_testing import Volume
from voxflow_testing.itk import LazyModule

fast = LazyModule("fast")
SPACING = 0.5  # of the scan


def setup(
    kind: str, arguments: tuple[float, ...], _is_gpu: bool, volume: Volume
) -> tuple[Run, Answer]:
    image = fast.Image.createFromArray(volume.voxels[..., None])
    image.setSpacing(*volume.grid.spacing)
    step = getattr(fast, kind).create(*arguments).connect(image)

    def run() -> Any:
        step.setModified(True)
        result = step.runAndGetOutputData()
        if isinstance(result, fast.Image):
            result.getImageAccess(fast.ACCESS_READ)  # its only way to wait for the device
        return result

    return run, lambda result: np.array(result)[..., 0]


def peer(
    kind: str, *arguments: float, source: Input = scan, answer: Answer | None = np.asarray
) -> Contender:
    prepare = partial(setup, kind, arguments)
    return peer_apart("pyfast", prepare, source, answer=answer, only_on="cpu")


PEERS = {
    # Its sigma is in voxels, followed by the kernel's width.
    "gaussian 1 mm": peer("GaussianSmoothing", 1 / SPACING, 17),
    "gaussian 4 mm": peer("GaussianSmoothing", 4 / SPACING, 65),
    "dilate 3 voxels": peer("Dilation", 7, source=mask),
    "dilate 10 voxels": peer("Dilation", 21, source=mask),
    "fill-holes": peer("FillHoles", source=mask),
    "resample linear, aligned": peer("ImageResampler", *[STEP * SPACING] * 3, answer=None),
    "gradient-magnitude": peer("ImageGradient", answer=None),  # spared the magnitude
    "otsu": peer("OtsuThresholding"),
    "surface at a level": peer("SurfaceExtraction", LEVEL, answer=None),
}
