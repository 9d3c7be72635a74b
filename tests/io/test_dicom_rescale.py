"""Floats and wide integers, which are written with a slope and an intercept."""

import re

import numpy as np
import pydicom
import pytest
from pydicom.pixels import apply_modality_lut

from dicom_output import assert_conforms, nifti, read_with_itk, write
from dicom_tools import noise, save, stack

SAMPLES = noise((3, 20, 30), np.int32, 0, 4096)


def real_values(files):
    return np.array([apply_modality_lut(file.pixel_array, file) for file in files])


@pytest.mark.parametrize(
    "voxels",
    [
        np.float32(SAMPLES - 1024),
        np.float32(SAMPLES * 0.1 - 102.4),
        np.float32(SAMPLES * 1.33870573870573),
        np.float32([0, 2.5, 4.25])[SAMPLES % 3],
        np.full((2, 3, 4), 0.3, np.float32),
        SAMPLES / 64,
        np.uint32(SAMPLES * 10 + 484682470),
        SAMPLES * 15 - 1000,
    ],
    ids=["whole", "tenths", "a scanner's", "sparse", "constant", "double", "far", "wide"],
)
def test_what_a_rescale_holds_exactly_needs_no_key(voxflow, tmp_path, voxels):
    files = write(voxflow, nifti(tmp_path / "in.nii", voxels), tmp_path / "out")
    np.testing.assert_array_equal(real_values(files).astype(voxels.dtype), voxels)
    np.testing.assert_array_equal(read_with_itk(tmp_path / "out")[0].astype(voxels.dtype), voxels)
    assert_conforms(files[0])


@pytest.mark.parametrize("modality", ["CT", "MR", "PT"])
@pytest.mark.parametrize("shift", [0, -3e5, 1e6])
def test_rounding_keeps_within_the_error_that_it_states(files, modality, shift):
    voxels = np.sqrt(SAMPLES - SAMPLES.min()) * 1e4 + shift
    save(files / "in", stack(np.int16(SAMPLES), [0, 1, 2], modality=modality))
    nifti(files / "map.nii", voxels)
    reads = ["scan = read path=in", "map = read path=map.nii"]
    files.run(
        *reads, "both = math scan map expr=b type=float64", "write both path=out/ rescale=true"
    )
    error = float(re.search(r"at most (\S+)", files.warnings)[1]) * 1.005  # it has three digits
    assert error < np.ptp(voxels) / 65000
    written = [pydicom.dcmread(path) for path in sorted((files / "out").iterdir())]
    for back in (real_values(written), read_with_itk(files / "out")[0]):
        np.testing.assert_allclose(back, voxels, rtol=0, atol=error)
        assert np.all(back[voxels == 0] == 0)
    assert_conforms(written[0])


def test_labels_are_never_rounded(voxflow, tmp_path):
    source = nifti(tmp_path / "in.nii", np.int32([[[0, 1, 484682470, 484682471]]]))
    result = voxflow(
        "apply", source, "labels=true", "write", "rescale=true", "-o", f"{tmp_path}/o/"
    )
    assert result.returncode == 1
    assert "too few for labels" in result.stderr
