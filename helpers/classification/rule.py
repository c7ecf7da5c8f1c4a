"""What all classifiers share. A model supplies ln fₖ(x); priors, costs and ties are here."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from copy import copy
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin

from helpers.classification import decisions
from helpers.classification.stakes import Costs, Priors, as_costs, as_priors
from helpers.estimators import Estimator
from helpers.inputs import (
    Floats,
    Integers,
    Labels,
    Numbers,
    TableLike,
    as_labels,
    as_numbers,
    blocks,
    listing,
    one_thread,
)


class Rule(ABC):
    """The rule of least expected cost for some class densities.

    Labelled tables, class codes and ties follow `class_names_`, which is in the user's order.
    Only `classes_` and `predict_proba` are sorted, as scikit-learn requires.
    """

    priors: Priors
    costs: Costs
    class_names_: pd.Index
    columns_: pd.Index
    tie_tolerance_: float = decisions.TIE_TOLERANCE

    @abstractmethod
    def _log_densities(self, table: Any) -> Floats:
        """ln fₖ(x) for a table from `_read`: n × g, and fastest if stored column by column."""

    def _relative_log_densities(self, table: Any) -> Floats:
        """The same, less any term that all classes share and that is slow to compute."""
        return self._log_densities(table)

    def _read(self, X: TableLike, columns: pd.Index | None) -> Any:
        """Check a table. The result has `rows` and `columns`; `columns` is None in `fit`."""
        return as_numbers(X, columns)

    @property
    def classes_(self) -> NDArray[Any]:
        return self.class_names_.to_numpy()[self._sorted_order()]

    @property
    def priors_(self) -> pd.Series:
        return pd.Series(self._priors, self.class_names_, name="prior", copy=True)

    @property
    def costs_(self) -> pd.DataFrame:
        """c(k | i), with the true class in rows."""
        names = self.class_names_
        return pd.DataFrame(self._costs, names.rename("true"), names.rename("assigned"), copy=True)

    @property
    def stakes_(self) -> tuple[Floats, Floats]:
        """`priors_` and `costs_` as bare arrays."""
        return self._priors.copy(), self._costs.copy()

    def predict(self, X: TableLike) -> NDArray[Any]:
        """The class of least expected cost for each row. A tie goes to the first class."""
        table = self.read(X)
        # A run of rows at a time, so that a long table's scores are never all held.
        parts = table.parts() if isinstance(table, Numbers) else [table]
        codes = [self.decide(self._relative_log_densities(part), part.rows) for part in parts]
        return self.class_names_.to_numpy().take(np.concatenate(codes))

    def predict_proba(self, X: TableLike) -> Floats:
        """The posteriors as an n × g array, in the order of `classes_`."""
        return self._posteriors(self.read(X))[:, self._sorted_order()]

    def log_density(self, X: TableLike) -> pd.DataFrame:
        """ln fₖ(x), with a column for each class."""
        table = self.read(X)
        return self._labelled(self._log_densities(table), table)

    def posterior(self, X: TableLike) -> pd.DataFrame:
        """P(πₖ | x) = pₖ fₖ(x) / Σᵢ pᵢ fᵢ(x), with a column for each class."""
        table = self.read(X)
        return self._labelled(self._posteriors(table), table)

    def expected_costs(self, X: TableLike) -> pd.DataFrame:
        """Σᵢ P(πᵢ | x) c(k | i), with a column for each class k that x could be assigned to."""
        table = self.read(X)
        return self._labelled(decisions.expected_costs(self._posteriors(table), self._costs), table)

    def revised(self, *, priors: Priors = None, costs: Costs = None) -> Self:
        """A copy with the same densities and other priors or costs. What is not given stays."""
        rule, names = copy(self), self.class_names_
        if priors is not None:
            rule.priors, rule._priors = priors, as_priors(priors, names, self._priors)
        if costs is not None:
            rule.costs, rule._costs = costs, as_costs(costs, names)
        return rule

    def read(self, X: TableLike) -> Any:
        """Check new cases, and match their columns to the rule's."""
        return self._read(X, self.columns_)

    def decide(self, log_densities: Floats, rows: pd.Index) -> Integers:
        """For n × g log-densities, the position in `class_names_` of each row's class."""
        codes = np.empty(len(rows), dtype=np.intp)
        for block, scores in self._blocks_of_scores(log_densities, rows):
            best = decisions.best_classes(scores, self._costs, self.tie_tolerance_)
            codes[block] = decisions.first_marked(best)
        return codes

    def region_codes(self, X: TableLike) -> Integers:
        """Each row's position in `class_names_`, or g for a row that no class allows."""
        table = self.read(X)
        logs = self._relative_log_densities(table)
        possible = np.isfinite(logs[:, self._priors > 0]).any(axis=1)
        codes = np.full(len(logs), len(self.class_names_), dtype=np.intp)
        codes[possible] = self.decide(logs[possible], table.rows[possible])
        return codes

    def posteriors_from(self, log_densities: Floats, rows: pd.Index) -> Floats:
        """For n × g log-densities, the posteriors in the order of `class_names_`."""
        result = np.empty_like(log_densities)
        for block, scores in self._blocks_of_scores(log_densities, rows):
            decisions.posteriors(scores, out=result[block])
        return result

    def _set_classes(self, names: pd.Index, columns: pd.Index, shares: Floats) -> None:
        self._priors = as_priors(self.priors, names, shares)
        self._costs = as_costs(self.costs, names)
        self.class_names_, self.columns_ = names, columns

    def _blocks_of_scores(self, logs: Floats, rows: pd.Index) -> Iterator[tuple[slice, Floats]]:
        log_priors = decisions.log(self._priors)
        for block in blocks(len(rows)):
            scores = logs[block] + log_priors
            possible = np.isfinite(scores.max(axis=1))
            if not possible.all():
                raise ValueError(
                    f"Row {listing(rows[block][~possible])} is impossible in every class, so it "
                    "has no posterior. Check its values, or use densities that allow them."
                )
            yield block, scores

    def _posteriors(self, table: Any) -> Floats:
        return self.posteriors_from(self._relative_log_densities(table), table.rows)

    def _labelled(self, values: Floats, table: Any) -> pd.DataFrame:
        return pd.DataFrame(values, index=table.rows, columns=self.class_names_, copy=False)

    def _sorted_order(self) -> Integers:
        return pd.factorize(self.class_names_, sort=True)[0].argsort()


class Classifier(Rule, ClassifierMixin, Estimator):  # type: ignore[misc]
    """A rule whose densities are estimated from labelled rows.

    `priors` is None (the class shares), "equal" or a dict by class. `costs` is a dict keyed
    (true, assigned), in which unlisted mistakes cost 1.
    """

    from_moments_ = False  # True if the model was given its moments and has seen no rows

    def __init__(self, priors: Priors = None, costs: Costs = None) -> None:
        self.priors = priors
        self.costs = costs

    @abstractmethod
    def _fit_densities(self, table: Any, labels: Labels) -> None:
        """Estimate each class's density."""

    def _held_out_log_densities(self, table: Any, labels: Labels) -> Floats | None:
        """Each training row's ln fₖ(x) in a fit without it, if there is a closed form."""
        return None

    def _class_shares(self, sizes: Integers) -> Floats:
        """The priors to use when none are given."""
        return np.asarray(sizes / sizes.sum())

    @property
    def n_features_in_(self) -> int:
        return len(self.columns_)

    def fit(self, X: TableLike, y: ArrayLike) -> Self:
        """Learn from an n × p table and the class of each row."""
        self._fit(X, y)
        return self

    @one_thread()
    def fit_leave_one_out(self, X: TableLike, y: ArrayLike | Labels) -> Floats | None:
        """Fit, and return the n × g log-densities that each row gets from a fit without it.

        Returns None if the model has no closed form, and so must be refitted n times.
        """
        table, labels = self._fit(X, y)
        if (labels.sizes == 1).any():
            lone = int(labels.sizes.argmin())
            raise ValueError(
                f"Leaving out row {listing(table.rows[labels.codes == lone])} empties class "
                f"{listing(labels.names[[lone]])}. Add rows to that class, or drop it."
            )
        return self._held_out_log_densities(table, labels)

    def _fit(self, X: TableLike, y: ArrayLike | Labels) -> tuple[Any, Labels]:
        try:
            table = self._read(X, None)
            labels = as_labels(y, table.rows, match_rows=isinstance(X, pd.DataFrame | pd.Series))
            _check_classes(labels.names)
            self._fit_densities(table, labels)
            self._set_classes(labels.names, table.columns, self._class_shares(labels.sizes))
        except BaseException:
            self._forget()  # or the model would be half old and half new
            raise
        self.from_moments_ = False
        return table, labels


def _check_classes(names: pd.Index) -> None:
    if len(names) < 2:
        raise ValueError(f"Every row is in class {listing(names)}. Give at least two classes.")
    if names.dtype.kind == "f" and (names.to_numpy() % 1).any():
        raise ValueError(
            f"The labels {listing(names, 3)} look like measurements, not classes. "
            "Group them with pd.cut, or turn them into text."
        )
