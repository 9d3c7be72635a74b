"""pipelines/brain_tissue.flow, with the published model on the scan whose labels are stored."""

import csv
from pathlib import Path

import nibabel
import numpy as np
import pytest

from networks import models

PIPELINE = Path(__file__).resolve().parents[2] / "pipelines" / "brain_tissue.flow"

pytestmark = pytest.mark.usefixtures("networks")


@pytest.fixture
def segment(voxflow, tmp_path):
    def run(scan, model, *params):
        words = [f"input={scan}", f"model={model}", f"out={tmp_path}", *params]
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
        ours, theirs = labels == label, stored == label
        assert 2 * np.sum(ours & theirs) / (ours.sum() + theirs.sum()) >= 0.99


def test_the_model_sees_a_scan_that_is_stored_otherwise_as_it_was_trained(segment, tmp_path):
    ras = np.random.default_rng(3).integers(10, 500, (12, 12, 12), np.int16)
    nibabel.save(nibabel.Nifti1Image(ras, np.eye(4)), tmp_path / "ras.nii")
    model = models.segmenter(tmp_path / "m.onnx")
    labels = segment(tmp_path / "ras.nii", model, "window=12")

    def as_tensor(voxels):  # [anterior, inferior, left]
        return voxels[::-1, :, ::-1].transpose(1, 2, 0)

    scores = models.runner(model)(as_tensor((ras - ras.min()) / np.ptp(ras))[None, None])[0]
    np.testing.assert_array_equal(as_tensor(labels), scores.argmax(0))
