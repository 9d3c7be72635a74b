"""Images and meshes to and from NumPy."""

import copy
import gc
import pickle

import numpy as np
import pytest

import voxflow as vf
from voxflow_testing import PIXEL_TYPES
from voxflow_testing.itk import sitk

LAYOUTS = {
    "plain": lambda a: a,
    "fortran": np.asfortranarray,
    "reversed": lambda a: a[::-1, ::2, ::-3],
    "big-endian": lambda a: a.astype(a.dtype.newbyteorder(">")),
    "broadcast": lambda a: np.broadcast_to(a[0], a.shape),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("pixel_type", PIXEL_TYPES)
def test_any_array_reaches_a_file_as_it_is(voxels, pixel_type, layout):
    array = LAYOUTS[layout]((voxels / 2).astype(pixel_type))
    vf.write(vf.Image(array), "a.mha")
    stored = sitk.GetArrayFromImage(sitk.ReadImage("a.mha"))
    assert stored.dtype == pixel_type
    assert np.array_equal(stored, array)


def test_bool_and_half_floats_are_widened():
    odd_bools = np.array([[0, 1], [2, 255]], np.uint8).view(bool)
    assert np.asarray(vf.Image(odd_bools)).tolist() == [[0, 1], [1, 1]]
    assert vf.Image(np.ones((2, 2), np.float16)).dtype == np.float32


def test_changing_the_array_leaves_the_image(voxels):
    image, before = vf.Image(voxels), voxels.copy()
    voxels[:] = 0
    assert np.array_equal(image, before)


def test_asarray_is_a_view_that_cannot_be_written(scan):
    view = np.asarray(scan)
    assert np.shares_memory(view, np.asarray(scan, copy=False))
    with pytest.raises(ValueError, match="read-only"):
        view[0] = 0
    with pytest.raises(ValueError, match="WRITEABLE"):
        view.flags.writeable = True
    own = np.array(scan)
    assert own.flags.writeable and not np.shares_memory(own, view)


def test_a_view_outlives_its_image(voxels):
    view = np.asarray(vf.Image(voxels))[2:]
    gc.collect()
    others = [vf.Image(np.zeros_like(voxels)) for _ in range(8)]  # these would reuse its memory
    assert np.array_equal(view, voxels[2:]) and len(others) == 8


def test_an_image_outlives_its_file(scan, voxels):
    vf.write(scan, "a.nii")
    image = vf.read("a.nii")
    with open("a.nii", "r+b") as file:  # noqa: PTH123
        file.truncate(0)
    assert np.array_equal(image, voxels)


def test_stated_geometry_reaches_a_file():
    turned = (0, -1, 0, 1, 0, 0, 0, 0, 1)
    image = vf.Image(np.ones((2, 3, 4, 5)), spacing=(1, 2, 3), direction=turned, vector=True)
    vf.write(vf.Image(np.zeros(image.shape), like=image, origin=(7, 8, 9)), "a.nrrd")
    stored = sitk.ReadImage("a.nrrd")
    assert (stored.GetSize(), stored.GetNumberOfComponentsPerPixel()) == ((4, 3, 2), 5)
    assert (stored.GetSpacing(), stored.GetOrigin()) == ((1, 2, 3), (7, 8, 9))
    assert stored.GetDirection() == turned


@pytest.mark.parametrize(
    ("array", "keys", "message"),
    [
        (np.ones(5), {}, "no 2D or 3D image"),
        (np.ones((2, 3, 4, 5)), {}, "vector=True"),
        (np.ones((0, 3)), {}, "no 2D or 3D image"),
        (np.ones((2, 2), complex), {}, "cannot hold complex128"),
        (np.ma.masked_equal(np.eye(2), 0), {}, "masked"),
        (np.ones((2, 2, 2)), {"spacing": (1, 1)}, "each of the 3 axes"),
        (np.ones((2, 2)), {"spacing": (1, -1)}, "positive"),
        (np.ones((2, 2)), {"origin": (0, np.nan)}, "not finite"),
        (np.ones((2, 2)), {"direction": 2 * np.eye(2)}, "unit vectors"),
        (np.ones((2, 2)), {"direction": (1, 1, 0, 0)}, "singular"),
        (np.ones((2, 2, 2)), {"time_step": -1}, "time_step"),
    ],
)
def test_bad_arrays_are_refused(array, keys, message):
    with pytest.raises((TypeError, ValueError), match=message):
        vf.Image(array, **keys)


def test_a_transposed_array_does_not_fit_its_model(scan, voxels):
    with pytest.raises(ValueError, match=r"\(15, 12, 9\) does not fit \(9, 12, 15\)"):
        vf.Image(voxels.T, like=scan)


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda a: pickle.loads(pickle.dumps(a))]
)
def test_copies_and_pickles(voxels, clone):
    image = clone(vf.Image(voxels, spacing=(2, 3), origin=(1, 2, 3), time_step=2, labels=True))
    gc.collect()
    assert np.array_equal(image, voxels)
    assert (image.size, image.spacing, image.origin) == ((15, 12), (2, 3, 1), (1, 2, 3))
    assert image.time_step == 2 and image.labels
    assert clone(vf.Mesh(np.eye(3), [[0, 2, 1]])).triangles.tolist() == [[0, 2, 1]]


def test_the_patient_stays_out_of_metadata_and_pickles(voxels):
    import pydicom

    vf.write(vf.Image(voxels[:1].astype(np.int16)), "a.dcm")
    stored = pydicom.dcmread("a.dcm")
    stored.PatientName = "Secret^Name"
    stored.save_as("a.dcm")
    image = vf.read("a.dcm")
    assert image.metadata and "Secret" not in repr(image.metadata)
    assert b"Secret" not in pickle.dumps(image)
    assert pickle.loads(pickle.dumps(image)).metadata == image.metadata
    vf.write(vf.Image(np.asarray(image) + 1, like=image), "b.dcm")
    assert pydicom.dcmread("b.dcm").PatientName == "Secret^Name"


def test_a_mesh_from_arrays():
    corners = [[0, 0, 0], [10, 0, 0], [0, 10, 0], [0, 0, 60]]
    faces = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]
    mesh = vf.Mesh(corners, faces)
    assert vf.mesh_stats(mesh)["volume_ml"] == pytest.approx([1])
    vf.write(mesh, "a.vtk")
    stored = vf.read("a.vtk")
    assert stored.vertices[stored.triangles].tolist() == np.array(corners)[faces].tolist()
    assert not stored.vertices.flags.writeable
    with pytest.raises(ValueError, match="integers from 0 to 3"):
        vf.Mesh(corners, [[0, 1, 4]])


def test_an_empty_mesh_has_empty_arrays():
    mesh = vf.surface(vf.Image(np.zeros((4, 4, 4), bool)))
    assert mesh.vertices.shape == mesh.triangles.shape == (0, 3)


def test_an_image_is_not_compared_with_a_number(scan, voxels):
    with pytest.raises(TypeError, match=r"numpy\.asarray"):
        voxels[scan == 1]
    assert scan in {scan} and scan != vf.Image(voxels)
