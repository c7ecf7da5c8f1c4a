"""Normal classes: one covariance for all (LDA), or one for each (QDA)."""

from abc import abstractmethod
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist

from helpers.classification import boundaries, scores
from helpers.classification.box_m import BoxM
from helpers.classification.canonical import CanonicalVariates
from helpers.classification.decisions import threshold, tie_tolerance
from helpers.classification.moments import ClassMoments
from helpers.classification.rule import Classifier
from helpers.classification.stakes import Costs, Priors
from helpers.inputs import (
    Floats,
    Integers,
    Labels,
    Numbers,
    TableLike,
    blocks,
    listing,
    one_thread,
    position,
    quote,
)
from helpers.multivariate.covariance import CovarianceFactor

# A row whose deletion shrinks a determinant this much is refitted, not downdated.
_LEAST_SHRINKAGE = 1e-4
_NUMBERS_A_BLOCK = 140_000  # about 1 MB, which stays in the processor's cache
_LEAST_HEIGHT = 256  # a matrix product with fewer rows is slow, in the cache or not


class NormalClassifier(Classifier):
    """ln fₖ(x) = −½ [p ln 2π + ln |Sₖ| + (x − x̄ₖ)ᵀ Sₖ⁻¹ (x − x̄ₖ)]."""

    moments_: ClassMoments
    factors_: list[CovarianceFactor]  # of the covariance that the rule uses for each class

    @abstractmethod
    def _factor(self, moments: ClassMoments) -> list[CovarianceFactor]: ...

    @abstractmethod
    def _squared_distances(self, values: Floats) -> Floats:
        """Dₖ² = ‖L⁻¹ x − L⁻¹ x̄ₖ‖², where Sₖ = L Lᵀ."""

    @abstractmethod
    def _downdate(self, distances: Floats, own: Integers, labels: Labels) -> Floats:
        """Delete each row in turn: overwrite its D² with the new D² plus the change in ln |S|.

        `distances` is g × n, and `own` holds the flat position of each row's own class in it.
        Returns the factor by which each deletion shrinks the determinant of the sums of squares.
        """

    @classmethod
    def from_moments(
        cls,
        means: Mapping[Any, Any],
        covariances: Any,
        sizes: Mapping[Any, int] | None = None,
        priors: Priors = None,
        costs: Costs = None,
        *,
        columns: Sequence[Hashable] | None = None,
    ) -> Self:
        """Build the rule from dicts by class name, or with one covariance for all classes.

        Without `sizes` the moments are those of known populations, with equal priors by default.

        >>> LDA.from_moments({"a": 2, "b": 6}, 1).predict([3.9, 4.1]).tolist()
        ['a', 'b']
        """
        model = cls(priors, costs)
        moments = ClassMoments.given(means, covariances, sizes, columns)
        model._use(moments)
        model._set_classes(moments.names, moments.columns, moments.shares)
        model.from_moments_ = True
        return model

    @property
    def sizes_(self) -> pd.Series | None:
        sizes = self.moments_.sizes
        return None if sizes is None else pd.Series(sizes, self.class_names_, name="n", copy=True)

    @property
    def means_(self) -> pd.DataFrame:
        """x̄ₖ, a row for each class."""
        return pd.DataFrame(self.moments_.means, self.class_names_, self.columns_)

    @property
    def covariances_(self) -> dict[Hashable, pd.DataFrame]:
        """Each class's own Sₖ, with divisor nₖ − 1. A class of one row gets 0."""
        matrices = map(self._square, self.moments_.covariances)
        return dict(zip(self.class_names_, matrices, strict=True))

    @property
    def pooled_covariance_(self) -> pd.DataFrame:
        """Σₖ (nₖ − 1) Sₖ / (n − g)."""
        return self._square(self.moments_.pooled)

    def squared_distances(self, X: TableLike) -> pd.DataFrame:
        """Dₖ²(x), the squared Mahalanobis distance from each row to each class mean."""
        table = self.read(X)
        return self._labelled(self._squared_distances(table.values), table)

    def box_m(self) -> BoxM:
        """Test whether the classes share one covariance."""
        moments = self.moments_
        sizes = moments.known_sizes("Box's M")
        logs = [factor.log_determinant for factor in moments.factor_classes()]
        pooled = moments.factor_pooled().log_determinant
        return BoxM(pd.Series(logs, moments.names), pooled, sizes, len(moments.columns))

    def canonical(self) -> CanonicalVariates:
        """Fisher's canonical variates, with Wilks' lambda and the other tables of SPSS."""
        return CanonicalVariates(self.moments_)

    def _pair(self, names: tuple[Hashable, ...]) -> tuple[list[int], float]:
        """The positions of two classes, and the threshold between them."""
        pair = [position(self.class_names_, name, "class") for name in names or self.class_names_]
        if len(pair) != 2 or pair[0] == pair[1]:
            raise ValueError(
                f"A boundary needs two classes. Name two of {listing(self.class_names_)}."
            )
        return pair, threshold(self._priors[pair], self._costs[np.ix_(pair, pair)])

    def _fit_densities(self, table: Numbers, labels: Labels) -> None:
        self._use(ClassMoments.of_rows(table, labels))

    def _use(self, moments: ClassMoments) -> None:
        self.moments_, self.factors_ = moments, self._factor(moments)
        blurs = moments.noise @ np.abs([factor.whitener for factor in self.factors_])
        self.tie_tolerance_ = tie_tolerance(np.linalg.norm(blurs, axis=1).max())

    def _blocks_of_cases(self, values: Floats, height: int) -> Iterator[tuple[slice, Floats]]:
        """Cases as columns (x − origin, 1), so that one matrix product gives any Ax + b."""
        for block in blocks(len(values), height):
            cases = np.empty((values.shape[1] + 1, len(values[block])))
            np.subtract(values[block].T, self.moments_.origin[:, None], out=cases[:-1])
            cases[-1] = 1
            yield block, cases

    def _log_densities(self, table: Numbers) -> Floats:
        return self._to_log_densities(self._squared_distances(table.values))

    def _to_log_densities(self, distances: Floats) -> Floats:
        """Overwrites `distances`, which may be as large as the data."""
        distances += len(self.moments_.columns) * np.log(2 * np.pi) + self._log_determinants()
        distances *= -0.5
        return distances

    def _log_determinants(self) -> Floats:
        return np.array([factor.log_determinant for factor in self.factors_])

    def _held_out_log_densities(self, table: Numbers, labels: Labels) -> Floats:
        distances, n = self._squared_distances(table.values), len(table.rows)
        with np.errstate(divide="ignore", invalid="ignore"):  # such rows are refitted below
            shrinkage = self._downdate(distances.T, labels.codes * n + np.arange(n), labels)
            logs = self._to_log_densities(distances)
        for row in np.flatnonzero(~(shrinkage > _LEAST_SHRINKAGE)):
            logs[row] = self._refit_without(int(row), table, labels)
        return logs

    def _refit_without(self, row: int, table: Numbers, labels: Labels) -> Floats:
        rest = replace(table, values=np.delete(table.values, row, 0), rows=table.rows.delete(row))
        model = type(self)()
        try:
            model._fit_densities(rest, Labels(np.delete(labels.codes, row), labels.names))
        except ValueError as error:
            raise ValueError(
                f"Row {quote(table.rows[row])} of class {quote(labels.names[labels.codes[row]])} "
                f"cannot be left out. Without it: {error}"
            ) from None
        return model._to_log_densities(model._squared_distances(table.values[[row]])).ravel()

    def _square(self, matrix: Floats) -> pd.DataFrame:
        return pd.DataFrame(matrix, self.columns_, self.columns_, copy=True)


class LDA(NormalClassifier):
    """Linear discriminant analysis: normal classes that share S_pooled, with divisor n − g.

    >>> model = LDA().fit([1, 2, 3, 4, 5, 6, 8], list("aaaaabb"))
    >>> model.posterior([5.45]).round(4)
            a       b
    0  0.5415  0.4585
    """

    @property
    def score_functions_(self) -> pd.DataFrame:
        """Each class's linear score: a coefficient for each variable, and last the constant."""
        header = [*self.columns_, "(constant)"]
        return pd.DataFrame(np.column_stack(self._score_functions()), self.class_names_, header)

    def scores(self, X: TableLike) -> pd.DataFrame:
        """The linear scores x̄ₖᵀ S⁻¹ x − ½ x̄ₖᵀ S⁻¹ x̄ₖ + ln pₖ."""
        table = self.read(X)
        return self._labelled(scores.linear_scores(table.values, *self._score_functions()), table)

    def boundary(self, *classes: Hashable) -> boundaries.LinearBoundary:
        """Fisher's function between two classes, which must be named if there are more.

        >>> LDA.from_moments({"a": 6, "b": 2}, 2).boundary()
        a rather than b if 2 x1 ≥ 8
        """
        pair, t = self._pair(classes)
        means, offsets = self.moments_.means[pair], self.moments_.offsets[pair]
        a = boundaries.fisher_coefficients(offsets, self.factors_[0].inverse)
        m, D2 = boundaries.midpoint(means, a), boundaries.separation(offsets, a)
        first, second = self.class_names_[pair]
        return boundaries.LinearBoundary(first, second, pd.Series(a, self.columns_), m, D2, t)

    def _score_functions(self) -> tuple[Floats, Floats]:
        means = self.moments_.means
        coefficients = scores.score_coefficients(means, self.factors_[0].inverse)
        return coefficients, scores.score_constants(means, coefficients, self._priors)

    def _factor(self, moments: ClassMoments) -> list[CovarianceFactor]:
        return [moments.factor_pooled()] * len(moments.names)

    def _squared_distances(self, values: Floats) -> Floats:
        moments, whitener = self.moments_, self.factors_[0].whitener
        g, p = moments.offsets.shape
        distances = np.empty((g, len(values)))
        height = _block_height(2 * p + g)  # a row has a case, a whitened case and g distances
        for block, cases in self._blocks_of_cases(values, height):
            white = cases[:-1].T @ whitener
            distances[:, block] = cdist(moments.offsets @ whitener, white, "sqeuclidean")
        return distances.T

    @one_thread()
    def _relative_log_densities(self, table: Numbers) -> Floats:
        # x̄ₖᵀ S⁻¹ x − ½ x̄ₖᵀ S⁻¹ x̄ₖ, with x and x̄ₖ measured from the origin near the data.
        offsets, factor = self.moments_.offsets, self.factors_[0]
        constants = -0.5 * factor.squared_distances(offsets)
        functions = np.column_stack([offsets @ factor.inverse, constants])
        g, p = offsets.shape
        logs = np.empty((g, len(table.rows)))
        for block, cases in self._blocks_of_cases(table.values, _block_height(p + g)):
            np.matmul(functions, cases, out=logs[:, block])
        return logs.T

    def _downdate(self, distances: Floats, own: Integers, labels: Labels) -> Floats:
        # Deleting x takes a u uᵀ from (n − g) S, where u = x − x̄ and a = nₖ / (nₖ − 1) for its
        # own class. Sherman and Morrison's formula gives the new inverse.
        freedom = len(own) - len(labels.names)
        a = (labels.sizes / (labels.sizes - 1))[labels.codes]
        to_own = distances.take(own)
        shrinkage = 1 - a * to_own / freedom
        offsets = self.moments_.offsets
        between = self.factors_[0].squared_distances(offsets[:, None] - offsets)
        # By the law of cosines, this is 2 uᵀ S⁻¹ (x − x̄ₖ).
        products = distances - between.take(labels.codes, 1) + to_own
        distances += products**2 * (a / (4 * freedom * shrinkage))
        distances.put(own, a**2 * distances.take(own))  # the mean moves away, so u becomes a u
        scale = (freedom - 1) / freedom
        distances *= scale
        distances += np.log(shrinkage) - len(self.columns_) * np.log(scale)
        return np.asarray(shrinkage)


class QDA(NormalClassifier):
    """Quadratic discriminant analysis: each normal class has its own Sₖ, with divisor nₖ − 1.

    >>> model = QDA().fit([1, 2, 3, 4, 5, 6, 8], list("aaaaabb"))
    >>> model.posterior([5.55]).round(4)
            a       b
    0  0.5075  0.4925
    """

    def scores(self, X: TableLike) -> pd.DataFrame:
        """The quadratic scores −½ ln |Sₖ| − ½ Dₖ²(x) + ln pₖ."""
        table = self.read(X)
        distances, logs = self._squared_distances(table.values), self._log_determinants()
        return self._labelled(scores.quadratic_scores(distances, logs, self._priors), table)

    def boundary(self, *classes: Hashable) -> boundaries.QuadraticBoundary:
        """The quadratic rule between two classes, which must be named if there are more."""
        pair, t = self._pair(classes)
        means = self.moments_.means[pair]
        inverses = np.array([self.factors_[code].inverse for code in pair])
        A = self._square(boundaries.quadratic_coefficients(inverses))
        b = pd.Series(boundaries.linear_coefficients(means, inverses), self.columns_)
        k = boundaries.quadratic_constant(means, inverses, self._log_determinants()[pair])
        first, second = self.class_names_[pair]
        return boundaries.QuadraticBoundary(first, second, A, b, k, t)

    def _factor(self, moments: ClassMoments) -> list[CovarianceFactor]:
        return moments.factor_classes()

    @np.errstate(over="ignore")  # a case that far away is refused as impossible
    def _squared_distances(self, values: Floats) -> Floats:
        offsets, whiteners = self.moments_.offsets, np.array([f.whitener for f in self.factors_])
        g, p = offsets.shape
        # The maps x → Lₖ⁻¹ (x − x̄ₖ), one above another, so that one product serves all classes.
        maps = np.concatenate([whiteners, -offsets[:, None] @ whiteners], 1).mT.reshape(g * p, -1)
        height = min(len(values), _block_height(g * p))
        distances, room, ones = np.empty((g, len(values))), np.empty(g * p * height), np.ones(p)
        for block, cases in self._blocks_of_cases(values, height):
            white = room[: g * p * cases.shape[1]].reshape(g * p, -1)
            np.square(np.matmul(maps, cases, out=white), out=white)
            np.matmul(ones, white.reshape(g, p, -1), out=distances[:, block])
        return distances.T

    def _downdate(self, distances: Floats, own: Integers, labels: Labels) -> Floats:
        # As for LDA, but only the row's own class changes.
        codes, freedom = labels.codes, labels.sizes - 1
        a, scale = labels.sizes / freedom, (freedom - 1) / freedom
        to_own = distances.take(own)
        shrinkage = 1 - (a / freedom)[codes] * to_own
        growth = np.log(shrinkage) - (len(self.columns_) * np.log(scale))[codes]
        distances.put(own, (scale * a**2)[codes] * to_own / shrinkage + growth)
        return np.asarray(shrinkage)


def _block_height(numbers_a_row: int) -> int:
    return max(_NUMBERS_A_BLOCK // numbers_a_row, _LEAST_HEIGHT)
