"""Solids that are given by formulas, and sampled on a grid."""

import numpy as np

import voxflow as vf


def places(extent, spacing):
    """The x, y and z of each voxel, in mm from the middle of the image."""
    axes = [
        np.arange(0, length, step) - length / 2
        for length, step in zip(extent, spacing, strict=True)
    ]
    return np.stack(np.meshgrid(*axes[::-1], indexing="ij")[::-1], -1)


def image(inside, extent, spacing):
    origin = tuple(-length / 2 for length in extent)
    return vf.Image(inside.astype(np.uint8), spacing=spacing, origin=origin, labels=True)


def to_cylinder(points, start, end, radius):
    """The signed distance to a cylinder with flat ends."""
    start, end = np.array(start, float), np.array(end, float)
    length = np.linalg.norm(end - start)
    way, offsets = (end - start) / length, points - (start + end) / 2
    along = offsets @ way
    across = np.linalg.norm(offsets - along[..., None] * way, axis=-1)
    beyond = np.stack([across - radius, abs(along) - length / 2])
    return np.linalg.norm(np.maximum(beyond, 0), axis=0) + np.minimum(beyond.max(0), 0)


def dice(a, b):
    a, b = np.asarray(a) > 0, np.asarray(b) > 0
    return 2 * (a & b).sum() / (a.sum() + b.sum())
