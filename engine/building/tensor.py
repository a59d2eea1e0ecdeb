"""Handles on the nodes of a graph, and on their outputs."""

from __future__ import annotations

import dis
import inspect
import operator
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

import numpy as np

from ...graphs.ir.node import Ref
from ...graphs.ops.kernel_api import Output
from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.types.dtypes import DType, Frozen
from ...graphs.types.shapes import TensorShape
from .refusals import conversion_advice, unsupported

if TYPE_CHECKING:
    from .graph import Graph

Axes: TypeAlias = int | Sequence[int] | None

MAKE_A_TENSOR = (
    "make that array a tensor, with np.zeros_like(x, shape=...) or np.zeros(shape, like=x) for any "
    "tensor x, or with hr.constant(array)"
)

_set = object.__setattr__


class Operation:
    """A node with no outputs, such as a NoOp. Fetch it to run it, or make others wait for it."""

    __slots__ = ("graph", "name")

    def __init__(self, graph: Graph, name: str) -> None:
        self.graph = graph
        self.name = name

    def __repr__(self) -> str:
        return f"<hr.Operation {self.name!r}>"


class Tensor(Frozen):
    """One output of a node. It has a dtype and a shape, but a value only during a run.

    It is a handle: whatever else is known about it, its graph keeps. Its operators and methods add
    nodes, and follow NumPy. That includes `==`, so tell tensors apart with `is`; dicts and sets do.
    It never changes, except that in a trace an assignment points it at the node of the new value.
    """

    __slots__ = ("dtype", "graph", "output", "ref")
    dtype: DType
    graph: Graph
    output: Output
    ref: Ref

    def __init__(self, graph: Graph, ref: Ref, output: Output) -> None:
        _set(self, "graph", graph)
        _set(self, "dtype", output.dtype)
        _set(self, "ref", ref)
        _set(self, "output", output)

    @property
    def name(self) -> str:
        return str(self.ref)

    @property
    def shape(self) -> TensorShape:
        """An unknown size is None or, while a function is traced, a scalar tensor."""
        return self.graph.shape_of(self)

    @property
    def ndim(self) -> int:
        dims = self.output.shape.dims
        if dims is None:
            raise unknown_rank_error(self)
        return len(dims)

    @property
    def size(self) -> int | Tensor:
        """The number of elements, which is a tensor if it is not known before a run."""
        return self.graph.rule_for(np.size)(self)

    @property
    def itemsize(self) -> int:
        return self.dtype.dtype.itemsize

    @property
    def nbytes(self) -> int | Tensor:
        return self.size * self.itemsize

    @property
    def T(self) -> Tensor:
        return self.graph.rule_for(np.transpose)(self)

    @property
    def mT(self) -> Tensor:
        return self.graph.rule_for(np.matrix_transpose)(self)

    @property
    def real(self) -> Tensor:
        return self.graph.rule_for(np.real)(self)

    @property
    def imag(self) -> Tensor:
        return self.graph.rule_for(np.imag)(self)

    def __repr__(self) -> str:
        return f"<hr.Tensor {self.name!r} {self.dtype}{self.shape}>"

    __hash__ = object.__hash__

    def __copy__(self) -> Tensor:
        # Traced NumPy code expects a new array. Anywhere else, this is only a handle.
        return self.copy() if self.graph.is_tracing() and not self.graph.is_weak(self) else self

    # Hidden from type checkers, which would then accept any attribute.
    if not TYPE_CHECKING:

        def __getattr__(self, name: str) -> NoReturn:
            if name.startswith("_") or not hasattr(np.ndarray, name):
                raise AttributeError(f"'Tensor' object has no attribute {name!r}")
            raise _MissingMemberError(unsupported(f"ndarray.{name}"))

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **kwargs: Any) -> Any:
        function = ufunc if method == "__call__" else (ufunc, method)
        return self.graph.rule_for(function)(*inputs, **kwargs)

    def __array_function__(
        self, func: Any, types: Collection[type], args: Sequence[Any], kwargs: Mapping[str, Any]
    ) -> Any:
        return self.graph.rule_for(func)(*args, **kwargs)

    def _no_value(self, advice: str) -> NoReturn:
        """Refuse a use that needs the tensor's value. `advice` says what to write instead."""
        self.graph.check_in_scope(self)
        if _is_assigning_to_an_item():
            raise InvalidArgumentError(
                f"tensor {self.name!r} has no value outside a run, so it cannot be used in an "
                f"assignment to a plain array: {MAKE_A_TENSOR}"
            )
        if self.graph.is_weak(self):
            raise InvalidArgumentError(
                f"tensor {self.name!r} stands for a size that is not known before a run, and so "
                "has no value: use np.zeros_like(x, shape=...) for np.zeros, hr.ops.Range for "
                "np.arange, math.prod for np.prod, and hr.constant(array) to index with it"
            )
        raise InvalidArgumentError(f"tensor {self.name!r} has no value outside a run: {advice}")

    def __array__(self, dtype: Any = None, copy: Any = None) -> NoReturn:
        if self.graph.is_tracing():
            self._no_value(conversion_advice())
        self._no_value("fetch it with a Session, or use it inside its graph's as_default()")

    def __bool__(self) -> NoReturn:
        self._no_value(
            "use hr.cond or np.where for `if`, hr.while_loop for `while`, & | ~ for `and`, `or` "
            "and `not`, and `is` to tell tensors apart"
        )

    def __index__(self) -> NoReturn:
        self._no_value(
            "use .astype(int) for int(), hr.while_loop for a loop over range(), and "
            "np.zeros_like(tensor, shape=...) for an array of a size that is not known"
        )

    def __float__(self) -> NoReturn:
        self._no_value("use .astype(float) for float(), and NumPy's functions for those of math")

    def __format__(self, spec: str) -> str:
        if spec:
            self._no_value("format the result of the run")
        if self.graph.is_weak(self):
            self.graph.prefer_exact_shapes()
        return repr(self)

    def __round__(self, digits: int | None = None) -> Tensor:
        return self.graph.rule_for(round)(self, digits)

    def item(self, *index: Any) -> NoReturn:
        self._no_value("go on with the tensor itself, and call .item() on the result of the run")

    def tolist(self) -> NoReturn:
        self._no_value("go on with the tensor itself, and call .tolist() on the result of the run")

    def __len__(self) -> int:
        if not self.ndim:
            raise TypeError(f"tensor {self.name!r} is a scalar, which has no length or items")
        length = self.output.shape[0]
        if length is None:
            raise UnimplementedError(
                f"the length of tensor {self.name!r} is not known before a run: use "
                "np.shape(tensor)[0] for len(), and hr.while_loop for a loop over it"
            )
        return length

    def __iter__(self) -> Iterator[Tensor]:
        return map(self.__getitem__, range(len(self)))

    def __contains__(self, value: object) -> NoReturn:
        self._no_value("use np.isin, or (tensor == value).any(), for `in`")

    def __getitem__(self, key: Any) -> Tensor:
        return self.graph.rule_for(operator.getitem)(self, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self.graph.rule_for(operator.setitem)(self, key, value)

    def __neg__(self) -> Tensor:
        return self.graph.rule_for(operator.neg)(self)

    def __pos__(self) -> Tensor:
        return self.graph.rule_for(operator.pos)(self)

    def __abs__(self) -> Tensor:
        return self.graph.rule_for(operator.abs)(self)

    def __invert__(self) -> Tensor:
        return self.graph.rule_for(operator.invert)(self)

    def __eq__(self, other: object) -> Tensor:  # type: ignore[override]
        return self.graph.rule_for(operator.eq)(self, other)

    def __ne__(self, other: object) -> Tensor:  # type: ignore[override]
        return self.graph.rule_for(operator.ne)(self, other)

    def __lt__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.lt)(self, other)

    def __le__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.le)(self, other)

    def __gt__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.gt)(self, other)

    def __ge__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.ge)(self, other)

    def __add__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.add)(self, other)

    def __radd__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.add)(other, self)

    def __iadd__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.iadd)(self, other)

    def __sub__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.sub)(self, other)

    def __rsub__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.sub)(other, self)

    def __isub__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.isub)(self, other)

    def __mul__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.mul)(self, other)

    def __rmul__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.mul)(other, self)

    def __imul__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.imul)(self, other)

    def __truediv__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.truediv)(self, other)

    def __rtruediv__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.truediv)(other, self)

    def __itruediv__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.itruediv)(self, other)

    def __floordiv__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.floordiv)(self, other)

    def __rfloordiv__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.floordiv)(other, self)

    def __ifloordiv__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.ifloordiv)(self, other)

    def __mod__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.mod)(self, other)

    def __rmod__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.mod)(other, self)

    def __imod__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.imod)(self, other)

    def __pow__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.pow)(self, other)

    def __rpow__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.pow)(other, self)

    def __ipow__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.ipow)(self, other)

    def __matmul__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.matmul)(self, other)

    def __rmatmul__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.matmul)(other, self)

    def __imatmul__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.imatmul)(self, other)

    def __and__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.and_)(self, other)

    def __rand__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.and_)(other, self)

    def __iand__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.iand)(self, other)

    def __or__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.or_)(self, other)

    def __ror__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.or_)(other, self)

    def __ior__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.ior)(self, other)

    def __xor__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.xor)(self, other)

    def __rxor__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.xor)(other, self)

    def __ixor__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.ixor)(self, other)

    def __lshift__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.lshift)(self, other)

    def __rlshift__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.lshift)(other, self)

    def __ilshift__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.ilshift)(self, other)

    def __rshift__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.rshift)(self, other)

    def __rrshift__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.rshift)(other, self)

    def __irshift__(self, other: Any) -> Tensor:
        return self.graph.rule_for(operator.irshift)(self, other)

    def __divmod__(self, other: Any) -> tuple[Tensor, Tensor]:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> tuple[Tensor, Tensor]:
        return other // self, other % self

    def astype(self, dtype: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.astype)(self, dtype, **options)

    def conjugate(self) -> Tensor:
        # Unlike the function, ndarray's method gives a real array itself.
        if self.dtype.kind in "biuf":
            return self
        return self.graph.rule_for(np.conjugate)(self)

    conj = conjugate

    def copy(self, order: str = "C") -> Tensor:
        # A tensor has no layout in memory, so the order has no effect.
        return self.graph.rule_for(np.ndarray.copy)(self)

    def reshape(self, *shape: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.reshape)(
            self, shape[0] if len(shape) == 1 else shape, **options
        )

    def transpose(self, *axes: Any) -> Tensor:
        return self.graph.rule_for(np.transpose)(self, axes[0] if len(axes) == 1 else axes or None)

    def ravel(self, order: str = "C") -> Tensor:
        return self.graph.rule_for(np.ravel)(self, order)

    def flatten(self, order: str = "C") -> Tensor:
        return self.ravel(order).copy()

    def squeeze(self, axis: Axes = None) -> Tensor:
        return self.graph.rule_for(np.squeeze)(self, axis)

    def swapaxes(self, axis1: int, axis2: int) -> Tensor:
        return self.graph.rule_for(np.swapaxes)(self, axis1, axis2)

    def repeat(self, repeats: Any, axis: int | None = None) -> Tensor:
        return self.graph.rule_for(np.repeat)(self, repeats, axis)

    def take(self, indices: Any, axis: int | None = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.take)(self, indices, axis, *args, **options)

    def choose(self, choices: Any, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.choose)(self, choices, *args, **options)

    def compress(self, condition: Any, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.compress)(condition, self, *args, **options)

    def diagonal(self, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.diagonal)(self, *args, **options)

    def trace(self, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.trace)(self, *args, **options)

    def searchsorted(self, v: Any, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.searchsorted)(self, v, *args, **options)

    def argpartition(self, kth: Any, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.argpartition)(self, kth, *args, **options)

    def partition(self, kth: Any, axis: int = -1, *args: Any, **options: Any) -> None:
        axis = operator.index(axis)
        self[...] = self.graph.rule_for(np.partition)(self, kth, axis, *args, **options)

    def nonzero(self) -> tuple[Tensor, ...]:
        return tuple(self.graph.rule_for(np.nonzero)(self))

    def clip(self, min: Any = None, max: Any = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.clip)(self, min, max, *args, **options)

    def round(self, decimals: int = 0, **options: Any) -> Tensor:
        return self.graph.rule_for(np.round)(self, decimals, **options)

    def dot(self, other: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.dot)(self, other, **options)

    def fill(self, value: Any) -> None:
        self.graph.rule_for(np.ndarray.fill)(self, value)

    def put(self, indices: Any, values: Any, mode: str = "raise") -> None:
        self.graph.rule_for(np.put)(self, indices, values, mode)

    def sort(self, axis: int = -1, *args: Any, **options: Any) -> None:
        self[...] = self.graph.rule_for(np.sort)(self, operator.index(axis), *args, **options)

    def argsort(self, axis: int | None = -1, **options: Any) -> Tensor:
        return self.graph.rule_for(np.argsort)(self, axis, **options)

    def sum(self, axis: Axes = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.sum)(self, axis, *args, **options)

    def prod(self, axis: Axes = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.prod)(self, axis, *args, **options)

    def mean(self, axis: Axes = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.mean)(self, axis, *args, **options)

    def var(self, axis: Axes = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.var)(self, axis, *args, **options)

    def std(self, axis: Axes = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.std)(self, axis, *args, **options)

    def max(self, axis: Axes = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.max)(self, axis, *args, **options)

    def min(self, axis: Axes = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.min)(self, axis, *args, **options)

    def any(self, axis: Axes = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.any)(self, axis, *args, **options)

    def all(self, axis: Axes = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.all)(self, axis, *args, **options)

    def argmax(self, axis: int | None = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.argmax)(self, axis, *args, **options)

    def argmin(self, axis: int | None = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.argmin)(self, axis, *args, **options)

    def cumsum(self, axis: int | None = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.cumsum)(self, axis, *args, **options)

    def cumprod(self, axis: int | None = None, *args: Any, **options: Any) -> Tensor:
        return self.graph.rule_for(np.cumprod)(self, axis, *args, **options)


class _MissingMemberError(UnimplementedError, AttributeError):
    """It is an AttributeError too, so that `hasattr` works."""


def _is_assigning_to_an_item() -> bool:
    """Whether the code that wants a tensor's value is running `a[i] = b`.

    NumPy does not hand that over to us. It only asks for the value, as `float(b)` would.
    """
    frame = inspect.currentframe()
    while frame is not None and frame.f_globals is globals():
        frame = frame.f_back
    if frame is None:
        return False
    return dis.opname[frame.f_code.co_code[frame.f_lasti]] in ("STORE_SUBSCR", "STORE_SLICE")


def unknown_rank_error(tensor: Tensor) -> UnimplementedError:
    message = f"the rank of tensor {tensor.name!r} is not known"
    return UnimplementedError(f"{message}: give it a shape, in which sizes may be None")
