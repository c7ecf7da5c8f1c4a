import tracemalloc
import unicodedata

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import helpers as h
from tests.storage import every_storage

both_models = pytest.mark.parametrize("model", [h.LDA, h.QDA])

MARKS = pd.DataFrame(
    [(5, 6), (6, 5), (7, 7), (6, 8), (8, 8), (9, 7), (9, 10), (7, 9)], columns=["math", "essay"]
)
GROUPS = list("aaaabbbb")
CASE = pd.DataFrame({"math": [7], "essay": [8]})

ADMISSIONS = {
    "means": {
        "admit": [3.403871, 561.2258],
        "reject": [2.482500, 447.0714],
        "borderline": [2.992692, 446.2308],
    },
    "covariances": {
        "admit": [[0.04355785, 0.05809677], [0.05809677, 4618.247]],
        "reject": [[0.03364907, -1.192037], [-1.192037, 3891.254]],
        "borderline": [[0.02969246, -5.403846], [-5.403846, 2246.905]],
    },
    "sizes": {"admit": 31, "reject": 28, "borderline": 26},
}
APPLICANT = [3.21, 497]


@pytest.mark.parametrize(
    ("model", "priors", "posterior", "decision"),
    [
        (h.LDA, "equal", [0.4741, 0.0004, 0.5255], "borderline"),
        (h.LDA, None, [0.5180, 0.0004, 0.4816], "admit"),
        (h.QDA, "equal", [0.9092, 0.0005, 0.0903], "admit"),
    ],
)
def test_the_admissions_applicant(model, priors, posterior, decision):
    rule = model.from_moments(**ADMISSIONS, priors=priors)
    assert_allclose(rule.posterior(APPLICANT).iloc[0], posterior, atol=5e-5)
    assert rule.predict(APPLICANT).tolist() == [decision]


def test_the_admissions_tables():
    rule = h.LDA.from_moments(**ADMISSIONS)
    assert_allclose(rule.squared_distances(APPLICANT).iloc[0], [2.63, 16.99, 2.43], atol=5e-3)
    test = rule.box_m()
    assert (round(test.statistic, 2), test.degrees_of_freedom) == (16.07, 6)
    assert round(test.p_value, 3) == 0.013
    assert round(rule.canonical().wilks_lambda, 4) == 0.1264


def test_the_tests_on_iris():
    iris = h.load("iris")
    model = h.LDA().fit(iris.iloc[:, :4], iris["species"])
    # From statsmodels 0.15.0, statsmodels.stats.multivariate.test_cov_oneway.
    assert model.box_m().statistic == pytest.approx(140.94304992349774)
    assert_allclose(model.box_m().f_test, [7.0452616957, 20, 77566.751269, 3.5781060196e-20])
    assert model.canonical().wilks_tests["df"].tolist() == [4 * 2, 3 * 1]


def test_box_m_for_one_variable_is_bartletts_test():
    a, b = np.random.default_rng(0).normal(size=(2, 40)) * [[1], [1.4]]
    test = h.QDA().fit(np.r_[a, b], np.repeat([0, 1], 40)).box_m()
    assert test.f_test["p-value"] == pytest.approx(stats.bartlett(a, b).pvalue, abs=1e-4)


@pytest.mark.parametrize(("model", "x", "expected"), [(h.LDA, 5.45, 0.5415), (h.QDA, 5.55, 0.5075)])
def test_the_divisors_are_the_textbooks(model, x, expected):
    rule = model().fit([1, 2, 3, 4, 5, 6, 8], list("aaaaabb"))
    assert round(rule.predict_proba([x])[0, 0], 4) == expected


@both_models
@pytest.mark.parametrize("units", [[1e-8, 1], [1, 1e8], [1e8, 1e-8]])
def test_units_do_not_matter(model, units):
    scaled = model().fit(MARKS * units, GROUPS)
    expected = {h.LDA: 0.4525, h.QDA: 0.5333}[model]
    assert round(scaled.predict_proba(CASE * units)[0, 0], 4) == expected
    assert round(h.explain(scaled, CASE * units)["posteriors"][0], 4) == expected
    plain = model().fit(MARKS, GROUPS)
    assert_allclose(scaled.canonical().structure, plain.canonical().structure)
    assert scaled.box_m().m == pytest.approx(plain.box_m().m)


@both_models
@every_storage
def test_storage_does_not_matter(model, store):
    X = store(MARKS)
    posterior = model().fit(X, GROUPS).predict_proba(store(CASE))
    assert_allclose(posterior, model().fit(MARKS, GROUPS).predict_proba(CASE), rtol=1e-12)
    assert np.array_equal(X, store(MARKS))


@both_models
def test_a_long_table_gives_scipys_densities(model):
    rng = np.random.default_rng(0)
    y = np.sort(rng.choice(3, 70_000, p=[0.6, 0.399, 0.001]))
    X = rng.normal(size=(len(y), 2)) * (1 + y[:, None]) + y[:, None]
    rule = model().fit(X, y)
    covariances = [np.cov(X[y == k].T) for k in range(3)]
    if model is h.LDA:
        covariances = [np.average(covariances, axis=0, weights=np.bincount(y) - 1)] * 3
    normals = [stats.multivariate_normal(X[y == k].mean(axis=0), covariances[k]) for k in range(3)]
    logs = np.column_stack([normal.logpdf(X) for normal in normals])
    assert_allclose(rule.log_density(X), logs)
    assert np.array_equal(rule.predict(X), (logs + np.log(np.bincount(y))).argmax(axis=1))


@both_models
def test_a_long_table_needs_at_most_three_times_its_own_memory(model):
    rng = np.random.default_rng(0)
    X, y = rng.normal(size=(100_000, 10)), rng.integers(8, size=100_000)
    tracemalloc.start()
    model().fit(X, y).predict(X)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 3 * X.nbytes


@both_models
def test_names_match_and_survive(model):
    rule = model().fit(MARKS, GROUPS)
    swapped = CASE[["essay", "math"]].set_axis(["An"])
    assert rule.posterior(swapped).loc["An"].tolist() == rule.predict_proba(CASE)[0].tolist()
    composed, decomposed = (unicodedata.normalize(form, "Khá") for form in ("NFC", "NFD"))
    rule = model(priors={composed: 0.9, "Yếu": 0.1})
    rule.fit(MARKS, [composed, decomposed] * 2 + ["Yếu"] * 4)
    assert rule.priors_.tolist() == [0.9, 0.1]


@both_models
@pytest.mark.parametrize(
    "store",
    [
        np.array,
        lambda x: np.array(x) / 10,
        lambda x: np.float32(x) / 10 + 5,
        lambda x: np.add(x, 1e9),
    ],
)
@pytest.mark.parametrize("costs", [None, {("a", "b"): 3, ("b", "a"): 3}])
@pytest.mark.parametrize("y", ["aaabbb", "bbbaaa"])
def test_the_boundary_goes_to_the_first_class_as_a_tie(model, store, costs, y):
    rule = model(costs=costs).fit(store([1, 2, 3, 5, 6, 7]), list(y))
    assert rule.predict(store([3.99, 4, 4.01])).tolist() == [y[0], "a", y[-1]]
    working = h.explain(rule, store([4]))
    assert working["decision"] == "a"
    assert "There is a tie" in repr(working)


@both_models
@pytest.mark.parametrize(
    ("X", "y", "message"),
    [
        (MARKS.assign(total=MARKS.sum(axis=1)), GROUPS, "'total' is a linear combination"),
        (MARKS.assign(room=[0.1] * 4 + [0.7] * 4), GROUPS, "'room' is constant"),
        (MARKS[3:6], list("abb"), "too few rows"),
        (MARKS, ["a"] * 8, "at least two classes"),
        (MARKS, np.linspace(0, 1, 8), "look like measurements"),
        (MARKS.replace(10, np.nan), GROUPS, "'essay' is blank in row 6"),
    ],
)
def test_bad_tables_are_refused(model, X, y, message):
    with pytest.raises(ValueError, match=message):
        model().fit(X, y)


def test_qda_names_the_class_that_is_too_small_and_lda_accepts_it():
    y = list("aaaaaaab")
    with pytest.raises(ValueError, match="too few rows within class 'b'"):
        h.QDA().fit(MARKS, y)
    model = h.LDA().fit(MARKS, y)
    assert_allclose(model.pooled_covariance_, MARKS[:7].cov())


@pytest.mark.parametrize("faulty", "abc")
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda X: 0.3, "'x3' is constant"),
        (lambda X: X[:, 1], "'x3' is a linear combination of 'x2'"),
        (lambda X: X[:, 0] / 3 - X[:, 1], "'x3' is a linear combination of 'x1', 'x2'"),
    ],
)
def test_qda_names_the_one_class_that_is_singular(faulty, spoil, message):
    X, y = np.random.default_rng(0).normal(size=(30, 4)), np.tile(list("abc"), 10)
    X[y == faulty, 2] = spoil(X[y == faulty])
    with pytest.raises(ValueError, match=f"{message} within class '{faulty}'"):
        h.QDA().fit(X, y)


def test_a_case_whose_distance_overflows_is_refused_without_a_warning():
    model = h.QDA().fit(np.array([1, 2, 3, 5, 7, 10]) * 1e-20, list("aaabbb"))
    with pytest.raises(ValueError, match="impossible in every class"):
        model.predict([1e149])


def test_fishers_rule_by_hand():
    rule = h.LDA.from_moments(
        {"a": [6, 4], "b": [2, 2]}, [[2, 0], [0, 1]], priors={"a": 0.2, "b": 0.8}
    ).boundary()
    assert_allclose(rule.coefficients, [2, 2])
    assert (rule.midpoint, rule.squared_distance) == pytest.approx((14, 12))
    assert rule.cutoff == pytest.approx(14 + np.log(4))


@both_models
def test_boundaries_and_scores_are_log_posterior_ratios(model):
    rule = model.from_moments(**ADMISSIONS)
    x = np.array(APPLICANT)
    posterior, scores = rule.posterior(x).iloc[0], rule.scores(x).iloc[0]
    ratio = np.log(posterior["borderline"] / posterior["reject"])
    assert scores["borderline"] - scores["reject"] == pytest.approx(ratio)
    pair = rule.boundary("borderline", "reject")
    if model is h.LDA:
        assert pair.project(x).item() - pair.cutoff == pytest.approx(ratio)
    else:
        value = x @ pair.quadratic @ x + pair.linear @ x - pair.k
        assert value - pair.threshold == pytest.approx(ratio)
    with pytest.raises(ValueError, match="Name two of"):
        rule.boundary()


@both_models
def test_a_models_own_moments_rebuild_it(model):
    fitted = model().fit(MARKS, GROUPS)
    means = {"a": fitted.means_.loc["a"], "b": fitted.means_.loc["b"][::-1]}
    covariances = {name: S.iloc[::-1, ::-1] for name, S in fitted.covariances_.items()}
    rebuilt = model.from_moments(means, covariances, fitted.sizes_)
    assert_allclose(rebuilt.predict_proba(CASE), fitted.predict_proba(CASE))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"sizes": None}, "needs the class sizes"),
        ({"sizes": {"admit": 31, "reject": 28}}, "leave out class 'borderline'"),
        ({"means": [[1, 2], [3, 4]]}, "dict by class name"),
        ({"means": {**ADMISSIONS["means"], "reject": [1, 2, 3]}}, "Class 'reject'"),
        ({"covariances": [[1, 2], [2, 1]]}, "not positive definite"),
        ({"covariances": [[1, 0], [0.5, 1]]}, "not symmetric"),
    ],
)
def test_bad_moments_are_refused(change, message):
    with pytest.raises(ValueError, match=message):
        h.LDA.from_moments(**{**ADMISSIONS, **change})
