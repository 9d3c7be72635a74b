"""`icp` on known motions and against VTK, and on surfaces that it must refuse."""

import numpy as np
import pytest
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

import voxflow as vf
from voxflow_testing import Surface
from voxflow_testing.vtk import surface_to_vtk, vtk


def ball(count):
    height, angle = np.linspace(-1, 1, count), np.arange(count) * np.pi * (3 - np.sqrt(5))
    ring = np.sqrt(1 - height**2)
    points = np.transpose([ring * np.cos(angle), ring * np.sin(angle), height])
    return points, ConvexHull(points).simplices


def potato(count):
    """A shape without any symmetry. Other counts give other vertices on it."""
    points, triangles = ball(count)
    x, y, z = points.T
    bumps = 1 + 0.2 * np.sin(3 * x + 1) * np.cos(2 * y + z) + 0.15 * np.sin(4 * z + 3 * y)
    return points * bumps[:, None] * (60, 45, 35) + (200, -100, 500), triangles


def motion(degrees, shift=(4, -3, 2), stretch=(1, 1, 1), axis=(1, 2, -2)):
    """About the potato's middle."""
    matrix, centre = np.eye(4), np.array([200, -100, 500])
    turn = Rotation.from_rotvec(np.divide(axis, np.linalg.norm(axis)) * degrees, degrees=True)
    matrix[:3, :3] = turn.as_matrix() * stretch
    matrix[:3, 3] = centre + shift - matrix[:3, :3] @ centre
    return matrix


def moved(points, matrix):
    return points @ matrix[:3, :3].T + matrix[:3, 3]


FIXED = vf.Mesh(*potato(3000))
VERTICES, TRIANGLES = potato(2000)
FAR = motion(150, (300, 0, -90))
# Flat triangles lie this far from the curved shape, in mm.
FACETS = 0.1


def cut(keep):
    return TRIANGLES[keep[TRIANGLES].all(axis=1)]


def error_of(matrix, triangles=TRIANGLES, fixed=FIXED, **keys):
    start = moved(VERTICES, matrix)
    out, transform, _ = vf.icp(vf.Mesh(start, triangles), fixed, all_outputs=True, **keys)
    np.testing.assert_allclose(out.vertices, transform.move_points(start), atol=1e-2)
    return np.linalg.norm(out.vertices - VERTICES, axis=1).mean()


@pytest.mark.parametrize(
    ("model", "matrix"),
    [
        ("rigid", motion(5)),
        ("rigid", FAR),
        ("rigid", motion(180, axis=(0, 0, 1))),
        ("similarity", motion(100, stretch=(0.1, 0.1, 0.1))),
        ("similarity", motion(100, stretch=(1.6, 1.6, 1.6))),
        ("affine", motion(130, stretch=(0.8, 1.2, 1.1))),
    ],
)
def test_a_known_motion_is_undone(model, matrix):
    assert error_of(matrix, model=model) < FACETS


def test_each_surface_may_have_parts_that_the_other_lacks():
    x = VERTICES[:, 0]
    assert error_of(motion(10), cut(x > 200)) < FACETS
    assert error_of(motion(10), fixed=vf.Mesh(VERTICES, cut(x > 200))) < FACETS
    assert error_of(motion(10), cut(x > 165), vf.Mesh(VERTICES, cut(x < 235))) < FACETS


def test_a_patch_is_placed_from_a_rough_start_and_is_never_misplaced():
    for axis in range(3):
        patch = cut(VERTICES[:, axis] > np.quantile(VERTICES[:, axis], 0.85))
        rough = vf.Transform(motion(5) @ np.linalg.inv(FAR))
        assert error_of(FAR, patch, initial=rough) < 5 * FACETS
        try:
            assert error_of(FAR, patch) < 5 * FACETS
        except vf.Error as refusal:
            assert "initial" in str(refusal)


def test_a_symmetric_shape_moves_least():
    corners = np.array(np.meshgrid([170, 230], [-120, -80], [490, 510])).reshape(3, 8).T
    faces = ConvexHull(corners).simplices
    out = vf.icp(vf.Mesh(moved(corners, motion(25, (90, 0, 0))), faces), vf.Mesh(corners, faces))
    np.testing.assert_allclose(out.vertices, corners, atol=1e-3)


def test_points_with_strays_are_fitted_and_their_distances_are_vtks():
    random = np.random.default_rng(2)
    points = VERTICES[::7] + random.normal(0, 0.2, VERTICES[::7].shape)
    points[::10] += random.normal(0, 15, points[::10].shape)
    start = moved(points, FAR)
    _, transform, quality = vf.icp(start, FIXED, all_outputs=True)
    assert np.linalg.norm(transform.move_points(start) - points, axis=1).mean() < 0.3

    to_surface = vtk.vtkImplicitPolyDataDistance()
    to_surface.SetInput(surface_to_vtk(Surface(FIXED.vertices, FIXED.triangles)))
    before, after = (
        np.abs([to_surface.EvaluateFunction(point) for point in each])
        for each in (start, transform.move_points(start))
    )
    expected = [
        len(points),
        *np.sqrt(np.mean([before**2, after**2], 1)),
        np.median(after),
        max(after),
    ]
    columns = ("points", "rms_before_mm", "rms_mm", "median_mm", "max_mm")
    np.testing.assert_allclose([quality[name][0] for name in columns], expected, rtol=1e-4)


def test_each_run_gives_the_same_bits():
    moving = vf.Mesh(moved(VERTICES, FAR), TRIANGLES)
    assert len({vf.icp(moving, FIXED, all_outputs=True)[1].matrix.tobytes() for _ in range(2)}) == 1


def refusals():
    square = vf.Mesh([(0, 0, 0), (9, 0, 0), (0, 9, 0), (9, 9, 0)], [(0, 1, 2), (1, 3, 2)])
    flat = vf.Mesh(np.eye(3), [(0, 1, 1)])
    yield "moving mesh is empty", flat, FIXED, {}
    yield "fixed mesh is empty", FIXED, flat, {}
    yield "at least 12 points", VERTICES[:11], FIXED, {}
    yield "no two different points", np.ones((20, 3)), FIXED, {}
    yield "slide", square, square, {}
    yield "mirror image", vf.Mesh(VERTICES * (-1, 1, 1), TRIANGLES), FIXED, {}
    yield "do not match|no place", vf.Mesh(VERTICES / 1000, TRIANGLES), FIXED, {}
    needle = vf.Mesh(moved(VERTICES, motion(0, stretch=(1.5, 0.1, 0.1))), TRIANGLES)
    yield "do not match|no place", needle, FIXED, {}
    yield "do not match|no place", needle, FIXED, {"model": "affine"}
    yield "do not match", vf.Mesh(VERTICES, TRIANGLES), FIXED, {"max_residual": 1e-4}
    field = vf.from_field(vf.Image(np.zeros((3, 3, 3, 3), np.float32), vector=True))
    yield "must be a matrix", FIXED, FIXED, {"initial": field}


def test_refusals_name_their_cause(subtests):
    for cause, moving, fixed, keys in refusals():
        with subtests.test(cause), pytest.raises(vf.Error, match=cause):
            vf.icp(moving, fixed, **keys)
