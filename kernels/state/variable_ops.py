"""The ops that name, read and assign a variable."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, IntAttr, ListAttr, ShapeAttr, StringAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import UNKNOWN_OUTPUT, Kernel, KernelEnv
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import NUMERIC, Array, int64
from ...graphs.types.shapes import UNKNOWN
from ..array.gather import gather, gather_v2
from ..array.scatter import gather_nd
from ..common.checks import as_int
from ..common.shape_rules import scalar_shape
from ..common.type_attrs import ANY_DATA, ANY_INDEX, INDEX_32
from ..random.common import require_philox
from . import op
from .common import NAME_ATTRS, READ, WRITE, boxed, named_handle, state_finder
from .variable import Variable

# TensorFlow reserves this many steps of the counter for each random number.
_STEPS_PER_NUMBER = 256


def variable_finder(env: KernelEnv) -> Callable[[Array], Variable]:
    return state_finder(env, Variable, Variable)


def _any_shape(context: object) -> Any:
    """An assignment may change a variable's shape, whatever its VarHandleOp declares."""
    return UNKNOWN


@op(
    "VarHandleOp() -> resource: resource",
    attrs={
        **NAME_ATTRS,
        "debug_name": StringAttr(default=""),
        "dtype": ANY_DATA,
        "shape": ShapeAttr(),
        "allowed_devices": ListAttr(StringAttr(), default=()),
    },
    shape=scalar_shape,
    known=lambda context: boxed(named_handle(context.attrs)),
    names_resource=True,
)
def var_handle(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The handle of the variable named `shared_name`, or else named as the node is.

    Each session has its own variables. Those of eager calls last as long as the process.
    """
    handle = boxed(named_handle(attrs))
    return lambda: handle


@op(
    "ReadVariableOp(resource: resource) -> value: dtype",
    attrs={"dtype": ANY_DATA},
    shape=_any_shape,
    effect=READ,
    resource="resource",
)
def read_variable(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """A variable's value. Later assignments do not change the result."""
    find, dtype = variable_finder(env), attrs.get_type("dtype")
    return lambda resource: find(resource).read(dtype)


@op(
    "AssignVariableOp(resource: resource, value: dtype)",
    attrs={"dtype": ANY_DATA, "validate_shape": BoolAttr(default=False)},
    effect=WRITE,
    resource="resource",
)
def assign_variable(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Give a variable a value. With `validate_shape`, it must have the shape of the old one."""
    find, same_shape = variable_finder(env), attrs.get_bool("validate_shape")
    return lambda resource, value: find(resource).assign(value, same_shape)


def _declare_assign(name: str, ufunc: np.ufunc, doc: str) -> None:
    @op(
        f"{name}(resource: resource, value: dtype)",
        attrs={"dtype": TypeAttr(NUMERIC)},
        doc=doc,
        effect=WRITE,
        resource="resource",
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        find, dtype = variable_finder(env), attrs.get_type("dtype")

        def kernel(resource: Array, value: Array) -> None:
            variable = find(resource)

            def change(old: Array) -> None:
                variable.require_shape(old, value)
                ufunc(old, value, out=old)

            variable.update(dtype, change)

        return kernel


_declare_assign("AssignAddVariableOp", np.add, "Add a value of the same shape, atomically.")
_declare_assign(
    "AssignSubVariableOp", np.subtract, "Subtract a value of the same shape, atomically."
)


@op(
    "VarIsInitializedOp(resource: resource) -> is_initialized: bool",
    shape=scalar_shape,
    fresh=True,
    effect=READ,
    resource="resource",
)
def var_is_initialized(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Whether a variable has a value."""
    find = variable_finder(env)
    return lambda resource: np.array(find(resource).initialized)


@op(
    "VariableShape(input: resource) -> output: out_type",
    attrs={"out_type": INDEX_32},
    shape=lambda context: [None],
    fresh=True,
    effect=READ,
    resource="input",
)
def variable_shape(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The shape of a variable's value."""
    find, dtype = variable_finder(env), attrs.get_type("out_type").dtype
    return lambda resource: np.array(find(resource).read().shape, dtype)


@op("DisableCopyOnRead(resource: resource)", effect=READ, resource="resource")
def disable_copy_on_read(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Does nothing, because a read never copies a variable."""
    return lambda resource: None


@op(
    "ResourceGather(resource: resource, indices: Tindices) -> output: dtype",
    attrs={
        "batch_dims": IntAttr(default=0),
        "validate_indices": BoolAttr(default=True),
        "dtype": ANY_DATA,
        "Tindices": ANY_INDEX,
    },
    shape=_any_shape,
    fresh=True,
    effect=READ,
    resource="resource",
)
def resource_gather(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As GatherV2 of a variable, along the first axis after the `batch_dims` batch axes."""
    find, dtype, batch_dims = variable_finder(env), attrs["dtype"], attrs.get_int("batch_dims")
    if not batch_dims:
        take = gather(attrs, env)
        return lambda resource, indices: take(find(resource).read(dtype), indices)
    take = gather_v2(attrs, env.with_static_inputs([UNKNOWN_OUTPUT] * 3))

    def kernel(resource: Array, indices: Array) -> Any:
        axis = batch_dims + indices.ndim if batch_dims < 0 else batch_dims
        return take(find(resource).read(dtype), indices, np.array(axis))

    return kernel


@op(
    "ResourceGatherNd(resource: resource, indices: Tindices) -> output: dtype",
    attrs={"dtype": ANY_DATA, "Tindices": ANY_INDEX},
    shape=_any_shape,
    fresh=True,
    effect=READ,
    resource="resource",
)
def resource_gather_nd(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As GatherNd of a variable."""
    find, dtype = variable_finder(env), attrs.get_type("dtype")
    take = gather_nd(AttrSlice({"bad_indices_policy": ""}), env)
    return lambda resource, indices: take(find(resource).read(dtype), indices)


@op(
    "RngReadAndSkip(resource: resource, alg: int32, delta: uint64) -> value: int64",
    shape=lambda context: [3],
    fresh=True,
    effect=WRITE,
    resource="resource",
)
def rng_read_and_skip(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The counter and key of a Philox generator, which then skips `delta` random numbers."""
    find = variable_finder(env)

    def kernel(resource: Array, alg: Array, delta: Array) -> Array:
        require_philox(alg)
        steps, before = as_int("delta", delta) * _STEPS_PER_NUMBER % 2**64, np.empty(3, np.int64)

        def skip(state: Array) -> None:
            if state.ndim != 1 or len(state) < 3:
                message = f"the state must be a vector of 3 or more, got shape {list(state.shape)}"
                raise InvalidArgumentError(message)
            before[:] = state[:3]
            words = state.view(np.uint64)
            carry, words[0] = divmod(int(words[0]) + steps, 2**64)
            words[1] = (int(words[1]) + carry) % 2**64

        find(resource).update(int64, skip)
        return before

    return kernel
