# %% [markdown] slideshow={"slide_type": "slide"}
# # 13 · The whole pipeline
#
# > *"My model is 92% accurate."*
#
# **Should anyone believe it? How do you get from a spreadsheet to a number that will hold?**
#
# After this lecture you can
#
# - take a table of numbers, categories, text and gaps all the way to a tested classifier;
# - find a leak, which makes a model look better than it is;
# - do it all on a file of your own, and write the same model in scikit-learn.
#
# *About 30 minutes, with three short sections to read afterwards. You need lectures 06 to 08.*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib.locations import DATA
from lecture_lib.metrics import wilson_interval
from lecture_lib.plots import report as plot
from lecture_lib.plots.metrics import confusion
from lecture_lib.tables import inputs_and_labels

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Seven steps
#
# You have met each of them. A **pipeline** is all of them in order, so that it can be run again.
#
# | Step | The question | Lecture |
# |:--|:--|:--|
# | 1. Task | What is predicted, from what, and what does a mistake cost? | 01, 08 |
# | 2. Data | Which rows are locked away, and how do the rest become features? | 01, 03 |
# | 3. Model family | Which functions may we choose from? | 01, 09 |
# | 4. Loss | What makes one of them better than another? | 02, 06 |
# | 5. Optimisation | How do we find the best? | 03, 04 |
# | 6. Hyperparameters | Which settings do best on validation rows? | 06 |
# | 7. Test | How good is the result, on rows that had no say in it? | 03, 07 |
#
# The code runs on any table. Paragraphs that begin **In our example** are about the one that comes
# with the course: pass over them when you use your own.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step 1: the task
#
# Before any code, finish this sentence: *at the moment when …, we predict …, in order to …*
#
# **In our example**, US adults were measured, gave blood, and said which conditions they had been
# diagnosed with. We imagine a clinic: *when someone walks in, we predict whether they have
# diabetes, in order to decide who gets a blood test.* A missed case is worse than a needless test.
#
# To use your own table, put the file beside this notebook, change these two lines, and run all the
# cells. It needs a row for each example and a name above each column.

# %%
PATH = DATA / "nhanes_conditions.csv.gz"  # or "my table.xlsx", or "my table.csv"
LABEL = "diabetes"  # the column to predict

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step 2: the data
#
# `ll.read_table` takes a file as a spreadsheet saved it, and tells you if it skips a title or
# reads "Yes" and "yes" as one. Always look at a few rows: is each column what you think it is?

# %%
table = ll.read_table(PATH)
print(f"{len(table):,} rows, {table.shape[1]} columns, {table.duplicated().sum():,} repeated rows")
plot.Table(table.head(4))

# %% [markdown]
# **In our example**, `bmi` is weight over height squared, `hba1c` measures blood sugar, `hdl` is a
# kind of cholesterol, and 1 means yes.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Lock the test rows away first
#
# We split before we explore, because whatever we see will shape what we choose. A fifth of the rows
# stay untouched until step 7. Validation rows will come out of the rest, by cross-validation.

# %%
inputs, y = inputs_and_labels(table, LABEL)  # says so if a row has no usable label
train, test = ll.split(y, (0.8, 0.2))
rows_train, y_train = inputs.iloc[train], y.iloc[train]
plot.class_sizes(y_train)

# %% [markdown]
# This is the **baseline** to beat: a model that ignores its input. Its probability for class $c$ is
# always $\pi_c$, that class's share of the training rows.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### From columns to features
#
# `ll.TableEncoder` is a feature map $h(x)$ for tables. Here it is on four made-up orders.
#
# - A **number** is scaled. A gap gets the median, and a 0/1 feature records that it was a gap.
# - A **category** gets a 0/1 feature for each value. Codes 1, 2, 3 would invent an order.
# - A **text** becomes counts of the words that occur in two or more rows.

# %%
orders = pd.DataFrame({"price": [10, 20, None, 60], "paid by": ["card", "cash", "card", "card"]})
orders["comment"] = ["the box came late, so late", "late again, and no call", "a fine box", None]

demo = ll.TableEncoder().fit(orders)
pd.DataFrame(demo.transform(orders), columns=demo.feature_names_).round(2)

# %% [markdown] slideshow={"slide_type": "slide"}
# The median, the scale, the categories and the words are *learnt*, just as weights are. So the
# encoder is fitted on training rows only. Check what it made of each column of the real table.

# %%
encoder = ll.TableEncoder()
X_train = encoder.fit_transform(rows_train)
treatments = encoder.report(rows_train)

for kind, columns in treatments.groupby("treated as"):
    print(f"{kind}: {', '.join(columns.index)}")
print("gaps:", treatments.query("missing > 0")["missing"].to_dict() or "none")

# %% [markdown]
# It leaves out columns that merely number the rows. But it cannot know that a postcode is no
# quantity, or that a name is no use. Tell it with lines like these, just after `ll.read_table`:
#
# ```python
# table["postcode"] = table["postcode"].astype("category")
# table = table.drop(columns=["name"])
# ```

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Steps 3 to 5: model family, loss, optimisation
#
# Our **model family** is linear scores, followed by the sigmoid for two classes or softmax
# (lecture 09) for more. The loss, with its penalty, is
#
# $$-\sum_{i=1}^n \log P(y_i \mid x_i) + \lambda \lVert w \rVert^2 .$$
#
# It is convex, so Newton's method finds its minimum, with no step size for us to choose. All three
# steps are one call, `ll.LogisticRegression(l2=λ).fit(X, y)`.
#
# To compare models we use the mean of $-\log P(y_i \mid x_i)$ on held-out rows, with no penalty. A
# share $\pi_c$ of the rows are in class $c$, and the baseline gives each of them $\pi_c$, so its
# mean loss is $-\sum_c \pi_c \log \pi_c$.

# %%
shares = y_train.value_counts(normalize=True).sort_index()  # π
baseline_loss = -(shares * np.log(shares)).sum()
print(f"baseline: accuracy {shares.max():.1%}, loss {baseline_loss:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step 6: hyperparameters
#
# That leaves $\lambda$. We try a range on five folds of the training rows. With `prepare=`, each
# fold fits an encoder of its own.

# %%
strengths = np.logspace(-2, 3, 11)


def validate(rows):
    folds = ll.cross_validate_path(rows, y_train, strengths, prepare=ll.TableEncoder())
    return folds.groupby("strength")[["accuracy", "log_loss"]].mean()


first_try = validate(rows_train)
accuracy, loss = first_try.loc[first_try["log_loss"].idxmin()]
print(f"at the best λ: accuracy {accuracy:.1%}, loss {loss:.3f}")

# %% [markdown]
# **In our example**, there is our 92%, with half the baseline's loss. It was measured on held-out
# rows. **What could still be wrong with it?**

# %% slideshow={"slide_type": "skip"}
# For the next figure: the validation loss of a model that is given just one column.
source = treatments.index.repeat(treatments["features"])  # the column behind each feature
fit, check = ll.split(y_train, (0.75, 0.25))  # rough, but enough for a ranking


def loss_with_only(column):
    X = X_train[:, source == column]
    model = ll.LogisticRegression(l2=1).fit(X[fit], y_train.iloc[fit])
    truth = ll.one_hot(y_train.iloc[check], model.classes_) == 1
    return -np.log(model.predict_proba(X[check])[truth]).mean()


alone = {column: loss_with_only(column) for column in source.unique()}

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A leak
#
# A **leak** is information that a model has while we measure it, but will not have when it is
# used. To look for one, we gave the model one column at a time. A long bar is no proof, but it is a
# reason to ask: **will I know this value at the moment when I predict?**

# %%
plot.single_columns(alone, baseline_loss)

# %% [markdown]
# **In our example**, no. `hba1c` is a result of the very blood test that we are deciding whether to
# order. So are `cholesterol` and `hdl`, although their bars are short.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Fix it, and choose $\lambda$ again
#
# No split can expose such a leak, since the held-out rows have the column too. Only someone who
# knows how the table was made can. Drop every column that comes too late, and repeat step 6.

# %%
survey = (PATH, LABEL) == (DATA / "nhanes_conditions.csv.gz", "diabetes")
too_late = ["hba1c", "cholesterol", "hdl"] if survey else []  # list your own in the []

rows_train = inputs.iloc[train].drop(columns=too_late)
validation = validate(rows_train) if too_late else first_try
best = validation["log_loss"].idxmin()
accuracy, loss = validation.loc[best]
print(f"at the best λ: accuracy {accuracy:.1%}, loss {loss:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# **In our example**, two thirds of our lead over the baseline's loss came from the leak. Nothing
# has got worse: the clinic could never have had the 92%. The curve is flat on the left, because
# with thousands of rows and so few features there is little to overfit.

# %%
plot.tuning(first_try, validation, baseline_loss)

# %% [markdown] slideshow={"slide_type": "slide"}
# ### Other ways to leak
#
# | Leak | Example | Fix |
# |:--|:--|:--|
# | A column that comes too late | "refund paid", to predict complaints | Drop it |
# | A step fitted on held-out rows | Choosing columns or words | Fit it inside the fold |
# | One case on both sides of the split | Repeated rows; two visits by one patient | Split by case |
# | Training on the future | Shuffled days, to forecast tomorrow | Test on the latest rows |
#
# `prepare=` saved us from the second; the last section of this notebook shows how bad it can be.
# Our split is random, so the third and fourth are yours to rule out.

# %% [markdown] slideshow={"slide_type": "slide"}
# ### The last choice: the decision rule
#
# Predicting the likeliest class makes the fewest mistakes, but may hardly ever name a rare class.
# To make all classes count equally, predict the one with the largest $P(c \mid x) / \pi_c$. We
# choose now, from the task, before any test result can tempt us.

# %%
RULES = {
    "likeliest class": lambda P: P.argmax(axis=1),
    "classes count equally": lambda P: (P / shares.to_numpy()).argmax(axis=1),
}
RULE = "classes count equally" if survey else "likeliest class"  # choose for your task

# %% [markdown]
# **In our example**, the second rule prices a missed case at about five needless tests.
#
# <details><summary>Why divide by the share?</summary>
#
# Let a missed row of class $c$ cost $1 / \pi_c$, so that missing a whole class costs the same for
# every class. Answering $c$ avoids that cost with probability $P(c \mid x)$, so the expected saving
# is $P(c \mid x) / \pi_c$. With two classes, this is lecture 08's threshold, at $\tau = \pi_{+1}$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Step 7: one look at the test set
#
# We fit once more, on all the training rows, and unlock the test rows. If you go back and change
# something after this, they have become validation rows.

# %%
encoder = ll.TableEncoder()
model = ll.LogisticRegression(l2=best).fit(encoder.fit_transform(rows_train), y_train)

rows_test, y_test = inputs.iloc[test], y.iloc[test]
P_test = model.predict_proba(encoder.transform(rows_test))
matrix = ll.confusion_matrix(y_test, model.classes_[RULES[RULE](P_test)], model.classes_)
confusion(matrix, f"The {len(test):,} test rows, by the rule “{RULE}”")


# %% slideshow={"slide_type": "skip"}
def measure(P, rule):
    """One row of the report below."""
    right = model.classes_[RULES[rule](P)] == y_test
    low, high = wilson_interval(right.sum(), len(right))
    recall = right.groupby(y_test).mean().mean()
    loss = -np.log(P[ll.one_hot(y_test, model.classes_) == 1]).mean()
    return {"accuracy": right.mean(), "low": low, "high": high, "mean recall": recall, "loss": loss}


report = {"baseline": measure(np.tile(shares, (len(test), 1)), "likeliest class")}
report |= {f"model, {rule}": measure(P_test, rule) for rule in RULES}
report = pd.DataFrame(report).T.astype(float)

# %% [markdown] slideshow={"slide_type": "slide"}
# A fair report has the baseline and a 95% interval (`low` to `high`) for the accuracy. **Mean
# recall** averages over the classes, so a large one cannot swamp it. A model that has learnt
# something has a lower loss than the baseline. A class with few test rows has a wide interval.

# %%
for c in model.classes_:
    found, cases = matrix.loc[c, c], matrix.loc[c].sum()
    low, high = wilson_interval(found, cases)
    print(f"class {c}: found {found} of {cases}, so its recall is {low:.0%} to {high:.0%}")
report.round(3)

# %% [markdown]
# **In our example**, no rule is clearly more accurate than the baseline. Yet the model is useful:
# by testing 38% of the people, it finds 72% of the cases (95% interval 64% to 79%). **That is the
# claim to make**, in place of "92% accurate".

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The same model in scikit-learn
#
# Outside this course you will probably use scikit-learn (`%pip install scikit-learn`). Its `C` is
# $1 / (2\lambda)$, so a *larger* `C` is a *weaker* penalty. On our example, this finds the same
# $\lambda$ and the same probabilities as we did:
#
# ```python
# from sklearn.compose import make_column_selector, make_column_transformer
# from sklearn.impute import SimpleImputer
# from sklearn.linear_model import LogisticRegression
# from sklearn.model_selection import GridSearchCV
# from sklearn.pipeline import Pipeline, make_pipeline
# from sklearn.preprocessing import OneHotEncoder, StandardScaler
#
# fill = SimpleImputer(strategy="median", add_indicator=True)
# h = make_column_transformer(
#     (make_pipeline(fill, StandardScaler()), make_column_selector(dtype_include="number")),
#     (OneHotEncoder(handle_unknown="ignore"), make_column_selector(dtype_exclude="number")),
# )
# steps = Pipeline([("h", h), ("model", LogisticRegression(solver="newton-cg", tol=1e-8))])
# grid = {"model__C": 1 / (2 * strengths)}
# search = GridSearchCV(steps, grid, scoring="neg_log_loss", cv=ll.stratified_folds(y_train))
# P_sklearn = search.fit(rows_train, y_train).predict_proba(rows_test[rows_train.columns])
# ```

# %% [markdown] slideshow={"slide_type": "skip"}
# | In this course | In scikit-learn | Watch out |
# |:--|:--|:--|
# | `l2=λ` | `C=1 / (2 * λ)` | A *larger* `C` is a *weaker* penalty |
# | No penalty unless you ask | `C=1` unless you ask | That is $\lambda = 0.5$ |
# | `ll.TableEncoder` | `ColumnTransformer` | You say which column is of which kind |
# | `ll.WordCounts` | `CountVectorizer` | Add one for each column of text; drop dates and ids |
# | `ll.split` | `train_test_split` | Pass `stratify=y` to keep the class shares |
# | `ll.cross_validate_path` | `GridSearchCV` | It maximises, hence `neg_log_loss` |
#
# From version 1.10, scikit-learn warns that `C` is going away. Its successor `alpha` is $1 / C$,
# that is $2\lambda$, so there the grid is `{"model__alpha": 2 * strengths}`.
#
# To try another model family, such as a forest of decision trees, you change the `"model"` step
# and its grid. The task, the split, the hunt for leaks and the one look at the test set all stay.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** A model predicts at admission who will stay in hospital for over a week. Its best column is
# "number of meals served", and the test set confirms 99%. Do you trust it?
#
# <details><summary>Answer</summary>
#
# No. The meals are counted after the stay, and at admission the count is 0 for everyone. The test
# rows come from the same finished records, so they share the leak and cannot reveal it.
#
# </details>
#
# **2.** The test result disappoints. You try twenty other sets of features, and report the best
# test result. What is wrong?
#
# <details><summary>Answer</summary>
#
# The test rows have now had a say. The best of twenty is partly the luckiest on those rows, and
# the luck will not return. Compare ideas by cross-validation, and test only the winner.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | When | Do |
# |:--|:--|
# | Before any code | Name the moment of prediction, and drop what is not known by then |
# | Before exploring | Lock the test rows away |
# | While choosing | Use validation rows, and fit every step inside the fold |
# | At the end | Test once, and report the baseline, an interval and the kinds of mistake |
#
# The course began with two words and three weights, and reached GPT-2 with the same machine:
# features, scores, probabilities, and a likelihood to learn from.
#
# **Next:** read on below. Then go back to step 1, and put in a table that you care about.
#
# **Contents:** [00 · Start here](00_start_here.ipynb)

# %% [markdown] slideshow={"slide_type": "skip"}
# ## After class: what did it learn?
#
# A number's weight is per standard deviation, and a word's is per use. A weight says what helps to
# *predict*, given the other features. It does not say what *causes* the label.

# %% slideshow={"slide_type": "skip"}
plot.largest_weights(model, encoder.feature_names_)

# %% [markdown] slideshow={"slide_type": "skip"}
# **In our example**, `bmi` has a negative weight, though on its own it goes with *more* diabetes.
# It rises with `waist_cm`, so its weight compares only people of the same waist.

# %% [markdown] slideshow={"slide_type": "skip"}
# ## After class: new rows
#
# The finished classifier is the encoder and the model *together*. New rows need the same columns,
# and no label. Three test rows stand in for them here; `ll.read_table("new rows.csv")` works too.

# %% slideshow={"slide_type": "skip"}
new_rows = rows_test.head(3)
P_new = model.predict_proba(encoder.transform(new_rows))

answers = pd.DataFrame(P_new, index=new_rows.index, columns=[f"P({c})" for c in model.classes_])
plot.Table(answers.round(2).assign(decision=model.classes_[RULES[RULE](P_new)]))

# %% [markdown] slideshow={"slide_type": "skip"}
# The report holds for new rows that come from the same source as the old ones.
#
# **In our example**, the label is "has been diagnosed", and a clinic wants those who have *not*
# been yet. Before using this model on patients, it would have to be tested on them.

# %% [markdown] slideshow={"slide_type": "skip"}
# New rows bring gaps, and values that training never saw. The encoder's `report` counts both:

# %% slideshow={"slide_type": "skip"}
encoder.report(rows_test)[["missing", "unknown"]].sum().to_dict()

# %% [markdown] slideshow={"slide_type": "skip"}
# To see what becomes of them, go back to the made-up orders. Their first feature, by hand, is:

# %% slideshow={"slide_type": "skip"}
price = orders["price"].fillna(orders["price"].median())
by_hand = (price - price.mean()) / price.std(ddof=0)
print("the first column by hand:", np.allclose(by_hand, demo.transform(orders)[:, 0]))

# %% [markdown] slideshow={"slide_type": "skip"}
# A new order's missing price gets that same median, 20, which scales to −0.39. Its unseen "voucher"
# is 0 in both `paid by` features, and counts as unknown.

# %% slideshow={"slide_type": "skip"}
new_order = pd.DataFrame({"price": [None], "paid by": ["voucher"], "comment": ["late, as ever"]})
print(demo.transform(new_order).round(2))
demo.report(new_order)

# %% [markdown] slideshow={"slide_type": "skip"}
# ## After class: a leak in the procedure
#
# Innocent columns can leak too, through the order of the steps. To see it, take a table in which
# there is nothing to find: 100 rows of random numbers, half of them labelled +1 by lot. It has too
# many columns, so we add a sensible-looking step that keeps the ten most promising.


# %% slideshow={"slide_type": "skip"}
def best_ten(X, y):
    """The ten columns whose means differ most between the two classes."""
    differences = abs(X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0))
    return np.argsort(differences)[-10:]


def cross_validate(X, y, choose):
    accuracies = []
    for fit, check in ll.stratified_folds(y):
        H = X[:, choose(fit)]  # choose is told which rows this fold trains on
        model = ll.LogisticRegression(l2=1).fit(H[fit], y[fit])
        accuracies.append(model.score(H[check], y[check]))
    return np.mean(accuracies)


# %% [markdown] slideshow={"slide_type": "skip"}
# We can choose once, *before* cutting the folds. Or we can choose *inside* each fold, from that
# fold's training rows. Either way, the weights never see a validation row.


# %% slideshow={"slide_type": "skip"}
def experiment(columns):
    noise, coins = rng.random((100, columns)), rng.permutation([-1, 1] * 50)
    chosen = best_ten(noise, coins)
    before = cross_validate(noise, coins, lambda fit: chosen)
    inside = cross_validate(noise, coins, lambda fit: best_ten(noise[fit], coins[fit]))
    return {"columns": columns, "before": before, "inside": inside}


rng = np.random.default_rng(0)
trials = pd.DataFrame([experiment(d) for d in [10, 30, 100, 1_000, 5_000] for _ in range(15)])

# %% [markdown] slideshow={"slide_type": "skip"}
# The labels are as unpredictable as a coin, so an honest estimate is near 50%.
#
# **Predict:** with more columns of noise to choose from, which row of marks will move?
#
# **Try:** (1) Go up to 5,000 columns. (2) Go down to 10, where there is nothing to choose.

# %% slideshow={"slide_type": "skip"}
plot.leak_explorer(trials)

# %% [markdown] slideshow={"slide_type": "skip"}
# **What happened.** Among 5,000 columns, a few match the 100 labels by luck. Chosen before the
# folds, they were chosen for matching the *validation* labels too, and score over 80%. Chosen
# inside, their luck ends with the training rows, and the estimate stays near 50%. With 10
# columns, both ways keep all ten, and agree.
#
# **Every step that learns from data goes inside the fold.** In step 6, `prepare=` saw to that.
