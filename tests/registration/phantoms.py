"""Images of one made-up anatomy, computed at each voxel, so a move needs no interpolation."""

import numpy as np
from scipy.spatial.transform import Rotation

import voxflow as vf

RADII = np.array([42.0, 52.0, 36.0])


def anatomy(points, seed=0):
    """An egg from 0 to about 1, with lumps of many sizes. Points are in mm, along the last axis."""
    random = np.random.default_rng(seed)
    points = points.astype(np.float32)
    value = np.full(points.shape[:-1], 0.6, np.float32)
    for length in np.geomspace(12, 70, 24):
        wave = random.normal(size=3)
        wave *= 2 * np.pi / length / np.linalg.norm(wave)
        value += 0.05 * np.sin(points @ wave.astype(np.float32) + random.uniform(0, 7))
    depth = (1 - np.linalg.norm(points / RADII, axis=-1)) * RADII.mean()
    return value * (1 + np.tanh(depth / 2)) / 2


def pose(angles=(0, 0, 0), shift=(0, 0, 0), stretch=(1, 1, 1)):
    """A 4 x 4 matrix. The angles are in degrees."""
    matrix = np.eye(4)
    matrix[:3, :3] = Rotation.from_euler("xyz", angles, degrees=True).as_matrix() * stretch
    matrix[:3, 3] = shift
    return matrix


def moved(matrix, points):
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def scan(matrix=None, size=(48, 52, 46), spacing=(2.6, 2.6, 2.6), values=anatomy, centre=(0, 0, 0)):
    """The anatomy after `matrix` has moved it, on a grid round where its `centre` then lies."""
    matrix = np.eye(4) if matrix is None else matrix
    origin = moved(matrix, np.array(centre)) - (np.array(size) - 1) / 2 * spacing
    points = np.moveaxis(np.indices(size[::-1])[::-1], 0, -1) * spacing + origin
    voxels = (1000 * values(moved(np.linalg.inv(matrix), points))).astype(np.float32)
    return vf.Image(voxels, spacing=spacing, origin=tuple(origin))


def picture(matrix=None, **options):
    """The same of the slice at z = 0."""
    volume = scan(matrix, size=(130, 140, 1), spacing=(1, 1, 1), **options)
    return vf.Image(np.asarray(volume).reshape(140, 130), origin=volume.origin[:2])


def placed(image, matrix):
    """The same voxels, with a header that `matrix` has moved."""
    direction = matrix[:3, :3] @ np.reshape(image.direction, (3, 3))
    origin = tuple(moved(matrix, np.array(image.origin)))
    return vf.Image(np.asarray(image), spacing=image.spacing, origin=origin, direction=direction)


def error(transform, matrix, flat=False):
    """The mean mm by which a transform fails to undo `matrix` within the egg."""
    points = np.random.default_rng(0).uniform(-0.6, 0.6, (200, 3)) * RADII * (1, 1, not flat)
    there = moved(matrix, points)
    axes = len(transform.matrix) - 1
    back = np.asarray(transform.move_points(there[:, :axes]))
    return np.linalg.norm(back[:, :axes] - points[:, :axes], axis=1).mean()
