"""The ops that name, fill, change and look up a hash table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import BoolAttr, FloatAttr, IntAttr, ShapeAttr, TensorAttr, TypeAttr
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.support.errors import InvalidArgumentError, UnimplementedError
from ...graphs.types.conversion import dtype_of
from ...graphs.types.dtypes import INTEGER, STRING, Array
from ...graphs.types.shapes import SCALAR, UNKNOWN, ShapeLike, TensorShape
from ..common.shape_rules import scalar_shape
from ..common.type_attrs import ANY_DATA
from ..unique._unique import take_rows
from . import op
from .common import NAME_ATTRS, READ, WRITE, boxed, named_handle, state_finder
from .entries import entries_of, require_pairs
from .table import Layout, MutableTable, Table, TableHandle, new_table

_KEYS = TypeAttr(INTEGER | STRING)
_PAIR_ATTRS = {"Tin": _KEYS, "Tout": ANY_DATA}
_TABLE_ATTRS = {
    **NAME_ATTRS,
    "use_node_name_sharing": BoolAttr(default=False),
    "key_dtype": _KEYS,
    "value_dtype": ANY_DATA,
}
_ROW_TABLE_ATTRS = {**_TABLE_ATTRS, "value_shape": ShapeAttr(default=())}


def table_finder(env: KernelEnv) -> Callable[[Array], Table]:
    return state_finder(env, Table, new_table)


def _handle(attrs: AttrSlice, mutable: bool, reserved: tuple[Any, ...] = ()) -> Array:
    row = attrs.get("value_shape", SCALAR)
    if row.num_elements() is None:
        raise InvalidArgumentError(f"value_shape must be fully known, got {row}")
    plain = named_handle(attrs)
    layout = Layout(attrs["key_dtype"], attrs["value_dtype"], row.dims, mutable, reserved)
    return boxed(TableHandle(plain.name, plain.initial, layout=layout))


def _declare_table(name: str, specs: dict[str, Any], mutable: bool, doc: str) -> None:
    @op(
        f"{name}() -> table_handle: resource",
        attrs=specs,
        shape=scalar_shape,
        known=lambda context: _handle(context.attrs, mutable),
        doc=f"The handle of a table {doc}. It is named as by VarHandleOp.",
        names_resource=True,
    )
    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        handle = _handle(attrs, mutable)
        return lambda: handle


_declare_table("HashTableV2", _TABLE_ATTRS, False, "that is filled once")
_declare_table("MutableHashTableV2", _TABLE_ATTRS, True, "that starts empty and may change")
_declare_table(
    "MutableHashTableOfTensorsV2", _ROW_TABLE_ATTRS, True, "that may change, with arrays as values"
)


def _dense_handle(attrs: AttrSlice, empty_key: Array, deleted_key: Array) -> Array:
    if empty_key.ndim or deleted_key.ndim:
        shapes = f"{list(empty_key.shape)} and {list(deleted_key.shape)}"
        raise UnimplementedError(f"empty_key and deleted_key must be scalars, got shapes {shapes}")
    if empty_key.item() == deleted_key.item():
        raise InvalidArgumentError("empty_key and deleted_key must differ")
    return _handle(attrs, True, (empty_key.item(), deleted_key.item()))


def _known_dense_handle(context: ShapeContext) -> Array | None:
    empty_key, deleted_key = context.value(0), context.value(1)
    if empty_key is None or deleted_key is None:
        return None
    return _dense_handle(context.attrs, empty_key, deleted_key)


@op(
    "MutableDenseHashTableV2(empty_key: key_dtype, deleted_key: key_dtype)"
    " -> table_handle: resource",
    attrs={
        **_ROW_TABLE_ATTRS,
        "initial_num_buckets": IntAttr(default=131072),
        "max_load_factor": FloatAttr(default=0.8),
    },
    shape=scalar_shape,
    known=_known_dense_handle,
    names_resource=True,
)
def mutable_dense_hash_table(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As MutableHashTableOfTensorsV2, with two scalars that cannot be keys.

    They mark the unused buckets of a checkpoint, which an import skips. An export has a row for
    each entry, and none for such buckets.
    """
    return lambda empty_key, deleted_key: _dense_handle(attrs, empty_key, deleted_key)


@op(
    "InitializeTableV2(table_handle: resource, keys: Tkey, values: Tval)",
    attrs={"Tkey": _KEYS, "Tval": ANY_DATA},
    effect=WRITE,
    resource="table_handle",
)
@op(
    "LookupTableImportV2(table_handle: resource, keys: Tin, values: Tout)",
    attrs=_PAIR_ATTRS,
    effect=WRITE,
    resource="table_handle",
)
def import_table(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Make these all of a table's entries.

    A HashTableV2 refuses two values for one key, and other entries once it has been filled.
    """
    find = table_finder(env)
    return lambda table, keys, values: find(table).load(keys, values)


def _found_shape(keys: TensorShape, row: tuple[int, ...]) -> ShapeLike:
    return UNKNOWN if keys.dims is None else keys.dims + row


def _find_shape(context: ShapeContext) -> ShapeLike:
    # A default is one row, or one for each key. So if it is a scalar, the rows are.
    return context.shape(1) if context.shape(2).dims == () else UNKNOWN


@op(
    "LookupTableFindV2(table_handle: resource, keys: Tin, default_value: Tout) -> values: Tout",
    attrs=_PAIR_ATTRS,
    shape=_find_shape,
    fresh=True,
    effect=READ,
    resource="table_handle",
    takes_packed=(1,),
)
def lookup_table_find(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The value of each key, or else `default_value`, which is one value or one for each key."""
    find = table_finder(env)
    return lambda table, keys, default: find(table).find(keys, default)


def _static_pairs(attrs: AttrSlice) -> tuple[Array, Array]:
    keys, values = attrs.get_tensor("table_keys"), attrs.get_tensor("table_values")
    require_pairs(keys, values)
    for name, array, wanted in (("keys", keys, attrs["Tin"]), ("values", values, attrs["Tout"])):
        if dtype_of(array) is not wanted:
            raise InvalidArgumentError(f"the table has {dtype_of(array)} {name}, not {wanted}")
    return keys, values


@op(
    "StaticTableLookup(keys: Tin, default_value: Tout) -> values: Tout",
    attrs={**_PAIR_ATTRS, "table_keys": TensorAttr(), "table_values": TensorAttr()},
    shape=lambda context: _found_shape(context.shape(0), _static_pairs(context.attrs)[1].shape[1:]),
    fresh=True,
    takes_packed=(0,),
)
def static_table_lookup(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """As LookupTableFindV2, in the table with the vector `table_keys` and a value for each key.

    Nodes that share their array of keys share one hash table. TensorFlow does not have this op.
    """
    _, values, positions = entries_of(*_static_pairs(attrs))
    find, threads = positions.find, env.threads
    return lambda keys, default: take_rows(values, find(keys, -1, threads), default)


def _mutable(table: Table) -> MutableTable:
    if not isinstance(table, MutableTable):
        raise UnimplementedError(f"{table.label} is a HashTableV2, which cannot be changed")
    return table


@op(
    "LookupTableInsertV2(table_handle: resource, keys: Tin, values: Tout)",
    attrs=_PAIR_ATTRS,
    effect=WRITE,
    resource="table_handle",
)
def lookup_table_insert(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Add or replace entries of a mutable table. Of repeated keys the last wins."""
    find = table_finder(env)
    return lambda table, keys, values: _mutable(find(table)).insert(keys, values)


@op(
    "LookupTableRemoveV2(table_handle: resource, keys: Tin)",
    attrs={"Tin": _KEYS},
    effect=WRITE,
    resource="table_handle",
)
def lookup_table_remove(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """Remove keys from a mutable table. Those that it does not have are ignored."""
    find = table_finder(env)
    return lambda table, keys: _mutable(find(table)).remove(keys)


@op(
    "LookupTableSizeV2(table_handle: resource) -> size: int64",
    shape=scalar_shape,
    fresh=True,
    effect=READ,
    resource="table_handle",
)
def lookup_table_size(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """The number of keys in a table."""
    find = table_finder(env)
    return lambda table: np.array(find(table).size(), np.int64)


@op(
    "LookupTableExportV2(table_handle: resource) -> keys: Tkeys, values: Tvalues",
    attrs={"Tkeys": _KEYS, "Tvalues": ANY_DATA},
    shape=lambda context: [UNKNOWN, UNKNOWN],
    effect=READ,
    resource="table_handle",
)
def lookup_table_export(attrs: AttrSlice, env: KernelEnv) -> Kernel:
    """All of a table's keys and values, in no fixed order."""
    find, wanted = table_finder(env), (attrs["Tkeys"], attrs["Tvalues"])

    def kernel(handle: Array) -> tuple[Array, ...]:
        table = find(handle)
        held = table.layout.key_dtype, table.layout.value_dtype
        if held != wanted:
            message = f"maps {held[0]} to {held[1]}, not {wanted[0]} to {wanted[1]}"
            raise InvalidArgumentError(f"{table.label} {message}")
        return table.export()

    return kernel
