"""patches and stitch, against NumPy and SimpleITK."""

import itertools
import json
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
import tifffile
from scipy import ndimage

import voxflow
from bench.harness import generated_slide
from networks import models
from slides.tools import blocks, load, noise, write_levels
from voxflow_testing import Pipeline

TURNED = sitk.Euler3DTransform((0, 0, 0), 0.3, -0.2, 0.9).GetMatrix()


def save(path, voxels, vector=False):
    image = sitk.GetImageFromArray(voxels, isVector=vector)
    dims = image.GetDimension()
    image.SetSpacing((0.5, 0.75, 2)[:dims])
    image.SetOrigin((10, -20, 30)[:dims])
    if dims == 3:
        image.SetDirection(TURNED)
    sitk.WriteImage(image, path)
    return image


def assert_same_place(image, other):
    assert image.GetSize() == other.GetSize()
    for name in "GetSpacing", "GetOrigin", "GetDirection":
        assert getattr(image, name)() == pytest.approx(getattr(other, name)(), abs=1e-9)


def test_each_patch_is_padded_and_lies_in_its_place(run):
    voxels = noise(7, 11, 13, dtype="int16")
    whole = save("in.mha", voxels)
    pipeline = Pipeline(
        "a = read path=in.mha\nb = patches a size=8,6,4 overlap=2,3,0 outside=-5", device="cpu"
    )
    padded = np.pad(voxels, 8, constant_values=-5)
    corners = list(enumerate(itertools.product((0, 4), (-1, 2, 5, 8), (-1, 5, 11))))
    for frame, (z, y, x) in corners + corners[::-5]:
        patch = pipeline.image("b", frame=frame).volume()
        assert np.array_equal(patch.voxels, padded[z + 8 :, y + 8 :, x + 8 :][:4, :6, :8])
        assert patch.grid.origin == pytest.approx(whole.TransformIndexToPhysicalPoint((x, y, z)))


@pytest.mark.parametrize(
    ("shape", "keys"),
    [
        ((70, 90, 3), "size=32"),
        ((70, 90, 3), "size=33,20 overlap=7"),
        ((64, 64, 3), "size=64"),
        ((5, 6, 3), "size=64 overlap=8"),
        ((9, 21, 30), "size=8 overlap=3"),
        ((9, 21, 30), "size=16,16,1 overlap=4"),
    ],
)
def test_stitching_gives_the_image_back(run, shape, keys):
    voxels = noise(*shape)
    whole = save("in.mha", voxels, vector=shape[-1] == 3)
    again = run.image("in.mha", "patches", *keys.split(), "stitch")
    assert np.array_equal(sitk.GetArrayFromImage(again), voxels)
    assert_same_place(again, whole)


def test_the_overlap_hides_the_seams_of_a_local_filter(run):
    voxels = noise(20, 30, 40)
    save("in.mha", voxels)
    words = ["patches", "size=12", "overlap=2", "median", "radius=1vox", "stitch"]
    assert np.array_equal(
        run.pixels("in.mha", *words), ndimage.median_filter(voxels, 3, mode="constant")
    )


@pytest.mark.parametrize("coverage", [0, 0.4, 1])
@pytest.mark.parametrize("direction", [(1, 0, 0, 1), (0, -1, 1, 0), (0.8, -0.6, 0.6, 0.8)])
def test_a_mask_on_any_grid_picks_the_patches(run, direction, coverage):
    whole = save("in.mha", np.ones((100, 150), np.uint8))
    field = ndimage.gaussian_filter(noise(41, 43, dtype="float32"), 3)
    mask = sitk.GetImageFromArray((field > np.median(field)).astype(np.int16) * -3)
    mask.SetSpacing((2.137, 2.719))
    mask.SetDirection(direction)
    mask.SetOrigin((48, 17) - np.array(mask.TransformIndexToPhysicalPoint((21, 20))))
    sitk.WriteImage(mask, "mask.mha")
    run.flow(
        "a = read path=in.mha",
        "mask = read path=mask.mha",
        f"b = patches a mask size=16 coverage={coverage}",
        "c = stitch b outside=9",
        "write c path=out.mha",
    )
    fine = sitk.GetArrayFromImage(sitk.Resample(mask, whole, interpolator=sitk.sitkNearestNeighbor))
    share = blocks(fine != 0, 16)
    chosen = (share > 0) & (share >= coverage)
    assert 0 < chosen.mean() < 1
    assert np.array_equal(
        load("out.mha"), np.where(chosen, 1, 9).repeat(16, 0).repeat(16, 1)[:100, :150]
    )


def test_shrunken_and_cropped_patches_land_on_the_right_grid(run):
    voxels = noise(100, 150, dtype="float32")
    whole = save("in.mha", voxels)
    cut = ["in.mha", "patches", "size=40", "overlap=8"]
    halved = run.image(*cut, "resample", "size=20", "stitch")
    np.testing.assert_allclose(sitk.GetArrayFromImage(halved), blocks(voxels, 2), atol=1e-3)
    assert_same_place(halved, sitk.BinShrink(whole, (2, 2)))
    assert np.array_equal(run.pixels(*cut, "crop", "size=34", "stitch"), voxels)
    message = run("apply", *cut, "crop", "size=30", "stitch", "-o", "a.mha", status=1).stderr
    assert "overlap=" in message
    assert "line up" in run("apply", *cut, "resample", "size=13", "stitch", "-o", "a.mha").stderr


def test_a_classifier_gives_a_pixel_for_each_patch(run, networks):
    pixels = noise(70, 100, 3)
    whole = save("in.mha", pixels, vector=True)
    score = models.runner(models.classifier("model.onnx", ("n", 3, 32, 32)))
    words = ["patches", "size=32", "overlap=8", "infer", "model=model.onnx", "grid=model", "stitch"]
    image = run.image("in.mha", *words)
    padded = np.pad(pixels, [(4, 32), (4, 32), (0, 0)], constant_values=255).transpose(2, 0, 1)
    expected = [
        [score(padded[None, :, y : y + 32, x : x + 32])[0] for x in range(0, 100, 24)]
        for y in range(0, 70, 24)
    ]
    np.testing.assert_allclose(sitk.GetArrayFromImage(image), expected, rtol=1e-4)
    assert image.GetSpacing() == (12, 18)
    assert image.GetOrigin() == whole.TransformContinuousIndexToPhysicalPoint((11.5, 11.5))


def test_a_large_result_goes_through_a_file_that_has_no_name(run, tmp_path):
    pixels = np.tile(noise(999, 1001, 3), (5, 5, 1))
    write_levels("slide.tif", [pixels], None, (256, 256), compression=None)
    (spill := tmp_path / "spill").mkdir()
    lines = ["a = read path=slide.tif", "b = patches a size=300 overlap=20", "c = stitch b"]
    lines += [
        "d = level c",
        "write c path=out.tif pyramid=true encoding=raw",
        "write d path=small.mha",
    ]
    run.flow(*lines, flags=["--memory=32M"], env={"TMPDIR": spill})
    assert np.array_equal(tifffile.imread("out.tif", key=0), pixels)
    assert np.array_equal(load("small.mha")[-99:, :99], np.rint(blocks(pixels[-395:, :396], 4)))
    assert not list(spill.iterdir())
    assert "TMPDIR" in run.flow(*lines, env={"TMPDIR": spill / "missing"}, status=1)


def test_mistakes_are_named(run):
    save("in.mha", np.zeros((20, 30), np.uint8))

    def refusal(status, *words):
        return run("apply", "in.mha", *words, "-o", "out.mha", status=status).stderr

    assert "less than size" in refusal(2, "patches", "size=8", "overlap=8", "stitch")
    assert "'patches'" in refusal(1, "stitch")
    assert not Path("out.mha").exists()


@pytest.mark.parametrize("flags", [[], ["--memory=1M"]])
def test_a_blank_slide_gives_empty_results_and_a_warning(run, networks, flags):
    write_levels("slide.svs", [np.full((300, 400, 3), 250, np.uint8)])
    models.segmenter("labels.onnx", ("n", 3, "y", "x"))
    models.classifier("classes.onnx", ("n", 3, 32, 32))
    messages = run.flow(
        "slide = read path=slide.svs",
        "mask = tissue slide",
        "pieces = patches slide mask size=32",
        "labels = infer pieces model=labels.onnx result=argmax",
        "whole = stitch labels outside=7",
        "scores = classify pieces model=classes.onnx",
        "write whole path=out/labels.mha",
        "write scores path=out/scores.csv",
        "write pieces path=out/patch_%03d.png",
        flags=flags,
    )
    assert messages.count("mask is empty") == 1
    assert sorted(path.name for path in Path("out").iterdir()) == ["labels.mha", "scores.csv"]
    assert np.array_equal(load("out/labels.mha"), np.full((300, 400), 7))
    assert run.info("out/labels.mha")["labels"]
    (header,) = Path("out/scores.csv").read_text(encoding="utf-8").splitlines()
    assert header.endswith("score_0,score_1")


def cut_nothing(run, *lines, **options):
    save("in.mha", noise(20, 30))
    start = ["a = read path=in.mha", "none = threshold a lower=256", "p = patches a none size=8"]
    return run.flow(*start, *lines, **options)


def test_an_empty_stream_keeps_its_plans_through_values_and_memories(run):
    messages = cut_nothing(
        run,
        "all = stats a",
        "each = stats p",
        "less = math p expr=a-m m=@each.mean",
        "late = delay less",
        "soft = gaussian late sigma=@all.count",
        "small = resample soft size=4",
        "whole = stitch small outside=-1",
        "write whole path=whole.mha",
        "write each path=each.csv",
        "write each path=each.json",
        "write p path=patches.nrrd",
    )
    assert messages.count("no frames") == 1
    assert "there is no result" in messages
    assert not Path("patches.nrrd").exists()
    whole = sitk.ReadImage("whole.mha")
    assert whole.GetSpacing() == (1, 1.5)
    assert whole.GetPixelID() == sitk.sitkFloat32
    assert np.array_equal(sitk.GetArrayFromImage(whole), np.full((10, 15), -1))
    columns = "label,count,volume_ml,mean,std,min,max,sum,frame\n"
    assert Path("each.csv").read_text(encoding="utf-8") == columns
    assert json.loads(Path("each.json").read_text(encoding="utf-8")) == []


@pytest.mark.parametrize(("path", "older"), [("p.nrrd", "p.nrrd"), ("p%d.nrrd", "p0.nrrd")])
def test_older_files_do_not_pass_for_an_empty_stream(run, path, older):
    Path(older).touch()
    assert "would pass for its result" in cut_nothing(run, f"write p path={path}", status=1)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["b = frame p"], "has no frames"),
        (["b = reduce-frames p"], "has no frames"),
        (["cut = level p", "b = stitch cut"], "only they could tell"),
    ],
)
def test_what_needs_a_frame_says_that_there_is_none(run, lines, cause):
    assert cause in cut_nothing(run, *lines, "write b path=b.mha", status=1)
    assert not Path("b.mha").exists()


def test_python_gets_no_frame_of_an_empty_stream(run):
    cut_nothing(run, "each = stats p", "whole = stitch p outside=3")
    with pytest.warns(voxflow.FilterWarning):
        results = voxflow.run("test.flow")
        assert results["each"]["mean"] == []
        assert np.array_equal(results["whole"], np.full((20, 30), 3))
        with pytest.raises(ValueError, match="'p' is a stream without frames"):
            results["p"]


@pytest.mark.parametrize("flags", [[], ["--memory=16M"]])
def test_a_slide_goes_through_a_network_and_no_pixel_is_lost(run, networks, flags):
    size = 4099
    slide = generated_slide.write_slide(Path("slide.svs"), size)
    model = generated_slide.write_model(Path("model.onnx"))
    run.flow(
        generated_slide.FLOW, flags=[f"input={slide}", f"model={model}", "output=a.tif", *flags]
    )
    assert generated_slide.wrong_pixels(Path("a.tif"), size) == 0
    info = run.info("a.tif")
    assert info["labels"]
    assert info["spacing"] == [generated_slide.MICRONS / 1000] * 2
