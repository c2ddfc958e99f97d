# %% [markdown] slideshow={"slide_type": "slide"}
# # 04 · Choosing the step size
#
# **With $\eta = 0.05$ our loop reaches the top in 28 steps. With $\eta = 0.1$ it never does. Why,
# and could we have known?**
#
# After this lecture you can
#
# - tell from the curve of $\ell$ whether the steps are too small or too large;
# - find a good step size by search, and a safe one by calculation;
# - say why features should be scaled, and how the library does without $\eta$.
#
# *About 30 minutes, with two folded proofs to read afterwards. You need lecture 03 and second
# derivatives.*

# %% slideshow={"slide_type": "skip"}
import numpy as np

import lecture_lib as ll
from lecture_lib.plots import step_size as plot

# %% [markdown] slideshow={"slide_type": "slide"}
# ## One hill, four step sizes
#
# We keep the penguins of lecture 03, and the rule $w \leftarrow w + \eta \, \nabla \ell(w)$. Only
# $\eta$ changes. Each run may take 200 steps.

# %%
penguins = ll.data.penguins().query("species != 'Gentoo'").groupby("species").head(68)
measurements = penguins[["flipper_length_mm", "body_mass_g"]].to_numpy(float)
X = ll.Scaler().fit_transform(measurements)
y = np.where(penguins["species"] == "Chinstrap", 1, -1)

runs = {eta: ll.gradient_ascent(X, y, eta, steps=200) for eta in [0.001, 0.05, 0.1, 0.3]}
runs

# %% [markdown]
# Only one of the four reaches the top. Before you go on, sketch $\ell$ against the steps for the
# smallest $\eta$ and for the largest.

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are the first 30 steps of each; the last column is zoomed out. The gradient is only the slope
# *where we stand*. Follow it too far, and we cross the ridge and land on the other side.

# %%
plot.four_runs(runs, X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Reading a run
#
# With many weights there is no map, but you can always plot $\ell$ against the steps. The library
# sums that up in a **verdict**.
#
# | The curve of $\ell$ | Verdict | What to do |
# |:--|:--|:--|
# | Rises and levels off; the gradient is nearly 0 | converged | Nothing |
# | Is still rising at the end | out of steps | Raise $\eta$, or take more steps |
# | Keeps going up and down, or ends below its start | oscillating | Lower $\eta$ |
# | Plunges as the weights explode | diverged | Lower $\eta$ a lot |
#
# Even our largest step size did *not* diverge. In $\nabla \ell = \sum_i \sigma(-m_i)\, y_i \, x_i$,
# no row pulls with a strength above 1. So however bad the weights get, the gradient is **bounded**,
# and the steps cannot keep growing. **Big steps bounce; they do not snowball.** A run that prints
# no error can still be useless. (Lecture 06 adds a term that does make explosions possible.)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Search by powers of ten, then narrow
#
# A setting that we choose, and that training does not learn, is a **hyperparameter**. For $\eta$ we
# do not even know the order of magnitude, so we space the first trials **exponentially**, each ten
# times the last. Then we look between the best one and the first that fails.


# %%
def trial(eta):  # ℓ after ten steps
    run = ll.gradient_ascent(X, y, eta, steps=10)
    return "oscillating" if run.verdict == "oscillating" else f"{run.objective[-1]:.2f}"


print("coarse:", {eta: trial(eta) for eta in [0.0001, 0.001, 0.01, 0.1, 1]})
print("fine:  ", {eta: trial(eta) for eta in [0.02, 0.03, 0.05, 0.08]})

# %% [markdown]
# Nine short runs have found $\eta = 0.05$, where trying 0.1, 0.2, 0.3, … would have failed every
# time. There is no need to be exact: every run that converges reaches the same top.
#
# But why is there a cliff between 0.05 and 0.08?

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The simplest hill
#
# Take one weight and a parabola, $\ell(w) = -\tfrac12 c\, w^2$, with its top at 0. The number
# $c = -\ell''$ is its **curvature**: how fast the slope changes. The slope is $-cw$, so one step is
#
# $$w \leftarrow w - \eta c\, w = (1 - \eta c)\, w.$$
#
# The distance to the top shrinks exactly when $|1 - \eta c| < 1$, that is when
# $\boldsymbol{\eta < 2 / c}$. With $\eta = 1/c$ we land on the top in one step. **A sharper hill
# needs smaller steps.**

# %%
plot.parabolas([0.4, 1.7, 2.2])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## How curved is our hill?
#
# Stand at $w$, and let $p_i = \sigma(w^\top x_i)$. Face in a direction $u$, a vector of length 1.
# As you walk, the score of row $i$ changes at the rate $u^\top x_i$, and
#
# $$\text{curvature along } u \;=\; \sum_i p_i (1 - p_i)\, (u^\top x_i)^2.$$
#
# So a row bends the hill most when the model is unsure of it: $p(1 - p)$ is largest at
# $p = \tfrac12$, where it is $\tfrac14$. At $w = 0$ every $p_i$ is ½, so **the hill is sharpest
# where we start**. The numbers $u^\top x_i$ make up the vector $Xu$, so wherever we stand,
#
# $$\text{curvature along } u \;\le\; \tfrac14 \sum_i (u^\top x_i)^2
# \;=\; \tfrac14 (Xu)^\top (Xu) \;=\; \tfrac14\, u^\top X^\top X \, u.$$
#
# <details><summary>Where the first formula comes from</summary>
#
# One row's term, $\log \sigma(m)$, has slope $\sigma(-m) = 1 / (1 + e^m)$. Differentiate again:
#
# $$\frac{d}{dm} \frac{1}{1 + e^m} = -\frac{e^m}{1 + e^m} \cdot \frac{1}{1 + e^m}
# = -\sigma(m)\, \sigma(-m).$$
#
# Those are the probabilities of the two labels, so their product is $p(1 - p)$. As we walk along
# $u$, the margin changes at the rate $y_i \, u^\top x_i$. The chain rule brings that factor out
# once for each of the two derivatives, and $y_i^2 = 1$. Add up the rows, and drop the minus sign,
# since curvature is $-\ell''$.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A step size that is always safe
#
# Now take the worst direction. The largest value that $u^\top X^\top X u$ can take is called the
# largest **eigenvalue** of $X^\top X$, and NumPy can find it. So the curvature never exceeds
#
# $$L = \tfrac14 \, \lambda_{\max}(X^\top X).$$
#
# As on the parabola, **with $\eta < 2/L$ every step climbs**, and the run converges if the hill has
# a top. A good default is $\eta = 1/L$. That is the 0.02 of lecture 03; for its reviews $2/L$ is
# only 0.0016, so we took 0.001.
#
# <details><summary>Why every step climbs</summary>
#
# Let $g$ be the length of the gradient. We set off uphill with slope $g$, and walk a distance
# $\eta g$. The slope drops by at most $L$ for each unit that we walk, so after a distance $r$ it is
# still at least $g - Lr$. Integrate the slope to get the height gained:
#
# $$\text{gain} \;\ge\; \int_0^{\eta g} (g - L r)\, dr \;=\; \eta g^2 - \tfrac12 L \eta^2 g^2
# \;=\; \eta g^2 \Big(1 - \frac{\eta L}{2}\Big).$$
#
# The bracket is positive if $\eta < 2/L$, and this guaranteed gain is largest at $\eta = 1/L$.
# Since $\ell$ cannot rise above 0, the gains must dwindle, and so must $g$.
#
# </details>


# %%
def max_curvature(X):
    return np.linalg.eigvalsh(X.T @ X).max() / 4


L = max_curvature(X)
safe_run = ll.gradient_ascent(X, y, step_size=1 / L)
print(f"L = {L:.1f}, so η < {2 / L:.4f} is safe. With η = 1/L = {1 / L:.2f}: {safe_run}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Enough, but not necessary
#
# Our best $\eta$, 0.05, is *above* $2/L$. How can that be? $L$ is the curvature at the start, but a
# run has to settle at the *top*. There the model is surer of most rows, and the hill is gentler.
#
# To measure it, keep the true $p_i(1 - p_i)$. In place of $\tfrac14 X^\top X$ we get a matrix $C$
# with a row and a column for each weight, and the curvature along $u$ is $u^\top C u$:
#
# $$C_{jj'} = \sum_i p_i (1 - p_i)\, x_{ij} \, x_{ij'}.
# \qquad\text{(Books call } {-C} \text{ the Hessian.)}$$


# %%
def curvature(w, X):
    p = ll.sigmoid(X @ w)  # (n,)
    return (X.T * p * (1 - p)) @ X  # (d, d)


at_top = np.linalg.eigvalsh(curvature(safe_run.w, X)).max()
print(f"largest curvature at the top: {at_top:.1f}, and 2 / {at_top:.1f} = {2 / at_top:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# There is our cliff. Close to the top the hill is nearly a parabola, and a step size above 0.073
# cannot settle on it. Between $2/L$ and the cliff nothing is promised, though here it works.

# %%
sweep = {eta: ll.gradient_ascent(X, y, eta, steps=600) for eta in np.arange(2, 40) / 400}
plot.steps_needed(sweep, safe=2 / L, edge=2 / at_top)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Steps that shrink
#
# We can also change the step size as we go, by a **schedule**. A simple one is **decay**:
#
# $$\eta_t = \frac{\eta_0}{t}, \qquad t = 1, 2, 3, \dots$$
#
# However large $\eta_0$ is, $\eta_t$ drops below $2/L$ in the end. Yet the steps do not shrink so
# fast that we are left stranded, because $1 + \tfrac12 + \tfrac13 + \dots$ grows without limit.
# Here is the step size that was far too large:

# %%
w = np.zeros(2)
for t in range(1, 201):
    w = w + 0.3 / t * ll.gradient(w, X, y)

decayed = ll.gradient_ascent(X, y, step_size=0.3, steps=200, decay=True)
print("after 200 steps:", w.round(2), "  the top:", safe_run.w.round(2))
print("same as the library's decay=True:", np.allclose(w, decayed.w))

# %% [markdown] slideshow={"slide_type": "slide"}
# **Predict:** decay rescues a step size that is too large. What does it do to a small one?
#
# **Try:** (1) Lower the constant $\eta$ until the verdict changes. (2) Switch to $\eta_0 / t$, and
# compare $\eta_0 = 1$ with $\eta_0 = 0.01$.

# %%
plot.step_size_explorer(X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# **What happened.** At 0.08 the run oscillates for ever. At 0.07, just below the cliff, it zigzags
# too, but the zigzag dies down and the run converges.
#
# With decay, $\eta_0 = 1$ leaps off the map, comes back, and converges. But 0.01, which converges
# as a constant, now runs out of steps well short of the top. The sum $1 + \tfrac12 + \dots$ grows
# very slowly: all 200 step sizes add up to less than $6 \eta_0$.
#
# So **decay forgives a start that is too large, and punishes one that is too small.**
#
# Its real home is with mini-batches. Their noise keeps the weights jittering around the top, and
# shrinking steps quieten it.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## The units change the hill
#
# $L$ is made from $X$, so it depends on the units of the features. Let us undo the scaling, give
# each choice of units its own safe step $1/L$, and allow 5,000 steps.

# %%
centred = measurements - measurements.mean(axis=0)
units = {"mm and g": centred, "cm and 100 g": centred / [10, 100], "scaled": X}

by_units = {}
for name, features in units.items():
    eta = 1 / max_curvature(features)
    run = ll.gradient_ascent(features, y, eta, steps=5000)
    by_units[name] = run
    print(f"{name:13} 1/L = {eta:<8.2g} ℓ = {run.objective[-1]:.1f}   {run}")

# %% [markdown]
# These are the same birds, and the top is equally high in all three. But masses differ by hundreds
# of grams, so a tiny change in $w_2$ moves the scores a long way. That one sharp direction
# forces a tiny $\eta$ on *both* weights, and $w_1$ can only crawl.

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are 30 steps on the two milder cases. (In grams the ridge would be too thin to draw.) **The
# sharpest direction limits $\eta$, and the flattest then decides how long we wait.** No step size
# can mend that, but a change of units can.

# %%
plot.ridge_and_hill(units["cm and 100 g"], X, y, [by_units["cm and 100 g"], by_units["scaled"]])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Scale the features
#
# To **scale** a feature, subtract its mean and divide by its standard deviation:
#
# $$x_{ij} \leftarrow \frac{x_{ij} - \text{mean}_j}{\text{standard deviation}_j}.$$
#
# Then every feature has a mean square of 1, so at $w = 0$ the curvature along every weight's axis
# is the same, $n/4$. (Features that go together, like flipper and mass, still leave a slanting
# ridge.)

# %%
by_hand = (measurements - measurements.mean(axis=0)) / measurements.std(axis=0)
scaler = ll.Scaler().fit(measurements)

print("same as the library's ll.Scaler:", np.allclose(by_hand, scaler.transform(measurements)))
print("a new bird of 200 mm and 3,500 g becomes", scaler.transform([[200, 3500]]).round(2))

# %% [markdown]
# The means and standard deviations are part of the model. `fit` measures them **on the training
# rows only**, and `transform` applies those same numbers to validation, test and future rows.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A glimpse of Newton's method
#
# On a parabola, the perfect step was the slope divided by the curvature. **Newton's method** does
# that in every direction at once, with no $\eta$: $\;w \leftarrow w + C^{-1} \nabla \ell(w)$.
# `solve` does the dividing.


# %%
def newton(X, y, steps=5):
    history = [np.zeros(X.shape[1])]
    for _ in range(steps):
        w = history[-1]
        history.append(w + np.linalg.solve(curvature(w, X), ll.gradient(w, X, y)))
    return np.array(history)


plot.newton_and_ascent(newton(X, y), safe_run.weights, X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## From now on: `LogisticRegression`
#
# The library's `fit` is Newton's method, with a safeguard that shortens any step that would go
# downhill. It adds the intercept itself, and takes the labels as they come. Dividing by the
# curvature also cancels the units, so five steps are enough even in mm and g.

# %%
model = ll.LogisticRegression().fit(measurements, penguins["species"])
fitted = np.append(model.intercept_, model.coef_)
ours = newton(ll.add_constant(measurements), y)[-1]

print("same weights as our five Newton steps:", np.allclose(fitted, ours, rtol=1e-3))
print("a bird of 200 mm and 3,500 g:", model.classes_, model.predict_proba([[200, 3500]]).round(2))

# %% [markdown]
# The price is the matrix $C$, which has an entry for every *pair* of weights. For a million weights
# that is $10^{12}$ numbers, so the largest models still follow the gradient, and still need $\eta$.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Questions for the room
#
# **1.** You collect ten times as many penguins. Is $\eta = 0.02$ still safe?
#
# <details><summary>Answer</summary>
#
# No. $\ell$ is a sum, so ten times the rows make about ten times the curvature, and $2/L$ falls to
# about 0.004. Many libraries climb the *mean* instead, so their step sizes are $n$ times ours.
#
# </details>
#
# **2.** You multiply every feature by 10. What happens to the safe range?
#
# <details><summary>Answer</summary>
#
# $X^\top X$ grows 100 times, so the range shrinks 100 times. The gradient is ten times as large,
# while the weights that we seek are ten times as small.
#
# </details>
#
# **3.** In some run $\ell$ falls during the first few steps. Must we give up on that $\eta$?
#
# <details><summary>Answer</summary>
#
# Not necessarily. It proves that $\eta > 2/L$, but the hill is sharpest at $w = 0$. On the reviews
# of lecture 03, $\eta = 0.003$ stumbles on and off for some 40 steps, and climbs steadily after
# that. It is the *late* falls that condemn a step size.
#
# </details>

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Recap
#
# | Tool | Formula | Remember |
# |:--|:--|:--|
# | Search | 0.001, 0.01, 0.1, …, then narrow | Always look at the curve of $\ell$ |
# | Safe step | $\eta < 2/L$, with $L = \lambda_{\max}(X^\top X) / 4$ | Enough, but not necessary |
# | Decay | $\eta_t = \eta_0 / t$ | Start large |
# | Scaling | (feature − mean) / standard deviation | Measure them on the training rows |
# | Newton | $w \leftarrow w + C^{-1} \nabla \ell$ | Few steps, each of them costly |
#
# So 0.1 failed because it is above 0.073, which is 2 over the curvature at the top. We could have
# known a safe step before taking any, from $X$ alone.
#
# We can now reach the top of the hill. Next we ask whether the top is where we want to be.
#
# **Next:** [05 · Overfitting](05_overfitting.ipynb) ·
# **Homework:** [3 · Step size](homework/hw3_step_size.ipynb)
