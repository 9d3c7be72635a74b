"""A fourth axis flows through any pipeline, frame by frame."""

import nibabel
import numpy as np
import pytest
from scipy import ndimage

from cli.files import AFFINE, MASK, SPACING, load, rows, save

SERIES = np.random.default_rng(2).uniform(50, 200, (*MASK.shape, 6)).astype(np.float32)
SECONDS = 2.5


@pytest.fixture(autouse=True)
def series(folder):
    image = nibabel.Nifti1Image(SERIES, AFFINE)
    image.header.set_zooms((*SPACING, SECONDS))
    image.header.set_xyzt_units("mm", "sec")
    nibabel.save(image, folder / "series.nii.gz")


def test_each_frame_is_filtered_and_the_time_step_stays(succeeds):
    succeeds("apply", "series.nii.gz", "gaussian", "sigma=1vox", "-o", "out.nii.gz")
    expected = ndimage.gaussian_filter(SERIES.astype(float), (1, 1, 1, 0), mode="nearest")
    np.testing.assert_allclose(load("out.nii.gz"), expected, atol=1e-3)
    assert nibabel.load("out.nii.gz").header.get_zooms()[3] == SECONDS


@pytest.mark.parametrize("index", [0, 4, -1])
def test_one_frame(succeeds, index):
    succeeds("apply", "series.nii.gz", "frame", f"index={index}", "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii"), SERIES[..., index])


@pytest.mark.parametrize("schedule", ["own", "gpu"])
@pytest.mark.parametrize(
    ("method", "reference"),
    [
        *((name, getattr(np, name)) for name in ("mean", "max", "min", "sum", "median")),
        ("std", lambda a, axis: np.std(a, axis, ddof=1)),
    ],
)
def test_reducing_a_range(succeeds, method, reference, schedule):
    words = ("reduce-frames", f"method={method}", "first=1", "last=4")
    succeeds("apply", "series.nii.gz", *words, "-o", "out.nii", env={"VOXFLOW_SCHEDULE": schedule})
    np.testing.assert_allclose(load("out.nii"), reference(SERIES[..., 1:5].astype(float), 3), 1e-6)


@pytest.mark.parametrize(
    ("dtype", "count"), [("u1", 6), ("i2", 5), ("i2", 2), ("f4", 1), ("f4", 6)]
)
def test_a_median_of_ties_signs_and_nan(succeeds, dtype, count):
    series = np.random.default_rng(3).integers(-3, 4, (7, 9, 5, count)).astype(dtype)
    if dtype == "f4":
        series[0, :4, 0, 0] = np.nan, -np.nan, np.inf, -np.inf
    nibabel.save(nibabel.Nifti1Image(series, AFFINE), "few.nii")
    succeeds("apply", "few.nii", "reduce-frames", "method=median", "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii"), np.median(series, 3))


def test_static_results_combine_with_every_frame(succeeds, flow, folder):
    pipeline = flow(
        "scan = read path=series.nii.gz",
        "mask = read path=mask.nii",
        "baseline = reduce-frames scan last=1",
        'change = math scan baseline expr="(a - b) / b"',
        "peak = reduce-frames change method=max",
        'below = math change peak expr="b - a"',
        "curve = stats change mask",
        "write below path=below.nii",
        "write change path=change.nii",
        "write peak path=peak.nii",
        "write curve path=curve.csv",
    )
    succeeds("run", pipeline)
    baseline = SERIES[..., :2].astype(float).mean(axis=3, keepdims=True)
    change = (SERIES - baseline) / baseline
    np.testing.assert_allclose(load("change.nii"), change, atol=1e-6)
    np.testing.assert_allclose(load("peak.nii"), change.max(axis=3), atol=1e-6)
    np.testing.assert_allclose(load("below.nii"), change.max(3, keepdims=True) - change, atol=1e-6)
    curve = rows(folder / "curve.csv")
    assert [row["frame"] for row in curve] == list(range(6))
    np.testing.assert_allclose([row["mean"] for row in curve], change[MASK > 0].mean(0), atol=1e-6)


def test_a_value_from_a_table_follows_the_frames(succeeds, flow):
    pipeline = flow(
        "scan = read path=series.nii.gz",
        "level = stats scan",
        "bright = threshold scan lower=@level.mean",
        "write bright path=out.nii",
    )
    succeeds("run", pipeline)
    np.testing.assert_array_equal(load("out.nii"), SERIES.astype(float).mean((0, 1, 2)) <= SERIES)


def test_resampling_onto_a_series_takes_its_grid_and_not_its_frames(succeeds, flow):
    save("part.nii", MASK[:15])
    pipeline = flow(
        "scan = read path=series.nii.gz",
        "part = read path=part.nii",
        "last = frame scan index=-1",
        "less = math scan last expr=a-b",
        "mask = resample part less interpolation=nearest",
        "inside = mask less mask",
        "write inside path=inside.nii",
        "write mask path=whole.nii",
    )
    succeeds("run", pipeline)
    np.testing.assert_array_equal(load("whole.nii"), MASK)
    np.testing.assert_array_equal(load("inside.nii"), (SERIES - SERIES[..., -1:]) * MASK[..., None])


def test_warping_onto_a_series_takes_its_grid_and_not_its_frames(succeeds, flow):
    save("part.nii", SERIES[:15, :, :, 0])
    pipeline = flow(
        "scan = read path=series.nii.gz",
        "part = read path=part.nii",
        "zero = math part expr=a*0",
        "field = merge zero zero zero",
        "moved = warp part field scan",
        "write moved path=moved.nii",
    )
    succeeds("run", pipeline)
    assert load("moved.nii").shape == MASK.shape
    np.testing.assert_allclose(load("moved.nii")[:15], SERIES[:15, :, :, 0], atol=1e-3)


def test_a_pipeline_may_write_over_its_input(succeeds, flow):
    pipeline = flow(
        "scan = read path=series.nii.gz",
        "last = frame scan index=-1",
        "write scan path=copy.nii",
        "less = math scan last expr=a-b",
        "write less path=series.nii.gz",
    )
    succeeds("run", pipeline)
    np.testing.assert_array_equal(load("copy.nii"), SERIES)
    np.testing.assert_array_equal(load("series.nii.gz"), SERIES - SERIES[..., -1:])


def test_a_missing_frame_is_named(fails):
    message = fails(1, "apply", "series.nii.gz", "frame", "index=6", "-o", "out.nii")
    assert "no frame 6; the input has frames 0 to 5" in message


def test_streams_of_different_lengths_are_refused(fails):
    save("short.nii", SERIES[..., :4])
    message = fails(1, "apply", "series.nii.gz", "math", "b=short.nii", "expr=a+b", "-o", "out.nii")
    assert "6 and 4 frames" in message
