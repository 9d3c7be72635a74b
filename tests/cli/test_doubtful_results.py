"""Filters that cannot give the right result refuse, and odd but sound inputs get it."""

import numpy as np
import pytest

from cli.files import AFFINE, MASK, SCAN, load, save


@pytest.mark.parametrize("keys", [[], ["percentiles=1,99"]])
@pytest.mark.parametrize(("voxels", "cause"), [(0, "empty"), (1, "no scale")])
def test_normalize_needs_a_scale(fails, keys, voxels, cause):
    mask = np.zeros_like(MASK)
    mask[3, 3, :voxels] = 1
    save("mask.nii", mask)
    assert cause in fails(
        1, "apply", "scan.nii", "normalize", "mask=mask.nii", *keys, "-o", "o.nii"
    )


@pytest.mark.parametrize(("value", "inverse"), [(0, 1), (1, 0), (255, 0), (7, 7)])
def test_an_empty_or_full_mask_from_a_file_is_inverted(succeeds, value, inverse):
    save("mask.nii", np.full_like(MASK, value))
    succeeds("apply", "mask.nii", "invert", "-o", "out.nii")
    assert np.all(load("out.nii") == inverse)


def test_an_outside_that_the_type_lacks_is_refused(fails):
    message = fails(2, "apply", "mask.nii", "mask", "mask=mask.nii", "outside=300", "-o", "o.nii")
    assert "does not fit uint8" in message


def test_patches_need_a_mask_that_meets_the_image(fails):
    save("far.nii", MASK, AFFINE + np.eye(4, k=3) * 500)
    steps = ["patches", "mask=far.nii", "size=8", "stitch"]
    assert "do not meet" in fails(1, "apply", "scan.nii", *steps, "-o", "out.nii")


@pytest.mark.parametrize("white", [1, 255])
def test_tissue_is_found_in_floats_of_either_scale(succeeds, white):
    dark = SCAN[..., 0] > 100
    save("slide.nii", np.where(dark, 0.4 * white, 0.95 * white).astype(np.float32))
    succeeds("apply", "slide.nii", "tissue", "-o", "out.nii")
    assert np.array_equal(load("out.nii"), dark)


@pytest.mark.parametrize("step", ["pad margin=2vox", "patches size=32"])
@pytest.mark.parametrize(
    ("shift", "keys", "fill"), [(-1000, "", -1000), (-1000, "outside=0", 0), (5, "", 0)]
)
def test_a_ct_is_padded_with_air(succeeds, step, shift, keys, fill):
    save("scan.nii", 1040 * MASK.astype(np.int16) + shift)
    succeeds("apply", "scan.nii", *f"{step} {keys}".split(), "-o", "out.nii")
    assert load("out.nii")[-1, -1, -1] == fill
