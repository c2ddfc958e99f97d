import inspect
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx

from lecture_lib.language import gpt2_files, transformer

from .harness import run_lecture
from .standards import Standards

pytestmark = pytest.mark.gpt2

EXPECTED = Path(__file__).parents[1] / "fixtures" / "gpt2_top10.csv"


class TestStandards(Standards):
    pass


def test_all_forty_rows(nb):
    expected = pd.read_csv(EXPECTED)
    ours = pd.concat(nb.tables, names=["prompt"]).reset_index()
    assert len(expected) == 40
    assert ours["prompt"].tolist() == expected["prompt"].tolist()
    assert ours["id"].tolist() == expected["token_id"].tolist()
    assert (100 * ours["probability"]).tolist() == approx(expected["percent"].tolist(), abs=0.01)


def test_outputs_survive_single_precision(nb, name, monkeypatch):
    """The noise moves probabilities by more than single precision does: a relative 2e-5."""
    rng, features = np.random.default_rng(0), transformer.Transformer.features
    noise = rng.normal(0, 1e-5, nb.d).astype("f4")
    exact = nb.gpt2.predict_proba(nb.prompt)
    monkeypatch.setattr(transformer.Transformer, "features", lambda *a: features(*a) + noise)
    assert np.std(nb.gpt2.predict_proba(nb.prompt) / exact) > 2e-5
    assert run_lecture(name).cell_outputs == nb.cell_outputs
    noise *= -1
    assert run_lecture(name).cell_outputs == nb.cell_outputs


def test_sizes(nb):
    assert (nb.d, nb.k, nb.gpt2.window, nb.gpt2.transformer.blocks) == (768, 50257, 1024, 12)
    weights = nb.gpt2.transformer.weights
    learnt = sum(w.size for name, w in weights.items() if not name.endswith(".attn.bias"))
    assert round(learnt / 1e6) == 124
    assert round((gpt2_files.fetch() / "model.safetensors").stat().st_size / 1e6) == 548
    assert len(inspect.getsource(transformer).splitlines()) < 100


def test_no_word_is_unknown(nb):
    text = "Netherfield <b>$x$</b> naïve ☃\n<|endoftext|>"
    assert nb.gpt2.decode(nb.gpt2.encode(text)) == text
    assert [len(nb.gpt2.encode(word)) for word in (" walked", " unchaperoned")] == [1, 3]
    assert len({tuple(nb.gpt2.encode(word)) for word in (" three", "three", " Three")}) == 3


def test_the_last_layer(nb):
    assert nb.p == approx(nb.gpt2.predict_proba(nb.prompt), rel=1e-3)
    assert nb.scores.max() < -50 and nb.h.all()
    assert np.sort(nb.p)[-10:].sum() == approx(0.78, abs=0.005)


def test_the_chain_rule(nb):
    assert nb.four.prod() == approx(0.0503, abs=5e-5)
    assert nb.four == approx([table["probability"][1] for table in nb.tables.values()], rel=1e-3)
    assert nb.text == "One, two, three, four,"


def test_the_context_makes_rare_words_cheap(nb):
    assert nb.gpt2.tokens(nb.rest)[2:5] == ["␣truth", "␣universally", "␣acknowledged"]
    assert nb.loss[2] == nb.loss.max() == approx(7.5, abs=0.05) and nb.loss[3:5].max() < 3
    assert nb.gpt2.predict_proba("It is a").max() < 0.05
    truth, *rarer = nb.gpt2.encode(" truth universally acknowledged")
    assert truth < min(rarer)  # the commoner a token, the earlier it joined the vocabulary


def test_the_country_is_carried_forward(nb):
    prompts = [f"She grew up in {place}, so she speaks fluent" for place in ("France", "Japan")]
    one, other = map(nb.gpt2.encode, prompts)
    assert one[-5:] == other[-5:] and one[-6] != other[-6]
    assert [nb.gpt2.top(p)["token"][1] for p in prompts] == ["␣French", "␣Japanese"]


def test_kind_reviews_beat_unkind_ones(nb):
    p = list(nb.happy.values())
    assert max(p) < 0.5 and min(p[:3]) > max(p[3:])


def test_greedy_repeats_itself(nb):
    assert nb.greedy.count("world is a very different place from the one we live in.") == 2


def test_sydney_beats_canberra(nb):
    tokens = nb.gpt2.top("The capital of Australia is the city of", 5)["token"]
    assert (tokens[1], tokens[5]) == ("␣Sydney", "␣Canberra")


def test_a_trailing_space_wrecks_the_week(nb):
    assert "␣Wednesday" in nb.explorers[0].reset()
    assert "Wednesday" not in nb.explorers[0].set(prompt="Monday, Tuesday, ")
    assert nb.gpt2.top("Monday, Tuesday, ")["token"][1] == r"\xa0"
    week = nb.gpt2.generate("Monday, Tuesday,", 7, temperature=0)
    assert week == "Monday, Tuesday, Wednesday, Thursday, Friday, Saturday"


def test_a_cleared_box_starts_a_new_text(nb):
    assert nb.gpt2.empty_prompt == [50256]
    assert ">The </td>" in nb.explorers[0].set(prompt="")


def test_past_the_window_it_says_what_to_do(nb):
    with pytest.raises(ValueError, match="1,025 tokens.*at most 1,024. Cut"):
        nb.gpt2.predict_proba(" a" * 1025)
