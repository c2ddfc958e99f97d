from itertools import combinations

import numpy as np
from pytest import approx
from scipy import stats
from sklearn.metrics import f1_score, roc_auc_score

from .standards import Standards


class TestStandards(Standards):
    pass


def test_every_comparison_with_a_library_comes_out_true(nb):
    printed = "".join(text for outputs in nb.cell_outputs for text in outputs)
    assert printed.count("True") == 2 and "False" not in printed


def test_class_numbers_do_badly_and_depend_on_their_order(nb):
    guesses = [nb.by_number(order, nb.sizes) for order in nb.orders]
    assert len({order[1] for order in nb.orders}) == 3  # each species has a turn in the middle
    assert all((guess == nb.species).mean() < nb.softmax_accuracy - 0.15 for guess in guesses)
    assert all((one != other).mean() > 0.25 for one, other in combinations(guesses, 2))


def test_the_split_is_by_time_and_features_come_from_the_day_before(nb):
    parts = [nb.dates[rows] for rows in (nb.train, nb.validation, nb.test)]
    assert [len(part) for part in parts] == [730, 365, 365]
    assert parts[0].max() < parts[1].min() and parts[1].max() < parts[2].min()
    assert (nb.dates.to_numpy() - nb.today["date"].to_numpy() == np.timedelta64(1, "D")).all()
    assert nb.X[nb.train].mean(axis=0) == approx(0, abs=1e-9)
    assert np.corrcoef(nb.high, nb.simple["same as today"])[0, 1] > 0.9


def test_bins_have_no_gaps(nb):
    assert nb.by_counting.tolist() == [0, 2, 2, 3, 6]
    assert nb.P.shape[1] == 7 and nb.P.sum(axis=1) == approx(1)


def peaks(P):
    """How many bins of each row stand above both neighbours, with more than 1%."""
    padded = np.pad(P, [(0, 0), (1, 1)])
    return ((padded[:, :-2] < P) & (padded[:, 2:] < P) & (P > 0.01)).sum(axis=1)


def test_the_model_learns_the_order_of_the_bins(nb):
    january, july = nb.P[nb.days]
    assert january[:3].sum() > 0.9 and july[4:].sum() > 0.9
    assert (peaks(nb.P[nb.validation]) == 1).mean() > 0.95


def test_wide_bins_flatter_the_accuracy(nb):
    accuracy, error = nb.results["accuracy"], nb.results["mean error"]
    assert accuracy.is_monotonic_increasing and error.idxmax() == 25
    assert nb.explorers[0].set(width=25) == "3 bins: accuracy 0.93, mean error 5.00 °C."
    edges, P = nb.forecasts[25]
    assert edges.tolist() == [5, 30] and (P.argmax(axis=1) == 1).mean() > 0.9
    assert np.ptp(error.loc[1:6]) < 0.05


def test_narrow_bins_are_ragged_and_one_is_empty(nb):
    edges, P = nb.forecasts[1]
    assert P.shape[1] == 27 and np.flatnonzero(P.max(axis=0) == 0) == [np.digitize(29.5, edges)]
    assert (peaks(P) > 1).mean() > 0.8


def test_the_bell_curve_is_a_gaussian(nb):
    guess, _, P = nb.contest["least squares"]
    bell = stats.norm(guess, (nb.high - guess)[nb.train].std())
    assert P[:, 2] == approx(bell.cdf(15) - bell.cdf(10)) and P.sum(axis=1) == approx(1)


def test_the_contest_is_a_draw(nb):
    error, accuracy, loss = (column for _, column in nb.table.items())
    winners = [error.idxmin(), accuracy.idxmax(), loss.idxmin()]
    assert winners == ["least squares", "same as today", "softmax on bins"]
    assert error["same as today"] - error.min() == approx(0.1, abs=0.01)
    assert 1.96 * np.sqrt(accuracy * (1 - accuracy) / 365).to_numpy() == approx(0.05, abs=0.005)
    assert np.ptp(accuracy) < 0.05 and np.ptp(loss) < 0.1
    assert (nb.X.shape[1] + 1, (nb.X.shape[1] + 1) * nb.P.shape[1]) == (7, 49)
    errors = (nb.high - nb.simple["least squares"])[nb.test]
    assert stats.kstest(stats.zscore(errors), "norm").statistic < 0.05


def test_bins_win_on_rain(nb):
    binned, bell = (nb.loss_per_day(P, nb.rain_bins) for P in nb.rain_forecasts.values())
    assert (binned, bell) == approx((1.19, 1.50), abs=5e-3)
    real, binned, bell = nb.shares.values()
    assert real[0] == (nb.rain[nb.test] == 0).mean() > 0.5
    assert abs(binned - real).max() < 0.06
    assert bell[0] < real[0] - 0.25 and bell[-1] < real[-1] / 10
    assert (bell[2:5] > 2 * real[2:5]).all()


def test_shares_of_conditions_do_not_add_up_to_one(nb):
    young, at_risk = nb.Y[nb.young], nb.Y[nb.at_risk].mean()
    assert at_risk[["diabetes", "arthritis"]].round(2).tolist() == [0.86, 0.60]
    assert at_risk.sum() == approx(2, abs=0.1) and young.mean().sum() < 0.3
    assert (young.sum(axis=1) == 0).mean() > 0.7
    assert nb.body.shape[1] == 8
    assert nb.risk.sum(axis=1).min() < 0.3 and nb.risk.sum(axis=1).max() > 2


def test_thresholds_are_the_best_on_the_validation_rows(nb):
    assert sorted([*nb.fit, *nb.tune, *nb.final]) == list(range(len(nb.Y)))
    for label, tau in nb.tau.items():
        y, p = nb.Y[label].to_numpy()[nb.tune], nb.risk[label].to_numpy()[nb.tune]
        flags = p > np.arange(1, 100)[:, None] / 100
        best = (2 * flags @ y / (flags.sum(axis=1) + y.sum())).max()
        assert f1_score(y, p > tau) == approx(best)


def test_own_thresholds_help_except_against_the_baseline_for_asthma(nb):
    half, own, everyone = (column for _, column in nb.test_f1.items())
    assert nb.risk["stroke"].max() < 0.5
    assert set(half.index[half == 0]) == set(nb.Y.mean().nsmallest(4).index)
    assert (own > half).all() and own["stroke"] == approx(0.2, abs=0.02)
    assert own["asthma"] == approx(everyone["asthma"], abs=0.02)
    assert (own - everyone).drop("asthma").min() > 0.09
    assert roc_auc_score(nb.Y["asthma"].iloc[nb.final], nb.risk["asthma"].iloc[nb.final]) < 0.6


def test_most_combinations_of_conditions_are_rare(nb):
    assert 2**6 - (nb.Y.value_counts() >= 10).sum() == 40
