import pytest
from distributed import Client

from headrace.executors.dask.local import local_cluster
from tests.executors.suite import ExecutorSuite


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


class TestDask(ExecutorSuite):
    timeout = 1.5

    @pytest.fixture
    def settings(self, client):
        return {"executor": "dask", "scheduler": client.scheduler.address}
