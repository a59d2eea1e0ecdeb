"""A function is traced again when an object that it was given has changed."""

import configparser
import weakref
from collections import ChainMap, Counter, UserDict, defaultdict
from collections.abc import Mapping
from functools import partial
from types import MappingProxyType, SimpleNamespace

import numpy as np
import pytest

import headrace as hr

X = np.ones(1)


class Model:
    def predict(self, x):
        return x * self.w

    __call__ = predict
    traced = hr.function(predict)
    declared = hr.function(predict, input_signature=[hr.TensorSpec([None], hr.float64)])


class Slotted:
    __slots__ = ("__hidden", "w")


class Hashable:
    def __eq__(self, other):
        return True

    def __hash__(self):
        return 0


def through(argument, use):
    return partial(hr.function(lambda x, given: use(given)(x)), given=argument)


@pytest.mark.parametrize(
    "make",
    [
        lambda m: m.traced,
        lambda m: m.declared,
        hr.function,
        lambda m: hr.function(m.predict),
        lambda m: hr.function(partial(Model.predict, m)),
        lambda m: through(m, lambda m: m.predict),
        lambda m: through(m.predict, lambda f: f),
        lambda m: through(m.traced, lambda f: f),
        lambda m: through(partial(Model.predict, m), lambda f: f),
        lambda m: through(SimpleNamespace(parts={"a": [m]}), lambda n: n.parts["a"][0]),
    ],
)
def test_a_rebound_attribute_is_seen(make):
    model = Model()
    run = make(model)
    for value in range(2, 8):
        # A new array often has the address of one that has died.
        model.w = None
        model.w = np.full(1, value) if value > 3 else value
        assert run(X) == run(X) == value


@pytest.mark.parametrize("kind", [Model, Slotted, Hashable, SimpleNamespace])
def test_each_state_has_one_trace(kind):
    function, model = hr.function(lambda x, model: x * model.w), kind()
    for value in (2, 3, 2, 3):
        model.w = value
        assert function(X, model) == value
    assert function.trace_count == 2


def test_a_long_container_is_known_by_its_identity():
    function, model = hr.function(lambda model: model.table[-1]), Model()
    for value in range(5):
        model.table = None
        model.table = [0] * 1000 + [value]
        assert function(model) == value


def test_what_tracing_sets_causes_no_new_trace():
    @hr.function
    def counted(x, model):
        model.calls += 1
        return x * model.w

    model = Model()
    model.calls, model.w = 0, 2
    for _ in range(3):
        counted(X, model), counted(np.ones(2), model)
    assert model.calls == 2
    assert counted.get_concrete_function(X, model)(X, model) == 2
    model.w = 3
    assert counted(X, model) == 3


@pytest.mark.parametrize("kind", [Model, Hashable])
def test_neither_the_object_nor_its_old_traces_are_kept(kind):
    function, model = hr.function(lambda x, model: x * model.w), kind()
    model.w, model.itself = np.ones(1), [model]
    old = weakref.ref(function.get_concrete_function(X, model))
    model.w = np.zeros(1)
    function(X, model)
    assert old() is None
    model.itself.clear()
    model = weakref.ref(model)
    assert model() is None


class Attributes(dict):
    def __init__(self, **items):
        super().__init__(items)
        self.__dict__ = self


class Caseless(Mapping):
    def __init__(self, **items):
        self.held = items

    def __getitem__(self, key):
        return self.held[key.lower()]

    def __iter__(self):
        return iter(self.held)

    def __len__(self):
        return len(self.held)


@pytest.mark.parametrize(
    ("make", "read"),
    [
        (lambda w: defaultdict(int, w=w), lambda m: m["w"] + m["absent"]),
        (lambda w: Counter(w=w), lambda m: m["w"] + m["absent"]),
        (lambda w: Attributes(w=w), lambda m: m.w),
        (lambda w: UserDict(w=w), lambda m: m.data["w"]),
        (lambda w: ChainMap({}, {"w": w}), lambda m: m.new_child()["w"]),
        (lambda w: MappingProxyType({"w": w}), lambda m: m["w"]),
        (lambda w: Caseless(w=w), lambda m: m["w"] + m.get("absent", 0)),
    ],
)
def test_a_mapping_of_arrays_acts_as_itself(make, read):
    function = hr.function(read)
    for value in (X, X * 2):
        mapping = make(value)
        assert function(mapping) == value
        assert list(mapping) == ["w"] and mapping["w"] is value
    assert function.trace_count == 1


def test_mappings_with_equal_items_may_differ():
    function = hr.function(lambda m: m.get("W", 0))
    parser = configparser.ConfigParser()
    parser.read_string("[model]\nW = 2\n")
    assert function({"w": "2"}) == 0
    assert function(parser["model"]) == function(Caseless(w="2")) == b"2"
    with pytest.raises(hr.errors.UnimplementedError, match="lacks the key 'W'"):
        function(Caseless(w=X))
    default = hr.function(lambda m: m[0])
    assert [default(defaultdict(make)) for make in (lambda: 1, lambda: 2)] == [1, 2]
