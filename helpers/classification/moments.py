"""All that normal theory needs to know of the classes: sizes, means and covariances."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from helpers.classification.stakes import as_classes, by_class
from helpers.inputs import (
    Floats,
    Integers,
    Labels,
    Numbers,
    TableLike,
    as_count,
    as_frame,
    as_labels,
    as_numbers,
    blocks,
    one_thread,
    quote,
)
from helpers.multivariate.covariance import CovarianceFactor, factor_covariances
from helpers.multivariate.normal import Normal
from helpers.multivariate.parameters import as_vector

_ROWS_FOR_NOISE = 256  # enough to see how large a column is, and whether it holds whole numbers


@dataclass(frozen=True, eq=False)
class ClassMoments:
    """The moments of g classes on p variables.

    Means are kept as offsets from a point near the data, so a column far from 0 loses no digits.
    """

    names: pd.Index
    columns: pd.Index
    origin: Floats  # p
    offsets: Floats  # g × p
    covariances: Floats  # g × p × p, with divisor nₖ − 1
    sizes: Integers | None  # None for known populations
    noise: Floats  # p: the rounding error of each column

    @classmethod
    def of_rows(cls, table: Numbers, labels: Labels) -> Self:
        """x̄ₖ and Sₖ of each class. A class of one row gets Sₖ = 0."""
        # Measuring each class from one of its own rows keeps the sums small, so that little
        # cancels below, and leaves a constant column with a variance of exactly 0.
        members = np.empty(len(labels.names), dtype=np.intp)
        members[labels.codes] = np.arange(len(labels.codes))
        anchors = table.values[members]
        sums, products = _class_sums(table.values, labels.codes, anchors)
        means = sums / labels.sizes[:, None]
        products -= sums[:, :, None] * sums[:, None, :] / labels.sizes[:, None, None]
        covariances = products / np.maximum(labels.sizes - 1, 1)[:, None, None]
        origin, offsets = anchors[0], anchors - anchors[0] + means
        spaced = table.values[:: 1 + len(table.rows) // _ROWS_FOR_NOISE]
        few = np.asfortranarray(np.concatenate([anchors, spaced]))  # it is read column by column
        noise = replace(table, values=few).noise
        return cls(labels.names, table.columns, origin, offsets, covariances, labels.sizes, noise)

    @classmethod
    def given(
        cls,
        means: Mapping[Any, Any],
        covariances: Any,
        sizes: Mapping[Any, int] | None,
        columns: Sequence[Hashable] | None,
    ) -> Self:
        """Read dicts by class name. One matrix in place of `covariances` serves every class."""
        names = as_classes(means, "means")
        if not isinstance(covariances, Mapping):
            covariances = dict.fromkeys(names, covariances)
        variables = None if columns is None else as_columns(columns)
        normals = []
        for name, covariance in zip(
            names, by_class(covariances, names, "covariances"), strict=True
        ):
            try:
                mean = (
                    means[name] if variables is None else as_vector(means[name], "mean", variables)
                )
                normals.append(Normal(mean, covariance))
            except ValueError as error:
                raise ValueError(f"Class {quote(name)}: {error}") from None
            variables = normals[0].columns
        centers = as_numbers(pd.DataFrame([normal.mean for normal in normals]))
        matrices = np.array([normal.covariance for normal in normals])
        counts = None
        if sizes is not None:
            counts = np.array([as_count(n, "A size", 2) for n in by_class(sizes, names, "sizes")])
        origin = centers.values[0]
        offsets = centers.values - origin
        return cls(names, centers.columns, origin, offsets, matrices, counts, centers.noise)

    @property
    def means(self) -> Floats:
        return self.origin + self.offsets

    @property
    def shares(self) -> Floats:
        weights = np.ones(len(self.names)) if self.sizes is None else self.sizes
        return np.asarray(weights / weights.sum())

    @cached_property
    def pooled(self) -> Floats:
        """Σₖ (nₖ − 1) Sₖ / (n − g), or the one covariance that known populations share."""
        if self.sizes is not None:
            return pool(self.covariances, self.sizes)
        if (self.covariances != self.covariances[0]).any():
            raise ValueError(
                "Pooling different covariances needs the class sizes. "
                "Give sizes, or one covariance for all classes."
            )
        return np.asarray(self.covariances[0])

    def known_sizes(self, purpose: str) -> Integers:
        if self.sizes is None:
            raise ValueError(f"{purpose} cannot be found without the class sizes. Give sizes.")
        return self.sizes

    def factor_pooled(self) -> CovarianceFactor:
        freedom = None if self.sizes is None else int((self.sizes - 1).sum())
        stack, wheres = self.pooled[None], [" within the classes"]
        [factor] = factor_covariances(stack, self.columns, self.noise, [freedom], wheres)
        return factor

    def factor_classes(self) -> list[CovarianceFactor]:
        freedoms = [None] * len(self.names) if self.sizes is None else (self.sizes - 1).tolist()
        wheres = [f" within class {quote(name)}" for name in self.names.tolist()]
        return factor_covariances(self.covariances, self.columns, self.noise, freedoms, wheres)


def pooled_covariance(X: TableLike, y: ArrayLike) -> pd.DataFrame:
    """Σₖ (nₖ − 1) Sₖ / (n − g): the covariance within the g classes that `y` names.

    >>> pooled_covariance([1, 3, 10, 12, 14], list("aabbb")).round(2)
          x1
    x1  3.33
    """
    table = as_numbers(X)
    labels = as_labels(y, table.rows, match_rows=isinstance(X, pd.DataFrame | pd.Series))
    if labels.sizes.max() == 1:
        raise ValueError("Every class has one row, so none has a spread. Add rows.")
    return pd.DataFrame(ClassMoments.of_rows(table, labels).pooled, table.columns, table.columns)


def pool(covariances: Floats, sizes: Integers) -> Floats:
    """Σₖ (nₖ − 1) Sₖ / (n − g).

    >>> pool(np.array([[[2.5]], [[2.0]]]), np.array([5, 2]))
    array([[2.4]])
    """
    return np.tensordot(sizes - 1, covariances, 1) / max(int((sizes - 1).sum()), 1)


def as_columns(names: Sequence[Hashable]) -> pd.Index:
    """Check a list of variable names."""
    if isinstance(names, str):
        raise ValueError(f"columns must be a list of names, such as [{quote(names)}].")
    return as_frame(pd.DataFrame([range(len(names))], columns=list(names))).columns


@one_thread()
def _class_sums(values: Floats, codes: Integers, anchors: Floats) -> tuple[Floats, Floats]:
    """Σ u and Σ u uᵀ over each class, where u is a row less its class's anchor."""
    g, p = anchors.shape
    sums, products = np.zeros((g, p)), np.zeros((g, p, p))
    codes = codes.astype(np.min_scalar_type(g))  # NumPy sorts small integers in linear time
    for block in blocks(len(values)):
        counts = np.bincount(codes[block], minlength=g)
        rows = values[block].take(codes[block].argsort(kind="stable"), axis=0)
        rows -= anchors.repeat(counts, axis=0)
        ones = np.ones(len(rows))
        for code, (start, end) in enumerate(pairwise([0, *counts.cumsum().tolist()])):
            u = rows[start:end]
            sums[code] += np.dot(ones[start:end], u)
            products[code] += np.dot(u.T, u)
    return sums, products
