"""Finds what a function does to tensors: its rule in TensorFlow's ops, or else the call node.

A rule that raises UnimplementedError for some arguments hands them over to the call node. If that
cannot take them either, the rule's error stands.
"""

from __future__ import annotations

from collections.abc import Callable
from types import MappingProxyType
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...kernels.numpy_calls.table import name_of
from .call_node import call_numpy
from .equivalents import SLOWER_IN_OPS, noting
from .operands import UNKNOWN_SIZE, dtype_of, node, strong
from .registry import RULES, building
from .ufuncs import ufunc_rule

Rule = Callable[..., Any]


class _Rules(dict[object, Rule]):
    """Filled on demand, since SciPy's ufuncs exist only once the user has imported it."""

    def __missing__(self, function: Any) -> Rule:
        name = name_of(function)
        if name is None:
            return RULES[function]
        label = name.replace("numpy.", "np.", 1)
        elementwise = isinstance(function, np.ufunc) and not function.signature
        first = RULES.get(function)
        if first is None and elementwise and function.nout == 1:
            first = ufunc_rule(function, label)
        elif first is not None and function in SLOWER_IN_OPS:
            first = noting(first, function)
        found = _handing_over(first, function)
        if (
            elementwise
            or function is np.clip
            or (name.endswith(".outer") and type(function) is tuple)
        ):
            found = _masked(found)
        self[function] = found = building(found, label)
        return found


def _handing_over(first: Rule | None, function: Any) -> Rule:
    def apply(*args: Any, **kwargs: Any) -> Any:
        if first is None:
            return call_numpy(function, *args, **kwargs)
        try:
            return first(*args, **kwargs)
        except UnimplementedError as error:
            if error.message == UNKNOWN_SIZE:
                raise
            refusal = error
        try:
            return call_numpy(function, *args, **kwargs)
        except UnimplementedError as error:
            raise refusal from error

    return apply


def _masked(elementwise: Rule) -> Rule:
    """Add `where=`. The elements that NumPy leaves uninitialised are 0."""

    def apply(*args: Any, where: Any = True, **kwargs: Any) -> Any:
        made = elementwise(*args, **kwargs)
        if where is True:
            return made
        mask = strong(where)
        if dtype_of(mask).kind != "b":
            raise InvalidArgumentError(f"where= takes bools, not {dtype_of(mask)}")
        parts = made if isinstance(made, tuple) else (made,)
        kept = tuple([node("SelectV2", mask, x, np.zeros((), dtype_of(x))) for x in parts])
        return kept if isinstance(made, tuple) else kept[0]

    return apply


ALL_RULES = MappingProxyType(_Rules())
