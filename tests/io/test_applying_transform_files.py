"""`transform` with other programs' files, against SimpleITK's resampling."""

import numpy as np
import pytest
import SimpleITK as sitk

import voxflow as vf
from transform_tools import (
    ITK_HEADER,
    RAS_TO_LPS,
    affine,
    apply,
    assert_near,
    entry_of,
    field_of,
    points_of,
    probe,
    surrounding,
    through,
    wobble,
)

MOTION = affine((4, -6, 9), (1.1, 0.95, 1.05), (1.3, -0.7, 2.1))  # fixed to moving, in LPS
AFFINE = sitk.AffineTransform(MOTION[:3, :3].ravel(), MOTION[:3, 3])


def ramp(image):
    scan = sitk.GetImageFromArray(np.float32(points_of(image) @ (1, 2, 3)))
    scan.CopyInformation(image)
    return scan


MOVING, FIXED = ramp(surrounding()), ramp(probe())


@pytest.fixture(autouse=True)
def scans(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    sitk.WriteImage(MOVING, "moving.nii")
    sitk.WriteImage(FIXED, "fixed.nii")


def assert_as_itk(moved, transform, moving=MOVING, fixed=FIXED):
    expected = sitk.GetArrayFromImage(sitk.Resample(moving, fixed, transform))
    assert np.count_nonzero(expected) > 5
    np.testing.assert_allclose(sitk.GetArrayFromImage(vf.to_simpleitk(moved)), expected, atol=2e-3)


def to_fsl(image):
    """From LPS, for these right-handed images."""
    axes = np.reshape(image.GetDirection(), (3, 3))
    matrix = np.eye(4)
    matrix[:3] = np.column_stack([axes.T, -axes.T @ image.GetOrigin()])
    matrix[0] *= -1
    matrix[0, 3] += (image.GetWidth() - 1) * image.GetSpacing()[0]
    return matrix


def test_a_matrix_of_fsl_both_ways():
    np.savetxt("a.mat", to_fsl(FIXED) @ np.linalg.inv(to_fsl(MOVING) @ MOTION))
    moving, fixed = vf.read("moving.nii"), vf.read("fixed.nii")
    assert_as_itk(vf.transform(moving, fixed, path="a.mat", convention="fsl"), AFFINE)
    back = vf.transform(fixed, moving, path="a.mat", convention="fsl", invert=True)
    assert_as_itk(back, AFFINE.GetInverse(), FIXED, MOVING)
    with pytest.raises(vf.Error, match="convention=fsl"):
        vf.transform(moving, fixed, path="a.mat")
    with pytest.raises(vf.Error, match="then the fixed one"):
        vf.transform(moving, path="a.mat", convention="fsl")


def test_an_lta_knows_its_grids():
    moving, fixed = vf.read("moving.nii"), vf.read("fixed.nii")
    vf.write(vf.from_simpleitk(AFFINE), "a.lta", like=fixed, moving=moving)
    assert_as_itk(vf.transform(moving, path="a.lta"), AFFINE)
    with pytest.raises(vf.Error, match="invert"):
        vf.transform(fixed, by=vf.read("a.lta"))


def test_a_warp_and_an_affine_of_ants():
    warp = field_of(wobble(points_of(FIXED)), FIXED)
    sitk.WriteImage(warp, "1Warp.nii.gz")
    sitk.WriteTransform(AFFINE, "0GenericAffine.mat")
    both = vf.compose(vf.read("0GenericAffine.mat"), vf.read("1Warp.nii.gz"))
    expected = sitk.CompositeTransform([AFFINE, sitk.DisplacementFieldTransform(warp)])
    assert_as_itk(vf.transform(vf.read("moving.nii"), by=both), expected)


def test_a_field_of_spm_as_a_file_and_as_an_image():
    positions = apply(RAS_TO_LPS @ MOTION, points_of(FIXED))
    field = field_of(np.float32(positions), FIXED)
    field.SetMetaData("ITK_FileNotes", "Deformation")
    sitk.WriteImage(field, "a.nii")
    moving = vf.read("moving.nii")
    assert_as_itk(vf.transform(moving, path="a.nii"), AFFINE)
    assert_as_itk(vf.transform(moving, by=vf.read("a.nii")), AFFINE)


def test_python_reads_and_writes_a_list(tmp_path):
    parts = [AFFINE, sitk.TranslationTransform(3, (1, 2, 3))]
    (tmp_path / "a.tfm").write_text(ITK_HEADER + "".join(map(entry_of, parts)))
    vf.write(vf.read("a.tfm"), "b.h5")
    points = points_of(FIXED)
    for transform, part in zip(vf.read("b.h5"), parts, strict=True):
        assert_near(transform.move_points(through(part, points)), points)
