"""Tells the formats of a graph file apart, and says what a file is when it is not a graph."""

from __future__ import annotations

import re
from pathlib import Path
from typing import Literal, TypeAlias

from ...support.errors import DataLossError, InvalidArgumentError

Format: TypeAlias = Literal["binary", "text", "json", "graphml"]

HEAD_BYTES = 1 << 16
LFS_POINTER = rb"version https://git-lfs"
LFS_ADVICE = "a Git LFS pointer: fetch the file itself with `git lfs pull`"

_EXPORT = "If it is a Keras model, save it with `model.export(FOLDER)`, and load that folder"
_META_GRAPH = (
    "a checkpoint's MetaGraphDef, which has no signatures. Export a SavedModel from it, with "
    "TensorFlow's `tf.compat.v1.saved_model.simple_save`"
)
_OTHER_FILES = {
    rb"\x08\x01\x12|\s*(saved_model_schema_version|meta_graphs)\b": (
        "a SavedModel's graph. Name it saved_model.pb or .pbtxt, and load the folder that it is in"
    ),
    rb"\s*meta_info_def\b": _META_GRAPH,
    rb"\x89HDF": f"an HDF5 file, not a GraphDef. {_EXPORT}",
    rb"PK\x03\x04": f"a zip archive, not a GraphDef. {_EXPORT}",
    rb"\x1f\x8b": "compressed with gzip: unpack it first",
    rb"....TFL3": "a TensorFlow Lite model, not a GraphDef",
    rb"\x08[\x03-\x10][\x12\x3a]": "an ONNX model, not a GraphDef",
    rb"\x93NUMPY": "a NumPy array, not a GraphDef",
    rb"\x80[\x02-\x05]": "a pickle, not a GraphDef",
    rb"\xff\xfe|\xfe\xff": "text in UTF-16 or UTF-32: save it as UTF-8",
    LFS_POINTER: LFS_ADVICE,
    rb"\s*<[!?a-zA-Z]": "a web page or XML, not a GraphDef",
}
# A binary GraphDef has one of these in front of each op, and text has none.
_CONTROL_BYTE = re.compile(rb"[\x00-\x08\x0e-\x19]")
_GRAPHML = re.compile(rb"<(\w+:)?graphml[\s>]")
SUFFIXES: dict[str, Format] = {
    ".graphml": "graphml", ".pb": "binary", ".pbtxt": "text", ".json": "json",
}  # fmt: skip


def format_to_write(path: Path) -> Format:
    """The format that the path's suffix asks for."""
    file_format = SUFFIXES.get(path.suffix.lower())
    if file_format is None:
        message = "end the name with .graphml, .pb, .pbtxt or .json, to choose the format"
        raise InvalidArgumentError(message)
    return file_format


def detect_format(path: Path, head: bytes) -> Format:
    """The format of the file that starts with `head`, or an error that says what else it is.

    The bytes count for more than the suffix, as TensorFlow often writes text to a `.pb`.
    """
    start = head.removeprefix(b"\xef\xbb\xbf").lstrip()
    if not start and len(head) < HEAD_BYTES:
        raise DataLossError("the file is empty")
    named = SUFFIXES.get(path.suffix.lower())
    # Only the parsers of these two take UTF-16.
    if named in ("json", "graphml") and head[:2] in (b"\xff\xfe", b"\xfe\xff"):
        return named
    is_text = not _CONTROL_BYTE.search(head)
    if re.match(rb"<[!?a-zA-Z]", start) and (named == "graphml" or _GRAPHML.search(start)):
        return "graphml"
    if path.suffix.lower() == ".meta":
        raise InvalidArgumentError(f"this is {_META_GRAPH}")
    for pattern, what in _OTHER_FILES.items():
        # A GraphDef's first byte is a newline, and the next is a length, which may be any letter.
        if (is_text or head[:1] != b"\n") and re.match(pattern, head, re.DOTALL):
            raise InvalidArgumentError(f"this is {what}")
    if not is_text:
        return "binary"
    if start[:1] in b"{[":
        return "json"
    return named if named in ("json", "graphml") else "text"
