"""Each public function documents its arguments, and every example in a docstring works."""

import doctest
import inspect

import numpy as np
import pytest

import headrace as hr
from tests.shared import ROOT
from tools.generate_api import public

PUBLIC = public()


@pytest.mark.parametrize("name", [name for name in PUBLIC if inspect.isfunction(PUBLIC[name])])
def test_a_function_has_its_arguments_and_an_example(name):
    text, parameters = inspect.getdoc(PUBLIC[name]), inspect.signature(PUBLIC[name]).parameters
    assert [parameter for parameter in parameters if f"    {parameter}: " not in text] == []
    assert ">>>" in text


@pytest.mark.parametrize("name", [name for name in PUBLIC if ">>>" in PUBLIC[name].__doc__])
def test_the_example_works(name, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    names = {"hr": hr, "np": np, "__name__": "__main__"}
    example = doctest.DocTestParser().get_doctest(PUBLIC[name].__doc__, names, name, None, None)
    failed, attempted = doctest.DocTestRunner(verbose=False).run(example)
    assert attempted
    assert not failed
