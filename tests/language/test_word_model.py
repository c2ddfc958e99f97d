import numpy as np
import pytest
from pytest import approx

import lecture_lib as ll
from lecture_lib.language.word_model import split_tokens

from .conftest import STORY


@pytest.mark.parametrize(
    "text, tokens",
    [
        ('"My dear Mr. Bennet," said she.', " my| dear| mr| bennet|,| said| she|."),
        ("_You_ don’t--do you?", " you| don't| do| you|?"),
        ("MRS.Long\r\ncame", " mrs| long| came"),
    ],
)
def test_tokens(text, tokens):
    assert split_tokens(text) == tokens.split("|")


def test_rows_start_as_a_sentence_does_and_mark_unknown_words(words):
    the, cat = words.encode("the cat")
    assert words.rows("The cat zebra").tolist() == [[0, 1, the], [1, the, cat], [the, cat, 0]]
    assert words.decode([the, cat, 1]) == " the cat."


def test_an_untrained_model_is_the_unigram():
    model = ll.WordModel(STORY, k=10)
    shares = np.bincount(model.encode(STORY)) / len(model.encode(STORY))
    assert model.predict_proba("the cat") == approx(shares)
    assert model.perplexity(STORY) == approx(np.exp(-shares @ np.log(shares)))


def test_fit_steps_against_the_cross_entropy_gradient():
    text = "the cat sat on the mat."
    model = ll.WordModel(text)
    W, k, rows = model.W.copy(), model.k, model.rows(text)
    for t, (a, b, y) in enumerate(np.random.default_rng(3).permutation(rows)):
        h = np.eye(2 * k)[[a]] + np.eye(2 * k)[[k + b]]
        W -= 2 * (1 - t / len(rows)) * ll.cross_entropy_gradient(W, h, np.eye(k)[[y]])
    np.testing.assert_allclose(model.fit(STORY).fit(text, seed=3).W, W, atol=1e-12)


def test_it_uses_both_tokens_of_context(words):
    assert words.top("sat on the", 2)["token"].isin(["␣mat", "␣log"]).all()
    assert words.top("mat. The", 2)["token"].isin(["␣cat", "␣dog"]).all()


def test_perplexity_follows_the_chain_rule(words):
    ids = words.encode(STORY[:280])
    p = [words.predict_proba(ids[:i])[token] for i, token in enumerate(ids)]
    assert words.perplexity(STORY[:280]) == approx(np.prod(p) ** (-1 / len(p)))


@pytest.mark.parametrize("prompt", ["", "  ", "zebra quagga", "☃"])
def test_empty_prompts_and_unknown_words_work(words, prompt):
    assert words.predict_proba(prompt).sum() == approx(1)
    assert len(split_tokens(words.generate(prompt, 5).removeprefix(prompt))) == 5


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda m: ll.WordModel(""), "no words"),
        (lambda m: ll.WordModel(["one", "two"]), "join"),
        (lambda m: ll.WordModel(STORY, k=100_000), "Keep k to 5,000"),
        (lambda m: m.fit("--"), "no words"),
        (lambda m: m.perplexity(""), "no words"),
        (lambda m: m.top(["the", "cat"]), "one text"),
        (lambda m: m.top([-1]), "ids from 0 to 9"),
        (lambda m: m.generate("the", 0), "length"),
        (lambda m: m.generate("the", temperature=-1), "temperature"),
        (lambda m: m.generate("the", top_k=0), "top_k"),
    ],
)
def test_bad_input_is_named_and_costs_no_training(words, call, message):
    before = words.W.copy()
    with pytest.raises(ValueError, match=message):
        call(words)
    assert (before == words.W).all()
