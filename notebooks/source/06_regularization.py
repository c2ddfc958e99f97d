# %% [markdown] slideshow={"slide_type": "slide"}
# # 06 · Regularization and tuning
#
# Last time, degree 20 memorised its 60 rows with weights in the thousands. Dropping the high
# powers cured it. But words have no degree. With 1,800 of them, which would you drop?
#
# **Can we keep every feature, and still not overfit?**
#
# After this lecture you can
#
# - add an L2 or an L1 penalty, and say what each does to the weights;
# - choose its strength by cross-validation;
# - search for the strength and the step size together, and recognise runs that cannot be scored.
#
# *Two parts of about 30 minutes. You need lectures 03 to 05.*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib import synthetic
from lecture_lib.plots import regularization as plot
from lecture_lib.plots import tuning
from lecture_lib.plots.polynomials import NAMES, maps, two_digits

# The rows of lecture 05, and their features of degree 20.
X, y = synthetic.sample(60, seed=14)
X_validation, y_validation = synthetic.sample(10_000, seed=1001)
H, H_validation = ll.polynomial_features(X, 20), ll.polynomial_features(X_validation, 20)

# %% [markdown] slideshow={"slide_type": "slide"}
# # Part 1 · Make large weights cost something
#
# The likelihood cares only about fit, and will spend any amount of weight on one more row. So we
# charge for weight, and maximise a new **objective**:
#
# $$\underbrace{\ell(w)}_{\text{fit}} \;-\; \lambda \underbrace{\lVert w \rVert^2}_{\text{size}},
# \qquad \lVert w \rVert^2 = w_1^2 + \dots + w_d^2.$$
#
# This is **regularization**, here with the **L2** or **ridge** penalty. We *subtract* it because we
# are climbing: adding it would reward large weights. (Books that minimise the loss $-\ell$ add it.)
#
# - The **strength** $\lambda \ge 0$ ("lambda", no relation to the eigenvalue of lecture 04) sets
#   the price. At 0 we are back at maximum likelihood, and a huge $\lambda$ flattens every weight.
# - The intercept $w_0$ is left out of the sum. It must stay free to say that one class is more
#   common.
# - Every weight pays the same price, so the features should be on similar scales (lecture 04).

# %% [markdown] slideshow={"slide_type": "slide"}
# Take a word that occurs in just one sentence, a positive one whose other words score 0. Its weight
# earns $\log \sigma(w)$, which rises for ever (lecture 03), but never above 0. The penalty
# $\lambda w^2$ grows without limit. For any $\lambda > 0$ the penalty wins in the end, so **a best
# weight exists even on separable data**. The dots mark it.

# %%
plot.hill_with_a_top([0, 0.01, 0.1, 1])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One more term in the gradient
#
# The slope of $\lambda w_j^2$ is $2 \lambda w_j$. So for every weight but the intercept, a step is
#
# $$w_j \;\leftarrow\; w_j + \eta \left( \frac{\partial \ell}{\partial w_j} - 2 \lambda w_j \right)
# \;=\; (1 - 2 \eta \lambda)\, w_j + \eta \frac{\partial \ell}{\partial w_j}.$$
#
# Each step shrinks the weight a little, then lets the data push it back. That gives L2 its third
# name, **weight decay** (it is the weights that decay here, not $\eta$).

# %%
H1 = ll.add_constant(H)  # H holds the 40 powers for the 60 rows of lecture 05
strength, eta, w = 1, 0.03, np.zeros(41)
for _ in range(500):
    pull_to_zero = 2 * strength * w
    pull_to_zero[0] = 0  # the intercept is free
    w = w + eta * (ll.gradient(w, H1, y) - pull_to_zero)

ridge = ll.LogisticRegression(l2=strength).fit(H, y)
print("same as the library's:", np.allclose(w, [*ridge.intercept_, *ridge.coef_[0]], atol=0.01))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Degree 20, five times
#
# The same 60 rows and the same 41 weights. On the left is last lecture's model.

# %%
models = {lam: ll.LogisticRegression(l2=lam).fit(H, y) for lam in [1e-8, 1e-5, 1e-3, 1, 10]}

named = {}
for lam, model in models.items():
    low, high = two_digits(model.coef_.min()), two_digits(model.coef_.max())
    named[f"λ = {plot.power_of_ten(lam)}\nweights from\n{low} to {high}"] = model
maps(named, X, y, "A stronger penalty smooths the boundary and softens the probabilities")

# %% [markdown] slideshow={"slide_type": "slide"}
# The same five models, in numbers:


# %%
def measure(model):
    confidence = model.predict_proba(H_validation).max(axis=1)  # P(the predicted label)
    return {
        "training error": 1 - model.score(H, y),
        "validation error": 1 - model.score(H_validation, y_validation),
        "share of rows over 99% sure": np.mean(confidence > 0.99),
        "mean confidence": confidence.mean(),
    }


five = pd.DataFrame({f"λ = {plot.power_of_ten(lam)}": measure(models[lam]) for lam in models})
five.round(2)

# %% [markdown]
# The penalty makes the training error *worse*: we accept some bias to get less variance. Validation
# error falls, then rises again. At $\lambda = 10$ the model underfits, and hardly dares to leave ½.
# So $\lambda$ is a dial for flexibility, as the degree was, but a smooth one.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Another price list: L1
#
# L2 keeps all 40 powers, though the truth uses two. The **L1** or **LASSO** penalty charges for
# absolute values in place of squares:
#
# $$\ell(w) - \lambda \lVert w \rVert_1, \qquad \lVert w \rVert_1 = |w_1| + \dots + |w_d|.$$
#
# The data *push* a weight with the slope of $\ell$. A penalty *pulls* it back with its own slope:
#
# | | Penalty | Pull | Pull on a tiny weight |
# |:--|:--|:--|:--|
# | L2 | $\lambda w_j^2$ | $2 \lambda \lvert w_j \rvert$ | almost none |
# | L1 | $\lambda \lvert w_j \rvert$ | $\lambda$ | still $\lambda$ |
#
# Under L2, the faintest push from the data moves a weight off zero. Under L1, the weight stays at
# **exactly zero** unless the push $\lvert \partial \ell / \partial w_j \rvert$ exceeds $\lambda$.
# A zero weight removes its feature, so L1 *selects* features.

# %% [markdown] slideshow={"slide_type": "slide"}
# Take one weight on a parabola with its top at $a > 0$, so $\ell = -\tfrac12 (w - a)^2$ and the
# push is $a - w$. The weight comes to rest where push equals pull:
#
# $$\text{L2:}\;\; a - w = 2 \lambda w \;\Rightarrow\; w = \frac{a}{1 + 2 \lambda}.
# \qquad\quad \text{L1:}\;\; a - w = \lambda \;\Rightarrow\; w = a - \lambda.$$
#
# Under L1, if $a \le \lambda$ the push never wins and $w$ stays 0. A negative $a$ mirrors this. So
# **L2 shrinks by a factor, while L1 subtracts and stops at zero.** With $\lambda = 1$:

# %%
a, lam = np.array([-3, -0.6, 0.3, 0.9, 1.5, 3]), 1
under_l2 = a / (1 + 2 * lam)
under_l1 = np.sign(a) * np.maximum(abs(a) - lam, 0)
shrunk = pd.DataFrame({"no penalty": a, "L2": under_l2, "L1": under_l1})
shrunk.set_index("no penalty").T.map("{:z.1f}".format)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict:** the truth uses only $x_2$ and $x_1^2$. Can either penalty find that out?
#
# **Try:** (1) Take λ from end to end, and find the lowest validation error. (2) Switch to L1, and
# set λ to 1. The slider stops at $10^{-8}$, the faint penalty of lecture 05.

# %%
plot.penalty_explorer(X, y, (X_validation, y_validation))

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** From λ = 0.1 to 1, L2 brings degree 20 to within 0.02 of the Bayes error, with
# no weight at zero. L1 at λ = 1 zeroes 37 of the 40, and keeps the two that matter. Here is that
# fit, with a check of the rule about the push:

# %%
lasso = ll.LogisticRegression(l1=1).fit(H, y)
kept = lasso.coef_[0] != 0
push = abs(ll.gradient([*lasso.intercept_, *lasso.coef_[0]], H1, y)[1:])

print("kept:", pd.Series(lasso.coef_[0], NAMES)[kept].round(1).to_dict())
print("the push on each kept weight equals λ:  ", np.allclose(push[kept], 1, atol=0.01))
print("the push on each zero weight is below λ:", (push[~kept] < 1).all())

# %% [markdown]
# The kept weights are smaller than the true 5 and 8, because they pay too. And L1 is no oracle: it
# also keeps a little of $x_1$, which helps on these 60 rows by chance.
#
# $|w_j|$ has a corner at zero, and plain gradient steps hop across it without landing. For L1, use
# the library's solver.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## On real reviews
#
# To stay quick we take only the restaurant sentences, and lock a fifth of them away as a test set.
# A **coefficient path** is the list of fitted weights, or coefficients, for one $\lambda$ after
# another.

# %%
reviews = ll.data.review_sentences().query("source == 'yelp'")
all_texts = reviews["text"].to_numpy()
all_labels = np.where(reviews["sentiment"] == "positive", 1, -1)
rest, test = ll.split(all_labels, (0.8, 0.2))
texts, labels = all_texts[rest], all_labels[rest]

counter = ll.WordCounts()
counts = counter.fit_transform(texts)
lams, path = np.logspace(0, 2, 17), {}  # 17 values of λ from 10⁰ to 10²
for penalty in ("l2", "l1"):
    weights = [model.coef_[0] for model in ll.coefficient_path(counts, labels, lams, penalty)]
    path[penalty] = pd.DataFrame(weights, index=lams, columns=counter.vocabulary_)
print(f"{counts.shape[0]} sentences, {counts.shape[1]} words")

# %% [markdown] slideshow={"slide_type": "slide"}
# Read each panel from left to right, as the price goes up. A dot marks where a weight hits zero.

# %%
plot.paths(path, ["great", "delicious", "good", "not", "worst"])

# %% [markdown] slideshow={"slide_type": "slide"}
# How many words have a weight other than zero?

# %%
in_use = pd.DataFrame({penalty: (path[penalty] != 0).sum(axis=1) for penalty in path})
print("L1 at λ = 10 keeps:", ", ".join(path["l1"].columns[path["l1"].loc[10] != 0]))
in_use.loc[[1, 10, 100]].rename(index="λ = {:g}".format, columns=str.upper).T

# %% [markdown]
# L2 spreads small weights over the whole vocabulary. L1 gives a list short enough to read.
#
# Under L1, "delicious" starts with a larger weight than "good", yet drops out first. The push on a
# weight is a *sum* over the rows that contain the word, so common words hold out longest, even one
# as bland as "was". Being kept means that a word helps to predict, not that it means much.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** Nine rows in ten are positive, and $\lambda$ is enormous. What does the model predict?
#
# <details><summary>Answer</summary>
#
# Every weight is pressed to zero but the intercept, which is free. So every row gets the
# probability 0.9. Had we penalised the intercept too, it would get ½, which is plainly worse.
#
# </details>
#
# **2.** You change one feature from metres to kilometres. Does the fitted model change?
#
# <details><summary>Answer</summary>
#
# With no penalty, no: its weight becomes 1,000 times larger and the scores stay the same. With L2,
# that weight now costs a million times as much, so the feature is all but dropped. Scale first.
#
# </details>
#
# **So far:** a penalty tames the weights, if $\lambda$ is right. Next: how to find it.
#
# ## Break
#
# Part 2 can start a new class. Run the cells above first.

# %% [markdown] slideshow={"slide_type": "slide"}
# # Part 2 · Choosing λ
#
# Like $\eta$, the strength $\lambda$ is a hyperparameter: we set it, and then fit. We need a way to
# judge each choice. Accuracy moves in jumps and ignores confidence, so we use the logistic loss per
# row, $-\ell / n$, *without* the penalty. Always saying ½ costs $\log 2 = 0.69$; lower is better.

# %%
strengths = np.logspace(-3, 2, 11)  # 0.001, 0.003, 0.01, …, 100


def loss(model, counts, labels):
    return -np.log(ll.sigmoid(labels * model.decision_function(counts))).mean()


def losses(train, held):  # row numbers in; (training loss, validation loss) for each strength out
    counter = ll.WordCounts().fit(texts[train])  # the vocabulary too comes from training rows only
    training = counter.transform(texts[train]), labels[train]
    validation = counter.transform(texts[held]), labels[held]
    fitted = ll.coefficient_path(*training, strengths)  # L2, unless we say otherwise
    return np.array([(loss(model, *training), loss(model, *validation)) for model in fitted])


# %% [markdown] slideshow={"slide_type": "slide"}
# ## With a validation set
#
# Training loss would always choose the smallest $\lambda$, since any penalty gives up some fit. So
# hold rows out, and take the bottom of *their* curve. Left of it we overfit, right of it underfit.

# %%
one_split = losses(*ll.split(labels, (0.8, 0.2)))
tuning.validation_curve(strengths, one_split)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## With cross-validation
#
# That curve rests on about 160 sentences. Other sentences would give another curve, and holding out
# more would leave fewer to train on. **k-fold cross-validation** deals the rows into $k$ equal
# **folds**, lets each fold be the validation set once, and averages. This $k$ has nothing to
# do with the number of classes. Here it is 5:
#
# | | fold 1 | fold 2 | fold 3 | fold 4 | fold 5 |
# |:--|:-:|:-:|:-:|:-:|:-:|
# | round 1 | **validate** | train | train | train | train |
# | round 2 | train | **validate** | train | train | train |
# | ⋮ | | | ⋱ | | |
# | round 5 | train | train | train | train | **validate** |
#
# Every row is used for validation exactly once, at the price of $k$ times the fitting. Our folds
# are **stratified**: each has the same mix of classes. Whatever is learnt from data, a vocabulary
# or a scaler too, is learnt afresh in each round, from its training folds only.

# %% [markdown] slideshow={"slide_type": "slide"}
# The dots mark each fold's best. One fold alone could have told us that the loss is 0.36, or that
# it is 0.56, and they do not all agree on $\lambda$.

# %%
by_fold = np.array([losses(train, held)[:, 1] for train, held in ll.stratified_folds(labels, 5)])
best_strength = strengths[by_fold.mean(axis=0).argmin()]
tuning.fold_curves(strengths, by_fold)

# %% [markdown] slideshow={"slide_type": "slide"}
# The library does all of that in one call. Its `log_loss` is our logistic loss per row.

# %%
table = ll.cross_validate_path(texts, labels, strengths, folds=5, prepare=ll.WordCounts())
mean_loss = table.groupby("strength")["log_loss"].mean()

print("same as ours:", np.allclose(mean_loss, by_fold.mean(axis=0), atol=1e-3))
print(f"best λ: {best_strength:.2g}")
mean_loss.iloc[3:8].rename("{:.2g}".format).round(2).to_frame().T

# %% [markdown]
# The valley is wide: a factor of 3 either way costs little. So exponentially spaced values will
# do, as for $\eta$. If the best value is at an end of your list, extend the list.
#
# Cross-validation chooses $\lambda$, not the weights. We will throw its models away, and refit on
# all five folds.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## λ changes which step sizes work
#
# The library's solver finds its own steps. Large models are trained by gradient steps, for a fixed
# time, and then we must choose $\eta$ too. The two choices are tangled.
#
# The second derivative of $\lambda w_j^2$ is $2 \lambda$, so the penalty **adds $2\lambda$ to the
# curvature**. The safe range of lecture 04 shrinks to
#
# $$\eta < \frac{2}{L + 2 \lambda}.$$
#
# And there is a new way to fail. The gradient of $\ell$ is bounded, so without a penalty large
# steps only bounced. But now each step also multiplies the weights by $1 - 2 \eta \lambda$:
#
# | $\eta \lambda$ | Factor $1 - 2 \eta \lambda$ | A large weight |
# |:--|:--|:--|
# | below ½ | between 0 and 1 | shrinks |
# | ½ to 1 | between −1 and 0 | changes sign, and shrinks |
# | **above 1** | **below −1** | **changes sign, and grows: it explodes** |

# %% [markdown] slideshow={"slide_type": "slide"}
# With $\lambda = 10$, a constant $\eta$ above 0.1 explodes. The decaying step $1/t$ is above 0.1
# until $t = 10$, so that run blows up early, and then recovers.

# %%
counts1 = ll.add_constant(counts)
runs = {
    "η = 0.001": ll.gradient_ascent(counts1, labels, 0.001, steps=600, l2=10),
    "η = 0.12": ll.gradient_ascent(counts1, labels, 0.12, steps=600, l2=10),
    "η = 1/t": ll.gradient_ascent(counts1, labels, 1, steps=600, l2=10, decay=True),
}
tuning.weight_lengths(runs)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Search them together
#
# A **grid search** tries every combination. Five strengths and six step sizes make 30 models. Each
# gets 300 steps, in each of three folds.
#
# **Predict:** which pairs with a constant step will explode?

# %%
lambdas = [0.01, 0.1, 1, 10, 100]
etas = [0.001, 0.01, 0.1, 1, "1/t", "10/t"]
grid = ll.grid_search(texts, labels, lambdas, etas, steps=300, folds=3, prepare=ll.WordCounts())
print(len(grid), "models")

# %% [markdown] slideshow={"slide_type": "slide"}
# These are the pairs whose verdict is "diverged":

# %%
exploded = grid.query("verdict == 'diverged'")
print(exploded[["strength", "step_size"]].to_string(index=False, header=["λ", "η"]))

# %% [markdown]
# The three constant steps with $\eta \lambda > 1$, as promised. And $10/t$ at $\lambda = 100$ would
# need 1,000 steps just to get $\eta \lambda$ down to 1.
#
# Staying below that is not enough. Between the safe range and $\eta \lambda = 1$ a run cannot
# explode, but it can still bounce, as in lecture 04.

# %% [markdown] slideshow={"slide_type": "slide"}
# Here is all of `grid`. It holds each pair's loss too, but we draw accuracy, whose differences are
# easier to judge: 0.01 is eight sentences. A run that explodes or bounces gets its verdict and **no
# score**. Its last weights are wherever the last bounce left them, and another computer's rounding
# would leave them elsewhere.

# %%
accuracy = grid.pivot(index="strength", columns="step_size", values="accuracy")
verdicts = grid.pivot(index="strength", columns="step_size", values="verdict")
tuning.heat_map(accuracy, verdicts)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why not tune one at a time?
#
# With $\eta = 0.001$ the weakest penalty wins, by a hair: 300 tiny steps never reach large weights,
# so **stopping early** is already a kind of regularization. With $1/t$ the first steps are huge,
# and $\lambda = 1$ wins, because it takes a stronger penalty to undo them.
#
# It is tempting to fix $\eta$ and tune $\lambda$, then keep that $\lambda$ and tune $\eta$. That
# sees one column and one row: $5 + 6 - 1 = 10$ of the 30 cells.


# %%
def one_at_a_time(accuracy, first_eta):
    lam = accuracy[first_eta].idxmax()  # the best in one column
    eta = accuracy.loc[lam].idxmax()  # the best in that row
    return lam, eta, accuracy.loc[lam, eta]


lam, eta, found = one_at_a_time(accuracy, first_eta=0.001)
best = accuracy.max(axis=None)
print(f"one at a time: {found:.3f}, at λ = {lam:g} and η = {eta}")
print(f"whole grid:    {best:.3f}, which is {best - found:.3f} better")

# %% [markdown] slideshow={"slide_type": "slide"}
# On these reviews the short cut costs very little: less than the luck of the folds. But nothing
# promises that. In this **constructed example**, with accuracies made up to show the trap, the good
# cells lie on a diagonal. From the top left corner, every change of *one* setting is worse.

# %%
made_up = pd.DataFrame(
    [[0.78, 0.74, 0.66], [0.74, 0.83, 0.79], [0.66, 0.79, 0.88]],
    index=["λ = 0.01", "λ = 0.1", "λ = 1"],
    columns=["η = 0.001", "η = 0.01", "η = 0.1"],
)
stuck = one_at_a_time(made_up, first_eta="η = 0.001")[2]
print(f"one at a time: {stuck}, whole grid: {made_up.max(axis=None)}")
made_up

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Refit, and test once
#
# The winner of many comparisons owes a little to luck, so its validation score flatters it. That is
# why we locked a test set away. The library needs no $\eta$, so take the $\lambda$ that five-fold
# cross-validation chose, refit on all the other rows, and look once. Beside it is the model with
# next to no penalty.

# %%
test_counts, test_labels = counter.transform(all_texts[test]), all_labels[test]
final = {}
for lam in (1e-5, best_strength):
    model = ll.LogisticRegression(l2=lam).fit(counts, labels)
    final[f"λ = {plot.power_of_ten(lam)}"] = {
        "test accuracy": model.score(test_counts, test_labels),
        "test loss per row": loss(model, test_counts, test_labels),
    }
pd.DataFrame(final).round(2)

# %% [markdown]
# Here the penalty hardly changes the accuracy. What it mends is the probabilities: without it the
# model is so confidently wrong that its loss is worse than the 0.69 of always saying ½.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **3.** Why not treat $\lambda$ as one more weight, and let gradient ascent find it?
#
# <details><summary>Answer</summary>
#
# The objective $\ell(w) - \lambda \lVert w \rVert^2$ always rises when $\lambda$ falls, so it would
# choose no penalty at all. The benefit of a penalty shows only on rows that the fit has not seen.
#
# </details>
#
# **4.** You copy every training row, so that each occurs twice. Which $\lambda$ gives the same
# weights as before?
#
# <details><summary>Answer</summary>
#
# Twice the old one. $\ell$ is a sum, so it doubles, and the penalty must double to keep up. With a
# fixed $\lambda$, more data gradually outweigh the penalty, as they should.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | Tool | What it is | Remember |
# |:--|:--|:--|
# | L2, ridge | $\ell(w) - \lambda \lVert w \rVert^2$ | Shrinks every weight; a good first choice |
# | L1, LASSO | $\ell(w) - \lambda \lVert w \rVert_1$ | Sets weights to exactly zero |
# | Cross-validation | Each fold validates once | Learn the features inside each round |
# | Grid search | Every pair of λ and η | Failed runs get a verdict and no score |
#
# So yes: keep every feature, charge for the weights, and let held-out rows set the price.
#
# We have judged models by one number at a time. Next: why 90% accuracy can be worthless.
#
# **Next:** [07 · Measuring a classifier](07_metrics.ipynb) ·
# **Homework:** [4 · Regularization](homework/hw4_regularization.ipynb)
