"""Checks that a random program gives its eager results exactly, however it is run."""

import numpy as np

import headrace as hr
from tests.support import assert_same

CONFIGS = [
    hr.Config(executor, threads=2, optimize=optimize)
    for executor in ("single_threaded", "threaded")
    for optimize in (True, False)
]


def check_callable(program, call, fed, fetched):
    """Call twice with the first batch, spoiling each result, to show that runs share nothing."""
    for values in (*program.runs, program.runs[0]):
        feeds = [values[n] for n in fed]
        got = call(*feeds)
        assert_same(got, [values[n] for n in fetched])
        for number, array in enumerate(got):
            assert not any(np.shares_memory(array, other) for other in [*feeds, *got[:number]])
            array[...] = b"spoilt" if array.dtype == object else 1


def check_graph(program, graph, names, config):
    inputs = range(len(program.specs))
    cut = [] if names[program.cut] in names[: len(inputs)] else [program.cut]
    choices = [(inputs, program.fetches), ([*inputs, *cut], range(len(names)))]
    with hr.Session(graph, config) as session:
        for fed, fetched in choices:
            call = session.make_callable([names[n] for n in fetched], [names[n] for n in fed])
            check_callable(program, call, fed, fetched)


def check_executors(program, configs):
    graph, tensors = program.build()
    for values in program.runs:
        for tensor, value in zip(tensors, values, strict=True):
            assert tensor.shape.is_compatible_with(value.shape), tensor
    for config in configs:
        check_graph(program, graph, [tensor.name for tensor in tensors], config)


def check_traced(program):
    inputs = range(len(program.specs))
    general = hr.function(lambda inputs: program(*inputs), input_signature=[tuple(program.specs)])
    check_callable(program, lambda *feeds: general(feeds), inputs, program.fetches)
    check_callable(program, hr.function(program.__call__), inputs, program.fetches)


def check_reloaded(program, path):
    graph, tensors = program.build()
    hr.save(graph, path)
    check_graph(program, hr.load(path).to_networkx(), [t.name for t in tensors], hr.Config())


def check_every_path(program, path):
    check_executors(program, CONFIGS)
    check_traced(program)
    check_reloaded(program, path)
