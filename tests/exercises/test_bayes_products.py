from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP
from functools import partial, reduce

import numpy as np
import pytest

import helpers as h
from tests.exercises.by_hand import written

X, Y = np.array([[1, 1], [2, 3], [3, 2], [2, 5], [3, 4], [4, 6]]), list("aaabbb")


def in_turn(terms, r):
    return reduce(lambda a, b: r(a * b), terms)


# p is the priors, f a row for each factor, and r rounds.
HABITS = {
    "prior first": lambda p, f, r: in_turn([r(p), *r(f)], r),
    "prior last": lambda p, f, r: in_turn([*r(f), r(p)], r),
    "in pairs": lambda p, f, r: r(r(r(p) * r(f[0])) * r(r(f[1]) * r(f[2]))),
    "likelihood as a fraction": lambda p, f, r: r(p * r(f.prod(axis=0))),
    "prior as a fraction": lambda p, f, r: in_turn([p, *r(f)], r),
}


@pytest.mark.parametrize("kind", ["naive-bayes", "words"])
@pytest.mark.parametrize("habit", HABITS.values(), ids=HABITS)
@pytest.mark.parametrize("halves", [ROUND_HALF_UP, ROUND_HALF_EVEN])
def test_a_product_may_be_rounded_on_the_way(kind, habit, halves):
    for seed in range(20):
        problem = h.problem(kind, seed)
        values = problem.solution().values
        factors = np.repeat(values["factors"], values["powers"].astype(int), axis=0)
        products = habit(values["priors"], factors, partial(written, halves=halves))
        assert problem.check(products=products)["products"].verdict == "right", seed


def test_a_power_may_be_rounded_first():
    for seed in range(20):
        problem = h.problem("words", seed)
        values = problem.solution().values
        powers = written(written(values["factors"]) ** values["powers"][:, None])
        products = in_turn([written(values["priors"]), *powers], written)
        assert problem.check(products=products)["products"].verdict == "right", seed


def test_the_prior_may_come_after_many_factors():
    rng = np.random.default_rng(0)
    for _ in range(10):
        model = h.NaiveBayes().fit(rng.random((13, 6)) < 0.8, [0] * 6 + [1] * 7)
        working = h.explain(model, [True] * 6)
        products = HABITS["prior last"](working["priors"], working["factors"], written)
        assert h.check(working, products=products)["products"].verdict == "right"


def test_a_factor_from_the_other_class_does_not_pass_for_rounding():
    # The key is 0.081 and 0.0292. These have 0.6 and 0.57 the wrong way round.
    report = h.problem("naive-bayes", 17).check(products=[0.078, 0.0319])
    assert report["products"].verdict == "wrong"


@pytest.mark.parametrize(("units", "case"), [([1e-7, 1e7], [2.5, 3]), ([1, 1], [10, 3])])
def test_tiny_numbers_are_not_taken_for_zero(units, case):
    working = h.explain(h.NaiveBayes().fit(X * units, Y), np.multiply(case, units))
    three_figures = [float(f"{product:.3g}") for product in working["products"]]
    assert h.check(working, products=three_figures)["products"].verdict == "right"
    assert h.check(working, products=[0, 0])["products"].verdict == "wrong"
