"""Each of these fails if Dask changes an undocumented attribute that headrace uses."""

import pytest
from distributed import Client, WorkerPlugin, get_worker

from headrace.executors.dask import internals
from headrace.executors.dask.local_cluster import local_cluster
from tests.executors.dask.dask_ops import until


@pytest.fixture(scope="module")
def client():
    with local_cluster(1) as cluster, Client(cluster, set_as_default=False) as client:
        yield client


def test_the_client_logs_its_tasks_until_that_is_cleared(client):
    log = client.scheduler_comm.recent_message_log
    assert client.submit(abs, -1, key="from-client").result() == 1
    until(lambda: "from-client" in str(list(log)))
    [message] = [sent for sent in list(log) if "update-graph" in str(sent)]
    internals.clear_client_log(client)
    assert not any(sent is message for sent in list(log))


def test_the_scheduler_logs_its_tasks_until_that_is_cleared(client, tmp_path):
    scheduler, finish = client.cluster.scheduler, tmp_path / "finish"
    [stream] = scheduler.stream_comms.values()
    task = client.submit(until, finish.exists, key="to-worker")
    until(lambda: "to-worker" in str(list(stream.recent_message_log)))
    internals.clear_scheduler_log(scheduler, "to-worker")
    assert "to-worker" not in str(list(stream.recent_message_log))
    finish.touch()
    task.result()


def test_a_worker_plugin_is_listed_found_and_unregistered(client):
    def found():
        return type(internals.find_worker_plugin(get_worker(), "probe"))

    scheduler = client.cluster.scheduler
    client.register_plugin(WorkerPlugin(), "probe")
    assert "probe" in internals.worker_plugin_names(scheduler)
    assert client.submit(found, pure=False).result() is WorkerPlugin
    client.sync(internals.unregister_worker_plugin, scheduler, "probe")
    assert "probe" not in internals.worker_plugin_names(scheduler)
    assert client.submit(found, pure=False).result() is type(None)
