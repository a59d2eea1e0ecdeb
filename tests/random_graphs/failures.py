"""Makes each step of a random program's plan fail in turn."""

from dataclasses import replace

import pytest

import headrace as hr
from headrace.executors.registry import make_executor
from headrace.graphs.ir.node import members_of
from tests.random_graphs.paths import CONFIGS
from tests.support import assert_same

RAISED = [RuntimeError, MemoryError, SystemExit]


class Saboteur:
    """Wraps an executor, and makes the kernel of step number `victim` raise."""

    def __init__(self, config):
        self.inner = make_executor(config.executor, config)
        self.close = self.inner.close
        self.victim = None

    def prepare(self, plan):
        self.steps = plan.steps
        steps = [s._replace(kernel=self._wrap(n, s.kernel)) for n, s in enumerate(plan.steps)]
        return self.inner.prepare(replace(plan, steps=tuple(steps)))

    def _wrap(self, number, kernel):
        def wrapped(*inputs):
            if number == self.victim:
                raise RAISED[number % len(RAISED)]("on purpose")
            return kernel(*inputs)

        return wrapped


def check_failures(program):
    """Gives the number of failures that it caused."""
    graph, tensors = program.build()
    values, count, caused = program.runs[0], len(program.specs), 0
    for config in CONFIGS:
        saboteur = Saboteur(config)
        with hr.Session(graph, replace(config, executor=saboteur)) as session:
            call = session.make_callable([tensors[n] for n in program.fetches], tensors[:count])
            for number, step in enumerate(saboteur.steps):
                saboteur.victim = number
                with pytest.raises(hr.errors.OpError, match="on purpose") as caught:
                    call(*values[:count])
                assert caught.value.node == members_of(step.node)[-1].place[0]
                saboteur.victim = None
                assert_same(call(*values[:count]), [values[n] for n in program.fetches])
                caused += 1
        saboteur.close()
    return caused
