"""Filters that remember frames, under both schedules."""

import numpy as np
import pytest
from scipy import ndimage

import voxflow as vf
from reference.grids import rotation
from voxflow_testing import Device

RANDOM = np.random.default_rng(8)


@pytest.fixture(autouse=True, params=["own", "gpu"])
def schedule(request, monkeypatch):
    monkeypatch.delenv("VOXFLOW_SCHEDULE", raising=False)
    if request.param == "gpu":
        monkeypatch.setenv("VOXFLOW_SCHEDULE", "gpu")
    # By index, because "auto" would keep jobs as small as these off a GPU.
    vf.use_device(str(Device().index))
    yield
    vf.use_device(None)


def stream(frames, **options):
    return vf.Image(frames, time_step=0.1, **options)


def over_windows(frames, method, count, start):
    frames = frames.astype(np.float64)

    def of_window(newest):
        ages = np.arange(count if start == "repeat" else min(count, newest + 1))
        window = frames[np.maximum(newest - ages, 0)]
        if method == "max":
            return window.max(0)
        return np.average(window, 0, count - ages if method == "weighted-mean" else None)

    with np.errstate(invalid="ignore"):
        return np.array([of_window(newest) for newest in range(len(frames))])


@pytest.mark.parametrize("method", ["mean", "weighted-mean", "max"])
@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_temporal(method, dtype):
    frames = RANDOM.uniform(0, 256, (23, 2, 9, 21, 3)).astype(dtype)
    if dtype == "float32":
        frames[3, 0, :3, 0] = np.nan, np.inf, -1e30
    for count, start in [(1, "grow"), (2, "repeat"), (7, "grow"), (7, "repeat"), (40, "grow")]:
        result = vf.temporal(stream(frames, vector=True), method=method, frames=count, start=start)
        assert result.dtype == (dtype if method == "max" else "float32")
        np.testing.assert_allclose(result, over_windows(frames, method, count, start), rtol=2e-6)


def test_delay():
    frames = RANDOM.integers(0, 99, (6, 5, 7), np.int16)
    np.testing.assert_array_equal(vf.delay(stream(frames), frames=2), frames[[0, 0, 0, 1, 2, 3]])


def test_the_peak_of_a_stream():
    frames = RANDOM.uniform(0.1, 1, (4, 9, 21)).astype(np.float32)
    frames *= np.float32([2, 1, 5, 3])[:, None, None]
    peaks = frames.max((1, 2), keepdims=True)
    for peak, reference in [("frame", peaks), ("stream", np.maximum.accumulate(peaks))]:
        result = vf.log_compress(stream(frames), peak=peak)
        np.testing.assert_allclose(result, 20 * np.log10(frames / reference), atol=1e-4)


@pytest.mark.parametrize("metric", ["sad", "ssd", "ncc"])
def test_motion_is_in_the_patients_millimetres(metric):
    step, spacing = np.array([1.2, -0.85, 0]), (0.4, 0.7, 1)
    direction = np.reshape(rotation(30, 10, 70), (3, 3))
    tissue = ndimage.gaussian_filter(RANDOM.normal(0, 1, (60, 80)), 1.5)
    frames = np.float32([ndimage.shift(tissue, n * step[1::-1], mode="nearest") for n in range(4)])
    series = stream(frames, spacing=spacing, direction=direction)
    motion = np.asarray(vf.block_matching(series, lag=2, metric=metric))
    assert not motion[:2].any()
    found = np.median(motion[2:, 15:-15, 15:-15], axis=(1, 2))
    np.testing.assert_allclose(found, [direction @ (2 * step * spacing)] * 2, atol=0.1)


def test_the_reverse_field_warps_the_earlier_image_onto_the_later():
    earlier = RANDOM.uniform(0, 1, (40, 50)).astype(np.float32)
    later = np.roll(earlier, (2, -3), (0, 1))
    a, b = (vf.Image(voxels, spacing=(0.5, 2, 1)) for voxels in (later, earlier))
    warped = np.asarray(vf.warp(b, vf.block_matching(a, b, reverse=True)))
    np.testing.assert_allclose(warped[9:-9, 9:-9], later[9:-9, 9:-9], atol=1e-5)
