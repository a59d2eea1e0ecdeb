import logging

import pytest
from hypothesis import HealthCheck, settings

# Seeded, so that a failure repeats; no deadlines, as machines are noisy.
settings.register_profile(
    "headrace", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("headrace")


class _Collector(logging.Handler):
    def __init__(self):
        super().__init__()
        self.messages = []

    def emit(self, record):
        self.messages.append(record.getMessage())


@pytest.fixture(autouse=True)
def no_unexpected_fallback(request):
    """A pass that fails would only make a run slower, so here it fails the test.

    `@pytest.mark.falls_back("folding")` allows the named passes to.
    """
    collector, logger = _Collector(), logging.getLogger("headrace")
    logger.addHandler(collector)
    yield
    logger.removeHandler(collector)
    allowed = [name for mark in request.node.iter_markers("falls_back") for name in mark.args]
    starts = tuple(f"{name} fell back" for name in allowed)
    assert [text for text in collector.messages if not text.startswith(starts)] == []
