"""Turn a column's text into numbers, truth values or text, whichever it holds."""

import re
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from helpers.data.cells import Column
from helpers.inputs import Floats, Integers, quote


def _number_pattern(decimal: str, thousands: str) -> re.Pattern[str]:
    whole = rf"[1-9]\d{{0,2}}(?:[{thousands} \u202f'’]\d{{3}})+|\d+"
    # A bare capital E is no exponent: 10E1 is the name of a class.
    exponent = r"e[+-]?\d+|E[+-]\d+"
    digits = rf"(?:{whole})(?:[{decimal}]\d*)?|[{decimal}]\d+"
    return re.compile(rf"[+\-−]?(?:{digits})(?:{exponent})?", flags=re.ASCII)


_NUMBER = {".": _number_pattern(".", ","), ",": _number_pattern(",", ".")}
_TO_PYTHON = {
    ".": str.maketrans("−", "-", ", \u202f'’"),
    ",": str.maketrans("−,", "-.", ". \u202f'’"),
}
# These search all of a column's texts at once.
_ALL_PLAIN = re.compile(r"(?:\n(?:-?[0-9]++(?:\.[0-9]++)?+)?+)*+")
_MAY_BE_NUMBER = re.compile(r"\n[+\-−.,0-9][+\-.,0-9eE \u202f'’]*+\n")
_AMBIGUOUS = re.compile(r"\n([+\-−]?[1-9][0-9]{0,2}+[.,][0-9]{3})(?=\n)")
_CODE = re.compile(r"\n(?:0[0-9]++|[0-9]{16,}+|\+[0-9]{9,}+)\n")
_FRACTION = re.compile(r"\n[0-9]++[.,][0-9]++\n")

_NOT_AVAILABLE = {"", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL"}
_TRUTH = {"true": True, "false": False, "": None}


def is_number(text: str) -> bool:
    """Whether this is a number with either decimal mark.

    >>> [is_number(text) for text in ["7,5", "1.260.000", "10E1", "1.5.2009"]]
    [True, True, False, False]
    """
    return any(pattern.fullmatch(text) for pattern in _NUMBER.values())


def to_frame(
    columns: dict[str, Column], rows: Integers, decimal: str | None, text: Collection[str]
) -> pd.DataFrame:
    """Type each column. `rows` are the file's own row numbers, for messages."""
    numeric = {
        name: column
        for name, column in columns.items()
        if name not in text and _MAY_BE_NUMBER.search(column.lines) and not _holds_codes(column)
    }
    typed = {}
    for name, column in columns.items():
        if name in numeric:
            mark = decimal or _decimal_mark(name, numeric, rows)
            typed[name] = _as_numbers(column, to_numbers(column, mark))
        else:
            typed[name] = _as_text(column) if name in text else _as_words(column)
    return pd.DataFrame(typed, copy=False)


def _holds_codes(column: Column) -> bool:
    """Whether a number would lose digits: 007 is a code, unless it stands among marks like 7.5."""
    return bool(_CODE.search(column.lines)) and not _FRACTION.search(column.lines)


def _typed_texts(column: Column) -> list[str]:
    return list(column.texts[np.isnan(column.stored)])


def _decimal_mark(name: str, columns: dict[str, Column], rows: Integers) -> str:
    """Settle 1.260 by the other numbers of its column, or else by those of the whole table."""
    column = columns[name]
    has_marks = "." in column.lines or "," in column.lines
    doubtful = _AMBIGUOUS.findall(column.lines) if has_marks else []
    doubtful = sorted(set(doubtful).intersection(_typed_texts(column))) if doubtful else []
    if not doubtful:
        return "."
    marks = _marks_shown(column) or set().union(*map(_marks_shown, columns.values()))
    if len(marks) == 1:
        return marks.pop()
    text = doubtful[0]
    row = rows[(column.texts == text)[column.codes].argmax()]
    readings = [
        f"decimal='{mark}' for {float(text.translate(_TO_PYTHON[mark])):g}" for mark in ".,"
    ]
    raise ValueError(
        f"Column {quote(name)} has {quote(text)} in row {row} of the file, which can be read in "
        f"two ways. Pass {' or '.join(readings)}."
    )


def _marks_shown(column: Column) -> set[str]:
    """The decimal marks without which some number of this column could not be read."""
    texts = _typed_texts(column)
    return {
        mark
        for mark, other in (".,", ",.")
        if ("," in column.lines or mark == "." or not _ALL_PLAIN.fullmatch(column.lines))
        and any(_NUMBER[mark].fullmatch(t) and not _NUMBER[other].fullmatch(t) for t in texts)
    }


def to_numbers(column: Column, decimal: str) -> Floats:
    """Read each text, with the other decimal mark where only that fits. Words give NaN."""
    # Unless some text is like 1,260, a lone mark between digits can only be the decimal one.
    is_ambiguous = bool(_AMBIGUOUS.search(column.lines))
    lines = column.lines if is_ambiguous else column.lines.replace(",", ".")
    is_settled = decimal == "." or not is_ambiguous
    if is_settled and _ALL_PLAIN.fullmatch(lines) and lines.count("\n") == len(column.texts) + 1:
        return np.array([text or "nan" for text in lines.split("\n")[1:-1]], dtype=float)
    numbers = column.stored.copy()
    marks = ".," if decimal == "." else ",."
    for place in np.flatnonzero(np.isnan(numbers)):
        text = column.texts[place]
        if mark := next((mark for mark in marks if _NUMBER[mark].fullmatch(text)), None):
            numbers[place] = float(text.translate(_TO_PYTHON[mark]))
    return numbers


def _as_numbers(column: Column, numbers: Floats) -> Any:
    unread = np.isnan(numbers)
    is_word = unread.copy()
    is_word[unread] = [text not in _NOT_AVAILABLE for text in column.texts[unread]]
    is_whole = (numbers == np.rint(numbers)) & (np.abs(numbers) < 2**53)
    if not is_word.any():
        return (numbers.astype(np.int64) if is_whole.all() else numbers).take(column.codes)
    if is_word[column.codes].sum() > (~unread)[column.codes].sum():
        return _as_text(column)
    # A word among marks stays as typed, so that whatever needs numbers can name it.
    mixed = np.where(is_word, column.texts, numbers)
    mixed[is_whole] = numbers[is_whole].astype(np.int64)
    return mixed[column.codes]


def _as_words(column: Column) -> Any:
    if not any(column.texts):
        return np.full(len(column.codes), np.nan)
    if all(text.lower() in _TRUTH for text in column.texts):
        truths = np.array([_TRUTH[text.lower()] for text in column.texts])[column.codes]
        return truths if column.filled.all() else pd.array(truths, dtype="boolean")
    return _as_text(column)


def _as_text(column: Column) -> Any:
    has_blanks = "\n\n" in column.lines
    texts = (
        np.where(column.texts.astype(bool), column.texts, np.nan) if has_blanks else column.texts
    )
    return pd.Series(texts, copy=False).array.take(column.codes)
