"""The course's one look. Importing this module applies it to matplotlib."""

from typing import Any

import matplotlib
from cycler import cycler
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, PINK = "#0072B2", "#D55E00", "#009E73", "#CC79A7"
YELLOW, SKY = "#E69F00", "#56B4E9"
INK, GREY, PALE = "#222222", "#6B6B6B", "#DDDDDD"
PALETTE = (BLUE, ORANGE, GREEN, PINK, YELLOW, SKY)
MARKERS = ("o", "X", "^", "s", "D", "v")

POSITIVE, NEGATIVE = BLUE, ORANGE  # the classes y = +1 and y = −1
TRAINING, VALIDATION = GREEN, PINK

# P(y = +1) from 0 to 1, white at 0.5. Its ends are light enough for points to show on top.
PROBABILITY = LinearSegmentedColormap.from_list("probability", ["#EFA166", "#FFFFFF", "#6DB3DE"])
# Amounts that have no middle, such as counts or accuracy. Dark text is legible on all of it.
AMOUNT = LinearSegmentedColormap.from_list("amount", ["#FFFFFF", "#4FBF9F"])

DENSITY = 2  # image pixels per screen pixel

matplotlib.rcParams.update(
    {
        "font.size": 12,
        "axes.titlesize": 13,
        "axes.titleweight": "bold",
        "axes.titlelocation": "left",
        "figure.titlesize": 13,
        "figure.titleweight": "bold",
        "xtick.labelsize": 11,
        "ytick.labelsize": 11,
        "legend.fontsize": 11,
        "legend.frameon": False,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.edgecolor": GREY,
        "axes.axisbelow": True,
        "grid.color": PALE,
        "text.color": INK,
        "lines.linewidth": 2.2,
        "axes.prop_cycle": cycler(color=PALETTE),
        "figure.facecolor": "white",  # opaque, so that a dark theme cannot swallow the text
    }
)


def figure(
    columns: int = 1, rows: int = 1, *, width: float = 9.0, height: float = 3.6, **subplots: Any
) -> tuple[Figure, Any]:
    """A figure and its axes, as from `plt.subplots`. One unit of size is 100 pixels on screen."""
    fig = Figure(figsize=(width, height), dpi=100 * DENSITY, layout="constrained")
    FigureCanvasAgg(fig)
    return fig, fig.subplots(rows, columns, **subplots)


def signed(number: float, digits: int = 2) -> str:
    """A number for reading: with its sign, a real minus, and no −0.00."""
    text = f"{number:+z.{digits}f}".replace("-", "−")
    return text[1:] if float(text[1:]) == 0 else text
