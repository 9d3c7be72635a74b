"""Reductions over the frames of a series."""

import numpy as np

from bench.harness.rows import Contender, Row, Run
from bench.harness.workload import Workload
from voxflow_testing import Pipeline, Voxels

FRAMES, SIZE = 100, 64


def series() -> Voxels:
    """Of the size of an fMRI run."""
    random = np.random.default_rng(0)
    return random.normal(800, 40, (FRAMES, SIZE, SIZE, SIZE)).astype(np.int16)


def saved(work: Workload) -> str:
    path = work.folder / "series.raw"
    if not path.exists():
        series().tofile(path)
    return str(path)


def ours(work: Workload) -> Run:
    text = (
        f'frames = read path="{saved(work)}" size={SIZE},{SIZE},{SIZE},{FRAMES} type=int16\n'
        "middle = reduce-frames frames method=median"
    )
    return lambda: Pipeline(text, device=str(work.device.index)).image("middle").volume().voxels


def with_numpy(work: Workload) -> Run:
    path = saved(work)
    return lambda: np.median(
        np.fromfile(path, np.int16).reshape(FRAMES, SIZE, SIZE, SIZE), 0, overwrite_input=True
    )


ROWS = [
    Row(
        f"reduce-frames: median of {FRAMES} frames of {SIZE}³, from a file",
        Contender("voxflow", ours, np.squeeze),
        [Contender("NumPy", with_numpy, np.asarray, "cpu")],
    ),
]
