"""`LogisticRegression.fit` with its input checks, to a relative objective gap of 1e-6. The peer is
the fastest of scikit-learn's and glum's solvers, at its loosest tolerance that reaches the gap."""

from collections.abc import Iterator
from statistics import geometric_mean

import lecture_lib as ll

from .measure import Row
from .peers import race
from .workloads import SHIPPED, UNTUNED, VARIED, Workload


def fit(workload: Workload) -> Row:
    X, y = workload.make()
    work = f"{workload.name}, {X.shape[0]:,} × {X.shape[1]:,}, λ = {workload.l2:g}"
    model = ll.LogisticRegression(l2=workload.l2)
    return race(work, lambda: [model.fit(X, y)], X, y, [(workload.l2, 0)], workload.target)


def rows() -> Iterator[Row]:
    for title, workloads in [("above", SHIPPED + VARIED), ("never tuned on", UNTUNED)]:
        done = []
        for workload in workloads:
            done.append(fit(workload))
            yield done[-1]
        ours, theirs = geometric_mean(r.ours for r in done), geometric_mean(r.theirs for r in done)
        yield Row(f"**Geometric mean of the {len(done)} {title}**", "", ours, theirs, target=3)
