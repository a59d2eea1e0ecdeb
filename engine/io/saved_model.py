"""Loads a SavedModel: runs its own restore and init ops once, and freezes the state they leave."""

from __future__ import annotations

import os
from collections.abc import Collection, Iterable, Mapping
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from ...executors.config import Config
from ...executors.planner import make_plan
from ...executors.resources import Resources
from ...executors.run_control import quiet_context
from ...executors.single_threaded import straight_line
from ...graphs.formats.common.library import Contents, collect_functions
from ...graphs.formats.common.to_networkx import Notes
from ...graphs.formats.saved_model.folder import read_meta_graph
from ...graphs.formats.saved_model.freezing import State, freeze_resources, resource_uses
from ...graphs.formats.saved_model.meta_graph import MetaGraph, read_model
from ...graphs.formats.saved_model.resource_flow import Body, ancestors, definition
from ...graphs.ir.dataflow import Dataflow
from ...graphs.ir.node import Ref
from ...graphs.ir.prune import prune
from ...graphs.support.errors import (
    NotFoundError,
    OpError,
    PermissionDeniedError,
    UnimplementedError,
)
from ...graphs.support.messages import brief
from ...graphs.support.model_folder import ModelFolder
from ...graphs.support.traversal import post_order
from ...graphs.types.conversion import Handle, to_array

# These run once, so optimising them would cost more than it saves.
_CONFIG = Config(optimize=False)


def read_saved_model(file: Path, tags: Collection[str] | None) -> Contents:
    """The nodes that the signatures need. `file` is the model's saved_model.pb or .pbtxt."""
    folder = file.parent.absolute()
    prefix = folder / "variables" / "variables"
    has_checkpoint = os.path.lexists(f"{prefix}.index")
    model = read_model(read_meta_graph(file, tags), has_checkpoint=has_checkpoint)
    roots = [name for signature in model.signatures.values() for name in signature.nodes]
    served = Body([model.nodes[name] for name in ancestors(model.nodes, roots)])
    uses = resource_uses(served, model.signatures)

    with closing(Resources()) as resources:
        resources.shared(ModelFolder, partial(ModelFolder, folder))
        if model.restore_op:
            _run(model, [model.restore_op], {model.prefix: prefix}, resources)
        skipped = _initialize(model, folder, resources)

        @cache
        def state_of(handle: Handle) -> State | None:
            held = resources.find_shared(handle)
            return None if held is None else held.snapshot()

        for handle, node in uses:
            if handle and state_of(handle) is None:
                if skipped:
                    raise skipped
                if not has_checkpoint and "dtype" in node.attrs:
                    message = f"the variable {brief(handle.name)} has no value"
                    raise NotFoundError(f"{message}, as variables/variables.index is missing")
        nodes = freeze_resources(served, uses, state_of)
    return Contents(nodes, list(collect_functions(nodes, ())), Notes({}, {}, {}), model.signatures)


def _initialize(model: MetaGraph, folder: Path, resources: Resources) -> OpError | None:
    """Run the init op. Gives the error of a part that cannot run, which no signature may need."""
    if model.init_op is None:
        return None
    # In TensorFlow 1 the tensor is a Const with the path from the day of export.
    feeds = {ref: folder / "assets" / name for ref, name in model.assets.items()}
    try:
        _run(model, [model.init_op], feeds, resources)
    except UnimplementedError as error:

        def members(name: str) -> Iterable[str]:
            return model.nodes[name].controls if model.nodes[name].op == "NoOp" else ()

        graph = Body(model.nodes.values())
        parts = [name for name in post_order([model.init_op], members) if not members(name)]
        runnable = [
            name
            for name in parts
            if all(definition(node) for _, node in graph.walk(ancestors(model.nodes, [name])))
        ]
        _run(model, runnable, feeds, resources)
        return error
    return None


def _run(
    model: MetaGraph, targets: list[str], paths: Mapping[Ref, Path], resources: Resources
) -> None:
    needed = Body([model.nodes[name] for name in ancestors(model.nodes, targets)])
    for _, node in needed.walk(needed.nodes):
        if (op := definition(node)) and op.reads_files:
            message = "loading a model reads only its checkpoint and its assets"
            raise PermissionDeniedError(message, node=node.name, op=node.op)
    graph = Dataflow()
    graph.extend(needed.nodes.values())
    feeds = {
        ref: to_array(os.fsencode(path)) for ref, path in paths.items() if ref.node in graph.nodes
    }
    plan = make_plan(prune(graph, list(feeds), (), targets), _CONFIG, resources)
    quiet_context().run(straight_line(plan), *feeds.values())
