"""A column of classes or clusters becomes codes and names."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from pandas.api.extensions import ExtensionArray
from pandas.arrays import ArrowStringArray

from helpers.inputs.arrays import Integers
from helpers.inputs.frames import to_frame
from helpers.inputs.names import listing, nfc, quote

_USUAL_LABELS = 256  # pandas would make room for as many different labels as there are rows


@dataclass(frozen=True, eq=False)
class Labels:
    """One class or cluster a row: `names[codes]`, with names sorted or in category order."""

    codes: Integers
    names: pd.Index

    @cached_property
    def sizes(self) -> Integers:
        return np.bincount(self.codes, minlength=len(self.names))

    @cached_property
    def column(self) -> pd.Categorical:
        """The labels as any library takes them."""
        return pd.Categorical.from_codes(self.codes, self.names)


def as_labels(y: ArrayLike | Labels, rows: pd.Index, *, match_rows: bool = False) -> Labels:
    """Read one label for each of `rows`. Spellings that differ only under NFC are one label.

    Pass `match_rows` where `rows` are the user's own: a Series must then list the same rows.

    >>> as_labels(["b", "a", "b"], pd.RangeIndex(3)).codes
    array([1, 0, 1])
    """
    if isinstance(y, Labels):
        return y
    column = _to_column(y)
    if len(column) != len(rows):
        raise ValueError(f"There are {len(column)} labels for {len(rows)} rows. Give one a row.")
    if match_rows and isinstance(y, pd.Series | pd.DataFrame) and _clash(y.index, rows):
        raise ValueError(
            "The labels and the table list different rows, or list them in another order. "
            "Match them with labels.loc[table.index], or pass labels.to_numpy() to go by position."
        )
    codes, distinct = factorize(column, rows)
    if codes.min(initial=0) < 0:
        raise ValueError(
            f"The label is blank in row {listing(rows[codes < 0])}. Fill it in, or drop the row."
        )
    spellings = pd.Index(np.asarray(distinct), _text_type(y), copy=False)
    if len(set(map(nfc, spellings.tolist()))) == len(spellings):
        return Labels(codes, spellings)
    merged, _ = pd.factorize(spellings.map(nfc))
    # Each label keeps the spelling that comes first in the data.
    first_rows = np.unique(merged[codes], return_index=True)[1]
    return as_labels(pd.Series(column[first_rows[merged[codes]]]), rows)


def factorize(column: Any, rows: pd.Index) -> tuple[Integers, Any]:
    """Number the distinct values in sorted order. A cell that holds several is refused."""
    if _are_small_integers(column):  # such as 1, 2, 3, which need no hashing or sorting
        occurs = np.bincount(column) > 0
        return (occurs.cumsum() - 1)[column], occurs.nonzero()[0].astype(column.dtype)
    try:
        return pd.factorize(column, sort=True, size_hint=_USUAL_LABELS)
    except TypeError:
        for row, cell in zip(rows, column, strict=True):
            if not isinstance(cell, Hashable):
                what = f"Column {quote(column.name)}" if hasattr(column, "name") else "The labels"
                raise ValueError(
                    f"{what} must hold one value a row, but row {quote(row)} has {cell}."
                ) from None
        raise


def _are_small_integers(column: Any) -> bool:
    is_integer_array = isinstance(column, np.ndarray) and column.dtype.kind == "i"
    return is_integer_array and column.min(initial=0) >= 0 and column.max(initial=0) < len(column)


def _to_column(y: Any) -> NDArray[Any] | ExtensionArray:
    """The form that pandas codes fastest: a bare array, unless it is categories or Arrow's text."""
    if y is None or isinstance(y, str):
        raise ValueError(f"Expected one label a row, such as table['class'], not {quote(y)}.")
    if isinstance(y, list) and y and isinstance(y[0], str):
        return np.fromiter(y, dtype=object)
    if type(y) is np.ndarray and y.ndim == 1 and y.dtype.kind in "biuf":
        return y
    if not isinstance(y, pd.Series | pd.Categorical | pd.Index):
        frame = to_frame(y, None)
        if frame.shape[1] != 1:
            raise ValueError(f"The labels must be one column, not {frame.shape[1]}.")
        y = frame.iloc[:, 0]
    values = y if isinstance(y, pd.Categorical | pd.MultiIndex) else y.array
    return values if isinstance(values, pd.Categorical | ArrowStringArray) else np.asarray(values)


def _text_type(y: Any) -> Any:
    """The type that pandas would infer for text, slowly, if y has it already. Otherwise None."""
    stored = getattr(y, "dtype", None)
    return stored if isinstance(stored, pd.StringDtype) and stored.na_value is not pd.NA else None


def _clash(first: pd.Index, second: pd.Index) -> bool:
    """Whether two sets of row labels contradict pairing the rows by position."""
    if first.equals(second):
        return False
    counting = pd.RangeIndex(len(first))
    one_is_unlabelled = first.equals(counting) or second.equals(counting)
    return not one_is_unlabelled or first.symmetric_difference(second, sort=False).empty
