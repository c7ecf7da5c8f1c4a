"""Figures of a rule's mistakes: the confusion table, ROC curves and curves of error rates."""

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pandas.api.types import is_numeric_dtype

from helpers.classification.confusion import ErrorRate
from helpers.classification.roc_curves import Roc
from helpers.inputs import as_numbers, check_kind
from helpers.plots.canvas import canvas, legend_beside
from helpers.plots.classification.limits import make_room
from helpers.plots.style import FAINT, INK, as_typed, color, line, marker, styled


@styled
def confusion(result: ErrorRate, *, title: str = "", ax: Axes | None = None) -> Figure:
    """Draw the counts, each shaded by its share of the true class."""
    check_kind(result, ErrorRate, "the result of h.error_rate")
    counts, names = result.confusion.to_numpy(), [as_typed(name) for name in result.classes]
    shares = counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)
    side = min(2.6 + 0.4 * len(names), 9)
    figure, ax = canvas(ax, (side + 0.4, side))
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1)
    for (row, column), count in np.ndenumerate(counts):
        ink = "white" if shares[row, column] > 0.6 else INK
        ax.text(column, row, f"{count:,}", ha="center", va="center", color=ink, fontsize=9)
    is_crowded = len(names) * max(map(len, names)) > 32
    slant = {"rotation": 35, "ha": "right", "rotation_mode": "anchor"} if is_crowded else {}
    ax.set_xticks(range(len(names)), names, **slant)  # type: ignore[arg-type]
    ax.set_yticks(range(len(names)), names)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    tally = f"{result.method.capitalize()}: {result.errors:,} of {result.size:,} wrong"
    ax.set(xlabel="assigned class", ylabel="true class", title=title or tally.removeprefix(": "))
    return figure


@styled
def roc(
    curves: Roc | Mapping[Hashable, Roc],
    *,
    threshold: float | None = None,
    title: str = "",
    ax: Axes | None = None,
) -> Figure:
    """Draw one ROC curve, or a dict of them by name. A dot marks the rule at `threshold`."""
    if threshold is not None and np.isnan(threshold):
        raise ValueError("threshold must be a number, not NaN. Leave it out to draw no dot.")
    figure, ax = canvas(ax, (4.4, 4.2))
    named: Mapping[Hashable, Any] = (
        curves if isinstance(curves, Mapping) and curves else {"": curves}
    )
    ax.plot([0, 1], [0, 1], color=FAINT, linestyle=":", linewidth=1.2)
    for code, (name, curve) in enumerate(named.items()):
        check_kind(curve, Roc, "the result of h.roc, or a dict of them by name")
        false, true = curve.points.to_numpy().T
        label = f"{as_typed(name)}, area {curve.area:.3f}".removeprefix(", ")
        ax.plot(false, true, color=color(code), linestyle=line(code), label=label, clip_on=False)
        if threshold is not None:
            place = np.count_nonzero(curve.points.index >= threshold) - 1
            ax.scatter(false[place], true[place], s=50, color=INK, zorder=5, clip_on=False)
    ax.set(xlabel="false positive rate", ylabel="true positive rate", title=title)
    ax.set(xlim=(0, 1), ylim=(0, 1), aspect="equal")
    ax.legend(loc="lower right")
    return figure


@styled
def rate_curves(
    rates: pd.DataFrame, *, log: bool = False, title: str = "", ax: Axes | None = None
) -> Figure:
    """Plot each column of error rates against the index, which `log` puts on a log scale."""
    table = as_numbers(rates)
    places = table.rows if is_numeric_dtype(table.rows) else np.arange(len(table.rows))
    figure, ax = canvas(ax, (6.8, 3.6))
    for code, (name, values) in enumerate(zip(table.columns, table.values.T, strict=True)):
        look = {"color": color(code), "linestyle": line(code), "marker": marker(code)}
        # Unclipped, or the axis would cut a rate of 0 in half.
        ax.plot(places, values, markersize=5, clip_on=False, label=as_typed(name), **look)  # type: ignore[arg-type]
    if log:
        ax.set_xscale("log")
        ax.minorticks_off()
    ax.set_xticks(places, [f"{x:g}" if isinstance(x, float) else as_typed(x) for x in table.rows])
    ax.set(xlabel=as_typed(table.rows.name or ""), ylabel="error rate", title=title)
    make_room(ax, "y", 0, 1.08 * table.values.max() or 1)
    legend_beside(ax)
    return figure
