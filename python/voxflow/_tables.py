"""Tables, which Python holds as a dict of columns."""

import ctypes
import math
from collections.abc import Iterable, Mapping
from typing import Any

from voxflow._native import Handle, encode, library, words

# The cells of each column, by its name. A cell is a float or a str.
Table = dict[str, list[Any]]


def take_table(pointer: ctypes.c_void_p | int) -> Table:
    """Copies a table of the library, and drops the reference to it."""
    native, handle = library(), Handle(pointer, "vf_table_unref")

    def cell(row: int, column: int) -> float | str:
        text: bytes | None = native.vf_table_text(handle, row, column)
        if text is None:
            return float(native.vf_table_number(handle, row, column))
        return text.decode(errors="replace")

    rows = range(native.vf_table_row_count(handle))
    return {
        native.vf_table_column_name(handle, column).decode(): [cell(row, column) for row in rows]
        for column in range(native.vf_table_column_count(handle))
    }


def new_table(table: Mapping[str, Iterable[Any]]) -> Handle:
    """A copy as a table of the library."""
    if not all(isinstance(n, str) and not isinstance(c, str) for n, c in table.items()):
        raise TypeError("a table maps the name of each column to a list of its cells")
    columns = [list(column) for column in table.values()]
    if len({len(column) for column in columns}) != 1:
        raise ValueError("a table needs one or more columns of equal length")
    handle = Handle(library().vf_table_new(words(table)), "vf_table_unref")
    for cells in zip(*columns, strict=True):
        numbers = [math.nan if cell is None or isinstance(cell, str) else cell for cell in cells]
        row = library().vf_table_add_row(handle, (ctypes.c_double * len(cells))(*numbers))
        for column, cell in enumerate(cells):
            if isinstance(cell, str):
                library().vf_table_set_text(handle, row, column, encode(cell))
    return handle
