"""What `resample`, `transform`, `warp` and `slice` do when no key says otherwise."""

import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage

import voxflow as vf

SHAPE = (14, 20, 24)
SHIFT = (2.3, -1.4, 0.6)


@pytest.fixture(params=["cpu", "gpu"])
def schedule(request, monkeypatch):
    monkeypatch.setenv("VOXFLOW_SCHEDULE", request.param)


def smooth():
    field = ndimage.gaussian_filter(np.random.default_rng(3).normal(size=SHAPE), 2)
    return field / field.std()


def regions(values, dtype):
    return np.array(values, dtype)[np.digitize(smooth(), [-0.5, 0.5])]


def saved(transform):
    sitk.WriteTransform(transform, "saved.tfm")
    return "saved.tfm"


def field_of(shift, **place):
    return vf.Image(np.full((*SHAPE, 3), shift, np.float32), vector=True, **place)


def shifted_in_each_way(image, **keys):
    yield vf.resample(image, vf.Image(np.zeros(SHAPE, np.uint8), origin=SHIFT), **keys)
    yield vf.transform(image, path=saved(sitk.TranslationTransform(3, SHIFT)), **keys)
    yield vf.warp(image, field_of(SHIFT), **keys)


def shifted_by_itk(voxels, interpolator, outside=0):
    shift = sitk.TranslationTransform(3, SHIFT)
    moved = sitk.Resample(sitk.GetImageFromArray(voxels), shift, interpolator, outside)
    return sitk.GetArrayFromImage(moved)


@pytest.mark.parametrize(
    ("values", "dtype"), [((0, 484682470, 484682471), "uint32"), ((0, 3, 1002), "float32")]
)
def test_labels_that_are_not_marked_are_not_blended(values, dtype):
    voxels = regions(values, dtype)
    with pytest.warns(vf.FilterWarning, match="look like labels"):
        results = list(shifted_in_each_way(vf.Image(voxels)))
    for result in results:
        assert result.labels == (dtype == "uint32")
        assert result.dtype == dtype
        assert np.mean(np.asarray(result) != shifted_by_itk(voxels, sitk.sitkLabelLinear)) < 1e-3
        assert set(np.unique(result)) == set(values)


@pytest.mark.filterwarnings("error")
def test_an_interpolation_that_is_asked_for_wins():
    voxels = regions((0, 3, 1002), "float32")
    for result in shifted_in_each_way(vf.Image(voxels), interpolation="linear"):
        np.testing.assert_allclose(result, shifted_by_itk(voxels, sitk.sitkLinear), atol=2e-3)


def test_frames_of_labels_may_begin_with_an_empty_one():
    frames = np.stack([np.zeros(SHAPE, np.uint32), regions((0, 5, 90), "uint32")])
    with pytest.warns(vf.FilterWarning, match="look like labels"):
        result = vf.resample(vf.Image(frames, time_step=1), spacing=0.7)
    vf.write(result, "frames.nii")
    assert set(np.unique(vf.read("frames.nii"))) == {0, 5, 90}


def ct():
    noise = np.random.default_rng(5).normal(0, 12, SHAPE)
    return np.where(smooth() > 0, 40, -1000) + noise


def signed_mr():
    noise = np.random.default_rng(5).normal(0, 40, SHAPE)
    return np.select([smooth() < -1.5, smooth() > 1], [-900, 400]) + noise


@pytest.mark.parametrize(
    ("voxels", "outside"),
    [
        (ct(), -1000),
        (np.full(SHAPE, -1000), -1000),
        (np.where(smooth() < -1, -3024, ct()), -1000),
        (np.clip(ct(), -160, 240), -160),
        (np.clip(12 * smooth() - 42, -60, 0), -60),
        (ct() + 1100, 0),
        (smooth(), 0),
        (smooth() * 600, 0),
        (np.random.default_rng(5).uniform(-4096, 4096, SHAPE), 0),
    ],
    ids=["CT", "air", "padded", "clamped", "decibels", "MR", "z-scores", "field", "phase"],
)
def test_what_surrounds_an_image_is_no_tissue(voxels, outside):
    voxels = voxels.astype(np.float32)
    expected = shifted_by_itk(voxels, sitk.sitkLinear, outside)
    for result in shifted_in_each_way(vf.Image(voxels)):
        np.testing.assert_allclose(result, expected, atol=1e-2)
    assert np.asarray(vf.slice(vf.Image(voxels), normal=(1, 1, 1)))[0, 0] == outside


def beyond(image):
    beside = vf.Image(np.zeros((1, 9, 9), np.uint8), origin=(-4, -4, 0))
    return np.asarray(vf.resample(image, beside)).flat[0]


@pytest.mark.parametrize("window", [(-175, 250), (-57, 164), (-79, 304)])
def test_a_clamped_ct_with_little_air_is_surrounded_by_its_floor(window):
    voxels = np.clip(np.where(smooth() > -1.2, 40 + 20 * smooth(), -1000), *window)
    assert beyond(vf.Image(voxels.astype(np.float32))) == window[0]


def test_signed_mr_has_no_air_but_a_water_phantom_has():
    assert beyond(vf.Image(signed_mr().astype(np.float32))) == 0
    assert beyond(vf.Image(np.clip(signed_mr(), -100, 100).astype(np.float32))) == 0
    assert beyond(vf.Image((ct() - 40 * (smooth() > 0)).astype(np.float32))) == -1000


def test_another_modality_rules_out_air():
    scan = sitk.GetImageFromArray(ct()[0].astype(np.int16))
    scan.SetMetaData("0008|0060", "MR")
    sitk.WriteImage(scan, "signed.dcm")
    assert beyond(vf.cast(vf.read("signed.dcm"), type="float32")) == 0


def test_labels_are_surrounded_by_their_own_value_for_no_data():
    with pytest.warns(vf.FilterWarning, match="look like labels"):
        assert beyond(vf.Image(regions((-1024, 1, 2), "float32"))) == -1024


@pytest.mark.parametrize("outside", [0, np.nan])
def test_an_outside_that_is_asked_for_wins(outside):
    for result in shifted_in_each_way(vf.Image(ct().astype(np.float32)), outside=outside):
        np.testing.assert_array_equal(np.asarray(result)[..., -2:], outside)


def test_a_ct_without_air_is_known_by_its_modality_but_its_differences_are_not():
    texture = smooth()[0] - np.median(smooth()[0])
    scan = sitk.GetImageFromArray((50 + 60 * texture).astype(np.int16))
    scan.SetMetaData("0008|0060", "CT")
    sitk.WriteImage(scan, "liver.dcm")
    liver = vf.cast(vf.read("liver.dcm"), type="float32")
    for image, outside in [(liver, -1000), (vf.math(liver, expr="a-50"), 0)]:
        assert beyond(image) == outside


def test_grids_that_do_not_meet_are_refused(scan):
    far = {"origin": (500, 0, 0)}
    # Its bounding box overlaps the scan's, but it passes by a corner.
    turn = (0.5**0.5, 0.5**0.5, 0, -(0.5**0.5), 0.5**0.5, 0, 0, 0, 1)
    askew = vf.Image(np.zeros((3, 2, 20), np.uint8), origin=(-7, 2, 9), direction=turn)
    for attempt in (
        lambda: vf.resample(scan, field_of(0, **far)),
        lambda: vf.resample(scan, askew),
        lambda: vf.resample(scan, spacing=500),
        lambda: vf.transform(scan, path=saved(sitk.TranslationTransform(3, (0, 90, 0)))),
        lambda: vf.slice(scan, normal=(0, 1, 1), position=(0, 200, 200)),
        lambda: vf.warp(scan, field_of(0, **far)),
        lambda: vf.warp(scan, field_of(300)),
        lambda: vf.warp(scan, field_of(0, **far), scan),
    ):
        with pytest.raises(vf.Error, match="do not meet"):
            attempt()


def test_a_transform_or_a_field_may_bridge_grids_that_lie_apart():
    voxels = smooth().astype(np.float32)
    image, field = vf.Image(voxels), field_of((-500, 0, 0), origin=(500, 0, 0))
    back = saved(sitk.TranslationTransform(3, (-500, 0, 0)))
    np.testing.assert_array_equal(vf.warp(image, field), voxels)
    np.testing.assert_array_equal(vf.transform(image, field, path=back), voxels)


@pytest.mark.parametrize("gap", [np.nan, np.inf])
def test_cubic_keeps_a_gap_local(schedule, gap):
    clean = smooth().astype(np.float32)
    voxels, marks = clean.copy(), np.zeros(SHAPE)
    voxels[6, 9, 11], voxels[0, 19, 0] = gap, gap
    marks[~np.isfinite(voxels)] = 1
    reached = shifted_by_itk(marks, sitk.sitkLinear) > 0
    errors_by_distance = ndimage.distance_transform_edt(~reached)
    for result in shifted_in_each_way(vf.Image(voxels), interpolation="cubic"):
        np.testing.assert_array_equal(~np.isfinite(result), reached)
        error = abs(np.asarray(result) - shifted_by_itk(clean, sitk.sitkBSpline3))
        assert error[~reached].max() < 0.2
        assert error[errors_by_distance >= 5].max() < 2e-3


@pytest.mark.parametrize("interpolation", ["linear", "cubic"])
def test_a_neighbour_without_weight_passes_on_no_nan(schedule, interpolation):
    voxels = np.where(smooth() > 1, np.nan, 5).astype(np.float32)
    like = vf.Image(np.zeros(SHAPE, np.uint8), origin=(1e-5, -1e-5, 0))  # as float32 rounds
    result = vf.resample(vf.Image(voxels), like, interpolation=interpolation)
    np.testing.assert_allclose(result, voxels, rtol=1e-5)


@pytest.mark.parametrize("kind", ["labels", "a speck", "CT", "gaps"])
def test_tiles_and_lazy_images_come_to_the_same_decision(kind, succeeds):
    voxels = np.zeros((70, 100, 120), np.float32)
    corner = voxels[-14:, :20, :24]
    if kind == "labels":
        corner[...] = regions((0, 3, 1002), "float32")
    elif kind == "a speck":
        corner[3, 4, 5:7] = 9
    elif kind == "CT":
        voxels[:20] = -1000
    else:
        corner[...] = np.where(smooth() > 1, np.nan, smooth())
    vf.write(vf.Image(voxels), "in.nii.gz")
    words = ["flip", "axis=x", "transform", f"path={saved(sitk.TranslationTransform(3, SHIFT))}"]
    words += ["interpolation=cubic"] if kind == "gaps" else []
    whole = succeeds("apply", "in.nii.gz", *words, "-o", "whole.nii")
    tiled = succeeds("apply", "in.nii.gz", *words, "-o", "tiled.nii", "--memory", "4M", "--profile")
    assert "tiles" in tiled.stderr
    for run in (whole, tiled):
        assert ("look like labels" in run.stderr) == (kind in ("labels", "a speck"))
    np.testing.assert_array_equal(vf.read("tiled.nii"), vf.read("whole.nii"))


def test_a_coarser_level_of_labels_is_not_blended():
    picture = vf.Image(regions((0, 3, 1002), "uint16")[0])
    assert set(np.unique(vf.level(picture, spacing=2))) <= {0, 3, 1002}


def test_scan_conversion_invents_neither_echoes_nor_labels():
    fan = {"angle": 75, "depth": (5, 60), "spacing": 1}
    echoes = vf.Image(np.maximum(12 * smooth()[0] - 50, -60).astype(np.float32))
    assert np.asarray(vf.scan_convert(echoes, **fan))[0, 0] == -60
    with pytest.warns(vf.FilterWarning, match="look like labels"):
        labels = vf.scan_convert(vf.Image(regions((0, 3, 1002), "float32")), **fan)
    assert set(np.unique(labels)) == {0, 3, 1002}
