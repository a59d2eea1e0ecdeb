"""The table of rules. A rule says, in ops, what an operator or a NumPy function does to tensors.

    @rule(np.flipud)
    def _flipud(m: Tensor) -> Tensor:
        return m[::-1]

A tensor finds a rule through `outputs.py` and `lookup.py`. Each rule is wrapped to choose the
graph that gets its nodes, to refuse the options that it does not take, and to turn NumPy's errors
into ours.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ...graphs.support.errors import InvalidArgumentError, OpError, UnimplementedError
from ...graphs.support.messages import brief
from ..building.builder import Builder
from ..building.mode import MODE, entered
from ..building.tensor import Tensor

F = TypeVar("F", bound=Callable[..., Any])

# The key is an operator, a NumPy function, or a ufunc's method as `(ufunc, name)`.
RULES: dict[object, Callable[..., Any]] = {}

# Options that are accepted only with these values, which have no effect. A rule names one as a
# parameter only to keep the positions of those after it.
_NEUTRAL: dict[str, tuple[object, ...]] = {
    "out": (None,),
    "where": (True,),
    "order": (None, "C"),
    "subok": (True, False),
    "device": (None, "cpu"),
}


def rule(*functions: Any, name: str | None = None) -> Callable[[F], F]:
    """Register the decorated function as the rule for each of `functions`.

    Its parameters must have NumPy's names. `name` is how errors refer to it, by default `np.NAME`.
    """

    def register(body: F) -> F:
        for function in functions:
            RULES[function] = as_rule(body, name or f"np.{function.__name__}")
        return body

    return register


def as_rule(body: Callable[..., Any], name: str) -> Callable[..., Any]:
    """`body`, wrapped as `rule` wraps it."""
    code = body.__code__
    positional = code.co_varnames[: code.co_argcount]
    accepted = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    neutral = [(place, key) for place, key in enumerate(positional) if key in _NEUTRAL]

    def call(*args: Any, **kwargs: Any) -> Any:
        if len(args) > len(positional) and not code.co_flags & inspect.CO_VARARGS:
            message = f"{name} on tensors takes only {', '.join(positional)} by position"
            raise UnimplementedError(message)
        for place, key in neutral:
            if place < len(args):
                _check_neutral(name, key, args[place])
        for key in tuple(kwargs):
            if key not in accepted:
                _check_neutral(name, key, kwargs.pop(key))
            elif key in _NEUTRAL:
                _check_neutral(name, key, kwargs[key])
        return body(*args, **kwargs)

    return building(call, name)


def building(body: Callable[..., Any], name: str) -> Callable[..., Any]:
    """`body`, wrapped to add its nodes to the right graph and to raise only our errors."""

    def call(*args: Any, **kwargs: Any) -> Any:
        if not isinstance(MODE.get(), Builder):
            with entered(_builder_for([*args, *kwargs.values()])):
                return call(*args, **kwargs)
        try:
            return body(*args, **kwargs)
        except OpError:
            raise
        except (TypeError, ValueError, IndexError, OverflowError) as error:
            # The rules ask NumPy about dtypes and axes, so this is what it says of the same call.
            raise InvalidArgumentError(f"{name}: {error}") from error

    return call


def _check_neutral(name: str, key: str, value: Any) -> None:
    if any(type(value) is type(neutral) and value == neutral for neutral in _NEUTRAL.get(key, ())):
        return
    if key == "out":
        raise UnimplementedError(
            f"{name} does not support out= on tensors: use its result, and write "
            "`array += tensor` as `array = array + tensor`"
        )
    raise UnimplementedError(f"{name} does not support {key}={brief(value)} on tensors")


def _tensors(values: Iterable[Any]) -> Iterator[Tensor]:
    for value in values:
        if isinstance(value, Tensor):
            yield value
        elif isinstance(value, (list, tuple)):
            yield from _tensors(value)


def _builder_for(arguments: list[Any]) -> Builder:
    """While no graph is being built, nodes go to the graph of the tensors that they read."""
    for tensor in _tensors(arguments):
        return tensor.graph.implicit_builder(tensor)
    raise InvalidArgumentError("pass tensors in a list or a tuple, not in another container")
