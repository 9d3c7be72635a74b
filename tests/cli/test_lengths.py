"""Lengths on sheared grids are true or refused, and one that misses an axis says so."""

import re

import nibabel
import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial.transform import Rotation

from cli.files import MASK, SCAN, load, save

# The slices lie 2 mm apart, and each is 1.15 mm further along y than the last.
SHEARED = np.diag([1.0, 1, 2, 1])
SHEARED[1, 2] = 2 * np.tan(np.radians(30))

REFUSED = [
    *(f"{name} radius=3" for name in ("dilate", "erode", "open", "close", "top-hat")),
    *(f"grey-{name} radius=3" for name in ("dilate", "erode", "open", "close")),
    *(f"{name} sigma=2" for name in ("gaussian", "sharpen", "bilateral", "gradient")),
    *("gradient-magnitude sigma=2", "laplacian-of-gaussian sigma=1vox", "vesselness"),
    *("canny sigma=0 lower=1 upper=2", "curvature-diffusion", "distance"),
    "level-set from=mask.nii lower=1 upper=2",
]


def world_of(path):
    image = nibabel.load(path)
    return nibabel.affines.apply_affine(image.affine, np.moveaxis(np.indices(image.shape), 0, -1))


@pytest.fixture
def sheared():
    save("mask.nii", MASK, SHEARED)
    return "mask.nii"


@pytest.mark.parametrize("step", REFUSED)
def test_a_length_that_shear_would_falsify_is_refused(fails, sheared, step):
    message = fails(1, "apply", sheared, *step.split(), "-o", "out.nii")
    assert "sheared by 30 degrees between y and z" in message


def test_the_remedy_gives_true_distances(fails, succeeds):
    hole = np.ones((15, 31, 15), np.uint8)
    hole[7, 15, 7] = 0
    save("hole.nii", hole, SHEARED)
    message = fails(1, "apply", "hole.nii", "distance", "-o", "out.nii")
    remedy = re.search("`voxflow apply IN (.*) -o OUT`", message)[1]
    steps = [*remedy.split(), "interpolation=nearest", "outside=1", "distance"]
    succeeds("apply", "hole.nii", *steps, "-o", "out.nii")
    old, new = world_of("hole.nii"), world_of("out.nii")
    expected = np.linalg.norm(new - old[7, 15, 7], axis=-1)
    np.testing.assert_allclose(load("out.nii"), expected, atol=0.5)  # half a voxel
    for extreme in (np.min, np.max):
        np.testing.assert_allclose(extreme(new, (0, 1, 2)), extreme(old, (0, 1, 2)), atol=0.5)


@pytest.mark.parametrize(("radius", "axes"), [("1vox", (0, 1, 2)), ("1,1,0", (0, 1))])
def test_voxels_and_lengths_within_slices_need_no_right_angles(succeeds, sheared, radius, axes):
    succeeds("apply", sheared, "dilate", f"radius={radius}", "-o", "out.nii")
    cross = ndimage.generate_binary_structure(3, 1)
    cross[..., [0, 2]] &= 2 in axes
    assert np.array_equal(load("out.nii"), ndimage.binary_dilation(MASK, cross))


def test_rounded_cosines_are_no_shear(succeeds):
    affine = np.eye(4)
    affine[:3, :3] = Rotation.from_euler("xyz", (17, -29, 41), degrees=True).as_matrix().round(3)
    save("mask.nii", MASK, affine)
    succeeds("apply", "mask.nii", "distance", "-o", "out.nii")
    np.testing.assert_allclose(load("out.nii"), ndimage.distance_transform_edt(MASK), rtol=2e-3)


def test_one_slice_of_a_sheared_grid_has_true_lengths(succeeds):
    save("mask.nii", MASK[..., 6:7], SHEARED)
    succeeds("apply", "mask.nii", "distance", "-o", "out.nii")
    expected = ndimage.distance_transform_edt(MASK[..., 6])
    np.testing.assert_allclose(load("out.nii").squeeze(), expected, rtol=1e-6)
    save("ramp.nii", 3 * world_of("mask.nii")[..., 1].astype(np.float32), SHEARED)
    succeeds("apply", "ramp.nii", "gradient-magnitude", "-o", "out.nii")
    np.testing.assert_allclose(load("out.nii")[:, 1:-1], 3, rtol=1e-6)


def test_a_margin_on_a_sheared_grid_is_as_thick_as_asked(succeeds, sheared):
    succeeds("apply", sheared, "pad", "margin=12", "-o", "out.nii")
    # Layers across y lie cos(30 degrees) mm apart.
    assert np.subtract(load("out.nii").shape, MASK.shape).tolist() == [24, 28, 12]


@pytest.mark.parametrize(
    "step",
    [
        *("dilate radius=5", "grey-erode radius=5,5,5", "median radius=1", "mean radius=2"),
        *("gaussian sigma=0.5", "bilateral sigma=0.5", "pad margin=2"),
    ],
)
def test_a_length_that_misses_an_axis_names_it(succeeds, flow, step):
    save("thick.nii", SCAN, np.diag([1, 1, 6.5, 1]))
    name, key = step.split()
    in_slices = re.sub(r"=([\d.]+).*", r"=\1,\1,0", key)
    lines = ["a = read path=thick.nii", f"b = {name} a {key}", f"c = {name} b {in_slices}"]
    warnings = succeeds("check", flow(*lines, "write c path=out.nii")).stderr.splitlines()
    assert len(warnings) == 1
    assert re.search(r"\bb: \w+ rounds to no voxel along z at", warnings[0])
