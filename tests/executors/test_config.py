import dataclasses

import pytest

import headrace as hr
from tests.executors.user_ops import LoopExecutor

Invalid = hr.errors.InvalidArgumentError


def answer(config):
    with hr.Graph().as_default() as graph:
        end = hr.ops.TestScale(21.0)
    with hr.Session(graph, config) as session:
        return session.run(end)


@pytest.mark.parametrize("name", ["SINGLE_THREADED_EXECUTOR", "DEFAULT", "loop"])
def test_other_names(name):
    assert answer(hr.Config(executor=name)) == 42


def test_an_instance_stays_open():
    executor = LoopExecutor()
    assert answer(hr.Config(executor=executor)) == 42
    assert not executor.closed


def test_an_entry_point(tmp_path, monkeypatch):
    info = tmp_path / "plugin-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: plugin\nVersion: 1.0\n")
    target = "tests.executors.user_ops:LoopExecutor"
    (info / "entry_points.txt").write_text(
        f"[headrace.executors]\nplugged = {target}\nbad = os:Nope\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert answer(hr.Config(executor="plugged")) == 42
    with pytest.raises(hr.errors.FailedPreconditionError, match=r"'bad' cannot be .* os:Nope"):
        answer(hr.Config(executor="bad"))


def test_a_wrong_name_lists_the_right_ones():
    with pytest.raises(Invalid, match=r"mean 'threaded'.*'single_threaded', 'threaded'"):
        hr.Config(executor="threded")


def test_a_name_cannot_be_taken_twice():
    with pytest.raises(hr.errors.AlreadyExistsError, match="'threaded'"):
        hr.register_executor("threaded", LoopExecutor)


@pytest.mark.parametrize(
    "setting",
    [
        {"threads": 0},
        {"threads": 2.0},
        {"threads": True},
        {"threads": 10**9},
        {"timeout": -1},
        {"timeout": float("nan")},
        {"timeout": "5"},
        {"optimize": "no"},
        {"scheduler": 8786},
        {"executor": LoopExecutor},
    ],
)
def test_bad_settings(setting):
    with pytest.raises(Invalid, match=f"^{next(iter(setting))} must be"):
        hr.Config(**setting)


def test_it_is_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        hr.Config().threads = 2


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("end", [b"\n", b"\r\n"])
def test_from_file(tmp_path, start, end):
    path = tmp_path / "c.toml"
    path.write_bytes(start + end.join([b'executor = "threaded"', b"threads = 3", b"timeout = 2"]))
    assert hr.Config.from_file(path) == hr.Config("threaded", threads=3, timeout=2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"thread = 2", "did you mean 'threads'"),
        (b"[headrace]\nthreads = 2", "top-level keys"),
        (b"executor = threaded", "not valid TOML.*line 1"),
        ("threads = 2".encode("utf-16"), "UTF-8"),
        (b'threads = "2"', "threads must be"),
    ],
)
def test_a_bad_file_is_named(tmp_path, content, message):
    (tmp_path / "c.toml").write_bytes(content)
    with pytest.raises(Invalid, match=rf"c\.toml: .*{message}"):
        hr.Config.from_file(tmp_path / "c.toml")


def test_a_missing_file(tmp_path):
    with pytest.raises(hr.errors.NotFoundError, match=r"none\.toml"):
        hr.Config.from_file(tmp_path / "none.toml")
