"""Properties of meshes, and holding one against its reference."""

import numpy as np
from scipy.spatial import KDTree


def signed_volume(surface):
    """In cubic mm; positive if the triangles face outwards."""
    corners = surface.vertices.astype(np.float64)[surface.triangles]
    return np.linalg.det(corners - corners[:1, :1]).sum() / 6


def check_closed(surface):
    """Each edge is run exactly once in each direction, and each vertex is used."""
    starts = surface.triangles.astype(np.int64)
    ends = np.roll(starts, 1, axis=1)
    forwards, backwards = np.sort(starts << 32 | ends, None), np.sort(ends << 32 | starts, None)
    assert np.all(np.diff(forwards) > 0), "an edge has more than two triangles"
    assert np.array_equal(forwards, backwards), "the mesh is open"
    assert np.array_equal(np.unique(starts), np.arange(len(surface.vertices)))


def check_surface(actual, expected, tolerance, grid):
    """The tolerance is in voxels. The order of vertices and the cuts of polygons are free."""
    assert actual.vertices.shape == expected.vertices.shape
    assert actual.triangles.shape == expected.triangles.shape
    check_closed(actual)
    if len(actual.vertices) == 0:
        return
    assert signed_volume(actual) > 0
    to_index = np.linalg.inv(grid.index_to_world())[:3, :3].T
    ours, theirs = actual.vertices @ to_index, expected.vertices @ to_index
    apart = max(KDTree(a).query(b)[0].max() for a, b in ((ours, theirs), (theirs, ours)))
    assert apart <= tolerance.share, tolerance.reason
