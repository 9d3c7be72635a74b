"""A function for each filter of the library."""

from collections.abc import Callable
from typing import Any

from voxflow import _signatures
from voxflow._device import choice_for
from voxflow._errors import refusal
from voxflow._graph import Graph, is_data
from voxflow._native import describe_all
from voxflow._signatures import Descriptor


def _connect(
    graph: Graph, entry: Descriptor, ports: dict[str, Descriptor], given: dict[str, Any], count: int
) -> tuple[list[str], dict[str, object]]:
    """Gives the graph each input as a node. `count` arguments were positional.

    Returns the nodes that are positional inputs, and those that a key names.
    """
    positional: list[str] = []
    named: dict[str, object] = {}
    left_out = None
    for position, (name, port) in enumerate(ports.items()):
        values: Any = given.get(name, ()) if port["repeats"] else [given.get(name)]
        for index, value in enumerate(values):
            if value is None and port["optional"]:
                left_out = name
                continue
            if not is_data(value):
                raise refusal(f"the input {name!r}", f"a voxflow {port['kind']}", value)
            # The brackets keep it apart from the filter's name, which the node has.
            node = f"<{name} {index + 1}>" if port["repeats"] else f"<{name}>"
            graph.give(node, value)
            if port["optional"] and (left_out or position >= count) and _has_key(entry, port):
                named[port["name"]] = node
            elif left_out:
                raise TypeError(f"{name} can be given only together with {left_out}")
            else:
                positional.append(node)
    return positional, named


def _has_key(entry: Descriptor, port: Descriptor) -> bool:
    """Whether the port's name, as a key, stands for the port."""
    taken = ["device", *(param["name"] for param in entry["params"])]
    return not port["repeats"] and port["name"].replace("_", "-") not in taken


def _function(name: str, entry: Descriptor) -> Callable[..., Any]:
    ports, keys = _signatures.arguments(entry)
    signature = _signatures.signature(entry)
    outputs = [f"{entry['name']}.{port['name']}" for port in entry["outputs"]]

    def function(*positional: Any, **named: Any) -> Any:
        try:
            given = signature.bind(*positional, **named).arguments
        except TypeError as error:
            raise TypeError(f"{name}(): {error}") from None
        settings: dict[str, object] = {}
        for key, param in keys.items():
            if given.get(key) is not None:
                is_rest = param["kind"] == "constants"
                settings |= given[key] if is_rest else {param["name"]: given[key]}

        graph = Graph(choice_for(given.get("device")) if "device" in signature.parameters else None)
        inputs, named_inputs = _connect(graph, entry, ports, given, len(positional))
        graph.add(entry["name"], inputs, settings | named_inputs)
        if not outputs:
            return graph.run_sinks()
        if given.get("all_outputs"):
            return tuple(graph.compute(outputs))
        return graph.compute(outputs[:1])[0]

    function.__name__ = function.__qualname__ = name
    function.__module__ = "voxflow"
    function.__doc__ = _signatures.docstring(entry)
    vars(function)["__signature__"] = signature
    return function


functions: dict[str, Callable[..., Any]] = {}
_described: dict[str, Descriptor] = {}


def add_functions() -> list[str]:
    """Makes those that `functions` lacks or that a plugin has replaced, and returns their names."""
    new = {
        name: entry
        for entry in describe_all("vf_filters", "vf_filter_to_json")
        if (name := _signatures.function_name(entry)) and _described.get(name) != entry
    }
    _described.update(new)
    functions.update({name: _function(name, entry) for name, entry in new.items()})
    return list(new)
