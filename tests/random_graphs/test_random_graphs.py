import pytest

import headrace as hr
from headrace.graphs.ir.node import members_of
from tests.graph_files import FORMATS
from tests.random_graphs.failures import check_failures
from tests.random_graphs.paths import check_every_path, check_executors
from tests.random_graphs.programs import Program
from tests.support import plan_of


@pytest.mark.parametrize("seed", range(150))
def test_every_path_gives_the_eager_results(seed, tmp_path):
    check_every_path(Program(seed), tmp_path / f"graph.{FORMATS[seed % len(FORMATS)]}")


def test_a_failure_at_any_step_names_its_node_and_spoils_no_later_run():
    assert sum(check_failures(Program(seed)) for seed in range(20)) > 200


def test_the_programs_reach_the_optimiser_and_control_flow():
    ops, longest = set(), 0
    for program in map(Program, range(60)):
        graph, tensors = program.build()
        plan = plan_of(graph, [tensors[n] for n in program.fetches], tensors[: len(program.specs)])
        ops.update(step.node.op for step in plan.steps)
        longest = max([longest, *(len(members_of(step.node)) for step in plan.steps)])
    assert {"_Fused", "_ShapeMath", "StatelessIf", "StatelessWhile", "Unique"} <= ops
    assert longest >= 8


def test_a_wrong_result_is_noticed():
    class Reversing:
        def prepare(self, plan):
            values = Program(0).runs[0]
            return lambda *feeds: tuple(values[-1 - n].copy() for n in range(len(plan.fetches)))

        def close(self):
            pass

    with pytest.raises(AssertionError):
        check_executors(Program(0), [hr.Config(Reversing())])
