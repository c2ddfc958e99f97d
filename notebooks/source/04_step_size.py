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
# *About 40 minutes. You need lecture 03 and second derivatives. Eigenvalues are explained where
# they appear.*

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

runs = {}
for name, eta in {"Too small": 0.001, "Good": 0.05, "Oscillating": 0.1, "Too large": 0.3}.items():
    run = runs[f"{name}: {eta}"] = ll.gradient_ascent(X, y, step_size=eta, steps=200)
    print(f"η = {eta:<6} {run}")

# %% [markdown] slideshow={"slide_type": "slide"}
# Here are the first 30 steps of each; the last column is zoomed out. The gradient is the slope
# *where we stand*. Go too far on the strength of it, and we cross the ridge and land on the other
# side.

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
# Our largest step size did *not* diverge, and there is a reason. In
# $\nabla \ell = \sum_i \sigma(-m_i)\, y_i \, x_i$, no row pulls with a strength above 1. So however
# bad the weights are, no step is longer than $\eta \sum_i \lVert x_i \rVert$, where
# $\lVert x_i \rVert$ is the length of $x_i$. **Big steps bounce; they do not snowball.** A run that
# prints no error can still be useless. (The penalty of lecture 06 does make explosions possible.)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Search: first by powers of ten
#
# A setting that we choose, and that training does not learn, is a **hyperparameter**. For $\eta$ we
# do not even know the order of magnitude. Trying 0.1, 0.2, 0.3, … would fail every time here, so
# space the trials **exponentially**: each is ten times the last. Ten steps of each are enough to
# compare them.


# %%
def trial(step_sizes):
    for eta in step_sizes:
        run = ll.gradient_ascent(X, y, eta, steps=10)
        result = "oscillating" if run.verdict == "oscillating" else f"ℓ = {run.objective[-1]:.2f}"
        print(f"η = {eta:<7} {result}")


trial([0.0001, 0.001, 0.01, 0.1, 1])

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Then narrow it down
#
# The best so far is 0.01, and 0.1 fails. So look between them.

# %%
trial([0.02, 0.03, 0.05, 0.08])

# %% [markdown]
# Nine short runs have found $\eta = 0.05$. There is no need to be exact: any step size that
# converges reaches the same top, only sooner or later. That is also why we could compare them on
# the training rows. We were asking which climbs fastest, not which model is best.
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
# **1. One row.** Its term $\log \sigma(m)$ has slope $\sigma(-m) = 1 / (1 + e^m)$. Differentiate
# again, and write $p = \sigma(m)$:
#
# $$\frac{d}{dm} \frac{1}{1 + e^m} = -\frac{e^m}{1 + e^m} \cdot \frac{1}{1 + e^m} = -p\,(1 - p).$$
#
# So its curvature is $p(1 - p)$. That is largest at $p = \tfrac12$, where it is $\tfrac14$.
#
# **2. All the rows.** Walk in a direction $u$, a vector of length 1. Margin $i$ changes at the rate
# $y_i \, u^\top x_i$. The chain rule brings that factor out once for each derivative, and
# $y_i^2 = 1$, so
#
# $$\text{curvature along } u \;=\; \sum_i p_i (1 - p_i)\, (u^\top x_i)^2
# \;\le\; \tfrac14 \sum_i (u^\top x_i)^2 \;=\; \tfrac14\, u^\top X^\top X \, u.$$
#
# (The numbers $u^\top x_i$ make up the vector $Xu$, and the sum of their squares is
# $(Xu)^\top Xu$.)

# %% [markdown] slideshow={"slide_type": "slide"}
# **3. The worst direction.** The largest value that $u^\top X^\top X u$ takes, over all directions,
# is the largest **eigenvalue** of $X^\top X$, written $\lambda_{\max}$. So nowhere on the hill, and
# in no direction, does the curvature exceed
#
# $$L = \tfrac14 \, \lambda_{\max}(X^\top X).$$
#
# NumPy finds eigenvalues for us. With two weights we can check it, by trying directions all round
# the compass.


# %%
def max_curvature(X):
    return np.linalg.eigvalsh(X.T @ X).max() / 4


angles = np.radians(np.arange(360))
directions = np.column_stack([np.cos(angles), np.sin(angles)])
by_trial = max(np.sum((X @ u) ** 2) / 4 for u in directions)

L = max_curvature(X)
print(f"L = {L:.1f}, and by trying 360 directions {by_trial:.1f}.   2/L = {2 / L:.4f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# ## A step size that is always safe
#
# Let $g$ be the length of the gradient. We set off uphill with slope $g$, and walk a distance
# $\eta g$. The slope drops by at most $L$ for each unit that we walk, so after a distance $r$ it is
# still at least $g - Lr$. Integrate the slope to get the height gained:
#
# $$\text{gain} \;\ge\; \int_0^{\eta g} (g - L r)\, dr \;=\; \eta g^2 - \tfrac12 L \eta^2 g^2
# \;=\; \eta g^2 \Big(1 - \frac{\eta L}{2}\Big).$$
#
# If $\boldsymbol{\eta < 2 / L}$, the bracket is positive and **every step climbs**. Since $\ell$
# cannot rise above 0, the gains must dwindle, and so must $g$. So the run converges, provided that
# the hill has a top. The guaranteed gain is largest at $\eta = 1/L$, which makes that a good
# default.

# %%
safe_run = ll.gradient_ascent(X, y, step_size=1 / L)
print(safe_run, "  every step climbed:", (np.diff(safe_run.objective) > 0).all())

# %% [markdown]
# That explains the choices of lecture 03. For the penguins $1/L$ is 0.02. For the reviews $2/L$ is
# only 0.0016, so we took 0.001.

# %% [markdown] slideshow={"slide_type": "slide"}
# ## Enough, but not necessary
#
# Our best $\eta$, 0.05, is *above* $2/L$. How can that be? $L$ assumes that every $p_i$ is ½, which
# is true at $w = 0$. **The hill is sharpest where we start.** At the top the model is surer of most
# rows, so $p_i(1 - p_i)$ is smaller.
#
# To get the true curvature at any $w$, keep those factors. They make a matrix $C$ (books call $-C$
# the *Hessian*), and the curvature along $u$ is $u^\top C u$:
#
# $$C = \sum_i p_i (1 - p_i)\, x_i x_i^\top.$$


# %%
def curvature(w, X):
    p = ll.sigmoid(X @ w)  # p(1 − p) is the same for either label
    return (X.T * p * (1 - p)) @ X


at_top = np.linalg.eigvalsh(curvature(safe_run.w, X)).max()
print(f"largest curvature at the top: {at_top:.1f}, and 2 / {at_top:.1f} = {2 / at_top:.3f}")

# %% [markdown] slideshow={"slide_type": "slide"}
# There is our cliff. Close to the top the hill is nearly a parabola, and a step size above 0.073
# cannot settle on it. Between the two limits there is no promise. A run may even stumble at the
# *start*, where the hill is sharpest, and recover later.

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
# shrinking steps quieten it:

# %%
for decay, eta in [(False, 0.02), (True, 0.5)]:
    noisy = ll.gradient_ascent(X, y, eta, steps=1000, batch_size=17, decay=decay)
    distance = np.linalg.norm(noisy.weights[-100:] - safe_run.w, axis=1).mean()
    print(f"decay={decay!s:5}  the last 100 steps are on average {distance:.3f} from the top")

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
    run = by_units[name] = ll.gradient_ascent(features, y, eta, steps=5000)
    print(f"{name:13} 1/L = {eta:<8.2g} ℓ = {run.objective[-1]:.1f}   {run}")

# %% [markdown]
# These are the same birds, and the top is equally high in all three. But mass in grams runs to
# hundreds, so a tiny change in its weight moves every score a long way. That one sharp direction
# forces a tiny $\eta$ on *both* weights, and the flipper's weight can only crawl.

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
# On a parabola, the perfect step was the slope divided by the curvature. **Newton's method** takes
# that step in every direction at once, long where the hill is flat and short where it is sharp.
# Dividing by the matrix $C$ means solving a linear system:
#
# $$w \leftarrow w + C^{-1} \nabla \ell(w).$$


# %%
def newton(X, y, steps=20):
    history = [np.zeros(X.shape[1])]
    for _ in range(steps):
        w = history[-1]
        slope = ll.gradient(w, X, y)
        if np.abs(slope).max() <= 1e-4:
            break
        history.append(w + np.linalg.solve(curvature(w, X), slope))
    return np.array(history)


{name: len(newton(features, y)) - 1 for name, features in units.items()}  # steps taken

# %% [markdown] slideshow={"slide_type": "slide"}
# There is no $\eta$, and the units no longer matter. The price is the matrix $C$, which has an
# entry for every *pair* of weights. For a million weights that is $10^{12}$ numbers, so the largest
# models still follow the gradient, and still need a step size.

# %%
plot.newton_and_ascent(newton(X, y), safe_run.weights, X, y)

# %% [markdown] slideshow={"slide_type": "slide"}
# ## From now on: `LogisticRegression`
#
# This is what `fit` did in lecture 01. The library's solver is Newton's method, with a safeguard
# that shortens any step that would go downhill. It adds the intercept itself, so we give it no
# constant column, and it takes the labels as they come.

# %%
model = ll.LogisticRegression().fit(measurements, penguins["species"])  # in mm and g
fitted = np.append(model.intercept_, model.coef_)
ours = newton(ll.add_constant(measurements), y)[-1]

print("same weights as our Newton's method:", np.allclose(fitted, ours, rtol=1e-3))
print("classes:      ", model.classes_)
print("probabilities:", model.predict_proba([[200, 3500]]).round(2))
print("prediction:   ", model.predict([[200, 3500]]))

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
# So 0.1 failed because it is above 2 divided by the curvature at the top. And we could have known a
# safe step before taking any, from $X$ alone.
#
# We can now reach the top of the hill. Next we ask whether the top is where we want to be.
#
# **Next:** [05 · Overfitting](05_overfitting.ipynb) ·
# **Homework:** [3 · Step size](homework/hw3_step_size.ipynb)
