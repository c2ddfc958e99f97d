"""Figures for lecture 10: class numbers, weather in bins, and several labels at once."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..inputs import Array
from . import plane
from .controls import ladder
from .explorer import Explorer
from .softmax import SPECIES, penguin_plane, tint
from .stills import Still
from .style import BLUE, GREY, INK, ORANGE, SKY, TRAINING, VALIDATION, figure

COLDEST, HOTTEST = -2, 37  # °C: where the two open-ended bins are cut off in a picture
HATCHES = ("", "//", "..")  # so that neighbouring bars differ in more than colour
TRUTH: dict[str, Any] = {"color": ORANGE, "linewidth": 2.5, "linestyle": "--"}


def numberings(
    sizes: pd.DataFrame,
    species: Any,
    predict: Callable[[Sequence[str], Any], Any],
    orders: Sequence[Sequence[str]],
) -> Still:
    """The regions of `predict(order, rows of millimetres)` for each order of the species."""
    fig, axes = figure(len(orders), height=3.5, width=10, sharey=True)
    fig.suptitle("Same penguins, other numbers, another classifier")
    for ax, order in zip(axes, orders, strict=True):
        penguin_plane(ax, sizes, species, size=4.5)
        tint(ax, predict(order, plane.grid(ax, 300))[:, None] == np.array(SPECIES))
        accuracy = np.mean(predict(order, sizes) == species)
        names = ", ".join(f"{number} {name}" for number, name in enumerate(order))
        ax.set_title(f"{names}\naccuracy {accuracy:.2f}", size=11, weight="normal")
        ax.set_xticks([35, 45, 55])
        ax.label_outer()
    plane.class_legend(fig, SPECIES)
    return Still(
        fig,
        "The penguins three times, each time cut into three parallel bands. The bands run in "
        "another direction for each numbering, and always cut through the clusters.",
    )


def years(dates: pd.Series, highs: Array, parts: Mapping[str, Any]) -> Still:
    """Daily highs, coloured by the training, validation and test rows in `parts`."""
    fig, ax = figure(height=2.7)
    ax.set(title="Learn from the past, and be judged on the future", ylim=(-4, 43))
    ax.set(xlabel="year", ylabel="daily high (°C)", xticks=dates.dt.year.unique())
    time = (dates.dt.year + (dates.dt.day_of_year - 1) / 366).to_numpy()
    for (name, rows), colour in zip(parts.items(), (TRAINING, VALIDATION, GREY), strict=True):
        ax.plot(time[rows], highs[rows], color=colour, linewidth=1)
        ax.text(time[rows].mean(), 38, name, ha="center", weight="bold")
    return Still(
        fig,
        "Four years of daily highs rise and fall with the seasons. 2012 and 2013 are for training, "
        "2014 for validation and 2015 for testing.",
    )


def two_forecasts(dates: pd.Series, highs: Array, edges: Array, P: Array) -> Still:
    """Two days' probabilities, a row of P each, with the highs that really came."""
    fig, axes = figure(2, height=2.9, sharey=True)
    fig.suptitle("The forecast is a whole distribution")
    for ax, date, high, p in zip(axes, dates, highs, P, strict=True):
        _forecast_axes(ax)
        ax.set_title(f"{date.day} {date:%B %Y}", weight="normal")
        _forecast(ax, edges, p, high)
        ax.label_outer()
    axes[0].legend(loc="upper right")
    return Still(
        fig,
        "Probabilities of seven temperature bins. On a January day they gather in the cold bins, "
        "and on a July day in the warm ones. A dashed line marks the real high.",
    )


def bin_explorer(
    dates: pd.Series,
    highs: Array,
    forecasts: Mapping[int, tuple[Array, Array]],
    results: pd.DataFrame,
) -> Explorer:
    """`forecasts[width]` is (edges, P); `results` has an accuracy and a mean error per width."""
    days = {f"{date.day} {date:%b}": i for i, date in enumerate(dates)}
    fig, (left, middle, right) = figure(3, width=10, height=3.1, width_ratios=[1.8, 1, 1])
    fig.suptitle("Wider bins are easier to hit, and say less")
    _forecast_axes(left)
    left.plot([], [], label="real high", **TRUTH)
    left.legend(loc="lower left", bbox_to_anchor=(0, 1), borderaxespad=0, borderpad=0.1)
    middle.set(ylabel="accuracy", ylim=(0, 1))
    right.set(ylabel="mean error (°C)", ylim=(0, 5.5))
    curves = {middle: results["accuracy"], right: results["mean error"]}
    for ax, curve in curves.items():
        ax.plot(curve, ".-", color=GREY)
        ax.set(xlabel="bin width (°C)", xticks=[1, 5, 12, 25])
        ax.set_title("all of 2014", weight="normal", size=11)

    def draw(width: int, day: int) -> str:
        edges, P = forecasts[width]
        _forecast(left, edges, P[day], highs[day])
        for ax, curve in curves.items():
            ax.plot(width, curve[width], "o", color=BLUE, markersize=11)
        accuracy, error = (curve[width] for curve in curves.values())
        return f"{P.shape[1]} bins: accuracy {accuracy:.2f}, mean error {error:.2f} °C."

    return Explorer(
        fig,
        draw,
        alt="One day's forecast, beside two curves. Accuracy climbs steadily with the bin width. "
        "The mean error is level for narrow bins and rises for wide ones.",
        width=ladder("bin width (°C)", list(forecasts), 5),
        day=ladder("day", days, days["15 Jul"]),
    )


def rain(edges: Sequence[float], shares: Mapping[str, Array]) -> Still:
    """The share of days in each bin: as observed, and as two models expect."""
    names = ["dry", *(f"{a:g} to {b:g}" for a, b in pairwise(edges)), f"{edges[-1]:g} or more"]
    fig, ax = figure(width=10, height=3.0)
    ax.set(title="A bell curve misses both the dry days and the downpours", ylim=(0, 0.7))
    ax.set(xlabel="rain tomorrow (mm)", ylabel="share of days in 2015")
    _grouped_bars(ax, names, shares, (GREY, BLUE, ORANGE))
    ax.legend(loc="upper right")
    return Still(
        fig,
        "Shares of days in six bins of rainfall. Most days are dry. Softmax comes close to the "
        "observed shares; the bell curve moves many dry days into the bins from 2 to 20 mm.",
    )


def conditions(groups: Mapping[str, pd.Series]) -> Still:
    """The share of each group that reports each condition."""
    fig, ax = figure(width=10, height=3.0)
    ax.set(title="A group's shares need not add up to 1", ylim=(0, 1))
    ax.set(xlabel="condition", ylabel="share who report it")
    named = {f"{name}: total {shares.sum():.2f}": shares for name, shares in groups.items()}
    _grouped_bars(ax, list(next(iter(groups.values())).index), named, (SKY, ORANGE))
    ax.legend(loc="upper right")
    return Still(
        fig,
        "Shares of six conditions in two groups. Among the young they add up to far less than 1, "
        "and among older people with high blood sugar to about 2.",
    )


def thresholds(f1: pd.DataFrame) -> Still:
    """F1 with a row for each label, and a column for each of three rules."""
    fig, ax = figure(width=10, height=3.0)
    ax.set(title="At τ = 0.5 the four rarest conditions are never found")
    ax.set(xlabel="condition", ylabel="F1 on the test rows", ylim=(0, 1))
    _grouped_bars(ax, list(f1.index), dict(f1.items()), (ORANGE, BLUE, GREY))
    ax.legend(loc="upper right")
    return Still(
        fig,
        "F1 for six conditions. At a threshold of 0.5 it is zero for four of them. Their own "
        "thresholds raise all six, but for asthma only to the level of flagging everyone.",
    )


def _forecast_axes(ax: Axes) -> None:
    ax.set(xlabel="high (°C)", ylabel="probability", xlim=(COLDEST, HOTTEST), ylim=(0, 1.02))
    ax.set_xticks(range(0, HOTTEST, 5))


def _forecast(ax: Axes, edges: Array, p: Array, high: float) -> None:
    sides = np.repeat([COLDEST, *edges, HOTTEST], 3)[1:-1]  # up, across and down for each bin
    heights = np.append(np.column_stack([0 * p, p, p]), 0)
    ax.fill(sides, heights, facecolor=SKY, edgecolor=BLUE)
    ax.plot([high, high], [0, 1], label="real high", **TRUTH)


def _grouped_bars(
    ax: Axes, names: Sequence[str], series: Mapping[str, ArrayLike], colours: Sequence[str]
) -> None:
    width, places = 0.87 / len(series), np.arange(len(names))
    for j, ((label, values), colour) in enumerate(zip(series.items(), colours, strict=True)):
        offset = (j - (len(series) - 1) / 2) * width
        look: dict[str, Any] = {"color": colour, "hatch": HATCHES[j], "edgecolor": "white"}
        bars = ax.bar(places + offset, values, width, label=label, **look)
        ax.bar_label(bars, fmt="{:.2f}", size=11, color=INK)
    ax.set_xticks(places, [name.replace("_", " ") for name in names])
