"""Functions on sparse tensors. None of them makes a dense copy of its input."""

from __future__ import annotations

from typing import Any, Literal

from ...graphs.ops.attr_specs import IntAttr
from ...graphs.support.errors import InvalidArgumentError
from ...graphs.support.messages import brief
from ...graphs.types.dtypes import DTypeLike, int32, int64
from ...graphs.types.shapes import as_shape
from ..building.arguments import input_dtype
from ..eager.dispatch import apply
from ..sparse.tensor import SparseTensor, as_operand
from . import basics
from .segments import per_row

_from_parts = SparseTensor.from_components
_COMBINERS = {"sum": "Sum", "mean": "Mean", "sqrtn": "SqrtN"}


def _parts(name: str, x: SparseTensor) -> tuple[Any, Any, Any]:
    """The indices, values and dense shape of the argument `name`, which must be sparse."""
    if not isinstance(x, SparseTensor):
        raise InvalidArgumentError(
            f"{name} must be an hr.SparseTensor, got {brief(x)}; "
            "its from_ragged, from_dense and from_scipy make one"
        )
    return x.components()


def placeholder(dtype: DTypeLike, *, rank: int | None = None, name: str = "sparse") -> SparseTensor:
    """An input of the graph being built, which is fed a `SparseTensor`.

    Args:
        dtype: The dtype of the values.
        rank: The number of dimensions, if it is known.
        name: The nodes are named NAME/indices, NAME/values and NAME/dense_shape.

    Example:
        >>> with hr.Graph().as_default() as graph:
        ...     x = hr.sparse.placeholder(hr.int64, rank=2)
        ...     totals = hr.sparse.reduce_sum(x, 1)
        >>> hr.Session(graph).run(totals, {x: hr.SparseTensor.from_ragged([[1, 2], [4]])})
        array([3, 4])
    """
    if rank is not None:
        rank = IntAttr(minimum=0).convert(rank)
    return SparseTensor(
        basics.placeholder(int64, [None, rank], f"{name}/indices"),
        basics.placeholder(dtype, [None], f"{name}/values"),
        basics.placeholder(int64, [rank], f"{name}/dense_shape"),
    )


def reshape(x: SparseTensor, shape: Any) -> SparseTensor:
    """The same entries in another dense shape, in row-major order as with `np.reshape`.

    Args:
        x: A sparse tensor.
        shape: The new sizes, of which one may be -1.

    Example:
        >>> x = hr.SparseTensor.from_ragged([[1, 2], [], [3]])
        >>> hr.sparse.reshape(x, [-1]).to_dense()
        array([1, 2, 0, 0, 3, 0])
    """
    indices, values, dense_shape = _parts("x", x)
    indices, shape = apply("SparseReshape", indices, dense_shape, as_operand("shape", shape, int64))
    return SparseTensor(indices, values, shape)


def fill_empty_rows(x: SparseTensor, default_value: Any) -> tuple[SparseTensor, Any]:
    """Give each row that has no entries one, in its first place.

    Args:
        x: A sparse tensor.
        default_value: The value of the new entries.

    Returns:
        The filled tensor, and a vector that is True for each row that was empty.

    Example:
        >>> x = hr.SparseTensor.from_ragged([[1, 2], [], [3]])
        >>> filled, was_empty = hr.sparse.fill_empty_rows(x, 9)
        >>> filled.values, was_empty
        (array([1, 2, 9, 3]), array([False,  True, False]))
    """
    parts = _parts("x", x)
    default = as_operand("default_value", default_value, x.dtype)
    indices, values, was_empty, _ = apply("SparseFillEmptyRows", *parts, default)
    # If every row is empty a size may be 0, which leaves no place for the new entries.
    used = apply("AddV2", apply("Maximum", apply("Max", indices, 0), -1), 1)
    return _from_parts([indices, values, apply("Maximum", parts[2], used)]), was_empty


def _reduce(op: str, x: SparseTensor, axis: Any, keepdims: bool, sparse: bool) -> Any:
    parts = _parts("x", x)
    if axis is None:
        rank = x.shape.rank
        axis = apply("Range", 0, apply("Size", parts[2]), 1) if rank is None else range(rank)
    axis = as_operand("axis", axis, int32)
    if sparse:
        return _from_parts(apply(f"{op}Sparse", *parts, axis, keep_dims=keepdims))
    return apply(op, *parts, axis, keep_dims=keepdims)


def reduce_sum(
    x: SparseTensor, axis: Any = None, *, keepdims: bool = False, sparse: bool = False
) -> Any:
    """The sum along some axes, as `x.to_dense().sum(axis)`.

    Args:
        x: A sparse tensor of numbers.
        axis: An axis, or a list of them. By default, all.
        keepdims: Keep the reduced axes, with size 1.
        sparse: Give a `SparseTensor` instead of an array.

    Example:
        >>> x = hr.SparseTensor.from_ragged([[1, 2], [], [3]])
        >>> hr.sparse.reduce_sum(x, 1)
        array([3, 0, 3])
    """
    return _reduce("SparseReduceSum", x, axis, keepdims, sparse)


def reduce_max(
    x: SparseTensor, axis: Any = None, *, keepdims: bool = False, sparse: bool = False
) -> Any:
    """The maximum of the stored values along some axes, or 0 where none is stored.

    Args:
        x: A sparse tensor of numbers.
        axis: An axis, or a list of them. By default, all.
        keepdims: Keep the reduced axes, with size 1.
        sparse: Give a `SparseTensor` instead of an array.

    Example:
        >>> hr.sparse.reduce_max(hr.SparseTensor.from_ragged([[1, 2], [], [-3]]), 1)
        array([ 2,  0, -3])
    """
    return _reduce("SparseReduceMax", x, axis, keepdims, sparse)


def softmax(x: SparseTensor) -> SparseTensor:
    """`exp(v) / sum(exp(v))` for the stored values `v` along the last dimension.

    An entry that is not stored takes no part, and stays absent.

    Args:
        x: A sparse tensor of floats, of rank 2 or more.

    Example:
        >>> hr.sparse.softmax(hr.SparseTensor.from_ragged([[1.0, 1.0], [5.0]])).values
        array([0.5, 0.5, 1. ])
    """
    parts = _parts("x", x)
    return SparseTensor(parts[0], apply("SparseSoftmax", *parts), parts[2])


def matmul(a: SparseTensor, b: Any, *, transpose_a: bool = False, transpose_b: bool = False) -> Any:
    """The product of a sparse matrix and a dense one, as `a.to_dense() @ b`.

    Args:
        a: A sparse matrix.
        b: A dense matrix of the same dtype.
        transpose_a: Use the transpose of `a`.
        transpose_b: Use the transpose of `b`.

    Example:
        >>> a = hr.SparseTensor([[0, 1]], [2.0], [1, 2])
        >>> hr.sparse.matmul(a, [[1.0, 2.0], [3.0, 4.0]])
        array([[6., 8.]])
    """
    parts = _parts("a", a)
    return apply("SparseTensorDenseMatMul", *parts, b, adjoint_a=transpose_a, adjoint_b=transpose_b)


def set_size(x: SparseTensor) -> Any:
    """The number of distinct values along the last dimension.

    Args:
        x: An ordered sparse tensor of integers or strings.

    Example:
        >>> hr.sparse.set_size(hr.SparseTensor.from_ragged([[7, 7, 8], []]))
        array([2, 0], dtype=int32)
    """
    return apply("SetSize", *_parts("x", x))


def _combine(a: Any, b: Any, operation: str) -> SparseTensor:
    """Apply a set operation. No op takes sparse then dense, so such operands are swapped."""
    if isinstance(a, SparseTensor) and not isinstance(b, SparseTensor):
        a, b, operation = b, a, "b-a" if operation == "a-b" else operation
    kinds = ["Sparse" if isinstance(x, SparseTensor) else "Dense" for x in (a, b)]
    inputs = [p for x in (a, b) for p in (x.components() if isinstance(x, SparseTensor) else [x])]
    return _from_parts(
        apply(f"{kinds[0]}To{kinds[1]}SetOperation", *inputs, set_operation=operation)
    )


def intersection(a: Any, b: Any) -> SparseTensor:
    """The values that are in both `a` and `b`.

    The sets lie along the last dimension. Each set of the result is in ascending order.

    Args:
        a: A dense array or an ordered `SparseTensor`, of integers or strings.
        b: Another, of the same dtype, and of the same shape but for the last size.

    Example:
        >>> hr.sparse.intersection([[3, 1, 2]], [[2, 3, 4]]).to_dense()
        array([[2, 3]])
    """
    return _combine(a, b, "intersection")


def union(a: Any, b: Any) -> SparseTensor:
    """The values that are in `a`, in `b` or in both.

    The sets lie along the last dimension. Each set of the result is in ascending order.

    Args:
        a: A dense array or an ordered `SparseTensor`, of integers or strings.
        b: Another, of the same dtype, and of the same shape but for the last size.

    Example:
        >>> hr.sparse.union([[3, 1, 2]], [[2, 3, 4]]).to_dense()
        array([[1, 2, 3, 4]])
    """
    return _combine(a, b, "union")


def difference(a: Any, b: Any) -> SparseTensor:
    """The values that are in `a` and not in `b`.

    The sets lie along the last dimension. Each set of the result is in ascending order.

    Args:
        a: A dense array or an ordered `SparseTensor`, of integers or strings.
        b: Another, of the same dtype, and of the same shape but for the last size.

    Example:
        >>> hr.sparse.difference([[3, 1, 2]], [[2, 3, 4]]).to_dense()
        array([[1]])
    """
    return _combine(a, b, "a-b")


def edit_distance(hypothesis: SparseTensor, truth: SparseTensor, *, normalize: bool = True) -> Any:
    """The Levenshtein distance between the sequences along the last dimension.

    That is the fewest insertions, deletions and substitutions that turn one into the other.

    Args:
        hypothesis: An ordered sparse tensor.
        truth: Another, of the same dtype and rank.
        normalize: Divide each distance by the length of the truth.

    Example:
        >>> guess = hr.SparseTensor.from_ragged([[1, 2, 4]])
        >>> hr.sparse.edit_distance(guess, hr.SparseTensor.from_ragged([[1, 2, 3, 4]]))
        array([0.25], dtype=float32)
    """
    parts = *_parts("hypothesis", hypothesis), *_parts("truth", truth)
    return apply("EditDistance", *parts, normalize=normalize)


def embedding_lookup(
    table: Any,
    ids: SparseTensor,
    *,
    weights: Any = None,
    combiner: Literal["sum", "mean", "sqrtn"] = "mean",
) -> Any:
    """Pool the rows of `table` that each row of `ids` names. A row with no ids gives zeros.

    Args:
        table: Floats, with one row for each id.
        ids: Has a row for each example, and ids for values. Its entries may be in any order.
        weights: A vector with a weight for each entry of `ids`.
        combiner: "sum" adds the weighted rows. "mean" divides that by the sum of the weights, and
            "sqrtn" by the root of the sum of their squares; a divisor of 0 gives zeros.

    Example:
        >>> ids = hr.SparseTensor.from_ragged([[0, 2], []])
        >>> hr.sparse.embedding_lookup([[1.0, 2.0], [0.0, 0.0], [3.0, 6.0]], ids)
        array([[2., 4.],
               [0., 0.]])
    """
    indices, values, dense_shape = _parts("ids", ids)
    if combiner not in _COMBINERS:
        raise InvalidArgumentError(f'combiner is "sum", "mean" or "sqrtn", not {brief(combiner)}')
    distinct, places = apply("Unique", as_operand("ids", values, int64))
    rows, count = apply("GatherV2", table, distinct, 0), apply("GatherV2", dense_shape, 0, 0)
    if weights is None:
        indices, places = apply("SparseReorder", indices, places, dense_shape)
        op = f"SparseSegment{_COMBINERS[combiner]}WithNumSegments"
        return apply(op, rows, places, apply("GatherV2", indices, 0, 1), count)
    owners = apply("GatherV2", indices, 0, 1)
    weights = as_operand("weights", weights, input_dtype(rows))
    if not as_shape(weights.shape).is_compatible_with(values.shape):
        shapes = f"{as_shape(weights.shape)} weights for {as_shape(values.shape)} ids"
        raise InvalidArgumentError(f"expected one weight for each id, got {shapes}")
    # Where the lengths are not known yet, this refuses a single weight, which would broadcast.
    weights = apply("Reshape", weights, apply("Shape", owners))
    powers = apply("Square", weights) if combiner == "sqrtn" else weights
    divisor = apply("UnsortedSegmentSum", powers, owners, count)
    weighted = apply("Mul", apply("GatherV2", rows, places, 0), per_row(weights, rows))
    total = apply("UnsortedSegmentSum", weighted, owners, count)
    if combiner == "sum":
        return total
    divisor = apply("Sqrt", divisor) if combiner == "sqrtn" else divisor
    return apply("DivNoNan", total, per_row(divisor, total))
