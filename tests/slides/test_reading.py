"""Slides and tiled TIFF, against openslide-python and what tifffile was given."""

import json
from pathlib import Path

import numpy as np
import openslide
import pytest
import SimpleITK as sitk
import tifffile

from slides.tools import blocks, load, noise, write_levels

LEVELS = [noise(1203, 1501, 3), noise(300, 375, 3), noise(75, 93, 3)]


def as_openslide_reads(path, level):
    with openslide.OpenSlide(path) as slide:
        return np.asarray(slide.read_region((0, 0), level, slide.level_dimensions[level]))


def test_the_sample_slide_matches_its_entry(run, shared_data):
    name = "wsi/cmu-1-small-region.svs"
    entry = json.loads((shared_data / "expected.json").read_text(encoding="utf-8"))[name]
    info = run.info(shared_data / name)
    assert (info["size"], info["components"]) == (entry["size"], entry["components"])
    assert info["spacing"] == pytest.approx(entry["spacing"])
    assert [level["size"] for level in info["levels"]] == entry["levels"]
    assert info["magnification"] == 20
    pixels = run.pixels(shared_data / name)
    assert np.array_equal(pixels, as_openslide_reads(shared_data / name, 0)[..., :3])
    assert pixels.mean() == pytest.approx(entry["mean"])
    assert (pixels.ravel() * (np.arange(pixels.size) % 251 + 1)).sum() == entry["weighted"]


@pytest.mark.parametrize("name", ["slide.svs", "SLIDE é.SVS", "slide.tif"])
def test_levels_are_exact_and_lie_over_each_other(run, name):
    write_levels(name, LEVELS)
    with openslide.OpenSlide(name) as slide:
        factors = slide.level_downsamples
    assert factors[1] != 4
    for level, factor in enumerate(factors):
        image = run.image(name, f"level={level}")
        assert np.array_equal(sitk.GetArrayFromImage(image), LEVELS[level])
        assert image.GetSpacing() == pytest.approx([0.00025 * factor] * 2)
        corner = image.TransformContinuousIndexToPhysicalPoint((-0.5, -0.5))
        assert corner == pytest.approx([-0.000125] * 2)
    assert "coarsest is 2" in run("info", name, "level=3", status=1).stderr


def test_a_large_level_between_whole_pixels_is_in_place_and_the_same_in_any_region(run):
    ramp = np.abs(np.arange(4500) % 100 - 50).astype(np.uint8) * 4
    level = np.broadcast_to(ramp[None, :, None], (60, 4500, 3))
    write_levels("slide.svs", [np.zeros((121, 9001, 3), np.uint8), level])
    whole = run.pixels("slide.svs", "level=1")
    # A corner is at most a quarter of a pixel off, and the ramp rises by 4 a pixel. Where two tiles
    # meet, OpenSlide draws each one's share apart and rounds both down, which loses 1 more.
    errors = (whole.astype(int) - level)[:, :-1]
    at_seam = np.arange(4499)[None, :, None] % 48 == 0
    assert (errors <= 1).all()
    assert (errors >= -1 - at_seam).all()
    words = ["slide.svs", "level=1", "patches", "size=333,27", "stitch", "--memory=1M"]
    assert np.array_equal(run.pixels(*words), whole)


@pytest.mark.parametrize("compression", ["zlib", None])
@pytest.mark.parametrize("size", [(40, 100), (100, 40), (63, 63), (64, 64)])
def test_a_level_smaller_than_a_tile_is_exact(run, size, compression):
    levels = [noise(2 * size[0], 2 * size[1], 3), noise(*size, 3), noise(size[0] // 4, 9, 3)]
    write_levels("slide.svs", levels, tile=(64, 64), compression=compression)
    for index, level in enumerate(levels):
        assert np.array_equal(run.pixels("slide.svs", f"level={index}"), level)
    assert np.array_equal(
        run.pixels("slide.svs", "level=1", "patches", "size=17", "stitch"), levels[1]
    )


def test_info_lists_the_levels_and_nothing_that_names_anybody(run):
    write_levels("slide.svs", LEVELS)
    info = run.info("slide.svs")
    assert [level["size"] for level in info["levels"]] == [[1501, 1203], [375, 300], [93, 75]]
    powers = [level["magnification"] for level in info["levels"]]
    assert powers == pytest.approx([40, 10, 2.5], rel=0.01)
    shown = run("info", "slide.svs").stdout
    assert "375x300" in shown
    run("apply", "slide.svs", "level=2", "-o", "copy.nrrd")
    run("apply", "slide.svs", "level=2", "-o", "copy.tif")
    for text in (
        json.dumps(info).encode(),
        shown.encode(),
        *map(Path.read_bytes, Path().glob("copy*")),
    ):
        assert b"Doe-Jane" not in text
        assert b"smith" not in text


def test_a_magnification_takes_its_level_or_shrinks_a_finer_one(run):
    write_levels("slide.svs", LEVELS)
    assert np.array_equal(run.pixels("slide.svs", "magnification=10"), LEVELS[1])
    image = run.image("slide.svs", "magnification=20")
    assert np.array_equal(sitk.GetArrayFromImage(image), np.rint(blocks(LEVELS[0], 2)))
    assert image.GetSpacing() == pytest.approx([0.0005] * 2)
    assert image.GetOrigin() == pytest.approx([0.000125] * 2)
    # Shrinking 2.5 times is doubling and then shrinking 5 times.
    doubled = LEVELS[0].repeat(2, 0).repeat(2, 1)
    assert np.abs(run.pixels("slide.svs", "magnification=16") - blocks(doubled, 5)).max() < 0.501
    assert "40x" in run("info", "slide.svs", "magnification=60", status=1).stderr
    assert "not both" in run("info", "slide.svs", "magnification=5", "level=1", status=2).stderr


def test_the_level_filter_follows_a_given_spacing(run):
    write_levels("slide.svs", LEVELS)
    assert np.array_equal(run.pixels("slide.svs", "level"), LEVELS[2])
    image = run.image("slide.svs", "spacing=0.001", "level", "spacing=0.004")
    assert np.array_equal(sitk.GetArrayFromImage(image), LEVELS[1])
    assert image.GetOrigin() == pytest.approx([0.0015] * 2, rel=0.01)


@pytest.mark.parametrize("tile", [48, 512])
@pytest.mark.parametrize("colour", [None, "20E0A0"])
@pytest.mark.parametrize("premultiplied", [False, True])
def test_what_is_transparent_lies_over_the_background(run, premultiplied, colour, tile):
    background = np.array(list(bytes.fromhex(colour or "FFFFFF")))
    trestle = {
        "description": f"Background Color={colour};OverlapsXY=0 0 0 0",
        "software": "MedScan",
    }
    rgba = noise(300, 400, 4)
    rgba[:100, :, 3] = 0
    alpha = rgba[..., 3:] / 255
    expected = rgba[..., :3] * alpha + background * (1 - alpha)
    if premultiplied:
        rgba[..., :3] = np.rint(rgba[..., :3] * alpha)
    kind = "assocalpha" if premultiplied else "unassalpha"
    vendor = trestle if colour else {"description": None}
    levels = [rgba, rgba[::2, ::2]]
    write_levels("slide.tif", levels, tile=(tile, tile), extrasamples=[kind], **vendor)
    pixels = run.pixels("slide.tif")
    assert np.abs(pixels - expected).max() <= 1
    assert (pixels[:100] == background).all()


@pytest.mark.parametrize("below", [False, True])
@pytest.mark.parametrize("dtype", ["uint16", "float32"])
def test_other_pyramids_keep_their_type(run, dtype, below):
    levels = [noise(601, 1001, dtype=dtype) * 200, noise(150, 250, dtype=dtype)]
    scale = {"resolution": (2e4, 1e4), "resolutionunit": "centimeter"}
    write_levels("a.tif", levels, None, (64, 128), below, **scale)
    assert np.array_equal(run.pixels("a.tif"), levels[0])
    image = run.image("a.tif", "level=1")
    assert np.array_equal(sitk.GetArrayFromImage(image), levels[1])
    assert image.GetSpacing() == pytest.approx((0.002, 0.004))


def test_ordinary_tiled_files_are_no_slides(run):
    stack, rgba = noise(5, 40, 50), noise(40, 50, 4)
    tifffile.imwrite("stack.tif", stack, tile=(16, 16), photometric="minisblack")
    tifffile.imwrite("rgba.tif", rgba, tile=(16, 16))
    assert np.array_equal(run.pixels("stack.tif"), stack)
    assert np.array_equal(run.pixels("rgba.tif"), rgba)
    assert "no slide" in run("info", "stack.tif", "magnification=5", status=1).stderr


def test_local_filters_run_on_a_slide_in_tiles(run):
    write_levels("slide.svs", LEVELS)
    lines = ["a = read path=slide.svs", "b = median a radius=1vox", "write b path=out.tif"]
    run.flow(*lines, flags=["--memory=8M"])
    padded = np.pad(LEVELS[0], [(1, 1), (1, 1), (0, 0)], "edge")
    around = [padded[y : y + 1203, x : x + 1501] for y in range(3) for x in range(3)]
    assert np.array_equal(tifffile.imread("out.tif", key=0), np.sort(around, axis=0)[4])


@pytest.mark.parametrize("description", ["Aperio", None])
@pytest.mark.parametrize("damage", ["cut", "tile", "text"])
def test_a_damaged_slide_gives_one_message_and_no_file(run, damage, description):
    path = write_levels(Path("slide.svs" if description else "slide.tif"), LEVELS, description)
    data = path.read_bytes()
    broken = {"cut": data[:99999], "tile": data[:5000] + bytes(200_000) + data[205_000:]}
    path.write_bytes(broken.get(damage, b"no slide"))
    message = run("apply", path, "spacing=0.001", "-o", "out.tif", status=1).stderr
    assert path.name in message
    assert len(message.splitlines()) == 1
    assert list(Path().iterdir()) == [path]


def test_tissue_is_what_is_far_from_white_on_a_small_grid(run):
    pixels = 255 - noise(38, 50, 3).repeat(8, 0).repeat(8, 1)[:301, :395] // 3
    pixels[:16] = 0
    write_levels("slide.svs", [pixels])
    small = np.rint(blocks(pixels, 4))
    far = np.linalg.norm(255 - small, axis=-1) > 70
    image = run.image("slide.svs", "tissue", "threshold=70", "size=100")
    assert np.array_equal(sitk.GetArrayFromImage(image), far & small.any(axis=-1))
    assert image.GetSpacing() == pytest.approx([0.001] * 2)
    assert image.GetOrigin() == pytest.approx([0.000375] * 2)
    run.flow(
        "a = read path=slide.svs",
        "b = tissue a threshold=70 size=100 black=true",
        "write b path=mask.mha",
        "write b.picture path=small.mha",
    )
    assert np.array_equal(load("mask.mha"), far)
    assert np.array_equal(load("small.mha"), small)


def test_tissue_reads_a_coarse_level(run):
    dark, white = np.full((256, 256, 3), 99, np.uint8), np.full((1024, 1024, 3), 255, np.uint8)
    write_levels("slide.svs", [white, dark])
    assert run.pixels("slide.svs", "tissue", "size=128").all()
    assert not run.pixels("slide.svs", "tissue", "size=512").any()
