"""A function for each filter and each ready pipeline of the library."""

import itertools
import os
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from voxflow import _signatures
from voxflow._device import choice_for
from voxflow._errors import refusal
from voxflow._functions import functions
from voxflow._graph import Graph
from voxflow._native import describe, describe_all, encode, fetch, library
from voxflow._signatures import Descriptor
from voxflow._values import input_kind

_MOST_FORMS = 256


@dataclass
class _Form:
    """What each argument of a call means, by its index among the positional and then the named.

    That depends only on their names and types, so it is worked out once for all such calls.
    """

    # With the node that gives it, and the name and kinds of its port.
    data: list[tuple[int, str, str, str]] = field(default_factory=list)
    inputs: list[str] = field(default_factory=list)  # those nodes that are positional inputs
    named_inputs: dict[str, object] = field(default_factory=dict)  # those that a key names
    keys: list[tuple[str, int]] = field(default_factory=list)
    device: int | None = None
    all_outputs: int | None = None


def _connect(
    form: _Form, entry: Descriptor, given: dict[str, Any], values: Sequence[object], count: int
) -> None:
    """Makes each input a node. `given` has indices of `values`; `count` were positional."""
    left_out = None
    for name, port in _signatures.arguments(entry)[0].items():
        indices: Any = given.get(name, ()) if port["repeats"] else [given.get(name)]
        for number, index in enumerate(indices, 1):
            if port["optional"] and (index is None or values[index] is None):
                left_out = name
                continue
            # The brackets keep it apart from the filter's name, which the node has.
            node = f"<{name} {number}>" if port["repeats"] else f"<{name}>"
            form.data.append((index, node, name, port["kind"]))
            if port["optional"] and (left_out or index >= count) and _has_key(entry, port):
                form.named_inputs[port["name"]] = node
            elif left_out:
                raise TypeError(f"{name} can be given only together with {left_out}")
            else:
                form.inputs.append(node)


def _has_key(entry: Descriptor, port: Descriptor) -> bool:
    """Whether the port's name, as a key, stands for the port."""
    taken = ["device", *(param["name"] for param in entry["params"])]
    return not port["repeats"] and port["name"].replace("_", "-") not in taken


def _form_of(entry: Descriptor, values: Sequence[object], names: Collection[str]) -> _Form:
    count = len(values) - len(names)
    named = {name: index for index, name in enumerate(names, count)}
    try:
        given = _signatures.signature(entry).bind(*range(count), **named).arguments
    except TypeError as error:
        raise TypeError(f"{_signatures.function_name(entry)}(): {error}") from None
    form = _Form(device=given.get("device"), all_outputs=given.get("all_outputs"))
    for key, param in _signatures.arguments(entry)[1].items():
        if key in given and param["kind"] == "constants":
            form.keys += given[key].items()
        elif key in given and values[given[key]] is not None:
            form.keys.append((param["name"], given[key]))
    _connect(form, entry, given, values, count)
    return form


def _function(name: str, entry: Descriptor, word: str) -> Callable[..., Any]:
    """`word` is what a pipeline calls the filter."""
    signature = _signatures.signature(entry)
    computes = "device" in signature.parameters
    outputs = [f"{entry['name']}.{port['name']}" for port in entry["outputs"]]
    forms: dict[tuple[object, ...], _Form] = {}

    def function(*positional: Any, **named: Any) -> Any:
        values = (*positional, *named.values())
        names_and_types = (*named, *map(type, values))
        form = forms.get(names_and_types)
        if form is None:
            if len(forms) >= _MOST_FORMS:
                forms.clear()
            form = forms[names_and_types] = _form_of(entry, values, named)

        device = None if form.device is None else values[form.device]
        graph = Graph(choice_for(device) if computes else None)
        for index, node, port, kinds in form.data:
            kind = input_kind(values[index], kinds)
            if kind is None:
                raise refusal(f"the input {port!r}", f"a voxflow {kinds}", values[index])
            graph.give(node, kind, values[index])
        settings = {key: values[index] for key, index in form.keys}
        graph.add(entry["name"], word, form.inputs, settings | form.named_inputs)
        if not outputs:
            return graph.run_sinks()
        if form.all_outputs is not None and values[form.all_outputs]:
            return tuple(graph.compute(outputs))
        return graph.compute(outputs[:1])[0]

    function.__name__ = function.__qualname__ = name
    function.__module__ = "voxflow"
    function.__doc__ = _signatures.docstring(entry)
    vars(function)["__signature__"] = signature
    return function


def _describe_pipeline(path: bytes) -> Descriptor:
    return describe(fetch("vf_pipeline_filter", path), "vf_filter_to_json")


def load_pipeline(path: str | os.PathLike[str]) -> Callable[..., Any]:
    """A .flow file that declares an `output`, as a function like those of filters.

    Its `input` is the first argument, and its other params are the rest. It writes no files.
    """
    file = str(Path(path).absolute())
    entry = _describe_pipeline(encode(file))
    return _function(_signatures.function_name(entry) or "pipeline", entry, file)


_described: dict[str, Descriptor] = {}


def add_functions() -> list[str]:
    """Makes those that `functions` lacks or that a plugin has replaced, and returns their names."""
    ready = map(_describe_pipeline, itertools.takewhile(bool, library().vf_ready_pipelines()))
    entries = [*ready, *describe_all("vf_filters", "vf_filter_to_json")]
    latest = {_signatures.function_name(entry): entry for entry in entries}
    new = {name: entry for name, entry in latest.items() if name and _described.get(name) != entry}
    _described.update(new)
    functions.update({name: _function(name, entry, entry["name"]) for name, entry in new.items()})
    return list(new)
