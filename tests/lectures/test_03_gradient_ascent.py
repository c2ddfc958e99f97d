import numpy as np
from pytest import approx

import lecture_lib as ll

from .standards import Standards


class TestStandards(Standards):
    pass


def test_the_penguins_need_no_intercept(nb):
    assert (nb.y == 1).sum() == (nb.y == -1).sum() == 68
    model = ll.LogisticRegression().fit(nb.X, nb.y)
    assert abs(model.intercept_[0]) < 0.05
    assert nb.history[-1] == approx(model.coef_[0], abs=0.01)
    assert nb.history[-1].round(1).tolist() == [2, -0.7]


def test_the_gradient_is_the_slope(nb):
    assert nb.gradient(np.array([0.5, -1]), nb.X, nb.y) == approx(nb.numerical)
    assert ll.sigmoid([-3, 0, 3]).round(2).tolist() == [0.05, 0.5, 0.95]


def test_the_slope_decreases_along_any_line(nb):
    for start, direction in np.random.default_rng(0).normal(size=(20, 2, 2)):
        slopes = [nb.gradient(start + r * direction, nb.X, nb.y) @ direction for r in range(-3, 4)]
        assert (np.diff(slopes) < 0).all()


def test_the_climb(nb):
    assert (nb.run.verdict, nb.run.steps) == ("converged", 10 + 71)
    assert nb.run.weights == approx(nb.history)
    assert (np.diff(np.linalg.norm(np.diff(nb.history, axis=0), axis=1)) < 0).all()
    gained = nb.run.objective - nb.run.objective[0]
    assert (gained[10] / gained[-1]).round(2) == 0.99 and gained[5] > 0.9 * gained[-1]
    assert "ℓ = −66.88" in nb.explorers[0].set(step=81)


def test_the_weight_of_mass_changes_sign(nb):
    flipper, mass = nb.X[nb.y == 1].mean(axis=0)
    assert flipper > 0.5 and 0 < mass < 0.1
    assert nb.history[1, 1] > 0 > nb.history[5, 1]


def test_the_reviews_have_no_mle(nb):
    assert 3800 < nb.width < 4000 and len(nb.test) == 596
    assert nb.X_train.nnz < 0.01 * nb.n * nb.width
    one_sided = nb.in_positive != nb.in_negative
    assert one_sided.mean() > 0.7
    assert np.mean(nb.X_train.sum(axis=0)[1:][one_sided].round() == 1) > 0.5
    only_positive = 1 + np.flatnonzero(nb.in_positive & one_sided)
    assert (np.diff(nb.review_run.weights[::500, only_positive], axis=0) > 0).all()
    assert nb.review_run.verdict == "out of steps"


def test_training_accuracy_flatters(nb):
    assert (nb.on_train > nb.on_validation).all() and nb.on_train[-1] > 0.98
    assert nb.best_stop == nb.stops[-1]
    assert (nb.on_validation[-1], nb.test_accuracy, nb.baseline) == approx(
        (0.8, 0.8, 0.5), abs=0.02
    )


def test_other_splits_move_the_accuracy_by_a_few_hundredths(nb):
    for seed in (1, 2):
        train, _, test = ll.split(nb.labels, seed=seed)
        counter = ll.WordCounts().fit(nb.texts[train])
        X, X_test = (ll.add_constant(counter.transform(nb.texts[rows])) for rows in (train, test))
        w = ll.gradient_ascent(X, nb.labels[train], 0.001, 3000).w
        assert nb.accuracy(w, X_test, nb.labels[test]) == approx(nb.test_accuracy, abs=0.04)


def test_the_strongest_words(nb):
    assert nb.word_weights.idxmax() == "great"
    assert {"worst", "poor", "then"} <= set(nb.word_weights.nsmallest(8).index)


def test_one_epoch_of_mini_batches_climbs_about_as_far_as_eighteen_full_steps(nb):
    assert np.ceil(nb.n / 100) == 18
    assert nb.w == approx(nb.library.w)
    start, full = nb.review_run.objective[[0, 18]]
    for seed in range(5):
        run = ll.gradient_ascent(nb.X_train, nb.y_train, 0.001, 18, batch_size=100, seed=seed)
        assert run.objective[-1] - start == approx(full - start, rel=0.15)


def test_the_answers(nb):
    history = nb.gradient_ascent(np.ones((1, 1)), np.ones(1), 1, steps=2)
    assert np.diff(history[:, 0]).round(2).tolist() == [0.5, 0.38]
    for start in [(-5, 5), (8, 3)]:
        assert ll.gradient_ascent(nb.X, nb.y, 0.02, start=start).w == approx(nb.run.w, abs=1e-4)
    noisy = ll.gradient_ascent(nb.X, nb.y, 0.02, 60 * 8, batch_size=17).weights[::8]  # by epoch
    assert noisy[-20:].std(axis=0).min() > 0.05
