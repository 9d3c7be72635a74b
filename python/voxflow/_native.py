"""The structures and functions of libvoxflow, as core/include/voxflow declares them."""

import ctypes
import functools
import itertools
import json
import os
from collections.abc import Iterable
from ctypes import (
    CFUNCTYPE,
    POINTER,
    Structure,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_int64,
    c_size_t,
    c_ssize_t,
    c_uint64,
    c_void_p,
)
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voxflow._errors import error_for

_PACKAGE = Path(__file__).resolve().parent
if (_PACKAGE / "bin").is_dir():  # as pip lays it out
    _LIBRARY = _PACKAGE.parent / ".voxflow.mesonpy.libs" / "libvoxflow.so.0"
else:
    _LIBRARY = _PACKAGE.parents[1] / "build" / "libvoxflow.so"

MAX_NUMBERS = 64

ReleaseFunction = CFUNCTYPE(None, c_void_p)
# `user` is declared as a number, so that a list's `insert` can be this callback.
WarningFunction = CFUNCTYPE(None, c_ssize_t, c_char_p)
ProgressFunction = CFUNCTYPE(c_bool, c_void_p, c_char_p, c_double)
PatienceFunction = CFUNCTYPE(c_bool, c_void_p)


class Grid(Structure):
    _fields_ = (
        ("dims", c_int),
        ("size", c_int64 * 3),
        ("spacing", c_double * 3),
        ("origin", c_double * 3),
        ("direction", c_double * 9),
    )


class Shape(Structure):
    _fields_ = (("grid", Grid), ("type", c_int), ("components", c_int), ("labels", c_bool))


class Code(Structure):
    _fields_ = (("scheme", c_char_p), ("value", c_char_p), ("meaning", c_char_p))


class Label(Structure):
    _fields_ = (
        ("value", c_int64),
        ("name", c_char_p),
        ("has_colour", c_bool),
        ("colour", ctypes.c_uint8 * 3),
        ("layer", c_int),
        ("codes", Code * 5),
        ("type_list", c_char_p),
        ("region_list", c_char_p),
        ("id", c_char_p),
        ("reserved_", c_uint64 * 6),
    )


class Space(Structure):
    _fields_ = (
        ("name", c_char * 32),
        ("frame_of_reference", c_char * 72),
        ("position_reference", c_char * 264),
        ("reserved_", c_uint64 * 4),
    )


class TransformStep(Structure):
    _fields_ = (
        ("kind", c_int),
        ("inverted", c_bool),
        ("affine", c_double * 12),
        ("vectors", c_void_p),
        ("inverse_vectors", c_void_p),
        ("landmarks", c_size_t),
        ("sources", c_void_p),
        ("targets", c_void_p),
        ("weights", c_void_p),
        ("reserved_", c_uint64 * 4),
    )


class Frames(Structure):
    _fields_ = (
        ("count", c_int64),
        ("seconds", c_double),
        ("live", c_bool),
        ("reserved_", c_uint64 * 4),
    )


class Value(Structure):
    _fields_ = (("kind", c_int), ("object", c_void_p))


class Result(Structure):
    _fields_ = (
        ("output", c_size_t),
        ("image", c_void_p),
        ("table", c_void_p),
        ("mesh", c_void_p),
        ("frame", c_int64),
        ("frames", Frames),
        ("value", Value),
    )


PathFunction = CFUNCTYPE(c_void_p, c_void_p, c_char_p, c_bool)


class Setting(Structure):
    _fields_ = (("key", c_char_p), ("text", c_char_p), ("number", c_double))


class RunOptions(Structure):
    _fields_ = (
        ("size", c_size_t),
        ("device", c_char_p),
        ("device_bytes", c_uint64),
        ("host_bytes", c_uint64),
        ("keep_results", c_bool),
        ("profile", c_bool),
        ("no_fusion", c_bool),
        ("warning", WarningFunction),
        ("progress", ProgressFunction),
        ("user", c_void_p),
    )


class DeviceInfo(Structure):
    """Only the start of the structure, which the library owns."""

    _fields_ = (("index", c_int), ("type", c_int), ("name", c_char_p))


class MemoryUse(Structure):
    _fields_ = (
        ("in_use", c_uint64),
        ("held", c_uint64),
        ("peak_held", c_uint64),
        ("reserved_", c_uint64 * 3),
    )


_HANDLE = c_void_p
_OUT = POINTER(c_void_p)
_OPTIONS = POINTER(RunOptions)
_WORDS = POINTER(c_char_p)

# Each returns a status, and takes a vf_error ** after these arguments.
_FALLIBLE: dict[str, list[Any]] = {
    "vf_device_choose": [c_char_p, c_double, _OUT],
    "vf_devices_wait": [PatienceFunction, c_void_p],
    "vf_image_wait": [_HANDLE, PatienceFunction, c_void_p],
    "vf_image_wrap": [POINTER(Shape), c_void_p, ReleaseFunction, c_void_p, _OUT],
    "vf_image_new": [POINTER(Shape), _OUT],
    "vf_image_read": [_HANDLE, _OUT],
    "vf_image_write": [_HANDLE, _OUT],
    "vf_image_set_label_set": [_HANDLE, _HANDLE],
    "vf_label_set_new": [POINTER(Label), c_size_t, _OUT],
    "vf_mesh_new": [c_int64, c_int64, _OUT],
    "vf_mesh_write": [_HANDLE, _OUT, _OUT],
    "vf_mesh_join_labels": [POINTER(c_void_p), _HANDLE, _OUT],
    "vf_mesh_of_label": [_HANDLE, c_size_t, _OUT],
    "vf_mesh_read": [_HANDLE, _OUT, _OUT],
    "vf_transform_new": [c_int, POINTER(TransformStep), c_size_t, _OUT],
    "vf_transform_with_grid": [_HANDLE, c_int, POINTER(Grid), POINTER(Space), _OUT],
    "vf_transform_then": [_HANDLE, _HANDLE, _OUT],
    "vf_transform_invert": [_HANDLE, _OUT],
    "vf_transform_points": [_HANDLE, c_int, c_void_p, c_size_t, c_void_p],
    "vf_parse_size": [c_char_p, POINTER(c_uint64)],
    "vf_plugin_load": [c_char_p],
    "vf_plugin_files": [_OUT],
    "vf_pipeline_filter": [c_char_p, _OUT],
    "vf_pipeline_load": [c_char_p, _OUT],
    "vf_pipeline_add": [_HANDLE, c_char_p, c_char_p, _WORDS, c_void_p],
    "vf_pipeline_set_value": [_HANDLE, c_char_p, Value],
    "vf_pipeline_set_values": [_HANDLE, c_char_p, POINTER(Value), Frames],
    "vf_pipeline_visit_paths": [_HANDLE, PathFunction, c_void_p],
    "vf_pipeline_collect": [_HANDLE, _WORDS, _OPTIONS, POINTER(POINTER(c_void_p))],
    "vf_pipeline_parse": [_HANDLE, c_char_p, c_char_p],
    "vf_pipeline_set_param": [_HANDLE, c_char_p, c_char_p],
    "vf_pipeline_set_image": [_HANDLE, c_char_p, _HANDLE],
    "vf_pipeline_set_mesh": [_HANDLE, c_char_p, _HANDLE],
    "vf_pipeline_run": [_HANDLE, _OPTIONS],
    "vf_pipeline_image": [_HANDLE, c_char_p, c_int64, _OPTIONS, _OUT],
    "vf_pipeline_mesh": [_HANDLE, c_char_p, c_int64, _OPTIONS, _OUT],
    "vf_pipeline_table": [_HANDLE, c_char_p, c_int64, _OPTIONS, _OUT],
}

# The result's type, then the arguments'.
_INFALLIBLE: dict[str, list[Any]] = {
    "vf_version": [c_char_p],
    "vf_free": [None, c_void_p],
    "vf_filters": [POINTER(_HANDLE)],
    "vf_filter_to_json": [c_void_p, _HANDLE],
    "vf_ready_pipelines": [POINTER(c_char_p)],
    "vf_ready_pipeline": [c_char_p, c_char_p],
    "vf_devices": [POINTER(_HANDLE)],
    "vf_device_to_json": [c_void_p, _HANDLE],
    "vf_error_message": [c_char_p, _HANDLE],
    "vf_error_free": [None, _HANDLE],
    "vf_device_info_of": [POINTER(DeviceInfo), _HANDLE],
    "vf_device_memory_use": [MemoryUse, _HANDLE],
    "vf_device_trim": [None, _HANDLE],
    "vf_image_shape": [POINTER(Shape), _HANDLE],
    "vf_image_meta": [c_char_p, _HANDLE, c_char_p],
    "vf_image_meta_key": [c_char_p, _HANDLE, c_size_t],
    "vf_image_set_meta": [None, _HANDLE, c_char_p, c_char_p],
    "vf_image_unref": [None, _HANDLE],
    "vf_image_label_set": [_HANDLE, _HANDLE],
    "vf_label_set_count": [c_size_t, _HANDLE],
    "vf_label_set_at": [POINTER(Label), _HANDLE, c_size_t],
    "vf_label_set_unref": [None, _HANDLE],
    "vf_mesh_vertex_count": [c_int64, _HANDLE],
    "vf_mesh_triangle_count": [c_int64, _HANDLE],
    "vf_mesh_label_set": [_HANDLE, _HANDLE],
    "vf_mesh_unref": [None, _HANDLE],
    "vf_image_ref": [_HANDLE, _HANDLE],
    "vf_image_space": [Space, _HANDLE],
    "vf_transform_unref": [None, _HANDLE],
    "vf_transform_dims": [c_int, _HANDLE],
    "vf_transform_step_at": [POINTER(TransformStep), _HANDLE, c_size_t],
    "vf_transform_affine": [c_void_p, _HANDLE],
    "vf_transform_grid": [POINTER(Grid), _HANDLE, c_int],
    "vf_transform_space": [POINTER(Space), _HANDLE, c_int],
    "vf_transform_text": [c_void_p, _HANDLE],
    "vf_pipeline_new": [_HANDLE],
    "vf_pipeline_free": [None, _HANDLE],
    "vf_pipeline_profile": [_HANDLE, _HANDLE],
    "vf_pipeline_outline": [_HANDLE, _HANDLE],
    "vf_table_new": [_HANDLE, _WORDS],
    "vf_table_add_row": [c_size_t, _HANDLE, POINTER(c_double)],
    "vf_table_set_text": [None, _HANDLE, c_size_t, c_size_t, c_char_p],
    "vf_table_column_count": [c_size_t, _HANDLE],
    "vf_table_row_count": [c_size_t, _HANDLE],
    "vf_table_column_name": [c_char_p, _HANDLE, c_size_t],
    "vf_table_number": [c_double, _HANDLE, c_size_t, c_size_t],
    "vf_table_text": [c_char_p, _HANDLE, c_size_t, c_size_t],
    "vf_table_unref": [None, _HANDLE],
}


@functools.cache
def library() -> ctypes.CDLL:
    """Loads $VOXFLOW_LIBRARY, or else the library of this package or checkout."""
    # As in the program: PoCL would compile each kernel a second time, and gain nothing.
    os.environ.setdefault("POCL_WORK_GROUP_SPECIALIZATION", "0")
    loaded = ctypes.CDLL(os.environ.get("VOXFLOW_LIBRARY", str(_LIBRARY)))
    fallible = {name: [c_int, *arguments, _OUT] for name, arguments in _FALLIBLE.items()}
    for name, (result, *arguments) in (fallible | _INFALLIBLE).items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    return loaded


def call(name: str, *arguments: object) -> None:
    """Calls a function that can fail, and raises its error."""
    error = c_void_p()
    status = getattr(library(), name)(*arguments, error)
    if status:
        message = library().vf_error_message(error).decode(errors="replace")
        library().vf_error_free(error)
        raise error_for(message, status)


def fetch(name: str, *arguments: object) -> c_void_p:
    """As `call`, for a function that hands over a pointer through its `out` argument."""
    out = c_void_p()
    call(name, *arguments, out)
    return out


class Handle:
    """Owns one reference to an object of the library, and passes for its pointer in a call."""

    # A method as __del__ would run bytecode, where a Ctrl-C could be raised and be dropped.
    __slots__ = ("__del__", "_as_parameter_")

    def __init__(self, pointer: c_void_p | int, release: str) -> None:
        self._as_parameter_ = c_void_p(pointer) if isinstance(pointer, int) else pointer
        self.__del__ = functools.partial(getattr(library(), release), self._as_parameter_)


@functools.lru_cache(maxsize=1024)
def encode(text: str) -> bytes:
    if "\0" in text:
        raise ValueError(f"{text!r} holds a null character")
    return os.fsencode(text)


def words(texts: Iterable[str]) -> "ctypes.Array[c_char_p]":
    """An array that ends with NULL. It is shared, so do not change it."""
    return _array_of_words(*texts)


@functools.lru_cache(maxsize=256)
def _array_of_words(*texts: str) -> "ctypes.Array[c_char_p]":
    return (c_char_p * (len(texts) + 1))(*map(encode, texts))


@functools.lru_cache(maxsize=256)
def settings(*pairs: tuple[str, str]) -> "ctypes.Array[Setting]":
    """A list of vf_setting, from keys and their text. It is shared, so do not change it."""
    return (Setting * (len(pairs) + 1))(
        *(Setting(encode(key), encode(text)) for key, text in pairs)
    )


def describe(entry: object, describer: str) -> dict[str, Any]:
    """The JSON description of a filter or a device."""
    text = getattr(library(), describer)(entry)
    description: dict[str, Any] = json.loads(ctypes.string_at(text))
    library().vf_free(text)
    return description


def describe_all(lister: str, describer: str) -> list[dict[str, Any]]:
    """That of each entry in one of the library's lists."""
    entries = itertools.takewhile(bool, getattr(library(), lister)())
    return [describe(entry, describer) for entry in entries]


class _Memory:
    __slots__ = ("__array_interface__", "owner")

    def __init__(self, owner: Handle, interface: dict[str, object]) -> None:
        self.owner, self.__array_interface__ = owner, interface


def view(
    owner: Handle, address: c_void_p, shape: tuple[int, ...], dtype: str, *, write: bool
) -> NDArray[Any]:
    """An array over the library's memory. It keeps the owner of that memory alive."""
    interface = {
        "version": 3,
        "shape": shape,
        "typestr": _typestr(dtype),
        "data": (address.value, not write),
    }
    return np.asarray(_Memory(owner, interface))


@functools.cache
def _typestr(dtype: str) -> str:
    return np.dtype(dtype).str
