"""The command line, but for `run --csv`."""

import json
import shlex
import subprocess
import sys

import numpy as np
import pyperf
import pytest

import headrace as hr
from headrace.cli._feeds import made_up
from headrace.cli.main import main
from headrace.executors import registry
from tests.graph_files import X, node
from tests.support import assert_same, strings


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    graph = hr.Graph()
    with graph.as_default():
        hr.ops.Unique(hr.placeholder(hr.int64, [None], name="ids"), name="dedup")
        hr.constant(0, name="stray")
    hr.save(graph, "ids.pb")
    for dtype in ("float32", "string"):
        graph = hr.Graph()
        with graph.as_default():
            hr.identity(hr.placeholder(dtype, None, name="x"), name="file")
        hr.save(graph, f"{dtype}.json")
    return tmp_path


@pytest.fixture
def output(capsys):
    def output(command):
        assert main(shlex.split(command)) == 0
        return capsys.readouterr().out

    return output


def words(text):
    return [line.split() for line in text.splitlines()]


def test_show(output):
    lines = words(output("show ids.pb"))
    start = lines.index(["Inputs:"])
    assert lines[start + 1 : start + 7] == [
        ["ids", "int64", "[None]"],
        [],
        ["Likely", "outputs:"],
        ["dedup", "int64", "[None]"],
        ["dedup:1", "int32", "[None]"],
        [],
    ]
    assert ["Unique", "1"] in lines
    assert lines[-1] == ["Unsupported:", "none"]


def test_show_lists_what_cannot_run_and_sends_no_control_codes(output, folder):
    (folder / "g.pbtxt").write_text(X + node(r"\033[2J", "NcclReduce", "x"))
    shown = output("show g.pbtxt")
    assert "NcclReduce  headrace does not have this op" in shown.partition("Unsupported:")[2]
    assert "\x1b" not in shown


def test_run_takes_the_outputs_or_the_fetches(output):
    assert json.loads(output("run ids.pb --feed ids=[7,3,7]")) == {
        "dedup": [7, 3],
        "dedup:1": [0, 1, 0],
    }
    command = "run ids.pb --feed 'ids:0 = [7]' --fetch dedup:0 --executor threaded"
    assert json.loads(output(command)) == {"dedup:0": [7]}


@pytest.mark.parametrize(
    ("dtype", "text"),
    [
        ("float32", '[[0.1, "nan"], ["-inf", 1e-45]]'),
        ("string", '["é=", "nan", {"bytes": "/w=="}]'),
    ],
)
def test_json_results_are_strict_json_and_can_be_fed(output, folder, dtype, text):
    (folder / "in.json").write_text(text, encoding="utf-8-sig")
    assert output(f"run {dtype}.json --feed x=in.json --out out.json") == ""
    assert (folder / "out.json").read_text("utf-8") == f'{{"file": {text}}}\n'


@pytest.mark.parametrize(
    ("dtype", "given", "expected"),
    [("float32", np.array([[1.5]]), np.float32([[1.5]])), ("string", ["a", ""], [b"a", b""])],
)
def test_npy_in_and_npz_out(output, dtype, given, expected):
    np.save("in.npy", given)
    output(f"run {dtype}.json --feed x=in.npy --out out.npz")
    with np.load("out.npz") as results:
        assert_same(dict(results), {"file": np.array(expected)})


def test_the_config_is_used_and_the_executor_overrides_it(output, folder, monkeypatch):
    configs = []

    def factory(config):
        configs.append(config)
        return registry.make_executor("single_threaded", config)

    monkeypatch.setitem(registry._FACTORIES, "spy", factory)
    (folder / "c.toml").write_text('executor = "threaded"\nthreads = 3')
    output("run ids.pb --feed ids=[1] --config c.toml --executor spy")
    assert [config.threads for config in configs] == [3]


MISTAKES = {
    "show absent.pb": "absent.pb: No such file",
    "run ids.pb": "'ids' (int64, shape [None])",
    "run ids.pb --feed ids": "NAME=VALUE",
    "run ids.pb --feed idz=[1]": "did you mean 'ids'",
    "run ids.pb --feed ids=[1] --feed ids:0=[2]": "fed twice",
    "run ids.pb --feed ids=[1.5]": "--feed ids: expected int64",
    """run float32.json --feed 'x=["n/a", 1]'""": "expected float32 values, got 'n/a'",
    "run ids.pb --feed ids=[[1]]": "expected shape [None]",
    "run ids.pb --feed ids=[1,": "not valid JSON",
    "run ids.pb --feed ids=absent.npy": "absent.npy: No such file",
    "run ids.pb --feed ids=objects.npy": "objects.npy is not a whole .npy file",
    "run ids.pb --feed ids=cut.npy": "cut.npy is not a whole .npy file",
    "run ids.pb --feed ids=[1] --fetch dedup:2": "2 outputs",
    "run ids.pb --feed ids=[1] --executor treaded": "did you mean 'threaded'",
    "run ids.pb --feed ids=[1] --config ids.pb": "ids.pb: not valid TOML",
    "run ids.pb --feed ids=[1] --out kept.txt": ".json or .npz",
    "run ids.pb --feed ids=[1] --out absent/out.json": "No such file",
    "run ids.pb --feed ids=[1] --skip-rows 1": "--skip-rows needs --csv",
    "run string.json --feed x=hello": "double quotes",
    r"""run string.json --feed 'x="a\u0000"' --out kept.npz""": "ends in NUL",
    "run float32.json --feed x=1 --out float32.json": "also an input",
    "bench ids.pb --size 999999999999": "limit",
    "bench ids.pb --feed ids=[[1]]": "expected shape [None]",
    "ops Uniqe": "did you mean 'Unique'",
}


@pytest.mark.parametrize("command", MISTAKES)
def test_a_mistake_gives_one_message_and_changes_no_file(capsys, folder, command):
    np.save("objects.npy", np.array([1], object))
    (folder / "cut.npy").write_bytes((folder / "objects.npy").read_bytes()[:40])
    (folder / "kept.npz").write_text("precious")
    before = {path: path.read_bytes() for path in folder.iterdir()}
    assert main(shlex.split(command)) == 1
    out, err = capsys.readouterr()
    assert out == ""
    assert err.startswith("headrace: error: ")
    assert err.count("\n") == 1
    assert MISTAKES[command] in err
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_ops(output):
    assert {"Unique", "MatMul"} <= {line[0] for line in words(output("ops"))}
    shown = output("ops Unique")
    assert shown.startswith("Unique(x: T) -> y: T, idx: out_idx\n")
    assert 'int32, int64; default "int32"' in shown
    assert all(output(f"ops {line[0]}").startswith(line[0]) for line in words(output("ops")))


@pytest.mark.parametrize(
    ("command", "status", "text"),
    [
        ("--version", 0, f"headrace {hr.__version__}"),
        ("--help", 0, "headrace run graph.pb"),
        ("run --help", 0, "headrace run graph.pb"),
        ("", 2, "COMMAND"),
        ("rnu", 2, "invalid choice"),
        ("bench g --size 0", 2, "above 0"),
    ],
)
def test_usage(capsys, command, status, text):
    with pytest.raises(SystemExit) as caught:
        main(command.split())
    assert caught.value.code == status
    assert text in capsys.readouterr()[bool(status)]


def test_bench(output):
    command = "bench ids.pb --fast --executor threaded --out times.json"
    header, row = words(output(command))
    [timing] = pyperf.BenchmarkSuite.load("times.json")
    assert header[:3] == ["executor", "median", "mean"]
    assert row[:3] == ["threaded", *timing.format_value(timing.median()).split()]


def test_made_up_inputs_fit_their_placeholders():
    graph = hr.Graph()
    with graph.as_default():
        hr.placeholder(hr.float16, [None, 3]), hr.placeholder(hr.string, None)
        hr.placeholder(hr.int8, [])
    matrix, text, scalar = (made_up(node, 2) for node in graph.nodes.values())
    assert (matrix.dtype, matrix.shape) == (np.float16, (2, 3))
    assert_same([text, scalar], [strings("1", "1"), np.int8(1)])


def test_a_real_process_imports_little_and_ends_quietly_when_its_reader_does():
    np.save("many.npy", np.arange(100_000))
    command = [sys.executable, "-X", "importtime", "-m", "headrace", "run", "ids.pb"]
    with (
        open("errors.txt", "w+") as errors,
        subprocess.Popen(
            [*command, "--feed", "ids=many.npy"], stdout=subprocess.PIPE, stderr=errors
        ) as process,
    ):
        process.stdout.close()
        assert process.wait() == 141
        errors.seek(0)
        lines = errors.read().splitlines()
    assert all(line.startswith("import time:") for line in lines)
    imported = {line.split()[-1] for line in lines}
    assert "google.protobuf" in imported
    assert not imported & {"networkx", "rich", "pyperf", "dask"}


@pytest.mark.parametrize("name", ["../up", "a/../../up", "/root", "..\\up", "C:up", "a\0", "y.npy"])
def test_a_name_that_is_unsafe_in_an_archive_is_refused(folder, capsys, name):
    with hr.Graph().as_default() as graph:
        for each in (name, "y"):
            hr.ops.Neg(hr.constant(1.0), name=each)
    hr.save(graph, "g.pb")
    assert main(["run", "g.pb", "--out", "o.npz"]) == 1
    assert "write .json" in capsys.readouterr().err
    assert not (folder / "o.npz").exists()


def test_json_is_not_filled_with_empty_lists(capsys):
    with hr.Graph().as_default() as graph:
        hr.ops.Fill(np.array([2**40, 0]), 1.0)
    hr.save(graph, "g.pb")
    assert main(["run", "g.pb"]) == 1
    assert "empty lists" in capsys.readouterr().err
