"""Finds a SavedModel on disk, and reads the meta graph that some tags ask for."""

from __future__ import annotations

from collections.abc import Collection
from pathlib import Path

from ...support.errors import DataLossError, InvalidArgumentError, NotFoundError
from ...support.messages import listing
from ..common import limits
from ..common.detect import LFS_ADVICE, LFS_POINTER
from ..graphdef.encoding import parse_text
from ..graphdef.schema import Message, new_message

_LIMITS = {"saved_model.pb": limits.MAX_BINARY_BYTES, "saved_model.pbtxt": limits.MAX_TEXT_BYTES}


def find_model_file(path: Path) -> Path | None:
    """The saved_model.pb or .pbtxt that a path stands for, or None if it is some other file.

    A folder of numbered versions, as TensorFlow Serving keeps, stands for the highest.
    """
    if not path.is_dir():
        return path if path.name in _LIMITS and _starts_like_a_model(path) else None
    if found := _model_file(path):
        return found
    versions = [sub for sub in path.iterdir() if sub.name.isdecimal() and sub.is_dir()]
    if not versions:
        models = sorted(sub.name for sub in path.iterdir() if _model_file(sub))
        hint = f"; these folders inside it are models: {listing(models)}" if models else ""
        message = "this folder is not a SavedModel: it has no saved_model.pb or saved_model.pbtxt"
        raise InvalidArgumentError(message + hint)
    latest = max(versions, key=lambda version: int(version.name))
    if found := _model_file(latest):
        return found
    raise InvalidArgumentError(f"the latest version, {latest.name}, has no saved_model.pb")


def _model_file(folder: Path) -> Path | None:
    return next((folder / name for name in _LIMITS if (folder / name).is_file()), None)


def _starts_like_a_model(file: Path) -> bool:
    """People also give this name to a plain GraphDef."""
    with file.open("rb") as stream:
        start = stream.read(64).lstrip()
    return start.startswith((b"\x08\x01\x12", b"saved_model_schema_version", b"meta_graphs"))


def read_meta_graph(file: Path, tags: Collection[str] | None) -> Message:
    """Without tags, the only meta graph, or else the one that is tagged just "serve"."""
    graphs = _read(file).meta_graphs
    if not graphs:
        raise DataLossError(f"{file.name} has no graph: it is empty, truncated or something else")
    if tags is None and len(graphs) == 1:
        return graphs[0]
    wanted = {"serve"} if tags is None else set(tags)
    for graph in graphs:
        if set(graph.meta_info_def.tags) == wanted:
            return graph
    choices = " or ".join(f"[{listing(graph.meta_info_def.tags)}]" for graph in graphs[:8])
    if tags is None:
        raise InvalidArgumentError(f"the model has several graphs: choose the tags {choices}")
    raise NotFoundError(f"no graph has just the tags [{listing(sorted(wanted))}]; use {choices}")


def _read(file: Path) -> Message:
    from google.protobuf.message import DecodeError

    limits.check_file_size(file.stat().st_size, _LIMITS[file.name])
    data = file.read_bytes()
    if data.startswith(LFS_POINTER):
        raise InvalidArgumentError(f"{file.name} is {LFS_ADVICE}")
    if file.suffix == ".pbtxt":
        return parse_text(data, "SavedModel", partial_schema=True)
    try:
        return new_message("SavedModel").FromString(data)
    except DecodeError:
        raise DataLossError(f"{file.name} is truncated or corrupt") from None
