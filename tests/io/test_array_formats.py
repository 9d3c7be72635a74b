"""MGH, MRC and NumPy files, against nibabel, mrcfile, ITK and NumPy."""

import struct

import mrcfile
import nibabel
import numpy as np
import pytest

from image_files import (
    RAS_TO_LPS,
    TYPES,
    Picture,
    noise,
    placement,
    read_with_itk,
    read_with_nibabel,
    write_with_itk,
)

ANGSTROM = 1e-7


def save_mgh(path, picture):
    image = nibabel.MGHImage(picture.voxels.T, RAS_TO_LPS @ picture.matrix)
    image.header["tr"] = 1500
    nibabel.save(image, path)
    return path


@pytest.mark.parametrize("name", ["a.mgh", "a.mgz"])
@pytest.mark.parametrize("dtype", ["uint8", "int16", "uint16", "int32", "float32"])
def test_mgh_both_ways(files, name, dtype):
    picture = Picture(noise((3, 4, 5), dtype))
    files.read(save_mgh(files / name, picture)).assert_equals(picture)
    read_with_nibabel(files.convert("as-read.nii", f"b{name}")).assert_equals(picture)


def test_mgz_frames_that_are_compressed_in_many_chunks(files):
    picture = Picture(noise((3, 40, 128, 128), "float32").round(-3))
    written = files.convert(save_mgh(files / "a.mgh", picture), "b.mgz")
    read_with_nibabel(written).assert_equals(picture)
    assert nibabel.load(written).header["tr"] == 1500
    assert files.info(written)["time_step"] == 1.5
    files.read(written).assert_equals(picture)


def test_what_an_mgh_header_says_beside_the_grid(files):
    content = bytearray(save_mgh(files / "a.mgh", Picture(noise((3, 4, 5)))).read_bytes())
    content[28:30] = bytes(2)
    (files / "a.mgh").write_bytes(content)
    assert nibabel.aff2axcodes(RAS_TO_LPS @ files.read("a.mgh").matrix) == tuple("LIA")
    assert files.info("a.mgh")["metadata"]["nifti_space"] == "assumed"
    (files / "a.mgh").write_bytes(b"\0\0\1\1" + content[4:])
    assert files.info("a.mgh")["labels"]
    (files / "a.mgh").write_bytes(b"\0\0\3\1" + content[4:])
    assert "warp" in files.refuse("info", "a.mgh")


def test_types_that_a_format_lacks_are_widened_or_refused(files):
    signed, unsigned = noise((3, 4, 5), "int8"), noise((3, 4, 5), "uint8")
    written = files.convert(write_with_itk(Picture(signed), files / "a.mha"), "a.mgz")
    read_with_nibabel(written).assert_equals(Picture(signed.astype("int16")))
    written = files.convert(write_with_itk(Picture(unsigned), files / "a.mha"), "a.mrc")
    np.testing.assert_array_equal(mrcfile.read(written), unsigned)
    assert "no direction" in files.warnings
    write_with_itk(Picture(noise((3, 4, 5), "float64")), files / "a.mha")
    write_with_itk(Picture(noise((3, 4, 5, 2))), files / "b.mha", vector=True)
    for name in ("b.mgz", "b.mrc"):
        assert "cast type=float32" in files.refuse("apply", "a.mha", "-o", name)
        assert "one component" in files.refuse("apply", "b.mha", "-o", name)


def save_mrc(path, voxels, **fields):
    with mrcfile.new(path, voxels, overwrite=True) as file:
        file.voxel_size = (2, 3, 5)
        for name, value in fields.items():
            file.header[name] = value
    return path


@pytest.mark.parametrize("dtype", ["int8", "int16", "uint16", ">f4"])
def test_mrc_both_ways(files, dtype):
    voxels = noise((3, 4, 5), dtype)
    source = save_mrc(files / "a.mrc", voxels, origin=(10, -20, 30))
    np.testing.assert_array_equal(files.read(source).voxels, voxels)
    info = files.info(source)
    np.testing.assert_allclose(info["spacing"], np.multiply((2, 3, 5), ANGSTROM))
    np.testing.assert_allclose(info["origin"], np.multiply((10, -20, 30), ANGSTROM))
    written = files.convert(source, "b.mrc")
    assert mrcfile.validate(written)
    wide = voxels.astype("int16") if dtype == "int8" else voxels
    expected = Picture(wide, placement(np.eye(3), (2, 3, 5), (10, -20, 30)))
    read_with_itk(written).assert_equals(expected)


@pytest.mark.parametrize("shape", [(3, 1, 4, 5), (2, 3, 4, 5)])
def test_stacks_in_mrc_are_frames(files, shape):
    voxels = noise(shape)
    with mrcfile.new(files / "a.mrcs", voxels.squeeze()) as file:
        if shape[1] == 1:
            file.set_image_stack()
    np.testing.assert_array_equal(files.read("a.mrcs").voxels, voxels, strict=True)
    written = mrcfile.read(files.convert("a.mrcs", "b.mrc"))
    np.testing.assert_array_equal(written, voxels.squeeze(), strict=True)


def test_a_crystal_s_map_with_swapped_axes_and_an_oblique_cell(files):
    fields = {"mapc": 3, "mapr": 1, "maps": 2, "nxstart": 7, "cellb": (80, 100, 120)}
    info = files.info(save_mrc(files / "a.map", noise((3, 4, 5)), **fields))
    z, x, y = np.reshape(info["direction"], (3, 3)).T
    np.testing.assert_allclose(np.degrees(np.arccos([y @ z, x @ z, x @ y])), (80, 100, 120))
    np.testing.assert_allclose(x, (1, 0, 0))
    np.testing.assert_allclose(info["spacing"], np.multiply((5, 2, 3), ANGSTROM))
    np.testing.assert_allclose(info["origin"], 7 * 5 * ANGSTROM * z)


def test_unsigned_bytes_and_other_modes_of_mrc(files):
    for voxels, vector in (noise((3, 4, 5), "uint8"), False), (noise((3, 4, 5, 3), "uint8"), True):
        source = write_with_itk(Picture(voxels), files / "a.mrc", vector=vector)
        np.testing.assert_array_equal(files.read(source).voxels, voxels, strict=True)
    content = bytearray(save_mrc(files / "a.mrc", noise((3, 4, 5), "int8")).read_bytes())
    struct.pack_into("<2i", content, 152, 1146047817, 0)
    (files / "a.mrc").write_bytes(content)
    assert files.info("a.mrc")["type"] == "uint8"
    assert "float16" in files.refuse("info", save_mrc(files / "a.mrc", np.ones((2, 2), "f2")))


@pytest.mark.parametrize("dtype", [*TYPES, ">i2", "bool"])
def test_numpy_types(files, dtype):
    voxels = noise((3, 4, 5), "int8").astype(dtype)
    np.save(files / "a.npy", voxels)
    assert files.info("a.npy")["size"] == [5, 4, 3]
    written = np.load(files.convert("a.npy", "b.npy"))
    np.testing.assert_array_equal(written, voxels)
    assert written.dtype.name == voxels.dtype.name.replace("bool", "uint8")
    assert not files.warnings


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize(
    ("shape", "size", "components"),
    [
        ((6, 7), [7, 6], 1),
        ((6, 7, 3), [7, 6], 3),
        ((2, 3, 6, 7), [7, 6, 3, 2], 1),
        ((5, 6, 7, 2), [7, 6, 5], 2),
        ((2, 3, 4, 5, 6), [5, 4, 3, 2], 6),
    ],
)
def test_numpy_axes(files, order, shape, size, components):
    voxels = np.asarray(noise(shape), order=order)
    with (files / "a.npy").open("wb") as file:
        np.lib.format.write_array(file, voxels, version=(2, 0))
    info = files.info("a.npy")
    assert (info["size"], info["components"]) == (size, components)
    np.testing.assert_array_equal(np.load(files.convert("a.npy", "b.npy")), voxels, strict=True)


def test_what_numpy_cannot_keep_gets_a_warning(files):
    voxels = noise((3, 4, 5, 6))
    source = write_with_itk(Picture(voxels), files / "a.mha", vector=True)
    np.testing.assert_array_equal(np.load(files.convert(source, "a.npy")), voxels, strict=True)
    assert "no spacing" in files.warnings
    assert "names no axes" in files.warnings


@pytest.mark.parametrize("dtype", ["f2", "c8", "O", "U3", "i2,i2"])
def test_numpy_types_that_are_no_voxels(files, dtype):
    np.save(files / "a.npy", np.zeros((2, 3), dtype))
    assert "not supported" in files.refuse("info", "a.npy")


@pytest.mark.parametrize("name", ["a.mgh", "a.mgz", "a.mrc", "a.npy", "a.vtk", "a.vti", "a.bmp"])
def test_damaged_files(files, refusal, name):
    np.save(files / "in.npy", noise((50, 60), "uint8"))
    content = files.convert("in.npy", name).read_bytes()
    assert "truncated" in refusal(name, content[:-200])
    for damaged in (content[:9], b"", b"\xff" * len(content)):
        (files / name).write_bytes(damaged)
        assert name in files.refuse("info", name)
