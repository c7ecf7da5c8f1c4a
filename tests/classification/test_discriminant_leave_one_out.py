import numpy as np
import pandas as pd
import pytest

import helpers as h

both_models = pytest.mark.parametrize("model", [h.LDA, h.QDA])


def refitted(model, X, y, rows):
    rests = {row: model().fit(np.delete(X, row, 0), np.delete(y, row)) for row in rows}
    return np.array([rest.log_density(X[[row]]).iloc[0] for row, rest in rests.items()])


@both_models
@pytest.mark.parametrize("outlier", [0, 1e7])
def test_the_closed_form_equals_n_refits(model, outlier):
    y = np.repeat([2, 0, 1], [6, 9, 12])
    X = np.random.default_rng(0).normal(size=(27, 3)) + y[:, None]
    X[4, 1] += outlier
    expected = refitted(model, X, y, range(27))
    np.testing.assert_allclose(model().fit_leave_one_out(X, y), expected, rtol=1e-7)


@both_models
def test_the_closed_form_holds_in_every_block_of_a_long_wide_table(model):
    rng = np.random.default_rng(0)
    y = rng.integers(7, size=9001)
    X = rng.normal(size=(9001, 30)) * (1 + y[:, None]) + y[:, None]
    rows = range(0, 9001, 600)
    logs = model().fit_leave_one_out(X, y)[rows]
    np.testing.assert_allclose(logs, refitted(model, X, y, rows), rtol=1e-10)


def test_the_priors_stay_as_in_the_full_fit():
    model = h.LDA()
    logs = model.fit_leave_one_out([5, 5, 5, 7, 3, 3, 10, 10], list("aaaabbbb"))
    assert (model.decide(logs, pd.RangeIndex(8)) != np.repeat([0, 1], 4)).sum() == 5


@pytest.mark.parametrize(
    ("model", "x", "y", "message"),
    [
        (h.LDA, [1, 2, 3, 9], "aaab", "row 3 empties class 'b'"),
        (h.LDA, [5, 5, 7, 3, 3], "aaabb", "Row 2 of class 'a'.*constant"),
        (h.QDA, [1, 2, 3, 0.1, 0.1, 0.7], "aaabbb", "Row 5 of class 'b'.*constant"),
        (h.QDA, [1, 2, 3, 8, 9], "aaabb", "Row 3 of class 'b'.*too few rows"),
    ],
)
def test_a_deletion_that_breaks_the_model_is_refused(model, x, y, message):
    with pytest.raises(ValueError, match=message):
        model().fit_leave_one_out(x, list(y))
