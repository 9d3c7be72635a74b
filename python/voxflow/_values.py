"""The kinds of values, as they pass between Python and the library. A new kind is a row here."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from voxflow._image import Image
from voxflow._mesh import Mesh
from voxflow._native import Handle
from voxflow._tables import is_data_frame, is_points, join_tables, new_table, take_table
from voxflow._transform import Transform


@dataclass(frozen=True)
class Kind:
    """By default a value has a `_handle`, and a list holds one value for each frame."""

    bit: int  # of vf_kind
    types: tuple[type, ...]
    adopt: Callable[[int], Any]  # takes over a reference
    # The handle of each frame, and the seconds between them: None if there is no fourth axis.
    split: Callable[[Any], tuple[Sequence[Handle], float | None]] = lambda value: (
        ([frame._handle for frame in value], 0.0)
        if isinstance(value, Sequence)
        else ([value._handle], None)
    )
    join: Callable[[list[Any], float], Any] = lambda frames, _: frames


def _join_images(frames: list[Image], seconds: float) -> Image:
    frames[0]._frames += [frame._frames[0] for frame in frames[1:]]
    frames[0]._time_step = seconds
    return frames[0]


IMAGE = Kind(1, (Image,), Image._adopt, lambda i: (i._frames, i._time_step), _join_images)
TABLE = Kind(
    2,
    (Mapping,),
    take_table,
    lambda table: ([new_table(table)], None),
    lambda frames, _: join_tables(frames),
)
KINDS = {
    kind.bit: kind
    for kind in (
        IMAGE,
        TABLE,
        Kind(4, (Mesh,), Mesh._adopt),
        Kind(8, (Transform,), Transform._adopt),
    )
}


def kind_of(value: object) -> Kind | None:
    """None if it is no data. An array is none, since it may as well be the numbers of a key."""
    if isinstance(value, Image):
        return IMAGE
    is_list = isinstance(value, list | tuple) and len(value) > 0
    items: Any = value if is_list else (value,)
    for kind in KINDS.values():
        if all(isinstance(item, kind.types) for item in items):
            return None if is_list and kind is IMAGE else kind
    return TABLE if is_data_frame(value) else None


def input_kind(value: object, kinds: str) -> Kind | None:
    """The same for a port that takes those kinds, as in "image or mesh"."""
    return TABLE if is_points(value) and "table" in kinds else kind_of(value)
