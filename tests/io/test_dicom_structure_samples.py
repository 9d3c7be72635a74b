"""Real SEG and RTSTRUCT files, against the answers of other readers."""

import json

import numpy as np
import pytest
from numpy.testing import assert_allclose


@pytest.fixture
def samples(shared_data):
    return shared_data / "structures"


def answers(samples, section):
    found = json.loads((samples / "expected.json").read_text())[section]
    assert found
    return found.items()


def test_every_segment_is_exact(labels, samples):
    for name, expected in answers(samples, "seg"):
        read = labels(samples / name)
        assert ((read.layers > 0).sum(axis=-1) > 1).sum() == expected["overlapping_voxels"], name
        for segment in expected["segments"]:
            if segment["number"] == 0 and "padding" not in name:
                continue
            if "sum_of_stored_values" in segment:
                assert read.layers.sum() == segment["sum_of_stored_values"]
                mask = read.layers[..., 0] > 0
            else:
                label = segment["number"] or max(read.names)
                assert read.names[label] == segment["name"]
                mask = read[label]
            assert mask.sum() == segment["voxels"], name
            if "centroid_lps" in segment:
                assert_allclose(read.centroid(mask), segment["centroid_lps"], atol=0.002)


def test_every_roi_is_within_two_voxels(labels, dicom, samples):
    for name, expected in answers(samples, "rtstruct"):
        path = samples / name
        read = labels(path, f"like={path.parent / expected['grid']}")
        assert list(read.layers.shape[2::-1]) == expected["size"]
        listed = {label["label"]: label for label in dicom.info(path)["label_set"]}
        for roi in expected["structures"]:
            mask, label = read[roi["number"]], listed[roi["number"]]
            assert (label["name"], label["colour"]) == (
                roi["name"],
                "#" + bytes(roi["colour"]).hex(),
            )
            assert abs(int(mask.sum()) - roi["voxels"]) <= 2, roi["name"]
            if roi["voxels"]:
                assert_allclose(read.centroid(mask), roi["centroid_lps"], atol=0.01)
        if (path.parent / expected["grid"]).is_dir():
            np.testing.assert_array_equal(labels(path).layers, read.layers)


def test_the_structures_of_one_patient_do_not_fit_another(dicom, samples):
    message = dicom.refusal(samples / "breast/rtss.dcm", f"like={samples}/sarcoma-pet/image")
    assert "belongs to another scan" in message
