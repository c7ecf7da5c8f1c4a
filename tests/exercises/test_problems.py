"""Every kind of problem: the key passes, honest hand work passes, and each slip is found."""

import json
from decimal import ROUND_HALF_EVEN, ROUND_HALF_UP
from functools import cache
from itertools import chain, cycle, islice
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import helpers as h
from helpers.exercises.draws import Draws
from helpers.exercises.forms.names import Choice, Clusters
from helpers.exercises.forms.numbers import Directions, Triangle
from helpers.exercises.slips import slips_at
from tests.exercises.by_hand import written

PINNED = json.loads(Path(__file__).with_name("pinned_problems.json").read_text(encoding="utf-8"))
every_kind = pytest.mark.parametrize("kind", h.PROBLEM_KINDS)


@cache
def problems(kind):
    return [h.problem(kind, seed) for seed in range(4)]


def hand_work(problem, halves=ROUND_HALF_UP, **planted):
    """The answers of a learner who rounds at each step, and goes on from any planted value."""
    working, values = problem.solution(), {}
    for name in working.names:
        value = planted[name] if name in planted else working.redo(name, values)
        values[name] = written(value, halves)
    return {part.name: part.form.write(values[part.name]) for part in problem.parts}


def spoiled(part, key):
    """A wrong value of the right form."""
    if isinstance(part.form, Choice):
        return next(option for option in part.form.options if option != key)
    if isinstance(part.form, Clusters):
        rotations = (np.roll(key, shift) for shift in range(1, len(key)))
        return next(x for x in rotations if ((x[:, None] == x) != (key[:, None] == key)).any())
    if isinstance(part.form, Triangle | Directions):
        return key * 1.25
    return key + np.where(np.asarray(key) < 0, -0.5, 0.5) + 0.1 * np.asarray(key)


def test_draws_are_sha256():
    # printf '0:abc' | sha256sum, and so on, each modulo 1000
    assert Draws("abc").integers(0, 999, 3).tolist() == [127, 152, 321]


@every_kind
def test_a_seed_gives_the_same_problem_for_ever(kind):
    """Saved homework depends on this. If it fails, undo the change and add a new kind instead."""
    for seed, (fingerprint, key) in PINNED[kind].items():
        problem = h.problem(kind, seed)
        assert problem.fingerprint == fingerprint
        assert problem.mark(key).is_right


def test_dice_take_numpy_bounds_and_choose_by_position():
    assert Draws("abc").integer(np.int64(0), np.int64(999)) == 127
    assert Draws("abc").choice(pd.Series(range(1000), index=range(5, 1005))) == 127


@pytest.mark.parametrize(
    "draw", [lambda d: d.integer(5, 1), lambda d: d.choice([]), lambda d: d.sample("ab", 3)]
)
def test_an_impossible_draw_is_refused(draw):
    with pytest.raises(ValueError, match=r"no whole number|Cannot draw"):
        draw(Draws("abc"))


def test_a_seed_has_one_spelling():
    def fingerprint(seed):
        return h.problem("moments", seed).fingerprint

    assert fingerprint(7) == fingerprint(" 7 ") == fingerprint(np.int64(7)) != fingerprint("007")
    assert fingerprint("HÀ01") == fingerprint("ha\u030001")


@pytest.mark.parametrize("seed", [None, ..., 1.5, True, " "])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(ValueError, match="whole number or some text"):
        h.problem("moments", seed)


def test_an_unknown_kind_or_step_is_refused_with_the_choices():
    with pytest.raises(ValueError, match="'k-means'"):
        h.problem("kmeans")
    with pytest.raises(ValueError, match="'mean', 'products'"):
        h.problem("moments").check(means=[1, 2])
    with pytest.raises(ValueError, match="as a dict by step name"):
        h.problem("moments").mark(None)


def the_key_passes_also_after_being_saved(drawn):
    for problem in drawn:
        saved = {name: problem.read(name, value) for name, value in problem.key.items()}
        assert problem.mark(json.loads(json.dumps(saved, allow_nan=False))).is_right
    asked = {tuple((part.name, str(part.form)) for part in problem.parts) for problem in drawn}
    assert len(asked) == 1


def honest_hand_work_passes_whole_or_one_step_alone(drawn):
    for problem, halves in zip(drawn, cycle([ROUND_HALF_EVEN, ROUND_HALF_UP])):
        answers = hand_work(problem, halves)
        assert problem.mark(answers).is_right, problem.seed
        for name, answer in answers.items():
            assert problem.mark({name: answer})[name].verdict == "right", (problem.seed, name)


def a_mistake_in_any_step_is_located_there_and_costs_once(drawn):
    for problem in drawn:
        key = problem.key
        for part in problem.parts:
            wrong = spoiled(part, problem.solution()[part.name])
            alone = problem.mark(key | {part.name: part.form.write(wrong)})
            assert [m.step for m in alone.marks if not m.earns_credit] == [part.name], problem.seed
            if not isinstance(part.form, Clusters):  # shuffled clusters lead nowhere
                carried = problem.mark(hand_work(problem, **{part.name: wrong}))
                lost = [mark.step for mark in carried.marks if not mark.earns_credit]
                assert lost == [part.name], problem.seed


def every_screened_slip_is_marked_wrong_and_recognized(drawn):
    tried = 0
    for problem in drawn:
        working = problem.solution()
        for part in problem.parts:
            for hint, value in slips_at(working, part.name, working.values, screened_only=True):
                mark = problem.mark({part.name: part.form.write(written(value))})[part.name]
                assert (mark.verdict, bool(mark.slip)) == ("wrong", True), (problem.seed, hint)
                tried += 1
    assert tried >= len(drawn)


PROMISES = [
    the_key_passes_also_after_being_saved,
    honest_hand_work_passes_whole_or_one_step_alone,
    a_mistake_in_any_step_is_located_there_and_costs_once,
    every_screened_slip_is_marked_wrong_and_recognized,
]


@every_kind
@pytest.mark.parametrize("promise", PROMISES)
def test_a_few_seeds(kind, promise):
    promise(problems(kind))


@pytest.mark.slow
@every_kind
def test_200_seeds_keep_the_promises_and_a_kind_has_a_thousand_problems(kind):
    """One test, so that each problem is drawn once however the tests are shared among cores."""
    supply = (h.problem(kind, seed) for seed in range(5000))
    drawn = list(islice(supply, 200))
    for promise in PROMISES:
        promise(drawn)
    seen = set()
    for problem in chain(drawn, supply):
        seen.add(problem.fingerprint)
        if len(seen) == 1000:
            return
    pytest.fail(f"only {len(seen)} problems")


@every_kind
def test_blanks_and_junk_never_raise_or_earn_credit(kind):
    problem = problems(kind)[0]
    for blank in (None, ..., "", " ... "):
        report = problem.mark(dict.fromkeys(problem.names, blank))
        assert {mark.verdict for mark in report.marks} == {"missing"}
    for junk in ("1 + one", [], [[]], {}, {"a": 1}, [[1], [2, [3]], "x"], 10**400, np.nan, 1j, len):
        report = problem.mark(dict.fromkeys(problem.names, junk))
        assert {mark.verdict for mark in report.marks} == {"unreadable"}, junk


@every_kind
def test_wild_answers_of_the_right_form_never_raise(kind):
    problem, rng = problems(kind)[0], np.random.default_rng(0)
    for _ in range(12):
        answers = {}
        for part in problem.parts:
            key = problem.solution()[part.name]
            if isinstance(part.form, Clusters):
                key = rng.permutation(key)
            elif not isinstance(part.form, Choice):
                key = key * rng.choice([0, -1, 1e-200, 1e200, 3])
            answers[part.name] = part.form.write(key) if rng.random() < 0.8 else None
        report = problem.mark(answers)
        assert [mark.step for mark in report.marks] == problem.names
        assert not report.is_right


@every_kind
def test_statement_and_solution_render(kind):
    problem = problems(kind)[0]
    assert all(f"`{name}`" in problem.to_markdown() for name in problem.names)
    assert "`" not in problem.to_markdown(for_paper=True)
    assert "\\" not in repr(problem)
    assert problem.solution().to_markdown()


def test_k_means_needs_more_than_one_round():
    for problem in problems("k-means"):
        assert problem.key["G0"] != problem.key["G1"] == problem.key["G2"]
