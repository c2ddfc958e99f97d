"""The data that fits are timed on: the shipped sets, and seeded ones of other shapes."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

import lecture_lib as ll

Data = tuple[Any, Any]  # X, and class numbers y


class Workload(NamedTuple):
    name: str
    make: Callable[[], Data]
    l2: float = 0.5  # scikit-learn's default, C = 1
    target: float = 1.0


def table(frame: pd.DataFrame, label: str, scaled: bool = True) -> Data:
    X = pd.get_dummies(frame.drop(columns=label)).to_numpy(dtype=float)
    return ll.Scaler().fit_transform(X) if scaled else X, pd.factorize(frame[label])[0]


def cancer(scaled: bool = True) -> Data:
    return table(ll.data.breast_cancer(), "diagnosis", scaled)


def spam(scaled: bool = True) -> Data:
    return table(ll.data.spambase(), "type", scaled)


def adult(scaled: bool = True) -> Data:
    return table(ll.data.adult().drop(columns="split"), "income", scaled)


def digits() -> Data:
    X, y = table(ll.data.digits(), "digit", scaled=False)
    return X / 16, y


def diabetes() -> Data:
    people = ll.data.health_conditions()
    return table(people[[*people.columns[:8], "diabetes"]], "diabetes")


def weather() -> Data:
    days = ll.data.seattle_weather().drop(columns="date")
    return table(days.assign(bin=(days["temp_max"].shift(-1) * 1.8 + 32) // 10).dropna(), "bin")


@cache
def reviews(which: str) -> Data:
    frame = getattr(ll.data, which)()
    return ll.WordCounts().fit_transform(frame["text"]), pd.factorize(frame["sentiment"])[0]


def polynomial(n: int, degree: int) -> Data:
    rng = np.random.default_rng(0)
    X = rng.uniform(-1, 1, (n, 2))
    y = X[:, 1] + 0.3 * rng.normal(size=n) > 1.5 * X[:, 0] ** 2 - 0.5
    return ll.polynomial_features(X, degree), y.astype(int)


def labelled(X: Any, classes: int = 2) -> Data:
    """X with labels drawn from a softmax model whose scores have a spread of 2."""
    rng = np.random.default_rng(1)
    scores = X @ rng.normal(size=(X.shape[1], classes))
    scores = 2 * (scores - scores.mean(axis=0)) / scores.std(axis=0)
    return X, (scores + rng.gumbel(size=scores.shape)).argmax(axis=1)


def normal(n: int, d: int, classes: int = 2, shared: float = 0.5) -> Data:
    """Normal columns. Five hidden factors give each about `shared` of its variance."""
    rng = np.random.default_rng(0)
    X = rng.standard_normal((n, d))
    X += rng.standard_normal((n, 5)) @ rng.normal(0, (shared / (1 - shared) / 5) ** 0.5, (5, d))
    return labelled(X, classes)


def counts(n: int, d: int, length: int = 30, classes: int = 2) -> Data:
    """Sparse counts of `length` words a row, drawn by Zipf's law."""
    words = (d ** np.random.default_rng(0).random(n * length)).astype(np.int32)
    rows = np.arange(n, dtype=np.int32).repeat(length)
    return labelled(sparse.csr_array((np.ones(n * length), (rows, words)), (n, d)), classes)


def categories(n: int, columns: int, values: int) -> Data:
    """One-hot columns whose values range from common to seen once."""
    codes = np.random.default_rng(0).zipf(2.2, (n, columns)).clip(max=values)
    return labelled(pd.get_dummies(pd.DataFrame(codes).astype("category")).to_numpy(dtype=float))


def skewed(n: int, d: int, classes: int) -> Data:
    X, y = normal(n, d, classes)
    return np.exp(X / 2) * np.geomspace(0.1, 1000, d), y


def rare_positives(n: int, d: int) -> Data:
    X = normal(n, d)[0]
    risk = X[:, :3].sum(axis=1) + np.random.default_rng(2).logistic(size=n)
    return X, (risk > np.quantile(risk, 0.99)).astype(int)


SHIPPED = [
    Workload("Breast cancer", cancer, target=2),
    Workload("Spambase", spam, target=2),
    Workload("Adult, one-hot", adult, target=2),
    Workload("Health conditions, diabetes", diabetes, target=2),
    Workload("Penguins, 3 classes", lambda: table(ll.data.penguins(), "species"), target=2),
    Workload("Weather, temperature bins", weather, target=2),
    Workload("Digits, 10 classes", digits, target=2),
    Workload("Review sentences", lambda: reviews("review_sentences"), target=2),
    Workload("Clothing reviews", lambda: reviews("clothing_reviews"), target=2),
]
VARIED = [
    Workload("Breast cancer, unscaled", lambda: cancer(scaled=False)),
    Workload("Spambase, unscaled", lambda: spam(scaled=False)),
    Workload("Adult, unscaled", lambda: adult(scaled=False)),
    Workload("Degree 6", lambda: polynomial(200, 6), l2=1e-3),
    Workload("Degree 20", lambda: polynomial(60, 20), l2=1e-5),
    Workload("Spambase", spam, l2=1e-5),
    Workload("Spambase", spam, l2=100),
    Workload("Digits", digits, l2=1e-3),
    Workload("Review sentences", lambda: reviews("review_sentences"), l2=1e-5),
    Workload("Clothing reviews", lambda: reviews("clothing_reviews"), l2=100),
    Workload("One-hot with rare values", lambda: categories(20_000, 6, 40)),
    Workload("30 classes", lambda: normal(10_000, 40, classes=30)),
    Workload("Wide", lambda: normal(500, 5_000)),
    Workload("Tall", lambda: normal(1_000_000, 50)),
    Workload("Sparse", lambda: counts(200_000, 50_000)),
]
# Shapes that played no part in choosing the solver's methods and constants.
UNTUNED = [
    Workload("Independent columns", lambda: normal(5_000, 400, shared=0), l2=5),
    Workload("Nearly collinear columns", lambda: normal(30_000, 25, shared=0.99), l2=0.01),
    Workload("Sparse, 5 classes", lambda: counts(8_000, 3_000, length=15, classes=5), l2=2),
    Workload("Skewed and unscaled, 4 classes", lambda: skewed(3_000, 15, classes=4), l2=0.1),
    Workload("One positive in 100", lambda: rare_positives(100_000, 12)),
]
