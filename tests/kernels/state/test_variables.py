from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import headrace as hr
from headrace.errors import FailedPreconditionError, InvalidArgumentError, PermissionDeniedError
from headrace.graphs.types.conversion import frozen
from tests.checkpoints import Writer
from tests.state import Kernels, handle
from tests.support import assert_same, strings

START = np.array([[7, -7], [20, -20], [5, 6]])


@pytest.fixture
def run():
    return Kernels()


@pytest.mark.parametrize("optimize", [False, True])
@pytest.mark.parametrize("executor", ["single_threaded", "threaded"])
def test_each_session_has_its_own_variable_for_each_name(executor, optimize):
    with hr.Graph().as_default() as graph:
        a, b = (hr.ops.VarHandleOp(hr.int64, [], name=name) for name in "ab")
        alias = hr.ops.VarHandleOp(hr.int64, [], shared_name="a")
        hr.ops.AssignVariableOp(a, np.int64(1), name="set_a")
        hr.ops.AssignVariableOp(b, np.int64(5), name="set_b")
        hr.ops.AssignAddVariableOp(alias, np.int64(1), name="add")
        reads = [hr.ops.ReadVariableOp(variable, hr.int64) for variable in (a, b)]
    for _ in range(2):
        with hr.Session(graph, hr.Config(executor, optimize=optimize)) as session:
            with pytest.raises(FailedPreconditionError, match=r"'a' has no value.*not its bare"):
                session.run(reads[0])
            session.run(["set_a", "set_b"])
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(lambda _: session.run(["add"]), range(200)))
            assert session.run(reads) == [201, 5]


def test_a_value_that_was_read_or_given_never_changes(run):
    variable, given = handle("v"), np.zeros(1000)
    assert not run("VarIsInitializedOp", variable)
    assert run.snapshot(variable) is None
    run("AssignVariableOp", variable, given)
    assert run("VarIsInitializedOp", variable)
    seen = [given]
    for _ in range(2):
        run("AssignAddVariableOp", variable, np.ones(1000))
        seen.append(run("ReadVariableOp", variable, dtype="float64")[:5])
        run("ResourceScatterAdd", variable, [0], [1.0])
        seen += run.snapshot(variable)
    run("AssignSubVariableOp", variable, np.ones(1000))
    assert [array[0] for array in seen] == [0, 1, 2, 3, 4]
    assert frozen(seen[-1]) is seen[-1]


def test_scatters_work_in_place_while_nobody_holds_the_value(run):
    variable, addresses = handle("v", np.zeros(1000)), set()
    for _ in range(4):
        run("ResourceScatterAdd", variable, [3, 3], [1.0, 1.0])
        total = run("ResourceGather", variable, [3], dtype="float64")
        addresses.add(run("ReadVariableOp", variable, dtype="float64").ctypes.data)
    assert (len(addresses), total) == (1, [8])


@pytest.mark.parametrize(
    ("suffix", "row"),
    [
        ("Update", [3, -3]),
        ("Add", [25, -21]),
        ("Sub", [15, -19]),
        ("Mul", [120, 120]),
        ("Div", [3, 3]),
        ("Min", [2, -20]),
        ("Max", [20, 2]),
    ],
)
def test_scatters_apply_repeated_indices_in_order(run, suffix, row):
    forms = {"": [1, 1]} if suffix in ("Mul", "Div") else {"": [1, 1], "Nd": [[1], [1]]}
    for form, indices in forms.items():
        variable = handle(f"v{form}", START)
        run(f"ResourceScatter{form}{suffix}", variable, indices, [[2, 2], [3, -3]])
        assert run.snapshot(variable)[0].tolist() == [[7, -7], row, [5, 6]]


def test_gathers_and_slice_assignment(run):
    variable = handle("v", START)
    picked = run("ResourceGather", variable, [[1], [0], [1]], dtype="int64", batch_dims=1)
    assert picked.tolist() == [[-7], [20], [6]]
    assert run("ResourceGatherNd", variable, [[2, 1]], dtype="int64").tolist() == [6]
    assert_same(run("VariableShape", variable), np.array([3, 2], np.int32))
    run("ResourceStridedSliceAssign", variable, [0], [0], [2], [1, 2], end_mask=1)
    run("ResourceScatterNdUpdate", variable, [[9, 0], [1, 1]], [4, 3], bad_indices_policy="IGNORE")
    assert run.snapshot(variable)[0].tolist() == [[1, 2], [20, 3], [1, 2]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (("ResourceScatterAdd", [0, -1], 1), r"indices\[1\] = -1 is not in \[0, 3\)"),
        (("ResourceScatterAdd", [0], [1]), r"updates must have shape \[1, 2\]"),
        (("ResourceScatterDiv", [0, 1], [[2, 2], [1, 0]]), "division by zero"),
        (("ResourceScatterNdAdd", [[0, 0], [0, 2]], [1, 1]), "outside shape"),
        (("AssignAddVariableOp", [1, 1]), r"'v' has shape \[3, 2\], but the value has shape \[2\]"),
        (("AssignVariableOp", 1.5), "'v' is int64, not float64"),
        (("LookupTableSizeV2",), "'v' is not a table"),
    ],
)
def test_a_refused_change_changes_nothing(run, call, message):
    variable = handle("v", START)
    run("AssignAddVariableOp", variable, START)
    with pytest.raises(InvalidArgumentError, match=message):
        run(call[0], variable, *call[1:])
    assert_same(run.snapshot(variable)[0], 2 * START)


def test_the_generators_counter_carries(run):
    state = handle("v", [-5, 8, 7])
    assert run("RngReadAndSkip", state, np.int32(1), np.uint64(3)).tolist() == [-5, 8, 7]
    assert run.snapshot(state)[0].tolist() == [763, 9, 7]


def test_an_eager_handle_needs_a_name():
    with pytest.raises(InvalidArgumentError, match="give shared_name"):
        hr.ops.VarHandleOp(hr.int64, [])


def test_restore_reads_only_in_the_models_folder_where_files_may_be_links(tmp_path):
    model = tmp_path / "model"
    model.mkdir()
    outside = Writer(tmp_path / "v").add(b"x", START).add(b"y", strings("a")).write()
    for path in tmp_path.glob("v.*"):
        (model / path.name).symlink_to(path)
    request = strings("x", "y"), strings("3 2 1,2:-", "")
    got = Kernels(model)("RestoreV2", str(model / "v"), *request, dtypes=["int64", "string"])
    assert_same(got, [START[1:], strings("a")])
    for prefix in (outside, model, model / ".." / "v"):
        with pytest.raises(PermissionDeniedError, match="outside the model's folder"):
            Kernels(model)("RestoreV2", str(prefix), *request, dtypes=["int64", "string"])
    with pytest.raises(PermissionDeniedError, match="as it loads"):
        hr.ops.RestoreV2(str(model / "v"), *request, ["int64", "string"])
