import numpy as np
from pytest import approx

from .standards import Standards


class TestStandards(Standards):
    pass


def test_the_opening_review_scores_a_half(nb):
    assert nb.h(nb.review, nb.vocabulary).tolist() == [1, 2, 1]
    assert (nb.score, nb.prediction) == (0.5, 1)
    assert nb.scores.tolist() == [0.5, 5]
    assert nb.sigmoid(nb.score).round(2) == 0.62


def test_the_boundary_has_slope_two_thirds(nb):
    for awesome in (0, 3, 6):
        assert nb.w @ [1, awesome, 2 / 3 * awesome] == approx(0)


def test_the_intercept_alone_mends_both_mistakes_and_doubling_changes_nothing(nb):
    explorer = nb.explorers[0]
    assert "Mistakes: 2 " in explorer.reset()
    picture = explorer.image.value
    assert "Mistakes: 2 " in explorer.set(awesome=2, awful=-3)
    assert explorer.image.value == picture
    assert "Mistakes: 0 " in explorer.set(w0=1.25, awesome=1, awful=-1.5)


def test_values_of_the_sigmoid(nb):
    assert nb.sigmoid(nb.s) == approx([0.1192, 0.5, 0.8808], abs=5e-5)


def test_midpoints_and_slopes(nb):
    for w0, w1, midpoint, slope in [(-2, 1, 2, 1 / 4), (0, 1, 0, 1 / 4), (0, 0.5, 0, 1 / 8)]:
        below, at, above = nb.sigmoid(w0 + w1 * (midpoint + np.array([-1e-5, 0, 1e-5])))
        assert (at, (above - below) / 2e-5) == approx((0.5, slope))
        text = nb.explorers[1].set(w0=w0, w1=w1)
        assert f"{midpoint:.2f}, with slope +{slope:.3f}" in text


def test_doubling_keeps_the_midpoint_and_doubles_the_slope(nb):
    assert "+2.00, with slope +0.500" in nb.explorers[1].set(w0=-4, w1=2)
    slopes = (nb.sigmoid(nb.s + 1e-5) - nb.sigmoid(nb.s - 1e-5)) / 2e-5
    assert slopes == approx(np.exp(-nb.s) / (1 + np.exp(-nb.s)) ** 2)


def test_the_score_is_the_log_odds(nb):
    assert np.log(nb.odds) == approx(0.5)


def test_the_restaurant_review(nb):
    assert nb.total == 2
    assert nb.sigmoid(-nb.total) == approx(0.1192, abs=5e-5)


def test_praise_is_positive_and_soup_is_neutral(nb):
    assert set(nb.sentences["source"]) == {"yelp", "imdb", "amazon"}
    assert nb.weights[["great", "good"]].min() > 1 and abs(nb.weights["soup"]) < 0.2


def test_word_counts_cannot_read_negation(nb):
    assert nb.weights["not"] < 0 and nb.weights["bad"] < 0
    assert "= 0.01." in nb.explorers[2].set(review="not bad")
    one, other = (nb.explorers[2].set(review=text) for text in ("good, not bad", "bad, not good"))
    assert one.partition("</b>")[0] == other.partition("</b>")[0]


def test_the_explorer_agrees_with_the_model(nb):
    review = "Great, great soup, but the wait was long and the zyzzyva was not very good."
    p = nb.model.predict_proba(nb.counter.transform([review]))[0, 1]
    text = nb.explorers[2].set(review=review)
    assert f"= {p:.2f}." in text and "zyzzyva" in text


def test_numbers_in_the_answers(nb):
    scores = np.array([0.5, 5, 0, 1, 4])
    assert nb.sigmoid(scores).round(2).tolist() == [0.62, 0.99, 0.5, 0.73, 0.98]
