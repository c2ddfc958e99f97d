# %% [markdown] slideshow={"slide_type": "slide"}
# # 07 · Measuring a classifier
#
# > *A clothes shop gets more reviews than it can read. It wants a program to find the complaints,
# > so that someone can answer them. Ours is right 93% of the time.*
#
# **Is that good? How many unhappy customers will never hear back?**
#
# After this lecture you can
#
# - read a confusion matrix, and choose the rate that answers your question;
# - move a threshold to trade one kind of mistake for the other;
# - compare models by their ROC and precision-recall curves.
#
# *About 30 minutes. You need lecture 03.*

# %% slideshow={"slide_type": "skip"}
import numpy as np
import pandas as pd

import lecture_lib as ll
from lecture_lib.plots import thresholds as plot
from lecture_lib.plots.metrics import confusion, roc_and_precision_recall

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A model that is 93% right
#
# These are real reviews. One or two stars is a complaint, four or five is a happy customer, and
# three is left out. The model sees only the text, so it could also sort messages without stars.
#
# The **positive class** is the one that we are *looking for*, welcome or not. So today a complaint
# is $y = +1$, and to **flag** a review is to predict $+1$.

# %%
reviews = ll.data.clothing_reviews()
texts, labels = reviews["text"], np.where(reviews["rating"] <= 2, 1, -1)
train, validation, test = ll.split(labels)

counter = ll.WordCounts(min_texts=5)
X_train = counter.fit_transform(texts[train])
model = ll.LogisticRegression(l2=2).fit(X_train, labels[train])  # l2 keeps weights small

X, y = counter.transform(texts[validation]), labels[validation]
predicted = model.predict(X)
print(f"accuracy on {len(y)} validation reviews: {np.mean(predicted == y):.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A model that reads nothing
#
# Here is a rival. It predicts the majority class, "happy", for every review.

# %%
always_happy = np.full(len(y), -1)
print(f"share of complaints: {np.mean(y == 1):.3f}")
print(f"the rival's accuracy: {np.mean(always_happy == y):.3f}")

# %% [markdown]
# It is 88% right, and it finds no complaint at all.
#
# The share of rows that are positive, here 12%, is the **base rate**. When one class is much rarer
# than the other, the classes are **imbalanced**, and accuracy mostly reports on the common one. If
# one card payment in a thousand is fraud, "never fraud" is 99.9% accurate.
#
# So always put this **majority baseline** beside an accuracy. Then ask which mistakes are left.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Two ways to be right, two ways to be wrong
#
# In each name, the second word is *what we predicted*. The first says whether that was true.
#
# | | Predicted −1 | Predicted +1 |
# |:--|:--|:--|
# | **Truly −1** | **True negative** (TN) | **False positive** (FP): a false alarm |
# | **Truly +1** | **False negative** (FN): a miss | **True positive** (TP) |

# %%
TN = np.sum((y == -1) & (predicted == -1))
FP = np.sum((y == -1) & (predicted == +1))
FN = np.sum((y == +1) & (predicted == -1))
TP = np.sum((y == +1) & (predicted == +1))

matrix = ll.confusion_matrix(y, predicted)
print("same as ll.confusion_matrix:", np.array_equal(matrix, [[TN, FP], [FN, TP]]))

# %% [markdown] slideshow={"slide_type": "slide"}
# That table of counts is the **confusion matrix**. We put the truth in rows and the predictions in
# columns. Some books do the opposite, so read the labels first.
#
# Accuracy is the diagonal's share of all $n$ reviews, $(\text{TN} + \text{TP}) / n$. The error is
# the rest, $(\text{FP} + \text{FN}) / n$. Both treat a miss and a false alarm as the same thing.

# %%
names = {-1: "happy (−1)", 1: "complaint (+1)"}
confusion(matrix.rename(index=names, columns=names), "93% right, and 195 of 474 complaints missed")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Four questions, four rates
#
# | The question | The rate | Formula |
# |:--|:--|:--|
# | Of the complaints, how many do we find? | **recall**, or true positive rate | TP / (TP + FN) |
# | Of the complaints, how many do we miss? | **false negative rate**, FNR | FN / (TP + FN) |
# | Of the happy reviews, how many do we flag? | **false positive rate**, FPR | FP / (FP + TN) |
# | Of the flagged reviews, how many are complaints? | **precision** | TP / (TP + FP) |

# %%
plot.denominators(matrix)

# %% [markdown] slideshow={"slide_type": "slide"}
# The words after "of the" give the denominator. Recall starts from the truth: it estimates
# $P(\hat y = +1 \mid y = +1)$. Precision starts from the prediction: $P(y = +1 \mid \hat y = +1)$.

# %%
recall = TP / (TP + FN)
fnr = FN / (TP + FN)  # always 1 − recall
fpr = FP / (FP + TN)
precision = TP / (TP + FP)
print(f"recall {recall:.2f}   FNR {fnr:.2f}   FPR {fpr:.2f}   precision {precision:.2f}")

# %% [markdown]
# When the model flags a review, it is right 79% of the time. But **41% of the unhappy customers
# never hear back**. Accuracy hid that, because those 195 people are only 5% of all the reviews.
#
# In medicine, recall is called *sensitivity*, and 1 − FPR is called *specificity*.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## F1: precision and recall in one number
#
# Recall alone is easy to cheat: flag everything, and it is 1. Even the ordinary mean of recall and
# precision is then above ½. The **F1 score** is their *harmonic* mean, which is high only if both
# are. Put in $1/\text{precision} = 1 + \text{FP}/\text{TP}$ and
# $1/\text{recall} = 1 + \text{FN}/\text{TP}$:
#
# $$F_1 = \frac{2}{1/\text{precision} + 1/\text{recall}}
# = \frac{2\,\text{TP}}{2\,\text{TP} + \text{FP} + \text{FN}}.$$

# %%
print(f"our F1: {2 * TP / (2 * TP + FP + FN):.2f}")
rules = {"our model": predicted, "flag nothing": always_happy, "flag everything": -always_happy}
pd.DataFrame({name: ll.binary_metrics(y, rule) for name, rule in rules.items()}).T.round(2)

# %% [markdown]
# F1 sees through both cheats. With nothing flagged, precision is 0 / 0: NaN, "not a number".

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The threshold is ours to choose
#
# To find more complaints we need not train again. The model gives each review a probability
# $p = P(y = +1 \mid x)$, and `predict` flags those above ½. Any other **threshold** $\tau$ ("tau")
# will do:
#
# $$\hat y = +1 \quad\text{if}\quad p > \tau.$$
#
# That is the same as $s > \log \frac{\tau}{1 - \tau}$, since the score is the log-odds. So a new
# threshold slides the boundary, just as a new intercept would.

# %%
p = model.predict_proba(X)[:, 1]  # the columns are the classes in order: −1, +1


def decide(p, threshold):
    return np.where(p > threshold, 1, -1)


print("τ = 0.5 is what predict does:", np.array_equal(decide(p, 0.5), predicted))

# %% [markdown] slideshow={"slide_type": "slide"}
# The histograms show $p$ for happy reviews (upwards) and complaints (downwards). The threshold cuts
# them into the four cells of the matrix. The green curves, which we study next, show every $\tau$.
#
# **Predict:** as you lower $\tau$, which of recall, FPR and precision go up?
#
# **Try:** (1) Lower $\tau$ until recall reaches 0.90, and watch accuracy. (2) Go to both ends.

# %%
plot.threshold_explorer(y == 1, p)

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** A lower threshold can only add flags, so recall and FPR never fall. Precision
# usually falls, because the added reviews are the more doubtful ones. The two ends are our old
# rules, "flag everything" and "flag nothing".

# %%
sweep = pd.DataFrame({t: ll.binary_metrics(y, decide(p, t)) for t in [0.9, 0.5, 0.08]}).T
sweep[["recall", "fpr", "precision", "accuracy"]].rename_axis(columns="τ").round(2)

# %% [markdown]
# At $\tau = 0.08$ we find 90% of the complaints. Accuracy is now 85%, *below the rival that reads
# nothing*, and yet this may be just the classifier that the shop wants.
#
# No threshold removes both kinds of mistake, because the histograms overlap. Only a better model
# can pull them apart. To compare models, then, we should look at all thresholds at once.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The ROC curve
#
# The **ROC curve** plots recall against FPR for every threshold. (The name, *receiver operating
# characteristic*, comes from radar.) Take seven made-up reviews, sorted by $p$, and lower the
# threshold past one at a time. A complaint adds 1 to TP. A happy review adds 1 to FP.

# %%
seven_p = np.array([0.9, 0.8, 0.7, 0.5, 0.4, 0.2, 0.1])
seven_y = np.array([+1, +1, -1, -1, +1, -1, -1])

recalls = np.append(0, np.cumsum(seven_y == +1)) / 3  # TP so far, out of 3 complaints
fprs = np.append(0, np.cumsum(seven_y == -1)) / 4  # FP so far, out of 4 happy reviews
print("recall", recalls.round(2))
print("FPR   ", fprs)

curve = ll.roc_curve(seven_y, seven_p)
print("same as ll.roc_curve:", np.allclose([curve["recall"], curve["fpr"]], [recalls, fprs]))

# %% [markdown]
# Reviews with equal $p$ cannot be parted by a threshold. The library takes them in one step.

# %% [markdown] slideshow={"slide_type": "slide"}
# So the curve steps **up** at each complaint and **right** at each happy review. A perfect model
# would go all the way up first.
#
# Each row of the grid belongs to a complaint and each column to a happy review. Their box lies
# under the curve exactly when the complaint came first. Here that is 10 pairs of the 12.

# %%
plot.roc_walk(fprs, recalls, seven_p)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The area under the curve
#
# Each of the 12 boxes has area 1/12, so the area under that curve is 10/12: the share of pairs in
# the right order. This area, the **AUC**, is **the chance that a random positive gets a higher $p$
# than a random negative**. A tie counts as half. For our real model:

# %%
differences = p[y == +1][:, None] - p[y == -1]  # every complaint against every happy review
auc = np.mean(differences > 0) + np.mean(differences == 0) / 2
print(f"AUC of our model: {auc:.2f}")
print("same as ll.roc_auc:", np.isclose(auc, ll.roc_auc(y, p)))

# %% [markdown]
# A perfect order has AUC 1. Guessing flags the same share of both classes, so its curve is the
# diagonal and its AUC is ½, whatever the base rate.
#
# AUC judges only the *order* of the reviews. It does not choose a threshold, and it does not say
# whether $p = 0.9$ comes true nine times in ten.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The precision-recall curve
#
# Plot precision against recall along the same walk, and you have the **precision-recall curve**.
# Each of the three complaints adds ⅓ to recall, and so adds a strip of area ⅓ × the precision at
# that point. The whole area is the mean of those precisions, the **average precision** (AP).
# Guessing has a precision equal to the base rate, at any recall.

# %%
precisions = np.cumsum(seven_y == +1) / np.arange(1, 8)  # TP so far, out of those flagged so far
ap = precisions[seven_y == +1].mean()
print(f"precision at each complaint: {precisions[seven_y == +1]}   AP: {ap:.2f}")
print("same as ll.average_precision:", np.isclose(ap, ll.average_precision(seven_y, seven_p)))

# %% [markdown] slideshow={"slide_type": "slide"}
# Now we can compare our model with one trained on only 500 reviews. Higher is better in both
# pictures. A threshold moves you *along* a curve; a better model moves *the curve*. If two curves
# cross, compare them in the stretch where you mean to work.

# %%
small = ll.LogisticRegression(l2=2).fit(X_train[:500], labels[train][:500])
models = {"all rows": p, "500 rows": small.predict_proba(X)[:, 1]}
roc_and_precision_recall(y, models, "More training rows lift both curves")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Why keep two curves?
#
# Imagine a better shop, with ten happy reviews for each of ours. FP and TN both grow tenfold, so
# FPR does not change, and nor does recall. But the same true alarms now sit among ten times as many
# false ones: at $\tau = 0.5$, precision falls from 0.79 to 0.28. (Dotted: the base rates.)

# %%
copies = np.where(y == -1, 10, 1)
y_rare, p_rare = np.repeat(y, copies), np.repeat(p, copies)
plot.rarity({"12% complaints": (y == 1, p), "1.3% complaints": (y_rare == 1, p_rare)})

# %% [markdown] slideshow={"slide_type": "slide"}
# ## What we tell the shop
#
# With rare positives, then, a fine ROC curve can hide a pile of false alarms. Report precision too.
#
# Suppose that the shop wants to find 90% of the complaints. We take the highest threshold that does
# so on the validation set, and only then look at the test set.

# %%
choices = ll.precision_recall_curve(y, p)  # a row for each threshold, highest first
threshold = choices.loc[choices["recall"] >= 0.9, "threshold"].max()

p_test = model.predict_proba(counter.transform(texts[test]))[:, 1]
final = ll.binary_metrics(labels[test], decide(p_test, threshold))
print(f"τ = {threshold:.2f}, which flags {np.mean(p_test > threshold):.0%} of the test reviews")
print(f"recall {final['recall']:.2f}, precision {final['precision']:.2f}")

# %% [markdown]
# *"Read about a quarter of your reviews, and you will see nine complaints in ten. About half of
# what you read will be a false alarm."* The shop can plan with that, as it could not with "93%".

# %% [markdown] slideshow={"slide_type": "slide"}
# ## More than two classes
#
# With $k$ classes the matrix is $k \times k$, still with the truth in rows. The diagonal holds the
# right answers, and every other cell is one particular mix-up. Here are 100 made-up patients.
#
# **Work out:** the model says that you have flu. How likely is it to be right?

# %%
illnesses = ["healthy", "cold", "flu"]
counts = np.array([[60, 8, 2], [4, 12, 4], [0, 2, 8]])
confusion(pd.DataFrame(counts, illnesses, illnesses), "A cold is the hardest to recognise")

# %% [markdown] slideshow={"slide_type": "slide"}
# Let each class take a turn as the positive one. Its recall is its diagonal cell over its **row**
# sum, and its precision is the same cell over its **column** sum.

# %%
right, truly, said = np.diag(counts), counts.sum(axis=1), counts.sum(axis=0)
print(f"accuracy {right.sum() / counts.sum():.2f}, baseline {truly.max() / counts.sum():.2f}")
per_class = pd.DataFrame({"recall": right / truly, "precision": right / said}, illnesses)
per_class.round(3)

# %% [markdown]
# The model finds 8 of the 10 cases of flu, but when it says "flu" it is right only 8 times in 14.
# From true and predicted labels, `ll.per_class_metrics` makes this table.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** Nearly everything in this matrix sits under B. Are the classes imbalanced?

# %%
skewed = pd.DataFrame([[2, 27, 4], [4, 25, 4], [1, 30, 2]], list("ABC"), list("ABC"))
confusion(skewed, "Is it the data or the model?")

# %% [markdown]
# <details><summary>Answer</summary>
#
# No. The *rows* describe the data, and each sums to 33. The *columns* describe the predictions, and
# sum to 7, 82 and 10. The model says B whatever it sees, more or less, and is right 29 times in 99:
# no better than the baseline of 33.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# **2.** A test for a disease has recall 0.99 and FPR 0.01. One person in 1,000 has the disease. You
# are picked at random, and test positive. How likely are you to be ill?
#
# <details><summary>Answer</summary>
#
# About 9%. Of 100,000 people, 100 are ill and 99 of those test positive. Of the other 99,900, 1%
# test positive too, which is 999. The precision is 99 / (99 + 999) = 0.09. Recall and FPR say
# nothing about precision until you know the base rate.
#
# </details>
#
# **3.** You replace every $p$ by $p^2$. What happens to the AUC? To the recall at $\tau = 0.5$?
#
# <details><summary>Answer</summary>
#
# Squaring keeps the order, so both curves and both areas stay as they are. But $p^2 > 0.5$ needs
# $p$ above about 0.71, so fewer reviews are flagged and recall falls. We moved along the curve.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | To learn | Look at | Remember |
# |:--|:--|:--|
# | Whether it does anything | Accuracy beside the baseline | A rare class hardly counts |
# | Which mistakes it makes | The confusion matrix | Truth in rows |
# | How many positives it finds | Recall = 1 − FNR | Lowering $\tau$ buys recall and raises FPR |
# | Whether to believe a flag | Precision | It depends on the base rate |
# | Which model ranks better | The two curves, AUC and AP | You must still choose $\tau$ |
#
# The shop's target of 90% recall came out of thin air. The right threshold depends on what each
# mistake costs, and on who pays.
#
# **Next:** [08 · Which errors, and whose](08_costs.ipynb) ·
# **Homework**, after lecture 08: [5 · Metrics](homework/hw5_metrics.ipynb)
