"""Rigid registration across modalities from file to file, against NiftyReg; and a large pair."""

import shutil
from functools import partial
from itertools import combinations
from pathlib import Path

import nibabel
import numpy as np
from numpy.typing import NDArray

import voxflow
from bench.harness.command import run_command, run_program
from bench.harness.rows import Figure
from bench.harness.workload import Workload, cores

DATA = Path(__file__).parents[2] / "shared/data"
FOLDER = DATA / "registration"
FIXED = {"epi": FOLDER / "head/t1-biased.nii.gz", "pet": FOLDER / "petct/ct.nii.gz"}
STARTS = ("00", "10", "30", "60", "90")
GREATEST_ERROR, GREATEST_SPREAD = 3, 0.5  # mm
LARGE = (512, 512, 400)
FLOW = """
moving = read path={moving}
fixed = read path={fixed}
aligned = register moving fixed model={model}
write aligned path={folder}/ours.nii.gz
write aligned.transform path={folder}/ours.tfm
"""

Points = NDArray[np.float64]


def distance(a: Points, b: Points) -> float:
    return float(np.linalg.norm(a - b, axis=1).mean())


def register(moving: Path, fixed: Path, model: str, work: Workload) -> tuple[float, int]:
    """Its seconds and its peak memory."""
    flow = work.folder / "rigid.flow"
    flow.write_text(FLOW.format(moving=moving, fixed=fixed, model=model, folder=work.folder))
    cost = run_program("run", flow, f"--device={work.device.index}")
    return cost.seconds, cost.peak_bytes


def moved_by_ours(points: Points, work: Workload) -> Points:
    transform = voxflow.read(work.folder / "ours.tfm")
    assert isinstance(transform, voxflow.Transform)
    return np.asarray(transform.move_points(points), np.float64)


def niftyreg(moving: Path, fixed: Path, points: Points, work: Workload) -> tuple[float, Points]:
    """Its seconds, and the moving points on the fixed side."""
    matrix = work.folder / "theirs.txt"
    cost = run_command(
        shutil.which("reg_aladin"),
        *("-ref", fixed, "-flo", moving, "-rigOnly", "-voff", "-omp", cores()),
        *("-aff", matrix, "-res", work.folder / "theirs.nii.gz"),
    )
    to_ras = np.diag([-1.0, -1, 1, 1])
    back = to_ras @ np.linalg.inv(np.loadtxt(matrix)) @ to_ras
    return cost.seconds, points @ back[:3, :3].T + back[:3, 3]


def from_five_starts(kind: str, work: Workload) -> str:
    """NiftyReg runs only from the unturned start, since it fails from the far ones."""
    fixed, truth = FIXED[kind], np.loadtxt(FOLDER / f"rigid/{kind}-fixed.txt")
    files = [FOLDER / f"rigid/{kind}-{start}.nii.gz" for start in STARTS]
    points = [np.loadtxt(FOLDER / f"rigid/{kind}-{start}.txt") for start in STARTS]
    register(files[0], fixed, "rigid", work)  # compiles
    seconds, results = [], []
    for moving, own in zip(files, points, strict=True):
        seconds.append(register(moving, fixed, "rigid", work)[0])
        results.append(moved_by_ours(own, work))
    error = max(distance(result, truth) for result in results)
    spread = max(distance(*pair) for pair in combinations(results, 2))
    found = f"at worst {max(seconds):.2f} s and {error:.2f} mm, {spread:.2f} mm between starts"
    if error > GREATEST_ERROR or spread > GREATEST_SPREAD:
        raise AssertionError(found)
    if not shutil.which("reg_aladin"):
        return f"{found}; NiftyReg is not installed"
    theirs, result = niftyreg(files[0], fixed, points[0], work)
    return (
        f"{found}; NiftyReg {theirs:.2f} s and {distance(result, truth):.2f} mm; "
        f"{theirs / max(seconds):.1f}x as fast"
    )


def large_pair(work: Workload) -> str:
    """A CT on a fine grid, against the same voxels with a header that is upside down."""
    fixed, moving = work.folder / "fixed.nii", work.folder / "moving.nii"
    ct = voxflow.read(DATA / "volumes/ct-abdomen.nii.gz")
    voxflow.write(voxflow.resample(ct, size=LARGE), fixed)
    scan = nibabel.Nifti1Image.from_filename(fixed)
    turn = np.diag([1.0, -1, -1, 1])
    nibabel.Nifti1Image(np.asarray(scan.dataobj), turn @ scan.affine).to_filename(moving)
    seconds, peak = register(moving, fixed, "affine", work)
    places = np.random.default_rng(0).random((100, 3)) * ct.size * ct.spacing
    truth = places @ np.reshape(ct.direction, (3, 3)).T + ct.origin
    error = distance(moved_by_ours(truth @ turn[:3, :3], work), truth)
    found = f"{seconds:.1f} s, {peak / 1e6:.0f} MB and {error:.3f} mm"
    if error > GREATEST_SPREAD:
        raise AssertionError(found)
    return found


ROWS = [
    Figure("register rigid, BOLD to T1, file to file", partial(from_five_starts, "epi")),
    Figure("register rigid, PET to CT, file to file", partial(from_five_starts, "pet")),
    Figure("register affine, 512x512x400, file to file", large_pair),
]
