"""hr.Model, on the SavedModels that tools/export_test_models.py wrote."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr
from tests.graph_files import MODELS
from tests.support import assert_same

Invalid = hr.errors.InvalidArgumentError
CONFIGS = [hr.Config(e, optimize=o) for e in ("single_threaded", "threaded") for o in (True, False)]
each_config = pytest.mark.parametrize("config", CONFIGS, ids=str)
SCORED = {"id": np.int64([1, 3]), "score": np.float32([[212], [1224]])}


@pytest.fixture(scope="module")
def model():
    with hr.Model(MODELS / "tf2") as opened:
        yield opened


@each_config
def test_variables_and_a_vocabulary_in_calls_branches_and_loops(config):
    with hr.Model(MODELS / "tf2", config) as model:
        assert_same(model(word=["bee", "dog"], weight=[[1], [2]]), SCORED)
        assert_same(model.signatures["repeat"](x=[1], times=3), {"y": np.float32([28])})


@each_config
def test_what_a_signature_writes_starts_from_its_saved_value_in_each_model(config):
    graph = hr.load(MODELS / "tf2")
    for _ in range(2):
        with hr.Model(graph, config) as model:
            add, count = model.signatures["add"], model.signatures["count"]
            first = add(x=[1, 2])
            first["after"][...] = -1
            assert_same(add(x=[1]), {"after": np.float32(108), "before": np.float32(106)})
            assert first["before"] == 100
            assert count(word=["old", "new"])["count"].tolist() == [6, 1]
            assert count(word=["new"])["count"].tolist() == [2]


@each_config
def test_ref_variables_assets_and_an_input_with_a_default(config):
    with hr.Model(MODELS / "tf1", config) as model:
        line = model.signatures["line"]
        assert_same(line(x=[[1, 1]]), {"y": np.float32([[1.5, 2.5]])})
        assert_same(line(bias=2, x=[[1, 1]]), {"y": np.float32([[3, 4]])})
        assert model.signatures["ids"](word=["cat", "cow"])["id"].tolist() == [2, -1]
        assert [model.signatures["raise"]()["counter"] for _ in range(3)] == [8, 9, 10]


def test_a_training_signature_is_refused_by_name_and_blocks_nothing(model):
    with pytest.raises(hr.errors.UnimplementedError, match="ResourceApplyGradientDescent"):
        model.signatures["train"](gradient=1)
    assert_same(model(word=["bee", "dog"], weight=[1, 2]), SCORED)


@pytest.mark.parametrize(
    "word", [np.array(["bee", "dog"]), np.array(["bee", "dog"], object), (b"bee", b"dog")], ids=str
)
def test_inputs_may_be_given_in_many_ways(model, word):
    assert_same(model({"weight": np.float64([1, 2])}, word=word), SCORED)
    assert_same(model({"word": word, "weight": np.float32([[1], [2]])}), SCORED)


@pytest.mark.parametrize(
    ("inputs", "text"),
    [
        ({"word": ["a"]}, "no value is given for 'weight'"),
        ({"word": ["a"], "wieght": [1]}, r"no input 'wieght' \(did you mean 'weight'"),
        ({"word": [1], "weight": [1]}, "input 'word' of signature 'serving_default'"),
        ({"word": np.array([None]), "weight": [1]}, "input 'word'.*None"),
        (
            {"word": ["a"], "weight": np.ones((1, 2), "f")},
            r"input 'weight'.*\[None, 1\], got \[1, 2",
        ),
        (["a"], "inputs are given by name"),
    ],
)
def test_a_bad_input_is_named(model, inputs, text):
    with pytest.raises(Invalid, match=text):
        model(inputs)
    with pytest.raises(Invalid, match=text):
        next(model.map([inputs]))


def test_signatures_describe_themselves(model):
    assert list(model.signatures) == ["add", "count", "repeat", "serving_default", "train"]
    default = model.signatures["serving_default"]
    assert default.inputs["weight"] == hr.TensorSpec([None, 1], hr.float32)
    assert default.outputs["id"] == hr.TensorSpec([None], hr.int64)
    assert "serving_default(weight: float32[None, 1], word: string[None]) -> id:" in repr(model)
    assert "absent" not in model.signatures
    with pytest.raises(hr.errors.NotFoundError, match="did you mean 'repeat'"):
        model.signatures["repeats"]


def test_the_default_signature_must_be_clear(tmp_path):
    with pytest.raises(Invalid, match="choose one of 'ids', 'line', 'raise'"):
        hr.Model(MODELS / "tf1")(x=[[1, 1]])
    assert hr.Model(MODELS / "tf1", tags=["lean", "serve"])(x=[[1, 1]])["y"].shape == (1, 2)
    with pytest.raises(Invalid, match="has no signatures"):
        hr.Model(MODELS.parent / "format1.pb")


def test_map_and_close():
    with hr.Model(MODELS / "tf2") as model:
        batches = ({"word": ["ant"] * n, "weight": [1] * n} for n in range(3))
        assert [out["score"].tolist() for out in model.map(batches)] == [[], [[12]], [[12], [12]]]
        model(word=["ant"], weight=[1])
    with pytest.raises(hr.errors.FailedPreconditionError):
        model(word=["ant"], weight=[1])


def test_many_threads_lose_no_update():
    with hr.Model(MODELS / "tf2") as model, ThreadPoolExecutor(4) as pool:
        add = model.signatures["add"]
        list(pool.map(lambda _: add(x=[1]), range(400)))
        assert add(x=[0])["after"] == 900
