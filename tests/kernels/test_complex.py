"""Ops on complex numbers. Each stateless op that declares them is held to some reference."""

import numpy as np
import pytest

import headrace as hr
from headrace.engine import nest
from headrace.graphs.types.dtypes import real_dtype
from headrace.kernels.csv.options import Columns
from tests.kernels.samples import SAMPLES
from tests.kernels.test_registry import (
    OPS,
    STAND_INS,
    comparable,
    read_only,
    run_eagerly,
    run_in_graph,
    samples,
    strided,
    swapped,
    unaligned,
    with_inputs,
)
from tests.state import handle
from tests.support import assert_same, strings

ops = hr.ops
CLOSE = {"rtol": 1e-4, "atol": 1e-5}
each_dtype = pytest.mark.parametrize("dtype", [hr.complex64, hr.complex128], ids=str)


def complex_attrs(op):
    specs = {name: getattr(spec, "item", spec) for name, spec in op.attrs.items()}
    return {name for name, spec in specs.items() if hr.complex64 in getattr(spec, "allowed", ())}


def complex_inputs(op):
    return [a.name for a in op.inputs if (a.type_attr or a.type_list_attr) in complex_attrs(op)]


def numeric_samples(op, folder):
    """Those in which each input that may be complex is a number, and no state fixes a dtype."""
    for sample in samples(op, folder):
        inputs = nest.flatten([sample[name] for name in complex_inputs(op)])[0]
        if all(array.dtype.kind in "iufc" for array in inputs):
            yield sample


def stateless(op):
    return not op.calls_functions and not any(a.dtype in ("resource", "variant") for a in op.inputs)


def call_with(op, sample, dtype, change):
    """The sample with `change` applied to the inputs that may be complex, as `dtype`."""
    call = with_inputs(op, sample, lambda x: np.asarray(change(x), dtype), complex_inputs(op))
    for name in {"Tout", "Treal"} & op.attrs.keys() - op.inferred_attrs:
        call[name] = dtype if name in complex_attrs(op) else real_dtype(dtype)
    return call


def real_part(x):
    return np.fmod(np.nan_to_num(x.real.astype(float)), 7) / 2


def imag_part(x):
    return np.sin(real_part(x) * 3)


def turned(x):
    return real_part(x) + 1j * imag_part(x)


# The attrs of these fix their dtypes. The NumPy rules' tests give call nodes complex numbers.
FIXED = ("StaticTableLookup", "NumPyCall", "NumPyUfunc", "NumPyView")
TAKERS = [op for op in OPS if complex_inputs(op) and stateless(op) and op.name not in FIXED]
# These do not treat the two parts alike and apart. Each has a reference in another test.
NOT_LINEAR = [
    "Acos", "Acosh", "Asin", "Asinh", "Atan", "Atanh", "Cos", "Cosh", "Exp", "Expm1", "Inv", "Log",
    "Log1p", "Reciprocal", "Rsqrt", "Sigmoid", "Sign", "Sin", "Sinh", "Sqrt", "Square", "Tan",
    "Tanh", "Div", "DivNoNan", "Mul", "MulNoNan", "Pow", "RealDiv", "SquaredDifference", "Xdivy",
    "Xlogy", "Equal", "NotEqual", "Prod", "Cumprod", "SegmentProd", "UnsortedSegmentProd", "MatMul",
    "BatchMatMul", "BatchMatMulV2", "BatchMatMulV3", "Einsum", "SparseTensorDenseMatMul",
    "SparseAdd", "Cast", "AsString", "Fingerprint", "OnesLike", "Where", "ConjugateTranspose",
    "ApproximateEqual", "Bitcast", "SegmentProdV2", "Xlog1py", "BandedTriangularSolve", "Cholesky",
    "EuclideanNorm", "LogMatrixDeterminant", "Lu", "MatrixDeterminant", "MatrixInverse",
    "MatrixSolve", "MatrixSolveLs", "MatrixSquareRoot", "MatrixTriangularSolve", "Qr",
    "SelfAdjointEigV2", "Svd", "TridiagonalMatMul", "TridiagonalSolve", "TensorScatterUfunc",
]  # fmt: skip


@each_dtype
@pytest.mark.parametrize("op", TAKERS, ids=lambda op: op.name)
def test_layouts_and_graphs_agree(op, dtype, tmp_path):
    for sample in numeric_samples(op, tmp_path):
        call = call_with(op, sample, dtype, turned)
        want = comparable(op, run_eagerly(op, call))
        for layout in (read_only, strided, unaligned, swapped):
            got = run_eagerly(op, with_inputs(op, call, layout))
            assert_same(comparable(op, got), want, **CLOSE)
        for stand_in in STAND_INS[::3]:
            assert_same(comparable(op, run_in_graph(op, call, stand_in)), want, **CLOSE)


def takes_reals_too(op):
    specs = [getattr(op.attrs[name], "item", op.attrs[name]) for name in complex_attrs(op)]
    return all(hr.float64 in spec.allowed for spec in specs)


@each_dtype
@pytest.mark.parametrize(
    "op",
    [op for op in TAKERS if takes_reals_too(op) and op.name not in NOT_LINEAR],
    ids=lambda op: op.name,
)
def test_linear_ops_treat_each_part_as_they_do_floats(op, dtype, tmp_path):
    """A new op that fails here needs a reference of its own, or must refuse complex numbers."""

    def results(sample, dtype, change):
        return comparable(op, run_eagerly(op, call_with(op, sample, dtype, change)))

    for sample in numeric_samples(op, tmp_path):
        parts = [results(sample, real_dtype(dtype), part) for part in (real_part, imag_part)]
        for got, real, imag in zip(results(sample, dtype, turned), *parts, strict=True):
            assert_same(got, real + 1j * imag if got.dtype.kind == "c" else real, **CLOSE)


Z = np.complex64([[1 + 2j, -3j], [0.5, 2 - 1j], [-1 + 1j, 4j]])


@pytest.mark.parametrize(
    "name",
    [
        "Unique",
        "UniqueWithCounts",
        "UniqueV2",
        "ListDiff",
        "EditDistance",
        "StringFormat",
        "Max",
        "TopKV2",
    ],
)
def test_ops_that_have_no_complex_kernel_name_the_dtype(name, tmp_path):
    [op] = [op for op in OPS if op.name == name]
    names = [a.name for a in op.inputs if "T" in (a.type_attr, a.type_list_attr)]
    call = with_inputs(op, samples(op, tmp_path)[0], lambda x: np.ones(x.shape, "F"), names)
    with pytest.raises(hr.errors.UnimplementedError, match="complex64"):
        getattr(ops, name)(**call)


def test_a_csv_column_of_complex_numbers_is_named():
    with pytest.raises(hr.errors.UnimplementedError, match=r"column 'z': .* as complex64"):
        Columns(("x", "z"), (hr.float32, hr.complex64), (None, None))


def test_no_cell_or_padded_string_is_complex(tmp_path):
    [sample] = [s(tmp_path) if callable(s) else s for s in SAMPLES["ReadCSV"][:1]]
    for call in (
        lambda: ops.ReadCSV(**sample | {"output_types": [hr.complex64]}),
        lambda: ops.DecodePaddedRaw(strings("a"), 8, hr.complex64),
    ):
        with pytest.raises(hr.errors.UnimplementedError, match="complex64"):
            call()


@pytest.mark.parametrize("order", "<>")
def test_raw_bytes(order):
    data = strings(Z.astype(f"{order}c8").tobytes())
    assert_same(ops.DecodeRaw(data, hr.complex64, little_endian=order == "<"), Z.reshape(1, 6))
    method = strings("farmhash64", shape=())
    assert_same(ops.Fingerprint(Z, method), ops.Fingerprint(Z.view(np.float32), method))


def test_text():
    z = np.array([1 + 2j, complex(np.nan, np.inf)])
    assert ops.AsString(z).tolist() == [b"(1.000000,2.000000)", b"(nan,inf)"]
    assert ops.AsString(z[0], precision=2, width=8, fill="0") == b"(00001.00,00002.00)"


def test_zeros_and_ones():
    assert_same(ops.Where(np.complex64([0, 1j, 2, 1e-30j])), np.int64([[1], [2], [3]]))
    assert_same(ops.OnesLike(Z), np.ones_like(Z))


@each_dtype
def test_ops_that_join_the_parts(dtype):
    z, real = Z.astype(dtype), real_dtype(dtype)
    assert_same(ops.Bitcast(z, real), np.stack([z.real, z.imag], -1))
    assert_same(ops.EuclideanNorm(z, 0), np.sqrt([7.25, 30]).astype(dtype), **CLOSE)
    assert_same(ops.Xlog1py(z, z), z * np.log(1 + z), **CLOSE)
    assert ops.Xlog1py(z[0, 0] * 0, -1) == 0
    others = z[:, 0] + np.array([0.3 + 0.3j, 0.4 + 0.4j, 1j], dtype)
    assert ops.ApproximateEqual(z[:, 0], others, tolerance=0.5).tolist() == [True, False, False]


SQUARE = np.array([[3 + 1j, 1j, 2], [4 - 2j, 2, -1j], [1, 1 + 1j, 3j]])


def adjoint(matrix):
    return matrix.T.conj()


@each_dtype
def test_factors_multiply_to_the_matrix(dtype):
    a = SQUARE.astype(dtype)
    hermitian = a @ adjoint(a)
    root, lower = ops.MatrixSquareRoot(a), ops.Cholesky(hermitian)
    (q, r), (s, u, v), (lu, rows) = ops.Qr(a), ops.Svd(a), ops.Lu(a)
    values, vectors = ops.SelfAdjointEigV2(hermitian)
    identity = np.eye(3, dtype=a.dtype)
    assert_same([root @ root, q @ np.triu(r), u * s @ adjoint(v)], [a] * 3, **CLOSE)
    assert_same((np.tril(lu, -1) + identity) @ np.triu(lu), a[rows], **CLOSE)
    products = [np.tril(lower) @ adjoint(lower), vectors * values @ adjoint(vectors)]
    assert_same(products, [hermitian] * 2, **CLOSE)
    assert_same([x @ adjoint(x) for x in (q, u, v, vectors)], [identity] * 4, **CLOSE)


@each_dtype
def test_determinants(dtype):
    a = SQUARE.astype(dtype)
    want = np.asarray(a[0] @ np.cross(a[1], a[2]))
    sign, size = ops.LogMatrixDeterminant(a)
    assert_same([ops.MatrixDeterminant(a), np.asarray(sign * np.exp(size))], [want] * 2, **CLOSE)
    assert size.imag == 0


@each_dtype
@pytest.mark.parametrize("flip", [False, True])
def test_solutions_satisfy_their_systems(dtype, flip):
    a, rhs = SQUARE.astype(dtype), Z.astype(dtype)
    bands = np.array([a.diagonal(), [0, *a.diagonal(-1)]], dtype)
    for matrix, got in [
        (a, ops.MatrixSolve(a, rhs, adjoint=flip)),
        (a, ops.MatrixInverse(a, adjoint=flip) @ rhs),
        (np.tril(a), ops.MatrixTriangularSolve(a, rhs, adjoint=flip)),
        (np.triu(np.tril(a), -1), ops.BandedTriangularSolve(bands, rhs, adjoint=flip)),
    ]:
        assert_same((adjoint(matrix) if flip else matrix) @ got, rhs, **CLOSE)
    # The residual of least squares is orthogonal to the columns.
    fit = ops.MatrixSolveLs(rhs, a, 0.0, fast=flip)
    assert_same(adjoint(rhs) @ rhs @ fit, adjoint(rhs) @ a, **CLOSE)


@each_dtype
def test_tridiagonal_matrices(dtype):
    a, x = np.tril(np.triu(SQUARE, -1), 1).astype(dtype), Z.astype(dtype)
    bands = np.array([[*a.diagonal(1), 0], a.diagonal(), [0, *a.diagonal(-1)]], dtype)
    assert_same(ops.TridiagonalMatMul(*bands[:, None], x), a @ x, **CLOSE)
    assert_same(ops.TridiagonalSolve(bands, a @ x), x, **CLOSE)


def test_segment_products():
    assert_same(ops.SegmentProd(Z, [0, 0, 2]), np.complex64([Z[0] * Z[1], [1, 1], Z[2]]))
    assert_same(ops.UnsortedSegmentProd(Z, [1, -1, 1], 2), np.complex64([[1, 1], Z[0] * Z[2]]))
    assert_same(ops.SegmentProdV2(Z, [0, 0, 2], 3), np.complex64([Z[0] * Z[1], [1, 1], Z[2]]))
    with pytest.raises(hr.errors.InvalidArgumentError, match="must be sorted"):
        ops.SegmentProd(Z, [1, 0, 1])
    with pytest.raises(hr.errors.InvalidArgumentError, match=r"segment_ids\[2\] = 2"):
        ops.UnsortedSegmentProd(Z, [0, 1, 2], 2)


@pytest.mark.parametrize("adjoint_a", [False, True])
@pytest.mark.parametrize("adjoint_b", [False, True])
def test_sparse_products_conjugate_an_adjoint(adjoint_a, adjoint_b):
    a, b = np.complex64([[0, 1j], [2 - 1j, 3]]), Z[:2]
    got = ops.SparseTensorDenseMatMul(
        np.argwhere(a), a[a != 0], [2, 2], b, adjoint_a=adjoint_a, adjoint_b=adjoint_b
    )
    assert_same(got, (a.T.conj() if adjoint_a else a) @ (b.T.conj() if adjoint_b else b))


@pytest.mark.parametrize(("thresh", "want"), [(1.2, [1 + 1j]), (1.5, [])])
def test_sparse_sums_are_dropped_by_magnitude(thresh, want):
    a, b = ([[[0]], np.complex64([value]), [2]] for value in (1j, 1))
    assert_same(ops.SparseAdd(*a, *b, np.float32(thresh))[1], np.complex64(want))


@pytest.mark.parametrize(
    ("name", "ufunc"),
    [("Add", np.add), ("Sub", np.subtract), ("Mul", np.multiply), ("Div", np.divide)],
)
def test_variables(name, ufunc):
    variable, want = handle(f"complex {name}", Z), Z * 2
    ops.AssignAddVariableOp(variable, Z)
    getattr(ops, f"ResourceScatter{name}")(variable, [2, 0], Z[1:])
    want[[2, 0]] = ufunc(want[[2, 0]], Z[1:])
    assert_same(ops.ReadVariableOp(variable, hr.complex64), want, **CLOSE)


@each_dtype
def test_tables_and_lists(dtype):
    z = Z.astype(dtype)
    table = ops.MutableHashTableV2(hr.int64, dtype, shared_name=f"of {dtype}")
    ops.LookupTableInsertV2(table, np.array([7, 8]), z[0])
    found = ops.LookupTableFindV2(table, np.array([8, 9, 7]), z[2, 1])
    assert_same(found, z[[0, 2, 0], [1, 1, 0]])
    items = ops.TensorListSetItem(ops.TensorListReserve([2], 2, dtype), 1, z[0])
    assert_same(ops.TensorListStack(items, [2], dtype), np.stack([z[0] * 0, z[0]]))


def test_functions_keep_the_imaginary_part():
    assert_same(hr.segment_mean(Z[:, 0], [0, 0, 1]), np.complex64([0.75 + 1j, -1 + 1j]))
    either = hr.function(lambda flag: hr.cond(flag, lambda: 1j, lambda: 1))
    assert_same(either(np.False_), np.complex128(1))


def test_loops_and_branches():
    @hr.function
    def rotate(z, turns):
        z, _ = hr.while_loop(lambda z, n: n < turns, lambda z, n: (z * 1j, n + 1), (z, 0))
        return hr.cond(turns > 2, lambda: z, lambda: z.conj())

    assert_same([rotate(Z, np.int64(n)) for n in (1, 3)], [(Z * 1j).conj(), Z * -1j])
