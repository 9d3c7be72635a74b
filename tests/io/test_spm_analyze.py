"""Analyze with what SPM adds to it, against nibabel."""

import nibabel
import numpy as np
import pytest
from scipy.io import savemat

from image_files import noise, placement

VOXELS = noise((5, 4, 3))
WHOLE = np.array([[0, 2, 0, 9], [-2, 0, 0, 30], [0, 0, 3, -70], [0, 0, 0, 1]])


def save(files, **fields):
    header = nibabel.Spm2AnalyzeHeader(endianness=">")
    header.set_data_shape(VOXELS.shape)
    header.set_data_dtype(VOXELS.dtype)
    for name, value in fields.items():
        header[name] = value
    (files / "a.hdr").write_bytes(header.binaryblock)
    (files / "a.img").write_bytes(VOXELS.astype(">i2").tobytes("F"))


@pytest.mark.parametrize(
    ("variables", "options"),
    [
        ({"M": np.eye(4), "mat": placement()}, {"format": "4"}),
        ({"note": "text", "mat": placement()}, {}),
        ({"M": np.eye(4), "mat": WHOLE.astype("i1")}, {"do_compression": True}),
        ({"M": placement()}, {"format": "4"}),
    ],
)
def test_the_matrix_places_it(files, variables, options):
    save(files, scl_slope=0.5)
    savemat(files / "a.mat", variables, **options)
    written, expected = nibabel.load(files.convert("a.img", "b.nii")), nibabel.load(files / "a.img")
    np.testing.assert_allclose(written.affine, expected.affine, atol=1e-5)
    np.testing.assert_array_equal(written.get_fdata(), VOXELS / 2)
    assert ("left and right" in files.warnings) == ("mat" not in variables)


@pytest.mark.parametrize(
    "variables",
    [{"other": WHOLE}, {"mat": np.dstack([WHOLE, placement()])}, {"mat": np.zeros((4, 4))}],
)
def test_a_matrix_that_gives_no_grid_is_in_doubt(files, refusal, variables):
    save(files)
    savemat(files / "a.mat", {name: np.float64(value) for name, value in variables.items()})
    assert "accept=geometry" in refusal("a.hdr")


def test_a_calibrated_range_scales_only_the_files_of_spm(files, refusal):
    ranges = {"scl_slope": 0, "glmin": 10, "glmax": 110, "cal_min": 1, "cal_max": 51}
    save(files, **ranges)
    assert "accept=values" in refusal("a.hdr")
    save(files, **ranges, origin=[2, 2, 2, 0, 0])
    expected = nibabel.load(files / "a.hdr").get_fdata()
    np.testing.assert_array_equal(files.read("a.hdr").voxels.T, expected)
