"""A pipeline of the library. Values reach it through calls, never as text of its language."""

import ctypes
import numbers
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from voxflow import _native
from voxflow._errors import InputError, refusal
from voxflow._image import Image
from voxflow._interrupts import listener
from voxflow._mesh import Mesh
from voxflow._native import Handle, call, encode, library, words
from voxflow._progress import whom_to_tell, work_and_tell
from voxflow._tables import Table, new_table, take_table

_ResultList = ctypes.POINTER(ctypes.c_void_p)

Data = Image | Mesh | Mapping[str, Any]


def is_data(value: object) -> bool:
    return isinstance(value, Image | Mesh | Mapping)


def _word(key: str, value: object) -> str:
    if type(value) in (int, float, str):  # the usual ones, for which the tests below are slow
        return str(value)
    if isinstance(value, bool | np.bool_):
        return "true" if value else "false"
    if isinstance(value, numbers.Integral):
        return str(int(value))
    if isinstance(value, numbers.Real):
        return repr(float(value))
    if isinstance(value, str | bytes | os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, np.ndarray) and value.size <= _native.MAX_NUMBERS:
        return _word(key, value.tolist())
    if isinstance(value, Sequence):
        return ",".join(_word(key, item) for item in value)
    raise refusal(key, "numbers, text or a path, or an Image where a file is read", value)


def _join(parts: list[Any], frames: _native.Frames) -> Any:
    """One output, from what was received for each of its frames."""
    if not frames.count:
        return parts[0]
    if isinstance(parts[0], Image):
        parts[0]._frames += [part._frames[0] for part in parts[1:]]
        parts[0]._time_step = frames.seconds
        return parts[0]
    if isinstance(parts[0], dict):
        return {name: [cell for part in parts for cell in part[name]] for name in parts[0]}
    return parts


def _adopt(result: _native.Result) -> Image | Mesh | Table:
    if result.image:
        return Image._adopt(result.image)
    if result.mesh:
        return Mesh._adopt(result.mesh)
    return take_table(result.table)


class Graph:
    """One thread builds it, and its runs take turns. A small call spends much of its time here."""

    def __init__(
        self,
        device: str | None,
        flow: str | os.PathLike[str] | None = None,
        *,
        keep_results: bool = False,
        host_bytes: int = 0,
        device_bytes: int = 0,
    ) -> None:
        self._host_bytes, self._device_bytes = host_bytes, device_bytes
        self._device = encode(device) if device else None
        self._keep_results = keep_results
        self._running = threading.Lock()
        if flow is None:
            pointer = library().vf_pipeline_new()
        else:
            pointer = _native.fetch("vf_pipeline_load", encode(os.fsdecode(flow)))
        self.handle = Handle(pointer, "vf_pipeline_free")

    def add(self, filter_name: str, inputs: Sequence[str], keys: Mapping[str, object]) -> None:
        """The node is named after its filter."""
        name = encode(filter_name)
        settings = _native.settings(*[(key, _word(key, value)) for key, value in keys.items()])
        call("vf_pipeline_add", self.handle, name, name, words(inputs), settings)

    def set_param(self, name: str, value: object) -> None:
        call("vf_pipeline_set_param", self.handle, encode(name), encode(_word(name, value)))

    def give(self, name: str, data: Data) -> None:
        """`name` is that of a new node, or "$param"."""
        target = self.handle, encode(name)
        if isinstance(data, Mesh):
            call("vf_pipeline_set_mesh", *target, data._handle)
        elif not isinstance(data, Image):
            call("vf_pipeline_set_table", *target, new_table(data))
        elif data._time_step is None:
            call("vf_pipeline_set_image", *target, data._frames[0])
        else:
            count = len(data._frames)
            frames = (ctypes.c_void_p * count)(*(frame._as_parameter_ for frame in data._frames))
            call("vf_pipeline_set_frames", *target, frames, _native.Frames(count, data.time_step))

    def outline(self) -> Table:
        """Checks the graph, and gives a row for each node."""
        self.compute([])
        return take_table(library().vf_pipeline_outline(self.handle))

    def run_sinks(self) -> None:
        self._perform(lambda options: call("vf_pipeline_run", self.handle, options))

    def compute(self, outputs: Sequence[str]) -> list[Any]:
        """Each is "node" or "node.port"."""
        parts: list[list[Any]] = [[] for _ in outputs]
        frames: dict[int, _native.Frames] = {}

        def collect(options: _native.RunOptions) -> None:
            results = _ResultList()
            call("vf_pipeline_collect", self.handle, words(outputs), options, results)
            for address in results:
                if not address:
                    break
                result = _native.Result.from_address(address)
                parts[result.output].append(_adopt(result))
                frames[result.output] = _native.Frames.from_buffer_copy(result.frames)
            library().vf_free(results)

        self._perform(collect)
        if len(frames) < len(outputs):
            raise InputError(f"'{outputs[parts.index([])]}' is a stream without frames")
        return [_join(part, frames[index]) for index, part in enumerate(parts)]

    def _perform(self, work: Callable[[_native.RunOptions], None]) -> None:
        with listener() as ears, self._running:
            options = ears.options
            options.device, options.keep_results = self._device, self._keep_results
            options.host_bytes, options.device_bytes = self._host_bytes, self._device_bytes
            if tell := whom_to_tell.get():
                work_and_tell(work, options, tell)
            else:
                work(options)
