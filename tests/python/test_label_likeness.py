"""Which images `resample` takes for labels, though none is marked: every atlas, and no scan."""

import itertools
import re
import warnings

import numpy as np
import openslide
import pytest
from scipy import ndimage
from skimage.morphology import skeletonize

import voxflow as vf

pytestmark = pytest.mark.filterwarnings("ignore::voxflow.FilterWarning")

LABELS = re.compile(
    r"label|mask|seg|rtstruct|ball|-brain\.|ibsi2/phantoms|AICHA|Harvard|aal|brod|Neuro|jhu|natb"
)
SCANS = re.compile(r"ch2|t1-brain|source-|fractional")


def is_taken_for_labels(voxels):
    """As float32, which holds all these values, so that one kernel serves for all."""
    image = vf.Image(np.asarray(voxels, np.float32), labels=False)
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        vf.resample(image, size=2)
    return any("look like labels" in str(each.message) for each in said)


def first_frame(path):
    image = vf.read(path)
    voxels = np.asarray(image)
    return None if image.components > 1 else voxels[0] if image.time_step is not None else voxels


def holds_labels(name):
    return bool(LABELS.search(name)) and not SCANS.search(name)


def enlarged(voxels, factor):
    """The middle, by nearest neighbours."""
    for axis, size in enumerate(voxels.shape):
        count = min(int(size * factor), 150)
        voxels = voxels.take((size / 2 + (np.arange(count) - count / 2) / factor).astype(int), axis)
    return voxels


def test_the_templates_in_many_forms(templates):
    wrong = []
    for path in sorted(templates.glob("*.nii.gz")):
        voxels, labels = first_frame(path), holds_labels(path.name)
        forms = {
            "whole": voxels,
            "halved": voxels[::2, ::2, ::2],
            "thirds": voxels[::3, ::3, ::3],
            "a slice": voxels[len(voxels) // 2],
            "padded": np.pad(voxels[::2, ::2, ::2], ((0, 100), (90, 0), (0, 0))),
            "doubled": enlarged(voxels, 2),
            "enlarged": enlarged(voxels[::2, ::2, ::2], 3.5),
            "turned": ndimage.rotate(enlarged(voxels, 3)[70:74], 17, (1, 2), order=0),
        }
        wrong += [
            (path.name, form) for form, a in forms.items() if is_taken_for_labels(a) != labels
        ]
    assert wrong == []


def test_the_sample_files(shared_data):
    paths = [*shared_data.glob("dicom-series/*"), shared_data / "structures/sarcoma-pet/image"]
    for folder in (
        "dicom",
        "metaimage",
        "models",
        "nifti",
        "nrrd",
        "radiomics",
        "registration",
        "volumes",
    ):
        for pattern in ("*.nii*", "*.mh[ad]", "*.nrrd", "*.nhdr", "*.dcm"):
            paths += (shared_data / folder).rglob(pattern)
    verdicts = {}
    for path in paths:
        try:
            voxels = first_frame(path)
        except vf.Error:
            continue  # some are damaged on purpose, and some are no images
        if voxels is not None:
            verdicts[str(path.relative_to(shared_data))] = is_taken_for_labels(voxels)
    assert len(verdicts) > 150
    assert [name for name, verdict in verdicts.items() if verdict != holds_labels(name)] == []


def test_channels_of_a_slide_that_are_mostly_glass(shared_data):
    with openslide.OpenSlide(shared_data / "wsi/cmu-1-small-region.svs") as slide:
        strip = np.asarray(slide.read_region((0, 0), 0, (2048, 512)))
    places = itertools.product((128, 256), (0, 256), range(0, 2048, 256), range(3))
    wrong = [
        (size, y, x, channel)
        for size, y, x, channel in places
        if is_taken_for_labels(strip[y : y + size, x : x + size, channel])
    ]
    assert wrong == []


def built_images():
    random = np.random.default_rng(17)
    smooth = ndimage.gaussian_filter(random.normal(size=(40, 40, 40)), 3)
    smooth /= smooth.max()
    z, y, x = np.indices((12, 40, 40))
    seeds = np.zeros((32, 32, 32), int)
    seeds.flat[random.choice(seeds.size, 900, replace=False)] = np.arange(1, 901)
    cells = seeds[tuple(ndimage.distance_transform_edt(seeds == 0, return_indices=True)[1])]
    speck, island = np.zeros((2, 90, 200, 200))
    speck[71, 13, 150:152], speck[5, 180, 9] = 255, 3
    island[60:68, 10:22, 160:172] = random.normal(100, 20, (8, 12, 12)).round()
    yield True, "cells", cells
    yield True, "landmarks", seeds
    yield True, "specks", speck
    yield True, "0 and 255", 255 * (smooth > 0.2)
    yield True, "NaN around", np.where(smooth > 0, np.ceil(smooth * 4) * 7, np.nan)
    yield True, "slabs", z // 4 + 1
    yield True, "thick slabs", np.indices((600, 9, 9))[0] // 200 + 1
    yield True, "thick slabs, odd", np.indices((603, 9, 9))[0] // 201 + 1
    yield True, "vertebrae", (y // 2 + 1) * (np.hypot(x - 20, z - 6) < 5)
    yield True, "boxes in order", x // 4 + 10 * (y // 4) + 100 * (z // 4)
    yield True, "boxes at random", enlarged(random.integers(0, 40, (10, 10, 10)), 4)
    yield True, "mixed codes", random.choice([0, 3, 17, 42], (9, 9, 9))
    lines = skeletonize(ndimage.gaussian_filter(random.normal(size=(40, 70, 70)), 1.5) > 0.04)
    yield True, "pieces of a skeleton", ndimage.label(lines, np.ones((3, 3, 3)))[0]
    yield True, "zones of a skeleton", lines * (np.arange(70) // 24 + 1)
    yield True, "no data", np.array([-999, 0, 1, 2])[np.digitize(smooth, [-0.3, 0, 0.3])]
    yield True, "a background of -1024", np.where(cells % 3, cells, -1024)
    yield True, "a mask after a slope", 1.0000001 * (smooth > 0.2)
    yield True, "a mask of -5000 and 7", np.where(smooth > 0.2, 7, -5000)
    yield False, "counts with a gain", 16 * random.poisson(1, (200, 200))
    yield False, "sparse counts", random.poisson(0.05, (20, 64, 64))
    yield False, "z above a threshold", np.where(smooth > 0.35, smooth * 8, 0).round()
    yield False, "a probability in tenths", (10 / (1 + np.exp(-8 * smooth))).round()
    yield False, "distances", ndimage.distance_transform_edt(smooth > 0).round()
    yield (
        False,
        "an organ cut from a CT",
        np.where(smooth > 0, random.poisson(60, (40,) * 3), -1024),
    )
    sky = np.indices((100, 100))[0] // 3 + 30 + (random.random((100, 100)) < 0.1)
    sky[40:50, 40:50] = random.integers(70, 200, (10, 10))
    yield False, "gentle shading around a little detail", sky
    yield False, "a small scan in much padding", island
    yield False, "a ramp", z
    yield False, "a gentle ramp", (x + y + z) // 2
    yield False, "few counts", random.poisson(0.4, (20, 64, 64))
    yield False, "few counts, enlarged", enlarged(random.poisson(3, (64, 64)), 4)
    yield False, "a smooth field", (smooth * 60 + 100).round()
    yield False, "a blurred mask", ndimage.gaussian_filter(255 * (smooth > 0.2), 1)
    yield False, "a CT phantom", np.where(smooth > 0.2, 40, -1000)
    yield False, "fractions", 0.5 * (smooth > 0.2)


def test_built_images():
    assert [name for labels, name, a in built_images() if is_taken_for_labels(a) != labels] == []
