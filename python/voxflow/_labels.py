"""What the values of a label image stand for."""

import dataclasses
import operator
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from voxflow import _native
from voxflow._errors import refusal
from voxflow._native import Handle, library

# In the order of vf_code_role.
_ROLES = ("category", "type", "type_modifier", "region", "region_modifier")
_TEXTS = ("name", "type_list", "region_list", "id")
# A label keeps its name while it takes no more than this share of its own voxels from others.
_MOST_TAKEN = 0.1


@dataclasses.dataclass(frozen=True)
class Label:
    """One structure of a label image.

    colour: red, green and blue, from 0 to 255.
    layer: the component that holds it, where segments overlap.
    codes: the scheme, value and meaning of its "category", "type", "type_modifier", "region" and
        "region_modifier", as DICOM and 3D Slicer have them.
    type_list, region_list: the names of the lists that those were picked from.
    id: what the program that drew it knows it by.
    """

    __module__ = "voxflow"  # where pickles find it

    name: str = ""
    colour: tuple[int, int, int] | None = None
    layer: int = 0
    codes: Mapping[str, tuple[str, str, str]] = dataclasses.field(default_factory=dict, hash=False)
    type_list: str = ""
    region_list: str = ""
    id: str = ""


LabelSet = Mapping[int, Label | str]


def _to_native(value: int, given: Label | str) -> _native.Label:
    label = Label(given) if isinstance(given, str) else given
    if not isinstance(label, Label):
        raise refusal("label_set", "a name or a voxflow.Label for each value", label)
    if not -(2**63) <= operator.index(value) < 2**63:
        raise ValueError(f"the label {value} does not fit 64 bits")
    native = _native.Label(value=value, layer=label.layer, has_colour=label.colour is not None)
    for field in _TEXTS:
        setattr(native, field, _native.encode(getattr(label, field)))
    if label.colour is not None:
        is_whole = all(isinstance(channel, int | np.integer) for channel in label.colour)
        if len(label.colour) != 3 or not is_whole or not all(0 <= c <= 255 for c in label.colour):
            raise ValueError(f"a colour is three integers from 0 to 255, not {label.colour}")
        native.colour[:] = label.colour
    for role, code in label.codes.items():
        if role not in _ROLES or isinstance(code, str) or len(code) != 3:
            raise ValueError(f"codes has a scheme, value and meaning under any of {_ROLES}")
        native.codes[_ROLES.index(role)] = _native.Code(*map(_native.encode, code))
    return native


def _from_native(native: _native.Label) -> Label:
    codes = {
        role: (code.scheme.decode(), code.value.decode(), code.meaning.decode())
        for role, code in zip(_ROLES, native.codes, strict=True)
    }
    return Label(
        colour=tuple(native.colour) if native.has_colour else None,
        layer=native.layer,
        codes={role: code for role, code in codes.items() if any(code)},
        **{field: getattr(native, field).decode() for field in _TEXTS},
    )


def label_set_of(frame: Handle) -> dict[int, Label] | None:
    """A copy of the frame's set, in order of value."""
    return copy_of_label_set(library().vf_image_label_set(frame))


def copy_of_label_set(pointer: int | None) -> dict[int, Label] | None:
    count = library().vf_label_set_count(pointer)
    labels = (library().vf_label_set_at(pointer, index).contents for index in range(count))
    return {label.value: _from_native(label) for label in labels} if pointer else None


def new_label_set(labels: LabelSet) -> Handle:
    if not isinstance(labels, Mapping):
        raise refusal("label_set", "a dict from values to names", labels)
    natives = [_to_native(value, label) for value, label in labels.items()]
    array = (_native.Label * len(natives))(*natives)
    made = _native.fetch("vf_label_set_new", array, len(natives))
    return Handle(made, "vf_label_set_unref")


def give_label_set(frames: list[Handle], labels: LabelSet) -> None:
    """The frames must be new."""
    handle = new_label_set(labels)
    for frame in frames:
        _native.call("vf_image_set_label_set", frame, handle)


def still_true(labels: dict[int, Label], old: NDArray[Any], new: NDArray[Any]) -> dict[int, Label]:
    """Without the labels whose values have gone to other structures, as in `old > 0`."""
    has_moved = (new != old) & (new != 0) & (old != 0)
    if not has_moved.any():
        return labels
    taken, kept = (
        dict(zip(*np.unique(new[where], return_counts=True), strict=True))
        for where in (has_moved, (new == old) & (new != 0))
    )
    gone = set(np.unique(old[has_moved])) - kept.keys()
    reused = gone & set(np.unique(new)) if gone else gone  # as 1 is in `old + 1`
    return {
        value: label
        for value, label in labels.items()
        if taken.get(value, 0) <= _MOST_TAKEN * kept.get(value, 0) and value not in reused
    }
