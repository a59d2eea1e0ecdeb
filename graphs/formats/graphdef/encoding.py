"""A GraphDef message to and from the bytes of its binary and text formats."""

from __future__ import annotations

import json
from collections.abc import Mapping

from ...support.errors import DataLossError, InvalidArgumentError
from ..common.limits import MAX_BINARY_BYTES, MAX_TEXT_BYTES, check_file_size, past_limit
from ..common.signatures import SignatureDef, signatures_from_json, signatures_to_json
from ..common.version import check_mark, version_mark, version_needed
from .schema import Message, new_message

_MAX_MESSAGE = 300
# Starts the entry of `debug_info.files` that holds the signatures, as JSON.
_SIGNATURES = "headrace signatures "


def decode(data: bytes, *, text: bool) -> Message:
    marked = check_mark(data)
    graph = parse_text(data, "GraphDef") if text else _from_binary(data)
    # A tool that rewrites the file moves the mark to the end.
    for entry in graph.debug_info.files[:1]:
        check_mark(entry.encode())
    # The mark is written first and the versions last, so a file that was cut short shows it.
    if marked and graph.debug_info.files and not graph.HasField("versions"):
        raise DataLossError("the file is truncated: it ends before its `versions`")
    if not (marked or graph.node or graph.library.function):
        raise InvalidArgumentError("the file is not a GraphDef, or is one with no nodes")
    if graph.node and not graph.node[0].op and not text:
        raise InvalidArgumentError("the file is a protocol buffer, but not a GraphDef")
    return graph


def _from_binary(data: bytes) -> Message:
    from google.protobuf.message import DecodeError

    try:
        return new_message("GraphDef").FromString(data)
    except DecodeError:
        # These are the tags of a GraphDef's fields.
        if data[:1] in b"\x0a\x12\x22\x2a":
            message = "the file starts like a binary GraphDef, but is truncated or corrupt"
            raise DataLossError(f"{message}, or nested more than 100 levels deep") from None
        raise InvalidArgumentError(f"the file is not a GraphDef: it starts {data[:12]!r}") from None


def parse_text(data: bytes, kind: str, *, partial_schema: bool = False) -> Message:
    """A message in protobuf's text format. With `partial_schema`, unknown fields are skipped."""
    from google.protobuf import text_format

    message = new_message(kind)
    try:
        return text_format.Parse(
            data.decode("utf-8-sig"),
            message,
            descriptor_pool=message.DESCRIPTOR.file.pool,
            allow_unknown_field=partial_schema,
        )
    except (text_format.ParseError, ValueError) as error:
        # The parser quotes the whole line, which may be the whole file.
        why = str(error)
        if len(why) > _MAX_MESSAGE:
            why = f"{why[: _MAX_MESSAGE // 2]} ... {why[-_MAX_MESSAGE // 2 :]}"
        if data.count(b"{") > data.count(b"}"):
            why += " (a brace is never closed: the file may be truncated)"
        raise InvalidArgumentError(f"not a {kind} in text format and UTF-8: {why}") from None


def decode_signatures(graph: Message) -> dict[str, SignatureDef]:
    for entry in graph.debug_info.files:
        if entry.startswith(_SIGNATURES):
            try:
                data = json.loads(entry.removeprefix(_SIGNATURES))
            except ValueError as error:
                raise DataLossError(f"the file's signatures are corrupt: {error}") from None
            return signatures_from_json(data)
    return {}


def encode(graph: Message, signatures: Mapping[str, SignatureDef], *, text: bool) -> bytes:
    """The file's bytes, with the version mark first: protobuf reads fields in any order."""
    from google.protobuf import text_format
    from google.protobuf.message import EncodeError

    mark = new_message("GraphDef")
    mark.debug_info.files.append(version_mark(version_needed(signatures)))
    if signatures:
        mark.debug_info.files.append(_SIGNATURES + json.dumps(signatures_to_json(signatures)))
    if text:
        data = "".join(map(text_format.MessageToString, (mark, graph))).encode()
    else:
        try:
            data = mark.SerializeToString() + graph.SerializeToString(deterministic=True)
        except EncodeError:
            raise past_limit("the graph has too many bytes to save", MAX_BINARY_BYTES) from None
    check_file_size(len(data), MAX_TEXT_BYTES if text else MAX_BINARY_BYTES)
    return data
