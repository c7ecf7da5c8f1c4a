"""Lists, dicts and arrays become a DataFrame whose columns have distinct names."""

from collections.abc import Mapping
from functools import cache
from numbers import Number
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from helpers.inputs.arguments import check_kind
from helpers.inputs.names import listing, nfc

TableLike: TypeAlias = pd.DataFrame | Mapping[Any, Any] | ArrayLike


def as_frame(data: TableLike, columns: pd.Index | None = None) -> pd.DataFrame:
    """Read a table of any column types. Unnamed columns are called x1, x2, ….

    A flat list is one column. Given the `columns` of an earlier table, named columns are
    matched by name and unnamed ones by position, and a flat list, a dict or a row is one case.

    >>> as_frame({"b": 2, "a": 1}, columns=pd.Index(["a", "b"]))
       a  b
    0  1  2
    """
    frame = to_frame(data, columns)
    if 0 in frame.shape:
        raise ValueError("The table is empty. It needs at least one row and one column.")
    frame = frame.copy(deep=False)  # with its own labels, so that naming ours leaves the user's
    labels: list[Any] = frame.columns.tolist()
    unnamed = labels == list(range(len(labels)))
    names = default_columns(len(labels)) if unnamed else _composed(frame.columns)
    if len(set(names.tolist())) < len(names):
        repeated = listing(names[names.duplicated()].unique())
        raise ValueError(f"More than one column is called {repeated}. Give each its own name.")
    frame.columns = names
    if columns is None or names.equals(columns):
        return frame
    missing = columns.difference(names, sort=False)
    if missing.empty and not unnamed:
        return frame.loc[:, columns]
    # A frame's columns have an order to go by. A dict's keys only have their names.
    was_unnamed = columns.equals(default_columns(len(columns)))
    if not unnamed and (not was_unnamed or isinstance(data, Mapping)):
        raise ValueError(f"The table has no column {listing(missing)}. It has {listing(names)}.")
    if len(names) != len(columns):
        raise ValueError(
            f"Each case needs {len(columns)} values ({listing(columns)}), not {len(names)}."
        )
    frame.columns = columns
    return frame


def default_columns(count: int) -> pd.Index:
    return _numbered_columns(count).view()  # a view, so that naming it leaves the cached one alone


@cache
def _numbered_columns(count: int) -> pd.Index:
    return pd.Index([f"x{number}" for number in range(1, count + 1)])


def to_frame(data: Any, columns: pd.Index | None) -> pd.DataFrame:
    """Any table as a DataFrame, before its names are checked."""
    if isinstance(data, pd.DataFrame):
        return data
    if isinstance(data, pd.Series):
        is_case = columns is not None and (len(columns) > 1 or columns[0] in data.index)
        return data.to_frame().T.infer_objects() if is_case else data.to_frame()
    if isinstance(data, Mapping):
        is_case = all(np.ndim(value) == 0 for value in data.values())
        return pd.DataFrame([data] if is_case else dict(data))
    if isinstance(data, list) and all(isinstance(row, Mapping) for row in data):
        return pd.DataFrame(data)
    grid = to_grid(data, columns)
    frame = pd.DataFrame(grid, copy=False)
    return frame.infer_objects() if grid.dtype == object else frame


def to_grid(data: Any, columns: pd.Index | None) -> NDArray[Any]:
    """Arrange an array or a list in rows and columns."""
    if isinstance(data, np.ma.MaskedArray):
        data = np.where(np.ma.getmaskarray(data), np.nan, data.data)
    try:
        array = np.asarray(data)
    except ValueError:
        lengths = listing(sorted({np.size(row) for row in data}))
        raise ValueError(f"The rows differ in length ({lengths}). Make them equal.") from None
    if array.ndim == 0:
        check_kind(array.item(), Number, "a DataFrame, an array or a list")
    if array.ndim > 2:
        raise ValueError(f"A table has rows and columns, but this has {array.ndim} dimensions.")
    if array.dtype.kind == "U":  # NumPy turns every cell into text as soon as one is text
        array = np.asarray(data, dtype=object)
    is_case = columns is not None and len(columns) > 1
    return array if array.ndim == 2 else array.reshape((1, -1) if is_case else (-1, 1))


def _composed(labels: pd.Index) -> pd.Index:
    return labels if all(nfc(label) == label for label in labels.tolist()) else labels.map(nfc)
