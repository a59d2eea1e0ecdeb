"""What hr.load makes of a SavedModel, and how it refuses a damaged one."""

import os
import random
import shutil

import numpy as np
import pytest

import headrace as hr
from headrace.graphs.ir.function import effect_of
from tests.graph_files import FORMATS, MODELS, SAVED, reloaded
from tests.support import assert_same, plan_of

errors = hr.errors
MUTATIONS = int(os.environ.get("HEADRACE_MUTATIONS", "150"))


def copied(name, tmp_path):
    return shutil.copytree(MODELS / name, tmp_path / name)


def edited(tmp_path, old, new):
    file = copied("tf1", tmp_path) / "saved_model.pbtxt"
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))
    return file.parent


def check_tf2(model):
    assert model(word=["bee", "dog"], weight=[1, 2])["score"].tolist() == [[212], [1224]]
    assert model.signatures["repeat"](x=[1], times=3)["y"] == 28
    assert model.signatures["add"](x=[1])["after"] == 102
    assert model.signatures["count"](word=["old"])["count"] == 6


def test_what_no_runnable_signature_writes_is_constant():
    graph = hr.load(MODELS / "tf2")
    for key in ("serving_default", "repeat"):
        inputs, outputs = graph.signatures[key]
        plan = plan_of(graph, dict(outputs), list(inputs.values()))
        assert not any(effect_of(step.node) for step in plan.steps)
        assert not any(step.node.op.endswith("Call") for step in plan.steps)
    weights = [n for n in graph.nodes.values() if n.op == "Const" and n.attrs["value"].size == 400]
    assert len(weights) == 1


@pytest.mark.parametrize("file_format", FORMATS)
def test_it_is_saved_as_one_file_with_its_own_further_nodes(tmp_path, file_format):
    folder = copied("tf2", tmp_path)
    graph = hr.load(folder)
    shutil.rmtree(folder)
    inputs, outputs = graph.signatures["serving_default"]
    with graph.as_default():
        hr.ops.Neg(outputs["score"], name="more")
    again = reloaded(graph, tmp_path, file_format)
    check_tf2(hr.Model(tmp_path / f"again.{file_format}"))
    feeds = {inputs["word"].name: ["ant"], inputs["weight"].name: [[1]]}
    assert_same(hr.Session(again).run("more", feeds), np.float32([[-12]]))


@pytest.mark.parametrize("file_format", FORMATS)
def test_files_of_format_2_open(file_format):
    check_tf2(hr.Model(SAVED / f"format2.{file_format}"))


def test_only_a_graph_with_signatures_needs_format_2(tmp_path):
    for source, version in ((MODELS / "tf1", b"2"), (SAVED / "format1.pb", b"1")):
        hr.save(hr.load(source), tmp_path / "graph.pb")
        assert b"headrace graph format " + version in (tmp_path / "graph.pb").read_bytes()[:64]


def test_it_can_be_drawn_and_profiled(tmp_path):
    graph = hr.load(MODELS / "tf2")
    inputs, outputs = graph.signatures["serving_default"]
    hr.draw(graph, tmp_path / "model.dot")
    assert "digraph" in (tmp_path / "model.dot").read_text()
    feeds = {inputs["word"]: ["ant"], inputs["weight"]: [[1]]}
    profile = hr.Session(graph).profile(outputs["score"], feeds)
    assert "StaticTableLookup" in [op.op for op in profile.by_op]


def test_the_highest_version_and_the_graph_file_itself(tmp_path):
    for version, name in (("9", "tf1"), ("10", "tf2"), ("temp-11", "tf1")):
        shutil.copytree(MODELS / name, tmp_path / version)
    check_tf2(hr.Model(tmp_path))
    check_tf2(hr.Model(tmp_path / "10" / "saved_model.pb"))
    (tmp_path / "11").mkdir()
    with pytest.raises(errors.InvalidArgumentError, match="latest version, 11, has no"):
        hr.load(tmp_path)


def test_wrong_tags_list_the_right_ones():
    with pytest.raises(
        errors.NotFoundError, match=r"tags \['lean'\]; use \['serve'\] or \['serve', "
    ):
        hr.load(MODELS / "tf1", tags="lean")
    with pytest.raises(errors.InvalidArgumentError, match="only a SavedModel has tags"):
        hr.load(SAVED / "format1.pb", tags=["serve"])


LFS = b"version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 1\n"
SHARD = "variables/variables.data-00000-of-00001"


@pytest.mark.parametrize(
    ("name", "change", "kind", "text"),
    [
        (
            "saved_model.pb",
            lambda data: data[:999],
            errors.DataLossError,
            "saved_model.pb is trunc",
        ),
        ("saved_model.pb", lambda data: b"", errors.DataLossError, "has no graph"),
        ("saved_model.pb", lambda data: LFS, errors.InvalidArgumentError, "git lfs pull"),
        ("saved_model.pb", None, errors.InvalidArgumentError, "not a SavedModel"),
        (SHARD, lambda data: data[:20], errors.DataLossError, "data-00000-of-00001"),
        (SHARD, lambda data: b"\1" + data[1:], errors.DataLossError, "scale"),
        (SHARD, lambda data: LFS, errors.OpError, "git lfs pull"),
        (SHARD, None, errors.NotFoundError, "data-00000-of-00001"),
        ("variables/variables.index", None, errors.NotFoundError, "variables.index is missing"),
        ("assets/words.txt", None, errors.NotFoundError, "words.txt"),
    ],
)
def test_a_damaged_folder_names_the_file(tmp_path, name, change, kind, text):
    file = copied("tf2", tmp_path) / name
    file.write_bytes(change(file.read_bytes())) if change else file.unlink()
    with pytest.raises(kind, match=text) as caught:
        hr.load(tmp_path / "tf2")
    assert str(tmp_path) in str(caught.value)


@pytest.mark.parametrize("start", [b"PK\3\4", b"\x89HDF\r\n"])
def test_a_keras_file_says_how_to_export(tmp_path, start):
    (tmp_path / "model.keras").write_bytes(start + bytes(30))
    with pytest.raises(errors.InvalidArgumentError, match=r"model\.export"):
        hr.Model(tmp_path / "model.keras")


@pytest.mark.parametrize("way", ["relative", "absolute", "link", "node"])
def test_nothing_outside_the_folder_is_read(tmp_path, way):
    secret = tmp_path / "secret.txt"
    secret.write_text("cat\n")
    if way == "link":
        folder = copied("tf1", tmp_path)
        (folder / "assets/words.txt").unlink()
        (folder / "assets/words.txt").symlink_to(secret)
    elif way == "node":
        # The path in the Const is then no longer replaced.
        folder = edited(tmp_path, "saved_model_assets", "other")
    else:
        name = "../../secret.txt" if way == "relative" else secret
        asset = 'asset_file_def { tensor_info { name: "asset_path:0" } filename: "%s" }'
        folder = edited(tmp_path, "  saver_def {", f"{asset % name} saver_def {{")
    with pytest.raises(errors.PermissionDeniedError, match="outside the model's folder"):
        hr.load(folder)


def test_an_init_op_may_not_read_a_csv_file(tmp_path):
    nodes = """node { name: "init_all_tables" op: "NoOp" input: "^spy" }
        node { name: "spy" op: "ReadCSV" } node { name: "old_init" """
    folder = edited(tmp_path, 'node {\n      name: "init_all_tables"', nodes)
    with pytest.raises(errors.PermissionDeniedError, match=r"'spy' \(ReadCSV\)"):
        hr.load(folder)


def test_loading_writes_nothing(tmp_path):
    def contents():
        return {path: path.is_file() and path.read_bytes() for path in tmp_path.rglob("*")}

    folder = copied("tf2", tmp_path)
    before = contents()
    check_tf2(hr.Model(folder))
    assert contents() == before


@pytest.mark.falls_back("folding", "binding", "shape inference", "inlining", "fusion")
def test_a_mutated_model_loads_and_runs_or_raises_one_of_our_errors(tmp_path):
    file = copied("tf2", tmp_path) / "saved_model.pb"
    original, loaded = file.read_bytes(), 0
    for seed in range(MUTATIONS):
        rng, data = random.Random(seed), bytearray(original)
        for _ in range(rng.choice([1, 2, 6])):
            place = rng.randrange(len(data))
            data[place] = rng.choice([data[place] ^ 1 << rng.randrange(7), rng.choice(data)])
        file.write_bytes(data)
        try:
            model = hr.Model(file.parent, hr.Config(timeout=5))
            loaded += 1
            check = model.signatures["repeat"]
            model(word=["bee"], weight=[1]), check(x=[1], times=2), model.signatures["add"](x=[1])
        except errors.OpError:
            pass
    assert MUTATIONS // 10 < loaded < MUTATIONS
