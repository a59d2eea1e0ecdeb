"""Finds the code that means something else once it is traced, and warns of it."""

from __future__ import annotations

import inspect
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from types import CodeType, FunctionType
from typing import Any

import numpy as np

from ...graphs.ops.attrs import attr_key
from ...graphs.support._lru import memoize
from .object_state import MAX_VALUES, PLAIN, is_ours, parts_of

_TABLE_LIBRARIES = {"pandas": "pandas", "polars": "Polars"}


class _Draws(threading.local):
    """Counts the traces that drew, so that those around one do not warn of the same draw."""

    count = 0


_DRAWS = _Draws()


class Pitfalls:
    """The warnings of one function. Each is given once."""

    def __init__(self, name: str) -> None:
        self._name = name
        self._warned_of_table = self._warned_of_draw = False

    def check_tensors(self, values: Iterable[Any]) -> None:
        """Warn if a tensor argument is a pandas or Polars object."""
        for value in values:
            kind = type(value)
            if kind is not np.ndarray and not self._warned_of_table and (library := _library(kind)):
                self._warned_of_table = True
                warn(
                    f"{self._name!r} was passed a {library} {kind.__name__}, which it sees as a "
                    "NumPy array: labels are dropped, missing values are not skipped, and std() "
                    "and var() use ddof=0. If that is what you want, pass its .to_numpy()."
                )

    @contextmanager
    def watching_draws(self, values: list[Any]) -> Iterator[None]:
        """Warn if the block draws from NumPy's global generator, or one that `values` lead to."""
        generators, inner = _generators(values), _DRAWS.count
        before = _states(generators)
        yield
        if before is None:
            drew = "numpy.random" in sys.modules and not _global_generator_is_new()
        else:
            drew = before != _states(generators)
        if drew:
            _DRAWS.count += 1
            if _DRAWS.count == inner + 1 and not self._warned_of_draw:
                self._warned_of_draw = True
                warn(
                    f"{self._name!r} drew random numbers from NumPy while it was traced, so every "
                    "call will use those same numbers. Draw them outside and pass them as an "
                    "argument, or use a random op such as hr.ops.RandomUniform."
                )


def warn(message: str, category: type[Warning] = UserWarning) -> None:
    """Give a warning that points at the first line outside this package."""
    frame, level = inspect.currentframe(), 1
    while frame is not None and _is_internal(frame.f_globals.get("__name__")):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def _is_internal(module: object) -> bool:
    return is_ours(module) or module == "contextlib"


@memoize(256)
def _library(kind: type) -> str:
    packages = [str(base.__module__).partition(".")[0] for base in kind.__mro__]
    return next(filter(None, map(_TABLE_LIBRARIES.get, packages)), "")


def _states(generators: list[Any]) -> object:
    # NumPy imports this on first use, which takes longer than most traces.
    if "numpy.random" not in sys.modules:
        return None
    return attr_key([np.random.get_state(legacy=False), *map(_state, generators)])


def _state(generator: Any) -> object:
    if isinstance(generator, np.random.RandomState):
        return generator.get_state(legacy=False)
    return getattr(generator, "bit_generator", generator).state


def _global_generator_is_new() -> bool:
    """Whether it is as importing left it. Its first word is then the same for every seed."""
    found: Any = np.random.get_state(legacy=False)
    state, new = found["state"], np.random.MT19937(0).state["state"]
    return bool(state.get("pos") == new["pos"] and state["key"][0] == new["key"][0])


def _generators(roots: list[Any]) -> list[Any]:
    if "numpy.random" not in sys.modules:
        return []
    kinds = np.random.Generator, np.random.RandomState, np.random.BitGenerator
    return [value for value in reachable(roots) if issubclass(type(value), kinds)]


def reachable(roots: list[Any]) -> Iterator[Any]:
    """Some values, their attributes, and what functions among them read."""
    seen, values = set(), list(roots)
    for value in values:
        if type(value) in PLAIN or id(value) in seen:
            continue
        seen.add(id(value))
        yield value
        if len(values) <= MAX_VALUES:
            values += _read_by(value) if type(value) is FunctionType else parts_of(value)


def _read_by(function: FunctionType) -> list[Any]:
    """A function's defaults, its closure, and the globals that it names."""
    scope = function.__globals__
    if is_ours(scope.get("__name__")):
        return [getattr(function, "__wrapped__", None)]
    values: list[Any] = [function.__defaults__, function.__kwdefaults__]
    for cell in function.__closure__ or ():
        with suppress(ValueError):
            values.append(cell.cell_contents)
    return values + [scope[name] for name in names_in(function.__code__) if name in scope]


def names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from names_in(constant)
