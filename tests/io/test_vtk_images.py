"""VTK's legacy and XML images, against VTK and ITK."""

import numpy as np
import pytest

from image_files import OBLIQUE, TYPES, Picture, noise, placement, read_with_itk, write_with_itk
from voxflow_testing.itk import LazyModule
from voxflow_testing.vtk import vtk

arrays = LazyModule("vtkmodules.util.numpy_support")
SPACING, ORIGIN = (0.7, 1.25, 3), (-31.5, 12.25, 104)

# The legacy format has no direction.
DIRECTIONS = {"a.vtk": np.eye(3), "a.vti": OBLIQUE}


def as_vtk(voxels, first=(0, 0, 0), of_cells=False, direction=OBLIQUE):
    image = vtk.vtkImageData()
    last = np.add(first, voxels.shape[2::-1]) - (not of_cells)
    image.SetExtent(np.ravel([first, last], "F"))
    image.SetSpacing(SPACING)
    image.SetOrigin(ORIGIN)
    image.SetDirectionMatrix(direction.ravel())
    array = arrays.numpy_to_vtk(voxels.reshape(np.prod(voxels.shape[:3]), -1), deep=True)
    array.SetName("the values")
    (image.GetCellData() if of_cells else image.GetPointData()).SetScalars(array)
    return image


def save(path, image, *settings):
    writer = (
        vtk.vtkXMLImageDataWriter() if path.suffix == ".vti" else vtk.vtkStructuredPointsWriter()
    )
    writer.SetFileName(str(path))
    writer.SetInputData(image)
    if path.suffix == ".vti":
        writer.SetBlockSize(64)
    for setting in settings:
        getattr(writer, setting)()
    assert writer.Write()
    return path


def load(path):
    reader = (
        vtk.vtkXMLImageDataReader() if path.suffix == ".vti" else vtk.vtkStructuredPointsReader()
    )
    reader.SetFileName(str(path))
    reader.Update()
    image = reader.GetOutput()
    values = arrays.vtk_to_numpy(image.GetPointData().GetScalars())
    matrix = np.reshape(image.GetIndexToPhysicalMatrix().GetData(), (4, 4))
    return Picture(values.reshape(image.GetDimensions()[::-1] + values.shape[1:]), matrix)


@pytest.mark.parametrize("name", ["a.vtk", "a.vti"])
@pytest.mark.parametrize("dtype", TYPES)
def test_every_type_both_ways(files, name, dtype):
    picture = Picture(noise((3, 4, 5), dtype), placement(DIRECTIONS[name]))
    settings = ["SetFileTypeToBinary"] if name == "a.vtk" else []
    source = save(files / name, as_vtk(picture.voxels), *settings)
    read_with_itk(files.convert(source, "a.mha")).assert_equals(picture)
    load(files.convert("a.mha", f"b{name}")).assert_equals(picture)


@pytest.mark.parametrize(
    "settings",
    [
        "SetDataModeToAscii",
        "SetDataModeToBinary",
        "SetDataModeToBinary SetCompressorTypeToNone SetByteOrderToBigEndian",
        "SetCompressorTypeToNone SetHeaderTypeToUInt64",
        "EncodeAppendedDataOff SetHeaderTypeToUInt64 SetByteOrderToBigEndian",
        "EncodeAppendedDataOff SetCompressorTypeToNone SetByteOrderToBigEndian",
    ],
)
def test_xml_encodings_of_an_active_array_that_is_not_the_first(files, settings):
    voxels = noise((3, 4, 5, 2))
    image = as_vtk(noise((3, 4, 5), "float32"))
    array = arrays.numpy_to_vtk(voxels.reshape(-1, 2))
    array.SetName("second")
    image.GetPointData().AddArray(array)
    image.GetPointData().SetActiveScalars("second")
    files.read(save(files / "a.vti", image, *settings.split())).assert_equals(Picture(voxels))
    assert "2 arrays" in files.warnings


@pytest.mark.parametrize("name", ["a.vtk", "a.vti"])
@pytest.mark.parametrize("of_cells", [False, True])
def test_an_extent_that_starts_elsewhere(files, name, of_cells):
    voxels = noise((3, 4, 5))
    image, origin = as_vtk(voxels, (2, -3, 4), of_cells, DIRECTIONS[name]), [0.0] * 3
    image.TransformContinuousIndexToPhysicalPoint(np.add((2, -3, 4), of_cells / 2), origin)
    settings = ["WriteExtentOn"] if name == "a.vtk" else []
    expected = Picture(voxels, placement(DIRECTIONS[name], origin=origin))
    files.read(save(files / name, image, *settings)).assert_equals(expected)


@pytest.mark.parametrize(("shape", "dtype"), [((3, 4, 5, 3), "uint8"), ((3, 4, 5), "int16")])
def test_legacy_text(files, shape, dtype):
    picture = Picture(noise(shape, dtype), placement(np.eye(3)))
    files.read(save(files / "a.vtk", as_vtk(picture.voxels))).assert_equals(picture)
    files.run("a = read path=a.vtk", "write a path=b.vtk encoding=text")
    load(files / "b.vtk").assert_equals(picture)


def test_a_legacy_file_of_an_oblique_grid_claims_no_space(files):
    files.convert(write_with_itk(Picture(noise((3, 4, 5))), files / "a.mha"), "a.vtk")
    assert "no direction" in files.warnings
    assert files.info("a.vtk")["metadata"]["nifti_space"] == "assumed"


@pytest.mark.parametrize("shape", [(3, 4, 5), (3, 4, 5, 3)])
def test_legacy_files_of_itk(files, shape):
    picture = Picture(noise(shape, "float32"), placement(np.eye(3)))
    source = write_with_itk(picture, files / "a.vtk", vector=len(shape) == 4)
    files.read(source).assert_equals(picture)
    read_with_itk(files.convert(source, "b.vtk")).assert_equals(picture)
    assert not files.warnings


@pytest.mark.parametrize("name", ["a.vtk", "a.vti"])
def test_labels_and_the_space_are_kept_and_frames_refused(files, name):
    np.save(files / "a.npy", noise((3, 4, 5)))
    info = files.info(files.convert("a.npy", name, "labels=true"))
    assert info["labels"]
    assert info["metadata"]["nifti_space"] == "assumed"
    np.save(files / "a.npy", noise((2, 3, 4, 5)))
    assert "one frame" in files.refuse("apply", "a.npy", "-o", name)


def test_xml_that_is_damaged_or_not_supported(files, refusal):
    image = as_vtk(noise((3, 4, 5)))
    assert "LZ4" in refusal(save(files / "a.vti", image, "SetCompressorTypeToLZ4").name)
    content = save(files / "a.vti", image, "EncodeAppendedDataOff").read_bytes()
    assert "damaged" in refusal("a.vti", content[:-60] + bytes(8) + content[-52:])
    assert "claims" in refusal("a.vti", content.replace(b"0 4 0 3 0 2", b"0 9999 0 9999 0 999"))
    assert "pieces" in refusal("a.vti", content.replace(b' Extent="0 4', b' Extent="0 2'))
