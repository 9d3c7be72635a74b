"""`centre-lines`, against tubes whose axes and radii are known."""

import numpy as np
import pytest
from scipy import spatial

import voxflow as vf
from labels.solids import image, places, to_cylinder

EXTENT = (80, 80, 80)
EVEN, THICK = (1, 1, 1), (0.7, 0.7, 2)


def lines_of(inside_at, spacing=EVEN, **keys):
    mask = image(inside_at(places(EXTENT, spacing)), EXTENT, spacing)
    tables = vf.centre_lines(mask, all_outputs=True, **keys)
    branches, points = ({name: np.array(table[name]) for name in table} for table in tables)
    return branches, np.stack([points[axis] for axis in "xyz"], -1), points


def cylinders(*each):
    return lambda p: np.min([to_cylinder(p, *cylinder) for cylinder in each], axis=0) <= 0


def around(curve, radius):
    tree = spatial.KDTree(curve)
    return lambda p: tree.query(p, distance_upper_bound=2 * radius)[0] <= radius


@pytest.mark.parametrize("spacing", [EVEN, THICK])
@pytest.mark.parametrize("radius", [2.5, 4, 8])
@pytest.mark.parametrize("end", [(0.5, 0.5, 31.3), (29.3, 0.5, 0.5), (21, -17, 13)], ids=str)
def test_a_straight_tube(spacing, radius, end):
    start = 1 - np.array(end)
    branches, xyz, _ = lines_of(cylinders((start, end, radius)), spacing)
    assert list(branches["free_ends"]) == [2]
    # Half a voxel at each end, and a third of one in the radius.
    assert branches["length_mm"][0] == pytest.approx(np.linalg.norm(end - start), abs=max(spacing))
    assert branches["radius_mm"][0] == pytest.approx(radius, abs=min(spacing) / 3)
    assert to_cylinder(xyz, 2 * start - 0.5, 2 * np.array(end) - 0.5, 0).max() < max(spacing) / 2


@pytest.mark.parametrize("spacing", [EVEN, THICK])
def test_a_helix(spacing):
    turn = np.linspace(0, 4 * np.pi, 2000)
    curve = np.stack([25 * np.cos(turn), 25 * np.sin(turn), 4 * turn - 25], -1)
    branches, _, points = lines_of(around(curve, 4), spacing)
    length = 4 * np.pi * np.hypot(25, 4) + 2 * 4  # with its round ends
    assert list(branches["length_mm"]) == [pytest.approx(length, rel=0.02)]
    assert branches["radius_mm"][0] == pytest.approx(4, rel=0.03)
    assert points["along_mm"][-1] == branches["length_mm"][0]


@pytest.mark.parametrize("spacing", [EVEN, THICK])
def test_a_ring_stays_closed(spacing):
    turn = np.linspace(0, 2 * np.pi, 1000)
    curve = 28 * np.stack([np.cos(turn), 0.8 * np.sin(turn), 0.6 * np.sin(turn)], -1)
    branches, _, _ = lines_of(around(curve, 3.5), spacing)
    assert list(branches["length_mm"]) == [pytest.approx(2 * np.pi * 28, rel=0.02)]
    assert (branches["from_node"][0], branches["free_ends"][0]) == (branches["to_node"][0], 0)


FORK = (0.3, 0.2, 0.4)
TREE = [(FORK, (0, 0, -36), 6), (FORK, (24, 3, 20), 4.5), (FORK, (-20, -4, 14), 3)]


@pytest.mark.parametrize("spacing", [EVEN, THICK])
def test_a_fork(spacing):
    branches, _, _ = lines_of(cylinders(*TREE), spacing)
    order = np.argsort(-branches["radius_mm"])
    assert branches["radius_mm"][order] == pytest.approx([6, 4.5, 3], rel=0.05)
    lengths = [np.linalg.norm(np.subtract(end, start)) for start, end, _ in TREE]
    assert branches["length_mm"][order] == pytest.approx(lengths, abs=6)  # the trunk's radius
    nodes = np.r_[branches["from_node"], branches["to_node"]].astype(int)
    assert sorted(np.bincount(nodes)[1:]) == [1, 1, 1, 3]
    for more, free_ends in ((-0.5, [1, 1, 1]), (0.5, [2])):
        pruned = lines_of(cylinders(*TREE), spacing, min_length=min(branches["length_mm"]) + more)
        assert list(pruned[0]["free_ends"]) == free_ends


def test_a_crossing_is_one_node():
    tubes = cylinders(((-30, 0, 0), (30, 0, 0), 4), ((0, -30, -9), (0, 30, 9), 4))
    assert list(lines_of(tubes)[0]["free_ends"]) == [1] * 4


def test_a_narrowing_is_found():
    def narrowed(p):
        return np.hypot(p[..., 0] - 0.3, p[..., 1]) <= 6 - 3 * np.exp(-((p[..., 2] / 8) ** 2))

    branches, xyz, points = lines_of(narrowed)
    assert branches["length_mm"][0] == pytest.approx(80, abs=1)  # it leaves the image
    assert branches["min_radius_mm"][0] == pytest.approx(3, abs=0.3)
    assert branches["max_radius_mm"][0] == pytest.approx(6, abs=0.3)
    assert abs(xyz[points["radius_mm"].argmin(), 2]) <= 2


def test_labels_of_a_picture_have_lines_of_their_own():
    picture = np.zeros((40, 90), np.uint8)
    picture[10:16, 5:85], picture[16:26, 20:70], picture[35, 3] = 4, 9, 2
    named = vf.Image(picture, spacing=(0.5, 0.5), label_set={4: "artery", 9: "vein"})
    branches = vf.centre_lines(named)
    assert list(branches["name"]) == ["", "artery", "vein"]
    assert branches["length_mm"] == pytest.approx([0, 40, 25], abs=0.5)
    assert branches["radius_mm"] == pytest.approx([0.25, 1.5, 2.5], abs=0.05)


def test_an_empty_mask_has_no_lines_and_a_full_one_is_refused():
    assert len(vf.centre_lines(vf.Image(np.zeros((5, 6, 7), np.uint8)))["branch"]) == 0
    with pytest.raises(vf.Error, match="fills the image"):
        vf.centre_lines(vf.Image(np.ones((5, 6, 7), np.uint8)))
