"""Partitions as they are handed back: numbered from 1, with the rows' own labels."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from helpers.inputs import Integers, as_frame, as_labels, check_kind, counted

_MOST_MEMBERS = 8


def numbered(labels: Integers, rows: pd.Index) -> pd.Series:
    """Turn scikit-learn's labels, which count from 0, into the board's clusters 1, 2, …."""
    return pd.Series(labels + 1, index=rows, name="cluster")


def members(rows: Iterable[object]) -> str:
    """Write one cluster as books do. A long one is cut short.

    >>> members("BCD")
    '(B, C, D)'
    """
    names = [str(row) for row in rows]
    if len(names) > _MOST_MEMBERS:
        names = [*names[:3], f"and {len(names) - 3:,} more"]
    return f"({', '.join(names)})"


def groups(clusters: pd.Series) -> str:
    """Write a whole clustering as books do.

    >>> groups(pd.Series([1, 2, 2, 2], index=list("ABCD")))
    '(A) (B, C, D)'
    """
    wanted = "one cluster a row, such as model.clusters_ or tree.cut(3)"
    check_kind(clusters, pd.Series | np.ndarray | list, wanted)
    rows = as_frame(clusters).index
    labels = as_labels(clusters, rows)
    return " ".join(members(rows[labels.codes == k]) for k in range(len(labels.names)))


def check_enough_points(distinct: int, k: int) -> None:
    if distinct < k:
        raise ValueError(
            f"The table has only {counted(distinct, 'distinct point')}, too few for {k} clusters. "
            f"Ask for {distinct} or fewer."
        )
