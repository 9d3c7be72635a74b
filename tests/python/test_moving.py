"""`transform` on images, frames, meshes and points, whole and in tiles."""

from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk
from numpy.testing import assert_allclose

import voxflow as vf
from python import transforms as itk

ours = vf.from_simpleitk
MM = 0.01


@pytest.fixture(params=["cpu", "gpu"])
def schedule(request, monkeypatch):
    monkeypatch.setenv("VOXFLOW_SCHEDULE", request.param)


def scan_in_itk(dims=3):
    """It changes at every voxel, so a second interpolation would show."""
    grid = itk.moving(dims)
    return itk.on_grid(itk.noise(grid, 9, sigma=0.5).astype(np.float32), grid)


def resampled_by_itk(image, chain, interpolator=sitk.sitkLinear):
    grid = itk.fixed(image.GetDimension())
    return sitk.GetArrayFromImage(sitk.Resample(image, grid, chain, interpolator))


@pytest.mark.usefixtures("schedule")
@pytest.mark.parametrize("dims", [2, 3])
@pytest.mark.parametrize("name", itk.CHAINS)
def test_each_voxel_comes_from_where_simpleitk_says(name, dims):
    chain, fixed, moving = itk.chain(name, dims), itk.fixed(dims), itk.moving(dims)
    places = itk.on_grid(itk.positions(moving).astype(np.float32), moving)
    moved = vf.transform(ours(places), ours(fixed), by=ours(chain))
    expected = itk.positions(fixed) + itk.displacements(chain, fixed)
    assert_allclose(np.asarray(moved), expected, rtol=0, atol=MM)


@pytest.mark.parametrize(
    ("method", "interpolator"), [("linear", sitk.sitkLinear), ("cubic", sitk.sitkBSpline3)]
)
def test_a_chain_is_interpolated_once(method, interpolator):
    scan, parts = scan_in_itk(), itk.CHAINS["long"](3)
    expected = resampled_by_itk(scan, sitk.CompositeTransform(parts), interpolator)
    moved = vf.transform(ours(scan), by=vf.compose(*map(ours, parts)), interpolation=method)
    assert_allclose(np.asarray(moved), expected, rtol=0, atol=1e-4)

    first = sitk.Resample(scan, sitk.CompositeTransform(parts[:2]), interpolator)
    twice = resampled_by_itk(first, sitk.CompositeTransform(parts[2:]), interpolator)
    assert np.abs(twice - expected).max() > 0.01


def test_labels_are_not_blended():
    grid, chain = itk.moving(3), itk.chain("long", 3)
    labels = itk.on_grid(np.digitize(itk.noise(grid, 4), [-0.2, 0.2]).astype(np.uint8) * 7, grid)
    moved = vf.transform(ours(labels, labels=True), by=ours(chain))
    assert moved.labels
    assert np.mean(moved != resampled_by_itk(labels, chain, sitk.sitkLabelLinear)) < 1e-3


def test_a_field_serves_as_a_transform_and_lends_its_grid():
    scan, step, grid = scan_in_itk(), itk.field(itk.fixed(3)), itk.fixed(3)
    field = ours(itk.on_grid(itk.displacements(step, grid).astype(np.float32), grid))
    sitk.WriteImage(vf.to_simpleitk(field), "field.nii.gz")
    for keys in {"by": field}, {"by": vf.from_field(field)}, {"path": "field.nii.gz"}:
        moved = vf.transform(ours(scan), **keys)
        assert moved.origin == pytest.approx(grid.GetOrigin())
        assert_allclose(np.asarray(moved), resampled_by_itk(scan, step), rtol=0, atol=1e-4)


def test_the_output_takes_the_space_of_the_fixed_image():
    grid = itk.fixed(3)
    grid.SetMetaData("voxflow_space", "mni")
    match = vf.Transform(np.eye(4), fixed=ours(grid))
    assert vf.transform(ours(scan_in_itk()), by=match).metadata["nifti_space"] == "mni"


def test_the_wrong_way_round_is_refused():
    fixed, moving = ours(itk.fixed(3)), ours(scan_in_itk())
    match = vf.Transform(np.eye(4), moving=moving, fixed=fixed)
    for attempt in (
        lambda: vf.transform(fixed, by=match),
        lambda: vf.transform(vf.resample(fixed, spacing=2), moving, by=match),
        lambda: vf.transform(moving, by=match, invert=True),
    ):
        with pytest.raises(vf.Error, match="wrong way round"):
            attempt()
    assert vf.transform(fixed, by=match, invert=True).size == moving.size
    assert vf.transform(moving, moving, by=match).size == moving.size


def test_exactly_one_transform_is_given(scan):
    for keys in {}, {"by": vf.Transform(np.eye(4)), "path": "other.tfm"}:
        with pytest.raises(vf.Error, match="exactly one of by="):
            vf.transform(scan, **keys)


def test_frames_take_one_transform_or_one_each():
    scan, names = scan_in_itk(), ["long", "affine", "spline"]
    voxels = np.stack([sitk.GetArrayFromImage(scan) * gain for gain in (1, 2, 3)])
    series, like = vf.Image(voxels, like=ours(scan), time_step=2), ours(itk.fixed(3))
    expected = np.array([resampled_by_itk(scan, itk.chain(name, 3)) for name in names])
    chains, gains = [ours(itk.chain(name, 3)) for name in names], np.c_[1:4][..., None, None]
    for by, frames in (chains[0], expected[:1]), (chains, expected):
        moved = vf.transform(series, like, by=by)
        assert moved.time_step == 2
        assert_allclose(np.asarray(moved), frames * gains, rtol=0, atol=3e-4)
    with pytest.raises(vf.Error, match="frames"):
        vf.transform(series, like, by=chains[:2])


@pytest.mark.parametrize("limit", [None, "400K"])
def test_a_file_may_hold_a_transform_for_each_frame(limit, capfd):
    scan, shifts = scan_in_itk(), [(0.3, 0, 0), (20.3, -9, 4), (-7.3, 11, -15)]
    entry = "Transform: TranslationTransform_double_3_3\nParameters: {} {} {}\n"
    entries = "".join(entry.format(*shift) for shift in shifts)
    Path("list.tfm").write_text("#Insight Transform File V1.0\n" + entries)
    Path("list.flow").write_text("param a\na = read path=$a\nb = transform a path=list.tfm")
    series = vf.Image([sitk.GetArrayFromImage(scan)] * 3, like=ours(scan), time_step=1)
    moved = np.asarray(vf.run("list.flow", a=series, device_memory=limit)["b"])
    for frame, shift in zip(moved, shifts, strict=True):
        expected = sitk.Resample(scan, sitk.TranslationTransform(3, shift))
        assert abs(frame - sitk.GetArrayFromImage(expected)).max() < 1e-4
    with pytest.raises(vf.Error, match="each of 3 frames"):
        vf.transform(ours(scan), path="list.tfm")
    assert capfd.readouterr().err == ""  # where GLib reports what is released twice


def test_points_move_as_the_image_does():
    chain, grid = itk.chain("ants", 3), itk.fixed(3)
    ends = itk.positions(grid)[5:14:4, 8, 20]
    x, y, z = np.transpose([chain.TransformPoint(point) for point in ends.tolist()])
    table = {"name": ["AC", "PC", "apex"], "z": z, "y": y, "x": x, "weight": [1, 2, 3]}
    moved = vf.transform(table, by=ours(chain))
    assert list(moved) == list(table)
    assert (moved["name"], moved["weight"]) == (table["name"], table["weight"])
    assert np.transpose([moved[axis] for axis in "xyz"]) == pytest.approx(ends, abs=MM)


@pytest.mark.parametrize("mirror", [1, -1])
def test_a_mesh_moves_as_the_image_does_and_stays_outward(mirror):
    corners = np.eye(4, 3, -1) * 5 + itk.CENTRE
    mesh = vf.Mesh(corners, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])
    flip = sitk.AffineTransform(np.diag([mirror, 1, 1]).ravel().tolist(), (0, 0, 0), itk.CENTRE)
    chain = sitk.CompositeTransform([flip, itk.spline(3)])
    moved = vf.transform(mesh, by=ours(chain))
    back = [chain.TransformPoint(point) for point in moved.vertices.tolist()]
    assert np.array(back) == pytest.approx(corners, abs=MM)
    assert np.linalg.det((moved.vertices - moved.vertices[0])[moved.triangles]).sum() > 0


TILED = """
param scan
param like
param chain
param field
scan    = read path=$scan
like    = read path=$like
chain   = read path=$chain
field   = read path=$field
linear  = transform scan like chain outside=-3
cubic   = transform scan like chain interpolation=cubic
nearest = transform scan like by=field interpolation=nearest
warped  = warp scan field
back    = transform scan like by=field invert=true
steps   = to-field chain like
volumes = jacobian chain like
"""


@pytest.mark.usefixtures("schedule")
def test_tiles_give_the_bits_of_the_whole():
    Path("tiled.flow").write_text(TILED)
    fine = itk.blank((70, 64, 60), (0.9, 0.9, 0.9), (30, 10, -20))
    field = itk.on_grid(itk.displacements(itk.field(fine, mm=1.5), fine).astype(np.float32), fine)
    chain = sitk.CompositeTransform([itk.field(fine), *itk.CHAINS["long"](3)])
    like = itk.blank((60, 50, 40), (0.7, 0.7, 0.8), (10, -15, 25))
    given = {"scan": scan_in_itk(), "like": like, "chain": chain, "field": field}
    given = {name: ours(value) for name, value in given.items()}
    whole = vf.run("tiled.flow", given)
    for name, limit in {"cubic": "4M"}.items() | dict.fromkeys(
        ["linear", "nearest", "warped", "back", "steps", "volumes"], "700K"
    ).items():
        tiled = vf.run("tiled.flow", given, device_memory=limit)[name]
        assert np.array_equal(tiled, whole[name]), name
