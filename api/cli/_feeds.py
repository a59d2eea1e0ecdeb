"""The values that a command feeds: read from `--feed`, or made up."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from headrace.cli._inputs_outputs import short_name
from headrace.cli._job import Job
from headrace.engine.running.model import fit_input
from headrace.graphs.formats.node_link.values import array_from_json, parse_json
from headrace.graphs.ir.node import Node, Ref
from headrace.graphs.support.errors import InvalidArgumentError, OpError, ResourceExhaustedError
from headrace.graphs.support.files import file_errors
from headrace.graphs.support.messages import brief
from headrace.graphs.types.conversion import to_array
from headrace.graphs.types.dtypes import DATA, Array, DType, string
from headrace.graphs.types.shapes import MAX_RANK, TensorSpec

MAX_MADE_UP_VALUES = 2**28


def feed_file(option: str) -> str | None:
    """The file that a `--feed` names, if it names one."""
    value = option.partition("=")[2].strip()
    return value if value.lower().endswith((".npy", ".json")) else None


def feed_options(job: Job, options: Iterable[str]) -> dict[Ref, str]:
    """Each `--feed`, by the tensor that it names. No value is read yet."""
    found = {}
    for option in options:
        name, equals, _ = option.partition("=")
        if not equals:
            message = f"--feed takes NAME=VALUE, such as x=input.npy, not {brief(option)}"
            raise InvalidArgumentError(message)
        with _about(option):
            ref = job.find_input(name).ref
            if ref in found:
                raise InvalidArgumentError("it is fed twice")
        found[ref] = option
    return found


def read_feeds(job: Job, options: dict[Ref, str]) -> dict[str, Array]:
    declared = (
        () if job.signature is None else job.graph.signature_defs[job.signature].inputs.values()
    )
    feeds = {}
    for ref, option in options.items():
        tensor, path = job.graph.tensor_at(ref), feed_file(option)
        dtype = tensor.dtype if tensor.dtype.supported else None
        with _about(option):
            value = _from_file(path, dtype) if path else _from_text(option.partition("=")[2], dtype)
            if ref in declared:
                value = np.asarray(fit_input(value, TensorSpec(tensor.shape, tensor.dtype)))
        feeds[short_name(ref)] = value
    return feeds


@contextmanager
def _about(option: str) -> Iterator[None]:
    try:
        yield
    except OpError as error:
        raise type(error)(f"--feed {option.partition('=')[0]}: {error.message}") from None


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
    if math.prod(max(n, 1) for n in dims) > MAX_MADE_UP_VALUES or len(dims) > MAX_RANK:
        message = f"shape {dims} is past the limit of {MAX_MADE_UP_VALUES:,} made-up values"
        raise ResourceExhaustedError(message, node=node.name)
    if dtype.is_floating:
        return np.asarray(np.random.default_rng(0).random(dims), dtype.dtype)
    if dtype.is_complex:
        real, imag = np.random.default_rng(0).random([2, math.prod(dims)])
        return np.asarray(real + 1j * imag, dtype.dtype).reshape(dims)
    # These are how the parts of a sparse input are named.
    if dtype.is_integer and node.name.endswith(("shape", "indices")):
        return np.full(dims, size if node.name.endswith("shape") else 0).astype(dtype.dtype)
    # One is the likeliest value to be valid as an index, a size and a divisor.
    return np.full(dims, b"1" if dtype is string else 1, dtype.dtype)
