"""What only large tensors get: shared objects for equal strings, and the thread pool."""

import sys
from functools import partial
from itertools import pairwise
from random import Random

import numpy as np
import pytest

import headrace as hr
from headrace.kernels.strings import _hashes
from tests.support import strings


def words(count, distinct):
    random = Random(distinct)
    known = [bytes(random.choices(b"ab\0\xff", k=random.randint(1, 40))) for _ in range(distinct)]
    return random.choices(known, k=count)


def test_words_and_ngrams_are_right_as_the_cache_is_dropped_and_tried_again():
    items = words(3000, 20) + words(5000, 5000) + words(40_000, 300)
    split = hr.ops.StringSplitV2(strings(b" ".join(items)), b"")[1]
    assert split.tolist() == items
    pairs = hr.ops.StringNGrams(split, [0, len(items)], "_", [2], "", "", 0, False)[0]
    assert pairs.tolist() == [b"_".join(pair) for pair in pairwise(items)]


def test_a_shared_string_has_a_reference_for_each_place():
    split = hr.ops.StringSplitV2(strings("one two " * 500), b"")[1]
    word = split[-1]
    places, before = sum(item is word for item in split), sys.getrefcount(word)
    del split
    assert places > 400
    assert before - sys.getrefcount(word) == places


@pytest.mark.parametrize("method", [_hashes.farm, _hashes.murmur, partial(_hashes.sip, 1, 2)])
def test_hashes_on_threads_are_those_of_each_string(method):
    x = strings(*words(9000, 500))
    assert method(1000, 3, x).tolist() == [method(1000, 1, strings(item))[0] for item in x]
    x[[7000, 8500]] = np.nan
    with pytest.raises(ValueError, match="position 7000 is not a string"):
        method(1000, 3, x)
