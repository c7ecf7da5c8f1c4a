"""The names of rows, columns and classes: matching them, and showing them in a message."""

import unicodedata
from collections.abc import Hashable, Iterable
from typing import TypeVar

import pandas as pd

T = TypeVar("T")


def nfc(label: T) -> T | str:
    """Give text one spelling: keyboards store "á" as one character or as two."""
    return unicodedata.normalize("NFC", label) if isinstance(label, str) else label


def quote(label: object) -> str:
    """Show a label in a message: text in quotes, numbers bare."""
    return f"'{label}'" if isinstance(label, str) else str(label)


def listing(labels: Iterable[object], most: int = 8) -> str:
    """Join labels for a message.

    >>> listing("abcde", most=3)
    "'a', 'b', 'c' and 2 more"
    """
    labels = list(labels)
    shown = ", ".join(quote(label) for label in labels[:most])
    return shown if len(labels) <= most else f"{shown} and {len(labels) - most} more"


def counted(number: float, noun: str) -> str:
    """A number and its noun, in the singular or the plural.

    >>> counted(1, "row"), counted(2.5, "point")
    ('1 row', '2.5 points')
    """
    return f"{number:g} {noun}{'' if number == 1 else 's'}"


def position(labels: pd.Index, label: Hashable, kind: str = "row") -> int:
    """Find the one row, column or class with this label."""
    wanted = nfc(label)
    found = [place for place, candidate in enumerate(labels.tolist()) if nfc(candidate) == wanted]
    if not found:
        raise ValueError(f"There is no {kind} {quote(label)}. Choose from {listing(labels)}.")
    if len(found) > 1:
        raise ValueError(f"More than one {kind} is called {quote(label)}. Give each its own name.")
    return found[0]
