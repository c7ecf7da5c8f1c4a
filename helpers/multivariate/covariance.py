"""Factor a covariance matrix, or say which column makes it singular."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.linalg.lapack import dpotrf, dtrtri

from helpers.inputs import EPSILON, Booleans, Floats, counted, listing, quote

# A column whose 1 − R² on the earlier columns is below this holds only rounding error.
_UNEXPLAINED_SHARE = 1e-12
_ASYMMETRY = 1e-7


@dataclass(frozen=True, eq=False)
class CovarianceFactor:
    """Σ = L Lᵀ with L lower triangular, and what follows from it."""

    lower: Floats
    whitener: Floats  # L⁻ᵀ: the rows of (X − μ) @ whitener have covariance I
    log_determinant: float

    @property
    def inverse(self) -> Floats:
        return self.whitener @ self.whitener.T

    def squared_distances(self, deviations: Floats) -> Floats:
        """(x − μ)ᵀ Σ⁻¹ (x − μ) for each row x − μ."""
        white = deviations @ self.whitener
        return np.asarray(np.einsum("...j,...j->...", white, white))


def factor_covariance(
    covariance: Floats,
    columns: pd.Index,
    *,
    noise: Floats | None = None,
    degrees_of_freedom: int | None = None,
) -> CovarianceFactor:
    """Factor a p × p covariance as L Lᵀ, and refuse one that has no inverse.

    The test is made on the correlations, so it does not depend on the units. For a covariance
    computed from data, pass the data's `noise` and the divisor as `degrees_of_freedom`.

    >>> factor_covariance(np.array([[4.0, 2], [2, 10]]), pd.Index(["a", "b"])).lower
    array([[2., 0.],
           [1., 3.]])
    """
    noise = np.zeros(len(columns)) if noise is None else noise
    return factor_covariances(covariance[None], columns, noise, [degrees_of_freedom], [""])[0]


def factor_covariances(
    covariances: Floats,
    columns: pd.Index,
    noise: Floats,
    freedoms: Sequence[int | None],
    wheres: Sequence[str],
) -> list[CovarianceFactor]:
    """The same for a stack of covariances, which are checked in one pass.

    Each of `wheres` completes the messages about its matrix, as in " within class 'b'".
    """
    _check_enough_rows(freedoms, len(columns), wheres)
    spreads = _standard_deviations(covariances, columns, noise, wheres)[:, :, None]  # g × p × 1
    if (covariances != covariances.mT).any():
        for covariance, where in zip(covariances, wheres, strict=True):
            check_symmetric(covariance, columns, f"covariance{where}")
    correlations = covariances / spreads.mT / spreads

    lowers = np.array([_cholesky(correlation) for correlation in correlations])
    inverses = np.array([dtrtri(lower, lower=True)[0] for lower in lowers])
    # Row j of L⁻¹ gives column j's standardized residual on the earlier columns. Where rounding
    # error alone could fill that residual, the column holds nothing new.
    redundant = np.abs(inverses) @ (_UNEXPLAINED_SHARE**0.5 + noise[:, None] / spreads) >= 1
    if redundant.any():
        which, culprit, _ = np.argwhere(redundant)[0]
        raise ValueError(_blame(correlations[which], culprit, columns, wheres[which]))
    lowers *= spreads
    log_determinants = 2 * np.log(lowers.diagonal(0, 1, 2)).sum(axis=1)
    return list(map(CovarianceFactor, lowers, inverses.mT / spreads, log_determinants.tolist()))


def check_symmetric(matrix: Floats, columns: pd.Index, name: str) -> None:
    """Refuse a matrix whose mirror entries differ by more than rounding, whatever its units."""
    roots = np.sqrt(np.abs(np.diag(matrix)))
    scale = np.maximum(np.outer(roots, roots), np.abs(matrix))
    mismatched = np.abs(matrix - matrix.T) > _ASYMMETRY * scale
    if mismatched.any():
        raise ValueError(
            f"The {name} is not symmetric: its two entries for "
            f"{listing(columns[np.argwhere(mismatched)[0]])} differ. Make them equal."
        )


def _check_enough_rows(freedoms: Sequence[int | None], size: int, wheres: Sequence[str]) -> None:
    for freedom, where in zip(freedoms, wheres, strict=True):
        if freedom is not None and freedom < size:
            raise ValueError(
                f"There are too few rows{where} to estimate the covariance of "
                f"{counted(size, 'column')}. Add at least {size - freedom} more, "
                "or use fewer columns."
            )


def _standard_deviations(
    covariances: Floats, columns: pd.Index, noise: Floats, wheres: Sequence[str]
) -> Floats:
    if not (finite := np.isfinite(covariances)).all():
        where = wheres[np.argwhere(~finite)[0, 0]]
        raise ValueError(f"The covariance{where} is not finite. Put the columns in larger units.")

    def first(faults: Booleans) -> tuple[str, str]:
        which = int(faults.any(axis=1).argmax())
        return listing(columns[faults[which]]), wheres[which]

    variances = covariances.diagonal(0, 1, 2)
    if (negative := variances < 0).any():
        names, where = first(negative)
        raise ValueError(f"The variance of column {names} is negative{where}. Check the diagonal.")
    spreads = np.sqrt(variances)
    if (constant := spreads <= 2 * noise).any():
        names, where = first(constant)
        raise ValueError(
            f"Column {names} is constant{where}, so the covariance is singular. "
            "Leave the column out."
        )
    return spreads


def _cholesky(correlation: Floats) -> Floats:
    """L. From any column where it breaks down, residuals of almost 0 mark it as redundant."""
    lower, failed_order = dpotrf(correlation, lower=True)
    if failed_order:
        lower[failed_order - 1 :] = EPSILON * np.eye(len(lower))[failed_order - 1 :]
    return np.asarray(lower)


def _blame(correlation: Floats, culprit: int, columns: pd.Index, where: str) -> str:
    shared = correlation[:culprit, culprit]
    slopes = np.linalg.solve(correlation[:culprit, :culprit], shared)
    name = quote(columns[culprit])
    others = listing(columns[:culprit][np.abs(slopes) > 1e-4 * np.abs(slopes).max(initial=0)])
    if 1 - shared @ slopes < -1e-6:
        return (
            f"The covariance{where} is not positive definite: the covariances of {name} with "
            f"{others} are larger than their variances allow. Check those entries."
        )
    return (
        f"Column {name} is a linear combination of {others}{where}, so the covariance is "
        "singular. Leave one of them out."
    )
