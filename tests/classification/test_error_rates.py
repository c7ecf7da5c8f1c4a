from copy import deepcopy

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.feature_selection import SelectKBest
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from helpers.classification import LDA, QDA, DensityRule, error_rates
from helpers.classification.confusion import ErrorRate
from helpers.classification.error_rates import error_rate
from helpers.classification.naive_bayes import NaiveBayes
from helpers.classification.roc_curves import roc
from helpers.data import load
from tests.reference import from_r
from tests.storage import every_storage

EIGHT = pd.DataFrame({"x": [5, 5, 5, 7, 3, 3, 10, 10]}), list("aaaabbbb")


def numbers_and_classes(name):
    table = load(name)
    return table.select_dtypes("number"), table[{"wine": "cultivar", "hsb": "program"}[name]]


@pytest.mark.parametrize("name", ["wine", "hsb"])
@pytest.mark.parametrize("kind", [LDA, QDA])
def test_matches_mass(name, kind):
    X, y = numbers_and_classes(name)
    expected = from_r("error_rates")[name][kind.__name__]
    for method in ("apparent", "leave-one-out"):
        result = error_rate(kind(), X, y, method)
        assert result.confusion.to_numpy().tolist() == expected[method]
    assert_allclose(result.posterior.iloc[::5], expected["posterior"], rtol=1e-8)


@pytest.mark.parametrize("kind", [LDA, QDA, NaiveBayes])
def test_the_closed_form_equals_n_folds_and_refits_by_hand(kind):
    X, y = (part.iloc[:24] for part in numbers_and_classes("hsb"))
    X, model = X[["math", "read"]], kind(costs={("general", "academic"): 4})
    closed, folded = error_rate(model, X, y), error_rate(model, X, y, "k-fold", folds=len(X))
    fixed = clone(model).set_params(priors=y.value_counts(normalize=True))
    by_hand = [fixed.fit(X.drop(i), y.drop(i)).predict(X.loc[[i]]).item() for i in X.index]
    assert closed.cases["assigned"].tolist() == by_hand
    assert_allclose(closed.posterior, folded.posterior, rtol=1e-9)
    assert closed.misclassified.index.equals(X.index[y != by_hand])


@every_storage
def test_priors_stay_as_in_the_full_fit(store):
    assert error_rate(LDA(), store(EIGHT[0]), EIGHT[1]).errors == 5


@pytest.mark.parametrize(
    ("x", "wrong"), [([1, 2, 6, 8, 10, 12], [2]), ([1, 4, 7, 8, 9, 16], [2, 3])]
)
def test_the_hand_examples_of_the_lesson(x, wrong):
    assert error_rate(LDA(), x, list("aaabbb"), "apparent").errors == 0
    assert error_rate(LDA(), x, list("aaabbb")).misclassified.index.tolist() == wrong


def test_a_short_refit_is_silent_and_a_long_one_shows_progress(capsys, monkeypatch):
    model = make_pipeline(StandardScaler(), LDA())
    monkeypatch.setattr(error_rates, "QUIET_SECONDS", 3600)
    assert error_rate(model, EIGHT[0].to_dict("list"), EIGHT[1]).errors == 5
    assert capsys.readouterr() == ("", "")
    monkeypatch.setattr(error_rates, "QUIET_SECONDS", 0)
    error_rate(model, *EIGHT)
    assert "Refitting" in capsys.readouterr().err


def test_a_pipeline_is_refitted_whole():
    X, y = np.random.default_rng(0).normal(size=(60, 1000)), np.arange(60) % 2
    honest = error_rate(make_pipeline(SelectKBest(k=10), LDA()), X, y, "k-fold")
    leaky = error_rate(LDA(), SelectKBest(k=10).fit_transform(X, y), y, "k-fold")
    assert leaky.rate < 0.2 < 0.35 < honest.rate


@pytest.mark.parametrize("kind", ["multinomial", "bernoulli"])
def test_counting_words_first_leaks_nothing(kind):
    austen = load("austen").iloc[::75]
    texts, y, model = austen["text"], austen["novel"], NaiveBayes(kind)
    counter = CountVectorizer(binary=kind == "bernoulli")
    refitted = error_rate(make_pipeline(counter, model), texts, y)
    closed = error_rate(model, counter.fit_transform(texts), y)
    assert_allclose(closed.posterior, refitted.posterior, rtol=1e-8)
    assert refitted.cases.index.equals(austen.index)


def test_folds_are_seeded():
    X, y = numbers_and_classes("hsb")
    first, again, other = (error_rate(LDA(), X, y, "k-fold", folds=3, seed=s) for s in (0, 0, 1))
    assert first.posterior.equals(again.posterior)
    assert not first.posterior.equals(other.posterior)


@pytest.mark.parametrize("method", ["apparent", "leave-one-out", "k-fold"])
def test_tables_follow_category_order_and_the_model_is_untouched(method):
    y, model = pd.Categorical(list("llllhhhh"), ["l", "unused", "h"]), LDA()
    result = error_rate(model, [1, 2, 3, 9, 8, 9, 10, 11], y, method, folds=8)
    assert result.confusion.index.tolist() == ["l", "h"]
    assert result.confusion.to_numpy().tolist() == [[3, 1], [0, 4]]
    assert not hasattr(model, "class_names_")


@pytest.mark.parametrize("kind", [LDA, QDA, NaiveBayes])
@pytest.mark.parametrize("method", ["leave-one-out", "k-fold", "test"])
def test_a_fitted_model_and_its_result_do_not_change_each_other(kind, method):
    x, y = np.array([1, 2, 3, 9, 8, 9, 10, 11]), list("aaaabbbb")
    model = kind().fit([*x, 20], [*y, "b"])
    before = model.posterior(x)
    untouched, result = (error_rate(m, x, y, method, folds=4) for m in (deepcopy(model), model))
    assert model.posterior(x).equals(before)
    model.set_params(priors={"a": 0.9, "b": 0.1}, costs={("a", "b"): 7}).fit(-x, y)
    assert result.posterior.equals(untouched.posterior)
    assert result.expected_cost == untouched.expected_cost


@pytest.mark.parametrize(
    "rule",
    [LDA.from_moments({"b": 2, "a": 6}, 1), DensityRule({"b": stats.norm(2), "a": stats.norm(6)})],
)
def test_a_given_rule_is_never_refitted(rule):
    for method in ("apparent", "test"):
        assert error_rate(rule, *EIGHT, method).confusion.to_numpy().tolist() == [[2, 2], [0, 4]]
    for method in ("leave-one-out", "k-fold"):
        with pytest.raises(ValueError, match="given, not fitted"):
            error_rate(rule, *EIGHT, method)


def test_a_test_set_may_lack_a_class_but_not_add_one():
    model = LDA().fit([1, 2, 3, 7, 8, 9], list("aaabbb"))
    result = error_rate(model, [4, 6, 9], list("bbb"), "test")
    assert result.confusion.to_numpy().tolist() == [[0, 0], [1, 2]]
    with pytest.raises(ValueError, match="No row is in class 'a'"):
        _ = result.expected_cost
    with pytest.raises(ValueError, match="no class 'c'"):
        error_rate(model, [4], ["c"], "test")
    with pytest.raises(NotFittedError):
        error_rate(LDA(), *EIGHT, "test")


def test_apparent_does_not_quietly_refit_a_model_to_other_rows():
    assert error_rate(LDA().fit(*EIGHT), *EIGHT, "apparent").errors == 3
    with pytest.raises(ValueError, match="fitted to other data"):
        error_rate(LDA().fit(EIGHT[0] + 1, EIGHT[1]), *EIGHT, "apparent")


@pytest.mark.parametrize(
    ("model", "X", "y", "options", "message"),
    [
        (LDA(), [1, 2, 3, 9], "aaab", {}, "row 3 empties class 'b'"),
        (make_pipeline(LDA()), [1, 2, 3, 9], "aaab", {}, "Row 3 .* Class 'b' is empty"),
        (LDA(), [1, 2, 3, 4, 9], "aaaab", {"method": "k-fold", "folds": 2}, "'b' is empty"),
        (QDA(), *EIGHT, {}, "Row 3 of class 'a' cannot be left out.*constant"),
        (NaiveBayes(), *EIGHT, {}, "Row 3 of class 'a' cannot be left out.*constant"),
        (NaiveBayes(), [1, 2, 4, 8, 9], "aaabb", {}, "Row 3 .*fewer than two"),
        (LDA(), *EIGHT, {"method": "k-fold"}, "8 rows cannot fill 10 folds"),
        (LDA(), *EIGHT, {"method": "k-fold", "folds": 1}, "at least 2"),
        (LDA(), *EIGHT, {"method": "loo"}, "must be one of"),
        (LDA(), [1, 2], "aa", {}, "at least two classes"),
        (LDA, *EIGHT, {}, "with parentheses"),
        (StandardScaler(), *EIGHT, {}, "must be a rule"),
    ],
)
def test_refusals(model, X, y, options, message):
    with pytest.raises(ValueError, match=message):
        error_rate(model, X, list(y), **options)


def test_rates_of_a_given_table():
    table = pd.DataFrame({"well": [2, 9], "ill": [8, 1]}, ["ill", "well"])
    result = ErrorRate(table, priors={"well": 0.9, "ill": 0.1}, costs={("ill", "well"): 20})
    assert (result.errors, result.size, result.rate) == (3, 20, 0.15)
    assert result.class_rates.to_dict() == {"ill": 0.2, "well": 0.1}
    assert result.weighted_rate == pytest.approx(0.11)
    assert result.expected_cost == pytest.approx(0.49)
    assert_allclose(result.interval(), from_r("error_rates")["wilson"])


@pytest.mark.parametrize(
    ("table", "classes", "message"),
    [
        ([[1, 2, 3], [4, 5, 6]], None, "a row and a column for each class"),
        ([[0.5, 0.5], [0, 1]], None, "whole numbers"),
        ({"a": [3, 1], "b": [0, 4]}, None, "rows or columns"),
        ([[0, 0], [0, 0]], None, "not all 0"),
        ([[1, 0], [0, 1]], ["a", "a"], "twice"),
        (pd.crosstab(pd.Series([1, 2]), pd.Series([1, 2]), margins=True), None, "is a total"),
        (pd.DataFrame(np.eye(2), ["a", "b"], ["a", "c"]), None, "no column 'b'"),
    ],
)
def test_bad_tables_are_refused(table, classes, message):
    with pytest.raises(ValueError, match=message):
        ErrorRate(table, classes)


def test_the_area_counts_the_pairs_in_the_right_order():
    X, y = numbers_and_classes("hsb")
    gaps = np.subtract.outer(*(X["math"][(y == "academic") == side].to_numpy() for side in (1, 0)))
    assert roc(X["math"], y, "academic").area == pytest.approx(np.mean(np.sign(gaps) + 1) / 2)


def test_roc_takes_the_positive_class_from_a_table_of_posteriors():
    posterior = pd.DataFrame({0: [0.1, 0.4, 0.3, 0.8], 1: [0.9, 0.6, 0.7, 0.2]})
    points = roc(posterior, [1, 1, 0, 0], positive=1).points
    assert points.to_numpy().tolist() == [[0, 0], [0, 0.5], [0.5, 0.5], [0.5, 1], [1, 1]]
    with pytest.raises(ValueError, match="Every row is in class 1"):
        roc(posterior, [1, 1, 1, 1], positive=1)


def test_roc_refuses_the_posteriors_of_another_class():
    posterior, y = pd.DataFrame({"ill": [0.9, 0.2], "well": [0.1, 0.8]}), ["ill", "well"]
    assert roc(posterior["ill"], y, positive="ill").area == 1
    for wrong in (posterior["well"], posterior[["well"]]):
        with pytest.raises(ValueError, match="named after class 'well'"):
            roc(wrong, y, positive="ill")
