import copy
from collections import Counter

import numpy as np
from pytest import approx

import lecture_lib as ll

from .standards import Standards


class TestStandards(Standards):
    pass


def test_the_text_and_its_tokens(nb):
    assert len(nb.chapters) == 61 and nb.test == " ".join(nb.chapters[-5:])
    assert "Elizabeth could not help smiling at" in " ".join(ll.data.novel().split())
    assert nb.model.encode("universally") == [nb.model.unknown] == [0]
    assert nb.validation == " ".join(nb.chapters[-10:-5])
    assert nb.W.shape == (4000, 2000) and nb.h.sum() == 2 and (nb.h == 0).sum() == 3998


def test_perplexity_counts_equal_choices(nb):
    assert nb.perplexity(np.full(7, 1 / 50)) == approx(50)
    assert nb.perplexity(np.array([1 / 2, 1 / 4, 1 / 8])) == approx(4)


def test_only_the_plain_bigram_has_zeros(nb):
    _, b, y = nb.validation_rows.T
    assert nb.bigram[b, y].min() == 0 < nb.unigram.min()
    assert nb.alpha == 0.75


def test_the_model_beats_both_baselines_on_held_out_chapters(nb):
    unigram, bigram, ours = nb.results.values()
    assert np.round([unigram, bigram, ours]).tolist() == [244, 102, 90]
    assert ours < min(nb.interpolated(nb.test_rows, alpha) for alpha in nb.tried)
    assert nb.model.perplexity(nb.test) == approx(ours)
    assert bigram > nb.tried[nb.alpha]


def test_counting_triples_runs_short_of_data_and_still_loses(nb):
    triples = Counter(map(tuple, nb.rows.tolist()))
    pairs = Counter(map(tuple, nb.rows[:, :2].tolist()))

    def mixed(rows, share):
        _, b, y = rows.T
        p = nb.alpha * nb.bigram[b, y] + (1 - nb.alpha) * nb.unigram[y]
        seen = np.array([(triples[a, b, y], pairs[a, b]) for a, b, y in rows.tolist()])
        trigram = np.divide(*seen.T, out=p.copy(), where=seen[:, 1] > 0)
        return nb.perplexity(share * trigram + (1 - share) * p)

    unseen = np.mean([row not in triples for row in map(tuple, nb.validation_rows.tolist())])
    assert round(unseen, 2) == 0.58
    share = min(np.arange(10) / 10, key=lambda share: mixed(nb.validation_rows, share))
    assert round(mixed(nb.test_rows, share)) == 95 > nb.results["softmax on two tokens"]


def test_the_notebook_agrees_with_the_library(nb):
    agreements = "".join(text for cell in nb.cell_outputs for text in cell)
    assert agreements.count(" True\n") == 5 and "False" not in agreements


def test_do_reverses_be_and_know(nb):
    last, _ = nb.parts.values()
    be, know = 0, 3
    assert last[be] > last[know] and sum(nb.parts.values()).argmax() == know


def test_greedy_gets_stuck(nb):
    text = nb.write(nb.prompt, np.argmax, length=30)
    assert text.count(", and the other") >= 3
    assert text == nb.model.generate(nb.prompt, 30, temperature=0)
    assert nb.write("She", np.argmax) == nb.model.generate("She", temperature=0)


def test_the_careful_text_does_not_loop(nb):
    ids = nb.model.encode(nb.text)
    assert len(set(zip(ids, ids[1:], strict=False))) == len(ids) - 1


def test_the_dials_move_the_tail_and_keep_the_order(nb):
    cold, plain, hot, cut = (1 - p.sum() for p in nb.drawn.values())
    assert cut == approx(0) and cold < 0.5 < plain < hot
    assert all((np.diff(p) < 0).all() for p in nb.drawn.values())


def test_rounding_does_not_grow_in_training(nb, monkeypatch):
    rows, rng, softmax = nb.rows[:3000], np.random.default_rng(0), ll.softmax
    exact = nb.train(rows)
    monkeypatch.setattr(ll, "softmax", lambda s: softmax(s) * (1 + 1e-15 * rng.random(len(s))))
    assert 0 < np.abs(nb.train(rows) - exact).max() < 1e-12


def test_sampled_text_survives_rounding(nb):
    other = copy.copy(nb.model)
    other.W = nb.W + 1e-9 * np.random.default_rng(0).random(nb.k)
    for dials in [{}, {"temperature": 0}, {"temperature": 0.7, "top_k": 10}]:
        assert other.generate(nb.prompt, 60, **dials) == nb.model.generate(nb.prompt, 60, **dials)


def test_only_the_last_two_tokens_count(nb):
    short, long = (nb.explorers[0].set(prompt=p) for p in ["She liked Mr", "Nobody ever liked Mr"])
    assert nb.model.unknown not in nb.model.encode("liked Mr")
    assert short.partition("<table")[2] == long.partition("<table")[2] != ""


def test_the_sampler_shares_out_the_unknown_word(nb):
    assert (nb.model.chances("My dear Mr") > nb.model.predict_proba("My dear Mr"))[1:].all()


def test_a_small_vocabulary_is_an_easier_task(nb):
    small = ll.WordModel(nb.training, k=100).fit(nb.chapters[0] + nb.chapters[1])
    assert small.perplexity(nb.test) < nb.results["softmax on two tokens"] / 3
    assert np.mean(small.rows(nb.test)[:, 2] == small.unknown) > 1 / 3


def test_the_true_token_is_often_outside_the_top_ten(nb):
    missed = [y and nb.model.chances([a, b], top_k=10)[y] == 0 for a, b, y in nb.test_rows[:300]]
    assert np.mean(missed) > 1 / 4
