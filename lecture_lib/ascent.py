"""Gradient ascent as lectures 03 and 04 teach it, with its whole history kept for plotting."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit, log_expit

from .inputs import Array, Matrix, as_count, as_matrix, as_penalty, as_signs, as_weights
from .splits import Rows

Verdict = Literal["converged", "out of steps", "oscillating", "diverged"]

EXPLODED = 1e100  # no honest weight is this large, and its square still fits in a float
MAX_HISTORY = 500_000_000  # weights kept: 4 GB


@dataclass(frozen=True, repr=False)
class Run:
    """What a run of gradient ascent did. Entry t is the state after t steps; 0 is the start.

    converged     no entry of the gradient exceeds the tolerance
    out of steps  not there yet, but not going wrong either
    oscillating   the steps overshoot: the objective still falls on some of the last ones
    diverged      the steps are so large that the penalty multiplies the weights without end
    """

    weights: Array  # (steps + 1, d)
    objective: Array  # (steps + 1,), on all rows, the penalty included
    verdict: Verdict

    @property
    def w(self) -> Array:
        """The last weights."""
        return self.weights[-1]

    @property
    def steps(self) -> int:
        """How many steps were taken."""
        return len(self.objective) - 1

    def __repr__(self) -> str:
        return f"Run({self.verdict}, {self.steps} steps)"


def gradient_ascent(
    X: Matrix,
    y: ArrayLike,
    step_size: float,
    steps: int = 1000,
    *,
    l2: float = 0.0,
    decay: bool = False,
    batch_size: int | None = None,
    tolerance: float = 1e-4,
    start: ArrayLike | None = None,
    seed: int = 0,
) -> Run:
    """Climb ℓ(w) − l2·‖w‖² by w ← w + η·gradient, from `start` (zeros), for at most `steps` steps.

    X holds the constant column if one is wanted; that column is not penalised. y is ±1.
    η is `step_size`, or with `decay` step_size / t for t = 1, 2, …
    With `batch_size`, a step uses that many rows, and scales their gradient up to stand for all n.
    """
    X = as_matrix(X)
    n, d = X.shape
    y, l2, steps = as_signs(y, n), as_penalty(l2, "l2"), as_count(steps, "steps", least=0)
    if not 0 < step_size < np.inf:
        raise ValueError(f"step_size is {step_size}. Give a positive number, such as 0.01.")
    if steps * d > MAX_HISTORY:
        raise ValueError(
            f"{steps:,} steps of {d:,} weights are more than the {MAX_HISTORY:,} that a run keeps. "
            "Take fewer steps, or use ll.LogisticRegression."
        )
    w = np.zeros(d) if start is None else as_weights(start, d, "start")
    batches = None if batch_size is None else _batches(n, as_count(batch_size, "batch_size"), seed)
    penalty = l2 * (abs(X.mean(axis=0) - 1) + abs((X * X).mean(axis=0) - 1) > 1e-9)  # 0 for ones
    Xt = X.T

    weights, objective = [], []
    for t in range(1, steps + 2):
        margins = y * (X @ w)  # (n,)
        weights.append(w)
        objective.append(log_expit(margins).sum() - penalty @ w**2)
        pulls = y * expit(-margins)  # (n,)
        slope = Xt @ pulls - 2 * penalty * w  # (d,)
        converged, exploded = abs(slope).max() <= tolerance, abs(w).max() > EXPLODED
        if converged or exploded or t > steps:
            break
        if batches:
            rows = next(batches)
            slope = n / len(rows) * (pulls[rows] @ X[rows]) - 2 * penalty * w
        w = w + (step_size / t if decay else step_size) * slope

    heights = np.array(objective)
    last_step = step_size / max(t - 1, 1) if decay else step_size
    verdict: Verdict = "out of steps"
    if converged:
        verdict = "converged"
    elif exploded or (t > 1 and last_step * penalty.max() > 1):  # |1 − 2ηλ| > 1
        verdict = "diverged"
    elif _overshoots(heights, noisy=batch_size is not None and batch_size < n):
        verdict = "oscillating"
    return Run(np.array(weights), heights, verdict)


def _batches(n: int, size: int, seed: int) -> Iterator[Rows]:
    """Pass through the rows again and again, in a new order each time."""
    rng = np.random.default_rng(seed)
    while True:
        yield from np.split(rng.permutation(n), range(size, n, size))


def _overshoots(objective: Array, noisy: bool) -> bool:
    """Whether the second half of the run still goes downhill, or never got back to the start.

    Mini-batch steps go a little downhill by chance, so for them a fall must be a large one.
    """
    late = objective[(len(objective) - 1) // 2 :]
    allowance = (0.1 if noisy else 1e-9) * abs(late.max())
    return bool((np.diff(late) < -allowance).any() or late[-1] < objective[0] - allowance)
