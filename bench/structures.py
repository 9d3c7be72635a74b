"""From an RT structure set to voxels, as whole commands, against plastimatch."""

import functools
import subprocess
from pathlib import Path

import numpy as np

from bench.harness.command import PROGRAM
from bench.harness.rows import Contender, Row, Run
from bench.harness.workload import Workload
from voxflow_testing import Voxels
from voxflow_testing.itk import sitk

BREAST = Path(__file__).parents[2] / "shared/data/structures/breast"
ROIS = 10
ON_DOSE = ("cast", "type=uint8")
ON_CT = ("resample", "size=512,512,98", *ON_DOSE)


def run(target: Path, *command: str | Path) -> Path:
    subprocess.run(command, check=True, capture_output=True)
    return target


def grid(words: tuple[str, ...], work: Workload) -> Path:
    target = work.folder / f"grid-{words[0]}.nrrd"
    dose = BREAST / "rtdose.dcm.gz"
    return run(target, PROGRAM, "apply", dose, *words, "write", "encoding=raw", "-o", target)


def with_voxflow(words: tuple[str, ...], work: Workload) -> Run:
    target = work.folder / "by-voxflow.nrrd"
    read = (BREAST / "rtss.dcm", f"like={grid(words, work)}")
    return functools.partial(run, target, PROGRAM, "apply", *read, "-o", target)


def with_plastimatch(words: tuple[str, ...], work: Workload) -> Run:
    target = work.folder / "by-plastimatch.nrrd"
    read = ("--input", BREAST / "rtss.dcm", "--fixed", grid(words, work), "--xor-contours")
    return functools.partial(
        run, target, "plastimatch", "convert", *read, "--output-ss-img", target
    )


def layers_as_bits(path: Path) -> Voxels:
    layers = sitk.GetArrayFromImage(sitk.ReadImage(path)).astype(np.uint16)
    return np.asarray(np.bitwise_or.reduce((1 << layers) >> 1, axis=-1))


def bytes_as_bits(path: Path) -> Voxels:
    """plastimatch gives no bit to the second ROI, which is empty."""
    bits = sitk.GetArrayFromImage(sitk.ReadImage(path)).view("<u2")[..., 0]
    return np.asarray(bits & 1 | bits >> 1 << 2)


def rasterising(name: str, words: tuple[str, ...]) -> Row:
    return Row(
        f"rasterise {ROIS} ROIs on {name}",
        Contender("voxflow", functools.partial(with_voxflow, words), layers_as_bits),
        [Contender("plastimatch", functools.partial(with_plastimatch, words), bytes_as_bits)],
        may_differ=1e-5,  # plastimatch rounds to float32, which moves centres across a contour
    )


ROWS = (
    [rasterising("their dose grid", ON_DOSE), rasterising("512 x 512 x 98 voxels", ON_CT)]
    if BREAST.is_dir()
    else []
)
