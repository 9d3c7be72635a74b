"""pipelines/brain_mask.flow, on a head whose brain mask is known. test_brain_surface has others."""

import csv

import nibabel
import numpy as np
from PIL import Image

from checkout import CHECKOUT
from pipelines.likeness import dice

PIPELINE = CHECKOUT / "pipelines" / "brain_mask.flow"
# The published mask leaves out the fluid around the cortex. deepbet, which does not, gets this.
LEAST_DICE = 0.935


def test_the_mask_agrees_with_the_published_one(voxflow, templates, tmp_path):
    result = voxflow("run", PIPELINE, f"input={templates / 'ch2.nii.gz'}", f"out={tmp_path}")
    assert (result.returncode, result.stderr) == (0, "")

    ours, published = map(
        nibabel.load, (tmp_path / "brain_mask.nii.gz", templates / "ch2bet.nii.gz")
    )
    np.testing.assert_allclose(ours.affine, published.affine, atol=1e-5)
    mask, brain = np.asarray(ours.dataobj) > 0, np.asarray(published.dataobj) > 0
    assert dice(mask, brain) >= LEAST_DICE

    [row] = csv.DictReader((tmp_path / "volumes.csv").read_text().splitlines())
    assert float(row["volume_ml"]) == mask.sum() / 1000

    pixels = np.asarray(Image.open(tmp_path / "brain_mask.png")).astype(int)
    for view in np.array_split(pixels, 3, axis=1):
        assert 0.2 < np.mean(view[..., 0] > view[..., 1]) < 0.7


def test_as_a_filter_it_gives_that_mask_and_writes_nothing_else(succeeds, templates, tmp_path):
    succeeds("apply", templates / "ch2.nii.gz", "brain_mask", "-o", "mask.nii", cwd=tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["mask.nii"]
    mask, brain = (
        np.asarray(nibabel.load(path).dataobj) > 0
        for path in (tmp_path / "mask.nii", templates / "ch2bet.nii.gz")
    )
    assert dice(mask, brain) >= LEAST_DICE


def test_a_small_brain_needs_a_lower_bound(voxflow, succeeds, templates, tmp_path):
    macaque = templates / "inia19-t1-brain.nii.gz"
    result = voxflow("run", PIPELINE, f"input={macaque}", cwd=tmp_path)
    assert result.returncode == 1 and "not the size of a brain" in result.stderr
    assert not (tmp_path / "results").exists()

    succeeds("run", PIPELINE, f"input={macaque}", "least=50", cwd=tmp_path)
    mask, brain = (
        np.asarray(nibabel.load(path).dataobj) > 0
        for path in (tmp_path / "results/brain_mask.nii.gz", macaque)
    )
    assert dice(mask, brain) >= 0.85  # the manual says that so small a brain is outlined roughly


def test_a_scan_that_is_read_in_parts_gives_the_same_mask(succeeds, templates, tmp_path):
    for name, flags in (("whole.nii", []), ("parts.nii", ["--memory", "12M"])):
        succeeds("apply", templates / "ch2.nii.gz", "brain_mask", "-o", name, *flags, cwd=tmp_path)
    assert (tmp_path / "whole.nii").read_bytes() == (tmp_path / "parts.nii").read_bytes()
