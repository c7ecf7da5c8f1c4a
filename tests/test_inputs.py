import re

import numpy as np
import pandas as pd
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

import helpers as h
from helpers.inputs import as_frame, as_labels, as_numbers, one_thread, position
from tests.storage import every_storage

COMPOSED, DECOMPOSED = "Kh\u00e1", "Kha\u0301"
AB = pd.Index(["a", "b"])


@every_storage
def test_any_storage_gives_the_same_read_only_floats(store):
    table = as_numbers(store(pd.DataFrame({"a": [100, -100], "b": [3, 4]})))
    assert (table.values[0] - table.values[1]).tolist() == [200, -1]
    assert table.values.dtype == np.float64
    assert not table.values.flags.writeable


@pytest.mark.skipif(pd.__version__.startswith("2."), reason="pandas 2's own results share labels")
@pytest.mark.parametrize(
    "call",
    [
        lambda X, y: h.standardize(X),
        lambda X, y: h.LDA().fit(X, y).means_,
        lambda X, y: h.NaiveBayes().fit(X, y).posterior(X),
        lambda X, y: h.error_rate(h.LDA(), X, y).cases,
    ],
)
def test_naming_the_axes_of_a_result_leaves_the_callers_alone(call):
    X = pd.DataFrame({"u": [1, 2, 3, 2, 3, 4], "v": [1, 3, 2, 5, 4, 6]})
    result = call(X, list("aaabbb"))
    result.index.name, result.columns.name = "pupil", "subject"
    assert (X.index.name, X.columns.name) == (None, None)


def test_a_label_may_be_a_pair():
    labels = as_labels(pd.MultiIndex.from_arrays([list("bab"), [1, 2, 1]]), pd.RangeIndex(3))
    assert (labels.codes.tolist(), labels.names.tolist()) == ([1, 0, 1], [("a", 2), ("b", 1)])


def test_the_callers_data_is_left_alone():
    array, frame = np.ones((2, 2)), pd.DataFrame(np.ones((2, 2)))
    as_numbers(array), as_numbers(frame)
    assert array.flags.writeable
    assert list(frame.columns) == [0, 1]


@pytest.mark.parametrize(
    "case",
    [
        [1, 2],
        [[1, 2]],
        np.array([[1, 2]]),
        {"b": 2, "a": 1},
        [{"b": 2, "a": 1}],
        pd.Series({"b": 2, "a": 1}),
        pd.DataFrame({"name": ["An"], "b": [2], "a": [1]}),
    ],
)
def test_a_new_case_is_matched_to_the_columns(case):
    assert as_numbers(case, AB).values.tolist() == [[1, 2]]


def test_names_match_under_nfc():
    assert as_frame({DECOMPOSED: [1]}, pd.Index([COMPOSED])).shape == (1, 1)
    assert position(pd.Index(["TB", DECOMPOSED]), COMPOSED) == 1
    labels = as_labels([COMPOSED, "Khb", DECOMPOSED], pd.RangeIndex(3))
    assert (labels.codes.tolist(), list(labels.names)) == ([1, 0, 1], ["Khb", COMPOSED])


def test_labels_follow_category_order_without_unused_levels():
    labels = as_labels(pd.Categorical(["high", "low"], ["low", "mid", "high"]), pd.RangeIndex(2))
    assert (labels.codes.tolist(), list(labels.names)) == ([1, 0], ["low", "high"])


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_text_gives_the_same_labels_however_it_is_stored(dtype):
    """With pyarrow installed, pandas keeps "string" in Arrow's form."""
    y = pd.Series(["Yếu", COMPOSED, "Đạt", "Yếu", DECOMPOSED, "đạt", None], dtype=dtype)
    labels = as_labels(y[:-1], pd.RangeIndex(6))
    assert labels.names.tolist() == [COMPOSED, "Yếu", "Đạt", "đạt"]
    assert labels.codes.tolist() == [1, 0, 2, 1, 0, 3]
    with pytest.raises(ValueError, match="blank in row 6"):
        as_labels(y, y.index)


@pytest.mark.parametrize("dtype", ["int8", "int64", "uint8"])
@pytest.mark.parametrize("shift", [0, 1, -3, 100])
def test_whole_numbers_are_coded_in_sorted_order(dtype, shift):
    y = (np.array([4, 0, 4, 2, 0, 4, 4]) + shift).astype(dtype)
    names, codes = np.unique(y, return_inverse=True)
    labels = as_labels(y, pd.RangeIndex(len(y)))
    assert labels.codes.tolist() == codes.tolist()
    pd.testing.assert_index_equal(labels.names, pd.Index(names))


def test_one_thread_gives_the_threads_back_even_after_an_error():
    def threads():
        return [pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"]

    @one_thread()
    def fail():
        with one_thread():
            pass
        raise ValueError(threads())

    with threadpool_limits(2, user_api="blas"):
        before = threads()
        with pytest.raises(ValueError, match=re.escape(str([1] * len(before)))):
            fail()
        assert threads() == before


def test_noise_reflects_how_each_column_was_stored():
    frame = pd.DataFrame({"whole": [1e9, 1e9 + 1], "double": [0.1, 1], "single": [0.1, 1]})
    whole, double, single = as_numbers(frame.astype({"single": "float32"})).noise
    assert whole < 1e-15
    assert 1e-16 < double < 1e-15
    assert 1e-7 < single < 1e-6


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ([], "empty"),
        (np.empty((0, 2)), "empty"),
        ([[1, 2], [3]], "differ in length"),
        (np.ones((2, 2, 2)), "3 dimensions"),
        ("marks.csv", "not a str"),
        (pd.DataFrame({"Toán": [7, "vắng"]}, ["An", "Bình"]), "'Toán'.*'Bình' has 'vắng'"),
        (pd.DataFrame({"a": pd.array([1, None], "Int64")}), "'a' is blank in row 1"),
        (np.ma.masked_equal([1, 99], 99), "blank in row 1"),
        (np.array([[1, 2], [3, np.inf]]), "'x2' is infinite in row 1"),
        (pd.DataFrame([[1, 2]], columns=[COMPOSED, DECOMPOSED]), "More than one column"),
        (pd.DataFrame({"born": pd.to_datetime(["2010-01-01"])}), "'born' holds datetime"),
        ([1j, 2], "complex"),
        (np.array([[1.0], [-1e200]]), "too large to square in row 1"),
    ],
)
def test_bad_tables_are_refused(data, message):
    with pytest.raises(ValueError, match=message):
        as_numbers(data)


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ({"a": 1, "c": 2}, "no column 'b'"),
        ([1, 2, 3], "needs 2 values"),
        (np.ones((4, 3)), "needs 2 values"),
    ],
)
def test_cases_that_do_not_fit_are_refused(case, message):
    with pytest.raises(ValueError, match=message):
        as_numbers(case, AB)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (["a", None], "blank in row 1"),
        (["a"], "1 labels for 2 rows"),
        ("class", "one label a row"),
        ([[1, 2], [3, 4]], "one column"),
        (pd.Series(["a", "b"], [1, 0]), "another order"),
    ],
)
def test_bad_labels_are_refused(labels, message):
    with pytest.raises(ValueError, match=message):
        as_labels(labels, pd.RangeIndex(2), match_rows=True)


def test_a_dict_is_never_matched_by_position():
    columns = as_frame([[1, 2]]).columns
    assert as_frame({"x2": 4, "x1": 3}, columns).to_numpy().tolist() == [[3, 4]]
    with pytest.raises(ValueError, match="no column 'x1', 'x2'"):
        as_frame({"b": 4, "a": 3}, columns)
