"""A filter's name, signature and docstring in Python, from its descriptor.

The script that writes the type stubs runs this file too, so it imports nothing of the package.
"""

import contextlib
import keyword
import re
import textwrap
from inspect import Parameter, Signature
from typing import Any

Descriptor = dict[str, Any]

VIEWER_ONLY = {"view"}
_FILE_NODES = {"read", "write"}
_OTHER_FUNCTIONS = {"run", "devices", "use_device", "load_pipeline", "load_plugin"} | {
    f"{way}_{library}" for way in ("from", "to") for library in ("nibabel", "simpleitk")
}
_OWN_KEYS = {
    "device": "Where it runs, if not where use_device says",
    "all_outputs": "Return a tuple of all outputs, and not only the first",
}
_KEY_TYPES = {
    "bool": "bool",
    "integer": "int",
    "number": "float",
    "text": "str",
    "path": "str | PathLike[str]",
    "lengths": "float | str | Iterable[float | str]",
    "numbers": "float | Iterable[float]",
    "integers": "int | Iterable[int]",
    "constants": "float",
}


class Source(str):
    """An annotation, which a signature shows without quotes."""

    def __repr__(self) -> str:
        return str(self)


def _identifier(name: str, taken: set[str]) -> str:
    name = re.sub(r"\W|^(?=\d)", "_", name)
    while keyword.iskeyword(name) or name in taken:
        name += "_"
    return name


def function_name(entry: Descriptor) -> str | None:
    """None if the filter gets no function."""
    return None if entry["name"] in VIEWER_ONLY else _identifier(entry["name"], _OTHER_FUNCTIONS)


def arguments(entry: Descriptor) -> tuple[dict[str, Descriptor], dict[str, Descriptor]]:
    """The inputs and the keys, each by its name in Python."""
    inputs: dict[str, Descriptor] = {}
    keys: dict[str, Descriptor] = {}
    for param in entry["params"]:
        keys[_identifier(param["name"], {*_OWN_KEYS, *keys})] = param
    for port in entry["inputs"]:
        first, *others = port["kind"].split(" or ")
        kind = "data" if others and not entry["outputs"] else first
        name = ("inputs" if port["repeats"] else kind) if port["name"] == "in" else port["name"]
        inputs[_identifier(name, {*_OWN_KEYS, *keys, *inputs})] = port
    return inputs, keys


def _own_keys(entry: Descriptor) -> list[str]:
    computes = entry["name"] not in _FILE_NODES
    return ["device"] * computes + ["all_outputs"] * (len(entry["outputs"]) > 1)


def _default(param: Descriptor) -> object:
    text = param.get("default")
    if text is None:
        return Parameter.empty if param["required"] else None
    if param["kind"] == "bool":
        return text.lower() in ("true", "yes", "on", "1")
    if param["kind"] not in ("text", "path", "choice"):
        with contextlib.suppress(ValueError):  # such as 1vox
            values = [float(item) for item in text.split(",")]
            numbers = tuple(int(value) if value.is_integer() else value for value in values)
            return numbers[0] if len(numbers) == 1 else numbers
    return text


def _parameter(name: str, kind: Any, annotation: str, default: object) -> Parameter:
    if kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD):
        default = Parameter.empty
    annotation += " | None" if default is None else ""
    return Parameter(name, kind, default=default, annotation=Source(annotation))


def output_types(entry: Descriptor) -> list[str]:
    """With `Any`, a checker lets an output of several kinds be used as the first of them."""
    kinds = [port["kind"].split(" or ") for port in entry["outputs"]]
    return [first.capitalize() + (" | Any" if others else "") for first, *others in kinds]


def _input_type(kind: str) -> str:
    """A kind's class has its name. A sequence holds frames, which an Image does by itself."""
    name = kind.capitalize()
    return {"image": name, "table": "TableLike"}.get(kind, f"{name} | Sequence[{name}]")


def signature(entry: Descriptor) -> Signature:
    inputs, keys = arguments(entry)
    is_file_node = entry["name"] in _FILE_NODES
    parameters = []
    for name, port in inputs.items():
        kind: Any = Parameter.VAR_POSITIONAL if port["repeats"] else Parameter.POSITIONAL_OR_KEYWORD
        if is_file_node and port["optional"]:
            kind = Parameter.KEYWORD_ONLY  # so that the path keeps its place
        annotation = " | ".join(map(_input_type, port["kind"].split(" or ")))
        default = None if port["optional"] else Parameter.empty
        parameters.append(_parameter(name, kind, annotation, default))

    fixed_inputs = is_file_node or not any(
        port["optional"] or port["repeats"] for port in inputs.values()
    )
    for index, (name, param) in enumerate(keys.items()):
        how: Any = Parameter.VAR_KEYWORD if param["kind"] == "constants" else Parameter.KEYWORD_ONLY
        if index == 0 and param["kind"] == "path" and param["required"] and fixed_inputs:
            how = Parameter.POSITIONAL_OR_KEYWORD
        annotation = _KEY_TYPES.get(param["kind"]) or f"Literal{param['choices']}"
        parameters.append(_parameter(name, how, annotation, _default(param)))

    own = {"device": ("str | int", None), "all_outputs": ("bool", False)}
    parameters += [_parameter(key, Parameter.KEYWORD_ONLY, *own[key]) for key in _own_keys(entry)]
    parameters.sort(key=lambda parameter: parameter.kind)
    return Signature(parameters, return_annotation=Source([*output_types(entry), "None"][0]))


def _key_help(param: Descriptor) -> str:
    ends = (("from", "min"), ("to", "max"))
    notes = [" ".join(f"{word} {param[end]:.10g}" for word, end in ends if end in param)]
    if param["kind"] == "lengths":
        notes.append('mm, or voxels as "2vox"; one value, or one per axis with x first')
    noted = "; ".join(filter(None, notes))
    return str(param.get("help", "")) + (f" ({noted})" if noted else "")


def docstring(entry: Descriptor) -> str:
    def section(title: str, items: dict[str, str]) -> str:
        lines = [
            textwrap.fill(f"{name}: {text}", 92, initial_indent=" " * 4, subsequent_indent=" " * 8)
            for name, text in items.items()
        ]
        return "\n".join([f"{title}:", *lines]) if lines else ""

    inputs, keys = arguments(entry)
    described = {name: port.get("help", "") for name, port in inputs.items()}
    described |= {name: _key_help(param) for name, param in keys.items()}
    described |= {key: _OWN_KEYS[key] for key in _own_keys(entry)}
    blocks = [
        f"{entry['summary']}.",
        textwrap.fill(entry.get("details", ""), 92),
        section("Args", described),
        section("Returns", {port["name"]: port.get("help", "") for port in entry["outputs"]}),
        textwrap.fill(f"Same result as: {entry['reference']}.", 92) if "reference" in entry else "",
    ]
    return "\n\n".join(filter(None, blocks))
