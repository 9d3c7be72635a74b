"""Filters as functions."""

import gc
import inspect
import io
import json
import pickle
from pathlib import Path

import nibabel
import numpy as np
import PIL.Image
import pytest
from scipy import ndimage

import voxflow as vf
from voxflow import _native
from voxflow._graph import Graph
from voxflow._tables import take_table
from voxflow_testing import Device


def test_each_filter_is_a_documented_function(voxflow):
    for entry in json.loads(voxflow("filters", "--json").stdout):
        name = entry["name"].replace("-", "_")
        assert (name in vf.__all__) == (name != "view")
        if name != "view":
            function = getattr(vf, name)
            assert function.__doc__.startswith(entry["summary"])
            names = {key.rstrip("_") for key in inspect.signature(function).parameters}
            assert {param["name"].replace("-", "_") for param in entry["params"]} <= names
    assert pickle.loads(pickle.dumps(vf.gaussian)) is vf.gaussian


@pytest.mark.parametrize(
    "sigma", [2, np.float32(2), "2mm", (2, 2, 2), np.full(3, 2), ("4vox", 2, "2mm")], ids=repr
)
def test_lengths_in_any_form(scan, voxels, sigma):
    result = vf.gaussian(scan, sigma=sigma)
    expected = ndimage.gaussian_filter(voxels.astype(float), (1, 2, 4), mode="nearest")
    np.testing.assert_allclose(result, expected, atol=2e-3)
    assert (result.spacing, result.origin) == ((0.5, 1, 2), (3, -4, 5))


def test_numbers_lose_no_digit(scan, voxels):
    value = voxels[3, 4, 5]
    assert np.array_equal(vf.threshold(scan, lower=value, upper=value), voxels == value)


def test_repeated_inputs_constants_and_keywords(scan, voxels):
    result = vf.math(scan, vf.Image(2 * voxels, like=scan), expr="(b - a) * k", k=4)
    assert np.array_equal(result, 4 * voxels)
    part = vf.crop(scan, from_=(4, -3, 7), to=(5, 0, 11))
    assert np.array_equal(part, voxels[1:4, 1:5, 2:5])


def test_tables_and_further_outputs(scan, voxels):
    mask, level = vf.otsu(scan, all_outputs=True)
    ((threshold,),) = level.values()
    assert np.array_equal(mask, voxels > threshold)
    assert np.array_equal(vf.otsu(scan), mask)
    table = vf.stats(scan, labels=mask)
    assert table["count"] == [(voxels > threshold).sum()]
    assert table["mean"] == pytest.approx([voxels[voxels > threshold].mean()])


def test_a_dict_is_written_as_a_table():
    vf.write({"case": ["a", "é, b"], "ml": np.array([1.5, 2])}, Path("t.json"))
    rows = json.loads(Path("t.json").read_text())
    assert rows == [{"case": "a", "ml": 1.5}, {"case": "é, b", "ml": 2}]
    with pytest.raises(ValueError, match="equal length"):
        vf.write({"a": [1], "b": []}, "t.csv")


def test_frames(voxels):
    array = np.stack([voxels, voxels / 2, voxels / 4])
    nifti = nibabel.Nifti1Image(array.T, np.eye(4))
    nifti.header["pixdim"][4] = 2.5
    nibabel.save(nifti, "a.nii")
    series = vf.clamp(vf.read("a.nii"), max=150)
    expected = array.clip(max=150)

    assert np.array_equal(series, expected) and series.time_step == 2.5
    assert np.array_equal(vf.frame(series, index=-1), expected[2])
    peak = vf.reduce_frames(series, method="max")
    assert np.array_equal(peak, expected[0]) and peak.time_step is None
    assert np.array_equal(vf.math(series, peak, expr="a - b"), expected - expected[0])
    table = vf.stats(series)
    assert (table["frame"], table["max"]) == ([0, 1, 2], expected.max(axis=(1, 2, 3)).tolist())
    assert [len(mesh.vertices) > 0 for mesh in vf.surface(series, level=75)] == [True, True, False]
    vf.write(series, "b.nii")
    stored = nibabel.load("b.nii")
    assert np.array_equal(stored.dataobj, expected.T) and stored.header.get_zooms()[3] == 2.5


@pytest.mark.parametrize("name", ["a b#c", "$x ${y}", "@a.b", "'\"", "x\nwrite", "é=1, 2"])
def test_text_stays_text(scan, voxels, name):
    vf.write(scan, f"{name}.nii")
    assert [path.name for path in Path().iterdir()] == [f"{name}.nii"]
    assert np.array_equal(vf.read(Path(f"{name}.nii")), voxels)


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda a: vf.read("missing.nii"), OSError, "missing.nii: No such file"),
        (lambda a: vf.gaussian(a, sigma=-1), ValueError, "^gaussian: sigma: -1 is out of range"),
        (lambda a: vf.cast(a, type="int"), ValueError, "not one of uint8"),
        (lambda a: vf.mask(a, vf.Image(np.ones((2, 2)))), ValueError, "different grids"),
        (lambda a: vf.smooth_mesh(a), ValueError, "must be of the kind mesh"),
        (lambda a: vf.gaussian(a, device="no such"), ValueError, "device 'no such'"),
        (lambda a: vf.use_device("no such"), ValueError, "device 'no such'"),
    ],
)
def test_errors_have_the_librarys_message(scan, call, kind, message):
    with pytest.raises(vf.Error, match=message) as caught:
        call(scan)
    assert isinstance(caught.value, kind)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda a: vf.gaussian(a, sigmas=1), r"gaussian\(\).*'sigmas'"),
        (lambda a: vf.gaussian(np.asarray(a)), r"Image\(array"),
        (lambda a: vf.gaussian(vf.to_simpleitk(a)), "from_simpleitk"),
        (lambda a: vf.gaussian(a, sigma=a), "sigma takes numbers"),
        (lambda a: vf.write(a, "a.nii\0.png"), "null character"),
    ],
)
def test_wrong_arguments_are_named(scan, call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call(scan)


def test_a_warning_blames_the_callers_line(scan):
    with pytest.warns(vf.FilterWarning, match="median: .*radius") as caught:
        vf.median(scan, radius=0.1)
    assert [warning.filename for warning in caught] == [__file__]


def test_results_stay_on_the_device(scan, voxels, monkeypatch):
    monkeypatch.setenv("VOXFLOW_SCHEDULE", "gpu")  # a CPU then gets memory of its own
    traffic, compute = [], Graph.compute

    def counted(graph, outputs):
        results = compute(graph, outputs)
        profile = take_table(_native.library().vf_pipeline_profile(graph.handle))
        traffic.append((sum(profile["uploaded"]), sum(profile["downloaded"])))
        return results

    monkeypatch.setattr(Graph, "compute", counted)
    result = vf.mask(scan, vf.threshold(vf.clamp(scan, max=150), lower=100))
    assert traffic == [(voxels.nbytes, 0), (0, 0), (0, 0)]
    assert np.array_equal(result, np.where(voxels >= 100, voxels, 0))


def test_a_device_by_its_index(scan, voxels, voxflow):
    assert vf.devices() == json.loads(voxflow("devices", "--json").stdout)
    assert np.array_equal(vf.clamp(scan, max=150, device=0), voxels.clip(max=150))


@pytest.mark.parametrize("time_step", [None, 1])
def test_a_notebook_gets_the_snapshot(scan, voxels, voxflow, time_step):
    vf.write(scan, "a.nii")
    assert voxflow("apply", "a.nii", "snapshot", "-o", "a.png").returncode == 0
    image = scan if time_step is None else vf.Image([voxels, -voxels], like=scan, time_step=1)
    for shown in (image, vf.snapshot(scan)):
        picture = PIL.Image.open(io.BytesIO(shown._repr_png_()))
        assert np.array_equal(picture, PIL.Image.open("a.png"))


def test_memory_returns_without_the_garbage_collector(scan):
    gc.collect()
    gc.disable()
    try:
        vf.clamp(scan, max=1)  # the scan's own copy on the device stays
        before = Device().memory_use().in_use
        result = vf.clamp(vf.clamp(scan, max=2), max=1)
        assert Device().memory_use().in_use > before
        del result
        assert Device().memory_use().in_use == before
    finally:
        gc.enable()
