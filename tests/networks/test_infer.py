"""infer and classify against Python's onnxruntime, NumPy and SciPy."""

import numpy as np
import onnx
import pytest
from onnx.helper import make_node
from scipy import ndimage, special
from scipy.spatial.transform import Rotation

import voxflow as vf
from networks import models

pytestmark = pytest.mark.usefixtures("networks")

RANDOM = np.random.default_rng(9)
VOLUME = RANDOM.normal(0, 1, (13, 22, 27)).astype(np.float32)
PICTURE = RANDOM.integers(0, 256, (37, 50, 3), np.uint8)
PLANES = np.moveaxis(PICTURE, -1, 0).astype(np.float32)
PLACE = {
    "spacing": (0.5, 1.25, 3),
    "origin": (-10, 20, 7),
    "direction": Rotation.from_euler("xyz", (20, 30, 100), degrees=True).as_matrix(),
}


def volume(voxels=VOLUME):
    return vf.Image(voxels, **PLACE)


def picture():
    return vf.Image(PICTURE, vector=True)


def assert_scores(image, channels_first, tolerance=1e-5):
    expected = np.moveaxis(channels_first, 0, -1) if len(channels_first) > 1 else channels_first[0]
    assert image.shape == expected.shape
    np.testing.assert_allclose(image, expected, rtol=0, atol=tolerance * np.ptp(expected))


def resized(planes, shape):
    zoom = np.divide((len(planes), *shape), planes.shape)
    return ndimage.zoom(planes, zoom, order=1, mode="nearest", grid_mode=True)


@pytest.mark.parametrize("channels_last", [False, True])
def test_a_whole_volume_keeps_its_place(channels_last):
    shape = (1, 13, 22, 27, 1) if channels_last else (1, 1, 13, 22, 27)
    model = models.segmenter("m.onnx", shape, channels_last=channels_last)
    scores = models.runner(model)(VOLUME.reshape(shape))[0]
    result = vf.infer(volume(), model=model)
    assert_scores(result, np.moveaxis(scores, -1, 0) if channels_last else scores)
    for key, value in PLACE.items():
        np.testing.assert_allclose(np.ravel(getattr(result, key)), np.ravel(value))


@pytest.mark.parametrize("layout", ["ncxyz", "NCHWD", "nczxy"])
def test_the_layout_names_the_order_of_axes(layout):
    model = models.segmenter("m.onnx")
    order = {"ncxyz": "xyz", "NCHWD": "yxz", "nczxy": "zxy"}[layout]
    scores = models.runner(model)(np.einsum(f"zyx->{order}", VOLUME)[None, None])[0]
    assert_scores(
        vf.infer(volume(), model=model, layout=layout), np.einsum(f"c{order}->czyx", scores)
    )


@pytest.mark.parametrize("shape", [("n", 3, "y", "x"), (None, None, None, 3)])
def test_colour_is_scaled_by_channel(shape):
    last = shape[-1] == 3
    model = models.segmenter("m.onnx", shape, channels_last=last)
    scale, offset = (0.01, 0.02, 0.03), (-1, 0, 2)
    given = PICTURE * np.array(scale) + offset
    scores = models.runner(model)((given if last else np.moveaxis(given, -1, 0))[None])[0]
    result = vf.infer(picture(), model=model, scale=scale, offset=offset)
    assert_scores(result, np.moveaxis(scores, -1, 0) if last else scores)


@pytest.mark.parametrize(("batch", "keys"), [("n", {}), ("n", {"batch": 4}), (1, {}), (5, {})])
def test_a_2d_model_runs_on_each_slice(batch, keys):
    model = models.segmenter("m.onnx", (batch, 1, 22, 27))
    scores = models.runner(models.segmenter("any.onnx", ("n", 1, 22, 27)))(VOLUME[:, None])
    assert_scores(vf.infer(volume(), model=model, **keys), scores.swapaxes(0, 1))


def test_a_2d_model_runs_on_other_planes():
    model = models.segmenter("m.onnx", ("n", 1, "a", "b"))
    scores = models.runner(model)(np.einsum("zyx->xzy", VOLUME)[:, None])
    assert_scores(vf.infer(volume(), model=model, layout="nczy"), np.einsum("xczy->czyx", scores))


@pytest.mark.parametrize(
    ("overlap", "blend", "batch"),
    [(0.5, "gaussian", 1), (0.25, "gaussian", 7), (0.75, "mean", 3), (0, "gaussian", 100)],
)
def test_windows_are_blended(overlap, blend, batch):
    model = models.segmenter("m.onnx")
    result = vf.infer(
        volume(), model=model, window=(12, 9, 8), overlap=overlap, blend=blend, batch=batch
    )
    assert_scores(
        result, models.slide(models.runner(model), VOLUME[None], (8, 9, 12), overlap, blend)
    )


def test_the_nearest_window_hides_the_seams_of_a_local_model():
    model = models.segmenter("m.onnx")
    result = vf.infer(volume(), model=model, window=8, overlap=0.25, blend="nearest")
    assert_scores(result, models.runner(model)(VOLUME[None, None])[0])


def test_a_fixed_size_slides_and_a_small_image_is_padded():
    model = models.segmenter("m.onnx", (1, 3, 48, 16))
    padded = np.pad(PLANES, ((0, 0), (0, 11), (0, 0)), constant_values=255)
    expected = models.slide(models.runner(model), padded, (48, 16), 0.5)[:, :37]
    assert_scores(vf.infer(picture(), model=model, fit="slide", outside=255), expected)


def test_a_window_sets_the_declared_size_aside():
    fixed = onnx.shape_inference.infer_shapes(
        onnx.load(models.segmenter("m.onnx", (1, 64, 64, 3), channels_last=True))
    )
    onnx.save(fixed, "m.onnx")
    with pytest.warns(match=r"declares \(1, 64, 64, 3\), and is run on \(1, 16, 20, 3\)"):
        result = vf.infer(picture(), model="m.onnx", window=(20, 16))
    run = models.runner(models.segmenter("free.onnx", (1, 3, "y", "x")))
    assert_scores(result, models.slide(run, PLANES, (16, 20), 0.5))


def test_weights_in_a_file_of_their_own(folder):
    model = models.segmenter("m.onnx")
    (folder / "modèles 1").mkdir()
    apart = folder / "modèles 1" / "apart.onnx"
    onnx.save(onnx.load(model), apart, save_as_external_data=True, size_threshold=0)
    assert_scores(vf.infer(volume(), model=apart), models.runner(model)(VOLUME[None, None])[0])


def test_resizing_there_and_back():
    model = models.segmenter("m.onnx", (1, 1, 8, 32, 16))
    scores = models.runner(model)(resized(VOLUME[None], (8, 32, 16))[None])[0]
    assert_scores(vf.infer(volume(), model=model, fit="resize"), resized(scores, VOLUME.shape))

    kept = vf.infer(volume(), model=model, fit="resize", grid="model")
    assert_scores(kept, scores)
    like = vf.resample(volume(), size=(16, 32, 8))
    np.testing.assert_allclose([kept.origin, kept.spacing], [like.origin, like.spacing])


def test_windows_are_resized():
    model = models.segmenter("m.onnx", ("n", 3, 8, 8))
    run = models.runner(model)

    def through_resizing(window):
        return resized(run(resized(window[0], (8, 8))[None])[0], (20, 20))[None]

    result = vf.infer(picture(), model=model, window=20, fit="resize")
    assert_scores(result, models.slide(through_resizing, PLANES, (20, 20), 0.5))


@pytest.mark.parametrize(
    ("shape", "keys"), [((1, 3, 48, 64), {"fit": "pad"}), ((1, 3, "y", "x"), {"multiple": 16})]
)
def test_padding(shape, keys):
    model = models.segmenter("m.onnx", shape)
    padded = np.pad(PLANES, ((0, 0), (0, 11), (0, 14)), constant_values=9)
    result = vf.infer(picture(), model=model, outside=9, scale=2, **keys)
    assert_scores(result, models.runner(model)(2 * padded[None])[0, :, :37, :50])


@pytest.mark.parametrize("height", [90, 60])
def test_fitting_the_width_pads_or_cuts_the_bottom(height):
    model = models.identity("m.onnx", (1, 3, height, 100))
    fed = np.pad(resized(PLANES, (74, 100)), ((0, 0), (0, 16), (0, 0)))[:, :height]
    assert_scores(vf.infer(picture(), model=model, fit="width", grid="model"), fed)
    rows = min(height, 74) // 2
    back = np.pad(resized(fed[:, : 2 * rows], (rows, 50)), ((0, 0), (0, 37 - rows), (0, 0)))
    assert_scores(vf.infer(picture(), model=model, fit="width"), back)


def test_a_strided_output_is_spread_over_the_input():
    model = models.segmenter("m.onnx", (1, 3, "y", "x"), strides=[2, 2])
    scores = models.runner(model)(PLANES[None])[0]
    assert_scores(vf.infer(picture(), model=model), resized(scores, (37, 50)))
    assert_scores(vf.infer(picture(), model=model, grid="model"), scores)


def test_probabilities_and_labels():
    model = models.segmenter("m.onnx", classes=4)
    scores = models.runner(model)(VOLUME[None, None])[0]
    chances = special.softmax(scores, axis=0)

    def infer(**keys):
        return vf.infer(volume(), model=model, **keys)

    assert_scores(infer(result="softmax"), chances)
    assert_scores(infer(result="sigmoid"), special.expit(scores))
    assert_scores(infer(result="softmax", ignore=1), special.softmax(scores[[0, 2, 3]], axis=0))
    for labels, expected in [
        (infer(result="argmax"), scores.argmax(0)),
        (infer(result="argmax", ignore=(2, 0)), scores[[1, 3]].argmax(0)),
        (infer(result="softmax", threshold=0.9), chances.argmax(0) * (chances.max(0) > 0.9)),
        (infer(threshold=1, ignore=(0, 1, 2)), scores[3] > 1),
    ]:
        assert labels.labels and labels.dtype == np.uint8
        np.testing.assert_array_equal(labels, expected)


def test_labels_from_the_model_are_not_blended():
    node = make_node("ArgMax", ["in"], ["out"], axis=1, keepdims=0)
    inputs, outputs = {"in": ("f4", ("n", 3, 16, 16))}, {"out": ("i8", ("n", 16, 16))}
    model = models.save_model("m.onnx", [node], inputs, outputs)
    result = vf.infer(picture(), model=model, fit="slide")
    assert result.labels
    np.testing.assert_array_equal(result, PICTURE.argmax(-1))


@pytest.mark.parametrize("dtype", ["f2", "f8", "u1", "i2", "i8"])
def test_other_element_types(dtype):
    values = VOLUME * 10.0 ** RANDOM.integers(-9, 6, VOLUME.shape).astype(np.float32)
    result = vf.infer(volume(values), model=models.identity("m.onnx", (1, 1, 13, 22, 27), dtype))
    if dtype[0] != "f":
        values = np.rint(values).clip(np.iinfo(dtype).min, np.iinfo(dtype).max)
    with np.errstate(over="ignore"):
        np.testing.assert_array_equal(result, values.astype(dtype))


def test_inputs_and_outputs_by_name():
    nodes = [make_node("Add", ["a", "b"], ["sum"]), make_node("Sub", ["a", "b"], ["rest"])]
    tensor = ("f4", ("n", 1, None, None, None))
    inputs, outputs = {"a": tensor, "b": tensor}, {"sum": tensor, "rest": tensor}
    model = models.save_model("m.onnx", nodes, inputs, outputs)
    other = VOLUME[::-1]
    for keys, expected in [
        ({}, VOLUME + other),
        ({"output": "1", "window": 8}, VOLUME - other),
        ({"output": "rest", "inputs": "b,a"}, other - VOLUME),
    ]:
        assert_scores(vf.infer(volume(), volume(other), model=model, **keys), expected[None])


@pytest.mark.parametrize("shape", [None, (None,) * 4])
def test_a_model_that_declares_no_sizes(shape):
    model = models.identity("m.onnx", shape)
    assert_scores(vf.infer(picture(), model=model, layout="ncyx", window=16), PLANES)


def test_an_output_with_its_channels_elsewhere():
    node = make_node("Transpose", ["in"], ["out"], perm=[0, 3, 1, 2])
    inputs, outputs = {"in": ("f4", (1, 37, 50, 3))}, {"out": ("f4", (1, 3, 37, 50))}
    model = models.save_model("m.onnx", [node], inputs, outputs)
    assert_scores(vf.infer(picture(), model=model), PLANES)


def test_frames_and_a_model_that_changes_on_disk():
    series = vf.Image(np.stack([VOLUME, -VOLUME]), time_step=1)
    for classes in (2, 3):
        model = models.segmenter("m.onnx", classes=classes)
        scores = models.runner(model)(np.asarray(series)[:, None])
        np.testing.assert_allclose(
            vf.infer(series, model=model), np.moveaxis(scores, 1, -1), atol=1e-4
        )


def test_a_classifier_gives_a_row_for_each_window():
    model = models.classifier("m.onnx", ("n", 1, 13, 22, 12))
    table = vf.classify(volume(), model=model, fit="slide", result="softmax", names="well, ill")
    starts = models.window_starts(27, 12, 0.5)
    windows = np.stack([VOLUME[None, ..., x : x + 12] for x in starts])
    chances = special.softmax(models.runner(model)(windows), axis=1)
    np.testing.assert_allclose(
        np.transpose([table["score_well"], table["score_ill"]]), chances, 1e-5
    )
    np.testing.assert_allclose(table["score"], chances.max(1), 1e-5)
    np.testing.assert_array_equal(table["class"], chances.argmax(1))
    assert list(table["name"]) == [("well", "ill")[i] for i in chances.argmax(1)]
    centres = np.array([(x + 5.5, 10.5, 6) for x in starts]) * PLACE["spacing"]
    np.testing.assert_allclose(
        np.transpose([table[axis] for axis in "xyz"]),
        centres @ PLACE["direction"].T + PLACE["origin"],
    )


def test_a_classifier_gives_a_map():
    model = models.classifier("m.onnx", ("n", 3, 10, 10))
    run = models.runner(model)
    expected = models.slide(lambda window: run(window)[..., None, None], PLANES, (10, 10), 0.5)
    assert_scores(vf.infer(picture(), model=model, fit="slide"), expected)

    whole = vf.infer(picture(), model=model, fit="resize", grid="model")
    assert (whole.spacing[:2], whole.origin[:2]) == ((50, 37), (24.5, 18))
    assert_scores(whole, run(resized(PLANES, (10, 10))[None])[0, :, None, None], 1e-4)


@pytest.mark.parametrize(
    ("shape", "conv", "keys", "message"),
    [
        ((1, 3, 64, 32), {}, {}, r"takes \(1, 3, 64, 32\).*gives \(1, 3, 37, 50\).*fit="),
        ((1, 3, 64, 32), {}, {"fit": "pad"}, r"takes \(1, 3, 64, 32\).*gives \(1, 3, 64, 50\)"),
        (("n", 1, "y", "x"), {}, {}, r"takes \(\?, 1, \?, \?\).*3 comp.*\(1, 3, 37, 50\)"),
        ((1, 3, 8, 37, 50), {}, {}, r"takes \(1, 3, 8, 37, 50\).*gives \(1, 3, 1, 37, 50\)"),
        ((1, 3, "y", "x"), {"pads": [0] * 4}, {}, r"\(1, 3, 35, 48\).*for \(1, 3, 37, 50\)"),
        ((1, 3, "y", "x"), {}, {"fit": "slide"}, "give one with window="),
        ((1, 3, "y", "x"), {}, {"window": (8, 8, 8)}, "window has 3 values"),
        ((1, 3, "y", "x"), {}, {"window": 65536}, r"over 2\^31 values"),
        ((1, 3, "y", "x"), {}, {"window": 8, "batch": 2}, "only 1 at a time"),
        ((1, 3, "y", "x"), {}, {"window": 8, "grid": "model"}, "for a whole image"),
        ((1, 3, "y", "x"), {}, {"layout": "nccx"}, "no order of axes"),
        ((1, 3, "y", "x"), {}, {"layout": "nczyx"}, r"takes \(1, 3, \?, \?\).*nczyx"),
        ((1, 3, "y", "x"), {}, {"output": "ou"}, "no output 'ou'.*out"),
        ((1, 3, "y", "x"), {}, {"scale": (1, 2)}, "scale has 2 values"),
        ((1, 3, "y", "x"), {}, {"ignore": 3}, "no channel 3"),
        ((1, 3, "y", "x"), {}, {"ignore": (0, 1), "result": "argmax"}, "several channels"),
    ],
)
def test_mismatches_are_refused(shape, conv, keys, message):
    with pytest.raises(vf.Error, match=message):
        vf.infer(picture(), model=models.segmenter("m.onnx", shape, **conv), **keys)


def test_classify_refuses_a_map_and_the_wrong_names():
    with pytest.raises(vf.Error, match="use `infer`"):
        vf.classify(volume(), model=models.segmenter("m.onnx"))
    with pytest.raises(vf.Error, match="3 names for 2 classes"):
        vf.classify(volume(), model=models.classifier("c.onnx"), names="a,b,c")


@pytest.mark.parametrize("value", [np.nan, -np.inf])
def test_a_voxel_that_could_spoil_every_score_is_refused(value):
    voxels = VOLUME.copy()
    voxels[5, 6, 7] = value
    model = models.segmenter("m.onnx")
    with pytest.raises(vf.Error, match="NaN or an infinity"):
        vf.infer(volume(voxels), model=model, result="argmax")
    vf.infer(vf.math(volume(voxels), expr="where(abs(a)<inf,a,0)"), model=model)
