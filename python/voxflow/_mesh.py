"""Meshes, as the library holds them."""

import ctypes
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxflow import _native
from voxflow._labels import Label, copy_of_label_set, new_label_set


class Mesh:
    """Triangles over shared vertices. It never changes, and stays on its device until read."""

    __module__ = "voxflow"  # where pickles find it
    _handle: _native.Handle

    def __init__(self, vertices: ArrayLike, triangles: ArrayLike) -> None:
        """Copy two arrays, which mean what the properties do."""
        points, corners = np.asarray(vertices, dtype=np.float32), np.asarray(triangles)
        if points.shape[1:] != (3,) or corners.shape[1:] != (3,):
            raise ValueError("vertices and triangles must each have rows of three")
        if not np.isfinite(points).all():
            raise ValueError("the vertices must be finite")
        if corners.dtype.kind not in "iu" or ((corners < 0) | (corners >= len(points))).any():
            raise ValueError(f"triangles must hold integers from 0 to {len(points) - 1}")
        pointer = _native.fetch("vf_mesh_new", len(points), len(corners))
        self._handle = _native.Handle(pointer, "vf_mesh_unref")
        for target, source in zip(self._arrays(write=True), (points, corners), strict=True):
            target[...] = source

    @classmethod
    def _adopt(cls, pointer: ctypes.c_void_p | int) -> Self:
        """Takes over one reference."""
        mesh = cls.__new__(cls)
        mesh._handle = _native.Handle(pointer, "vf_mesh_unref")
        return mesh

    @property
    def _counts(self) -> tuple[int, int]:
        native = _native.library()
        return native.vf_mesh_vertex_count(self._handle), native.vf_mesh_triangle_count(
            self._handle
        )

    def _arrays(self, *, write: bool = False) -> list[NDArray[Any]]:
        addresses = ctypes.c_void_p(), ctypes.c_void_p()
        access = "vf_mesh_write" if write else "vf_mesh_read"
        _native.call(access, self._handle, *map(ctypes.byref, addresses))
        return [
            _native.view(self._handle, address, (count, 3), dtype, write=write)
            for address, count, dtype in zip(addresses, self._counts, ("f4", "u4"), strict=True)
        ]

    @property
    def vertices(self) -> NDArray[np.float32]:
        """A read-only view with a row of LPS millimetres for each vertex."""
        return self._arrays()[0]

    @property
    def triangles(self) -> NDArray[np.uint32]:
        """A read-only view with rows of three vertex indices, anticlockwise from outside."""
        return self._arrays()[1]

    @property
    def label_set(self) -> dict[int, Label] | None:
        """The labels whose surfaces it consists of, if `surface` made it of labels."""
        return copy_of_label_set(_native.library().vf_mesh_label_set(self._handle))

    def by_label(self) -> dict[int, "Mesh"]:
        """A copy of each label's surface, by its value. The mesh of a mask is that of label 1."""
        return {
            value: Mesh._adopt(_native.fetch("vf_mesh_of_label", self._handle, index))
            for index, value in enumerate(self.label_set or ())
        } or {1: self}

    def __repr__(self) -> str:
        return "<voxflow.Mesh {} vertices, {} triangles>".format(*self._counts)

    def __reduce__(self) -> tuple[Any, ...]:
        if labels := self.label_set:
            return _join_labels, (list(self.by_label().values()), labels)
        return Mesh, tuple(self._arrays())


def _join_labels(surfaces: list[Mesh], labels: dict[int, Label]) -> Mesh:
    pointers = (ctypes.c_void_p * len(surfaces))(*(s._handle._as_parameter_ for s in surfaces))
    return Mesh._adopt(_native.fetch("vf_mesh_join_labels", pointers, new_label_set(labels)))
