"""The deformable stage recovers known bends of a made-up anatomy."""

import numpy as np
import pytest

import voxflow as vf
from registration.phantoms import RADII, anatomy, picture, scan

POINTS = np.random.default_rng(0).uniform(-0.5, 0.5, (300, 3)) * RADII


def bend(points):
    """Up to 4 mm along each axis, in waves that no affine follows. It keeps z = 0 in its plane."""
    x, y, z = np.moveaxis(points, -1, 0)
    waves = [np.sin(y / 11 + 1) * np.cos(z / 19), np.cos(x / 10), np.sin(z / 12) * np.cos(y / 17)]
    return points + 4 * np.stack(waves, -1)


def bent(points):
    return anatomy(bend(points))


def deform(moving, fixed, **keys):
    return vf.register(moving, fixed, model="deformable", all_outputs=True, **keys)


def miss(transform, points=POINTS, truth=bend):
    """The mean mm by which the moving image's points fail to land on the fixed ones."""
    axes = points.shape[1]
    there = truth(np.pad(points, ((0, 0), (0, 3 - axes))))[:, :axes]
    return np.linalg.norm(transform.move_points(there)[:, :axes] - points, axis=1).mean()


def test_volumes():
    moving, fixed = scan(), scan(values=bent)
    assert miss(vf.register(moving, fixed, model="affine", all_outputs=True)[1]) > 2
    assert miss(deform(moving, fixed)[1]) < 0.5


@pytest.mark.parametrize("metric", ["correlation", "information"])
def test_pictures(metric):
    assert miss(deform(picture(), picture(values=bent), metric=metric)[1], POINTS[:, :2]) < 0.5
