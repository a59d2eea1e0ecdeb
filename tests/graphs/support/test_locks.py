"""Locks in the child of a fork."""

import os
import signal
import threading
from contextlib import ExitStack

import numpy as np
import pytest

import headrace as hr
from headrace.graphs.support import locks

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")


def holds_in_child(check):
    if (child := os.fork()) == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(60)
            os._exit(not check())
        finally:
            os._exit(1)
    return os.waitpid(child, 0)[1] == 0


def test_a_child_works_although_another_thread_held_every_lock():
    before = set(locks._LOCKS)
    with hr.Graph().as_default() as graph:
        x = hr.placeholder(hr.float64, [])
        noise = hr.ops.RandomUniform([1], hr.float32)
    session, function = hr.Session(graph), hr.function(lambda x: -x)
    concrete = function.get_concrete_function(np.ones(1))
    held, done = threading.Event(), threading.Event()

    def hold():
        with ExitStack() as stack:
            for lock in set(locks._LOCKS) - before:
                lock.acquire()
                stack.callback(lock.release)
            held.set()
            done.wait()

    def check():
        results = session.run([x + 1, noise], {x: 1})[0], concrete([2]), function(np.ones(2))
        session.close()
        return [result.tolist() for result in results] == [2, [-2], [-1, -1]]

    thread = threading.Thread(target=hold)
    thread.start()
    try:
        assert held.wait(60)
        assert holds_in_child(check)
    finally:
        done.set()
        thread.join()


def test_a_child_can_make_the_trace_that_another_thread_was_making():
    parent, inside, done = os.getpid(), threading.Event(), threading.Event()

    @hr.function
    def negate(x):
        if os.getpid() == parent:
            inside.set()
            done.wait()
        return -x

    thread = threading.Thread(target=negate, args=[np.ones(1)])
    thread.start()
    try:
        assert inside.wait(60)
        assert holds_in_child(lambda: negate(np.ones(1)) == -1)
    finally:
        done.set()
        thread.join()


def test_the_forking_thread_keeps_its_lock():
    lock, taken = locks.ForkSafeLock(), []

    def check():
        thread = threading.Thread(target=lambda: taken.append(lock.acquire(blocking=False)))
        thread.start()
        thread.join()
        return taken == [False]

    with lock:
        assert holds_in_child(check)
