"""Choosing how to find each Newton step: on which columns, and by which method."""

from typing import NamedTuple

import numpy as np

from ..inputs import Array
from .design import Design, Indices, lottery
from .direct import QR, Cholesky, lasso_step
from .iterative import MOST_PRODUCTS, Products, conjugate_lasso_step, conjugate_step
from .losses import Loss

MOST_FACTORED = 4000  # weights; their Hessian takes 128 MB
MOST_QR_TIME = 3e8  # times in this file are rough nanoseconds, which only choose the route


class Model(NamedTuple):
    """The quadratic model of the objective around the weights w. Penalties are per column."""

    design: Design
    at: Loss
    w: Array
    gradient: Array
    ridge: Array  # 2·l2, and 0 for the intercept
    lasso: Array | None  # l1, and 0 for the intercept


class Step(NamedTuple):
    move: Array
    exact: bool  # from a factored Hessian
    held: float  # the part of its gain that the floor under the Hessian held back
    unsolved: float = 0.0  # the gain that conjugate gradients may have left, if they gave up


class Stepper:
    """Finds each step by the method that looks cheapest, and learns from what it cost.

    `care` rises from 0 (any method) to 1 (Cholesky) and 2 (QR) when more digits are needed.
    """

    def __init__(self, k: int, d: int) -> None:
        self.care, self.hardest = 0, 0
        # The Hessian products to expect for a step, by the rough inverse that guides them.
        self.products = {"diagonal": 8 if k * d > 64 else 100, "sample": 2 if k == 1 else 5}

    def step(self, model: Model, enough: float) -> Step:
        """A Newton step. A gain below `enough` may end the fit, so it must be trustworthy."""
        if model.lasso is not None and model.w.size > 64:
            columns = _working_set(model, model.lasso)
            if len(columns) < 0.7 * model.design.d:
                design, at, w, gradient, ridge, _ = model
                part, move = np.append(columns, -1), np.zeros_like(w)
                weights = w[:, part], gradient[:, part], ridge[part], model.lasso[part]
                step = self._step(Model(design.columns(columns), at, *weights), enough)
                move[:, part] = step.move
                return step._replace(move=move)
        return self._step(model, enough)

    def _step(self, model: Model, enough: float) -> Step:
        method = self._cheapest(model)
        if method == "exact":
            return self._factor(model, enough)
        return self._iterate(model, enough, method)

    def _cheapest(self, model: Model) -> str:
        design, k = model.design, len(model.w)
        exact = _factoring_time(design, design.n, k)
        if exact < (np.inf if self.care else 5e5):
            return "exact"
        per_row = design.d * (0.5 + k / 10) if design.dense else 2 * k * design.X.nnz / design.n
        product = design.n * (per_row + 3 * k) + 30_000
        times = {"diagonal": 3e5 + product * self.products["diagonal"], "exact": exact}
        if model.lasso is None and design.n > 2 * design.d:
            inverting = 1e6 + _factoring_time(design, _sample_size(design), 1) + design.d**3 / 20
            times["sample"] = inverting + product * self.products["sample"]
        return min(times, key=times.__getitem__)

    def _factor(self, model: Model, enough: float) -> Step:
        design, at, w, gradient, ridge, lasso = model
        k = len(w)
        ridge = ridge if k == 1 else np.concatenate([ridge] * k)
        careful = self.care > 1 and k * design.n * w.size**2 / 10 < MOST_QR_TIME
        hessian = QR(design, at, ridge) if careful else Cholesky(at.hessian(design), ridge)
        if lasso is None:
            flat = hessian.solve(-gradient.ravel())
        else:
            lasso = np.concatenate([lasso] * k)
            flat = lasso_step(hessian, gradient.ravel(), w.ravel(), lasso, enough)
        move = _levelled(flat.reshape(w.shape), model)
        return Step(move, True, hessian.floor @ move.ravel() ** 2)

    def _iterate(self, model: Model, enough: float, method: str) -> Step:
        design, at, w, gradient, ridge, lasso = model
        hessian = Products(design, at, ridge, enough, self.hardest)
        if method == "sample":
            hessian.share(_sampled_hessian(design, at.curvature, hessian.spread + ridge))
        if lasso is None:
            move = _levelled(conjugate_step(hessian, gradient), model)
        else:
            move = _levelled(conjugate_lasso_step(hessian, gradient, w, lasso), model)
        self.hardest = max(self.hardest, hessian.count)
        self.products[method] = max(self.products[method], hessian.count)
        self.products["diagonal"] = max(self.products["diagonal"], 2 * self.products["sample"])
        gave_up = hessian.count >= MOST_PRODUCTS
        self.care = max(self.care, int(gave_up))
        return Step(move, False, (move**2 @ hessian.floor).sum(), hessian.unsolved * gave_up)


def _factoring_time(design: Design, rows: int, k: int) -> float:
    p = k * (design.d + 1)
    if p > MOST_FACTORED:
        return np.inf
    filled = k * (design.X.nnz / design.n + 1) if not design.dense else p
    forming = rows * p * (1 + p / 30) if design.dense else 1e6 + rows * filled * (20 + 4 * filled)
    return forming + p**3 / 60 + 5 * p**2


def _sample_size(design: Design) -> int:
    return min(design.n, max(20 * design.d, 500, design.n // 24))


def _sampled_hessian(design: Design, curvature: Array, spread: Array) -> Array:
    """XᵀDX from a sample of rows that favours the curved ones and those with rare values."""
    chance = curvature if design.dense else curvature * design.rarity(spread)
    chance = chance * (_sample_size(design) / chance.sum())
    rows = (lottery(design.n) < chance).nonzero()[0]
    return design.rows(rows).gram(np.sqrt(curvature[rows] / np.minimum(chance[rows], 1))[None])


def _working_set(model: Model, lasso: Array) -> Indices:
    """The columns in use, and up to as many again of those that most want to be."""
    used = model.w[:, :-1].any(axis=0)
    urge = (abs(model.gradient).max(axis=0) - lasso)[:-1] / model.design.spread * ~used
    room = min(max(np.count_nonzero(used), 30), len(urge))
    least = max(np.partition(urge, -room)[-room], 0) * (1 - 1e-9)  # ties enter together
    return (used | (urge > least)).nonzero()[0]


def _levelled(move: Array, model: Model) -> Array:
    """Softmax ignores what is added to every class, so add whatever makes the penalty least."""
    k = len(move)
    if k == 1:
        return move
    if model.lasso is None:
        return move - np.add.reduce(move) / k
    z = model.w + move
    # The best shift is one of the weights, or lies between two where the penalty's slope is 0.
    # Together those are 2k + 1 candidates, and the best is their median.
    offsets = np.arange(-k, k + 1, 2)[:, None] * model.lasso / (k * model.ridge + 1e-100)
    return z - np.sort(np.vstack([z, z.mean(axis=0) + offsets]), axis=0)[k] - model.w
