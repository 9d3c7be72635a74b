"""DICOM files that gzip has packed one by one."""

import gzip
import struct
import zlib

import numpy as np
import pytest
from pydicom import uid

from dicom_tools import enhanced, noise, save, stack

VOXELS = noise((3, 150, 130))


def pack(paths):
    packed = [path.with_suffix(".dcm.gz") for path in paths]
    for path, target in zip(paths, packed, strict=True):
        plain = path.read_bytes()
        target.write_bytes(gzip.compress(plain[:500]) + gzip.compress(plain[500:]))
        path.unlink()
    return packed


@pytest.mark.parametrize(
    "syntax", [uid.ImplicitVRLittleEndian, uid.DeflatedExplicitVRLittleEndian, uid.RLELossless]
)
def test_a_folder_in_which_some_are_packed(dicom, tmp_path, syntax):
    datasets = stack(VOXELS, [0, 2, 4], RescaleIntercept=-1000)
    for dataset in datasets:
        if syntax.is_compressed:
            dataset.compress(syntax)
        dataset.file_meta.TransferSyntaxUID = syntax
    pack(save(tmp_path / "in", datasets)[:2])
    (tmp_path / "in/notes.txt.gz").write_bytes(gzip.compress(b"no image" * 40))
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, VOXELS - 1000)


def test_one_file_of_several_frames(dicom, tmp_path):
    [path] = pack(save(tmp_path / "in", [enhanced(VOXELS, [0, 2, 4])]))
    np.testing.assert_array_equal(dicom.convert(path).voxels, VOXELS)


@pytest.mark.parametrize(
    "damage",
    [
        lambda b: b[: len(b) // 2],
        lambda b: b[:-4],
        lambda b: b[:-8] + bytes(4) + b[-4:],
        lambda b: b[:30],
    ],
    ids=["half", "no size", "checksum", "only a start"],
)
def test_damage_stops_the_series(dicom, tmp_path, damage):
    last = pack(save(tmp_path / "in", stack(VOXELS, [0, 2, 4])))[-1]
    last.write_bytes(damage(last.read_bytes()))
    assert last.name in dicom.refusal(tmp_path / "in")


@pytest.mark.parametrize("start", [b"\xe0\x7f\x10\0OW", b"\x08\0\x3e\x10UT", b"\x29\0\x10\x10OB"])
@pytest.mark.parametrize("packing", ["gzip", "deflate"])
def test_a_value_of_4_gb_gets_no_memory(refusal, tmp_path, start, packing):
    [dataset] = stack(VOXELS[:1], [0], Rows=60_000, Columns=60_000)
    del dataset.PixelData
    if packing == "deflate":
        dataset.file_meta.TransferSyntaxUID = uid.DeflatedExplicitVRLittleEndian
    plain = save(tmp_path / "in", [dataset])[0].read_bytes()
    value = start + struct.pack("<HI", 0, 0xF0000000) + bytes(100)
    if packing == "gzip":
        content = gzip.compress(plain + value)
    else:
        meta = 144 + struct.unpack_from("<I", plain, 140)[0]
        rest = zlib.decompress(plain[meta:], -15) + value
        content = plain[:meta] + zlib.compress(rest, wbits=-15)
    assert "claims more than it can hold" in refusal("a.dcm", content)
