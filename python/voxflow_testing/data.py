"""The library's images and meshes, to and from plain arrays."""

import ctypes
import itertools
from typing import Self

import numpy as np

import voxflow
from voxflow import _native
from voxflow._image import PIXEL_TYPES
from voxflow_testing.volume import Grid, Surface, Volume, Voxels

# The arrays that the library still reads, by the ticket that it hands back when it has finished.
_lent_arrays: dict[int, Voxels] = {}
_tickets = itertools.count(1)
_take_back = _native.ReleaseFunction(_lent_arrays.pop)
# It must outlive this module, since images are still being freed as Python exits.
ctypes.pythonapi.Py_IncRef(ctypes.py_object(_take_back))


class Image(voxflow.Image):
    @property
    def handle(self) -> _native.Handle:
        return self._frames[0]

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
        pointer = _native.fetch("vf_image_wrap", shape, array.ctypes.data, _take_back, ticket)
        return cls._adopt(pointer)

    def volume(self) -> Volume:
        """Waits for the voxels and copies them."""
        grid = Grid(self.size, self.spacing, self.origin, self.direction)
        return Volume(np.array(self), grid, self.labels)


class Mesh(voxflow.Mesh):
    def surface(self) -> Surface:
        """Waits for the mesh and copies it."""
        return Surface(self.vertices.copy(), self.triangles.copy())
