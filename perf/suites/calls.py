"""Eager and traced calls.

The fixed cost of one call, on 8 floats. JAX is given an array that is already on its device, and
its call is waited for. The tables of what a part saves compare it with the same part written the
plain way. They reproduce changes that TensorFlow made to itself, and are no comparison with it.
"""

import os
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import headrace as hr
from perf import peers
from perf.harness import Bench, Contender, optional

X = np.arange(8, dtype=np.float32)
# Comparisons and reads take tens of nanoseconds, so each timed call does this many.
REPEATS = 100


def measure(bench: Bench) -> None:
    _eager(bench)
    _traced(bench)
    _loop(bench)
    _slots(bench)
    _equality(bench)
    _dispatch(bench)


@optional()
def _eager(bench: Bench) -> None:
    tf = peers.tensorflow()
    tensor = tf.constant(X)

    table = bench.table("Eager identity")
    theirs = Contender(partial(tf.identity, tensor), answer=np.asarray)
    table.time("8 floats", {"hr.identity": partial(hr.identity, X), "tf.identity": theirs})
    table.ratio("Speed-up", of=["tf.identity"], to="hr.identity")
    table.target("hr.identity against tf.identity", "Speed-up", at_least=100)

    table = bench.table("Eager addition")
    table.time(
        "8 floats",
        {
            "hr.ops.AddV2": partial(hr.ops.AddV2, X, X),
            "np.add": partial(np.add, X, X),
            "tf.raw_ops.AddV2": Contender(
                partial(tf.raw_ops.AddV2, x=tensor, y=tensor), answer=np.asarray
            ),
        },
    )
    table.ratio("Cost over NumPy", of=["hr.ops.AddV2"], to="np.add")
    table.target("hr.ops.AddV2 against bare np.add", "Cost over NumPy", at_most=3)


def _traced(bench: Bench) -> None:
    def double(a: Any) -> Any:
        return a + a

    contenders: dict[str, Any] = {"hr.function": partial(hr.function(double), X)}
    with optional():
        tf = peers.tensorflow()
        theirs = partial(tf.function(double), tf.constant(X))
        contenders["tf.function"] = Contender(theirs, np.asarray)
    with optional():
        os.environ.setdefault("JAX_PLATFORMS", "cpu")
        import jax

        # Running on the caller's thread is JAX's quickest way with so little work.
        jax.config.update("jax_cpu_enable_async_dispatch", False)
        jitted, own = jax.jit(double), jax.device_put(X)
        contenders["jax.jit"] = Contender(lambda: jitted(own).block_until_ready(), np.asarray)
    table = bench.table("A call of an already traced a + a")
    table.time("8 floats", contenders)
    table.ratio("Speed-up on TensorFlow", of=["tf.function"], to="hr.function")
    table.ratio("Speed-up on JAX", of=["jax.jit"], to="hr.function")
    table.target("hr.function against tf.function", "Speed-up on TensorFlow", at_least=60)
    table.target("hr.function against jax.jit", "Speed-up on JAX", at_least=3)


@optional()
def _loop(bench: Bench) -> None:
    tf = peers.tensorflow()

    def counting(while_loop: Callable[..., Any]) -> Callable[..., Any]:
        def count(start: Any, steps: Any, x: Any) -> Any:
            return while_loop(lambda i, y: i < steps, lambda i, y: (i + 1, y + x), (start, x))[1]

        return count

    arguments = np.array(0, np.int32), np.array(1000, np.int32), X
    theirs = partial(tf.function(counting(tf.while_loop)), *map(tf.constant, arguments))
    table = bench.table("A traced loop")
    table.time(
        "1,000 steps",
        {
            "hr.while_loop": partial(hr.function(counting(hr.while_loop)), *arguments),
            "tf.while_loop": Contender(theirs, np.asarray),
        },
    )
    table.ratio("Speed-up", of=["tf.while_loop"], to="hr.while_loop")


def _without_slots(cls: type) -> Any:
    """The same class, with its fields in a `__dict__`."""
    dropped = {"__slots__", *vars(cls)["__slots__"]}
    members = {name: value for name, value in vars(cls).items() if name not in dropped}
    return type(cls.__name__, cls.__bases__, members)


def _slots(bench: Bench) -> None:
    import tracemalloc

    def size(make: Callable[[], object], count: int = 100_000) -> float:
        # So many that the tuples which Python keeps for reuse, and so does not trace, do not count.
        held: list[object] = [None] * count
        tracemalloc.start()
        for number in range(count):
            held[number] = make()
        used = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        return used / count

    shape = hr.TensorShape([8, 3])
    times = bench.table("What slots save: making an object")
    sizes = bench.table("What slots save: memory of an object", unit="byte")
    for cls, arguments in ((hr.TensorShape, ([8, 3],)), (hr.TensorSpec, (shape, hr.float32))):
        makers = {
            "slots": partial(cls, *arguments),
            "__dict__": partial(_without_slots(cls), *arguments),
        }
        times.time(cls.__name__, {name: Contender(make, repr) for name, make in makers.items()})
        sizes.record(cls.__name__, {name: partial(size, make) for name, make in makers.items()})
    for table in (times, sizes):
        table.ratio("Saving", of=["__dict__"], to="slots")


class _Converting:
    """A dtype whose equality always converts the other side first."""

    def __init__(self, dtype: hr.DType) -> None:
        self.code = dtype.code

    def __eq__(self, other: Any) -> bool:
        try:
            return self.code == hr.as_dtype(other).code
        except hr.errors.OpError:
            return False

    def __hash__(self) -> int:
        return self.code


def _equality(bench: Bench) -> None:
    def matches(dtype: object) -> int:
        return sum([dtype == other for other in others])

    others = [hr.int32, hr.float32] * (REPEATS // 2)
    table = bench.table("What fast equality saves")
    table.time(
        f"{REPEATS} comparisons of DTypes",
        {
            "DType": partial(matches, hr.int32),
            "converting first": partial(matches, _Converting(hr.int32)),
        },
    )
    table.ratio("Saving", of=["converting first"], to="DType")


def _dispatch(bench: Bench) -> None:
    def typed(*shape: int | None) -> Any:
        return hr.FunctionType([hr.TensorSpec(shape, hr.float32)])

    table = bench.table("What the dispatch cache saves")
    for count in bench.pick(full=[1, 10, 100, 1000], quick=[10, 100]):
        targets = hr.TypeDispatchTable()
        for size in range(count):
            targets.add_target(typed(None, size))
        request = typed(5, count - 1)
        table.time(
            f"{count:,} in the table",
            {
                "cached": Contender(partial(targets.dispatch, request), repr),
                "scan": Contender(partial(targets._scan, request), repr),
            },
        )
    table.ratio("Saving", of=["scan"], to="cached")
