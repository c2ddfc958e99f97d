"""The first fit in a new Python process, imports included, and `predict_proba`."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

from sklearn.linear_model import LogisticRegression

import lecture_lib as ll

from .measure import Row, side_by_side
from .workloads import cancer, digits, normal, reviews

FIT = ".fit([[0, 1], [1, 0], [1, 1], [2, 1]], [0, 1, 0, 1])"
FIRST_FITS = [
    "import lecture_lib as ll; ll.LogisticRegression(l2=0.5)" + FIT,
    "from sklearn.linear_model import LogisticRegression; LogisticRegression()" + FIT,
]


def predict(name: str, X: Any, y: Any) -> Row:
    models = ll.LogisticRegression(l2=0.5), LogisticRegression(tol=0.01)
    works = [partial(model.fit(X[:2000], y[:2000]).predict_proba, X) for model in models]
    work = f"predict_proba, {name}, {X.shape[0]:,} × {X.shape[1]:,}"
    return Row(work, "scikit-learn", *side_by_side(*works), target=1)


def rows() -> Iterator[Row]:
    starts = [partial(subprocess.check_call, [sys.executable, "-c", code]) for code in FIRST_FITS]
    yield Row("Import and a first fit", "scikit-learn", *side_by_side(*starts, budget=6), target=2)
    yield predict("breast cancer", *cancer())
    yield predict("digits", *digits())
    yield predict("clothing reviews", *reviews("clothing_reviews"))
    yield predict("tall", *normal(1_000_000, 50))
    yield predict("10 classes", *normal(200_000, 50, classes=10))
