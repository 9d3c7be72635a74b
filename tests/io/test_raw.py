"""Files without a header."""

import numpy as np
import pytest

from image_files import OBLIQUE, Picture, noise

VOXELS = noise((3, 4, 5))
KEYS = ["size=5,4,3", "type=int16"]


def test_stated_geometry(files):
    (files / "a.raw").write_bytes(VOXELS.tobytes())
    direction = ",".join(map(str, OBLIQUE.ravel()))
    geometry = ["spacing=0.7,1.25,3", "origin=-31.5,12.25,104", f"direction={direction}"]
    files.read("a.raw", *KEYS, *geometry).assert_equals(Picture(VOXELS))


def test_offset_byte_order_components_and_frames(files):
    voxels = noise((6, 3, 4, 5, 2))
    (files / "a.bin").write_bytes(b"a header" + voxels.byteswap().tobytes())
    keys = ["size=5,4,3,6", "type=int16", "components=2", "offset=8", "endian=big"]
    np.testing.assert_array_equal(files.read("a.bin", *keys).voxels, voxels)


@pytest.mark.parametrize(
    ("keys", "status", "words"),
    [
        ([], 2, "size="),
        (["size=5,4,3"], 2, "type="),
        (["size=5,4,2", "type=int16"], 1, "120 bytes"),
        (["size=5,4,3", "type=int32"], 1, "120 bytes"),
        ([*KEYS, "direction=2,0,0,0,1,0,0,0,1"], 2, "unit vector"),
        ([*KEYS, "spacing=0"], 2, "spacing"),
    ],
)
def test_keys_that_do_not_fit(files, keys, status, words):
    (files / "a.raw").write_bytes(VOXELS.tobytes())
    assert words in files.refuse("apply", "a.raw", *keys, "-o", "out.nii", status=status)
