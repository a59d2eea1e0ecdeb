# Written by `make generate` from the op declarations.
# fmt: off
# ruff: noqa: E501, F401
from collections.abc import Callable, Sequence
from typing import Any

from headrace.graphs.dtypes import DTypeLike
from headrace.graphs.shapes import ShapeLike

def __getattr__(name: str) -> Callable[..., Any]: ...  # ops that users declare
def Abs(x: Any, name: str | None = None) -> Any:
    """The absolute value."""
def Acos(x: Any, name: str | None = None) -> Any:
    """The inverse cosine."""
def Acosh(x: Any, name: str | None = None) -> Any:
    """The inverse hyperbolic cosine."""
def Add(x: Any, y: Any, name: str | None = None) -> Any:
    """`x + y`. Unlike AddV2, it also joins strings."""
def AddN(inputs: Sequence[Any], name: str | None = None) -> Any:
    """The sum of tensors that all have one shape."""
def AddV2(x: Any, y: Any, name: str | None = None) -> Any:
    """`x + y`."""
def All(input: Any, axis: Any, keep_dims: bool | None = ..., name: str | None = None) -> Any:
    """Whether every value along `axis` is true. An empty `axis` reduces nothing."""
def Any(input: Any, axis: Any, keep_dims: bool | None = ..., name: str | None = None) -> Any:
    """Whether some value along `axis` is true. An empty `axis` reduces nothing."""
def ArgMax(input: Any, dimension: Any, output_type: DTypeLike | None = ..., name: str | None = None) -> Any:
    """The position of the first largest value along `dimension`, or of the first NaN."""
def ArgMin(input: Any, dimension: Any, output_type: DTypeLike | None = ..., name: str | None = None) -> Any:
    """The position of the first smallest value along `dimension`, or of the first NaN."""
def Asin(x: Any, name: str | None = None) -> Any:
    """The inverse sine."""
def Asinh(x: Any, name: str | None = None) -> Any:
    """The inverse hyperbolic sine."""
def Assert(condition: Any, data: Sequence[Any], summarize: int | None = ..., name: str | None = None) -> Any:
    """Fails unless `condition` is true, and shows up to `summarize` elements of each of `data`."""
def Atan(x: Any, name: str | None = None) -> Any:
    """The inverse tangent."""
def Atan2(y: Any, x: Any, name: str | None = None) -> Any:
    """The angle of point (x, y)."""
def Atanh(x: Any, name: str | None = None) -> Any:
    """The inverse hyperbolic tangent."""
def BatchMatMul(x: Any, y: Any, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> Any:
    """Multiply the matrices in the last two axes. The other axes must be equal."""
def BatchMatMulV2(x: Any, y: Any, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> Any:
    """Multiply the matrices in the last two axes. The other axes broadcast."""
def BatchMatMulV3(x: Any, y: Any, Tout: DTypeLike, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> Any:
    """As BatchMatMulV2, after casting both operands to `Tout`."""
def BatchToSpaceND(input: Any, block_shape: Any, crops: Any, name: str | None = None) -> Any:
    """Interleaves batches into blocks, and crops the result. It undoes SpaceToBatchND."""
def BiasAdd(value: Any, bias: Any, data_format: str | bytes | None = ..., name: str | None = None) -> Any:
    """Adds a vector along the channel axis: the last one, or axis 1 for NCHW."""
def BitwiseAnd(x: Any, y: Any, name: str | None = None) -> Any:
    """`x & y`."""
def BitwiseOr(x: Any, y: Any, name: str | None = None) -> Any:
    """`x | y`."""
def BitwiseXor(x: Any, y: Any, name: str | None = None) -> Any:
    """`x ^ y`."""
def BroadcastArgs(s0: Any, s1: Any, name: str | None = None) -> Any:
    """The shape to which two shapes broadcast."""
def BroadcastTo(input: Any, shape: Any, name: str | None = None) -> Any:
    """The input repeated to fill a shape, by NumPy's rules of broadcasting."""
def Bucketize(input: Any, boundaries: Sequence[float], name: str | None = None) -> Any:
    """For each value, how many of the sorted `boundaries` are at or below it."""
def Case(branch_index: Any, input: Sequence[Any], Tout: Sequence[DTypeLike], branches: Sequence[Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Any]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
def Cast(x: Any, DstT: DTypeLike, Truncate: bool | None = ..., name: str | None = None) -> Any:
    """`x` as `DstT`. A float becomes an integer by dropping its fraction."""
def Ceil(x: Any, name: str | None = None) -> Any:
    """The smallest whole number that is not below `x`."""
def CheckNumerics(tensor: Any, message: str | bytes, name: str | None = None) -> Any:
    """The input, which must hold no NaN or infinity. The error starts with `message`."""
def ClipByValue(t: Any, clip_value_min: Any, clip_value_max: Any, name: str | None = None) -> Any:
    """`t`, held between two bounds. Each is a scalar or has the shape of `t`."""
def ConcatV2(values: Sequence[Any], axis: Any, name: str | None = None) -> Any:
    """The values joined along an existing axis. Their other sizes must be equal."""
def Const(value: Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Any:
    """A read-only copy of `value`."""
def Cos(x: Any, name: str | None = None) -> Any:
    """The cosine of an angle in radians."""
def Cosh(x: Any, name: str | None = None) -> Any:
    """The hyperbolic cosine."""
def Cumprod(x: Any, axis: Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> Any:
    """The running product along `axis`. `exclusive` leaves each element out of its own product, and `reverse` starts from the end."""
def Cumsum(x: Any, axis: Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> Any:
    """The running sum along `axis`. `exclusive` leaves each element out of its own sum, and `reverse` starts from the end."""
def DecodeCSV(records: Any, record_defaults: Sequence[Any], field_delim: str | bytes | None = ..., use_quote_delim: bool | None = ..., na_value: str | bytes | None = ..., select_cols: Sequence[int] | None = ..., name: str | None = None) -> list[Any]:
    """Split each string as one CSV record, into a tensor for each column."""
def DenseBincount(input: Any, size: Any, weights: Any, binary_output: bool | None = ..., name: str | None = None) -> Any:
    """Count each value below `size` in a vector, or in each row of a matrix."""
def DenseToDenseSetOperation(set1: Any, set2: Any, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """Combine the sets along the last dimension of a dense tensor with those of a dense one."""
def DenseToSparseSetOperation(set1: Any, set2_indices: Any, set2_values: Any, set2_shape: Any, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """Combine the sets along the last dimension of a dense tensor with those of a sparse one."""
def DepthToSpace(input: Any, block_size: int, data_format: str | bytes | None = ..., name: str | None = None) -> Any:
    """Spreads each pixel's channels over a square block of pixels. It undoes SpaceToDepth."""
def Div(x: Any, y: Any, name: str | None = None) -> Any:
    """`x / y`, rounded toward zero for integers."""
def DivNoNan(x: Any, y: Any, name: str | None = None) -> Any:
    """`x / y`, or 0 where `y` is 0."""
def DynamicPartition(data: Any, partitions: Any, num_partitions: int, name: str | None = None) -> list[Any]:
    """Sends each slice of `data` to the output that `partitions` names, keeping their order."""
def DynamicStitch(indices: Sequence[Any], data: Sequence[Any], name: str | None = None) -> Any:
    """Merges slices, so that `merged[indices[m][i]]` is `data[m][i]`."""
def EditDistance(hypothesis_indices: Any, hypothesis_values: Any, hypothesis_shape: Any, truth_indices: Any, truth_values: Any, truth_shape: Any, normalize: bool | None = ..., name: str | None = None) -> Any:
    """The number of edits between the sequences along the last dimension of two sparse tensors."""
def Einsum(inputs: Sequence[Any], equation: str | bytes, name: str | None = None) -> Any:
    """Sums of products of one or two tensors, by an equation such as `'bij,bjk->bik'`."""
def Elu(features: Any, name: str | None = None) -> Any:
    """`exp(x) - 1` below zero, and `x` above."""
def EnsureShape(input: Any, shape: ShapeLike, name: str | None = None) -> Any:
    """The input, which must fit `shape`."""
def Equal(x: Any, y: Any, incompatible_shape_error: bool | None = ..., name: str | None = None) -> Any:
    """`x == y`. Without `incompatible_shape_error`, shapes that do not broadcast give the scalar False."""
def Erf(x: Any, name: str | None = None) -> Any:
    """The error function."""
def Erfc(x: Any, name: str | None = None) -> Any:
    """`1 - erf(x)`, accurate for large `x`."""
def Exp(x: Any, name: str | None = None) -> Any:
    """e to the power `x`."""
def ExpandDims(input: Any, axis: Any, name: str | None = None) -> Any:
    """The input with a new axis of size 1, whose place in the result is `axis`."""
def Expm1(x: Any, name: str | None = None) -> Any:
    """`exp(x) - 1`, accurate near zero."""
def Fill(dims: Any, value: Any, name: str | None = None) -> Any:
    """A tensor of shape `dims` in which every element is `value`."""
def Floor(x: Any, name: str | None = None) -> Any:
    """The largest whole number that is not above `x`."""
def FloorDiv(x: Any, y: Any, name: str | None = None) -> Any:
    """`floor(x / y)`."""
def FloorMod(x: Any, y: Any, name: str | None = None) -> Any:
    """The remainder of FloorDiv, which has the sign of `y`."""
def Gather(params: Any, indices: Any, validate_indices: bool | None = ..., name: str | None = None) -> Any:
    """The rows of `params` at `indices`, which are checked whatever `validate_indices` says."""
def GatherNd(params: Any, indices: Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Any:
    """The slices of `params` at the coordinates that lie along the last axis of `indices`."""
def GatherV2(params: Any, indices: Any, axis: Any, batch_dims: int | None = ..., name: str | None = None) -> Any:
    """The slices of `params` at `indices` along an axis. A negative index is an error."""
def Greater(x: Any, y: Any, name: str | None = None) -> Any:
    """`x > y`."""
def GreaterEqual(x: Any, y: Any, name: str | None = None) -> Any:
    """`x >= y`."""
def Identity(input: Any, name: str | None = None) -> Any:
    """The input, unchanged."""
def IdentityN(input: Sequence[Any], name: str | None = None) -> list[Any]:
    """A list of inputs, unchanged."""
def If(cond: Any, input: Sequence[Any], Tout: Sequence[DTypeLike], then_branch: Any, else_branch: Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Any]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
def Inv(x: Any, name: str | None = None) -> Any:
    """An old name for Reciprocal."""
def Invert(x: Any, name: str | None = None) -> Any:
    """Flips every bit."""
def IsFinite(x: Any, name: str | None = None) -> Any:
    """Whether `x` is neither infinite nor NaN."""
def IsInf(x: Any, name: str | None = None) -> Any:
    """Whether `x` is infinite."""
def IsNan(x: Any, name: str | None = None) -> Any:
    """Whether `x` is NaN."""
def LeakyRelu(features: Any, alpha: float | None = ..., name: str | None = None) -> Any:
    """`x` above zero, and `alpha * x` below."""
def LeftShift(x: Any, y: Any, name: str | None = None) -> Any:
    """`x << y`, with `y` held to 0..bits-1."""
def Less(x: Any, y: Any, name: str | None = None) -> Any:
    """`x < y`."""
def LessEqual(x: Any, y: Any, name: str | None = None) -> Any:
    """`x <= y`."""
def ListDiff(x: Any, y: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The elements of the vector `x` that are not in the vector `y`, and their positions in `x`."""
def Log(x: Any, name: str | None = None) -> Any:
    """The natural logarithm."""
def Log1p(x: Any, name: str | None = None) -> Any:
    """`log(1 + x)`, accurate near zero."""
def LogSoftmax(logits: Any, name: str | None = None) -> Any:
    """The logarithm of Softmax, which stays exact where Softmax would round to 0."""
def LogicalAnd(x: Any, y: Any, name: str | None = None) -> Any:
    """`x and y`."""
def LogicalNot(x: Any, name: str | None = None) -> Any:
    """`not x`."""
def LogicalOr(x: Any, y: Any, name: str | None = None) -> Any:
    """`x or y`."""
def MatMul(a: Any, b: Any, transpose_a: bool | None = ..., transpose_b: bool | None = ..., grad_a: bool | None = ..., grad_b: bool | None = ..., name: str | None = None) -> Any:
    """The product of two matrices, either of which may be transposed first."""
def MatrixBandPart(input: Any, num_lower: Any, num_upper: Any, name: str | None = None) -> Any:
    """Each matrix with zeros outside a band of diagonals. A negative count keeps a whole side."""
def Max(input: Any, axis: Any, keep_dims: bool | None = ..., name: str | None = None) -> Any:
    """The largest value along `axis`; of no values, the dtype's lowest. An empty `axis` reduces nothing."""
def Maximum(x: Any, y: Any, name: str | None = None) -> Any:
    """The larger; NaN if either is NaN."""
def Mean(input: Any, axis: Any, keep_dims: bool | None = ..., name: str | None = None) -> Any:
    """The mean along `axis`. That of integers is rounded toward zero. An empty `axis` reduces nothing."""
def Min(input: Any, axis: Any, keep_dims: bool | None = ..., name: str | None = None) -> Any:
    """The smallest value along `axis`; of no values, the dtype's highest. An empty `axis` reduces nothing."""
def Minimum(x: Any, y: Any, name: str | None = None) -> Any:
    """The smaller; NaN if either is NaN."""
def MirrorPad(input: Any, paddings: Any, mode: str | bytes, name: str | None = None) -> Any:
    """The input in a border that mirrors it. SYMMETRIC repeats the edge, and REFLECT does not."""
def Mod(x: Any, y: Any, name: str | None = None) -> Any:
    """The remainder of TruncateDiv, which has the sign of `x`."""
def Mul(x: Any, y: Any, name: str | None = None) -> Any:
    """`x * y`."""
def MulNoNan(x: Any, y: Any, name: str | None = None) -> Any:
    """`x * y`, or 0 where `y` is 0."""
def Neg(x: Any, name: str | None = None) -> Any:
    """`-x`."""
def NoOp(name: str | None = None) -> Any:
    """Does nothing. It gathers control inputs under one name."""
def NotEqual(x: Any, y: Any, incompatible_shape_error: bool | None = ..., name: str | None = None) -> Any:
    """`x != y`. Without `incompatible_shape_error`, shapes that do not broadcast give the scalar True."""
def OneHot(indices: Any, depth: Any, on_value: Any, off_value: Any, axis: int | None = ..., name: str | None = None) -> Any:
    """A new axis of size `depth` that holds `on_value` at each index and `off_value` elsewhere."""
def OnesLike(x: Any, name: str | None = None) -> Any:
    """Ones with the shape and dtype of `x`."""
def Pack(values: Sequence[Any], axis: int | None = ..., name: str | None = None) -> Any:
    """Values of one shape, stacked along a new axis."""
def Pad(input: Any, paddings: Any, name: str | None = None) -> Any:
    """The input in a border of zeros. `paddings[i]` is its width before and after axis `i`."""
def PadV2(input: Any, paddings: Any, constant_values: Any, name: str | None = None) -> Any:
    """The input in a border of one value. `paddings[i]` is its width before and after axis `i`."""
def ParallelDynamicStitch(indices: Sequence[Any], data: Sequence[Any], name: str | None = None) -> Any:
    """The same as DynamicStitch. TensorFlow leaves the result of repeated indices open."""
def PartitionedCall(args: Sequence[Any], Tout: Sequence[DTypeLike], f: Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[Any]:
    """Call the function `f`."""
def Placeholder(dtype: DTypeLike, shape: ShapeLike | None = ..., name: str | None = None) -> Any:
    """An input, which must be fed in every run that needs it."""
def PlaceholderWithDefault(input: Any, shape: ShapeLike, name: str | None = None) -> Any:
    """An input that has the value of `input` when it is not fed."""
def Pow(x: Any, y: Any, name: str | None = None) -> Any:
    """`x` to the power `y`."""
def PreventGradient(input: Any, message: str | bytes | None = ..., name: str | None = None) -> Any:
    """The input, unchanged. headrace computes no gradients, so `message` is never shown."""
def Prod(input: Any, axis: Any, keep_dims: bool | None = ..., name: str | None = None) -> Any:
    """The product along `axis`, in the input's dtype. An empty `axis` reduces nothing."""
def RaggedTensorToSparse(rt_nested_splits: Sequence[Any], rt_dense_values: Any, name: str | None = None) -> tuple[Any, Any, Any]:
    """A ragged tensor as a sparse one. Its row splits are given from the outermost in."""
def RandomStandardNormal(shape: Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Any:
    """Normal numbers with mean 0 and variance 1. Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
def RandomUniform(shape: Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Any:
    """Numbers drawn evenly from [0, 1). Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
def Range(start: Any, limit: Any, delta: Any, name: str | None = None) -> Any:
    """The numbers from `start` towards `limit`, which is left out, in steps of `delta`."""
def Rank(input: Any, name: str | None = None) -> Any:
    """The number of axes of the input."""
def ReadCSV(paths: Sequence[str | bytes], output_types: Sequence[DTypeLike], batch_size: int, stack: bool | None = ..., complete: bool | None = ..., inferred: bool | None = ..., header: str | bytes | None = ..., names: Sequence[str | bytes] | None = ..., skip_rows: int | None = ..., delimiter: str | bytes | None = ..., skip_spaces: str | bytes | None = ..., quoting: bool | None = ..., decimal: str | bytes | None = ..., thousands: str | bytes | None = ..., missing: Sequence[str | bytes] | None = ..., encoding: str | bytes | None = ..., max_record_bytes: int | None = ..., name: str | None = None, **more: Any) -> list[Any]:
    """The next batch of rows from CSV files, or `OutOfRangeError` after the last."""
def RealDiv(x: Any, y: Any, name: str | None = None) -> Any:
    """`x / y`."""
def Reciprocal(x: Any, name: str | None = None) -> Any:
    """`1 / x`."""
def Relu(features: Any, name: str | None = None) -> Any:
    """`max(x, 0)`."""
def Relu6(features: Any, name: str | None = None) -> Any:
    """`min(max(x, 0), 6)`."""
def Reshape(tensor: Any, shape: Any, name: str | None = None) -> Any:
    """The same elements in another shape. One size may be -1, which stands for what is left."""
def ReverseV2(tensor: Any, axis: Any, name: str | None = None) -> Any:
    """The input in reverse order along each of the given axes."""
def RightShift(x: Any, y: Any, name: str | None = None) -> Any:
    """`x >> y`, with `y` held to 0..bits-1."""
def Rint(x: Any, name: str | None = None) -> Any:
    """The nearest whole number; a half goes to the even one."""
def Roll(input: Any, shift: Any, axis: Any, name: str | None = None) -> Any:
    """The input moved by `shift[i]` along each `axis[i]`. What leaves one end enters the other."""
def Round(x: Any, name: str | None = None) -> Any:
    """As Rint, and integers stay."""
def Rsqrt(x: Any, name: str | None = None) -> Any:
    """`1 / sqrt(x)`."""
def ScatterNd(indices: Any, updates: Any, shape: Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Any:
    """Zeros of the given shape, with `updates` added at `indices`. Repeated indices add up."""
def SegmentMax(data: Any, segment_ids: Any, name: str | None = None) -> Any:
    """The maximum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentMean(data: Any, segment_ids: Any, name: str | None = None) -> Any:
    """The mean of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentMin(data: Any, segment_ids: Any, name: str | None = None) -> Any:
    """The minimum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentProd(data: Any, segment_ids: Any, name: str | None = None) -> Any:
    """The product of the rows that share an id. The ids are sorted, and one that is skipped gives 1."""
def SegmentSum(data: Any, segment_ids: Any, name: str | None = None) -> Any:
    """The sum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def Select(condition: Any, x: Any, y: Any, name: str | None = None) -> Any:
    """`x` where `condition` holds and `y` elsewhere. A vector condition picks whole rows."""
def SelectV2(condition: Any, t: Any, e: Any, name: str | None = None) -> Any:
    """`t` where `condition` holds and `e` elsewhere. All three broadcast."""
def Selu(features: Any, name: str | None = None) -> Any:
    """Elu, scaled so that it keeps a unit variance."""
def SetSize(set_indices: Any, set_values: Any, set_shape: Any, validate_indices: bool | None = ..., name: str | None = None) -> Any:
    """The number of distinct values along the last dimension of a sparse tensor."""
def Shape(input: Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Any:
    """The size of each axis of the input, as a vector."""
def ShapeN(input: Sequence[Any], out_type: DTypeLike | None = ..., name: str | None = None) -> list[Any]:
    """The shape of each of a list of inputs."""
def Sigmoid(x: Any, name: str | None = None) -> Any:
    """`1 / (1 + exp(-x))`."""
def Sign(x: Any, name: str | None = None) -> Any:
    """-1, 0 or 1, and NaN for NaN."""
def Sin(x: Any, name: str | None = None) -> Any:
    """The sine of an angle in radians."""
def Sinh(x: Any, name: str | None = None) -> Any:
    """The hyperbolic sine."""
def Size(input: Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Any:
    """The number of elements of the input."""
def Slice(input: Any, begin: Any, size: Any, name: str | None = None) -> Any:
    """The block that starts at `begin` and has shape `size`. A size of -1 reaches to the end."""
def Snapshot(input: Any, name: str | None = None) -> Any:
    """A copy of the input."""
def Softmax(logits: Any, name: str | None = None) -> Any:
    """`exp(logits)`, scaled to sum to 1 along the last axis. Large logits do not overflow."""
def Softplus(features: Any, name: str | None = None) -> Any:
    """`log(1 + exp(x))`, without overflow."""
def Softsign(features: Any, name: str | None = None) -> Any:
    """`x / (1 + abs(x))`."""
def SpaceToBatchND(input: Any, block_shape: Any, paddings: Any, name: str | None = None) -> Any:
    """Pads the axes after the first with zeros, and makes a batch of each position in a block."""
def SpaceToDepth(input: Any, block_size: int, data_format: str | bytes | None = ..., name: str | None = None) -> Any:
    """Moves each square block of an image's pixels into the channels of one pixel."""
def SparseFillEmptyRows(indices: Any, values: Any, dense_shape: Any, default_value: Any, name: str | None = None) -> tuple[Any, Any, Any, Any]:
    """Put `default_value` at the start of each row that has no entry."""
def SparseReduceMax(input_indices: Any, input_values: Any, input_shape: Any, reduction_axes: Any, keep_dims: bool | None = ..., name: str | None = None) -> Any:
    """The maximum of the stored values along some axes, and 0 where there are none."""
def SparseReduceMaxSparse(input_indices: Any, input_values: Any, input_shape: Any, reduction_axes: Any, keep_dims: bool | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """The maximum of the stored values along some axes, as an ordered sparse tensor."""
def SparseReduceSum(input_indices: Any, input_values: Any, input_shape: Any, reduction_axes: Any, keep_dims: bool | None = ..., name: str | None = None) -> Any:
    """The sum of the stored values along some axes, and 0 where there are none."""
def SparseReduceSumSparse(input_indices: Any, input_values: Any, input_shape: Any, reduction_axes: Any, keep_dims: bool | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """The sum of the stored values along some axes, as an ordered sparse tensor."""
def SparseReorder(input_indices: Any, input_values: Any, input_shape: Any, name: str | None = None) -> tuple[Any, Any]:
    """Sort the entries into row-major order. Those with equal indices keep their order."""
def SparseReshape(input_indices: Any, input_shape: Any, new_shape: Any, name: str | None = None) -> tuple[Any, Any]:
    """The indices that the entries have in a new dense shape, in which one size may be -1."""
def SparseSegmentMean(data: Any, indices: Any, segment_ids: Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Any:
    """The mean of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentMeanWithNumSegments(data: Any, indices: Any, segment_ids: Any, num_segments: Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Any:
    """The mean of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentSqrtN(data: Any, indices: Any, segment_ids: Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Any:
    """The sum, over the square root of their number, of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentSqrtNWithNumSegments(data: Any, indices: Any, segment_ids: Any, num_segments: Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Any:
    """The sum, over the square root of their number, of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentSum(data: Any, indices: Any, segment_ids: Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Any:
    """The sum of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentSumWithNumSegments(data: Any, indices: Any, segment_ids: Any, num_segments: Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Any:
    """The sum of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSoftmax(sp_indices: Any, sp_values: Any, sp_shape: Any, name: str | None = None) -> Any:
    """The softmax of the stored values along the last dimension, one result for each entry."""
def SparseTensorDenseMatMul(a_indices: Any, a_values: Any, a_shape: Any, b: Any, adjoint_a: bool | None = ..., adjoint_b: bool | None = ..., name: str | None = None) -> Any:
    """The product of a sparse matrix and a dense one. Entries with equal indices add up."""
def SparseToDense(sparse_indices: Any, output_shape: Any, sparse_values: Any, default_value: Any, validate_indices: bool | None = ..., name: str | None = None) -> Any:
    """An array with `sparse_values` at `sparse_indices`, and `default_value` elsewhere."""
def SparseToSparseSetOperation(set1_indices: Any, set1_values: Any, set1_shape: Any, set2_indices: Any, set2_values: Any, set2_shape: Any, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """Combine the sets along the last dimension of a sparse tensor with those of a sparse one."""
def Split(axis: Any, value: Any, num_split: int, name: str | None = None) -> list[Any]:
    """A value cut along an axis into `num_split` pieces of equal size."""
def SplitV(value: Any, size_splits: Any, axis: Any, num_split: int, name: str | None = None) -> list[Any]:
    """A value cut along an axis into pieces of the given sizes. One may be -1, for the rest."""
def Sqrt(x: Any, name: str | None = None) -> Any:
    """The square root."""
def Square(x: Any, name: str | None = None) -> Any:
    """`x * x`."""
def SquaredDifference(x: Any, y: Any, name: str | None = None) -> Any:
    """`(x - y) ** 2`."""
def Squeeze(input: Any, squeeze_dims: Sequence[int] | None = ..., name: str | None = None) -> Any:
    """The input without the given axes of size 1, or without all such axes if none is given."""
def StatefulPartitionedCall(args: Sequence[Any], Tout: Sequence[DTypeLike], f: Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[Any]:
    """Call the function `f`."""
def StatelessCase(branch_index: Any, input: Sequence[Any], Tout: Sequence[DTypeLike], branches: Sequence[Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Any]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
def StatelessIf(cond: Any, input: Sequence[Any], Tout: Sequence[DTypeLike], then_branch: Any, else_branch: Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Any]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
def StatelessWhile(input: Sequence[Any], cond: Any, body: Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[Any]:
    """Replace the inputs with `body(*inputs)` for as long as `cond(*inputs)` is true."""
def StaticRegexReplace(input: Any, pattern: str | bytes, rewrite: str | bytes, replace_global: bool | None = ..., name: str | None = None) -> Any:
    """Replace each match of `pattern`, or only the first, with `rewrite`."""
def StopGradient(input: Any, name: str | None = None) -> Any:
    """The input, unchanged. headrace computes no gradients."""
def StridedSlice(input: Any, begin: Any, end: Any, strides: Any, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> Any:
    """The input indexed as in NumPy, where entry `i` is `begin[i]:end[i]:strides[i]`."""
def StringJoin(inputs: Sequence[Any], separator: str | bytes | None = ..., name: str | None = None) -> Any:
    """Join tensors of one shape, place by place. A scalar is used in every place."""
def StringLength(input: Any, unit: str | bytes | None = ..., name: str | None = None) -> Any:
    """The length of each string, in bytes or in UTF-8 characters."""
def StringLower(input: Any, encoding: str | bytes | None = ..., name: str | None = None) -> Any:
    """Change ASCII letters to lower case, or all letters if `encoding` is 'utf-8'."""
def StringSplitV2(input: Any, sep: Any, maxsplit: int | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """Split each string of a vector, giving a sparse matrix with one row for each."""
def StringStrip(input: Any, name: str | None = None) -> Any:
    """Remove ASCII white space from both ends of each string."""
def StringToHashBucketFast(input: Any, num_buckets: int, name: str | None = None) -> Any:
    """FarmHash's 64-bit fingerprint of each string, modulo `num_buckets`. It never changes."""
def StringToNumber(string_tensor: Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Any:
    """Read each string as a number."""
def StringUpper(input: Any, encoding: str | bytes | None = ..., name: str | None = None) -> Any:
    """Change ASCII letters to upper case, or all letters if `encoding` is 'utf-8'."""
def Sub(x: Any, y: Any, name: str | None = None) -> Any:
    """`x - y`."""
def Substr(input: Any, pos: Any, len: Any, unit: str | bytes | None = ..., name: str | None = None) -> Any:
    """Up to `len` units of each string, from `pos` on."""
def Sum(input: Any, axis: Any, keep_dims: bool | None = ..., name: str | None = None) -> Any:
    """The sum along `axis`, in the input's dtype. An empty `axis` reduces nothing."""
def Tan(x: Any, name: str | None = None) -> Any:
    """The tangent of an angle in radians."""
def Tanh(x: Any, name: str | None = None) -> Any:
    """The hyperbolic tangent."""
def TensorListFromTensor(tensor: Any, element_shape: Any, name: str | None = None) -> Any:
    """A list of the rows of `tensor`."""
def TensorListGetItem(input_handle: Any, index: Any, element_shape: Any, element_dtype: DTypeLike, name: str | None = None) -> Any:
    """The element at `index`, which must fit `element_shape`."""
def TensorListLength(input_handle: Any, name: str | None = None) -> Any:
    """The number of elements in a list."""
def TensorListReserve(element_shape: Any, num_elements: Any, element_dtype: DTypeLike, name: str | None = None) -> Any:
    """A list of `num_elements` elements that are not set yet, and so read as zeros."""
def TensorListSetItem(input_handle: Any, index: Any, item: Any, resize_if_index_out_of_bounds: bool | None = ..., name: str | None = None) -> Any:
    """A list like the given one, but with `item` at `index`."""
def TensorListStack(input_handle: Any, element_shape: Any, element_dtype: DTypeLike, num_elements: int | None = ..., name: str | None = None) -> Any:
    """The elements, which must have one shape, as the rows of a tensor."""
def TensorScatterUpdate(tensor: Any, indices: Any, updates: Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Any:
    """A copy of `tensor` with `updates` written at `indices`. Of repeated indices the last wins."""
def Tile(input: Any, multiples: Any, name: str | None = None) -> Any:
    """The input repeated `multiples[i]` times along each axis `i`."""
def TopKV2(input: Any, k: Any, sorted: bool | None = ..., index_type: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The `k` largest values along the last axis, largest first, and their positions."""
def Transpose(x: Any, perm: Any, name: str | None = None) -> Any:
    """The input with its axes reordered: axis `i` of the result is axis `perm[i]` of `x`."""
def TruncateDiv(x: Any, y: Any, name: str | None = None) -> Any:
    """`x / y`, rounded toward zero."""
def TruncateMod(x: Any, y: Any, name: str | None = None) -> Any:
    """The remainder of TruncateDiv, which has the sign of `x`."""
def Unique(x: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The distinct elements of a vector in order of first appearance, so that `y[idx]` is `x`."""
def UniqueV2(x: Any, axis: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any]:
    """The distinct slices of `x` along an axis, in order of first appearance."""
def UniqueWithCounts(x: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """As Unique, with the number of times that each element of `y` occurs."""
def UniqueWithCountsV2(x: Any, axis: Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Any, Any, Any]:
    """As UniqueV2, with the number of times that each slice of `y` occurs."""
def Unpack(value: Any, num: int, axis: int | None = ..., name: str | None = None) -> list[Any]:
    """The `num` slices of a value along an axis, each without that axis."""
def UnsortedSegmentMax(data: Any, segment_ids: Any, num_segments: Any, name: str | None = None) -> Any:
    """The maximum of the rows that share an id, with the ids in any order."""
def UnsortedSegmentMin(data: Any, segment_ids: Any, num_segments: Any, name: str | None = None) -> Any:
    """The minimum of the rows that share an id, with the ids in any order."""
def UnsortedSegmentProd(data: Any, segment_ids: Any, num_segments: Any, name: str | None = None) -> Any:
    """The product of the rows that share an id, with the ids in any order."""
def UnsortedSegmentSum(data: Any, segment_ids: Any, num_segments: Any, name: str | None = None) -> Any:
    """The sum of the rows that share an id, with the ids in any order."""
def Where(condition: Any, name: str | None = None) -> Any:
    """The coordinates of the elements that are not zero, one row each, in row-major order."""
def While(input: Sequence[Any], cond: Any, body: Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[Any]:
    """Replace the inputs with `body(*inputs)` for as long as `cond(*inputs)` is true."""
def Xdivy(x: Any, y: Any, name: str | None = None) -> Any:
    """`x / y`, or 0 where `x` is 0."""
def Xlogy(x: Any, y: Any, name: str | None = None) -> Any:
    """`x * log(y)`, or 0 where `x` is 0."""
def ZerosLike(x: Any, name: str | None = None) -> Any:
    """Zeros, or empty strings, with the shape and dtype of `x`."""
