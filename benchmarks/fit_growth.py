"""The peak memory that a fit allocates on top of its input, and costs at ten times the rows."""

import tracemalloc
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import lecture_lib as ll

from .measure import Row, side_by_side
from .workloads import Data, categories, counts, normal


def peak_megabytes(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def megabytes(X: Any) -> float:
    parts = [X.data, X.indices, X.indptr] if hasattr(X, "indptr") else [X]
    return sum(part.nbytes for part in parts) / 1e6


def growth(name: str, make: Callable[[int], Data], n: int, **penalty: float) -> Iterator[Row]:
    small, large = make(n // 10), make(n)
    fits = [partial(ll.LogisticRegression(**penalty).fit, *data) for data in (small, large)]
    times, peaks = side_by_side(*fits, budget=2), list(map(peak_megabytes, fits))
    name, tenth = f"{name}, {n:,} × {large[0].shape[1]:,}", "10 × ours on a tenth of the rows"
    yield Row(f"Memory, {name}", "Twice the input", peaks[1], 2 * megabytes(large[0]), 1, "MB")
    yield Row(f"Memory, {name}", tenth, peaks[1], 10 * peaks[0], unit="MB")
    yield Row(f"Time, {name}", tenth, times[1], 10 * times[0])


def rows() -> Iterator[Row]:
    yield from growth("tall", partial(normal, d=50), 1_000_000, l2=0.5)
    yield from growth("10 classes", partial(normal, d=50, classes=10), 200_000, l2=0.5)
    yield from growth("one-hot", partial(categories, columns=6, values=40), 200_000, l2=0.5)
    yield from growth("sparse", partial(counts, d=50_000), 200_000, l2=0.5)
    yield from growth("sparse, L1", partial(counts, d=50_000), 200_000, l1=3)
