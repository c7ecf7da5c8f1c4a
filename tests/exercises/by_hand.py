"""Rounding as a learner does it."""

from decimal import ROUND_HALF_UP, Decimal

import numpy as np


def written(value, halves=ROUND_HALF_UP):
    """Two decimals, or three figures below 0.1. Independent of the checker's own rounding."""
    if np.asarray(value).dtype.kind != "f":
        return value
    cells = [Decimal(f"{x:.12f}") for x in np.ravel(value)]
    units = [Decimal(10) ** (-2 if x.adjusted() >= -1 else x.adjusted() - 2) for x in cells]
    rounded = [float(x.quantize(unit, halves)) for x, unit in zip(cells, units, strict=True)]
    return np.reshape(rounded, np.shape(value))[()]
