"""snapshot shows the patient the right way round, however the file stores its voxels."""

import itertools

import nibabel
import numpy as np
import pytest
from PIL import Image

from cli.files import save

SIDE, PIXELS = 16, 32  # too few pixels for the letters

# In RAS order: a marker at the patient's left, front and top.
MARKER = np.zeros((SIDE,) * 3, np.uint8)
MARKER[2:5, 10:13, 12:15] = 1

ORIENTATIONS = [
    np.column_stack([order, signs])
    for order in itertools.permutations(range(3))
    for signs in itertools.product((1, -1), repeat=3)
]


def picture(succeeds, *words):
    succeeds("apply", *words, f"size={PIXELS}", "-o", "out.png")
    return np.asarray(Image.open("out.png")).astype(int)


@pytest.mark.parametrize("orientation", ORIENTATIONS, ids=lambda o: str(o.ravel()))
def test_the_marker_lies_on_the_right_sides(succeeds, orientation):
    nibabel.save(nibabel.Nifti1Image(MARKER, np.eye(4)).as_reoriented(orientation), "scan.nii")
    save("mask.nii", MARKER, np.eye(4))
    shown = picture(succeeds, "scan.nii", "snapshot", "overlay=mask.nii", "window=0,1")

    # Left is on the picture's right, the front is up or else on the left, and the top is up.
    left, front, top = slice(22, 28), slice(6, 12), slice(2, 8)
    expected = np.zeros((3, PIXELS, PIXELS), bool)
    expected[0, front, left] = expected[1, top, left] = expected[2, top, front] = True
    tinted = shown[..., 0] != shown[..., 1]
    np.testing.assert_array_equal(tinted, np.hstack(expected))

    plain = picture(succeeds, "scan.nii", "snapshot", "position=-3,-11,13", "window=0,1")
    np.testing.assert_array_equal(plain[..., 0] > 100, np.hstack(expected))


def test_a_picture_is_shown_as_stored(succeeds):
    pixels = np.random.default_rng(3).integers(0, 256, (20, PIXELS, 3), np.uint8)
    Image.fromarray(pixels).save("colour.png")
    np.testing.assert_array_equal(picture(succeeds, "colour.png", "snapshot"), pixels)


def test_the_slices_cross_in_an_overlay_whose_background_is_nan(succeeds):
    save("scan.nii", MARKER, np.eye(4))
    save("mask.nii", np.where(MARKER, 1, np.nan).astype(np.float32), np.eye(4))
    shown = picture(succeeds, "scan.nii", "snapshot", "overlay=mask.nii", "window=0,1")
    assert np.count_nonzero(shown[..., 0] != shown[..., 1]) == 3 * 6 * 6


def test_the_edges_of_a_compared_image_lie_where_its_anatomy_does(succeeds):
    """The disc is dim, dark on bright, and on a coarser grid that fills half of the scan."""
    save("scan.nii", np.zeros((200, 200), np.uint8), np.eye(4))
    radius = np.hypot(*(2 * np.indices((100, 50)) - np.reshape([120, 50], (2, 1, 1))))
    save("disc.nii", np.float32(5 + 0.01 * np.tanh(radius - 30)), np.diag([2, 2, 1, 1]))
    succeeds("apply", "scan.nii", "snapshot", "compare=disc.nii", "size=200", "-o", "out.png")
    y, x = np.nonzero(np.asarray(Image.open("out.png"))[..., 0])
    assert abs(np.hypot(x - 120, y - 50) - 30).max() < 1.3
    assert len(set(np.degrees(np.arctan2(y - 50, x - 120)) % 360 // 10)) == 36


def test_a_chequerboard_gives_each_image_its_own_window(succeeds):
    y, x = np.indices((PIXELS, PIXELS))
    save("scan.nii", np.uint8(x.T >= 16), np.eye(4))
    save("other.nii", np.where(y.T >= 8, 500, -1000).astype(np.int16)[:, :24], np.eye(4))
    shown = picture(succeeds, "scan.nii", "snapshot", "compare=other.nii", "style=chequerboard")
    of_other = ((x // 4 + y // 4) % 2 == 1) & (y < 24)
    np.testing.assert_array_equal(shown[..., 1], 255 * np.where(of_other, y >= 8, x >= 16))
