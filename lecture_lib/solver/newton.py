"""Newton's method for loss + l2·‖w‖² + l1·‖w‖₁. Weights are (k, d + 1), intercept last."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg

from ..inputs import Array, Matrix


class Solution(NamedTuple):
    weights: Array
    verdict: str  # "converged", "separated" or "stalled"


def minimise(X: Matrix, y: Any, classes: int, l2: float, l1: float, start: Any = None) -> Solution:
    """The best weights for class numbers y."""
    n, d = X.shape
    k = 1 if classes == 2 else classes
    centre = np.zeros(d) if sparse.issparse(X) else X.mean(axis=0)
    ones = np.ones((n, 1))
    A = sparse.hstack([X, ones], "csr") if sparse.issparse(X) else np.hstack([X - centre, ones])
    Y = (y == np.arange(classes)[:, None])[-k:]
    penalised = np.tile(np.arange(d + 1) < d, k)

    def evaluate(w: Array) -> tuple[float, Array]:
        S = w.reshape(k, -1) @ A.T
        S = np.vstack([np.zeros(n), S]) if k == 1 else S
        S = S - S[y, np.arange(n)]
        losses = np.logaddexp.reduce(S, axis=0)
        v = w[penalised]
        return losses.sum() + l2 * v @ v + l1 * abs(v).sum(), np.exp(S - losses)[-k:]

    w = np.zeros(k * (d + 1))
    if start is not None:
        w = np.column_stack([start[:, :-1], start[:, -1] + start[:, :-1] @ centre]).ravel()
    value, P = evaluate(w)
    verdict = "stalled"
    for _ in range(500):
        g = ((P - Y) @ A).ravel() + 2 * l2 * penalised * w
        step = _step(A, P, g, w, 2 * l2 * penalised, l1 * penalised)
        gain = -g @ step - l1 * (abs(w + step) - abs(w)) @ penalised
        for t in 0.5 ** np.arange(50):
            trial, Q = evaluate(w + t * step)
            if trial <= value - 1e-4 * t * gain + 1e-13 * value:
                break
        w, value, P = w + t * step, trial, Q
        if l1 == l2 == 0 and value < 0.01:
            verdict = "separated"
            break
        if gain < 1e-11 * value:
            moving = l1 == l2 == 0 and abs(step.reshape(k, -1) @ A.T).max() > 0.5
            verdict = "separated" if moving else "converged"
            break
    W = w.reshape(k, -1)
    W[:, -1] -= W[:, :-1] @ centre
    if k > 1:
        W[:, -1] -= W[:, -1].mean()
    return Solution(W, verdict)


def _step(A: Matrix, P: Array, g: Array, w: Array, ridge: Array, l1: Array) -> Array:
    k = len(P)
    diagonal = ((P * (1 - P)) @ (A * A)).ravel() + ridge + 1e-100
    ridge = ridge + 1e-13 * diagonal

    def times(v: Array) -> Array:
        U = P * (v.reshape(k, -1) @ A.T)
        return ((U - P * U.sum(axis=0)) @ A).ravel() + ridge * v

    H = None
    if len(w) <= 700:
        blocks = [
            [A.T @ (A * (P[a] * ((a == b) - P[b]))[:, None]) for b in range(k)] for a in range(k)
        ]
        H = sparse.block_array(blocks).toarray() if sparse.issparse(A) else np.block(blocks)
        H += np.diag(ridge)

    def solve(free: Any, b: Array) -> Array:
        if H is not None:
            x = np.zeros_like(b)
            x[free] = np.linalg.solve(H[np.ix_(free, free)], b[free])
            return x
        shape = (len(b), len(b))
        operator = LinearOperator(shape, lambda v: free * times(free * v), dtype=float)
        scaling = sparse.diags_array(1 / (diagonal + 0.01 * diagonal.mean()))
        return cg(operator, b * free, rtol=1e-2, maxiter=300, M=scaling)[0]

    if not l1.any():
        return solve(np.ones(len(w), bool), -g)
    z, slope = w.copy(), g
    for _ in range(3 if H is None else 200):
        signs = np.where(z != 0, np.sign(z), -np.sign(slope) * (abs(slope) > l1)) * (l1 > 0)
        free = (signs != 0) | (l1 == 0)
        while True:
            move = solve(free, -slope - l1 * signs)
            wrong = (z == 0) & (move * signs < 0)
            if not wrong.any():
                break
            free &= ~wrong
        crossing = (z + move) * signs < 0
        first = (-z[crossing] / move[crossing]).min(initial=1) * (1 + 1e-12 * crossing.any())
        for t in [*(t for t in 0.25 ** np.arange(8) if t > first), first]:
            new = np.where((z + t * move) * signs < 0, 0, z + t * move)
            bend = times(new - z) if H is None else H @ (new - z)
            if (slope + l1 * signs + bend / 2) @ (new - z) < 0:
                break
        z, slope = new, slope + bend
        if not crossing.any() and (abs(slope) <= l1)[(z == 0) & (l1 > 0)].all():
            break
    return z - w
