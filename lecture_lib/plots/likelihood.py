"""Figures for lecture 02: a known population, the error staircase, likelihood and three losses."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes

from ..inputs import Array
from . import plane
from .controls import slider
from .explorer import Explorer
from .stills import Still
from .style import GREEN, GREY, INK, PALE, PINK, PROBABILITY, figure, signed

Measure = Callable[[Array, Array, Array], float]  # of w, X and y
Loss = Callable[[Array], Array]  # of the margins

AWFUL = np.arange(-3.995, -0.3, 0.02)  # values of the second weight, off the ties at round numbers
AWFUL_LABEL = 'weight of "awful"'


def population(kinds: Array, share: Array, p_happy: Array) -> Still:
    """How common each kind of review is, and how often it is happy."""
    fig, (left, right) = figure(2, height=3.3)
    _table(left, "P(x): low counts are commonest", kinds, [f"{s:.0%}" for s in share])
    _probabilities(right, "P(y = +1 | x): no kind is certain", kinds, p_happy, digits=3)
    return Still(
        fig,
        "Two five-by-five tables over the counts of awesome and awful. Low counts are the most "
        "common. The chance of a happy diner rises with awesome and falls with awful.",
    )


def counting(kinds: Array, estimates: Mapping[str, Array]) -> Still:
    """Tables of P(y = +1 | x) side by side, by title. NaN stands for a kind that was never seen."""
    fig, axes = figure(len(estimates), height=3.2)
    for ax, (title, p) in zip(axes, estimates.items(), strict=True):
        _probabilities(ax, title, kinds, p, digits=2)
    return Still(
        fig,
        "Counted probabilities for the 25 kinds of review. With few rows, many cells are exactly 0 "
        "or 1 and several are 0/0. With many rows the table is close to the true one.",
    )


def staircase(error: Measure, X: Array, y: Array) -> Still:
    """The error as the second weight varies and the first stays at 1."""
    fig, ax = figure(height=2.9)
    ax.plot(AWFUL, _sweep(error, 1, X, y), color=INK, drawstyle="steps-mid")
    ax.set(title="The error is a staircase: flat, then a jump", xlim=(-4, -0.3), ylim=(0.2, 0.58))
    ax.set(xlabel=AWFUL_LABEL, ylabel=f"error on {len(y)} reviews")
    return Still(fig, "The error against one weight: flat stretches joined by sudden jumps.")


def one_probability(p: Array, likelihood: Array) -> Still:
    """The likelihood of seven happy diners and three unhappy ones, for each candidate p."""
    fig, ax = figure(height=2.7)
    best = likelihood.argmax()
    ax.plot(p, likelihood, color=INK)
    ax.plot([p[best]] * 2, [0, likelihood[best]], "o--", color=GREY, markevery=[1], linewidth=1.5)
    ax.set(title=f"Seven happy diners in ten are most probable if p = {p[best]:.1f}", xlim=(0, 1))
    ax.set(xlabel="candidate p", ylabel="likelihood", ylim=(0, 0.0025), yticks=[0, 0.001, 0.002])
    return Still(fig, "The likelihood against p: one hump, zero at both ends, with its top at 0.7.")


def weights_explorer(error: Measure, log_likelihood: Measure, X: Array, y: Array) -> Explorer:
    """The error and the log-likelihood of the same weights, side by side."""
    curves = {
        awesome: [_sweep(measure, awesome, X, y) for measure in (error, log_likelihood)]
        for awesome in np.arange(0.5, 2.1, 0.25)
    }
    fig, (left, right) = figure(2, height=3.1)
    left.set(title="The error jumps", ylabel="error (lower is better)", ylim=(0.2, 0.58))
    right.set(
        title="The log-likelihood has a slope", ylabel="ℓ (higher is better)", ylim=(-95, -20)
    )
    for ax in (left, right):
        ax.set(xlabel=AWFUL_LABEL, xlim=(-4, -0.3))

    def draw(awesome: float, awful: float) -> str:
        w = np.array([awesome, awful])
        wrong, height = error(w, X, y), log_likelihood(w, X, y)
        left.plot(AWFUL, curves[awesome][0], color=INK, drawstyle="steps-mid")
        right.plot(AWFUL, curves[awesome][1], color=GREEN)
        for ax, value in [(left, wrong), (right, height)]:
            ax.plot(awful, value, "o", color=PINK, markersize=12, markeredgecolor=INK)
        return f"Error {wrong:.3f}. Log-likelihood {signed(height, 1)}."

    return Explorer(
        fig,
        draw,
        alt="Against the weight of awful, the error is a staircase and the log-likelihood a smooth "
        "hill. The chosen weight sits on a flat stair, but on the slope of the hill.",
        awful=slider("awful", -3.9, -0.5, -3.8, step=0.1),
        awesome=slider("awesome", 0.5, 2, 1, step=0.25),
    )


def dragged_line(praise: Array, y: Array, before: Array, after: Array) -> Still:
    """Two least-squares lines, each (intercept, slope): without and with the extreme rows."""
    fig, ax = figure(height=3.1)
    repeats = [np.sum((praise[:i] == praise[i]) & (y[:i] == y[i])) for i in range(len(y))]
    plane.points(ax, np.column_stack([praise, y * (1 + 0.17 * np.array(repeats))]), y, size=8)
    ends = np.array([-1, 25])
    ax.axhline(0, color=PALE, zorder=0)
    for w, name, colour, dashes in [(before, "without", GREY, "--"), (after, "with", PINK, "-")]:
        label = f"{name} the fans: boundary at {-w[0] / w[1]:.1f}"
        ax.plot(ends, w[0] + w[1] * ends, dashes, color=colour, label=label)
        ax.plot(-w[0] / w[1], 0, "D", color=colour)
    ax.text(21, 0.35, "four fans", ha="center")
    ax.set(title="Four easy reviews drag the least-squares boundary", xlim=ends, ylim=(-1.7, 1.7))
    ax.set(xlabel="words of praise (equal reviews are stacked)", ylabel="label, and score")
    ax.set_yticks([-1, 0, 1])
    ax.legend(loc="lower right")
    return Still(
        fig,
        "Labels against words of praise. Four happy reviews far to the right flatten the fitted "
        "line, so that it crosses zero further right, among the happy reviews.",
    )


def losses_explorer(zero_one: Loss, logistic: Loss, squared: Loss) -> Explorer:
    """What each loss charges one row, as its margin moves."""
    losses = [("0-1", zero_one, INK, "-"), ("logistic", logistic, GREEN, "-.")]
    losses.append(("squared", squared, PINK, "--"))
    margins = np.linspace(-4, 4, 801)
    fig, ax = figure(height=3.2)
    for name, loss, colour, dashes in losses:
        ax.plot(margins, loss(margins), dashes, color=colour, label=name)
    ax.set(title="Only the squared loss punishes being very right", xlim=(-4.1, 4.1))
    ax.set(xlabel="margin m (wrong below 0, right above)", ylabel="loss", ylim=(-0.4, 9.6))
    ax.legend(loc="upper center", bbox_to_anchor=(0.58, 1))

    def draw(margin: float) -> str:
        ax.axvline(margin, color=GREY, linewidth=1)
        charges = []
        for name, loss, colour, _ in losses:
            value = loss(np.array(margin))
            ax.plot(margin, value, "o", color=colour, markersize=10)
            charges.append(f"{name} loss {value:.4f}".removesuffix(".0000"))
        return f"At margin {signed(margin)}: {', '.join(charges)}."

    return Explorer(
        fig,
        draw,
        alt="Three losses against the margin. The 0-1 loss steps from 1 to 0. The logistic loss "
        "falls smoothly towards 0. The squared loss is 0 at margin 1 and rises on both sides.",
        margin=slider("margin", -4, 4, -1, step=0.25),
    )


def _sweep(measure: Measure, awesome: float, X: Array, y: Array) -> Array:
    return np.array([measure(np.array([awesome, awful]), X, y) for awful in AWFUL])


def _probabilities(ax: Axes, title: str, kinds: Array, p: Array, digits: int) -> None:
    colours = PROBABILITY.with_extremes(bad=PALE)
    ax.imshow(p.reshape(5, 5).T, colours, vmin=0, vmax=1, origin="lower", aspect="auto")
    _table(ax, title, kinds, ["0/0" if np.isnan(value) else f"{value:.{digits}f}" for value in p])


def _table(ax: Axes, title: str, kinds: Array, cells: list[str]) -> None:
    for (awesome, awful), text in zip(kinds, cells, strict=True):
        weight = "bold" if text == "0/0" else "normal"
        ax.text(awesome, awful, text, ha="center", va="center", weight=weight)
    ax.set(title=title, xlabel="#awesome", ylabel="#awful", xticks=range(5), yticks=range(5))
    ax.set(xlim=(-0.5, 4.5), ylim=(-0.5, 4.5))
