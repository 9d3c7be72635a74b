"""Tiled pyramids, as OpenSlide and tifffile read them."""

from pathlib import Path

import numpy as np
import openslide
import pytest
import SimpleITK as sitk
import tifffile
from scipy import ndimage

from slides.tools import blocks, noise, write_levels


def export(run, pixels, keys="", read="", **options):
    image = sitk.GetImageFromArray(pixels, isVector=pixels.ndim == 3)
    image.SetSpacing((0.000499, 0.00025))
    image.SetOrigin((1.5, -2))
    sitk.WriteImage(image, "in.mha")
    return run.flow(f"a = read path=in.mha {read}", f"write a path=out.tif {keys}", **options)


def levels_of(path):
    with tifffile.TiffFile(path) as file:
        return [page.asarray() for page in file.pages]


@pytest.mark.parametrize("encoding", ["auto", "raw"])
@pytest.mark.parametrize(
    ("shape", "dtype"),
    [
        ((1027, 1301, 3), "uint8"),
        ((513, 512, 4), "uint8"),
        ((1, 700), "uint8"),
        ((511, 517, 2), "int16"),
        ((530, 517), "float32"),
        ((20, 30), "uint64"),
    ],
)
def test_each_level_is_the_mean_of_the_one_before(run, shape, dtype, encoding):
    pixels = noise(*shape, dtype=dtype)
    pixels[:, :256] = 7
    assert not export(run, pixels, f"pyramid=true encoding={encoding}")
    expected = pixels
    levels = levels_of("out.tif")
    for level in levels:
        assert level.dtype == dtype
        assert np.array_equal(level, expected)
        expected = blocks(level, 2) if dtype == "float32" else np.rint(blocks(level, 2))
    assert min(levels[-1].shape[:2]) < 511
    image = run.image("out.tif")
    assert np.array_equal(sitk.GetArrayFromImage(image), pixels)
    assert (image.GetSpacing(), image.GetOrigin()) == ((0.000499, 0.00025), (1.5, -2))


def test_a_slide_becomes_a_pyramid_that_openslide_opens_whatever_the_memory(run):
    pixels = noise(1100, 2100, 3)
    write_levels("slide.svs", [pixels])
    run("apply", "slide.svs", "-o", "whole.tif")
    run("apply", "slide.svs", "-o", "parts.tif", "--memory=4M")
    assert Path("whole.tif").read_bytes() == Path("parts.tif").read_bytes()
    with openslide.OpenSlide("parts.tif") as slide:
        assert slide.level_dimensions == ((2100, 1100), (1050, 550), (525, 275))
        coarsest = np.asarray(slide.read_region((0, 0), 2, (525, 275)))[..., :3]
        assert np.abs(coarsest - blocks(pixels, 4)).max() <= 1
        assert np.array_equal(
            np.asarray(slide.read_region((0, 0), 0, (2100, 1100)))[..., :3], pixels
        )
        assert slide.properties["tiff.ResolutionUnit"] == "centimeter"
        assert float(slide.properties["tiff.XResolution"]) == pytest.approx(40000)
    assert run.info("parts.tif", "magnification=10")["size"] == [525, 275]


@pytest.mark.parametrize("components", [1, 3])
def test_jpeg_is_near_and_small(run, components):
    smooth = ndimage.gaussian_filter(noise(600, 900, components, dtype="float32"), (9, 9, 0))
    pixels = np.clip((smooth - 127) * 15 + 127, 0, 255).astype(np.uint8)
    export(run, pixels.squeeze(), "encoding=jpeg quality=95")
    with openslide.OpenSlide("out.tif") as slide:
        found = np.asarray(slide.read_region((0, 0), 0, (900, 600)))[..., :components]
        half = np.asarray(slide.read_region((0, 0), 1, (450, 300)))[..., :components]
    assert np.abs(found.astype(int) - pixels).mean() < 1.5
    assert np.abs(half - blocks(pixels, 2)).mean() < 2.5
    assert np.array_equal(run.pixels("out.tif"), found.squeeze())
    with tifffile.TiffFile("out.tif") as file:
        assert sum(file.pages[0].databytecounts) < pixels.nbytes / 3


@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
def test_labels_take_the_commonest_and_come_back_as_labels(run, dtype):
    labels = noise(600, 520, dtype=dtype) % 3 * 100
    export(run, labels, "pyramid=true", read="labels=true")
    fours = labels.reshape(300, 2, 260, 2).transpose(0, 2, 1, 3).reshape(300, 260, 4)
    votes = (fours[..., None] == fours[..., None, :]).sum(axis=-1)
    commonest = np.take_along_axis(fours, votes.argmax(axis=-1)[..., None], -1)[..., 0]
    assert np.array_equal(levels_of("out.tif")[1], commonest)
    info = run.info("out.tif", "level=1")
    assert (info["labels"], info["components"], info["type"]) == (True, 1, dtype)
    assert np.array_equal(run.pixels("out.tif", "level=1"), commonest)
    assert set(np.unique(run.pixels("out.tif", "level", "spacing=0.0007"))) == {0, 100, 200}
    with openslide.OpenSlide("out.tif") as slide:
        assert slide.dimensions == (520, 600)
        shown = np.asarray(slide.read_region((0, 0), 0, (520, 600)))[..., 0]
    assert dtype != "uint8" or np.array_equal(shown, labels)


def test_what_only_looks_like_labels_is_neither_blended_nor_marked(run):
    blocks = np.random.default_rng(0).choice([0, 10, 40, 90], (30, 30))
    export(run, np.kron(blocks, np.ones((21, 21))).astype(np.uint8), "pyramid=true")
    assert set(np.unique(levels_of("out.tif")[1])) == {0, 10, 40, 90}
    assert not run.info("out.tif")["labels"]


@pytest.mark.parametrize(
    ("width", "keys", "tiled"),
    [(8191, "", False), (8192, "", True), (8192, "pyramid=false", False)],
)
def test_only_large_pictures_become_pyramids_unasked(run, width, keys, tiled):
    export(run, noise(3, width), keys)
    with tifffile.TiffFile("out.tif") as file:
        assert file.pages.first.is_tiled == tiled


def test_what_a_pyramid_cannot_hold_is_refused(run):
    grey = noise(20, 30)
    assert "labels" in export(run, grey, "encoding=jpeg", read="labels=true", status=1)
    assert "uint8" in export(run, grey.astype("int16"), "encoding=jpeg", status=1)
    assert "encoding=jpeg" in export(run, grey, "quality=50", status=2)
    assert ".tif" in run("apply", "in.mha", "-o", "out.svs", status=2).stderr
    sitk.WriteImage(sitk.Image(4, 5, 6, sitk.sitkUInt8), "volume.mha")
    assert "2D" in run.flow("a = read path=volume.mha", "write a path=a.tif pyramid=true", status=1)


def test_numbered_files_say_once_that_they_lose_their_place(run):
    export(run, noise(20, 30), "pyramid=true")
    messages = run("apply", "in.mha", "patches", "size=8", "-o", "%d.tif").stderr
    assert messages.count("warning") == 1
    assert "0.tif" in messages
