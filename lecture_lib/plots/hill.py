"""The log-likelihood of two weights as a contour map, for lectures 03 and 04."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from scipy.special import log_expit

from ..inputs import Array
from .style import AMOUNT, GREY, INK, PINK

DEPTHS = np.array([120, 60, 30, 15, 6, 2, 0.4])  # how far below the top each contour lies


class Hill:
    """ℓ(w) over a window of the weights. The default window suits the scaled penguins."""

    def __init__(
        self,
        X: Array,
        y: Array,
        across: tuple[float, float] = (-0.6, 4.4),
        up: tuple[float, float] = (-2.6, 1.4),
    ) -> None:
        self.w1, self.w2 = np.meshgrid(np.linspace(*across, 101), np.linspace(*up, 81))
        scores = np.stack([self.w1, self.w2], axis=-1) @ X.T  # (81, 101, n)
        self.heights = log_expit(y * scores).sum(axis=-1)

    def draw(self, ax: Axes, labels: bool = False) -> None:
        """Fill the axes with the map, darker where it is higher. `labels` gives the heights."""
        levels = (self.heights.max() - DEPTHS).round(1)
        colours = AMOUNT(np.linspace(0, 0.8, len(levels) + 1))
        ax.contourf(self.w1, self.w2, self.heights, levels, colors=colours, extend="both")
        lines = ax.contour(self.w1, self.w2, self.heights, levels, colors=GREY, linewidths=0.4)
        lines.set_linestyle("solid")
        if labels:
            ax.clabel(lines, levels[1:5], fmt=lambda h: f"−{-h:.0f}", fontsize=11, colors=INK)
        ax.set(xlabel="w₁ (flipper)", ylabel="w₂ (mass)", aspect="equal")
        ax.set_autoscale_on(False)


def path(ax: Axes, weights: Array, **line: Any) -> None:
    """The weights after each step, with a dot for each, and a large one for the last."""
    style = {"color": INK, "linewidth": 1.1, "marker": "o", "markersize": 3, **line}
    ax.plot(*weights.T, **style)
    spot(ax, *weights[-1], gid=line.get("gid"))


def spot(ax: Axes, x: float, y: float, **line: Any) -> None:
    """Where a run stands now."""
    ax.plot(x, y, "o", color=PINK, markersize=9, markeredgecolor=INK, **line)
