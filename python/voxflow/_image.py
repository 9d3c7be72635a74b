"""Images, as the library holds them."""

import ctypes
import functools
import itertools
import math
import numbers
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from voxflow import _native
from voxflow._directions import b_values_of, gradients_of, without_directions
from voxflow._errors import library_of, refusal
from voxflow._geometry import check_fit, make_grid
from voxflow._interrupts import listener
from voxflow._labels import Label, LabelSet, give_label_set, label_set_of, still_true
from voxflow._native import Handle, library
from voxflow._picture import picture_of

# In the order of vf_type.
PIXEL_TYPES = (
    *("uint8", "int8", "uint16", "int16", "uint32", "int32", "uint64", "int64"),
    *("float32", "float64"),
)
_HELD_AS = {"bool": "uint8", "float16": "float32"}
_PRIVATE_KEY_PREFIX = b"private:"
_FEW_VALUES = 64


def _pixel_type(array: NDArray[Any]) -> int:
    name = _HELD_AS.get(array.dtype.name, array.dtype.name)
    if name not in PIXEL_TYPES:
        raise TypeError(f"an image cannot hold {array.dtype}; it takes bool, integers and floats")
    return PIXEL_TYPES.index(name)


def _sampled_values(array: NDArray[Any]) -> int:
    """How many different values there are among some 100,000 voxels from all over the array."""
    places = np.linspace(0, array.size - 1, min(array.size, 100_003), dtype=np.intp)
    return np.unique(array.flat[places]).size


def _can_be_labels(array: NDArray[Any], like: "Image") -> bool:
    """A scan or a map of distances may well take its place from a mask, and is still no labels."""
    if array.dtype.kind == "f" and not np.all(np.isfinite(array) & (np.trunc(array) == array)):
        return False
    values = _sampled_values(array)
    return values <= _FEW_VALUES or values <= 2 * _sampled_values(np.asarray(like))


def _metadata(frame: Handle) -> dict[bytes, bytes]:
    keys = (library().vf_image_meta_key(frame, index) for index in itertools.count())
    present = itertools.takewhile(lambda key: key is not None, keys)
    return {key: library().vf_image_meta(frame, key) for key in present}


def _layout(frame: Handle) -> tuple[float, ...]:
    shape = library().vf_image_shape(frame).contents
    grid = shape.grid
    return (shape.type, shape.components, *grid.size, *grid.spacing, *grid.origin, *grid.direction)


def _array_shape(shape: _native.Shape) -> tuple[int, ...]:
    grid = shape.grid
    size = tuple(grid.size[grid.dims - 1 :: -1])
    return (*size, shape.components) if shape.components > 1 else size


def _voxels(frame: Handle) -> NDArray[Any]:
    with listener() as ears:  # reading would wait too, but deaf to Ctrl-C
        _native.call("vf_image_wait", frame, ears.patience, None)
    shape = library().vf_image_shape(frame)[0]
    address = _native.fetch("vf_image_read", frame)
    return _native.view(frame, address, _array_shape(shape), PIXEL_TYPES[shape.type], write=False)


def _new_frame(shape: _native.Shape, voxels: NDArray[Any]) -> Handle:
    frame = Handle(_native.fetch("vf_image_new", shape), "vf_image_unref")
    address = _native.fetch("vf_image_write", frame)
    _native.view(frame, address, voxels.shape, PIXEL_TYPES[shape.type], write=True)[...] = voxels
    return frame


class Image:
    """A 2D or 3D image, or frames of such, with its place in the patient. It never changes.

    Its voxels stay on their device until `numpy.asarray(image)` asks for them. Arrays are indexed
    [frame, z, y, x, component], as in SimpleITK, without the axes that the image lacks. All else
    has x first, and is in LPS millimetres.
    """

    __module__ = "voxflow"  # where pickles find it
    _frames: list[Handle]
    _time_step: float | None

    def __init__(
        self,
        array: ArrayLike,
        *,
        like: "Image | None" = None,
        spacing: ArrayLike | None = None,
        origin: ArrayLike | None = None,
        direction: ArrayLike | None = None,
        labels: bool | None = None,
        vector: bool = False,
        time_step: float | None = None,
        label_set: LabelSet | list[LabelSet | None] | None = None,
    ) -> None:
        """Copy an array, so that later changes to it do not reach the image.

        like: an image of the same size, which gives the geometry and the metadata. If the array
            has its shape, it gives `vector` and `time_step` too.
        spacing, origin, direction: as the properties. A 2D image may leave out the third axis.
        labels: the values name regions, so they must not be blended. By default they do if `like`
            holds labels, and the array holds whole numbers, of not many more different values.
        vector: the last axis holds the components of a voxel, such as red, green and blue.
        time_step: the first axis holds frames this many seconds apart; 0 if that is unknown.
        label_set: a name or a `Label` for each value, or a list of such a dict for each frame. By
            default it is that of `like`, less the values that the array gives to other structures.
        """
        # NumPy would take their voxels in another order, and without their place.
        if library_of(array) in ("SimpleITK", "nibabel"):
            raise refusal("Image", "an array", array)
        if like is not None and not isinstance(like, Image):
            raise refusal("like", "a voxflow image", like)
        if isinstance(array, Image) and like is None:
            like = array
        if np.ma.is_masked(array):
            raise TypeError("an image has no masked voxels; give array.filled(value)")
        voxels = np.asarray(array)
        if like is not None and voxels.shape == like.shape:
            vector = vector or like.components > 1
            time_step = like.time_step if time_step is None else time_step
        if time_step is not None and not 0 <= time_step < math.inf:
            raise ValueError(f"time_step must be 0 or more seconds, not {time_step}")
        size = voxels.shape[time_step is not None : voxels.ndim - vector][::-1]
        if len(size) not in (2, 3) or voxels.size == 0:
            raise ValueError(
                f"an array of shape {voxels.shape} is no 2D or 3D image; with vector=True its "
                "last axis holds components, and with time_step= its first holds frames"
            )
        if like is not None:
            check_fit(voxels, size, like.shape, like.size)

        grid = make_grid(size, like._shape.grid if like else None, spacing, origin, direction)
        pixel_type, components = _pixel_type(voxels), voxels.shape[-1] if vector else 1
        if labels is None and label_set is not None:
            labels = True
        if labels is None and like is not None:
            labels = like.labels and like.components == components and _can_be_labels(voxels, like)
        shape = _native.Shape(grid, pixel_type, components, bool(labels))
        frames = [voxels] if time_step is None else voxels
        self._frames = [_new_frame(shape, frame) for frame in frames]
        self._time_step = None if time_step is None else float(time_step)
        if like is not None:
            inherited = [_metadata(frame) for frame in like._frames]
            stays = np.allclose(self.direction, like.direction)
            self.__setstate__(inherited if stays else [without_directions(m) for m in inherited])
        if label_set is None and labels and like is not None:
            label_set = like._label_sets_for(voxels, len(frames))
        if label_set is not None:
            self._give_label_sets(label_set)

    def _label_sets_for(self, voxels: NDArray[Any], count: int) -> list[LabelSet | None] | None:
        """One for each of the `count` frames of `voxels`; a single frame of ours serves all."""
        sets = [label_set_of(frame) for frame in self._frames]
        if all(labels is None for labels in sets) or len(sets) not in (1, count):
            return None
        old, new = np.reshape(np.asarray(self), (len(sets), -1)), np.reshape(voxels, (count, -1))
        if old.shape[1] != new.shape[1]:
            return None
        frames = zip(sets * (count // len(sets)), np.broadcast_to(old, new.shape), new, strict=True)
        return [labels and still_true(labels, before, after) for labels, before, after in frames]

    def _give_label_sets(self, sets: LabelSet | list[LabelSet | None]) -> None:
        if not isinstance(sets, list):
            give_label_set(self._frames, sets)
            return
        if len(sets) != len(self._frames) or any(isinstance(labels, str) for labels in sets):
            raise TypeError("label_set is a dict from values to names, or a list of one per frame")
        for frame, labels in zip(self._frames, sets, strict=True):
            if labels is not None:
                give_label_set([frame], labels)

    @classmethod
    def _adopt(cls, pointer: ctypes.c_void_p | int) -> Self:
        """Takes over one reference."""
        image = cls.__new__(cls)
        image._frames = [Handle(pointer, "vf_image_unref")]
        image._time_step = None
        return image

    @property
    def _shape(self) -> _native.Shape:
        return _native.Shape.from_buffer_copy(library().vf_image_shape(self._frames[0]).contents)

    @property
    def size(self) -> tuple[int, ...]:
        """Voxels along x, y and, unless the image is 2D, z."""
        grid = self._shape.grid
        return tuple(grid.size[: grid.dims])

    @property
    def spacing(self) -> tuple[float, ...]:
        """Millimetres between voxels along x, y and z."""
        return tuple(self._shape.grid.spacing)

    @property
    def origin(self) -> tuple[float, ...]:
        """The centre of the first voxel. It is 3D for a 2D image too, which so keeps its place."""
        return tuple(self._shape.grid.origin)

    @property
    def direction(self) -> tuple[float, ...]:
        """The rows of a 3 x 3 matrix whose columns are the unit vectors of x, y and z."""
        return tuple(self._shape.grid.direction)

    @property
    def components(self) -> int:
        """Values in a voxel."""
        return int(self._shape.components)

    @property
    def labels(self) -> bool:
        """Whether the values name regions."""
        return bool(self._shape.labels)

    @property
    def label_set(self) -> dict[int, Label] | None:
        """A copy of what the first frame's values stand for, or None if that is not known."""
        return label_set_of(self._frames[0])

    @property
    def time_step(self) -> float | None:
        """Seconds between frames, 0 if that is unknown, or None for an image without frames."""
        return self._time_step

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of its array."""
        return np.dtype(PIXEL_TYPES[int(self._shape.type)])

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of its array."""
        frames = () if self._time_step is None else (len(self._frames),)
        return frames + _array_shape(self._shape)

    @property
    def metadata(self) -> dict[str, str]:
        """A copy of the first frame's, without the keys that may identify the patient."""
        return {
            key.decode(errors="replace"): value.decode(errors="replace")
            for key, value in _metadata(self._frames[0]).items()
            if not key.startswith(_PRIVATE_KEY_PREFIX)
        }

    @property
    def b_values(self) -> NDArray[np.float64] | None:
        """Each frame's diffusion weighting in s/mm², or None if this is no diffusion scan."""
        return b_values_of([_metadata(frame) for frame in self._frames])

    @property
    def gradients(self) -> NDArray[np.float64] | None:
        """A row for each frame: a unit vector in LPS, zeros if it has none, or NaN if lost."""
        return gradients_of([_metadata(frame) for frame in self._frames])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """A read-only view of the voxels. Frames lie apart in memory, so they are copied."""
        if self._time_step is None:
            return np.array(_voxels(self._frames[0]), dtype=dtype, copy=copy)
        if len({_layout(frame) for frame in self._frames}) > 1:
            raise ValueError(
                "the frames differ in grid or type; pick one with frame(), or resample"
            )
        if copy is False:
            raise ValueError("frames lie apart in memory, so their array is always a copy")
        stacked = np.array([_voxels(frame) for frame in self._frames], dtype=dtype)
        stacked.flags.writeable = bool(copy)
        return stacked

    def __repr__(self) -> str:
        spacing = " x ".join(f"{step:g}" for step in self.spacing[: len(self.size)])
        facts = [
            f"{' x '.join(map(str, self.size))} {self.dtype}{' labels' if self.labels else ''}",
            f"{spacing} mm",
            *([f"{self.components} components"] if self.components > 1 else []),
            *([] if self._time_step is None else [f"{len(self._frames)} frames"]),
        ]
        return f"<voxflow.Image {', '.join(facts)}>"

    def _repr_png_(self) -> bytes | None:
        return picture_of(self)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, numbers.Number):  # False would pass for an empty selection
            raise TypeError("to compare voxels with a number, use numpy.asarray(image) or math()")
        return True if self is other else NotImplemented

    __hash__ = object.__hash__

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __copy__(self) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        names = ("spacing", "origin", "direction", "labels", "time_step")
        keys = {name: getattr(self, name) for name in names}
        keys["label_set"] = [label_set_of(frame) for frame in self._frames]
        metadata = [
            {k: v for k, v in _metadata(frame).items() if not k.startswith(_PRIVATE_KEY_PREFIX)}
            for frame in self._frames
        ]
        return (
            functools.partial(Image, vector=self.components > 1, **keys),
            (np.asarray(self),),
            metadata,
        )

    def __setstate__(self, metadata: list[dict[bytes, bytes]]) -> None:
        """Gives each new frame its own metadata, or all the first if the counts differ."""
        for index, frame in enumerate(self._frames):
            for key, value in metadata[index if len(metadata) == len(self._frames) else 0].items():
                library().vf_image_set_meta(frame, key, value)
