import itertools
import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

import headrace as hr
from headrace.engine.tracing.type_dispatch import CACHE_SIZE


def typed(*shape, dtype=hr.float32):
    return hr.FunctionType([hr.TensorSpec(shape, dtype)])


def table_of(*targets):
    table = hr.TypeDispatchTable()
    for target in targets:
        table.add_target(target)
    return table


def scan(targets, request):
    fits = [target for target in targets if request.is_subtype_of(target)]
    best = (t for t in fits if not any(o != t and o.is_subtype_of(t) for o in fits))
    return next(best, None)


def test_function_types_are_values():
    assert typed(1, None) == typed(1, None) == pickle.loads(pickle.dumps(typed(1, None)))
    assert len({typed(1), typed(1), typed(2), typed(1, dtype=hr.int8)}) == 3
    assert typed(1).specs == (hr.TensorSpec([1]),)
    assert not typed(1).is_subtype_of(hr.FunctionType([]))
    with pytest.raises(AttributeError):
        typed(1).specs = ()
    for call in (hr.FunctionType, table_of, table_of().dispatch):
        with pytest.raises(hr.errors.InvalidArgumentError, match="expected a"):
            call([1, 2])


def test_targets_keep_their_order():
    table = table_of(typed(1), typed(2), typed(3), typed(1))
    table.delete(typed(2))
    table.delete(typed(9))
    assert table.targets == [typed(1), typed(3)]
    table.clear()
    assert table.targets == []
    assert table.dispatch(typed(1)) is None


def test_a_new_target_that_does_not_accept_a_request_does_not_take_it():
    table = table_of(typed(None, None))
    assert table.dispatch(typed(2, 3)) == typed(None, None)
    table.add_target(typed(5, None))
    assert table.dispatch(typed(2, 3)) == typed(None, None)


def test_the_earliest_of_the_most_specific_wins():
    table = table_of(typed(None, None, 3), typed(1, None, None), typed(None, 2, 3))
    assert table.dispatch(typed(1, 2, 3)) == typed(1, None, None)


def test_any_sequence_from_several_threads_agrees_with_a_scan():
    table = hr.TypeDispatchTable()

    def exercise(dtype):
        # Types of different dtypes are unrelated, so each thread knows its own answers.
        rng, mine = random.Random(dtype), {}
        types = [typed(*s, dtype=dtype) for s in itertools.product([None, 1, 2], repeat=3)]
        for _ in range(1500):
            chosen, action = rng.choice(types), rng.random()
            if action < 0.1:
                table.add_target(chosen)
                mine.setdefault(chosen)
            elif action < 0.25:
                table.delete(chosen)
                mine.pop(chosen, None)
            else:
                assert table.dispatch(chosen) == scan(mine, chosen)

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(exercise, ["int8", "int16", "bool"]))


def test_the_cache_keeps_the_1024_most_recent_answers(monkeypatch):
    table = table_of(typed(None))
    for size in range(3000):
        assert table.dispatch(typed(size)) == table.dispatch(typed(0)) == typed(None)
    assert len(table._cache) == CACHE_SIZE == 1024
    monkeypatch.setattr(table, "_scan", lambda request: "scanned")
    for request in (typed(0), typed(2999), typed(None)):
        assert table.dispatch(request) == typed(None)
    assert table.dispatch(typed(1)) == "scanned"


def test_generalising_relaxes_only_against_compatible_targets():
    table = table_of(typed(1, 2, 3), typed(9, 9), typed(9, 9, 9, dtype=hr.int8), typed(4, 5, 3))
    assert table.try_generalizing_function_type(typed(4, 2, 3)) == typed(None, None, 3)
    assert table.try_generalizing_function_type(typed(7)) == typed(7)
    assert len(table.targets) == 4
