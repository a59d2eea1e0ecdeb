"""Ops that show what happens in other processes, through files."""

import os
import signal
import threading
import time
from pathlib import Path

import numpy as np

import headrace as hr
from tests.executors.user_ops import ANY_TYPE, same_shape

IN_FOLDER = {"attrs": {**ANY_TYPE, "folder": hr.StringAttr()}, "shape": same_shape}


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)


def note(folder, name):
    with Path(folder, name).open("a") as file:
        file.write(f"{os.getpid()}\n")


def notes(folder, name):
    """The process of each note."""
    path = Path(folder, name)
    return list(map(int, path.read_text().split())) if path.exists() else []


@hr.op("TestNote(x: T) -> y: T", **IN_FOLDER)
def noting(attrs, env):
    note(attrs["folder"], "built")

    def kernel(x):
        note(attrs["folder"], "ran")
        return x

    return kernel


@hr.op("TestMeet(x: T) -> y: T", **IN_FOLDER)
def meet(attrs, env):
    """Ends only once two processes have reached such a node."""

    def kernel(x):
        note(attrs["folder"], "met")
        until(lambda: len(set(notes(attrs["folder"], "met"))) > 1)
        return x

    return kernel


@hr.op("TestDieOnce(x: T, when: bool) -> y: T", **IN_FOLDER)
def die_once(attrs, env):
    def kernel(x, when):
        if when and not notes(attrs["folder"], "died"):
            note(attrs["folder"], "died")
            os.kill(os.getpid(), signal.SIGKILL)
        return x

    return kernel


@hr.op("TestOverwrite(x: float64) -> y: float64")
def overwrite(attrs, env):
    return lambda x: np.negative(x, out=x)


@hr.op("TestIsAligned(x: float64) -> y: bool")
def is_aligned(attrs, env):
    return lambda x: x.flags.aligned


class QuotaError(hr.errors.OpError):
    pass


@hr.op("TestRaise(x: int64) -> y: int64")
def raising(attrs, env):
    def kernel(x):
        raise [QuotaError("over quota"), KeyError("k"), RuntimeError(threading.Lock())][x]

    return kernel


@hr.op("TestNested(x: int64) -> y: int64")
def nested(attrs, env):
    return hr.function(lambda x: hr.ops.Neg(x), config=hr.Config(executor="dask"))
