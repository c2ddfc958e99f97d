import itertools
import re

import numpy as np
import pytest
from pytest import approx

import lecture_lib as ll
from lecture_lib import synthetic
from lecture_lib.plots import plane, polynomials
from lecture_lib.plots.style import figure

from .standards import Standards

BAYES = synthetic.bayes_error()
OTHER_SEEDS = range(100, 120)


class TestStandards(Standards):
    pass


def numbers(text):
    return [float(found.replace(",", "")) for found in re.findall(r"\d[\d,]*(?:\.\d+)?", text)]


def test_the_population(nb):
    assert round(BAYES, 2) == 0.13
    best = np.sign(synthetic.true_score(nb.X_validation))
    assert np.mean(best != nb.y_validation) == approx(BAYES, abs=0.002)
    assert nb.powers(nb.X, 20) == approx(ll.polynomial_features(nb.X, 20))


def test_degree_1_underfits_and_degree_20_overfits(nb):
    one, two, six, twenty = (nb.errors(nb.X, nb.y, degree) for degree in nb.models)
    assert one[0] > two[0] > six[0] > twenty[0] == 0
    assert two[0] > 0.1 and min(one) > 0.2
    assert two[1] < six[1] < twenty[1]


def test_the_weights(nb):
    assert nb.models[2].coef_[0] == approx([0, 5, 8, 0], abs=1.6)
    assert 1000 < abs(nb.models[20].coef_).max() < 10_000


def test_degree_20_is_confidently_wrong(nb):
    assert nb.claims[2][1] < 0.015
    assert nb.claims[20][0] > 0.8 and nb.claims[20][1] > 0.1
    line = ll.polynomial_features(np.column_stack([np.linspace(-1, 1, 201), np.zeros(201)]), 20)
    assert np.mean(nb.models[20].predict_proba(line).max(axis=1) > 0.9) > 0.85


def test_overfitting_is_plain_for_most_seeds_and_the_one_shown_is_typical(nb):
    H, found = ll.polynomial_features(nb.X_validation, 20), []
    for seed in OTHER_SEEDS:
        X, y = synthetic.sample(60, seed)
        model = nb.fit(X, y, 20)
        training, validation = nb.errors(X, y, 20)
        sure = model.predict_proba(H).max(axis=1) > 0.99
        wrong = model.predict(H) != nb.y_validation
        worse = validation - nb.errors(X, y, 2)[1]
        found.append(
            (training, validation, worse, abs(model.coef_).max(), sure.mean(), wrong[sure].mean())
        )
    training, validation, worse, largest, sure, wrong = np.transpose(found)
    for holds in (training < 0.05, worse > 0.02, largest > 500, sure > 0.7, wrong > 0.1):
        assert holds.mean() >= 0.75
    low, high = np.percentile(validation, [15, 85])
    assert low < nb.errors(nb.X, nb.y, 20)[1] < high


def test_training_error_falls_and_validation_error_turns_at_degree_2(nb):
    training, validation = nb.by_degree.T
    assert (np.diff(training) <= 0).all() and training[-1] < 0.02
    assert validation.argmin() == 1 and (np.diff(validation[1:]) > 0).all()
    assert BAYES < validation[1] < BAYES + 0.02


def test_degree_1_has_bias_and_degree_20_has_variance(nb):
    cells = np.dstack(np.meshgrid(polynomials.CENTRES, polynomials.CENTRES)).reshape(-1, 2)
    truth, bias, variance = synthetic.true_probability(cells), {}, {}
    for degree, shown in nb.refitted.items():
        assert len(shown) == 5
        fitted = shown + [nb.fit(*synthetic.sample(60, seed), degree) for seed in range(5, 10)]
        p = ll.sigmoid([polynomials.scores_on_square(model).ravel() for model in fitted])
        bias[degree], variance[degree] = np.mean((p.mean(0) - truth) ** 2), p.var(0).mean()
    assert bias[1] > 3 * max(bias[2], bias[20])
    assert variance[20] > 4 * max(variance[1], variance[2])


def test_the_map_shows_the_model(nb):
    _, ax = figure()
    polynomials.square(ax)
    H = ll.polynomial_features(plane.grid(ax, polynomials.CELLS), 6)
    expected = nb.models[6].decision_function(H)
    assert polynomials.scores_on_square(nb.models[6]).ravel() == approx(expected)
    assert synthetic.true_score(np.transpose(polynomials.ARCH)) == approx(0, abs=1e-9)


def test_more_rows_close_the_gap_in_the_explorer(nb):
    shown = numbers(nb.explorers[0].set(degree=20))[:2]
    assert shown == approx(nb.errors(nb.X, nb.y, 20), abs=0.0051)
    training, validation = numbers(nb.explorers[0].set(rows=2000))[:2]
    assert abs(validation - training) < 0.021 and validation < BAYES + 0.015


@pytest.mark.filterwarnings("error")
def test_every_setting_of_the_degree_explorer_fits(nb):
    explorer = nb.explorers[0]
    for rows, degree in itertools.product(explorer.controls["rows"]._options_values, range(1, 21)):
        assert nb.fit(*synthetic.sample(rows, nb.SEED), degree).converged_
    assert len({explorer.set(degree=degree) + str(explorer.image.value) for degree in (7, 8)}) == 2


def test_scaling_separating_weights_always_helps(nb):
    assert (nb.margins > 0).all() and nb.models[20].coef_.size + 1 == 41
    assert nb.heights[0] < nb.heights[1] < nb.heights[2] <= 0
    assert ll.LogisticRegression().fit(nb.X, nb.y).converged_  # no straight line separates them
    with pytest.warns(Warning, match="separation"):
        ll.LogisticRegression().fit(ll.polynomial_features(nb.X, 20), nb.y)


def test_the_wild_weights_make_the_training_labels_more_probable(nb):
    margins = nb.y * nb.models[2].decision_function(ll.polynomial_features(nb.X, 2))
    assert np.log(ll.sigmoid(margins)).sum() < nb.heights[0]


def test_the_weights_settle_only_while_the_classes_overlap(nb):
    explorer = nb.explorers[1]
    for gap in explorer.controls["gap"]._options_values:
        texts = [explorer.set(gap=gap, steps=steps) for steps in (300, 1000, 3000)]
        early, middle, late = (numbers(text)[1] for text in texts)
        if gap > 0:
            assert early + 3 < middle < late - 3 and late < 40
        else:
            assert late - middle < 0.11
        assert ("converged" in texts[-1]) == (gap < 0)


def test_the_weights_keep_growing_on_separable_rows_for_every_seed():
    for seed in OTHER_SEEDS[:5]:
        X, _ = synthetic.sample(30, seed)
        run = ll.gradient_ascent(ll.add_constant(X), np.where(X[:, 0] > 0, 1, -1), 0.2, 2000)
        lengths = np.linalg.norm(run.weights, axis=1)
        assert (np.diff(lengths) > 0).all() and lengths[2000] > 1.4 * lengths[200]
        assert run.verdict == "out of steps"


def test_the_learning_curves(nb):
    one, two, twenty = nb.curves.values()
    for curve in (one, two, twenty):
        assert curve[0, 0] < curve[-1, 0] == approx(curve[-1, 1], abs=0.01)
    assert twenty[0, 1] == approx(one[0, 1], abs=0.02)
    assert one[:, 1].min() > 0.22
    assert [two[3, 1], twenty[-1, 1]] == approx([BAYES, BAYES], abs=0.007)
    assert twenty[3, 1] > BAYES + 0.02


def test_more_reviews_would_help(nb):
    training, validation = nb.review_curve.to_numpy().T
    assert (np.diff(validation) < -0.05).all() and validation[-1] - training[-1] > 0.1


def test_label_noise_hurts_the_flexible_model_most_and_more_rows_help(nb):
    harm = {setting: noisy - clean for setting, (clean, noisy) in nb.noise.items()}
    assert harm[60, 20] > 1.3 * harm[60, 2] > 0
    assert harm[60, 20] > 3 * harm[1000, 20] > 0


def test_the_bound_holds_but_is_loose(nb):
    assert (np.diff(nb.bound) < 0).all() and nb.bound[0] > 1 and round(nb.bound[-1], 2) == 0.35
    assert (nb.bound > 10 * abs(nb.gap)).all() and nb.gap[0] > nb.gap[-1] + 0.1
