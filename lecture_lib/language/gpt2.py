"""GPT-2 as a softmax classifier: features from a transformer, then h(x) @ W (lecture 12)."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

from ..inputs import Array
from . import gpt2_files
from .next_token import LanguageModel, Prompt, PromptError, as_text
from .transformer import Floats, Transformer


class GPT2(LanguageModel):
    """OpenAI's GPT-2, with d = 768 features and k = 50,257 tokens. Get it with `GPT2.load()`."""

    def __init__(self, tokenizer: Any, transformer: Transformer) -> None:
        self.tokenizer, self.transformer, self.window = tokenizer, transformer, transformer.window
        self.W = transformer.weights["wte.weight"].T  # a token's input vector is its weights too

    @classmethod
    def load(cls, folder: str | Path | None = None) -> Self:
        """Download openai-community/gpt2 (548 MB, the first time only), or read it from a folder.

        The folder must hold config.json, tokenizer.json and model.safetensors.
        """
        gpt2_files.require_extra()
        folder = gpt2_files.fetch() if folder is None else Path(folder).expanduser()
        return cls(*gpt2_files.read(folder))

    def encode(self, text: str) -> list[int]:
        """The ids of the text's tokens."""
        return list(self.tokenizer.encode(as_text(text)).ids)

    def decode(self, ids: Sequence[int]) -> str:
        """The text that the ids spell. Part of a character, on its own, shows as �."""
        return self.tokenizer.decode(self._ids(ids), skip_special_tokens=False)

    def features(self, prompt: Prompt) -> Floats:
        """h(x), shape (d,). Tokens shared with the start of the last prompt are not recomputed."""
        ids = self._ids(prompt)
        if not ids:
            raise PromptError("The prompt is empty. Give GPT-2 at least one word to continue.")
        self._require_room(len(ids))
        return self.transformer.features(ids)

    def scores(self, prompt: Prompt) -> Array:
        """h(x) @ W: a score for each token that could come next, shape (k,)."""
        return (self.features(prompt) @ self.W).astype(float)

    def _require_room(self, tokens: int) -> None:
        if tokens > self.window:
            raise PromptError(
                f"That needs a context of {tokens:,} tokens, and GPT-2 reads at most "
                f"{self.window:,}. Cut the start of the prompt, or generate fewer tokens."
            )
