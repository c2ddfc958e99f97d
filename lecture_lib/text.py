"""The feature map h(x) for text: how often each word occurs."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, repeat
from typing import Self

import numpy as np
from scipy import sparse

from .inputs import Matrix, as_count, require_fitted

WORD = re.compile(r"\w+(?:'\w+)*")


def tokenize(text: str) -> list[str]:
    """The words of a text, in lower case, without punctuation. "Don't" is one word."""
    return WORD.findall(text.lower().replace("’", "'"))


class WordCounts:
    """Turns texts into a sparse matrix with a row per text and a column per word.

    `fit` learns `vocabulary_`, in alphabetical order, from the training texts: the words found in
    at least `min_texts` of them, and of those the `max_words` found in most. Other words are not
    counted.
    """

    def __init__(self, min_texts: int = 1, max_words: int | None = None) -> None:
        self.min_texts = as_count(min_texts, "min_texts")
        self.max_words = None if max_words is None else as_count(max_words, "max_words")

    def fit(self, texts: Iterable[str], y: object = None) -> Self:
        """Learn the vocabulary from the training texts."""
        self._learn(_tokenize_all(texts))
        return self

    def transform(self, texts: Iterable[str]) -> Matrix:
        """Count the vocabulary's words in each text: shape (n, d), sparse."""
        require_fitted(self, "vocabulary_")
        return self._count(_tokenize_all(texts))

    def fit_transform(self, texts: Iterable[str], y: object = None) -> Matrix:
        """Learn the vocabulary from the training texts and count its words in them."""
        documents = _tokenize_all(texts)
        self._learn(documents)
        return self._count(documents)

    def _learn(self, documents: list[list[str]]) -> None:
        found_in = Counter(chain.from_iterable(map(set, documents)))
        words = sorted(word for word, count in found_in.items() if count >= self.min_texts)
        if not words:
            raise ValueError(
                f"No word occurs in {self.min_texts} or more of the {len(documents)} texts. "
                "Give more texts or lower min_texts."
            )
        kept = sorted(words, key=found_in.__getitem__, reverse=True)[: self.max_words]
        self.vocabulary_ = np.array(sorted(kept), dtype=object)
        self._column = {word: j for j, word in enumerate(self.vocabulary_)}

    def _count(self, documents: list[list[str]]) -> Matrix:
        words = chain.from_iterable(documents)
        columns = np.fromiter(map(self._column.get, words, repeat(-1)), dtype=np.int32)
        rows = np.arange(len(documents), dtype=np.int32).repeat(list(map(len, documents)))
        known = columns >= 0
        ones = (np.ones(known.sum()), (rows[known], columns[known]))  # repeats of a cell add up
        return sparse.csr_array(ones, shape=(len(documents), len(self._column)))


def _tokenize_all(texts: Iterable[str]) -> list[list[str]]:
    if isinstance(texts, str) or hasattr(texts, "columns"):
        raise ValueError("Give a list or a column of texts, such as [text] or table['text'].")
    documents = []
    for row, text in enumerate(texts):
        if not isinstance(text, str):
            raise ValueError(f"Row {row} holds {text!r}, not text. Drop it or replace it with ''.")
        documents.append(tokenize(text))
    return documents
