"""Deformable registration from file to file, against greedy; and a large pair."""

import importlib.util
import sys
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import voxflow
from bench.harness.command import Cost, run_command, run_program
from bench.harness.rows import Figure
from bench.harness.workload import Workload, cores
from voxflow_testing.itk import sitk

DATA = Path(__file__).parents[2] / "shared/data"
FOLDER = DATA / "registration"
HIPPOCAMPI = ("001", "003", "004", "006", "007", "008", "011", "014", "015", "017")
LARGE = (512, 512, 400)
MOST_BYTES = 8e9
FLOW = """
moving = read path={moving}
fixed = read path={fixed}
aligned = register moving fixed model=deformable
write aligned path={folder}/moved.nii
write aligned.transform path={folder}/field.nii
"""

# Its usual recipe. Starting Python is not timed, nor is joining its two transforms into one field.
GREEDY = """
import os, sys, time
from picsl_greedy import Greedy3D

threads, moving, fixed, folder = sys.argv[1:]
os.chdir(folder)
def run(words):
    Greedy3D().execute(f"-threads {threads} -V 0 {words}")
pair = f"-i {fixed} {moving} -m NCC 2x2x2 -n 100x50x10"
start = time.perf_counter()
run(f"{pair} -a -dof 12 -ia-image-centers -o affine.mat")
run(f"{pair} -it affine.mat -o warp.nii")
run(f"-rf {fixed} -rm {moving} moved.nii -r warp.nii affine.mat")
seconds = time.perf_counter() - start
run(f"-rf {fixed} -rc field.nii -r warp.nii affine.mat")
with open("seconds.txt", "w") as file:
    file.write(str(seconds))
"""


@dataclass(frozen=True)
class Pair:
    """`score` takes the file of a displacement field."""

    moving: Path
    fixed: Path
    score: Callable[[Path], float]


def ours(pair: Pair, work: Workload) -> Cost:
    flow = work.folder / "deformable.flow"
    flow.write_text(FLOW.format(moving=pair.moving, fixed=pair.fixed, folder=work.folder))
    return run_program("run", flow, "--force", f"--device={work.device.index}")


def greedy(pair: Pair, work: Workload) -> Cost:
    cost = run_command(sys.executable, "-c", GREEDY, cores(), pair.moving, pair.fixed, work.folder)
    return replace(cost, seconds=float((work.folder / "seconds.txt").read_text()))


def labelled(folder: str, moving: str, fixed: str) -> Pair:
    """Its score is the mean Dice of the labels, moved by SimpleITK."""

    def file(name: str, kind: str) -> Path:
        return FOLDER / folder / f"{name}-{kind}.nii.gz"

    def dice(field: Path) -> float:
        own, other = (sitk.ReadImage(file(n, "labels"), sitk.sitkUInt8) for n in (fixed, moving))
        by = sitk.DisplacementFieldTransform(sitk.ReadImage(field, sitk.sitkVectorFloat64))
        other = sitk.Resample(other, own, by, sitk.sitkNearestNeighbor)
        a, b = (sitk.GetArrayFromImage(labels).ravel() for labels in (own, other))
        in_a, in_b, in_both = (np.bincount(v, minlength=256)[1:] for v in (a, b, a[a == b]))
        return float(np.mean(2 * in_both[in_a > 0] / (in_a + in_b)[in_a > 0]))

    return Pair(file(moving, "t1"), file(fixed, "t1"), dice)


def landmark_error(field: Path) -> float:
    by = sitk.DisplacementFieldTransform(sitk.ReadImage(field, sitk.sitkVectorFloat64))
    there = [by.TransformPoint(point) for point in np.loadtxt(FOLDER / "lung/fixed.txt")]
    return float(np.linalg.norm(there - np.loadtxt(FOLDER / "lung/moving.txt"), axis=1).mean())


def least_jacobian(field: Path) -> float:
    return float(np.min(voxflow.jacobian(voxflow.read(field))))


def contest(pairs: list[Pair], unit: str, passes: Callable[[float], bool], work: Workload) -> str:
    """Times and scores are means over the pairs, each of which runs once."""
    field = work.folder / "field.nii"

    def measure(tool: Callable[[Pair, Workload], Cost]) -> tuple[float, float, float, str]:
        runs = [(tool(pair, work), pair.score(field), least_jacobian(field)) for pair in pairs]
        seconds = float(np.mean([run[0].seconds for run in runs]))
        peak = max(run[0].peak_bytes for run in runs)
        score, least = float(np.mean([run[1] for run in runs])), min(run[2] for run in runs)
        text = f"{seconds:.2f} s, {peak / 1e6:.0f} MB, {unit.format(score)}"
        return seconds, score, least, f"{text}, Jacobians from {least:.2f}"

    for pair in pairs:
        ours(pair, work)  # compiles for its pixel types
    seconds, score, least, found = measure(ours)
    if not passes(score) or least <= 0:
        raise AssertionError(found)
    if not importlib.util.find_spec("picsl_greedy"):
        return f"{found}; greedy is not installed"
    their_seconds, _, _, theirs = measure(greedy)
    return f"{found}; greedy {theirs}; {their_seconds / seconds:.1f}x as fast"


def brain(work: Workload) -> str:
    return contest([labelled("brain", "b", "a")], "Dice {:.3f}", lambda dice: dice >= 0.79, work)


def hippocampi(work: Workload) -> str:
    names = zip(HIPPOCAMPI[1:] + HIPPOCAMPI[:1], HIPPOCAMPI, strict=True)
    pairs = [labelled("hippocampus", moving, fixed) for moving, fixed in names]
    return contest(pairs, "Dice {:.3f}", lambda dice: dice >= 0.795, work)


def lung(work: Workload) -> str:
    pair = Pair(FOLDER / "lung/moving.nii.gz", FOLDER / "lung/fixed.nii.gz", landmark_error)
    return contest([pair], "{:.2f} mm", lambda mm: mm <= 1.45, work)


def large_pair(work: Workload) -> str:
    """A CT on a fine grid, against itself after a known bend."""
    moving, fixed = work.folder / "moving.nii", work.folder / "fixed.nii"
    ct = voxflow.read(DATA / "volumes/ct-abdomen.nii.gz")
    z, y, x = np.indices(ct.shape, np.float32) * np.reshape(ct.spacing[::-1], (3, 1, 1, 1))
    truth = 8 * np.stack([np.sin(y / 40), np.cos(z / 50), np.sin(x / 45)], -1).astype(np.float32)
    bent = voxflow.warp(ct, voxflow.Image(truth, like=ct, vector=True), interpolation="cubic")
    for image, path in ((ct, moving), (bent, fixed)):
        voxflow.write(voxflow.resample(image, size=LARGE), path)

    def error(field: Path) -> float:
        misses = np.asarray(voxflow.resample(voxflow.read(field), ct)) - truth
        return float(np.linalg.norm(misses, axis=-1)[np.asarray(bent) > -500].mean())

    cost = ours(Pair(moving, fixed, error), work)
    mm = error(work.folder / "field.nii")
    found = f"{cost.seconds:.1f} s, {cost.peak_bytes / 1e6:.0f} MB and {mm:.2f} mm"
    if cost.peak_bytes > MOST_BYTES or mm > min(ct.spacing) / 2:
        raise AssertionError(found)
    return found


ROWS = [
    Figure("register deformable, two brains, file to file", brain),
    Figure("register deformable, ten hippocampi, file to file", hippocampi),
    Figure("register deformable, lung, file to file", lung),
    Figure("register deformable, 512x512x400, file to file", large_pair),
]
