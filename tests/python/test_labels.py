"""Which arrays stay labels when they take their place from an image of labels."""

import numpy as np
import pytest

import voxflow as vf

ATLAS = np.arange(20 * 20 * 20, dtype=np.int16).reshape(20, 20, 20) // 40
NOISE = np.random.default_rng(0).normal(0, 300, ATLAS.shape)


@pytest.mark.parametrize(
    ("array", "keys", "labels"),
    [
        (np.where(ATLAS == 3, 0, ATLAS), {}, True),
        (ATLAS > 7, {}, True),
        (ATLAS.astype(float), {}, True),
        (ATLAS, {"labels": False}, False),
        (ATLAS / 3, {}, False),
        (NOISE.astype(np.int16), {}, False),
        (np.stack([ATLAS] * 3, axis=-1), {"vector": True}, False),
    ],
)
def test_an_array_like_labels_is_labels_if_it_can_be(array, keys, labels):
    assert vf.Image(array, like=vf.Image(ATLAS, labels=True), **keys).labels == labels
    assert not vf.Image(array, like=vf.Image(ATLAS), **keys).labels
