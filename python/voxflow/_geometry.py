"""Checking the geometry that a caller states for an array."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxflow import _native
from voxflow._errors import warn

# Headers hold float32, and DICOM often only six digits.
_UNIT_LENGTH_SLACK = 1e-4


def _per_axis(name: str, given: ArrayLike, usual: NDArray[Any], dims: int) -> NDArray[Any]:
    values = np.asarray(given, dtype=float)
    if values.shape not in ((dims,), (3,)):
        raise ValueError(f"{name} needs a value for each of the {dims} axes, with x first")
    return np.concatenate([values, usual[len(values) :]])


def _direction(given: ArrayLike, dims: int) -> NDArray[Any]:
    values, matrix = np.asarray(given, dtype=float), np.eye(3)
    if values.shape not in ((9,), (3, 3), (dims * dims,), (dims, dims)):
        raise ValueError(f"direction must be a {dims} x {dims} matrix, or its rows in one list")
    side = 3 if values.size == 9 else 2
    matrix[:side, :side] = values.reshape(side, side)
    if not np.allclose(np.linalg.norm(matrix, axis=0), 1, rtol=0, atol=_UNIT_LENGTH_SLACK):
        raise ValueError("the columns of direction must be unit vectors; spacing has their lengths")
    return matrix.ravel()


def make_grid(
    size: tuple[int, ...],
    like: _native.Grid | None,
    spacing: ArrayLike | None,
    origin: ArrayLike | None,
    direction: ArrayLike | None,
) -> _native.Grid:
    """What is not stated is taken from `like`, or else is that of a plain grid of 1 mm."""
    dims = len(size)
    grid = _native.Grid(dims, (*size, 1)[:3], (1, 1, 1), (0, 0, 0), tuple(np.eye(3).ravel()))
    if like:
        grid.spacing, grid.origin, grid.direction = like.spacing, like.origin, like.direction
    if spacing is not None:
        stated = np.full(dims, spacing) if np.ndim(spacing) == 0 else spacing
        grid.spacing[:] = _per_axis("spacing", stated, np.array(grid.spacing), dims)
        if min(grid.spacing) <= 0:
            raise ValueError("spacing must be positive; direction says which way an axis runs")
    if origin is not None:
        grid.origin[:] = _per_axis("origin", origin, np.array(grid.origin), dims)
    if direction is not None:
        grid.direction[:] = _direction(direction, dims)
    return grid


def check_fit(
    voxels: NDArray[Any], size: tuple[int, ...], shape: tuple[int, ...], wanted: tuple[int, ...]
) -> None:
    """The array, of that `size`, is for an image of that `shape` and the `wanted` size."""
    advice = "arrays here are [z, y, x], so one of nibabel's needs .T"
    if (*size, 1)[:3] != (*wanted, 1)[:3]:
        hint = f"; {advice}" if voxels.shape == shape[::-1] else ""
        raise ValueError(f"an array of shape {voxels.shape} does not fit {shape}{hint}")
    # A cube fits either way round, and only its order in memory tells where it came from.
    if voxels.shape == shape[::-1] and np.isfortran(voxels):
        warn(f"the array is in Fortran order; {advice}. If it is right, use ascontiguousarray")


def is_flat(size: tuple[int, ...], origin: tuple[float, ...], direction: tuple[float, ...]) -> bool:
    """Whether two axes can say where the image lies: it is 2D, and in the plane z = 0."""
    return len(size) == 2 and origin[2] == direction[6] == direction[7] == 0
