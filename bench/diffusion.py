"""The tensor fit from file to file, on a simulated scan, against DIPY."""

import time

import nibabel
import numpy as np
from scipy.spatial.transform import Rotation

from bench.harness.command import run_program
from bench.harness.rows import Figure
from bench.harness.workload import Workload

SIZE = (96, 96, 48)
B_VALUES = np.repeat([0.0, 1000], [3, 30])
RUNS = 3
GREATEST_DIFFERENCE = 1e-3  # in FA


def against_dipy(work: Workload) -> str:
    """DIPY's time leaves out the start of Python and its imports."""
    from dipy.core.gradients import gradient_table
    from dipy.reconst.dti import TensorModel

    random = np.random.default_rng(0)
    gradients = Rotation.random(len(B_VALUES), random).apply([1, 0, 0]) * (B_VALUES > 0)[:, None]
    fibres = random.normal(0, 0.6, (*SIZE, 3))
    clean = 900 * np.exp(-B_VALUES * (4e-4 + 1e-3 * np.tanh((fibres @ gradients.T) ** 2)))
    voxels = np.abs(clean + random.normal(0, 20, clean.shape)).astype(np.int16) + 1
    source, our_path = work.folder / "dwi.nii", work.folder / "ours.nii"
    affine = np.diag([-2.0, 2, 2, 1])
    nibabel.Nifti1Image(voxels, affine).to_filename(source)
    np.savetxt(source.with_suffix(".bval"), B_VALUES[None])
    np.savetxt(source.with_suffix(".bvec"), gradients.T)

    words = ("apply", source, "fit-tensor", "-o", our_path, f"--device={work.device.index}")
    ours = min((run_program(*words) for _ in range(1 + RUNS)), key=lambda cost: cost.seconds)

    start = time.perf_counter()
    model = TensorModel(gradient_table(B_VALUES, bvecs=gradients), fit_method="WLS")
    theirs = model.fit(nibabel.load(source).get_fdata()).fa.astype(np.float32)
    nibabel.Nifti1Image(theirs, affine).to_filename(work.folder / "theirs.nii")
    seconds = time.perf_counter() - start

    difference = np.abs(nibabel.load(our_path).get_fdata() - theirs).max()
    found = f"{ours.seconds:.2f} s, {ours.peak_bytes / 1e6:.0f} MB, FA within {difference:.1e}"
    if not difference <= GREATEST_DIFFERENCE:
        raise AssertionError(found)
    return f"{found}; DIPY {seconds:.2f} s; {seconds / ours.seconds:.1f}x as fast"


ROWS = [Figure(f"fit-tensor of {len(B_VALUES)} frames, file to file", against_dipy)]
