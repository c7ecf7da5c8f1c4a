"""Answers that are numbers, and how closely they must agree."""

from dataclasses import KW_ONLY, dataclass
from math import prod
from typing import Any

import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist

from helpers.exercises.entry import read_numbers
from helpers.exercises.forms.form import Form
from helpers.inputs import Booleans, Floats
from helpers.working.notation import without_dust

# Just under one unit, so that 3.66 passes for 11/3 and 1.51 does not pass for 1.5. The odd digits
# keep tidy numbers off the edge, where platforms could disagree.
_UNITS_ALLOWED = 0.98765
_MOST_DRIFT = 0.051234
_DUST = 1e-12
_MORE_DIGITS = "It is close. Keep two decimals, or three figures of a number below 0.1."


def last_place(values: Any, dust: float = _DUST) -> Floats:
    """The unit that hand work is rounded to: 0.01, or the third figure of a number below 0.1.

    >>> last_place([3.2016, 0.06493]).tolist()
    [0.01, 0.0001]
    """
    sizes = np.abs(without_dust(np.where(np.isfinite(values), values, 0)))
    # A zero has no third figure, so it borrows the largest entry's.
    sizes = np.where(sizes > dust, sizes, sizes.max(initial=1000 * dust))
    places = np.floor(np.log10(sizes) + 1e-9)
    return np.where(places >= -1, 0.01, 10.0 ** (places - 2))


def _is_over_rounded(value: Any, expected: Any) -> bool:
    """Whether a value is the expected one to too few decimals, as 0.03 is for 0.025."""
    error = np.abs(value - expected).max()
    return error <= np.abs(expected).max() / 4 and any(
        np.allclose(value, np.round(value, n), atol=0) and error < 0.501 / 10**n for n in (1, 2, 3)
    )


@dataclass(frozen=True)
class Numbers(Form):
    """A number, a vector or a matrix.

    `units` is how far the last place may be off: more than 1 where a step rounds several times.
    With `gaps`, an entry may be left out. A number below `dust` is taken for 0.
    """

    shape: tuple[int, ...] = ()
    _: KW_ONLY
    units: float = 1
    gaps: bool = False
    dust: float = _DUST

    def __str__(self) -> str:
        if prod(self.shape) == 1:
            return "a number"
        *outer, columns = (length for length in self.shape if length > 1)
        if not outer:
            return f"a list of {columns} numbers" + ", with '-' for none" * self.gaps
        rows = f"{outer[-1]} rows of {columns} numbers"
        return f"{outer[0]} matrices, each {rows}" if len(outer) > 1 else rows

    def read(self, answer: Any) -> Any:
        fault = ""
        # The two readings of "1,5" differ in length, so at most one of them fits.
        for decimal_commas in (False, True):
            try:
                numbers = self._fit(read_numbers(answer, decimal_commas=decimal_commas))
            except ValueError as error:
                fault = f"{error} "
                continue
            if numbers is not None and (self.gaps or np.isfinite(numbers).all()):
                return numbers if self.shape else float(numbers)
            fault = "" if numbers is None else "Part of it is blank, or not finite. "
        raise ValueError(f"{fault}Give {self}.")

    def write(self, value: Any) -> Any:
        return np.where(np.isfinite(value), np.asarray(value, float), np.array(None)).tolist()

    def arrange(self, value: Any, like: Any) -> Any:
        return np.where(np.isfinite(value) | np.isfinite(like), value, like) if self.gaps else value

    def roundings(self, value: Any) -> tuple[Any, Any]:
        unit = last_place(value, self.dust)
        # Rounding first makes a half exact, so that it goes the same way on every platform.
        units = np.rint(np.abs(without_dust(value)) / unit * 1e6) / 1e6
        return np.sign(value) * np.floor(units + 0.5) * unit, np.sign(value) * np.rint(units) * unit

    def agrees(self, value: Any, expected: Any, by_hand: Any = None) -> bool:
        value = self.arrange(value, expected)
        if by_hand is None or np.array_equal(by_hand, expected):
            return bool(self._close(value, expected).all())
        by_hand = self.arrange(by_hand, expected)
        most = _MOST_DRIFT * np.abs(expected).max(initial=0, where=np.isfinite(expected))
        close = self._close(value, expected, np.fmin(np.abs(by_hand - expected), most))
        return bool(close.all() or (close | self._close(value, by_hand)).all())

    def shows_slip(self, value: Any, slipped: Any, expected: Any) -> bool:
        if self.agrees(value, slipped):
            return True
        if len(self.shape) != 2:
            return False
        value = self.arrange(value, expected)
        rows = self._close(value, slipped).all(axis=1) | self._close(value, expected).all(axis=1)
        return bool(rows.all())

    def hint(self, value: Any, expected: Any, slip: str = "") -> str:
        is_rough = _is_over_rounded(self.arrange(value, expected), expected)
        advice = _MORE_DIGITS if is_rough and not slip else slip
        return f"{self.locate(value, expected)} {advice}".strip()

    def locate(self, value: Any, expected: Any) -> str:
        """Point at the first wrong part."""
        wrong = np.argwhere(np.squeeze(~self._close(value, self.arrange(expected, value)))) + 1
        if not wrong.size:
            return ""
        axes = ["entry"] if wrong.shape[1] == 1 else ["matrix", "row", "column"][-wrong.shape[1] :]
        place = ", ".join(f"{axis} {i}" for axis, i in zip(axes, wrong[0], strict=False))
        return f"Look at {place}{' first' if len(wrong) > 1 else ''}."

    def _close(self, value: Any, expected: Any, slack: Any = 0) -> Booleans:
        allowed = _UNITS_ALLOWED * self.units * last_place(expected, self.dust) + slack
        with np.errstate(invalid="ignore"):
            is_near = np.abs(value - expected) <= allowed
        return np.asarray(is_near | ~(np.isfinite(value) | np.isfinite(expected)))

    def _fit(self, lists: Any) -> Floats | None:
        try:
            numbers = np.array(lists, dtype=float).squeeze()
        except ValueError:
            return None
        wanted = tuple(length for length in self.shape if length != 1)
        if numbers.shape != wanted and numbers.shape == wanted[::-1]:
            numbers = numbers.T
        stacked = (prod(wanted[:-1]), *wanted[-1:])
        fits = numbers.shape in (wanted, stacked, (prod(wanted),))
        return numbers.reshape(self.shape) if fits else None


@dataclass(frozen=True)
class AnyOrder(Numbers):
    """Numbers whose rows may come in any order, such as one row a cluster."""

    row: str = ""

    def arrange(self, value: Any, like: Any) -> Any:
        rows = (np.reshape(each, (len(like), -1)) for each in (like, value))
        return np.asarray(value)[linear_sum_assignment(cdist(*rows, "cityblock"))[1]]

    def locate(self, value: Any, expected: Any) -> str:
        if not self.row:
            return super().locate(value, expected)
        right = self._close(value, self.arrange(expected, value)).all(axis=1)
        return f"Look at {self.row} {right.argmin() + 1}."


class Directions(Numbers):
    """Eigenvectors, one a column, in any order and with either sign."""

    def arrange(self, value: Any, like: Any) -> Any:
        value = value[:, linear_sum_assignment(-np.abs(like.T @ value))[1]]
        return value * np.where((value * like).sum(axis=0) < 0, -1, 1)


class Triangle(Numbers):
    """A distance matrix, whole or as its lower triangle, with the clusters in any order."""

    def __str__(self) -> str:
        return f"a {self.shape[0]} × {self.shape[0]} distance matrix, or its lower triangle"

    def arrange(self, value: Any, like: Any) -> Any:
        order = linear_sum_assignment(cdist(np.sort(like), np.sort(value), "cityblock"))[1]
        return min(value, value[np.ix_(order, order)], key=lambda D: np.abs(D - like).sum())

    def shows_slip(self, value: Any, slipped: Any, expected: Any) -> bool:
        return self.agrees(value, slipped)

    def locate(self, value: Any, expected: Any) -> str:
        return Numbers(self.shape).locate(np.tril(value), np.tril(self.arrange(expected, value)))

    def _fit(self, lists: Any) -> Floats | None:
        rows = lists if isinstance(lists, list) else [lists]
        cells = np.concatenate([np.empty(0), *map(np.ravel, rows)])
        size = self.shape[0]
        for filled in (np.tri(size, k=-1), np.tri(size), np.ones(self.shape)):
            if len(cells) == filled.sum():
                square = np.zeros(self.shape)
                square[filled > 0] = cells
                square = np.where(square == 0, square.T, square)
                is_distance = np.array_equal(square, square.T) and not square.diagonal().any()
                return square if is_distance else None
        return None


class ClusterNumbers(Numbers):
    """Clusters as the board numbers them, from 1. The value counts from 0."""

    def read(self, answer: Any) -> Any:
        return super().read(answer) - 1

    def write(self, value: Any) -> Any:
        return super().write(value + 1)
