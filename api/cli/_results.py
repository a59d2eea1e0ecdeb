"""Writes the results of one run, as JSON or as a NumPy archive."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import BinaryIO

import numpy as np

from headrace.graphs.formats.node_link.values import array_to_json
from headrace.graphs.support.errors import InvalidArgumentError
from headrace.graphs.types.conversion import dtype_of
from headrace.graphs.types.dtypes import Array, variant

# A node with no outputs gives None.
Results = Mapping[str, Array | None]


def refuse_variants(results: Results) -> None:
    for name, value in results.items():
        if value is not None and dtype_of(value) is variant:
            message = f"{name!r} is a variant, such as a tensor list, which no file can hold"
            raise InvalidArgumentError(message)


def write_json(file: BinaryIO, results: Results) -> None:
    """One object, with a line for each result."""
    refuse_variants(results)
    lines = [
        json.dumps({name: None if value is None else array_to_json(value)}, ensure_ascii=False)
        for name, value in results.items()
    ]
    file.write(("{" + ",\n ".join(line[1:-1] for line in lines) + "}\n").encode())


def write_npz(file: BinaryIO, results: Results) -> None:
    import zipfile

    refuse_variants(results)
    # np.savez takes the names as keywords, where "file" would be its own.
    with zipfile.ZipFile(file, "w") as archive:
        for name, value in results.items():
            if value is not None:
                with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                    np.lib.format.write_array(member, _without_objects(name, value))


def _without_objects(name: str, value: Array) -> Array:
    """An object array would need pickle, so strings become fixed-width bytes."""
    if value.dtype != object:
        return value
    if any(item.endswith(b"\0") for item in value.flat):
        message = f"{name!r} has a string that ends in NUL, which .npz would drop: write .json"
        raise InvalidArgumentError(message)
    return value.astype(np.bytes_)
