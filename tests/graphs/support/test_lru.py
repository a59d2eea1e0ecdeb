"""The native LRU, against an OrderedDict."""

import gc
import pickle
import threading
import time
import weakref
from collections import OrderedDict

from hypothesis import given
from hypothesis import strategies as st

from headrace.graphs.support._lru import LRU, memoize


@given(st.integers(1, 4), st.lists(st.tuples(st.sampled_from("gggpppic"), st.integers(0, 6))))
def test_it_drops_the_least_recently_used(limit, actions):
    cache, plain = LRU(limit), OrderedDict()
    for value, (action, key) in enumerate(actions):
        if action == "p":
            plain[key] = value
            plain.move_to_end(key)
            dropped = plain.popitem(last=False)[1] if len(plain) > limit else None
            assert cache.put(key, value) == dropped
        elif action == "g":
            assert cache.get(key) == plain.get(key)
            if key in plain:
                plain.move_to_end(key)
        elif action == "i":
            assert (key in cache) == (key in plain)
        else:
            cache.clear(), plain.clear()
        assert sorted(cache.values()) == sorted(plain.values())
        assert len(cache) == len(plain)


class Key:
    """Gives other threads a turn in the middle of each look-up."""

    def __init__(self, number):
        self.number = number

    def __hash__(self):
        return self.number % 3

    def __eq__(self, other):
        time.sleep(0)
        return self.number == other.number


def test_threads_share_it_without_a_lock():
    cache, wrong = LRU(4), []

    def work(step):
        for number in range(0, 1500 * step, step):
            key = Key(number % 11)
            if cache.get(key) not in (None, key.number):
                wrong.append(key)
            cache.put(key, key.number)
            if number % 97 == 0:
                cache.clear()

    threads = [threading.Thread(target=work, args=(step,)) for step in range(1, 5)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert not wrong
    for number in range(20, 24):
        cache.put(Key(number), number)
    assert sorted(cache.values()) == [20, 21, 22, 23]


def test_a_key_that_changes_is_still_dropped():
    cache, key = LRU(2), Key(0)
    cache.put(key, "old")
    key.number = 1
    for name in "ab":
        cache.put(name, name)
    assert cache.values() == ["a", "b"]


def test_a_cycle_through_it_is_collected_and_a_pickle_is_empty():
    key = Key(0)
    key.cache = LRU(2)
    key.cache.put(1, key)
    copy, alive = pickle.loads(pickle.dumps(key.cache)), weakref.ref(key)
    del key
    gc.collect()
    assert alive() is None
    assert (len(copy), copy.limit) == (0, 2)


def test_memoize_keeps_a_result_that_is_in_constant_use():
    calls = []
    double = memoize(2)(lambda x: calls.append(x) or 2 * x)
    assert [double(x) for x in (0, 1, 0, 2, 0, 3, 0, 1)] == [0, 2, 0, 4, 0, 6, 0, 2]
    assert calls == [0, 1, 2, 3, 1]
