"""pipelines/brain_tissue.flow, with the published model on the scan whose labels are stored."""

import csv

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk

from checkout import CHECKOUT
from networks import models
from pipelines.likeness import dice

PIPELINE = CHECKOUT / "pipelines" / "brain_tissue.flow"

pytestmark = pytest.mark.usefixtures("networks")


@pytest.fixture
def segment(voxflow, tmp_path):
    def run(scan, model, *params):
        words = [f"input={scan}", f"model={model}", f"out={tmp_path}", "least=0", *params]
        result = voxflow("run", PIPELINE, *words)
        assert result.returncode == 0, result.stderr
        labels = nibabel.load(tmp_path / "brain_tissue.nii.gz")
        np.testing.assert_allclose(labels.affine, nibabel.load(scan).affine, atol=1e-4)
        return np.asarray(labels.dataobj)

    return run


@pytest.fixture
def example(shared_data):
    stored = nibabel.load(shared_data / "models/brain-tissue-labels.nii.gz")
    files = shared_data / "volumes/mr-t1-head.nii.gz", shared_data / "models/brain-tissue.onnx"
    return files, np.asarray(stored.dataobj)


def test_the_stored_labels_are_reproduced(segment, example, tmp_path):
    files, stored = example
    labels = segment(*files)
    assert np.count_nonzero(labels != stored) <= 174  # the published count of near ties
    rows = csv.DictReader((tmp_path / "volumes.csv").read_text().splitlines())
    assert [int(row["count"]) for row in rows] == [np.sum(labels == 1), np.sum(labels == 2)]


def test_a_sliding_window_agrees(segment, example):
    files, stored = example
    labels = segment(*files, "window=176")
    for label in range(3):
        assert dice(labels == label, stored == label) >= 0.99


def test_windows_that_share_all_that_the_model_sees_give_the_same_labels(
    segment, example, tmp_path
):
    (scan, model), _ = example
    nibabel.save(nibabel.load(scan).slicer[40:216, 90:122, 110:142], bar := tmp_path / "bar.nii")
    whole = segment(bar, model, "window=176,32,32")
    assert set(np.unique(whole)) == {0, 1, 2}
    parts = segment(bar, model, "window=128,32,32", "overlap=0.75", "blend=nearest")
    np.testing.assert_array_equal(parts, whole)


def test_a_scan_of_another_spacing_gets_its_labels_back_in_place(segment, tmp_path):
    scan = sitk.GetImageFromArray(
        np.random.default_rng(4).uniform(10, 500, (4, 36, 12)).astype("f4")
    )
    scan.SetSpacing((1, 1 / 3, 3))
    scan.SetDirection(sitk.DICOMOrientImageFilter.GetDirectionCosinesFromOrientation("PSR"))
    sitk.WriteImage(scan, tmp_path / "psr.nii")
    model = models.segmenter(tmp_path / "m.onnx", width=5)
    labels = segment(tmp_path / "psr.nii", model, "window=12")

    lia = sitk.DICOMOrient(scan, "LIA")
    corner = lia.TransformContinuousIndexToPhysicalPoint([0.5 / s - 0.5 for s in lia.GetSpacing()])
    even = sitk.Resample(
        lia, (12, 12, 12), sitk.Transform(), sitk.sitkLinear, corner, (1, 1, 1), lia.GetDirection()
    )
    voxels = sitk.GetArrayFromImage(even)
    scores = models.runner(model)(((voxels - voxels.min()) / np.ptp(voxels))[None, None])[0]
    found = sitk.GetImageFromArray(scores.argmax(0).astype(np.uint8))
    found.CopyInformation(even)
    expected = sitk.GetArrayFromImage(sitk.Resample(found, scan, interpolator=sitk.sitkLabelLinear))
    assert len(np.unique(expected)) > 1
    np.testing.assert_array_equal(labels.T, expected)


def test_the_model_sees_a_scan_that_is_stored_otherwise_as_it_was_trained(segment, tmp_path):
    ras = np.random.default_rng(3).integers(10, 500, (12, 12, 12), np.int16)
    nibabel.save(nibabel.Nifti1Image(ras, np.eye(4)), tmp_path / "ras.nii")
    model = models.segmenter(tmp_path / "m.onnx")
    labels = segment(tmp_path / "ras.nii", model, "window=12")

    def as_tensor(voxels):  # [anterior, inferior, left]
        return voxels[::-1, :, ::-1].transpose(1, 2, 0)

    scores = models.runner(model)(as_tensor((ras - ras.min()) / np.ptp(ras))[None, None])[0]
    np.testing.assert_array_equal(as_tensor(labels), scores.argmax(0))
