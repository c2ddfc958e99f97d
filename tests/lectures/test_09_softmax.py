import numpy as np
from pytest import approx

import lecture_lib as ll

from .standards import Standards


class TestStandards(Standards):
    pass


def test_every_comparison_with_the_library_comes_out_true(nb):
    printed = "".join(text for outputs in nb.cell_outputs for text in outputs)
    assert printed.count(" True\n") == 4 and "False" not in printed
    assert nb.loss == approx(ll.cross_entropy(nb.by_eye, nb.X, nb.Y_train))


def test_the_three_clusters(nb):
    bill, flipper = nb.sizes.groupby(nb.species).mean().T.to_numpy()
    assert nb.classes.tolist() == list(nb.plot.SPECIES)
    assert bill[0] < bill[1:].min() - 5 and flipper[2] > flipper[:2].max() + 15


def test_our_penguin(nb):
    assert nb.scores.tolist() == [1, 0, -1]
    assert nb.p == approx([0.665, 0.245, 0.090], abs=5e-4)
    assert -np.log(nb.p[:2]) == approx([0.41, 1.41], abs=5e-3)
    slopes = nb.loss_gradient(nb.by_eye, nb.x[None], np.array([[0, 1, 0]]))[0]
    assert slopes == approx(nb.p - [0, 1, 0]) and np.sign(slopes).tolist() == [1, -1, 1]


def test_only_differences_matter_and_temperature_scales_them(nb):
    explorer = nb.explorers[0]
    start = explorer.reset()
    assert start == "P(Adelie) = 0.67, P(Chinstrap) = 0.24, P(Gentoo) = 0.09"
    assert explorer.set(s1=3) == "P(Adelie) = 0.94, P(Chinstrap) = 0.05, P(Gentoo) = 0.02"
    assert explorer.set(s2=2, s3=1) == start
    assert "P(Adelie) = 1.00" in explorer.set(T=0.1)
    assert explorer.set(T=100) == "P(Adelie) = 0.34, P(Chinstrap) = 0.33, P(Gentoo) = 0.33"


def test_the_naive_softmax_fails_at_both_ends_and_ours_does_not(nb):
    assert round(np.log(np.finfo(float).max)) == 710
    for scores in (nb.large, nb.large - 5000):
        with np.errstate(over="ignore", invalid="ignore"):
            assert np.isnan(np.exp(scores) / np.exp(scores).sum()).any()
        assert nb.softmax(scores).tolist() == [0.5, 0.5, 0]
    assert nb.cross_entropy(nb.large[None], np.ones((1, 1)), np.array([[0, 0, 1]])) == approx(
        1000 + np.log(2)
    )


def test_two_classes_give_the_sigmoid_of_the_difference(nb):
    S = np.random.default_rng(0).normal(0, 5, (50, 2))
    assert nb.softmax(S)[:, 0] == approx(ll.sigmoid(S[:, 0] - S[:, 1]))
    assert nb.softmax(nb.pair)[0] == approx(0.8808, abs=5e-5)


def test_one_column_is_spare(nb):
    assert not nb.pinned[:, -1].any()
    assert nb.softmax(nb.X @ nb.pinned) == approx(nb.softmax(nb.X @ nb.by_eye))
    best_pinned = nb.W - nb.W[:, [-1]]
    assert abs(nb.loss_gradient(best_pinned, nb.X, nb.Y_train)).max() < 1e-3


def test_the_gradient_matches_measured_slopes(nb):
    def loss(W):
        return nb.cross_entropy(W, nb.X, nb.Y_train)

    nudges = 1e-5 * np.eye(9).reshape(9, 3, 3)
    measured = [(loss(nb.by_eye + nudge) - loss(nb.by_eye - nudge)) / 2e-5 for nudge in nudges]
    assert measured == approx(nb.gradient.ravel(), abs=1e-6) and abs(nb.gradient).min() > 1


def test_two_classes_give_the_loss_and_gradient_of_lectures_02_and_03(nb):
    w, y = np.array([-1.0, 0.5, 2.0]), np.where(nb.species[nb.train] == "Gentoo", 1, -1)
    two_columns = np.column_stack([w, 0 * w]), nb.X, ll.one_hot(y, classes=[1, -1])
    assert nb.loss_gradient(*two_columns)[:, 0] == approx(-ll.gradient(w, nb.X, y))
    assert nb.cross_entropy(*two_columns) == approx(-ll.log_likelihood(w, nb.X, y))


def test_our_loop_converges_and_names_the_test_penguins(nb):
    assert abs(nb.slope).max() <= 1e-3 and nb.same and nb.penguin_model.converged_
    guesses = nb.classes[nb.species_probabilities(nb.sizes.iloc[nb.test]).argmax(axis=1)]
    assert ((guesses == nb.species[nb.test]).sum(), len(nb.test)) == (84, 86)


def test_the_training_digits_are_separable(nb):
    rows = nb.pixels[nb.seen], nb.digit[nb.seen]
    assert ll.LogisticRegression(l2=1e-3).fit(*rows).score(*rows) == 1


def test_the_stencils(nb):
    assert nb.model.coef_.shape == (10, 64)
    zero, one = nb.model.coef_[:2].reshape(2, 8, 8)
    assert (zero[3:5, 3:5] < 0).all() and one[2:5, 3:5].mean() > 0.5
    ring = nb.pixels[nb.digit == 0].mean(axis=0).reshape(8, 8) > 0.5
    assert ((zero[ring] > 0).sum(), ring.sum()) == (16, 20)


def test_the_mistakes_are_few_and_scattered(nb):
    mistakes = nb.matrix.to_numpy() * (1 - np.eye(10))
    assert (mistakes.sum(), mistakes.max(), mistakes.sum(axis=1).argmax()) == (14, 1, 8)


def test_the_model_doubts_its_mistakes(nb):
    P = nb.model.predict_proba(nb.pixels[nb.unseen])
    right = P.argmax(axis=1) == nb.digit[nb.unseen]
    assert np.median(P.max(axis=1)[~right]) == approx(0.5, abs=0.05)
    assert np.median(P.max(axis=1)[right]) == approx(0.97, abs=0.005)
    assert "True digit 9, with probability 0.03. Predicted 3" in nb.explorers[1].reset()


def test_a_shift_of_one_pixel_ruins_it(nb):
    for shift, accuracy in [(0, "0.97."), (1, "0.41."), (-1, "0.41.")]:
        assert nb.explorers[1].set(shift=shift).endswith(accuracy)


def test_numbers_in_the_answers(nb):
    X, Y = ll.add_constant(nb.pixels), ll.one_hot(nb.digit)
    assert nb.cross_entropy(np.zeros((65, 10)), X, Y) / len(X) == approx(2.30, abs=5e-3)
    assert nb.model.coef_.sum(axis=0) == approx(0, abs=1e-3)
    assert nb.model.predict_proba(np.zeros((1, 64)))[0] == approx(nb.softmax(nb.model.intercept_))
