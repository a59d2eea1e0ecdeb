"""SavedModels that TensorFlow wrote, and its answers."""

import pytest

from tests.shared import conformance_script, shared_path

conformance_script("run_graphs")  # which run_models imports
run_models = conformance_script("run_models")
CASES = run_models.find_cases(
    *(shared_path(f"conformance/{n}") for n in ("models", "public_models"))
)


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_model(case, executor):
    run_models.run_case(case, executor=executor)
