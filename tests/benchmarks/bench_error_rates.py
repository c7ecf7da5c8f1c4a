"""Error rates. The peer for leave-one-out is R's MASS, which times itself; it needs Rscript."""

import json
import subprocess
from functools import partial

import numpy as np
import pandas as pd
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.model_selection import cross_val_score

import helpers as h
from helpers import plots
from tests.benchmarks.samples import both_forms_with_classes
from tests.benchmarks.timing import Case

# MASS gets the same form of input as we do: a matrix and a factor, or a data frame and text.
MASS = """
table <- read.csv(file("stdin", encoding = "UTF-8"))
X <- table[-1]
y <- table$y
if (is.numeric(y)) {{ X <- as.matrix(X); y <- factor(y) }}
run <- function() MASS::{}(X, y, CV = TRUE)
posterior <- run()$posterior
timed <- function() {{ gc(); start <- Sys.time(); run(); as.numeric(Sys.time() - start, "secs") }}
seconds <- median(replicate(9, timed()))
cat(jsonlite::toJSON(list(posterior, seconds), digits = NA, auto_unbox = TRUE))
"""


def mass(function, X, y):
    table = pd.DataFrame(np.asarray(X), pd.Index(y, name="y")).to_csv()
    command = ["Rscript", "-e", MASS.format(function).strip().replace("\n", "; ")]
    return json.loads(subprocess.check_output(command, input=table, encoding="utf-8"))


def held_out(kind, X, y):
    return h.error_rate(kind(), X, y).posterior


def cases(data):
    values, codes = data.blobs(data.scaled(5000))
    for kind in (h.LDA, h.QDA):
        for form, X, y in both_forms_with_classes(values, codes):
            yield Case(
                f"leave-one-out {kind.__name__}, {data.size(len(X))}, {form}",
                partial(held_out, kind, X, y),
                "MASS CV=TRUE",
                partial(mass, kind.__name__.lower(), X, y),
                partial(np.allclose, rtol=0, atol=1e-8),
                goal=5,
                peer_times_itself=True,
            )
    yield Case(
        f"10-fold LDA, {data.size(len(values))}",
        lambda: h.error_rate(h.LDA(), values, codes, "k-fold").rate,
        "cross_val_score",
        lambda: 1 - cross_val_score(LinearDiscriminantAnalysis(), values, codes, cv=10).mean(),
        lambda ours, theirs: abs(ours - theirs) < 0.01,  # the folds differ
    )
    for rows in (400, data.scaled(1_000_000)):
        X, y = data.blobs(rows)
        for kind in (h.LDA, h.QDA, h.NaiveBayes):
            name = f"leave-one-out {kind.__name__}, {data.size(rows)}"
            yield Case(name, partial(h.error_rate, kind(), X, y))

    result, rule = h.error_rate(h.LDA(), values, codes), h.QDA().fit(values, codes)
    yield Case("population_error, simulated", lambda: h.population_error(rule))
    yield Case("explain an error rate", lambda: h.explain(result).to_markdown())
    yield Case("plots.confusion", lambda: plots.confusion(result).to_png())
    yield Case("plots.roc", lambda: plots.roc(h.roc(result.posterior, codes, 0)).to_png())
