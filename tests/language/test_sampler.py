import numpy as np
import pytest
from pytest import approx

import lecture_lib as ll
from lecture_lib.language.table import visible


@pytest.fixture
def model():
    """After any prompt: unknown 0.5, "." 0.05, x 0.3, y 0.1, z 0.05."""
    model = ll.WordModel("x y z")
    model.W[model.k :] = np.log([0.5, 0.05, 0.3, 0.1, 0.05])
    return model


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "temperature, top_k, odds",
    [
        (1, None, [0, 1, 6, 2, 1]),
        (1, 99, [0, 1, 6, 2, 1]),
        (0.5, None, [0, 1, 36, 4, 1]),
        (1, 2, [0, 0, 3, 1, 0]),
        (0.5, 3, [0, 1, 36, 4, 0]),
        (0, None, [0, 0, 1, 0, 0]),
        (1e-320, None, [0, 0, 1, 0, 0]),
        (1e300, None, [0, 1, 1, 1, 1]),
    ],
)
def test_chances(model, temperature, top_k, odds):
    assert model.chances("x", temperature, top_k) == approx(np.divide(odds, sum(odds)))
    assert model.predict_proba("x")[0] == approx(0.5)


def test_draws_follow_the_chances_and_are_never_unknown(model):
    text = model.generate("", 2000)
    shares = np.bincount(model.encode(text)) / 2000
    assert shares[0] == 0 and shares == approx([0, 0.1, 0.6, 0.2, 0.1], abs=0.03)


def test_a_seed_gives_one_text_and_greedy_needs_none(model):
    assert model.generate("x", seed=1) == model.generate("x", seed=1) != model.generate("x", seed=2)
    assert model.generate("Zebra", 3, temperature=0, seed=5) == "Zebra x x x"


def test_the_table(model):
    table = model.top("x")
    assert table.index.tolist() == [1, 2, 3, 4, 5]
    assert table["id"].tolist() == [0, 2, 3, 1, 4]
    assert table["probability"].tolist() == approx([0.5, 0.3, 0.1, 0.05, 0.05])
    assert "30.0%" in repr(table) and "␣x" in repr(table)


def test_the_table_and_its_parts_keep_tokens_as_text(model):
    table = model.top("x")
    for part in (table, table.head(2), table[["token"]]):
        html = part._repr_html_()
        assert "mathjax_ignore" in html and "␣&lt;unknown&gt;" in html


def test_blank_tokens_can_be_seen():
    assert [*map(visible, [" a b", "\n\n", "\xa0", "é"])] == ["␣a␣b", r"\n\n", r"\xa0", "é"]
