"""Plain arrays with a grid, and surfaces, in which tests state inputs and references."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Voxels = NDArray[Any]


@dataclass(frozen=True)
class Grid:
    """Where voxels lie, in LPS millimetres, with x first.

    `size` has two entries for a 2D image. The rest is always 3D, so a slice keeps its place.
    """

    size: tuple[int, ...]
    spacing: tuple[float, ...] = (1.0, 1.0, 1.0)
    origin: tuple[float, ...] = (0.0, 0.0, 0.0)
    direction: tuple[float, ...] = (1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0)

    @property
    def dims(self) -> int:
        return len(self.size)

    @property
    def size_3d(self) -> tuple[int, ...]:
        return (*self.size, 1)[:3]

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of an array of one value per voxel."""
        return self.size[::-1]

    def index_to_world(self) -> Voxels:
        """A 4 x 4 matrix."""
        matrix = np.eye(4)
        matrix[:3, :3] = np.reshape(self.direction, (3, 3)) * self.spacing
        matrix[:3, 3] = self.origin
        return matrix


@dataclass(frozen=True, eq=False)
class Volume:
    """Voxels indexed [z, y, x], or [y, x] in 2D, with a last axis for several components."""

    voxels: Voxels
    grid: Grid
    labels: bool = False

    def __post_init__(self) -> None:
        dims = self.grid.dims
        if self.voxels.shape[:dims] != self.grid.shape or self.voxels.ndim > dims + 1:
            raise ValueError(f"shape {self.voxels.shape} does not fit size {self.grid.size}")

    @property
    def components(self) -> int:
        return math.prod(self.voxels.shape[self.grid.dims :])


@dataclass(frozen=True, eq=False)
class Surface:
    """Rows of three: LPS millimetres, and vertex indices that run anticlockwise from outside."""

    vertices: NDArray[np.float32]
    triangles: NDArray[np.uint32]
