"""`margin` and `interpolate-slices`, against solids whose true shapes are known."""

import numpy as np
import pytest
from scipy import ndimage

import voxflow as vf
from labels.solids import dice, image, places, to_cylinder

EXTENT = (72, 72, 72)

# Signed distances. The upright cylinder ends halfway between slices, as drawn ones are taken to.
SOLIDS = {
    "ball": lambda p: np.linalg.norm(p - (0.3, 0.7, 1.1), axis=-1) - 20,
    "upright": lambda p: to_cylinder(p, (0.3, 0.1, -16.5), (0.3, 0.1, 16.5), 15),
    "slanted": lambda p: to_cylinder(p, (-9, -5, -14), (8, 6, 15), 12),
}


@pytest.fixture(params=["own", "gpu"])
def schedule(request, monkeypatch):
    if request.param == "gpu":
        monkeypatch.setenv("VOXFLOW_SCHEDULE", "gpu")


@pytest.mark.parametrize("solid", SOLIDS)
@pytest.mark.parametrize("by", [2, 5, 10, -2, -5])
def test_a_margin_moves_the_surface_by_its_length(schedule, solid, by):
    spacing = (0.8, 0.8, 3)
    distances = SOLIDS[solid](places(EXTENT, spacing))
    result = np.asarray(vf.margin(image(distances <= 0, EXTENT, spacing), by=by))
    # The margin that would give this volume, to half a pixel, and every voxel to half a slice.
    assert np.sort(distances, None)[result.sum()] == pytest.approx(by, abs=0.4)
    assert np.all(abs(distances - by)[result != (distances <= by)] <= 1.5)


@pytest.mark.parametrize(("by", "slices"), [(1.4, 0), (1.6, 1), (5, 2), (-2, -1), ("9,9,0", 0)])
def test_a_flat_end_lies_half_a_slice_beyond_the_last(by, slices):
    plate = np.zeros((15, 6, 7), np.uint8)
    plate[5:10] = 1
    expected = np.zeros_like(plate)
    expected[5 - slices : 10 + slices] = 1
    assert np.array_equal(vf.margin(vf.Image(plate, spacing=(1, 1, 3)), by=by), expected)


@pytest.mark.parametrize("order", [(2, 1, 0), (1, 0, 2)])
def test_any_axis_may_be_the_thick_one(schedule, order):
    spacing = np.array([1, 1, 3])
    inside = np.uint8(SOLIDS["slanted"](places(EXTENT, spacing)) <= 0)
    turned = vf.Image(inside.transpose(order), spacing=tuple(spacing[::-1][list(order)][::-1]))
    upright = np.asarray(vf.margin(vf.Image(inside, spacing=tuple(spacing)), by=4.2))
    assert np.array_equal(vf.margin(turned, by=4.2), upright.transpose(order))


def test_margins_meet_halfway():
    row = np.zeros((3, 4, 20), np.uint8)
    row[..., 3:5], row[..., 9:11], row[..., 11:13] = 7, 4, 2
    expected = np.repeat([7, 4, 2, 0], [7, 4, 6, 3])
    assert np.all(np.asarray(vf.margin(vf.Image(row, labels=True), by=4)) == expected)
    with pytest.raises(vf.Error, match="grow or shrink"):
        vf.margin(vf.Image(row), by="2,2,-2")


def drawn_on_every(step, whole, axis=0):
    sparse = np.zeros_like(whole)
    np.moveaxis(sparse, axis, 0)[::step] = np.moveaxis(whole, axis, 0)[::step]
    return sparse


@pytest.mark.parametrize("axis", range(3))
def test_cones_are_restored_along_any_axis(axis):
    z, y, x = np.mgrid[:41, :50, :90]
    whole = np.uint8(3 * (np.hypot(x - 22, y - 25) < 4 + 0.4 * z))
    whole[np.hypot(x - 66.3, y - 24) < 20 - 0.3 * z] = 8
    sparse = np.moveaxis(drawn_on_every(10, whole), 0, axis)
    result = np.moveaxis(np.asarray(vf.interpolate_slices(vf.Image(sparse, labels=True))), axis, 0)
    assert np.array_equal(result[::10], whole[::10])
    assert min(dice(result == value, whole == value) for value in (3, 8)) > 0.98


def test_a_slanted_vessel_is_followed_though_its_sections_do_not_overlap():
    z, y, x = np.mgrid[:25, :30, :60]
    whole = np.uint8(np.hypot(x - 8 - 1.7 * z, y - 8 - 0.5 * z) < 4.2)
    assert dice(vf.interpolate_slices(vf.Image(drawn_on_every(8, whole))), whole) > 0.93


def test_outlines_of_several_pieces_are_blended_in_place():
    fields = ndimage.gaussian_filter(np.random.default_rng(1).random((2, 60, 70)), (0, 3, 3))
    ends = fields > 0.51
    edt = ndimage.distance_transform_edt
    depths = [np.where(e, edt(e, (0.7, 0.7)) - 0.35, 0.35 - edt(~e, (0.7, 0.7))) for e in ends]
    blends = np.array([(1 - t) * depths[0] + t * depths[1] for t in np.linspace(0, 1, 6)])
    sparse = np.zeros((8, 60, 70), np.uint8)
    sparse[[1, 6]] = ends
    result = np.asarray(vf.interpolate_slices(vf.Image(sparse, spacing=(0.7, 0.7, 2)), axis="z"))
    assert np.all((result[1:7] == (blends > 0)) | (abs(blends) < 1e-5))
    assert not result[[0, 7]].any()
