"""Graphs and ops that come from a user's Python, and graphs that read their own files."""

import json
import shlex
import subprocess
import sys
from pathlib import Path

import pyperf
import pytest

import headrace as hr
from headrace.cli._bench_worker import Benchmark, Timer
from headrace.cli.main import main
from headrace.graphs.ops import registry

FILES = {
    "rows.csv": "n,word\n1,a\n2,b\n3,=c\n",
    "my_ops.py": """
import headrace as hr

@hr.op("CliTriple(x: int64) -> y: int64", shape=lambda context: context.shape(0))
def triple(attrs, env):
    return lambda x: x * 3

@hr.op("CliCountdown() -> n: int64", stateful=True)
def countdown(attrs, env):
    numbers = env.resource(lambda: iter([3, 2, 1]))
    def kernel():
        for number in numbers:
            return number
        raise hr.errors.OutOfRangeError("the end")
    return kernel
""",
    "flows/pipeline.py": """
import networkx as nx
import headrace as hr
from flow_helper import FACTOR

print("chatter")
plain = nx.DiGraph([("x", "y")])
plain.add_node("x", op="Placeholder", attrs={"dtype": "int64"})
plain.add_node("y", op="Neg")
graph = hr.Graph.from_networkx(plain)
number = 3

@hr.function
def untyped(x):
    hr.ops.Exp(1.0)
    return {"y": -x}

concrete = untyped.get_concrete_function(hr.TensorSpec([None], hr.int64))
typed = hr.function(untyped.python_function, input_signature=[hr.TensorSpec([None], hr.int64)])

def build(source=plain):
    return source

def reading(path="rows.csv"):
    with hr.Graph().as_default() as graph:
        batch = hr.CsvDataset(path, batch_size=2).next()
        hr.ops.Mul(batch["n"], FACTOR, name="scaled")
        hr.identity(batch["word"], name="word")
    return graph

def tripling():
    # No file can hold this attr.
    plain.add_node("y", op="CliTriple", attrs={"_note": object()})
    return plain

def counting():
    with hr.Graph().as_default() as graph:
        hr.ops.CliCountdown(name="n")
    return graph

def failing():
    return hr.ops.AddV2(1, "a")

def needy(size):
    pass

if __name__ == "__main__":
    raise SystemExit("it was run as a script")
""",
    "flows/flow_helper.py": "FACTOR = 10\n",
    "broken.py": "import json\n\njson.loads('{')\n",
    "syntax.py": "\nx = (\n",
    "exits.py": "raise SystemExit(3)\n",
    "lacking.py": "import no_such_package\n",
    "marker.py": "open('ran', 'w').close()\n",
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    (tmp_path / "flows").mkdir()
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    yield tmp_path
    for name in ("pipeline", "flow_helper", "my_ops", "flows", "flows.pipeline"):
        sys.modules.pop(name, None)
    for name in ("CliTriple", "CliCountdown"):
        registry._OPS.pop(name, None)


@pytest.fixture
def output(capsys):
    def output(command):
        status = main(shlex.split(command))
        out, err = capsys.readouterr()
        assert status == 0, err
        return out

    return output


@pytest.mark.parametrize("name", ["graph", "plain", "concrete", "typed", "build"])
def test_each_kind_of_value_is_a_graph(output, name):
    assert json.loads(output(f"run flows/pipeline.py:{name} --feed x=[2]")) == {"y": [-2]}


def test_each_command_takes_a_module(output):
    sys.path.append("flows")
    assert "2 nodes" in output("show flows.pipeline:graph")
    assert "Neg" in output("profile flows.pipeline:graph --runs 1")
    output("draw flows.pipeline:graph --out graph.dot")
    assert "Neg" in Path("graph.dot").read_text()


@pytest.mark.parametrize("module", ["my_ops", "my_ops.py"])
def test_import_declares_ops(output, module):
    nodes = [{"id": "x", "op": "Placeholder", "attrs": {"dtype": "int64"}}]
    nodes += [{"id": "y", "op": "CliTriple"}]
    edges = [{"source": "x", "target": "y"}]
    Path("graph.json").write_text(json.dumps({"nodes": nodes, "edges": edges}))
    assert output(f"run graph.json --feed x=2 --import {module} --import {module}") == '{"y": 6}\n'
    assert output(f"ops CliTriple --import {module}").startswith("CliTriple(x: int64)")


def test_the_ops_of_a_file_reach_dasks_workers(output):
    Path("one.toml").write_text('executor = "dask"\nthreads = 1\n')
    command = "run flows/pipeline.py:tripling --import my_ops.py --feed x=2 --config one.toml"
    assert output(command) == '{"y": 6}\n'


MISTAKES = {
    "show broken.py:graph": "broken.py:3: JSONDecodeError: Expecting",
    "show broken:graph": "broken.py:3: JSONDecodeError: Expecting",
    "show syntax.py:graph": "syntax.py:2: SyntaxError: '(' was never closed",
    "ops --import exits": "exits.py:1: SystemExit: 3",
    "ops --import lacking": "lacking.py:1: ModuleNotFoundError: No module named 'no_such_package'",
    "ops --import absent.module": "there is no module 'absent.module'",
    "ops --import ../up": "not a module's name",
    "show absent.py:graph": "absent.py: No such file",
    "show flows/pipeline.py:grahp": "has no 'grahp' (did you mean 'graph'?)",
    "show flows/pipeline.py:number": "is 3, and must be an hr.Graph",
    "show flows/pipeline.py:needy": "needs arguments",
    "show flows/pipeline.py:untyped": "give it an input_signature",
    "show flows/pipeline.py:failing": "flows/pipeline.py:42: AddV2",
    "show flows/pipeline.py:graph --tags serve": "only a SavedModel has tags",
    "show marker.py": "as in marker.py:graph",
    "show marker.pb:x": "marker.pb:x: No such file",
    "show marker:x.json": "marker:x.json: No such file",
    "run flows/pipeline.py:reading --out rows.csv": "also an input",
    "bench flows/pipeline.py:reading --out rows.csv": "also an input",
    "bench flows/pipeline.py:graph --out flows/pipeline.py": "also an input",
    "bench flows/pipeline.py:graph --out rows.csv/": "rows.csv/: File exists",
}


@pytest.mark.parametrize("command", MISTAKES)
def test_a_mistake_gives_one_message_and_changes_no_file(capsys, folder, command):
    assert main(shlex.split(command)) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert "Traceback" not in err
    assert MISTAKES[command] in err.splitlines()[-1]
    files = {str(p.relative_to(folder)): p.read_text() for p in folder.rglob("*") if p.is_file()}
    assert files == FILES


def test_a_file_is_a_file_whatever_its_name(output):
    hr.save(hr.Graph(), "empty.json")
    Path("empty.json").rename("marker:graph")
    assert "0 nodes" in output("show marker:graph")
    assert not Path("ran").exists()


def test_a_graph_that_reads_csv_writes_it(output, folder):
    output("run flows/pipeline.py:reading --out out.csv")
    whole = 'scaled,word\n10,"a"\n20,"b"\n30,"\'=c"\n'
    assert Path("out.csv").read_text() == whole
    Path("rows.csv").write_text("n,word\n" + "1,a\n" * 3 + "1,a,extra\n")
    before = set(folder.iterdir())
    assert main(["run", "flows/pipeline.py:reading", "--out", "out.csv"]) == 1
    assert (Path("out.csv").read_text(), set(folder.iterdir())) == (whole, before)


def test_a_users_source_or_one_run_is_written_as_csv(output):
    output("run flows/pipeline.py:counting --import my_ops --out out.csv")
    assert Path("out.csv").read_text() == "n\n3\n2\n1\n"
    output("run flows/pipeline.py:graph --feed x=[1,2] --out out.csv")
    assert Path("out.csv").read_text() == "y\n-1\n-2\n"


def test_bench_times_passes_and_pyperf_compares_the_executors(output):
    options = "--fast --executor single_threaded --executor threaded --out times/new/"
    lines = output(f"bench flows/pipeline.py:reading {options}").splitlines()
    assert [line.split()[0] for line in lines[1:3]] == ["single_threaded", "threaded"]
    assert "one whole pass" in lines[3]
    assert lines[3].endswith("rows.csv': 2 runs.")
    files = ["times/new/single_threaded.json", "times/new/threaded.json"]
    assert {pyperf.Benchmark.load(f).get_name() for f in files} == {"flows/pipeline.py:reading"}
    command = [sys.executable, "-m", "pyperf", "compare_to", "--verbose", *files]
    assert "[single_threaded]" in subprocess.check_output(command, text=True)


def test_bench_imports_ops_and_needs_no_saved_graph(output):
    command = "bench flows/pipeline.py:tripling --import my_ops --fast --executor single_threaded"
    assert output(command).splitlines()[1].startswith("single_threaded")


@pytest.mark.parametrize(("runs", "loops", "calls"), [(None, 7, 9), (3, 2, 8)])
def test_a_timer_rewinds_a_source_that_ends(runs, loops, calls):
    seen = []

    @hr.op("CliCountdown() -> n: int64", stateful=True)
    def countdown(attrs, env):
        left = env.resource(lambda: [1, 2, 3])

        def kernel():
            seen.append(len(left))
            if not left:
                raise hr.errors.OutOfRangeError("the end")
            return left.pop()

        return kernel

    with hr.Graph().as_default() as graph:
        hr.ops.CliCountdown(name="n")
    benchmark = Benchmark("", [], None, ["n"], {}, None, runs)
    with hr.Session(graph) as session:
        Timer(session, benchmark).seconds(loops)
        assert seen == ([3, 2, 1, 0] * 3)[:calls]
        with pytest.raises(hr.errors.FailedPreconditionError, match="cannot be read again"):
            Timer(session, benchmark._replace(runs=5)).seconds(1)


def test_function_nodes_and_their_named_outputs(output):
    Path("nodes.py").write_text("""
import networkx as nx
import headrace as hr

graph = nx.DiGraph()
graph.add_node("rows", op=hr.CsvDataset("rows.csv", batch_size=2))
graph.add_node("plain", op=lambda n: n + 1, outputs=hr.TensorSpec([None], hr.int64))
graph.add_node("score", op=lambda n: {"low": -n, "high": n * 2})
graph.add_edge("rows", "plain", src_output="n")
graph.add_edge("plain", "score")
""")
    output("run nodes.py:graph --out out.csv")
    assert Path("out.csv").read_text() == "low,high\n-2,4\n-3,6\n-4,8\n"
    assert (
        output("run nodes.py:graph --feed rows:n=[5] --fetch score:high")
        == '{"score:high": [12]}\n'
    )
    output("draw nodes.py:graph --out graph.dot")
    assert Path("graph.dot").read_text().count(" [label=<<table") == 4
