"""Marking a learner's steps against a working, and against their own earlier values."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal, TypeAlias

import numpy as np

from helpers.exercises.entry import is_blank
from helpers.exercises.forms.numbers import Numbers
from helpers.exercises.inner_rounding import was_rounded_inside
from helpers.exercises.papers import Papers, redo
from helpers.exercises.slips import slips_at
from helpers.exercises.steps import form_of, wins_a_tie
from helpers.inputs import as_choice
from helpers.working.blocks import Text
from helpers.working.record import Values, Working, explain

Verdict: TypeAlias = Literal["right", "carried", "wrong", "unreadable", "missing"]

_WORDS = {
    "right": "right.",
    "carried": "right, given your earlier values.",
    "wrong": "wrong.",
    "unreadable": "could not be read.",
    "missing": "not answered.",
}


@dataclass(frozen=True)
class Mark:
    """The verdict on one step. "carried" is right work from the learner's own wrong values.

    `hint` never holds the answer. `slip` is the part of it that names a recognized slip.
    """

    step: str
    verdict: Verdict
    hint: str = ""
    slip: str = ""

    @property
    def earns_credit(self) -> bool:
        return self.verdict in ("right", "carried")

    @property
    def comment(self) -> str:
        return f"{_WORDS[self.verdict]} {self.hint}".strip()

    def __str__(self) -> str:
        return f"{self.step}: {self.comment}"


@dataclass(frozen=True, repr=False)
class Report:
    """The marks of all the steps, in order. `report[step]` is one of them."""

    marks: Sequence[Mark]

    def __getitem__(self, step: str) -> Mark:
        marks = {mark.step: mark for mark in self.marks}
        return marks[as_choice(step, marks.keys(), "The step")]

    @property
    def first_wrong(self) -> Mark | None:
        return next((m for m in self.marks if m.verdict in ("wrong", "unreadable")), None)

    @property
    def is_right(self) -> bool:
        """Whether every step is answered, and right."""
        return all(mark.verdict == "right" for mark in self.marks)

    def to_markdown(self) -> str:
        summary, *lines = (Text(line).markdown() for line in self._lines())
        return "\n".join([f"**{summary}**", "", *(f"- {line}" for line in lines)]).strip()

    def __repr__(self) -> str:
        return "\n  ".join(self._lines())

    def _repr_markdown_(self) -> str:
        return self.to_markdown()

    def _lines(self) -> list[str]:
        answered = [str(mark) for mark in self.marks if mark.verdict != "missing"]
        left = ", ".join(mark.step for mark in self.marks if mark.verdict == "missing")
        if first := self.first_wrong:
            fault = "wrong step" if first.verdict == "wrong" else "step to fix"
            return [f"The first {fault} is {first.step}.", *answered]
        if not answered:
            return [f"Nothing to check yet. Fill in any of: {left}."]
        summary = f"Right so far. Not answered: {left}." if left else "Every step is right."
        return [summary, *answered]


def check(result: object, /, **steps: Any) -> Report:
    """Check hand work on your own numbers: any steps of `explain(result)`, or of a `Working`.

    >>> from helpers import moments
    >>> check(moments([[1], [2], [6]]), mean=3, covariance="14/3").first_wrong.slip
    'It looks divided by n. A sample covariance divides by n − 1.'
    """
    working = result if isinstance(result, Working) else explain(result)
    return mark(working, steps, working.names)


def mark(working: Working, answers: Mapping[str, Any], asked: Sequence[str]) -> Report:
    """Mark the steps in `asked`. A step that is left out is done for the learner."""
    for name in answers:
        as_choice(name, asked, "A step")
    given = {name: answer for name, answer in answers.items() if not is_blank(answer)}
    with np.errstate(all="ignore"):  # a learner's values may divide by zero
        marks = {mark.step: mark for mark in islice(_follow(working, given), len(given))}
    return Report([marks.get(name, Mark(name, "missing")) for name in asked])


def _follow(working: Working, answers: Mapping[str, Any]) -> Iterator[Mark]:
    """Mark each answer, going through the steps as the learner did on copies of the values.

    Each copy takes on the learner's mistakes. `exact` keeps every digit, as a calculator's memory
    does, and the `papers` go on from what was written down. Honest work lies near one of them.
    """
    exact, papers = dict(working.values), Papers(working)
    has_slipped = False
    for name in working.names:
        form = form_of(working, name)
        exact[name] = expected = redo(working, name, exact)
        by_hand = papers.work_out(name, form)
        if name not in answers:
            continue
        try:
            typed = form.read(answers[name])
        except ValueError as error:
            yield Mark(name, "unreadable", str(error))
            continue
        value = form.arrange(typed, expected)
        follows = any(form.agrees(value, expected, rough) for rough in by_hand)
        is_sound, slip = follows or wins_a_tie(working, name, value, exact), ""
        if not is_sound:
            copies = [exact, *papers.copies]
            slip = _slip_in(working, name, typed, copies)
            is_sound = not slip and was_rounded_inside(name, form, value, copies)
        if (is_sound and not has_slipped) or form.agrees(value, working[name]):
            yield Mark(name, "right")
        elif is_sound:
            yield Mark(name, "carried")
        else:
            yield Mark(name, "wrong", form.hint(typed, expected, slip), slip)
            has_slipped = True
            if isinstance(form, Numbers) and not np.any(value):
                continue  # zeros would make every later step trivially "carried"
        papers.write(name, form.roundings(value)[0], value)  # one may write 3/7 and go on from 0.43
        if not (follows and isinstance(form, Numbers)):
            exact[name] = value


def _slip_in(working: Working, name: str, typed: Any, copies: Sequence[Values]) -> str:
    """Name the slip that gives this value, from the learner's own earlier values or the key's."""
    form, expected = form_of(working, name), copies[0][name]
    slips = (slip for each in [*copies, working.values] for slip in slips_at(working, name, each))
    return next((hint for hint, slipped in slips if form.shows_slip(typed, slipped, expected)), "")
