"""Notice an answer that calls a library's version of the function that it was asked to write."""

import inspect
import sys
from collections.abc import Callable
from typing import Any


def shortcut_in(
    function: Callable[..., Any], forbid: list[str], run: Callable[[], object]
) -> str | None:
    """The forbidden name, such as "scipy.special.expit", that `run` calls through `function`.

    Only real calls count, so comparing with the library in another cell costs nothing. The
    function must have run once already: what it has not imported by then, it does not use.
    """
    names, holders = _loaded(forbid)
    if not names:
        return None
    for part in [function, _unwrapped(function), *(getattr(function, "__defaults__", None) or ())]:
        if id(part) in names:
            return names[id(part)]

    called: list[str] = []

    def watched(original: Callable[..., Any]) -> Callable[..., Any]:
        def stand_in(*args: Any, **kwargs: Any) -> Any:
            called.append(names[id(original)])
            return original(*args, **kwargs)

        return stand_in

    swaps = [
        (holder, key, value)
        for holder in [variables_of(function), *holders]
        for key, value in holder.items()
        if id(value) in names
    ]
    try:
        for holder, key, value in swaps:
            holder[key] = watched(value)
        run()
    finally:
        for holder, key, value in swaps:
            holder[key] = value
    return called[0] if called else None


def variables_of(function: Callable[..., Any]) -> dict[str, Any]:
    """The global variables of a function: those of the notebook that defined it."""
    return getattr(_unwrapped(function), "__globals__", {})


def _unwrapped(function: Callable[..., Any]) -> Callable[..., Any]:
    """What is inside np.vectorize, functools.partial or a decorator."""
    return inspect.unwrap(getattr(function, "pyfunc", getattr(function, "func", function)))


def _loaded(forbid: list[str]) -> tuple[dict[int, str], list[dict[str, Any]]]:
    """The forbidden functions that are in memory, by id, and the modules that hold them."""
    names, holders = {}, []
    for name in forbid:
        package, _, attribute = name.rpartition(".")
        for module_name, module in list(sys.modules.items()):
            if f"{module_name}.".startswith(f"{package}."):
                holder = getattr(module, "__dict__", {})
                if callable(holder.get(attribute)):
                    names[id(holder[attribute])] = name
                    holders.append(holder)
    return names, holders


def as_written(name: str) -> str:
    """A function's full name as the notebooks spell it."""
    return name.replace("lecture_lib.", "ll.").replace("numpy.", "np.")
