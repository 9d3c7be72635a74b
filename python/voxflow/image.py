"""Images, as NumPy arrays with a grid (Volume) and as the library holds them (Image)."""

import ctypes
import itertools
import math
import weakref
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from voxflow import _native

Voxels = NDArray[Any]

# In the order of vf_type.
PIXEL_TYPES = (
    *("uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64"),
    *("float32", "float64"),
)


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


# The arrays that the library still reads, by the ticket that it hands back when it has finished.
_lent_arrays: dict[int, Voxels] = {}
_tickets = itertools.count(1)
_take_back = _native.ReleaseFunction(_lent_arrays.pop)


class Image:
    """An image of the library, whose voxels stay on their device until they are asked for."""

    def __init__(self, handle: ctypes.c_void_p) -> None:
        """Takes over one reference."""
        self.handle = handle
        weakref.finalize(self, _native.library().vf_image_unref, handle)

    @classmethod
    def wrap(cls, volume: Volume) -> Self:
        """An image over the volume's own memory, which must not change from now on."""
        grid, pixel_type = volume.grid, volume.voxels.dtype.name
        shape = _native.Shape(
            _native.Grid(grid.dims, grid.size_3d, grid.spacing, grid.origin, grid.direction),
            PIXEL_TYPES.index(pixel_type),
            volume.components,
            volume.labels,
        )
        ticket = next(_tickets)
        array = _lent_arrays[ticket] = np.ascontiguousarray(volume.voxels, dtype=pixel_type)
        return cls(_native.fetch("vf_image_wrap", shape, array.ctypes.data, _take_back, ticket))

    def volume(self) -> Volume:
        """Waits for the voxels and copies them."""
        shape = _native.library().vf_image_shape(self.handle).contents
        grid = Grid(
            tuple(shape.grid.size[: shape.grid.dims]),
            tuple(shape.grid.spacing),
            tuple(shape.grid.origin),
            tuple(shape.grid.direction),
        )
        components = (shape.components,) if shape.components > 1 else ()
        voxels = np.empty(grid.shape + components, PIXEL_TYPES[shape.type])
        source = _native.fetch("vf_image_read", self.handle)
        ctypes.memmove(voxels.ctypes.data, source, voxels.nbytes)
        return Volume(voxels, grid, shape.labels)
