"""The explorer of lectures 11 and 12: a prompt, its table, and buttons that append a token."""

from functools import partial

import ipywidgets as widgets
import numpy as np
import pandas as pd
from markupsafe import Markup

from ..inputs import Array
from ..language.next_token import LanguageModel, PromptError
from .controls import MAX_TEXT, ladder, slider, text_box
from .explorer import Explorer
from .style import SKY

CHOICES = 10  # tokens that have a button
HEADING = Markup("<div>After <b>“{}”</b>, which the model reads as {} </div>")
CHIP = Markup('<code style="border:1px solid gray;padding:0 3px;white-space:pre">{}</code>')
TABLE = Markup('<table style="border-collapse:collapse;margin:4px 0;line-height:1.3">{}</table>')
CELL = Markup('<{0} style="padding:1px 14px;text-align:{1}">{2} </{0}>')
BAR = Markup(
    '<span style="display:inline-block;height:12px;width:{:.0f}px;background-color:{}"></span> '
    "{:.1%}"
)


def next_token_explorer(model: LanguageModel, prompt: str) -> Explorer:
    """Type a prompt, see what could come next, and append a token that you choose or draw."""
    box, rng = text_box("Prompt", prompt), np.random.default_rng(0)
    buttons = [widgets.Button(layout={"width": "auto"}) for _ in range(CHOICES)]
    chance = widgets.Button(
        description="Draw one", button_style="primary", layout={"width": "auto"}
    )
    k = model.W.shape[1]
    offered: list[int] = []  # the id behind each button
    # The last text that a button made, and its ids. Encoding it again might cut it differently.
    appended: dict[str, list[int]] = {}

    def read(text: str) -> list[int]:
        if len(text) > MAX_TEXT:
            raise PromptError(f"That is {len(text):,} characters. Please keep to {MAX_TEXT:,}.")
        return appended.get(text) or model.encode(text) or list(model.empty_prompt)

    def draw(prompt: str, temperature: float, top_k: int) -> str:
        try:
            ids = read(prompt)
            table = model.top(ids, CHOICES + 1)  # one spare, as the unknown word gets no button
        except PromptError as error:
            offer([])
            return str(error)
        offer([token for token in table["id"] if token != model.unknown][:CHOICES])
        table = table[table["id"].isin([*offered, model.unknown])]
        chances = model.chances(ids, temperature, top_k)[table["id"]]
        return _heading(model, prompt, ids) + _table(table, chances)

    def offer(ids: list[int]) -> None:
        offered[:] = ids
        chance.disabled = not ids
        for button, token in zip(buttons, model.tokens(ids), strict=False):
            button.description, button.tooltip = token, f"Append {token}"
        for place, button in enumerate(buttons):
            button.layout.display = None if place < len(ids) else "none"

    def append(place: int | None, _: widgets.Button) -> None:
        if not offered:  # a click that was on its way when the prompt became too long
            return
        text, ids = box.value, read(box.value)
        if place is None:
            p = model.chances(ids, explorer.values["temperature"], explorer.values["top_k"])
            token = int(rng.choice(len(p), p=p))
        else:
            token = offered[place]
        # A token of GPT-2 may be part of a character, which shows as � until the rest arrives.
        finished = len(model.decode(ids).rstrip("�"))
        longer = text.rstrip("�") + model.decode([*ids, token])[finished:]
        appended.clear()
        appended[longer] = [*ids, token]
        if longer == text:  # the box will not announce a change
            explorer.set()
        box.value = longer

    for place, button in [(None, chance), *enumerate(buttons)]:
        button.on_click(partial(append, place))
    row = widgets.Box([widgets.Label("Append"), chance, *buttons], layout={"flex_flow": "row wrap"})
    explorer = Explorer(
        None,
        draw,
        alt="A table of the likeliest next tokens, with their probabilities under the model and "
        "their chances of being drawn by the sampler.",
        extras=[row.add_class("mathjax_ignore")],
        prompt=box,
        temperature=slider("temperature T", 0.1, 2, 1, step=0.1),
        top_k=ladder("top-k", {"1": 1, "3": 3, "5": 5, "10": 10, "40": 40, "all": k}, k),
    )
    box.layout.width, row.layout.width = "100%", "calc(100% - 100px)"  # so that no button jumps
    return explorer


def _heading(model: LanguageModel, prompt: str, ids: list[int]) -> Markup:
    if not ids:
        return Markup("<div>At the start of a sentence </div>")
    shown = ids[-min(model.window, 8) :]
    chips = Markup(" ").join(CHIP.format(token) for token in model.tokens(shown))
    more = "… " if len(shown) < min(len(ids), model.window) else ""
    if not prompt:
        return Markup("<div>At the start of a text, which the model reads as {} </div>").format(
            chips
        )
    ending = " ".join(prompt.split())
    return HEADING.format(ending if len(ending) <= 50 else "…" + ending[-50:], more + chips)


def _table(table: pd.DataFrame, chances: Array) -> Markup:
    def line(tag: str, *cells: object) -> Markup:
        sides = ["right"] * 3 + ["left"] * 2
        return Markup("<tr>{}</tr>").format(
            Markup().join(map(partial(CELL.format, tag), sides, cells))
        )

    lines = [line("th", "rank", "probability", "id", "token", "chance of being drawn")]
    for (rank, p, token_id, token), chance in zip(table.itertuples(), chances, strict=True):
        lines.append(
            line("td", rank, f"{p:.1%}", token_id, token, BAR.format(300 * chance, SKY, chance))
        )
    return TABLE.format(Markup().join(lines))
