"""Built-in filters that iterate tell how far they are, and stop when they are told to."""

import numpy as np
import pytest

import voxflow as vf

NOISE = vf.Image(np.random.default_rng(1).uniform(0, 200, (9, 17, 33)).astype(np.float32))


def grow_along_a_row():
    start = np.zeros((3, 3, 3000), np.uint8)
    start[..., :5] = 1
    row = vf.Image(np.ones(start.shape, np.float32))
    return vf.level_set(row, vf.Image(start), lower=0, upper=2, iterations=2000)


@pytest.mark.parametrize(
    "call",
    [
        grow_along_a_row,
        lambda: vf.curvature_diffusion(NOISE, iterations=200),
        lambda: vf.smooth_mesh(vf.surface(NOISE, level=100), iterations=100),
        lambda: vf.vesselness(NOISE, sigmas=[1] * 30),
    ],
    ids=["level-set", "curvature-diffusion", "smooth-mesh", "vesselness"],
)
def test_progress_rises_in_many_steps(call):
    shares = []
    with vf.report_progress(lambda node, done: shares.append(done)):
        call()
    assert len({share for share in shares if 0 < share < 1}) >= 10
