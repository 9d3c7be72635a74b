"""`compare` on masks of other conventions, on scattered labels and on very many."""

import re
from pathlib import Path

import numpy as np
import pytest
from scipy import ndimage
from scipy.spatial import KDTree

from cli.files import MASK, SPACING, rows, save

MOVED = np.roll(MASK, 2, axis=0)


def compare(succeeds, one, other, *flags):
    save("one.nii", one)
    save("other.nii", other)
    result = succeeds("apply", "one.nii", "compare", "reference=other.nii", "-o", "out.csv", *flags)
    return rows(Path("out.csv")), result.stderr


@pytest.mark.parametrize("values", [(1, 255), (255, 1)])
def test_a_white_mask_is_the_same_label_as_a_mask_of_ones(succeeds, values):
    (row,), said = compare(succeeds, MASK * values[0], MOVED * values[1])
    assert row["label"] == 1
    assert row["dice"] == pytest.approx(9 / 11)
    assert row["hausdorff_mm"] == 2
    assert "0/1 and the other 0/255" in said


def test_two_other_labels_stay_apart_with_a_hint(succeeds):
    found, said = compare(succeeds, MASK * 3, MOVED * 5)
    assert [(row["label"], row["dice"]) for row in found] == [(3, 0), (5, 0)]
    assert "only the label 3" in said


def test_both_labels_against_an_empty_image_are_no_masks(succeeds):
    found, said = compare(succeeds, np.where(MOVED, 255, MASK).astype(np.uint8), 0 * MASK)
    assert [row["label"] for row in found] == [1, 255]
    assert said == ""


def surface_points(mask):
    return np.argwhere(mask & ~ndimage.binary_erosion(mask)) * SPACING


def test_stray_voxels_are_measured_exactly(succeeds):
    random = np.random.default_rng(3)
    one = np.zeros((70, 60, 50), np.uint8)
    one[5:53, 6:54, 1:49] = np.kron(np.arange(1, 65).reshape(4, 4, 4), np.ones((12, 12, 12)))
    one[53:, 6:54, 1:49] = 65  # large and solid, unlike the others
    other = np.roll(one, (1, -2), axis=(0, 1))
    other.flat[random.choice(other.size, 192, replace=False)] = np.arange(192) % 64 + 1
    found, _ = compare(succeeds, one, other)
    assert len(found) == 65
    for row in found:
        a, b = (surface_points(labels == row["label"]) for labels in (one, other))
        distances = np.concatenate([KDTree(a).query(b)[0], KDTree(b).query(a)[0]])
        assert row["hausdorff_mm"] == pytest.approx(distances.max())
        assert row["hausdorff95_mm"] == pytest.approx(np.percentile(distances, 95))
        assert row["mean_surface_distance_mm"] == pytest.approx(distances.mean())


def test_many_labels_fit_the_memory_that_is_planned(succeeds):
    cubes = np.kron(np.arange(1, 20**3 + 1).reshape(20, 20, 20), np.ones((6, 6, 6)))
    one = np.pad(cubes, 1).astype(np.uint32)
    save("one.nii", one)
    Path("a.flow").write_text("a = read path=one.nii\nc = compare a a\nwrite c path=out.csv")
    planned = re.search(r"table +([\d.]+) MiB", succeeds("check", "a.flow").stdout)[1]
    limit = f"--memory={float(planned) + one.nbytes / 2**20 + 1}M"
    found, _ = compare(succeeds, one, np.roll(one, 1, axis=0), limit)
    assert len(found) == 20**3
    assert {(round(row["dice"] * 6, 9), row["hausdorff_mm"]) for row in found} == {(5, 1)}
    assert {(row["hausdorff95_max_mm"], row["surface_dice"]) for row in found} == {(1, 1)}


def organ_and_lesions():
    """The reference has a lesion far away that is missed, and the other mask a false one."""
    x, y, z = np.mgrid[:64, :48, :20]
    one = (x - 21) ** 2 + (y - 23) ** 2 + 6 * (z - 8) ** 2 < 230
    other = (x - 20) ** 2 + (y - 22) ** 2 + 5 * (z - 8) ** 2 < 220
    one[2:4, 2:4, 18] = True
    other[52:62, 36:46, 14:19] = True
    return one.astype(np.uint8), other.astype(np.uint8)


# MONAI needs PyTorch, so its results are stored. They are from monai.metrics 1.6.2, with the masks
# of organ_and_lesions as `a, b = (torch.tensor(mask)[None, None] ...)` and the spacing as floats:
#   compute_surface_dice(a, b, [tolerance], include_background=True, spacing=spacing)
#   compute_hausdorff_distance(a, b, include_background=True, percentile=95, spacing=spacing)
@pytest.mark.parametrize(
    ("spacing", "tolerance", "surface_dice", "hausdorff95"),
    [
        ((1, 1, 1), 1, 0.8569313, 28.102489),
        ((0.75, 0.75, 5), 2, 0.8862559, 32.181129),
        ((0.75, 0.75, 5), 5, 0.9075829, 32.181129),
        ((0.5, 1.25, 3), 0, 0.4265403, 24.262556),
    ],
)
def test_surface_measures_are_those_of_monai(
    succeeds, spacing, tolerance, surface_dice, hausdorff95
):
    for name, mask in zip(("one.nii", "other.nii"), organ_and_lesions(), strict=True):
        save(name, mask, np.diag([*spacing, 1]))
    keys = ("reference=other.nii", f"tolerance={tolerance}", "lesions=true")
    succeeds("apply", "one.nii", "compare", *keys, "-o", "out.csv")
    (row,) = rows(Path("out.csv"))
    assert row["surface_dice"] == pytest.approx(surface_dice)
    assert row["hausdorff95_max_mm"] == pytest.approx(hausdorff95)
    assert [row[f"lesions_{kind}"] for kind in ("found", "missed", "false")] == [1, 1, 1]


def test_a_frame_may_be_empty_on_either_side(succeeds):
    one, other = np.stack([0 * MASK, MASK, 0 * MASK], -1), np.stack([MASK, 0 * MASK, 0 * MASK], -1)
    found, _ = compare(succeeds, one, other, "lesions=true")
    columns = ("frame", "surface_dice", "hausdorff95_max_mm", "lesions_missed", "lesions_false")
    assert [[row[name] for name in columns] for row in found] == [
        [0, 0, np.inf, 1, 0],
        [1, 0, np.inf, 0, 1],
    ]


def test_frames_keep_their_column(succeeds):
    found, _ = compare(succeeds, np.stack([MASK, MOVED], -1), np.stack([MASK, MASK], -1))
    assert list(found[0]).index("frame") == 5
    assert [(row["frame"], row["sensitivity"]) for row in found] == [
        (0, 1),
        (1, pytest.approx(9 / 11)),
    ]
