# %% [markdown] slideshow={"slide_type": "slide"}
# # 01 · From scores to probabilities
#
# > *"Awesome noodles, awesome broth, awful wait."*
#
# **Was this diner happy? And how sure can a program be?**
#
# After this lecture you can
#
# - turn a text into numbers, and the numbers into a score;
# - draw the boundary that a set of weights stands for;
# - turn a score into a probability, and read a weight as a change in the odds.
#
# *About 30 minutes. You need Python, a little NumPy, logarithms and derivatives.*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib.plots import scores as plot
from lecture_lib.plots.pipeline import pipeline

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What gets classified
#
# A **classifier** takes an input $x$ and predicts its **label** $y$, one of a fixed list of
# **classes**. You will build each of these:
#
# | Input $x$ | Classes | Lecture |
# |:--|:--|:--|
# | A review | positive, negative | today |
# | An e-mail | spam, not spam | 08 |
# | Measurements of a tumour | malignant, benign | 08 |
# | A picture of a digit | 0, 1, …, 9 | 09 |
# | The start of a sentence | every word that could come next | 11, 12 |
#
# Predicting a *quantity*, such as the size of the tip, is **regression**. A quantity can be nearly
# right: 4.90 is close to 5.00. A class is right or wrong.
#
# Until lecture 09 our models have two classes: **positive**, $y = +1$, and **negative**, $y = -1$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The whole course in one picture
#
# Every classifier in this course is the same machine. Its adjustable numbers are the **weights**
# $w$. Today we walk along the top row with weights that are given to us. Lectures 02 and 03 learn
# them from examples.

# %%
pipeline("features", "score", "probability")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## From text to features
#
# We cannot do arithmetic on a sentence, so we measure it. Each measurement is a **feature**, and
# the function $h(x)$ that returns them all is the **feature map**. For text, the simplest one
# fixes a list of words, the **vocabulary**, and counts each. We start with two words, so that we
# can draw everything.


# %%
def h(review, vocabulary):
    words = ll.tokenize(review)  # lower case, without punctuation
    return np.array([1] + [words.count(word) for word in vocabulary])


vocabulary = ["awesome", "awful"]
review = "Awesome noodles, awesome broth, awful wait."
h(review, vocabulary)

# %% [markdown]
# Two "awesome", one "awful". The 1 in front is the **constant feature** $h_0$, the same for every
# review. You will see in a moment what it is for.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## From features to a score
#
# Let each "awesome" earn 1 point and each "awful" cost 1.5. Our review gets $2 - 1.5 = 0.5$. In
# general, with $d$ features, the **score** is a weighted sum:
#
# $$s = w_0 + w_1 h_1(x) + \dots + w_d h_d(x) = w^\top h(x).$$
#
# The **intercept** $w_0$ is the score of a review with none of the words. Thanks to $h_0 = 1$ it
# is just one more weight, and the whole sum is a dot product: $w^\top h(x)$, or `@` in NumPy. Our
# **prediction** $\hat y$ ("y hat") is $+1$ if $s > 0$, and $-1$ otherwise.

# %%
w = np.array([0, 1, -1.5])  # intercept, awesome, awful

score = w @ h(review, vocabulary)
prediction = 1 if score > 0 else -1
print(f"score {score}, prediction {prediction:+}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The decision boundary
#
# Write #awesome and #awful for the two counts. Every review is now a point in a plane; four are
# shown with their scores. The prediction flips at a score of zero, on the **decision boundary**:
#
# $$1 \cdot \#\text{awesome} - 1.5 \cdot \#\text{awful} = 0
# \quad\Longleftrightarrow\quad \#\text{awful} = \tfrac{2}{3} \cdot \#\text{awesome}.$$

# %%
plot.two_word_plane(w)

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are some made-up reviews whose labels we know. Our weights get two of them wrong.
#
# **Predict:** if you raise $w_0$, will the line turn or slide?
#
# **Try:** (1) Reach no mistakes by moving $w_0$ alone. (2) Reset, then double both word weights,
# to 2 and −3.

# %%
plot.boundary_explorer()

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** The intercept *slides* the line without turning it, and $w_0 = 1.25$ gets
# every review right. Changing one word's weight *turns* it. Doubling both, with $w_0$ at 0, changes
# nothing that you can see: every score doubles, and none changes sign.
#
# So the sign throws something away: the *size* of the score. Compare these two reviews.

# %%
reviews = [
    "Awesome noodles, awesome broth, awful wait.",
    "Awesome! Awesome food, awesome staff, awesome view. Just awesome.",
]
scores = np.array([w @ h(text, vocabulary) for text in reviews])
scores

# %% [markdown]
# Both are predicted $+1$, but the first is a close call and the second is not. A **probability**
# can say so, and lets us *act* on it: post a thank-you automatically when we are 99% sure, and pass
# a 60% case to a person. We write it $P(y = +1 \mid x)$, and read that as "the probability that $y$
# is $+1$, given $x$".

# %% [markdown] slideshow={"slide_type": "slide"}
# ## From a score to a probability
#
# A score can be any number, and a probability must lie between 0 and 1. A very negative score
# should give nearly 0, a very positive one nearly 1, and a score of zero exactly ½. The
# **sigmoid** $\sigma$ does this:
#
# $$P(y = +1 \mid x) = \sigma(s) = \frac{1}{1 + e^{-s}}.$$

# %%
plot.sigmoid_curve()

# %% [markdown] slideshow={"slide_type": "slide"}
# A linear score followed by a sigmoid is called **logistic regression**. Despite its name, it is
# a classifier. In NumPy the sigmoid is one line:


# %%
def sigmoid(s):
    return 1 / (1 + np.exp(-s))


s = np.array([-2, 0, 2])
print("σ(−2), σ(0), σ(2):", sigmoid(s).round(4))
print("our two reviews:  ", sigmoid(scores).round(4))
print("same as the library's ll.sigmoid:", np.allclose(sigmoid(s), ll.sigmoid(s)))

# %% [markdown]
# There is our answer: by these weights, the diner was **happy with probability 0.62**.
#
# The other class gets what is left. Notice that $\sigma(-2)$ and $\sigma(2)$ add up to 1. That
# holds for any score (multiply above and below by $e^s$):
#
# $$P(y = -1 \mid x) = 1 - \sigma(s) = \frac{e^{-s}}{1 + e^{-s}}
# = \frac{1}{e^{s} + 1} = \sigma(-s).$$

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What the weights do to the curve
#
# Take a single feature $h$, so that $P(y = +1 \mid x) = \sigma(w_0 + w_1 h)$.
#
# **Predict:** if you *lower* $w_0$ to −2, does the curve move left or right?
#
# **Try:** (1) Set $w_0 = -2$. (2) Reset, then take $w_1$ up to 4, down to 0, and below.

# %%
plot.sigmoid_explorer()

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** Lowering $w_0$ moves the curve *right*: it now takes more $h$ to bring the
# score up to zero. The midpoint is where $w_0 + w_1 h = 0$, at $h = -w_0 / w_1$.
#
# A large $w_1$ makes the curve nearly a step, 0 makes it flat, and a negative one turns it round.
# The sigmoid's own slope, $e^{-s} / (1 + e^{-s})^2$, is ¼ at $s = 0$, so by the chain rule the
# slope at the midpoint is $w_1 / 4$. Doubling *all* the weights therefore keeps the midpoint and
# doubles the slope: the same boundary, but **more confidence**.

# %%
plot.three_sigmoids([(-2, 1), (0, 1), (0, 0.5)])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The score is the log-odds
#
# Many curves are S-shaped. Why this one? Write $p = \sigma(s)$. The **odds** of the positive class
# are $p / (1 - p)$: a probability of 0.8 is odds of 4 to 1. For the sigmoid,
#
# $$\frac{p}{1 - p} = \frac{1 / (1 + e^{-s})}{e^{-s} / (1 + e^{-s})} = e^{s},
# \qquad\text{so}\qquad \log \frac{p}{1 - p} = s = w^\top h(x).$$
#
# (In this course $\log$ is the natural logarithm.) So a weight has a plain meaning: one more
# "awesome" adds $w_1$ to the log-odds, which **multiplies the odds** by $e^{w_1}$.

# %%
for text in ["awful", "awful awesome", "awful awesome awesome"]:
    p = sigmoid(w @ h(text, vocabulary))
    odds = p / (1 - p)
    print(f"{text:22} p = {p:.2f}   odds = {odds:.2f}   log-odds = {np.log(odds):+.1f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# The probability is ½ exactly where the score is 0. So although the sigmoid is curved, **the
# boundary is still a straight line**, and so is the line for any other probability. With three
# features it would be a flat plane. That is why this is called a **linear classifier**.

# %%
plot.probability_map(w)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## All the steps together
#
# Give "great" the weight 1, "awesome" 2 and "terrible" −1. The intercept and every other word have
# weight 0.
#
# > *"Great dumplings and an awesome view, though the parking was terrible."*
#
# **Your turn, on paper:** what are the features, the score, and the probability that this review
# is *negative*?

# %% [markdown] slideshow={"slide_type": "slide"}
# Each of the three words occurs once, so the score is $0 + 1 + 2 - 1 = 2$. We were asked for the
# negative class, so we need $\sigma(-2)$, not $\sigma(2)$.

# %%
restaurant = "Great dumplings and an awesome view, though the parking was terrible."
features = h(restaurant, ["great", "awesome", "terrible"])
total = np.array([0, 1, 2, -1]) @ features

print("features     ", features)
print("score        ", total)
print("P(y = +1 | x)", sigmoid(total).round(4))
print("P(y = −1 | x)", sigmoid(-total).round(4))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A real vocabulary
#
# Nothing changes with more words, except that nobody wants to choose the weights by hand. Here the
# library learns them from real sentences about restaurants, films and phones, each with its label.
# For now, take the line with `LogisticRegression` on trust: lectures 02 to 06 explain it.

# %%
sentences = ll.data.review_sentences()
counter = ll.WordCounts(min_texts=3)  # h(x), for the words found in at least 3 sentences
X = counter.fit_transform(sentences["text"])  # a row of counts for each sentence
model = ll.LogisticRegression(l2=0.5).fit(X, sentences["sentiment"])

weights = pd.Series(model.coef_[0], index=counter.vocabulary_)
print(f"{X.shape[0]} sentences, {X.shape[1]} words")
weights[["great", "good", "soup", "not", "bad"]].round(1).to_dict()

# %% [markdown]
# Praise has earned positive weights and complaint negative ones, while "soup" says next to nothing.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict:** what will this model make of *"not bad"*?
#
# **Try:** (1) Type *"not bad"*. (2) Compare *"good, not bad"* with *"bad, not good"*.

# %%
plot.review_explorer(weights.to_dict(), model.intercept_[0])

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** The model is almost certain that *"not bad"* is negative, because both words
# push that way. And the two opposite reviews get the very same score, because they have the same
# counts.
#
# No choice of weights can tell those two apart. The order of the words was lost in $h(x)$, before
# the weights had any say. **A classifier sees only what its features keep.** In lectures 11 and 12
# we swap in features that do keep order, and keep the rest of the machine.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** With weights (0, 1, −1.5), what do we say about *"The soup was cold"*?
#
# <details><summary>Answer</summary>
#
# Neither word occurs, so the score is the intercept, 0, and the probability is ½. The rule predicts
# +1 only above ½, so it says −1. That looks like an opinion; the probability shows that the model
# has none.
#
# </details>
#
# **2.** You multiply all the weights by 10. What happens to the predictions? To the probabilities?
#
# <details><summary>Answer</summary>
#
# No score changes sign, so no prediction changes. But every probability other than ½ moves towards
# 0 or 1: our first review goes from 0.62 to 0.99. The model is more confident without being more
# often right. Lecture 05 shows the harm in that.
#
# </details>
#
# **3.** Does one more "awesome" always raise the probability by the same amount?
#
# <details><summary>Answer</summary>
#
# No. It always adds 1 to the *score*. From 0 to 1, that lifts the probability from 0.50 to 0.73.
# From 4 to 5, it lifts it only from 0.98 to 0.99. What stays the same is the factor on the odds,
# $e^1 \approx 2.72$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | Step | Formula | Remember |
# |:--|:--|:--|
# | Features | $h(x)$ | What they drop is gone for good |
# | Score | $s = w^\top h(x)$ | It is the log-odds |
# | Probability | $P(y = +1 \mid x) = \sigma(s)$ | Larger weights mean more confidence |
# | Decision | $\hat y = +1$ if $s > 0$ | The boundary $s = 0$ is linear |
#
# We chose weights by eye, or took them on trust. To have a program choose, we need one number that
# says how good a set of weights is.
#
# **Next:** [02 · Likelihood](02_likelihood.ipynb) ·
# **Homework:** [1 · Scores](homework/hw1_scores.ipynb)
