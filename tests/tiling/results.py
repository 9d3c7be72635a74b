"""Inputs for runs in tiles, and comparing what two runs wrote."""

import re
from pathlib import Path

import nibabel
import numpy as np
from scipy import ndimage

from cli.files import load, rows

AS_GPU = {"VOXFLOW_SCHEDULE": "gpu"}
TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}


def blobs(size, seed=0):
    """Smooth noise around 100, whose level sets are winding shapes with holes and islands."""
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).normal(size=size), 1.2)
    return (100 + 30 * noise / noise.std()).astype(np.float32)


def tiles_of(node, profile):
    return int(re.search(rf"^{node} .* (\d+)$", profile, re.MULTILINE)[1])


def assert_same_results(one, other, context=""):
    """Images must have the same bits, but for those named close*. Tables agree to 1e-9."""
    names = sorted(path.name for path in Path(one).iterdir())
    assert names == sorted(path.name for path in Path(other).iterdir())
    assert names
    for name in names:
        a, b = Path(one, name), Path(other, name)
        where = f"{name}\n{context}"
        if name.endswith(".csv"):
            cells = [[list(row.values()) for row in rows(path)] for path in (a, b)]
            np.testing.assert_allclose(*cells, rtol=1e-9, atol=1e-9, err_msg=where)
            continue
        np.testing.assert_array_equal(nibabel.load(a).affine, nibabel.load(b).affine, where)
        if name.startswith("close"):
            np.testing.assert_allclose(load(a), load(b), rtol=1e-6, atol=1e-6, err_msg=where)
        else:
            np.testing.assert_array_equal(load(a), load(b), where, strict=True)
