"""Checks that results fit a file, and writes those of one run as JSON or as a NumPy archive."""

from __future__ import annotations

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import takewhile
from typing import Any, BinaryIO

import numpy as np

from headrace.graphs.formats.node_link.values import array_to_json
from headrace.graphs.support.errors import InvalidArgumentError
from headrace.graphs.support.messages import brief
from headrace.graphs.types.conversion import dtype_of
from headrace.graphs.types.dtypes import Array, resource, variant

# A node with no outputs gives None.
Results = Mapping[str, Array | None]

# An absolute path or one that goes up, on POSIX or on Windows. `x:1` is a tensor, not a drive.
_ESCAPING_PATH = re.compile(r"\A(?:[/\\]|[A-Za-z]:(?![0-9]+\Z))|(?:\A|[/\\])\.\.[/\\]")
_OPAQUE = {
    variant: "a variant, such as a tensor list",
    resource: "a resource, the handle of a variable or a table",
}
_MAX_EMPTY_LISTS = 2**24
_MAX_NAME_BYTES = 2**16 - 1 - len(".npy")


def refuse_opaque(results: Results) -> None:
    for name, value in results.items():
        if value is not None and (kind := _OPAQUE.get(dtype_of(value))):
            raise InvalidArgumentError(f"{name!r} is {kind}, which no file can hold")


def checked_rows(
    names: Sequence[str], batches: Iterable[Sequence[Any]]
) -> Iterator[dict[str, Any]]:
    """Each batch by name, once it is known to be columns of one length, with the first's widths."""
    widths: dict[str, tuple[int, ...]] = {}
    for batch in batches:
        results = dict(zip(names, batch, strict=True))
        # A kept column may be an Arrow array.
        arrays = {name: x for name, x in results.items() if isinstance(x, np.ndarray)}
        refuse_opaque(arrays)
        for name, value in arrays.items():
            if value.ndim == 0:
                fault = f"{name!r} is one value for a whole batch, so it cannot be a column"
            elif len(value) != len(batch[0]):
                fault = f"{names[0]!r} has {len(batch[0]):,} rows, but {name!r} has {len(value):,}"
            elif widths.setdefault(name, value.shape[1:]) != value.shape[1:]:
                sizes = f"{list(widths[name])} in one batch and {list(value.shape[1:])} in another"
                raise InvalidArgumentError(f"the rows of {name!r} have shape {sizes}")
            else:
                continue
            raise InvalidArgumentError(f"{fault}; choose the columns with --fetch")
        yield results


def write_json(file: BinaryIO, results: Results) -> None:
    """One object, with a line for each result."""
    refuse_opaque(results)
    for name, value in results.items():
        # An empty array costs no memory, however many empty lists its JSON would have.
        lists = 0 if value is None or value.size else math.prod(takewhile(bool, value.shape))
        if lists > _MAX_EMPTY_LISTS:
            raise InvalidArgumentError(f"{brief(name)} would be {lists:,} empty lists: write .npz")
    lines = [
        json.dumps({name: None if value is None else array_to_json(value)}, ensure_ascii=False)
        for name, value in results.items()
    ]
    file.write(("{" + ",\n ".join(line[1:-1] for line in lines) + "}\n").encode())


def write_npz(file: BinaryIO, results: Results) -> None:
    import zipfile

    refuse_opaque(results)
    for name in results:
        _check_member_name(name, results)
    # np.savez takes the names as keywords, where "file" would be its own.
    with zipfile.ZipFile(file, "w") as archive:
        for name, value in results.items():
            if value is not None:
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, _without_objects(name, value))


def _check_member_name(name: str, results: Results) -> None:
    if _ESCAPING_PATH.search(name):
        fault = "would be unpacked outside the archive's folder"
    elif "\0" in name or len(name.encode()) > _MAX_NAME_BYTES:
        fault = "cannot name a member of an archive"
    elif name.endswith(".npy") and name.removesuffix(".npy") in results:
        fault = f"would be loaded with the value of {brief(name.removesuffix('.npy'))}"
    else:
        return
    raise InvalidArgumentError(f"{brief(name)} {fault}: write .json, or rename the node")


def _without_objects(name: str, value: Array) -> Array:
    """An object array would need pickle, so strings become fixed-width bytes."""
    if value.dtype != object:
        return value
    if any(item.endswith(b"\0") for item in value.flat):
        message = f"{name!r} has a string that ends in NUL, which .npz would drop: write .json"
        raise InvalidArgumentError(message)
    return value.astype(np.bytes_)
