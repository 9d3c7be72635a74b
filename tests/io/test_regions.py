"""Files that are read by region and written in parts, because `--memory` does not hold them."""

import gzip
import zlib

import nibabel
import nrrd
import numpy as np
import pytest
import zarr

from image_files import (
    RAS_TO_LPS,
    Picture,
    noise,
    placement,
    read_with_itk,
    read_with_nibabel,
    write_with_itk,
)

NAMES = ["a.nii", "a.nii.gz", "a.hdr.gz", "a.nrrd", "a.nhdr", "a.mha", "a.mhd"]
SLICES, ROWS = "--memory=400K", "--memory=20K"


def save_nifti(voxels, path):
    """From voxels indexed [component, frame, z, y, x], less leading axes."""
    nibabel.Nifti1Image(voxels.T, RAS_TO_LPS @ placement()).to_filename(path)
    return path


@pytest.mark.parametrize("memory", [SLICES, ROWS])
@pytest.mark.parametrize("compress", [False, True])
@pytest.mark.parametrize("name", [name for name in NAMES if name != "a.hdr.gz"])
def test_foreign_files_are_read_in_parts(files, name, compress, memory):
    picture = Picture(noise((23, 97, 101)))
    write_with_itk(picture, files / name, compress=compress)
    files.read(name, memory).assert_equals(picture)


@pytest.mark.parametrize("shape", [(23, 97, 101), (3, 23, 47, 101), (2, 3, 23, 47, 51)])
@pytest.mark.parametrize("name", NAMES)
def test_files_written_in_parts_equal_those_written_whole(files, name, shape):
    source = save_nifti(noise(shape), files / "in.nii")
    for folder, memory in {"whole": [], "slices": [SLICES], "rows": [ROWS]}.items():
        files.convert(source, f"{folder}/{name}", *memory)
    whole, slices, rows = (
        {path.name: path.read_bytes() for path in (files / folder).iterdir()}
        for folder in ("whole", "slices", "rows")
    )
    assert whole == slices == rows


@pytest.mark.parametrize("memory", [SLICES, ROWS, "--memory=1G"])
@pytest.mark.parametrize("frames", [1, 3])
@pytest.mark.parametrize("name", ["a.nii", "a.nii.gz"])
def test_swapped_scaled_planes(files, name, frames, memory):
    stored = noise((3, frames, 11, 67, 71)).astype(">i2")
    header = nibabel.Nifti1Header(endianness=">")
    header.set_data_dtype(">i2")
    image = nibabel.Nifti1Image(stored.T, RAS_TO_LPS @ placement(), header)
    image.header.set_slope_inter(0.5, -3)
    image.to_filename(files / name)
    expected = read_with_nibabel(files / name)
    expected.voxels = expected.voxels.astype("float32")
    assert (expected.voxels % 1 == 0.5).any()
    read_with_nibabel(files.convert(name, f"out-{name}", memory)).assert_equals(expected)


@pytest.mark.parametrize("position", [0, 1, 3])
def test_nrrd_components_on_any_axis(files, position):
    voxels = noise((19, 53, 59, 3))
    kinds = ["domain"] * 3
    kinds.insert(position, "vector")
    nrrd.write(str(files / "a.nrrd"), np.moveaxis(voxels.T, 0, position), {"kinds": kinds})
    np.testing.assert_array_equal(files.read("a.nrrd", SLICES).voxels, voxels)


def test_a_file_for_each_slice(files):
    voxels = noise((9, 97, 101))
    for z, plane in enumerate(voxels):
        (files / f"s{z}.gz").write_bytes(gzip.compress(plane.tobytes()))
    (files / "a.nhdr").write_text(
        "NRRD0004\ntype: short\ndimension: 3\nsizes: 101 97 9\nendian: little\n"
        "encoding: gzip\ndata file: s%d.gz 0 8 1\n"
    )
    np.testing.assert_array_equal(files.read("a.nhdr", ROWS).voxels, voxels)


def test_gzip_of_many_members(files):
    plain = save_nifti(noise((2, 1, 23, 97, 101)), files / "a.nii").read_bytes()
    members = (gzip.compress(plain[at : at + 30_001]) for at in range(0, len(plain), 30_001))
    (files / "b.nii.gz").write_bytes(b"".join(members))
    files.read("b.nii.gz", SLICES).assert_equals(read_with_nibabel(files / "a.nii"))


@pytest.mark.parametrize("memory", [SLICES, "--memory=6M", "--memory=20M"])
def test_our_own_gzip_is_read_from_any_place(files, memory):
    source = save_nifti(noise((2, 1, 31, 307, 311)) >> 6, files / "a.nii")
    files.convert(source, "a.nii.gz")
    files.read("a.nii.gz", memory).assert_equals(read_with_nibabel(source))


@pytest.mark.parametrize("ours", [False, True])
def test_boxes_of_gzip(files, ours):
    voxels = noise((2, 1, 70, 131, 150))
    save_nifti(voxels, files / "a.nii.gz")
    if ours:
        files.convert("a.nii.gz", "a.nii.gz")
    path = files.convert("a.nii.gz", "a.zarr", "--memory=4M")
    np.testing.assert_array_equal(zarr.open_array(path / "0"), voxels[:, 0])


def test_more_voxels_than_32_bits_count(files):
    shape, end = (1030, 2048, 2048), noise((3, 2048, 2048), "uint8")
    with (files / "a.raw").open("wb") as sparse:
        sparse.seek((shape[0] - len(end)) * end[0].size)
        sparse.write(end.tobytes())
    files.convert("a.raw", "a.nii.gz", "size=2048,2048,1030", "type=uint8", "--memory=512M")
    written = zarr.open_array(files.convert("a.nii.gz", "a.zarr", "--memory=512M") / "0")
    assert written.shape == shape
    np.testing.assert_array_equal(written[-3:], end)
    assert not written[:8].any()


def flip(data, at):
    return data[:at] + bytes([data[at] ^ 0x10]) + data[at + 1 :]


DAMAGE = {
    "checksum": lambda data: flip(data, len(data) - 6),
    "last voxels": lambda data: flip(data, len(data) - 300),
    "no trailer": lambda data: data[:-8],
    "cut": lambda data: data[:-1000],
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("ours", [False, True])
def test_damage_in_the_last_slab_fails_the_run(files, ours, damage):
    source = save_nifti(noise((31, 307, 311)), files / "a.nii")
    if ours:
        packed = files.convert(source, "a.nii.gz").read_bytes()
    else:
        packed = zlib.compress(source.read_bytes(), 1, wbits=31)
    (files / "a.nii.gz").write_bytes(DAMAGE[damage](packed))
    message = files.refuse("apply", "a.nii.gz", "--memory=2M", "-o", "new/out.nii.gz")
    assert "damaged" in message or "truncated" in message


def test_float_labels_become_integers_in_every_part(files):
    voxels = noise((23, 97, 101), "uint8").astype("float32")
    save_nifti(voxels, files / "a.nii")
    written = read_with_itk(files.convert("a.nii", "b.nrrd", "labels=true", SLICES))
    written.assert_equals(Picture(voxels.astype("int32")))
    voxels[-1, -1, -1] = 0.5
    save_nifti(voxels, files / "a.nii")
    assert "holds 0.5" in files.refuse("apply", "a.nii", "labels=true", SLICES, "-o", "c.nrrd")


def test_a_long_axis_gives_nifti_2(files):
    voxels = noise((7, 40_000), "uint8")
    (files / "a.raw").write_bytes(voxels.tobytes())
    keys = ["size=40000,7", "type=uint8", SLICES]
    image = nibabel.load(files.convert("a.raw", "a.nii.gz", *keys))
    assert isinstance(image, nibabel.Nifti2Image)
    np.testing.assert_array_equal(image.dataobj, voxels.T)
