"""What all questions share: whose numbers they hold, how they are answered, and their marks."""

import json
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, Self, TypeAlias

from helpers.exercises.draws import Draws
from helpers.exercises.homework.records import digest
from helpers.inputs import counted, quote

Points: TypeAlias = float | Mapping[str, float]


@dataclass(frozen=True)
class Signature:
    """A student's ID and a term's word. The teacher's master has no term."""

    student: str
    term: str


@dataclass(frozen=True)
class Mark:
    """The points for one step, with the two values as a feedback page shows them."""

    step: str
    earned: float
    out_of: float
    comment: str
    given: str = ""
    expected: str = ""


@dataclass(eq=False, repr=False)
class Question(ABC):
    """One question, set for one student. `hand_in` records its values, with their faults."""

    name: str
    points: Points
    signature: Signature
    hand_in: Callable[["Question", dict[str, Any], list[str]], None]

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not re.fullmatch(r"Q\w{1,20}", self.name):
            raise ValueError(f"Name a question like 'Q7' or 'Q2b', not {quote(self.name)}.")
        for each in self.points.values() if isinstance(self.points, Mapping) else [self.points]:
            if isinstance(each, bool) or not isinstance(each, Real) or not 0 <= each < math.inf:
                raise ValueError(f"{self.name}'s points must be 0 or more, not {quote(each)}.")

    def set_for(self, signature: Signature) -> Self:
        """The same question, with another student's numbers."""
        return replace(self, signature=signature)

    @property
    def out_of(self) -> float:
        return sum(self.points.values()) if isinstance(self.points, Mapping) else self.points

    @property
    def heading(self) -> str:
        return f"{self.name}, {counted(self.out_of, 'point')}"

    @property
    def seed(self) -> str:
        return digest(json.dumps([self.signature.term, self.signature.student, self.name]))

    @property
    @abstractmethod
    def fingerprint(self) -> str:
        """Changes with the numbers that are set, and not with the wording or the points."""

    @abstractmethod
    def expected(self) -> Any:
        """The key for this student, as plain data."""

    @abstractmethod
    def mark(self, values: Mapping[str, Any]) -> list[Mark]:
        """The marks for recorded values. No marks means that a person must read the answer."""

    def __repr__(self) -> str:
        return f"{self.heading}."

    def _dice_for(self, draw: object) -> Draws:
        if not callable(draw):
            raise ValueError(
                f"{self.name} needs a function that takes `dice` and draws its numbers."
            )
        return Draws(self.seed)

    def _only_in_master(self) -> None:
        if self.signature.term:
            raise ValueError("Keys and solutions belong under the teacher's '#### Solution'.")


def shown(value: Any) -> str:
    """Plain data, short enough to read.

    >>> shown([[3.666666667, 1.0], ["A", None]])
    '[[3.6667, 1], [A, None]]'
    """
    if isinstance(value, list):
        return f"[{', '.join(map(shown, value))}]"
    return f"{value:.5g}" if isinstance(value, float) and abs(value) < 1e5 else str(value)
