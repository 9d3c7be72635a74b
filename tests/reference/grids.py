"""Grids that are awkward for kernels: sizes that are no multiple of anything, and real geometry."""

from scipy.spatial.transform import Rotation

from voxflow_testing import Grid


def rotation(about_x, about_y, about_z):
    """A direction matrix from angles in degrees."""
    matrix = Rotation.from_euler("xyz", (about_x, about_y, about_z), degrees=True).as_matrix()
    return tuple(matrix.ravel().round(12).tolist())


def anisotropic(*size):
    return Grid(size, (0.7, 1.1, 2.3 if len(size) == 3 else 1.0), (-12.5, 30.25, 7.0))


PLAIN = Grid((37, 29, 23))
ANISOTROPIC = anisotropic(41, 27, 13)
OBLIQUE = Grid((35, 31, 19), (0.9, 0.6, 1.7), (101.3, -54.7, 12.9), rotation(17, -29, 41))
FLIPPED = Grid((21, 34, 15), (1.3, 0.8, 1.1), (5.0, 60.0, -8.0), (0, 0, 1, -1, 0, 0, 0, 1, 0))
PICTURE = Grid((67, 45))
SLICE = Grid((53, 71), (0.6, 1.3, 1.0), (20.0, -31.0, 44.0), rotation(25, 10, -33))
GEOMETRIES = [PLAIN, ANISOTROPIC, OBLIQUE, FLIPPED, PICTURE, SLICE]

# Axes of one voxel in each position, and axes shorter than any filter's reach.
THIN = [
    anisotropic(*size)
    for size in (
        *((1, 1, 1), (1, 19, 11), (19, 1, 11), (19, 11, 1), (43, 1, 1), (1, 43, 1), (1, 1, 43)),
        *((2, 3, 2), (1, 1), (1, 27), (27, 1)),
    )
]

# Rows that end on, just before and just after a vector, a word of bits or a work-group.
ROWS = [anisotropic(length, 7, 5) for length in (15, 16, 17, 31, 32, 33, 64, 65, 256)]

# One axis that is longer than a tile or a work-group.
LONG = [
    anisotropic(*size)
    for size in ((531, 5, 3), (1061, 3, 4), (5, 1061, 3), (3, 4, 1061), (2053, 9))
]

EVERY_GRID = GEOMETRIES + THIN + ROWS + LONG

# These span many tiles and work-groups on every axis.
MID_SIZED = Grid((151, 131, 109), (0.9, 1.0, 1.2), (-70.0, -61.0, 18.0))
LARGE_PICTURE = Grid((701, 523), (0.4, 0.5, 1.0))
