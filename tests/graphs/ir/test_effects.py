"""Which nodes with effects wait for which."""

import networkx as nx
import pytest

import headrace as hr
from headrace.engine.eager.dispatch import apply
from headrace.graphs.ir.effects import effect_order
from headrace.graphs.ir.function import effect_of
from headrace.graphs.ops import registry
from headrace.graphs.ops.traits import Effect
from tests.executors import user_ops  # noqa: F401 - declares the ops
from tests.support import forget_afterwards

ops = hr.ops


@pytest.fixture(autouse=True)
def resource_ops(monkeypatch):
    effects = {"TestRead": Effect.READ, "TestWrite": Effect.WRITE}
    for name, effect in effects.items():
        forget_afterwards(monkeypatch, name)
        declare = registry.OpFamily("test")
        declare(f"{name}(handle: string)", effect=effect, resource="handle")(
            lambda attrs, env: None
        )


NODES = {
    "check": lambda name: ops.Assert(True, [1], name=name),
    "source": lambda name: ops.RandomUniform([1], hr.float32, name=name),
    "user": lambda name: ops.TestCounter(name=name),
    "read a": lambda name: apply("TestRead", "a", name=name),
    "write a": lambda name: apply("TestWrite", hr.identity("a"), name=name),
    "write b": lambda name: apply("TestWrite", "b", name=name),
    "read any": lambda name: apply("TestRead", hr.placeholder(hr.string, []), name=name),
}
# Each of the other pairs keeps its order, whichever comes first.
INDEPENDENT = [
    {"source"}, {"read a"}, {"source", "read a"}, {"source", "write a"}, {"source", "write b"},
    {"check", "read a"}, {"read a", "write b"}, {"write a", "write b"},
]  # fmt: skip


def test_two_effects_keep_their_order_only_if_they_conflict():
    kinds = [*NODES, *reversed(NODES), *NODES]
    for skipped in ([], ["user", "read any"], ["user", "read any", "check"]):
        chosen = [kind for kind in kinds if kind not in skipped]
        with hr.Graph().as_default() as graph:
            for number, kind in enumerate(chosen):
                NODES[kind](str(number))
        waits = nx.DiGraph(effect_order(graph.nodes))
        for later, kind in enumerate(chosen):
            awaited = nx.descendants(waits, str(later))
            for earlier in range(later):
                if {kind, chosen[earlier]} not in INDEPENDENT:
                    assert str(earlier) in awaited
            for earlier in map(int, waits[str(later)]):
                assert earlier < later
                assert {kind, chosen[earlier]} not in INDEPENDENT


def test_a_call_has_the_effects_of_its_functions():
    def both(x):
        ops.Assert(x > 0, [x])
        return hr.cond(x > 1, lambda: ops.RandomUniform([], hr.float32), lambda: x)

    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float32, [])
        ends = [hr.function(f)(x) for f in (both, lambda x: -x, lambda x: ops.TestCounter())]
    effects = [effect_of(graph.nodes[end.ref.node]) for end in ends]
    assert effects == [Effect.CHECK | Effect.SOURCE, Effect.NONE, Effect.WRITE]


def test_a_check_alone_is_no_source_for_a_stream():
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.bool, [])
        check = ops.Assert(x, [x])
    with pytest.raises(hr.errors.InvalidArgumentError, match="read no source"):
        next(hr.Session(graph).stream(check, {x: True}))
