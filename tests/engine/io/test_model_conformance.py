"""SavedModels that TensorFlow wrote, and its answers."""

import pytest

import headrace as hr
from tests.shared import conformance_script, shared_path

conformance_script("run_graphs")  # which run_models imports
run_models = conformance_script("run_models")
CASES = run_models.find_cases(
    *(shared_path(f"conformance/{n}") for n in ("models", "public_models"))
)
# With an op that each of them needs, and that headrace lacks.
REFUSED = {
    "audio_log_mel": "RFFT",
    "detection_boxes": "NonMaxSuppressionV3",
    "keras_unet": "Conv2DBackpropInput",
}


@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_model(case, executor):
    if case.name in REFUSED:
        with pytest.raises(hr.errors.UnimplementedError, match=REFUSED[case.name]):
            run_models.run_case(case, executor=executor)
    else:
        run_models.run_case(case, executor=executor)
