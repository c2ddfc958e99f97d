# %% [markdown] slideshow={"slide_type": "slide"}
# # 08 · Which errors, and whose
#
# > *One model says that an e-mail is 70% likely to be spam. Another says that a tumour is 10%
# > likely to be malignant.*
#
# **Would you hide the e-mail? Would you send the patient home? And who pays when you are wrong?**
#
# After this lecture you can
#
# - turn the costs of two mistakes into a threshold;
# - check whether a model's probabilities mean what they say;
# - compare error rates between groups of people, and say how sure you are;
# - recognise a task that should not be given to a model.
#
# *About 30 minutes. You need lecture 07.*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib.plots import costs as plot
from lecture_lib.plots.groups import error_rates, group_explorer
from lecture_lib.plots.metrics import calibration

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two mistakes, two prices
#
# | We flag | A false positive | A false negative | $c_\text{FP}$ | $c_\text{FN}$ |
# |:--|:--|:--|--:|--:|
# | Spam, to hide it | You never see a real message | You delete an advert | 9 | 1 |
# | A tumour, for more tests | A needless test, and fear | A cancer goes untreated | 1 | 19 |
#
# Accuracy charges 1 for every mistake. Let us instead give each kind its own **cost**,
# $c_\text{FP}$ and $c_\text{FN}$, with right answers free. We then want the lowest **bill**:
#
# $$c_\text{FP} \cdot \text{FP} + c_\text{FN} \cdot \text{FN}.$$
#
# These costs are made up for the lesson. No data set contains the real ones. They are a judgement,
# and the people who bear them should have a say in it.

# %%
costs = {"spam": (9, 1), "tumours": (1, 19)}  # false positive, false negative

# %% [markdown] slideshow={"slide_type": "slide"}
# ## From costs to a threshold
#
# Take one e-mail that is spam with probability $p = 0.7$. If we hide it, we are wrong with
# probability 0.3 and then pay 9: an **expected cost** of 2.7. If we let it pass, we are wrong with
# probability 0.7 and pay 1: that is 0.7. So it goes to the inbox, although it is probably spam.
#
# In general, flag when that is the cheaper choice:
#
# $$(1 - p)\,c_\text{FP} < p\,c_\text{FN}
# \quad\Longleftrightarrow\quad c_\text{FP} < p\,(c_\text{FP} + c_\text{FN})
# \quad\Longleftrightarrow\quad p > \tau = \frac{c_\text{FP}}{c_\text{FP} + c_\text{FN}}.$$


# %%
def threshold_for(cost_fp, cost_fn):
    return cost_fp / (cost_fp + cost_fn)


{task: threshold_for(*pair) for task, pair in costs.items()}

# %% [markdown] slideshow={"slide_type": "slide"}
# The tumour at 10% is probably harmless, and still we call the patient back: flagging costs
# $0.9 \cdot 1 = 0.9$, and letting it pass costs $0.1 \cdot 19 = 1.9$.
#
# Only the *ratio* of the costs matters. Equal costs give $\tau = 0.5$, so that is what `predict`
# has been assuming all along.

# %%
plot.expected_costs(costs)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Real e-mails and real tumours
#
# An e-mail is 57 statistics of its words and characters, and a tumour is 30 measurements of cell
# nuclei. Both sets date from the 1990s and suit a lesson, not a clinic. We train on half of each.
# For the other half, `tasks` holds `actual` (`True` if positive) and the model's `p`.


# %% slideshow={"slide_type": "skip"}
def validate(features, actual):
    train, held = ll.split(actual, (0.5, 0.5))
    scaler = ll.Scaler().fit(features.iloc[train])
    model = ll.LogisticRegression(l2=1).fit(scaler.transform(features.iloc[train]), actual[train])
    p = model.predict_proba(scaler.transform(features.iloc[held]))[:, 1]
    return actual[held], p  # for each validation row: is it positive, and the model's probability


emails = ll.data.spambase().round(3).drop_duplicates()  # no e-mail may be in both halves
tumours = ll.data.breast_cancer()
is_spam = np.array(emails.pop("type") == "spam")
is_malignant = np.array(tumours.pop("diagnosis") == "malignant")
tasks = {"spam": validate(np.log1p(emails), is_spam)}  # log(1 + x) tames a few huge values
tasks["tumours"] = validate(tumours, is_malignant)


# %%
def outcome(actual, p, threshold, cost_fp, cost_fn):
    flagged = p > threshold
    FP, FN = np.sum(~actual & flagged), np.sum(actual & ~flagged)  # ~ means "not"
    return {"FP": FP, "FN": FN, "mistakes": FP + FN, "bill": cost_fp * FP + cost_fn * FN}


bills = {}
for task in tasks:
    for threshold in (0.5, threshold_for(*costs[task])):
        bills[f"{task}, τ = {threshold}"] = outcome(*tasks[task], threshold, *costs[task])
pd.DataFrame(bills).T

# %% [markdown]
# In both tasks the formula's threshold makes **more mistakes and a smaller bill**. For tumours,
# 35 more false alarms are the price of finding the 5 cancers that $\tau = 0.5$ misses.

# %% [markdown] slideshow={"slide_type": "slide"}
# The green valley is the bill at every threshold. With no model we could flag every row or none,
# and the dotted line is the cheaper of those two.
#
# **Predict:** as misses get dearer, which way does the bottom of the valley move?
#
# **Try:** (1) For spam, go from 9 : 1 to 99 : 1, then to 1 : 9. (2) Choose tumours at 1 : 19.

# %%
plot.cost_explorer(tasks)

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** Dearer misses move the valley left, to lower thresholds, and the formula
# follows it. At 99 : 1, the filter with $\tau = 0.5$ costs far more than having no filter. For
# tumours, with few rows to go on, the valley is jagged and the formula misses its lowest point.
#
# <details><summary>Why not just search for the lowest point?</summary>
#
# `ll.cheapest_threshold` does, and gives the explorer's "lowest on these rows". For tumours it
# finds $\tau = 0.12$, with a bill of 18 against the formula's 37. But the search has seen the
# answers. It stops just short of the least obvious cancer in these rows, and the next patient's may
# be less obvious still. A search needs many rows, and a test set to judge it.
#
# </details>
#
# ## Does 70% mean 70%?
#
# The formula takes $p$ at its word. A model is **calibrated** if, of the rows to which it gives
# $p \approx 0.7$, about 70% are positive, and likewise for every other $p$. To check, group the
# validation rows into ranges of $p$, or *bins*, and compare two averages in each.

# %%
spam, p_spam = tasks["spam"]
bins = pd.cut(p_spam, np.linspace(0, 1, 6), include_lowest=True, labels=False)  # 0 to 0.2, ...
by_hand = pd.DataFrame({"predicted": p_spam, "observed": spam}).groupby(bins).mean()

fitted = ll.calibration_curve(spam, p_spam, bins=5)
print("same as ll.calibration_curve:", np.allclose(by_hand, fitted[["predicted", "observed"]]))
by_hand.rename_axis("bin").T.round(2)

# %% [markdown] slideshow={"slide_type": "slide"}
# Our filter passes. Maximum likelihood rewards honest probabilities, so that is common, but weights
# that are too small or too large spoil it, and so does a new base rate.
#
# Divide the weights by 4 and the model is timid: where it says 0.7, 96% are spam. Accuracy and AUC
# do not change, but the bill at $\tau = 0.9$ rises from 369 to 761. **The formula needs calibrated
# probabilities.** (The bars show each bin's uncertainty, which we come to soon.)

# %%
scores = np.log(p_spam / (1 - p_spam))
timid = ll.calibration_curve(spam, ll.sigmoid(scores / 4), bins=5)
tables = {"as fitted": fitted, "weights ÷ 4": timid}
calibration(tables, "A calibrated model stays on the diagonal")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Whose errors?
#
# A bill adds up over everybody, so it cannot show who pays. Imagine a lender that offers its best
# terms to people whom a model flags as earning over 50,000 dollars. A false negative is someone
# who qualifies and is passed over. A false positive may be offered a loan that they cannot afford.
#
# We use the Adult data: 48,842 people from a US Census Bureau survey. Know its limits first.
#
# - It is from **1994**, and from one country. Do not read it as a picture of today.
# - The label records who *was paid* that much, with all the inequalities of the time. It does not
#   record ability, or who would repay a loan.
# - Sex has two values and race five. These are the survey's categories, not everyone's own.
# - The line at 50,000 is arbitrary, and other lines give other gaps between groups
#   (Ding, Hardt, Miller and Schmidt, [Retiring Adult](https://arxiv.org/abs/2108.04884), 2021).

# %% [markdown] slideshow={"slide_type": "slide"}
# The columns include age, education, occupation and hours of work. `ll.TableEncoder` scales the
# numbers, and turns a category such as occupation into one 0/1 column per value. We train on
# `past`, and measure on `people`: the rows that the data's makers held out.

# %%
adult = ll.data.adult()
past, people = adult[adult["split"] == "train"], adult[adult["split"] == "test"]
earns = np.array(people["income"] == ">50K")


def probabilities(columns, target):
    encoder = ll.TableEncoder()
    model = ll.LogisticRegression(l2=1).fit(encoder.fit_transform(past[columns]), target)
    return model.predict_proba(encoder.transform(people))[:, 1]


columns = adult.columns.drop(["income", "split"])
p = probabilities(columns, past["income"] == ">50K")
print(f"accuracy {np.mean((p > 0.5) == earns):.2f}, baseline {np.mean(~earns):.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The same rates, one group at a time

# %%
women = np.array(people["sex"] == "Female")
rates = {
    name: {"base rate": earns[rows].mean(), **ll.binary_metrics(earns[rows], p[rows] > 0.5)}
    for name, rows in [("women", women), ("men", ~women)]
}
pd.DataFrame(rates).T[["base rate", "accuracy", "fnr", "fpr", "precision"]].round(2)

# %% [markdown]
# By accuracy, the model serves women *better*. But only 11% of these women earn that much, against
# 30% of the men, and lecture 07 showed what a low base rate does to accuracy.
#
# Look at the mistakes. **Of the women who qualify, 48% are passed over; of the men, 39%.** Of those
# who do not qualify, 2% of the women get the offer anyway, and 10% of the men.
#
# The model is well calibrated for women and for men alike, so that check would not have warned us.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Could the gap be luck?
#
# A rate $r$ counted over $n$ people is like the share of heads in $n$ tosses of a bent coin. From
# sample to sample it has a standard deviation of $\sqrt{r(1 - r)/n}$. Going 1.96 of those each way
# gives a **95% interval**: one that covers the true rate in about 95% of samples. Here $n$ is the
# rate's own denominator, which for the FNR is the people who qualify.

# %%
missed = p[women & earns] <= 0.5  # for each woman who qualifies
r, n = missed.mean(), len(missed)
reach = 1.96 * np.sqrt(r * (1 - r) / n)
print(f"women: FNR from {r - reach:.2f} to {r + reach:.2f}")

by_sex = ll.rates_by_group(earns, p > 0.5, people["sex"])  # every rate, with its interval
by_sex.loc["fnr"].round(2)

# %% [markdown]
# The two intervals, from `low` to `high`, are well apart, so luck is a poor explanation. The
# library uses **Wilson's interval**, which also works for small counts and for rates near 0 or 1.

# %% [markdown] slideshow={"slide_type": "slide"}
# Now by race, with the survey's own names. Black people who qualify are missed more often than
# white people, 52% against 40%. In the top row the FNR rests on just 19 people, and could be
# anywhere from 46% to 85%. A wide interval says "collect more data". It never says "no problem".

# %%
by_race = ll.rates_by_group(earns, p > 0.5, people["race"])
error_rates({"all columns": by_race}, "The fewer people behind a rate, the less we know")

# %% [markdown]
# Overlapping intervals do not show that two rates are equal. And these cover only the luck of the
# sample, not flaws in the label or in who was surveyed.
#
# **Predict:** we now remove the column `sex` and train again. What happens to the gap by sex?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What if the model is not told?
#
# It seems the obvious cure: a model cannot use what it does not see.

# %%
others = columns.drop("sex")
p_blind = probabilities(others, past["income"] == ">50K")
blind = ll.rates_by_group(earns, p_blind > 0.5, people["sex"])
error_rates({"all columns": by_sex, "without sex": blind}, "Without the column, the gaps remain")

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** Very little. The gap in FNR goes from 9 percentage points to 7, and that in FPR
# from 8 to 7. The other columns carry much of the same information. They even predict sex:

# %%
p_woman = probabilities(others, past["sex"] == "Female")
print(f"accuracy {np.mean((p_woman > 0.5) == women):.2f}, baseline {np.mean(~women):.2f}")

# %% [markdown]
# A feature that stands in for another is a **proxy**. Occupation, hours and marriage all differ by
# sex in these rows, and all predict the label. A model that fits an unequal world reproduces it.
#
# **Removing the column does not remove the gap**, and if you never record the column, you cannot
# even measure the gap.
#
# <details><summary>Why not remove the proxies too?</summary>
#
# The plainest is `relationship`, whose values include "Husband" and "Wife". Train without that as
# well, on `others.drop("relationship")`, and the gap in FNR *widens*, to 16 points.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Can a threshold close the gap?
#
# Back to the model with all the columns. The second slider gives women a lower threshold than men.
#
# **Predict:** if you make the FNRs equal, which other gap will open?
#
# **Try:** (1) Move the shared threshold alone. (2) Reset, then lower it for women until the FNRs
# match.

# %%
group_explorer(earns, p, women)

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** Under every shared threshold, women have the higher FNR. The gaps look small at
# 0.95, but only because we then miss nearly everyone. From 0.5, a change of −0.15 for women brings
# the FNRs close, 0.37 and 0.39, but parts the precisions, 0.64 and 0.73.
#
# No better search would help. Give women exactly the men's FNR and FPR, and they are in the
# position of lecture 07's better shop: the same error rates, but rarer positives. Their precision
# would be 0.43, against the men's 0.73.
#
# **If base rates differ, FNR, FPR and precision cannot all be equal.** That holds for any
# classifier that finds some positives and makes some false alarms.
#
# <details><summary>The algebra</summary>
#
# A group of $n$ people with base rate $b$ has $nb$ positives and $n(1 - b)$ negatives. We flag a
# share $1 - \text{FNR}$ of the first and $\text{FPR}$ of the second. The $n$ cancels:
#
# $$\text{precision} = \frac{\text{TP}}{\text{TP} + \text{FP}}
# = \frac{b\,(1 - \text{FNR})}{b\,(1 - \text{FNR}) + (1 - b)\,\text{FPR}}.$$
#
# With FNR and FPR fixed, this rises with $b$. Two base rates give two precisions.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## So "fair" needs a choice
#
# | Make equal | Known as | The case for it | The catch |
# |:--|:--|:--|:--|
# | The share flagged | **demographic parity** | The label may be unjust | Ignores who qualifies |
# | FNR | **equal opportunity** | Same chance if you qualify | Trusts the label |
# | FNR and FPR | **equalised odds** | Same risk of each mistake | Precision will differ |
# | Precision | **predictive parity** | A flag means the same | Error rates will differ |
#
# With unequal base rates we cannot have them all. The mathematics does not say which to give up.
# Nor does it excuse whatever gap we happen to have: better data can lower every group's errors.
#
# Ask which mistake does harm, and to whom. Ask the people affected, and check the law: in lending
# and hiring, many countries forbid deciding by sex or race, which can rule out separate thresholds.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## When not to use a model
#
# Sometimes no threshold is the right one. Stop, or change the plan, if
#
# - **the label is not what you care about.** Arrests are not crimes, and income is not repayment;
# - **the people differ from the training rows,** as today's do from those of 1994;
# - **the decisions make the next labels.** Whoever is refused a loan never gets to repay one;
# - **a mistake is grave, and nobody can notice it or appeal;**
# - **something simpler does as well,** such as a rule, or just asking.
#
# Our imagined lender has a poor label and stale data, and it could ask for a payslip. It should not
# use this model. The spam filter is different: its label is the very thing we care about, and you
# can open the spam folder and overrule it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** A bank loses 490 when it misses a fraud, and 10 when it blocks an honest payment. Should it
# block a payment that is 95% likely to be honest?
#
# <details><summary>Answer</summary>
#
# Yes, if the model is calibrated. The threshold is 10 / (10 + 490) = 0.02, and the probability
# of fraud, 0.05, is above it.
#
# </details>
#
# **2.** A model gives every e-mail the same $p$, the base rate. Is it calibrated? Is it useful?
#
# <details><summary>Answer</summary>
#
# It is perfectly calibrated, and its AUC is ½. We need both a good order and honest probabilities.
#
# </details>
#
# **3.** A report says: "Our model missed none of the 5 qualified applicants in this group, so its
# FNR there is 0." What do you reply?
#
# <details><summary>Answer</summary>
#
# Wilson's interval for 0 of 5 runs from 0 to 0.43. A model that misses a third of such people would
# still find all five 13% of the time. Ask for more rows, and for the other rates.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | Ask | Tool | Remember |
# |:--|:--|:--|
# | Which mistake is worse? | The threshold from the costs | ½ assumes equal costs |
# | Can we believe $p$? | The calibration curve | Accuracy and AUC cannot tell |
# | Who bears the mistakes? | Rates by group, with intervals | Removing the column is no cure |
# | Which gap matters most? | A judgement, made openly | Not all of them can be closed |
# | Should we build it? | The label, the people, the appeal | "No" is an answer |
#
# So the e-mail at 70% reaches the inbox, and the patient at 10% is called back. The model supplies
# the probability. The decision, and the responsibility for it, are ours.
#
# **Next:** [09 · Softmax](09_softmax.ipynb) ·
# **Homework:** [5 · Metrics](homework/hw5_metrics.ipynb)
