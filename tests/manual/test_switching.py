"""Both sides of each row in docs/switching.md."""

import os
import re
import shlex
import subprocess

import nibabel
import niimath
import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage

import voxflow as vf
from cli.files import load, save
from manual.pages import table

SHAPE = (36, 30, 24)
AFFINE = nibabel.affines.from_matvec(
    nibabel.eulerangles.euler2mat(0.2, -0.1, 0.3) * (1, 1.5, 2), (12, -30, 7)
)


def smooth_noise(seed):
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=SHAPE), 1.5)
    return (100 + 30 * noise / noise.std()).astype(np.float32)


SCAN = smooth_noise(1)
MASK = (SCAN > 110).astype(np.uint8)
MASK[10:20, 10:20, 8:16] = 1
MASK[13:16, 13:16, 11:13] = 0
REGIONS = {"": ..., "yes": ..., "inside": (slice(8, -8),) * 3, "outside `m`": MASK == 0}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save("a.nii", SCAN, AFFINE)
    save("b.nii", smooth_noise(2), AFFINE)
    save("m.nii", MASK, AFFINE)
    save("c.nii", SCAN, nibabel.affines.from_matvec(1.3 * np.eye(3), (5, -25, 10)))
    save("s.nii", np.stack([smooth_noise(seed) for seed in range(5)], axis=-1), AFFINE)
    sitk.WriteTransform(sitk.Euler3DTransform((0, 0, 0), 0.1, 0, 0.2, (3, -2, 1)), "t.tfm")


def rows(heading):
    return [
        pytest.param(theirs.strip("`"), ours.strip("`"), agrees, id=theirs.strip("`"))
        for theirs, ours, agrees, _ in table("docs/switching.md", heading)
    ]


def assert_agreement(ours, theirs, agrees):
    """A row may promise neither more than holds, nor far less. Arrays have x first."""
    assert np.shape(ours) == np.shape(theirs)
    theirs = np.asarray(theirs, float)
    error = np.abs(ours - theirs) / (np.ptp(theirs) if theirs.ndim else theirs)
    percent, where = re.fullmatch(r"(?:([\d.]+)% ?)?(.*)", agrees).groups()
    allowed = float(percent) / 100 if percent else 1e-5
    assert error[REGIONS[where]].max() <= allowed
    assert not percent or error[REGIONS[where]].max() > allowed / 10
    assert REGIONS[where] is ... or error.max() > allowed


def evaluate(code, read):
    names = {"np": np, "sitk": sitk, "vf": vf} | {name: read(f"{name}.nii") for name in "abcm"}
    steps, _, last = code.rpartition("; ")
    exec(steps, names)
    return eval(last, names)


@pytest.mark.parametrize(("theirs", "ours", "agrees"), rows("SimpleITK"))
def test_simpleitk(theirs, ours, agrees):
    expected, actual = evaluate(theirs, sitk.ReadImage), evaluate(ours, vf.read)
    if isinstance(expected, sitk.Image):
        np.testing.assert_allclose(
            [*actual.origin, *actual.spacing, *actual.direction],
            [*expected.GetOrigin(), *expected.GetSpacing(), *expected.GetDirection()],
            atol=1e-4,
        )
        expected = sitk.GetArrayFromImage(expected)
    assert_agreement(np.transpose(actual), np.transpose(expected), agrees)


@pytest.mark.parametrize(("theirs", "ours", "agrees"), rows("fslmaths"))
def test_fslmaths(voxflow, theirs, ours, agrees):
    command = [niimath.bin, *theirs.split(), "theirs.nii"]
    subprocess.run(command, env=os.environ | {"FSLOUTPUTTYPE": "NIFTI"}, check=True)
    result = voxflow("apply", *shlex.split(ours), "-o", "ours.nii")
    assert result.returncode == 0, result.stderr
    affines = [nibabel.load(name).affine for name in ("ours.nii", "theirs.nii")]
    np.testing.assert_allclose(*affines, atol=1e-4)
    assert_agreement(load("ours.nii"), load("theirs.nii"), agrees)
