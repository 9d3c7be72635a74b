"""Transforms as values: making, joining, inverting and converting them, and their maps."""

import pickle
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
from numpy.testing import assert_allclose
from scipy.interpolate import RBFInterpolator
from scipy.spatial.transform import Rotation

import voxflow as vf
from python import transforms as itk

ours = vf.from_simpleitk
MM = 0.01


@pytest.fixture(params=[2, 3], ids=["2D", "3D"])
def dims(request):
    return request.param


def some_points(dims, mm=12):
    return itk.CENTRE[:dims] + np.random.default_rng(1).uniform(-mm, mm, (200, dims))


def through(transform, points):
    return np.array([transform.TransformPoint(point) for point in points.tolist()])


def test_keys_say_what_happens_to_the_anatomy():
    voxels = np.zeros((21, 21, 21), np.float32)
    voxels[10, 10, 13] = 1  # 3 mm to the left of the middle
    dot = vf.Image(voxels)
    motion = vf.make_transform(dot, scale=2, rotate=90, translate=(1, 0, -4))
    moved = np.asarray(vf.transform(dot, by=motion, interpolation="linear"))
    assert np.unravel_index(moved.argmax(), moved.shape) == (6, 16, 11)
    assert motion.move_points([13, 10, 10]) == pytest.approx([11, 16, 6])


def test_angles_turn_about_l_then_p_then_s():
    motion = vf.make_transform(rotate=(10, 20, 30), centre=(1, 2, 3))
    turn = Rotation.from_euler("xyz", (10, 20, 30), degrees=True).as_matrix()
    assert motion.matrix[:3, :3] == pytest.approx(turn)
    assert motion.move_points([1, 2, 3]) == pytest.approx([1, 2, 3])


def test_a_matrix_moves_points_and_is_the_inverse_of_itks(dims):
    matrix = np.eye(dims + 1)
    matrix[:dims] += np.random.default_rng(2).uniform(-0.2, 0.2, (dims, dims + 1))
    points = some_points(dims)
    expected = points @ matrix[:dims, :dims].T + matrix[:dims, dims]
    for motion in vf.Transform(matrix), vf.make_transform(matrix=matrix[:dims]):
        assert motion.dims == dims
        assert motion.matrix == pytest.approx(matrix)
        assert motion.move_points(points) == pytest.approx(expected)
        assert through(vf.to_simpleitk(motion), expected) == pytest.approx(points)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"rotate": 10}, "need a centre"),
        ({"translate": 3}, "3 values"),
        ({"translate": (1, 2), "centre": (1, 2, 3)}, "2 values"),
        ({"scale": 0, "centre": (0, 0, 0)}, "singular"),
        ({"matrix": np.eye(4), "translate": (1, 2, 3)}, "no other key"),
        ({"matrix": np.tril(np.ones((4, 4)))}, "transposed"),
    ],
)
def test_unclear_keys_are_refused(keys, cause):
    with pytest.raises(vf.Error, match=cause):
        vf.make_transform(**keys)


@pytest.mark.parametrize("name", itk.CHAINS)
def test_a_chain_is_simpleitks_composite(name, dims):
    parts, grid = [ours(part) for part in itk.CHAINS[name](dims)], itk.fixed(dims)
    expected = itk.displacements(itk.chain(name, dims), grid)
    joined = vf.compose(*parts) if len(parts) > 1 else parts[0]
    for motion in joined, ours(itk.chain(name, dims)), pickle.loads(pickle.dumps(joined)):
        assert_allclose(np.asarray(vf.to_field(motion, ours(grid))), expected, rtol=0, atol=MM)
    assert_allclose(itk.displacements(vf.to_simpleitk(joined), grid), expected, rtol=0, atol=MM)


@pytest.mark.parametrize("name", ["ants", "field", "spline"])
def test_the_inverse_leads_back(name, dims):
    forward, points = itk.chain(name, dims), some_points(dims, mm=6)
    assert ours(forward).move_points(through(forward, points)) == pytest.approx(points, abs=MM)

    small = itk.blank((9, 8, 7)[:dims], (1.1, 1.2, 1.3), (5, 5, 5))
    starts = itk.positions(small).reshape(-1, dims)
    back = vf.to_field(ours(forward).inverse(), ours(small))
    ends = starts + np.asarray(back).reshape(-1, dims)
    assert through(forward, ends) == pytest.approx(starts, abs=MM)


def test_a_thin_plate_spline_is_scipys_and_has_an_inverse(dims):
    sources = some_points(dims, mm=25)[:12]
    targets = sources * 1.02 + np.random.default_rng(3).uniform(-1, 1, sources.shape)
    Path("plate.tfm").write_text(
        "#Insight Transform File V1.0\n"
        f"Transform: ThinPlateSplineKernelTransform_double_{dims}_{dims}\n"
        f"Parameters: {' '.join(map(str, sources.ravel()))}\n"
        f"FixedParameters: {' '.join(map(str, targets.ravel()))}\n"
    )
    plate, grid = vf.read("plate.tfm"), itk.fixed(dims)
    starts = itk.positions(grid).reshape(-1, dims)
    ends, back = (
        starts + np.asarray(vf.to_field(way, ours(grid))).reshape(-1, dims)
        for way in (plate, plate.inverse())
    )
    expected = RBFInterpolator(sources, targets, kernel="linear", degree=1)
    assert abs(ends - expected(starts)).max() < MM
    assert abs(expected(back) - starts).max() < MM


def test_a_known_inverse_is_used():
    forward, other = itk.field(itk.fixed(3)), itk.field(itk.fixed(3), mm=-1)
    forward.SetInverseDisplacementField(sitk.Image(other.GetDisplacementField()))
    points = some_points(3)
    assert ours(forward).move_points(points) == pytest.approx(through(other, points), abs=1e-5)


@pytest.mark.parametrize("make", [itk.coarse_field, itk.spline])
def test_a_transform_that_folds_has_no_inverse(make):
    folded, scan = ours(make(3, mm=40)), ours(itk.fixed(3))
    for attempt in (
        folded.inverse,
        lambda: folded.move_points(itk.CENTRE),
        lambda: vf.transform(scan, by=folded, invert=True),
        lambda: vf.transform({"x": [1], "y": [2], "z": [3]}, by=folded),
    ):
        with pytest.raises(vf.Error, match="folds near"):
            attempt()


def test_a_rough_field_that_keeps_every_volume_has_an_inverse():
    """Shears whose slopes jump at each voxel, where a plain Newton's method comes to a stop."""
    random = np.random.default_rng(0)
    vectors = np.zeros((12, 12, 12, 3), np.float32)
    vectors[..., 0] = 3 * random.normal(size=(12, 12, 1))
    vectors[..., 1] = 3 * random.normal(size=(12, 1, 1))
    field = vf.Image(vectors, vector=True)
    theirs = sitk.DisplacementFieldTransform(
        sitk.Cast(vf.to_simpleitk(field), sitk.sitkVectorFloat64)
    )
    points = random.uniform(0, 11, (500, 3))
    there = [theirs.TransformPoint(point) for point in points]
    np.testing.assert_allclose(vf.from_field(field).move_points(there), points, atol=0.01)


def test_an_order_that_the_grids_contradict_is_refused():
    a, b, c = (vf.Image(np.zeros((4, 4, 4), np.uint8), spacing=mm) for mm in (1, 10, 100))
    a_to_b, b_to_c = (vf.Transform(np.eye(4), moving=m, fixed=f) for m, f in ((a, b), (b, c)))
    assert vf.transform(a, by=a_to_b.then(b_to_c)).spacing == c.spacing
    for first, second, remedy in (
        (b_to_c, a_to_b, "swap them"),
        (a_to_b, b_to_c.inverse(), "invert the second"),
        (a_to_b.inverse(), b_to_c, "invert the first"),
    ):
        with pytest.raises(vf.Error, match=remedy):
            vf.compose(first, second)


def test_the_jacobian_is_the_determinant_of_central_differences(dims):
    grid, chain = itk.fixed(dims), itk.chain("long", dims)

    def volumes(points):
        slopes = np.stack(np.gradient(points, axis=range(dims)), axis=-1)
        return np.linalg.det(slopes)

    starts = itk.positions(grid)
    expected = volumes(starts + itk.displacements(chain, grid)) / volumes(starts)
    assert_allclose(np.asarray(vf.jacobian(ours(chain))), expected, rtol=0, atol=1e-3)
    logs = np.asarray(vf.jacobian(ours(chain), log=True))
    assert_allclose(np.exp(logs[expected > 0.01]), expected[expected > 0.01], rtol=0, atol=1e-3)
    assert np.isnan(logs[expected < -0.01]).all()


def test_the_jacobian_of_a_field_is_simpleitks():
    grid = itk.blank((20, 18, 16), (1, 1.5, 2), (0, 0, 0))
    field = itk.on_grid(itk.displacements(itk.field(grid), grid), grid)
    expected = sitk.GetArrayFromImage(sitk.DisplacementFieldJacobianDeterminant(field))
    inner = np.s_[1:-1, 1:-1, 1:-1]
    assert_allclose(np.asarray(vf.jacobian(ours(field)))[inner], expected[inner], rtol=0, atol=1e-4)


def test_the_jacobian_on_one_slice_counts_the_third_axis():
    grid = itk.blank((9, 8, 1), (1, 1, 1), (10, 20, 30))
    volume = np.linalg.det(np.reshape(itk.affine(3).GetMatrix(), (3, 3)))
    assert np.asarray(vf.jacobian(ours(itk.affine(3)), ours(grid))) == pytest.approx(volume)


@pytest.mark.parametrize("name", ["chain.tfm", "field.nii.gz"])
def test_a_transform_is_written_and_read(name):
    chain, grid = itk.chain("long", 3), itk.fixed(3)
    vf.write(ours(chain), path=name)
    read = vf.read(name)
    field = read if isinstance(read, vf.Image) else vf.to_field(read, ours(grid))
    assert_allclose(np.asarray(field), itk.displacements(chain, grid), rtol=0, atol=MM)
