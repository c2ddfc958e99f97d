# %% [markdown] slideshow={"slide_type": "slide"}
# # 05 · Overfitting
#
# One model gets every training row right. Another gets more than one in ten wrong.
#
# **Which would you trust with a row that it has never seen?**
#
# After this lecture you can
#
# - make a linear classifier draw curved boundaries;
# - tell overfitting from underfitting, by the errors and by the weights;
# - read from a learning curve whether more data would help.
#
# *About 30 minutes. You need the Bayes error (lecture 02), validation sets (03) and
# `LogisticRegression` (04).*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib import synthetic
from lecture_lib.plots import overfitting as plot
from lecture_lib.plots.polynomials import maps

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A world in which we know the truth
#
# We make up a population. Each row has two inputs between −1 and 1, and today $x_1$ and $x_2$ name
# those inputs, not two rows. The truth is $P(y = +1 \mid x) = \sigma(5 x_2 + 8 x_1^2 - 3)$, and its
# Bayes error is 0.13: no classifier can average less. The models get only these 60 rows.

# %%
SEED = 14
X, y = synthetic.sample(60, SEED)
X_validation, y_validation = synthetic.sample(10_000, seed=1001)  # made-up rows are free
plot.population(X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Curved boundaries from a linear model
#
# No straight line follows that arch. But the score only has to be linear in the *features*, and we
# choose those. **Polynomial features** of **degree** $D$ are the powers of each input up to $D$:
#
# $$h(x) = (1,\; x_1,\; x_2,\; x_1^2,\; x_2^2,\; \dots,\; x_1^D,\; x_2^D).$$
#
# We leave out products such as $x_1 x_2$, so there are $2D + 1$ weights. Only $h$ has changed: the
# likelihood and its gradient stay exactly as they were.


# %%
def powers(X, degree):  # the model adds the constant itself
    return np.hstack([X**power for power in range(1, degree + 1)])


print("(0.5, −1) at degree 3:", powers(np.array([[0.5, -1]]), 3)[0])
print("same as the library's:", np.allclose(powers(X, 20), ll.polynomial_features(X, 20)))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Four models
#
# Degree 20 can do all that degree 2 can, by setting the extra weights to zero. **Predict:** can it
# be worse?


# %%
def fit(X, y, degree):
    return ll.LogisticRegression(l2=1e-8).fit(ll.polynomial_features(X, degree), y)


def errors(X, y, degree):  # (training error, validation error)
    model = fit(X, y, degree)
    training = model.score(ll.polynomial_features(X, degree), y)  # .score gives the accuracy
    validation = model.score(ll.polynomial_features(X_validation, degree), y_validation)
    return 1 - training, 1 - validation


models = {degree: fit(X, y, degree) for degree in (1, 2, 6, 20)}

# %% [markdown]
# `l2=1e-8` is the faintest touch of the next lecture's remedy. Every polynomial fit today has it,
# because without it the weights of degree 20 would differ from one computer to the next.

# %% [markdown] slideshow={"slide_type": "slide"}
# Degree 1 **underfits**: it is too stiff to follow the pattern, and does badly on both sets.
# Degree 20 **overfits**: it follows the accidents of these 60 rows, so it beats degree 2 on them
# and loses to it on new rows.

# %%
caption = "degree {}\ntraining error {:.2f}\nvalidation error {:.2f}"
named = {caption.format(degree, *errors(X, y, degree)): models[degree] for degree in models}
maps(named, X, y, "The higher the degree, the more the boundary bends to reach single rows")

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict:** with 2,000 training rows, will degree 20 still overfit?
#
# **Try:** (1) Take the degree from 1 to 20, and watch the two bars. (2) Stay at 20, and add rows.

# %%
plot.degree_explorer(fit, SEED, (X_validation, y_validation))

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** On 60 rows, the bars part as the degree rises. On 2,000 rows they stay together
# even at degree 20. A model is not too flexible in itself, only *for the data that it has*.
#
# Back to 60 rows, averaged over ten training sets in case ours is a fluke. Training error would
# choose the highest degree on offer. **Only rows held out from training can choose the degree.**


# %%
def average_errors(rows, degree):
    return np.mean([errors(*synthetic.sample(rows, seed), degree) for seed in range(10)], axis=0)


degrees = [1, 2, 3, 4, 6, 10, 15, 20]
by_degree = np.array([average_errors(60, degree) for degree in degrees])
plot.error_against_degree(degrees, by_degree)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A symptom: huge weights
#
# The truth has 5 on $x_2$, 8 on $x_1^2$, and 0 on the other powers. Degree 2 comes close. Degree 20
# has weights in the thousands: between −1 and 1 the powers look much alike, so a sharp bend takes
# huge terms that nearly cancel. Here are some of the weights, to two digits:

# %%
plot.weight_table(models)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Huge weights make a model sure of itself
#
# In lecture 01, larger weights made the sigmoid steeper. With weights in the thousands it is a
# step. Walk across the square from left to right, and watch the probability:

# %%
plot.cross_section({2: models[2], 20: models[20]}, x2=0)

# %% [markdown] slideshow={"slide_type": "slide"}
# Being sure would be fine if it were right. Take each model's claims of "more than 99% sure" on the
# validation rows. At most about 1% of such claims should be wrong. A model's `decision_function`
# gives its scores $s$, and the label that it predicts has probability $\sigma(|s|)$.

# %%
claims = {}
for degree in (2, 6, 20):
    scores = models[degree].decision_function(ll.polynomial_features(X_validation, degree))
    sure = ll.sigmoid(abs(scores)) > 0.99
    wrong = scores * y_validation < 0
    made, failed = claims[degree] = sure.mean(), wrong[sure].mean()
    print(f"degree {degree:2}: sure on {made:.0%} of the rows, wrong on {failed:.0%} of those")

# %% [markdown]
# Degree 20 is sure of most rows, and wrong on more than one in ten of those. It is **confidently
# wrong**. In lecture 01 we wanted to act automatically on 99% and pass doubtful cases to a person.
# This model hardly admits to a doubtful case.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Another symptom: variance
#
# Resample: draw 60 new rows, refit, and repeat. How much the fit changes is its **variance**. How
# far it is from the truth (dashed) *on average* is its **bias**. Degree 1 is wrong in the same way
# every time, which is bias. Degree 20 is wrong in a new way every time, which is variance.

# %%
resamples = [synthetic.sample(60, seed) for seed in range(5)]
refitted = {degree: [fit(*rows, degree) for rows in resamples] for degree in (1, 2, 20)}
plot.refits(refitted)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why do the weights grow so large?
#
# Watch plain gradient ascent on one feature, and the length of its weights,
# $\lVert w \rVert = \sqrt{\sum_j w_j^2}$. A negative gap means that the classes overlap.
#
# **Predict:** once the classes stand apart and no row is wrong, will the weights stop growing?
#
# **Try:** (1) Go to 3,000 steps. (2) Move the gap to 0.2, and take the steps from 1 to 3,000.

# %%
plot.separability_explorer()

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** While the classes overlap, there comes a point where a steeper sigmoid costs
# more on the wrong rows than it gains on the others, and $\lVert w \rVert$ settles.
#
# With a gap the rows are *separable*, as in lecture 02: doubling the weights doubles every margin,
# so $2w$ beats $w$, and $4w$ beats $2w$. **Maximum likelihood sends $\lVert w \rVert$ to
# infinity.** No straight line separates our 60 rows, but the 41 weights of degree 20 do:

# %%
margins = y * models[20].decision_function(ll.polynomial_features(X, 20))
heights = [np.log(ll.sigmoid(factor * margins)).sum() for factor in (1, 2, 4)]
print("every margin is positive:", (margins > 0).all())
print("ℓ(w) < ℓ(2w) < ℓ(4w):    ", heights[0] < heights[1] < heights[2])

# %% [markdown]
# Only our `l2=1e-8` stopped the weights. Without it, the library warns of "separation".
#
# **The more features there are for each row, the easier it is to separate the rows by luck.** Word
# counts, with more words than sentences, are nearly always in that state.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Would more data help?
#
# A **learning curve** shows both errors against the number of training rows.

# %%
sizes = [20, 40, 80, 160, 400, 1000, 3000]
curves = {degree: np.array([average_errors(n, degree) for n in sizes]) for degree in (1, 2, 20)}
plot.learning_curves(sizes, curves)

# %% [markdown] slideshow={"slide_type": "slide"}
# Training error *rises* with more rows, because they are harder to memorise. With 20 rows,
# degree 20 is about as bad as degree 1. With 3,000 it is on the floor set by the Bayes error, while
# degree 1 is stuck above 0.22.
#
# | The two curves | Diagnosis | Remedy |
# |:--|:--|:--|
# | are far apart | overfitting | more rows, or a stiffer model |
# | have met, above the floor | underfitting | better features; more rows will not help |

# %% [markdown] slideshow={"slide_type": "slide"}
# On real data we cannot draw new rows, and do not know the floor. `ll.learning_curve` trains on
# ever larger parts of the rows that we have, and validates on others. With `prepare`, each part
# gets its own vocabulary. **Your turn:** would more reviews help?

# %%
reviews = ll.data.review_sentences()
counts, model = ll.WordCounts(), ll.LogisticRegression(l2=0.5)  # l2 as in lecture 01
table = ll.learning_curve(model, reviews.text, reviews.sentiment, [100, 500, 2300], prepare=counts)
review_curve = table.groupby("size")[["training_error", "validation_error"]].mean()
review_curve.T.map("{:.2f}".format)

# %% [markdown]
# <details><summary>Answer</summary>
#
# Yes: the errors are far apart, and the validation error is still falling.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Quality counts too
#
# Real labels contain slips, called **label noise**. Flip a share of the training labels at random,
# and measure the error on the clean validation rows:


# %%
def noisy_error(rows, degree, share, seed):
    X, y = synthetic.sample(rows, seed)
    flipped = np.random.default_rng(seed + 100).random(rows) < share
    return errors(X, np.where(flipped, -y, y), degree)[1]


noise = {}
for rows, degree in [(60, 2), (60, 20), (1000, 20)]:
    runs = [[noisy_error(rows, degree, share, seed) for share in (0, 0.2)] for seed in range(10)]
    clean, noisy = noise[rows, degree] = np.mean(runs, axis=0)
    print(f"{rows:4} rows, degree {degree:2}: {clean:.2f} if clean, {noisy:.2f} with 20% flipped")

# %% [markdown]
# The flexible model suffers most: it bends to fit the slips. More rows outvote *random* slips. They
# cannot mend labels that are all wrong in the same way, so look at your data.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Can theory tell us how many rows we need?
#
# In principle, yes. Here, without proof, is the Vapnik–Chervonenkis bound for a linear classifier
# with $v$ weights, trained on $n$ independent rows. For at least 95% of training sets,
#
# $$\text{error on new rows} - \text{training error} \;\le\;
# \sqrt{\frac{8}{n} \left( v \log \frac{2 e n}{v} + \log \frac{4}{0.05} \right)}.$$

# %%
n, v = np.array(sizes), 5  # degree 2
bound = np.sqrt(8 / n * (v * np.log(2 * np.e * n / v) + np.log(4 / 0.05)))
gap = curves[2][:, 1] - curves[2][:, 0]
gaps = pd.DataFrame({"rows": sizes, "bound": bound, "measured gap": gap})
gaps.set_index("rows").T.map("{:z.2f}".format)

# %% [markdown]
# The trend is right: more rows narrow the gap. But the bound is **loose**. Above 1 it says nothing,
# and on 3,000 rows it still allows 0.35. It must cover the worst population and *every* choice of
# weights at once. We have one population and one fit, so we measure on held-out rows.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** Degree 20 has a training error of 0, below the Bayes error. How is that possible?
#
# <details><summary>Answer</summary>
#
# The Bayes error is a floor for *new* rows. On the training rows the model has seen the labels,
# chance and all. A training error far below the floor means that it has memorised chance.
#
# </details>
#
# **2.** Your training error is 0.23 and your validation error is 0.24. Should you pay for ten times
# as many labels?
#
# <details><summary>Answer</summary>
#
# Not for this model: its curves have met, as they did for degree 1. Try richer features first. If
# that opens a gap, more rows will be worth having. If nothing helps, the floor may be near 0.23.
#
# </details>
#
# **3.** Degree 20 could have copied degree 2, with zeros for the other weights. Why did it not?
#
# <details><summary>Answer</summary>
#
# We asked for the weights that make the *training* labels most probable, and the wild ones do that
# better. The search worked; we asked for the wrong thing. Lecture 06 changes what we ask for.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | | Underfitting | Overfitting |
# |:--|:--|:--|
# | Training error | high | low, even 0 |
# | Validation error | about the same | much higher |
# | Refit on new rows | the same mistake (bias) | a new mistake (variance) |
# | Weights | modest | often huge, so confidently wrong |
# | More rows | do not help | help |
#
# So which model do we trust? The one with the lower *validation* error: here degree 2, mistakes and
# all. But we seldom know the right features, and more rows cost money. Next we keep all 41 weights,
# and go after their size.
#
# **Next:** [06 · Regularization and tuning](06_regularization.ipynb) ·
# **Homework:** [4 · Regularization](homework/hw4_regularization.ipynb)
