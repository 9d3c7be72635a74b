"""A head in closed form, so that moved frames need no interpolation, and scores of its motion."""

import numpy as np
from scipy.spatial.transform import Rotation

import voxflow as vf

OBLIQUE = Rotation.from_euler("xyz", (20, -10, 35), degrees=True).as_matrix() * (1, -1, 1)
MIDDLE = np.array([12.0, -30, 45])
RADII = np.array([42, 52, 36])
SPOTS = np.random.default_rng(1).uniform(-1, 1, (60, 4))


class Grid:
    """Its middle is the head's."""

    def __init__(self, size=(44, 48, 30), spacing=(3, 3, 3.6), direction=OBLIQUE, offset=0):
        self.size, self.spacing, self.direction = size, spacing, np.asarray(direction, float)
        steps = np.moveaxis(np.indices(size[::-1])[::-1], 0, -1) - (np.array(size) - 1) / 2
        self.points = MIDDLE + offset + steps * spacing @ self.direction.T

    def image(self, voxels):
        voxels = np.asarray(voxels, np.float32)
        return vf.Image(
            voxels,
            spacing=self.spacing,
            origin=tuple(self.points[0, 0, 0]),
            direction=tuple(self.direction.ravel()),
            **({"time_step": 2} if voxels.ndim == 4 else {}),
        )

    def frames(self, motions):
        return np.stack([head(moved(self.points, np.linalg.inv(each))) for each in motions])


def head(points):
    place = (points - MIDDLE) @ OBLIQUE / RADII
    inside = 1 / (1 + np.exp(np.minimum((np.linalg.norm(place, axis=-1) - 1) * 20, 50)))
    spots = sum(s[3] * np.exp(-np.sum((place - 0.8 * s[:3]) ** 2, -1) / 0.04) for s in SPOTS)
    return 600 * inside * (1 + 0.6 * spots)


def motion(shift=(0, 0, 0), degrees=(0, 0, 0)):
    """The matrix that moves the anatomy so, about the middle."""
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_euler("xyz", degrees, degrees=True).as_matrix()
    matrix[:3, 3] = MIDDLE + shift - matrix[:3, :3] @ MIDDLE
    return matrix


def moved(points, matrix):
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def errors(found, true, points):
    """For each pair of matrices, how far apart they take the points on average."""
    pairs = zip(found, true, strict=True)
    return [np.linalg.norm(moved(points, a - b), axis=-1).mean() for a, b in pairs]
