"""Pictures show labels in the colours of their set, and every layer."""

import numpy as np
import pytest

import voxflow as vf
from labels.organs import LABELS, SHAPE, organs, voxels, with_tumour

BLACK = np.zeros(SHAPE, np.uint8)
SPLEEN, LIVER, TUMOUR = LABELS[2].colour, LABELS[5].colour, (250, 250, 0)
FIFTH_OF_THE_PALETTE = (32, 224, 224)
AT = (8, 5, 4)  # the axial slice has spleen, liver and tumour


def count(picture, colour):
    return (np.abs(np.asarray(picture).astype(int) - colour).max(axis=-1) <= 1).sum()


def snapshot(*layers, **keys):
    return vf.snapshot(*layers, position=AT, size=160, **keys)


def render(*layers, **keys):
    keys = {"layout": "axial", "annotate": False, "size": (174, 174)} | keys
    return vf.render(*layers, position=AT, **keys)


@pytest.mark.parametrize("draw", [snapshot, render])
def test_labels_have_their_own_colours_or_else_the_palettes(draw):
    picture = draw(vf.Image(BLACK), organs(), opacity=1)
    assert count(picture, SPLEEN) >= 3500 and count(picture, LIVER) >= 4700  # 10 pixels a voxel
    labels = vf.Image(voxels(), label_set={2: LABELS[2], 5: "liver"})
    picture = draw(vf.Image(BLACK), labels, opacity=1)
    assert count(picture, SPLEEN) >= 3500 and count(picture, FIFTH_OF_THE_PALETTE) >= 4700


@pytest.mark.parametrize("draw", [snapshot, render])
@pytest.mark.parametrize("layers", [2, 3, 6])
def test_every_layer_is_drawn(draw, layers):
    for picture in (draw(vf.Image(BLACK), with_tumour(layers)), draw(with_tumour(layers))):
        assert all(count(picture, outline) > 150 for outline in (SPLEEN, LIVER, TUMOUR))
    both = draw(vf.Image(BLACK), with_tumour(layers), opacity=0.5)
    assert count(both, np.array(TUMOUR) / 2 + np.array(LIVER) / 4) > 900


def test_the_3d_view_shows_every_layer():
    red, green, blue = np.moveaxis(
        np.asarray(render(with_tumour(6), layout="3d")).astype(int), 2, 0
    )
    assert ((red > 100) & (abs(red - green) < 3) & (blue < red / 2)).sum() > 100
    assert ((green > 80) & (red < green / 2)).sum() > 100


def test_the_legend_lists_the_labels_in_the_slice():
    def corner(labels):
        return np.asarray(render(labels, annotate=True, size=(400, 240)))[:60, 335:]

    assert count(corner(organs()), LIVER) > 40 and count(corner(organs()), SPLEEN) > 40
    assert count(corner(organs()), LABELS[9].colour) == 0
    assert not corner(vf.Image(voxels(), label_set={5: vf.Label(colour=LIVER)})).any()
