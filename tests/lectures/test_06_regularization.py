import itertools
import re

import numpy as np
import pytest
from pytest import approx

import lecture_lib as ll
from lecture_lib import synthetic

from .standards import Standards

OTHER_SEEDS = range(100, 120)


class TestStandards(Standards):
    pass


def test_our_loop_reaches_the_ridge_fit(nb):
    assert nb.w == approx([*nb.ridge.intercept_, *nb.ridge.coef_[0]], abs=0.01)


def test_five_strengths(nb):
    training, validation, sure, confidence = nb.five.to_numpy()
    largest = [abs(model.coef_).max() for model in nb.models.values()]
    assert list(nb.models) == [1e-8, 1e-5, 1e-3, 1, 10]
    assert (np.diff(largest) < 0).all() and largest[0] > 1000 and largest[-1] < 1
    assert training[0] == 0 and (np.diff(training) >= 0).all()
    assert validation.argmin() == 3 and validation[0] > validation[3] + 0.03
    assert (np.diff(confidence) < 0).all() and confidence[-1] < 0.6
    assert sure[0] > 0.8 and sure[-1] == 0


def test_a_penalty_tames_degree_20_and_l1_selects_for_most_seeds(nb):
    found = []
    for seed in OTHER_SEEDS:
        X, y = synthetic.sample(60, seed)
        H = ll.polynomial_features(X, 20)
        wild, tame, flat = ll.coefficient_path(H, y, [1e-8, 0.1, 10])
        accuracy = [model.score(nb.H_validation, nb.y_validation) for model in (wild, tame, flat)]
        kept = ll.LogisticRegression(l1=1).fit(H, y).coef_[0] != 0
        found.append(
            [
                accuracy[1] > accuracy[0] + 0.02,
                accuracy[1] > accuracy[2],
                abs(wild.coef_).max() > 100 * abs(tame.coef_).max(),
                kept.sum() <= 5 and kept[1] and kept[[2, 6]].any(),  # x₂, and x₁² or x₁⁴
            ]
        )
    assert (np.mean(found, axis=0) >= 0.75).all()


def test_the_formulas_for_one_weight_are_the_tops(nb):
    w = np.linspace(-3, 3, 6001)[:, None]
    fit = -((w - nb.a) ** 2) / 2
    assert w[(fit - w**2).argmax(axis=0), 0] == approx(nb.under_l2, abs=1e-3)
    assert w[(fit - abs(w)).argmax(axis=0), 0] == approx(nb.under_l1, abs=1e-3)


def test_what_the_explorer_shows(nb):
    (explorer,) = nb.explorers
    assert next(iter(explorer.controls)) == "strength"
    assert "zero: 0 of 40" in explorer.reset()
    text = explorer.set(strength=0.1)
    error = 1 - ll.LogisticRegression(l2=0.1).fit(nb.H, nb.y).score(
        nb.H_validation, nb.y_validation
    )
    assert f"validation error {error:.2f}" in text and "zero: 0 of 40" in text
    for model in ll.coefficient_path(nb.H, nb.y, [0.1, 0.3, 1]):
        assert 1 - model.score(nb.H_validation, nb.y_validation) < synthetic.bayes_error() + 0.02
        assert model.coef_.all()
    assert "zero: 37 of 40" in explorer.set(strength=1, penalty="l1")


@pytest.mark.filterwarnings("error")
def test_every_setting_of_the_explorer_fits(nb):
    (explorer,) = nb.explorers
    strengths = explorer.controls["strength"]._options_values
    assert min(strengths) == 1e-8
    for penalty, strength, degree in itertools.product(["l2", "l1"], strengths, range(1, 21)):
        model = ll.LogisticRegression(**{penalty: strength}).fit(nb.H[:, : 2 * degree], nb.y)
        assert model.converged_, (penalty, strength, degree)
    for penalty, strength in itertools.product(["l2", "l1"], strengths[::4]):
        assert re.match(r"Training error 0\.\d\d", explorer.set(penalty=penalty, strength=strength))


def test_l1_keeps_the_true_features_and_the_push_explains_its_zeros(nb):
    assert nb.kept.nonzero()[0].tolist() == [0, 1, 2] and abs(nb.lasso.coef_[0, 0]) < 0.5
    assert 1 < nb.lasso.coef_[0, 1] < 5 and 1 < nb.lasso.coef_[0, 2] < 8
    assert nb.push[nb.kept] == approx(1, abs=0.01) and (nb.push[~nb.kept] < 1).all()


def test_the_paths(nb):
    l2, l1 = nb.path["l2"], nb.path["l1"]
    assert round(l2.shape[1], -2) == 1800
    assert (l2 != 0).all(axis=None)
    words = ["great", "delicious", "good", "not", "worst"]
    assert (l2[words].abs().diff()[1:] < 0).all(axis=None)
    assert ((l1[words] == 0).astype(int).diff()[1:] >= 0).all(axis=None)  # out, and it stays out
    at_1, at_10, at_100 = nb.in_use.loc[[1, 10, 100], "l1"]
    assert at_1 < 200 and 0 < at_10 < 15 and at_100 == 0
    assert l1.loc[1, "delicious"] > l1.loc[1, "good"]
    assert l1.loc[10, "delicious"] == 0 and (l1.loc[10, ["good", "was"]] != 0).all()


def test_l1_zeroes_most_words_for_every_seed(nb):
    for seed in OTHER_SEEDS[:5]:
        rows, _ = ll.split(nb.all_labels, (0.8, 0.2), seed)
        counts = ll.WordCounts().fit_transform(nb.all_texts[rows])
        weights = ll.LogisticRegression(l1=3).fit(counts, nb.all_labels[rows]).coef_
        assert 0.9 < np.mean(weights == 0) < 1


def test_the_validation_curve_has_a_bottom_and_the_training_curve_has_none(nb):
    training, validation = nb.one_split.T
    bottom = validation.argmin()
    assert (np.diff(training) > 0).all() and 0 < bottom < 10
    assert (np.diff(validation[: bottom + 1]) < 0).all() and (
        np.diff(validation[bottom:]) > 0
    ).all()
    assert len(nb.labels) / 5 == approx(160, abs=2)


def test_cross_validation(nb):
    lowest, mean = nb.by_fold.min(axis=1), nb.by_fold.mean(axis=0)
    assert [lowest.min(), lowest.max()] == approx([0.36, 0.56], abs=0.005)
    assert len(set(nb.by_fold.argmin(axis=1))) > 1
    assert nb.mean_loss.to_numpy() == approx(mean, abs=1e-3)
    assert mean[mean.argmin() + np.array([-1, 1])] == approx(mean.min(), abs=0.03)


def test_a_decaying_step_blows_up_and_recovers(nb):
    small, large, decaying = nb.runs.values()
    assert [run.verdict for run in nb.runs.values()] == ["converged", "diverged", "converged"]
    lengths = np.linalg.norm(decaying.weights, axis=1)
    assert lengths.argmax() in (9, 10) and lengths.max() > 1e5
    assert decaying.w == approx(small.w, abs=1e-3)
    assert np.linalg.norm(large.w) > 1e9


def test_three_constant_steps_explode_and_failed_runs_have_no_score(nb):
    assert len(nb.grid) == 30
    too_large = {(lam, eta) for lam in nb.lambdas for eta in nb.etas[:4] if lam * eta > 1}
    assert too_large == {(10, 1), (100, 0.1), (100, 1)}
    diverged = set(zip(nb.exploded["strength"], nb.exploded["step_size"], strict=True))
    assert diverged == too_large | {(100, "10/t")}
    failed = nb.grid["verdict"].isin(["oscillating", "diverged"])
    assert (nb.grid["accuracy"].isna() == failed).all() and failed.sum() > 4


def test_the_best_strength_depends_on_the_step_size_for_most_seeds(nb):
    assert nb.accuracy[0.001].idxmax() == 0.01 and nb.accuracy["1/t"].idxmax() == 1
    stronger, bests = [], []
    for seed in OTHER_SEEDS[:5]:
        rows, _ = ll.split(nb.all_labels, (0.8, 0.2), seed)
        data = nb.all_texts[rows], nb.all_labels[rows]
        grid = ll.grid_search(*data, [0.01, 0.1, 1], [0.001, "1/t"], 300, 3, seed, ll.WordCounts())
        accuracy = grid.pivot(index="strength", columns="step_size", values="accuracy")
        stronger.append(accuracy["1/t"].idxmax() > accuracy[0.001].idxmax())
        bests.append(accuracy.max(axis=None))
    assert np.mean(stronger) >= 0.8
    assert np.std(bests, ddof=1) > nb.best - nb.found  # the luck of the folds


def test_one_at_a_time_costs_little_here_and_much_in_the_constructed_example(nb):
    assert sum(nb.accuracy.shape) - 1 == 10 and round(0.01 * len(nb.labels)) == 8
    assert np.ptp(nb.accuracy[0.001].iloc[:3]) < 0.005  # by a hair
    assert 0.001 <= nb.best - nb.found <= 0.014
    assert (nb.stuck, nb.made_up.max(axis=None)) == (0.78, 0.88)


def test_the_penalty_mends_the_probabilities_on_the_test_set(nb):
    faint, tuned = nb.final.values()
    assert faint["test accuracy"] == approx(tuned["test accuracy"], abs=0.03)
    assert faint["test loss per row"] > np.log(2) > tuned["test loss per row"]


def test_the_answers(nb):
    flat = ll.LogisticRegression(l2=1e9).fit(nb.X[:10], [1] * 9 + [-1])
    assert flat.predict_proba(nb.X)[:, 1] == approx(0.9, abs=1e-3)
    twice = ll.LogisticRegression(l2=2).fit(np.vstack([nb.H, nb.H]), np.tile(nb.y, 2))
    assert twice.coef_ == approx(nb.ridge.coef_, abs=1e-3)
    metres, kilometres = nb.X, nb.X / [1, 1000]
    free = [ll.LogisticRegression().fit(X, nb.y).coef_[0, 1] for X in (metres, kilometres)]
    assert free[1] == approx(1000 * free[0], rel=1e-3)
    charged = ll.LogisticRegression(l2=1).fit(kilometres, nb.y)
    assert abs(charged.coef_[0, 1] * kilometres[:, 1]).max() < 1e-4
