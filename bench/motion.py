"""Motion correction from file to file, on a real run under known motions, against niimath."""

from functools import partial
from importlib import resources
from pathlib import Path

import nibabel
import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

from bench.harness.command import Cost, run_command, run_program
from bench.harness.rows import Figure
from bench.harness.workload import Workload, cores

RUN = Path(__file__).parents[2] / "shared/data/registration/fmri/moved.nii.gz"
RUNS = 3
GREATEST_ERROR = 0.04  # mm
FLOW = """
run = read path={source}
steady = motion-correct run
write steady path={folder}/ours.nii.gz
write steady.motion path={folder}/ours.csv
"""

Numbers = NDArray[np.float64]


def rigid(turns: Numbers, shifts: Numbers, centre: Numbers) -> Numbers:
    matrices = np.tile(np.eye(4), (len(turns), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = turns, centre + shifts - turns @ centre
    return matrices


def our_motions(path: Path, centre: Numbers) -> Numbers:
    table = np.loadtxt(path, delimiter=",", skiprows=1)
    turns = Rotation.from_euler("xyz", table[:, 3:6], degrees=True).as_matrix()
    return rigid(turns, table[:, :3], centre)


def niimath_motions(path: Path, centre: Numbers, to_lps: Numbers) -> Numbers:
    """AFNI's parameters undo the motion, along the axes of the grid that are nearest to LPS."""
    table = np.loadtxt(path)
    directions = to_lps[:3, :3] / np.linalg.norm(to_lps[:3, :3], axis=0)
    axes = directions @ directions.round().T
    turns = Rotation.from_euler("zxy", table[:, :3], degrees=True).as_matrix()
    undoing = rigid(axes @ turns @ axes.T, table[:, [4, 5, 3]] @ axes.T, centre)
    return np.asarray(np.linalg.inv(undoing), np.float64)


def mean_error(found: Numbers, points: Numbers) -> float:
    """How far from the truth the points of the head are put, in mm."""
    true = np.resize(np.loadtxt(RUN.with_name("moved-truth.txt")), (len(found), 3, 4))
    distances = [np.linalg.norm(wrong @ points, axis=0).mean() for wrong in found[:, :3] - true]
    return float(np.mean(distances[1:]))


def best(costs: list[Cost]) -> Cost:
    return min(costs, key=lambda cost: cost.seconds)


def against_niimath(frames: int, work: Workload) -> str:
    """A longer run repeats the 20 frames."""
    run = nibabel.Nifti1Image.from_filename(RUN)
    voxels, source = np.asarray(run.dataobj), work.folder / "run.nii.gz"
    longer = voxels[..., np.arange(frames) % voxels.shape[3]]
    nibabel.Nifti1Image(longer, run.affine, run.header).to_filename(source)
    to_lps = np.diag([-1.0, -1, 1, 1]) @ run.affine
    centre = to_lps[:3] @ [*(np.array(voxels.shape[:3]) - 1) / 2, 1]
    inside = np.nonzero(voxels[..., 0] > voxels.mean())
    points = to_lps @ np.vstack([*inside, np.ones(len(inside[0]))])

    flow = work.folder / "motion.flow"
    flow.write_text(FLOW.format(source=source, folder=work.folder))
    device = f"--device={work.device.index}"
    ours = best([run_program("run", flow, device) for _ in range(1 + RUNS)])
    error = mean_error(our_motions(work.folder / "ours.csv", centre), points)
    found = f"{ours.seconds:.2f} s, {ours.peak_bytes / 1e6:.0f} MB and {error:.3f} mm"
    if error > GREATEST_ERROR:
        raise AssertionError(found)
    try:
        niimath = resources.files("niimath") / "bin" / "niimath"
    except ModuleNotFoundError:
        return f"{found}; niimath is not installed"

    table, result = work.folder / "theirs.1D", work.folder / "theirs.nii.gz"
    words = [source, "-p", cores(), "-moco", "-1Dfile", table, result]
    theirs = best([run_command(niimath, *words) for _ in range(RUNS)])
    their_error = mean_error(niimath_motions(table, centre, to_lps), points)
    return (
        f"{found}; niimath {theirs.seconds:.2f} s, {theirs.peak_bytes / 1e6:.0f} MB and "
        f"{their_error:.3f} mm; {theirs.seconds / ours.seconds:.1f}x as fast"
    )


ROWS = [
    Figure(f"motion-correct of {frames} frames, file to file", partial(against_niimath, frames))
    for frames in (20, 300)
]
