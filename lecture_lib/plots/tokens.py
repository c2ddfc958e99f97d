"""The figures of lectures 11 and 12. Their explorer is in `prompt`."""

from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from ..inputs import Array
from .stills import Still
from .style import BLUE, GREY, INK, ORANGE, PALE, SKY, figure, signed


def two_rows(a: str, b: str) -> Still:
    """How the two ones in h(x) pick two rows of W, after the words a and b."""
    fig, ax = figure(height=3.1)
    ax.set(xlim=(0, 10), ylim=(10.4, -1.4), title="The two ones in h(x) pick two rows of W")
    ax.set_axis_off()
    picked = {1: (a, SKY), 8: (b, ORANGE)}
    for row in range(10):
        word, colour = picked.get(row, ("", "#F5F5F5"))
        y = row + 0.3 * (row >= 5)
        ax.barh(y, [0.4, 2.8], 1, [2.7, 3.5], color=colour, edgecolor=PALE)
        ax.text(2.9, y + 0.08, str(int(row in picked)), ha="center", va="center", size=11)
        if word:
            ax.text(2.6, y, f"{'a' if row < 5 else 'b'} is “{word}”", ha="right", va="center")
            ax.annotate("", (7.1, 4.65), (6.3, y), arrowprops={"arrowstyle": "-|>", "color": INK})
    for y, name in [(2, "k places\nfor a"), (7.3, "k places\nfor b")]:
        ax.vlines(1.1, y - 2.4, y + 2.4, color=GREY, linewidth=1)
        ax.text(1, y, name, ha="right", va="center", color=GREY, size=11)
    ax.barh(4.65, 2.8, 1, 7.15, color=BLUE)
    labels = [
        (2.9, -0.8, "h(x)"),
        (4.9, -0.8, "W: a column per token"),
        (8.55, 3.8, "their sum: k scores"),
    ]
    for x, y, name in labels:
        ax.text(x, y, name, ha="center")
    alt = (
        f"The column h(x) holds zeros, with a one for {a!r} in its upper half and a one for {b!r} "
        "in its lower half. The two rows of W beside those ones are added to give the scores."
    )
    return Still(fig, alt)


def perplexities(by_model: Mapping[str, float]) -> Still:
    """A bar for each model. The last is ours."""
    fig, ax = figure(height=2.0)
    labels = [f"{value:.0f}" for value in by_model.values()]
    colours = [GREY] * (len(by_model) - 1) + [BLUE]
    _bars(ax, list(by_model), list(by_model.values()), labels, colours)
    ax.set_title("The softmax model is the least surprised by new chapters")
    ax.set_xlabel("perplexity on the test chapters (lower is better)")
    found = ", ".join(f"{name} {label}" for name, label in zip(by_model, labels, strict=True))
    return Still(fig, f"Bars of perplexity on the test chapters: {found}.")


def votes(tokens: Sequence[str], parts: Mapping[str, Array]) -> Still:
    """Some tokens' scores, a panel for each row of W that was used and a last one for their sum."""
    fig, axes = figure(len(parts), height=3.2, sharex=True, sharey=True)
    fig.suptitle("Each word of the context votes, and the votes add up")
    for ax, (name, scores) in zip(axes, parts.items(), strict=True):
        scores = scores - scores.mean()  # only differences matter
        colour = BLUE if ax is axes[-1] else SKY
        _bars(ax, tokens, scores, [signed(score, 1) for score in scores], colour)
        ax.axvline(0, color=GREY, linewidth=1)
        ax.margins(x=0.3)
        ax.set_title(name, weight="normal")
        ax.set_xlabel("score − their mean")
    winner = tokens[int(np.argmax(scores))]
    alt = f"Three panels of scores for {len(tokens)} tokens: {'; '.join(parts)}. {winner} wins."
    return Still(fig, alt)


def dials(tokens: Sequence[str], chances: Mapping[str, Array]) -> Still:
    """The sampler's chances for the likeliest tokens, and for the rest, at several settings."""
    fig, axes = figure(len(chances), height=3.2, sharex=True, sharey=True)
    fig.suptitle("Temperature shrinks or swells the tail; top-k cuts it off")
    fig.supxlabel("chance of being drawn (%)", size=12)
    for ax, (setting, p) in zip(axes, chances.items(), strict=True):
        percent = 100 * np.append(p, max(1 - p.sum(), 0))
        labels = [f"{value:.0f}" for value in percent]
        _bars(ax, [*tokens, "all the others"], percent, labels, [BLUE] * len(p) + [ORANGE])
        ax.set(xlim=(0, 118), xticks=[0, 50, 100])
        ax.set_title(setting, weight="normal")
    alt = (
        "Bars of the chance of drawing each likely token, and all the others together. A low "
        "temperature favours the first token, a high one the others, and top-k gives the others 0."
    )
    return Still(fig, alt)


def top_tens(tables: Mapping[str, pd.DataFrame]) -> Still:
    """A panel for each prompt's table of likeliest tokens."""
    fig, axes = figure(len(tables), width=10, height=3.7, sharex=True)
    fig.suptitle("Append the likeliest token and ask again: GPT-2 counts")
    fig.supxlabel("probability of the next token (%)", size=12)
    for ax, (prompt, table) in zip(axes, tables.items(), strict=True):
        percent = 100 * table["probability"].to_numpy()
        colours = [BLUE] + [SKY] * (len(table) - 1)
        names = ["comma" if token == "," else token for token in table["token"]]
        _bars(ax, names, percent, [f"{value:.0f}" for value in percent], colours)
        ax.set(xlim=(0, 70), xticks=[0, 25, 50])
        ax.set_title(f"“{prompt}”", loc="center", weight="normal", size=11, parse_math=False)
    found = "; ".join(f"after {prompt!r}, {t['token'].iloc[0]!r}" for prompt, t in tables.items())
    return Still(fig, f"Bars of the ten likeliest next tokens. The likeliest are: {found}.")


def losses(tokens: Sequence[str], loss: Array) -> Still:
    """The loss on each token of a sentence."""
    fig, ax = figure(height=3.0)
    _bars(ax, tokens, loss, [f"{value:.1f}" for value in loss], BLUE)
    ax.set(xlabel="loss, −log P(token | all the tokens before it)", xlim=(0, np.ceil(loss.max())))
    most, least = tokens[int(loss.argmax())], tokens[int(loss.argmin())]
    ax.set_title("The loss is highest where the text is hardest to foresee")
    return Still(fig, f"A bar of loss for each token: highest for {most}, lowest for {least}.")


def transformer(tokens: Sequence[str]) -> Still:
    """From a prompt's tokens, up through the blocks, to the features that the softmax is given."""
    fig, ax = figure(height=3.3)
    last = len(tokens) - 1
    ax.set(xlim=(-1.9, last + 3.6), ylim=(-0.4, 3.4))
    ax.set_title("Each token's vector draws on the tokens before it; the last one is h(x)")
    ax.set_axis_off()
    for level, name in enumerate(["look-up", "block 1", "block 2", "… block 12"]):
        ax.text(-0.5, level, name, ha="right", va="center", color=GREY)
    for place, token in enumerate(tokens):
        for level in range(4):
            final = (place, level) == (last, 3)
            box = {"facecolor": "#DCEDF8" if final else "#F5F5F5", "edgecolor": GREY}
            text = "$h(x)$" if final else token if level == 0 else " " * 7
            ax.text(place, level, text, ha="center", va="center", bbox=box, parse_math=final)
            for earlier in range(place + 1 if level else 0):
                colour = BLUE if place == last else "#BBBBBB"
                ax.plot([earlier, place], [level - 0.85, level - 0.17], color=colour, linewidth=1.2)
    arrow = {"arrowstyle": "<|-", "color": INK, "shrinkB": 26}
    note = r"softmax$(W^\top h(x))$"
    ax.annotate(note, (last, 3), (last + 1.1, 3), va="center", size=13, arrowprops=arrow)
    ax.text(last + 1.1, 2.5, "one probability per class", color=GREY)
    ax.text(last + 1.1, 0, "every box holds 768 numbers", va="center", color=GREY)
    alt = (
        "A column of boxes above each token of the prompt, one box per block. Lines join each box "
        "to the boxes below it and to their left. The top right box is h(x), and feeds a softmax."
    )
    return Still(fig, alt)


def _bars(
    ax: Axes,
    names: Sequence[str],
    values: Sequence[float] | Array,
    labels: Sequence[str],
    colours: str | Sequence[str],
) -> None:
    bars = ax.barh(range(len(names)), values, color=colours)
    ax.bar_label(bars, labels, padding=3, size=11)
    ax.set_yticks(range(len(names)), list(names), parse_math=False)
    ax.set_ylim(len(names) - 0.4, -0.6)
