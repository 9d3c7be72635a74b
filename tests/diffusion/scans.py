"""Diffusion scans with known gradients, and the gradients that a file holds."""

from pathlib import Path

import nibabel
import numpy as np
from scipy.spatial.transform import Rotation

TO_LPS = np.diag([-1.0, -1, 1])
SIX = np.array([[1, 1, 0], [1, -1, 0], [1, 0, 1], [1, 0, -1], [0, 1, 1], [0, 1, -1]]) / 2**0.5
B_VALUES = np.array([0, 1000, 1000, 1000, 2000, 2000, 1000])
GRADIENTS = np.vstack([[0, 0, 0], Rotation.from_rotvec([0.2, 0.5, 0.1]).apply(SIX)])

OBLIQUE = np.eye(4)
OBLIQUE[:3] = np.c_[Rotation.from_rotvec([0.3, -0.1, 0.2]).as_matrix() * [2, 3, 4], [5, -7, 9]]


def beside(path, extension):
    return Path(path).with_name(Path(path).name.split(".")[0] + extension)


def fsl_axes(affine):
    """FSL's vectors lie along the voxel axes, with the first reversed if those are right-handed."""
    axes = affine[:3, :3] / np.linalg.norm(affine[:3, :3], axis=0)
    return TO_LPS @ axes * [-np.sign(np.linalg.det(axes)), 1, 1]


def save_gradients(path, affine, b_values=B_VALUES, gradients=GRADIENTS):
    np.savetxt(beside(path, ".bval"), [b_values], "%g")
    np.savetxt(beside(path, ".bvec"), np.linalg.solve(fsl_axes(affine), gradients.T))


def save_scan(path, voxels=None, affine=OBLIQUE, b_values=B_VALUES, gradients=GRADIENTS):
    """The gradients are in LPS."""
    if voxels is None:
        voxels = np.random.default_rng(0).uniform(100, 900, (6, 5, 4, len(b_values)))
    nibabel.save(nibabel.Nifti1Image(voxels.astype(np.float32), affine), path)
    save_gradients(path, affine, b_values, gradients)
    return path


def gradients_of(path):
    """The b-values and the gradients in LPS that FSL would find for a NIfTI file."""
    vectors = np.loadtxt(beside(path, ".bvec"), ndmin=2)
    axes = fsl_axes(nibabel.load(path).affine)
    return np.loadtxt(beside(path, ".bval"), ndmin=1), (axes @ vectors).T


def assert_gradients(found, b_values=B_VALUES, gradients=GRADIENTS, degrees=0.01):
    """A gradient and its opposite weight alike."""
    np.testing.assert_allclose(found[0], b_values, rtol=1e-5)
    apart = [np.linalg.norm(found[1] - sign * gradients, axis=1) for sign in (1, -1)]
    assert np.min(apart, axis=0).max() < np.radians(degrees)
