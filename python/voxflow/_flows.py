"""Running pipeline files."""

import ctypes
import os
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from voxflow._device import choice_for
from voxflow._errors import InputError
from voxflow._graph import Graph
from voxflow._native import call, encode, library
from voxflow._signatures import VIEWER_ONLY
from voxflow._tables import is_points
from voxflow._values import TABLE, kind_of


class _Results(Mapping[str, Any]):
    def __init__(self, graph: Graph, names: list[str]) -> None:
        self._graph, self._names = graph, names
        self._known: dict[str, Any] = {}

    def __getitem__(self, output: str) -> Any:
        if output not in self:
            raise KeyError(f"{output!r} is not among the nodes {', '.join(self._names)}")
        if output not in self._known:
            self._known.setdefault(output, self._graph.compute([output])[0])
        return self._known[output]

    def __contains__(self, output: object) -> bool:
        return isinstance(output, str) and output.partition(".")[0] in self._names

    def __iter__(self) -> Iterator[str]:
        return iter(self._names)

    def __len__(self) -> int:
        return len(self._names)

    def __repr__(self) -> str:
        return f"<voxflow results: {', '.join(self._names)}>"


def _file_of(flow: str | os.PathLike[str]) -> str | os.PathLike[str]:
    is_name = isinstance(flow, str) and not Path(flow).is_file()
    ready = library().vf_ready_pipeline(encode(str(flow))) if is_name else None
    return os.fsdecode(ready) if ready else flow


def _bytes(key: str, size: float | str | None) -> int:
    """0 stands for no limit."""
    if size is None:
        return 0
    count = ctypes.c_uint64()
    try:
        call("vf_parse_size", encode(str(size)), ctypes.byref(count))
    except InputError as error:
        raise InputError(f"{key}: {error}") from None
    return count.value


def run(
    flow: str | os.PathLike[str],
    params: Mapping[str, object] | None = None,
    /,
    *,
    device: str | int | None = None,
    memory: float | str | None = None,
    device_memory: float | str | None = None,
    keep_results: bool | None = None,
    **more_params: object,
) -> Mapping[str, Any]:
    """Run a .flow or .fpl file, which writes its files as `voxflow run` would.

    Args:
        flow: The file, or the name of a ready pipeline, such as "brain_mask".
        params: Values of params whose names cannot be keywords, such as "device" or "min-size".
        device: Where it runs, if not where use_device says.
        memory: The most host memory to use, in bytes or as "1G". Larger files then stream through.
        device_memory: The most to hold on a device. Larger work then runs in tiles.
        keep_results: Hold what the nodes gave for as long as the returned mapping lives. Without
            it, the run needs less memory, and a result is computed again when it is looked up.
            By default they are held unless a limit on memory is given.
        more_params: Values of params. One that is the path of a `read` line may be data in the
            place of the file, such as an Image or a table. None leaves the default.

    Returns:
        The results by "node" or "node.port". What no `write` line needed is
        computed when it is looked up.
    """
    has_limit = memory is not None or device_memory is not None
    graph = Graph(
        choice_for(device),
        _file_of(flow),
        keep_results=not has_limit if keep_results is None else keep_results,
        host_bytes=_bytes("memory", memory),
        device_bytes=_bytes("device_memory", device_memory),
    )
    values: dict[str, Any] = {**(params or {}), **more_params}
    # Data come last, since the keys of the lines that they replace may use other params.
    for name, value in sorted(values.items(), key=lambda item: kind_of(item[1]) is not None):
        kind = TABLE if is_points(value) and graph.reads_file_of(name) else kind_of(value)
        if kind:
            graph.give(f"${name}", kind, value)
        elif value is not None:
            graph.set_param(name, value)

    nodes = graph.outline()
    if any(not output and used not in VIEWER_ONLY for _, used, output in nodes):
        graph.run_sinks()
    return _Results(graph, [name for name, _, output in nodes if output and "/" not in name])
