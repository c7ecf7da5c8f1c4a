"""A table becomes a read-only array of finite numbers that keeps its labels."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

from helpers.inputs.arrays import EPSILON, Booleans, Floats, blocks
from helpers.inputs.frames import TableLike, as_frame, default_columns, to_grid
from helpers.inputs.names import listing, quote

_LARGEST = 1e150


@dataclass(frozen=True, eq=False)
class Numbers:
    """An n × p table of floats with its row and column labels."""

    values: Floats
    rows: pd.Index
    columns: pd.Index
    epsilons: Floats  # the relative precision in which each column was stored

    @cached_property
    def noise(self) -> Floats:
        """How far rounding may have moved a value of each column. Closer values are tied.

        Whole numbers are stored exactly, so for them only arithmetic on the range counts.
        """
        low, high = _by_column(np.fmin, self.values), _by_column(np.fmax, self.values)
        whole = _is_whole(self.values[:64])  # the first rows settle nearly every measured column
        if whole.any():
            whole[whole] = _is_whole(self.values[:, whole])
        stored = np.where(whole, 0, self.epsilons * np.maximum(-low, high))
        return np.asarray(np.fmax(stored + EPSILON * (high - low), 0))  # 0 for a blank column

    def parts(self) -> Iterator[Self]:
        for block in blocks(len(self.rows), height=65_536):
            yield replace(self, values=self.values[block], rows=self.rows[block])

    def to_frame(self) -> pd.DataFrame:
        return pd.DataFrame(self.values, index=self.rows, columns=self.columns, copy=True)


def as_numbers(
    data: TableLike, columns: pd.Index | None = None, *, allow_blanks: bool = False
) -> Numbers:
    """Read a table of finite numbers, as `as_frame` does. Allowed blanks become NaN.

    >>> as_numbers([[1, 2], [3, None]])
    Traceback (most recent call last):
    ValueError: Column 'x2' is blank in row 1. Fill the blanks, or drop those rows with .dropna().
    """
    if isinstance(data, np.ndarray | list | tuple) and (plain := _plain_numbers(data, columns)):
        return plain
    frame = as_frame(data, columns)
    dtypes = frame.dtypes.tolist()
    kinds = [dtype.kind for dtype in dtypes]
    if not set(kinds) <= set("biuf"):
        converted = {place: _to_numbers(column) for place, (_, column) in enumerate(frame.items())}
        frame = pd.DataFrame(converted).set_axis(frame.columns, axis="columns")
    values = _read_only(frame.to_numpy(dtype=np.float64))
    if not _is_moderate(values):
        _refuse_cells(frame, np.isinf(values), "infinite", "Correct the value, or drop the row.")
        _refuse_cells(frame, np.abs(values) > _LARGEST, "too large to square", "Use larger units.")
        if not allow_blanks:
            remedy = "Fill the blanks, or drop those rows with .dropna()."
            _refuse_cells(frame, np.isnan(values), "blank", remedy)
    epsilons = np.array([_epsilon(dtype) for dtype in dtypes])
    return Numbers(values, frame.index, frame.columns, epsilons)


def _plain_numbers(data: Any, columns: pd.Index | None) -> Numbers | None:
    """Skip the DataFrame, which takes longer than most methods, unless there is a fault to name."""
    grid = to_grid(data, columns)
    names = default_columns(grid.shape[1]) if columns is None else columns
    if grid.dtype.kind not in "biuf" or not grid.size or len(names) != grid.shape[1]:
        return None
    values = _read_only(grid.astype(np.float64, copy=False))
    epsilons = np.full(len(names), _epsilon(grid.dtype))
    rows = pd.RangeIndex(len(grid))
    return Numbers(values, rows, names, epsilons) if _is_moderate(values) else None


def _is_moderate(values: Floats) -> bool:
    """Whether no value is blank, infinite or so large that sums of squares would overflow."""
    flat = values.ravel(order="K")
    with np.errstate(over="ignore", invalid="ignore"):
        return bool(flat @ flat <= _LARGEST**2)


def _read_only(values: Floats) -> Floats:
    view = values.view()
    view.flags.writeable = False
    return view


def _to_numbers(column: pd.Series) -> pd.Series:
    if column.dtype.kind in "biuf":
        return column
    if column.dtype.kind in "cmM":
        raise ValueError(
            f"Column {quote(column.name)} holds {column.dtype} values. "
            "Turn them into plain numbers, or leave the column out."
        )
    numbers = pd.to_numeric(column.astype(object), errors="coerce")
    unread = np.flatnonzero(numbers.isna() & column.notna())
    if unread.size:
        raise ValueError(
            f"Column {quote(column.name)} must hold numbers, but row "
            f"{quote(column.index[unread[0]])} has {quote(column.iloc[unread[0]])}. "
            "Correct it, or leave out the row or the column."
        )
    return numbers


def _refuse_cells(frame: pd.DataFrame, bad: Booleans, fault: str, remedy: str) -> None:
    if bad.any():
        column = int(bad.any(axis=0).argmax())
        rows = listing(frame.index[bad[:, column]])
        raise ValueError(
            f"Column {quote(frame.columns[column])} is {fault} in row {rows}. {remedy}"
        )


def _epsilon(dtype: Any) -> float:
    is_narrow_float = dtype.kind == "f" and dtype.itemsize < 8
    return float(np.finfo(f"f{dtype.itemsize}").eps) if is_narrow_float else EPSILON


def _is_whole(values: Floats) -> Booleans:
    return np.asarray(~(np.abs(values - np.rint(values)) > 0).any(axis=0))


def _by_column(extreme: np.ufunc, values: Floats) -> Floats:
    """Reduce each column. NumPy is slow along short rows, so a tall table is first folded wide."""
    folded = len(values) // 64 * 64
    if folded > 1000 and values.flags.c_contiguous:
        wide = extreme.reduce(values[:folded].reshape(folded // 64, -1))
        values = np.vstack([wide.reshape(64, -1), values[folded:]])
    return np.asarray(extreme.reduce(values))
