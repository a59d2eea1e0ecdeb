"""The ops that call a function of the table. Nothing in a node's attrs is trusted.

There are three because an op's traits are fixed: the results are new arrays, or may be views, or
are elementwise.
"""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import ListAttr, ShapeAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.blas_threads import ONE_BLAS_THREAD
from ...graphs.support.errors import InvalidArgumentError, OpError, UnimplementedError
from ...graphs.support.messages import brief, counted
from ...graphs.types.dtypes import Array
from ...graphs.types.shapes import TensorShape
from ..common.shape_rules import broadcast
from . import op
from .arguments import DTYPES, binder, decode, leaves
from .table import UFUNCS, check_name, find_function

# What the functions raise for arguments that they do not take.
NUMPY_ERRORS = (TypeError, ValueError, LookupError, ArithmeticError, AttributeError, RuntimeError)
# LAPACK wakes BLAS's threads for matrices of this width and gains nothing. They then spin, and take
# the cores from the steps that follow.
_SMALL_WIDTHS = range(17, 129)


def bound_call(name: str, arguments: str, input_count: int) -> Callable[[Sequence[Array]], Any]:
    """The call as a function of the node's inputs. It cannot write to them."""
    function = find_function(name)
    args, kwargs = decode(arguments, input_count)
    _check_pure(name, args, kwargs)
    positional, named = binder(args), [(key, binder(value)) for key, value in kwargs.items()]

    def call(inputs: Sequence[Array]) -> Any:
        arrays = [x.view() for x in inputs]
        for x in arrays:
            x.setflags(write=False)
        return function(*positional(arrays), **{key: bind(arrays) for key, bind in named})

    return call


@cache
def positional_names(name: str) -> tuple[str, ...]:
    """The parameters that can be given by position, as far as NumPy tells."""
    function = find_function(name)
    if isinstance(function, np.ufunc):
        return ("x",) * function.nin + ("out",) * function.nout
    # Before NumPy 2.4, a function in C has no signature.
    with suppress(ValueError):
        parameters = inspect.signature(function).parameters.values()
        return tuple([p.name for p in parameters if p.kind <= p.POSITIONAL_OR_KEYWORD])
    return ()


def _check_pure(name: str, args: Sequence[Any], kwargs: Mapping[str, Any]) -> None:
    """Refuse the arguments that write to an array, or leave part of a result uninitialised."""
    elementwise = name in UFUNCS or name.endswith((".outer", ".clip"))
    for key, value in [*zip(positional_names(name), args, strict=False), *kwargs.items()]:
        if (
            (key == "out" and value is not None)
            or (key == "overwrite_input" and value)
            or (key == "copy" and name == "numpy.nan_to_num" and not value)
            or (key == "where" and elementwise)
            or (key == "mode" and value == "empty")
        ):
            raise UnimplementedError(f"a node cannot call {name} with this {key}=")


def _declared_shapes(context: ShapeContext) -> Sequence[TensorShape]:
    _check_attrs(context.attrs)
    return context.attrs.get_list("output_shapes")


def _check_attrs(attrs: AttrSlice) -> None:
    check_name(attrs["function"])
    decode(attrs["arguments"], len(attrs["Tin"]))
    if len(attrs["output_shapes"]) != len(attrs["Tout"]):
        raise InvalidArgumentError("attrs 'Tout' and 'output_shapes' must have the same length")


def _checked_call(attrs: AttrSlice) -> Kernel:
    """A kernel whose results are sure to have the declared dtypes and shapes."""
    _check_attrs(attrs)
    name = attrs["function"]
    declared = list(zip(attrs["Tout"], attrs["output_shapes"], strict=True))
    # Bound in the first run: if SciPy is missing, the planner would log that as a fallback.
    bound = cache(lambda: bound_call(name, attrs["arguments"], len(attrs["Tin"])))

    def kernel(*inputs: Array) -> list[Array]:
        try:
            results = [np.asarray(leaf) for leaf in leaves(bound()(inputs))]
        except OpError:
            raise
        except NUMPY_ERRORS as error:
            raise InvalidArgumentError(f"{name}: {error}") from error
        if len(results) != len(declared):
            gave = counted(len(results), "result")
            raise InvalidArgumentError(f"{name} gave {gave}, but the node has {len(declared)}")
        for number, (x, (dtype, shape)) in enumerate(zip(results, declared, strict=True)):
            if x.dtype != dtype.dtype or not (
                shape.dims == x.shape or shape.is_compatible_with(x.shape)
            ):
                raise InvalidArgumentError(
                    f"{name} gave {x.dtype}{list(x.shape)} as result {number}, but the node "
                    f"declares {dtype}{shape}"
                )
            if x.dtype is not dtype.dtype:
                # Such as `longlong` for int64.
                results[number] = x.view(dtype.dtype)
        return results

    return kernel


def _without_blas_threads(call: Kernel, *inputs: Array) -> Any:
    shape = inputs[0].shape[-2:] if inputs else ()
    if len(shape) < 2 or max(shape) not in _SMALL_WIDTHS:
        return call(*inputs)
    with ONE_BLAS_THREAD.held():
        return call(*inputs)


_INPUTS = {"function": StringAttr(), "Tin": ListAttr(TypeAttr(DTYPES))}
_CALL = {
    **_INPUTS,
    "arguments": StringAttr(),
    "Tout": ListAttr(TypeAttr(DTYPES)),
    "output_shapes": ListAttr(ShapeAttr()),
}


@op("NumPyCall(inputs: Tin) -> outputs: Tout", attrs=_CALL, shape=_declared_shapes, fresh=True)
def numpy_call(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Calls a pure function of NumPy or SciPy, such as `numpy.linalg.solve`. Not in TensorFlow.

    `function` must be in a fixed table. `arguments` is JSON: a list of the positional arguments
    and an object of the named ones, in which `{"input": 0}` stands for the first input. A result
    that does not fit `Tout` and `output_shapes` is an error.
    """
    call = _checked_call(attrs)
    if attrs["function"].startswith("numpy.linalg."):
        call = partial(_without_blas_threads, call)

    def kernel(*inputs: Array) -> list[Array]:
        results: list[Array] = []
        for x in call(*inputs):
            # A view of an input is read-only, as the inputs are.
            shared = 0 in x.strides or not x.flags.writeable
            shared = shared or any(np.may_share_memory(x, other) for other in results)
            results.append(x.copy() if shared else x)
        return results

    return kernel


@op("NumPyView(inputs: Tin) -> outputs: Tout", attrs=_CALL, shape=_declared_shapes)
def numpy_view(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As NumPyCall, but a result that is a view of an input is not copied. Not in TensorFlow."""
    return _checked_call(attrs)


def _ufunc_shape(context: ShapeContext) -> TensorShape:
    _check_ufunc_name(context.attrs["function"])
    return broadcast(*context.shapes)


def _check_ufunc_name(name: str) -> None:
    if name not in UFUNCS:
        raise UnimplementedError(f"{brief(name)} is not a ufunc that a node may call")


@op(
    "NumPyUfunc(inputs: Tin) -> output: Tout",
    attrs={**_INPUTS, "Tout": TypeAttr(DTYPES)},
    shape=_ufunc_shape,
    fresh=True,
    elementwise=True,
)
def numpy_ufunc(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Calls an elementwise ufunc of NumPy or `scipy.special` with one result. Not in TensorFlow."""
    name, given, result = attrs["function"], attrs["Tin"], attrs["Tout"]
    _check_ufunc_name(name)
    ufunc = find_function(name)
    # A further input would be taken as `out`.
    if (
        not isinstance(ufunc, np.ufunc)
        or ufunc.signature
        or (ufunc.nin, ufunc.nout) != (len(given), 1)
    ):
        raise InvalidArgumentError(f"{name} does not map {counted(len(given), 'element')} to one")
    try:
        gives = ufunc.resolve_dtypes((*[dtype.dtype for dtype in given], None))[-1]
    except TypeError as error:
        raise InvalidArgumentError(f"{name}: {error}") from None
    if gives != result.dtype:
        raise InvalidArgumentError(f"{name} gives {gives}, but the node declares {result}")
    if ufunc is np.power and gives.kind == "i":
        # Its loop raises for a negative exponent, which a fused loop cannot report.
        return lambda x, y: np.power(np.asarray(x), np.asarray(y))
    return ufunc
