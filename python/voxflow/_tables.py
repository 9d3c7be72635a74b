"""Tables, which Python holds as a dict of columns."""

import ctypes
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, SupportsFloat

import numpy as np
from numpy.typing import NDArray

from voxflow._errors import library_of
from voxflow._native import Handle, library, words

# The cells of each column, by its name. A cell is a float or a str.
Table = dict[str, list[Any]]


class DataFrame(Protocol):
    """As those of pandas and Polars."""

    @property
    def columns(self) -> Any: ...

    def __getitem__(self, name: Any, /) -> Any: ...


# Columns, rows, a data frame, or points as N x 3.
TableLike = Mapping[str, Iterable[Any]] | Sequence[Mapping[str, Any]] | DataFrame | NDArray[Any]


def is_data_frame(value: object) -> bool:
    return hasattr(type(value), "columns")


def is_points(value: object) -> bool:
    return isinstance(value, np.ndarray) and value.shape[1:] == (3,)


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


def join_tables(tables: Sequence[Table]) -> Table:
    return {name: [cell for table in tables for cell in table[name]] for name in tables[0]}


def _columns_of(table: Any) -> Mapping[Any, Any]:
    if isinstance(table, np.ndarray):
        return dict(zip("xyz", table.T.astype(float).tolist(), strict=True))
    if isinstance(table, Sequence):
        names = dict.fromkeys(name for row in table for name in row)
        return {name: [row.get(name) for row in table] for name in names}
    if isinstance(table, Mapping):
        return table
    if library_of(table) == "pandas":
        table = table.reset_index() if any(table.index.names) else table
        table = table.astype(object).where(table.notna(), None)
    if len(set(table.columns)) < len(table.columns):
        raise ValueError("two columns of the table have the same name")
    return {name: table[name] for name in table.columns}


def _cell(name: str, value: object) -> float | bytes:
    if type(value) is float:  # the usual one, for which the tests below are slow
        return value
    if value is None:
        return math.nan
    if isinstance(value, str):
        if "\0" in value:
            raise ValueError(f"{value!r} holds a null character")
        return value.encode(errors="surrogateescape")
    if isinstance(value, SupportsFloat):
        return float(value)
    raise TypeError(f"the column {name!r} holds a {type(value).__name__}, not a number or text")


def new_table(table: TableLike) -> Handle:
    """A copy as a table of the library."""
    given = _columns_of(table)
    if not all(
        isinstance(name, str) and isinstance(cells, Iterable) and not isinstance(cells, str)
        for name, cells in given.items()
    ):
        raise TypeError("a table maps the name of each column to a list of its cells")
    columns = [[_cell(name, cell) for cell in cells] for name, cells in given.items()]
    if len({len(column) for column in columns}) != 1:
        raise ValueError("a table needs one or more columns of equal length")
    native = library()
    handle = Handle(native.vf_table_new(words(given)), "vf_table_unref")
    for cells in zip(*columns, strict=True):
        values = [math.nan if isinstance(cell, bytes) else cell for cell in cells]
        row = native.vf_table_add_row(handle, (ctypes.c_double * len(cells))(*values))
        for column, cell in enumerate(cells):
            if isinstance(cell, bytes):
                native.vf_table_set_text(handle, row, column, cell)
    return handle
