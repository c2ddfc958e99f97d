"""One model for each penalty strength λ, and how well each does on held-out rows (lecture 06)."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from .folds import prepared_folds
from .inputs import Matrix
from .model import LogisticRegression
from .multiclass import one_hot
from .progress import progress


def coefficient_path(
    X: Matrix, y: ArrayLike, strengths: Iterable[float], penalty: str = "l2"
) -> list[LogisticRegression]:
    """A fitted model for each strength of the penalty, "l2" or "l1", in the order given."""
    return [LogisticRegression(**{penalty: strength}).fit(X, y) for strength in strengths]


def cross_validate_path(
    X: Any,
    y: ArrayLike,
    strengths: Iterable[float],
    penalty: str = "l2",
    folds: int = 5,
    seed: int = 0,
    prepare: Any = None,
) -> pd.DataFrame:
    """A row for each strength and fold: `strength`, `fold`, `accuracy` and mean `log_loss`."""
    strengths, rows = list(strengths), []
    parts = progress(prepared_folds(X, y, folds, seed, prepare), "Folds", folds)
    for fold, (X_train, y_train, X_validation, y_validation) in enumerate(parts):
        for model in coefficient_path(X_train, y_train, strengths, penalty):
            P = model.predict_proba(X_validation)[one_hot(y_validation, model.classes_) == 1]
            accuracy = model.score(X_validation, y_validation)
            rows.append((getattr(model, penalty), fold, accuracy, -np.log(P).mean()))
    return pd.DataFrame(rows, columns=["strength", "fold", "accuracy", "log_loss"])
