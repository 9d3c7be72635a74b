"""Real pairs are aligned as their published labels and landmarks say."""

import numpy as np
import pytest
from scipy import ndimage

import voxflow as vf

HIPPOCAMPI = ["001", "003", "004", "006", "007", "008", "011", "014", "015", "017"]


@pytest.fixture
def folder(shared_data):
    return shared_data / "registration"


def found(moving, fixed, **keys):
    _, transform, quality = vf.register(
        vf.read(moving), vf.read(fixed), model="deformable", all_outputs=True, **keys
    )
    assert quality["least_jacobian"][0] > 0
    return transform


def dice(folder, moving, fixed):
    """The mean over the labels."""
    transform = found(folder / f"{moving}-t1.nii.gz", folder / f"{fixed}-t1.nii.gz")
    own, other = (vf.read(folder / f"{name}-labels.nii.gz") for name in (fixed, moving))
    other = vf.transform(other, by=transform, interpolation="nearest")
    a, b = (np.asarray(labels).astype(np.uint8).ravel() for labels in (own, other))
    in_a, in_b, in_both = (np.bincount(v, minlength=256)[1:] for v in (a, b, a[a == b]))
    return np.mean(2 * in_both[in_a > 0] / (in_a + in_b)[in_a > 0])


def test_two_brains(folder):
    assert dice(folder / "brain", "b", "a") >= 0.79


def test_hippocampi(folder):
    pairs = zip(np.roll(HIPPOCAMPI, -1), HIPPOCAMPI, strict=True)
    assert np.mean([dice(folder / "hippocampus", *pair) for pair in pairs]) >= 0.795


@pytest.mark.parametrize("masks", [False, True])
def test_a_lung(folder, masks):
    lung = folder / "lung"
    sides = ("fixed", "moving") if masks else ()
    keys = {f"{side}_mask": vf.read(lung / f"{side}-mask.nii.gz") for side in sides}
    transform = found(lung / "moving.nii.gz", lung / "fixed.nii.gz", **keys)
    there = transform.inverse().move_points(np.loadtxt(lung / "fixed.txt"))
    assert np.linalg.norm(there - np.loadtxt(lung / "moving.txt"), axis=1).mean() <= 1.45


@pytest.mark.parametrize("metric", ["auto", "correlation"])
def test_a_slice_with_bright_fluid_and_dark_white_matter(folder, metric):
    t1 = np.asarray(vf.read(folder / "brain/a-t1.nii.gz"))[100].astype(np.float32)
    y, x = np.indices(t1.shape)
    truth = 3 * np.stack([np.sin(y / 15), np.cos(x / 13)], -1)
    fixed = ndimage.map_coordinates(t1, (y + truth[..., 1], x + truth[..., 0]))
    t2 = np.interp(t1, [25, 70, 110], [1, 0.55, 0.35]) * ndimage.binary_fill_holes(t1 > 0)
    images = vf.Image(t2.astype(np.float32)), vf.Image(fixed)
    transform = vf.register(*images, model="deformable", metric=metric, all_outputs=True)[1]
    misses = np.linalg.norm(np.asarray(vf.to_field(transform)) - truth, axis=-1)
    assert misses[fixed > 20].mean() < 1


def test_a_bold_volume_is_not_stretched_to_the_scalp(folder):
    """The scalp is about 15 mm from the brain. The truth is good to a few mm."""
    moving, fixed = folder / "rigid/epi-00.nii.gz", folder / "head/t1-biased.nii.gz"
    points = np.loadtxt(folder / "rigid/epi-00.txt")
    misses = found(moving, fixed).move_points(points) - np.loadtxt(folder / "rigid/epi-fixed.txt")
    assert np.linalg.norm(misses, axis=1).mean() < 6
