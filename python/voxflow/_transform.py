"""Transforms, as the library holds them."""

import ctypes
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from voxflow import _native
from voxflow._errors import library_of, refusal
from voxflow._functions import functions
from voxflow._image import Image
from voxflow._native import Handle, fetch, library

# As vf_transform_step_kind and vf_side.
AFFINE, FIELD, BSPLINE, THIN_PLATE = range(4)
FIXED, MOVING = range(2)


@dataclass
class Step:
    """A vf_transform_step, which takes fixed points to moving ones. Its matrix is 3 x 4."""

    kind: int
    matrix: NDArray[np.float64] = field(default_factory=lambda: np.eye(3, 4))
    vectors: Image | None = None
    inverse_vectors: Image | None = None
    landmarks: NDArray[np.float64] | None = None  # the sources, then the targets
    inverted: bool = False

    def native(self) -> _native.TransformStep:
        """It points into this one."""
        step = _native.TransformStep(self.kind, self.inverted)
        step.affine[:] = self.matrix.ravel()
        for name in ("vectors", "inverse_vectors"):
            if (image := getattr(self, name)) is not None:
                setattr(step, name, image._frames[0]._as_parameter_)
        if self.landmarks is not None:
            step.landmarks = self.landmarks.shape[1]
            step.sources, step.targets = (points.ctypes.data for points in self.landmarks)
        return step


def _step_of(native: _native.TransformStep) -> Step:
    step = Step(native.kind, np.reshape(native.affine[:], (3, 4)), inverted=native.inverted)
    for name in ("vectors", "inverse_vectors"):
        if pointer := getattr(native, name):
            setattr(step, name, Image._adopt(library().vf_image_ref(pointer)))
    if native.landmarks:
        points = ctypes.c_double * 3 * native.landmarks
        step.landmarks = np.array(
            [points.from_address(p) for p in (native.sources, native.targets)]
        )
    return step


def padded_matrix(rows: NDArray[Any]) -> NDArray[np.float64]:
    """The 3 x 4 matrix that does what the first rows of a homogeneous one do."""
    dims, matrix = len(rows), np.eye(3, 4)
    matrix[:dims, :dims], matrix[:dims, 3] = rows[:, :dims], rows[:, dims]
    return matrix


def _restore(dims: int, steps: list[Step], sides: list[tuple[bytes, bytes] | None]) -> "Transform":
    transform = Transform._of_steps(dims, steps)
    for side, known in enumerate(sides):
        if known:
            grid, space = _native.Grid.from_buffer_copy(known[0]), _native.Space(known[1])
            transform._place(side, grid, space)
    return transform


class Transform:
    """How a moving image goes onto a fixed one: matrices, fields and splines. It never changes.

    `voxflow.transform(image, by=...)` applies it. Matrices and points are in LPS millimetres, and
    go the way that the anatomy moves, which is the inverse of ITK's.
    """

    __module__ = "voxflow"  # where pickles find it
    _handle: Handle

    def __init__(
        self, matrix: ArrayLike, *, moving: Image | None = None, fixed: Image | None = None
    ) -> None:
        """Move each point p to `matrix @ [*p, 1]`.

        matrix: 4 x 4, or 3 x 3 in 2D. The last row may be left out.
        moving, fixed: the images that it leads from and to. An output then lies on the fixed grid,
            and the wrong way round is refused.
        """
        if library_of(matrix) == "SimpleITK":
            raise TypeError("Transform takes a matrix; convert this with from_simpleitk")
        rows = np.asarray(matrix, dtype=float)
        if rows.shape not in ((4, 4), (3, 4), (3, 3), (2, 3)):
            raise ValueError(f"the matrix must be 4 x 4, or 3 x 3 in 2D, not {rows.shape}")
        dims = rows.shape[1] - 1
        if not np.allclose(rows[dims:], np.eye(dims + 1)[dims], rtol=0, atol=1e-9):
            raise ValueError(
                "the last row of the matrix must be zeros and a 1; is it transposed, or a 3D "
                "rotation without its fourth row and column?"
            )
        step = Step(AFFINE, padded_matrix(rows[:dims]), inverted=True)
        self._handle = self._of_steps(dims, [step])._handle
        self._know(MOVING, moving)
        self._know(FIXED, fixed)

    @classmethod
    def _adopt(cls, pointer: ctypes.c_void_p | int) -> Self:
        """Takes over one reference."""
        transform = cls.__new__(cls)
        transform._handle = Handle(pointer, "vf_transform_unref")
        return transform

    @classmethod
    def _of_steps(cls, dims: int, steps: Sequence[Step]) -> Self:
        array = (_native.TransformStep * len(steps))(*(step.native() for step in steps))
        return cls._adopt(fetch("vf_transform_new", dims, array, len(steps)))

    def _place(self, side: int, grid: _native.Grid, space: _native.Space) -> None:
        pointer = fetch("vf_transform_with_grid", self._handle, side, grid, space)
        self._handle = Handle(pointer, "vf_transform_unref")

    def _know(self, side: int, image: Image | None) -> None:
        if image is None:
            return
        if not isinstance(image, Image):
            raise refusal(("fixed", "moving")[side], "a voxflow image", image)
        self._place(side, image._shape.grid, library().vf_image_space(image._frames[0]))

    def _steps(self) -> Iterator[Step]:
        steps = (library().vf_transform_step_at(self._handle, i) for i in itertools.count())
        return (_step_of(step.contents) for step in itertools.takewhile(bool, steps))

    @property
    def dims(self) -> int:
        """2 or 3."""
        return int(library().vf_transform_dims(self._handle))

    @property
    def is_affine(self) -> bool:
        """Whether a matrix says all that it does."""
        return bool(library().vf_transform_affine(self._handle))

    @property
    def matrix(self) -> NDArray[np.float64]:
        """4 x 4, or 3 x 3 in 2D, as the constructor takes it. It must be affine."""
        if not self.is_affine:
            raise ValueError(f"{self!r} has no matrix; to_field() gives it as a field")
        (step,) = self.inverse()._steps()
        kept = [*range(self.dims), 3]
        return np.vstack([step.matrix, [0, 0, 0, 1]])[np.ix_(kept, kept)]

    def inverse(self) -> "Transform":
        """The way back. One that folds is refused."""
        if self.is_affine:
            return Transform._adopt(fetch("vf_transform_invert", self._handle))
        inverse: Transform = functions["invert_transform"](self)
        return inverse

    def then(self, other: "Transform") -> "Transform":
        """Move by this one, and then by `other`."""
        if not isinstance(other, Transform):
            raise refusal("then", "a voxflow transform", other)
        return Transform._adopt(fetch("vf_transform_then", self._handle, other._handle))

    def move_points(self, points: ArrayLike) -> NDArray[np.float64]:
        """Where points of the moving image go. The last axis holds x, y and, unless in 2D, z."""
        given = np.asarray(points, dtype=float)
        if given.shape[-1:] not in ((3,), (self.dims,)):
            raise ValueError(f"points need {self.dims} coordinates, not the shape {given.shape}")
        axes, moved = given.shape[-1], np.zeros((*given.shape[:-1], 3))
        moved[..., :axes] = given
        way, address = self.inverse(), moved.ctypes.data
        _native.call("vf_transform_points", way._handle, FIXED, address, moved.size // 3, address)
        return moved[..., :axes]

    def __repr__(self) -> str:
        text = library().vf_transform_text(self._handle)
        description = ctypes.string_at(text).decode()
        library().vf_free(text)
        return f"<voxflow.Transform {description}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """Of a space only the name is kept, since the rest may identify the patient."""
        sides = []
        for side in (FIXED, MOVING):
            grid = library().vf_transform_grid(self._handle, side)
            name = library().vf_transform_space(self._handle, side).contents.name
            sides.append((bytes(grid.contents), name) if grid else None)
        return _restore, (self.dims, list(self._steps()), sides)
