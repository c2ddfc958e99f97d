# %% [markdown] slideshow={"slide_type": "slide"}
# # 11 · Next-token prediction
#
# > *"Elizabeth could not …"*
#
# **A classifier picks one class from a list. How could it ever write a sentence?**
#
# After this lecture you can
#
# - turn any text into labelled rows, and train a softmax classifier on them;
# - measure a language model by its perplexity, against fair baselines;
# - generate text, and say what temperature and top-k do to it.
#
# *About 30 minutes. You need softmax and its gradient (lecture 09). Everything runs offline.*

# %% slideshow={"slide_type": "skip"}
import re

import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib.plots import tokens as plot
from lecture_lib.plots.prompt import next_token_explorer
from lecture_lib.progress import progress

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Writing is classification, repeated
#
# Let the input be the text so far, and let the classes be the words that could come next. Such a
# classifier is a **language model**. To write, predict a word, append it, and ask again:
#
# | Input $x$ | Label $y$ |
# |:--|:--|
# | Elizabeth could not | help |
# | Elizabeth could not help | smiling |
# | Elizabeth could not help smiling | at |
#
# Nobody has to label anything: every word of a book is the label of the words before it. Our book
# is *Pride and Prejudice*. Neighbouring rows share most of their words, so we hold out whole
# chapters: five for validation, and the last five for the test.

# %%
chapters = re.split(r"Chapter \d+", ll.data.novel())[1:]
training, validation, test = map(" ".join, [chapters[:51], chapters[51:56], chapters[56:]])
print(len(chapters), "chapters")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Tokens and ids
#
# The pieces that a text is cut into are its **tokens**. Ours are punctuation marks and lower-case
# words. A word carries the space before it, shown as ␣, so that tokens join back into text.
#
# A classifier needs a fixed list of classes. We keep the commonest tokens of the training chapters,
# and one **unknown-word token** for all the others: $k = 2{,}000$ in all. A token's place in that
# vocabulary is its **id**.

# %%
k = 2000
model = ll.WordModel(training, k)  # so far, only a vocabulary: it is not trained
opening = "It is a truth universally acknowledged, that"

print(model.tokens(opening))
print(model.encode(opening))

# %% [markdown]
# "universally" is too rare to have a class, so it gets id 0, the unknown word. An id is only a
# name: token 26 is in no sense twice token 13.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One row for every token
#
# The part of the text that a model looks at is its **context**. Ours is the last two tokens, $a$
# and then $b$. Slide that window along the book, and each position gives a row of three
# ids, $(a, b, y)$. Here are five rows, turned back into tokens.

# %%
rows, validation_rows, test_rows = map(model.rows, [training, validation, test])
print(f"{len(rows):,} training rows; {np.mean(rows[:, 2] == 0):.0%} have the unknown word as label")
pd.DataFrame([model.tokens(row) for row in rows[2:7]], columns=["a", "b", "label y"])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## How good is a language model?
#
# Accuracy would be harsh: many words can follow "could not", and only one did. So we ask what
# probability $p_i$ the model gave to the token that really came. The mean of $-\log p_i$ is lecture
# 09's cross-entropy, per row. Undo the logarithm and you have the **perplexity**:
#
# $$\text{perplexity} = \exp\Big(-\frac{1}{n} \sum_{i=1}^n \log p_i\Big).$$
#
# If every $p_i$ is $1/50$, that is $e^{\log 50} = 50$. So a perplexity of 50 means "as unsure as a
# blind choice among 50 tokens". Lower is better, and 1 is perfect.


# %%
def perplexity(p):
    return np.exp(-np.log(p).mean())


print(f"guessing blindly: {perplexity(np.full(len(validation_rows), 1 / k)):.0f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two baselines that only count
#
# The **unigram** model ignores the context, and gives each token its share of the training text.
# The **bigram** model is lecture 02's counting estimator, with the last token as its input:
#
# $$P_\text{bigram}(y \mid b) = \frac{\text{times that } y \text{ followed } b}
# {\text{times that anything followed } b}.$$

# %%
counts = np.zeros((k, k))
np.add.at(counts, (rows[:, 1], rows[:, 2]), 1)  # counts[b, y] += 1 for every row
unigram = counts.sum(axis=0) / counts.sum()
bigram = counts / counts.sum(axis=1, keepdims=True)

_, b, y = validation_rows.T
print(f"unigram perplexity: {perplexity(unigram[y]):.0f}")
print(f"validation rows to which the bigram gives probability 0: {np.mean(bigram[b, y] == 0):.0%}")

# %% [markdown] slideshow={"slide_type": "slide"}
# A pair that never occurred in training gets probability 0, and a single zero makes the perplexity
# infinite. The cure is to **interpolate**: mix in some of the unigram, which has no zeros.
#
# $$P(y \mid b) = \alpha \, P_\text{bigram}(y \mid b) + (1 - \alpha) \, P_\text{unigram}(y).$$
#
# Beating a badly tuned baseline proves nothing. So we give it its best $\alpha$, chosen like any
# hyperparameter on the validation chapters.


# %%
def interpolated(rows, alpha):
    _, b, y = rows.T
    return perplexity(alpha * bigram[b, y] + (1 - alpha) * unigram[y])


tried = {alpha: interpolated(validation_rows, alpha) for alpha in np.arange(20) / 20}
alpha = min(tried, key=tried.get)
print(f"best α = {alpha}, with validation perplexity {tried[alpha]:.0f}")

# %% [markdown]
# With *two* tokens of context, counting runs short of data: 58% of the validation rows $(a, b, y)$
# never occur in training. A softmax classifier can learn about $a$ and about $b$ separately.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The softmax model
#
# For features, put two one-hot vectors end to end: $k$ places that say which token $a$ is, and $k$
# for $b$. So $d = 2k$, and $W$ is $4{,}000 \times 2{,}000$. As $h(x)$ is all zeros but for two
# ones, multiplying by it just **picks two rows of $W$ and adds them**, row $a$ and row $k + b$:
#
# $$s = W^\top h(x) = W_a + W_{k+b}, \qquad P(\,\cdot \mid x) = \operatorname{softmax}(s).$$

# %%
plot.two_rows("could", "not")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A head start
#
# Set the upper half of $W$ to zero, and every row of the lower half to $\log P_\text{unigram}$.
# Whatever the context, those are then the scores, and softmax undoes the logarithm. So we begin as
# the unigram model, and only the effect of the context is left to learn.
#
# <details><summary>Where is the intercept?</summary>
#
# We need none. Exactly one row of the lower half is always picked, so adding the same numbers to
# all of those rows does an intercept's job.
#
# </details>

# %%
start = np.zeros((2 * k, k))
start[k:] = np.log(unigram)

a, b, y = model.encode("could not help")
h = np.concatenate(ll.one_hot([a, b], classes=range(k)))  # (2k,)
print("h @ W is the sum of two rows:", np.allclose(h @ start, start[a] + start[k + b]))
print("we begin as the unigram:     ", np.allclose(ll.softmax(h @ start), unigram))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One step of training
#
# Lecture 09's gradient of the loss is $X^\top (P - Y)$. Take a single example $(a, b, y)$. Then
# $X$ holds only its $h(x)$, and $P - Y$ is one list of $k$ numbers: predicted minus observed.
#
# Row $j$ of the gradient is that list times feature $j$. Two features are 1 and the other 3,998
# are 0, so a step against the gradient changes **only two rows of $W$**.


# %%
def step(W, a, b, y, eta):
    error = ll.softmax(W[a] + W[k + b])  # P
    error[y] -= 1  # P − Y, since Y is 1 at y and 0 elsewhere
    W[a] -= eta * error
    W[k + b] -= eta * error


W = start.copy()
step(W, a, b, y, eta=1)
gradient = ll.cross_entropy_gradient(start, [h], ll.one_hot([y], classes=range(k)))
print("same as a step against lecture 09's gradient:", np.allclose(W, start - gradient))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Training on the novel
#
# With 8 million weights, lecture 04's Newton's method would need $(8 \text{ million})^2$
# curvatures. Our step is cheap, so we take one per example, in random order, for one epoch:
# lecture 03's stochastic steps. The step size decays from 2 to 0, so that the last few examples
# cannot jolt the weights. This takes some seconds, and `progress` shows a bar meanwhile.


# %%
def train(rows):
    W, shuffled = start.copy(), np.random.default_rng(0).permutation(rows)
    etas = np.linspace(2, 0, len(rows), endpoint=False)
    for (a, b, y), eta in zip(progress(shuffled, "Training"), etas, strict=True):
        step(W, a, b, y, eta)
    return W


model.W = W = train(rows)  # from here on, `model` predicts with our weights
library = ll.WordModel(training, k).fit(chapters[0])  # one chapter is enough for a comparison
print("same as the library's fit:", np.allclose(train(model.rows(chapters[0])), library.W))

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One look at the test chapters
#
# All three models have the same 2,000 classes, and none has seen the last five chapters. Those are
# harder for the bigram than the validation chapters were, so compare only the bars with each other.

# %%
p_true = np.array([ll.softmax(W[a] + W[k + b])[y] for a, b, y in test_rows])
results = {
    "unigram": interpolated(test_rows, alpha=0),
    "interpolated bigram": interpolated(test_rows, alpha),
    "softmax on two tokens": perplexity(p_true),
}
plot.perplexities(results)

# %% [markdown]
# <details><summary>Is it fair, when the bigram sees one token and we see two?</summary>
#
# Not quite. Counts of triples, mixed into the interpolated bigram and tuned on the validation
# chapters, reach 95. So the softmax model still wins, but by less.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What comes next?
#
# Here are the ten likeliest of the 2,000 classes after *"she could"*. The text that we ask a model
# to continue is called the **prompt**.

# %%
model.top("she could")

# %% [markdown] slideshow={"slide_type": "slide"}
# What has the second token of context bought? The row of $W$ for "not" prefers "be" to "know".
# Put "do" in front, and adding its row reverses that. (Only differences between scores
# matter, so each panel is centred on 0.)

# %%
do, not_ = model.encode("do not")
some = model.encode("be have been know think believe")
parts = {"row of b = “not”": W[k + not_, some], "row of a = “do”": W[do, some]}
plot.votes(model.tokens(some), parts | {"sum: after “do not”": sum(parts.values())})

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Writing: the greedy choice
#
# Now the loop from the start of the lecture. We rule out the unknown word, which is no use on a
# page, by giving it a score of $-\infty$. The obvious way to choose among the rest is **greedy**:
# always take the highest score.


# %%
def write(prompt, choose, length=20):
    ids = model.encode(prompt)
    for _ in range(length):
        scores = model.scores(ids)  # W[a] + W[k + b], for the last two ids
        scores[model.unknown] = -np.inf
        ids.append(choose(scores))
    return prompt + model.decode(ids[-length:])


prompt = "Elizabeth could not"
print(write(prompt, np.argmax, length=30))

# %% [markdown]
# It is stuck. The same two tokens always lead to the same choice, so once a pair comes round again,
# everything after it does too.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Writing: sampling
#
# The model offers a whole distribution, and greedy throws it away. **Sampling** draws the next
# token at random, each with its probability: a token of 10% is chosen one time in ten.


# %%
def sample(scores):
    return rng.choice(k, p=ll.softmax(scores))


rng = np.random.default_rng(0)  # the same seed gives the same text
for _ in range(3):
    print(write(prompt, sample))

# %% [markdown]
# No more loops, but now it rambles. Each unlikely token is rare, but there are nearly 2,000 of
# them, the **tail**, and together they come up often. One odd token then spoils the context for
# the next.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two dials: temperature and top-k
#
# Lecture 09's **temperature** divides the scores by $T$ before the softmax: $T < 1$ favours the
# leaders, $T > 1$ the tail, and $T \to 0$ is greedy. **Top-k** keeps only a few of the highest
# scores, and shares all the probability among those. (Its "k" is `keep` below, not our number of
# classes.) With $T = 0.7$ and the top 10, the text neither loops nor strays into the tail.


# %%
def chances(scores, T=1, keep=k):
    cutoff = np.sort(scores)[-keep]  # the lowest score that we keep
    return ll.softmax(np.where(scores >= cutoff, scores, -np.inf) / T)


def careful(scores):
    return rng.choice(k, p=chances(scores, T=0.7, keep=10))


rng = np.random.default_rng(0)
print(text := write(prompt, careful))
print("same as the library's:", text == model.generate(prompt, temperature=0.7, top_k=10, seed=0))

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are both dials at work after *"I am"*. Neither changes the weights, or the order of the
# tokens. They only decide how often we leave the beaten track.

# %%
scores = model.scores("I am")
scores[model.unknown] = -np.inf
best = np.argsort(-scores)[:5]
settings = {"T = 0.5": (0.5, k), "T = 1": (1, k), "T = 2": (2, k), "T = 1, top 5": (1, 5)}
drawn = {name: chances(scores, T, keep)[best] for name, (T, keep) in settings.items()}
plot.dials(model.tokens(best), drawn)

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict:** will *"She liked Mr"* and *"Nobody ever liked Mr"* get different tables?
#
# **Try:** (1) Type both. (2) Write a sentence with *Draw one* at $T = 0.5$, then one at $T = 2$.

# %%
next_token_explorer(model, "My dear Mr")

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** The two tables are the same, because both prompts end in the same two tokens.
#
# The dials change only the last column. (Even at $T = 1$ it is above the model's
# probability, because the unknown word is never drawn and the others share its part.)
# At $T = 0.5$ you get stock phrases, and at $T = 2$ a heap of words. At no temperature does a
# sentence keep to a subject: by its fourth word, the model has forgotten the first.
#
# So a classifier *can* write, one token at a time. How well it writes depends on what it knows of
# the text so far, and **it knows only what $h(x)$ keeps**.
#
# More one-hot blocks would lengthen the context, at 4 million weights each. But each word would
# still vote alone, and what is learnt about "Jane" would teach nothing about "Lydia". We need
# better features, and lecture 12 gets them.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** A model gives the three tokens of a text the probabilities ½, ¼ and ⅛. What is its
# perplexity?
#
# <details><summary>Answer</summary>
#
# The mean loss is $(\log 2 + \log 4 + \log 8) / 3 = \log 4$, so the perplexity is 4. It is the
# geometric mean of 2, 4 and 8, and not their ordinary mean.
#
# </details>
#
# **2.** With $k = 100$ our model's perplexity is far lower. Is that a better model?
#
# <details><summary>Answer</summary>
#
# No, it has an easier task. Over a third of the labels are now the unknown word, which is easy to
# predict and says nothing. Perplexities can be compared only on the same text, cut into the same
# tokens, with the same vocabulary.
#
# </details>
#
# **3.** Top-k sampling reads better. What is the perplexity of its distribution on the test text?
#
# <details><summary>Answer</summary>
#
# Infinite. Austen often uses a token outside our top ten, and top-k gives that probability 0.
# Predicting text well and producing pleasant text are different aims.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | Step | Here | Remember |
# |:--|:--|:--|
# | Classes | $k$ tokens | The text supplies its own labels |
# | Features | The last two tokens, one-hot | The scores are a sum of two rows of $W$ |
# | Training | Steps against $P - Y$ | Lecture 09's gradient, one row at a time |
# | Measure | Perplexity, $e^{\text{mean loss}}$ | Compare on held-out text, with one vocabulary |
# | Writing | Predict, choose, append | Greedy loops; temperature and top-k tame sampling |
#
# **Next:** [12 · GPT-2 is a softmax classifier](12_gpt2.ipynb) ·
# **Homework:** [6 · Softmax](homework/hw6_softmax.ipynb)
