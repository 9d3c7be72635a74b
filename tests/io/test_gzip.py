"""Each way of inflating, and what our deflater writes, against Python's zlib."""

import gzip
import os
import zlib

import nibabel
import numpy as np
import pytest

from image_files import noise, read_with_itk

MIB = 1 << 20


def nifti_bytes(voxels):
    return nibabel.Nifti1Image(voxels.T, np.eye(4), dtype=voxels.dtype).to_bytes()


def volume(kind, shape):
    values = noise(shape, "float32")
    if kind == "steps":
        return np.round(values / 300) * (np.indices(shape)[-1] > shape[-1] // 3).astype("float32")
    return np.zeros_like(values) if kind == "empty" else values


@pytest.mark.parametrize("kind", ["noise", "steps", "empty"])
@pytest.mark.parametrize("shape", [(1, 1, 1), (37, 201, 203), (3, 21, 250, 260), (90, 9, 41, 43)])
def test_we_write_one_member_and_read_it(files, kind, shape):
    voxels = volume(kind, shape)
    (files / "in.nii").write_bytes(nifti_bytes(voxels))
    written = files.convert("in.nii", "out.nii.gz")
    member = zlib.decompressobj(wbits=31)
    assert member.decompress(written.read_bytes())[352:] == voxels.tobytes()
    assert member.eof
    assert not member.unused_data
    np.testing.assert_array_equal(files.read(written).voxels, voxels)


@pytest.mark.parametrize("name", ["out.nii.gz", "out.nrrd", "out.mha"])
def test_itk_reads_a_stream_of_many_chunks(files, name):
    voxels = volume("steps", (32, 256, 256))
    (files / "in.nii").write_bytes(nifti_bytes(voxels))
    encoding = "" if name.endswith(".gz") else "encoding=gzip"
    files.run("a = read path=in.nii", f"write a path={name} {encoding}")
    np.testing.assert_array_equal(read_with_itk(files / name).voxels, voxels)
    np.testing.assert_array_equal(files.read(name).voxels, voxels)


def test_the_bytes_do_not_depend_on_the_cores(files, voxflow):
    (files / "in.nii").write_bytes(nifti_bytes(volume("steps", (40, 256, 256))))
    one = {min(os.sched_getaffinity(0))}
    alone = files / "alone.nii.gz"
    voxflow("apply", files / "in.nii", "-o", alone, preexec_fn=lambda: os.sched_setaffinity(0, one))
    assert alone.read_bytes() == files.convert("in.nii", "out.nii.gz").read_bytes()


def in_members(data, size):
    return b"".join(gzip.compress(data[at : at + size], 1) for at in range(0, len(data), size))


@pytest.mark.parametrize("shape", [(20, 100, 101), (4, 5, 100, 101)])
@pytest.mark.parametrize(
    "pack",
    [
        lambda data: gzip.compress(data, 1),
        lambda data: gzip.compress(data, 0),
        lambda data: in_members(data, 65280),
        lambda data: in_members(data, 301),
        lambda data: gzip.compress(data, 1) + bytes(1000),
        lambda data: gzip.compress(data + bytes(1000), 1),
        lambda data: data,
    ],
    ids=["plain", "stored", "bgzip", "tiny", "padded", "longer", "not-gzip"],
)
def test_streams_of_other_programs(files, pack, shape):
    voxels = volume("steps", shape)
    (files / "in.nii.gz").write_bytes(pack(nifti_bytes(voxels)))
    np.testing.assert_array_equal(files.read("in.nii.gz").voxels, voxels)


@pytest.mark.parametrize("ours", [False, True])
@pytest.mark.parametrize("shape", [(20, 256, 256), (4, 5, 256, 256)])
def test_a_changed_or_missing_byte_is_noticed(files, ours, shape):
    plain = nifti_bytes(noise(shape, "float32"))
    (files / "in.nii").write_bytes(plain)
    packed = files.convert("in.nii", "a.nii.gz").read_bytes() if ours else gzip.compress(plain, 0)
    changed = bytearray(packed)
    changed[3 * MIB] ^= 0x10
    for data, word in ((changed, "damaged"), (packed[:-3], "truncated"), (packed[:MIB], "trunc")):
        (files / "a.nii.gz").write_bytes(data)
        assert word in files.refuse("apply", "a.nii.gz", "-o", "out.nii")


def test_info_reads_only_the_header(files):
    packed = gzip.compress(nifti_bytes(noise((20, 256, 256))), 1)
    (files / "a.nii.gz").write_bytes(packed[:MIB] + bytes(len(packed) - MIB))
    assert files.info("a.nii.gz")["size"] == [256, 256, 20]


@pytest.mark.parametrize(("ours", "frames"), [(False, 40), (True, 80)])
def test_damage_is_noticed_when_only_the_first_frame_is_read(files, ours, frames):
    """Another program's stream is verified if at most 16 MiB of it would be left unread."""
    voxels = noise((frames, 1, 256, 256), "float32")
    (files / "in.nii").write_bytes(plain := nifti_bytes(voxels))
    packed = files.convert("in.nii", "a.nii.gz").read_bytes() if ours else gzip.compress(plain, 0)
    (files / "a.nii.gz").write_bytes(packed)
    np.testing.assert_array_equal(files.read("a.nii.gz", "count=2").voxels, voxels[:2])
    changed = bytearray(packed)
    changed[5000] ^= 0x10
    (files / "a.nii.gz").write_bytes(changed)
    assert "damaged" in files.refuse("apply", "a.nii.gz", "count=1", "-o", "out.nii")
