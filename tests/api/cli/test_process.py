"""The command with closed or full streams, and when it is told to stop."""

import os
import signal
import subprocess
import sys
import time

import pytest

import headrace as hr

COMMAND = [sys.executable, "-m", "headrace"]
FULL = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    with hr.Graph().as_default() as graph:
        hr.ops.Neg(hr.placeholder(hr.int32, [None], name="x"), name="y")
    hr.save(graph, "g.pb")
    return tmp_path


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("ops Unique >&-", 1, "standard output"),
        pytest.param("--help >/dev/full", 1, "standard output", marks=FULL),
        ("run g.pb --feed x=[1] --out y.json >&-", 0, ""),
        ("run g.pb --csv - <&-", 1, "standard input"),
        ("show absent.pb 2>&-", 1, ""),
        pytest.param("show absent.pb 2>/dev/full", 1, "", marks=FULL),
    ],
)
def test_a_stream_that_cannot_be_used(line, status, message):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND], capture_output=True)
    assert (done.returncode, done.stdout) == (status, b"")
    assert message in done.stderr.decode()
    assert done.stderr.count(b"\n") == bool(message)


def test_sigterm_leaves_no_file(folder):
    arguments = [*COMMAND, "run", "g.pb", "--csv", "-", "--out", "y.csv"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        while len(os.listdir(folder)) < 2 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 143
        assert process.stderr.read() == b"headrace: terminated\n"
    assert os.listdir(folder) == ["g.pb"]


SIGNAL_ITSELF = """
import os, signal, threading, time

def send():
    while not any("y.csv" in name for name in os.listdir()):
        time.sleep(0.01)
    time.sleep(0.5)
    signal.pthread_kill(threading.get_ident(), signal.SIGTERM)

threading.Thread(target=send, daemon=True).start()
"""


def test_a_signal_to_another_thread_ends_a_read(folder):
    (folder / "send.py").write_text(SIGNAL_ITSELF)
    arguments = [*COMMAND, "run", "g.pb", "--import", "send.py", "--csv", "-", "--out", "y.csv"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.wait(60) == 143
    assert list(folder.glob("*y.csv*")) == []
