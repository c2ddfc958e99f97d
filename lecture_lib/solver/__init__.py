"""The fast solver behind `LogisticRegression`: a damped Newton method. See docs/solver.md."""

from .newton import Solution, minimise

__all__ = ["Solution", "minimise"]
