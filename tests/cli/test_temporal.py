"""The temporal, motion and ultrasound filters on files, and their refusals."""

import nibabel
import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from cli.files import load, save

RANDOM = np.random.default_rng(4)


@pytest.mark.parametrize("step", ["temporal method=weighted-mean frames=6", "block-matching lag=2"])
def test_a_jump_gives_the_same_frame_to_the_bit(succeeds, step):
    save("series.nii", RANDOM.normal(0, 1, (14, 12, 1, 22)).astype(np.float32))
    succeeds("apply", "series.nii", *step.split(), "-o", "all.nii")
    succeeds("apply", "series.nii", *step.split(), "frame", "index=20", "-o", "one.nii")
    np.testing.assert_array_equal(load("one.nii").squeeze(), load("all.nii")[:, :, 0, 20])


def test_nothing_drifts_over_100000_frames(succeeds):
    # A running sum would keep the rounding errors of the large values at the start.
    series = (RANDOM.uniform(1, 2, (2, 1, 1, 100_000)) * np.logspace(8, 0, 100_000)).astype("f4")
    nibabel.save(nibabel.Nifti2Image(series, np.eye(4)), "long.nii")
    succeeds("apply", "long.nii", "temporal", "method=weighted-mean", "frames=25", "-o", "out.nii")
    expected = np.average(sliding_window_view(series.astype(float), 25, -1), -1, np.arange(1, 26))
    np.testing.assert_allclose(load("out.nii")[..., 24:], expected, rtol=1e-6)


def test_a_reflector_appears_where_it_lies(succeeds):
    beams = np.zeros((61, 201, 1), np.float32)
    beams[50, 120] = 1  # 20 degrees towards x, at 60 mm
    affine = np.array([[0, 0, 2, 10], [-1, 0, 0, 20], [0, -0.5, 0, 30], [0, 0, 0, 1.0]])
    save("beams.nii", beams, affine)
    keys = ["angle=60", "size=801,401", "interpolation=linear"]
    succeeds("apply", "beams.nii", "scan-convert", *keys, "-o", "out.nii")
    image = nibabel.load("out.nii")
    assert image.shape[:2] == (801, 401)
    index = [*np.unravel_index(load("out.nii").argmax(), image.shape[:2]), 0, 1]
    lean = np.radians(20)
    expected = (10, 20 - 60 * np.sin(lean), 30 - 60 * np.cos(lean), 1)
    np.testing.assert_allclose(image.affine @ index, expected, atol=0.25)


@pytest.mark.parametrize(
    ("status", "step", "message"),
    [
        (1, "block-matching", "no frames"),
        (1, "colour log-compress", "I and Q"),
        (2, "log-compress reference=1 peak=stream", "either"),
        (2, "scan-convert", "angle= for a sector"),
        (2, "scan-convert angle=60 steer=5", "steer= with width="),
        (2, "scan-convert angle=0", "must differ"),
        (2, "scan-convert angle=60 depth=50,10", "deeper"),
        (1, "scan-convert angle=60 depth=1000 spacing=1e-6", "an axis has"),
    ],
)
def test_refusals(fails, status, step, message):
    assert message in fails(status, "apply", "scan.nii", *step.split(), "-o", "out.nii")


def test_a_search_without_end_is_refused(fails, flow):
    lines = ["a = read path=scan.nii", "b = block-matching a a search=100", "write b path=out.nii"]
    assert "shifts" in fails(1, "run", flow(*lines))
