"""A damaged file loads, or raises one of headrace's errors. What loads and saves loads again."""

import json
import re
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

import headrace as hr
from tests.graph_files import FORMATS, SAVED, load

FILES = {form: (SAVED / f"format1.{form}").read_bytes() for form in FORMATS}
PLACES = st.integers(0, 2**20).map(lambda n: n * 7919)


def check_mutations(folder, mutate, *strategies):
    """Try what `mutate` makes. Some of the files must come through, and some be refused."""
    outcomes = Counter()

    @settings(max_examples=100)
    @given(st.tuples(*strategies))
    def run(arguments):
        outcomes.update(attempt(folder, *mutate(*arguments)))

    run()
    assert min(outcomes["refused"], outcomes["loaded again"]) >= 5, outcomes


def attempt(folder, data, form):
    try:
        graph = load(folder, data, f"graph.{form}")
    except hr.errors.OpError:
        yield "refused"
        return
    for path in [folder / f"again.{other}" for other in FORMATS]:
        try:
            hr.save(graph, path)
        except hr.errors.OpError:
            continue
        assert hr.load(path).nodes.keys() == graph.nodes.keys()
        yield "loaded again"


def changed_bytes(form, place, removed, added):
    data = FILES[form]
    place %= len(data)
    return data[:place] + added + data[place + removed :], form


def test_changed_bytes(tmp_path):
    check_mutations(
        tmp_path,
        changed_bytes,
        st.sampled_from(FORMATS),
        PLACES,
        st.integers(0, 2),
        st.binary(max_size=2),
    )


TOKEN = re.compile(rb'"[^"\n]*"|DT_\w+|-?\b\d+\b|(?<=\s)(?:type|i|s|b|shape|func|list)(?=:| \{)')
TOKENS = list(TOKEN.finditer(FILES["pbtxt"]))
EXTRA_TOKENS = b'"" "^" ":" -2 0 99 DT_VARIANT DT_INVALID placeholder'.split()


def swapped_words(place, word):
    start, end = TOKENS[place % len(TOKENS)].span()
    return FILES["pbtxt"][:start] + word + FILES["pbtxt"][end:], "pbtxt"


def test_swapped_words(tmp_path):
    check_mutations(
        tmp_path,
        swapped_words,
        PLACES,
        st.sampled_from(sorted({*(token[0] for token in TOKENS), *EXTRA_TOKENS})),
    )


def slots(value):
    if isinstance(value, (dict, list)):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from slots(value[key])


ODD_VALUES = [None, True, -1, 2**70, 0.5, "", "\ud800", [], [[]], [None], {}, {"type": 1}]


def swapped_json_values(place, other, value):
    document = json.loads(FILES["json"])
    found = list(slots(document))
    (holder, key), (giver, given_key) = found[place % len(found)], found[other % len(found)]
    if value == "absent":
        del holder[key]
    else:
        holder[key] = json.loads(json.dumps(giver[given_key])) if value == "another" else value
    return json.dumps(document), "json"


def test_swapped_json_values(tmp_path):
    check_mutations(
        tmp_path,
        swapped_json_values,
        PLACES,
        PLACES,
        st.sampled_from(["another", "absent", *ODD_VALUES]),
    )
