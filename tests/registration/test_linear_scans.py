"""Real pairs are aligned, and scans of different things are refused."""

import numpy as np
import pytest

import voxflow as vf
from registration.phantoms import moved, placed, pose


@pytest.fixture
def folder(shared_data):
    return shared_data / "registration"


def found(moving, fixed, **keys):
    return vf.register(moving, fixed, all_outputs=True, **keys)[1]


def dice(a, b):
    a, b = np.asarray(a) > 0, np.asarray(b) > 0
    return 2 * (a & b).sum() / (a.sum() + b.sum())


@pytest.mark.parametrize(("kind", "fixed"), [("epi", "head/t1-biased"), ("pet", "petct/ct")])
def test_other_modalities_from_any_start(folder, kind, fixed):
    """The truth is the scanner's own alignment, which is good to a few mm."""
    fixed = vf.read(folder / f"{fixed}.nii.gz")
    results = []
    for start, more in (("00", pose()), ("90", pose()), ("30", pose((180, 0, 0)))):
        moving = placed(vf.read(folder / f"rigid/{kind}-{start}.nii.gz"), more)
        points = moved(more, np.loadtxt(folder / f"rigid/{kind}-{start}.txt"))
        results.append(found(moving, fixed).move_points(points))
    truth = np.loadtxt(folder / f"rigid/{kind}-fixed.txt")
    assert np.linalg.norm(np.array(results) - truth, axis=2).mean(axis=1).max() < 3
    assert np.linalg.norm(np.array(results) - results[0], axis=2).mean(axis=1).max() < 0.5


@pytest.mark.parametrize("slices", [2, 3])
def test_a_thin_slab_keeps_its_thickness(folder, slices):
    limb = vf.read(folder / "petct/ct.nii.gz")
    voxels = np.asarray(limb)[limb.size[2] // 2 :][:slices]
    noises = np.random.default_rng(0).normal(0, 0.15 * voxels.std(), (2, *voxels.shape))
    moving, fixed = (vf.Image(np.float32(voxels + noise), spacing=limb.spacing) for noise in noises)
    matrix = pose((0, 0, 8), (5, -3, 0))
    moving = vf.resample(placed(moving, matrix), fixed)
    undone = found(moving, fixed, model="affine").matrix @ matrix
    np.testing.assert_allclose(np.linalg.svd(undone[:3, :3])[1], 1, atol=0.02)


def test_a_bare_brain_finds_its_place_in_another_head(folder):
    brain = placed(vf.read(folder / "brain/a-t1.nii.gz"), pose((0, 180, 40)))
    transform = found(brain, vf.read(folder / "head/t1-biased.nii.gz"), model="affine")
    mask = vf.transform(vf.threshold(brain, lower=1), by=transform)
    assert dice(mask, vf.read(folder / "head/t1-biased-brain.nii.gz")) > 0.85


@pytest.mark.parametrize(
    ("model", "brain_moves"), [("affine", True), ("affine", False), ("deformable", True)]
)
def test_a_bare_brain_does_not_swell_to_the_scalp(shared_data, folder, model, brain_moves):
    """The head has thick slices and contrast agent, so little inside it holds the brain back."""
    brain, head = vf.read(folder / "brain/a-t1.nii.gz"), vf.read(shared_data / "nrrd/brain-mr.nrrd")
    transform = found(*((brain, head) if brain_moves else (head, brain)), model=model)
    mask = vf.transform(vf.threshold(brain, lower=1), by=transform, invert=not brain_moves)
    assert dice(mask, vf.read(folder / "head/brain-mr-brain.nii.gz")) > 0.9


def test_a_bare_brain_of_opposed_contrast_keeps_its_fit(folder):
    bold = vf.read(folder / "rigid/epi-00.nii.gz")
    brain = vf.read(folder / "head/t1-biased-brain.nii.gz")
    inside = vf.resample(brain, bold, interpolation="nearest")
    head = vf.read(folder / "head/t1-biased.nii.gz")
    transform = found(vf.mask(bold, inside), head, model="affine")
    assert dice(vf.transform(inside, by=transform, interpolation="nearest"), brain) > 0.85


@pytest.mark.parametrize(("fixed", "moving"), [("014", "015"), ("015", "017")])
def test_poor_crops_are_not_refused(folder, fixed, moving):
    def read(name):
        return vf.read(folder / f"hippocampus/{name}.nii.gz")

    transform = found(read(f"{moving}-t1"), read(f"{fixed}-t1"), model="affine")
    labels = vf.transform(read(f"{moving}-labels"), by=transform, interpolation="nearest")
    assert dice(labels, read(f"{fixed}-labels")) > 0.5


@pytest.mark.parametrize(
    ("moving", "fixed", "model"),
    [("brain/a-t1", "lung/fixed", "affine"), ("rigid/epi-00", "petct/ct", "rigid")],
)
def test_unrelated_scans_are_refused(folder, moving, fixed, model):
    with pytest.raises(vf.Error, match="The images may be unrelated"):
        vf.register(*(vf.read(folder / f"{name}.nii.gz") for name in (moving, fixed)), model=model)


def test_a_late_bold_volume_does_not_settle_on_the_scalp(folder):
    """It has less contrast than the first. The scalp lies 15 mm and more from the truth."""
    turn = pose((40, 100, -70), (30, 0, 0))
    volume = placed(vf.frame(vf.read(folder / "fmri/bold.nii.gz"), index=19), turn)
    truth = np.loadtxt(folder / "rigid/epi-fixed.txt")
    transform = found(volume, vf.read(folder / "head/t1-biased.nii.gz"))
    assert np.linalg.norm(transform.move_points(moved(turn, truth)) - truth, axis=1).mean() < 4
