"""TensorFlow's recorded answers for single ops."""

import pytest

from tests.conformance import run_ops

REFUSALS = pytest.param(True, id="refusals", marks=pytest.mark.falls_back("folding", "binding"))


@pytest.mark.parametrize("refused", [pytest.param(False, id="results"), REFUSALS])
@pytest.mark.parametrize("mode", run_ops.MODES)
@pytest.mark.parametrize("family", run_ops.list_families())
def test_family(family, mode, refused):
    engine = run_ops.make_engine("headrace", mode)
    cases = run_ops.load_cases(families=[family])
    assert cases
    cases = [case for case in cases if (case.error is not None) == refused]
    assert {c.id: faults for c in cases if (faults := run_ops.check_case(c, engine))} == {}
