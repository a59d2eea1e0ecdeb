"""A session: a graph, an executor, the plans made so far and the state of stateful nodes."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, groupby, islice, starmap
from typing import TYPE_CHECKING, Any, NamedTuple, Self, TypeVar, overload

from ...executors.config import Config
from ...executors.plan import Plan
from ...executors.run_control import raise_closed
from ...graphs.columns.tables import as_frame, batches_of
from ...graphs.ir.dataflow import Subgraph
from ...graphs.ir.function import effect_of
from ...graphs.ir.node import Ref
from ...graphs.ops.traits import STATE
from ...graphs.support._lru import LRU
from ...graphs.support.errors import InvalidArgumentError, OutOfRangeError
from ...graphs.support.locks import ForkSafeLock
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import Array
from ...graphs.types.hints import Feeds, Table
from ..building.graph import Graph, as_graph
from ..building.tensor import Operation, Tensor
from ..drawing.output import FileName, Picture
from ..drawing.pictures import BOXES, plan_picture
from ..nest import Composite, Structure
from ..profiling.profile import Profile
from ..profiling.timing import refuse_cluster, time_plan
from .callables import Binding, Entry, Feed, Layout, pruned
from .frame_feeds import columns_to_feed
from .runtime import Runtime

if TYPE_CHECKING:
    import networkx as nx

_MAX_PLANS = 128

Fetch = TypeVar("Fetch", bound=str | Tensor)
Whole = TypeVar("Whole", bound=Composite)
K = TypeVar("K")


class _Key(NamedTuple):
    """How one feed key's value is taken. `kind` is a composite's type, or None for a tensor."""

    kind: type[Composite] | None
    label: str


class _Prepared(NamedTuple):
    """An item of the plan cache: the entry for some fetches and feeds, and what calls it."""

    call: Callable[..., Any]
    entry: Entry
    feed_keys: tuple[Any, ...]
    kinds: tuple[_Key, ...]

    def accept(self, values: Iterable[Any]) -> tuple[Any, ...]:
        """The runner's arguments, from one value for each feed key."""
        pairs = zip(self.entry.feeds, _component_values(self.kinds, tuple(values)), strict=True)
        return tuple([feed.accept(value) for feed, value in pairs])


class Session:
    """Runs a graph. It is safe to call from many threads, and closes as a context manager.

    A fetch or a feed is a tensor or its name. Fetches may be nested in lists, tuples and dicts,
    and the results, which belong to the caller, have the same nesting. A pandas, Polars or Arrow
    table may stand for the feeds.

    A pickle holds the graph and the config, and no state: the copy starts afresh.

    Args:
        graph: An `hr.Graph`, or a networkx graph, which is copied.
        config: How it runs.

    Example:
        >>> with hr.Graph().as_default() as graph:
        ...     doubled = hr.placeholder(hr.int64, [None], name="x") * 2
        >>> with hr.Session(graph) as session:
        ...     session.run(doubled, {"x": [1, 2]})
        array([2, 4])
    """

    def __init__(self, graph: Graph | nx.DiGraph[Any], config: Config | None = None) -> None:
        if config is not None and not isinstance(config, Config):
            raise InvalidArgumentError(f"config must be an hr.Config, got {brief(config)}")
        self.__setstate__((as_graph(graph), Runtime(config or Config())))
        self._runtime.executor()

    def __getstate__(self) -> tuple[Graph, Runtime]:
        # With the runtime itself, callables in the same pickle share the copy's state.
        return self.graph, self._runtime

    def __setstate__(self, state: tuple[Graph, Runtime]) -> None:
        self.graph, self._runtime = state
        self.config = self._runtime.config
        self._lock = ForkSafeLock()
        self._prepared: LRU[object, _Prepared] = LRU(_MAX_PLANS)
        self._frame_columns: LRU[object, list[Hashable]] = LRU(_MAX_PLANS)

    @overload
    def run(self, fetches: str | Tensor, feeds: Feeds | None = None) -> Array: ...
    @overload
    def run(self, fetches: list[Fetch], feeds: Feeds | None = None) -> list[Array]: ...
    @overload
    def run(
        self, fetches: tuple[str | Tensor, ...], feeds: Feeds | None = None
    ) -> tuple[Array, ...]: ...
    @overload
    def run(
        self, fetches: Mapping[K, str | Tensor], feeds: Feeds | None = None
    ) -> dict[K, Array]: ...
    @overload
    def run(self, fetches: Whole, feeds: Feeds | None = None) -> Whole: ...
    @overload
    def run(self, fetches: Any, feeds: Feeds | None = None) -> Any: ...
    def run(self, fetches: Any, feeds: Feeds | None = None) -> Any:
        """Compute the fetches, running only the nodes that they need."""
        if type(feeds) is not dict:
            feeds = self._as_feeds(fetches, feeds)
        return self._prepare(fetches, feeds).call(*feeds.values())

    @overload
    def make_callable(
        self, fetches: str | Tensor, feeds: Sequence[Any] = ()
    ) -> Callable[..., Array]: ...
    @overload
    def make_callable(
        self, fetches: list[Fetch], feeds: Sequence[Any] = ()
    ) -> Callable[..., list[Array]]: ...
    @overload
    def make_callable(self, fetches: Any, feeds: Sequence[Any] = ()) -> Callable[..., Any]: ...
    def make_callable(self, fetches: Any, feeds: Sequence[Any] = ()) -> Callable[..., Any]:
        """A function from a value for each of `feeds` to the fetches: the least cost per call."""
        prepared = self._prepare(fetches, _as_keys(feeds))
        prepared.entry.bound()
        return prepared.call

    @overload
    def map(
        self, fetches: str | Tensor, feed_dicts: Iterable[Feeds] | Table
    ) -> Iterator[Array]: ...
    @overload
    def map(
        self, fetches: list[Fetch], feed_dicts: Iterable[Feeds] | Table
    ) -> Iterator[list[Array]]: ...
    @overload
    def map(self, fetches: Any, feed_dicts: Iterable[Feeds] | Table) -> Iterator[Any]: ...
    def map(self, fetches: Any, feed_dicts: Iterable[Feeds] | Table) -> Iterator[Any]:
        """Yield the fetches for each dict of feeds, in order. The dicts are read as needed."""
        if isinstance(feed_dicts, Mapping):
            raise InvalidArgumentError("map takes an iterable of feed dicts; for one, use run")
        dicts = map(partial(self._as_feeds, fetches), batches_of(feed_dicts))
        # Tensors are told apart by identity, as `==` on them builds a node.
        for _, group in groupby(dicts, key=dict.fromkeys):
            yield from self._map_same_keys(fetches, group)

    def _map_same_keys(self, fetches: Any, dicts: Iterator[dict[Any, Any]]) -> Iterator[Any]:
        first = next(dicts)
        prepared = self._prepare(fetches, first)
        rows: Iterator[list[Any]] = (
            [feeds[key] for key in prepared.feed_keys] for feeds in chain([first], dicts)
        )
        del first
        entry = prepared.entry
        # After a reset, another runner takes the rows that are left.
        while hasattr((binding := entry.bound()).runner, "map"):
            results = binding.runner.map(map(prepared.accept, _until_cancelled(rows, binding)))
            yield from map(entry.layout.arrange, results)
            if not binding.cancellation.requested or not (rest := list(islice(rows, 1))):
                return
            rows = chain(rest, rows)
        yield from starmap(prepared.call, rows)

    @overload
    def stream(self, fetches: str | Tensor, feeds: Feeds | None = None) -> Iterator[Array]: ...
    @overload
    def stream(self, fetches: list[Fetch], feeds: Feeds | None = None) -> Iterator[list[Array]]: ...
    @overload
    def stream(self, fetches: Any, feeds: Feeds | None = None) -> Iterator[Any]: ...
    def stream(self, fetches: Any, feeds: Feeds | None = None) -> Iterator[Any]:
        """Yield the fetches of one run after another, until a source has no more data."""
        feeds = self._as_feeds(fetches, feeds)
        prepared = self._prepare(fetches, feeds)
        if not any(effect_of(step.node) & STATE for step in prepared.entry.bound().plan.steps):
            message = "the fetches read no source, so the stream would repeat one result forever"
            raise InvalidArgumentError(message)
        try:
            while True:
                yield prepared.call(*feeds.values())
        except OutOfRangeError:
            # A source that was closed under its run has not reached its end.
            if self._runtime.closed:
                raise_closed()

    def profile(
        self, fetches: Any, feeds: Feeds | None = None, *, runs: int | None = None
    ) -> Profile:
        """Time each step of a run: the fastest of `runs`, which is warm and least disturbed.

        The default is several runs, or one if they have an effect, such as reading a file. A
        function's time belongs to the node that calls it.
        """
        self._runtime.check_open()
        refuse_cluster(self._runtime.executor())
        feeds = self._as_feeds(fetches, feeds)
        prepared = self._prepare(fetches, feeds)
        arrays = prepared.accept(feeds.values())
        plan = prepared.entry.bound().plan

        def prepare(timed: Plan) -> Callable[[], Any]:
            return partial(prepared.entry.with_plan(timed).call, *arrays)

        return Profile(plan, time_plan(plan, prepare, runs))

    def draw(
        self,
        fetches: Any,
        feeds: Iterable[Any] = (),
        path: FileName | None = None,
        *,
        boxes: int = BOXES,
        scope: str | None = None,
    ) -> Picture:
        """Draw the plan for these fetches and fed tensors, with what was folded and fused.

        Nothing runs. The other arguments are those of `hr.draw`.
        """
        located = [self.graph.locate(leaf) for leaf in self.graph.flatten(fetches)[0]]
        source, _ = self._prune(located, tuple(_as_keys(feeds)))
        plan = self._runtime.plan(source)
        return plan_picture(plan, source.graph.nodes, boxes, scope).saved_to(path)

    def reset(self) -> None:
        """Rewind the sources, and give variables, tables and random streams their first state.

        Callables that were made earlier keep working. A run in progress on another thread starts
        no further step, and raises `CancelledError`.
        """
        self._runtime.reset()

    def close(self) -> None:
        """Cancel the runs in progress, end the executor's threads and close the nodes' files."""
        self._prepared.clear()
        self._runtime.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def _as_feeds(self, fetches: Any, feeds: Any) -> dict[Any, Any]:
        if (frame := as_frame(feeds)) is not None:
            located = tuple(map(self.graph.locate, self.graph.flatten(fetches)[0]))
            key = located, tuple(frame)
            if (names := self._frame_columns.get(key)) is None:
                self._frame_columns.put(key, names := columns_to_feed(self.graph, *key))
            return {name: frame[name] for name in names}
        if feeds is not None and not hasattr(feeds, "keys"):
            raise InvalidArgumentError(f"feeds map tensors or names to values, got {brief(feeds)}")
        return {} if feeds is None else dict(feeds)

    def _prepare(self, fetches: Any, feeds: Iterable[Any]) -> _Prepared:
        kind, fed = type(fetches), tuple(feeds)
        prepared = None
        # The first two cases of `_plan_key`, inlined, since a walk of the fetches is slow.
        try:
            if kind is str or kind is Tensor:
                prepared = self._prepared.get((fetches, fed))
            elif kind is list or kind is tuple:
                prepared = self._prepared.get((kind, tuple(fetches), fed))
        except TypeError:
            # An item is unhashable, such as a nested list.
            pass
        return self._find_or_plan(fetches, fed) if prepared is None else prepared

    def _find_or_plan(self, fetches: Any, fed: tuple[Any, ...]) -> _Prepared:
        leaves, structure = self.graph.flatten(fetches)
        located = [self.graph.locate(leaf) for leaf in leaves]
        if not all(isinstance(k, (str, Tensor, Composite)) or self.graph.is_key(k) for k in fed):
            raise InvalidArgumentError(f"feeds are named by tensors or strings, got {brief(fed)}")
        key = _plan_key(structure, leaves, fed)
        with self._lock:
            prepared = self._prepared.get(key)
            if prepared is None:
                layout = Layout(structure, tuple([isinstance(item, Ref) for item in located]))
                prepared = self._plan(located, layout, fed)
                self._prepared.put(key, prepared)
        return prepared

    def _prune(
        self, fetches: list[Ref | str], keys: tuple[Any, ...]
    ) -> tuple[Subgraph, list[Feed]]:
        self._runtime.check_open()
        fed = [self._feed_ref(key) for key in self.graph.flatten(list(keys))[0]]
        source = pruned(self.graph, fetches, fed)
        feeds = [
            Feed(ref, *source.graph.output(placeholder)[:2])
            for ref, placeholder in zip(fed, source.feeds, strict=True)
        ]
        return source, feeds

    def _plan(self, fetches: list[Ref | str], layout: Layout, keys: tuple[Any, ...]) -> _Prepared:
        source, feeds = self._prune(fetches, keys)
        entry = Entry(self.graph, self._runtime, fetches, feeds, layout)
        entry.bind(self._runtime.plan(source))
        call = entry.call
        kinds = tuple(
            [_Key(type(k), repr(k)) if isinstance(k, Composite) else _Key(None, "") for k in keys]
        )
        if any(key.kind for key in kinds):
            call = partial(_call_with_composites, call, kinds)
        return _Prepared(call, entry, keys, kinds)

    def _feed_ref(self, key: Tensor | Operation | str) -> Ref:
        ref = self.graph.locate(key)
        if isinstance(ref, str):
            raise InvalidArgumentError("has no output to feed", node=ref)
        return ref


def _plan_key(structure: Structure, fetched: list[Any], fed: tuple[Any, ...]) -> tuple[Any, ...]:
    """Identifies a request by the nesting of its fetches, their leaves, and its feeds' keys."""
    if structure is None:
        return fetched[0], fed
    if structure.kind in (list, tuple) and not any(structure.children):
        return structure.kind, tuple(fetched), fed
    return structure, tuple(fetched), fed


def _as_keys(feeds: Iterable[Any]) -> Iterable[Any]:
    return [feeds] if isinstance(feeds, (str, Tensor, Composite)) else feeds


def _until_cancelled(rows: Iterator[list[Any]], binding: Binding) -> Iterator[list[Any]]:
    """The rows, until a reset. The rest then stay in `rows`, for the next runner."""
    return iter(lambda: None if binding.cancellation.requested else next(rows, None), None)


def _call_with_composites(call: Callable[..., Any], keys: Sequence[_Key], /, *values: Any) -> Any:
    """`call` takes a value for each tensor, and this one for each feed key."""
    return call(*_component_values(keys, values))


def _component_values(keys: Sequence[_Key], values: Sequence[Any]) -> list[Any]:
    """One value for each fed tensor, with composite values taken apart."""
    if len(values) != len(keys):
        raise TypeError(f"expected {len(keys)} values to feed, got {len(values)}")
    spread: list[Any] = []
    for key, value in zip(keys, values, strict=True):
        if key.kind is None:
            spread.append(value)
        elif isinstance(value, key.kind):
            spread += value.components()
        else:
            raise InvalidArgumentError(
                f"{key.label} must be fed a {key.kind.__name__}, got {brief(value)}"
            )
    return spread
