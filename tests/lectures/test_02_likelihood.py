import itertools

import numpy as np
from pytest import approx
from scipy.stats import norm

import lecture_lib as ll

from .standards import Standards


class TestStandards(Standards):
    pass


def test_the_four_reviews(nb):
    A, B, C = nb.candidates.values()
    assert nb.probabilities == approx([0.6225, 0.9526, 0.8176, 0.9241], abs=5e-5)
    assert nb.likelihood(A, nb.X, nb.y) == approx(0.4480, abs=5e-5)
    assert nb.log_likelihood(A, nb.X, nb.y) == approx(-0.8030, abs=5e-5)
    assert [nb.error(w, nb.X, nb.y) for w in (A, B, C)] == [0, 0, 0.25]
    assert nb.likelihood(A, nb.X, nb.y) > nb.likelihood(B, nb.X, nb.y)
    assert (nb.y * (nb.X @ B)).argmin() == 2  # three of each word


def test_the_population(nb):
    (kind,) = np.flatnonzero((nb.kinds == [2, 1]).all(axis=1))
    assert nb.share.sum() == approx(1)
    assert (nb.share[kind], nb.p_happy[kind].round(2)) == approx((0.06, 0.62))
    assert nb.share[0] == nb.share.max()


def test_the_tower_rule_matches_a_large_sample(nb):
    for w in nb.candidates.values():
        exact = nb.expected_loss(np.where(nb.kinds @ w > 0, 1, -1))
        assert nb.error(w, nb.X_huge, nb.y_huge) == approx(exact, abs=0.003)


def test_nothing_beats_the_bayes_classifier(nb):
    assert nb.bayes_error == approx(nb.share @ np.minimum(nb.p_happy, 1 - nb.p_happy))
    for flip in 1 - 2 * np.eye(25):
        assert nb.expected_loss(flip * nb.bayes_predictions) >= nb.bayes_error - 1e-15
    assert nb.candidates["A"].tolist() == nb.true_w.tolist()


def test_counting_needs_many_rows(nb):
    assert np.isnan(nb.from_few).sum() >= 2 and np.isin(nb.from_few, (0, 1)).sum() > 10
    assert abs(nb.from_many - nb.p_happy).max() < 0.1
    assert nb.unseen > 0.99
    assert nb.p_grid[np.argmax(nb.p_grid**7 * (1 - nb.p_grid) ** 3)] == approx(0.7)


def test_the_product_underflows_and_the_sum_does_not(nb):
    assert nb.factors.prod() == 0 and np.isfinite(np.log(nb.factors).sum())
    assert 1e-324 == 0 < np.finfo(float).smallest_subnormal < 1e-323


def test_the_error_is_flat_where_the_log_likelihood_rises(nb):
    def measures(*w):
        return [f(np.array(w), nb.X_few, nb.y_few) for f in (nb.error, nb.log_likelihood)]

    errors, heights = zip(*(measures(1, b) for b in np.linspace(-3.8, -3.2, 7)), strict=True)
    assert len(set(errors)) == 1 and (np.diff(heights) > 0).all()
    single, double = measures(1, -1.8), measures(2, -3.6)
    assert double[0] == single[0] and double[1] < single[1]
    assert f"Error {double[0]:.3f}" in nb.explorers[0].set(awesome=2, awful=-3.6)


def test_the_dots_of_the_weights_explorer_stay_on_the_axes(nb):
    for w in itertools.product((0.5, 1, 2), np.arange(-39, -4) / 10):
        for ax, f in zip(nb.explorers[0].figure.axes, (nb.error, nb.log_likelihood), strict=True):
            assert ax.get_ylim()[0] < f(np.array(w), nb.X_few, nb.y_few) < ax.get_ylim()[1], w


def test_the_mle_finds_the_population_whatever_the_seed(nb):
    assert nb.mle == approx(nb.true_w) and nb.mle_loss == approx(nb.bayes_error)
    for seed in range(1, 6):
        w = ll.gradient_ascent(*nb.draw(5000, seed), 3e-4, 200).w
        assert w == approx(nb.true_w, abs=0.12)
        assert nb.expected_loss(np.where(nb.kinds @ w > 0, 1, -1)) == approx(nb.bayes_error)


def test_the_simulated_reviews_have_an_mle(nb):
    assert ll.gradient_ascent(nb.X_few, nb.y_few, 0.02).verdict == "converged"


def test_the_four_reviews_have_no_mle(nb):
    heights = [nb.log_likelihood(k * nb.candidates["A"], nb.X, nb.y) for k in (1, 2, 5, 20, 100)]
    assert (np.diff(heights) > 0).all() and heights[-1] < 0
    assert np.exp(heights[1]).round(2) == 0.69


def test_the_three_losses(nb):
    assert nb.zero_one_loss(-1) == 1 and nb.logistic_loss(-1) == approx(1.3133, abs=5e-5)
    assert "0-1 loss 1, logistic loss 1.3133" in nb.explorers[1].reset()
    assert nb.squared_loss(4) == nb.squared_loss(-2) == 9
    assert np.diff(nb.logistic_loss(np.array([-2, -3, -4]))) == approx(1, abs=0.1)
    assert nb.cross_entropy == approx(0.8030, abs=5e-5)


def test_the_squared_loss_is_the_gaussian_model(nb):
    for y, s in itertools.product((-1, 1), (-2, 0.3, 5)):
        assert -norm.logpdf(y, s) == approx(nb.squared_loss(y * s) / 2 - norm.logpdf(0))


def test_the_fans_move_only_the_least_squares_boundary(nb):
    lines = nb.without_fans, nb.with_fans
    before, after = (-w[0] / w[1] for w in lines)
    assert before == approx(2.5) and 3 < after < 4
    assert [20 * nb.error(w, nb.rows, nb.mood) for w in lines] == approx([2, 4])
    assert (nb.rows[16:] @ nb.without_fans).min() > 5
    for n in (16, 20):
        model = ll.LogisticRegression().fit(nb.praise[:n, None], nb.mood[:n])
        assert -model.intercept_[0] / model.coef_[0, 0] == approx(2.5, abs=1e-3)


def test_numbers_in_the_answers(nb):
    assert nb.log_likelihood(np.zeros(2), *nb.draw(100)).round(1) == -69.3
    margins = np.array([[3, 3, -0.1, -0.1], [3, 3, 3, -5]])
    assert nb.logistic_loss(margins).sum(axis=1).round(1).tolist() == [1.6, 5.2]
