# %% [markdown]
# # A small homework for the tests

# %%
import numpy as np

HALF = 0.5

# %% [markdown]
# ## 1 · The sigmoid, without a warning

# %% [markdown] tags=["hint"]
# Mind the sign.


# %% tags=["answer"]
def sigmoid(scores):
    """σ of each score."""
    small = np.exp(-np.abs(scores))
    return np.where(scores >= 0, 1, small) / (1 + small)


# %% tags=["checks"]
from lecture_lib.course.homework import call, exercise  # noqa: E402


@exercise(sigmoid, marks=1, forbid=["scipy.special.expit"], no_warnings=True)
def sigmoid_checks(rng):
    yield call(np.array([0.0, 2.0]))
    yield call(np.array([-1234.1]))
    for _ in range(3):
        yield call(rng.normal(0, 3, 3).round(2))


@sigmoid_checks.mistake("It overflows.")
def naive(scores):
    return 1 / (1 + np.exp(-scores))


@sigmoid_checks.mistake("It is mirrored.")
def mirrored(scores):
    return sigmoid(-scores)


# %% [markdown]
# ## 2 · How many are likely, and the mean probability


# %% tags=["answer"]
def tally(scores):
    """A dictionary with the keys likely and mean."""
    p = sigmoid(scores)
    return {"likely": (p > HALF).sum(), "mean": p.mean() if len(p) else np.nan}


# %% tags=["checks"]
@exercise(tally, marks=2)
def tally_checks(rng):
    yield call(np.array([0.0, 2.0]))
    yield call(np.array([]))
    for _ in range(3):
        yield call(rng.normal(0, 3, 3).round(2))


@tally_checks.mistake("This is the sum.")
def summed(scores):
    return tally(scores) | {"mean": sigmoid(scores).sum()}


# %% [markdown]
# ## 3 · Agreement


# %% tags=["answer"]
def agreement(scores, y):
    """The sum of the margins, for labels of -1 and +1."""
    if not np.isin(y, [-1, 1]).all():
        raise ValueError("y must be -1 or +1.")
    return float((scores * np.ravel(y)).sum())


# %% tags=["checks"]
@exercise(agreement, marks=4)
def agreement_checks(rng):
    yield call(np.array([1.0, 2.0]), y=np.array([1, -1]))
    yield call(np.array([1.0, 2.0]), np.array([[1], [-1]])).may_raise()
    yield call(np.array([1.0]), np.array([0])).must_raise()
    for _ in range(3):
        yield call(rng.normal(0, 3, 3).round(2), rng.choice([-1, 1], 3))


@agreement_checks.mistake("This is the mean; the objective is a sum.")
def mean(scores, y):
    return agreement(scores, y) / len(y)


# %% tags=["experiment"]
result = tally(np.array([1.0, 2.0]))
result["likely"] + 0

# %% [markdown] tags=["question"] marks=2
# Why a sigmoid?

# %% [markdown] tags=["rubric"]
# Its log-odds are linear in the features.

# %% [markdown] tags=["question"] marks=1
# Why a sum?

# %% [markdown] tags=["rubric"]
# Independent rows multiply, and logarithms add.
