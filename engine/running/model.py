"""A model: a graph's signatures, as functions from named arrays to named arrays."""

from __future__ import annotations

import os
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, Self

import numpy as np

from ...executors.config import Config
from ...graphs.columns.packed import Strings
from ...graphs.columns.tables import as_frame, batches_of
from ...graphs.support._lru import LRU
from ...graphs.support.errors import InvalidArgumentError, NotFoundError, OpError
from ...graphs.support.messages import brief, listing, printable, suggestion
from ...graphs.types.conversion import to_array
from ...graphs.types.dtypes import Array
from ...graphs.types.hints import Feeds, Table
from ...graphs.types.shapes import TensorSpec
from ..building.graph import Graph, GraphSignature
from ..building.tensor import Tensor
from ..io.graph_files import load
from .callables import as_one_column
from .session import Session

DEFAULT_SIGNATURE = "serving_default"
_MAX_INPUT_ORDERS = 16


class Model:
    """A SavedModel, ready to call. It is safe on many threads, and closes as a context manager.

    Args:
        path: A SavedModel folder, a folder of numbered versions of one, a file that `hr.save`
            wrote from one, or the graph that `hr.load` gave.
        config: How it runs.
        tags: Which of a SavedModel's graphs to load, if it has several.

    Attributes:
        signatures: The model's functions, by key.
        graph: The graph that they run.

    Example:
        >>> with hr.Model("examples/parcel_model") as model:
        ...     model(city=["Oslo", "Lima"], kilos=[12, 3])["late"] > 0.5
        array([[ True],
               [False]])
    """

    def __init__(
        self,
        path: str | os.PathLike[str] | Graph,
        config: Config | None = None,
        *,
        tags: Iterable[str] | str | None = None,
    ) -> None:
        if isinstance(path, Graph) and tags is not None:
            raise InvalidArgumentError("a graph has no tags: give them to hr.load")
        self.graph = path if isinstance(path, Graph) else load(path, tags=tags)
        if not self.graph.signature_defs:
            raise InvalidArgumentError(
                f"{path} has no signatures. Export the model with some, or run a plain graph with "
                "hr.Session(hr.load(path))"
            )
        self._session = Session(self.graph, config)
        self.signatures: Mapping[str, Signature] = _Signatures(
            {k: Signature(self._session, k, sides) for k, sides in self.graph.signatures.items()}
        )
        self._default: Signature | None = None

    def __call__(self, inputs: Feeds | None = None, /, **named: Any) -> dict[str, Array]:
        """Call the default signature: "serving_default", or else the only one."""
        return (self._default or self._find_default())(inputs, **named)

    def map(self, batches: Iterable[Feeds] | Table) -> Iterator[dict[str, Array]]:
        """As `Signature.map`, for the default signature."""
        return self._find_default().map(batches)

    def _find_default(self) -> Signature:
        self._default = self.signatures[default_key(self.signatures)]
        return self._default

    def reset(self) -> None:
        """Give the variables and tables their saved values again, as `Session.reset` does."""
        self._session.reset()

    def close(self) -> None:
        """End the executor's threads or cluster."""
        self._session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return (
            "\n  ".join(["<hr.Model with the signatures", *map(str, self.signatures.values())])
            + ">"
        )


def default_key(keys: Collection[str]) -> str:
    if DEFAULT_SIGNATURE in keys:
        return DEFAULT_SIGNATURE
    if len(keys) == 1:
        return next(iter(keys))
    message = f"the model has no signature {DEFAULT_SIGNATURE!r}, so choose one of {listing(keys)}"
    raise InvalidArgumentError(message)


def unknown_signature(key: object, keys: Collection[str]) -> NotFoundError:
    message = f"the model has no signature {brief(key)}{suggestion(key, keys)}"
    return NotFoundError(f"{message}; it has: {listing(keys)}")


class _Signatures(Mapping[str, "Signature"]):
    def __init__(self, by_key: dict[str, Signature]) -> None:
        self._by_key = by_key

    def __getitem__(self, key: str) -> Signature:
        if key not in self._by_key:
            raise unknown_signature(key, self._by_key)
        return self._by_key[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_key)

    def __len__(self) -> int:
        return len(self._by_key)

    def __repr__(self) -> str:
        return repr(self._by_key)


class Signature:
    """One function of a model. `inputs` and `outputs` map names to `TensorSpec`s."""

    def __init__(self, session: Session, key: str, tensors: GraphSignature) -> None:
        self._session, self._key, self.tensors = session, key, tensors
        self._feeds, self._fetches = dict(tensors.inputs), dict(tensors.outputs)
        self.inputs, self.outputs = map(_specs, tensors)
        # By the names given, in their order.
        self._calls: LRU[tuple[str, ...], Callable[..., list[Array]]] = LRU(_MAX_INPUT_ORDERS)
        # What an array must have for the session's own check to be all that it needs.
        self._plain = {
            name: (spec.dtype.dtype, spec.shape.rank) for name, spec in self.inputs.items()
        }

    def __call__(self, inputs: Feeds | None = None, /, **named: Any) -> dict[str, Array]:
        """The outputs by name, for inputs that are given as keywords, as one mapping, or both.

        An input may be an array, a list or a single value. A vector may stand for one column.
        The mapping may be a pandas, Polars or Arrow table, whose other columns are ignored.
        """
        if inputs is not None:
            named = self._merged(inputs, named)
        names = tuple(named)
        call = self._calls.get(names) or self._prepare(names)
        values: list[Strings] = []
        for name, value in named.items():
            dtype, rank = self._plain[name]
            plain = type(value) is np.ndarray and value.dtype is dtype and value.ndim == rank
            values.append(value if plain else self._converted(name, value))
        try:
            return dict(zip(self._fetches, call(*values)))  # noqa: B905 - strict costs a tenth
        except InvalidArgumentError:
            # If an input is at fault, say so by its name in the signature.
            for name, value in named.items():
                self._converted(name, value)
            raise

    def map(self, batches: Iterable[Feeds] | Table) -> Iterator[dict[str, Array]]:
        """Yield the outputs for each mapping of inputs, in order. Dask runs batches in parallel."""
        if isinstance(batches, Mapping):
            raise InvalidArgumentError("map takes an iterable of mappings; for one, just call")

        def feeds(batch: Feeds) -> dict[Tensor, Strings]:
            named = self._merged(batch, {})
            self._check_names(named)
            return {self._feeds[name]: self._converted(name, named[name]) for name in named}

        return self._session.map(self._fetches, map(feeds, batches_of(batches)))

    def _merged(self, inputs: Feeds, named: dict[str, Any]) -> dict[str, Any]:
        if (frame := as_frame(inputs)) is not None:
            wanted = [name for name in self.inputs if name in frame and name not in named]
            return {name: frame[name] for name in wanted} | named
        if not isinstance(inputs, Mapping):
            example = f", as in {{{next(iter(self.inputs))!r}: ...}}" if self.inputs else ""
            raise self._error(f"inputs are given by name{example}, got {brief(inputs)}")
        if twice := [name for name in named if name in inputs]:
            raise self._error(f"{listing(twice)} given twice")
        return {**inputs, **named}

    def _prepare(self, names: tuple[str, ...]) -> Callable[..., list[Array]]:
        self._check_names(names)
        feeds = [self._feeds[name] for name in names]
        call = self._session.make_callable(list(self._fetches.values()), feeds)
        self._calls.put(names, call)
        return call

    def _check_names(self, names: Collection[str]) -> None:
        for name in names:
            if name not in self.inputs:
                message = f"there is no input {brief(name)}{suggestion(name, self.inputs)}"
                raise self._error(f"{message}; the inputs are: {listing(self.inputs, 50)}")
        missing = [n for n, t in self._feeds.items() if n not in names and not has_default(t)]
        if missing:
            raise self._error(f"no value is given for {listing(missing, 50)}")

    def _converted(self, name: str, value: Any) -> Strings:
        try:
            return fit_input(value, self.inputs[name])
        except OpError as error:
            message = f"input {name!r} of signature {self._key!r}: {error.message}"
            raise type(error)(message) from None

    def _error(self, message: str) -> InvalidArgumentError:
        return InvalidArgumentError(f"signature {self._key!r}: {message}")

    def __reduce__(self) -> tuple[Any, ...]:
        return _signature_of, (self._session, self._key)

    def __str__(self) -> str:
        inputs, outputs = (
            ", ".join(f"{name}: {spec}" for name, spec in side.items())
            for side in (self.inputs, self.outputs)
        )
        return printable(f"{self._key}({inputs}) -> {outputs or 'nothing'}")

    def __repr__(self) -> str:
        return f"<signature {self}>"


def _signature_of(session: Session, key: str) -> Signature:
    return Signature(session, key, session.graph.signatures[key])


def _specs(tensors: Mapping[str, Tensor]) -> Mapping[str, TensorSpec]:
    """From the graph, since the specs in an old model's signatures are often wrong."""
    return MappingProxyType({name: TensorSpec(t.shape, t.dtype) for name, t in tensors.items()})


def has_default(tensor: Tensor) -> bool:
    node = tensor.graph.nodes[tensor.ref.node]
    return bool(node.inputs and node.definition and node.definition.graph_input)


def fit_input(value: Any, spec: TensorSpec) -> Strings:
    """The value as an array that fits the spec, or as packed strings."""
    given = to_array(value, spec.dtype if spec.dtype.supported else None, packed=True)
    array = as_one_column(given, spec.shape)
    if not spec.shape.is_compatible_with(array.shape):
        raise InvalidArgumentError(f"expected shape {spec.shape}, got {list(given.shape)}")
    return array
