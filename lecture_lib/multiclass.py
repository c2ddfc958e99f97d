"""Any number of classes: softmax, cross-entropy and its gradient (lecture 09).

X is (n, d); W is (d, k), a column of weights per class; Y is (n, k), one-hot.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import log_softmax

from .inputs import Array, Matrix, as_labels, as_matrix, as_numbers


def softmax(scores: ArrayLike) -> Array:
    """exp(sⱼ) / Σ exp(s) over the last axis. A score of -inf gets probability 0."""
    scores = as_numbers(scores, "scores")
    if scores.ndim == 0 or scores.shape[-1] == 0:
        raise ValueError("softmax needs one score per class. Give a list or a matrix of scores.")
    largest = scores.max(axis=-1, keepdims=True)
    if not np.isfinite(largest).all():
        raise ValueError("scores holds NaN, +inf or a row of only -inf. Give finite scores.")
    powers = np.exp(scores - largest)  # the shift cancels below, and keeps exp from overflowing
    return powers / powers.sum(axis=-1, keepdims=True)


def one_hot(y: ArrayLike, classes: ArrayLike | None = None) -> Array:
    """Y of shape (n, k), with a 1 in each label's column. `classes` defaults to sorted labels."""
    labels = as_labels(y)
    columns = np.unique(labels) if classes is None else as_labels(classes, name="classes")
    Y = labels[:, None] == columns
    if (stray := Y.sum(axis=1) != 1).any():
        raise ValueError(
            f"Row {stray.argmax()} has the label {labels[stray].tolist()[0]!r}. "
            "List each label exactly once in classes."
        )
    return Y.astype(float)


def cross_entropy(W: ArrayLike, X: Matrix, Y: ArrayLike) -> float:
    """The loss −Σ log P(yᵢ | xᵢ), summed over rows, exact however large the scores."""
    W, X, Y = _checked(W, X, Y)
    return float(-(Y * log_softmax(X @ W, axis=1)).sum())


def cross_entropy_gradient(W: ArrayLike, X: Matrix, Y: ArrayLike) -> Array:
    """Xᵀ(P − Y), shape (d, k): the gradient of the loss, so training steps against it."""
    W, X, Y = _checked(W, X, Y)
    return X.T @ (softmax(X @ W) - Y)


def _checked(W: ArrayLike, X: Matrix, Y: ArrayLike) -> tuple[Array, Matrix, Array]:
    weights, X = as_matrix(W, "W"), as_matrix(X)
    (n, d), k = X.shape, weights.shape[1]
    if len(weights) != d:
        raise ValueError(f"W has shape {weights.shape}, but X has {d} columns. Make W ({d}, k).")
    targets = np.asarray(Y)
    if targets.shape != (n, k) or not np.allclose(as_numbers(targets, "Y").sum(axis=1), 1):
        raise ValueError(
            f"Y (shape {targets.shape}) must have shape {(n, k)} and rows that sum to 1. "
            "Use ll.one_hot(y)."
        )
    return weights, X, targets.astype(float)
