"""dvh of voxels, against NumPy; its figures, its curve and its plot."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation

import voxflow as vf
from dose.plans import rows_of, save_dose
from labels.organs import with_tumour

RANDOM = np.random.default_rng(0)
GRAY = RANDOM.uniform(0, 70, (9, 14, 17)).astype(np.float32)
LABELS = RANDOM.choice(np.int16([0, -3, 1, 700]), GRAY.shape)
SPACING = (2, 2.5, 3)
ML = np.prod(SPACING) / 1000
COLUMNS = "label,name,volume_ml,min,max,mean,d99,d98,d95,d50,d5,d2,d1"
BIN = 70 / 2**16


def on_grid(voxels, **keys):
    return vf.Image(voxels, spacing=SPACING, **keys)


def hottest(doses, percent):
    return -np.quantile(-doses, percent / 100, method="inverted_cdf")


def test_on_one_grid_the_figures_are_those_of_the_voxels():
    table = vf.dvh(on_grid(GRAY), on_grid(LABELS))
    assert ",".join(table) == COLUMNS
    assert list(table["label"]) == [-3, 1, 700]
    for label, row in rows_of(table).items():
        doses = GRAY[label == LABELS].astype(float)
        found = [row[column] for column in ("volume_ml", "min", "max", "mean")]
        assert found == pytest.approx([doses.size * ML, doses.min(), doses.max(), doses.mean()])
        for percent in (99, 98, 95, 50, 5, 2, 1):
            assert row[f"d{percent}"] == pytest.approx(hottest(doses, percent), abs=BIN)


def test_figures_of_the_users_choice():
    """Whole doses, so that many voxels lie on a level."""
    gray = np.rint(GRAY).astype(np.uint16)
    figures = "D2cc, d99.5%,D95,D0%,D100%,D900ml,V20Gy,V2050cGy,V95%,V80"
    table = vf.dvh(on_grid(gray), on_grid(LABELS == 1), figures=figures, prescription=60)
    (row,) = rows_of(table).values()
    doses = np.sort(gray[LABELS == 1].astype(float))[::-1]
    expected = {"d2cc": doses[int(2 / ML)], "d99_5": hottest(doses, 99.5)}
    expected |= {"d0": doses[0], "d100": doses[-1], "d900ml": np.nan}
    for name, level in {"v20gy": 20, "v2050cgy": 20.5, "v95pct": 57, "v80": 80}.items():
        expected[f"{name}_ml"] = ML * np.sum(doses >= level)
        expected[f"{name}_percent"] = 100 * np.mean(doses >= level)
    assert list(table) == [*COLUMNS.split(","), *expected]
    assert {name: row[name] for name in expected} == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("figures", "cause"),
    [("Dmean", "'Dmean'"), ("D20Gy", "'D20Gy'"), ("D101", "whole"), ("V95%", "prescription=")],
)
def test_figures_that_mean_nothing_are_refused(figures, cause):
    with pytest.raises(vf.Error, match=cause):
        vf.dvh(on_grid(GRAY), on_grid(LABELS), figures=figures)


def test_the_curve_is_cumulative():
    gray = np.rint(GRAY * 2) / 2 - 3
    _, curve, _ = vf.dvh(on_grid(gray), on_grid(LABELS), step=0.5, all_outputs=True)
    assert list(curve) == ["label", "name", "dose", "volume_ml", "volume_percent"]
    for label in (-3, 1, 700):
        doses, own = gray[label == LABELS], np.equal(curve["label"], label)
        levels = np.asarray(curve["dose"])[own]
        np.testing.assert_array_equal(levels, np.arange(-3, doses.max() + 1, 0.5))
        share = np.mean(doses >= levels[:, None], axis=1)
        np.testing.assert_allclose(np.asarray(curve["volume_percent"])[own], 100 * share)
        np.testing.assert_allclose(np.asarray(curve["volume_ml"])[own], share * doses.size * ML)


@pytest.mark.parametrize("voxel", [0.7, 6])
def test_structures_on_a_turned_grid_of_their_own(voxel):
    """A box of voxels, in a dose that rises along one of its sides."""
    turn = Rotation.from_euler("xyz", (20, 30, -40), degrees=True).as_matrix()
    at = np.stack(np.mgrid[-40:41, -40:41, -40:41][::-1], axis=-1)
    dose = vf.Image(100 + at @ turn[:, 1], origin=(-40, -40, -40))
    count = int(18 / voxel)
    box = vf.Image(np.ones((3, count, 2), np.uint8), spacing=[voxel] * 3, direction=turn.ravel())
    (row,) = rows_of(vf.dvh(dose, box)).values()
    low, length = 100 - voxel / 2, count * voxel
    assert row["volume_ml"] == pytest.approx(6 * count * voxel**3 / 1000)
    assert row["mean"] == pytest.approx(low + length / 2, abs=1e-3)
    expected = [low, low + 0.05 * length, low + 0.95 * length, low + length]
    assert [row[name] for name in ("min", "d95", "d5", "max")] == pytest.approx(expected, abs=0.501)


def test_layers_overlap_and_keep_their_names():
    layers = with_tumour()
    voxels = np.asarray(layers)
    gray = RANDOM.uniform(0, 70, voxels.shape[:3])
    rows = rows_of(vf.dvh(vf.Image(gray, like=layers), layers))
    assert (voxels > 0).all(axis=-1).any()
    assert [row["label"] for row in rows.values()] == sorted(layers.label_set)
    for name, row in rows.items():
        assert name == layers.label_set[row["label"]].name
        doses = gray[(voxels == row["label"]).any(axis=-1)]
        assert row["mean"] == pytest.approx(doses.mean() if doses.size else np.nan, nan_ok=True)


def test_where_the_dose_ends_or_is_nan_it_is_unknown():
    gray = GRAY.copy()
    gray[0, 0, 0] = np.nan
    labels = np.zeros((12, *GRAY.shape[1:]), np.uint8)
    labels[0], labels[1], labels[6:] = 1, 2, 3
    with pytest.warns(vf.FilterWarning) as notes:
        rows = rows_of(vf.dvh(on_grid(gray), on_grid(labels)))
    assert ["label 1" in str(notes[0].message), "50%" in str(notes[1].message)] == [True, True]
    means = [row["mean"] for row in rows.values()]
    assert means == pytest.approx([np.nan, GRAY[1].mean(), np.nan], nan_ok=True)
    means = vf.dvh(on_grid(gray), on_grid(labels), outside="skip")["mean"]
    assert list(means) == pytest.approx([np.nanmean(gray[0]), GRAY[1].mean(), GRAY[6:].mean()])


def test_inputs_that_do_not_belong_together_are_refused():
    dose, labels = on_grid(GRAY), on_grid(LABELS, labels=True)
    with pytest.raises(vf.Error, match="give the dose first"):
        vf.dvh(labels, dose)
    with pytest.raises(vf.Error, match="give the dose first"):
        vf.dvh(dose, dose)
    with pytest.raises(vf.Error, match="no structure lies within"):
        vf.dvh(dose, on_grid(LABELS, origin=(0, 0, 500)), outside="zero")
    with pytest.raises(vf.Error, match="more than 4096 structures"):
        vf.dvh(dose, on_grid(np.arange(5000, dtype=np.int32).reshape(5, 20, 50)))
    other = vf.read(save_dose("other.dcm", GRAY, FrameOfReferenceUID="1.2.9"))
    with pytest.raises(vf.Error, match="frames of reference"):
        vf.dvh(vf.read(save_dose("rd.dcm", GRAY)), vf.threshold(other, lower=30))


def test_a_relative_dose_is_not_taken_for_gray():
    dose = vf.read(save_dose("rd.dcm", GRAY, DoseUnits="RELATIVE"))
    mask = vf.Image(LABELS == 1)
    with pytest.raises(vf.Error, match="relative"):
        vf.dvh(dose, mask, figures="V20Gy")
    with pytest.warns(vf.FilterWarning, match="relative"):
        table = vf.dvh(dose, mask, figures="V20")
    assert table["v20_percent"][0] == pytest.approx(100 * np.mean(GRAY[LABELS == 1] >= 20))


def test_frames_have_a_column():
    table = vf.dvh(on_grid(np.stack([GRAY, 2 * GRAY]), time_step=1), on_grid(LABELS == 1))
    assert list(table["frame"]) == [0, 1]
    assert list(table["mean"]) == pytest.approx(GRAY[LABELS == 1].mean() * np.array([1, 2]))


def test_the_plot_shows_each_curve_in_its_colour():
    """Even doses of 10 and 40 Gy, whose curves drop there."""
    gray = np.repeat(np.float32([10, 40]), 8).reshape(4, 2, 2)
    names = {1: vf.Label("Größe <&> " + 40 * "x", (200, 0, 0)), 2: vf.Label("far", (0, 0, 200))}
    labels = vf.Image(np.uint8(1 + (gray > 20)), labels=True, label_set=names)
    pixels = np.asarray(vf.dvh(vf.Image(gray), labels, all_outputs=True)[2])
    row = pixels[len(pixels) * 2 // 3].astype(int)
    axis = np.flatnonzero((row < 64).all(axis=1) & (np.arange(len(row)) > 60))[0]
    red, blue = (np.argmax(row[:, channel] - row[:, 1]) - axis for channel in (0, 2))
    assert red / blue == pytest.approx(10 / 40, abs=0.005)
