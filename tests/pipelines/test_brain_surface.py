"""`brain-surface` on real heads, plain and spoilt, against masks model-labelled by deepbet."""

import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage
from scipy.spatial.transform import Rotation

import voxflow as vf
from pipelines.likeness import dice

HEADS = {
    "coil bias, face and neck": (
        "registration/head/t1-biased.nii.gz",
        "registration/head/t1-biased-brain.nii.gz",
    ),
    "thick slices and contrast agent": (
        "nrrd/brain-mr.nrrd",
        "registration/head/brain-mr-brain.nii.gz",
    ),
    "1 mm": ("volumes/mr-t1-head.nii.gz", "models/deepbet/mr-t1-head-mask.nii.gz"),
}
LEAST_DICE = 0.94


def read(path):
    """Voxels of 1.5 mm or more, which are quick to spoil, and their spacing along z, y and x."""
    image = sitk.ReadImage(path, sitk.sitkFloat32)
    image = sitk.BinShrink(image, [1 + (mm < 1.5) for mm in image.GetSpacing()])
    return sitk.GetArrayFromImage(image), np.array(image.GetSpacing()[::-1])


def head(shared_data, name):
    (scan, spacing), (brain, _) = (read(shared_data / path) for path in HEADS[name])
    return scan, brain > 0.5, spacing


def brain_of(scan, spacing, **grid):
    image = vf.Image(np.ascontiguousarray(scan, np.float32), spacing=tuple(spacing[::-1]), **grid)
    return np.asarray(vf.mesh_to_mask(vf.brain_surface(image), image)) > 0


def places(brain, spacing):
    """In mm from the brain's centre."""
    return (np.moveaxis(np.indices(brain.shape), 0, -1) - ndimage.center_of_mass(brain)) * spacing


@pytest.fixture(scope="module")
def even_head(shared_data):
    return head(shared_data, "1 mm")


@pytest.mark.parametrize("name", HEADS)
def test_real_heads_from_file_to_file(voxflow, shared_data, tmp_path, name):
    scan, reference = (shared_data / path for path in HEADS[name])
    result = voxflow("run", "brain_mask", f"input={scan}", f"out={tmp_path}")
    assert (result.returncode, result.stderr) == (0, "")
    ours, theirs = (
        sitk.GetArrayFromImage(sitk.ReadImage(path)) > 0
        for path in (tmp_path / "brain_mask.nii.gz", reference)
    )
    assert dice(ours, theirs) >= LEAST_DICE


@pytest.mark.parametrize("name", HEADS)
def test_turned_with_bias_and_noise(shared_data, name):
    scan, brain, spacing = head(shared_data, name)
    rng = np.random.default_rng(3)
    noise = rng.normal(0, 0.1 * np.median(scan[brain]), (2, *scan.shape))
    scan = scan * np.exp(places(brain, spacing) @ [0.004, -0.004, 0.003])
    scan = np.hypot(scan + noise[0], noise[1])

    # The voxels are turned within the grid, and the grid within the world.
    matrix = 2 * Rotation.from_rotvec([0.9, -1.7, 0.6]).as_matrix() / spacing[:, None]
    offset = ndimage.center_of_mass(brain) - matrix @ [50, 62, 55]
    scan, brain = (
        ndimage.affine_transform(np.float32(each), matrix, offset, (112,) * 3, order=1)
        for each in (scan, brain)
    )
    direction = Rotation.from_rotvec([2, 0.3, 1]).as_matrix()
    assert dice(brain_of(scan, [2, 2, 2], direction=direction), brain > 0.5) >= LEAST_DICE


def with_gaps(scan, brain, spacing):
    spoilt = np.where(scan == 0, np.nan, scan)
    spoilt.flat[::9973] = np.inf
    return spoilt


def with_large_ventricles(scan, brain, spacing):
    radius = np.linalg.norm(places(brain, spacing) / [45, 20, 32], axis=-1)
    return np.where(radius < 1, 0.25 * np.median(scan[brain]), scan)


def in_bright_noise(scan, brain, spacing):
    """As the air of an MP2RAGE is."""
    noise = np.random.default_rng(0).uniform(0, 1.5 * np.median(scan[brain]), scan.shape)
    return np.where(ndimage.binary_fill_holes(scan > 0), scan, noise)


def as_z_scores(scan, brain, spacing):
    return (scan - scan.mean()) / scan.std()


@pytest.mark.parametrize("spoil", [with_gaps, with_large_ventricles, in_bright_noise, as_z_scores])
def test_unusual_values(even_head, spoil):
    _, brain, spacing = even_head
    assert dice(brain_of(spoil(*even_head), spacing), brain) >= LEAST_DICE


def test_a_brain_without_its_skull(templates):
    scan = vf.read(templates / "ch2bet.nii.gz")
    found = vf.mesh_to_mask(vf.brain_surface(scan), scan)
    assert dice(np.asarray(found) > 0, np.asarray(scan) > 0) >= LEAST_DICE


def test_a_tumour_under_the_skull_belongs_to_the_brain(even_head):
    scan, brain, spacing = even_head
    tumour = brain & (np.linalg.norm(places(brain, spacing) - [0, -42, 28], axis=-1) < 17)
    found = brain_of(np.where(tumour, 2 * np.median(scan[brain]), scan), spacing)
    assert found[tumour].mean() > 0.9


def test_a_slab(shared_data):
    scan, brain, spacing = head(shared_data, "coil bias, face and neck")
    middle = round(ndimage.center_of_mass(brain)[0])
    slab = np.s_[middle - 12 : middle + 18]
    assert dice(brain_of(scan[slab], spacing), brain[slab]) >= LEAST_DICE


def test_a_larger_mass_of_tissue_does_not_mislead(even_head):
    scan, brain, spacing = even_head
    trunk = np.full_like(scan, np.median(scan[brain]))[:90]
    found = brain_of(np.concatenate([scan, trunk]), spacing)
    assert dice(found, np.concatenate([brain, trunk < 0])) >= LEAST_DICE


def test_more_separation_gives_a_smoother_surface(shared_data):
    scan = vf.read(shared_data / HEADS["coil bias, face and neck"][0])
    sizes = [vf.mesh_stats(vf.brain_surface(scan, separation=mm)) for mm in (2, 8)]
    rough, smooth = (size["area_mm2"][0] ** 1.5 / size["volume_ml"][0] for size in sizes)
    assert smooth < 0.95 * rough


RADIUS = np.linalg.norm(np.mgrid[-1:1:60j, -1:1:70j, -1:1:55j], axis=0)
NOISE = np.random.default_rng(0).normal(size=RADIUS.shape)


@pytest.mark.parametrize(
    ("scan", "mm", "cause"),
    [
        (np.zeros(RADIUS.shape), 3, "blank"),
        (np.full(RADIUS.shape, 7), 3, "blank"),
        (np.full(RADIUS.shape, np.nan), 3, "blank"),
        (abs(NOISE), 3, "no brain was found"),
        (ndimage.gaussian_filter(NOISE, 3), 3, "no brain was found"),
        (NOISE > 2.5, 3, "no brain was found|blank"),
        (100 * (RADIUS < 0.7) + NOISE, 3, "no ventricles or sulci"),
        (np.where(RADIUS < 0.7, 40, -1000), 3, "Hounsfield"),
        (NOISE[:2, :2, :2], 20, "no brain was found|blank"),
        (NOISE[:1], 3, "one slice"),
        (NOISE, 0.003, "in mm"),
    ],
)
def test_what_is_no_head_is_refused(scan, mm, cause):
    with pytest.raises(vf.Error, match=cause):
        brain_of(scan, [mm] * 3)


@pytest.mark.parametrize("name", ["ct-abdomen.nii.gz", "cta-chest.nii.gz"])
def test_other_organs_are_refused_even_with_the_values_of_mr(shared_data, name):
    scan, spacing = read(shared_data / "volumes" / name)
    with pytest.raises(vf.Error, match="no brain was found"):
        brain_of(scan.clip(-160, 240) + 160, spacing)


def test_a_head_without_its_brain_is_refused(shared_data):
    scan, brain, spacing = head(shared_data, "coil bias, face and neck")
    with pytest.raises(vf.Error, match="no brain was found"):
        brain_of(scan * ~brain, spacing)
