"""Each public function documents its arguments, and has an example that works."""

import doctest
import inspect

import numpy as np
import pytest

import headrace as hr

FUNCTIONS = {
    f"{module.__name__}.{name}": function
    for module in (hr, hr.sparse, hr.strings)
    for name in module.__all__
    if inspect.isfunction(function := getattr(module, name))
    and function.__module__.startswith("headrace.engine.functional.")
}


@pytest.mark.parametrize("name", FUNCTIONS)
def test_the_docstring_has_the_arguments_and_a_working_example(name):
    function = FUNCTIONS[name]
    text = inspect.getdoc(function)
    assert [p for p in inspect.signature(function).parameters if f"    {p}: " not in text] == []
    example = doctest.DocTestParser().get_doctest(text, {"hr": hr, "np": np}, name, None, None)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    assert attempted
    assert not failed
