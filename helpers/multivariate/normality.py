"""Could these rows come from a multivariate normal distribution?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import stats

from helpers.inputs import Floats, Integers, TableLike, as_count, counted
from helpers.multivariate.parameters import as_probability
from helpers.multivariate.summaries import SampleMoments, mean_and_products, moments

_BLOCK_ROWS = 2048  # few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class ChiSquareTest:
    """Pearson's statistic for the `counts` of squared distances in equally likely bins."""

    counts: pd.DataFrame
    statistic: float
    p_value: float  # simulated
    textbook_p_value: float  # from χ² on bins − 1 degrees of freedom

    def __repr__(self) -> str:
        return (
            f"Pearson's statistic = {self.statistic:.2f} in {len(self.counts)} bins, "
            f"simulated p-value = {self.p_value:.3g}"
        )


@dataclass(frozen=True)
class Mardia:
    """Mardia's measures b₁ and b₂, with their large-sample p-values."""

    skewness: float
    skewness_p_value: float
    kurtosis: float
    kurtosis_p_value: float

    def __repr__(self) -> str:
        return (
            f"skewness = {self.skewness:.3f}, p-value = {self.skewness_p_value:.3g}\n"
            f"kurtosis = {self.kurtosis:.3f}, p-value = {self.kurtosis_p_value:.3g}"
        )


def chi_square_test(
    X: TableLike, bins: int | None = None, *, simulations: int = 999, seed: int = 0
) -> ChiSquareTest:
    """Test whether the rows' squared Mahalanobis distances follow χ²ₚ, by Σ (O − E)² / E.

    The default is 10 bins, or fewer to expect five rows in each. x̄ and S come from the same
    rows, so the statistic is not χ². Its law is free of μ and Σ, and is simulated from N(0, I).

    >>> chi_square_test(np.arange(40) % 2)
    Pearson's statistic = 280.00 in 8 bins, simulated p-value = 0.001
    """
    sample = _checked(X)
    n, p = sample.data.values.shape
    bins = int(np.clip(n // 5, 2, 10)) if bins is None else as_count(bins, "bins", least=2)
    if bins > n:
        raise ValueError(f"There are {bins} bins for {n} rows. Use fewer bins.")
    edges = stats.chi2.ppf(np.linspace(0, 1, bins + 1), p)
    observed = _count(_own_distances(sample), edges)
    statistic = _pearson(observed)

    # Past this many rows the statistic's law has settled, and more would only cost time.
    rows = min(n, max(1000, 10 * p**2, 20 * bins))
    rng = np.random.default_rng(as_count(seed, "seed", least=0))
    simulated = [
        _pearson(_count(_simulated_distances(rng, rows, p), edges))
        for _ in range(as_count(simulations, "simulations"))
    ]
    p_value = (1 + sum(value >= statistic for value in simulated)) / (1 + simulations)

    counts = pd.DataFrame(
        {"from": edges[:-1], "to": edges[1:], "observed": observed, "expected": n / bins},
        index=pd.RangeIndex(1, bins + 1, name="bin"),
    )
    return ChiSquareTest(counts, statistic, p_value, float(stats.chi2.sf(statistic, bins - 1)))


def mardia(X: TableLike) -> Mardia:
    """Mardia's skewness b₁ = Σᵢ Σₖ (zᵢᵀzₖ)³ / n² and kurtosis b₂ = Σᵢ (zᵢᵀzᵢ)² / n.

    The zᵢ are the rows, whitened with the divisor n as Mardia defined them. In large normal
    samples n b₁ / 6 is χ² on p(p + 1)(p + 2)/6 degrees of freedom, and b₂ is normal with mean
    p(p + 2) and variance 8p(p + 2)/n. The kurtosis test is two-sided.

    >>> mardia([1, 2, 3, 10])
    skewness = 1.037, p-value = 0.406
    kurtosis = 2.230, p-value = 0.753
    """
    sample = _checked(X)
    n, p = sample.data.values.shape
    whitener = sample.factor.whitener * np.sqrt(n / (n - 1))
    # b₁ is also the sum of the squares of the p³ third moments, which needs no n × n matrix.
    third_moments, kurtosis = np.zeros((p, p, p)), 0.0
    for block in np.array_split(sample.data.values, 1 + n // _BLOCK_ROWS):
        z = whitener.T @ (block - sample.mean.to_numpy()).T
        for j in range(p):
            third_moments[j] += (z * z[j]) @ z.T / n
        kurtosis += float(np.sum(np.sum(z**2, axis=0) ** 2)) / n
    skewness = float(np.sum(third_moments**2))
    kurtosis_score = (kurtosis - p * (p + 2)) / np.sqrt(8 * p * (p + 2) / n)
    return Mardia(
        skewness,
        float(stats.chi2.sf(n * skewness / 6, p * (p + 1) * (p + 2) / 6)),
        kurtosis,
        float(2 * stats.norm.sf(abs(kurtosis_score))),
    )


def outliers(X: TableLike, alpha: float = 0.05) -> pd.Series:
    """The squared distances of the rows too far out for a normal sample, farthest first.

    Under normality n d² / (n − 1)² is exactly Beta(p/2, (n − p − 1)/2). Each row is tested at
    `alpha` / n, so at most a share `alpha` of normal samples have any row flagged.

    >>> outliers([4, 5, 5, 6, 6, 7, 55]).index.tolist()
    [6]
    """
    sample = _checked(X)
    n, p = sample.data.values.shape
    share = stats.beta.isf(as_probability(alpha, "alpha") / n, p / 2, (n - p - 1) / 2)
    squares = _own_distances(sample)
    flagged = np.flatnonzero(squares > share * (n - 1) ** 2 / n)
    found = pd.Series(squares[flagged], sample.data.rows[flagged], name="squared distance")
    return found.sort_values(ascending=False, kind="stable")


def _checked(X: TableLike) -> SampleMoments:
    sample = moments(X)
    n, p = sample.data.values.shape
    if n < p + 2:  # p + 1 rows all lie at the same distance, whatever their values
        raise ValueError(
            f"Checking {counted(p, 'column')} for normality needs at least {p + 2} rows, not {n}. "
            "Add rows, or use fewer columns."
        )
    return sample


def _own_distances(sample: SampleMoments) -> Floats:
    return sample.factor.squared_distances(sample.data.values - sample.mean.to_numpy())


def _simulated_distances(rng: np.random.Generator, n: int, p: int) -> Floats:
    z = rng.standard_normal((n, p))
    mean, products = mean_and_products(z)
    z -= mean
    return np.asarray(np.einsum("ij,ij->i", z @ np.linalg.inv(products / (n - 1)), z))


def _count(squares: Floats, edges: Floats) -> Integers:
    return np.bincount(np.searchsorted(edges[1:-1], squares), minlength=len(edges) - 1)


def _pearson(observed: Integers) -> float:
    """Σ (O − E)² / E with E = n / bins, in whole numbers so that equal statistics tie exactly."""
    n = int(observed.sum())
    return (len(observed) * int(observed @ observed) - n**2) / n
