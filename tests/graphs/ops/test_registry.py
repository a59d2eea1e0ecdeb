import os
import pickle
import subprocess
import sys

import networkx as nx
import numpy as np
import pytest

import headrace as hr
from headrace.graphs.ops import registry
from headrace.graphs.ops.names import RESERVED
from headrace.kernels.index import OPS_BY_FAMILY


def python(script, **env):
    done = subprocess.run(
        [sys.executable, "-c", script], env=os.environ | env, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def test_a_family_is_imported_when_one_of_its_ops_is_first_used():
    done = python(
        "import sys, headrace as hr\n"
        "loaded = lambda: 'headrace.kernels.ragged.indexing' in sys.modules\n"
        "print(loaded(), 'RaggedRange' in dir(hr.ops), loaded())\n"
        "print(*hr.ops.RaggedRange([1], [3], [1])[1], loaded())"
    )
    assert done.stdout.split() == ["False", "True", "False", "1", "2", "True"]


def test_each_family_imports_with_no_other_imported_before_it():
    done = python(
        "import os, headrace as hr\n"
        "from headrace.kernels.index import OPS_BY_FAMILY\n"
        "from headrace.graphs.ops.registry import find_op\n"
        "for family, names in OPS_BY_FAMILY.items():\n"
        "    if not os.fork():\n"
        "        print(*{find_op(name).family for name in names.split()}, flush=True)\n"
        "        os._exit(0)\n"
        "    os.wait()"
    )
    assert done.stdout.split() == list(OPS_BY_FAMILY)


def test_an_op_of_a_user_hides_one_that_came_with_a_later_release(monkeypatch):
    before = hr.ops.AsString
    built_in = registry.find_op("AsString")
    monkeypatch.setitem(registry._OPS, "AsString", built_in)
    hr.op("AsString(x: int64) -> y: int64")(lambda attrs, env: lambda x: x + 1)
    assert hr.ops.AsString(1) == 2
    assert before(1) == b"1"
    assert pickle.loads(pickle.dumps(built_in)) is built_in


def test_it_stays_hidden_when_its_family_is_imported_afterwards():
    done = python(
        "import headrace as hr\n"
        "hr.op('RaggedRange(x: int64) -> y: int64')(lambda attrs, env: lambda x: x + 1)\n"
        "hr.ops.RaggedGather\n"
        "print(hr.ops.RaggedRange(1))"
    )
    assert done.stdout == "2\n"


def test_the_first_release_keeps_its_names():
    assert len(RESERVED) == 229
    assert RESERVED.issubset(dir(hr.ops))
    with pytest.raises(hr.errors.AlreadyExistsError, match="'EditDistance'"):
        hr.op("EditDistance(x: int64) -> y: int64")(lambda attrs, env: abs)


def test_a_bare_decorator_says_what_is_expected():
    with pytest.raises(hr.errors.InvalidArgumentError, match=r'signature first, as in @hr.op\("'):
        hr.op(lambda attrs, env: abs)


@pytest.mark.parametrize(
    ("signature", "kernel"),
    [
        ("TestBare(x: int64) -> y: int64", lambda x: x),
        ("TestBare(x: int64, y: int64) -> z: int64", lambda x, y: x + y),
        ("TestBare(x: int64, y: int64, z: int64) -> w: int64", lambda a, b, c: a),
    ],
)
def test_a_kernel_in_place_of_a_factory_says_what_is_expected(signature, kernel):
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"takes \(attrs, env\) and returns"):
        hr.op(signature)(kernel)
    assert not registry.is_op("TestBare")


def test_a_kernel_that_passes_for_a_factory_gets_that_advice_when_it_fails():
    hr.op("TestTwoInputs(x: int64, y: int64) -> z: int64")(lambda a, b: a + b)
    with pytest.raises(hr.errors.UnknownError, match=r"TypeError.* takes \(attrs, env\) and"):
        hr.ops.TestTwoInputs(1, 2)
    hr.op("TestSame(x: int64, y: int64) -> z: bool")(lambda a, b: a == b)
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"got False.* takes \(attrs, env\)"):
        hr.ops.TestSame(1, 2)
    hr.op("TestBadFactory(x: int64, y: int64) -> z: int64")(lambda attrs, env: 1 / 0)
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"by zero$"):
        hr.ops.TestBadFactory(1, 2)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("Multiply", "Mul"),
        ("subtract", "Sub"),
        ("reduce_sum", "Sum"),
        ("ReduceMax", "Max"),
        ("Concatenate", "ConcatV2"),
        ("unsorted_segment_sum", "UnsortedSegmentSum"),
        ("Uniqe", "Unique"),
    ],
)
def test_a_wrong_name_suggests_the_op(written, meant):
    graph = nx.DiGraph()
    graph.add_node("z", op=written)
    with pytest.raises(hr.errors.OpError, match=f"did you mean '{meant}'"):
        hr.Graph.from_networkx(graph)


def test_an_installed_package_offers_ops_and_a_broken_one_only_warns(tmp_path, monkeypatch):
    (tmp_path / "gears-1.0.dist-info").mkdir()
    (tmp_path / "gears-1.0.dist-info/METADATA").write_text("Name: gears\nVersion: 1.0\n")
    (tmp_path / "gears-1.0.dist-info/entry_points.txt").write_text(
        "[headrace.ops]\nbroken = no_such_module\ngears = gears\n"
    )
    (tmp_path / "gears.py").write_text(
        "import headrace as hr\n"
        "hr.op('TestGear(x: int64) -> y: int64')(lambda attrs, env: lambda x: 3 * x)"
    )
    monkeypatch.setitem(registry._OPS, "TestGear", None)
    hr.op("TestGear(x: int64) -> y: int64")(lambda attrs, env: abs)
    with hr.Graph().as_default() as graph:
        hr.ops.TestGear(np.int64(2), name="y")
    hr.save(graph, tmp_path / "g.pb")
    done = python(
        "import sys, headrace as hr\n"
        "print(hr.ops.Neg(1), 'gears' in sys.modules)\n"
        f"print(hr.Session(hr.load({str(tmp_path / 'g.pb')!r})).run('y'))",
        PYTHONPATH=str(tmp_path),
    )
    assert done.stdout.split() == ["-1", "False", "6"]
    assert done.stderr.count("the ops of 'broken' cannot be loaded") == 1
