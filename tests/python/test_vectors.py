"""A skeleton gives each component of a vector image the bits that it would give it alone."""

import numpy as np
import pytest

import voxflow as vf

SHAPE = (5, 9, 37)
FIELD = np.random.default_rng(2).normal(0, 3, (*SHAPE, 3)).astype(np.float32)


def warp(method):
    return lambda a: vf.warp(a, vf.Image(FIELD, vector=True), interpolation=method, outside=3)


FILTERS = {
    "gaussian": lambda a: vf.gaussian(a, sigma=3),
    "resample": lambda a: vf.resample(a, spacing=0.8, interpolation="linear"),
    "warp linear": warp("linear"),
    "warp cubic": warp("cubic"),
    "warp label": warp("label"),
    "gradient-magnitude": vf.gradient_magnitude,
    "convolve": lambda a: vf.convolve(a, weights=[1, 2, 3, 4, 5]),
}


# Gather reads 6 components in two overlapping bundles, and 70 make a GPU's tiles too wide.
IN_BOTH = [
    ("resample", 6),
    ("warp linear", 3),
    ("warp linear", 6),
    ("warp label", 6),
    ("gradient-magnitude", 6),
    ("gaussian", 3),
    ("gaussian", 70),
    ("convolve", 70),
]
CASES = [(*case, schedule) for case in IN_BOTH for schedule in ("cpu", "gpu")]
# The GPU's kernels for splines take long to compile, and Oclgrind's cases need those for two.
CASES += [("warp cubic", 6, "cpu"), ("warp cubic", 2, "gpu")]


@pytest.mark.parametrize(("name", "count", "schedule"), CASES)
def test_components_are_filtered_apart(name, count, schedule, monkeypatch):
    monkeypatch.setenv("VOXFLOW_SCHEDULE", schedule)
    voxels = np.random.default_rng(1).uniform(0, 200, (*SHAPE, count)).astype(np.float32)
    voxels[2, 4, 7, -2] = np.nan
    together = np.asarray(FILTERS[name](vf.Image(voxels, vector=True)))
    for index in {0, 1, count - 2, count - 1}:
        alone = np.asarray(FILTERS[name](vf.Image(voxels[..., index])))
        np.testing.assert_array_equal(together[..., index], alone)
