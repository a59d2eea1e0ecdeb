import pytest

from tests.executors.suite import ExecutorSuite


class TestLocalExecutors(ExecutorSuite):
    @pytest.fixture(params=["single_threaded", "threaded", "loop"])
    def settings(self, request):
        return {"executor": request.param}
