"""A pipeline of the library. Values reach it through calls, never as text of its language."""

import contextlib
import ctypes
import numbers
import os
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from voxflow import _native
from voxflow._errors import InputError, refusal
from voxflow._interrupts import listener
from voxflow._native import Handle, call, encode, library, words
from voxflow._progress import whom_to_tell, work_and_tell
from voxflow._values import KINDS, Kind

_NODE, _FILTER, _OUTPUT = 0, 1, 3  # columns of vf_pipeline_outline
_ResultList = ctypes.POINTER(ctypes.c_void_p)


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


def _join(parts: list[Any], kind: Kind, frames: _native.Frames) -> Any:
    """One output, from what was received for each of its frames."""
    return kind.join(parts, frames.seconds) if frames.count else parts[0]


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

    def add(self, name: str, word: str, inputs: Sequence[str], keys: Mapping[str, object]) -> None:
        """`word` is the name of a filter, or the path of a pipeline."""
        settings = _native.settings(*[(key, _word(key, value)) for key, value in keys.items()])
        call("vf_pipeline_add", self.handle, encode(name), encode(word), words(inputs), settings)

    def set_param(self, name: str, value: object) -> None:
        call("vf_pipeline_set_param", self.handle, encode(name), encode(_word(name, value)))

    def give(self, name: str, kind: Kind, data: object) -> None:
        """`name` is that of a new node, or "$param"."""
        handles, seconds = kind.split(data)
        if seconds is None:
            value = _native.Value(kind.bit, handles[0]._as_parameter_)
            call("vf_pipeline_set_value", self.handle, encode(name), value)
        else:
            values = (_native.Value * len(handles))(
                *(_native.Value(kind.bit, handle._as_parameter_) for handle in handles)
            )
            frames = _native.Frames(len(handles), seconds)
            call("vf_pipeline_set_values", self.handle, encode(name), values, frames)

    def reads_file_of(self, param: str) -> bool:
        """Whether the param names a file that is read. Afterwards it needs its value."""
        mark, paths = f"<{param}>", []
        self.set_param(param, mark)
        visit = _native.PathFunction(lambda _, path, written: paths.append((path, written)))
        with contextlib.suppress(InputError):  # the mark does not suit a key that takes numbers
            call("vf_pipeline_visit_paths", self.handle, visit, None)
        return (encode(mark), False) in paths

    def outline(self) -> list[tuple[str, str, bool]]:
        """Checks the graph. Gives each node's name, its filter, and whether it has an output."""
        self.compute([])
        table = Handle(library().vf_pipeline_outline(self.handle), "vf_table_unref")
        text = library().vf_table_text  # only three columns, as all would delay a short run
        return [
            (
                text(table, row, _NODE).decode(errors="replace"),
                text(table, row, _FILTER).decode(errors="replace"),
                bool(text(table, row, _OUTPUT)),
            )
            for row in range(library().vf_table_row_count(table))
        ]

    def run_sinks(self) -> None:
        self._perform(lambda options: call("vf_pipeline_run", self.handle, options))

    def compute(self, outputs: Sequence[str]) -> list[Any]:
        """Each is "node" or "node.port"."""
        parts: list[list[Any]] = [[] for _ in outputs]
        axes: dict[int, tuple[Kind, _native.Frames]] = {}

        def collect(options: _native.RunOptions) -> None:
            results: Any = _ResultList()
            call("vf_pipeline_collect", self.handle, words(outputs), options, results)
            for address in results:
                if not address:
                    break
                result = _native.Result.from_address(address)
                value = result.value
                kind = KINDS[value.kind]
                parts[result.output].append(kind.adopt(value.object))
                axes[result.output] = kind, _native.Frames.from_buffer_copy(result.frames)
            library().vf_free(results)

        self._perform(collect)
        if len(axes) < len(outputs):
            raise InputError(f"'{outputs[parts.index([])]}' is a stream without frames")
        return [_join(part, *axes[index]) for index, part in enumerate(parts)]

    def _perform(self, work: Callable[[_native.RunOptions], None]) -> None:
        with listener() as ears, self._running:
            options = ears.options
            options.device, options.keep_results = self._device, self._keep_results
            options.host_bytes, options.device_bytes = self._host_bytes, self._device_bytes
            if tell := whom_to_tell.get():
                work_and_tell(work, options, tell)
            else:
                work(options)
