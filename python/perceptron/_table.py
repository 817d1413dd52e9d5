"""Describes arrays and frames to the child as columns of raw memory."""

import datetime
import decimal
import itertools
import numbers
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import scipy.sparse
from sklearn.utils.validation import check_array

from ._child import Array, Fields, say


class CellError(TypeError, ValueError):
    """A cell is neither a number nor a text."""


class Table:
    """The inputs X, to which labels and sample weights can be added."""

    rows: int
    width: int
    names: list[str]  # of the inputs; empty if X has none

    def __init__(self, X: Any, wanted: Sequence[str] = ()) -> None:
        """A list of dicts gets the `wanted` columns even if no row has them."""
        self.arrays: list[Array] = []
        self.matrix: Fields | None = None
        self.columns: list[Fields] = []
        self.is_text = self.is_sparse = False
        self.is_numbers = True  # whether every input is a number or a boolean
        self.dates: list[int] = []  # the places of the columns that hold dates
        if is_sparse_frame(X):
            self._take_sparse(X.sparse.to_coo())
        elif hasattr(X, "columns") and hasattr(X, "shape"):
            self._take_frame(X)
        elif scipy.sparse.issparse(X):
            self._take_sparse(X)
        elif isinstance(X, list | tuple) and X and all(isinstance(row, Mapping) for row in X):
            self._take_records(X, wanted)
        else:
            self._take_array(X)

    def fields(self) -> Fields:
        return {"rows": self.rows, "names": self.names, "matrix": self.matrix, "columns": self.columns}

    def attach(self, values: Any, dtype: type) -> int:
        """Adds an array to those that are sent, and returns its place among them."""
        self.arrays.append(np.ascontiguousarray(values, dtype))
        return len(self.arrays) - 1

    def add(self, name: str, column: Fields) -> str:
        """Adds a column that is no input, and returns its name, which no other column has."""
        taken = {*self.names, *(other.get("name") for other in self.columns)}
        while name in taken:
            name += "_"
        self.columns.append({**column, "name": name})
        return name

    def _set_shape(self, shape: Sequence[int]) -> None:
        if 0 in shape:
            check_array(np.zeros(shape))  # It raises the error that scikit-learn's users know.
        self.rows, self.width = shape
        self.names = []

    def _take_frame(self, frame: Any) -> None:
        self._set_shape(frame.shape)
        headings = list(frame.column_names if hasattr(type(frame), "column_names") else frame.columns)
        name, count = Counter(headings).most_common(1)[0]
        if count > 1:
            raise ValueError(say("python:same_name", name=name))
        if any(isinstance(heading, str) for heading in headings):
            self.names = [str(heading) for heading in headings]
        for heading in headings:
            self._take_column(heading, frame[heading])

    def _take_records(self, records: Sequence[Mapping[Any, Any]], wanted: Sequence[str]) -> None:
        rows = [{str(key): value for key, value in record.items()} for record in records]
        names = list(dict.fromkeys(itertools.chain(wanted, *rows)))
        self._set_shape((len(rows), len(names)))
        self.names = names
        for name in names:
            self._take_column(name, np.fromiter((row.get(name) for row in rows), object, len(rows)))

    def _take_sparse(self, X: Any) -> None:
        X = check_array(X, accept_sparse="csr", dtype=np.float64, ensure_all_finite=False)
        if not X.has_canonical_format:
            X = X.copy()
            X.sum_duplicates()
        self._set_shape(X.shape)
        self.is_sparse = True
        self.matrix = {
            "cols": self.width,
            "values": self.attach(X.data, np.float64),
            "index": self.attach(X.indices, np.int32),
            "start": self.attach(X.indptr, np.int64),
        }

    def _take_array(self, X: Any) -> None:
        array = as_array(X)
        self.is_text = array.ndim == 1 and any(isinstance(cell, str | bytes) for cell in array)
        if self.is_text:
            array = array[:, np.newaxis]
        if array.ndim != 2 or array.dtype.kind == "c":
            check_array(array, dtype=None, ensure_all_finite=False)
        self._set_shape(array.shape)
        if array.dtype.kind in "biuf":
            self.matrix = {"cols": self.width, "values": self.attach(array, np.float64)}
            return
        for place, cells in enumerate(array.T):
            self._take_column(place, cells)

    def _take_column(self, heading: object, column: Any) -> None:
        kind = column.dtype if hasattr(column, "dtype") else getattr(column, "type", "")
        declared = str(kind).lower().startswith(("categor", "enum", "dictionary"))
        cells = np.fromiter(_as_list(column), object, len(column)) if declared else np.asarray(column)
        if cells.dtype.kind == "m":
            cells = cells / np.timedelta64(1, "D")
        if cells.dtype.kind in "iuf" and cells.ndim == 1:
            self.columns.append({"numbers": self.attach(cells, np.float64)})
            return
        if cells.dtype.kind == "b" and cells.ndim == 1:
            self.columns.append({"texts": ["False", "True"], "codes": self.attach(cells, np.int32)})
            return
        try:
            values, codes = distinct((cells.astype("datetime64[us]") if cells.dtype.kind == "M" else cells).tolist())
        except TypeError:
            raise CellError(say("python:bad_cell", column=repr(heading))) from None
        present = [value for value in values if not is_gap(value)]
        if any(isinstance(value, tuple | frozenset | complex) for value in present):
            raise CellError(say("python:bad_cell", column=repr(heading)))
        if not declared and all(isinstance(value, _NUMBER) and not isinstance(value, bool) for value in present):
            levels = np.array([np.nan if is_gap(value) else value for value in values], np.float64)
            self.columns.append({"numbers": self.attach(levels[codes], np.float64)})
            return
        if declared or not all(isinstance(value, bool | np.bool_) for value in present):
            self.is_numbers = False
        if not declared and all(isinstance(value, datetime.date) for value in present):
            self.dates.append(len(self.columns))
        self.columns.append(
            {"texts": list(map(spell, values)), "codes": self.attach(codes, np.int32), "declared": declared}
        )


_NUMBER = (numbers.Real, decimal.Decimal)


def is_sparse_frame(X: Any) -> bool:
    """Reports whether X is a pandas frame of sparse columns alone, which scikit-learn takes as a sparse matrix."""
    return hasattr(type(X), "sparse") and X.ndim == 2 and X.size > 0 and hasattr(X, "sparse")


def _as_list(column: Any) -> list[Any]:
    """Returns the cells of a column of Arrow, pandas or polars."""
    return list(column.to_pylist() if hasattr(column, "to_pylist") else column.to_list())


def as_array(values: Any) -> Array:
    """Is np.asarray, but for two things: numbers beside texts stay numbers, and masked cells become gaps."""
    if isinstance(values, list | tuple) and values and isinstance(values[0], str | bytes):
        return np.array(values, dtype=object)  # As strings, each would take the room of the longest.
    array = np.asarray(values)
    if array.dtype.kind in "US" and isinstance(values, list | tuple):
        return np.array(values, dtype=object)
    if isinstance(values, np.ma.MaskedArray):
        gap: Any = np.nan if array.dtype.kind in "biuf" else None
        return np.where(np.ma.getmaskarray(values), gap, array)
    return array


def distinct(cells: list[Any]) -> tuple[list[Any], Array]:
    """Returns the different values in order of arrival, and each cell's place among them."""
    places = {value: place for place, value in enumerate(dict.fromkeys(cells))}
    return list(places), np.fromiter(map(places.__getitem__, cells), np.int32, len(cells))


def is_gap(value: Any) -> bool:
    try:
        return value is None or bool(value != value)
    except TypeError:  # pandas' NA has no truth value.
        return True


def spell(value: Any) -> str:
    """Returns a value as pandas would write it in a CSV file."""
    if isinstance(value, bytes):
        return value.decode()
    return "" if is_gap(value) else str(value)
