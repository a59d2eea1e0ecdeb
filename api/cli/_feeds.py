"""The values that a command feeds: read from `--feed`, or made up."""

from __future__ import annotations

import math
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from headrace.cli._inputs_outputs import short_name
from headrace.engine.building.graph import Graph
from headrace.graphs.formats.node_link.values import array_from_json, parse_json
from headrace.graphs.ir.node import Node, Ref
from headrace.graphs.support.errors import InvalidArgumentError, OpError, ResourceExhaustedError
from headrace.graphs.support.files import file_errors
from headrace.graphs.support.messages import brief
from headrace.graphs.types.conversion import to_array
from headrace.graphs.types.dtypes import DATA, Array, DType, string

MAX_MADE_UP_VALUES = 2**28


def feed_file(option: str) -> str | None:
    """The file that a `--feed` names, if it names one."""
    value = option.partition("=")[2].strip()
    return value if value.lower().endswith((".npy", ".json")) else None


def read_feeds(graph: Graph, options: Iterable[str]) -> dict[str, Array]:
    feeds = {}
    for option in options:
        name, equals, text = option.partition("=")
        if not equals:
            message = f"--feed takes NAME=VALUE, such as x=input.npy, not {brief(option)}"
            raise InvalidArgumentError(message)
        try:
            tensor = graph.tensor(name if name in graph.nodes else name.strip())
            key = short_name(Ref.parse(tensor.name))
            if key in feeds:
                raise InvalidArgumentError("it is fed twice")
            dtype = tensor.dtype if tensor.dtype.supported else None
            path = feed_file(option)
            feeds[key] = _from_file(path, dtype) if path else _from_text(text, dtype)
        except OpError as error:
            raise type(error)(f"--feed {name}: {error.message}") from None
    return feeds


def _from_text(text: str, dtype: DType | None) -> Array:
    try:
        values = parse_json(text)
    except InvalidArgumentError as error:
        hint = '; text needs double quotes, as in \'x=["a", "b"]\'' if dtype is string else ""
        message = f"{brief(text)} is not a .npy or .json file, and {error.message}{hint}"
        raise InvalidArgumentError(message) from None
    return array_from_json(values, dtype)


def _from_file(path: str, dtype: DType | None) -> Array:
    with file_errors(path), Path(path).expanduser().open("rb") as file:
        try:
            if path.lower().endswith(".json"):
                return array_from_json(parse_json(file.read()), dtype)
            return to_array(np.lib.format.read_array(file, allow_pickle=False), dtype)
        except OpError as error:
            raise type(error)(f"{path}: {error.message}") from None
        except OSError:
            raise
        # NumPy lets the errors of its header's parser through, which are of many kinds.
        except Exception as error:
            message = f"{path} is not a whole .npy file of numbers or of fixed-width text: {error}"
            raise InvalidArgumentError(message) from None


def made_up(node: Node, size: int) -> Array:
    """A value for a placeholder, the same each time. Each unknown dimension gets `size`."""
    dtype, shape, _ = node.outputs[0]
    dims = [size] if shape.dims is None else [size if n is None else n for n in shape.dims]
    if dtype not in DATA:
        raise InvalidArgumentError(f"no {dtype} value can be made up", node=node.name)
    if math.prod(max(n, 1) for n in dims) > MAX_MADE_UP_VALUES or len(dims) > 64:
        message = f"shape {dims} is past the limit of {MAX_MADE_UP_VALUES:,} made-up values"
        raise ResourceExhaustedError(message, node=node.name)
    if dtype.is_floating:
        return np.asarray(np.random.default_rng(0).random(dims), dtype.dtype)
    # These are how the parts of a sparse input are named.
    if dtype.is_integer and node.name.endswith(("shape", "indices")):
        return np.full(dims, size if node.name.endswith("shape") else 0).astype(dtype.dtype)
    # One is the likeliest value to be valid as an index, a size and a divisor.
    return np.full(dims, b"1" if dtype is string else 1, dtype.dtype)
