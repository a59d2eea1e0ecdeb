"""The graphs that Deeplearning4j published, with TensorFlow's answers. There are no exceptions."""

import pytest

from tests.conformance import run_graphs
from tests.shared import shared_path

ARCHIVE = shared_path("conformance/public/dl4j.tar.xz")


def failure(path, executor):
    try:
        run_graphs.run_case(path, executor=executor)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    return None


@pytest.fixture(scope="module")
def paths():
    return run_graphs.find_cases(ARCHIVE)


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
def test_every_graph(paths, executor):
    assert len(paths) > 800
    failures = {path.parent.name: failure(path, executor) for path in paths}
    assert {name: why for name, why in failures.items() if why} == {}
