"""Improve a split into classes by letting two pupils trade places.

The total sum of squares is T = W + B, within classes plus between them, and no split changes T.
Pupils who are alike within classes mean a large B. Classes that are alike mean a small B.
"""

import numpy as np

from helpers.clustering.lloyd import cluster_means
from helpers.clustering.quotas import Spread
from helpers.inputs import Booleans, Floats, Integers, blocks

_BLOCK_CELLS = 100_000  # how many swaps are priced at once
_NEGLIGIBLE = 1e-4  # a sum of squares, in squared standard deviations


def swap_while_better(
    points: Floats, labels: Integers, sign: int, spreads: list[Spread]
) -> Integers:
    """Lower sign × B by swaps, until none that keeps the `spreads` would help.

    If pupil i of class a and pupil j of class b trade places, and d = xⱼ − xᵢ, then
    ΔB = 2 dᵀ(x̄ₐ − x̄ᵦ) + ‖d‖² (1/nₐ + 1/nᵦ).

    >>> marks = np.array([[1.0], [2], [3], [4]])
    >>> swap_while_better(marks, np.array([0, 0, 1, 1]), 1, [])
    array([1, 0, 0, 1])
    """
    labels, sizes = labels.copy(), np.bincount(labels)
    means, squares = cluster_means(points, labels, len(sizes)), (points**2).sum(axis=1)
    terms = np.column_stack([points, squares, np.ones(len(points))])
    height = max(_BLOCK_CELLS // len(points), 8)
    improved = True
    while improved:
        improved = False
        for a, size in enumerate(sizes):
            for block in blocks(size, height):
                rows = np.flatnonzero(labels == a)[block]
                # ΔB is linear in xᵢ, ‖xᵢ‖² and 1, so one product prices the whole block.
                gaps = (means[a] - means)[labels]
                weights = (1 / size + 1 / sizes)[labels]
                slopes = -2 * (gaps + weights[:, None] * points)
                constants = 2 * np.einsum("jp,jp->j", points, gaps) + weights * squares
                changes = sign * terms[rows] @ np.vstack([slopes.T, weights, constants])
                changes[:, labels == a] = 0
                for spread in spreads:
                    changes *= _keeps(spread, labels, a, rows)
                place, j = np.unravel_index(changes.argmin(), changes.shape)
                if changes[place, j] < -_NEGLIGIBLE:
                    i, b = rows[place], labels[j]
                    means[a] += (points[j] - points[i]) / size
                    means[b] -= (points[j] - points[i]) / sizes[b]
                    labels[i], labels[j] = b, a
                    improved = True
    return labels


def _keeps(spread: Spread, labels: Integers, a: int, rows: Integers) -> Booleans:
    """Which swaps of these rows of class a with any pupil leave every count within its bounds."""
    counts, theirs = spread.counts(labels), spread.groups
    can_lose, can_gain = counts > spread.low, counts < spread.high
    mine, places = np.unique(spread.groups[rows], return_inverse=True)
    goes = (can_lose[a, mine] & can_gain[:, mine]).T[:, labels]
    comes = can_lose[labels, theirs] & can_gain[a, theirs]
    return np.asarray(((mine[:, None] == theirs) | (goes & comes))[places])
