"""`LogisticRegression`: the course's model behind scikit-learn's interface."""

import sys
import warnings
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .inputs import (
    Array,
    Matrix,
    as_labels,
    as_matrix,
    as_penalty,
    as_seen_in_fit,
    column_names,
    listing,
    require_fitted,
)
from .solver import minimise

WARNINGS = {
    "separated": "The classes are separated, completely or in part, so ever larger weights fit "
    "ever better and no best ones exist. To remove the effect of separation, add a penalty such "
    "as LogisticRegression(l2=1).",
    "stalled": "The fit stopped short of the optimum because of ill-conditioning: some columns "
    "nearly repeat others. Scale the features or use a larger l2.",
}


class LogisticRegression:
    """Maximises Σ log P(yᵢ | xᵢ) − l2·‖w‖² − l1·‖w‖₁. The intercept is not penalised.

    Two classes use the sigmoid, and more use softmax. A 0/1 table y with a column per label gets
    one sigmoid for each. `fit` sets `classes_`, `coef_` (k, d), `intercept_` (k,) and `converged_`.
    With two classes k is 1, and the weights speak for the positive class, `classes_[1]`.
    """

    def __init__(self, l2: float = 0.0, l1: float = 0.0) -> None:
        self.l2 = l2
        self.l1 = l1

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        """Find the best weights for the rows X and their labels y."""
        l2, l1 = as_penalty(self.l2, "l2"), as_penalty(self.l1, "l1")
        names, X = column_names(X), as_matrix(X)
        several = np.ndim(y) == 2 and np.shape(y)[1] > 1
        classes, targets = (_label_columns if several else _class_numbers)(y, X.shape[0])
        solutions = [minimise(X, t, 2 if several else len(classes), l2, l1) for t in targets]
        weights = np.vstack([solution.weights for solution in solutions])
        self._names, self._several, self.n_features_in_ = names, several, X.shape[1]
        self.classes_, self.coef_, self.intercept_ = classes, weights[:, :-1], weights[:, -1]
        faults = [solution.verdict for solution in solutions if solution.verdict != "converged"]
        self.converged_ = not faults
        if faults:
            warnings.warn(WARNINGS[faults[0]], stacklevel=2)
        return self

    def decision_function(self, X: Matrix) -> Array:
        """The scores wᵀx + w₀: shape (n,) for two classes, otherwise (n, k)."""
        require_fitted(self, "coef_")
        X = as_seen_in_fit(X, self._names, self.n_features_in_)
        scores = X @ self.coef_.T + self.intercept_
        return scores[:, 0] if len(self.coef_) == 1 else scores

    def predict_proba(self, X: Matrix) -> Array:
        """The probability of each class, or of each label, in the order of `classes_`."""
        from .likelihood import sigmoid  # SciPy's special functions are slow to import
        from .multiclass import softmax

        scores = self.decision_function(X)
        if scores.ndim == 1:
            return sigmoid(np.column_stack([-scores, scores]))
        return sigmoid(scores) if self._several else softmax(scores)

    def predict(self, X: Matrix) -> NDArray[Any]:
        """The likeliest class of each row, or 0/1 for each label. Exactly 0.5 is negative."""
        scores = self.decision_function(X)
        if self._several:
            return (scores > 0).astype(int)
        return self.classes_[(scores > 0).astype(int) if scores.ndim == 1 else scores.argmax(1)]

    def score(self, X: Matrix, y: ArrayLike) -> float:
        """Accuracy: the share of rows that `predict` gets right, in every label if several."""
        predicted = self.predict(X)
        if self._several:
            return float((predicted == np.asarray(y)).all(axis=1).mean())
        return float((predicted == as_labels(y, len(predicted))).mean())

    def __repr__(self) -> str:
        return f"LogisticRegression(l2={self.l2}, l1={self.l1})"

    # What scikit-learn's Pipeline, GridSearchCV and clone ask of a classifier.

    def get_params(self, deep: bool = True) -> dict[str, float]:
        """The penalties by name."""
        return {"l2": self.l2, "l1": self.l1}

    def set_params(self, **penalties: float) -> Self:
        """Change the penalties for the next `fit`."""
        if unknown := sorted(set(penalties) - set(self.get_params())):
            raise ValueError(f"LogisticRegression has no setting {listing(unknown)}. Use l2 or l1.")
        vars(self).update(penalties)
        return self

    def __sklearn_tags__(self) -> Any:
        utils = sys.modules["sklearn.utils"]  # only scikit-learn calls this, so it is loaded
        return utils.Tags(
            estimator_type="classifier",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags(multi_label=True),
            input_tags=utils.InputTags(sparse=True),
        )


def _class_numbers(y: ArrayLike, rows: int) -> tuple[NDArray[Any], list[NDArray[Any]]]:
    classes, numbers = np.unique(as_labels(y, rows), return_inverse=True)
    if len(classes) == 1:
        raise ValueError(f"y holds only one class, {listing(classes.tolist())}. Give two or more.")
    return classes, [numbers]


def _label_columns(y: ArrayLike, rows: int) -> tuple[NDArray[Any], list[NDArray[Any]]]:
    Y = as_matrix(y, "y")
    if not np.isin(Y, (0, 1)).all():
        raise ValueError("y has several columns, so each must hold 0 and 1 only.")
    classes = np.array(column_names(y) or range(Y.shape[1]))
    return classes, [_class_numbers(column, rows)[1][0] for column in Y.T]
