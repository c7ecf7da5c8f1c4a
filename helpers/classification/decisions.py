"""From scores to a decision. A score is ln(pₖ fₖ(x)), give or take a term all classes share.

Every function here has the classes along its last axis, so it takes one case or a table of them.
"""

import numpy as np

from helpers.inputs import Booleans, Floats, Integers

TIE_TOLERANCE = 1e-10  # relative; far above the rounding error of float64 arithmetic
_WIDEST_TIE = 1e-4


def log(values: Floats) -> Floats:
    """The natural logarithm, with ln 0 = −∞ and no warning."""
    with np.errstate(divide="ignore"):
        return np.log(values)


def posteriors(scores: Floats, out: Floats | None = None) -> Floats:
    """P(πₖ | x) = exp(scoreₖ) / Σᵢ exp(scoreᵢ), after a shift that prevents underflow.

    >>> posteriors(np.log([0.3, 0.1]) - 5000)
    array([0.75, 0.25])
    """
    shift = scores.max(axis=-1, keepdims=True) + 1  # exp is slower if some arguments are 0
    weights: Floats = np.subtract(scores, shift, out=out)
    np.exp(weights, out=weights)
    weights /= weights.sum(axis=-1, keepdims=True)
    return weights


def expected_costs(posterior: Floats, costs: Floats) -> Floats:
    """Σᵢ P(πᵢ | x) c(k | i): the expected cost of assigning x to each class k.

    >>> expected_costs(np.array([0.75, 0.25]), np.array([[0, 1], [5, 0]]))
    array([1.25, 0.75])
    """
    return posterior @ costs


def cheapest(expected: Floats, tolerance: float = TIE_TOLERANCE) -> Booleans:
    """Mark the class of least expected cost, and any that tie with it.

    >>> cheapest(np.array([0.1 + 0.2, 0.3, 0.4]))
    array([ True,  True, False])
    """
    return np.asarray(expected <= expected.min(axis=-1, keepdims=True) * (1 + tolerance))


def best_classes(scores: Floats, costs: Floats, tolerance: float = TIE_TOLERANCE) -> Booleans:
    """The minimum-ECM rule: mark the best class for each case, and any that tie with it."""
    if are_unit_costs(costs):
        # The expected cost is then 1 − posterior, so the largest score wins.
        return np.asarray(scores >= scores.max(axis=-1, keepdims=True) - tolerance)
    return cheapest(expected_costs(posteriors(scores), costs), tolerance)


def tie_tolerance(blur: float) -> float:
    """How close two scores must be to tie, if rounding moved the data `blur` standard deviations.

    A score moves a few times as much. The cap keeps a real difference from passing as a tie.
    """
    return min(TIE_TOLERANCE + 8 * float(blur), _WIDEST_TIE)


def first_marked(marks: Booleans) -> Integers:
    """The position of each case's first mark. `argmax` is several times slower on short rows.

    >>> first_marked(np.array([[False, True, True], [True, False, False]]))
    array([1, 0])
    """
    g = marks.shape[-1]
    countdown = np.arange(g, 0, -1, dtype=np.min_scalar_type(g))
    return np.asarray(g - (marks * countdown).max(axis=-1), dtype=np.intp)


def are_unit_costs(costs: Floats) -> bool:
    """Whether every mistake costs 1."""
    return np.array_equal(costs, 1 - np.eye(len(costs)))


def threshold(priors: Floats, costs: Floats) -> float:
    """ln [c(1|2) p₂ / (c(2|1) p₁)]: the first of two classes wins where ln(f₁/f₂) reaches it.

    >>> threshold(np.array([0.8, 0.2]), np.array([[0, 1], [4, 0]]))
    0.0
    """
    for_second, for_first = costs[1, 0] * priors[1], costs[0, 1] * priors[0]
    return float(log(for_second) - log(for_first)) if for_second else -np.inf
