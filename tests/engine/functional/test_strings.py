import numpy as np
import pytest

import headrace as hr
from tests.support import assert_same, strings

TEXT = [" Héllo, World ", "ß"]


@pytest.mark.parametrize("kind", [list, np.array, lambda text: np.array(text, "T")])
def test_each_function_takes_any_kind_of_text(kind):
    text, s = kind(TEXT), hr.strings
    assert_same(s.lower(text), strings(" héllo, world ", "ß"))
    assert_same(s.upper(text, encoding="utf-8"), strings(" HÉLLO, WORLD ", "SS"))
    assert_same(s.strip(text), strings("Héllo, World", "ß"))
    assert_same(s.length(text, unit="UTF8_CHAR"), np.int32([14, 1]))
    assert_same(s.substr(text, -1, 1, unit="UTF8_CHAR"), strings(" ", "ß"))
    assert_same(s.join([text, "!"], "-"), strings(" Héllo, World -!", "ß-!"))
    assert_same(s.regex_replace(text, r"\PL", ""), strings("HélloWorld", "ß"))
    assert_same(s.split(text), hr.SparseTensor.from_ragged([["Héllo,", "World"], ["ß"]]))
    assert_same(s.split(text, "l", maxsplit=1).values, strings(" Hé", "lo, World ", "ß"))
    assert_same(s.to_number(kind(["7", "-1"]), hr.int32), np.int32([7, -1]))


def test_a_pipeline_runs_as_a_traced_function():
    @hr.function
    def buckets(lines):
        words = hr.strings.split(lines)
        ids = hr.strings.hash_bucket(words.values, 3)
        return hr.SparseTensor(words.indices, ids, words.dense_shape)

    want = hr.SparseTensor.from_ragged([[0, 2], [], [2]])
    assert_same(buckets(strings("Hello TensorFlow", "", "2.x")), want)
