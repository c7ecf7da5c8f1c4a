"""What the checker must know of a step besides its value: its form, and what else is as right."""

from string import digits
from typing import Any

import numpy as np

from helpers.exercises.forms import names, numbers
from helpers.exercises.forms.form import Form
from helpers.working.record import Values, Working

_TIE = 1e-9
_ROUNDED_TWICE = ("root", "posteriors", "scores", "k")


def form_of(working: Working, name: str) -> Form:
    """The form of one step's answer."""
    values, key = working.values, np.asarray(working[name])
    if "rows" in values or "centers0" in values:
        if form := _clustering_form(values, name):
            return form
    elif name == "decision" and "classes" in values:
        return names.Choice(values["classes"].tolist())
    elif name == "decision" and "level" in values:
        return names.Choice(["reject", "do not reject"])
    elif name in ("eigenvalues", "eigenvectors") and "matrix" in values:
        return (numbers.AnyOrder if key.ndim == 1 else numbers.Directions)(key.shape)
    elif name in ("densities", "factors", "products") and "classes" in values:
        return numbers.Numbers(key.shape, dust=1e-250)  # far from the classes, all are tiny
    gaps = (name == "differences" and "metric" in values) or not np.isfinite(key).all()
    return numbers.Numbers(key.shape, units=2 if name in _ROUNDED_TWICE else 1, gaps=gaps)


def _clustering_form(values: Values, name: str) -> Form | None:
    key, stem = np.asarray(values[name]), name.rstrip(digits)
    rows = [str(row) for row in values.get("rows", ())]
    if stem in ("G", "clusters"):
        return names.Clusters(rows, len(np.unique(key)), "linkage" in values)
    if stem in ("build", "medoids"):
        return names.Rows(rows, len(key))
    if stem == "D":
        return (numbers.Triangle if "linkage" in values else numbers.AnyOrder)(key.shape)
    if stem == "centers":
        return numbers.AnyOrder(key.shape, "center")
    if stem == "nearest":
        return numbers.ClusterNumbers(key.shape)
    if stem == "loss":
        # Squaring a rounded distance d is off by up to d units, and Σd ≤ √(n Σd²).
        return numbers.Numbers(units=1 + float(np.sqrt(len(values["points"]) * key)))
    return None


def wins_a_tie(working: Working, name: str, value: Any, values: Values) -> bool:
    """Whether a choice is as good as `values[name]`, which gave any tie to the first."""
    first, stem = values[name], name.rstrip(digits)
    number = name.removeprefix(stem)
    if stem == "G" and "centers0" in values:
        return _tied(*(_picked(G, values[f"D{number}"]) for G in (value, first)))
    if stem == "clusters" and "linkage" in values:
        before = values[f"clusters{int(number) - 1}"]
        is_one_merge = len(set(zip(before, value, strict=True))) == len(set(before))
        heights = [working.redo(f"height{number}", {**values, name: x}) for x in (value, first)]
        return is_one_merge and _tied(*heights)
    if stem in ("build", "medoids") and "D" in values:
        return _tied(*(values["D"][x].min(axis=0).sum() for x in (value, first)))
    if name == "clusters" and "D" in values:
        distances = values["D"][values[working.names[-3]]]
        return _tied(_picked(value, distances), distances.min(axis=0))
    if name == "decision" and "cutoff" in values:
        return _tied(values["discriminant"], values["cutoff"], floor=_TIE)
    if name == "decision" and "expected_costs" in values:
        costs = values["expected_costs"]
        return _tied(costs[values["classes"].get_loc(value)], costs.min())
    if name == "eigenvectors" and "matrix" in values:
        eigenvalues = values["eigenvalues"]
        is_orthonormal = np.allclose(value.T @ value, np.eye(len(value)), atol=0.02)
        residuals = values["matrix"] @ value - value * eigenvalues
        are_eigenvectors = np.abs(residuals).max() <= 0.01 * (np.abs(eigenvalues).max() or 1)
        return any(map(_tied, eigenvalues, eigenvalues[1:])) and is_orthonormal and are_eigenvectors
    return False


def _tied(first: Any, second: Any, floor: float = 0) -> bool:
    return np.allclose(first, second, rtol=_TIE, atol=floor)


def _picked(labels: Any, distances: Any) -> Any:
    return distances[labels, np.arange(len(labels))]
