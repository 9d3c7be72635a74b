"""To and from SimpleITK and nibabel, against the files that those libraries write and read."""

import nibabel
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import voxflow as vf
from voxflow.itk import sitk

OBLIQUE = Rotation.from_euler("xyz", (20, -35, 50), degrees=True).as_matrix()
IN_PLANE = Rotation.from_euler("z", 25, degrees=True).as_matrix()[:2, :2]
# The array's shape, its axes in space, and whether it has components.
KINDS = {
    "volume": ((4, 5, 6), 3, False),
    "vectors": ((4, 5, 6, 3), 3, True),
    "frames": ((2, 4, 5, 6), 3, False),
    "vector frames": ((2, 4, 5, 6, 3), 3, True),
    "plane": ((5, 6), 2, False),
    "vector plane": ((5, 6, 2), 2, True),
}


@pytest.fixture(params=[(kind, hand) for kind in KINDS for hand in (1, -1)], ids=str)
def itk_image(request):
    """Oblique, and right- or left-handed."""
    kind, hand = request.param
    shape, space, vector = KINDS[kind]
    array = np.random.default_rng(1).normal(size=shape).astype(np.float32)
    image = sitk.GetImageFromArray(array, isVector=vector)
    axes = image.GetDimension()
    direction = np.eye(axes)
    direction[:space, :space] = OBLIQUE if space == 3 else IN_PLANE
    direction[:, 1] *= hand
    image.SetDirection(direction.ravel().tolist())
    image.SetSpacing((0.5, 1.25, 3, 2.5)[:axes])
    image.SetOrigin((11, -22, 33, 0)[:axes])
    return image


def assert_same_for_itk(one, other):
    assert (one.GetSize(), one.GetPixelID()) == (other.GetSize(), other.GetPixelID())
    assert np.array_equal(sitk.GetArrayViewFromImage(one), sitk.GetArrayViewFromImage(other))
    for part in ("GetSpacing", "GetOrigin", "GetDirection"):
        np.testing.assert_allclose(getattr(one, part)(), getattr(other, part)(), atol=1e-5)


def test_from_simpleitk(itk_image):
    vf.write(vf.from_simpleitk(itk_image), "a.nii")
    assert_same_for_itk(sitk.ReadImage("a.nii"), itk_image)


def test_to_simpleitk(itk_image):
    sitk.WriteImage(itk_image, "a.nii")
    assert_same_for_itk(vf.to_simpleitk(vf.read("a.nii")), itk_image)


def test_from_nibabel(itk_image):
    sitk.WriteImage(itk_image, "a.nii")
    assert_same_for_itk(vf.to_simpleitk(vf.from_nibabel(nibabel.load("a.nii"))), itk_image)


def test_to_nibabel(itk_image):
    sitk.WriteImage(itk_image, "theirs.nii")
    ours, theirs = vf.to_nibabel(vf.from_simpleitk(itk_image)), nibabel.load("theirs.nii")
    assert np.array_equal(ours.dataobj, theirs.dataobj)
    np.testing.assert_allclose(ours.affine, theirs.affine, atol=1e-5)
    nibabel.save(ours, "ours.nii")
    assert_same_for_itk(sitk.ReadImage("ours.nii"), itk_image)


@pytest.mark.parametrize("frames", [(), (2,)])
def test_a_tilted_slice_keeps_its_place(frames):
    array = np.random.default_rng(2).random((*frames, 5, 6))
    keys = {"spacing": (2, 3), "origin": (1, 2, 3), "direction": OBLIQUE}
    image = vf.Image(array, time_step=1 if frames else None, **keys)
    place = (1, 2, 3) + OBLIQUE @ (2 * 4, 3 * 1, 0)
    index = (4, 1, 0, 1)[: 3 + len(frames)]
    value = array[(1,) * len(frames) + (1, 4)]

    itk_image, nifti = vf.to_simpleitk(image), vf.to_nibabel(image)
    assert itk_image[index] == nifti.dataobj[index] == value
    np.testing.assert_allclose(itk_image.TransformIndexToPhysicalPoint(index)[:3], place)
    np.testing.assert_allclose(nifti.affine @ (4, 1, 0, 1), (*place * (-1, -1, 1), 1))


def test_colours_pass_through_nibabel():
    array = np.random.default_rng(3).integers(0, 256, (4, 5, 6, 3), np.uint8)
    sitk.WriteImage(sitk.GetImageFromArray(array), "theirs.nii")
    assert np.array_equal(vf.from_nibabel(nibabel.load("theirs.nii")), array)
    nifti = vf.to_nibabel(vf.Image(array, vector=True))
    assert np.array_equal(nifti.dataobj["G"], array[..., 1].T)
    assert np.array_equal(vf.from_nibabel(nifti), array)


def test_nibabel_units_scaling_labels_space_and_shear():
    stored = np.arange(48, dtype=np.int16).reshape(2, 3, 4, 2)
    sheared = np.array([[100, 50, 0, 1000], [0, 200, 0, 0], [0, 0, 300, 0], [0, 0, 0, 1]])
    nifti = nibabel.Nifti1Image(stored, sheared)
    nifti.header.set_xyzt_units("micron", "msec")
    nifti.header["pixdim"][4] = 250
    nifti.header.set_slope_inter(2, 10)
    nifti.header.set_intent("label")
    nifti.header.set_sform(sheared, "mni")
    nibabel.save(nifti, "a.nii")

    image = vf.from_nibabel(nibabel.load("a.nii"))
    assert np.array_equal(image, 2 * stored.T + 10)
    assert image.labels and image.time_step == 0.25
    back = vf.to_nibabel(image)
    np.testing.assert_allclose(back.affine[:3], sheared[:3] / 1000)
    assert (back.header["sform_code"], back.header["qform_code"]) == (4, 0)
    assert back.header.get_intent()[0] == "label"


def test_an_image_of_nibabel_without_a_place():
    nifti = nibabel.Nifti1Image(np.ones((2, 2, 2)), None)
    with pytest.raises(ValueError, match="no affine"):
        vf.from_nibabel(nifti)
    nibabel.save(nifti, "a.nii")
    with pytest.warns(vf.FilterWarning, match="left and right"):
        vf.from_nibabel(nibabel.load("a.nii"))


def test_importing_needs_no_other_library(python):
    code = "import sys, voxflow; print({'SimpleITK', 'nibabel', 'vtkmodules'} & set(sys.modules))"
    assert python(code).communicate() == ("set()\n", "")
