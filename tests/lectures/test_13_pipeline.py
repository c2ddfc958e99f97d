import re

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn import metrics

import lecture_lib as ll
from lecture_lib.locations import NOTEBOOKS
from lecture_lib.metrics import wilson_interval
from lecture_lib.plots import report as plot

from . import harness
from .standards import Standards

SOURCE = (NOTEBOOKS / "source" / "13_pipeline.py").read_text(encoding="utf-8")
BASELINE, LIKELIEST, EQUAL = "baseline", "model, likeliest class", "model, classes count equally"


class TestStandards(Standards):
    pass


def test_the_made_up_orders(nb):
    X = nb.demo.transform(nb.orders)
    assert X[:, 0] == approx(nb.by_hand)
    assert X[:, 1:] == approx(
        np.array([[0, 1, 0, 1, 2], [0, 0, 1, 0, 1], [1, 1, 0, 1, 0], [0, 1, 0, 0, 0]])
    )
    assert nb.demo.transform(nb.new_order)[0, 2:4].tolist() == [0, 0]
    assert nb.demo.transform(nb.new_order)[0, 0] == approx(-0.39, abs=0.005)
    assert nb.orders["price"].median() == 20
    assert nb.demo.report(nb.new_order).loc["paid by", "unknown"] == 1


def test_the_first_try_is_92_percent_with_half_the_loss(nb):
    accuracy, loss = nb.first_try.loc[nb.first_try["log_loss"].idxmin()]
    assert accuracy == approx(0.92, abs=0.005)
    assert loss / nb.baseline_loss == approx(0.5, abs=0.02)
    constant = np.tile(nb.shares, (len(nb.y_train), 1))
    assert nb.baseline_loss == approx(metrics.log_loss(nb.y_train, constant))


def test_the_blood_test_is_two_thirds_of_the_lead(nb):
    gains = 1 - pd.Series(nb.alone) / nb.baseline_loss
    assert gains["hba1c"] > 2 * gains.drop("hba1c").max()
    assert gains[["cholesterol", "hdl"]].max() < 0.05
    leaky, honest = nb.first_try["log_loss"].min(), nb.validation["log_loss"].min()
    assert (honest - leaky) / (nb.baseline_loss - leaky) == approx(2 / 3, abs=0.02)
    assert np.ptp(nb.validation["log_loss"][:10.0]) < 0.001
    assert not {"hba1c", "cholesterol", "hdl"} & set(nb.encoder.feature_names_)


def test_choosing_before_the_folds_finds_skill_in_noise(nb):
    means = nb.trials.groupby("columns").mean()
    assert means["before"].is_monotonic_increasing and means.loc[5000, "before"] > 0.8
    assert means["inside"].to_numpy() == approx(0.5, abs=0.04)
    assert means.loc[10, "before"] == approx(means.loc[10, "inside"])
    assert f"{means.loc[5000, 'before']:.0%} when" in nb.explorers[0].set(columns=5000)


def test_the_second_rule_is_a_threshold_at_the_share_of_positives(nb):
    decisions = nb.RULES["classes count equally"](nb.P_test)
    assert (decisions == (nb.P_test[:, 1] > nb.shares[1])).all()
    assert nb.shares[0] / nb.shares[1] == approx(5, abs=0.3)


def test_the_claim_to_make(nb):
    assert nb.report["accuracy"].max() < nb.report.loc[BASELINE, "high"]
    found, cases = nb.matrix.loc[1, 1], nb.matrix.loc[1].sum()
    claim = [nb.matrix[1].sum() / len(nb.test), found / cases, *wilson_interval(found, cases)]
    assert claim == approx([0.38, 0.72, 0.64, 0.79], abs=0.005)
    assert_sound(nb, len(nb.table))


def test_bmi_changes_sign_beside_the_waist(nb):
    assert dict(zip(nb.encoder.feature_names_, nb.model.coef_[0], strict=True))["bmi"] < 0
    assert nb.rows_train["bmi"].corr(nb.y_train) > 0.1
    assert nb.rows_train["bmi"].corr(nb.rows_train["waist_cm"]) > 0.85


def test_the_scikit_learn_block_gives_the_same_model(nb):
    (block,) = re.findall(r"```python\n(# from sklearn.*?)# ```", SOURCE, re.DOTALL)
    variables = dict(vars(nb))
    exec(re.sub(r"(?m)^# ?", "", block), variables)
    assert 1 / (2 * variables["search"].best_params_["model__C"]) == approx(nb.best)
    assert variables["P_sklearn"] == approx(nb.P_test, abs=1e-4)
    assert variables["LogisticRegression"]().C == 1


def assert_sound(nb, rows):
    """Every row is used once, the measures are scikit-learn's, and the baseline is beaten."""
    assert sorted([*nb.train, *nb.test]) == list(range(rows))
    assert nb.LABEL not in nb.rows_train and nb.model.converged_
    assert nb.matrix.to_numpy().sum() == len(nb.test)
    assert list(nb.shares.index) == list(nb.model.classes_)
    model, baseline = nb.report.loc[LIKELIEST], nb.report.loc[BASELINE]
    predicted = nb.model.predict(nb.encoder.transform(nb.rows_test))
    assert model["accuracy"] == approx(metrics.accuracy_score(nb.y_test, predicted))
    assert model["mean recall"] == approx(metrics.balanced_accuracy_score(nb.y_test, predicted))
    assert model["loss"] == approx(metrics.log_loss(nb.y_test, nb.P_test))
    assert model["low"] < model["accuracy"] <= model["high"]
    assert model["loss"] < 0.9 * baseline["loss"]
    assert nb.report.loc[EQUAL, "mean recall"] > baseline["mean recall"] + 0.15


@pytest.fixture
def run_on(tmp_path, monkeypatch):
    """Runs the lecture beside a reader's file, with only PATH and LABEL changed."""

    def run(file, label):
        lines = f"PATH = {file!r}\nLABEL = {label!r}"
        source, changes = re.subn(r"(?m)^PATH = .*\nLABEL = .*", lines, SOURCE)
        source, _ = source.split("# ## After class: a leak in the procedure")  # uses no table
        assert changes == 1
        (tmp_path / "source").mkdir()
        (tmp_path / "source" / "13_pipeline.py").write_text(source, encoding="utf-8")
        monkeypatch.setattr(harness, "NOTEBOOKS", tmp_path)
        return harness.run_lecture("13_pipeline")

    return run


def test_own_table_of_ten_classes(run_on, tmp_path):
    digits = ll.data.digits()[:200]
    varied = digits.drop(columns="digit").std().nlargest(24).index
    digits[[*varied, "digit"]].to_csv(tmp_path / "digits.csv.gz", index=False)
    nb = run_on("digits.csv.gz", "digit")
    assert_sound(nb, 200)
    assert nb.report.loc[LIKELIEST, "accuracy"] > 0.9


def test_own_workbook_of_text_with_names_that_look_like_markup(run_on, tmp_path):
    reviews = ll.data.review_sentences()[::4].rename(columns={"text": r"$\x$ <b>"})
    reviews["sentiment"] = reviews["sentiment"].map({"positive": r"$\y$", "negative": "<b>no"})
    reviews.to_excel(tmp_path / "reviews.xlsx", index=False)
    nb = run_on("reviews.xlsx", "sentiment")
    assert_sound(nb, len(reviews))
    assert nb.report.loc[LIKELIEST, "accuracy"] > 0.7
    assert nb.treatments["treated as"].tolist() == ["category", "text"]
    html = plot.Table(nb.table.head())._repr_mimebundle_()["text/html"]
    assert "<b>" not in html and "mathjax_ignore" in html


def test_own_messy_save_with_gaps_a_rare_class_and_sorted_row_numbers(run_on, tmp_path, caplog):
    people = ll.data.adult()[:600].replace("Unknown", None).sort_values("income")
    people = people.assign(number=range(600), hours_per_week=people["hours_per_week"] / 8)
    people = people.reset_index(drop=True)
    people.loc[::9, "age"] = None
    people.loc[::5, "income"] = people["income"].str.lower() + " "
    people.loc[[1, 2, 3], "income"] = [None, None, "refusé"]
    text = "Enquête, 1994\n\n" + people.to_csv(index=False, sep=";", decimal=",")
    (tmp_path / "census.csv").write_bytes(text.encode("cp1252"))
    nb = run_on("census.csv", "Income")
    assert_sound(nb, 597)
    assert list(nb.model.classes_) == ["<=50K", ">50K"]
    assert 0.8 < nb.report.loc[LIKELIEST, "accuracy"] < 0.9
    assert nb.treatments.loc["number", "treated as"] == "left out: identifier"
    assert "2 of 600 rows, which have no" in caplog.text and "'refusé'" in caplog.text


@pytest.mark.parametrize(
    ("label", "message"), [("Specie", "Did you mean 'species'"), ("body_mass_g", "a quantity")]
)
def test_a_wrong_label_column_is_explained(run_on, tmp_path, label, message):
    ll.data.penguins().to_csv(tmp_path / "birds.csv", index=False)
    with pytest.raises(ValueError, match=message):
        run_on("birds.csv", label)
