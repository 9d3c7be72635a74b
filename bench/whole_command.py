"""Whole commands: a chain of filters, `brain_mask`, its first run, `info` and `auto`."""

import os
import sys
import tempfile
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np

from bench.harness.command import Cost, run_command, run_program
from bench.harness.rows import Figure, itk_voxels
from bench.harness.workload import Workload
from voxflow_testing.itk import sitk

CHAIN = Path(__file__).parent / "harness" / "brain_by_morphology.flow"
ITK_SCRIPT = CHAIN.with_suffix(".py")
DATA = Path(__file__).parents[2] / "shared/data"
# With masks that are model-labelled by deepbet.
HEADS = {
    "registration/head/t1-biased.nii.gz": "registration/head/t1-biased-brain.nii.gz",
    "nrrd/brain-mr.nrrd": "registration/head/brain-mr-brain.nii.gz",
    "volumes/mr-t1-head.nii.gz": "models/deepbet/mr-t1-head-mask.nii.gz",
}
SCANS = ("ch2.nii.gz", "ch2better.nii.gz")
RUNS = 5
ITK_SECONDS = 12  # after which a form of the script gets no further run
LEAST_DICE = 0.99  # ITK only approximates the Gaussian, which moves the mask's edge


def head(work: Workload) -> Path:
    """The README's scan."""
    return work.scan_path.with_name("ch2.nii.gz")


def run_flow(flow: Path | str, work: Workload, scan: Path, *flags: str) -> Cost:
    return run_program("run", flow, f"input={scan}", f"out={work.folder / 'ours'}", *flags)


chain, brain_mask = partial(run_flow, CHAIN), partial(run_flow, "brain_mask")


def dice_with(reference: Path, work: Workload) -> float:
    a, b = (
        itk_voxels(sitk.ReadImage(path)) > 0
        for path in (work.folder / "ours/brain_mask.nii.gz", reference)
    )
    return float(2 * np.count_nonzero(a & b) / (np.count_nonzero(a) + np.count_nonzero(b)))


def best(costs: list[Cost]) -> Cost:
    return min(costs, key=lambda cost: cost.seconds)


def itk_runs(scan: Path, folder: Path, form: str) -> list[Cost]:
    costs: list[Cost] = []
    while len(costs) < RUNS and sum(cost.seconds for cost in costs) < ITK_SECONDS:
        costs.append(run_command(sys.executable, ITK_SCRIPT, scan, folder, form))
    return costs


def against_itk(name: str, work: Workload) -> str:
    scan = work.scan_path.with_name(name)
    folder, device = work.folder / "itk", f"--device={work.device.index}"
    chain(work, scan, device)
    ours = best([chain(work, scan, device) for _ in range(RUNS)])
    theirs = [cost for form in ("balls", "distances") for cost in itk_runs(scan, folder, form)]
    their_seconds = min(float(cost.output) for cost in theirs)
    their_bytes = min(cost.peak_bytes for cost in theirs)

    dice = dice_with(folder / "brain_mask.nii.gz", work)
    found = (
        f"{ours.seconds:.2f} s and {ours.peak_bytes / 1e6:.0f} MB; SimpleITK {their_seconds:.2f} s "
        f"without its import, and {their_bytes / 1e6:.0f} MB with it; "
        f"{their_seconds / ours.seconds:.1f}x as fast in {ours.peak_bytes / their_bytes:.2f} "
        f"of the memory, with a Dice of {dice:.4f}"
    )
    if dice < LEAST_DICE:
        raise AssertionError(found)
    return found


def other_heads(work: Workload) -> str:
    if not DATA.is_dir():
        return f"{DATA} is missing"
    lines = []
    for scan, reference in HEADS.items():
        runs = [brain_mask(work, DATA / scan, f"--device={work.device.index}") for _ in range(RUNS)]
        cost, dice = best(runs), dice_with(DATA / reference, work)
        lines.append(
            f"\n  - {Path(scan).name}: {cost.seconds:.2f} s and {cost.peak_bytes / 1e6:.0f} MB, "
            f"with a Dice of {dice:.3f}"
        )
    return "".join(lines)


def first_run(work: Workload) -> str:
    """What an empty cache adds to the command is counted as compiling."""
    device, cold, warm = f"--device={work.device.index}", [], []
    for _ in range(3):
        empty = tempfile.mkdtemp(dir=work.folder)
        caches = {name: f"{empty}/{name}" for name in ("VOXFLOW_CACHE_DIR", "POCL_CACHE_DIR")}
        with mock.patch.dict(os.environ, caches, CUDA_CACHE_DISABLE="1"):
            cold.append(brain_mask(work, head(work), device).seconds)
            warm.append(brain_mask(work, head(work), device).seconds)
    return f"{', '.join(f'{seconds - min(warm):.1f}' for seconds in cold)} s in three runs"


def info(work: Workload) -> str:
    return f"{1000 * best([run_program('info', work.scan_path) for _ in range(20)]).seconds:.1f} ms"


def device_choice(work: Workload) -> str:
    """`auto` should be as fast as the better of the others, on jobs from tiny to large."""
    if not work.device.is_gpu:
        return "there is no GPU to choose"
    lines = []
    for spacing in (2, 1, 0.5, 0.35, 0.25):
        scan = work.folder / "head.nii"
        run_program("apply", head(work), "resample", f"spacing={spacing}", "-o", scan)
        times = []
        for device in ("cpu", "gpu", "auto"):
            runs = [chain(work, scan, f"--device={device}") for _ in range(3)]
            times.append(f"{device} {best(runs).seconds:.2f} s")
        millions = scan.stat().st_size / 1e6  # of one byte each
        lines.append(f"\n  - {millions:.0f} million voxels: {', '.join(times)}")
    return "".join(lines)


ROWS = [
    *(Figure(f"chain on {name}, file to file", partial(against_itk, name)) for name in SCANS),
    Figure("brain mask of three heads, file to file", other_heads),
    Figure("brain mask, compiling on a first run", first_run),
    Figure("info on a NIfTI file", info),
    Figure("chain on each device", device_choice),
]
