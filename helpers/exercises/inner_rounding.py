"""Steps in which people round on the way, and so end a little farther from the key."""

from collections.abc import Callable, Iterator, Sequence
from functools import reduce
from typing import Any

import numpy as np

from helpers.exercises.forms.form import Form
from helpers.exercises.forms.numbers import last_place
from helpers.inputs import Floats, blocks
from helpers.working.record import Values

# These steps have a part that people round, such as 19/40 in the F statistic.
_SHARE_ALLOWED = {"root": 0.012, "f_statistic": 0.012, "threshold": 0.02, "expected_cost": 0.02}
_MOST_BY_HAND = 20  # factors of one product


def was_rounded_inside(name: str, form: Form, value: Any, copies: Sequence[Values]) -> bool:
    """Whether rounding inside the step could have led to this value.

    `copies` are the learner's values: first with every digit, and then as they were written down.
    """
    if name == "products" and "powers" in copies[0]:
        return any(form.agrees(value, products) for products in _bayes_products(form, copies))
    if name not in _SHARE_ALLOWED:
        return False
    right = copies[0][name]
    allowed = _SHARE_ALLOWED[name] * np.abs(right) + last_place(right)
    return bool(np.all(np.abs(value - right) <= allowed))


def _bayes_products(form: Form, copies: Sequence[Values]) -> Iterator[Floats]:
    """Prior times factors, by each habit of rounding. One habit must explain every class.

    A margin wide enough for them all would also let real mistakes through.
    """
    exact, powers = copies[0], copies[0]["powers"]
    if powers.sum() > _MOST_BY_HAND:
        return
    has_repeats = (powers != 1).any() and not (powers % 1).any()

    def halves_up(numbers: Floats) -> Any:
        return form.roundings(numbers)[0]

    def halves_to_even(numbers: Floats) -> Any:
        return form.roundings(numbers)[1]

    for values in copies:
        for rounded in (halves_up, halves_to_even):
            pairs = zip(values["factors"], powers, strict=True)
            layouts = [[row if power == 1 else rounded(row**power) for row, power in pairs]]
            if has_repeats:  # a square may also be multiplied in as two factors
                layouts.append(list(np.repeat(values["factors"], powers.astype(int), axis=0)))
            for factors in layouts:
                yield from _groupings(values["priors"], factors, rounded)
                if values is not exact:
                    yield from _groupings(exact["priors"], factors, rounded)


def _groupings(
    priors: Floats, factors: list[Floats], rounded: Callable[[Floats], Floats]
) -> Iterator[Floats]:
    def in_turn(terms: list[Floats]) -> Floats:
        return reduce(lambda product, term: rounded(product * term), terms)

    terms = [priors, *factors]
    yield in_turn(terms)
    yield in_turn([*factors, priors])
    yield in_turn([in_turn(terms[pair]) for pair in blocks(len(terms), height=2)])
    yield in_turn([rounded(np.prod(factors, axis=0)), priors])
