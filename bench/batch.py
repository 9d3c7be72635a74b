"""`voxflow batch`: its throughput against SimpleITK in a process pool, its memory, and resuming."""

import csv
import multiprocessing
import os
import re
import shutil
import subprocess
import time
from collections.abc import Iterable
from multiprocessing.pool import Pool
from pathlib import Path

import numpy as np

from bench.harness.command import PROGRAM
from bench.harness.rows import Figure, itk_voxels
from bench.harness.workload import Workload, cores
from voxflow_testing.itk import sitk

LARGE_CASES, SMALL_CASES, SMALL_SIZES = 40, 2000, 100
SPACING, SIGMA, LOWER, RADIUS = 0.6, 1, 900, 2

# ITK's ball is half a voxel larger than its radius.
FLOW = f"""\
param input
scan   = read path=$input
even   = resample scan spacing={SPACING}
smooth = gaussian even sigma={SIGMA}
bright = threshold smooth lower={LOWER}
opened = open bright radius={RADIUS + 0.5}vox
mask   = largest opened
volume = stats even mask
write mask path=$out/mask.nii.gz
write volume path=$out/volume.csv
"""

# ITK only approximates the Gaussian, which moves the mask's edge.
LEAST_DICE, FIGURES_WITHIN = 0.99, 0.01


def use_one_thread() -> None:
    sitk.ProcessObject.SetGlobalDefaultNumberOfThreads(1)


def itk_pool() -> Pool:
    return multiprocessing.get_context("spawn").Pool(cores(), use_one_thread)


def make_case(scan: Path, shrink: int, seed: int, path: Path) -> None:
    """The scan as a scanner gives it: 16 bits, and noise that leaves gzip little to gain."""
    whole = sitk.ReadImage(scan)
    clean = whole[::shrink, ::shrink, ::shrink]
    clean.SetSpacing(whole.GetSpacing())
    voxels = itk_voxels(clean).astype(np.float32) * 10
    noise = np.random.default_rng(seed).standard_normal(voxels.shape, np.float32) * 20
    image = sitk.GetImageFromArray(np.abs(voxels + noise).astype(np.int16))
    image.CopyInformation(clean)
    sitk.WriteImage(image, path)


def itk_case(path: Path, out: Path) -> None:
    """FLOW, with the fastest of ITK's filters for each step."""
    scan = sitk.ReadImage(path)
    old = np.array(scan.GetSpacing())
    size = np.floor(np.array(scan.GetSize()) * old / SPACING + 0.5).astype(int).tolist()
    origin = scan.TransformContinuousIndexToPhysicalPoint(((SPACING / old - 1) / 2).tolist())
    grid = (origin, [SPACING] * 3, scan.GetDirection())
    even = sitk.Resample(scan, size, sitk.Transform(), sitk.sitkLinear, *grid)
    bright = sitk.SmoothingRecursiveGaussian(even, SIGMA) >= LOWER
    opened = sitk.BinaryDilate(sitk.BinaryErode(bright, [RADIUS] * 3), [RADIUS] * 3)
    mask = sitk.RelabelComponent(sitk.ConnectedComponent(opened)) == 1
    measured = sitk.LabelStatisticsImageFilter()
    measured.UseHistogramsOff()
    measured.Execute(even, mask)

    out.mkdir(parents=True)
    sitk.WriteImage(mask, out / "mask.nii.gz")
    figures = (measured.GetCount(1), measured.GetMean(1), measured.GetSigma(1))
    (out / "volume.csv").write_text("count,mean,std\n{},{},{}\n".format(*figures))


def compare_case(ours: Path, theirs: Path) -> tuple[float, float]:
    """The masks' Dice score, and the largest relative difference of the tables."""
    a, b = (itk_voxels(sitk.ReadImage(out / "mask.nii.gz")) > 0 for out in (ours, theirs))
    tables = [(out / "volume.csv").read_text().splitlines() for out in (ours, theirs)]
    first, second = (next(csv.DictReader(lines)) for lines in tables)
    apart = max(abs(float(first[name]) / float(second[name]) - 1) for name in second)
    return 2 * float((a & b).sum()) / float(a.sum() + b.sum()), apart


def command(work: Workload, inputs: Iterable[Path], out: Path) -> list[str | Path]:
    pipeline = work.folder / "batch.flow"
    pipeline.write_text(FLOW)
    device = str(work.device.index)
    return [PROGRAM, "batch", pipeline, "--device", device, "--out", out, "--inputs", *inputs]


def seconds_of(words: list[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run([*words, "--quiet"], check=True)
    return time.perf_counter() - start


def throughput(work: Workload) -> str:
    folder = work.folder / "large"
    folder.mkdir()
    names = [f"case{index}" for index in range(LARGE_CASES)]
    inputs = [folder / f"{name}.nii.gz" for name in names]
    ours, theirs = ([folder / who / name for name in names] for who in ("ours", "theirs"))
    with itk_pool() as pool:
        pool.starmap(
            make_case, [(work.scan_path, work.shrink, *case) for case in enumerate(inputs)]
        )
        os.sync()
        first = seconds_of(command(work, inputs[:1], folder / "first"))
        our_seconds = seconds_of(command(work, inputs, folder / "ours"))
        start = time.perf_counter()  # its processes have started and imported already
        pool.starmap(itk_case, zip(inputs, theirs, strict=True), chunksize=1)
        their_seconds = time.perf_counter() - start
        scores = np.array(pool.starmap(compare_case, zip(ours, theirs, strict=True)))
    megabytes = inputs[0].stat().st_size / 1e6
    shutil.rmtree(folder)

    dice, apart = scores[:, 0].min(), scores[:, 1].max()
    likeness = f"least Dice {dice:.4f}, tables within {apart:.2%}"
    if dice < LEAST_DICE or apart > FIGURES_WITHIN:
        raise ValueError(f"the results differ: {likeness}")
    return (
        f"{their_seconds / our_seconds:.1f} times that of SimpleITK in {cores()} processes "
        f"({our_seconds:.1f} s against {their_seconds:.1f} s for files of {megabytes:.0f} MB; "
        f"{likeness}; one case before that, with any compiling, took {first:.1f} s)"
    )


def resident_mib(pid: int) -> float:
    """Of a process and its children."""
    status = Path(f"/proc/{pid}/status").read_text()
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    own = int(re.findall(r"VmRSS:\s*(\d+) kB", status)[0]) / 1024
    return own + sum(resident_mib(int(child)) for child in children)


def many_small_cases(work: Workload) -> str:
    folder = work.folder / "small"
    folder.mkdir()
    scan = sitk.ReadImage(work.scan_path)[100:200:2, 130:230:2, 120:220:2]
    scan = sitk.Cast(scan, sitk.sitkInt16) * 10
    scan.SetSpacing([0.5] * 3)
    inputs = [folder / f"case{index}.nii.gz" for index in range(SMALL_CASES)]
    for index, path in enumerate(inputs):
        if index < SMALL_SIZES:  # a pool of buffers might hoard some for each size
            sitk.WriteImage(scan[index % 13 :, index % 11 :, index % 7 :], path)
        else:
            shutil.copyfile(inputs[index % SMALL_SIZES], path)
    seconds_of(command(work, inputs[:1], folder / "first"))  # the compiler's memory is not counted

    words = command(work, inputs, folder / "out")
    marks = [round(SMALL_CASES * share) for share in (0.1, 0.5, 0.95)]
    start = time.perf_counter()
    with subprocess.Popen(words, stderr=subprocess.PIPE) as process:
        lines = enumerate(process.stderr or (), 1)
        sizes = [f"{resident_mib(process.pid):.0f} MiB at case {n}" for n, _ in lines if n in marks]
    seconds = time.perf_counter() - start
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, PROGRAM)
    resuming = min(seconds_of(words) for _ in range(3))
    shutil.rmtree(folder)
    return (
        f"{seconds:.1f} s, with {', '.join(sizes)} in all its processes; "
        f"resuming when all are done takes {resuming:.2f} s"
    )


ROWS = [
    Figure(f"batch throughput, {LARGE_CASES} cases", throughput),
    Figure(f"batch of {SMALL_CASES} small cases", many_small_cases),
]
