"""pipelines/slide_tissue.flow, on a generated slide and on a real one."""

import csv

import numpy as np
import openslide
import pytest
import tifffile
from scipy import ndimage
from skimage.color import rgb2hsv
from skimage.filters import threshold_otsu

from bench.harness import generated_slide
from checkout import CHECKOUT
from pipelines.likeness import dice
from slides.tools import write_levels

PIPELINE = CHECKOUT / "pipelines" / "slide_tissue.flow"


def find_tissue(voxflow, slide, folder):
    result = voxflow("run", PIPELINE, f"input={slide}", f"out={folder}")
    assert result.returncode == 0, result.stderr
    assert not result.stderr
    assert (folder / "tissue.png").exists()
    return tifffile.imread(folder / "tissue.tif", key=0) > 0


def test_each_piece_is_found_with_its_area(voxflow, tmp_path):
    size = 4000
    mask = find_tissue(voxflow, generated_slide.write_slide(tmp_path / "a.svs", size), tmp_path)
    centres = np.arange(0, size, 2)
    truth = generated_slide.classes(size, centres, centres) > 0
    assert dice(mask, truth) > 0.99
    with (tmp_path / "tissue.csv").open(encoding="utf-8") as file:
        areas = [1000 * float(row["volume_ml"]) for row in csv.DictReader(file)]
    assert len(areas) == len(generated_slide.DISCS)
    side = size * generated_slide.MICRONS / 1000
    assert sum(areas) == pytest.approx(truth.mean() * side**2, rel=0.02)


def test_a_blank_slide_fails(voxflow, tmp_path):
    slide = write_levels(tmp_path / "a.svs", [np.full((300, 400, 3), 250, np.uint8)])
    result = voxflow("run", PIPELINE, f"input={slide}", f"out={tmp_path}/out")
    assert result.returncode == 1
    assert "(require): no tissue was found" in result.stderr
    assert not (tmp_path / "out").exists()


def test_it_agrees_with_the_saturation_of_a_stained_section(voxflow, shared_data, tmp_path):
    path = shared_data / "wsi" / "cmu-1-small-region.svs"
    mask = find_tissue(voxflow, path, tmp_path)
    with openslide.OpenSlide(path) as slide:
        pixels = np.asarray(slide.read_region((0, 0), 0, slide.dimensions))[::2, ::2, :3]
    saturation = rgb2hsv(pixels)[..., 1]
    stained = saturation > threshold_otsu(saturation)
    assert mask[stained].mean() > 0.99
    assert dice(mask, ndimage.maximum_filter(stained, 15)) > 0.9
