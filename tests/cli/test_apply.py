"""voxflow apply."""

import nibabel
import numpy as np
import pytest
from scipy import ndimage

from cli.files import AFFINE, MASK, SCAN, SPACING, load, rows, save


def test_without_a_filter_it_converts(succeeds):
    result = succeeds("apply", "scan.nii", "-o", "copy.nii.gz")
    np.testing.assert_array_equal(load("copy.nii.gz"), SCAN, strict=True)
    np.testing.assert_allclose(nibabel.load("copy.nii.gz").affine, AFFINE)
    assert (result.stdout, result.stderr) == ("", "")


def test_each_filter_takes_the_keys_after_it(succeeds):
    succeeds("apply", "scan.nii", "clamp", "max=150", "gaussian", "sigma=2", "-o", "out.nii")
    clamped = np.minimum(SCAN, 150.0).astype(float)
    expected = ndimage.gaussian_filter(clamped, 2 / np.array(SPACING), mode="nearest")
    np.testing.assert_allclose(load("out.nii"), expected, atol=150e-5)


def test_a_filter_may_come_twice(succeeds):
    succeeds("apply", "scan.nii", "clamp", "min=50", "clamp", "max=60", "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii"), SCAN.clip(50, 60))


def test_a_second_input_is_a_file_named_by_its_port(succeeds):
    succeeds("apply", "scan.nii", "math", "b=mask.nii", "expr=a * b", "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii"), SCAN * MASK)


def test_keys_after_the_input_go_to_read(succeeds):
    save("regions.nii", MASK * 9)
    succeeds("apply", "regions.nii", "labels=true", "resample", "spacing=0.7", "-o", "out.nii")
    assert set(np.unique(load("out.nii"))) == {0, 9}


def test_a_chain_may_end_in_a_table(succeeds, folder):
    succeeds("apply", "scan.nii", "stats", "-o", "stats.csv")
    [row] = rows(folder / "stats.csv")
    assert row["count"] == SCAN.size
    assert row["mean"] == pytest.approx(SCAN.mean(dtype=float))


def test_the_output_may_replace_the_input(succeeds):
    succeeds("apply", "scan.nii", "clamp", "min=50", "-o", "scan.nii")
    np.testing.assert_array_equal(load("scan.nii"), SCAN.clip(50))


def test_paths_are_taken_literally(succeeds):
    save("a=b $x #ü.nii", SCAN)
    succeeds("apply", "a=b $x #ü.nii", "-o", "new folder/@$y.nii")
    np.testing.assert_array_equal(load("new folder/@$y.nii"), SCAN)


def test_a_real_scan(succeeds, templates):
    scan = templates / "ch2.nii.gz"
    succeeds("apply", scan, "threshold", "lower=90", "largest", "-o", "out.nii.gz")
    labels, _ = ndimage.label(load(scan) >= 90)
    biggest = np.bincount(labels.ravel())[1:].argmax() + 1
    np.testing.assert_array_equal(load("out.nii.gz"), labels == biggest)
    np.testing.assert_allclose(nibabel.load("out.nii.gz").affine, nibabel.load(scan).affine)


@pytest.mark.parametrize(
    ("words", "hint"),
    [
        (["scan.nii", "dilate", "radius=0.2"], "radius"),
        (["scan.nii", "median", "radius=0.2"], "radius"),
        (["regions.nii", "resample", "spacing=0.7"], "label"),
    ],
)
def test_a_likely_mistake_gets_a_warning(succeeds, words, hint):
    save("regions.nii", MASK * 9)
    message = succeeds("apply", *words, "-o", "out.nii").stderr
    assert "warning" in message
    assert hint in message


def test_a_value_without_its_key_points_to_the_filters_keys(fails):
    message = fails(2, "apply", "scan.nii", "gaussian", "2", "-o", "out.nii")
    assert "KEY=2" in message and "voxflow filters gaussian" in message
