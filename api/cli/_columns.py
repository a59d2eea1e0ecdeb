"""Matches the columns of a file with a job's inputs."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from headrace.cli._inputs_outputs import short_name
from headrace.cli._job import Job
from headrace.engine.building.tensor import Tensor
from headrace.engine.running.model import has_default
from headrace.graphs.support.errors import InvalidArgumentError
from headrace.graphs.support.messages import brief, listing, suggestion
from headrace.kernels.csv.options import match_names


def renamed_inputs(job: Job, options: Sequence[str]) -> dict[str, str]:
    """The column that `--column` gives each input."""
    renamed: dict[str, str] = {}
    unfed = job.unfed()
    # An input also answers to the name of its tensor.
    names = {key: n for n, t in unfed.items() for key in (t.name, short_name(t.ref))}
    names |= {name: name for name in unfed}
    for option in options:
        name, _, column = option.partition("=")
        if not column:
            raise InvalidArgumentError(f"--column takes INPUT=NAME, not {brief(option)}")
        if name not in names:
            if name not in job.inputs:
                fault = f"there is no such input{suggestion(name, unfed)}"
            elif short_name(job.inputs[name].ref) in job.feeds:
                fault = "--feed gives it too"
            else:
                # The fetches do not need it.
                continue
            message = f"--column {name}: {fault}; columns can feed: {listing(unfed, 50)}"
            raise InvalidArgumentError(message)
        if renamed.setdefault(names[name], column) != column:
            raise InvalidArgumentError(f"--column {name}: it is given two columns")
    return renamed


def as_rows(columns: list[Any], shape: tuple[int, ...]) -> Any:
    """The columns side by side, with the row shape of an input. A single one is not copied."""
    table = columns[0] if len(columns) == 1 else np.stack(columns, 1)
    return table.reshape(-1, *shape[1:])


def column_names(
    shapes: dict[str, tuple[int, ...]],
    renamed: dict[str, str],
    kept: Sequence[str],
    path: str,
    read_header: Callable[[], list[str]],
) -> dict[str, list[str]]:
    """The columns that fill each input: `x` for a vector, and `x[0]`, `x[1]`... for a matrix.

    If a matrix is the only input and the file lacks those names, it takes all the file's columns,
    or all but those that are kept.
    """
    names = {}
    for name, shape in shapes.items():
        width = math.prod(shape[1:])
        stem = renamed.get(name, name)
        names[name] = [stem] if width == 1 else [f"{stem}[{n}]" for n in range(width)]
        if width > 1 and len(shapes) == 1 and name not in renamed:
            header = read_header()
            if -1 in match_names(names[name], header):
                copied = set(match_names(kept, header))
                if len(header) - len(copied - {-1, -2}) == width:
                    header = [column for at, column in enumerate(header) if at not in copied]
                if len(header) != width:
                    raise InvalidArgumentError(
                        f"it takes {width:,} columns, but {path} has {len(header):,}: keep "
                        f"just those, or name them {names[name][0]}, {names[name][1]} and so on",
                        node=name,
                    )
                names[name] = header
    return names


def column_inputs(
    job: Job, renamed: dict[str, str], read_header: Callable[[], list[str]]
) -> dict[str, Tensor]:
    """The inputs that columns feed. One that has a default is fed only if it has a column."""
    optional = [name for name, tensor in job.unfed().items() if has_default(tensor)]
    if optional:
        positions = match_names(optional, read_header())
        optional = [
            n for n, at in zip(optional, positions, strict=True) if at != -1 or n in renamed
        ]
    names = {*optional, *job.missing(job.inputs[name] for name in optional)}
    if not names:
        raise InvalidArgumentError("the fetches need no placeholder for columns to feed")
    return {name: tensor for name, tensor in job.inputs.items() if name in names}
