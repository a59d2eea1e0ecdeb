"""The node that calls plain Python.

It counts as a user's op, so it is never folded or merged. Its kernel is generated, and costs about
a microsecond:

    def kernel(a0):
        a0 = a0.view(); a0.setflags(False)
        r0 = function(a0)
        if type(r0) is not ndarray or r0.dtype is not d0 or r0.ndim != 1: r0 = accept0(r0)
        if references(r0) != 2 or r0.base is not None or not r0.flags.writeable: r0 = r0.copy()
        return r0

So the function cannot write to its inputs, and a result that it still holds, or that views other
memory, is copied. Any other result is fresh, and a later step may overwrite it.
"""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from ...graphs.columns._strings import all_bytes
from ...graphs.ops.attr_specs import AttrSpec, ListAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.registry import USER_FAMILY, OpFamily
from ...graphs.ops.traits import Effect
from ...graphs.support.codegen import define
from ...graphs.support.errors import InvalidArgumentError, OpError, RefusedError
from ...graphs.support.kernel_errors import as_op_error
from ...graphs.support.messages import brief, counted, listing
from ...graphs.support.source_lines import failing_line
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import DATA, Array, DType, bool_, float64, int64, string
from ...graphs.types.shapes import TensorShape, TensorSpec

PYTHON_CALL, PYTHON_EFFECT = "_PythonCall", "_PythonEffect"

# The count for an array that only a local variable holds, which depends on Python's version.
_ONLY_LOCAL = define(["def count():", "    x = []", "    return n(x)"], {"n": sys.getrefcount})()
# Python's scalars, by the dtype that NumPy gives them. An int past int64 fails the next check.
_PYTHON_TYPES: dict[DType, list[type]] = {float64: [float], int64: [int], bool_: [bool]}


@dataclass(frozen=True)
class Fed:
    """An argument that is made of the next `count` inputs: by `pack`, or else it is the one."""

    count: int = 1
    pack: Callable[[Sequence[Array]], Any] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class PythonCall:
    """A function, and how to call it.

    Attributes:
        arguments: The keyword, or None, and the value of each. A value may be `Fed`.
        specs: What each result must be.
        keys: Where each result is in what the function returns: its key or its position. None
            means that the function returns its one result alone.
    """

    function: Callable[..., Any]
    name: str
    arguments: tuple[tuple[str | None, Any], ...]
    specs: tuple[TensorSpec, ...]
    keys: tuple[str, ...] | range | None

    def __repr__(self) -> str:
        return f"<plain Python function {self.name!r}>"

    def results(self, returned: Any) -> list[Any]:
        """What the function returned, as one value for each spec."""
        keys = self.keys
        if keys is None:
            return [returned]
        if isinstance(keys, range):
            if not keys or (isinstance(returned, (tuple, list)) and len(returned) == len(keys)):
                return list(returned) if keys else []
            wanted = f"a tuple of {counted(len(keys), 'array')}"
        elif isinstance(returned, Mapping):
            if returned.keys() == set(keys):
                return [returned[key] for key in keys]
            message = f"{self.name!r} returned the keys {listing(returned)}"
            raise InvalidArgumentError(f"{message}, but its outputs are {listing(keys)}")
        else:
            wanted = f"a dict with the keys {listing(keys)}"
        raise InvalidArgumentError(f"{self.name!r} must return {wanted}, got {brief(returned)}")

    def accept(self, number: int, value: Any) -> Array:
        """A result as an array. Only a value with no dtype of its own is converted."""
        spec = self.specs[number]
        try:
            if value is None:
                raise InvalidArgumentError("expected an array, got None")
            typed = hasattr(type(value), "__array__")
            array = to_array(value, None if typed else spec.dtype)
            if not array.size and array.dtype.hasobject:
                array = to_array(array, spec.dtype)
            if array.dtype != spec.dtype.dtype or not spec.shape.is_compatible_with(array.shape):
                got = TensorSpec(array.shape, array.dtype)
                raise InvalidArgumentError(f"outputs= declares {spec}, got {got}")
            # An object array may hold something other than strings.
            return to_array(array, string) if typed and spec.dtype is string else array
        except OpError as error:
            what = "the result" if self.keys is None else f"result {self.keys[number]!r}"
            raise type(error)(f"{what} of {self.name!r}: {error.message}") from None


class _CallAttr(AttrSpec):
    kind = "internal"

    def convert(self, value: Any) -> PythonCall:
        if not isinstance(value, PythonCall):
            raise RefusedError("only hr.call makes such nodes")
        return value


def python_call(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Call a Python function."""
    call: PythonCall = attrs["call"]
    scope: dict[str, Any] = {
        "function": call.function,
        "results": call.results,
        "located": _located,
        "ndarray": np.ndarray,
        "array": np.array,
        "all_bytes": all_bytes,
        "references": sys.getrefcount,
    }
    inputs = [f"a{number}" for number in range(len(attrs["Tin"]))]
    outputs = "".join(f"r{number}, " for number in range(len(call.specs)))
    # `np.add.at` and its kin write even to a read-only array.
    named = getattr(getattr(inspect.unwrap(call.function), "__code__", None), "co_names", ())
    protect = "copy" if "at" in named else "view"
    lines = [
        f"def kernel({', '.join(inputs)}):",
        *[f"    {name} = {name}.{protect}(); {name}.setflags(False)" for name in inputs],
        f"    try: r0 = function({_arguments(call, inputs, scope)})",
        "    except Exception as error: raise located(error)",
    ]
    if call.keys is not None:
        lines += _unpacking(call.keys, outputs, scope)
    for number, spec in enumerate(call.specs):
        scope[f"d{number}"] = spec.dtype.dtype
        scope[f"accept{number}"] = partial(call.accept, number)
        name = f"r{number}"
        shared = f"references({name}) != {_ONLY_LOCAL} or {name}.base is not None"
        if not spec.shape.dims and spec.shape.is_compatible_with(()) and spec.dtype is not string:
            scope[f"s{number}"] = {spec.dtype.type, *_PYTHON_TYPES.get(spec.dtype, ())}
            lines.append(f"    if type({name}) in s{number}: {name} = array({name})")
        lines += [
            f"    if {_misfit(name, f'd{number}', spec)}: {name} = accept{number}({name})",
            f"    if {shared} or not {name}.flags.writeable: {name} = {name}.copy()",
        ]
    return define([*lines, f"    return ({outputs})"], scope)


def _unpacking(keys: tuple[str, ...] | range, outputs: str, scope: dict[str, Any]) -> list[str]:
    """The lines that take `r0` apart. A plain tuple or dict that is right needs no call."""
    if isinstance(keys, range):
        right, items = f"type(r0) is tuple and len(r0) == {len(keys)}", "r0"
    else:
        scope.update({f"key{number}": key for number, key in enumerate(keys)}, keys=set(keys))
        right = "type(r0) is dict and r0.keys() == keys"
        items = "".join(f"r0[key{number}], " for number in range(len(keys)))
    return [f"    [{outputs}] = ({items}) if {right} else results(r0)"]


def _misfit(name: str, dtype: str, spec: TensorSpec) -> str:
    """The source of a test that is false only for an array that is as the spec says."""
    tests, dims = [f"type({name}) is not ndarray", f"{name}.dtype is not {dtype}"], spec.shape.dims
    if dims is not None:
        tests.append(f"{name}.ndim != {len(dims)}")
        tests += [f"{name}.shape[{axis}] != {n}" for axis, n in enumerate(dims) if n is not None]
    return " or ".join([*tests, f"not all_bytes({name})"] if spec.dtype is string else tests)


def _arguments(call: PythonCall, inputs: list[str], scope: dict[str, Any]) -> str:
    """The source of the call's arguments. Keywords and values go in `scope`, as they are text."""
    positional, keywords, start = [], [], 0
    for number, (keyword, value) in enumerate(call.arguments):
        source = f"v{number}"
        if type(value) is Fed:
            fed, start = inputs[start : start + value.count], start + value.count
            scope[source] = value.pack
            source = f"{source}([{', '.join(fed)}])" if value.pack else fed[0]
        else:
            scope[source] = read_only(value)
        if keyword is None:
            positional.append(source)
        else:
            scope[f"k{number}"] = keyword
            keywords.append(f"k{number}: {source}")
    return ", ".join([*positional, f"**{{{', '.join(keywords)}}}"] if keywords else positional)


def read_only(value: Any) -> Any:
    """A read-only view of an array, and any other value as it is."""
    if isinstance(value, np.ndarray):
        value = value.view()
        value.flags.writeable = False
    return value


def _located(error: Exception) -> OpError:
    converted = as_op_error(error)
    if "read-only" in converted.message and converted is not error:
        converted.message += "; a node's inputs cannot be changed, so work on a .copy()"
    converted.line = converted.line or failing_line(error)
    return converted


def _shapes(context: ShapeContext) -> list[TensorShape]:
    return [spec.shape for spec in context.attrs["call"].specs]


# A call with no outputs is made for its effect, so it runs even if nothing waits for it.
for _name, _effect in ((PYTHON_CALL, Effect.NONE), (PYTHON_EFFECT, Effect.CHECK)):
    OpFamily(USER_FAMILY)(
        f"{_name}(args: Tin) -> output: Tout",
        attrs={
            "call": _CallAttr(),
            "Tin": ListAttr(TypeAttr(DATA)),
            "Tout": ListAttr(TypeAttr(DATA)),
        },
        shape=_shapes,
        fresh=True,
        effect=_effect,
        calls_python=True,
    )(python_call)
