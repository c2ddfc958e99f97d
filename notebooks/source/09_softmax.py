# %% [markdown] slideshow={"slide_type": "slide"}
# # 09 · Softmax
#
# A machine sorts letters by their handwritten postcodes. Each smudge of ink is one of ten digits,
# and our sigmoid knows only two answers.
#
# **How does a classifier share its belief among ten classes? And how much must we rebuild?**
#
# After this lecture you can
#
# - turn any number of scores into probabilities, without overflow;
# - derive the loss and its gradient, and find lectures 02 and 03 inside them;
# - train a model that reads digits, and see in its weights what it looks for.
#
# *About 30 minutes. You need lectures 03 and 07, and the matrix product.*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib.plots import softmax as plot
from lecture_lib.plots.metrics import confusion

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Three classes first
#
# We start with a problem that we can draw: name a penguin's species from two measurements. We
# write $k$ for the number of classes, here 3.

# %%
penguins = ll.data.penguins()
sizes = penguins[["bill_length_mm", "flipper_length_mm"]]
species = penguins["species"].to_numpy()
plot.penguins(sizes, species)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One column of labels per class
#
# The labels $\pm 1$ have run out. Instead we give each class $c$ a column, and set $Y_{ic} = 1$ if
# row $i$ belongs to it and $0$ if not. These are **one-hot labels**, an $n \times k$ matrix $Y$.
# Read a row as the probabilities that a perfect model would give.

# %%
classes = np.unique(species)
Y = (species[:, None] == classes).astype(float)  # (n, k)

print("same as the library's ll.one_hot:", np.array_equal(Y, ll.one_hot(species)))
pd.DataFrame(Y, index=species, columns=classes).iloc[[0, 200, 300]]

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One column of weights per class
#
# Each class also gets its own weights $w_c$, and so its own score $s_c = w_c^\top x$. Side by side,
# they form the $d \times k$ **weight matrix** $W$, where $d$ counts the constant feature too. Then
# $XW$ holds every score of every row. Here are weights picked by eye, for scaled features:

# %%
adelie = [0, -2, 0]  # the weights of the constant, the bill and the flipper
chinstrap = [-1, 2, -2]
gentoo = [0, 0, 1]
by_eye = np.column_stack([adelie, chinstrap, gentoo])  # (d, k)

x = np.array([1, -0.5, -1])  # our penguin: a shortish bill and short flippers
scores = x @ by_eye
scores

# %% [markdown]
# We predict the class with the largest score, Adelie. But how sure are we?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## From scores to probabilities
#
# Probabilities are positive and add up to 1. The exponential makes each score positive and keeps
# the order, and dividing by the total $Z$ does the rest. This is **softmax**:
#
# $$P(y = c \mid x) = \operatorname{softmax}(s)_c = \frac{e^{s_c}}{Z},
# \qquad Z = e^{s_1} + \dots + e^{s_k}.$$

# %%
powers = np.exp(scores)
p = powers / powers.sum()
plot.softmax_steps(scores, powers, p)

# %% [markdown] slideshow={"slide_type": "slide"}
# We add one dial: divide all the scores by a **temperature** $T > 0$ before the softmax.
#
# **Predict:** if all three scores rise by 2, what happens to the probabilities?
#
# **Try:** (1) Raise the scores by 2, one at a time. (2) Take $T$ to each end.

# %%
plot.softmax_explorer()

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** Raising one score takes probability from *both* other classes. Raising all
# three brings you back to the start, because a common amount $a$ cancels:
#
# $$\frac{e^{s_c + a}}{e^{s_1 + a} + \dots + e^{s_k + a}}
# = \frac{e^a \, e^{s_c}}{e^a \, (e^{s_1} + \dots + e^{s_k})} = \frac{e^{s_c}}{Z}.$$
#
# **Only the differences between scores matter.** We will use that again and again.
#
# A low temperature stretches the differences, and the largest score takes everything: softmax is a
# *soft* way to pick the *max*. A high one shrinks them, and every class gets about $1/k$. The
# likeliest class never changes. We train with $T = 1$; lecture 11 turns the dial to make generated
# text more or less predictable.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Stable softmax
#
# The scores (1000, 1000, 0) should give (½, ½, 0). But the largest float is about $e^{710}$, so the
# obvious code divides infinity by infinity and gets `nan`. Very negative scores give 0 / 0.

# %%
large = np.array([1000.0, 1000.0, 0.0])
with np.errstate(over="ignore", invalid="ignore"):  # we expect NumPy's warnings here
    print(np.exp(large) / np.exp(large).sum())

# %% [markdown]
# Only differences matter, so **subtract the largest score** from all of them. The largest power is
# then $e^0 = 1$. Nothing can overflow, and the total is at least 1.


# %%
def softmax(S):  # axis=-1 treats each row alone; keepdims lines the results up with the rows
    powers = np.exp(S - S.max(axis=-1, keepdims=True))
    return powers / powers.sum(axis=-1, keepdims=True)


S = np.array([large, large - 5000])
print(*softmax(S), "  same as the library's ll.softmax:", np.allclose(softmax(S), ll.softmax(S)))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## With two classes, softmax is the sigmoid
#
# Take $k = 2$ and subtract $s_1$ from both scores:
#
# $$P(y = 1 \mid x) = \frac{e^{s_1}}{e^{s_1} + e^{s_2}} = \frac{1}{1 + e^{-(s_1 - s_2)}}
# = \sigma(s_1 - s_2).$$
#
# So lecture 01's single $w$ was the difference of two columns all along. For any $k$, **one column
# is spare**. Subtract the last column from every column: it becomes zero, all the scores of a row
# shift by the same amount, and no probability changes. So fixing one class's weights at 0 loses
# nothing, unless we also penalise large weights, as lecture 06 does.

# %%
pair = np.array([3.0, 1.0])
print(f"softmax {softmax(pair)[0]:.4f}, sigmoid {ll.sigmoid(pair[0] - pair[1]):.4f}")

pinned = by_eye - by_eye[:, [-1]]  # Gentoo's weights are now 0
print("before", softmax(x @ by_eye).round(4), " after", softmax(x @ pinned).round(4))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The loss: cross-entropy
#
# Lecture 02 charged each row $-\log$ of the probability given to its true label. We keep that rule.
# If our penguin is an Adelie, it costs $-\log 0.665 = 0.41$. If it is a Chinstrap, it costs
# $-\log 0.245 = 1.41$.
#
# Let $P = \operatorname{softmax}(XW)$, so that $P_{ic}$ is the probability of class $c$ in row $i$.
# Multiplying by the one-hot $Y_{ic}$ keeps the true class's term and wipes out the others:
#
# $$-\ell(W) = -\sum_{i=1}^n \log P(y_i \mid x_i) = -\sum_{i=1}^n \sum_{c=1}^k Y_{ic} \log P_{ic}.$$
#
# This loss is the **categorical cross-entropy**. With $k = 2$ the inner sum has two terms, and it
# is lecture 02's binary cross-entropy, which is the logistic loss.

# %% [markdown] slideshow={"slide_type": "slide"}
# A tiny probability can round to 0, whose log is $-\infty$. So we take the log on paper. With
# $s_{ic}$ for row $i$'s scores and $Z_i$ for its total, $\log P_{ic} = s_{ic} - \log Z_i$. We shift
# the scores as before, and try it on `by_eye`, with three quarters of the penguins for training.


# %%
def cross_entropy(W, X, Y):
    S = X @ W  # (n, k)
    S = S - S.max(axis=1, keepdims=True)
    log_P = S - np.log(np.exp(S).sum(axis=1, keepdims=True))
    return -(Y * log_P).sum()


train, test = ll.split(species, (0.75, 0.25))
scaler = ll.Scaler().fit(sizes.iloc[train])
X, Y_train = ll.add_constant(scaler.transform(sizes.iloc[train])), Y[train]
loss = cross_entropy(by_eye, X, Y_train)
print(f"loss {loss:.2f}, the library's ll.cross_entropy {ll.cross_entropy(by_eye, X, Y_train):.2f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The gradient, from the loss back to the scores
#
# Take one row, and drop the index $i$. Put $\log P_c = s_c - \log Z$ into its loss. The $Y_c$ add
# up to 1, so $\log Z$ comes out exactly once:
#
# $$\text{loss} = -\sum_c Y_c \, (s_c - \log Z) = \log Z - (Y_1 s_1 + \dots + Y_k s_k).$$
#
# Now pick one score $s_c$ and differentiate with respect to it. Only one term of
# $Z = e^{s_1} + \dots + e^{s_k}$ holds it, so by the chain rule
#
# $$\frac{\partial \log Z}{\partial s_c} = \frac{1}{Z} \, \frac{\partial Z}{\partial s_c}
# = \frac{e^{s_c}}{Z} = P_c.$$
#
# In the bracket, too, only one term holds $s_c$, and its slope is $Y_c$. Together:
#
# $$\frac{\partial \, \text{loss}}{\partial s_c} = P_c - Y_c.$$

# %% [markdown] slideshow={"slide_type": "slide"}
# The slope is **predicted minus observed**. Suppose that our penguin is really a Chinstrap:

# %%
plot.gradient_steps(p, np.array([0, 1, 0]))

# %% [markdown]
# To lower the loss we step *against* the slope. That raises the true class's score and lowers each
# of the others, in proportion to the model's belief in it. Adelie is pushed down hard, and Gentoo
# hardly at all.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The gradient, from the scores back to the weights
#
# In row $i$, the weight $W_{jc}$ appears only in the score $s_{ic}$, where it multiplies the
# feature $x_{ij}$. So $\partial s_{ic} / \partial W_{jc} = x_{ij}$. Use the chain rule again and
# add up the rows. That sum is a matrix product:
#
# $$\frac{\partial (-\ell)}{\partial W_{jc}} = \sum_{i=1}^n x_{ij} \, (P_{ic} - Y_{ic}),
# \qquad\text{so}\qquad \nabla(-\ell) = X^\top (P - Y).$$


# %%
def loss_gradient(W, X, Y):
    return X.T @ (softmax(X @ W) - Y)  # (d, n) @ (n, k) has the shape of W


gradient = loss_gradient(by_eye, X, Y_train)
library = ll.cross_entropy_gradient(by_eye, X, Y_train)
print("same as the library's ll.cross_entropy_gradient:", np.allclose(gradient, library))

# %% [markdown]
# <details><summary>With two classes, this is lecture 03's gradient</summary>
#
# Lecture 03 found $\nabla \ell = \sum_i \sigma(-m_i) \, y_i \, x_i$, with the margin $m = y \, s$.
# Take two classes with weights $w$ and $0$, and look at the column of $y = +1$, where
# $P = \sigma(s)$:
#
# - if $y = +1$, then $Y - P = 1 - \sigma(s) = \sigma(-s)$;
# - if $y = -1$, then $Y - P = -\sigma(s)$.
#
# Both are $\sigma(-m) \, y$. Only the sign is new: 03 climbed $\ell$, and today we descend $-\ell$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Training is the same loop
#
# As with two classes, the loss is convex, so small steps downhill lead to the best weights. We
# *subtract* the gradient, because it is that of $-\ell$. The library's `LogisticRegression`
# switches to softmax when it sees more than two classes.

# %%
W, step_size = np.zeros((3, 3)), 0.005
for _ in range(10_000):
    slope = loss_gradient(W, X, Y_train)
    if np.abs(slope).max() <= 1e-3:
        break
    W = W - step_size * slope

penguin_model = ll.LogisticRegression().fit(X[:, 1:], species[train])  # adds its own constant
same = np.allclose(softmax(X @ W), penguin_model.predict_proba(X[:, 1:]), atol=1e-3)
print(f"loss {cross_entropy(W, X, Y_train):.2f}, against {loss:.2f} by eye")
print("same probabilities as the library's:", same)

# %% [markdown] slideshow={"slide_type": "slide"}
# Two classes tie where $(w_c - w_{c'})^\top x = 0$, which is a straight line. So this is still a
# linear classifier. It names 84 of the 86 test penguins correctly.


# %%
def species_probabilities(millimetres):
    return softmax(ll.add_constant(scaler.transform(millimetres)) @ W)


plot.regions(sizes.iloc[test], species[test], species_probabilities)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Ten classes: reading digits
#
# The features are the ink in each pixel, from 0 to 1. With the constant, $W$ is $65 \times 10$.
# Our training rows are separable, so we set `l2`, a penalty that keeps the weights small.

# %%
digits = ll.data.digits()
pixels, digit = digits.drop(columns="digit").to_numpy() / 16, digits["digit"].to_numpy()
seen, unseen = ll.split(digit, (0.75, 0.25))  # training and test rows

model = ll.LogisticRegression(l2=0.5).fit(pixels[seen], digit[seen])
print(f"test accuracy {model.score(pixels[unseen], digit[unseen]):.2f}")
plot.digit_examples(pixels, digit)

# %% [markdown] slideshow={"slide_type": "slide"}
# A class has one weight per pixel, so we can draw its column as a picture. It is a stencil: 0 wants
# a ring and objects to ink in the middle. The others look less like their digits, because a weight
# says what sets a digit *apart from its rivals*, not what it looks like.

# %%
plot.weight_images(model.coef_.T)  # coef_ has a row per class, as in scikit-learn

# %% [markdown] slideshow={"slide_type": "slide"}
# Accuracy does not say *which* digits go wrong. Lecture 07's confusion matrix does. The 8 is missed
# most often here, but with only 14 mistakes in all, another split could name another digit.

# %%
matrix = ll.confusion_matrix(digit[unseen], model.predict(pixels[unseen]))
confusion(matrix, "The few mistakes are scattered over many pairs of digits")

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are the test digits, from the hardest to the easiest.
#
# **Predict:** you could still read a digit moved sideways by one pixel. Can the model?
#
# **Try:** (1) Step through the first 20 pictures, then jump to the middle. (2) Shift the pictures,
# and watch the accuracy.

# %%
plot.digit_explorer(pixels[unseen], digit[unseen], model.predict_proba)

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** The model usually knows when it is in trouble. On a typical mistake it gives
# its answer a probability of about 0.5, against 0.97 on a typical success. So a sorting machine
# can pass its doubtful letters to a person.
#
# But a shift of one pixel brings the accuracy down from 0.97 to 0.41. Each weight is tied to one
# pixel, so the ink now misses the stencil. Softmax is not to blame; the features are. A neural
# network for images learns a better $h(x)$, and then ends in the very softmax that you wrote today.
#
# ## Questions for the room
#
# **1.** You start training on digits from $W = 0$. What should the loss per row be?
#
# <details><summary>Answer</summary>
#
# All scores are equal, so every class gets 1/10 and every row costs $\log 10 = 2.30$. If your code
# prints anything else at the first step, it has a bug.
#
# </details>
#
# **2.** Two correct programs fit the penguins without a penalty and print different weights. How?
#
# <details><summary>Answer</summary>
#
# Adding one vector to every column of $W$ changes no probability, so many matrices are equally
# good. Compare probabilities, as we did. Lecture 06's L2 penalty breaks the tie: it picks the
# smallest matrix, in which each feature's weights add up to 0 over the classes. That is also why,
# with a penalty, fixing one column at 0 *does* change the model.
#
# </details>
#
# **3.** You show the digit model a blank picture. Can it answer "none of these"?
#
# <details><summary>Answer</summary>
#
# No. The ten probabilities add up to 1 whatever the input, and here the intercepts alone share
# them out. Softmax assumes that exactly one class is right. Lecture 10 drops that assumption.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | | Two classes | $k$ classes |
# |:--|:--|:--|
# | Label | $y = \pm 1$ | A one-hot row of $Y$ |
# | Weights | A vector $w$ | A $d \times k$ matrix $W$ |
# | Probability | $\sigma(s)$ | $e^{s_c} / Z$, after subtracting the largest score |
# | Loss $-\ell$ | $-\sum_i \log \sigma(m_i)$ | $-\sum_i \sum_c Y_{ic} \log P_{ic}$ |
# | Its gradient | $-\sum_i \sigma(-m_i) \, y_i \, x_i$ | $X^\top (P - Y)$ |
#
# We rebuilt one step, from scores to probabilities. Two classes are just the case $k = 2$.
#
# **Next:** [10 · Choosing the output](10_outputs.ipynb) ·
# **Homework:** [6 · Softmax](homework/hw6_softmax.ipynb), which also needs lecture 11
