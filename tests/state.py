"""Helpers for the tests of variables and tables."""

import numpy as np

import headrace as hr
from headrace.executors.planner import new_env
from headrace.executors.resources import Resources
from headrace.graphs.ops.registry import find_op
from headrace.graphs.support.model_folder import ModelFolder
from headrace.graphs.types.conversion import Handle, dtype_of, to_array


def handle(name, *initial):
    """A resource tensor whose state starts from `initial`."""
    return np.array(Handle(name, tuple(map(to_array, initial))), object)


class Kernels:
    """Calls kernels on state of their own, as a model in `folder` does while it loads."""

    def __init__(self, folder=None):
        self.resources = Resources()
        self.resources.shared(ModelFolder, lambda: ModelFolder(folder))

    def __call__(self, name, *inputs, **attrs):
        op, arrays = find_op(name), list(map(to_array, inputs))
        resolved = op.resolve(attrs, list(map(dtype_of, arrays)), "node")
        return op.factory(resolved, new_env(hr.Config(), self.resources))(*arrays)

    def snapshot(self, tensor):
        return self.resources.shared(Handle(tensor.item().name), None).snapshot()
