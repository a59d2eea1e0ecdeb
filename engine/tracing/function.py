"""`hr.function`: runs Python code once to trace a graph, and from then on runs the graph."""

from __future__ import annotations

import operator
import sys
import weakref
from collections.abc import Callable, Sequence
from functools import partial, reduce, update_wrapper
from types import MethodType
from typing import TYPE_CHECKING, Any, Concatenate, Generic, ParamSpec, Self, TypeVar, overload

import numpy as np

from ...executors.config import Config
from ...graphs.columns._strings import all_bytes
from ...graphs.support._lru import LRU
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import string
from ...graphs.types.shapes import TensorSpec
from ..building.mode import MODE, executing_eagerly
from ..nest import flatten, flatten_as, pack
from ..running.runtime import Runtime
from .call_arguments import Call, quick_key, signature_of
from .concrete import ConcreteFunction
from .fallback import Fallback, UntraceableError
from .object_state import Watcher, Wrapper, can_change, reference
from .trace_cache import MAX_TRACES, Traces
from .trace_graph import plain_name

if TYPE_CHECKING:
    import typing_extensions

    # With these defaults, a bare `hr.Function` is a complete annotation.
    P = typing_extensions.ParamSpec("P", default=...)
    R = typing_extensions.TypeVar("R", covariant=True, default=Any)
else:
    P, R = ParamSpec("P"), TypeVar("R", covariant=True)
Owner = TypeVar("Owner")
Rest = ParamSpec("Rest")

_ABSENT: Any = object()
_mode, _ndarray = MODE.get, np.ndarray


class Function(Wrapper, Generic[P, R]):
    """What `hr.function` makes. It is safe to call from many threads.

    Attributes:
        python_function: The function that it traces.
    """

    _falls_back = False

    def __init__(
        self,
        python_function: Callable[P, R],
        input_signature: tuple[Any, ...] | None,
        reduce_retracing: bool,
        runtime: Runtime,
    ) -> None:
        update_wrapper(self, python_function, updated=())
        self.python_function = python_function
        name = getattr(python_function, "__name__", type(python_function).__name__)
        self._name = plain_name(name.strip("<>_"))
        self._signature = signature_of(python_function)
        self._input_signature = input_signature
        self._reduce_retracing = reduce_retracing
        self._runtime = runtime
        self._traces = Traces(python_function, self._name, runtime)
        self._shortcuts = self._traces.shortcuts
        self._declared: ConcreteFunction | None = None
        self._takes_self = hasattr(type(python_function), "__get__") and not isinstance(
            python_function, (MethodType, staticmethod)
        )
        # As a method, it has a function for each instance, by the instance's id.
        self._methods: dict[int, Function] = {}
        # An instance that allows no weak reference is kept alive, so there are only so many.
        self._pinned_methods: LRU[int, Function] = LRU(MAX_TRACES)

    @property
    def trace_count(self) -> int:
        """How many traces have been made."""
        return self._traces.count

    def get_concrete_function(self, /, *args: Any, **kwargs: Any) -> ConcreteFunction:
        """The trace for these arguments, in which a `TensorSpec` may stand for an array."""
        if self._input_signature is not None:
            concrete = self._declared_trace(self._input_signature)
            if args or kwargs:
                concrete.convert_tensors(concrete.bind_tensors(args, kwargs))
            return concrete
        call = self._bind(args, kwargs)
        if TensorSpec in map(type, call.tensors):
            concrete = self._traces.find_or_trace_exact(call)
        else:
            concrete = self._traces.find_or_trace(call, self._reduce_retracing)
        self._traces.pitfalls.check_tensors(concrete.read_whole(call.given))
        return concrete

    def _call(self, x: Any = _ABSENT, y: Any = _ABSENT, /, *rest: Any, **kwargs: Any) -> Any:
        # This spells out `quick_key` for up to three arrays, as a loop costs as much as a small op.
        if type(x) is _ndarray and not kwargs and _mode() is None:
            if y is _ABSENT:
                run = self._shortcuts.get((x.dtype, x.shape))
                if run is not None:
                    return run(x)
            elif type(y) is _ndarray:
                if not rest:
                    run = self._shortcuts.get((x.dtype, x.shape, y.dtype, y.shape))
                    if run is not None:
                        return run(x, y)
                elif len(rest) == 1 and type(z := rest[0]) is _ndarray:
                    run = self._shortcuts.get(
                        (x.dtype, x.shape, y.dtype, y.shape, z.dtype, z.shape)
                    )
                    if run is not None:
                        return run(x, y, z)
        args = () if x is _ABSENT else (x,) if y is _ABSENT else (x, y, *rest)
        if _mode() is None:
            return self._call_eagerly(args, kwargs, [])
        return self._dispatch(args, kwargs)

    if TYPE_CHECKING:

        def __call__(self, /, *args: P.args, **kwargs: P.kwargs) -> R: ...

    else:
        __call__ = _call

    def _call_eagerly(self, args: tuple[Any, ...], kwargs: dict[str, Any], key: list[Any]) -> Any:
        """Make a call by its shortcut, if it has one. The shortcut's key starts with `key`."""
        found: list[Any] = []
        try:
            quick = quick_key(args, key, found)
            if kwargs and quick:
                # This tells the keywords from a last argument that is a dict.
                key.append(None)
                quick = quick_key((kwargs,), key, found)
        except RecursionError:
            quick = False
        if quick and (run := self._shortcuts.get(tuple(key))):
            return run(*found)
        concrete, tensors = self._resolve(args, kwargs)
        result = concrete.call_with_tensors(tensors)
        if quick and (run := self._shortcut(concrete, args, kwargs, found, tensors)):
            self._shortcuts.put(tuple(key), run)
        return result

    def _shortcut(
        self,
        concrete: ConcreteFunction,
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        found: list[Any],
        tensors: Sequence[Any],
    ) -> Callable[..., Any] | None:
        """What can run later calls that have this call's quick key, or None if nothing safely can.

        A shortcut is given the arrays that `quick_key` finds. So those, `found`, must be exactly
        the `tensors` that binding the call gave, in the same order.
        """
        if not _same_objects(found, tensors):
            return None
        # An array that was passed twice would hide a difference in order.
        may_reorder = kwargs or self._input_signature is not None
        if may_reorder and len(set(map(id, found))) < len(found):
            return None
        specs = concrete.function_type.specs
        run = runner = concrete.runner()
        pairs = zip(found, specs, strict=True)
        if any(type(x) is not np.ndarray or x.dtype != spec.dtype.dtype for x, spec in pairs):

            def run(*values: Any) -> Any:
                return runner(*concrete.convert_tensors(values))

        objects = [n for n, value in enumerate(found) if value.dtype.kind == "O"]
        if not objects:
            return run
        # What an object array holds decides its dtype, so each call must look. One that holds no
        # bytes is dispatched afresh, which needs the arrays to be the whole of the call.
        if kwargs or not _same_objects(args, found):
            return None
        if any(specs[n].dtype is not string for n in objects):
            return None
        return _if_bytes(run, objects, weakref.WeakMethod(self._dispatch))

    def _dispatch(self, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Any:
        """Make a call with no shortcut."""
        concrete, tensors = self._resolve(args, kwargs)
        return concrete.call_with_tensors(tensors)

    def _resolve(
        self, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[ConcreteFunction, Sequence[Any]]:
        """The trace for a call, and its tensor arguments, which may still need converting."""
        if self._input_signature is not None:
            concrete = self._declared_trace(self._input_signature)
            given = values = concrete.bind_tensors(args, kwargs)
        else:
            call = self._bind(args, kwargs)
            concrete = self._traces.find_or_trace(call, self._reduce_retracing)
            given = call.given
            # Columns and lists are converted once. A shortcut needs NumPy's own objects as given.
            pairs = zip(call.values, call.tensors, strict=True)
            values = [x if isinstance(x, (np.ndarray, np.generic)) else made for x, made in pairs]
        self._traces.pitfalls.check_tensors(concrete.read_whole(given))
        return concrete, values

    def _bind(self, args: Sequence[Any], kwargs: dict[str, Any]) -> Call:
        return Call(self._signature, args, kwargs, self._owner(), self._traces.aliases)

    def _owner(self) -> object:
        """The object whose attributes the function reads besides its arguments, or None."""
        return None

    def wrapped(self) -> list[Any]:
        return [self.python_function, self._owner()]

    def _declared_trace(self, specs: tuple[Any, ...]) -> ConcreteFunction:
        """The trace of a function that has an `input_signature`."""
        if self._declared is not None:
            return self._declared
        try:
            call = self._bind(specs, {})
        except TypeError as error:
            message = f"the input_signature does not fit {self._name}{self._signature}: {error}"
            raise InvalidArgumentError(message) from None
        concrete = self._traces.find_or_trace_exact(call)
        if not concrete.has_captures and not call.objects:
            self._declared = concrete
        return concrete

    @overload
    def __get__(self, instance: None, owner: type | None = None) -> Self: ...
    @overload
    def __get__(
        self: Function[Concatenate[Owner, Rest], R], instance: Owner, owner: type | None = None
    ) -> Function[Rest, R]: ...
    def __get__(self, instance: object, owner: type | None = None) -> Any:
        if instance is None or not self._takes_self:
            return self
        address = id(instance)
        method = self._methods.get(address) or self._pinned_methods.get(address)
        return BoundFunction(method or self._new_method(instance), instance)

    def _new_method(self, instance: object) -> Function:
        """The function for one instance, which is dropped when the instance dies."""
        address, methods, unbound = id(instance), self._methods, self.python_function
        weak_drop = weakref.WeakMethod(self._drop_method)

        def forget(_: object) -> None:
            if (drop := weak_drop()) is not None:
                drop(address)

        target = reference(instance, forget)

        def bound(*args: Any, **kwargs: Any) -> Any:
            return unbound(target(), *args, **kwargs)

        update_wrapper(bound, unbound)
        vars(bound)["__signature__"] = signature_of(MethodType(unbound, instance))
        options = self._input_signature, self._reduce_retracing, self._runtime
        method = (_FallbackFunction if self._falls_back else _OwnedFunction)(
            target, bound, *options
        )
        if isinstance(target, weakref.ref):
            return methods.setdefault(address, method)
        self._pinned_methods.put(address, method)
        return method

    def _drop_method(self, address: int) -> None:
        self._methods.pop(address, None)

    def __reduce__(self) -> str | tuple[Any, ...]:
        # A decorated function has taken its Python function's name, so it must go by that name.
        name = getattr(self, "__qualname__", "")
        module: Any = sys.modules.get(self.__module__)
        if reduce(lambda held, part: getattr(held, part, None), name.split("."), module) is self:
            return name
        remake = partial(
            function,
            input_signature=self._input_signature,
            reduce_retracing=self._reduce_retracing,
            config=self._runtime.config,
            fallback=self._falls_back,
        )
        return remake, (self.python_function,)

    def __repr__(self) -> str:
        return f"<hr.function {self._name}{self._signature}>"


class _OwnedFunction(Function):
    """A method, a partial or a callable object. It is traced again when its owner has changed."""

    def __init__(self, owner: Callable[[], object], *arguments: Any) -> None:
        super().__init__(*arguments)
        self._get_owner = owner
        self._state_of = Watcher().state

    def _owner(self) -> object:
        return self._get_owner()

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if _mode() is None:
            return self._call_eagerly(args, kwargs, [self._state_of(self._get_owner())])
        return self._dispatch(args, kwargs)


class _FallbackFunction(_OwnedFunction):
    """Runs the calls that cannot be traced as plain Python. Its owner may be None."""

    _falls_back = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._fallback = Fallback(self.python_function, self._name, self._signature)
        self._traces.guard = self._fallback.trace

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        if not executing_eagerly():
            # Python would do no better with tensors. The outer function may fall back.
            return self._dispatch(args, kwargs)
        plain = self.python_function if self._input_signature is None else self._call_converted
        return self._fallback.call(super().__call__, plain, args, kwargs)

    def _resolve(
        self, args: tuple[Any, ...], kwargs: dict[str, Any]
    ) -> tuple[ConcreteFunction, Sequence[Any]]:
        try:
            return super()._resolve(args, kwargs)
        except Exception as error:
            if executing_eagerly() and not isinstance(error, Warning):
                raise UntraceableError from error
            raise

    def _call_converted(self, /, *args: Any, **kwargs: Any) -> Any:
        """Call the Python function with the arrays that the `input_signature` asks for."""
        bound = self._signature.bind(*args, **kwargs)
        bound.apply_defaults()
        specs, structure = flatten(self._input_signature)
        count = len(self._input_signature or ())
        leaves = flatten_as(structure, bound.args[:count], "arguments")
        arrays = [to_array(leaf, spec.dtype) for leaf, spec in zip(leaves, specs, strict=True)]
        for array, spec in zip(arrays, specs, strict=True):
            if not spec.shape.is_compatible_with(array.shape):
                message = f"expected shape {spec.shape}, got {list(array.shape)}"
                raise InvalidArgumentError(f"an argument of {self._name!r}: {message}")
        return self.python_function(*pack(structure, arrays), *bound.args[count:], **bound.kwargs)


def _same_objects(first: Sequence[Any], second: Sequence[Any]) -> bool:
    return len(first) == len(second) and all(map(operator.is_, first, second))


def _if_bytes(
    run: Callable[..., Any], positions: list[int], dispatch: Callable[[], Any]
) -> Callable[..., Any]:
    """Use `run` if the arrays at `positions` hold only bytes, and otherwise the general path.

    `dispatch` is a weak reference to that path, since its function owns the shortcut.
    """

    def checked(*arrays: Any) -> Any:
        for position in positions:
            if not all_bytes(arrays[position]):
                return dispatch()(arrays, {})
        return run(*arrays)

    return checked


class BoundFunction(Wrapper):
    """A traced method of one instance. Its traces do not keep the instance alive, but this does."""

    __slots__ = ("__self__", "_function")

    def __init__(self, function: Function, instance: object) -> None:
        self._function = function
        self.__self__ = instance

    def __call__(self, /, *args: Any, **kwargs: Any) -> Any:
        return self._function(*args, **kwargs)

    def get_concrete_function(self, /, *args: Any, **kwargs: Any) -> ConcreteFunction:
        return self._function.get_concrete_function(*args, **kwargs)

    def wrapped(self) -> list[Any]:
        return [self._function]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._function, name)

    def __eq__(self, other: object) -> bool:
        return type(other) is BoundFunction and self._function is other._function

    def __hash__(self) -> int:
        return id(self._function)

    def __reduce__(self) -> tuple[Any, ...]:
        return getattr, (self.__self__, self.__name__)

    def __repr__(self) -> str:
        return repr(self._function)


@overload
def function(
    func: Callable[P, R],
    *,
    input_signature: Sequence[Any] | None = None,
    reduce_retracing: bool = False,
    config: Config | None = None,
    fallback: bool = False,
) -> Function[P, R]: ...
@overload
def function(
    *,
    input_signature: Sequence[Any] | None = None,
    reduce_retracing: bool = False,
    config: Config | None = None,
    fallback: bool = False,
) -> Callable[[Callable[P, R]], Function[P, R]]: ...
def function(
    func: Callable[..., Any] | None = None,
    *,
    input_signature: Sequence[Any] | None = None,
    reduce_retracing: bool = False,
    config: Config | None = None,
    fallback: bool = False,
) -> Any:
    """Trace a function into a graph, once for each type of arguments that it is called with.

    Arrays and NumPy scalars are the graph's inputs. Other arguments, and whatever the function
    reads from elsewhere, are fixed when it is traced. Rebinding an attribute of an argument, or of
    a method's `self`, causes a new trace.

    Args:
        func: The function. Without it, the result is a decorator.
        input_signature: A `TensorSpec`, or a nest of them, for each leading parameter. There is
            then one trace, and arguments are converted to fit it.
        reduce_retracing: Leave a size unknown once it has been seen to change.
        config: How the graphs run.
        fallback: Run the function as plain Python, with a warning, for the types of arguments
            with which it cannot be traced or draws random numbers.

    Example:
        >>> @hr.function
        ... def standardize(x):
        ...     return (x - x.mean()) / x.std()
        >>> standardize(np.array([1.0, 3.0]))
        array([-1.,  1.])
    """
    if config is not None and not isinstance(config, Config):
        raise InvalidArgumentError(f"config must be an hr.Config, got {brief(config)}")
    if input_signature is not None and not (
        isinstance(input_signature, (list, tuple))
        and all(type(leaf) is TensorSpec for leaf in flatten(input_signature)[0])
    ):
        message = f"input_signature must be a list of hr.TensorSpec, got {brief(input_signature)}"
        raise InvalidArgumentError(message)
    specs = None if input_signature is None else tuple(input_signature)

    def decorate(func: Callable[..., Any]) -> Function:
        if not callable(func):
            raise InvalidArgumentError(f"hr.function takes a function, got {brief(func)}")
        options = specs, reduce_retracing, Runtime(config or Config())
        if fallback:
            owner = func if can_change(func) else None
            return _FallbackFunction(lambda: owner, func, *options)
        if not can_change(func):
            return Function(func, *options)
        return _OwnedFunction(lambda: func, func, *options)

    return decorate if func is None else decorate(func)
