"""SavedModels that TensorFlow wrote, and its answers."""

import pytest

from tests.conformance import run_models
from tests.shared import with_published

CASES = with_published(run_models.find_cases, "public_models")


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
@pytest.mark.parametrize("case", CASES)
def test_model(case, executor):
    run_models.run_case(case, executor=executor)
