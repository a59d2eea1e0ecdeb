"""A damaged file loads, or raises one of headrace's errors. What loads and saves loads again."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import headrace as hr
from tests.graph_files import FORMATS, SAVED, load

FILES = {form: (SAVED / f"format1.{form}").read_bytes() for form in FORMATS}
PLACES = st.integers(0, 2**20).map(lambda n: n * 7919)
quick = settings(max_examples=100, deadline=None)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("mutations")


def attempt(folder, data, form):
    try:
        graph = load(folder, data, f"graph.{form}")
    except hr.errors.OpError:
        return
    for path in [folder / f"again.{other}" for other in FORMATS]:
        try:
            hr.save(graph, path)
        except hr.errors.OpError:
            continue
        assert hr.load(path).nodes.keys() == graph.nodes.keys()


@quick
@given(st.sampled_from(FORMATS), PLACES, st.integers(0, 2), st.binary(max_size=2))
def test_changed_bytes(folder, form, place, removed, added):
    data = FILES[form]
    place %= len(data)
    attempt(folder, data[:place] + added + data[place + removed :], form)


TOKEN = re.compile(rb'"[^"\n]*"|DT_\w+|-?\b\d+\b|(?<=\s)(?:type|i|s|b|shape|func|list)(?=:| \{)')
TOKENS = list(TOKEN.finditer(FILES["pbtxt"]))
EXTRA_TOKENS = b'"" "^" ":" -2 0 99 DT_VARIANT DT_INVALID placeholder'.split()


@quick
@given(PLACES, st.sampled_from(sorted({*(token[0] for token in TOKENS), *EXTRA_TOKENS})))
def test_swapped_words(folder, place, word):
    start, end = TOKENS[place % len(TOKENS)].span()
    attempt(folder, FILES["pbtxt"][:start] + word + FILES["pbtxt"][end:], "pbtxt")


def slots(value):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


ODD_VALUES = [None, True, -1, 2**70, 0.5, "", "\ud800", [], [[]], [None], {}, {"type": 1}]


@quick
@given(PLACES, PLACES, st.sampled_from(["another", "absent", *ODD_VALUES]))
def test_swapped_json_values(folder, place, other, value):
    document = json.loads(FILES["json"])
    found = list(slots(document))
    (holder, key), (giver, given_key) = found[place % len(found)], found[other % len(found)]
    if value == "absent":
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(giver[given_key])) if value == "another" else value
    attempt(folder, json.dumps(document), "json")
