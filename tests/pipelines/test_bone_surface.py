"""pipelines/bone_surface.flow on an abdominal CT."""

import csv

import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage

from checkout import CHECKOUT
from reference.surfaces import check_closed, signed_volume
from voxflow_testing import Pipeline

FLOW = CHECKOUT / "pipelines" / "bone_surface.flow"


def test_the_surface_is_closed_and_holds_the_bones(voxflow, shared_data, tmp_path):
    scan = shared_data / "volumes" / "ct-abdomen.nii.gz"
    result = voxflow("run", FLOW, f"input={scan}", f"out={tmp_path}")
    assert result.returncode == 0, result.stderr
    assert "warning" not in result.stderr
    assert (tmp_path / "bones.png").exists()

    lines = [f'scan = read path="{scan}"', f'bones = read path="{tmp_path}/bones.stl"']
    pipeline = Pipeline("\n".join([*lines, "mask = mesh-to-mask bones scan"]))
    surface = pipeline.mesh("bones").surface()
    check_closed(surface)
    (size,) = csv.DictReader((tmp_path / "bones.csv").read_text().splitlines())
    assert float(size["volume_ml"]) == pytest.approx(signed_volume(surface) / 1000, rel=1e-5)
    assert 700 < float(size["volume_ml"]) < 1500  # a pelvis, a lumbar spine and the lowest ribs

    values = pipeline.image("scan").volume().voxels
    inside = pipeline.image("mask").volume().voxels > 0
    assert np.mean(inside[values > 400]) > 0.97
    assert np.mean(values[inside] < 50) < 0.02


@pytest.mark.parametrize("name", ["dicom-series/ct-axial", "registration/petct/ct.nii.gz"])
def test_the_couch_is_left_out(succeeds, shared_data, tmp_path, name):
    scan = shared_data / name
    succeeds("run", FLOW, f"input={scan}", f"out={tmp_path}")
    lines = [f'scan = read path="{scan}"', f'bones = read path="{tmp_path}/bones.stl"']
    pipeline = Pipeline("\n".join([*lines, "mask = mesh-to-mask bones scan"]))
    values = pipeline.image("scan").volume().voxels
    inside = pipeline.image("mask").volume().voxels > 0

    # In these scans air parts the patient from the couch, which has no fat.
    parts, count = ndimage.label(ndimage.binary_opening(values > -300, np.ones((1, 5, 5))))
    is_fat = ndimage.binary_erosion((values > -150) & (values < -50), np.ones((1, 3, 3)))
    fat = np.bincount(parts[is_fat], minlength=count + 1)
    patient = ndimage.binary_dilation((fat > 1000)[parts] & (parts > 0), iterations=2)
    assert (values[~patient] > 140).sum() > 5000
    assert not (inside & ~patient).any()
    assert np.mean(inside[patient & (values > 400)]) > 0.97


def test_a_dry_specimen_needs_its_param(voxflow, tmp_path):
    radius = np.linalg.norm(np.mgrid[-15:16, -15:16, -15:16], axis=0)
    scan = np.where(radius < 10, 1280, -1000).astype(np.int16)
    sitk.WriteImage(sitk.GetImageFromArray(scan), tmp_path / "dry.mha")
    assert "bare=1" in voxflow("run", FLOW, "input=dry.mha", cwd=tmp_path).stderr
    assert voxflow("run", FLOW, "input=dry.mha", "bare=1", cwd=tmp_path).returncode == 0
    (size,) = csv.DictReader((tmp_path / "results/bones.csv").read_text().splitlines())
    assert float(size["volume_ml"]) == pytest.approx(4 / 3 * np.pi, rel=0.03)


def test_fingers_keep_their_bones(succeeds, tmp_path):
    y, x = np.ogrid[-12:12:0.5, -12:12:0.5]
    slice_ = np.select([np.hypot(x, y) < 3.5, np.hypot(x, y) < 7], [280, 0], -1000)
    image = sitk.GetImageFromArray(np.pad([slice_] * 20, 1, "edge").astype(np.int16))
    image.SetSpacing((0.5, 0.5, 1))
    sitk.WriteImage(image, tmp_path / "finger.mha")
    succeeds("run", FLOW, "input=finger.mha", cwd=tmp_path)
    (size,) = csv.DictReader((tmp_path / "results/bones.csv").read_text().splitlines())
    assert float(size["volume_ml"]) == pytest.approx(np.pi * 3.5**2 * 22 / 1000, rel=0.1)
