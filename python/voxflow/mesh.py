"""Meshes, as NumPy arrays (Surface) and as the library holds them (Mesh)."""

import ctypes
import weakref
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voxflow import _native


@dataclass(frozen=True, eq=False)
class Surface:
    """Rows of three: LPS millimetres, and vertex indices that run anticlockwise from outside."""

    vertices: NDArray[np.float32]
    triangles: NDArray[np.uint32]


class Mesh:
    """A mesh of the library, which stays on its device until it is asked for."""

    def __init__(self, handle: ctypes.c_void_p) -> None:
        """Takes over one reference."""
        self.handle = handle
        weakref.finalize(self, _native.library().vf_mesh_unref, handle)

    def surface(self) -> Surface:
        """Waits for the mesh and copies it."""
        native = _native.library()
        vertices = np.empty((native.vf_mesh_vertex_count(self.handle), 3), np.float32)
        triangles = np.empty((native.vf_mesh_triangle_count(self.handle), 3), np.uint32)
        sources = ctypes.c_void_p(), ctypes.c_void_p()
        _native.call("vf_mesh_read", self.handle, *map(ctypes.byref, sources))
        ctypes.memmove(vertices.ctypes.data, sources[0], vertices.nbytes)
        ctypes.memmove(triangles.ctypes.data, sources[1], triangles.nbytes)
        return Surface(vertices, triangles)
