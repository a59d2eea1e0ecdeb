"""The conversion as a whole: nesting, functions, old files, damage and cost."""

import json
import os
import random
import re
import sys

import networkx as nx
import pytest

import headrace as hr
from tests.graph_files import FORMATS, SAVED, X, function, library, load, node, reloaded, run
from tests.switch_merge import BOOL, FLOAT, Writer

errors = hr.errors


class Python:
    """Computes what a `Writer` writes down."""

    def op(self, op, a, b):
        return {"AddV2": a + b, "Sub": a - b, "Less": a < b}[op]

    def const(self, value):
        return value

    def cond(self, predicate, if_true, if_false):
        return (if_true if predicate else if_false)(self)

    def repeat(self, times, body, *values):
        for step in range(times):
            values = body(self, step, *values)
        return values


def program(w, seed, values, flags, depth=3):
    """A random nest of conds and loops, which read any outer value."""
    rng, values = random.Random(seed), list(values)
    for _ in range(2):
        kind, (a, b) = rng.randrange(3 if depth else 1), rng.choices(values, k=2)
        first, second = (
            lambda w, *more, seed=seed: program(w, seed, [*values, *more], flags, depth - 1)
            for seed in (rng.random(), rng.random())
        )
        if kind == 0:
            new = w.op(rng.choice(["AddV2", "Sub"]), a, rng.choice([b, w.const(rng.randrange(9))]))
        elif kind == 1:
            new = w.cond(rng.choice([*flags, w.op("Less", a, b)]), first, second)
        else:
            step = lambda w, i, y, z, first=first: [first(w, y, z), y]  # noqa: E731
            new, _ = w.repeat(rng.randrange(3), step, a, b)
        values.append(new)
    return w.op("AddV2", *values[-2:])


def written(seed, depth=3):
    w = Writer()
    w.op("Identity", program(w, seed, ["x"], ["p", "q"], depth), name="y")
    return w.lines


@pytest.mark.parametrize("seed", range(12))
def test_random_nests_in_any_order(tmp_path, seed):
    lines = written(seed)
    random.Random(seed).shuffle(lines)
    with hr.Session(load(tmp_path, "".join(lines))) as session:
        for x, p, q in [(1, False, True), (-2, True, False), (3, True, True)]:
            assert session.run("y", {"x": x, "p": p, "q": q}) == program(
                Python(), seed, [x], [p, q]
            )


OPS = [
    "Switch",
    "Merge",
    "Enter",
    "Exit",
    "NextIteration",
    "LoopCond",
    "ControlTrigger",
    "Identity",
    "Unheard",
]
WORD = re.compile(r'(input|op|s): "([^"]*)"|b: true')


def test_mutated_frames_run_or_are_refused_and_can_be_saved(tmp_path):
    rng = random.Random(0)
    old = (SAVED / "switch_merge.pbtxt").read_text()
    texts = [old, *("".join(written(seed, 2)) for seed in (1, 3, 5))]
    config, ran = hr.Config(timeout=0.1, optimize=False), 0
    for _ in range(int(os.environ.get("HEADRACE_MUTATIONS", "60"))):
        text = rng.choice(texts)
        names = re.findall(r'node {\s+name: "([^"]*)"', text)
        for _ in range(rng.randint(1, 2)):
            word, other = rng.choice(list(WORD.finditer(text))), rng.choice(names)
            choices = {
                "input": [other, other, f"{other}:1", f"^{other}", f"{word[2]}:1"],
                "op": OPS,
                "s": ["elsewhere"],
            }
            new = f'{word[1]}: "{rng.choice(choices[word[1]])}"' if word[1] else "b: false"
            text = text[: word.start()] + rng.choice([new, new, new, ""]) + text[word.end() :]
        try:
            graph = load(tmp_path, text)
        except errors.OpError:
            continue
        again = reloaded(graph, tmp_path, rng.choice(FORMATS))
        outcomes = []
        for each in (graph, again):
            try:
                with hr.Session(each, config) as session:
                    outcomes.append(session.run("y", {"x": 2, "p": True, "q": False}).tolist())
            except errors.DeadlineExceededError:
                break
            except errors.OpError:
                outcomes.append(None)
        else:
            ran += outcomes[0] is not None
            assert outcomes[0] == outcomes[1]
    assert ran


def old_graph_in_networkx():
    return nx.node_link_graph(json.loads((SAVED / "switch_merge.json").read_text()), edges="edges")


@pytest.mark.parametrize("form", ["pb", "pbtxt", "json", "networkx"])
def test_files_from_releases_that_kept_these_ops_unconverted(tmp_path, form):
    old = old_graph_in_networkx() if form == "networkx" else hr.load(SAVED / f"switch_merge.{form}")
    again = [reloaded(old, tmp_path, new_form) for new_form in FORMATS]
    for graph in (old, *again, nx.read_graphml(tmp_path / "again.graphml")):
        got = [run(graph, "y", {"x": 2, "p": p}).tolist() for p in (False, True)]
        assert got == [[4, 16], [-2, 2]]


def test_such_a_graph_takes_function_nodes_in_networkx():
    graph = old_graph_in_networkx()
    graph.add_node("total", op=lambda y: y.sum())
    graph.add_node("less", op="Sub", attrs={"y": 1})
    graph.add_edges_from([("y", "total"), ("total", "less")])
    assert run(graph, "less", {"x": 2, "p": False}) == 19


@pytest.mark.parametrize("form", FORMATS)
@pytest.mark.parametrize("op", ["Neg", "Unheard"])
def test_in_a_library_function(tmp_path, form, op):
    frame = {"frame_name": 's: "f"'}
    body = function(
        "f",
        node("enter", "Enter", "x", **frame),
        node("value", "Merge", "enter:output:0", "next:output:0"),
        node("half", "Floor", "value:output:0"),
        node("more", "Cast", "half:y:0", DstT=BOOL),
        node("test", "LoopCond", "more:y:0"),
        node("step", "Switch", "value:output:0", "test:output:0"),
        node("smaller", "Log", "step:output_true:0"),
        node("next", "NextIteration", "smaller:y:0"),
        node("exit", "Exit", "step:output_false:0"),
        node("flag", "Cast", "exit:output:0", DstT=BOOL),
        node("side", "Switch", "x", "flag:y:0"),
        node("changed", op, "side:output_false:0", T=FLOAT),
        node("merge", "Merge", "changed:y:0", "side:output_true:0"),
        returns="merge:output:0",
    )
    graph = reloaded(load(tmp_path, X + node("y", "f", "x") + library(body)), tmp_path, form)
    if op == "Neg":
        assert [run(graph, "y", {"x": x}) for x in (1, 2)] == [-1, 2]
    else:
        with pytest.raises(errors.UnimplementedError, match="Unheard: headrace does not have"):
            run(graph, "y", {"x": 1})


def nested(w, depth, loops, value="x"):
    if not depth:
        return w.op("Neg", value)
    if loops:
        return w.repeat(1, lambda b, i, y: [nested(b, depth - 1, loops, y)], value)[0]
    return w.cond("p", lambda b: nested(b, depth - 1, loops, value), lambda b: b.const(0))


@pytest.mark.parametrize("loops", [False, True])
def test_nesting_has_the_limit_of_calls(tmp_path, loops):
    w = Writer()
    deep, too_deep = nested(w, 40, loops), nested(w, 41, loops)
    graph = load(tmp_path, str(w))
    assert run(graph, deep, {"x": 2, "p": True}) == -2
    with pytest.raises(errors.UnimplementedError, match="more than 40 levels deep"):
        run(graph, too_deep, {"x": 2, "p": True})


def in_series(w, size, step):
    value = "x"
    for _ in range(size):
        value = step(w, value)
    return value


def sharing_pivots(w, size):
    no, yes = w.branches("p")
    in_series(w, size, lambda w, y: w.raw("Merge", no.op("Neg", y), yes.op("Mul", y, yes.const(2))))


def negated(w, value):
    return w.op("Neg", value)


SHAPES = {
    "one predicate": sharing_pivots,
    "long branch": lambda w, n: w.cond("p", lambda b: in_series(b, 9 * n, negated), lambda b: "x"),
    "half conds": lambda w, n: in_series(
        w, n, lambda w, y: w.raw("Neg", w.raw("Switch", y, w.raw("LogicalNot", "p")))
    ),
    "many loops": lambda w, n: in_series(w, n, lambda w, y: nested(w, 1, True, y)),
    "wide loop": lambda w, n: w.repeat(2, lambda b, i, *values: values, *["x"] * 3 * n),
    "deep conds": lambda w, n: nested(w, n, False),
    "deep loops": lambda w, n: nested(w, n, True),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_the_work_is_linear_in_the_nodes(tmp_path, shape):
    def lines_run_for_each_node(size):
        w, lines = Writer(), 0
        SHAPES[shape](w, size)

        def count(frame, event, argument):
            nonlocal lines
            lines += 1
            return count

        def start(frame, event, argument):
            return count if f"{os.sep}frames{os.sep}" in frame.f_code.co_filename else None

        before = sys.gettrace()
        sys.settrace(start)
        try:
            graph = load(tmp_path, str(w))
        finally:
            sys.settrace(before)
        assert all(node.definition for node in graph.nodes.values())
        return lines / len(w.lines)

    assert lines_run_for_each_node(40) < 1.3 * lines_run_for_each_node(4)
