"""Homework: `exercise` and `call` are for its author, `Homework` is for the student's notebook."""

from .authoring import call, exercise
from .student import Homework

__all__ = ["Homework", "call", "exercise"]
