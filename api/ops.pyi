# Written by `make generate` from the op declarations.
# fmt: off
# ruff: noqa: E501
from collections.abc import Callable, Sequence
from typing import Any as _Any  # there is an op named Any

from headrace.graphs.types.dtypes import DTypeLike
from headrace.graphs.types.shapes import ShapeLike

def __getattr__(name: str) -> Callable[..., _Any]: ...  # ops that users declare
def Abs(x: _Any, name: str | None = None) -> _Any:
    """The absolute value."""
def Acos(x: _Any, name: str | None = None) -> _Any:
    """The inverse cosine."""
def Acosh(x: _Any, name: str | None = None) -> _Any:
    """The inverse hyperbolic cosine."""
def Add(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x + y`. Unlike AddV2, it also joins strings."""
def AddN(inputs: Sequence[_Any], name: str | None = None) -> _Any:
    """The sum of tensors that all have one shape."""
def AddV2(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x + y`."""
def All(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """Whether every value along `axis` is true. An empty `axis` reduces nothing."""
def Any(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """Whether some value along `axis` is true. An empty `axis` reduces nothing."""
def ArgMax(input: _Any, dimension: _Any, output_type: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The position of the first largest value along `dimension`, or of the first NaN."""
def ArgMin(input: _Any, dimension: _Any, output_type: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The position of the first smallest value along `dimension`, or of the first NaN."""
def AsString(input: _Any, precision: int | None = ..., scientific: bool | None = ..., shortest: bool | None = ..., width: int | None = ..., fill: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Each element as text, as C's `printf` writes it. A bool is 'true' or 'false'."""
def Asin(x: _Any, name: str | None = None) -> _Any:
    """The inverse sine."""
def Asinh(x: _Any, name: str | None = None) -> _Any:
    """The inverse hyperbolic sine."""
def Assert(condition: _Any, data: Sequence[_Any], summarize: int | None = ..., name: str | None = None) -> _Any:
    """Fails unless `condition` is true, and shows up to `summarize` elements of each of `data`."""
def AssignAddVariableOp(resource: _Any, value: _Any, name: str | None = None) -> _Any:
    """Add a value of the same shape, atomically."""
def AssignSubVariableOp(resource: _Any, value: _Any, name: str | None = None) -> _Any:
    """Subtract a value of the same shape, atomically."""
def AssignVariableOp(resource: _Any, value: _Any, validate_shape: bool | None = ..., name: str | None = None) -> _Any:
    """Give a variable a value. With `validate_shape`, it must have the shape of the old one."""
def Atan(x: _Any, name: str | None = None) -> _Any:
    """The inverse tangent."""
def Atan2(y: _Any, x: _Any, name: str | None = None) -> _Any:
    """The angle of point (x, y)."""
def Atanh(x: _Any, name: str | None = None) -> _Any:
    """The inverse hyperbolic tangent."""
def AvgPool(value: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The mean of each window of a batch of images. Padding is left out of the mean."""
def BatchMatMul(x: _Any, y: _Any, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> _Any:
    """Multiply the matrices in the last two axes. The other axes must be equal."""
def BatchMatMulV2(x: _Any, y: _Any, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> _Any:
    """Multiply the matrices in the last two axes. The other axes broadcast."""
def BatchMatMulV3(x: _Any, y: _Any, Tout: DTypeLike, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> _Any:
    """As BatchMatMulV2, after casting both operands to `Tout`."""
def BatchToSpaceND(input: _Any, block_shape: _Any, crops: _Any, name: str | None = None) -> _Any:
    """Interleaves batches into blocks, and crops the result. It undoes SpaceToBatchND."""
def BiasAdd(value: _Any, bias: _Any, data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Adds a vector along the channel axis: the last one, or axis 1 for NCHW."""
def Bincount(arr: _Any, size: _Any, weights: _Any, name: str | None = None) -> _Any:
    """Count each value below `size` in all of `arr`."""
def BitwiseAnd(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x & y`."""
def BitwiseOr(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x | y`."""
def BitwiseXor(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x ^ y`."""
def BroadcastArgs(s0: _Any, s1: _Any, name: str | None = None) -> _Any:
    """The shape to which two shapes broadcast."""
def BroadcastTo(input: _Any, shape: _Any, name: str | None = None) -> _Any:
    """The input repeated to fill a shape, by NumPy's rules of broadcasting."""
def Bucketize(input: _Any, boundaries: Sequence[float], name: str | None = None) -> _Any:
    """For each value, how many of the sorted `boundaries` are at or below it."""
def Case(branch_index: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], branches: Sequence[_Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[_Any]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
def Cast(x: _Any, DstT: DTypeLike, Truncate: bool | None = ..., name: str | None = None) -> _Any:
    """`x` as `DstT`. A float becomes an integer by dropping its fraction."""
def Ceil(x: _Any, name: str | None = None) -> _Any:
    """The smallest whole number that is not below `x`."""
def CheckNumerics(tensor: _Any, message: str | bytes, name: str | None = None) -> _Any:
    """The input, which must hold no NaN or infinity. The error starts with `message`."""
def ClipByValue(t: _Any, clip_value_min: _Any, clip_value_max: _Any, name: str | None = None) -> _Any:
    """`t`, held between two bounds. Each is a scalar or has the shape of `t`."""
def ConcatV2(values: Sequence[_Any], axis: _Any, name: str | None = None) -> _Any:
    """The values joined along an existing axis. Their other sizes must be equal."""
def Const(value: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """A read-only copy of `value`."""
def Conv2D(input: _Any, filter: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """Slide a `[height, width, depth, filters]` filter over a batch of images, without flipping it."""
def Cos(x: _Any, name: str | None = None) -> _Any:
    """The cosine of an angle in radians."""
def Cosh(x: _Any, name: str | None = None) -> _Any:
    """The hyperbolic cosine."""
def Cumprod(x: _Any, axis: _Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> _Any:
    """The running product along `axis`. `exclusive` leaves each element out of its own product, and `reverse` starts from the end."""
def Cumsum(x: _Any, axis: _Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> _Any:
    """The running sum along `axis`. `exclusive` leaves each element out of its own sum, and `reverse` starts from the end."""
def DecodeBase64(input: _Any, name: str | None = None) -> _Any:
    """The bytes that each string of web-safe Base64 stands for. The padding may be left out."""
def DecodeCSV(records: _Any, record_defaults: Sequence[_Any], field_delim: str | bytes | None = ..., use_quote_delim: bool | None = ..., na_value: str | bytes | None = ..., select_cols: Sequence[int] | None = ..., name: str | None = None) -> list[_Any]:
    """Split each string as one CSV record, into a tensor for each column."""
def DecodePaddedRaw(input_bytes: _Any, fixed_length: _Any, out_type: DTypeLike, little_endian: bool | None = ..., name: str | None = None) -> _Any:
    """As `DecodeRaw`, once each string is cut or padded with zeros to `fixed_length` bytes."""
def DecodeRaw(bytes: _Any, out_type: DTypeLike, little_endian: bool | None = ..., name: str | None = None) -> _Any:
    """Read strings of one length as vectors of numbers, along a new last axis."""
def DenseBincount(input: _Any, size: _Any, weights: _Any, binary_output: bool | None = ..., name: str | None = None) -> _Any:
    """Count each value below `size` in a vector, or in each row of a matrix."""
def DenseCountSparseOutput(values: _Any, weights: _Any, binary_output: bool, minlength: int | None = ..., maxlength: int | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """Count each value in a vector, or in each row of a matrix, into an ordered sparse tensor."""
def DenseToDenseSetOperation(set1: _Any, set2: _Any, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """Combine the sets along the last dimension of a dense tensor with those of a dense one."""
def DenseToSparseSetOperation(set1: _Any, set2_indices: _Any, set2_values: _Any, set2_shape: _Any, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """Combine the sets along the last dimension of a dense tensor with those of a sparse one."""
def DepthToSpace(input: _Any, block_size: int, data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Spreads each pixel's channels over a square block of pixels. It undoes SpaceToDepth."""
def DepthwiseConv2dNative(input: _Any, filter: _Any, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """Convolve each channel by itself, with a `[height, width, channels, multiplier]` filter."""
def DisableCopyOnRead(resource: _Any, name: str | None = None) -> _Any:
    """Does nothing, because a read never copies a variable."""
def Div(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x / y`, rounded toward zero for integers."""
def DivNoNan(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x / y`, or 0 where `y` is 0."""
def DynamicPartition(data: _Any, partitions: _Any, num_partitions: int, name: str | None = None) -> list[_Any]:
    """Sends each slice of `data` to the output that `partitions` names, keeping their order."""
def DynamicStitch(indices: Sequence[_Any], data: Sequence[_Any], name: str | None = None) -> _Any:
    """Merges slices, so that `merged[indices[m][i]]` is `data[m][i]`."""
def EditDistance(hypothesis_indices: _Any, hypothesis_values: _Any, hypothesis_shape: _Any, truth_indices: _Any, truth_values: _Any, truth_shape: _Any, normalize: bool | None = ..., name: str | None = None) -> _Any:
    """The number of edits between the sequences along the last dimension of two sparse tensors."""
def Einsum(inputs: Sequence[_Any], equation: str | bytes, name: str | None = None) -> _Any:
    """Sums of products of one or two tensors, by an equation such as `'bij,bjk->bik'`."""
def Elu(features: _Any, name: str | None = None) -> _Any:
    """`exp(x) - 1` below zero, and `x` above."""
def EncodeBase64(input: _Any, pad: bool | None = ..., name: str | None = None) -> _Any:
    """Each string in web-safe Base64. With `pad`, '=' makes its length a multiple of 4."""
def EnsureShape(input: _Any, shape: ShapeLike, name: str | None = None) -> _Any:
    """The input, which must fit `shape`."""
def Equal(x: _Any, y: _Any, incompatible_shape_error: bool | None = ..., name: str | None = None) -> _Any:
    """`x == y`. Without `incompatible_shape_error`, shapes that do not broadcast give the scalar False."""
def Erf(x: _Any, name: str | None = None) -> _Any:
    """The error function."""
def Erfc(x: _Any, name: str | None = None) -> _Any:
    """`1 - erf(x)`, accurate for large `x`."""
def Exp(x: _Any, name: str | None = None) -> _Any:
    """e to the power `x`."""
def ExpandDims(input: _Any, axis: _Any, name: str | None = None) -> _Any:
    """The input with a new axis of size 1, whose place in the result is `axis`."""
def Expm1(x: _Any, name: str | None = None) -> _Any:
    """`exp(x) - 1`, accurate near zero."""
def Fill(dims: _Any, value: _Any, name: str | None = None) -> _Any:
    """A tensor of shape `dims` in which every element is `value`."""
def Fingerprint(data: _Any, method: _Any, name: str | None = None) -> _Any:
    """Eight bytes of fingerprint for each item along the first axis. `method` is 'farmhash64'."""
def Floor(x: _Any, name: str | None = None) -> _Any:
    """The largest whole number that is not above `x`."""
def FloorDiv(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`floor(x / y)`."""
def FloorMod(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """The remainder of FloorDiv, which has the sign of `y`."""
def FusedBatchNorm(x: _Any, scale: _Any, offset: _Any, mean: _Any, variance: _Any, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any, _Any]:
    """`(x - mean) / sqrt(variance + epsilon) * scale + offset`, for each channel."""
def FusedBatchNormV2(x: _Any, scale: _Any, offset: _Any, mean: _Any, variance: _Any, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any, _Any]:
    """As FusedBatchNorm, but `x` may be float16."""
def FusedBatchNormV3(x: _Any, scale: _Any, offset: _Any, mean: _Any, variance: _Any, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any, _Any, _Any]:
    """As FusedBatchNormV2, with a sixth output that is always 0."""
def Gather(params: _Any, indices: _Any, validate_indices: bool | None = ..., name: str | None = None) -> _Any:
    """The rows of `params` at `indices`, which are checked whatever `validate_indices` says."""
def GatherNd(params: _Any, indices: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The slices of `params` at the coordinates that lie along the last axis of `indices`."""
def GatherV2(params: _Any, indices: _Any, axis: _Any, batch_dims: int | None = ..., name: str | None = None) -> _Any:
    """The slices of `params` at `indices` along an axis. A negative index is an error."""
def Greater(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x > y`."""
def GreaterEqual(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x >= y`."""
def HashTableV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., name: str | None = None) -> _Any:
    """The handle of a table that is filled once. It is named as by VarHandleOp."""
def Identity(input: _Any, name: str | None = None) -> _Any:
    """The input, unchanged."""
def IdentityN(input: Sequence[_Any], name: str | None = None) -> list[_Any]:
    """A list of inputs, unchanged."""
def If(cond: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], then_branch: _Any, else_branch: _Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[_Any]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
def InitializeTableFromTextFileV2(table_handle: _Any, filename: _Any, key_index: int, value_index: int, vocab_size: int | None = ..., delimiter: str | bytes | None = ..., offset: int | None = ..., name: str | None = None) -> _Any:
    """Fill a table with an entry for each line. It runs only while a SavedModel loads."""
def InitializeTableV2(table_handle: _Any, keys: _Any, values: _Any, name: str | None = None) -> _Any:
    """Make these all of a table's entries."""
def Inv(x: _Any, name: str | None = None) -> _Any:
    """An old name for Reciprocal."""
def Invert(x: _Any, name: str | None = None) -> _Any:
    """Flips every bit."""
def IsFinite(x: _Any, name: str | None = None) -> _Any:
    """Whether `x` is neither infinite nor NaN."""
def IsInf(x: _Any, name: str | None = None) -> _Any:
    """Whether `x` is infinite."""
def IsNan(x: _Any, name: str | None = None) -> _Any:
    """Whether `x` is NaN."""
def LeakyRelu(features: _Any, alpha: float | None = ..., name: str | None = None) -> _Any:
    """`x` above zero, and `alpha * x` below."""
def LeftShift(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x << y`, with `y` held to 0..bits-1."""
def Less(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x < y`."""
def LessEqual(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x <= y`."""
def ListDiff(x: _Any, y: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The elements of the vector `x` that are not in the vector `y`, and their positions in `x`."""
def Log(x: _Any, name: str | None = None) -> _Any:
    """The natural logarithm."""
def Log1p(x: _Any, name: str | None = None) -> _Any:
    """`log(1 + x)`, accurate near zero."""
def LogSoftmax(logits: _Any, name: str | None = None) -> _Any:
    """The logarithm of Softmax, which stays exact where Softmax would round to 0."""
def LogicalAnd(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x and y`."""
def LogicalNot(x: _Any, name: str | None = None) -> _Any:
    """`not x`."""
def LogicalOr(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x or y`."""
def LookupTableExportV2(table_handle: _Any, Tkeys: DTypeLike, Tvalues: DTypeLike, name: str | None = None) -> tuple[_Any, _Any]:
    """All of a table's keys and values, in no fixed order."""
def LookupTableFindV2(table_handle: _Any, keys: _Any, default_value: _Any, name: str | None = None) -> _Any:
    """The value of each key, or else `default_value`, which is one value or one for each key."""
def LookupTableImportV2(table_handle: _Any, keys: _Any, values: _Any, name: str | None = None) -> _Any:
    """Make these all of a table's entries."""
def LookupTableInsertV2(table_handle: _Any, keys: _Any, values: _Any, name: str | None = None) -> _Any:
    """Add or replace entries of a mutable table. Of repeated keys the last wins."""
def LookupTableRemoveV2(table_handle: _Any, keys: _Any, name: str | None = None) -> _Any:
    """Remove keys from a mutable table. Those that it does not have are ignored."""
def LookupTableSizeV2(table_handle: _Any, name: str | None = None) -> _Any:
    """The number of keys in a table."""
def LowerBound(sorted_inputs: _Any, values: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """For each value, the first place in its row of `sorted_inputs` where it could go."""
def MatMul(a: _Any, b: _Any, transpose_a: bool | None = ..., transpose_b: bool | None = ..., grad_a: bool | None = ..., grad_b: bool | None = ..., name: str | None = None) -> _Any:
    """The product of two matrices, either of which may be transposed first."""
def MatrixBandPart(input: _Any, num_lower: _Any, num_upper: _Any, name: str | None = None) -> _Any:
    """Each matrix with zeros outside a band of diagonals. A negative count keeps a whole side."""
def Max(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The largest value along `axis`; of no values, the dtype's lowest. An empty `axis` reduces nothing."""
def MaxPool(input: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The largest value in each window of a batch of images. Padding never wins."""
def Maximum(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """The larger; NaN if either is NaN."""
def Mean(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The mean along `axis`. That of integers is rounded toward zero. An empty `axis` reduces nothing."""
def Min(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The smallest value along `axis`; of no values, the dtype's highest. An empty `axis` reduces nothing."""
def Minimum(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """The smaller; NaN if either is NaN."""
def MirrorPad(input: _Any, paddings: _Any, mode: str | bytes, name: str | None = None) -> _Any:
    """The input in a border that mirrors it. SYMMETRIC repeats the edge, and REFLECT does not."""
def Mod(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """The remainder of TruncateDiv, which has the sign of `x`."""
def Mul(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x * y`."""
def MulNoNan(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x * y`, or 0 where `y` is 0."""
def MutableDenseHashTableV2(empty_key: _Any, deleted_key: _Any, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., value_shape: ShapeLike | None = ..., initial_num_buckets: int | None = ..., max_load_factor: float | None = ..., name: str | None = None) -> _Any:
    """As MutableHashTableOfTensorsV2, with two scalars that cannot be keys."""
def MutableHashTableOfTensorsV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., value_shape: ShapeLike | None = ..., name: str | None = None) -> _Any:
    """The handle of a table that may change, with arrays as values. It is named as by VarHandleOp."""
def MutableHashTableV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., name: str | None = None) -> _Any:
    """The handle of a table that starts empty and may change. It is named as by VarHandleOp."""
def Neg(x: _Any, name: str | None = None) -> _Any:
    """`-x`."""
def NoOp(name: str | None = None) -> _Any:
    """Does nothing. It gathers control inputs under one name."""
def NotEqual(x: _Any, y: _Any, incompatible_shape_error: bool | None = ..., name: str | None = None) -> _Any:
    """`x != y`. Without `incompatible_shape_error`, shapes that do not broadcast give the scalar True."""
def OneHot(indices: _Any, depth: _Any, on_value: _Any, off_value: _Any, axis: int | None = ..., name: str | None = None) -> _Any:
    """A new axis of size `depth` that holds `on_value` at each index and `off_value` elsewhere."""
def OnesLike(x: _Any, name: str | None = None) -> _Any:
    """Ones with the shape and dtype of `x`."""
def OptionalFromValue(components: Sequence[_Any], name: str | None = None) -> _Any:
    """An optional that holds a copy of `components`."""
def OptionalNone(name: str | None = None) -> _Any:
    """An optional that holds nothing."""
def Pack(values: Sequence[_Any], axis: int | None = ..., name: str | None = None) -> _Any:
    """Values of one shape, stacked along a new axis."""
def Pad(input: _Any, paddings: _Any, name: str | None = None) -> _Any:
    """The input in a border of zeros. `paddings[i]` is its width before and after axis `i`."""
def PadV2(input: _Any, paddings: _Any, constant_values: _Any, name: str | None = None) -> _Any:
    """The input in a border of one value. `paddings[i]` is its width before and after axis `i`."""
def ParallelDynamicStitch(indices: Sequence[_Any], data: Sequence[_Any], name: str | None = None) -> _Any:
    """The same as DynamicStitch. TensorFlow leaves the result of repeated indices open."""
def ParseExample(serialized: _Any, names: _Any, sparse_keys: Sequence[_Any], dense_keys: Sequence[_Any], dense_defaults: Sequence[_Any], sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[list[_Any], list[_Any], list[_Any], list[_Any]]:
    """As `ParseExampleV2` for a vector, with a tensor for each key and no ragged features."""
def ParseExampleV2(serialized: _Any, names: _Any, sparse_keys: _Any, dense_keys: _Any, ragged_keys: _Any, dense_defaults: Sequence[_Any], num_sparse: int, sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], ragged_value_types: Sequence[DTypeLike], ragged_split_types: Sequence[DTypeLike], name: str | None = None) -> tuple[list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any]]:
    """Parse a serialized tf.Example, or a vector of them, into tensors for each feature."""
def ParseSequenceExample(serialized: _Any, debug_name: _Any, context_dense_defaults: Sequence[_Any], feature_list_dense_missing_assumed_empty: Sequence[str | bytes], context_sparse_keys: Sequence[str | bytes], context_dense_keys: Sequence[str | bytes], feature_list_sparse_keys: Sequence[str | bytes], feature_list_dense_keys: Sequence[str | bytes], Ncontext_sparse: int | None = ..., context_sparse_types: Sequence[DTypeLike] | None = ..., Ncontext_dense: int | None = ..., context_dense_shapes: Sequence[ShapeLike] | None = ..., Nfeature_list_sparse: int | None = ..., feature_list_sparse_types: Sequence[DTypeLike] | None = ..., Nfeature_list_dense: int | None = ..., feature_list_dense_types: Sequence[DTypeLike] | None = ..., feature_list_dense_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> tuple[list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any]]:
    """As `ParseSequenceExampleV2` for a vector, with the keys in attrs and no ragged features."""
def ParseSequenceExampleV2(serialized: _Any, debug_name: _Any, context_sparse_keys: _Any, context_dense_keys: _Any, context_ragged_keys: _Any, feature_list_sparse_keys: _Any, feature_list_dense_keys: _Any, feature_list_ragged_keys: _Any, feature_list_dense_missing_assumed_empty: _Any, context_dense_defaults: Sequence[_Any], Ncontext_sparse: int | None = ..., context_sparse_types: Sequence[DTypeLike] | None = ..., context_dense_shapes: Sequence[ShapeLike] | None = ..., context_ragged_value_types: Sequence[DTypeLike] | None = ..., context_ragged_split_types: Sequence[DTypeLike] | None = ..., Nfeature_list_sparse: int | None = ..., feature_list_sparse_types: Sequence[DTypeLike] | None = ..., Nfeature_list_dense: int | None = ..., feature_list_dense_types: Sequence[DTypeLike] | None = ..., feature_list_dense_shapes: Sequence[ShapeLike] | None = ..., feature_list_ragged_value_types: Sequence[DTypeLike] | None = ..., feature_list_ragged_split_types: Sequence[DTypeLike] | None = ..., name: str | None = None) -> tuple[list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any]]:
    """Parse a serialized tf.SequenceExample, or a vector of them."""
def ParseSingleExample(serialized: _Any, dense_defaults: Sequence[_Any], sparse_keys: Sequence[str | bytes], num_sparse: int, sparse_types: Sequence[DTypeLike], dense_keys: Sequence[str | bytes], dense_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[list[_Any], list[_Any], list[_Any], list[_Any]]:
    """As `ParseExampleV2` for one example, with the keys in attrs and no ragged features."""
def ParseSingleSequenceExample(serialized: _Any, feature_list_dense_missing_assumed_empty: _Any, context_sparse_keys: Sequence[_Any], context_dense_keys: Sequence[_Any], feature_list_sparse_keys: Sequence[_Any], feature_list_dense_keys: Sequence[_Any], context_dense_defaults: Sequence[_Any], debug_name: _Any, context_sparse_types: Sequence[DTypeLike] | None = ..., context_dense_shapes: Sequence[ShapeLike] | None = ..., feature_list_sparse_types: Sequence[DTypeLike] | None = ..., feature_list_dense_types: Sequence[DTypeLike] | None = ..., feature_list_dense_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> tuple[list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any], list[_Any]]:
    """As `ParseSequenceExample` for one example, with a tensor for each key and no lengths."""
def ParseTensor(serialized: _Any, out_type: DTypeLike, name: str | None = None) -> _Any:
    """Read a serialized TensorProto, as `tf.io.serialize_tensor` writes it."""
def PartitionedCall(args: Sequence[_Any], Tout: Sequence[DTypeLike], f: _Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[_Any]:
    """Call the function `f`."""
def Placeholder(dtype: DTypeLike, shape: ShapeLike | None = ..., name: str | None = None) -> _Any:
    """An input, which must be fed in every run that needs it."""
def PlaceholderWithDefault(input: _Any, shape: ShapeLike, name: str | None = None) -> _Any:
    """An input that has the value of `input` when it is not fed."""
def Pow(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x` to the power `y`."""
def PreventGradient(input: _Any, message: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The input, unchanged. headrace computes no gradients, so `message` is never shown."""
def Prod(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The product along `axis`, in the input's dtype. An empty `axis` reduces nothing."""
def RaggedBincount(splits: _Any, values: _Any, size: _Any, weights: _Any, binary_output: bool | None = ..., name: str | None = None) -> _Any:
    """As DenseBincount, for each row of a ragged matrix."""
def RaggedCountSparseOutput(splits: _Any, values: _Any, weights: _Any, binary_output: bool, minlength: int | None = ..., maxlength: int | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """As DenseCountSparseOutput, for each row of a ragged matrix."""
def RaggedCross(ragged_values: Sequence[_Any], ragged_row_splits: Sequence[_Any], sparse_indices: Sequence[_Any], sparse_values: Sequence[_Any], sparse_shape: Sequence[_Any], dense_inputs: Sequence[_Any], input_order: str | bytes, hashed_output: bool, num_buckets: int, hash_key: int, out_values_type: DTypeLike, out_row_splits_type: DTypeLike, name: str | None = None) -> tuple[_Any, _Any]:
    """As SparseCross, for ragged matrices too, and with a ragged result."""
def RaggedFillEmptyRows(value_rowids: _Any, values: _Any, nrows: _Any, default_value: _Any, name: str | None = None) -> tuple[_Any, _Any, _Any, _Any]:
    """Put `default_value` in each empty row. The outputs are those of SparseFillEmptyRows."""
def RaggedGather(params_nested_splits: Sequence[_Any], params_dense_values: _Any, indices: _Any, OUTPUT_RAGGED_RANK: int, name: str | None = None) -> tuple[list[_Any], _Any]:
    """The rows of a ragged tensor at `indices`, whose dimensions replace its first."""
def RaggedRange(starts: _Any, limits: _Any, deltas: _Any, Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """A row for each range from a start up to its limit. A scalar input serves every row."""
def RaggedTensorFromVariant(encoded_ragged: _Any, input_ragged_rank: int, output_ragged_rank: int, Tvalues: DTypeLike, Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[list[_Any], _Any]:
    """The ragged tensors in a variant tensor, as one whose outer dimensions are that tensor's."""
def RaggedTensorToSparse(rt_nested_splits: Sequence[_Any], rt_dense_values: _Any, name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """A ragged tensor as a sparse one. Its row splits are given from the outermost in."""
def RaggedTensorToTensor(shape: _Any, values: _Any, default_value: _Any, row_partition_tensors: Sequence[_Any], row_partition_types: Sequence[str | bytes], name: str | None = None) -> _Any:
    """A ragged tensor as a dense one, with its rows cut or padded to `shape`."""
def RaggedTensorToVariant(rt_nested_splits: Sequence[_Any], rt_dense_values: _Any, batched_input: bool, name: str | None = None) -> _Any:
    """A ragged tensor as a variant scalar, or if `batched_input`, as a vector of its rows."""
def RandomStandardNormal(shape: _Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> _Any:
    """Normal numbers with mean 0 and variance 1. Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
def RandomUniform(shape: _Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> _Any:
    """Numbers drawn evenly from [0, 1). Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
def Range(start: _Any, limit: _Any, delta: _Any, name: str | None = None) -> _Any:
    """The numbers from `start` towards `limit`, which is left out, in steps of `delta`."""
def Rank(input: _Any, name: str | None = None) -> _Any:
    """The number of axes of the input."""
def ReadCSV(paths: Sequence[str | bytes], output_types: Sequence[DTypeLike], batch_size: int, stack: bool | None = ..., complete: bool | None = ..., inferred: bool | None = ..., header: str | bytes | None = ..., names: Sequence[str | bytes] | None = ..., skip_rows: int | None = ..., delimiter: str | bytes | None = ..., skip_spaces: str | bytes | None = ..., quoting: bool | None = ..., decimal: str | bytes | None = ..., thousands: str | bytes | None = ..., missing: Sequence[str | bytes] | None = ..., encoding: str | bytes | None = ..., max_record_bytes: int | None = ..., name: str | None = None, **more: _Any) -> list[_Any]:
    """The next batch of rows from CSV files, or `OutOfRangeError` after the last."""
def ReadTFRecord(paths: Sequence[str | bytes], batch_size: int, name: str | None = None) -> _Any:
    """The next batch of records from TFRecord files, or `OutOfRangeError` after the last."""
def ReadVariableOp(resource: _Any, dtype: DTypeLike, name: str | None = None) -> _Any:
    """A variable's value. Later assignments do not change the result."""
def RealDiv(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x / y`."""
def Reciprocal(x: _Any, name: str | None = None) -> _Any:
    """`1 / x`."""
def ReduceJoin(inputs: _Any, reduction_indices: _Any, keep_dims: bool | None = ..., separator: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Join strings along some axes, one after another in the order in which they are given."""
def RegexFullMatch(input: _Any, pattern: _Any, name: str | None = None) -> _Any:
    """As StaticRegexFullMatch, with the pattern as a scalar input."""
def RegexReplace(input: _Any, pattern: _Any, rewrite: _Any, replace_global: bool | None = ..., name: str | None = None) -> _Any:
    """As StaticRegexReplace, with the pattern and the rewrite as scalar inputs."""
def Relu(features: _Any, name: str | None = None) -> _Any:
    """`max(x, 0)`."""
def Relu6(features: _Any, name: str | None = None) -> _Any:
    """`min(max(x, 0), 6)`."""
def Reshape(tensor: _Any, shape: _Any, name: str | None = None) -> _Any:
    """The same elements in another shape. One size may be -1, which stands for what is left."""
def ResourceGather(resource: _Any, indices: _Any, dtype: DTypeLike, batch_dims: int | None = ..., validate_indices: bool | None = ..., name: str | None = None) -> _Any:
    """As GatherV2 of a variable, along the first axis after the `batch_dims` batch axes."""
def ResourceGatherNd(resource: _Any, indices: _Any, dtype: DTypeLike, name: str | None = None) -> _Any:
    """As GatherNd of a variable."""
def ResourceScatterAdd(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> _Any:
    """Add `updates` to a variable's rows at `indices`. Repeated indices add up."""
def ResourceScatterDiv(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> _Any:
    """Divide a variable's rows at `indices` by `updates`, rounding integers toward zero."""
def ResourceScatterMax(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> _Any:
    """Raise a variable's rows at `indices` to `updates`, where those are larger."""
def ResourceScatterMin(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> _Any:
    """Lower a variable's rows at `indices` to `updates`, where those are smaller."""
def ResourceScatterMul(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> _Any:
    """Multiply a variable's rows at `indices` by `updates`."""
def ResourceScatterNdAdd(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Add `updates` to a variable's slices at the coordinates in `indices`. Repeated indices add up."""
def ResourceScatterNdMax(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Raise a variable's slices at the coordinates in `indices` to `updates`, where those are larger."""
def ResourceScatterNdMin(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Lower a variable's slices at the coordinates in `indices` to `updates`, where those are smaller."""
def ResourceScatterNdSub(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Subtract `updates` from a variable's slices at the coordinates in `indices`. Repeated indices add up."""
def ResourceScatterNdUpdate(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Replace a variable's slices at the coordinates in `indices` with `updates`. Of repeated indices the last wins."""
def ResourceScatterSub(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> _Any:
    """Subtract `updates` from a variable's rows at `indices`. Repeated indices add up."""
def ResourceScatterUpdate(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> _Any:
    """Replace a variable's rows at `indices` with `updates`. Of repeated indices the last wins."""
def ResourceStridedSliceAssign(ref: _Any, begin: _Any, end: _Any, strides: _Any, value: _Any, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> _Any:
    """Broadcast `value` to the part of a variable that StridedSlice would give."""
def RestoreV2(prefix: _Any, tensor_names: _Any, shape_and_slices: _Any, dtypes: Sequence[DTypeLike], name: str | None = None) -> list[_Any]:
    """Tensors from the checkpoint `prefix`. It runs only while a SavedModel loads, in its folder."""
def ReverseV2(tensor: _Any, axis: _Any, name: str | None = None) -> _Any:
    """The input in reverse order along each of the given axes."""
def RightShift(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x >> y`, with `y` held to 0..bits-1."""
def Rint(x: _Any, name: str | None = None) -> _Any:
    """The nearest whole number; a half goes to the even one."""
def RngReadAndSkip(resource: _Any, alg: _Any, delta: _Any, name: str | None = None) -> _Any:
    """The counter and key of a Philox generator, which then skips `delta` random numbers."""
def Roll(input: _Any, shift: _Any, axis: _Any, name: str | None = None) -> _Any:
    """The input moved by `shift[i]` along each `axis[i]`. What leaves one end enters the other."""
def Round(x: _Any, name: str | None = None) -> _Any:
    """As Rint, and integers stay."""
def Rsqrt(x: _Any, name: str | None = None) -> _Any:
    """`1 / sqrt(x)`."""
def ScatterNd(indices: _Any, updates: _Any, shape: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Zeros of the given shape, with `updates` added at `indices`. Repeated indices add up."""
def SegmentMax(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The maximum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentMean(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The mean of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentMin(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The minimum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentProd(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The product of the rows that share an id. The ids are sorted, and one that is skipped gives 1."""
def SegmentSum(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The sum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def Select(condition: _Any, x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x` where `condition` holds and `y` elsewhere. A vector condition picks whole rows."""
def SelectV2(condition: _Any, t: _Any, e: _Any, name: str | None = None) -> _Any:
    """`t` where `condition` holds and `e` elsewhere. All three broadcast."""
def Selu(features: _Any, name: str | None = None) -> _Any:
    """Elu, scaled so that it keeps a unit variance."""
def SetSize(set_indices: _Any, set_values: _Any, set_shape: _Any, validate_indices: bool | None = ..., name: str | None = None) -> _Any:
    """The number of distinct values along the last dimension of a sparse tensor."""
def Shape(input: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The size of each axis of the input, as a vector."""
def ShapeN(input: Sequence[_Any], out_type: DTypeLike | None = ..., name: str | None = None) -> list[_Any]:
    """The shape of each of a list of inputs."""
def Sigmoid(x: _Any, name: str | None = None) -> _Any:
    """`1 / (1 + exp(-x))`."""
def Sign(x: _Any, name: str | None = None) -> _Any:
    """-1, 0 or 1, and NaN for NaN."""
def Sin(x: _Any, name: str | None = None) -> _Any:
    """The sine of an angle in radians."""
def Sinh(x: _Any, name: str | None = None) -> _Any:
    """The hyperbolic sine."""
def Size(input: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The number of elements of the input."""
def Slice(input: _Any, begin: _Any, size: _Any, name: str | None = None) -> _Any:
    """The block that starts at `begin` and has shape `size`. A size of -1 reaches to the end."""
def Snapshot(input: _Any, name: str | None = None) -> _Any:
    """A copy of the input."""
def Softmax(logits: _Any, name: str | None = None) -> _Any:
    """`exp(logits)`, scaled to sum to 1 along the last axis. Large logits do not overflow."""
def Softplus(features: _Any, name: str | None = None) -> _Any:
    """`log(1 + exp(x))`, without overflow."""
def Softsign(features: _Any, name: str | None = None) -> _Any:
    """`x / (1 + abs(x))`."""
def SpaceToBatchND(input: _Any, block_shape: _Any, paddings: _Any, name: str | None = None) -> _Any:
    """Pads the axes after the first with zeros, and makes a batch of each position in a block."""
def SpaceToDepth(input: _Any, block_size: int, data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Moves each square block of an image's pixels into the channels of one pixel."""
def SparseAdd(a_indices: _Any, a_values: _Any, a_shape: _Any, b_indices: _Any, b_values: _Any, b_shape: _Any, thresh: _Any, name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """The sum of two sparse tensors. Where both store a value, a sum below `thresh` is left out."""
def SparseBincount(indices: _Any, values: _Any, dense_shape: _Any, size: _Any, weights: _Any, binary_output: bool | None = ..., name: str | None = None) -> _Any:
    """As DenseBincount, for the stored values of a sparse vector or matrix."""
def SparseConcat(indices: Sequence[_Any], values: Sequence[_Any], shapes: Sequence[_Any], concat_dim: int, name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """Join sparse tensors along a dimension. The result is in row-major order."""
def SparseCountSparseOutput(indices: _Any, values: _Any, dense_shape: _Any, weights: _Any, binary_output: bool, minlength: int | None = ..., maxlength: int | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """As DenseCountSparseOutput, for the stored values of a sparse vector or matrix."""
def SparseCross(indices: Sequence[_Any], values: Sequence[_Any], shapes: Sequence[_Any], dense_inputs: Sequence[_Any], hashed_output: bool, num_buckets: int, hash_key: int, out_type: DTypeLike, internal_type: DTypeLike, name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """Cross the rows of sparse and then dense matrices. The entries must be sorted by row."""
def SparseCrossHashed(indices: Sequence[_Any], values: Sequence[_Any], shapes: Sequence[_Any], dense_inputs: Sequence[_Any], num_buckets: _Any, strong_hash: _Any, salt: _Any, name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """As a hashed SparseCross with no seed. `strong_hash` uses SipHash, keyed by `salt`."""
def SparseCrossV2(indices: Sequence[_Any], values: Sequence[_Any], shapes: Sequence[_Any], dense_inputs: Sequence[_Any], sep: _Any, name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """As SparseCross, with the values of each cross joined by `sep`."""
def SparseDenseCwiseAdd(sp_indices: _Any, sp_values: _Any, sp_shape: _Any, dense: _Any, name: str | None = None) -> _Any:
    """Each stored value plus the element of `dense`, which broadcasts to the dense shape."""
def SparseDenseCwiseDiv(sp_indices: _Any, sp_values: _Any, sp_shape: _Any, dense: _Any, name: str | None = None) -> _Any:
    """Each stored value divided by the element of `dense`, which broadcasts to the dense shape."""
def SparseDenseCwiseMul(sp_indices: _Any, sp_values: _Any, sp_shape: _Any, dense: _Any, name: str | None = None) -> _Any:
    """Each stored value times the element of `dense`, which broadcasts to the dense shape."""
def SparseFillEmptyRows(indices: _Any, values: _Any, dense_shape: _Any, default_value: _Any, name: str | None = None) -> tuple[_Any, _Any, _Any, _Any]:
    """Put `default_value` at the start of each row that has no entry."""
def SparseReduceMax(input_indices: _Any, input_values: _Any, input_shape: _Any, reduction_axes: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The maximum of the stored values along some axes, and 0 where there are none."""
def SparseReduceMaxSparse(input_indices: _Any, input_values: _Any, input_shape: _Any, reduction_axes: _Any, keep_dims: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """The maximum of the stored values along some axes, as an ordered sparse tensor."""
def SparseReduceSum(input_indices: _Any, input_values: _Any, input_shape: _Any, reduction_axes: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The sum of the stored values along some axes, and 0 where there are none."""
def SparseReduceSumSparse(input_indices: _Any, input_values: _Any, input_shape: _Any, reduction_axes: _Any, keep_dims: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """The sum of the stored values along some axes, as an ordered sparse tensor."""
def SparseReorder(input_indices: _Any, input_values: _Any, input_shape: _Any, name: str | None = None) -> tuple[_Any, _Any]:
    """Sort the entries into row-major order. Those with equal indices keep their order."""
def SparseReshape(input_indices: _Any, input_shape: _Any, new_shape: _Any, name: str | None = None) -> tuple[_Any, _Any]:
    """The indices that the entries have in a new dense shape, in which one size may be -1."""
def SparseSegmentMean(data: _Any, indices: _Any, segment_ids: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> _Any:
    """The mean of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentMeanWithNumSegments(data: _Any, indices: _Any, segment_ids: _Any, num_segments: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> _Any:
    """The mean of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentSqrtN(data: _Any, indices: _Any, segment_ids: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> _Any:
    """The sum, over the square root of their number, of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentSqrtNWithNumSegments(data: _Any, indices: _Any, segment_ids: _Any, num_segments: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> _Any:
    """The sum, over the square root of their number, of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentSum(data: _Any, indices: _Any, segment_ids: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> _Any:
    """The sum of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSegmentSumWithNumSegments(data: _Any, indices: _Any, segment_ids: _Any, num_segments: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> _Any:
    """The sum of the rows `data[indices]` that share an id, with no gathered copy."""
def SparseSlice(indices: _Any, values: _Any, shape: _Any, start: _Any, size: _Any, name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """The entries in a box of `size` from `start`. The box is cut off where the tensor ends."""
def SparseSoftmax(sp_indices: _Any, sp_values: _Any, sp_shape: _Any, name: str | None = None) -> _Any:
    """The softmax of the stored values along the last dimension, one result for each entry."""
def SparseSparseMaximum(a_indices: _Any, a_values: _Any, a_shape: _Any, b_indices: _Any, b_values: _Any, b_shape: _Any, name: str | None = None) -> tuple[_Any, _Any]:
    """The maximum of two sparse tensors, at each index where either stores a value."""
def SparseSparseMinimum(a_indices: _Any, a_values: _Any, a_shape: _Any, b_indices: _Any, b_values: _Any, b_shape: _Any, name: str | None = None) -> tuple[_Any, _Any]:
    """The minimum of two sparse tensors, at each index where either stores a value."""
def SparseSplit(split_dim: _Any, indices: _Any, values: _Any, shape: _Any, num_split: int, name: str | None = None) -> tuple[list[_Any], list[_Any], list[_Any]]:
    """Cut a sparse tensor into parts along a dimension. The first ones take any remainder."""
def SparseTensorDenseAdd(a_indices: _Any, a_values: _Any, a_shape: _Any, b: _Any, name: str | None = None) -> _Any:
    """The sum of a sparse tensor and a dense one. Entries with equal indices add up."""
def SparseTensorDenseMatMul(a_indices: _Any, a_values: _Any, a_shape: _Any, b: _Any, adjoint_a: bool | None = ..., adjoint_b: bool | None = ..., name: str | None = None) -> _Any:
    """The product of a sparse matrix and a dense one. Entries with equal indices add up."""
def SparseToDense(sparse_indices: _Any, output_shape: _Any, sparse_values: _Any, default_value: _Any, validate_indices: bool | None = ..., name: str | None = None) -> _Any:
    """An array with `sparse_values` at `sparse_indices`, and `default_value` elsewhere."""
def SparseToSparseSetOperation(set1_indices: _Any, set1_values: _Any, set1_shape: _Any, set2_indices: _Any, set2_values: _Any, set2_shape: _Any, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """Combine the sets along the last dimension of a sparse tensor with those of a sparse one."""
def Split(axis: _Any, value: _Any, num_split: int, name: str | None = None) -> list[_Any]:
    """A value cut along an axis into `num_split` pieces of equal size."""
def SplitV(value: _Any, size_splits: _Any, axis: _Any, num_split: int, name: str | None = None) -> list[_Any]:
    """A value cut along an axis into pieces of the given sizes. One may be -1, for the rest."""
def Sqrt(x: _Any, name: str | None = None) -> _Any:
    """The square root."""
def Square(x: _Any, name: str | None = None) -> _Any:
    """`x * x`."""
def SquaredDifference(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`(x - y) ** 2`."""
def Squeeze(input: _Any, axis: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """The input without the given axes of size 1, or without all such axes if none is given."""
def StatefulPartitionedCall(args: Sequence[_Any], Tout: Sequence[DTypeLike], f: _Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[_Any]:
    """Call the function `f`."""
def StatelessCase(branch_index: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], branches: Sequence[_Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[_Any]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
def StatelessIf(cond: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], then_branch: _Any, else_branch: _Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[_Any]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
def StatelessWhile(input: Sequence[_Any], cond: _Any, body: _Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[_Any]:
    """Replace the inputs with `body(*inputs)` for as long as `cond(*inputs)` is true."""
def StaticRegexFullMatch(input: _Any, pattern: str | bytes, name: str | None = None) -> _Any:
    """Whether `pattern`, in RE2's syntax, matches the whole of each string."""
def StaticRegexReplace(input: _Any, pattern: str | bytes, rewrite: str | bytes, replace_global: bool | None = ..., name: str | None = None) -> _Any:
    """Replace each match of `pattern`, or only the first, with `rewrite`."""
def StaticTableLookup(keys: _Any, default_value: _Any, table_keys: _Any, table_values: _Any, name: str | None = None) -> _Any:
    """As LookupTableFindV2, in the table with the vector `table_keys` and a value for each key."""
def StopGradient(input: _Any, name: str | None = None) -> _Any:
    """The input, unchanged. headrace computes no gradients."""
def StridedSlice(input: _Any, begin: _Any, end: _Any, strides: _Any, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> _Any:
    """The input indexed as in NumPy, where entry `i` is `begin[i]:end[i]:strides[i]`."""
def StringFormat(inputs: Sequence[_Any], template: str | bytes | None = ..., placeholder: str | bytes | None = ..., summarize: int | None = ..., name: str | None = None) -> _Any:
    """`template`, with a summary of the next input in place of each `placeholder`."""
def StringJoin(inputs: Sequence[_Any], separator: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Join tensors of one shape, place by place. A scalar is used in every place."""
def StringLength(input: _Any, unit: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The length of each string, in bytes or in UTF-8 characters."""
def StringLower(input: _Any, encoding: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Change ASCII letters to lower case, or all letters if `encoding` is 'utf-8'."""
def StringNGrams(data: _Any, data_splits: _Any, separator: str | bytes, ngram_widths: Sequence[int], left_pad: str | bytes, right_pad: str | bytes, pad_width: int, preserve_short_sequences: bool, name: str | None = None) -> tuple[_Any, _Any]:
    """The n-grams of each row of a ragged matrix of words: all of one width, then of the next."""
def StringSplit(input: _Any, delimiter: _Any, skip_empty: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """Split each string of a vector at every byte that is in `delimiter`, giving a sparse matrix."""
def StringSplitV2(input: _Any, sep: _Any, maxsplit: int | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """Split each string of a vector, giving a sparse matrix with one row for each."""
def StringStrip(input: _Any, name: str | None = None) -> _Any:
    """Remove ASCII white space from both ends of each string."""
def StringToHashBucket(string_tensor: _Any, num_buckets: int, name: str | None = None) -> _Any:
    """TensorFlow's older hash of each string, a 64-bit MurmurHash, modulo `num_buckets`."""
def StringToHashBucketFast(input: _Any, num_buckets: int, name: str | None = None) -> _Any:
    """FarmHash's 64-bit fingerprint of each string, modulo `num_buckets`. It never changes."""
def StringToHashBucketStrong(input: _Any, num_buckets: int, key: Sequence[int], name: str | None = None) -> _Any:
    """SipHash-2-4 of each string, keyed by the two integers of `key`, modulo `num_buckets`."""
def StringToNumber(string_tensor: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Read each string as a number."""
def StringUpper(input: _Any, encoding: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Change ASCII letters to upper case, or all letters if `encoding` is 'utf-8'."""
def Sub(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x - y`."""
def Substr(input: _Any, pos: _Any, len: _Any, unit: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Up to `len` units of each string, from `pos` on."""
def Sum(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The sum along `axis`, in the input's dtype. An empty `axis` reduces nothing."""
def Tan(x: _Any, name: str | None = None) -> _Any:
    """The tangent of an angle in radians."""
def Tanh(x: _Any, name: str | None = None) -> _Any:
    """The hyperbolic tangent."""
def TensorListFromTensor(tensor: _Any, element_shape: _Any, name: str | None = None) -> _Any:
    """A list of the rows of `tensor`."""
def TensorListGetItem(input_handle: _Any, index: _Any, element_shape: _Any, element_dtype: DTypeLike, name: str | None = None) -> _Any:
    """The element at `index`, which must fit `element_shape`."""
def TensorListLength(input_handle: _Any, name: str | None = None) -> _Any:
    """The number of elements in a list."""
def TensorListReserve(element_shape: _Any, num_elements: _Any, element_dtype: DTypeLike, name: str | None = None) -> _Any:
    """A list of `num_elements` elements that are not set yet, and so read as zeros."""
def TensorListSetItem(input_handle: _Any, index: _Any, item: _Any, resize_if_index_out_of_bounds: bool | None = ..., name: str | None = None) -> _Any:
    """A list like the given one, but with `item` at `index`."""
def TensorListStack(input_handle: _Any, element_shape: _Any, element_dtype: DTypeLike, num_elements: int | None = ..., name: str | None = None) -> _Any:
    """The elements, which must have one shape, as the rows of a tensor."""
def TensorScatterUpdate(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """A copy of `tensor` with `updates` written at `indices`. Of repeated indices the last wins."""
def Tile(input: _Any, multiples: _Any, name: str | None = None) -> _Any:
    """The input repeated `multiples[i]` times along each axis `i`."""
def TopKV2(input: _Any, k: _Any, sorted: bool | None = ..., index_type: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The `k` largest values along the last axis, largest first, and their positions."""
def Transpose(x: _Any, perm: _Any, name: str | None = None) -> _Any:
    """The input with its axes reordered: axis `i` of the result is axis `perm[i]` of `x`."""
def TruncateDiv(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x / y`, rounded toward zero."""
def TruncateMod(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """The remainder of TruncateDiv, which has the sign of `x`."""
def UnicodeDecode(input: _Any, input_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., replace_control_characters: bool | None = ..., Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The code points of each string, as a ragged matrix with one row for each."""
def UnicodeDecodeWithOffsets(input: _Any, input_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., replace_control_characters: bool | None = ..., Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """As UnicodeDecode, and also the offset at which each character starts in its string."""
def UnicodeEncode(input_values: _Any, input_splits: _Any, output_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., name: str | None = None) -> _Any:
    """One string for each row of a ragged matrix of code points."""
def UnicodeScript(input: _Any, name: str | None = None) -> _Any:
    """ICU's code for the script of each code point, such as 25 for Latin; -1 if it is invalid."""
def UnicodeTranscode(input: _Any, input_encoding: str | bytes, output_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., replace_control_characters: bool | None = ..., name: str | None = None) -> _Any:
    """Decode each string as UnicodeDecode does, and encode it in `output_encoding`."""
def Unique(x: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The distinct elements of a vector in order of first appearance, so that `y[idx]` is `x`."""
def UniqueV2(x: _Any, axis: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The distinct slices of `x` along an axis, in order of first appearance."""
def UniqueWithCounts(x: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """As Unique, with the number of times that each element of `y` occurs."""
def UniqueWithCountsV2(x: _Any, axis: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """As UniqueV2, with the number of times that each slice of `y` occurs."""
def Unpack(value: _Any, num: int, axis: int | None = ..., name: str | None = None) -> list[_Any]:
    """The `num` slices of a value along an axis, each without that axis."""
def UnsortedSegmentJoin(inputs: _Any, segment_ids: _Any, num_segments: _Any, separator: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Join, in their order, the strings that have the same segment id."""
def UnsortedSegmentMax(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> _Any:
    """The maximum of the rows that share an id, with the ids in any order."""
def UnsortedSegmentMin(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> _Any:
    """The minimum of the rows that share an id, with the ids in any order."""
def UnsortedSegmentProd(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> _Any:
    """The product of the rows that share an id, with the ids in any order."""
def UnsortedSegmentSum(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> _Any:
    """The sum of the rows that share an id, with the ids in any order."""
def UpperBound(sorted_inputs: _Any, values: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """For each value, the last place in its row of `sorted_inputs` where it could go."""
def VarHandleOp(dtype: DTypeLike, shape: ShapeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., debug_name: str | bytes | None = ..., allowed_devices: Sequence[str | bytes] | None = ..., name: str | None = None) -> _Any:
    """The handle of the variable named `shared_name`, or else named as the node is."""
def VarIsInitializedOp(resource: _Any, name: str | None = None) -> _Any:
    """Whether a variable has a value."""
def VariableShape(input: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The shape of a variable's value."""
def VocabularyLookup(keys: _Any, vocabulary: _Any, default_value: int | None = ..., num_oov_buckets: int | None = ..., name: str | None = None) -> _Any:
    """The position of each key in `vocabulary`, a vector with no entry twice."""
def Where(condition: _Any, name: str | None = None) -> _Any:
    """The coordinates of the elements that are not zero, one row each, in row-major order."""
def While(input: Sequence[_Any], cond: _Any, body: _Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[_Any]:
    """Replace the inputs with `body(*inputs)` for as long as `cond(*inputs)` is true."""
def Xdivy(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x / y`, or 0 where `x` is 0."""
def Xlogy(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x * log(y)`, or 0 where `x` is 0."""
def ZerosLike(x: _Any, name: str | None = None) -> _Any:
    """Zeros, or empty strings, with the shape and dtype of `x`."""
