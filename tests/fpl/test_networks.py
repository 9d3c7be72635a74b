"""Networks, patches and slides."""

import numpy as np
import pytest
import tifffile
from onnx import helper

from fpl import rules
from fpl.files import assert_same, block, export, load, noise, save, voxels
from networks import models
from slides.tools import blocks, write_levels

pytestmark = pytest.mark.usefixtures("networks")

PICTURE = noise((16, 24, 3))
SCALE = {"model": "m.onnx", "scale_factor": 1 / 256, "inference_engine": "OpenVINO"}


def scores_of(picture):
    return models.runner("m.onnx")(picture[None] / 256)[0]


def segmenter(*size):
    models.segmenter("m.onnx", ("n", *size, 3), channels_last=True)


@pytest.fixture
def slide():
    """At 40x and 10x. The tissue reaches the border, and a corner is black."""
    pixels = np.full((288, 400, 3), 250, "u1")
    pixels[64:, 128:] = noise((224, 272, 3), top=200)
    pixels[:40, :40] = 0
    levels = [pixels, blocks(pixels, 4).round().astype("u1")]
    write_levels("a.svs", levels)
    return levels


def on_tissue(slide, level, share):
    mask = np.kron(rules.tissue(slide[1]), np.ones([(4, 1)[level]] * 2))
    return lambda box: mask[box].mean() >= share


@pytest.mark.parametrize(
    ("choice", "level"), [({"patch_level": 0}, 0), ({"patch_magnification": 10}, 1)]
)
def test_a_slide_is_segmented_where_it_has_tissue(command, voxflow, folder, slide, choice, level):
    segmenter(64, 64)
    keys = {"patch_size": "64 64", "patch_overlap": 0.05, "mask_threshold": 0.4} | choice
    text = (
        block("slide", "WholeSlideImageImporter", filename="@@wsi@@")
        + block("tissue", "TissueSegmentation", "slide")
        + block("cut", "PatchGenerator", "slide", "tissue", **keys)
        + block("group", "ImageToBatchGenerator", "cut", max_batch_size=4)
        + block("net", "SegmentationNetwork", "group", **SCALE)
        + block("join", "PatchStitcher", "net")
        + block("end", "RunUntilFinished", "join")
        + block("w", "TIFFImagePyramidExporter", "end", filename="o.tiff")
    )
    command(text, "--wsi", "a.svs")
    expected = rules.patchwise(  # the margin of 3 grows until the stride is 48
        slide[level], lambda p: rules.labels(scores_of(p)), 64, 8, on_tissue(slide, level, 0.4)
    )
    assert_same(tifffile.imread("o.tiff"), expected)
    (folder / "same.flow").write_text(command(text, "--flow", name="check").stdout)
    (folder / "o.tiff").unlink()
    assert voxflow("run", "same.flow", "wsi=a.svs").returncode == 0
    assert_same(tifffile.imread("o.tiff"), expected)


def test_a_classifier_gives_a_cell_for_each_patch(command, slide):
    run = models.runner(models.classifier("m.onnx", ("n", 3, 16, 16)))
    text = (
        'PipelineInputData WSI "A slide"\nPipelineOutputData heatmap join 0\n'
        + block("cut", "PatchGenerator", "WSI", patch_size="16 16", patch_level=1)
        + block("net", "NeuralNetwork", "cut", **SCALE)
        + block("join", "PatchStitcher", "net")
        + block("second", "TensorToImage", "join", channels=1)
        + block("w", "ImageExporter", "second", filename="o.png")
    )
    command(text, "--WSI", "a.svs", "--out", ".")
    padded = np.pad(slide[1], [(0, 8), (0, 12), (0, 0)], constant_values=255)
    patches = padded.reshape(5, 16, 7, 16, 3).transpose(0, 2, 4, 1, 3).reshape(-1, 3, 16, 16)
    scores = run(patches / 256).reshape(5, 7, 2)
    assert_same(voxels("heatmap.nrrd"), scores)
    assert_same(voxels("o.png"), rules.like(PICTURE, 255 * scores[..., 1]), slack=1, share=0.1)


def test_batch_saves_the_coarsest_level_as_tiff(command, slide):
    text = block("slide", "TIFFImagePyramidImporter", filename="@@wsi@@")
    text += block("low", "ImagePyramidLevelExtractor", "slide") + "PipelineOutputData small low 0"
    command(text, "--inputs", "a.svs", "--out", "r", name="batch")
    assert_same(tifffile.imread("r/a/small.tif"), slide[1])


@pytest.mark.parametrize("size", ["8 8 4", "8 8"])
def test_a_volume_comes_back_from_its_patches(command, size):
    volume = save("a.mhd", noise((9, 12, 15)))
    cut = block("cut", "PatchGenerator", "a", patch_size=size, patch_overlap=0.25)
    command(load("a") + cut + block("join", "PatchStitcher", "cut") + export("join"))
    assert_same(voxels(), volume)


def test_stitched_slices_are_a_volume_again(command):
    volume = save("a.mhd", noise((3, 12, 15), top=100))
    text = (
        load("a")
        + block("cut", "PatchGenerator", "a", patch_size="8 8")
        + block("join", "PatchStitcher", "cut")
        + block("sum", "ImageAdd", "join", "a")
        + block("turn", "ImageTransposer", "sum", axes="2 1 0")
    )
    command(text + export("turn"))
    assert_same(voxels(), 2 * volume.T)


def test_patches_of_any_channels_are_padded_with_255(command):
    field = save("a.mhd", noise((5, 6, 2), "f4"), channels=True)
    command(load("a") + block("cut", "PatchGenerator", "a", patch_size="8 8") + export("cut"))
    assert_same(voxels(), np.pad(field, [(0, 3), (0, 2), (0, 0)], constant_values=255))


def network(kind, **attributes):
    save("a.mhd", PICTURE, channels=True)
    return load("a") + block("net", kind, "a", **SCALE, **attributes)


@pytest.mark.parametrize("size", [(8, 12), ("y", "x")])
def test_labels_of_a_resized_signed_image_are_resized_back(command, size):
    segmenter(*size)
    keys = {"signed_input_normalization": True, "resize_to_original_size": True, "threshold": 0.2}
    nodes = {"input_nodes": "in:8,12,3", "output_names": '"out"', "ignore_channels": 1}
    command(network("SegmentationNetwork", **keys, **nodes) + export("net"))
    scores = scores_of(2 * blocks(PICTURE, 2) - 256)[..., [0, 2]]
    assert_same(voxels(), rules.labels(scores, 0.2).repeat(2, 0).repeat(2, 1))


def test_a_heatmap_with_the_aspect_preserved(command):
    segmenter(24, 24)
    text = network("SegmentationNetwork", heatmap_output=True, preserve_aspect=True)
    command(text + export("net"))
    assert_same(voxels(), scores_of(np.pad(PICTURE, [(0, 8), (0, 0), (0, 0)])))


@pytest.mark.parametrize("height", [6, 12])
def test_the_aspect_is_preserved_at_a_stated_size(command, height):
    segmenter("y", "x")
    text = network("NeuralNetwork", preserve_aspect=True, input_nodes=f"in:{height},12,3")
    command(text + export("net"))
    assert_same(voxels(), scores_of(np.pad(blocks(PICTURE, 2), [(0, 4), (0, 0), (0, 0)])[:height]))


def test_ports_are_the_models_nodes(command):
    tensor = ("f4", ["n", 16, 24, 3])
    nodes = [helper.make_node(op, ["p", "q"], [op]) for op in ("Add", "Sub")]
    models.save_model("m.onnx", nodes, {"p": tensor, "q": tensor}, {"Add": tensor, "Sub": tensor})
    save("a.mhd", PICTURE, channels=True)
    other = save("b.mhd", PICTURE[::-1], channels=True, spacing=(3, 3), origin=(0, 0))
    net = block("net", "NeuralNetwork", "a", "b", model="m.onnx", input_nodes='"q" "p"')
    command(load("a") + load("b") + net + export("net 1"))
    assert_same(voxels(), other.astype("f4") - PICTURE)


def test_image_to_image(command):
    segmenter(16, 24)
    command(network("ImageToImageNetwork", iterations=2, channels="0 1 2") + export("net"))
    values = PICTURE / 256
    for _ in range(2):
        values = np.clip(values + scores_of(values * 256), 0, 1)
    assert_same(voxels(), rules.like(PICTURE, values * 256), slack=1, share=0.01)


def test_classes_have_their_labels(command):
    run = models.runner(models.classifier("m.onnx", ("n", 3, 16, 24)))
    text = network("ImageClassificationNetwork", labels='"low" "high"')
    text += block("text", "ClassificationToText", "net") + "PipelineOutputData best text 0"
    command(text, "out=.")
    row = np.genfromtxt("best.csv", delimiter=",", names=True)
    expected = run(PICTURE.transpose(2, 0, 1)[None] / 256)[0]
    assert [row["score_low"], row["score_high"]] == pytest.approx(expected, rel=1e-5)
