"""Mesh files, against VTK's readers and writers."""

import json
import re
import struct

import numpy as np
import pytest

from voxflow import Error
from voxflow_testing import Pipeline
from voxflow_testing.vtk import run_vtk, surface_from_vtk, vtk

READERS = {
    "stl": "vtkSTLReader",
    "ply": "vtkPLYReader",
    "obj": "vtkOBJReader",
    "vtk": "vtkPolyDataReader",
}
ASCII, BINARY = 1, 2


def read(path):
    return Pipeline(f'mesh = read path="{path}"').mesh("mesh").surface()


def corners(surface):
    return surface.vertices[surface.triangles]


def sphere(resolution=9, **settings):
    """Off the origin, and with normals, which readers must pass over."""
    settings |= {"ThetaResolution": resolution, "PhiResolution": resolution}
    return run_vtk("vtkSphereSource", Center=[11, -7, 3], Radius=5, **settings).GetOutput()


def save(data, path, file_type=BINARY, **settings):
    writer = "vtkSTLWriter" if path.suffix == ".stl" else "vtkPolyDataWriter"
    run_vtk(writer, data, FileName=str(path), FileType=file_type, **settings)
    return path


@pytest.fixture
def ball(tmp_path):
    return save(sphere(), tmp_path / "ball.vtk")


@pytest.mark.parametrize("encoding", ["auto", "text"])
@pytest.mark.parametrize("extension", READERS)
def test_vtk_reads_what_we_write(voxflow, tmp_path, extension, encoding):
    given, path = sphere(200), tmp_path / "new" / f"ball.{extension}"
    source = save(given, tmp_path / "ball.vtk")
    result = voxflow("apply", source, "write", f"encoding={encoding}", "-o", path)
    assert result.returncode == 0, result.stderr
    expected = surface_from_vtk(given)
    found = surface_from_vtk(run_vtk(READERS[extension], FileName=str(path)).GetOutput())
    assert np.array_equal(corners(found), corners(expected))
    assert b"SPACE=LPS" in path.read_bytes()[:80]
    assert path.read_bytes().isascii() == (encoding == "text" or extension == "obj")


def test_stl_normals_face_outwards(voxflow, ball, tmp_path):
    voxflow("apply", ball, "-o", tmp_path / "ball.stl")
    facet = np.dtype([("normal", "<f4", 3), ("points", "<f4", (3, 3)), ("attribute", "<u2")])
    facets = np.fromfile(tmp_path / "ball.stl", facet, offset=84)
    outwards = (facets["points"].mean(axis=1) - [11, -7, 3]) / 5
    np.testing.assert_allclose(np.sum(facets["normal"] * outwards, axis=1), 0.95, atol=0.05)


@pytest.mark.parametrize("file_type", [ASCII, BINARY])
def test_stl_is_read_with_shared_vertices(tmp_path, file_type):
    path = save(sphere(60), tmp_path / "ball.stl", file_type)
    expected = surface_from_vtk(run_vtk("vtkSTLReader", FileName=str(path)).GetOutput())
    assert np.array_equal(read(path).vertices, expected.vertices)
    assert np.array_equal(read(path).triangles, expected.triangles)


def test_binary_stl_may_start_with_solid(tmp_path):
    path = save(sphere(), tmp_path / "ball.stl")
    path.write_bytes(b"solid ball".ljust(80) + path.read_bytes()[80:])
    assert np.array_equal(corners(read(path)), corners(surface_from_vtk(sphere())))


def test_text_stl_may_have_several_solids_in_any_style(tmp_path):
    text = save(sphere(), tmp_path / "ball.stl", ASCII).read_text()
    (tmp_path / "TWO.STL").write_bytes((text + text.upper()).replace("\n", "\r\n").encode())
    one, two = read(tmp_path / "ball.stl"), read(tmp_path / "TWO.STL")
    assert np.array_equal(two.triangles, np.tile(one.triangles, (2, 1)))


@pytest.mark.parametrize("name", ["a.stl", "a.vtk"])
def test_text_as_people_save_it(voxflow, tmp_path, name):
    path = save(sphere(), tmp_path / name, ASCII, Header="côte gauche")
    expected, text = corners(read(path)), path.read_text("utf-8")
    for retyped in ("\ufeff" + text, text.replace("\n", " \t\r\n"), text.replace(" ", "\t")):
        path.write_bytes(retyped.encode())
        assert np.array_equal(corners(read(path)), expected)
    for content, words in (
        (text.encode("utf-16"), "UTF-16"),
        (text.replace("\n", "\r").encode(), "CR alone"),
        (re.sub(r"(?<!Version \d)\.", ",", text).encode(), "where a number should be"),
    ):
        path.write_bytes(content)
        result = voxflow("info", path)
        assert result.returncode == 1
        assert words in result.stderr


def test_joined_stl_files_with_byte_order_marks(tmp_path):
    path = save(sphere(), tmp_path / "ball.stl", ASCII)
    path.write_bytes(path.read_text().encode("utf-8-sig") * 2)
    assert len(read(path).triangles) == 2 * sphere().GetNumberOfPolys()


def with_extras(data):
    """Adds what comes before and between the lists that matter."""
    names, numbers, lines = vtk.vtkStringArray(), vtk.vtkDoubleArray(), vtk.vtkCellArray()
    for array, values in ((names, ["POINTS 1", "", "x" * 300]), (numbers, [1.5, 10])):
        array.SetName(array.GetClassName())
        for value in values:
            array.InsertNextValue(value)
        data.GetFieldData().AddArray(array)
    lines.InsertNextCell(3, [0, 1, 2])
    data.SetLines(lines)
    data.GetPoints().GetData().GetRange(-1)  # which is then written as METADATA
    data.GetPoints().GetData().SetComponentName(0, "left")
    return data


@pytest.mark.parametrize("version", [42, 51])
@pytest.mark.parametrize("file_type", [ASCII, BINARY])
@pytest.mark.parametrize(
    "make",
    [
        sphere,
        lambda: sphere(OutputPointsPrecision=vtk.vtkAlgorithm.DOUBLE_PRECISION),
        lambda: run_vtk("vtkStripper", sphere()).GetOutput(),
        lambda: run_vtk("vtkCylinderSource").GetOutput(),
        lambda: with_extras(sphere()),
    ],
    ids=["triangles", "double", "strips", "polygons", "extras"],
)
def test_legacy_vtk_is_read(tmp_path, make, file_type, version):
    path = save(make(), tmp_path / "shape.vtk", file_type, FileVersion=version)
    theirs = run_vtk("vtkPolyDataReader", FileName=str(path)).GetOutput()
    expected, found = surface_from_vtk(run_vtk("vtkTriangleFilter", theirs).GetOutput()), read(path)
    assert np.array_equal(found.vertices, expected.vertices)
    assert found.triangles.shape == expected.triangles.shape

    def area_and_volume(surface):
        a, b, c = corners(surface).astype(np.float64).transpose(1, 0, 2)
        return np.linalg.norm(np.cross(b - a, c - a), axis=1).sum(), np.sum(np.cross(a, b) * c)

    np.testing.assert_allclose(area_and_volume(found), area_and_volume(expected), rtol=1e-6)


@pytest.mark.parametrize("file_type", [ASCII, BINARY])
@pytest.mark.parametrize("name", ["ras.stl", "ras.vtk"])
def test_a_note_of_ras_is_obeyed(tmp_path, name, file_type):
    path = save(sphere(), tmp_path / name, file_type, Header="3D Slicer output. SPACE=RAS")
    expected = corners(surface_from_vtk(sphere())) * [-1, -1, 1]
    np.testing.assert_allclose(corners(read(path)), expected, atol=1e-4)  # text has six digits


@pytest.mark.parametrize("file_type", [ASCII, BINARY])
@pytest.mark.parametrize(
    ("name", "settings"),
    [("cut.stl", {}), ("cut.vtk", {"FileVersion": 42}), ("cut.vtk", {"FileVersion": 51})],
)
def test_a_file_cut_short_is_refused(tmp_path, name, settings, file_type):
    data = sphere(3, GenerateNormals=False)
    path = save(data, tmp_path / name, file_type, **settings)
    whole = path.read_bytes().rstrip()
    for length in range(len(whole) - 1):
        path.write_bytes(whole[:length])
        with pytest.raises(Error, match=name):
            read(path)


HEAD = b"# vtk DataFile Version 4.2\n\nASCII\nDATASET "
POINTS = HEAD + b"POLYDATA\nPOINTS 3 float\n0 0 0 1 0 0 0 1 0\n"


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("a.vtk", HEAD + b"UNSTRUCTURED_GRID\n", "UNSTRUCTURED_GRID"),
        ("a.vtk", HEAD + b"POLYDATA\nPOINTS 999999999999 float\n0 0 0", "ends within"),
        ("a.vtk", POINTS + b"POLYGONS 1 4\n3 0 1 3\n", "does not exist"),
        ("a.vtk", POINTS + b"POLYGONS 1 4\n3 0 1 -1\n", "does not exist"),
        ("a.vtk", POINTS + b"POLYGONS 1 4\n4 0 1 2\n", "does not fit"),
        ("a.vtk", POINTS + b"POLYGONS 2 4\n3 0 1 2\n", "does not fit"),
        ("a.vtk", POINTS + b"LINES 1 3\n2 0 1\n", "no polygons"),
        ("a.vtk", POINTS.replace(b"1 0\n", b"1,5 0\n"), "'1,5'"),
        ("a.stl", bytes(80) + struct.pack("<I", 2**32 - 1), "4294967295 triangles"),
        ("a.stl", bytes(80) + struct.pack("<I12fH", 1, *[np.nan] * 12, 0), "not a finite"),
        ("a.ply", b"ply\n", "only from .stl and .vtk"),
    ],
)
def test_a_bad_file_is_refused(voxflow, tmp_path, name, content, fault):
    (tmp_path / name).write_bytes(content)
    result = voxflow("apply", tmp_path / name, "-o", tmp_path / "out.obj")
    assert result.returncode == 1
    assert name in result.stderr
    assert fault in result.stderr
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize(
    ("words", "fault"),
    [
        ("ball.vtk -o out.nii", "mesh-to-mask"),
        ("ball.vtk gaussian sigma=1 -o out.nii", "of the kind mesh"),
        ("ball.vtk spacing=2 -o out.stl", "spacing= is for an image"),
        ("ball.vtk write encoding=gzip -o out.stl", "raw or text"),
        ("ball.vtk smooth-mesh iterations=@read.count -o out.stl", "no columns"),
        ("zeros.raw size=2,2,4 type=uint8 -o out.stl", "'surface'"),
        ("zeros.raw size=2,2,4 type=uint8 smooth-mesh -o out.stl", "of the kind image"),
        ("zeros.raw size=2,2,2,2 type=uint8 surface -o out.stl", "'frame'"),
    ],
)
def test_a_wrong_command_says_what_to_do(voxflow, ball, words, fault):
    (ball.parent / "zeros.raw").write_bytes(bytes(16))
    result = voxflow("apply", *words.split(), cwd=ball.parent)
    assert result.returncode == 2
    assert fault in result.stderr


@pytest.mark.parametrize("line", ["write data path=a.stl", "write data path=a.nii", "surface data"])
def test_an_unset_path_may_be_of_either_kind(voxflow, tmp_path, line):
    (tmp_path / "a.flow").write_text(f"param input\ndata = read path=$input\nlast = {line}\n")
    result = voxflow("check", tmp_path / "a.flow")
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("encoding", ["raw", "text"])
@pytest.mark.parametrize("name", ["empty.stl", "empty.vtk"])
def test_an_empty_mesh_comes_back(voxflow, tmp_path, name, encoding):
    (tmp_path / "in.stl").write_bytes(bytes(84))
    voxflow("apply", "in.stl", "write", f"encoding={encoding}", "-o", name, cwd=tmp_path)
    assert read(tmp_path / name).triangles.shape == (0, 3)


def test_info_describes_a_mesh(voxflow, ball):
    surface = surface_from_vtk(sphere())
    assert json.loads(voxflow("info", ball, "--json").stdout) == {
        "format": "VTK",
        "vertices": len(surface.vertices),
        "triangles": len(surface.triangles),
        "min": pytest.approx(surface.vertices.min(axis=0)),
        "max": pytest.approx(surface.vertices.max(axis=0)),
    }
