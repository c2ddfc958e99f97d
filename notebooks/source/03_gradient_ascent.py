# %% [markdown] slideshow={"slide_type": "slide"}
# # 03 · Gradient ascent
#
# **Nobody tells the program that "great" is praise. How does it find a good weight for each of
# nearly 4,000 words?**
#
# After this lecture you can
#
# - derive the gradient of the log-likelihood, and check it numerically;
# - write the loop that trains a classifier, and decide when it should stop;
# - measure honestly how good the result is.
#
# *About 30 minutes. You need lecture 02, derivatives and the chain rule.*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib.plots import ascent as plot

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A problem small enough to see
#
# Before 4,000 weights, two. We tell Chinstrap penguins ($y = +1$) from Adélie penguins ($y = -1$)
# by the length of their flippers and their body mass.

# %%
penguins = ll.data.penguins().query("species != 'Gentoo'").groupby("species").head(68)
X = ll.Scaler().fit_transform(penguins[["flipper_length_mm", "body_mass_g"]])
y = np.where(penguins["species"] == "Chinstrap", 1, -1)
X.shape

# %% [markdown]
# `Scaler` changes the units, so that each feature has average 0 and a typical size of 1. Lecture 04
# shows why that matters. With features centred like this, and 68 birds of each species, the
# intercept would be close to 0, so we leave it out.
#
# **Training** means finding the weights with the largest log-likelihood,
#
# $$\ell(w) = \sum_{i=1}^{n} \log \sigma(m_i), \qquad m_i = y_i \, w^\top x_i.$$

# %% [markdown] slideshow={"slide_type": "slide"}
# Every pair of weights has a height $\ell(w)$, so $\ell$ is a hill. The right-hand picture is its
# map: each **contour** joins weights of equal height, and darker is higher. (We draw extra contours
# near the top.) With 4,000 weights nobody can draw the map. We are on the hill in fog, and can feel
# only the slope under our feet.

# %%
plot.data_and_hill(X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The gradient
#
# Nudge the weight $w_j$ and hold the others still. The slope that you feel is the **partial
# derivative** $\partial \ell / \partial w_j$. The vector of all these slopes is the **gradient**,
# $\nabla \ell(w)$. A small move $\delta$ changes the height by about $\nabla \ell^\top \delta$:
# each slope times its part of the move. For moves of one length, that dot product is largest when
# $\delta$ points along $\nabla \ell$. So the gradient is the **direction of steepest ascent**.

# %%
plot.arrows(X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Deriving the gradient
#
# A weight changes the margins, and the margins change $\ell$. We take one link at a time.
#
# **1. How a row's term depends on its margin.** The term is $\log \sigma(m) = -\log(1 + e^{-m})$.
# Differentiate, then multiply above and below by $e^m$:
#
# $$\frac{d}{dm} \log \sigma(m) = -\frac{-e^{-m}}{1 + e^{-m}} = \frac{1}{e^{m} + 1} = \sigma(-m).$$
#
# **2. How the margin depends on a weight.** Write $x_{ij}$ for feature $j$ of row $i$. Only one
# term of $m_i = y_i (w_1 x_{i1} + w_2 x_{i2} + \dots)$ holds $w_j$, so
# $\partial m_i / \partial w_j = y_i \, x_{ij}$.
#
# **3. Multiply the two** (the chain rule), **and add up the rows:**
#
# $$\frac{\partial \ell}{\partial w_j} = \sum_{i=1}^{n} \sigma(-m_i)\, y_i \, x_{ij},
# \qquad\text{or for all } j \text{ at once,}\qquad
# \nabla \ell(w) = \sum_{i=1}^{n} \sigma(-m_i)\, y_i \, x_i.$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What the formula says
#
# Each row pulls the weights in the direction $y_i x_i$, which raises its own margin. It pulls with
# strength $\sigma(-m_i)$, the probability that the model gives to the *wrong* label.
#
# | The row is | Margin | Strength of its pull |
# |:--|--:|--:|
# | confidently right | 3 | 0.05 |
# | on the boundary | 0 | 0.50 |
# | confidently wrong | −3 | 0.95 |
#
# **The model learns from the rows that surprise it.** In NumPy, `X.T @` does the sum over the rows.


# %%
def gradient(w, X, y):
    margins = y * (X @ w)  # (n,)
    return X.T @ (y * ll.sigmoid(-margins))  # one slope for each weight


# %% [markdown] slideshow={"slide_type": "slide"}
# ## Check it
#
# A lost minus sign raises no error; it just trains badly. So test every gradient that you derive
# against the meaning of a slope, rise over run. Let $\varepsilon$ be tiny, and let the vector $e_j$
# be 1 in place $j$ and 0 elsewhere:
#
# $$\frac{\partial \ell}{\partial w_j} \approx
# \frac{\ell(w + \varepsilon e_j) - \ell(w - \varepsilon e_j)}{2 \varepsilon}.$$

# %%
w, epsilon = np.array([0.5, -1.0]), 1e-5
rises = [
    ll.log_likelihood(w + nudge, X, y) - ll.log_likelihood(w - nudge, X, y)
    for nudge in epsilon * np.eye(2)
]
numerical = np.array(rises) / (2 * epsilon)

print("rise over run:", numerical.round(4), "  our formula:", gradient(w, X, y).round(4))
print("same as the library's ll.gradient:", np.allclose(gradient(w, X, y), ll.gradient(w, X, y)))

# %% [markdown]
# The check computes $\ell$ twice for every weight: fine as a test, far too slow for training.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why climb, and not solve?
#
# At the top the ground is flat: $\nabla \ell(w) = 0$. But $w$ sits inside a different sigmoid for
# every row, and in general no algebra gets it out: there is **no closed form**. So we climb.
#
# Luckily $\ell$ is **smooth**, with a gradient everywhere, and **concave**: along any straight
# line, its slope never increases. So there is no false summit. Flat ground is the very top.
#
# <details><summary>Why it is concave</summary>
#
# 1. One row's term has slope $\sigma(-m)$, which decreases as $m$ grows. So it is concave in $m$.
# 2. Walk along any straight line of weights, and each margin changes at a steady rate. So each term
#    is concave along that line too.
# 3. If no term's slope increases, neither does the slope of their sum.
#
# </details>

# %%
plot.concave_or_not()

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The algorithm
#
# **Gradient ascent** starts at $w = 0$ and repeats $\;w \leftarrow w + \eta \, \nabla \ell(w)$ for
# steps $t = 1, 2, \dots$ The number $\eta$ ("eta") is the **step size**, also called the learning
# rate. We stop when no slope exceeds a small **tolerance**, and say that the run has **converged**.
# In case that never happens, we also limit the steps.


# %%
def gradient_ascent(X, y, step_size, steps=1000, tolerance=1e-4):
    w = np.zeros(X.shape[1])
    history = [w]
    for _ in range(steps):
        slope = gradient(w, X, y)
        if np.abs(slope).max() <= tolerance:
            break
        w = w + step_size * slope
        history.append(w)
    return np.array(history)


history = gradient_ascent(X, y, step_size=0.02)
print(f"stopped after {len(history) - 1} steps at w = {history[-1].round(2)}")

# %% [markdown]
# **Predict:** $\eta$ never changes. Will the steps all be the same length?

# %% [markdown] slideshow={"slide_type": "slide"}
# The dot on the left is the whole classifier in the middle, and its height is on the right.
#
# **Try:** (1) Go to step 0 and press play. (2) Watch the weight of mass, $w_2$, over the first five
# steps.

# %%
plot.climb_explorer(history, X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** The steps shrink by themselves, because each is $\eta$ times a slope and the
# hill flattens. The first ten steps gain 99% of the height; the other 71 polish.
#
# The steepest way up is not the straight way to the top. At first $w_2$ goes *up*, since our
# Chinstraps are a little heavier on average. Then it turns negative: of two birds with the *same*
# flippers, the lighter is more likely a Chinstrap.
#
# ## Gradient descent is the same thing
#
# Turn the hill upside down and you get the loss $-\ell$, a bowl. Such a shape is called **convex**.
# **Gradient descent** walks down it by *subtracting* $\eta$ times the loss's gradient. That
# gradient is $-\nabla \ell$, so the steps are exactly ours.
#
# The library has our loop too, and also says how the run ended.

# %%
run = ll.gradient_ascent(X, y, step_size=0.02)
print(run, "  same path as ours:", np.allclose(run.weights, history))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Back to the reviews: three sets of rows
#
# A model can look good on the rows it learnt from just by memorising them. We care about new rows,
# so before anything else we shuffle the examples and put some aside.
#
# | Set | Share | Used to |
# |:--|--:|:--|
# | **Training** | 60% | learn the weights, and the vocabulary |
# | **Validation** | 20% | make our own choices, such as how long to train |
# | **Test** | 20% | measure the final model, once |

# %%
sentences = ll.data.review_sentences()
texts = sentences["text"].to_numpy()
labels = np.where(sentences["sentiment"] == "positive", 1, -1)

train, validation, test = ll.split(labels)  # row numbers
y_train, y_validation, y_test = labels[train], labels[validation], labels[test]
len(train), len(validation), len(test)

# %% [markdown] slideshow={"slide_type": "slide"}
# Each word of the training sentences is a feature, and `add_constant` puts the 1 for the intercept
# in front. Nearly all the counts are 0, so $X$ is stored as a **sparse** matrix, which keeps only
# the others. `X @ w` works as before, and skips the zeros.

# %%
counter = ll.WordCounts().fit(texts[train])
X_train, X_validation, X_test = (
    ll.add_constant(counter.transform(texts[rows])) for rows in (train, validation, test)
)
n, width = X_train.shape
print(f"{n} rows, {width} weights; {X_train.nnz / (n * width):.1%} of the entries are not zero")

# %% [markdown]
# **Accuracy** is the share of rows that we get right: 1 minus the error. The figure to beat comes
# from ignoring the text and always predicting the **majority class**, the commoner training label.


# %%
def accuracy(w, X, y):
    return np.mean(np.where(X @ w > 0, 1, -1) == y)


majority = 1 if y_train.mean() > 0 else -1
baseline = np.mean(y_validation == majority)
print(f"accuracy of the majority class: {baseline:.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## This hill has no top
#
# Suppose a word occurs only in positive sentences. Every term of its slope,
# $\sum_i \sigma(-m_i)\, y_i \, x_{ij}$, is then positive or zero, whatever the weights. Raising its
# weight *always* helps. As with the separable rows of lecture 02, no finite MLE exists.

# %%
in_positive = X_train[y_train == 1].sum(axis=0)[1:] > 0  # [1:] skips the constant
in_negative = X_train[y_train == -1].sum(axis=0)[1:] > 0
one_sided = np.mean(in_positive != in_negative)
print(f"{one_sided:.0%} of the words occur in one class only")

# %% [markdown]
# Most of those were seen just once. There is no top to wait for, so we run a fixed number of steps.
# Lecture 05 looks at the harm that ever larger weights do, and lecture 06 gives the hill a top.

# %%
review_run = ll.gradient_ascent(X_train, y_train, step_size=0.001, steps=3000)
review_run

# %% [markdown] slideshow={"slide_type": "slide"}
# The model gets nearly all of its training rows right, but only four in five of the validation
# rows. Of the stops that we try, the last does best on those, so we keep its weights.

# %%
stops = np.array([3, 10, 30, 100, 300, 1000, 3000])
snapshots = review_run.weights[stops]
on_train = np.array([accuracy(w, X_train, y_train) for w in snapshots])
on_validation = np.array([accuracy(w, X_validation, y_validation) for w in snapshots])
plot.accuracies(stops, on_train, on_validation, baseline)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What it learnt
#
# From counts and labels alone, the loop has worked out that "great" is praise. It has also picked
# up accidents of our sample, such as "then".

# %%
best_stop = stops[on_validation.argmax()]
w_best = review_run.weights[best_stop]
word_weights = pd.Series(w_best[1:], index=counter.vocabulary_)
plot.strongest_words(word_weights)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One look at the test set
#
# We chose those weights *because* they did well on the validation rows, so that score could
# flatter them. The test rows have had no say in anything.

# %%
test_accuracy = accuracy(w_best, X_test, y_test)
print(f"chosen: {best_stop} steps, with validation accuracy {on_validation.max():.2f}")
print(f"test accuracy {test_accuracy:.2f}, majority class {np.mean(y_test == majority):.2f}")

# %% [markdown]
# The two agree, and the test accuracy is the number to report, with the majority class beside it.
# It comes from about 600 sentences, so another split would move it by a few hundredths.
#
# If we now went back, changed something and looked again, the test set would become a second
# validation set, and we would have no honest number left.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## When there are too many rows
#
# Every step reads all $n$ rows, which hurts when $n$ is a billion. But the gradient is a sum, and a
# sum can be estimated from a sample, like an opinion poll. Take a random **mini-batch** of $b$ rows
# and multiply its gradient by $n / b$. The result is noisy, but right on average. This is
# **stochastic gradient ascent**, and one pass through all the rows is an **epoch**. Here is one:

# %%
shuffled = np.random.default_rng(0).permutation(n)
w = np.zeros(width)
for first in range(0, n, 100):  # 18 batches
    rows = shuffled[first : first + 100]
    w = w + 0.001 * n / len(rows) * gradient(w, X_train[rows], y_train[rows])

library = ll.gradient_ascent(X_train, y_train, 0.001, steps=18, batch_size=100)
print("same as the library's batch_size=100:", np.allclose(w, library.w))
print(f"mini-batches,  epoch  1: ℓ = {ll.log_likelihood(w, X_train, y_train):.0f}")
for epochs in [1, 18]:
    print(f"full gradient, epoch {epochs:2}: ℓ = {review_run.objective[epochs]:.0f}")

# %% [markdown]
# Eighteen rough steps climb about as far as 18 exact ones, and read an eighteenth as many rows.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** There is one row, with the single feature $x = 1$ and $y = +1$. Where does one step with
# $\eta = 1$ take $w = 0$? Is the next step longer or shorter?
#
# <details><summary>Answer</summary>
#
# The margin is 0, so the gradient is $\sigma(0) \cdot 1 \cdot 1 = 0.5$ and $w$ becomes 0.5. The
# next step is $\sigma(-0.5) = 0.38$. The steps keep shrinking but never reach 0, because a single
# row is separable and its hill has no top.
#
# </details>
#
# **2.** Would the penguins get better weights if we tried many starting points?
#
# <details><summary>Answer</summary>
#
# No. The hill is concave, so every run that converges ends at the same height, and here at the same
# weights. The start changes only how long it takes.
#
# </details>
#
# **3.** With mini-batches, will the weights come to rest at the top of the penguins' hill?
#
# <details><summary>Answer</summary>
#
# No. At the top the pulls of *all* the rows cancel, but those of a sample do not, so the weights
# keep jittering around it. The steps must shrink, as they will in lecture 04.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | Idea | Formula | Remember |
# |:--|:--|:--|
# | Gradient | $\nabla \ell = \sum_i \sigma(-m_i)\, y_i \, x_i$ | Surprising rows pull hardest |
# | Gradient ascent | $w \leftarrow w + \eta \, \nabla \ell(w)$ | Stop when it is flat |
# | Concave | the slope never increases | No false summit, but perhaps no summit |
# | Three sets | training, validation, test | Learn, choose, and report once |
# | Mini-batch | $\frac{n}{b} \times$ the gradient of $b$ rows | Rough steps, but many more |
#
# That is how 4,000 weights are found: each feels its own slope, and all move at once. But we used
# $\eta = 0.02$ for the penguins and $0.001$ for the reviews, and never said why.
#
# **Next:** [04 · Choosing the step size](04_step_size.ipynb) ·
# **Homework:** [2 · Likelihood](homework/hw2_likelihood.ipynb)
