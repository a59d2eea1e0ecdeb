"""Ops and an executor written as a third party would write them."""

import builtins
import itertools
import time

import numpy as np

import headrace as hr

ANY_TYPE = {"T": hr.TypeAttr()}


def same_shape(context):
    return context.shape(0)


@hr.op(
    "TestScale(x: T) -> y: T",
    attrs={"T": hr.TypeAttr([hr.float32, hr.float64]), "factor": hr.FloatAttr(default=2)},
    shape=same_shape,
    fresh=True,
)
def scale(attrs, env):
    factor = attrs.get_float("factor")
    return lambda x: x * factor


@hr.op("TestSleep(x: T) -> y: T", attrs={**ANY_TYPE, "seconds": hr.FloatAttr()}, shape=same_shape)
def sleep(attrs, env):
    seconds = attrs["seconds"]

    def kernel(x):
        time.sleep(seconds)
        return x

    return kernel


@hr.op(
    "TestFailAt(x: int64) -> y: int64",
    attrs={"value": hr.IntAttr(), "error": hr.StringAttr()},
    shape=same_shape,
)
def fail_at(attrs, env):
    """Raises the named built-in exception when its input is `value`."""
    value, error = attrs["value"], getattr(builtins, attrs["error"])

    def kernel(x):
        if x == value:
            raise error("on purpose")
        return x

    return kernel


@hr.op("TestCounter() -> count: int64", attrs={"stop": hr.IntAttr(default=-1)}, stateful=True)
def counter(attrs, env):
    counts, stop = env.resource(itertools.count), attrs["stop"]

    def kernel():
        count = next(counts)
        if 0 <= stop <= count:
            raise hr.errors.OutOfRangeError("no more")
        return np.int64(count)

    return kernel


# Callbacks by number, for tests that watch kernels in this process.
HOOKS = {}


@hr.op("TestHook(x: T) -> y: T", attrs={**ANY_TYPE, "key": hr.IntAttr()}, shape=same_shape)
def hook(attrs, env):
    return HOOKS[attrs["key"]]


def hooked(function, x, name=None):
    key = len(HOOKS)
    HOOKS[key] = function
    return hr.ops.TestHook(x, key=key, name=name)


class LoopExecutor:
    """The smallest executor: the steps in order."""

    def __init__(self, config=None):
        self.closed = False

    def prepare(self, plan):
        def run(*feeds):
            values = plan.start(feeds)
            try:
                for step in plan.steps:
                    step.run(values)
                    for slot in step.frees:
                        values[slot] = None
                return plan.finish(values)
            finally:
                values.clear()

        return run

    def close(self):
        self.closed = True


hr.register_executor("loop", LoopExecutor)
