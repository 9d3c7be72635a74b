"""BMP, against Pillow and ITK."""

import struct

import numpy as np
import pytest
from PIL import Image

from image_files import noise, read_with_itk


def bitmap(height, bits, compression, table, data):
    start = 54 + len(table)
    info = struct.pack(
        "<IiiHHI12xI4x", 40, 6, height, 1, bits, compression, len(table) // 4 * (bits < 9)
    )
    return struct.pack("<2sI4xI", b"BM", start + len(data), start) + info + table + data


@pytest.mark.parametrize(
    ("mode", "shown"), [("1", "L"), ("L", "L"), ("P", "RGB"), ("RGB", "RGB"), ("RGBA", "RGB")]
)
def test_both_ways(files, mode, shown):
    Image.fromarray(noise((6, 7, 3), "uint8")).convert(mode).save(files / "a.bmp")
    stored = Image.open(files / "a.bmp")
    expected = np.asarray(stored.convert(shown))
    np.testing.assert_array_equal(files.array("a.bmp"), expected, strict=True)
    written = files.convert("a.bmp", "b.bmp")
    np.testing.assert_array_equal(Image.open(written), expected)
    assert read_with_itk(written).voxels.shape[:2] == (6, 7)
    if mode == "P":
        np.testing.assert_array_equal(files.array("a.bmp", "labels=true"), stored)


PALETTE = noise(64, "uint8").tobytes()
KINDS = {
    "top first": bitmap(-2, 24, 0, b"", noise(40, "uint8").tobytes()),
    "4 bits": bitmap(2, 4, 0, PALETTE, noise(8, "uint8").tobytes()),
    "555": bitmap(2, 16, 0, b"", noise(24, "uint8").tobytes()),
    "565": bitmap(2, 16, 3, struct.pack("<3I", 0xF800, 0x7E0, 0x1F), noise(24, "uint8").tobytes()),
    "RLE8": bitmap(2, 8, 1, PALETTE, bytes([3, 5, 0, 3, 1, 2, 3, 0, 0, 0, 6, 9, 0, 1])),
    "RLE4": bitmap(2, 4, 2, PALETTE, bytes([2, 0x5A, 0, 4, 0x12, 0x34, 0, 0, 6, 0x9C, 0, 1])),
}


@pytest.mark.parametrize("kind", KINDS)
def test_rarer_kinds(files, refusal, kind):
    (files / "a.bmp").write_bytes(KINDS[kind])
    expected = Image.open(files / "a.bmp").convert("RGB")
    np.testing.assert_array_equal(files.array("a.bmp"), expected)
    assert "truncated" in refusal("a.bmp", KINDS[kind][:-4])


def test_a_folder_of_slices(files):
    voxels = noise((3, 6, 7), "uint8")
    (files / "slices").mkdir()
    for number, pixels in enumerate(voxels):
        Image.fromarray(pixels).save(files / f"slices/{number}.bmp")
    np.testing.assert_array_equal(files.array("slices"), voxels)
