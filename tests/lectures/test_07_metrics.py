import numpy as np
from pytest import approx

import lecture_lib as ll

from .standards import Standards


class TestStandards(Standards):
    pass


def percent(*values):
    return [round(100 * value) for value in values]


def test_the_library_agrees_wherever_the_lecture_compares(nb):
    printed = "\n".join(text for cell in nb.cell_outputs for text in cell)
    assert printed.count(": True") == 5 and ": False" not in printed


def test_accuracy_beside_the_baseline(nb):
    assert 3 not in set(nb.reviews["rating"])
    shares = [np.mean(nb.y == rule) for rule in (nb.predicted, nb.always_happy, 1)]
    assert percent(*shares) == [93, 88, 12]


def test_the_four_rates(nb):
    assert (nb.FN, nb.FN + nb.TP) == (195, 474)
    assert percent(nb.precision, nb.fnr, nb.FN / len(nb.y)) == [79, 41, 5]
    rates = ll.binary_metrics(nb.y, nb.predicted)
    for name in ("recall", "fnr", "fpr", "precision"):
        assert rates[name] == getattr(nb, name)
    assert rates["f1"] == approx(2 / (1 / nb.precision + 1 / nb.recall))


def test_f1_is_not_fooled_by_flagging_everything(nb):
    rates = ll.binary_metrics(nb.y, nb.rules["flag everything"])
    assert rates["recall"] == 1 and (1 + rates["precision"]) / 2 > 0.5 > 2 * rates["f1"]
    nothing = ll.binary_metrics(nb.y, nb.rules["flag nothing"])
    assert np.isnan(nothing["precision"]) and nothing["f1"] == 0


def test_a_threshold_on_p_is_one_on_the_score(nb):
    assert np.array_equal(nb.p > 0.2, nb.model.decision_function(nb.X) > np.log(0.2 / 0.8))


def test_lowering_the_threshold(nb):
    roc, pr = ll.roc_curve(nb.y, nb.p), nb.choices
    assert roc["recall"].is_monotonic_increasing and roc["fpr"].is_monotonic_increasing
    assert np.mean(pr["precision"].diff() < 0) > 0.8
    assert (roc["fpr"] + 1 - roc["recall"]).min() > 0  # no threshold is free of mistakes
    assert percent(*nb.sweep.loc[0.08, ["recall", "accuracy"]]) == [90, 85]
    (explorer,) = nb.explorers
    assert "Recall 0.59, FPR 0.02, precision 0.79" in explorer.reset()
    assert "Recall 0.90" in explorer.set(threshold=0.08)
    assert "Recall 1.00, FPR 1.00, precision 0.12" in explorer.set(threshold=0)
    assert "Recall 0.00, FPR 0.00, precision undefined" in explorer.set(threshold=1)


def test_ten_of_the_twelve_pairs_are_in_order(nb):
    ordered = nb.seven_p[nb.seven_y == 1][:, None] > nb.seven_p[nb.seven_y == -1]
    assert (ordered.sum(), ordered.size) == (10, 12)
    assert np.trapezoid(nb.recalls, nb.fprs) == approx(10 / 12)
    assert np.diff(nb.recalls) @ nb.precisions == approx(nb.ap)


def test_more_rows_lift_both_curves(nb):
    grid = np.linspace(0.05, 0.95, 19)
    heights = []
    for p in nb.models.values():
        roc, pr = ll.roc_curve(nb.y, p), ll.precision_recall_curve(nb.y, p)[1:]
        heights.append(
            [
                np.interp(grid / 2, roc["fpr"], roc["recall"]),
                np.interp(grid, pr["recall"], pr["precision"]),
            ]
        )
    assert np.greater(*heights).all()


def test_rare_positives_change_precision_and_not_the_roc_curve(nb):
    assert np.mean(nb.y_rare == 1) == approx(0.013, abs=5e-4)
    assert ll.roc_curve(nb.y_rare, nb.p_rare).equals(ll.roc_curve(nb.y, nb.p))
    assert percent(ll.binary_metrics(nb.y_rare == 1, nb.p_rare > 0.5)["precision"]) == [28]
    assert ll.average_precision(nb.y_rare, nb.p_rare) < ll.average_precision(nb.y, nb.p) / 2


def test_what_we_tell_the_shop(nb):
    assert np.mean(nb.p_test > nb.threshold) == approx(0.25, abs=0.03)
    assert nb.final["recall"] == approx(0.9, abs=0.03)
    assert nb.final["precision"] == approx(0.5, abs=0.05)


def test_healthy_cold_and_flu(nb):
    assert (nb.counts.sum(), nb.right.sum(), nb.truly.max()) == (100, 80, 70)
    assert nb.per_class["recall"].round(3).tolist() == [0.857, 0.6, 0.8]
    assert nb.per_class["precision"].round(3).tolist() == [0.938, 0.545, 0.571]
    assert (nb.right[2], nb.truly[2], nb.said[2]) == (8, 10, 14)
    true, said = np.divmod(np.repeat(np.arange(9), nb.counts.ravel()), 3)
    assert np.allclose(ll.per_class_metrics(true, said)[["recall", "precision"]], nb.per_class)


def test_only_the_predictions_are_skewed(nb):
    assert nb.skewed.sum(axis=1).tolist() == [33, 33, 33]
    assert nb.skewed.sum(axis=0).tolist() == [7, 82, 10]
    assert np.trace(nb.skewed) == 29


def test_the_rare_disease():
    cells = [98_901, 999, 1, 99]
    rates = ll.binary_metrics(np.repeat([0, 0, 1, 1], cells), np.repeat([0, 1, 0, 1], cells))
    assert sum(cells) == 100_000 and (rates["recall"], rates["fpr"]) == (0.99, 0.01)
    assert percent(rates["precision"]) == [9]


def test_squaring_moves_along_the_curve(nb):
    for area in (ll.roc_auc, ll.average_precision):
        assert area(nb.y, nb.p**2) == approx(area(nb.y, nb.p))
    assert percent(0.5**0.5) == [71]
    assert ll.binary_metrics(nb.y == 1, nb.p**2 > 0.5)["recall"] < nb.recall
