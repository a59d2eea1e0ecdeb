"""Reads what a meta graph says about running it: signatures, restore and init ops, and assets."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from ...ir.node import NodeDef, Ref
from ...support.errors import DataLossError
from ..common import limits
from ..common.signatures import SignatureDef
from ..frames.convert import convert_graph
from ..graphdef.reading import read_needed_nodes
from ..graphdef.schema import Message, new_message
from .ref_variables import with_resource_ops

_INIT_SIGNATURE = "__saved_model_init_op"
_INIT_COLLECTIONS = ("saved_model_main_op", "legacy_init_op")


class MetaGraph(NamedTuple):
    """A model as it is saved, less the nodes that only training and saving need.

    Attributes:
        nodes: By name, in the file's order.
        restore_op: The node that restores the checkpoint, whose prefix is fed to `prefix`.
        init_op: The node that then fills the static tables.
        assets: For each tensor that the init op needs a path in, the file's name within assets/.
    """

    nodes: dict[str, NodeDef]
    signatures: dict[str, SignatureDef]
    restore_op: str | None
    prefix: Ref
    init_op: str | None
    assets: dict[Ref, str]


def read_model(proto: Message, *, has_checkpoint: bool) -> MetaGraph:
    signatures = {
        key: SignatureDef(_tensors(signature.inputs), _tensors(signature.outputs))
        for key, signature in sorted(proto.signature_def.items())
        # The others name the nodes that initialise and train the model.
        if not key.startswith("__saved_model_")
    }
    restore_op = (has_checkpoint and Ref.parse(proto.saver_def.restore_op_name).node) or None
    init_op = _init_op(proto)
    roots = [name for signature in signatures.values() for name in signature.nodes]
    nodes, library = read_needed_nodes(
        proto.graph_def, [*roots, *filter(None, [restore_op, init_op])]
    )
    nodes = convert_graph(with_resource_ops(nodes, roots), library)
    limits.check_expansion(nodes, library.built())
    assets = {Ref.parse(asset.tensor_info.name): asset.filename for asset in _assets(proto)}
    prefix = Ref.parse(proto.saver_def.filename_tensor_name)
    table = {node.name: node for node in nodes}
    return MetaGraph(table, signatures, restore_op, prefix, init_op, assets)


def _tensors(infos: Message) -> dict[str, Ref]:
    return dict(pair for name in sorted(infos) for pair in _components(name, infos[name]))


def _components(name: str, info: Message) -> Iterator[tuple[str, Ref]]:
    """A sparse or ragged tensor is given as its parts, with a suffix on each name."""
    if info.HasField("coo_sparse"):
        for part in ("indices", "values", "dense_shape"):
            yield f"{name}/{part}", Ref.parse(getattr(info.coo_sparse, f"{part}_tensor_name"))
    elif info.HasField("composite_tensor"):
        for number, component in enumerate(info.composite_tensor.components):
            yield from _components(f"{name}/{number}", component)
    else:
        yield name, Ref.parse(info.name)


def _init_op(proto: Message) -> str | None:
    names = []
    if _INIT_SIGNATURE in proto.signature_def:
        names += [info.name for info in proto.signature_def[_INIT_SIGNATURE].outputs.values()]
    for key in _INIT_COLLECTIONS:
        if key in proto.collection_def:
            names += proto.collection_def[key].node_list.value
    return Ref.parse(names[0]).node if names else None


def _assets(proto: Message) -> list[Message]:
    from google.protobuf.message import DecodeError

    if proto.asset_file_def or "saved_model_assets" not in proto.collection_def:
        return list(proto.asset_file_def)
    packed = proto.collection_def["saved_model_assets"].any_list.value
    try:
        return [new_message("AssetFileDef").FromString(item.value) for item in packed]
    except DecodeError:
        raise DataLossError("the model's list of assets is corrupt") from None
