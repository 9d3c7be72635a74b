"""`fit-points` against SciPy, NumPy and SimpleITK, and on points that it must refuse."""

import numpy as np
import pytest
import SimpleITK as sitk
from scipy.spatial.transform import Rotation

import voxflow as vf

RANDOM = np.random.default_rng(3)
POINTS = RANDOM.normal((300, -200, 900), (50, 40, 30), (9, 3))
NOISE = RANDOM.normal(0, 1, POINTS.shape)
TURN = Rotation.from_rotvec((2, -1, 1.5)).as_matrix()
TARGETS = POINTS @ TURN.T + (7, 80, -20)
FLAT = POINTS * (1, 1, 0)
LINE = np.outer(range(9), (10, 5, 3))


def fit(moving, fixed, **keys):
    return vf.fit_points(moving, fixed, all_outputs=True, **keys)


def expected_places(moving, fixed, model):
    own, other = moving - moving.mean(0), fixed - fixed.mean(0)
    if model == "affine":
        return own @ np.linalg.lstsq(own, other)[0] + fixed.mean(0)
    turned = Rotation.align_vectors(other, own)[0].apply(own)
    scale = np.vdot(turned, other) / np.vdot(own, own) if model == "similarity" else 1
    return scale * turned + fixed.mean(0)


def named(points, names):
    return [
        dict(zip(("name", *"xyz"), (n, *p), strict=True))
        for n, p in zip(names, points, strict=True)
    ]


@pytest.mark.parametrize("model", ["rigid", "similarity", "affine"])
@pytest.mark.parametrize("count", [4, 9])
def test_the_fit_has_the_least_squares(model, count):
    moving, fixed = POINTS[:count], (TARGETS * (1.1, 1.05, 1) + NOISE)[:count]
    moved, transform, quality, residuals = fit(moving, fixed, model=model)
    expected = expected_places(moving, fixed, model)
    distances = np.linalg.norm(expected - fixed, axis=1)
    np.testing.assert_allclose(transform.move_points(moving), expected, atol=1e-8)
    np.testing.assert_allclose(np.transpose([moved[axis] for axis in "xyz"]), expected, atol=1e-8)
    np.testing.assert_allclose(residuals["residual_mm"], distances, atol=1e-8)
    before = np.sqrt(3 * np.mean((moving - fixed) ** 2))
    figures = [count, before, np.sqrt(np.mean(distances**2)), np.median(distances), distances.max()]
    columns = ("points", "rms_before_mm", "rms_mm", "median_mm", "max_mm")
    np.testing.assert_allclose([quality[name][0] for name in columns], figures, atol=1e-8)


def test_the_file_takes_fixed_points_to_moving_ones_in_itk(tmp_path):
    vf.write(fit(POINTS, TARGETS)[1], path=tmp_path / "fit.tfm")
    theirs = sitk.ReadTransform(tmp_path / "fit.tfm")
    np.testing.assert_allclose([theirs.TransformPoint(p) for p in TARGETS], POINTS, atol=1e-6)


@pytest.mark.parametrize("count", [3, 9])
def test_points_in_a_plane_are_turned_and_not_mirrored(count):
    for turn in (*Rotation.random(8, rng=1).as_matrix(), np.diag([-1.0, -1, 1])):
        moving = FLAT[:count] + 5
        matrix = fit(moving, moving @ turn.T)[1].matrix
        np.testing.assert_allclose(matrix[:3, :3], turn, atol=1e-9)


@pytest.mark.parametrize(
    ("model", "count", "matrix"),
    [
        ("rigid", 2, [[-0.6, -0.8], [0.8, -0.6]]),
        ("similarity", 2, [[0, 2], [-2, 0]]),
        ("affine", 3, [[1.2, 0.3], [-0.1, 0.8]]),
    ],
)
def test_points_without_z_give_a_2d_transform(model, count, matrix):
    fixed = np.pad(FLAT[:, :2] @ np.transpose(matrix) + (3, 4), [(0, 0), (0, 1)])
    theirs = vf.to_simpleitk(fit(FLAT[:count], fixed[:count], model=model)[1])
    np.testing.assert_allclose([theirs.TransformPoint(p[:2]) for p in fixed], FLAT[:, :2])


def test_names_pair_points_in_any_order_and_convention():
    moving = named(POINTS, "abcdefghi")
    moving[0]["x"] = np.nan
    fixed = [
        {"label": name, "r": -x, "a": -y, "s": z}
        for name, (x, y, z) in zip("abcdefghz", TARGETS, strict=True)
    ]
    with pytest.warns(match="4 of the points"):
        _, transform, _, residuals = fit(moving, fixed[::-1])
    np.testing.assert_allclose(transform.move_points(POINTS), TARGETS)
    assert list(residuals["name"]) == list("bcdefgh")
    assert list(residuals["point"]) == list(range(2, 9))


@pytest.mark.parametrize(
    ("names", "pairing"), [("ABCDEFGHI", "auto"), ("bbbbbbbbb", "auto"), ("ihgfedcba", "rows")]
)
def test_rows_pair_points_whose_names_do_not(names, pairing):
    transform = fit(named(POINTS, "abcdefghi"), named(TARGETS, names), pairing=pairing)[1]
    np.testing.assert_allclose(transform.move_points(POINTS), TARGETS)


@pytest.mark.parametrize(
    ("cause", "moving", "fixed", "keys"),
    [
        ("at least 3 pairs", POINTS[:2], TARGETS[:2], {}),
        ("at least 4 pairs", POINTS[:3], TARGETS[:3], {"model": "affine"}),
        ("9 moving points and 8 fixed", POINTS, TARGETS[:8], {}),
        ("moving points lie in one place", POINTS * 0 + 0.1, TARGETS, {}),
        ("fixed points lie on one line", POINTS, LINE, {}),
        ("on one line", LINE + NOISE / 50, LINE - NOISE / 50, {}),
        ("on one line", LINE + NOISE, LINE + NOISE[::-1], {}),
        ("in one plane", FLAT @ TURN, FLAT + 1, {"model": "affine"}),
        ("mirror image", POINTS, TARGETS * (-1, 1, 1) + NOISE, {}),
        ("mirror image", POINTS, TARGETS * (-1, 1, 1), {"model": "affine"}),
        ("mirror image", FLAT, FLAT * (-1, 1, 1), {}),
        ("do not match", POINTS, np.roll(TARGETS, 1, axis=0), {}),
        ("do not match", POINTS / 1000, TARGETS, {}),
        ("at moving point 5", POINTS, TARGETS + 9 * np.eye(9)[:, 4:5], {"max_residual": 1}),
        ("no position", POINTS * 1e200, TARGETS, {}),
    ],
)
def test_refusals_name_their_cause(cause, moving, fixed, keys):
    with pytest.raises(vf.Error, match=cause):
        fit(moving, fixed, **keys)
