# %% [markdown] slideshow={"slide_type": "slide"}
# # 02 · Likelihood
#
# **Two sets of weights both get every review right. Is one of them better?**
#
# A program that is to choose weights needs one number that says how good they are. The obvious
# number is the share of mistakes. Today we see what it is good for, and why we train on another.
#
# After this lecture you can
#
# - say what the best possible classifier is, and why even it makes mistakes;
# - compute the likelihood of a set of weights, and say why we take its logarithm;
# - recognise the same idea under the names logistic loss and cross-entropy.
#
# *Two parts of about 30 minutes. You need lecture 01, and averages weighted by probabilities.*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib.plots import likelihood as plot
from lecture_lib.plots.pipeline import pipeline

# %% [markdown] slideshow={"slide_type": "slide"}
# # Part 1 · What should a classifier aim for?
#
# To judge weights we need **examples**: inputs whose true labels we know. We have $n$ of them, and
# $i$ counts through them.
#
# From here on the features are already worked out, so we stop writing $h$. The vector $x_i$ holds
# the *features* of example $i$, with the constant 1 if there is one, and its score is $w^\top x_i$.

# %%
pipeline("labels", "likelihood")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Four reviews, three candidates
#
# The matrix $X$ stacks the examples, one $x_i$ to a **row**, so `X @ w` gives all the scores at
# once. We do without the intercept for now, so there are only two weights.

# %%
X = np.array([[2, 1], [0, 2], [3, 3], [4, 1]])  # columns: #awesome, #awful
y = np.array([+1, -1, -1, +1])

candidates = {"A": np.array([1, -1.5]), "B": np.array([1, -1.1]), "C": np.array([1, -0.5])}
scores = {f"score by {name}": X @ w for name, w in candidates.items()}
pd.DataFrame({"#awesome": X[:, 0], "#awful": X[:, 1], "y": y, **scores}).round(1)

# %% [markdown]
# Compare the sign of each score with $y$. Which candidate would you pick?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Counting mistakes
#
# A **loss** is the price of one prediction. The **0-1 loss** charges 1 for a wrong label and 0 for
# a right one. Its average over the rows is the **error**:
#
# $$\text{error}(w) = \frac{1}{n} \sum_{i=1}^{n} [\hat y_i \ne y_i],
# \qquad [\,\cdot\,] \text{ is 1 if true and 0 if false.}$$


# %%
def error(w, X, y):
    predictions = np.where(X @ w > 0, 1, -1)
    return np.mean(predictions != y)


for name, w in candidates.items():
    print(f"{name}: error {error(w, X, y):.2f}")

# %% [markdown]
# C is out. But the error cannot choose between A and B, although B only scrapes through on the
# review with three of each word. We come back to them in part 2.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The reviews we have not seen
#
# What we really want is few mistakes on *future* reviews. Think of every review as a random draw
# from a **population**. In real life nobody knows the population, so let us make one up. Each word
# occurs 0 to 4 times, which gives 25 kinds of review $x$. We also decide how common
# each kind is, and how often its writer is happy.

# %%
kinds = np.array([[awesome, awful] for awesome in range(5) for awful in range(5)])
how_often = [0.3, 0.3, 0.2, 0.1, 0.1]  # a word occurs 0, 1, 2, 3 or 4 times
share = np.array([how_often[awesome] * how_often[awful] for awesome, awful in kinds])  # P(x)
true_w = np.array([1, -1.5])
p_happy = ll.sigmoid(kinds @ true_w)  # P(y = +1 | x)

# %% [markdown]
# To draw an example, first draw its kind with probability $P(x)$. Then toss a bent coin for its
# label, which comes up $+1$ with probability $P(y = +1 \mid x)$.


# %%
def draw(n, seed=0):
    rng = np.random.default_rng(seed)
    kind = rng.choice(25, size=n, p=share)
    return kinds[kind], np.where(rng.random(n) < p_happy[kind], 1, -1)


# %% [markdown] slideshow={"slide_type": "slide"}
# Here is the whole population. Find the reviews with two "awesome" and one "awful": they are 6% of
# all reviews, and 62% of those who write them are happy. **The same features can come with either
# label**, because two counts do not tell the whole story of a meal.

# %%
plot.population(kinds, share, p_happy)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The expected loss
#
# How often is a classifier wrong on a fresh draw? Suppose there were just two kinds. One makes up
# 80% of reviews, and we get 10% of those wrong; the other makes up 20%, and we get 40% wrong. In
# all we get $0.8 \times 0.1 + 0.2 \times 0.4 = 16\%$ wrong.
#
# In general, the **expected 0-1 loss**, written $\mathbb{E}[\text{loss}]$, weighs each pair
# $(x, y)$ by its probability, $P(x)\,P(y \mid x)$. The factor $P(x)$ does not depend on $y$, so it
# moves out of the inner sum:
#
# $$\mathbb{E}[\text{loss}] = \sum_x \sum_y P(x)\, P(y \mid x)\, [\hat y(x) \ne y]
# = \sum_x P(x) \underbrace{\sum_y P(y \mid x)\, [\hat y(x) \ne y]}
# _{\text{chance of a mistake on } x}.$$
#
# So: average within each kind, then average those averages. This is the **tower rule**, and it
# holds for any quantity. The inner $\mathbb{E}$ holds $x$ fixed, and the outer one runs over $x$:
#
# $$\mathbb{E}[\text{loss}] = \mathbb{E}_x\big[\, \mathbb{E}[\text{loss} \mid x] \,\big].$$

# %% [markdown] slideshow={"slide_type": "slide"}
# If we predict $+1$ for a kind, we are wrong whenever its writer is unhappy, and the other way
# round. That is the inner average, and `share @` is the outer one. A large sample should agree.


# %%
def expected_loss(predictions):  # one prediction for each of the 25 kinds
    mistake = np.where(predictions == 1, 1 - p_happy, p_happy)  # E[loss | x]
    return share @ mistake


X_huge, y_huge = draw(200_000)
for name, w in candidates.items():
    exact = expected_loss(np.where(kinds @ w > 0, 1, -1))
    print(f"{name}: tower rule {exact:.3f}, error on 200,000 draws {error(w, X_huge, y_huge):.3f}")

# %% [markdown]
# They agree, but for the luck of the draw: the error on many fresh rows estimates the expected
# loss. How low could that go?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The best possible classifier
#
# The tower rule has one term for each $x$, and our prediction for one $x$ touches no other term.
# So we can make each term as small as possible by itself.
#
# Take the kind that is 62% happy. Predict $+1$ and we are wrong 38% of the time; predict $-1$ and
# it is 62%. Always **predict the more probable label**. That rule is the **Bayes-optimal
# classifier**, and its expected loss is the **Bayes error**:
#
# $$\text{Bayes error} = \sum_x P(x) \min\big(P(y = +1 \mid x),\; P(y = -1 \mid x)\big).$$

# %%
bayes_predictions = np.where(p_happy > 0.5, 1, -1)
bayes_error = expected_loss(bayes_predictions)
print(f"Bayes error {bayes_error:.3f}")

# %% [markdown]
# No classifier that sees only these two counts can do better, with any amount of data. (A is as
# good, because it happens to have the population's own weights.) And the rule tells us what to
# learn: **if we knew $P(y \mid x)$, we would be done.**

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why not just count?
#
# We do not know $P(y \mid x)$, but we have examples. If ten of them have the features $x$, and
# seven of those are happy, guess 0.7. That is the **counting estimator**:
#
# $$P(y = +1 \mid x) \approx
# \frac{\text{rows with these features and } y = +1}{\text{rows with these features}}.$$


# %%
def count(x, X, y):
    alike = (x == X).all(axis=1)  # which rows have these features
    return np.sum(y[alike] == 1) / alike.sum() if alike.any() else np.nan  # 0/0


X_few, y_few = draw(60)
X_many, y_many = draw(5000)
from_few = np.array([count(x, X_few, y_few) for x in kinds])
from_many = np.array([count(x, X_many, y_many) for x in kinds])

# %% [markdown] slideshow={"slide_type": "slide"}
# With 5,000 rows the counts are close to the true table. With 60, some kinds never turn up, and
# the estimate is **0/0**. A kind seen once gets 0 or 1: complete certainty, from one diner. And no
# cell learns anything from the cell next to it.

# %%
plot.counting(kinds, {"60 rows leave holes": from_few, "5,000 rows fill them": from_many})

# %% [markdown] slideshow={"slide_type": "slide"}
# More data cured that because there were only 25 kinds. With a real vocabulary, nearly every
# sentence is a kind of its own. Let us count on half of the real review sentences, and see for how
# many of the others we have an answer.

# %%
texts = ll.data.review_sentences()["text"]
real_kinds = [tuple(sorted(ll.tokenize(text))) for text in texts]  # the words, order forgotten

seen = set(real_kinds[::2])  # every second sentence
unseen = np.mean([kind not in seen for kind in real_kinds[1::2]])
print(f"The counting estimator says 0/0 for {unseen:.1%} of the new sentences.")

# %% [markdown]
# We need a **model**: a formula with a few weights that all kinds share, so that what one review
# teaches about "awful" carries over to every other. We have one, $\sigma(w^\top x)$. The question
# is how to choose $w$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why not minimise the error?
#
# Take the 60 reviews, hold the weight of "awesome" at 1, and vary the other. A small change in a
# weight usually flips no prediction, so the error stays put. Its slope is zero wherever it has one,
# and **gives no hint which way to go**. With one weight we can try every value. With 1,000 weights,
# even two values of each would make $2^{1000}$ trials.

# %%
plot.staircase(error, X_few, y_few)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** A kind of review is 70% happy. Would it be better to predict $+1$ at random 70% of the
# time, than always?
#
# <details><summary>Answer</summary>
#
# No. The coin that we toss knows nothing of the diner's, so we would be wrong
# $0.7 \times 0.3 + 0.3 \times 0.7 = 42\%$ of the time. Always saying $+1$ is wrong 30% of the time.
#
# </details>
#
# **2.** Can anything lower the Bayes error: more rows, a cleverer model, more features?
#
# <details><summary>Answer</summary>
#
# Only more features. The formula holds $P(x)$ and $P(y \mid x)$ and nothing else. A new feature can
# split one mixed kind into two purer ones.
#
# </details>
#
# **So far:** we want few mistakes, and $P(y \mid x)$ would give us the fewest. Counting cannot
# reach new inputs, and the error is too blunt to steer a model by.
#
# ## Break
#
# Part 2 can start a new class. Run the cells above first.

# %% [markdown] slideshow={"slide_type": "slide"}
# # Part 2 · How probable were the labels?
#
# Go back to ten reviews of one kind, seven of them happy. If each is happy with probability $p$,
# independently, then those ten labels had probability $p^7 (1 - p)^3$. Seen as a function of $p$,
# with the data held fixed, this is the **likelihood**. Its top is at the counting estimate.

# %%
p_grid = np.linspace(0, 1, 101)
plot.one_probability(p_grid, p_grid**7 * (1 - p_grid) ** 3)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The probability of one label
#
# The same idea can judge weights: **prefer those under which the labels we saw were probable.**
# Lecture 01 gave $P(y = +1 \mid x) = \sigma(s)$ and $P(y = -1 \mid x) = \sigma(-s)$. Since $y$ is
# $\pm 1$, one formula covers both:
#
# $$P(y_i \mid x_i) = \sigma(m_i), \qquad m_i = y_i \, w^\top x_i.$$
#
# The **margin** $m_i$ is the score, signed so that positive means right and negative means wrong.

# %%
w = candidates["A"]
margins = y * (X @ w)
probabilities = ll.sigmoid(margins)
pd.DataFrame({"y": y, "score": X @ w, "margin": margins, "P(y | x)": probabilities}).round(4)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The likelihood of the weights
#
# We assume that the rows are independent: one diner's mood tells us nothing about the next. Then
# the probability of *all* the labels is a product:
#
# $$\text{likelihood}(w) = \prod_{i=1}^{n} \sigma(y_i \, w^\top x_i).
# \qquad\text{For A: } 0.6225 \times 0.9526 \times 0.8176 \times 0.9241.$$


# %%
def likelihood(w, X, y):
    return ll.sigmoid(y * (X @ w)).prod()


for name, w in candidates.items():
    print(f"{name}: error {error(w, X, y):.2f}, likelihood {likelihood(w, X, y):.4f}")

# %% [markdown]
# That settles the opening question. **A is better than B**: neither makes a mistake, but the labels
# are more probable under A. The likelihood sees *how* right each prediction is.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why we take logarithms
#
# Every factor is below 1, so the product shrinks with every row. Watch it on our simulated reviews,
# with the very weights that made them:

# %%
for n in [10, 100, 1000, 5000]:
    factors = ll.sigmoid(y_many[:n] * (X_many[:n] @ true_w))
    print(f"{n:5} rows: product {factors.prod():<9.2g} sum of logs {np.log(factors).sum():7.1f}")

# %% [markdown]
# A float cannot hold a positive number below about $10^{-323}$, so the product **underflows** to
# exactly 0. Good weights and bad would then tie.
#
# The logarithm turns the product into a sum, $\log(ab) = \log a + \log b$, which stays a modest
# number. And since $\log$ is increasing, it ranks all weights in the same order as before.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The log-likelihood
#
# The log of the likelihood is the number that we will train on. We write it $\ell$:
#
# $$\ell(w) = \sum_{i=1}^{n} \log \sigma(m_i)
# = \sum_{i=1}^{n} \log \frac{1}{1 + e^{-m_i}} = -\sum_{i=1}^{n} \log\big(1 + e^{-m_i}\big).$$
#
# It is always negative, and closer to 0 is better. In code, `np.logaddexp(0, -m)` gives
# $\log(e^0 + e^{-m})$ safely, even when $e^{-m}$ itself is too large for a float.


# %%
def log_likelihood(w, X, y):
    margins = y * (X @ w)
    return -np.logaddexp(0, -margins).sum()


w = candidates["A"]
print(f"ℓ(A) = {log_likelihood(w, X, y):.4f}, and log 0.4480 = {np.log(likelihood(w, X, y)):.4f}")
print("same as the library's:", np.isclose(log_likelihood(w, X, y), ll.log_likelihood(w, X, y)))

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are the 60 reviews again, with both measures of the same weights.
#
# **Predict:** if you double both weights, what happens to the error? To $\ell$?
#
# **Try:** (1) Move "awful" from −3.8 to −3.2, and read the numbers. (2) Set "awful" to −1.8. Then
# double both weights: "awful" to −3.6 and "awesome" to 2.

# %%
plot.weights_explorer(error, log_likelihood, X_few, y_few)

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** The error sat still while $\ell$ rose at every step, so $\ell$ can lead us to
# its top. Doubling both weights left the error alone but lowered $\ell$: the mistakes became
# confident mistakes.
#
# ## Maximum likelihood
#
# The weights at the top are the **maximum likelihood estimate**, or **MLE**:
# $\hat w = \operatorname{argmax}_w \ell(w)$, "the $w$ at which $\ell$ is largest". With two weights
# we can try a whole grid.

# %%
grid = [np.array([a, b]) / 10 for a in range(31) for b in range(-30, 1)]
mle = max(grid, key=lambda w: log_likelihood(w, X_many, y_many))

print("the MLE from 5,000 rows:", mle, "  the population's weights:", true_w)
mle_loss = expected_loss(np.where(kinds @ mle > 0, 1, -1))
print(f"its expected loss: {mle_loss:.3f}   the Bayes error: {bayes_error:.3f}")

# %% [markdown]
# We never asked for few mistakes, yet got the fewest possible. That is because this population's
# $P(y \mid x)$ really is a sigmoid of a score. For real data it is only roughly so, and the MLE's
# error usually stays above the Bayes error.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Sometimes there is no top
#
# Is A the MLE for our four reviews? Multiply it by a number above 1, and see.

# %%
for factor in [1, 2, 5, 20]:
    print(f"{factor:2} × A: ℓ = {log_likelihood(factor * candidates['A'], X, y):.5f}")

# %% [markdown]
# Rows are **separable** if some weights give every one of them a positive margin. Scaling those
# weights up raises every margin, so $\ell$ creeps towards 0 for ever. Whatever weights you name,
# better ones exist: **there is no finite MLE**.
#
# So the four reviews can compare candidates, but cannot give us a best one. The simulated reviews
# can: any boundary gets some of them wrong, and scaling up makes those mistakes ever dearer.
# Lecture 05 returns to this.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The same thing as a loss
#
# To maximise $\ell$ is to minimise $-\ell$, which is a sum of one price for each row: the
# **logistic loss**,
#
# $$-\log \sigma(m) = \log\big(1 + e^{-m}\big).$$
#
# Like the 0-1 loss, it depends only on the margin. (A margin of exactly 0 is a tie; here we charge
# for it.)


# %%
def zero_one_loss(m):
    return np.where(m > 0, 0, 1)


def logistic_loss(m):
    return np.logaddexp(0, -m)


print(f"margin −1: 0-1 loss {zero_one_loss(-1)}, logistic loss {logistic_loss(-1):.4f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One more name: cross-entropy
#
# Many books and libraries label the classes 1 and 0. Call that label $z$: then $z = (y + 1)/2$, and
# $y = 2z - 1$. With $p = \sigma(s)$, a row costs $-\log p$ if $z = 1$, and $-\log(1 - p)$ if
# $z = 0$. Using $z$ as a switch puts both in one formula, the **binary cross-entropy**:
#
# $$-\ell(w) = -\sum_{i=1}^{n} \Big( z_i \log p_i + (1 - z_i) \log(1 - p_i) \Big).$$

# %%
z, p = (y + 1) / 2, ll.sigmoid(X @ candidates["A"])
cross_entropy = -np.sum(z * np.log(p) + (1 - z) * np.log(1 - p))
print(f"cross-entropy {cross_entropy:.4f}, logistic loss {logistic_loss(margins).sum():.4f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why not fit a line to the labels?
#
# Any probability model gives a loss: minus the log of its probability. Regression usually assumes
# that $y$ is the score $s$ plus bell-shaped, or **Gaussian**, noise. With a spread of 1, its
# density is
#
# $$\frac{1}{\sqrt{2\pi}}\, e^{-(y - s)^2 / 2}, \qquad\text{and minus its log is}\qquad
# \tfrac12 (y - s)^2 + \text{a constant}.$$
#
# So for that model, maximum likelihood means **least squares**: minimise the sum of the **squared
# loss** $(y - s)^2$. Since $y^2 = 1$, we can write it with the margin too:
#
# $$(y - s)^2 = y^2 (y - s)^2 = (y^2 - ys)^2 = (1 - m)^2.$$
#
# Already the model looks wrong. It expects labels such as 0.3 and 7, which never occur, and its
# score is no probability.
#
# **Predict:** a wrong row, with margin −2, has squared loss 9. Can a *right* row cost as much?

# %% [markdown] slideshow={"slide_type": "slide"}
# **Try:** (1) Move the margin from 1 up to 4. (2) Move it from −2 to −3 to −4, and see how much
# each step adds.


# %%
def squared_loss(m):
    return (1 - m) ** 2


plot.losses_explorer(zero_one_loss, logistic_loss, squared_loss)

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** The squared loss charges 9 for a margin of 4, as much as for a margin of −2.
# The 0-1 loss is flat on both sides. The logistic loss fades to nothing on the right, and on the
# left it adds about 1 for each step, so a wrong row always has a slope to follow.
#
# ## Does that do any harm?
#
# Take 16 made-up reviews with one feature, the number of words of praise, and an intercept. Then
# add four fans, who pile on the praise and are happy. They are the easiest cases there could be, so
# they ought to change nothing. NumPy's `lstsq` finds the weights with the least squared loss.

# %%
unhappy, happy, fans = [0, 0, 1, 1, 2, 2, 2, 3], [2, 3, 3, 3, 4, 4, 5, 5], [18, 20, 22, 24]
praise = np.array(unhappy + happy + fans)
mood = np.array([-1] * 8 + [+1] * 12)
rows = ll.add_constant(praise[:, None])  # each row is (1, praise)

without_fans = np.linalg.lstsq(rows[:16], mood[:16])[0]
with_fans = np.linalg.lstsq(rows, mood)[0]
for name, w in [("without", without_fans), ("with", with_fans)]:
    print(f"fitted {name} the fans: {20 * error(w, rows, mood):.0f} mistakes")

# %% [markdown] slideshow={"slide_type": "slide"}
# The dashed line would give the fans scores far above 1, and the squared loss counts that as a huge
# miss. To please them the line tips over, and the happy reviews with three words of praise end up
# on the wrong side. The logistic loss charges the fans next to nothing, so its boundary stays at
# 2.5 with them or without.

# %%
plot.dragged_line(praise, mood, without_fans, with_fans)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **3.** What is $\ell$ on 100 rows if all the weights are zero?
#
# <details><summary>Answer</summary>
#
# Every label gets probability ½, so $\ell = 100 \log \tfrac12 = -69.3$, whatever the data. Weights
# that score lower are doing worse than knowing nothing.
#
# </details>
#
# **4.** Can weights with more mistakes have a higher likelihood?
#
# <details><summary>Answer</summary>
#
# Yes. Margins (3, 3, −0.1, −0.1) make two mistakes and give $\ell = -1.6$. Margins (3, 3, 3, −5)
# make one and give $\ell = -5.2$. One confident mistake costs more than two hesitant ones.
#
# </details>
#
# **5.** A's likelihood is 0.448. Is that the probability that A is the right set of weights?
#
# <details><summary>Answer</summary>
#
# No. It is the probability of the four *labels*, supposing that A is right. Likelihoods of
# different weights need not add up to 1: twice A gets 0.69, and 0.448 + 0.69 is already more.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | Idea | Formula | Remember |
# |:--|:--|:--|
# | Error | the average 0-1 loss | What we want low, but it has no slope |
# | Bayes-optimal classifier | the more probable label | Its error is the floor for these features |
# | Margin | $m_i = y_i \, w^\top x_i$ | Positive is right, and large is confident |
# | Log-likelihood | $\ell(w) = \sum_i \log \sigma(m_i)$ | A sum, so it does not underflow |
# | Logistic loss, cross-entropy | $-\ell(w)$ | Other names for the same aim |
# | MLE | $\operatorname{argmax}_w \ell(w)$ | Does not exist if the rows are separable |
#
# We have our one number. But we found its top by trying a grid, and no grid can cover a thousand
# weights. Next we follow the slope.
#
# **Next:** [03 · Gradient ascent](03_gradient_ascent.ipynb) ·
# **Homework**, after lecture 03: [2 · Likelihood](homework/hw2_likelihood.ipynb)
