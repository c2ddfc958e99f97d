import re
from functools import partial

import numpy as np
import pytest
from pytest import approx

import lecture_lib as ll
from lecture_lib.metrics import wilson_interval

from .standards import Standards


class TestStandards(Standards):
    pass


def percent(*values):
    return [round(100 * value) for value in values]


def distance_from_the_diagonal(table):
    return np.average(abs(table["observed"] - table["predicted"]), weights=table["rows"])


def test_thresholds_from_costs(nb):
    pairs = [*nb.costs.values(), (1, 1), (90, 10), (10, 490)]
    assert [nb.threshold_for(*pair) for pair in pairs] == [0.9, 0.05, 0.5, 0.9, 0.02]
    for task, p, expected in [("spam", 0.7, (2.7, 0.7)), ("tumours", 0.1, (0.9, 1.9))]:
        assert np.multiply([1 - p, p], nb.costs[task]) == approx(expected)


def test_more_mistakes_and_a_smaller_bill(nb):
    assert (nb.emails.shape[1], nb.tumours.shape[1]) == (57, 30)
    spam_half, spam, tumours_half, tumours = nb.bills.values()
    for before, after in [(spam_half, spam), (tumours_half, tumours)]:
        assert after["mistakes"] > before["mistakes"] and after["bill"] < before["bill"]
    assert (tumours["FP"] - tumours_half["FP"], tumours_half["FN"], tumours["FN"]) == (35, 5, 0)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_other_splits_tell_the_same_story(nb, seed, monkeypatch):
    monkeypatch.setattr(ll, "split", partial(ll.split, seed=seed))
    spam = nb.validate(np.log1p(nb.emails), nb.is_spam)
    for task, rows in [("spam", spam), ("tumours", nb.validate(nb.tumours, nb.is_malignant))]:
        costs = nb.costs[task]
        before, after = (nb.outcome(*rows, t, *costs) for t in (0.5, nb.threshold_for(*costs)))
        assert after["mistakes"] > before["mistakes"] and after["bill"] < before["bill"]
    assert distance_from_the_diagonal(ll.calibration_curve(*spam, bins=5)) < 0.02


def test_the_formula_follows_the_valley(nb):
    def bills(**values):
        text = nb.explorers[0].set(**values)
        return [int(number) for number in re.findall(r"(?:is|and|:) (\d+)", text)]

    assert bills() == [686, 369, 352, 840]
    at_half, _, _, no_model = bills(costs=(99, 1))
    assert at_half > 5 * no_model
    _, at_formula, least, _ = bills(costs=(1, 9))
    assert least < at_formula < 1.15 * least
    assert bills(task="tumours", costs=(1, 19))[:3] == [97, 37, 18]
    valleys = [ll.cheapest_threshold(*nb.tasks["spam"], 9, cost) for cost in (0.1, 1, 9, 81)]
    assert (np.diff(valleys) < 0).all()


def test_the_search_stops_just_short_of_the_least_obvious_cancer(nb):
    malignant, p = nb.tasks["tumours"]
    found = ll.cheapest_threshold(malignant, p, 1, 19)
    assert percent(found) == [12] and p[p > found].min() == p[malignant].min()


def test_only_the_fitted_filter_is_calibrated(nb):
    assert np.allclose(nb.by_hand, nb.fitted[["predicted", "observed"]])
    for name, table in nb.tables.items():
        within = table["predicted"].between(table["low"], table["high"])
        assert within.all() == (name == "as fitted")
    assert percent(*nb.timid.loc[3, ["predicted", "observed"]]) == [70, 96]
    for scores, bill in [(nb.scores, 369), (nb.scores / 4, 761)]:
        assert nb.outcome(nb.spam, ll.sigmoid(scores), 0.9, 9, 1)["bill"] == bill
        assert ll.roc_auc(nb.spam, scores) == approx(ll.roc_auc(nb.spam, nb.p_spam))
        assert np.array_equal(scores > 0, nb.p_spam > 0.5)


def test_rates_by_sex(nb):
    assert (len(nb.adult), nb.adult["sex"].nunique(), nb.adult["race"].nunique()) == (48_842, 2, 5)
    women, men = nb.rates.values()
    assert women["accuracy"] > men["accuracy"]
    for rate, expected in [("base rate", [11, 30]), ("fnr", [48, 39]), ("fpr", [2, 10])]:
        assert percent(women[rate], men[rate]) == expected
    for rows in (nb.women, ~nb.women):
        assert distance_from_the_diagonal(ll.calibration_curve(nb.earns[rows], nb.p[rows])) < 0.015


def test_the_intervals(nb):
    women, men = nb.by_sex.loc["fnr"].itertuples()
    assert women.low > men.high + 0.03
    assert (nb.r - nb.reach, nb.r + nb.reach) == approx((women.low, women.high), abs=1e-3)
    race = nb.by_race.loc["fnr"]
    assert percent(*race.loc[["Black", "White"], "value"]) == [52, 40]
    assert race.loc["Black", "low"] > race.loc["White", "high"]
    assert race["out_of"].iloc[0] == 19 and percent(*race.iloc[0][["low", "high"]]) == [46, 85]
    assert race.sort_values("out_of").eval("high - low").is_monotonic_decreasing


def test_removing_columns_does_not_remove_the_gap(nb):
    def gaps(p):
        values = ll.rates_by_group(nb.earns, p > 0.5, nb.women)["value"].unstack()
        return percent(*(values[True] - values[False])[["fnr", "fpr"]])

    blinder = nb.probabilities(nb.others.drop("relationship"), nb.past["income"] == ">50K")
    assert (gaps(nb.p), gaps(nb.p_blind), gaps(blinder)[0]) == ([9, -8], [7, -7], 16)
    assert np.mean((nb.p_woman > 0.5) == nb.women) > np.mean(~nb.women) + 0.15
    assert {"Husband", "Wife"} <= set(nb.people["relationship"])


def test_occupation_hours_and_marriage_go_with_sex_and_with_the_label(nb):
    people = nb.people
    for trait in (
        people["occupation"] == "Other-service",
        people["hours_per_week"] > 40,
        people["marital_status"] == "Married-civ-spouse",
    ):
        for flags in (nb.women, nb.earns):
            assert abs(flags[trait].mean() - flags[~trait].mean()) > 0.15


def test_no_threshold_closes_every_gap(nb):
    for threshold in np.arange(1, 20) / 20:
        women, men = (np.mean(nb.p[nb.earns & rows] <= threshold) for rows in (nb.women, ~nb.women))
        assert women > men
    assert "0.08 / 0.25, FNR 0.48 / 0.39, FPR 0.02 / 0.10, precision 0.75 / 0.73" in (
        nb.explorers[1].reset()
    )
    text = nb.explorers[1].set(change=-0.15)
    assert "FNR 0.37 / 0.39" in text and "precision 0.64 / 0.73" in text
    text = nb.explorers[1].set(threshold=0.95, change=0)
    assert "0.01 / 0.04, FNR 0.89 / 0.88, FPR 0.00 / 0.00, precision 0.98 / 0.98" in text


def test_precision_follows_from_the_other_three_rates(nb):
    def precision(b, rates):
        found = b * (1 - rates["fnr"])
        return found / (found + (1 - b) * rates["fpr"])

    women, men = nb.rates.values()
    for rates in (women, men):
        assert rates["precision"] == approx(precision(rates["base rate"], rates))
    assert percent(precision(women["base rate"], men), men["precision"]) == [43, 73]


def test_numbers_in_the_answers(nb):
    constant = np.full(len(nb.spam), nb.spam.mean())
    assert distance_from_the_diagonal(ll.calibration_curve(nb.spam, constant)) == approx(0)
    assert ll.roc_auc(nb.spam, constant) == 0.5
    assert percent(*wilson_interval(0, 5), (2 / 3) ** 5) == [0, 43, 13]
