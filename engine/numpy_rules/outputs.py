"""Where a function's result goes: `out=`, and new tensors to write to, which `like=` asks for."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ..building.tensor import MAKE_A_TENSOR, Tensor
from ..tracing.assertions import requiring
from .assignment import copy_to
from .in_place import target
from .lookup import ALL_RULES
from .operands import dtype_of, sizes_of, strong
from .rank_zero import with_kind
from .registry import RULES, rule


def _apply(function: Any, body: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
    """Apply `body`, the rule for `function`, with what all rules have in common."""
    if function is np.copyto:
        return _copyto(*args, **kwargs)
    if kwargs.get("out") is not None:
        return _into(function, body, args, kwargs)
    arguments = (*args, *kwargs.values())
    result = with_kind(function, arguments, body(*args, **kwargs))
    if type(result) is not Tensor or getattr(function, "__module__", None) == "_operator":
        return result
    if result.graph.is_tracing() and any(result is x for x in arguments):
        # NumPy's result may be a view or a copy, so a change to one handle must not reach both.
        return Tensor(result.graph, result.ref, result.output)
    return result


def find_rule(function: object) -> Callable[..., Any]:
    """What `Graph.rule_for` gives. It raises KeyError for a function that has no rule."""
    return partial(_apply, function, ALL_RULES[function])


def _into(
    function: Any, body: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]
) -> Any:
    parts = function if isinstance(function, tuple) else (function,)
    name = ".".join(["np", parts[0].__name__, *parts[1:]])
    given = kwargs.pop("out")
    outs = given if isinstance(given, tuple) else (given,)
    if not all(out is None or isinstance(out, Tensor) for out in outs):
        raise UnimplementedError(
            f"{name} does not support out= with a plain array: write `array += tensor` as "
            f"`array = array + tensor`, or {MAKE_A_TENSOR}"
        )
    elementwise = function is np.clip or (isinstance(function, np.ufunc) and not function.signature)
    where = kwargs.pop("where", True) if elementwise else True
    casting = kwargs.pop("casting", "same_kind") if elementwise else "no"
    made = body(*args, **kwargs)
    results = list(made) if len(outs) > 1 else [made]
    for number, (out, result) in enumerate(zip(outs, results, strict=True)):
        if out is None:
            continue
        results[number] = x = target(out, f"{name} with out=")
        if not elementwise:
            _require_alike(x, result, name)
        elif result.ndim > x.ndim:
            raise InvalidArgumentError(f"{name} cannot write shape {result.shape} to {x.shape}")
        _copyto(x, result, casting, where)
    return tuple(results) if len(outs) > 1 else results[0]


def _require_alike(out: Tensor, result: Tensor, name: str) -> None:
    if result.dtype is not out.dtype:
        # NumPy may compute in the dtype of `out`.
        raise UnimplementedError(
            f"{name} does not support an out= of {out.dtype} for a result of {result.dtype}: "
            "write `out[...] = result`"
        )
    pairs = zip(sizes_of(out), sizes_of(result), strict=False)
    same = [out.ndim == result.ndim, *(mine == theirs for mine, theirs in pairs)]
    with requiring(same, f"{name} cannot write shape {result.shape} to {out.shape}"):
        pass


def _copyto(dst: Any, src: Any, casting: Any = "same_kind", where: Any = True) -> None:
    # The table takes any `where=` but True for an option that a rule lacks.
    RULES[np.copyto](dst, src, casting, where)


@rule(np.copyto)
def _copy_where(dst: Any, src: Any, casting: Any, mask: Any) -> None:
    copy_to(target(dst, "np.copyto"), src, casting, mask)


def _filled(shape: Any, value: Any, dtype: Any) -> Tensor:
    made: Tensor = RULES[np.full_like](np.empty(0, dtype), value, shape=shape)
    return made


@rule(np.full)
def _full(shape: Any, fill_value: Any, dtype: Any = None, order: None = None) -> Tensor:
    return _filled(shape, fill_value, dtype_of(strong(fill_value)) if dtype is None else dtype)


@rule(np.zeros, np.empty)
def _zeros(shape: Any, dtype: Any = None, order: None = None) -> Tensor:
    return _filled(shape, 0, dtype)


@rule(np.ones)
def _ones(shape: Any, dtype: Any = None, order: None = None) -> Tensor:
    return _filled(shape, 1, dtype)


@rule(np.empty_like)
def _empty_like(
    prototype: Tensor, dtype: Any = None, order: None = None, *, shape: Any = None
) -> Tensor:
    made: Tensor = RULES[np.zeros_like](prototype, dtype, shape=shape)
    return made
