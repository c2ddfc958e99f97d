"""Tokens as a reader sees them."""

from typing import Any

import pandas as pd

FORMATS: Any = {"probability": "{:.1%}".format}


def visible(token: str) -> str:
    r"""A token with ␣ for each space, and an escape such as \n for what cannot be printed."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in token).replace(" ", "␣")


class TokenTable(pd.DataFrame):
    """A DataFrame that shows `probability` as a percentage, and never takes $ for mathematics."""

    @property
    def _constructor(self) -> type["TokenTable"]:
        return TokenTable

    def __repr__(self) -> str:
        return self.to_string(formatters=FORMATS, max_rows=60)

    def _repr_html_(self) -> str:
        return self.to_html(
            formatters=FORMATS, max_rows=60, classes="mathjax_ignore tex2jax_ignore"
        )
