"""Loads and saves graphs."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...graphs.formats.common import detect, limits
from ...graphs.formats.common.attr_kinds import refuse_python
from ...graphs.formats.common.library import Contents
from ...graphs.formats.graphdef.encoding import decode, decode_signatures, encode
from ...graphs.formats.graphdef.reading import read_graph_def
from ...graphs.formats.graphdef.writing import write_graph_def
from ...graphs.formats.graphml.reading import read_graphml
from ...graphs.formats.graphml.writing import write_graphml
from ...graphs.formats.node_link.document import read_node_link, write_node_link
from ...graphs.formats.node_link.values import parse_json
from ...graphs.formats.saved_model.folder import find_model_file
from ...graphs.support.errors import InvalidArgumentError, OpError
from ...graphs.support.files import atomic_write, file_errors
from ...graphs.support.messages import brief
from ..building.graph import Graph, as_graph
from .saved_model import read_saved_model

if TYPE_CHECKING:
    import networkx as nx

__all__ = ["load", "save"]


def load(path: str | os.PathLike[str], *, tags: Iterable[str] | str | None = None) -> Graph:
    """Read a SavedModel folder, a GraphDef in binary or text, node-link JSON or GraphML.

    A graph may hold ops that headrace cannot run. They matter only to runs that need them.

    Args:
        path: A file, a SavedModel, or a folder of numbered versions of one, for the latest.
        tags: Which of a SavedModel's graphs to load, if it has several.

    Example:
        >>> graph = hr.load("examples/parcel_model")
        >>> sorted(graph.signatures["serving_default"].inputs)
        ['city', 'kilos']
    """
    path, wanted = _as_path(path), _as_tags(tags)
    with file_errors(path), _about(path):
        if model_file := find_model_file(path):
            contents = read_saved_model(model_file, wanted)
        elif wanted is not None:
            raise InvalidArgumentError("only a SavedModel has tags")
        else:
            contents = _read_graph(path)
        return Graph.from_contents(contents)


def _read_graph(path: Path) -> Contents:
    file_format, data = _read(path)
    if file_format == "json":
        contents = read_node_link(data)
    elif file_format == "graphml":
        contents = read_graphml(data)
    else:
        proto = decode(data, text=file_format == "text")
        del data
        contents = read_graph_def(proto)._replace(signatures=decode_signatures(proto))
    limits.check_expansion(contents.nodes, contents.functions)
    return contents


def save(graph: Graph | nx.DiGraph[Any], path: str | os.PathLike[str]) -> None:
    """Write a graph as a GraphDef (`.pb`, or `.pbtxt` for text), node-link `.json` or `.graphml`.

    The file appears whole or not at all.

    Args:
        graph: An `hr.Graph` or a networkx graph.
        path: The file, whose extension chooses the format.

    Example:
        >>> with hr.Graph().as_default() as graph:
        ...     answer = hr.constant(42, name="answer")
        >>> hr.save(graph, "answer.pb")
        >>> hr.Session(hr.load("answer.pb")).run("answer")
        array(42)
    """
    graph, path = as_graph(graph), _as_path(path)
    nodes, signatures = list(graph.flow.nodes.values()), graph.signature_defs
    with _about(path):
        file_format = detect.format_to_write(path)
        refuse_python(nodes)
        if file_format in ("json", "graphml"):
            data = write_node_link(nodes, graph.library, graph.notes, signatures)
            if file_format == "graphml":
                data = write_graphml(parse_json(data))
            limits.check_file_size(len(data), limits.MAX_TEXT_BYTES)
        else:
            data = encode(
                write_graph_def(nodes, graph.library), signatures, text=file_format == "text"
            )
    with atomic_write(path) as file:
        file.write(data)


def _as_path(path: object) -> Path:
    if not isinstance(path, (str, os.PathLike)) or "\0" in os.fsdecode(path):
        raise InvalidArgumentError(f"expected the path of a file, got {brief(path)}")
    return Path(os.fsdecode(path))


def _as_tags(tags: object) -> list[str] | None:
    if tags is None:
        return None
    given: list[Any] = (
        list(tags) if isinstance(tags, Iterable) and not isinstance(tags, str) else [tags]
    )
    if not all(isinstance(tag, str) for tag in given):
        raise InvalidArgumentError(f"tags must be a list of strings, got {brief(tags)}")
    return given


def _read(path: Path) -> tuple[detect.Format, bytes]:
    with path.open("rb") as file:
        size = os.fstat(file.fileno()).st_size
        parts = [file.read(detect.HEAD_BYTES)]
        file_format = detect.detect_format(path, parts[0])
        limit = limits.MAX_BINARY_BYTES if file_format == "binary" else limits.MAX_TEXT_BYTES
        limits.check_file_size(size, limit)
        # A pipe does not tell its size.
        while part := file.read(max(size, 1 << 24)):
            parts.append(part)
            limits.check_file_size(sum(map(len, parts)), limit)
    return file_format, b"".join(parts)


@contextmanager
def _about(path: Path) -> Iterator[None]:
    """Name the file in each error."""
    try:
        try:
            yield
        except RecursionError:
            raise limits.too_deep() from None
        except UnicodeEncodeError as error:
            raise InvalidArgumentError(f"{brief(error.object)} has no UTF-8 form") from None
    except OpError as error:
        if error.node is None and not error.callers:
            raise type(error)(f"{path}: {error.message}") from None
        error.callers += (f"in {path}",)
        raise error from None
