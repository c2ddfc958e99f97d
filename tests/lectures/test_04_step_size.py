import numpy as np
import pytest
from pytest import approx
from scipy.sparse.linalg import svds

import lecture_lib as ll

from .standards import Standards


class TestStandards(Standards):
    pass


def test_the_four_runs(nb):
    small, good, swinging, large = nb.runs.values()
    assert [run.verdict for run in (small, swinging, large)] == [
        "out of steps",
        *["oscillating"] * 2,
    ]
    assert (good.verdict, good.steps) == ("converged", 28)
    assert (np.diff(small.objective) > 0).all()
    assert large.objective[1:].max() < large.objective[0]


@pytest.mark.parametrize("eta", [0.1, 0.2, 0.3, 1000])
def test_big_steps_bounce(nb, eta):
    run = ll.gradient_ascent(nb.X, nb.y, eta, 1000)
    assert run.verdict == "oscillating"
    longest = np.linalg.norm(np.diff(run.weights, axis=0), axis=1).max()
    assert longest <= eta * np.linalg.norm(nb.X, axis=1).sum()


def test_the_search(nb):
    for trials, best in [([1e-4, 1e-3, 0.01, 0.1, 1], 0.01), ([0.02, 0.03, 0.05, 0.08], 0.05)]:
        runs = {eta: ll.gradient_ascent(nb.X, nb.y, eta, 10) for eta in trials}
        assert max(runs, key=lambda eta: runs[eta].objective[-1]) == best
        assert runs[trials[-1]].verdict == "oscillating"


def test_the_curvature_is_the_second_derivative_and_greatest_at_zero(nb):
    angles = np.radians(np.arange(360))
    directions = np.column_stack([np.cos(angles), np.sin(angles)])
    assert max(np.sum((nb.X @ u) ** 2) / 4 for u in directions) == approx(nb.L, rel=1e-4)
    assert np.linalg.eigvalsh(nb.curvature(np.zeros(2), nb.X)).max() == approx(nb.L)
    assert np.diag(nb.curvature(np.zeros(2), nb.X)) == approx(len(nb.y) / 4)
    for w, u in zip(np.random.default_rng(0).normal(size=(12, 2)), directions[::30], strict=True):
        heights = [ll.log_likelihood(w + r * u, nb.X, nb.y) for r in (-1e-3, 0, 1e-3)]
        curvature = u @ nb.curvature(w, nb.X) @ u
        assert -np.diff(heights, 2)[0] / 1e-6 == approx(curvature, rel=1e-4)
        p = ll.sigmoid(nb.X @ w)
        assert curvature == approx(np.sum(p * (1 - p) * (nb.X @ u) ** 2))
        assert curvature < nb.L


def test_each_step_gains_what_is_guaranteed(nb):
    assert round(1 / nb.L, 2) == 0.02 and nb.safe_run.verdict == "converged"
    for eta, run in nb.sweep.items():
        g = np.linalg.norm(np.diff(run.weights, axis=0), axis=1) / eta
        assert (np.diff(run.objective) >= eta * g**2 * (1 - eta * nb.L / 2) - 1e-12).all()


def test_the_safe_range_is_enough_but_not_necessary(nb):
    edge = 2 / nb.at_top
    assert 2 / nb.L < 0.05 < edge and round(edge, 3) == 0.073
    for eta, run in nb.sweep.items():
        assert (run.verdict == "oscillating") == (eta > edge)
        assert eta > 0.07 or run.w == approx(nb.safe_run.w, abs=1e-4)
    assert min(nb.sweep, key=lambda eta: nb.sweep[eta].steps) == 0.055


def test_what_happens_in_the_explorer(nb):
    (explorer,) = nb.explorers
    for eta, decay, verdict in [
        (0.08, False, "oscillating"),
        (0.07, False, "converged"),
        (0.01, False, "converged"),
        (1, True, "converged"),
        (0.01, True, "out of steps. After 200 steps ℓ = −71.5"),
    ]:
        assert f"Verdict: {verdict}" in explorer.set(step_size=eta, decay=decay)
    zigzag = np.diff(ll.gradient_ascent(nb.X, nb.y, 0.07).weights[20:, 1])
    assert (zigzag[1:] * zigzag[:-1] < 0).all()
    assert (1 / np.arange(1, 201)).sum() < 6


def test_decay_rescues_large_steps_and_quietens_mini_batches(nb):
    assert nb.w == approx(nb.decayed.w) and nb.w == approx(nb.safe_run.w, abs=0.03)
    for seed in range(3):
        steady, shrinking = (
            ll.gradient_ascent(nb.X, nb.y, eta, 1000, batch_size=17, decay=decay, seed=seed)
            for eta, decay in [(0.02, False), (0.5, True)]
        )
        jitter = [abs(run.weights[-100:] - nb.safe_run.w).mean() for run in (steady, shrinking)]
        assert jitter[0] > 10 * jitter[1]


def test_units_change_the_wait_but_not_the_top(nb):
    grams, uneven, scaled = nb.by_units.values()
    assert grams.verdict == "out of steps" and uneven.steps > 10 * scaled.steps
    assert uneven.objective[30] < scaled.objective[30] - 5
    for features in nb.units.values():
        history = nb.newton(features, nb.y)
        assert len(history) - 1 == 5
        assert abs(ll.gradient(history[-1], features, nb.y)).max() <= 1e-4
        assert ll.log_likelihood(history[-1], features, nb.y) == approx(scaled.objective[-1])


def test_the_library_agrees(nb):
    assert nb.by_hand == approx(nb.X)
    assert nb.fitted == approx(nb.ours, rel=1e-3)


def test_more_rows_or_larger_features_shrink_the_range(nb):
    X, y = np.tile(nb.X, (10, 1)), np.tile(nb.y, 10)
    assert round(2 / nb.max_curvature(X), 3) == 0.004
    assert ll.gradient_ascent(X, y, 0.02, 200).verdict == "oscillating"
    assert nb.max_curvature(10 * nb.X) == approx(100 * nb.L)


def test_on_the_reviews_the_trouble_is_at_the_start():
    sentences = ll.data.review_sentences()
    labels = np.where(sentences["sentiment"] == "positive", 1, -1)
    train = ll.split(labels)[0]
    X = ll.add_constant(ll.WordCounts().fit_transform(sentences["text"].iloc[train]))
    assert round(8 / svds(X, 1, v0=np.ones(len(train)))[1][0] ** 2, 4) == 0.0016
    run = ll.gradient_ascent(X, labels[train], 0.003, 500)
    falls = np.flatnonzero(np.diff(run.objective) < 0)
    assert falls[0] < 5 and 35 < falls[-1] < 45 and run.verdict == "out of steps"
