"""`fallback=True`: runs as plain Python the calls that cannot be traced."""

from __future__ import annotations

import dis
import inspect
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from types import FunctionType
from typing import Any

import numpy as np

from ...graphs.ir.function import effect_of
from ...graphs.ops.attrs import FunctionRef, attr_key
from ...graphs.ops.traits import STATE
from ...graphs.support._lru import LRU
from ...graphs.support.errors import InvalidArgumentError, OpError, UnimplementedError, UnknownError
from ...graphs.support.source_lines import failing_line
from ..nest import flatten
from .call_arguments import Call, is_tensor, quick_key
from .concrete import ConcreteFunction
from .object_state import PLAIN, is_ours
from .pitfalls import names_in, reachable, warn
from .rollback import Generators, Objects

_MAX_SIGNATURES = 1024
# Code with one of these names may make a generator of its own, whose state we cannot watch.
_MAKE_GENERATORS = frozenset([
    "default_rng", "Generator", "RandomState", "SeedSequence", "spawn", "Random", "SystemRandom",
    "urandom",
])  # fmt: skip
_DRAWS = frozenset([
    "random", "rand", "randn", "randint", "integers", "normal", "standard_normal", "uniform",
    "choice", "shuffle", "permutation", "binomial", "poisson", "exponential", "gauss", "rvs",
    "default_rng",
])  # fmt: skip


class UntraceableError(Exception):
    """Tells a call that its `__cause__` arose in tracing, and not in running a trace."""


@dataclass
class _Failure:
    """Why a signature runs as Python. No exception is kept, as its frames hold arguments."""

    cause: str
    line: str | None
    warned: bool = False


class Fallback:
    """Knows which of one function's signatures could not be traced."""

    def __init__(
        self, function: Callable[..., Any], name: str, signature: inspect.Signature
    ) -> None:
        self._function, self._name, self._signature = function, name, signature
        self._failures: LRU[Hashable, _Failure] = LRU(_MAX_SIGNATURES)
        self._has_state = False

    def trace(self, make: Callable[[], ConcreteFunction], call: Call) -> ConcreteFunction:
        """Make a trace. If it fails or draws random numbers, undo it and raise an error."""
        # The function is given tensors in place of its array arguments, so it cannot change those.
        given = [call.owner, *(x for x in call.leaves if not is_tensor(x))]
        if any(isinstance(value, Iterator) for value in given[1:]):
            raise UnimplementedError("an argument is an iterator, which a trace would use up")
        roots = [self._function, *given]
        functions = _users_functions(roots)
        generators, objects = Generators(roots), Objects(given)
        try:
            made = make()
            drew = generators.drew()
            if not drew and any(_MAKE_GENERATORS & {*names_in(f.__code__)} for f in functions):
                # Only a generator with a fixed seed gives the same constants again.
                objects.restore()
                drew = _contents(made.function_ref) != _contents(make().function_ref)
            if drew:
                error = UnimplementedError("it draws random numbers, which a trace would repeat")
                error.line = _drawing_line(functions)
                raise error
        except BaseException:
            generators.restore()
            objects.restore()
            raise
        self._has_state |= any(effect_of(node) & STATE for node in made.graph.nodes.values())
        return made

    def call(
        self, traced: Callable[..., Any], plain: Callable[..., Any], args: Any, kwargs: Any
    ) -> Any:
        """The result of `traced`, or else of `plain`."""
        failure = self._known_failure(args, kwargs) if len(self._failures) else None
        if failure is not None:
            return self._warned(plain(*args, **kwargs), failure)
        try:
            return traced(*args, **kwargs)
        except UntraceableError as error:
            failure, in_trace = _failure(error.__cause__ or error), True
        except (InvalidArgumentError, UnimplementedError, UnknownError) as error:
            # Python will raise NumPy's own error. But a run that may have changed state is final.
            if self._has_state:
                raise
            failure, in_trace = _failure(error), False
        # The function may change its arguments, and its error must not seem to be caused by ours.
        key = self._key(args, kwargs)
        try:
            result = plain(*args, **kwargs)
        except Exception as error:
            if in_trace and _failure(error).cause != failure.cause:
                self._failures.put(key, failure)
            raise
        self._failures.put(key, failure)
        return self._warned(result, failure)

    def _warned(self, result: Any, failure: _Failure) -> Any:
        """The warning waits for a call that works, as the fault may be the function's own."""
        if not failure.warned:
            failure.warned = True
            place = f" at {failure.line}" if failure.line else ""
            start = f"{self._name!r} runs as plain Python, as it cannot be traced"
            warn(f"{start}{place}: {failure.cause}")
        return result

    def _known_failure(self, args: Any, kwargs: Any) -> _Failure | None:
        quick: list[Any] = []
        with suppress(RecursionError):
            if quick_key((args, kwargs), quick, []):
                failure = self._failures.get(tuple(quick))
                if failure is None and (failure := self._failures.get(self._key(args, kwargs))):
                    self._failures.put(tuple(quick), failure)
                return failure
        return self._failures.get(self._key(args, kwargs))

    def _key(self, args: Any, kwargs: Any) -> Hashable:
        """The call's signature. It leaves out objects' attributes, which Python may well change."""
        try:
            bound = self._signature.bind(*args, **kwargs)
            bound.apply_defaults()
            leaves, structure = flatten(bound.arguments)
        except (TypeError, RecursionError):
            return None
        return structure, *map(_leaf_key, leaves)


def _leaf_key(value: Any) -> Hashable:
    if isinstance(value, (np.ndarray, np.generic)):
        return value.dtype, value.shape
    if type(value) in PLAIN or type(value) in (float, complex):
        return attr_key(value)
    kind: Any = type(value)
    return kind, value.__code__ if kind is FunctionType else None


def _failure(error: BaseException) -> _Failure:
    if isinstance(error, OpError):
        return _Failure(error.message, error.line or failing_line(error))
    return _Failure(f"{type(error).__name__}: {error}", failing_line(error))


def _users_functions(roots: list[Any]) -> list[FunctionType]:
    values = list(reachable(roots))
    # A method's callees are found in its class.
    values += [
        x for value in values if type(value).__dictoffset__ for x in vars(type(value)).values()
    ]
    functions = [value for value in values if type(value) is FunctionType]
    return [f for f in functions if not is_ours(f.__globals__.get("__name__"))]


def _contents(value: Any) -> object:
    """A key that is equal for two traces with the same nodes."""
    if isinstance(value, FunctionRef):
        nodes = value.definition.nodes
        return [(n.op, n.inputs, {k: _contents(x) for k, x in n.attrs.items()}) for n in nodes]
    return list(map(_contents, value)) if type(value) is tuple else attr_key(value)


def _drawing_line(functions: list[FunctionType]) -> str | None:
    """The first line that names a way to draw, or else the one where the function starts."""
    codes = [function.__code__ for function in functions]
    for code in codes:
        for step in dis.get_instructions(code):
            if step.opcode in dis.hasname and step.argval in _DRAWS and step.positions:
                return f"{code.co_filename}:{step.positions.lineno}"
    return f"{codes[0].co_filename}:{codes[0].co_firstlineno}" if codes else None
