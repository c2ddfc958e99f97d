"""The one picture of the whole course, which lectures point back to."""

from .stills import Still
from .style import BLUE, GREY, INK, figure

# name: (centre x, centre y, title, what it is, where it is taught)
STAGES = {
    "input": (1.0, 2.65, "Input", "$x$", '"awesome soup"'),
    "features": (3.0, 2.65, "Features", "$h(x)$", "lectures 01, 05"),
    "score": (5.0, 2.65, "Score", r"$s = w^\top h(x)$", "lecture 01"),
    "probability": (7.0, 2.65, "Probability", r"$P(y \mid x)$", "lectures 01, 09"),
    "decision": (9.0, 2.65, "Decision", r"$\hat{y}$", "lectures 07, 08"),
    "training": (5.0, 0.75, "Training", "adjusts $w$", "lectures 03 to 06"),
    "likelihood": (7.0, 0.75, "Likelihood", "how good is $w$?", "lecture 02"),
    "labels": (9.0, 0.75, "True labels", "$y$", "from examples"),
}
ARROWS = [
    ("input", "features"),
    ("features", "score"),
    ("score", "probability"),
    ("probability", "decision"),
    ("probability", "likelihood"),
    ("labels", "likelihood"),
    ("likelihood", "training"),
    ("training", "score"),
]
HALF_WIDTH, HALF_HEIGHT = 0.82, 0.65


def pipeline(*here: str) -> Still:
    """From input to decision, and the loop that learns. The stages named in `here` stand out."""
    if unknown := set(here) - set(STAGES):
        raise ValueError(f"No stage is called {unknown.pop()!r}. Choose from {list(STAGES)}.")
    fig, ax = figure(height=3.3)
    ax.set(
        xlim=(0, 10),
        ylim=(0, 3.4),
        title="The top row predicts; the bottom row learns the weights w",
    )
    ax.set_axis_off()
    for name, (x, y, title, symbol, note) in STAGES.items():
        ax.bar(
            x,
            2 * HALF_HEIGHT,
            2 * HALF_WIDTH,
            y - HALF_HEIGHT,
            color="#DCEDF8" if name in here else "#F5F5F5",
            edgecolor=BLUE if name in here else GREY,
            linewidth=2.5 if name in here else 0.8,
        )
        ax.text(x, y + 0.38, title, ha="center", va="center", weight="bold")
        ax.text(x, y, symbol, ha="center", va="center", size=11.5)
        ax.text(x, y - 0.4, note, ha="center", va="center", size=11, color=GREY)
    for start, end in ARROWS:
        (x0, y0, *_), (x1, y1, *_) = STAGES[start], STAGES[end]
        dx = HALF_WIDTH * ((x1 > x0) - (x1 < x0))
        dy = HALF_HEIGHT * ((y1 > y0) - (y1 < y0))
        arrow = {"arrowstyle": "-|>", "color": INK, "linewidth": 1.5}
        ax.annotate("", (x1 - dx, y1 - dy), (x0 + dx, y0 + dy), arrowprops=arrow)
    alt = (
        "A flow chart. Input, features, score, probability and decision follow one another. Below, "
        "the likelihood compares the probability with the true labels, and training adjusts the "
        "weights of the score."
    )
    return Still(fig, alt + (f" Highlighted: {', '.join(here)}." if here else ""))
