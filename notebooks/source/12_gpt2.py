# %% [markdown] slideshow={"slide_type": "slide"}
# # 12 · GPT-2 is a softmax classifier
#
# **This notebook downloads 548 MB, once, from Hugging Face, so run it before class.** It needs no
# account and no graphics card, and about 1.5 GB of memory. After the first time it works offline.
#
# > *"One, two, …"*
#
# **How much of a real language model do you already understand?**
#
# After this lecture you can
#
# - say which part of GPT-2 is the feature map, and compute the rest yourself;
# - find the probability of a whole text with the chain rule;
# - explain why a likely continuation need not be a true one.
#
# *About 25 minutes. You need softmax (lecture 09) and next-token prediction (lecture 11).*

# %% slideshow={"slide_type": "skip"}
from textwrap import fill

import numpy as np

import lecture_lib as ll
from lecture_lib.plots import tokens as plot
from lecture_lib.plots.prompt import next_token_explorer

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The real thing
#
# OpenAI published GPT-2 in 2019, trained on text from web pages. We load the smallest of its four
# sizes, with the original weights, and run it in NumPy.
#
# No connection in class? Put `config.json`, `tokenizer.json` and `model.safetensors` from
# [the model's page](https://huggingface.co/openai-community/gpt2) in a folder, and pass the
# folder's path to `load`.

# %%
gpt2 = ll.GPT2.load()

# %%
W = gpt2.W
d, k = W.shape
print(f"d = {d} features, k = {k:,} classes, {W.size:,} weights in W")

# %% [markdown]
# There is a $d \times k$ matrix in it, with a column of weights for each class, just as in lecture
# 09. It has 25 times the classes of our word model, but *fewer* features: 768 against 4,000.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The classes are pieces of words
#
# Our word model gave up on rare words. GPT-2 spells them out. Its vocabulary began with the 256
# possible bytes, and grew by joining the commonest neighbouring pair into a new token, again and
# again. So a common word is one token, a rare word is several, and **no word is unknown**.

# %%
print(gpt2.tokens("Elizabeth walked to Netherfield, unchaperoned."))

for word in [" three", "three", " Three"]:
    print(gpt2.tokens(word), gpt2.encode(word))

# %% [markdown]
# As before, ␣ is a space, and belongs to the token after it. Spaces and capitals matter: to the
# classifier those are three different classes.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The feature map is a transformer
#
# GPT-2's $h(x)$ is a function called a **transformer**. It looks up a vector of 768 numbers for
# each token, adds a vector for its position, and passes them through 12 **blocks**. In a block,
# each vector mixes in information from the earlier ones, most from those that matter to it. That
# is called **attention**. The last token's vector, after the last block, is $h(x)$.

# %%
prompt = "One, two,"
plot.transformer(gpt2.tokens(prompt))

# %% [markdown] slideshow={"slide_type": "slide"}
# We leave the inside of the blocks to a course on neural networks. (Our version is under 100 lines,
# in `lecture_lib/language/transformer.py`.) From outside it is what $h$ has been since lecture 01:
# text goes in, and a fixed number of features comes out.

# %%
h = gpt2.features(prompt)
print(h.shape, "beginning", ", ".join(f"{value:.1f}" for value in h[:6]))

# %% [markdown]
# | | Lecture 11 | GPT-2 |
# |:--|:--|:--|
# | Context | 2 tokens | Up to 1,024 tokens |
# | $h(x)$ | 4,000 numbers, all 0 but two | 768 numbers, all in use |
# | One feature means | "The last token is *not*" | Nothing that anyone chose |
# | The features were | Designed by us | **Learnt**: $h$ has weights of its own |

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The last layer is yours
#
# All that remains, the model's **last layer**, is lecture 09. There is one score per class, and
# the very same `softmax` that told penguins apart:
#
# $$s = W^\top h(x), \qquad P(y = c \mid x) = \frac{e^{s_c}}{\sum_{c'} e^{s_{c'}}}.$$

# %%
scores = h @ W  # (768,) @ (768, 50257)
p = ll.softmax(scores)

print(f"{len(scores):,} scores, from {scores.min():.0f} to {scores.max():.0f}")
print(f"likeliest: id {p.argmax()}, {gpt2.decode([p.argmax()])!r}, with probability {p.max():.1%}")
print("same as the library's predict_proba:", np.allclose(p, gpt2.predict_proba(prompt)))

# %% [markdown]
# Those two lines *are* GPT-2's prediction, not a simplified version of it. Every score is far below
# zero, and that does no harm: softmax depends only on the differences between them.

# %% [markdown] slideshow={"slide_type": "slide"}
# The same table as in lecture 11, for *"One, two,"*. These ten tokens hold 78% of the probability,
# and the other 50,247 share the rest.

# %%
gpt2.top(prompt)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Append, and ask again
#
# Each panel is one run of the classifier. Its top token is appended to make the next prompt.

# %%
tables, text = {}, prompt
for _ in range(4):
    tables[text] = gpt2.top(text)
    text += gpt2.decode([gpt2.predict_proba(text).argmax()])
plot.top_tens(tables)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The probability of a whole text
#
# How likely is it that *"One, two,"* goes on *" three, four,"*? That takes four tokens, and each
# must come *given* those before it. For two events, $P(A \text{ and } B) = P(A) \, P(B \mid A)$.
# Using that again for each further token gives the **chain rule** of probability (not the one
# for derivatives):
#
# $$P(y_1, \dots, y_n \mid x) = P(y_1 \mid x) \; P(y_2 \mid x, y_1) \cdots
# P(y_n \mid x, y_1, \dots, y_{n-1}).$$
#
# Here $x$ is the prompt, and $y_1, \dots, y_n$ are the tokens that follow. The rule is exact, and
# each factor is one question to our classifier: the four top bars of the last figure.


# %%
def factors(prompt, continuation):
    x, y = gpt2.encode(prompt), gpt2.encode(continuation)  # lists of ids, which + joins
    return np.array([gpt2.predict_proba(x + y[:i])[y[i]] for i in range(len(y))])


four = factors("One, two,", " three, four,")
print(" × ".join(f"{factor:.3f}" for factor in four), f"= {four.prod():.4f}")

# %% [markdown]
# Each token was the favourite, yet the four together come up only one time in twenty.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## It was trained on our loss
#
# Take $-\log$ of the chain rule, and the product becomes a sum of $-\log P$, one term per token:
# the cross-entropy. GPT-2 was trained by mini-batch gradient steps on that sum. The one new thing
# is that the steps adjusted the weights inside $h$ as well as $W$, 124 million in all.

# %%
rest = " is a truth universally acknowledged, that a single man"
loss = -np.log(factors("It", rest))
plot.losses(gpt2.tokens(rest), loss)

# %% [markdown]
# Almost anything can follow *"It is a"*, so "truth" costs 7.5. "universally" and "acknowledged"
# are rarer words, yet cost far less: by then the context points to them.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What the better features buy
#
# These prompts end in the same five tokens, so lecture 11's model would have to give them the same
# answer.


# %%
def show(prompt, count=3):
    table = gpt2.top(prompt, count)
    print(prompt, "…")
    print("   ", *(f"{row.token} {row.probability:.0%}  " for row in table.itertuples()))


show("She grew up in France, so she speaks fluent")
show("She grew up in Japan, so she speaks fluent")

# %% [markdown]
# $W$ is the same in both cases, and it is only a linear classifier. So the transformer must have
# carried the country forward into $h(x)$, in a form that a weighted sum can read.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Back to the restaurant
#
# Word counts could not tell *"good, not bad"* from *"bad, not good"*. Ask GPT-2 how the diner goes
# on, and allow just two classes. A softmax over two is the sigmoid of the difference of their
# scores, so this is lecture 01's $\sigma(w^\top h(x))$, with $w$ the difference of two columns.

# %%
pleased, disappointed = gpt2.encode(" pleased disappointed")
w = W[:, pleased] - W[:, disappointed]

happy = {}
for review in ["good", "not bad", "good, not bad", "bad, not good", "not good", "bad"]:
    happy[review] = ll.sigmoid(w @ gpt2.features(f"The food was {review}. I was"))
    print(f"{review:14} P(pleased) = {happy[review]:.2f}")

# %% [markdown]
# The three kind reviews all beat the three unkind ones, and we trained nothing. But all six are
# below ½, and other wordings give other numbers. For real use, fit $w$ and an intercept to labelled
# reviews, with $h(x)$ as the features.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Writing with it
#
# The loop and its dials are lecture 11's, unchanged. First the greedy choice, which the library
# calls temperature 0, then two samples.

# %%
opening = "It is a truth universally acknowledged, that"
greedy = gpt2.generate(opening, 30, temperature=0)
print(fill(greedy, 90), "…\n")
for seed in (1, 2):
    sampled = gpt2.generate(opening, 20, temperature=0.8, top_k=40, seed=seed)
    print(fill(sampled, 90), "…\n")

# %% [markdown]
# The grammar now holds for a whole sentence, though greedy still repeats itself.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Likely is not the same as true

# %%
show("The capital of Australia is the city of", count=5)

# %% [markdown]
# The capital is Canberra. GPT-2 was never asked to be right, only to predict web pages, and it
# consults no atlas. A false sentence comes out of the same softmax, and reads as smoothly, as a
# true one. It learnt the prejudices of those pages along with their grammar, so **what it writes
# can be wrong or offensive**.
#
# Today's chat models are far larger, and are trained further to give helpful answers. But they too
# write by computing features, scoring every token, and drawing one from a softmax.

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict:** will a space at the end of the prompt change the table?
#
# **Try:** (1) Type a space after the last comma. (2) Reset, and keep appending the first token.

# %%
next_token_explorer(gpt2, "Monday, Tuesday,")

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** One space wrecks the prediction. The class for the next day is `␣Wednesday`,
# space included. You have already spent that space, as a token of its own, and in the training
# text a lone space is seldom followed by an ordinary word. So the favourite is now `\xa0`, the
# no-break space of web pages. The model sees ids, not letters.
#
# Without the space, the greedy choice carries on through the week, one classification at a time.
#
# So how much of GPT-2 did you already understand? **Everything but the inside of $h(x)$**: the
# scores, the softmax, the loss, the gradient steps and the sampler.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** By the chain rule, can a continuation ever be likelier than its own first half?
#
# <details><summary>Answer</summary>
#
# No. Each further token multiplies the probability by a number below 1. Long texts are all very
# unlikely, which is why we compare them by the mean loss per token, or by perplexity.
#
# </details>
#
# **2.** Does the greedy choice always find the likeliest continuation of two tokens?
#
# <details><summary>Answer</summary>
#
# No. Say that the first token is A with probability 0.6, or B with 0.4. The best second token has
# probability 0.5 after A, and 0.9 after B. Greedy takes A and ends with $0.6 \times 0.5 = 0.30$,
# but B leads to $0.4 \times 0.9 = 0.36$.
#
# </details>
#
# **3.** Lecture 09's loss is convex. Is GPT-2's?
#
# <details><summary>Answer</summary>
#
# With $h$ held fixed it is convex in $W$: that is lecture 09's problem exactly. It is not convex
# in the weights inside $h$. Gradient steps still lower the loss, but nothing promises that they
# find the best weights, and two runs from different random starts end in different places.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | Step | A review (01) | The novel (11) | GPT-2 |
# |:--|:--|:--|:--|
# | Classes | 2 | 2,000 tokens | 50,257 tokens |
# | Features $h(x)$ | Word counts | Two one-hot vectors | A transformer, learnt |
# | Scores | $w^\top h(x)$ | $W^\top h(x)$ | $W^\top h(x)$ |
# | Probabilities | Sigmoid | Softmax | Softmax |
# | Loss | $-\sum \log P$ | $-\sum \log P$ | $-\sum \log P$ |
#
# The chain rule turns a classifier of next tokens into a probability for any text. That
# probability measures how usual the text is, not how true.
#
# **Next:** [13 · The whole pipeline](13_pipeline.ipynb)
