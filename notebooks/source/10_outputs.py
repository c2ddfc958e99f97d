# %% [markdown] slideshow={"slide_type": "slide"}
# # 10 · Choosing the output
#
# A postcode is written as a number, but it is a class. Tomorrow's temperature is a number, but what
# you want to know is the *chance* of a hot day. And a patient can have two illnesses at once.
#
# **What should a model put out: one number, one softmax, or something else?**
#
# After this lecture you can
#
# - say why regression on class numbers fails;
# - forecast a quantity as a distribution over bins, and compare it fairly with simpler forecasts;
# - predict several labels at once, each with its own threshold.
#
# *About 30 minutes. You need lecture 09, and F1 and thresholds from lecture 07.*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd
from scipy.special import ndtr as gaussian_cdf

import lecture_lib as ll
from lecture_lib.plots import outputs as plot

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One recipe: a prediction and a loss
#
# Every model so far computes linear scores. Two choices finish it: how the scores become a
# **prediction**, and which **loss** compares that with the truth.
#
# | The label is | Prediction | Loss of one row | Lecture |
# |:--|:--|:--|:--|
# | A quantity | The score $s$ itself | Squared loss, $(s - y)^2$ | 02 |
# | One of two classes | $\sigma(s)$ | Logistic loss, $-\log \sigma(y \, s)$ | 02 |
# | One of $k$ classes | $\operatorname{softmax}(s)$ | Cross-entropy, $-\log P(y \mid x)$ | 09 |
#
# Each loss is $-\log$ of the probability of what happened. Least squares is no exception: up to
# constants, it is that loss for a Gaussian bell curve centred on $s$. So to choose an output is to
# choose **which distributions the model can express**. We make that choice three times today.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why not number the classes?
#
# Postcodes are numbers already, so why not fit least squares and round? Because a model torn
# evenly between 10001 (New York) and 90001 (Los Angeles) has the least squared loss if it answers
# 50001, which is in Iowa. We can watch the same thing happen to penguins.

# %%
penguins = ll.data.penguins()
sizes, species = penguins[["bill_length_mm", "flipper_length_mm"]], penguins["species"]


def by_number(order, new_sizes):
    numbers = [order.index(name) for name in species]  # 0, 1 or 2
    w = np.linalg.lstsq(ll.add_constant(sizes), numbers)[0]  # the least-squares weights
    nearest = (ll.add_constant(new_sizes) @ w).round().clip(0, 2).astype(int)
    return np.array(order)[nearest]


softmax_accuracy = ll.LogisticRegression().fit(sizes, species).score(sizes, species)
print(f"To beat: softmax, with accuracy {softmax_accuracy:.2f} on the same rows")

# %% [markdown] slideshow={"slide_type": "slide"}
# Every numbering falls far short of softmax. One score can only cut the plane into parallel bands,
# with class 1 *between* 0 and 2. That order was our invention, and the predictions depend on it.
# One-hot labels have no order to invent.

# %%
A, C, G = "Adelie", "Chinstrap", "Gentoo"
orders = [[A, C, G], [A, G, C], [C, A, G]]
plot.numberings(sizes, species, by_number, orders)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The other way round: a quantity as classes
#
# We forecast tomorrow's high in Seattle. Neighbouring days are alike, so a shuffled split would let
# the model train on the very weeks that it is tested on. We **split by time**.

# %%
weather = ll.data.seattle_weather()
today, tomorrow = weather.iloc[:-1], weather.iloc[1:]  # row i: a day, and the day after it
high, dates = tomorrow["temp_max"].to_numpy(), tomorrow["date"]
year = dates.dt.year.to_numpy()
train, validation, test = year <= 2013, year == 2014, year == 2015
plot.years(dates, high, {"training": train, "validation": validation, "test": test})

# %% [markdown] slideshow={"slide_type": "slide"}
# The features are today's high, low, rain and wind, and the season. We give the season as a point
# on a circle, so that 31 December lies next to 1 January.
#
# First, two simple forecasts to beat: **"same as today"**, and least squares. We measure each by
# its **mean error** (in full, *mean absolute error*): the average distance from the real high.

# %%
angle = 2 * np.pi * today["date"].dt.day_of_year / 365.25
features = today.drop(columns="date").assign(sin=np.sin(angle), cos=np.cos(angle))
X = ll.Scaler().fit(features[train]).transform(features)


def least_squares(target):  # learns from the training days, and predicts every day
    X1 = ll.add_constant(X)
    return X1 @ np.linalg.lstsq(X1[train], target[train])[0]


simple = {"same as today": today["temp_max"].to_numpy(), "least squares": least_squares(high)}
for name, guess in simple.items():
    print(f"{name}: mean error {abs(guess - high)[validation].mean():.2f} °C in 2014")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Bins turn a quantity into classes
#
# "24 °C" does not say how likely 30 °C is. So cut the scale into intervals, called **bins**, and
# make each a class. Every temperature must land in exactly one. "10 to 14, 15 to 19" will not do:
# where does 14.4 go? Give only the **edges**. Each bin includes its lower edge and stops just short
# of its upper one, and the two outer bins have no end.

# %%
edges = np.array([5, 10, 15, 20, 25, 30])  # 6 edges make 7 bins, numbered 0 to 6
examples = np.array([-20, 10, 14.4, 15, 45])

by_counting = (examples[:, None] >= edges).sum(axis=1)  # how many edges has it reached?
print("bins:", by_counting)
print("same as np.digitize:", np.array_equal(by_counting, np.digitize(examples, edges)))

# %% [markdown] slideshow={"slide_type": "slide"}
# The rest is lecture 09. The bin numbers are only names now: softmax gives each its own weights.
# A bin with no training day gets no weights, and so probability 0.


# %%
def forecast(target, edges):
    """P, with a row for each day and a column for each bin."""
    model = ll.LogisticRegression(l2=0.1).fit(X[train], np.digitize(target[train], edges))
    P = np.zeros((len(X), len(edges) + 1))
    P[:, model.classes_] = model.predict_proba(X)  # classes_: the bins that it has seen
    return P


P = forecast(high, edges)
july = np.argmax(dates == "2014-07-15")  # that day's row
print("15 July 2014:", P[july].round(2))
print(f"chance of 25 °C or more: {P[july, 5:].sum():.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# Adding up bins answers any question of the form "what is the chance of at least…?", as long as it
# asks about an edge. (The picture has to cut off the two outer bins.)

# %%
days = [np.argmax(dates == "2014-01-15"), july]
plot.two_forecasts(dates.iloc[days], high[days], edges, P[days])

# %% [markdown]
# Nobody told the model that the bins have an order. It learnt from the data that neighbouring bins
# go with similar days.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## How wide should a bin be?
#
# We try nine widths on the validation year. Accuracy asks whether the likeliest bin was right. The
# error in degrees needs one number, so each bin stands for the mean of its training days: with 0.75
# on a bin that averages 12 °C and 0.25 on one that averages 16 °C, the **expected** high is 13 °C.


# %%
def expected_high(P, edges):
    typical = pd.Series(high[train]).groupby(np.digitize(high[train], edges)).mean()
    return P[:, typical.index] @ typical.to_numpy()


forecasts, results = {}, pd.DataFrame(columns=["accuracy", "mean error"], dtype=float)
for width in [1, 2, 3, 4, 5, 6, 8, 12, 25]:
    cuts = np.arange(5, 31, width)
    Q, truth = forecast(high, cuts)[validation], high[validation]
    hits = Q.argmax(axis=1) == np.digitize(truth, cuts)
    results.loc[width] = hits.mean(), abs(expected_high(Q, cuts) - truth).mean()
    forecasts[width] = cuts, Q

# %% [markdown]
# **Predict:** which width will have the best accuracy? Is that the forecast you would want?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Try:** (1) Widen the bins to 25 °C. (2) Narrow them to 1 °C, and step through some days.

# %%
plot.bin_explorer(dates[validation], high[validation], forecasts, results)

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** The widest bins reach an accuracy of 0.93 by announcing "between 5 and 30 °C",
# and their mean error is the worst, 5.0 °C. Each width asks a different question, so **accuracies
# at different widths cannot be compared**. Nor can cross-entropies. Degrees can.
#
# Narrow bins fail in another way. At 1 °C, 27 classes share 730 training days. The forecast turns
# ragged, and no training day fell between 29 and 30 °C, so the model calls that impossible.
#
# From 1 to 6 °C the mean error hardly moves. We keep 5 °C, which is in that range and easy to read.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A fair contest
#
# Bins are not the only way to get probabilities. Any one-number forecast gives them too, if we put
# a bell curve around it, as wide as its errors on the training days. A bin gets the area under the
# curve between its edges. `gaussian_cdf(z)` is the area up to $z$ standard deviations.


# %%
def bell_curve(guess, target, edges):
    spread = (target - guess)[train].std()
    below = gaussian_cdf((edges - guess[:, None]) / spread)  # (days, edges)
    return np.diff(below, prepend=0, append=1)  # (days, bins)


contest = {  # a forecast in degrees, a predicted bin, and probabilities
    name: (guess, np.digitize(guess, edges), bell_curve(guess, high, edges))
    for name, guess in simple.items()
}
contest["softmax on bins"] = expected_high(P, edges), P.argmax(axis=1), P

# %% [markdown] slideshow={"slide_type": "slide"}
# Our choices are made, so we open the test year. All three get the same days and the same bins. The
# cross-entropy is an average per day, and lower is better.


# %%
def loss_per_day(P, bins):
    return -np.log(P[test, bins[test]]).mean()


bins = np.digitize(high, edges)
table = pd.DataFrame(columns=["mean error (°C)", "accuracy", "cross-entropy"], dtype=float)
for name, (guess, guessed_bin, Q) in contest.items():
    error, hits = abs(guess - high)[test], (guessed_bin == bins)[test]
    table.loc[name] = error.mean(), hits.mean(), loss_per_day(Q, bins)
table.round(2)

# %% [markdown]
# **Call it a draw.** Each wins one column, and narrowly: on 365 days an accuracy is uncertain by
# about ±0.05. Even "same as today" is within about a tenth of a degree of the best. Temperature
# errors are close to bell-shaped, so the 49 weights of softmax buy little over the 7 of least
# squares.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Where bins pay: rain
#
# Most days have no rain, and a few have a great deal. The same code now gives a clear winner: a
# cross-entropy of 1.19 for softmax, against 1.50 for the bell curve, even though we count its
# negative rain as "dry". To see why, average each model's probabilities over the test year.

# %% slideshow={"slide_type": "skip"}
rain, rain_edges = tomorrow["precipitation"].to_numpy(), np.array([0.1, 2, 5, 10, 20])
rain_bins = np.digitize(rain, rain_edges)
rain_forecasts = {
    "softmax on bins": forecast(rain, rain_edges),
    "least squares with a bell curve": bell_curve(least_squares(rain), rain, rain_edges),
}
for name, Q in rain_forecasts.items():
    print(f"cross-entropy {loss_per_day(Q, rain_bins):.2f}   {name}")

everything = {"what happened": ll.one_hot(rain_bins)} | rain_forecasts
shares = {name: Q[test].mean(axis=0) for name, Q in everything.items()}

# %%
plot.rain(rain_edges, shares)

# %% [markdown]
# **Bins assume no shape.** Use them when the distribution is lopsided, has a spike or has two
# peaks. The price is more weights, and no detail inside a bin.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Several labels at once
#
# A US health survey asked adults whether they had ever been told that they had each of six
# conditions. Each condition is a label of its own, and a row of $Y$ is no longer one-hot. The
# features are age, sex, smoking, and five body and blood measurements.

# %%
people = ll.data.health_conditions()
Y = people[["arthritis", "diabetes", "asthma", "cancer", "heart_attack", "stroke"]]

none, one, several = np.bincount(Y.sum(axis=1).clip(upper=2)) / len(Y)
print(f"{none:.0%} report none, {one:.0%} one, and {several:.0%} several")
Y.head(3)

# %% [markdown] slideshow={"slide_type": "slide"}
# Of the older people with high blood sugar (`hba1c`), 86% report diabetes *and* 60% arthritis.
# **Softmax cannot say this**, because its probabilities add up to 1. Nor can it say that a young
# person probably has none of the six.

# %%
young, at_risk = people["age"] < 40, (people["age"] >= 65) & (people["hba1c"] >= 6.5)
plot.conditions({"under 40": Y[young].mean(), "65 or over, high blood sugar": Y[at_risk].mean()})

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One sigmoid per label
#
# Keep $W$ and the scores $XW$, but stop them competing: $P_{ic} = \sigma(s_{ic})$. Add up the
# binary cross-entropies:
#
# $$-\ell(W) = -\sum_i \sum_c \big[\, Y_{ic} \log P_{ic} + (1 - Y_{ic}) \log (1 - P_{ic}) \,\big].$$
#
# Each column of $W$ meets only its own label, so these are six separate fits. Look at the
# totals:

# %%
body = people.drop(columns=Y.columns).assign(sex=people["sex"] == "Female")
fit, tune, final = ll.split(Y["stroke"])  # training, validation and test rows
H = ll.Scaler().fit(body.iloc[fit]).transform(body)

six = {label: ll.LogisticRegression(l2=1).fit(H[fit], Y[label].iloc[fit]) for label in Y}
risk = pd.DataFrame({label: six[label].predict_proba(H)[:, 1] for label in Y})
at_once = ll.LogisticRegression(l2=1).fit(H[fit], Y.iloc[fit])  # given a table of 0s and 1s
print("same as the library's:", np.allclose(risk, at_once.predict_proba(H)))
ranked = risk.assign(total=risk.sum(axis=1)).sort_values("total")
ranked.iloc[[0, -1]].set_axis(["least at risk", "most at risk"]).round(2)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Rare labels need their own thresholds
#
# A stroke is rare, so even those most at risk stay below ½, and $\tau = 0.5$ flags nobody. Lecture
# 08 got a threshold from costs. We have none, so for each label we take the threshold with the best
# F1 **on the validation rows**.


# %%
def f1(label, tau, rows):
    return ll.binary_metrics(Y[label].iloc[rows], risk[label].iloc[rows] > tau)["f1"]


candidates = np.arange(1, 51) / 100
tau = {label: candidates[np.argmax([f1(label, t, tune) for t in candidates])] for label in Y}
pd.DataFrame({"share who have it": Y.iloc[fit].mean(), "best threshold": tau}).T.round(2)

# %% [markdown] slideshow={"slide_type": "slide"}
# On the test rows, its own threshold raises every label's F1. But for asthma we barely match the
# baseline of flagging everyone: no threshold makes up for features that say little. And stroke
# reaches only about 0.2. These are past diagnoses, as people reported them; this is no tool for a
# clinic.

# %%
test_f1 = pd.DataFrame(columns=["τ = 0.5", "its own τ", "flag everyone"], dtype=float)
for label in Y:
    test_f1.loc[label] = [f1(label, t, final) for t in (0.5, tau[label], 0)]
plot.thresholds(test_f1)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** Which output suits (a) the language of a message, (b) the topics of a news story, (c) the
# minutes that a bus is late, if it is usually on time but sometimes cancelled?
#
# <details><summary>Answer</summary>
#
# (a) Softmax, if each message has one language. (b) One sigmoid per topic: a story can have several
# or none. (c) Softmax on bins. The delay has two peaks, on time and a whole bus later, and least
# squares would predict a delay in between that hardly ever happens.
#
# </details>
#
# **2.** The real high is 21 °C. Two forecasts give its bin 0.1. One puts the rest on 15 to 20 °C,
# the other on "below 5 °C". Which has the lower cross-entropy?
#
# <details><summary>Answer</summary>
#
# Neither: both pay $-\log 0.1$. Cross-entropy looks only at the true bin and knows nothing of near
# misses. That is why we also measured the error in degrees.
#
# </details>
#
# **3.** Why not use one softmax with a class for every *combination* of the six conditions?
#
# <details><summary>Answer</summary>
#
# It is valid, and unlike six sigmoids it can say which conditions go together. But it has
# $2^6 = 64$ classes, and 40 of them have fewer than ten people in the whole survey. With 20 labels
# there would be over a million.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | The label is | Output | Watch out for |
# |:--|:--|:--|
# | Exactly one of $k$ classes | Softmax | Numbers that are only names |
# | A quantity with bell-shaped errors | One score, least squares | Baselines that do as well |
# | A quantity of any other shape | Softmax on bins | Gaps, empty bins, flattering widths |
# | Any number of labels | One sigmoid each | Rare labels at a threshold of 0.5 |
#
# Ask what the truth can look like, and choose an output that can say it. Next we choose the output
# for a problem that does not look like classification at all: writing.
#
# **Next:** [11 · Next-token prediction](11_next_token.ipynb) ·
# **Homework:** [6 · Softmax](homework/hw6_softmax.ipynb), which also needs lecture 11
