"""To and from SimpleITK and nibabel, against the files that those libraries write and read."""

import itertools

import nibabel
import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import voxflow as vf
from voxflow_testing.itk import sitk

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


@pytest.mark.parametrize("order", list(itertools.permutations(range(3))), ids=str)
def test_a_voxel_keeps_its_place_in_every_orientation(order, voxels):
    for signs in itertools.product((1, -1), repeat=3):
        affine = nibabel.affines.from_matvec((OBLIQUE * (1, 2, 3))[:, order] * signs, (5, 6, 7))
        itk_image = vf.to_simpleitk(vf.from_nibabel(nibabel.Nifti1Image(voxels, affine)))
        assert itk_image[1, 2, 3] == voxels[1, 2, 3]
        in_lps = (affine @ (1, 2, 3, 1))[:3] * (-1, -1, 1)
        np.testing.assert_allclose(itk_image.TransformIndexToPhysicalPoint((1, 2, 3)), in_lps)
        back = vf.to_nibabel(vf.from_simpleitk(itk_image))
        np.testing.assert_allclose([back.get_sform(), back.get_qform()], [affine] * 2, atol=1e-4)


def test_images_of_other_libraries_do_not_pass_for_ours_or_for_arrays(voxels):
    itk_image, nifti = sitk.GetImageFromArray(voxels), nibabel.Nifti1Image(voxels, np.eye(4))
    for other, remedy in ((itk_image, "from_simpleitk"), (nifti, "from_nibabel")):
        for function in (vf.Image, vf.to_nibabel, vf.to_simpleitk):
            with pytest.raises(TypeError, match=f"convert it with {remedy}"):
                function(other)
        with pytest.raises(TypeError, match=f"convert it with {remedy}"):
            vf.Image(voxels, like=other)
    with pytest.raises(TypeError, match="convert it with from_nibabel"):
        vf.from_simpleitk(nifti)
    with pytest.raises(TypeError, match="takes a nibabel image, not str"):
        vf.from_nibabel("a.nii")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("shape", [(4, 5, 6), (4, 4, 4)])
def test_an_array_in_the_order_of_nibabel_is_noticed(shape):
    nibabel.save(nibabel.Nifti1Image(np.random.default_rng(4).random(shape), np.eye(4)), "a.nii")
    scan, theirs = vf.read("a.nii"), nibabel.load("a.nii").get_fdata()
    with pytest.raises((ValueError, vf.FilterWarning), match=r"nibabel's needs \.T"):
        vf.Image(theirs, like=scan)
    assert np.array_equal(vf.Image(theirs.T, like=scan), scan)


def test_a_doubtful_left_and_right_get_a_warning(voxels):
    nifti = nibabel.Nifti1Image(voxels, np.eye(4))
    nifti.header.set_qform(np.diag([-1, 1, 1, 1]), "scanner")
    with pytest.warns(vf.FilterWarning, match="disagree"):
        assert vf.from_nibabel(nifti).direction[0] == -1
    with pytest.warns(vf.FilterWarning, match="left and right"):
        vf.from_nibabel(nibabel.AnalyzeImage(voxels, np.eye(4)))


@pytest.mark.parametrize("intent", ["displacement vector", "vector"])
def test_displacements_are_in_lps_as_in_itk(intent):
    nifti = nibabel.Nifti1Image(np.random.default_rng(5).random((4, 5, 6, 1, 3)), np.eye(4))
    nifti.header.set_intent(intent)
    nibabel.save(nifti, "a.nii")
    assert np.array_equal(vf.from_nibabel(nifti), sitk.GetArrayFromImage(sitk.ReadImage("a.nii")))


def test_an_inverse_deformation_of_spm_is_known_by_its_description():
    nifti = nibabel.Nifti1Image(np.ones((2, 2, 2, 1, 3), np.float32), np.eye(4))
    nifti.header["descrip"] = "Inverse Deformation"
    assert vf.from_nibabel(nifti).metadata["vector_convention"] == "SPM"


@pytest.mark.parametrize(
    ("intent", "name", "convention"),
    [(1006, "", "RAS"), (2006, "", "FSL"), (1007, "Mapping", "SPM")],
)
def test_the_convention_of_a_field_survives_conversions(intent, name, convention):
    nifti = nibabel.Nifti1Image(np.ones((2, 2, 2, 1, 3), np.int16), np.eye(4))
    nifti.header["intent_code"], nifti.header["intent_name"] = intent, name
    field = vf.from_nibabel(nifti)
    assert (np.asarray(field) == 1).all()
    nibabel.save(nifti, "a.nii")
    nibabel.save(vf.to_nibabel(field), "b.nii")
    fields = [field, vf.read("b.nii"), vf.from_simpleitk(vf.to_simpleitk(field))]
    if intent == 1007:
        fields.append(vf.from_simpleitk(sitk.ReadImage("a.nii")))
    assert {each.metadata["vector_convention"] for each in fields} == {convention}


def test_an_unknown_space_stays_unknown(voxels):
    nibabel.save(nibabel.Nifti1Image(voxels, None), "a.nii")
    with pytest.warns(vf.FilterWarning, match="left and right"):
        image = vf.from_nibabel(nibabel.load("a.nii"))
    nibabel.save(vf.to_nibabel(image), "b.nii")
    vf.write(vf.from_simpleitk(sitk.ReadImage("a.nii")), "c.nii")
    for name in ("b.nii", "c.nii"):
        assert nibabel.load(name).header["sform_code"] == 0
        np.testing.assert_array_equal(nibabel.load(name).affine, nibabel.load("a.nii").affine)


def test_an_affine_that_contradicts_pixdim_is_refused(voxels):
    nifti = nibabel.Nifti1Image(voxels, np.eye(4))
    nifti.header["pixdim"][1:4] = 0.8, 0.8, 0.5
    with pytest.raises(ValueError, match="pixdim"):
        vf.from_nibabel(nifti)


def test_a_series_whose_first_axis_may_be_time_is_refused():
    with pytest.raises(ValueError, match="which axis is time"):
        vf.from_nibabel(nibabel.Minc1Image(np.ones((2, 3, 4, 5)), np.eye(4)))


def test_unused_bits_of_the_units_are_ignored(voxels):
    nifti = nibabel.Nifti1Image(voxels, np.eye(4))
    nifti.header["xyzt_units"] = 64 + 3
    assert vf.from_nibabel(nifti).spacing == (0.001, 0.001, 0.001)


def test_rare_images_of_simpleitk(voxels):
    complex_image = sitk.GetImageFromArray(voxels + np.complex64(2j))
    assert np.array_equal(vf.from_simpleitk(complex_image), np.stack([voxels, voxels * 0 + 2], -1))
    assert np.array_equal(vf.from_simpleitk(sitk.Compose([sitk.GetImageFromArray(voxels)])), voxels)
    series = sitk.GetImageFromArray(np.stack([voxels, voxels]), isVector=False)
    series.SetDirection(np.diag([1.0, 1, 1, -1]).ravel())
    with pytest.raises(ValueError, match="runs backwards"):
        vf.from_simpleitk(series)


def test_importing_needs_no_other_library(python):
    code = "import sys, voxflow; print({'SimpleITK', 'nibabel', 'vtkmodules'} & set(sys.modules))"
    assert python(code).communicate() == ("set()\n", "")
