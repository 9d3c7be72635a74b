"""niimath. It works from file to file, so the time of a plain copy is taken off its own."""

import os
import subprocess
import time
from importlib import resources
from pathlib import Path
from typing import Any

import numpy as np

from bench.geometry import aligned, rotated
from bench.harness.rows import PEER_LIMIT_SECONDS, Answer, Contender, Run, SelfTimed, itk_voxels
from bench.harness.workload import Input, Workload, cores, mask, scan
from bench.segmentation import by_falling_size
from voxflow_testing.itk import sitk, to_itk


def saved(make: Input, work: Workload) -> Path:
    path = work.folder / f"niimath-{make.__name__}.nii"
    if not path.exists():
        sitk.WriteImage(to_itk(work.volume(make)), path)
    return path


def seconds_of(source: Path, words: list[str], target: Path) -> float:
    program = resources.files("niimath") / "bin" / "niimath"
    target.unlink(missing_ok=True)
    start = time.perf_counter()
    try:
        subprocess.run(
            [str(program), source, "-p", str(cores()), *words, target],
            env={**os.environ, "FSLOUTPUTTYPE": "NIFTI"},
            check=True,
            capture_output=True,
            timeout=PEER_LIMIT_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise TimeoutError(f"over {PEER_LIMIT_SECONDS} s") from None
    return time.perf_counter() - start


def peer(
    words: str, source: Input, grid: Input | None = None, answer: Answer = np.asarray
) -> Contender:
    def prepare(work: Workload) -> Run:
        given, result = saved(source, work), work.folder / "niimath-result.nii"
        arguments = [*words.split(), *([str(saved(grid, work))] if grid else [])]
        copying = min(seconds_of(given, [], result) for _ in range(2))
        return lambda: SelfTimed(1000 * (seconds_of(given, arguments, result) - copying), result)

    def read(path: Any) -> Any:
        return answer(itk_voxels(sitk.ReadImage(path)))

    return Contender("niimath", prepare, read, "cpu")


PEERS = {
    "gaussian 1 mm": peer("-s 1", scan),
    "gaussian 4 mm": peer("-s 4", scan),
    "median 3x3x3": peer("-kernel boxv 3 -fmedian", scan),
    "median 5x5x5": peer("-kernel boxv 5 -fmedian", scan),
    "dilate 3 voxels": peer("-dilate 0.5 1.5", mask),
    "dilate 10 voxels": peer("-dilate 0.5 5", mask),
    "components": peer("-bwlabel 6", mask, answer=lambda a: by_falling_size(a.astype(np.uint32))),
    "fill-holes": peer("-fillh", mask),
    "distance": peer("-edt", mask),
    "resample linear, aligned": peer("-reslice", scan, aligned),
    "resample linear, rotated": peer("-reslice", scan, rotated),
    "gradient-magnitude": peer("-sobel", scan),
    "otsu": peer("-otsu 3", scan),
    "six per-voxel nodes": peer(
        "-sub 20 -mul 1.5 -max 0 -min 120 -sqr -add 7 -max 100 -min 10000", scan
    ),
}
