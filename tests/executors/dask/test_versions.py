"""A cluster's versions are compared before it is sent any code."""

import sys
from unittest.mock import Mock

import pytest

import headrace as hr
from headrace.executors.dask import cluster

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


def connect(monkeypatch, process, **theirs):
    ours = {"packages": {"python": f"{PYTHON}.1.final.0", "headrace": hr.__version__}}
    other = {"packages": ours["packages"] | theirs}
    client = Mock(status="running")
    client.run.return_value = {}
    client.get_versions.return_value = {
        "client": ours,
        "scheduler": other if process == "scheduler" else ours,
        "workers": {"w": other if process == "worker w" else ours},
    }
    monkeypatch.setattr(cluster, "_connect", lambda config, owned: client)
    return client


@pytest.mark.parametrize("process", ["scheduler", "worker w"])
@pytest.mark.parametrize(
    ("theirs", "has"),
    [
        ({"python": "3.99.0.final.0"}, "Python 3.99"),
        ({"headrace": "0.0.0"}, "headrace 0.0.0"),
        ({"headrace": None}, "no headrace"),
    ],
)
def test_another_version_is_sent_nothing(monkeypatch, process, theirs, has):
    client = connect(monkeypatch, process, **theirs)
    with pytest.raises(hr.errors.FailedPreconditionError, match=f"{process} has {has}, but"):
        cluster.Cluster(hr.Config())
    assert [call[0] for call in client.method_calls] == ["get_versions"]


def test_another_patch_of_python_is_accepted(monkeypatch):
    client = connect(monkeypatch, "scheduler", python=f"{PYTHON}.99.final.0")
    cluster.Cluster(hr.Config())
    client.register_plugin.assert_called_once()
