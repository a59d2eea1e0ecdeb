"""The ops that parse tf.Examples. They differ only in where they keep keys, and in their ranks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from ...graphs.ops.attr_specs import (
    REQUIRED,
    AttrSpec,
    IntAttr,
    ListAttr,
    ShapeAttr,
    StringAttr,
    TypeAttr,
)
from ...graphs.ops.attrs import AttrSlice
from ...graphs.ops.kernel_api import Kernel, KernelEnv, ShapeContext
from ...graphs.ops.registry import find_op
from ...graphs.ops.signature import flat_dtypes, grouped
from ...graphs.support._lru import LRU
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.types.dtypes import INDEX, Array, string
from ...graphs.types.shapes import TensorShape
from ..common.checks import rank_name, require_rank
from ..common.packing import unpacking_outputs
from . import op
from ._examples import Layout, ParseError, Parser
from .features import KINDS, Group, describe, explain, require_one_each

_OPTIONAL_LISTS = "feature_list_dense_missing_assumed_empty"


def _sparse(prefix: str, count: str) -> Group:
    keys, types = f"{prefix}sparse_keys", f"{prefix}sparse_types"
    return Group(Layout.SPARSE, keys, types, None, count, 3, prefix == "feature_list_")


def _dense(prefix: str, count: str | None = None) -> Group:
    keys, shapes = f"{prefix}dense_keys", f"{prefix}dense_shapes"
    return Group(Layout.FIXED, keys, f"T{prefix}dense", shapes, count, 1)


def _dense_lists(outputs: int) -> Group:
    keys, types, shapes = (f"feature_list_dense_{part}" for part in ("keys", "types", "shapes"))
    return Group(Layout.FIXED, keys, types, shapes, "Nfeature_list_dense", outputs, True)


def _ragged(prefix: str) -> Group:
    keys, types, splits = (f"{prefix}ragged_{p}" for p in ("keys", "value_types", "split_types"))
    is_list = prefix == "feature_list_"
    return Group(Layout.RAGGED, keys, types, splits, None, 2 + is_list, is_list)


def _attr_specs(groups: Sequence[Group], inputs: str, sequences: bool) -> dict[str, AttrSpec]:
    zero, empty = (0, ()) if sequences else (REQUIRED, REQUIRED)
    specs: dict[str, AttrSpec] = {}
    if sequences and _OPTIONAL_LISTS not in inputs:
        specs[_OPTIONAL_LISTS] = ListAttr(StringAttr())
    for group in groups:
        if group.keys not in inputs:
            specs[group.keys] = ListAttr(StringAttr())
        if group.count_attr:
            specs[group.count_attr] = IntAttr(zero, minimum=0)
        specs[group.types] = ListAttr(TypeAttr(KINDS), empty)
        if group.details:
            item = TypeAttr(INDEX) if group.layout == Layout.RAGGED else ShapeAttr()
            specs[group.details] = ListAttr(item, empty)
    return specs


def _strings(name: str, attrs: AttrSlice, given: Mapping[str, Any]) -> list[bytes]:
    """The strings of an attr, of a vector, or of a list of scalars."""
    if name not in given:
        return [text.encode(errors="surrogateescape") for text in attrs[name]]
    if isinstance(given[name], list):
        for index, key in enumerate(given[name]):
            require_rank(f"{name}[{index}]", key, 0)
        return [key.item() for key in given[name]]
    # TensorFlow flattens a tensor of keys, whatever its rank.
    return list(given[name].flat)


def _make_parser(groups: tuple[Group, ...], attrs: AttrSlice, given: Mapping[str, Any]) -> Parser:
    """`given` has the node's inputs by name, of which those with keys are read."""
    keys: list[bytes] = []
    required: list[bool] = []
    for group in groups:
        found = _strings(group.keys, attrs, given)
        require_one_each(group, group.keys, len(found), len(attrs[group.types]))
        keys += found
        if not (group.is_list and group.layout == Layout.FIXED):
            required += [False] * len(found)
        elif isinstance(flags := given.get(_OPTIONAL_LISTS), np.ndarray) and flags.dtype == bool:
            require_one_each(group, _OPTIONAL_LISTS, flags.size, len(found))
            required += [not flag for flag in flags.flat]
        else:
            optional = set(_strings(_OPTIONAL_LISTS, attrs, given))
            required += [key not in optional for key in found]
    features = [
        feature._replace(key=key, required=needed)
        for feature, key, needed in zip(describe(groups, attrs), keys, required, strict=True)
    ]
    return Parser(features, groups[-1].is_list)


def _declare(
    name: str, inputs: str, outputs: str, ranks: tuple[int, ...], *groups: Group, doc: str
) -> None:
    """`ranks` are those that `serialized` may have, and `groups` are in the order of `outputs`."""

    def wrong_rank(shape: object) -> InvalidArgumentError:
        allowed = " or ".join(map(rank_name, ranks))
        return InvalidArgumentError(f"serialized must be {allowed}, got shape {shape}")

    def shapes(context: ShapeContext) -> list[TensorShape]:
        batch = context.shape(0)
        if batch.rank is None and len(ranks) == 1:
            batch = TensorShape([None] * ranks[0])
        if batch.rank not in (None, *ranks):
            raise wrong_rank(batch)
        placed: dict[int, TensorShape] = {}
        for feature in describe(groups, context.attrs):
            placed.update(zip(feature.outputs, feature.shapes(batch), strict=True))
        return [placed[position] for position in range(len(placed))]

    def factory(attrs: AttrSlice, env: KernelEnv) -> Kernel:
        args = find_op(name).inputs
        total = sum(arg.count(attrs) for arg in args)

        def by_name(flat: Sequence[Any]) -> dict[str, Any]:
            return dict(zip([arg.name for arg in args], grouped(args, attrs, flat), strict=True))

        key_positions: list[int] = []
        defaults, names_position = slice(0), None
        for arg, where in by_name(range(total)).items():
            if arg.endswith("defaults"):
                defaults = slice(where[0], where[-1] + 1) if where else defaults
            elif arg in ("names", "debug_name"):
                names_position = where
            elif arg != "serialized":
                key_positions += where if isinstance(where, list) else [where]

        constants = [env.constant(position) for position in range(total)]
        is_static = all(constants[position] is not None for position in key_positions)
        static = _make_parser(groups, attrs, by_name(constants)) if is_static else None
        parsers: LRU[object, Parser] = LRU(16)
        threads = env.threads

        def find_parser(arrays: Sequence[Array]) -> Parser:
            keys = tuple([(arrays[i].shape, *arrays[i].flat) for i in key_positions])
            parser = parsers.get(keys)
            if parser is None:
                parser = _make_parser(groups, attrs, by_name(arrays))
                parsers.put(keys, parser)
            return parser

        def kernel(*arrays: Array) -> list[Array]:
            serialized = arrays[0]
            if serialized.ndim not in ranks:
                raise wrong_rank(list(serialized.shape))
            names = None if names_position is None else arrays[names_position]
            if names is not None and names.size and names.size != serialized.size:
                raise InvalidArgumentError(
                    f"there must be no names, or one for each example, but got shapes "
                    f"{list(names.shape)} and {list(serialized.shape)}"
                )
            parser = static or find_parser(arrays)
            try:
                return parser.parse(serialized, arrays[defaults], threads)
            except ParseError as error:
                raise InvalidArgumentError(explain(error, parser.features, names)) from None

        dtypes = flat_dtypes(find_op(name).outputs, attrs)
        return unpacking_outputs(attrs, kernel, [n for n, t in enumerate(dtypes) if t is string])

    specs = _attr_specs(groups, inputs, groups[-1].is_list)
    op(
        f"{name}({inputs}) -> {outputs}",
        attrs=specs,
        shape=shapes,
        fresh=True,
        gives_packed="always",
        doc=doc,
    )(factory)


def _sparse_outputs(prefix: str, count: str) -> str:
    return (
        f"{prefix}sparse_indices: {count} * int64, {prefix}sparse_values: {prefix}sparse_types, "
        f"{prefix}sparse_shapes: {count} * int64"
    )


_declare(
    "ParseExampleV2",
    "serialized: string, names: string, sparse_keys: string, dense_keys: string, "
    "ragged_keys: string, dense_defaults: Tdense",
    f"{_sparse_outputs('', 'num_sparse')}, dense_values: Tdense, "
    "ragged_values: ragged_value_types, ragged_row_splits: ragged_split_types",
    (0, 1),
    _sparse("", "num_sparse"),
    _dense(""),
    _ragged(""),
    doc="""Parse a serialized tf.Example, or a vector of them, into tensors for each feature.

    A dense feature that is absent takes its default, and is required if that is empty. If its shape
    starts with an unknown size, each example is padded to the longest with the default, which is
    then one value. `names` is empty, or names the examples in errors. For a scalar, the outputs
    have no batch axis and the row splits are empty.
    """,
)
_declare(
    "ParseExample",
    "serialized: string, names: string, sparse_keys: Nsparse * string, "
    "dense_keys: Ndense * string, dense_defaults: Tdense",
    f"{_sparse_outputs('', 'Nsparse')}, dense_values: Tdense",
    (1,),
    _sparse("", "Nsparse"),
    _dense("", "Ndense"),
    doc="As `ParseExampleV2` for a vector, with a tensor for each key and no ragged features.",
)
_declare(
    "ParseSingleExample",
    "serialized: string, dense_defaults: Tdense",
    f"{_sparse_outputs('', 'num_sparse')}, dense_values: Tdense",
    (0,),
    _sparse("", "num_sparse"),
    _dense(""),
    doc="As `ParseExampleV2` for one example, with the keys in attrs and no ragged features.",
)

_CONTEXT_OUTPUTS = (
    f"{_sparse_outputs('context_', 'Ncontext_sparse')}, context_dense_values: Tcontext_dense"
)
_LIST_OUTPUTS = (
    f"{_sparse_outputs('feature_list_', 'Nfeature_list_sparse')}, "
    "feature_list_dense_values: feature_list_dense_types"
)
_LENGTHS = "feature_list_dense_lengths: Nfeature_list_dense * int64"
_SPARSE_CONTEXT = _sparse("context_", "Ncontext_sparse")
_SPARSE_LISTS = _sparse("feature_list_", "Nfeature_list_sparse")

_declare(
    "ParseSequenceExampleV2",
    "serialized: string, debug_name: string, context_sparse_keys: string, "
    "context_dense_keys: string, context_ragged_keys: string, feature_list_sparse_keys: string, "
    "feature_list_dense_keys: string, feature_list_ragged_keys: string, "
    f"{_OPTIONAL_LISTS}: bool, context_dense_defaults: Tcontext_dense",
    f"{_CONTEXT_OUTPUTS}, context_ragged_values: context_ragged_value_types, "
    f"context_ragged_row_splits: context_ragged_split_types, {_LIST_OUTPUTS}, {_LENGTHS}, "
    "feature_list_ragged_values: feature_list_ragged_value_types, "
    "feature_list_ragged_outer_splits: feature_list_ragged_split_types, "
    "feature_list_ragged_inner_splits: feature_list_ragged_split_types",
    (0, 1),
    _SPARSE_CONTEXT,
    _dense("context_"),
    _ragged("context_"),
    _SPARSE_LISTS,
    _dense_lists(2),
    _ragged("feature_list_"),
    doc="""Parse a serialized tf.SequenceExample, or a vector of them.

    The context is parsed as by `ParseExampleV2`, but its dense shapes must be known. A feature list
    has one more axis, for its steps. A dense one is padded to the longest with zeros or empty
    strings, and is required unless `feature_list_dense_missing_assumed_empty` is true for it.
    """,
)
_declare(
    "ParseSequenceExample",
    "serialized: string, debug_name: string, context_dense_defaults: Tcontext_dense",
    f"{_CONTEXT_OUTPUTS}, {_LIST_OUTPUTS}, {_LENGTHS}",
    (1,),
    _SPARSE_CONTEXT,
    _dense("context_", "Ncontext_dense"),
    _SPARSE_LISTS,
    _dense_lists(2),
    doc="As `ParseSequenceExampleV2` for a vector, with the keys in attrs and no ragged features.",
)
_declare(
    "ParseSingleSequenceExample",
    f"serialized: string, {_OPTIONAL_LISTS}: string, "
    "context_sparse_keys: Ncontext_sparse * string, context_dense_keys: Ncontext_dense * string, "
    "feature_list_sparse_keys: Nfeature_list_sparse * string, "
    "feature_list_dense_keys: Nfeature_list_dense * string, "
    "context_dense_defaults: Tcontext_dense, debug_name: string",
    f"{_CONTEXT_OUTPUTS}, {_LIST_OUTPUTS}",
    (0,),
    _SPARSE_CONTEXT,
    _dense("context_", "Ncontext_dense"),
    _SPARSE_LISTS,
    _dense_lists(1),
    doc="As `ParseSequenceExample` for one example, with a tensor for each key and no lengths.",
)
