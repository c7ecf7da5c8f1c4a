"""Estimate from a sample how often a rule is wrong.

Every method finds each row's log-densities from some fit. The decision is then made with the
priors and costs of the fit to all rows.
"""

from collections.abc import Mapping
from copy import copy
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import clone
from sklearn.pipeline import Pipeline
from sklearn.utils import _safe_indexing
from tqdm import tqdm

from helpers.classification.confusion import ErrorRate
from helpers.classification.rule import Classifier, Rule
from helpers.inputs import (
    Floats,
    Integers,
    Labels,
    as_choice,
    as_count,
    as_frame,
    as_labels,
    listing,
    position,
    quote,
)

Model: TypeAlias = Any  # a rule, or a Pipeline that ends in one

METHODS = ("leave-one-out", "apparent", "k-fold", "test")
QUIET_SECONDS = 5.0  # refitting that takes longer shows its progress


class SampleErrorRate(ErrorRate):
    """An `ErrorRate` that also knows what happened to each row. `error_rate` makes one."""

    def __init__(self, method: str, rule: Rule, logs: Floats, y: Labels, rows: pd.Index) -> None:
        self.method, self.classes = method, rule.class_names_
        self._rule, self._logs, self._rows = rule, logs, rows
        self._priors, self._costs = rule.stakes_
        self._true, self._assigned = y.codes, rule.decide(logs, rows)
        if y.names is not self.classes:  # test rows may lack a class, or list them otherwise
            places = [position(self.classes, name, "class") for name in y.names]
            self._true = np.take(places, y.codes)
        g = len(self.classes)
        cells = np.bincount(self._true * g + self._assigned, minlength=g * g)
        self._counts = cells.reshape(g, g).astype(float)

    @cached_property
    def cases(self) -> pd.DataFrame:
        """The true and the assigned class of each row."""
        codes = {"true": self._true, "assigned": self._assigned}
        return pd.DataFrame({name: self.classes[each] for name, each in codes.items()}, self._rows)

    @property
    def misclassified(self) -> pd.DataFrame:
        return self.cases.take(np.flatnonzero(self._true != self._assigned))

    @cached_property
    def posterior(self) -> pd.DataFrame:
        """Each row's posteriors, from the same fit that classified it."""
        values = self._rule.posteriors_from(self._logs, self._rows)
        return pd.DataFrame(values, self._rows, self.classes, copy=False)


def error_rate(
    model: Model,
    X: Any,
    y: ArrayLike,
    method: str = "leave-one-out",
    *,
    folds: int = 10,
    seed: int = 0,
) -> SampleErrorRate:
    """Classify every row of X, and count the mistakes. `model` itself is never changed.

    "apparent" fits to all rows, "leave-one-out" to all but the row to classify, and "k-fold" to
    all but that row's fold. "test" takes a fitted model as it is, with rows it has not seen.

    >>> from helpers.classification.discriminants import LDA
    >>> error_rate(LDA(), [5, 5, 5, 7, 3, 3, 10, 10], list("aaaabbbb")).errors
    5
    """
    as_choice(method, METHODS, "method")
    is_given = _is_given(_rule_of(model))
    if is_given and method in ("leave-one-out", "k-fold"):
        raise ValueError(
            f"This rule was given, not fitted to rows, so {method} cannot refit it. Use "
            "method='test' to judge it as it is, or pass a new model, such as LDA(), to fit."
        )
    as_it_is = is_given or method == "test"
    table, rows = _as_table(model, X, as_it_is)
    labels = as_labels(y, rows, match_rows=isinstance(X, pd.DataFrame | pd.Series))

    if as_it_is:  # the result keeps a copy of the rule, which the user may fit again
        logs = _log_densities(model, table)
        return SampleErrorRate(method, copy(_rule_of(model)), logs, labels, rows)
    fitted = clone(model) if isinstance(model, Pipeline) else copy(model)
    if method == "apparent":
        logs = _log_densities(fitted.fit(table, labels.column), table)
        _check_same_fit(model, table, logs)
    elif method == "k-fold":
        fitted.fit(table, labels.column)
        logs = _refit(model, table, labels.column, rows, deal_folds(labels, folds, seed))
        method = f"{folds}-fold"
    else:
        logs = _leave_one_out(fitted, table, labels, rows)
    return SampleErrorRate(method, _rule_of(fitted), logs, labels, rows)


def deal_folds(labels: Labels, folds: int, seed: int) -> Integers:
    """Shuffle each class and deal its rows out like cards, so every fold has its share of each.

    >>> labels = as_labels(list("aaaabb"), pd.RangeIndex(6))
    >>> np.bincount(deal_folds(labels, 2, seed=0)[:4])
    array([2, 2])
    """
    n = len(labels.codes)
    if as_count(folds, "folds", least=2) > n:
        raise ValueError(f"{n} rows cannot fill {folds} folds. Use at most {n}.")
    shuffled = np.random.default_rng(as_count(seed, "seed", least=0)).permutation(n)
    fold_of = np.empty(n, dtype=np.intp)
    fold_of[shuffled[labels.codes[shuffled].argsort(kind="stable")]] = np.arange(n) % folds
    return fold_of


def _leave_one_out(model: Model, table: Any, labels: Labels, rows: pd.Index) -> Floats:
    """Fits `model` to all rows on the way."""
    if isinstance(model, Pipeline):  # its earlier steps learn from the rows too
        model.fit(table, labels.column)
    elif (logs := model.fit_leave_one_out(table, labels)) is not None:
        return np.asarray(logs)
    return _refit(model, table, labels.column, rows, np.arange(len(rows)))


def _refit(
    model: Model, table: Any, classes: pd.Categorical, rows: pd.Index, fold_of: Integers
) -> Floats:
    logs = np.empty((len(rows), len(classes.categories)))
    folds = range(fold_of.max() + 1)
    for fold in tqdm(folds, "Refitting", unit="fit", delay=QUIET_SECONDS, leave=False):
        held, kept = np.flatnonzero(fold_of == fold), np.flatnonzero(fold_of != fold)
        try:
            emptied = np.bincount(classes.codes[kept], minlength=logs.shape[1]) == 0
            if emptied.any():
                names = listing(classes.categories[emptied])
                raise ValueError(f"Class {names} is empty. Add rows to that class, or drop it.")
            fit = clone(model).fit(_safe_indexing(table, kept), classes[kept])
            logs[held] = _log_densities(fit, _safe_indexing(table, held))
        except ValueError as error:
            which = f"Row {quote(rows[held[0]])} of class {quote(classes[held[0]])}"
            which = which if len(held) == 1 else f"The fold with rows {listing(rows[held], 3)}"
            raise ValueError(f"{which} cannot be left out. Without it: {error}") from None
    return logs


def _log_densities(model: Model, table: Any) -> Floats:
    if isinstance(model, Pipeline) and len(model) > 1:
        table = model[:-1].transform(table)
    return _rule_of(model).log_density(table).to_numpy()


def _check_same_fit(model: Model, table: Any, logs: Floats) -> None:
    """Refuse to answer for a new fit, when the user may be asking about the one they made."""
    if not hasattr(_rule_of(model), "class_names_"):
        return
    given = _log_densities(model, table)
    if given.shape != logs.shape or not np.allclose(np.sort(given), np.sort(logs)):
        raise ValueError(
            "This model was fitted to other data, so its error here is not the apparent one. Use "
            "method='test' to judge it as it is, or pass an unfitted model."
        )


def _rule_of(model: Model) -> Rule:
    rule = model[-1] if isinstance(model, Pipeline) else model
    if isinstance(rule, type):
        raise ValueError(f"Pass a model, not its class: write {rule.__name__}() with parentheses.")
    if not isinstance(rule, Rule):
        raise ValueError(
            "The model must be a rule, such as LDA(), QDA() or NaiveBayes(), or a Pipeline that "
            f"ends in one, not a {type(rule).__name__}."
        )
    return rule


def _is_given(rule: Rule) -> bool:
    return not isinstance(rule, Classifier) or rule.from_moments_


def _as_table(model: Model, X: Any, as_it_is: bool) -> tuple[Any, pd.Index]:
    """X in a form whose rows can be picked by position, and the rows' labels."""
    if sparse.issparse(X):
        return X.tocsr(), pd.RangeIndex(X.shape[0])
    if isinstance(model, Pipeline) and not isinstance(X, Mapping):
        # Its first step may want texts, so X stays as it is.
        return X, _rows_of(X)
    if isinstance(X, np.ndarray | pd.DataFrame) and X.ndim == 2 and 0 not in X.shape:
        return X, _rows_of(X)
    frame = as_frame(X, getattr(model, "columns_", None) if as_it_is else None)
    return frame, frame.index


def _rows_of(X: Any) -> pd.Index:
    # A view, so that naming a result's rows leaves the user's alone.
    return X.index.view() if isinstance(X, pd.DataFrame | pd.Series) else pd.RangeIndex(len(X))
