# Written by `make generate` from the op declarations.
# fmt: off
# ruff: noqa: E501
from collections.abc import Sequence
from typing import Any as _Any  # there is an op named Any
from typing import overload

from headrace.engine.building.tensor import Operation, Tensor
from headrace.graphs.types.dtypes import Array, DTypeLike
from headrace.graphs.types.hints import Data
from headrace.graphs.types.shapes import ShapeLike

@overload
def Abs(x: Data, name: str | None = None) -> Array:
    """The absolute value."""
@overload
def Abs(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def AccumulateNV2(inputs: Sequence[Data], shape: ShapeLike, name: str | None = None) -> Array:
    """As AddN. `shape` is a hint, and is ignored."""
@overload
def AccumulateNV2(inputs: Sequence[_Any], shape: ShapeLike, name: str | None = None) -> Tensor: ...
@overload
def Acos(x: Data, name: str | None = None) -> Array:
    """The inverse cosine."""
@overload
def Acos(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Acosh(x: Data, name: str | None = None) -> Array:
    """The inverse hyperbolic cosine."""
@overload
def Acosh(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Add(x: Data, y: Data, name: str | None = None) -> Array:
    """`x + y`. Unlike AddV2, it also joins strings."""
@overload
def Add(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def AddN(inputs: Sequence[Data], name: str | None = None) -> Array:
    """The sum of tensors that all have one shape."""
@overload
def AddN(inputs: Sequence[_Any], name: str | None = None) -> Tensor: ...
@overload
def AddV2(x: Data, y: Data, name: str | None = None) -> Array:
    """`x + y`."""
@overload
def AddV2(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def AdjustContrast(images: Data, contrast_factor: Data, min_value: Data, max_value: Data, name: str | None = None) -> Array:
    """AdjustContrastv2 in float32, clipped to [min_value, max_value]."""
@overload
def AdjustContrast(images: _Any, contrast_factor: _Any, min_value: _Any, max_value: _Any, name: str | None = None) -> Tensor: ...
@overload
def AdjustContrastv2(images: Data, contrast_factor: Data, name: str | None = None) -> Array:
    """`(x - mean) * contrast_factor + mean`, with a mean for each channel of each image."""
@overload
def AdjustContrastv2(images: _Any, contrast_factor: _Any, name: str | None = None) -> Tensor: ...
@overload
def AdjustHue(images: Data, delta: Data, name: str | None = None) -> Array:
    """Turn the hue of RGB images. A full turn is 1."""
@overload
def AdjustHue(images: _Any, delta: _Any, name: str | None = None) -> Tensor: ...
@overload
def AdjustSaturation(images: Data, scale: Data, name: str | None = None) -> Array:
    """Multiply the saturation of RGB images, up to 1."""
@overload
def AdjustSaturation(images: _Any, scale: _Any, name: str | None = None) -> Tensor: ...
@overload
def All(input: Data, axis: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """Whether every value along `axis` is true. An empty `axis` reduces nothing."""
@overload
def All(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Angle(input: Data, Tout: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The argument in radians, from -pi to pi, as `Tout`."""
@overload
def Angle(input: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Any(input: Data, axis: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """Whether some value along `axis` is true. An empty `axis` reduces nothing."""
@overload
def Any(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ApproximateEqual(x: Data, y: Data, tolerance: float | None = ..., name: str | None = None) -> Array:
    """`abs(x - y) <= tolerance`, for two tensors of one shape."""
@overload
def ApproximateEqual(x: _Any, y: _Any, tolerance: float | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ArgMax(input: Data, dimension: Data, output_type: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The position of the first largest value along `dimension`, or of the first NaN."""
@overload
def ArgMax(input: _Any, dimension: _Any, output_type: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ArgMin(input: Data, dimension: Data, output_type: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The position of the first smallest value along `dimension`, or of the first NaN."""
@overload
def ArgMin(input: _Any, dimension: _Any, output_type: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def AsString(input: Data, precision: int | None = ..., scientific: bool | None = ..., shortest: bool | None = ..., width: int | None = ..., fill: str | bytes | None = ..., name: str | None = None) -> Array:
    """Each element as text, as C's `printf` writes it. A bool is 'true' or 'false'."""
@overload
def AsString(input: _Any, precision: int | None = ..., scientific: bool | None = ..., shortest: bool | None = ..., width: int | None = ..., fill: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Asin(x: Data, name: str | None = None) -> Array:
    """The inverse sine."""
@overload
def Asin(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Asinh(x: Data, name: str | None = None) -> Array:
    """The inverse hyperbolic sine."""
@overload
def Asinh(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Assert(condition: Data, data: Sequence[Data], summarize: int | None = ..., name: str | None = None) -> _Any:
    """Fails unless `condition` is true, and shows up to `summarize` elements of each of `data`."""
@overload
def Assert(condition: _Any, data: Sequence[_Any], summarize: int | None = ..., name: str | None = None) -> Operation: ...
@overload
def AssignAddVariableOp(resource: Data, value: Data, name: str | None = None) -> _Any:
    """Add a value of the same shape, atomically."""
@overload
def AssignAddVariableOp(resource: _Any, value: _Any, name: str | None = None) -> Operation: ...
@overload
def AssignSubVariableOp(resource: Data, value: Data, name: str | None = None) -> _Any:
    """Subtract a value of the same shape, atomically."""
@overload
def AssignSubVariableOp(resource: _Any, value: _Any, name: str | None = None) -> Operation: ...
@overload
def AssignVariableOp(resource: Data, value: Data, validate_shape: bool | None = ..., name: str | None = None) -> _Any:
    """Give a variable a value. With `validate_shape`, it must have the shape of the old one."""
@overload
def AssignVariableOp(resource: _Any, value: _Any, validate_shape: bool | None = ..., name: str | None = None) -> Operation: ...
@overload
def Atan(x: Data, name: str | None = None) -> Array:
    """The inverse tangent."""
@overload
def Atan(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Atan2(y: Data, x: Data, name: str | None = None) -> Array:
    """The angle of point (x, y)."""
@overload
def Atan2(y: _Any, x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Atanh(x: Data, name: str | None = None) -> Array:
    """The inverse hyperbolic tangent."""
@overload
def Atanh(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def AudioSpectrogram(input: Data, window_size: int, stride: int, magnitude_squared: bool | None = ..., name: str | None = None) -> Array:
    """The magnitudes `[channels, frames, bins]` of audio of shape `[samples, channels]`."""
@overload
def AudioSpectrogram(input: _Any, window_size: int, stride: int, magnitude_squared: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def AvgPool(value: Data, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """The mean of each window of a batch of images. Padding is left out of the mean."""
@overload
def AvgPool(value: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def AvgPool3D(input: Data, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """As AvgPool, for a batch of volumes."""
@overload
def AvgPool3D(input: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def BandedTriangularSolve(matrix: Data, rhs: Data, lower: bool | None = ..., adjoint: bool | None = ..., name: str | None = None) -> Array:
    """As MatrixTriangularSolve, for a band in MatrixDiagPartV3's layout 'LEFT_RIGHT'."""
@overload
def BandedTriangularSolve(matrix: _Any, rhs: _Any, lower: bool | None = ..., adjoint: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def BatchMatMul(x: Data, y: Data, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> Array:
    """Multiply the matrices in the last two axes. The other axes must be equal."""
@overload
def BatchMatMul(x: _Any, y: _Any, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def BatchMatMulV2(x: Data, y: Data, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> Array:
    """Multiply the matrices in the last two axes. The other axes broadcast."""
@overload
def BatchMatMulV2(x: _Any, y: _Any, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def BatchMatMulV3(x: Data, y: Data, Tout: DTypeLike, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> Array:
    """As BatchMatMulV2, after casting both operands to `Tout`."""
@overload
def BatchMatMulV3(x: _Any, y: _Any, Tout: DTypeLike, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def BatchNormWithGlobalNormalization(t: Data, m: Data, v: Data, beta: Data, gamma: Data, variance_epsilon: float, scale_after_normalization: bool, name: str | None = None) -> Array:
    """`(t - m) / sqrt(v + variance_epsilon) * gamma + beta`, along the last of four axes."""
@overload
def BatchNormWithGlobalNormalization(t: _Any, m: _Any, v: _Any, beta: _Any, gamma: _Any, variance_epsilon: float, scale_after_normalization: bool, name: str | None = None) -> Tensor: ...
@overload
def BatchToSpace(input: Data, crops: Data, block_size: int, name: str | None = None) -> Array:
    """As BatchToSpaceND, for an input of rank 4 and square blocks."""
@overload
def BatchToSpace(input: _Any, crops: _Any, block_size: int, name: str | None = None) -> Tensor: ...
@overload
def BatchToSpaceND(input: Data, block_shape: Data, crops: Data, name: str | None = None) -> Array:
    """Interleaves batches into blocks, and crops the result. It undoes SpaceToBatchND."""
@overload
def BatchToSpaceND(input: _Any, block_shape: _Any, crops: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselI0(x: Data, name: str | None = None) -> Array:
    """The modified Bessel function of the first kind, of order 0. Needs SciPy."""
@overload
def BesselI0(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselI0e(x: Data, name: str | None = None) -> Array:
    """BesselI0 times `exp(-abs(x))`. Needs SciPy."""
@overload
def BesselI0e(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselI1(x: Data, name: str | None = None) -> Array:
    """The modified Bessel function of the first kind, of order 1. Needs SciPy."""
@overload
def BesselI1(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselI1e(x: Data, name: str | None = None) -> Array:
    """BesselI1 times `exp(-abs(x))`. Needs SciPy."""
@overload
def BesselI1e(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselJ0(x: Data, name: str | None = None) -> Array:
    """The Bessel function of the first kind, of order 0. Needs SciPy."""
@overload
def BesselJ0(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselJ1(x: Data, name: str | None = None) -> Array:
    """The Bessel function of the first kind, of order 1. Needs SciPy."""
@overload
def BesselJ1(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselK0(x: Data, name: str | None = None) -> Array:
    """The modified Bessel function of the second kind, of order 0. Needs SciPy."""
@overload
def BesselK0(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselK0e(x: Data, name: str | None = None) -> Array:
    """BesselK0 times `exp(x)`. Needs SciPy."""
@overload
def BesselK0e(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselK1(x: Data, name: str | None = None) -> Array:
    """The modified Bessel function of the second kind, of order 1. Needs SciPy."""
@overload
def BesselK1(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselK1e(x: Data, name: str | None = None) -> Array:
    """BesselK1 times `exp(x)`. Needs SciPy."""
@overload
def BesselK1e(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselY0(x: Data, name: str | None = None) -> Array:
    """The Bessel function of the second kind, of order 0. Needs SciPy."""
@overload
def BesselY0(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BesselY1(x: Data, name: str | None = None) -> Array:
    """The Bessel function of the second kind, of order 1. Needs SciPy."""
@overload
def BesselY1(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Betainc(a: Data, b: Data, x: Data, name: str | None = None) -> Array:
    """The regularised incomplete beta function. Needs SciPy."""
@overload
def Betainc(a: _Any, b: _Any, x: _Any, name: str | None = None) -> Tensor: ...
@overload
def BiasAdd(value: Data, bias: Data, data_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """Adds a vector along the channel axis: the last one, or axis 1 for NCHW."""
@overload
def BiasAdd(value: _Any, bias: _Any, data_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def BiasAddV1(value: Data, bias: Data, name: str | None = None) -> Array:
    """An old form of BiasAdd, which always adds along the last axis."""
@overload
def BiasAddV1(value: _Any, bias: _Any, name: str | None = None) -> Tensor: ...
@overload
def Bincount(arr: Data, size: Data, weights: Data, name: str | None = None) -> Array:
    """Count each value below `size` in all of `arr`."""
@overload
def Bincount(arr: _Any, size: _Any, weights: _Any, name: str | None = None) -> Tensor: ...
@overload
def Bitcast(input: Data, type: DTypeLike, name: str | None = None) -> Array:
    """The input's bytes as `type`. A narrower dtype adds a last axis, and a wider one drops it."""
@overload
def Bitcast(input: _Any, type: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def BitwiseAnd(x: Data, y: Data, name: str | None = None) -> Array:
    """`x & y`."""
@overload
def BitwiseAnd(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def BitwiseOr(x: Data, y: Data, name: str | None = None) -> Array:
    """`x | y`."""
@overload
def BitwiseOr(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def BitwiseXor(x: Data, y: Data, name: str | None = None) -> Array:
    """`x ^ y`."""
@overload
def BitwiseXor(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def BlockLSTM(seq_len_max: Data, x: Data, cs_prev: Data, h_prev: Data, w: Data, wci: Data, wcf: Data, wco: Data, b: Data, forget_bias: float | None = ..., cell_clip: float | None = ..., use_peephole: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array, Array, Array, Array, Array]:
    """LSTMBlockCell over the first `seq_len_max` steps of a `[time, batch, inputs]` sequence."""
@overload
def BlockLSTM(seq_len_max: _Any, x: _Any, cs_prev: _Any, h_prev: _Any, w: _Any, wci: _Any, wcf: _Any, wco: _Any, b: _Any, forget_bias: float | None = ..., cell_clip: float | None = ..., use_peephole: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor, Tensor, Tensor]: ...
@overload
def BlockLSTMV2(seq_len_max: Data, x: Data, cs_prev: Data, h_prev: Data, w: Data, wci: Data, wcf: Data, wco: Data, b: Data, cell_clip: float | None = ..., use_peephole: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array, Array, Array, Array, Array]:
    """As BlockLSTM, with no forget bias, and with the blocks in the order `i`, `f`, `ci`, `o`."""
@overload
def BlockLSTMV2(seq_len_max: _Any, x: _Any, cs_prev: _Any, h_prev: _Any, w: _Any, wci: _Any, wcf: _Any, wco: _Any, b: _Any, cell_clip: float | None = ..., use_peephole: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor, Tensor, Tensor]: ...
@overload
def BroadcastArgs(s0: Data, s1: Data, name: str | None = None) -> Array:
    """The shape to which two shapes broadcast."""
@overload
def BroadcastArgs(s0: _Any, s1: _Any, name: str | None = None) -> Tensor: ...
@overload
def BroadcastGradientArgs(s0: Data, s1: Data, name: str | None = None) -> tuple[Array, Array]:
    """For each of two shapes, the axes of their broadcast on which it has size 1 or is absent."""
@overload
def BroadcastGradientArgs(s0: _Any, s1: _Any, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def BroadcastTo(input: Data, shape: Data, name: str | None = None) -> Array:
    """The input repeated to fill a shape, by NumPy's rules of broadcasting."""
@overload
def BroadcastTo(input: _Any, shape: _Any, name: str | None = None) -> Tensor: ...
@overload
def Bucketize(input: Data, boundaries: Sequence[float], name: str | None = None) -> Array:
    """For each value, how many of the sorted `boundaries` are at or below it."""
@overload
def Bucketize(input: _Any, boundaries: Sequence[float], name: str | None = None) -> Tensor: ...
@overload
def CTCGreedyDecoder(inputs: Data, sequence_length: Data, merge_repeated: bool | None = ..., blank_index: int | None = ..., name: str | None = None) -> tuple[Array, Array, Array, Array]:
    """The best class at each step of `[time, batch, classes]` logits, as a sparse matrix."""
@overload
def CTCGreedyDecoder(inputs: _Any, sequence_length: _Any, merge_repeated: bool | None = ..., blank_index: int | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]: ...
@overload
def CTCLoss(inputs: Data, labels_indices: Data, labels_values: Data, sequence_length: Data, preprocess_collapse_repeated: bool | None = ..., ctc_merge_repeated: bool | None = ..., ignore_longer_outputs_than_inputs: bool | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The negative log probability of each row of the sparse labels, and its gradient."""
@overload
def CTCLoss(inputs: _Any, labels_indices: _Any, labels_values: _Any, sequence_length: _Any, preprocess_collapse_repeated: bool | None = ..., ctc_merge_repeated: bool | None = ..., ignore_longer_outputs_than_inputs: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def Case(branch_index: Data, input: Sequence[Data], Tout: Sequence[DTypeLike], branches: Sequence[_Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Array]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
@overload
def Case(branch_index: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], branches: Sequence[_Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def Cast(x: Data, DstT: DTypeLike, Truncate: bool | None = ..., name: str | None = None) -> Array:
    """`x` as `DstT`. A float becomes an integer by dropping its fraction."""
@overload
def Cast(x: _Any, DstT: DTypeLike, Truncate: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Ceil(x: Data, name: str | None = None) -> Array:
    """The smallest whole number that is not below `x`."""
@overload
def Ceil(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def CheckNumerics(tensor: Data, message: str | bytes, name: str | None = None) -> Array:
    """The input, which must hold no NaN or infinity. The error starts with `message`."""
@overload
def CheckNumerics(tensor: _Any, message: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def CheckNumericsV2(tensor: Data, message: str | bytes, name: str | None = None) -> Array:
    """The input, which must hold no NaN or infinity. The error starts with `message`."""
@overload
def CheckNumericsV2(tensor: _Any, message: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def Cholesky(input: Data, name: str | None = None) -> Array:
    """The lower triangular `L` with `L @ adjoint(L) == input`. Only the lower triangle is read."""
@overload
def Cholesky(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def ClipByValue(t: Data, clip_value_min: Data, clip_value_max: Data, name: str | None = None) -> Array:
    """`t`, held between two bounds. Each is a scalar or has the shape of `t`."""
@overload
def ClipByValue(t: _Any, clip_value_min: _Any, clip_value_max: _Any, name: str | None = None) -> Tensor: ...
@overload
def CombinedNonMaxSuppression(boxes: Data, scores: Data, max_output_size_per_class: Data, max_total_size: Data, iou_threshold: Data, score_threshold: Data, pad_per_class: bool | None = ..., clip_boxes: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array, Array]:
    """Non-max suppression within each class, and then each image's best over all classes."""
@overload
def CombinedNonMaxSuppression(boxes: _Any, scores: _Any, max_output_size_per_class: _Any, max_total_size: _Any, iou_threshold: _Any, score_threshold: _Any, pad_per_class: bool | None = ..., clip_boxes: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]: ...
@overload
def Complex(real: Data, imag: Data, Tout: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Complex numbers from parts that broadcast. For float64, `Tout` must be complex128."""
@overload
def Complex(real: _Any, imag: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ComplexAbs(x: Data, Tout: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The magnitude, as `Tout`."""
@overload
def ComplexAbs(x: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Concat(concat_dim: Data, values: Sequence[Data], name: str | None = None) -> Array:
    """As ConcatV2, with the axis first."""
@overload
def Concat(concat_dim: _Any, values: Sequence[_Any], name: str | None = None) -> Tensor: ...
@overload
def ConcatOffset(concat_dim: Data, shape: Sequence[Data], name: str | None = None) -> list[Array]:
    """Where tensors of these shapes start in the result of concatenating them."""
@overload
def ConcatOffset(concat_dim: _Any, shape: Sequence[_Any], name: str | None = None) -> list[Tensor]: ...
@overload
def ConcatV2(values: Sequence[Data], axis: Data, name: str | None = None) -> Array:
    """The values joined along an existing axis. Their other sizes must be equal."""
@overload
def ConcatV2(values: Sequence[_Any], axis: _Any, name: str | None = None) -> Tensor: ...
@overload
def Conj(input: Data, name: str | None = None) -> Array:
    """The complex conjugate."""
@overload
def Conj(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def ConjugateTranspose(x: Data, perm: Data, name: str | None = None) -> Array:
    """As Transpose, and complex numbers are conjugated."""
@overload
def ConjugateTranspose(x: _Any, perm: _Any, name: str | None = None) -> Tensor: ...
def Const(value: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor | _Any:
    """A read-only copy of `value`."""
@overload
def Conv(input: Data, filter: Data, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., batch_dims: int | None = ..., groups: int | None = ..., name: str | None = None) -> Array:
    """Conv2D or Conv3D, for an input with `batch_dims` batch axes and `groups` groups of channels."""
@overload
def Conv(input: _Any, filter: _Any, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., batch_dims: int | None = ..., groups: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Conv2D(input: Data, filter: Data, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """Slide a `[height, width, depth, filters]` filter over a batch of images, without flipping it."""
@overload
def Conv2D(input: _Any, filter: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Conv2DBackpropFilter(input: Data, filter_sizes: Data, out_backprop: Data, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """The gradient of the filter of Conv2D. `filter_sizes` gives the result's shape."""
@overload
def Conv2DBackpropFilter(input: _Any, filter_sizes: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Conv2DBackpropFilterV2(input: Data, filter: Data, out_backprop: Data, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """The gradient of the filter of Conv2D. `filter` gives the result's shape."""
@overload
def Conv2DBackpropFilterV2(input: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Conv2DBackpropInput(input_sizes: Data, filter: Data, out_backprop: Data, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """The transpose of Conv2D: each pixel of `out_backprop` adds the filter, scaled, to its window."""
@overload
def Conv2DBackpropInput(input_sizes: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Conv2DBackpropInputV2(input: Data, filter: Data, out_backprop: Data, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """As Conv2DBackpropInput, with a result of the shape of `input`."""
@overload
def Conv2DBackpropInputV2(input: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Conv3D(input: Data, filter: Data, strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """As Conv2D, for volumes and a `[depth, height, width, channels, filters]` filter."""
@overload
def Conv3D(input: _Any, filter: _Any, strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Conv3DBackpropFilterV2(input: Data, filter_sizes: Data, out_backprop: Data, strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """The gradient of the filter of Conv3D. `filter_sizes` gives the result's shape."""
@overload
def Conv3DBackpropFilterV2(input: _Any, filter_sizes: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Conv3DBackpropInput(input: Data, filter: Data, out_backprop: Data, strides: Sequence[int], padding: str | bytes, dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """An old form of Conv3DBackpropInputV2, with a result of the shape of `input`."""
@overload
def Conv3DBackpropInput(input: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Conv3DBackpropInputV2(input_sizes: Data, filter: Data, out_backprop: Data, strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """The transpose of Conv3D, with a result of the shape `input_sizes`."""
@overload
def Conv3DBackpropInputV2(input_sizes: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Copy(input: Data, tensor_name: str | bytes | None = ..., debug_ops_spec: Sequence[str | bytes] | None = ..., name: str | None = None) -> Array:
    """A copy of the input. The attrs are for TensorFlow's debugger, and are ignored."""
@overload
def Copy(input: _Any, tensor_name: str | bytes | None = ..., debug_ops_spec: Sequence[str | bytes] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def CopyHost(input: Data, tensor_name: str | bytes | None = ..., debug_ops_spec: Sequence[str | bytes] | None = ..., name: str | None = None) -> Array:
    """A copy of the input. The attrs are for TensorFlow's debugger, and are ignored."""
@overload
def CopyHost(input: _Any, tensor_name: str | bytes | None = ..., debug_ops_spec: Sequence[str | bytes] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Cos(x: Data, name: str | None = None) -> Array:
    """The cosine of an angle in radians."""
@overload
def Cos(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Cosh(x: Data, name: str | None = None) -> Array:
    """The hyperbolic cosine."""
@overload
def Cosh(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def CropAndResize(image: Data, boxes: Data, box_ind: Data, crop_size: Data, method: str | bytes | None = ..., extrapolation_value: float | None = ..., name: str | None = None) -> Array:
    """Cut each box out of `image[box_ind]`, and resize it to `crop_size`."""
@overload
def CropAndResize(image: _Any, boxes: _Any, box_ind: _Any, crop_size: _Any, method: str | bytes | None = ..., extrapolation_value: float | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Cross(a: Data, b: Data, name: str | None = None) -> Array:
    """The cross products of the vectors in the last axes of two tensors of one shape."""
@overload
def Cross(a: _Any, b: _Any, name: str | None = None) -> Tensor: ...
@overload
def Cumprod(x: Data, axis: Data, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> Array:
    """The running product along `axis`. `exclusive` leaves each element out of its own product, and `reverse` starts from the end."""
@overload
def Cumprod(x: _Any, axis: _Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Cumsum(x: Data, axis: Data, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> Array:
    """The running sum along `axis`. `exclusive` leaves each element out of its own sum, and `reverse` starts from the end."""
@overload
def Cumsum(x: _Any, axis: _Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def CumulativeLogsumexp(x: Data, axis: Data, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> Array:
    """`log(Cumsum(exp(x)))`, without overflow."""
@overload
def CumulativeLogsumexp(x: _Any, axis: _Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DataFormatDimMap(x: Data, src_format: str | bytes | None = ..., dst_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """For each axis of `src_format` in `x`, its number in `dst_format`. -1 is the last axis."""
@overload
def DataFormatDimMap(x: _Any, src_format: str | bytes | None = ..., dst_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DataFormatVecPermute(x: Data, src_format: str | bytes | None = ..., dst_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """Reorder one value, or one pair, for each axis of `src_format` into `dst_format`."""
@overload
def DataFormatVecPermute(x: _Any, src_format: str | bytes | None = ..., dst_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Dawsn(x: Data, name: str | None = None) -> Array:
    """Dawson's integral. Needs SciPy."""
@overload
def Dawsn(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def DebugGradientIdentity(input: Data, name: str | None = None) -> Array:
    """The input, unchanged. headrace computes no gradients."""
@overload
def DebugGradientIdentity(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def DecodeAndCropJpeg(contents: Data, crop_window: Data, channels: int | None = ..., ratio: int | None = ..., fancy_upscaling: bool | None = ..., try_recover_truncated: bool | None = ..., acceptable_fraction: float | None = ..., dct_method: str | bytes | None = ..., name: str | None = None) -> Array:
    """The part [top, left, height, width] of what DecodeJpeg gives for a JPEG."""
@overload
def DecodeAndCropJpeg(contents: _Any, crop_window: _Any, channels: int | None = ..., ratio: int | None = ..., fancy_upscaling: bool | None = ..., try_recover_truncated: bool | None = ..., acceptable_fraction: float | None = ..., dct_method: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DecodeBase64(input: Data, name: str | None = None) -> Array:
    """The bytes that each string of web-safe Base64 stands for. The padding may be left out."""
@overload
def DecodeBase64(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def DecodeBmp(contents: Data, channels: int | None = ..., name: str | None = None) -> Array:
    """Decode an uncompressed BMP to [height, width, channels]."""
@overload
def DecodeBmp(contents: _Any, channels: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DecodeCSV(records: Data, record_defaults: Sequence[Data], field_delim: str | bytes | None = ..., use_quote_delim: bool | None = ..., na_value: str | bytes | None = ..., select_cols: Sequence[int] | None = ..., name: str | None = None) -> list[Array]:
    """Split each string as one CSV record, into a tensor for each column."""
@overload
def DecodeCSV(records: _Any, record_defaults: Sequence[_Any], field_delim: str | bytes | None = ..., use_quote_delim: bool | None = ..., na_value: str | bytes | None = ..., select_cols: Sequence[int] | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def DecodeGif(contents: Data, name: str | None = None) -> Array:
    """Decode a GIF, or a JPEG or a PNG, to [frames, height, width, 3]."""
@overload
def DecodeGif(contents: _Any, name: str | None = None) -> Tensor: ...
@overload
def DecodeImage(contents: Data, channels: int | None = ..., dtype: DTypeLike | None = ..., expand_animations: bool | None = ..., name: str | None = None) -> Array:
    """Decode a JPEG, PNG, GIF or BMP. float32 pixels are in [0, 1]."""
@overload
def DecodeImage(contents: _Any, channels: int | None = ..., dtype: DTypeLike | None = ..., expand_animations: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DecodeJpeg(contents: Data, channels: int | None = ..., ratio: int | None = ..., fancy_upscaling: bool | None = ..., try_recover_truncated: bool | None = ..., acceptable_fraction: float | None = ..., dct_method: str | bytes | None = ..., name: str | None = None) -> Array:
    """Decode a JPEG, or a PNG or a still GIF, to [height, width, channels]."""
@overload
def DecodeJpeg(contents: _Any, channels: int | None = ..., ratio: int | None = ..., fancy_upscaling: bool | None = ..., try_recover_truncated: bool | None = ..., acceptable_fraction: float | None = ..., dct_method: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DecodePaddedRaw(input_bytes: Data, fixed_length: Data, out_type: DTypeLike, little_endian: bool | None = ..., name: str | None = None) -> Array:
    """As `DecodeRaw`, once each string is cut or padded with zeros to `fixed_length` bytes."""
@overload
def DecodePaddedRaw(input_bytes: _Any, fixed_length: _Any, out_type: DTypeLike, little_endian: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DecodePng(contents: Data, channels: int | None = ..., dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Decode a PNG, or a JPEG or a still GIF, to [height, width, channels]."""
@overload
def DecodePng(contents: _Any, channels: int | None = ..., dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DecodeRaw(bytes: Data, out_type: DTypeLike, little_endian: bool | None = ..., name: str | None = None) -> Array:
    """Read strings of one length as vectors of numbers, along a new last axis."""
@overload
def DecodeRaw(bytes: _Any, out_type: DTypeLike, little_endian: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DecodeWav(contents: Data, desired_channels: int | None = ..., desired_samples: int | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The audio `[samples, channels]` of a 16-bit PCM WAV file, scaled to [-1, 1)."""
@overload
def DecodeWav(contents: _Any, desired_channels: int | None = ..., desired_samples: int | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def DeepCopy(x: Data, name: str | None = None) -> Array:
    """A copy of `x`."""
@overload
def DeepCopy(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def DenseBincount(input: Data, size: Data, weights: Data, binary_output: bool | None = ..., name: str | None = None) -> Array:
    """Count each value below `size` in a vector, or in each row of a matrix."""
@overload
def DenseBincount(input: _Any, size: _Any, weights: _Any, binary_output: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DenseCountSparseOutput(values: Data, weights: Data, binary_output: bool, minlength: int | None = ..., maxlength: int | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """Count each value in a vector, or in each row of a matrix, into an ordered sparse tensor."""
@overload
def DenseCountSparseOutput(values: _Any, weights: _Any, binary_output: bool, minlength: int | None = ..., maxlength: int | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def DenseToDenseSetOperation(set1: Data, set2: Data, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """Combine the sets along the last dimension of a dense tensor with those of a dense one."""
@overload
def DenseToDenseSetOperation(set1: _Any, set2: _Any, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def DenseToSparseSetOperation(set1: Data, set2_indices: Data, set2_values: Data, set2_shape: Data, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """Combine the sets along the last dimension of a dense tensor with those of a sparse one."""
@overload
def DenseToSparseSetOperation(set1: _Any, set2_indices: _Any, set2_values: _Any, set2_shape: _Any, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def DepthToSpace(input: Data, block_size: int, data_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """Spreads each pixel's channels over a square block of pixels. It undoes SpaceToDepth."""
@overload
def DepthToSpace(input: _Any, block_size: int, data_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DepthwiseConv2dNative(input: Data, filter: Data, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """Convolve each channel by itself, with a `[height, width, channels, multiplier]` filter."""
@overload
def DepthwiseConv2dNative(input: _Any, filter: _Any, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DepthwiseConv2dNativeBackpropFilter(input: Data, filter_sizes: Data, out_backprop: Data, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """The gradient of the filter of DepthwiseConv2dNative. `filter_sizes` gives the result's shape."""
@overload
def DepthwiseConv2dNativeBackpropFilter(input: _Any, filter_sizes: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def DepthwiseConv2dNativeBackpropInput(input_sizes: Data, filter: Data, out_backprop: Data, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """The transpose of DepthwiseConv2dNative, with a result of the shape `input_sizes`."""
@overload
def DepthwiseConv2dNativeBackpropInput(input_sizes: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Diag(diagonal: Data, name: str | None = None) -> Array:
    """A tensor of twice the rank, with `output[*i, *i] = diagonal[*i]` and zeros elsewhere."""
@overload
def Diag(diagonal: _Any, name: str | None = None) -> Tensor: ...
@overload
def DiagPart(input: Data, name: str | None = None) -> Array:
    """A tensor of half the rank, with `diagonal[*i] = input[*i, *i]`."""
@overload
def DiagPart(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def Digamma(x: Data, name: str | None = None) -> Array:
    """The derivative of Lgamma. Needs SciPy."""
@overload
def Digamma(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Dilation2D(input: Data, filter: Data, strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> Array:
    """The largest sum of a pixel and its weight in each window, for each channel by itself."""
@overload
def Dilation2D(input: _Any, filter: _Any, strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def DisableCopyOnRead(resource: Data, name: str | None = None) -> _Any:
    """Does nothing, because a read never copies a variable."""
@overload
def DisableCopyOnRead(resource: _Any, name: str | None = None) -> Operation: ...
@overload
def Div(x: Data, y: Data, name: str | None = None) -> Array:
    """`x / y`, rounded toward zero for integers."""
@overload
def Div(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def DivNoNan(x: Data, y: Data, name: str | None = None) -> Array:
    """`x / y`, or 0 where `y` is 0."""
@overload
def DivNoNan(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def DrawBoundingBoxes(images: Data, boxes: Data, name: str | None = None) -> Array:
    """DrawBoundingBoxesV2 with the default colours."""
@overload
def DrawBoundingBoxes(images: _Any, boxes: _Any, name: str | None = None) -> Tensor: ...
@overload
def DrawBoundingBoxesV2(images: Data, boxes: Data, colors: Data, name: str | None = None) -> Array:
    """Outline each image's boxes, which are [top, left, bottom, right] on a scale of 0 to 1."""
@overload
def DrawBoundingBoxesV2(images: _Any, boxes: _Any, colors: _Any, name: str | None = None) -> Tensor: ...
@overload
def DynamicPartition(data: Data, partitions: Data, num_partitions: int, name: str | None = None) -> list[Array]:
    """Sends each slice of `data` to the output that `partitions` names, keeping their order."""
@overload
def DynamicPartition(data: _Any, partitions: _Any, num_partitions: int, name: str | None = None) -> list[Tensor]: ...
@overload
def DynamicStitch(indices: Sequence[Data], data: Sequence[Data], name: str | None = None) -> Array:
    """Merges slices, so that `merged[indices[m][i]]` is `data[m][i]`."""
@overload
def DynamicStitch(indices: Sequence[_Any], data: Sequence[_Any], name: str | None = None) -> Tensor: ...
@overload
def EditDistance(hypothesis_indices: Data, hypothesis_values: Data, hypothesis_shape: Data, truth_indices: Data, truth_values: Data, truth_shape: Data, normalize: bool | None = ..., name: str | None = None) -> Array:
    """The number of edits between the sequences along the last dimension of two sparse tensors."""
@overload
def EditDistance(hypothesis_indices: _Any, hypothesis_values: _Any, hypothesis_shape: _Any, truth_indices: _Any, truth_values: _Any, truth_shape: _Any, normalize: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Eig(input: Data, Tout: DTypeLike, compute_v: bool | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The eigenvalues of each matrix, and unit eigenvectors as columns, of arbitrary phase."""
@overload
def Eig(input: _Any, Tout: DTypeLike, compute_v: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def Einsum(inputs: Sequence[Data], equation: str | bytes, name: str | None = None) -> Array:
    """Sums of products of one or two tensors, by an equation such as `'bij,bjk->bik'`."""
@overload
def Einsum(inputs: Sequence[_Any], equation: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def Elu(features: Data, name: str | None = None) -> Array:
    """`exp(x) - 1` below zero, and `x` above."""
@overload
def Elu(features: _Any, name: str | None = None) -> Tensor: ...
@overload
def Empty(shape: Data, dtype: DTypeLike, init: bool | None = ..., name: str | None = None) -> Array:
    """Zeros, or empty strings, whatever `init` says: no op shows what memory held before."""
@overload
def Empty(shape: _Any, dtype: DTypeLike, init: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def EmptyTensorList(element_shape: Data, max_num_elements: Data, element_dtype: DTypeLike, name: str | None = None) -> Array:
    """An empty list. Up to `max_num_elements` can be pushed on it, or any number if that is -1."""
@overload
def EmptyTensorList(element_shape: _Any, max_num_elements: _Any, element_dtype: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def EncodeBase64(input: Data, pad: bool | None = ..., name: str | None = None) -> Array:
    """Each string in web-safe Base64. With `pad`, '=' makes its length a multiple of 4."""
@overload
def EncodeBase64(input: _Any, pad: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def EncodeJpeg(image: Data, format: str | bytes | None = ..., quality: int | None = ..., progressive: bool | None = ..., optimize_size: bool | None = ..., chroma_downsampling: bool | None = ..., density_unit: str | bytes | None = ..., x_density: int | None = ..., y_density: int | None = ..., xmp_metadata: str | bytes | None = ..., name: str | None = None) -> Array:
    """Encode a gray or RGB image of [height, width, channels] as a JPEG."""
@overload
def EncodeJpeg(image: _Any, format: str | bytes | None = ..., quality: int | None = ..., progressive: bool | None = ..., optimize_size: bool | None = ..., chroma_downsampling: bool | None = ..., density_unit: str | bytes | None = ..., x_density: int | None = ..., y_density: int | None = ..., xmp_metadata: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def EncodeJpegVariableQuality(images: Data, quality: Data, name: str | None = None) -> Array:
    """EncodeJpeg with the quality as an input."""
@overload
def EncodeJpegVariableQuality(images: _Any, quality: _Any, name: str | None = None) -> Tensor: ...
@overload
def EncodePng(image: Data, compression: int | None = ..., name: str | None = None) -> Array:
    """Encode each image of 1 to 4 channels as a PNG. `compression` is zlib's level."""
@overload
def EncodePng(image: _Any, compression: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def EncodeWav(audio: Data, sample_rate: Data, name: str | None = None) -> Array:
    """Audio `[samples, channels]` as a 16-bit PCM WAV file. Values are clipped to [-1, 1)."""
@overload
def EncodeWav(audio: _Any, sample_rate: _Any, name: str | None = None) -> Tensor: ...
@overload
def EnsureShape(input: Data, shape: ShapeLike, name: str | None = None) -> Array:
    """The input, which must fit `shape`."""
@overload
def EnsureShape(input: _Any, shape: ShapeLike, name: str | None = None) -> Tensor: ...
@overload
def Equal(x: Data, y: Data, incompatible_shape_error: bool | None = ..., name: str | None = None) -> Array:
    """`x == y`. Without `incompatible_shape_error`, shapes that do not broadcast give the scalar False."""
@overload
def Equal(x: _Any, y: _Any, incompatible_shape_error: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Erf(x: Data, name: str | None = None) -> Array:
    """The error function."""
@overload
def Erf(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Erfc(x: Data, name: str | None = None) -> Array:
    """`1 - erf(x)`, accurate for large `x`."""
@overload
def Erfc(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Erfinv(x: Data, name: str | None = None) -> Array:
    """The inverse of Erf. Needs SciPy."""
@overload
def Erfinv(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def EuclideanNorm(input: Data, axis: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """The square root of the sum of `abs(input) ** 2` along `axis`; for integers, rounded down."""
@overload
def EuclideanNorm(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Exp(x: Data, name: str | None = None) -> Array:
    """e to the power `x`."""
@overload
def Exp(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def ExpandDims(input: Data, axis: Data, name: str | None = None) -> Array:
    """The input with a new axis of size 1, whose place in the result is `axis`."""
@overload
def ExpandDims(input: _Any, axis: _Any, name: str | None = None) -> Tensor: ...
@overload
def Expint(x: Data, name: str | None = None) -> Array:
    """The exponential integral Ei; NaN below 0. Needs SciPy."""
@overload
def Expint(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Expm1(x: Data, name: str | None = None) -> Array:
    """`exp(x) - 1`, accurate near zero."""
@overload
def Expm1(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def ExtractImagePatches(images: Data, ksizes: Sequence[int], strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> Array:
    """Flatten each window of [batch, height, width, channels] images into the last axis."""
@overload
def ExtractImagePatches(images: _Any, ksizes: Sequence[int], strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def ExtractJpegShape(contents: Data, output_type: DTypeLike | None = ..., name: str | None = None) -> Array:
    """A JPEG's height, width and channels, from its header alone."""
@overload
def ExtractJpegShape(contents: _Any, output_type: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ExtractVolumePatches(input: Data, ksizes: Sequence[int], strides: Sequence[int], padding: str | bytes, name: str | None = None) -> Array:
    """Flatten each window of [batch, depth, height, width, channels] volumes into the last axis."""
@overload
def ExtractVolumePatches(input: _Any, ksizes: Sequence[int], strides: Sequence[int], padding: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def FFT(input: Data, name: str | None = None) -> Array:
    """The discrete Fourier transform over the last axis."""
@overload
def FFT(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def FFT2D(input: Data, name: str | None = None) -> Array:
    """The discrete Fourier transform over the last 2 axes."""
@overload
def FFT2D(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def FFT3D(input: Data, name: str | None = None) -> Array:
    """The discrete Fourier transform over the last 3 axes."""
@overload
def FFT3D(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def FFTND(input: Data, fft_length: Data, axes: Data, name: str | None = None) -> Array:
    """The discrete Fourier transform over `axes`."""
@overload
def FFTND(input: _Any, fft_length: _Any, axes: _Any, name: str | None = None) -> Tensor: ...
def FakeParam(dtype: DTypeLike, shape: ShapeLike, name: str | None = None) -> Tensor | _Any:
    """Stands in for a value that only another branch has: zeros, with 0 for each unknown size."""
@overload
def FakeQuantWithMinMaxArgs(inputs: Data, min: float | None = ..., max: float | None = ..., num_bits: int | None = ..., narrow_range: bool | None = ..., name: str | None = None) -> Array:
    """Round to `2 ** num_bits` levels from `min` to `max`, moved so that one of them is zero."""
@overload
def FakeQuantWithMinMaxArgs(inputs: _Any, min: float | None = ..., max: float | None = ..., num_bits: int | None = ..., narrow_range: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def FakeQuantWithMinMaxVars(inputs: Data, min: Data, max: Data, num_bits: int | None = ..., narrow_range: bool | None = ..., name: str | None = None) -> Array:
    """As FakeQuantWithMinMaxArgs, with scalar inputs as the bounds. Bounds that are both 0 give 0."""
@overload
def FakeQuantWithMinMaxVars(inputs: _Any, min: _Any, max: _Any, num_bits: int | None = ..., narrow_range: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def FakeQuantWithMinMaxVarsPerChannel(inputs: Data, min: Data, max: Data, num_bits: int | None = ..., narrow_range: bool | None = ..., name: str | None = None) -> Array:
    """As FakeQuantWithMinMaxArgs, with bounds for each position in the last axis. Bounds that are both 0 give 0."""
@overload
def FakeQuantWithMinMaxVarsPerChannel(inputs: _Any, min: _Any, max: _Any, num_bits: int | None = ..., narrow_range: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Fill(dims: Data, value: Data, name: str | None = None) -> Array:
    """A tensor of shape `dims` in which every element is `value`."""
@overload
def Fill(dims: _Any, value: _Any, name: str | None = None) -> Tensor: ...
@overload
def Fingerprint(data: Data, method: Data, name: str | None = None) -> Array:
    """Eight bytes of fingerprint for each item along the first axis. `method` is 'farmhash64'."""
@overload
def Fingerprint(data: _Any, method: _Any, name: str | None = None) -> Tensor: ...
@overload
def Floor(x: Data, name: str | None = None) -> Array:
    """The largest whole number that is not above `x`."""
@overload
def Floor(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def FloorDiv(x: Data, y: Data, name: str | None = None) -> Array:
    """`floor(x / y)`."""
@overload
def FloorDiv(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def FloorMod(x: Data, y: Data, name: str | None = None) -> Array:
    """The remainder of FloorDiv, which has the sign of `y`."""
@overload
def FloorMod(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def FresnelCos(x: Data, name: str | None = None) -> Array:
    """Fresnel's cosine integral. Needs SciPy."""
@overload
def FresnelCos(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def FresnelSin(x: Data, name: str | None = None) -> Array:
    """Fresnel's sine integral. Needs SciPy."""
@overload
def FresnelSin(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def FusedBatchNorm(x: Data, scale: Data, offset: Data, mean: Data, variance: Data, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array, Array, Array]:
    """`(x - mean) / sqrt(variance + epsilon) * scale + offset`, for each channel."""
@overload
def FusedBatchNorm(x: _Any, scale: _Any, offset: _Any, mean: _Any, variance: _Any, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]: ...
@overload
def FusedBatchNormV2(x: Data, scale: Data, offset: Data, mean: Data, variance: Data, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array, Array, Array]:
    """As FusedBatchNorm, but `x` may be float16."""
@overload
def FusedBatchNormV2(x: _Any, scale: _Any, offset: _Any, mean: _Any, variance: _Any, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor]: ...
@overload
def FusedBatchNormV3(x: Data, scale: Data, offset: Data, mean: Data, variance: Data, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array, Array, Array, Array]:
    """As FusedBatchNormV2, with a sixth output that is always 0."""
@overload
def FusedBatchNormV3(x: _Any, scale: _Any, offset: _Any, mean: _Any, variance: _Any, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor, Tensor]: ...
@overload
def FusedPadConv2D(input: Data, paddings: Data, filter: Data, mode: str | bytes, strides: Sequence[int], padding: str | bytes, name: str | None = None) -> Array:
    """MirrorPad, and then Conv2D."""
@overload
def FusedPadConv2D(input: _Any, paddings: _Any, filter: _Any, mode: str | bytes, strides: Sequence[int], padding: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def FusedResizeAndPadConv2D(input: Data, size: Data, paddings: Data, filter: Data, mode: str | bytes, strides: Sequence[int], padding: str | bytes, resize_align_corners: bool | None = ..., name: str | None = None) -> Array:
    """ResizeBilinear, MirrorPad, and then Conv2D."""
@overload
def FusedResizeAndPadConv2D(input: _Any, size: _Any, paddings: _Any, filter: _Any, mode: str | bytes, strides: Sequence[int], padding: str | bytes, resize_align_corners: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def GRUBlockCell(x: Data, h_prev: Data, w_ru: Data, w_c: Data, b_ru: Data, b_c: Data, name: str | None = None) -> tuple[Array, Array, Array, Array]:
    """One step of a GRU, with the value of each gate."""
@overload
def GRUBlockCell(x: _Any, h_prev: _Any, w_ru: _Any, w_c: _Any, b_ru: _Any, b_c: _Any, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]: ...
@overload
def Gather(params: Data, indices: Data, validate_indices: bool | None = ..., name: str | None = None) -> Array:
    """The rows of `params` at `indices`, which are checked whatever `validate_indices` says."""
@overload
def Gather(params: _Any, indices: _Any, validate_indices: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def GatherNd(params: Data, indices: Data, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Array:
    """The slices of `params` at the coordinates that lie along the last axis of `indices`."""
@overload
def GatherNd(params: _Any, indices: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def GatherV2(params: Data, indices: Data, axis: Data, batch_dims: int | None = ..., name: str | None = None) -> Array:
    """The slices of `params` at `indices` along an axis. A negative index is an error."""
@overload
def GatherV2(params: _Any, indices: _Any, axis: _Any, batch_dims: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Greater(x: Data, y: Data, name: str | None = None) -> Array:
    """`x > y`."""
@overload
def Greater(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def GreaterEqual(x: Data, y: Data, name: str | None = None) -> Array:
    """`x >= y`."""
@overload
def GreaterEqual(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def GuaranteeConst(input: Data, name: str | None = None) -> Array:
    """The input, unchanged."""
@overload
def GuaranteeConst(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def HSVToRGB(images: Data, name: str | None = None) -> Array:
    """RGB from hue, saturation and value, all in [0, 1]."""
@overload
def HSVToRGB(images: _Any, name: str | None = None) -> Tensor: ...
def HashTableV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., name: str | None = None) -> Tensor | _Any:
    """The handle of a table that is filled once. It is named as by VarHandleOp."""
@overload
def HistogramFixedWidth(values: Data, value_range: Data, nbins: Data, dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Count the values in `nbins` equal parts of a range. The end bins take those outside it."""
@overload
def HistogramFixedWidth(values: _Any, value_range: _Any, nbins: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def IFFT(input: Data, name: str | None = None) -> Array:
    """The inverse Fourier transform over the last axis."""
@overload
def IFFT(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def IFFT2D(input: Data, name: str | None = None) -> Array:
    """The inverse Fourier transform over the last 2 axes."""
@overload
def IFFT2D(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def IFFT3D(input: Data, name: str | None = None) -> Array:
    """The inverse Fourier transform over the last 3 axes."""
@overload
def IFFT3D(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def IFFTND(input: Data, fft_length: Data, axes: Data, name: str | None = None) -> Array:
    """The inverse Fourier transform over `axes`."""
@overload
def IFFTND(input: _Any, fft_length: _Any, axes: _Any, name: str | None = None) -> Tensor: ...
@overload
def IRFFT(input: Data, fft_length: Data, Treal: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The real signal that has a given Fourier transform over the last axis."""
@overload
def IRFFT(input: _Any, fft_length: _Any, Treal: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def IRFFT2D(input: Data, fft_length: Data, Treal: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The real signal that has a given Fourier transform over the last 2 axes."""
@overload
def IRFFT2D(input: _Any, fft_length: _Any, Treal: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def IRFFT3D(input: Data, fft_length: Data, Treal: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The real signal that has a given Fourier transform over the last 3 axes."""
@overload
def IRFFT3D(input: _Any, fft_length: _Any, Treal: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def IRFFTND(input: Data, fft_length: Data, axes: Data, Treal: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The real signal that has a given Fourier transform over `axes`."""
@overload
def IRFFTND(input: _Any, fft_length: _Any, axes: _Any, Treal: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Identity(input: Data, name: str | None = None) -> Array:
    """The input, unchanged."""
@overload
def Identity(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def IdentityN(input: Sequence[Data], name: str | None = None) -> list[Array]:
    """A list of inputs, unchanged."""
@overload
def IdentityN(input: Sequence[_Any], name: str | None = None) -> list[Tensor]: ...
@overload
def If(cond: Data, input: Sequence[Data], Tout: Sequence[DTypeLike], then_branch: _Any, else_branch: _Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Array]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
@overload
def If(cond: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], then_branch: _Any, else_branch: _Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def Igamma(a: Data, x: Data, name: str | None = None) -> Array:
    """The regularised lower incomplete gamma function. Needs SciPy."""
@overload
def Igamma(a: _Any, x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Igammac(a: Data, x: Data, name: str | None = None) -> Array:
    """`1 - Igamma(a, x)`, accurate for large `x`. Needs SciPy."""
@overload
def Igammac(a: _Any, x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Imag(input: Data, Tout: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The imaginary part, as `Tout`."""
@overload
def Imag(input: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ImageProjectiveTransformV2(images: Data, transforms: Data, output_shape: Data, interpolation: str | bytes, fill_mode: str | bytes | None = ..., name: str | None = None) -> Array:
    """ImageProjectiveTransformV3 with a `fill_value` of 0."""
@overload
def ImageProjectiveTransformV2(images: _Any, transforms: _Any, output_shape: _Any, interpolation: str | bytes, fill_mode: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ImageProjectiveTransformV3(images: Data, transforms: Data, output_shape: Data, fill_value: Data, interpolation: str | bytes, fill_mode: str | bytes | None = ..., name: str | None = None) -> Array:
    """Warp images by one transform for all of them, or one for each."""
@overload
def ImageProjectiveTransformV3(images: _Any, transforms: _Any, output_shape: _Any, fill_value: _Any, interpolation: str | bytes, fill_mode: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def InTopK(predictions: Data, targets: Data, k: int, name: str | None = None) -> Array:
    """As InTopKV2, with `k` as an attr."""
@overload
def InTopK(predictions: _Any, targets: _Any, k: int, name: str | None = None) -> Tensor: ...
@overload
def InTopKV2(predictions: Data, targets: Data, k: Data, name: str | None = None) -> Array:
    """For each row, whether fewer than `k` classes score higher than its target class."""
@overload
def InTopKV2(predictions: _Any, targets: _Any, k: _Any, name: str | None = None) -> Tensor: ...
@overload
def InitializeTableFromTextFileV2(table_handle: Data, filename: Data, key_index: int, value_index: int, vocab_size: int | None = ..., delimiter: str | bytes | None = ..., offset: int | None = ..., name: str | None = None) -> _Any:
    """Fill a table with an entry for each line. It runs only while a SavedModel loads."""
@overload
def InitializeTableFromTextFileV2(table_handle: _Any, filename: _Any, key_index: int, value_index: int, vocab_size: int | None = ..., delimiter: str | bytes | None = ..., offset: int | None = ..., name: str | None = None) -> Operation: ...
@overload
def InitializeTableV2(table_handle: Data, keys: Data, values: Data, name: str | None = None) -> _Any:
    """Make these all of a table's entries."""
@overload
def InitializeTableV2(table_handle: _Any, keys: _Any, values: _Any, name: str | None = None) -> Operation: ...
@overload
def InplaceAdd(x: Data, i: Data, v: Data, name: str | None = None) -> Array:
    """A copy of `x` with `v` added to the rows `i`, which wrap around. `x` is not changed."""
@overload
def InplaceAdd(x: _Any, i: _Any, v: _Any, name: str | None = None) -> Tensor: ...
@overload
def InplaceSub(x: Data, i: Data, v: Data, name: str | None = None) -> Array:
    """A copy of `x` with `v` subtracted from the rows `i`, which wrap around. `x` is not changed."""
@overload
def InplaceSub(x: _Any, i: _Any, v: _Any, name: str | None = None) -> Tensor: ...
@overload
def InplaceUpdate(x: Data, i: Data, v: Data, name: str | None = None) -> Array:
    """A copy of `x` with `v` written to the rows `i`, which wrap around. `x` is not changed."""
@overload
def InplaceUpdate(x: _Any, i: _Any, v: _Any, name: str | None = None) -> Tensor: ...
@overload
def Inv(x: Data, name: str | None = None) -> Array:
    """An old name for Reciprocal."""
@overload
def Inv(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Invert(x: Data, name: str | None = None) -> Array:
    """Flips every bit."""
@overload
def Invert(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def InvertPermutation(x: Data, name: str | None = None) -> Array:
    """The permutation `y` for which `y[x[i]]` is `i`."""
@overload
def InvertPermutation(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def IsFinite(x: Data, name: str | None = None) -> Array:
    """Whether `x` is neither infinite nor NaN."""
@overload
def IsFinite(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def IsInf(x: Data, name: str | None = None) -> Array:
    """Whether `x` is infinite."""
@overload
def IsInf(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def IsNan(x: Data, name: str | None = None) -> Array:
    """Whether `x` is NaN."""
@overload
def IsNan(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def L2Loss(t: Data, name: str | None = None) -> Array:
    """Half the sum of the squares."""
@overload
def L2Loss(t: _Any, name: str | None = None) -> Tensor: ...
@overload
def LRN(input: Data, depth_radius: int | None = ..., bias: float | None = ..., alpha: float | None = ..., beta: float | None = ..., name: str | None = None) -> Array:
    """`input / (bias + alpha * s) ** beta`, for a batch of images with their channels last."""
@overload
def LRN(input: _Any, depth_radius: int | None = ..., bias: float | None = ..., alpha: float | None = ..., beta: float | None = ..., name: str | None = None) -> Tensor: ...
@overload
def LSTMBlockCell(x: Data, cs_prev: Data, h_prev: Data, w: Data, wci: Data, wcf: Data, wco: Data, b: Data, forget_bias: float | None = ..., cell_clip: float | None = ..., use_peephole: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array, Array, Array, Array, Array]:
    """One step of an LSTM, with the value of each gate."""
@overload
def LSTMBlockCell(x: _Any, cs_prev: _Any, h_prev: _Any, w: _Any, wci: _Any, wcf: _Any, wco: _Any, b: _Any, forget_bias: float | None = ..., cell_clip: float | None = ..., use_peephole: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor, Tensor, Tensor, Tensor]: ...
@overload
def LeakyRelu(features: Data, alpha: float | None = ..., name: str | None = None) -> Array:
    """`x` above zero, and `alpha * x` below."""
@overload
def LeakyRelu(features: _Any, alpha: float | None = ..., name: str | None = None) -> Tensor: ...
@overload
def LeftShift(x: Data, y: Data, name: str | None = None) -> Array:
    """`x << y`, with `y` held to 0..bits-1."""
@overload
def LeftShift(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Less(x: Data, y: Data, name: str | None = None) -> Array:
    """`x < y`."""
@overload
def Less(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def LessEqual(x: Data, y: Data, name: str | None = None) -> Array:
    """`x <= y`."""
@overload
def LessEqual(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Lgamma(x: Data, name: str | None = None) -> Array:
    """The logarithm of the absolute value of the gamma function. Needs SciPy."""
@overload
def Lgamma(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def LinSpace(start: Data, stop: Data, num: Data, name: str | None = None) -> Array:
    """`num` evenly spaced numbers from `start` to `stop`. If `num` is 1, that one is `start`."""
@overload
def LinSpace(start: _Any, stop: _Any, num: _Any, name: str | None = None) -> Tensor: ...
@overload
def ListDiff(x: Data, y: Data, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The elements of the vector `x` that are not in the vector `y`, and their positions in `x`."""
@overload
def ListDiff(x: _Any, y: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def Log(x: Data, name: str | None = None) -> Array:
    """The natural logarithm."""
@overload
def Log(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Log1p(x: Data, name: str | None = None) -> Array:
    """`log(1 + x)`, accurate near zero."""
@overload
def Log1p(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def LogMatrixDeterminant(input: Data, name: str | None = None) -> tuple[Array, Array]:
    """The sign of each determinant, and the logarithm of its absolute value."""
@overload
def LogMatrixDeterminant(input: _Any, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def LogSoftmax(logits: Data, name: str | None = None) -> Array:
    """The logarithm of Softmax, which stays exact where Softmax would round to 0."""
@overload
def LogSoftmax(logits: _Any, name: str | None = None) -> Tensor: ...
@overload
def LogicalAnd(x: Data, y: Data, name: str | None = None) -> Array:
    """`x and y`."""
@overload
def LogicalAnd(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def LogicalNot(x: Data, name: str | None = None) -> Array:
    """`not x`."""
@overload
def LogicalNot(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def LogicalOr(x: Data, y: Data, name: str | None = None) -> Array:
    """`x or y`."""
@overload
def LogicalOr(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def LookupTableExportV2(table_handle: Data, Tkeys: DTypeLike, Tvalues: DTypeLike, name: str | None = None) -> tuple[Array, Array]:
    """All of a table's keys and values, in no fixed order."""
@overload
def LookupTableExportV2(table_handle: _Any, Tkeys: DTypeLike, Tvalues: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def LookupTableFindV2(table_handle: Data, keys: Data, default_value: Data, name: str | None = None) -> Array:
    """The value of each key, or else `default_value`, which is one value or one for each key."""
@overload
def LookupTableFindV2(table_handle: _Any, keys: _Any, default_value: _Any, name: str | None = None) -> Tensor: ...
@overload
def LookupTableImportV2(table_handle: Data, keys: Data, values: Data, name: str | None = None) -> _Any:
    """Make these all of a table's entries."""
@overload
def LookupTableImportV2(table_handle: _Any, keys: _Any, values: _Any, name: str | None = None) -> Operation: ...
@overload
def LookupTableInsertV2(table_handle: Data, keys: Data, values: Data, name: str | None = None) -> _Any:
    """Add or replace entries of a mutable table. Of repeated keys the last wins."""
@overload
def LookupTableInsertV2(table_handle: _Any, keys: _Any, values: _Any, name: str | None = None) -> Operation: ...
@overload
def LookupTableRemoveV2(table_handle: Data, keys: Data, name: str | None = None) -> _Any:
    """Remove keys from a mutable table. Those that it does not have are ignored."""
@overload
def LookupTableRemoveV2(table_handle: _Any, keys: _Any, name: str | None = None) -> Operation: ...
@overload
def LookupTableSizeV2(table_handle: Data, name: str | None = None) -> Array:
    """The number of keys in a table."""
@overload
def LookupTableSizeV2(table_handle: _Any, name: str | None = None) -> Tensor: ...
@overload
def LowerBound(sorted_inputs: Data, values: Data, out_type: DTypeLike | None = ..., name: str | None = None) -> Array:
    """For each value, the first place in its row of `sorted_inputs` where it could go."""
@overload
def LowerBound(sorted_inputs: _Any, values: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Lu(input: Data, output_idx_type: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """`L @ U == input[p]`, by partial pivoting. `lu` holds both, without the unit diagonal of `L`."""
@overload
def Lu(input: _Any, output_idx_type: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def MatMul(a: Data, b: Data, transpose_a: bool | None = ..., transpose_b: bool | None = ..., grad_a: bool | None = ..., grad_b: bool | None = ..., name: str | None = None) -> Array:
    """The product of two matrices, either of which may be transposed first."""
@overload
def MatMul(a: _Any, b: _Any, transpose_a: bool | None = ..., transpose_b: bool | None = ..., grad_a: bool | None = ..., grad_b: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MatrixBandPart(input: Data, num_lower: Data, num_upper: Data, name: str | None = None) -> Array:
    """Each matrix with zeros outside a band of diagonals. A negative count keeps a whole side."""
@overload
def MatrixBandPart(input: _Any, num_lower: _Any, num_upper: _Any, name: str | None = None) -> Tensor: ...
@overload
def MatrixDeterminant(input: Data, name: str | None = None) -> Array:
    """The determinant of each matrix."""
@overload
def MatrixDeterminant(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def MatrixDiag(diagonal: Data, name: str | None = None) -> Array:
    """Square matrices with these main diagonals, and zeros elsewhere."""
@overload
def MatrixDiag(diagonal: _Any, name: str | None = None) -> Tensor: ...
@overload
def MatrixDiagPart(input: Data, name: str | None = None) -> Array:
    """The main diagonal of each matrix."""
@overload
def MatrixDiagPart(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def MatrixDiagPartV2(input: Data, k: Data, padding_value: Data, name: str | None = None) -> Array:
    """The band `k` of each matrix, filled out with `padding_value`."""
@overload
def MatrixDiagPartV2(input: _Any, k: _Any, padding_value: _Any, name: str | None = None) -> Tensor: ...
@overload
def MatrixDiagPartV3(input: Data, k: Data, padding_value: Data, align: str | bytes | None = ..., name: str | None = None) -> Array:
    """The band `k` of each matrix, filled out with `padding_value`."""
@overload
def MatrixDiagPartV3(input: _Any, k: _Any, padding_value: _Any, align: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MatrixDiagV2(diagonal: Data, k: Data, num_rows: Data, num_cols: Data, padding_value: Data, name: str | None = None) -> Array:
    """Matrices with the band `k`, and `padding_value` elsewhere. A size of -1 is inferred."""
@overload
def MatrixDiagV2(diagonal: _Any, k: _Any, num_rows: _Any, num_cols: _Any, padding_value: _Any, name: str | None = None) -> Tensor: ...
@overload
def MatrixDiagV3(diagonal: Data, k: Data, num_rows: Data, num_cols: Data, padding_value: Data, align: str | bytes | None = ..., name: str | None = None) -> Array:
    """Matrices with the band `k`, and `padding_value` elsewhere. A size of -1 is inferred."""
@overload
def MatrixDiagV3(diagonal: _Any, k: _Any, num_rows: _Any, num_cols: _Any, padding_value: _Any, align: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MatrixInverse(input: Data, adjoint: bool | None = ..., name: str | None = None) -> Array:
    """The inverse of each matrix, or of its `adjoint`. A singular matrix is an error."""
@overload
def MatrixInverse(input: _Any, adjoint: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MatrixSetDiag(input: Data, diagonal: Data, name: str | None = None) -> Array:
    """`input`, with the main diagonal of each matrix replaced."""
@overload
def MatrixSetDiag(input: _Any, diagonal: _Any, name: str | None = None) -> Tensor: ...
@overload
def MatrixSetDiagV2(input: Data, diagonal: Data, k: Data, name: str | None = None) -> Array:
    """`input`, with the band `k` of each matrix replaced."""
@overload
def MatrixSetDiagV2(input: _Any, diagonal: _Any, k: _Any, name: str | None = None) -> Tensor: ...
@overload
def MatrixSetDiagV3(input: Data, diagonal: Data, k: Data, align: str | bytes | None = ..., name: str | None = None) -> Array:
    """`input`, with the band `k` of each matrix replaced."""
@overload
def MatrixSetDiagV3(input: _Any, diagonal: _Any, k: _Any, align: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MatrixSolve(matrix: Data, rhs: Data, adjoint: bool | None = ..., name: str | None = None) -> Array:
    """Solve `matrix @ output == rhs`, or the same for its `adjoint`. It must not be singular."""
@overload
def MatrixSolve(matrix: _Any, rhs: _Any, adjoint: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MatrixSolveLs(matrix: Data, rhs: Data, l2_regularizer: Data, fast: bool | None = ..., name: str | None = None) -> Array:
    """The least-squares solution of `matrix @ output == rhs` that has the smallest norm."""
@overload
def MatrixSolveLs(matrix: _Any, rhs: _Any, l2_regularizer: _Any, fast: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MatrixSquareRoot(input: Data, name: str | None = None) -> Array:
    """The principal square root of each matrix, or NaN if it has none in its dtype. Needs SciPy."""
@overload
def MatrixSquareRoot(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def MatrixTriangularSolve(matrix: Data, rhs: Data, lower: bool | None = ..., adjoint: bool | None = ..., name: str | None = None) -> Array:
    """As MatrixSolve, reading only the `lower` or the upper triangle. The batch axes broadcast."""
@overload
def MatrixTriangularSolve(matrix: _Any, rhs: _Any, lower: bool | None = ..., adjoint: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Max(input: Data, axis: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """The largest value along `axis`; of no values, the dtype's lowest. An empty `axis` reduces nothing."""
@overload
def Max(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MaxPool(input: Data, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """The largest value in each window of a batch of images. Padding never wins."""
@overload
def MaxPool(input: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MaxPool3D(input: Data, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """As MaxPool, for a batch of volumes."""
@overload
def MaxPool3D(input: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MaxPoolV2(input: Data, ksize: Data, strides: Data, padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """As MaxPool, with the window's size and strides as inputs."""
@overload
def MaxPoolV2(input: _Any, ksize: _Any, strides: _Any, padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MaxPoolWithArgmax(input: Data, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, Targmax: DTypeLike | None = ..., include_batch_in_index: bool | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """MaxPool, and the index of each winner in its flattened image, or in the flattened batch."""
@overload
def MaxPoolWithArgmax(input: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, Targmax: DTypeLike | None = ..., include_batch_in_index: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def Maximum(x: Data, y: Data, name: str | None = None) -> Array:
    """The larger; NaN if either is NaN."""
@overload
def Maximum(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Mean(input: Data, axis: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """The mean along `axis`. That of integers is rounded toward zero. An empty `axis` reduces nothing."""
@overload
def Mean(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Mfcc(spectrogram: Data, sample_rate: Data, upper_frequency_limit: float | None = ..., lower_frequency_limit: float | None = ..., filterbank_channel_count: int | None = ..., dct_coefficient_count: int | None = ..., name: str | None = None) -> Array:
    """The mel-frequency cepstral coefficients of an AudioSpectrogram with `magnitude_squared`."""
@overload
def Mfcc(spectrogram: _Any, sample_rate: _Any, upper_frequency_limit: float | None = ..., lower_frequency_limit: float | None = ..., filterbank_channel_count: int | None = ..., dct_coefficient_count: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Min(input: Data, axis: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """The smallest value along `axis`; of no values, the dtype's highest. An empty `axis` reduces nothing."""
@overload
def Min(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Minimum(x: Data, y: Data, name: str | None = None) -> Array:
    """The smaller; NaN if either is NaN."""
@overload
def Minimum(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def MirrorPad(input: Data, paddings: Data, mode: str | bytes, name: str | None = None) -> Array:
    """The input in a border that mirrors it. SYMMETRIC repeats the edge, and REFLECT does not."""
@overload
def MirrorPad(input: _Any, paddings: _Any, mode: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def Mod(x: Data, y: Data, name: str | None = None) -> Array:
    """The remainder of TruncateDiv, which has the sign of `x`."""
@overload
def Mod(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Mul(x: Data, y: Data, name: str | None = None) -> Array:
    """`x * y`."""
@overload
def Mul(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def MulNoNan(x: Data, y: Data, name: str | None = None) -> Array:
    """`x * y`, or 0 where `y` is 0."""
@overload
def MulNoNan(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Multinomial(logits: Data, num_samples: Data, seed: int | None = ..., seed2: int | None = ..., output_dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Classes drawn from the softmax of each row of `logits`. Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
@overload
def Multinomial(logits: _Any, num_samples: _Any, seed: int | None = ..., seed2: int | None = ..., output_dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def MutableDenseHashTableV2(empty_key: Data, deleted_key: Data, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., value_shape: ShapeLike | None = ..., initial_num_buckets: int | None = ..., max_load_factor: float | None = ..., name: str | None = None) -> Array:
    """As MutableHashTableOfTensorsV2, with two scalars that cannot be keys."""
@overload
def MutableDenseHashTableV2(empty_key: _Any, deleted_key: _Any, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., value_shape: ShapeLike | None = ..., initial_num_buckets: int | None = ..., max_load_factor: float | None = ..., name: str | None = None) -> Tensor: ...
def MutableHashTableOfTensorsV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., value_shape: ShapeLike | None = ..., name: str | None = None) -> Tensor | _Any:
    """The handle of a table that may change, with arrays as values. It is named as by VarHandleOp."""
def MutableHashTableV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., name: str | None = None) -> Tensor | _Any:
    """The handle of a table that starts empty and may change. It is named as by VarHandleOp."""
@overload
def Ndtri(x: Data, name: str | None = None) -> Array:
    """The quantile function of the standard normal distribution. Needs SciPy."""
@overload
def Ndtri(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Neg(x: Data, name: str | None = None) -> Array:
    """`-x`."""
@overload
def Neg(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def NextAfter(x1: Data, x2: Data, name: str | None = None) -> Array:
    """The float that comes next after `x1`, in the direction of `x2`."""
@overload
def NextAfter(x1: _Any, x2: _Any, name: str | None = None) -> Tensor: ...
def NoOp(name: str | None = None) -> Operation | _Any:
    """Does nothing. It gathers control inputs under one name."""
@overload
def NonMaxSuppression(boxes: Data, scores: Data, max_output_size: Data, iou_threshold: float | None = ..., name: str | None = None) -> Array:
    """NonMaxSuppressionV2 with the threshold as an attr."""
@overload
def NonMaxSuppression(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: float | None = ..., name: str | None = None) -> Tensor: ...
@overload
def NonMaxSuppressionV2(boxes: Data, scores: Data, max_output_size: Data, iou_threshold: Data, name: str | None = None) -> Array:
    """Select boxes by falling score, less those that overlap a selected one too much."""
@overload
def NonMaxSuppressionV2(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: _Any, name: str | None = None) -> Tensor: ...
@overload
def NonMaxSuppressionV3(boxes: Data, scores: Data, max_output_size: Data, iou_threshold: Data, score_threshold: Data, name: str | None = None) -> Array:
    """NonMaxSuppressionV2 of the boxes whose scores are above `score_threshold`."""
@overload
def NonMaxSuppressionV3(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: _Any, score_threshold: _Any, name: str | None = None) -> Tensor: ...
@overload
def NonMaxSuppressionV4(boxes: Data, scores: Data, max_output_size: Data, iou_threshold: Data, score_threshold: Data, pad_to_max_output_size: bool | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """NonMaxSuppressionV3 with a count, and with optional padding by zeros."""
@overload
def NonMaxSuppressionV4(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: _Any, score_threshold: _Any, pad_to_max_output_size: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def NonMaxSuppressionV5(boxes: Data, scores: Data, max_output_size: Data, iou_threshold: Data, score_threshold: Data, soft_nms_sigma: Data, pad_to_max_output_size: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """NonMaxSuppressionV4 with the selected scores, and with optional soft suppression."""
@overload
def NonMaxSuppressionV5(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: _Any, score_threshold: _Any, soft_nms_sigma: _Any, pad_to_max_output_size: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def NonMaxSuppressionWithOverlaps(overlaps: Data, scores: Data, max_output_size: Data, overlap_threshold: Data, score_threshold: Data, name: str | None = None) -> Array:
    """NonMaxSuppressionV3 with a matrix of each pair's overlap in place of the boxes."""
@overload
def NonMaxSuppressionWithOverlaps(overlaps: _Any, scores: _Any, max_output_size: _Any, overlap_threshold: _Any, score_threshold: _Any, name: str | None = None) -> Tensor: ...
@overload
def NotEqual(x: Data, y: Data, incompatible_shape_error: bool | None = ..., name: str | None = None) -> Array:
    """`x != y`. Without `incompatible_shape_error`, shapes that do not broadcast give the scalar True."""
@overload
def NotEqual(x: _Any, y: _Any, incompatible_shape_error: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def NthElement(input: Data, n: Data, reverse: bool | None = ..., name: str | None = None) -> Array:
    """Element `n` of each row in ascending order, or descending with `reverse`."""
@overload
def NthElement(input: _Any, n: _Any, reverse: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def NumPyCall(inputs: Sequence[Data], function: str | bytes, arguments: str | bytes, Tout: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Array]:
    """Calls a pure function of NumPy or SciPy, such as `numpy.linalg.solve`. Not in TensorFlow."""
@overload
def NumPyCall(inputs: Sequence[_Any], function: str | bytes, arguments: str | bytes, Tout: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Tensor]: ...
@overload
def NumPyUfunc(inputs: Sequence[Data], function: str | bytes, Tout: DTypeLike, name: str | None = None) -> Array:
    """Calls an elementwise ufunc of NumPy or `scipy.special` with one result. Not in TensorFlow."""
@overload
def NumPyUfunc(inputs: Sequence[_Any], function: str | bytes, Tout: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def NumPyView(inputs: Sequence[Data], function: str | bytes, arguments: str | bytes, Tout: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Array]:
    """As NumPyCall, but a result that is a view of an input is not copied. Not in TensorFlow."""
@overload
def NumPyView(inputs: Sequence[_Any], function: str | bytes, arguments: str | bytes, Tout: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Tensor]: ...
@overload
def OneHot(indices: Data, depth: Data, on_value: Data, off_value: Data, axis: int | None = ..., name: str | None = None) -> Array:
    """A new axis of size `depth` that holds `on_value` at each index and `off_value` elsewhere."""
@overload
def OneHot(indices: _Any, depth: _Any, on_value: _Any, off_value: _Any, axis: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def OnesLike(x: Data, name: str | None = None) -> Array:
    """Ones with the shape and dtype of `x`."""
@overload
def OnesLike(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def OptionalFromValue(components: Sequence[Data], name: str | None = None) -> Array:
    """An optional that holds a copy of `components`."""
@overload
def OptionalFromValue(components: Sequence[_Any], name: str | None = None) -> Tensor: ...
@overload
def OptionalGetValue(optional: Data, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Array]:
    """The tensors that an optional holds, which must have these dtypes and fit these shapes."""
@overload
def OptionalGetValue(optional: _Any, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[Tensor]: ...
@overload
def OptionalHasValue(optional: Data, name: str | None = None) -> Array:
    """Whether an optional holds tensors."""
@overload
def OptionalHasValue(optional: _Any, name: str | None = None) -> Tensor: ...
def OptionalNone(name: str | None = None) -> Tensor | _Any:
    """An optional that holds nothing."""
@overload
def Pack(values: Sequence[Data], axis: int | None = ..., name: str | None = None) -> Array:
    """Values of one shape, stacked along a new axis."""
@overload
def Pack(values: Sequence[_Any], axis: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Pad(input: Data, paddings: Data, name: str | None = None) -> Array:
    """The input in a border of zeros. `paddings[i]` is its width before and after axis `i`."""
@overload
def Pad(input: _Any, paddings: _Any, name: str | None = None) -> Tensor: ...
@overload
def PadV2(input: Data, paddings: Data, constant_values: Data, name: str | None = None) -> Array:
    """The input in a border of one value. `paddings[i]` is its width before and after axis `i`."""
@overload
def PadV2(input: _Any, paddings: _Any, constant_values: _Any, name: str | None = None) -> Tensor: ...
@overload
def ParallelConcat(values: Sequence[Data], shape: ShapeLike, name: str | None = None) -> Array:
    """Values of one row each, joined into a tensor of the given shape."""
@overload
def ParallelConcat(values: Sequence[_Any], shape: ShapeLike, name: str | None = None) -> Tensor: ...
@overload
def ParallelDynamicStitch(indices: Sequence[Data], data: Sequence[Data], name: str | None = None) -> Array:
    """The same as DynamicStitch. TensorFlow leaves the result of repeated indices open."""
@overload
def ParallelDynamicStitch(indices: Sequence[_Any], data: Sequence[_Any], name: str | None = None) -> Tensor: ...
@overload
def ParseExample(serialized: Data, names: Data, sparse_keys: Sequence[Data], dense_keys: Sequence[Data], dense_defaults: Sequence[Data], sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[list[Array], list[Array], list[Array], list[Array]]:
    """As `ParseExampleV2` for a vector, with a tensor for each key and no ragged features."""
@overload
def ParseExample(serialized: _Any, names: _Any, sparse_keys: Sequence[_Any], dense_keys: Sequence[_Any], dense_defaults: Sequence[_Any], sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor]]: ...
@overload
def ParseExampleV2(serialized: Data, names: Data, sparse_keys: Data, dense_keys: Data, ragged_keys: Data, dense_defaults: Sequence[Data], num_sparse: int, sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], ragged_value_types: Sequence[DTypeLike], ragged_split_types: Sequence[DTypeLike], name: str | None = None) -> tuple[list[Array], list[Array], list[Array], list[Array], list[Array], list[Array]]:
    """Parse a serialized tf.Example, or a vector of them, into tensors for each feature."""
@overload
def ParseExampleV2(serialized: _Any, names: _Any, sparse_keys: _Any, dense_keys: _Any, ragged_keys: _Any, dense_defaults: Sequence[_Any], num_sparse: int, sparse_types: Sequence[DTypeLike], dense_shapes: Sequence[ShapeLike], ragged_value_types: Sequence[DTypeLike], ragged_split_types: Sequence[DTypeLike], name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]: ...
@overload
def ParseSequenceExample(serialized: Data, debug_name: Data, context_dense_defaults: Sequence[Data], feature_list_dense_missing_assumed_empty: Sequence[str | bytes], context_sparse_keys: Sequence[str | bytes], context_dense_keys: Sequence[str | bytes], feature_list_sparse_keys: Sequence[str | bytes], feature_list_dense_keys: Sequence[str | bytes], Ncontext_sparse: int | None = ..., context_sparse_types: Sequence[DTypeLike] | None = ..., Ncontext_dense: int | None = ..., context_dense_shapes: Sequence[ShapeLike] | None = ..., Nfeature_list_sparse: int | None = ..., feature_list_sparse_types: Sequence[DTypeLike] | None = ..., Nfeature_list_dense: int | None = ..., feature_list_dense_types: Sequence[DTypeLike] | None = ..., feature_list_dense_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> tuple[list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array]]:
    """As `ParseSequenceExampleV2` for a vector, with the keys in attrs and no ragged features."""
@overload
def ParseSequenceExample(serialized: _Any, debug_name: _Any, context_dense_defaults: Sequence[_Any], feature_list_dense_missing_assumed_empty: Sequence[str | bytes], context_sparse_keys: Sequence[str | bytes], context_dense_keys: Sequence[str | bytes], feature_list_sparse_keys: Sequence[str | bytes], feature_list_dense_keys: Sequence[str | bytes], Ncontext_sparse: int | None = ..., context_sparse_types: Sequence[DTypeLike] | None = ..., Ncontext_dense: int | None = ..., context_dense_shapes: Sequence[ShapeLike] | None = ..., Nfeature_list_sparse: int | None = ..., feature_list_sparse_types: Sequence[DTypeLike] | None = ..., Nfeature_list_dense: int | None = ..., feature_list_dense_types: Sequence[DTypeLike] | None = ..., feature_list_dense_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]: ...
@overload
def ParseSequenceExampleV2(serialized: Data, debug_name: Data, context_sparse_keys: Data, context_dense_keys: Data, context_ragged_keys: Data, feature_list_sparse_keys: Data, feature_list_dense_keys: Data, feature_list_ragged_keys: Data, feature_list_dense_missing_assumed_empty: Data, context_dense_defaults: Sequence[Data], Ncontext_sparse: int | None = ..., context_sparse_types: Sequence[DTypeLike] | None = ..., context_dense_shapes: Sequence[ShapeLike] | None = ..., context_ragged_value_types: Sequence[DTypeLike] | None = ..., context_ragged_split_types: Sequence[DTypeLike] | None = ..., Nfeature_list_sparse: int | None = ..., feature_list_sparse_types: Sequence[DTypeLike] | None = ..., Nfeature_list_dense: int | None = ..., feature_list_dense_types: Sequence[DTypeLike] | None = ..., feature_list_dense_shapes: Sequence[ShapeLike] | None = ..., feature_list_ragged_value_types: Sequence[DTypeLike] | None = ..., feature_list_ragged_split_types: Sequence[DTypeLike] | None = ..., name: str | None = None) -> tuple[list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array]]:
    """Parse a serialized tf.SequenceExample, or a vector of them."""
@overload
def ParseSequenceExampleV2(serialized: _Any, debug_name: _Any, context_sparse_keys: _Any, context_dense_keys: _Any, context_ragged_keys: _Any, feature_list_sparse_keys: _Any, feature_list_dense_keys: _Any, feature_list_ragged_keys: _Any, feature_list_dense_missing_assumed_empty: _Any, context_dense_defaults: Sequence[_Any], Ncontext_sparse: int | None = ..., context_sparse_types: Sequence[DTypeLike] | None = ..., context_dense_shapes: Sequence[ShapeLike] | None = ..., context_ragged_value_types: Sequence[DTypeLike] | None = ..., context_ragged_split_types: Sequence[DTypeLike] | None = ..., Nfeature_list_sparse: int | None = ..., feature_list_sparse_types: Sequence[DTypeLike] | None = ..., Nfeature_list_dense: int | None = ..., feature_list_dense_types: Sequence[DTypeLike] | None = ..., feature_list_dense_shapes: Sequence[ShapeLike] | None = ..., feature_list_ragged_value_types: Sequence[DTypeLike] | None = ..., feature_list_ragged_split_types: Sequence[DTypeLike] | None = ..., name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]: ...
@overload
def ParseSingleExample(serialized: Data, dense_defaults: Sequence[Data], sparse_keys: Sequence[str | bytes], num_sparse: int, sparse_types: Sequence[DTypeLike], dense_keys: Sequence[str | bytes], dense_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[list[Array], list[Array], list[Array], list[Array]]:
    """As `ParseExampleV2` for one example, with the keys in attrs and no ragged features."""
@overload
def ParseSingleExample(serialized: _Any, dense_defaults: Sequence[_Any], sparse_keys: Sequence[str | bytes], num_sparse: int, sparse_types: Sequence[DTypeLike], dense_keys: Sequence[str | bytes], dense_shapes: Sequence[ShapeLike], name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor]]: ...
@overload
def ParseSingleSequenceExample(serialized: Data, feature_list_dense_missing_assumed_empty: Data, context_sparse_keys: Sequence[Data], context_dense_keys: Sequence[Data], feature_list_sparse_keys: Sequence[Data], feature_list_dense_keys: Sequence[Data], context_dense_defaults: Sequence[Data], debug_name: Data, context_sparse_types: Sequence[DTypeLike] | None = ..., context_dense_shapes: Sequence[ShapeLike] | None = ..., feature_list_sparse_types: Sequence[DTypeLike] | None = ..., feature_list_dense_types: Sequence[DTypeLike] | None = ..., feature_list_dense_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> tuple[list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array], list[Array]]:
    """As `ParseSequenceExample` for one example, with a tensor for each key and no lengths."""
@overload
def ParseSingleSequenceExample(serialized: _Any, feature_list_dense_missing_assumed_empty: _Any, context_sparse_keys: Sequence[_Any], context_dense_keys: Sequence[_Any], feature_list_sparse_keys: Sequence[_Any], feature_list_dense_keys: Sequence[_Any], context_dense_defaults: Sequence[_Any], debug_name: _Any, context_sparse_types: Sequence[DTypeLike] | None = ..., context_dense_shapes: Sequence[ShapeLike] | None = ..., feature_list_sparse_types: Sequence[DTypeLike] | None = ..., feature_list_dense_types: Sequence[DTypeLike] | None = ..., feature_list_dense_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor], list[Tensor]]: ...
@overload
def ParseTensor(serialized: Data, out_type: DTypeLike, name: str | None = None) -> Array:
    """Read a serialized TensorProto, as `tf.io.serialize_tensor` writes it."""
@overload
def ParseTensor(serialized: _Any, out_type: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def PartitionedCall(args: Sequence[Data], Tout: Sequence[DTypeLike], f: _Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[Array]:
    """Call the function `f`."""
@overload
def PartitionedCall(args: Sequence[_Any], Tout: Sequence[DTypeLike], f: _Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[Tensor]: ...
def Placeholder(dtype: DTypeLike, shape: ShapeLike | None = ..., name: str | None = None) -> Tensor:
    """An input, which must be fed in every run that needs it."""
@overload
def PlaceholderWithDefault(input: Data, shape: ShapeLike, name: str | None = None) -> Array:
    """An input that has the value of `input` when it is not fed."""
@overload
def PlaceholderWithDefault(input: _Any, shape: ShapeLike, name: str | None = None) -> Tensor: ...
@overload
def Polygamma(a: Data, x: Data, name: str | None = None) -> Array:
    """Derivative number `a` of Digamma. Needs SciPy."""
@overload
def Polygamma(a: _Any, x: _Any, name: str | None = None) -> Tensor: ...
@overload
def PopulationCount(x: Data, name: str | None = None) -> Array:
    """How many bits are set, in two's complement."""
@overload
def PopulationCount(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Pow(x: Data, y: Data, name: str | None = None) -> Array:
    """`x` to the power `y`."""
@overload
def Pow(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def PreventGradient(input: Data, message: str | bytes | None = ..., name: str | None = None) -> Array:
    """The input, unchanged. headrace computes no gradients, so `message` is never shown."""
@overload
def PreventGradient(input: _Any, message: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Print(input: Data, data: Sequence[Data], message: str | bytes | None = ..., first_n: int | None = ..., summarize: int | None = ..., name: str | None = None) -> Array:
    """The input, unchanged. Prints `message`, and up to `summarize` elements of each of `data`."""
@overload
def Print(input: _Any, data: Sequence[_Any], message: str | bytes | None = ..., first_n: int | None = ..., summarize: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def PrintV2(input: Data, output_stream: str | bytes | None = ..., end: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Prints a string and then `end`. The three log streams are standard error."""
@overload
def PrintV2(input: _Any, output_stream: str | bytes | None = ..., end: str | bytes | None = ..., name: str | None = None) -> Operation: ...
@overload
def Prod(input: Data, axis: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """The product along `axis`, in the input's dtype. An empty `axis` reduces nothing."""
@overload
def Prod(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Qr(input: Data, full_matrices: bool | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """`q @ r == input`, with orthonormal columns in `q` and an upper triangular `r`."""
@overload
def Qr(input: _Any, full_matrices: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def QuantizeAndDequantize(input: Data, signed_input: bool | None = ..., num_bits: int | None = ..., range_given: bool | None = ..., input_min: float | None = ..., input_max: float | None = ..., name: str | None = None) -> Array:
    """As QuantizeAndDequantizeV2, with the range in attrs."""
@overload
def QuantizeAndDequantize(input: _Any, signed_input: bool | None = ..., num_bits: int | None = ..., range_given: bool | None = ..., input_min: float | None = ..., input_max: float | None = ..., name: str | None = None) -> Tensor: ...
@overload
def QuantizeAndDequantizeV2(input: Data, input_min: Data, input_max: Data, signed_input: bool | None = ..., num_bits: int | None = ..., range_given: bool | None = ..., round_mode: str | bytes | None = ..., narrow_range: bool | None = ..., axis: int | None = ..., name: str | None = None) -> Array:
    """Round to the multiples of a step, the smallest with which `num_bits` bits cover the range."""
@overload
def QuantizeAndDequantizeV2(input: _Any, input_min: _Any, input_max: _Any, signed_input: bool | None = ..., num_bits: int | None = ..., range_given: bool | None = ..., round_mode: str | bytes | None = ..., narrow_range: bool | None = ..., axis: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def QuantizeAndDequantizeV3(input: Data, input_min: Data, input_max: Data, num_bits: Data, signed_input: bool | None = ..., range_given: bool | None = ..., narrow_range: bool | None = ..., axis: int | None = ..., name: str | None = None) -> Array:
    """As QuantizeAndDequantizeV2, with `num_bits` as an input."""
@overload
def QuantizeAndDequantizeV3(input: _Any, input_min: _Any, input_max: _Any, num_bits: _Any, signed_input: bool | None = ..., range_given: bool | None = ..., narrow_range: bool | None = ..., axis: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def QuantizeAndDequantizeV4(input: Data, input_min: Data, input_max: Data, signed_input: bool | None = ..., num_bits: int | None = ..., range_given: bool | None = ..., round_mode: str | bytes | None = ..., narrow_range: bool | None = ..., axis: int | None = ..., name: str | None = None) -> Array:
    """Round to the multiples of a step, the smallest with which `num_bits` bits cover the range."""
@overload
def QuantizeAndDequantizeV4(input: _Any, input_min: _Any, input_max: _Any, signed_input: bool | None = ..., num_bits: int | None = ..., range_given: bool | None = ..., round_mode: str | bytes | None = ..., narrow_range: bool | None = ..., axis: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RFFT(input: Data, fft_length: Data, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The Fourier transform of a real signal over the last axis."""
@overload
def RFFT(input: _Any, fft_length: _Any, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RFFT2D(input: Data, fft_length: Data, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The Fourier transform of a real signal over the last 2 axes."""
@overload
def RFFT2D(input: _Any, fft_length: _Any, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RFFT3D(input: Data, fft_length: Data, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The Fourier transform of a real signal over the last 3 axes."""
@overload
def RFFT3D(input: _Any, fft_length: _Any, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RFFTND(input: Data, fft_length: Data, axes: Data, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The Fourier transform of a real signal over `axes`."""
@overload
def RFFTND(input: _Any, fft_length: _Any, axes: _Any, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RGBToHSV(images: Data, name: str | None = None) -> Array:
    """Hue, saturation and value from RGB, all in [0, 1]."""
@overload
def RGBToHSV(images: _Any, name: str | None = None) -> Tensor: ...
@overload
def RaggedBincount(splits: Data, values: Data, size: Data, weights: Data, binary_output: bool | None = ..., name: str | None = None) -> Array:
    """As DenseBincount, for each row of a ragged matrix."""
@overload
def RaggedBincount(splits: _Any, values: _Any, size: _Any, weights: _Any, binary_output: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RaggedCountSparseOutput(splits: Data, values: Data, weights: Data, binary_output: bool, minlength: int | None = ..., maxlength: int | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """As DenseCountSparseOutput, for each row of a ragged matrix."""
@overload
def RaggedCountSparseOutput(splits: _Any, values: _Any, weights: _Any, binary_output: bool, minlength: int | None = ..., maxlength: int | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def RaggedCross(ragged_values: Sequence[Data], ragged_row_splits: Sequence[Data], sparse_indices: Sequence[Data], sparse_values: Sequence[Data], sparse_shape: Sequence[Data], dense_inputs: Sequence[Data], input_order: str | bytes, hashed_output: bool, num_buckets: int, hash_key: int, out_values_type: DTypeLike, out_row_splits_type: DTypeLike, name: str | None = None) -> tuple[Array, Array]:
    """As SparseCross, for ragged matrices too, and with a ragged result."""
@overload
def RaggedCross(ragged_values: Sequence[_Any], ragged_row_splits: Sequence[_Any], sparse_indices: Sequence[_Any], sparse_values: Sequence[_Any], sparse_shape: Sequence[_Any], dense_inputs: Sequence[_Any], input_order: str | bytes, hashed_output: bool, num_buckets: int, hash_key: int, out_values_type: DTypeLike, out_row_splits_type: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def RaggedFillEmptyRows(value_rowids: Data, values: Data, nrows: Data, default_value: Data, name: str | None = None) -> tuple[Array, Array, Array, Array]:
    """Put `default_value` in each empty row. The outputs are those of SparseFillEmptyRows."""
@overload
def RaggedFillEmptyRows(value_rowids: _Any, values: _Any, nrows: _Any, default_value: _Any, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]: ...
@overload
def RaggedGather(params_nested_splits: Sequence[Data], params_dense_values: Data, indices: Data, OUTPUT_RAGGED_RANK: int, name: str | None = None) -> tuple[list[Array], Array]:
    """The rows of a ragged tensor at `indices`, whose dimensions replace its first."""
@overload
def RaggedGather(params_nested_splits: Sequence[_Any], params_dense_values: _Any, indices: _Any, OUTPUT_RAGGED_RANK: int, name: str | None = None) -> tuple[list[Tensor], Tensor]: ...
@overload
def RaggedRange(starts: Data, limits: Data, deltas: Data, Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """A row for each range from a start up to its limit. A scalar input serves every row."""
@overload
def RaggedRange(starts: _Any, limits: _Any, deltas: _Any, Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def RaggedTensorFromVariant(encoded_ragged: Data, input_ragged_rank: int, output_ragged_rank: int, Tvalues: DTypeLike, Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[list[Array], Array]:
    """The ragged tensors in a variant tensor, as one whose outer dimensions are that tensor's."""
@overload
def RaggedTensorFromVariant(encoded_ragged: _Any, input_ragged_rank: int, output_ragged_rank: int, Tvalues: DTypeLike, Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[list[Tensor], Tensor]: ...
@overload
def RaggedTensorToSparse(rt_nested_splits: Sequence[Data], rt_dense_values: Data, name: str | None = None) -> tuple[Array, Array, Array]:
    """A ragged tensor as a sparse one. Its row splits are given from the outermost in."""
@overload
def RaggedTensorToSparse(rt_nested_splits: Sequence[_Any], rt_dense_values: _Any, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def RaggedTensorToTensor(shape: Data, values: Data, default_value: Data, row_partition_tensors: Sequence[Data], row_partition_types: Sequence[str | bytes], name: str | None = None) -> Array:
    """A ragged tensor as a dense one, with its rows cut or padded to `shape`."""
@overload
def RaggedTensorToTensor(shape: _Any, values: _Any, default_value: _Any, row_partition_tensors: Sequence[_Any], row_partition_types: Sequence[str | bytes], name: str | None = None) -> Tensor: ...
@overload
def RaggedTensorToVariant(rt_nested_splits: Sequence[Data], rt_dense_values: Data, batched_input: bool, name: str | None = None) -> Array:
    """A ragged tensor as a variant scalar, or if `batched_input`, as a vector of its rows."""
@overload
def RaggedTensorToVariant(rt_nested_splits: Sequence[_Any], rt_dense_values: _Any, batched_input: bool, name: str | None = None) -> Tensor: ...
@overload
def RandomShuffle(value: Data, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Array:
    """The rows of `value` at random places. Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
@overload
def RandomShuffle(value: _Any, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RandomStandardNormal(shape: Data, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Array:
    """Normal numbers with mean 0 and variance 1. Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
@overload
def RandomStandardNormal(shape: _Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RandomUniform(shape: Data, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Array:
    """Numbers drawn evenly from [0, 1). Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
@overload
def RandomUniform(shape: _Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RandomUniformInt(shape: Data, minval: Data, maxval: Data, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Array:
    """Integers drawn evenly from [minval, maxval). Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
@overload
def RandomUniformInt(shape: _Any, minval: _Any, maxval: _Any, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Range(start: Data, limit: Data, delta: Data, name: str | None = None) -> Array:
    """The numbers from `start` towards `limit`, which is left out, in steps of `delta`."""
@overload
def Range(start: _Any, limit: _Any, delta: _Any, name: str | None = None) -> Tensor: ...
@overload
def Rank(input: Data, name: str | None = None) -> Array:
    """The number of axes of the input."""
@overload
def Rank(input: _Any, name: str | None = None) -> Tensor: ...
def ReadCSV(paths: Sequence[str | bytes], output_types: Sequence[DTypeLike], batch_size: int, stack: bool | None = ..., complete: bool | None = ..., inferred: bool | None = ..., header: str | bytes | None = ..., names: Sequence[str | bytes] | None = ..., skip_rows: int | None = ..., delimiter: str | bytes | None = ..., skip_spaces: str | bytes | None = ..., quoting: bool | None = ..., decimal: str | bytes | None = ..., thousands: str | bytes | None = ..., missing: Sequence[str | bytes] | None = ..., encoding: str | bytes | None = ..., max_record_bytes: int | None = ..., name: str | None = None, **more: _Any) -> list[Tensor | _Any]:
    """The next batch of rows from CSV files, or `OutOfRangeError` after the last."""
def ReadTFRecord(paths: Sequence[str | bytes], batch_size: int, name: str | None = None) -> Tensor | _Any:
    """The next batch of records from TFRecord files, or `OutOfRangeError` after the last."""
@overload
def ReadVariableOp(resource: Data, dtype: DTypeLike, name: str | None = None) -> Array:
    """A variable's value. Later assignments do not change the result."""
@overload
def ReadVariableOp(resource: _Any, dtype: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def Real(input: Data, Tout: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The real part, as `Tout`."""
@overload
def Real(input: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RealDiv(x: Data, y: Data, name: str | None = None) -> Array:
    """`x / y`."""
@overload
def RealDiv(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Reciprocal(x: Data, name: str | None = None) -> Array:
    """`1 / x`."""
@overload
def Reciprocal(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def ReduceJoin(inputs: Data, reduction_indices: Data, keep_dims: bool | None = ..., separator: str | bytes | None = ..., name: str | None = None) -> Array:
    """Join strings along some axes, one after another in the order in which they are given."""
@overload
def ReduceJoin(inputs: _Any, reduction_indices: _Any, keep_dims: bool | None = ..., separator: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def RegexFullMatch(input: Data, pattern: Data, name: str | None = None) -> Array:
    """As StaticRegexFullMatch, with the pattern as a scalar input."""
@overload
def RegexFullMatch(input: _Any, pattern: _Any, name: str | None = None) -> Tensor: ...
@overload
def RegexReplace(input: Data, pattern: Data, rewrite: Data, replace_global: bool | None = ..., name: str | None = None) -> Array:
    """As StaticRegexReplace, with the pattern and the rewrite as scalar inputs."""
@overload
def RegexReplace(input: _Any, pattern: _Any, rewrite: _Any, replace_global: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Relu(features: Data, name: str | None = None) -> Array:
    """`max(x, 0)`."""
@overload
def Relu(features: _Any, name: str | None = None) -> Tensor: ...
@overload
def Relu6(features: Data, name: str | None = None) -> Array:
    """`min(max(x, 0), 6)`."""
@overload
def Relu6(features: _Any, name: str | None = None) -> Tensor: ...
@overload
def Reshape(tensor: Data, shape: Data, name: str | None = None) -> Array:
    """The same elements in another shape. One size may be -1, which stands for what is left."""
@overload
def Reshape(tensor: _Any, shape: _Any, name: str | None = None) -> Tensor: ...
@overload
def ResizeArea(images: Data, size: Data, align_corners: bool | None = ..., name: str | None = None) -> Array:
    """Resize images to `size`. Each output is the mean over the area that it covers."""
@overload
def ResizeArea(images: _Any, size: _Any, align_corners: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ResizeBicubic(images: Data, size: Data, align_corners: bool | None = ..., half_pixel_centers: bool | None = ..., name: str | None = None) -> Array:
    """Resize [batch, height, width, channels] images to `size` by bicubic interpolation."""
@overload
def ResizeBicubic(images: _Any, size: _Any, align_corners: bool | None = ..., half_pixel_centers: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ResizeBilinear(images: Data, size: Data, align_corners: bool | None = ..., half_pixel_centers: bool | None = ..., name: str | None = None) -> Array:
    """Resize [batch, height, width, channels] images to `size` by bilinear interpolation."""
@overload
def ResizeBilinear(images: _Any, size: _Any, align_corners: bool | None = ..., half_pixel_centers: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ResizeNearestNeighbor(images: Data, size: Data, align_corners: bool | None = ..., half_pixel_centers: bool | None = ..., name: str | None = None) -> Array:
    """Resize [batch, height, width, channels] images to `size` by copying the nearest pixel."""
@overload
def ResizeNearestNeighbor(images: _Any, size: _Any, align_corners: bool | None = ..., half_pixel_centers: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ResourceGather(resource: Data, indices: Data, dtype: DTypeLike, batch_dims: int | None = ..., validate_indices: bool | None = ..., name: str | None = None) -> Array:
    """As GatherV2 of a variable, along the first axis after the `batch_dims` batch axes."""
@overload
def ResourceGather(resource: _Any, indices: _Any, dtype: DTypeLike, batch_dims: int | None = ..., validate_indices: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ResourceGatherNd(resource: Data, indices: Data, dtype: DTypeLike, name: str | None = None) -> Array:
    """As GatherNd of a variable."""
@overload
def ResourceGatherNd(resource: _Any, indices: _Any, dtype: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def ResourceScatterAdd(resource: Data, indices: Data, updates: Data, name: str | None = None) -> _Any:
    """Add `updates` to a variable's rows at `indices`. Repeated indices add up."""
@overload
def ResourceScatterAdd(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> Operation: ...
@overload
def ResourceScatterDiv(resource: Data, indices: Data, updates: Data, name: str | None = None) -> _Any:
    """Divide a variable's rows at `indices` by `updates`, rounding integers toward zero."""
@overload
def ResourceScatterDiv(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> Operation: ...
@overload
def ResourceScatterMax(resource: Data, indices: Data, updates: Data, name: str | None = None) -> _Any:
    """Raise a variable's rows at `indices` to `updates`, where those are larger."""
@overload
def ResourceScatterMax(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> Operation: ...
@overload
def ResourceScatterMin(resource: Data, indices: Data, updates: Data, name: str | None = None) -> _Any:
    """Lower a variable's rows at `indices` to `updates`, where those are smaller."""
@overload
def ResourceScatterMin(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> Operation: ...
@overload
def ResourceScatterMul(resource: Data, indices: Data, updates: Data, name: str | None = None) -> _Any:
    """Multiply a variable's rows at `indices` by `updates`."""
@overload
def ResourceScatterMul(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> Operation: ...
@overload
def ResourceScatterNdAdd(ref: Data, indices: Data, updates: Data, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Add `updates` to a variable's slices at the coordinates in `indices`. Repeated indices add up."""
@overload
def ResourceScatterNdAdd(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Operation: ...
@overload
def ResourceScatterNdMax(ref: Data, indices: Data, updates: Data, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Raise a variable's slices at the coordinates in `indices` to `updates`, where those are larger."""
@overload
def ResourceScatterNdMax(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Operation: ...
@overload
def ResourceScatterNdMin(ref: Data, indices: Data, updates: Data, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Lower a variable's slices at the coordinates in `indices` to `updates`, where those are smaller."""
@overload
def ResourceScatterNdMin(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Operation: ...
@overload
def ResourceScatterNdSub(ref: Data, indices: Data, updates: Data, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Subtract `updates` from a variable's slices at the coordinates in `indices`. Repeated indices add up."""
@overload
def ResourceScatterNdSub(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Operation: ...
@overload
def ResourceScatterNdUpdate(ref: Data, indices: Data, updates: Data, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Replace a variable's slices at the coordinates in `indices` with `updates`. Of repeated indices the last wins."""
@overload
def ResourceScatterNdUpdate(ref: _Any, indices: _Any, updates: _Any, use_locking: bool | None = ..., bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Operation: ...
@overload
def ResourceScatterSub(resource: Data, indices: Data, updates: Data, name: str | None = None) -> _Any:
    """Subtract `updates` from a variable's rows at `indices`. Repeated indices add up."""
@overload
def ResourceScatterSub(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> Operation: ...
@overload
def ResourceScatterUpdate(resource: Data, indices: Data, updates: Data, name: str | None = None) -> _Any:
    """Replace a variable's rows at `indices` with `updates`. Of repeated indices the last wins."""
@overload
def ResourceScatterUpdate(resource: _Any, indices: _Any, updates: _Any, name: str | None = None) -> Operation: ...
@overload
def ResourceStridedSliceAssign(ref: Data, begin: Data, end: Data, strides: Data, value: Data, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> _Any:
    """Broadcast `value` to the part of a variable that StridedSlice would give."""
@overload
def ResourceStridedSliceAssign(ref: _Any, begin: _Any, end: _Any, strides: _Any, value: _Any, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> Operation: ...
@overload
def RestoreV2(prefix: Data, tensor_names: Data, shape_and_slices: Data, dtypes: Sequence[DTypeLike], name: str | None = None) -> list[Array]:
    """Tensors from the checkpoint `prefix`. It runs only while a SavedModel loads, in its folder."""
@overload
def RestoreV2(prefix: _Any, tensor_names: _Any, shape_and_slices: _Any, dtypes: Sequence[DTypeLike], name: str | None = None) -> list[Tensor]: ...
@overload
def Reverse(tensor: Data, dims: Data, name: str | None = None) -> Array:
    """The input in reverse order along each axis whose entry in `dims` is true."""
@overload
def Reverse(tensor: _Any, dims: _Any, name: str | None = None) -> Tensor: ...
@overload
def ReverseSequence(input: Data, seq_lengths: Data, seq_dim: int, batch_dim: int | None = ..., name: str | None = None) -> Array:
    """The input with the first `seq_lengths[i]` steps of sequence `i` in reverse order."""
@overload
def ReverseSequence(input: _Any, seq_lengths: _Any, seq_dim: int, batch_dim: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ReverseV2(tensor: Data, axis: Data, name: str | None = None) -> Array:
    """The input in reverse order along each of the given axes."""
@overload
def ReverseV2(tensor: _Any, axis: _Any, name: str | None = None) -> Tensor: ...
@overload
def RightShift(x: Data, y: Data, name: str | None = None) -> Array:
    """`x >> y`, with `y` held to 0..bits-1."""
@overload
def RightShift(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Rint(x: Data, name: str | None = None) -> Array:
    """The nearest whole number; a half goes to the even one."""
@overload
def Rint(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def RngReadAndSkip(resource: Data, alg: Data, delta: Data, name: str | None = None) -> Array:
    """The counter and key of a Philox generator, which then skips `delta` random numbers."""
@overload
def RngReadAndSkip(resource: _Any, alg: _Any, delta: _Any, name: str | None = None) -> Tensor: ...
@overload
def Roll(input: Data, shift: Data, axis: Data, name: str | None = None) -> Array:
    """The input moved by `shift[i]` along each `axis[i]`. What leaves one end enters the other."""
@overload
def Roll(input: _Any, shift: _Any, axis: _Any, name: str | None = None) -> Tensor: ...
@overload
def Round(x: Data, name: str | None = None) -> Array:
    """As Rint, and integers stay."""
@overload
def Round(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Rsqrt(x: Data, name: str | None = None) -> Array:
    """`1 / sqrt(x)`."""
@overload
def Rsqrt(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def ScaleAndTranslate(images: Data, size: Data, scale: Data, translation: Data, kernel_type: str | bytes | None = ..., antialias: bool | None = ..., name: str | None = None) -> Array:
    """Scale images, shift them by `translation` pixels, and keep the first `size` of the result."""
@overload
def ScaleAndTranslate(images: _Any, size: _Any, scale: _Any, translation: _Any, kernel_type: str | bytes | None = ..., antialias: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ScatterNd(indices: Data, updates: Data, shape: Data, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Array:
    """Zeros of the given shape, with `updates` added at `indices`. Repeated indices add up."""
@overload
def ScatterNd(indices: _Any, updates: _Any, shape: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ScatterNdNonAliasingAdd(input: Data, indices: Data, updates: Data, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Array:
    """A copy of `input` with `updates` added at `indices`."""
@overload
def ScatterNdNonAliasingAdd(input: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SegmentMax(data: Data, segment_ids: Data, name: str | None = None) -> Array:
    """The maximum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
@overload
def SegmentMax(data: _Any, segment_ids: _Any, name: str | None = None) -> Tensor: ...
@overload
def SegmentMaxV2(data: Data, segment_ids: Data, num_segments: Data, name: str | None = None) -> Array:
    """The maximum of the rows that share an id. The ids are sorted, and one that is skipped gives the lowest finite value."""
@overload
def SegmentMaxV2(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> Tensor: ...
@overload
def SegmentMean(data: Data, segment_ids: Data, name: str | None = None) -> Array:
    """The mean of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
@overload
def SegmentMean(data: _Any, segment_ids: _Any, name: str | None = None) -> Tensor: ...
@overload
def SegmentMin(data: Data, segment_ids: Data, name: str | None = None) -> Array:
    """The minimum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
@overload
def SegmentMin(data: _Any, segment_ids: _Any, name: str | None = None) -> Tensor: ...
@overload
def SegmentMinV2(data: Data, segment_ids: Data, num_segments: Data, name: str | None = None) -> Array:
    """The minimum of the rows that share an id. The ids are sorted, and one that is skipped gives the highest finite value."""
@overload
def SegmentMinV2(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> Tensor: ...
@overload
def SegmentProd(data: Data, segment_ids: Data, name: str | None = None) -> Array:
    """The product of the rows that share an id. The ids are sorted, and one that is skipped gives 1."""
@overload
def SegmentProd(data: _Any, segment_ids: _Any, name: str | None = None) -> Tensor: ...
@overload
def SegmentProdV2(data: Data, segment_ids: Data, num_segments: Data, name: str | None = None) -> Array:
    """The product of the rows that share an id. The ids are sorted, and one that is skipped gives 1."""
@overload
def SegmentProdV2(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> Tensor: ...
@overload
def SegmentSum(data: Data, segment_ids: Data, name: str | None = None) -> Array:
    """The sum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
@overload
def SegmentSum(data: _Any, segment_ids: _Any, name: str | None = None) -> Tensor: ...
@overload
def SegmentSumV2(data: Data, segment_ids: Data, num_segments: Data, name: str | None = None) -> Array:
    """The sum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
@overload
def SegmentSumV2(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> Tensor: ...
@overload
def Select(condition: Data, x: Data, y: Data, name: str | None = None) -> Array:
    """`x` where `condition` holds and `y` elsewhere. A vector condition picks whole rows."""
@overload
def Select(condition: _Any, x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def SelectV2(condition: Data, t: Data, e: Data, name: str | None = None) -> Array:
    """`t` where `condition` holds and `e` elsewhere. All three broadcast."""
@overload
def SelectV2(condition: _Any, t: _Any, e: _Any, name: str | None = None) -> Tensor: ...
@overload
def SelfAdjointEigV2(input: Data, compute_v: bool | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The eigenvalues in ascending order, and unit eigenvectors as columns, of arbitrary sign."""
@overload
def SelfAdjointEigV2(input: _Any, compute_v: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def Selu(features: Data, name: str | None = None) -> Array:
    """Elu, scaled so that it keeps a unit variance."""
@overload
def Selu(features: _Any, name: str | None = None) -> Tensor: ...
@overload
def SetSize(set_indices: Data, set_values: Data, set_shape: Data, validate_indices: bool | None = ..., name: str | None = None) -> Array:
    """The number of distinct values along the last dimension of a sparse tensor."""
@overload
def SetSize(set_indices: _Any, set_values: _Any, set_shape: _Any, validate_indices: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Shape(input: Data, out_type: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The size of each axis of the input, as a vector."""
@overload
def Shape(input: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def ShapeN(input: Sequence[Data], out_type: DTypeLike | None = ..., name: str | None = None) -> list[Array]:
    """The shape of each of a list of inputs."""
@overload
def ShapeN(input: Sequence[_Any], out_type: DTypeLike | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def Sigmoid(x: Data, name: str | None = None) -> Array:
    """`1 / (1 + exp(-x))`."""
@overload
def Sigmoid(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Sign(x: Data, name: str | None = None) -> Array:
    """`x / abs(x)`, or 0 for 0. That of NaN is NaN."""
@overload
def Sign(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Sin(x: Data, name: str | None = None) -> Array:
    """The sine of an angle in radians."""
@overload
def Sin(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Sinh(x: Data, name: str | None = None) -> Array:
    """The hyperbolic sine."""
@overload
def Sinh(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Size(input: Data, out_type: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The number of elements of the input."""
@overload
def Size(input: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Slice(input: Data, begin: Data, size: Data, name: str | None = None) -> Array:
    """The block that starts at `begin` and has shape `size`. A size of -1 reaches to the end."""
@overload
def Slice(input: _Any, begin: _Any, size: _Any, name: str | None = None) -> Tensor: ...
@overload
def Snapshot(input: Data, name: str | None = None) -> Array:
    """A copy of the input."""
@overload
def Snapshot(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def Softmax(logits: Data, name: str | None = None) -> Array:
    """`exp(logits)`, scaled to sum to 1 along the last axis. Large logits do not overflow."""
@overload
def Softmax(logits: _Any, name: str | None = None) -> Tensor: ...
@overload
def SoftmaxCrossEntropyWithLogits(features: Data, labels: Data, name: str | None = None) -> tuple[Array, Array]:
    """`-sum(labels * log_softmax(features))` for each row, and `softmax(features) - labels`."""
@overload
def SoftmaxCrossEntropyWithLogits(features: _Any, labels: _Any, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def Softplus(features: Data, name: str | None = None) -> Array:
    """`log(1 + exp(x))`, without overflow."""
@overload
def Softplus(features: _Any, name: str | None = None) -> Tensor: ...
@overload
def Softsign(features: Data, name: str | None = None) -> Array:
    """`x / (1 + abs(x))`."""
@overload
def Softsign(features: _Any, name: str | None = None) -> Tensor: ...
@overload
def SpaceToBatch(input: Data, paddings: Data, block_size: int, name: str | None = None) -> Array:
    """As SpaceToBatchND, for an input of rank 4 and square blocks."""
@overload
def SpaceToBatch(input: _Any, paddings: _Any, block_size: int, name: str | None = None) -> Tensor: ...
@overload
def SpaceToBatchND(input: Data, block_shape: Data, paddings: Data, name: str | None = None) -> Array:
    """Pads the axes after the first with zeros, and makes a batch of each position in a block."""
@overload
def SpaceToBatchND(input: _Any, block_shape: _Any, paddings: _Any, name: str | None = None) -> Tensor: ...
@overload
def SpaceToDepth(input: Data, block_size: int, data_format: str | bytes | None = ..., name: str | None = None) -> Array:
    """Moves each square block of an image's pixels into the channels of one pixel."""
@overload
def SpaceToDepth(input: _Any, block_size: int, data_format: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseAdd(a_indices: Data, a_values: Data, a_shape: Data, b_indices: Data, b_values: Data, b_shape: Data, thresh: Data, name: str | None = None) -> tuple[Array, Array, Array]:
    """The sum of two sparse tensors. Where both store a value, a sum below `thresh` is left out."""
@overload
def SparseAdd(a_indices: _Any, a_values: _Any, a_shape: _Any, b_indices: _Any, b_values: _Any, b_shape: _Any, thresh: _Any, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def SparseBincount(indices: Data, values: Data, dense_shape: Data, size: Data, weights: Data, binary_output: bool | None = ..., name: str | None = None) -> Array:
    """As DenseBincount, for the stored values of a sparse vector or matrix."""
@overload
def SparseBincount(indices: _Any, values: _Any, dense_shape: _Any, size: _Any, weights: _Any, binary_output: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseConcat(indices: Sequence[Data], values: Sequence[Data], shapes: Sequence[Data], concat_dim: int, name: str | None = None) -> tuple[Array, Array, Array]:
    """Join sparse tensors along a dimension. The result is in row-major order."""
@overload
def SparseConcat(indices: Sequence[_Any], values: Sequence[_Any], shapes: Sequence[_Any], concat_dim: int, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def SparseCountSparseOutput(indices: Data, values: Data, dense_shape: Data, weights: Data, binary_output: bool, minlength: int | None = ..., maxlength: int | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """As DenseCountSparseOutput, for the stored values of a sparse vector or matrix."""
@overload
def SparseCountSparseOutput(indices: _Any, values: _Any, dense_shape: _Any, weights: _Any, binary_output: bool, minlength: int | None = ..., maxlength: int | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def SparseCross(indices: Sequence[Data], values: Sequence[Data], shapes: Sequence[Data], dense_inputs: Sequence[Data], hashed_output: bool, num_buckets: int, hash_key: int, out_type: DTypeLike, internal_type: DTypeLike, name: str | None = None) -> tuple[Array, Array, Array]:
    """Cross the rows of sparse and then dense matrices. The entries must be sorted by row."""
@overload
def SparseCross(indices: Sequence[_Any], values: Sequence[_Any], shapes: Sequence[_Any], dense_inputs: Sequence[_Any], hashed_output: bool, num_buckets: int, hash_key: int, out_type: DTypeLike, internal_type: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def SparseCrossHashed(indices: Sequence[Data], values: Sequence[Data], shapes: Sequence[Data], dense_inputs: Sequence[Data], num_buckets: Data, strong_hash: Data, salt: Data, name: str | None = None) -> tuple[Array, Array, Array]:
    """As a hashed SparseCross with no seed. `strong_hash` uses SipHash, keyed by `salt`."""
@overload
def SparseCrossHashed(indices: Sequence[_Any], values: Sequence[_Any], shapes: Sequence[_Any], dense_inputs: Sequence[_Any], num_buckets: _Any, strong_hash: _Any, salt: _Any, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def SparseCrossV2(indices: Sequence[Data], values: Sequence[Data], shapes: Sequence[Data], dense_inputs: Sequence[Data], sep: Data, name: str | None = None) -> tuple[Array, Array, Array]:
    """As SparseCross, with the values of each cross joined by `sep`."""
@overload
def SparseCrossV2(indices: Sequence[_Any], values: Sequence[_Any], shapes: Sequence[_Any], dense_inputs: Sequence[_Any], sep: _Any, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def SparseDenseCwiseAdd(sp_indices: Data, sp_values: Data, sp_shape: Data, dense: Data, name: str | None = None) -> Array:
    """Each stored value plus the element of `dense`, which broadcasts to the dense shape."""
@overload
def SparseDenseCwiseAdd(sp_indices: _Any, sp_values: _Any, sp_shape: _Any, dense: _Any, name: str | None = None) -> Tensor: ...
@overload
def SparseDenseCwiseDiv(sp_indices: Data, sp_values: Data, sp_shape: Data, dense: Data, name: str | None = None) -> Array:
    """Each stored value divided by the element of `dense`, which broadcasts to the dense shape."""
@overload
def SparseDenseCwiseDiv(sp_indices: _Any, sp_values: _Any, sp_shape: _Any, dense: _Any, name: str | None = None) -> Tensor: ...
@overload
def SparseDenseCwiseMul(sp_indices: Data, sp_values: Data, sp_shape: Data, dense: Data, name: str | None = None) -> Array:
    """Each stored value times the element of `dense`, which broadcasts to the dense shape."""
@overload
def SparseDenseCwiseMul(sp_indices: _Any, sp_values: _Any, sp_shape: _Any, dense: _Any, name: str | None = None) -> Tensor: ...
@overload
def SparseFillEmptyRows(indices: Data, values: Data, dense_shape: Data, default_value: Data, name: str | None = None) -> tuple[Array, Array, Array, Array]:
    """Put `default_value` at the start of each row that has no entry."""
@overload
def SparseFillEmptyRows(indices: _Any, values: _Any, dense_shape: _Any, default_value: _Any, name: str | None = None) -> tuple[Tensor, Tensor, Tensor, Tensor]: ...
@overload
def SparseMatMul(a: Data, b: Data, transpose_a: bool | None = ..., transpose_b: bool | None = ..., a_is_sparse: bool | None = ..., b_is_sparse: bool | None = ..., name: str | None = None) -> Array:
    """As MatMul. Both operands are dense; the hints that they hold many zeros are ignored."""
@overload
def SparseMatMul(a: _Any, b: _Any, transpose_a: bool | None = ..., transpose_b: bool | None = ..., a_is_sparse: bool | None = ..., b_is_sparse: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseReduceMax(input_indices: Data, input_values: Data, input_shape: Data, reduction_axes: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """The maximum of the stored values along some axes, and 0 where there are none."""
@overload
def SparseReduceMax(input_indices: _Any, input_values: _Any, input_shape: _Any, reduction_axes: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseReduceMaxSparse(input_indices: Data, input_values: Data, input_shape: Data, reduction_axes: Data, keep_dims: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """The maximum of the stored values along some axes, as an ordered sparse tensor."""
@overload
def SparseReduceMaxSparse(input_indices: _Any, input_values: _Any, input_shape: _Any, reduction_axes: _Any, keep_dims: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def SparseReduceSum(input_indices: Data, input_values: Data, input_shape: Data, reduction_axes: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """The sum of the stored values along some axes, and 0 where there are none."""
@overload
def SparseReduceSum(input_indices: _Any, input_values: _Any, input_shape: _Any, reduction_axes: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseReduceSumSparse(input_indices: Data, input_values: Data, input_shape: Data, reduction_axes: Data, keep_dims: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """The sum of the stored values along some axes, as an ordered sparse tensor."""
@overload
def SparseReduceSumSparse(input_indices: _Any, input_values: _Any, input_shape: _Any, reduction_axes: _Any, keep_dims: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def SparseReorder(input_indices: Data, input_values: Data, input_shape: Data, name: str | None = None) -> tuple[Array, Array]:
    """Sort the entries into row-major order. Those with equal indices keep their order."""
@overload
def SparseReorder(input_indices: _Any, input_values: _Any, input_shape: _Any, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def SparseReshape(input_indices: Data, input_shape: Data, new_shape: Data, name: str | None = None) -> tuple[Array, Array]:
    """The indices that the entries have in a new dense shape, in which one size may be -1."""
@overload
def SparseReshape(input_indices: _Any, input_shape: _Any, new_shape: _Any, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def SparseSegmentMean(data: Data, indices: Data, segment_ids: Data, sparse_gradient: bool | None = ..., name: str | None = None) -> Array:
    """The mean of the rows `data[indices]` that share an id, with no gathered copy."""
@overload
def SparseSegmentMean(data: _Any, indices: _Any, segment_ids: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseSegmentMeanWithNumSegments(data: Data, indices: Data, segment_ids: Data, num_segments: Data, sparse_gradient: bool | None = ..., name: str | None = None) -> Array:
    """The mean of the rows `data[indices]` that share an id, with no gathered copy."""
@overload
def SparseSegmentMeanWithNumSegments(data: _Any, indices: _Any, segment_ids: _Any, num_segments: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseSegmentSqrtN(data: Data, indices: Data, segment_ids: Data, sparse_gradient: bool | None = ..., name: str | None = None) -> Array:
    """The sum, over the square root of their number, of the rows `data[indices]` that share an id, with no gathered copy."""
@overload
def SparseSegmentSqrtN(data: _Any, indices: _Any, segment_ids: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseSegmentSqrtNWithNumSegments(data: Data, indices: Data, segment_ids: Data, num_segments: Data, sparse_gradient: bool | None = ..., name: str | None = None) -> Array:
    """The sum, over the square root of their number, of the rows `data[indices]` that share an id, with no gathered copy."""
@overload
def SparseSegmentSqrtNWithNumSegments(data: _Any, indices: _Any, segment_ids: _Any, num_segments: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseSegmentSum(data: Data, indices: Data, segment_ids: Data, sparse_gradient: bool | None = ..., name: str | None = None) -> Array:
    """The sum of the rows `data[indices]` that share an id, with no gathered copy."""
@overload
def SparseSegmentSum(data: _Any, indices: _Any, segment_ids: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseSegmentSumWithNumSegments(data: Data, indices: Data, segment_ids: Data, num_segments: Data, sparse_gradient: bool | None = ..., name: str | None = None) -> Array:
    """The sum of the rows `data[indices]` that share an id, with no gathered copy."""
@overload
def SparseSegmentSumWithNumSegments(data: _Any, indices: _Any, segment_ids: _Any, num_segments: _Any, sparse_gradient: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseSlice(indices: Data, values: Data, shape: Data, start: Data, size: Data, name: str | None = None) -> tuple[Array, Array, Array]:
    """The entries in a box of `size` from `start`. The box is cut off where the tensor ends."""
@overload
def SparseSlice(indices: _Any, values: _Any, shape: _Any, start: _Any, size: _Any, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def SparseSoftmax(sp_indices: Data, sp_values: Data, sp_shape: Data, name: str | None = None) -> Array:
    """The softmax of the stored values along the last dimension, one result for each entry."""
@overload
def SparseSoftmax(sp_indices: _Any, sp_values: _Any, sp_shape: _Any, name: str | None = None) -> Tensor: ...
@overload
def SparseSoftmaxCrossEntropyWithLogits(features: Data, labels: Data, name: str | None = None) -> tuple[Array, Array]:
    """As SoftmaxCrossEntropyWithLogits, where `labels` holds the index of each row's one class."""
@overload
def SparseSoftmaxCrossEntropyWithLogits(features: _Any, labels: _Any, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def SparseSparseMaximum(a_indices: Data, a_values: Data, a_shape: Data, b_indices: Data, b_values: Data, b_shape: Data, name: str | None = None) -> tuple[Array, Array]:
    """The maximum of two sparse tensors, at each index where either stores a value."""
@overload
def SparseSparseMaximum(a_indices: _Any, a_values: _Any, a_shape: _Any, b_indices: _Any, b_values: _Any, b_shape: _Any, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def SparseSparseMinimum(a_indices: Data, a_values: Data, a_shape: Data, b_indices: Data, b_values: Data, b_shape: Data, name: str | None = None) -> tuple[Array, Array]:
    """The minimum of two sparse tensors, at each index where either stores a value."""
@overload
def SparseSparseMinimum(a_indices: _Any, a_values: _Any, a_shape: _Any, b_indices: _Any, b_values: _Any, b_shape: _Any, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def SparseSplit(split_dim: Data, indices: Data, values: Data, shape: Data, num_split: int, name: str | None = None) -> tuple[list[Array], list[Array], list[Array]]:
    """Cut a sparse tensor into parts along a dimension. The first ones take any remainder."""
@overload
def SparseSplit(split_dim: _Any, indices: _Any, values: _Any, shape: _Any, num_split: int, name: str | None = None) -> tuple[list[Tensor], list[Tensor], list[Tensor]]: ...
@overload
def SparseTensorDenseAdd(a_indices: Data, a_values: Data, a_shape: Data, b: Data, name: str | None = None) -> Array:
    """The sum of a sparse tensor and a dense one. Entries with equal indices add up."""
@overload
def SparseTensorDenseAdd(a_indices: _Any, a_values: _Any, a_shape: _Any, b: _Any, name: str | None = None) -> Tensor: ...
@overload
def SparseTensorDenseMatMul(a_indices: Data, a_values: Data, a_shape: Data, b: Data, adjoint_a: bool | None = ..., adjoint_b: bool | None = ..., name: str | None = None) -> Array:
    """The product of a sparse matrix and a dense one. Entries with equal indices add up."""
@overload
def SparseTensorDenseMatMul(a_indices: _Any, a_values: _Any, a_shape: _Any, b: _Any, adjoint_a: bool | None = ..., adjoint_b: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseToDense(sparse_indices: Data, output_shape: Data, sparse_values: Data, default_value: Data, validate_indices: bool | None = ..., name: str | None = None) -> Array:
    """An array with `sparse_values` at `sparse_indices`, and `default_value` elsewhere."""
@overload
def SparseToDense(sparse_indices: _Any, output_shape: _Any, sparse_values: _Any, default_value: _Any, validate_indices: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def SparseToSparseSetOperation(set1_indices: Data, set1_values: Data, set1_shape: Data, set2_indices: Data, set2_values: Data, set2_shape: Data, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """Combine the sets along the last dimension of a sparse tensor with those of a sparse one."""
@overload
def SparseToSparseSetOperation(set1_indices: _Any, set1_values: _Any, set1_shape: _Any, set2_indices: _Any, set2_values: _Any, set2_shape: _Any, set_operation: str | bytes, validate_indices: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def Spence(x: Data, name: str | None = None) -> Array:
    """Spence's function, the dilogarithm of `1 - x`. Needs SciPy."""
@overload
def Spence(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Split(axis: Data, value: Data, num_split: int, name: str | None = None) -> list[Array]:
    """A value cut along an axis into `num_split` pieces of equal size."""
@overload
def Split(axis: _Any, value: _Any, num_split: int, name: str | None = None) -> list[Tensor]: ...
@overload
def SplitV(value: Data, size_splits: Data, axis: Data, num_split: int, name: str | None = None) -> list[Array]:
    """A value cut along an axis into pieces of the given sizes. One may be -1, for the rest."""
@overload
def SplitV(value: _Any, size_splits: _Any, axis: _Any, num_split: int, name: str | None = None) -> list[Tensor]: ...
@overload
def Sqrt(x: Data, name: str | None = None) -> Array:
    """The square root."""
@overload
def Sqrt(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Square(x: Data, name: str | None = None) -> Array:
    """`x * x`."""
@overload
def Square(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def SquaredDifference(x: Data, y: Data, name: str | None = None) -> Array:
    """`abs(x - y) ** 2`."""
@overload
def SquaredDifference(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Squeeze(input: Data, axis: Sequence[int] | None = ..., name: str | None = None) -> Array:
    """The input without the given axes of size 1, or without all such axes if none is given."""
@overload
def Squeeze(input: _Any, axis: Sequence[int] | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatefulPartitionedCall(args: Sequence[Data], Tout: Sequence[DTypeLike], f: _Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[Array]:
    """Call the function `f`."""
@overload
def StatefulPartitionedCall(args: Sequence[_Any], Tout: Sequence[DTypeLike], f: _Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def StatelessCase(branch_index: Data, input: Sequence[Data], Tout: Sequence[DTypeLike], branches: Sequence[_Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Array]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
@overload
def StatelessCase(branch_index: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], branches: Sequence[_Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def StatelessIf(cond: Data, input: Sequence[Data], Tout: Sequence[DTypeLike], then_branch: _Any, else_branch: _Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Array]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
@overload
def StatelessIf(cond: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], then_branch: _Any, else_branch: _Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def StatelessMultinomial(logits: Data, num_samples: Data, seed: Data, output_dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Classes drawn from the softmax of each row of `logits`. They follow from `seed`."""
@overload
def StatelessMultinomial(logits: _Any, num_samples: _Any, seed: _Any, output_dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatelessRandomGammaV2(shape: Data, seed: Data, alpha: Data, name: str | None = None) -> Array:
    """Gamma numbers of scale 1, which follow from `seed`. `shape` ends with that of `alpha`."""
@overload
def StatelessRandomGammaV2(shape: _Any, seed: _Any, alpha: _Any, name: str | None = None) -> Tensor: ...
@overload
def StatelessRandomGammaV3(shape: Data, key: Data, counter: Data, alg: Data, alpha: Data, name: str | None = None) -> Array:
    """As StatelessRandomGammaV2, with numbers that follow from `key` and `counter`."""
@overload
def StatelessRandomGammaV3(shape: _Any, key: _Any, counter: _Any, alg: _Any, alpha: _Any, name: str | None = None) -> Tensor: ...
def StatelessRandomGetAlg(name: str | None = None) -> Tensor | _Any:
    """The number of the Philox algorithm, 1."""
@overload
def StatelessRandomGetKeyCounter(seed: Data, name: str | None = None) -> tuple[Array, Array]:
    """The key and the counter that a seed stands for."""
@overload
def StatelessRandomGetKeyCounter(seed: _Any, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def StatelessRandomGetKeyCounterAlg(seed: Data, name: str | None = None) -> tuple[Array, Array, Array]:
    """The key and the counter that a seed stands for, and the number of the Philox algorithm."""
@overload
def StatelessRandomGetKeyCounterAlg(seed: _Any, name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def StatelessRandomNormal(shape: Data, seed: Data, dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Normal numbers with mean 0 and variance 1. They follow from `seed`."""
@overload
def StatelessRandomNormal(shape: _Any, seed: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatelessRandomNormalV2(shape: Data, key: Data, counter: Data, alg: Data, dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Normal numbers with mean 0 and variance 1. They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
@overload
def StatelessRandomNormalV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatelessRandomUniform(shape: Data, seed: Data, dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Numbers drawn evenly from [0, 1). They follow from `seed`."""
@overload
def StatelessRandomUniform(shape: _Any, seed: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatelessRandomUniformFullInt(shape: Data, seed: Data, dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Integers drawn evenly from all that the dtype holds. They follow from `seed`."""
@overload
def StatelessRandomUniformFullInt(shape: _Any, seed: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatelessRandomUniformFullIntV2(shape: Data, key: Data, counter: Data, alg: Data, dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Integers drawn evenly from all that the dtype holds. They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
@overload
def StatelessRandomUniformFullIntV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatelessRandomUniformInt(shape: Data, seed: Data, minval: Data, maxval: Data, name: str | None = None) -> Array:
    """Integers drawn evenly from [minval, maxval). They follow from `seed`."""
@overload
def StatelessRandomUniformInt(shape: _Any, seed: _Any, minval: _Any, maxval: _Any, name: str | None = None) -> Tensor: ...
@overload
def StatelessRandomUniformIntV2(shape: Data, key: Data, counter: Data, alg: Data, minval: Data, maxval: Data, name: str | None = None) -> Array:
    """Integers drawn evenly from [minval, maxval). They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
@overload
def StatelessRandomUniformIntV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, minval: _Any, maxval: _Any, name: str | None = None) -> Tensor: ...
@overload
def StatelessRandomUniformV2(shape: Data, key: Data, counter: Data, alg: Data, dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Numbers drawn evenly from [0, 1). They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
@overload
def StatelessRandomUniformV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatelessShuffle(value: Data, key: Data, counter: Data, alg: Data, name: str | None = None) -> Array:
    """The rows of `value` in a random order, which follows from `key` and `counter`."""
@overload
def StatelessShuffle(value: _Any, key: _Any, counter: _Any, alg: _Any, name: str | None = None) -> Tensor: ...
@overload
def StatelessTruncatedNormal(shape: Data, seed: Data, dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Standard normal numbers that lie in (-2, 2). They follow from `seed`."""
@overload
def StatelessTruncatedNormal(shape: _Any, seed: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatelessTruncatedNormalV2(shape: Data, key: Data, counter: Data, alg: Data, dtype: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Standard normal numbers that lie in (-2, 2). They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
@overload
def StatelessTruncatedNormalV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StatelessWhile(input: Sequence[Data], cond: _Any, body: _Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[Array]:
    """Replace the inputs with `body(*inputs)` for as long as `cond(*inputs)` is true."""
@overload
def StatelessWhile(input: Sequence[_Any], cond: _Any, body: _Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def StaticRegexFullMatch(input: Data, pattern: str | bytes, name: str | None = None) -> Array:
    """Whether `pattern`, in RE2's syntax, matches the whole of each string."""
@overload
def StaticRegexFullMatch(input: _Any, pattern: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def StaticRegexReplace(input: Data, pattern: str | bytes, rewrite: str | bytes, replace_global: bool | None = ..., name: str | None = None) -> Array:
    """Replace each match of `pattern`, or only the first, with `rewrite`."""
@overload
def StaticRegexReplace(input: _Any, pattern: str | bytes, rewrite: str | bytes, replace_global: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StaticTableLookup(keys: Data, default_value: Data, table_keys: _Any, table_values: _Any, name: str | None = None) -> Array:
    """As LookupTableFindV2, in the table with the vector `table_keys` and a value for each key."""
@overload
def StaticTableLookup(keys: _Any, default_value: _Any, table_keys: _Any, table_values: _Any, name: str | None = None) -> Tensor: ...
@overload
def StopGradient(input: Data, name: str | None = None) -> Array:
    """The input, unchanged. headrace computes no gradients."""
@overload
def StopGradient(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def StridedSlice(input: Data, begin: Data, end: Data, strides: Data, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> Array:
    """The input indexed as in NumPy, where entry `i` is `begin[i]:end[i]:strides[i]`."""
@overload
def StridedSlice(input: _Any, begin: _Any, end: _Any, strides: _Any, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StridedSliceGrad(shape: Data, begin: Data, end: Data, strides: Data, dy: Data, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> Array:
    """Zeros of the given shape, with `dy` in the part that StridedSlice would give."""
@overload
def StridedSliceGrad(shape: _Any, begin: _Any, end: _Any, strides: _Any, dy: _Any, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StringFormat(inputs: Sequence[Data], template: str | bytes | None = ..., placeholder: str | bytes | None = ..., summarize: int | None = ..., name: str | None = None) -> Array:
    """`template`, with a summary of the next input in place of each `placeholder`."""
@overload
def StringFormat(inputs: Sequence[_Any], template: str | bytes | None = ..., placeholder: str | bytes | None = ..., summarize: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StringJoin(inputs: Sequence[Data], separator: str | bytes | None = ..., name: str | None = None) -> Array:
    """Join tensors of one shape, place by place. A scalar is used in every place."""
@overload
def StringJoin(inputs: Sequence[_Any], separator: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StringLength(input: Data, unit: str | bytes | None = ..., name: str | None = None) -> Array:
    """The length of each string, in bytes or in UTF-8 characters."""
@overload
def StringLength(input: _Any, unit: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StringLower(input: Data, encoding: str | bytes | None = ..., name: str | None = None) -> Array:
    """Change ASCII letters to lower case, or all letters if `encoding` is 'utf-8'."""
@overload
def StringLower(input: _Any, encoding: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StringNGrams(data: Data, data_splits: Data, separator: str | bytes, ngram_widths: Sequence[int], left_pad: str | bytes, right_pad: str | bytes, pad_width: int, preserve_short_sequences: bool, name: str | None = None) -> tuple[Array, Array]:
    """The n-grams of each row of a ragged matrix of words: all of one width, then of the next."""
@overload
def StringNGrams(data: _Any, data_splits: _Any, separator: str | bytes, ngram_widths: Sequence[int], left_pad: str | bytes, right_pad: str | bytes, pad_width: int, preserve_short_sequences: bool, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def StringSplit(input: Data, delimiter: Data, skip_empty: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """Split each string of a vector at every byte that is in `delimiter`, giving a sparse matrix."""
@overload
def StringSplit(input: _Any, delimiter: _Any, skip_empty: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def StringSplitV2(input: Data, sep: Data, maxsplit: int | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """Split each string of a vector, giving a sparse matrix with one row for each."""
@overload
def StringSplitV2(input: _Any, sep: _Any, maxsplit: int | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def StringStrip(input: Data, name: str | None = None) -> Array:
    """Remove ASCII white space from both ends of each string."""
@overload
def StringStrip(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def StringToHashBucket(string_tensor: Data, num_buckets: int, name: str | None = None) -> Array:
    """TensorFlow's older hash of each string, a 64-bit MurmurHash, modulo `num_buckets`."""
@overload
def StringToHashBucket(string_tensor: _Any, num_buckets: int, name: str | None = None) -> Tensor: ...
@overload
def StringToHashBucketFast(input: Data, num_buckets: int, name: str | None = None) -> Array:
    """FarmHash's 64-bit fingerprint of each string, modulo `num_buckets`. It never changes."""
@overload
def StringToHashBucketFast(input: _Any, num_buckets: int, name: str | None = None) -> Tensor: ...
@overload
def StringToHashBucketStrong(input: Data, num_buckets: int, key: Sequence[int], name: str | None = None) -> Array:
    """SipHash-2-4 of each string, keyed by the two integers of `key`, modulo `num_buckets`."""
@overload
def StringToHashBucketStrong(input: _Any, num_buckets: int, key: Sequence[int], name: str | None = None) -> Tensor: ...
@overload
def StringToNumber(string_tensor: Data, out_type: DTypeLike | None = ..., name: str | None = None) -> Array:
    """Read each string as a number."""
@overload
def StringToNumber(string_tensor: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def StringUpper(input: Data, encoding: str | bytes | None = ..., name: str | None = None) -> Array:
    """Change ASCII letters to upper case, or all letters if `encoding` is 'utf-8'."""
@overload
def StringUpper(input: _Any, encoding: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Sub(x: Data, y: Data, name: str | None = None) -> Array:
    """`x - y`."""
@overload
def Sub(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Substr(input: Data, pos: Data, len: Data, unit: str | bytes | None = ..., name: str | None = None) -> Array:
    """Up to `len` units of each string, from `pos` on."""
@overload
def Substr(input: _Any, pos: _Any, len: _Any, unit: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Sum(input: Data, axis: Data, keep_dims: bool | None = ..., name: str | None = None) -> Array:
    """The sum along `axis`, in the input's dtype. An empty `axis` reduces nothing."""
@overload
def Sum(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Svd(input: Data, compute_uv: bool | None = ..., full_matrices: bool | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """`u @ diag(s) @ adjoint(v) == input`, with the singular values `s` in descending order."""
@overload
def Svd(input: _Any, compute_uv: bool | None = ..., full_matrices: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def Tan(x: Data, name: str | None = None) -> Array:
    """The tangent of an angle in radians."""
@overload
def Tan(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Tanh(x: Data, name: str | None = None) -> Array:
    """The hyperbolic tangent."""
@overload
def Tanh(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListConcat(input_handle: Data, element_dtype: DTypeLike, element_shape: ShapeLike | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The elements joined along their first axis, and the length of each."""
@overload
def TensorListConcat(input_handle: _Any, element_dtype: DTypeLike, element_shape: ShapeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def TensorListConcatLists(input_a: Data, input_b: Data, element_dtype: DTypeLike, name: str | None = None) -> Array:
    """Each list of `input_a` followed by the one of `input_b`, of the same element shape."""
@overload
def TensorListConcatLists(input_a: _Any, input_b: _Any, element_dtype: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def TensorListConcatV2(input_handle: Data, element_shape: Data, leading_dims: Data, element_dtype: DTypeLike, name: str | None = None) -> tuple[Array, Array]:
    """As `TensorListConcat`. `leading_dims` may give the lengths of elements that are not set."""
@overload
def TensorListConcatV2(input_handle: _Any, element_shape: _Any, leading_dims: _Any, element_dtype: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def TensorListElementShape(input_handle: Data, shape_type: DTypeLike, name: str | None = None) -> Array:
    """The shape that a list was made for: -1 for each unknown size, or for an unknown rank."""
@overload
def TensorListElementShape(input_handle: _Any, shape_type: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def TensorListFromTensor(tensor: Data, element_shape: Data, name: str | None = None) -> Array:
    """A list of the rows of `tensor`."""
@overload
def TensorListFromTensor(tensor: _Any, element_shape: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListGather(input_handle: Data, indices: Data, element_shape: Data, element_dtype: DTypeLike, name: str | None = None) -> Array:
    """The elements at `indices`, which must have one shape, as the rows of a tensor."""
@overload
def TensorListGather(input_handle: _Any, indices: _Any, element_shape: _Any, element_dtype: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def TensorListGetItem(input_handle: Data, index: Data, element_shape: Data, element_dtype: DTypeLike, name: str | None = None) -> Array:
    """The element at `index`, which must fit `element_shape`."""
@overload
def TensorListGetItem(input_handle: _Any, index: _Any, element_shape: _Any, element_dtype: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def TensorListLength(input_handle: Data, name: str | None = None) -> Array:
    """The number of elements in a list."""
@overload
def TensorListLength(input_handle: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListPopBack(input_handle: Data, element_shape: Data, element_dtype: DTypeLike, name: str | None = None) -> tuple[Array, Array]:
    """The list without its last element, and that element, which must fit `element_shape`."""
@overload
def TensorListPopBack(input_handle: _Any, element_shape: _Any, element_dtype: DTypeLike, name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def TensorListPushBack(input_handle: Data, tensor: Data, name: str | None = None) -> Array:
    """A list like the given one, with `tensor` added at its end."""
@overload
def TensorListPushBack(input_handle: _Any, tensor: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListPushBackBatch(input_handles: Data, tensor: Data, name: str | None = None) -> Array:
    """A vector of lists, each with its own row of `tensor` added at its end."""
@overload
def TensorListPushBackBatch(input_handles: _Any, tensor: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListReserve(element_shape: Data, num_elements: Data, element_dtype: DTypeLike, name: str | None = None) -> Array:
    """A list of `num_elements` elements that are not set yet, and so read as zeros."""
@overload
def TensorListReserve(element_shape: _Any, num_elements: _Any, element_dtype: DTypeLike, name: str | None = None) -> Tensor: ...
@overload
def TensorListResize(input_handle: Data, size: Data, name: str | None = None) -> Array:
    """The list cut to `size` elements, or filled up with elements that are not set."""
@overload
def TensorListResize(input_handle: _Any, size: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListScatter(tensor: Data, indices: Data, element_shape: Data, name: str | None = None) -> Array:
    """The shortest list that has the rows of `tensor` at `indices`."""
@overload
def TensorListScatter(tensor: _Any, indices: _Any, element_shape: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListScatterIntoExistingList(input_handle: Data, tensor: Data, indices: Data, name: str | None = None) -> Array:
    """A list like the given one, with the rows of `tensor` at `indices`. It grows if it has to."""
@overload
def TensorListScatterIntoExistingList(input_handle: _Any, tensor: _Any, indices: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListScatterV2(tensor: Data, indices: Data, element_shape: Data, num_elements: Data, name: str | None = None) -> Array:
    """A list of `num_elements` with the rows of `tensor` at `indices`; for -1, the shortest."""
@overload
def TensorListScatterV2(tensor: _Any, indices: _Any, element_shape: _Any, num_elements: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListSetItem(input_handle: Data, index: Data, item: Data, resize_if_index_out_of_bounds: bool | None = ..., name: str | None = None) -> Array:
    """A list like the given one, but with `item` at `index`."""
@overload
def TensorListSetItem(input_handle: _Any, index: _Any, item: _Any, resize_if_index_out_of_bounds: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def TensorListSplit(tensor: Data, element_shape: Data, lengths: Data, name: str | None = None) -> Array:
    """A list whose element `i` has the next `lengths[i]` rows of `tensor`."""
@overload
def TensorListSplit(tensor: _Any, element_shape: _Any, lengths: _Any, name: str | None = None) -> Tensor: ...
@overload
def TensorListStack(input_handle: Data, element_shape: Data, element_dtype: DTypeLike, num_elements: int | None = ..., name: str | None = None) -> Array:
    """The elements, which must have one shape, as the rows of a tensor."""
@overload
def TensorListStack(input_handle: _Any, element_shape: _Any, element_dtype: DTypeLike, num_elements: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def TensorScatterAdd(tensor: Data, indices: Data, updates: Data, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Array:
    """A copy of `tensor` with `updates` added at `indices`."""
@overload
def TensorScatterAdd(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def TensorScatterMax(tensor: Data, indices: Data, updates: Data, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Array:
    """A copy of `tensor` with `updates` at `indices`, where they are more."""
@overload
def TensorScatterMax(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def TensorScatterMin(tensor: Data, indices: Data, updates: Data, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Array:
    """A copy of `tensor` with `updates` at `indices`, where they are less."""
@overload
def TensorScatterMin(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def TensorScatterSub(tensor: Data, indices: Data, updates: Data, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Array:
    """A copy of `tensor` with `updates` subtracted at `indices`."""
@overload
def TensorScatterSub(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def TensorScatterUfunc(tensor: Data, indices: Data, operands: Sequence[Data], ufunc: str | bytes, name: str | None = None) -> Array:
    """A copy of `tensor` after NumPy's `ufunc.at`. TensorFlow does not have this op."""
@overload
def TensorScatterUfunc(tensor: _Any, indices: _Any, operands: Sequence[_Any], ufunc: str | bytes, name: str | None = None) -> Tensor: ...
@overload
def TensorScatterUpdate(tensor: Data, indices: Data, updates: Data, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Array:
    """A copy of `tensor` with `updates` written at `indices`. Of repeated indices the last wins."""
@overload
def TensorScatterUpdate(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def TensorStridedSliceUpdate(input: Data, begin: Data, end: Data, strides: Data, value: Data, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> Array:
    """A copy of the input, with `value` broadcast to the part that StridedSlice would give."""
@overload
def TensorStridedSliceUpdate(input: _Any, begin: _Any, end: _Any, strides: _Any, value: _Any, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Tile(input: Data, multiples: Data, name: str | None = None) -> Array:
    """The input repeated `multiples[i]` times along each axis `i`."""
@overload
def Tile(input: _Any, multiples: _Any, name: str | None = None) -> Tensor: ...
@overload
def ToBool(input: Data, name: str | None = None) -> Array:
    """Whether `If` would take the input as true."""
@overload
def ToBool(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def TopK(input: Data, k: int, sorted: bool | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """An old form of TopKV2, with `k` as an attr."""
@overload
def TopK(input: _Any, k: int, sorted: bool | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def TopKV2(input: Data, k: Data, sorted: bool | None = ..., index_type: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The `k` largest values along the last axis, largest first, and their positions."""
@overload
def TopKV2(input: _Any, k: _Any, sorted: bool | None = ..., index_type: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def Transpose(x: Data, perm: Data, name: str | None = None) -> Array:
    """The input with its axes reordered: axis `i` of the result is axis `perm[i]` of `x`."""
@overload
def Transpose(x: _Any, perm: _Any, name: str | None = None) -> Tensor: ...
@overload
def TridiagonalMatMul(superdiag: Data, maindiag: Data, subdiag: Data, rhs: Data, name: str | None = None) -> Array:
    """A tridiagonal matrix times `rhs`. Each diagonal has shape `[..., 1, n]`."""
@overload
def TridiagonalMatMul(superdiag: _Any, maindiag: _Any, subdiag: _Any, rhs: _Any, name: str | None = None) -> Tensor: ...
@overload
def TridiagonalSolve(diagonals: Data, rhs: Data, partial_pivoting: bool | None = ..., perturb_singular: bool | None = ..., name: str | None = None) -> Array:
    """Solve a tridiagonal system. `diagonals` stacks those of TridiagonalMatMul, as `[..., 3, n]`."""
@overload
def TridiagonalSolve(diagonals: _Any, rhs: _Any, partial_pivoting: bool | None = ..., perturb_singular: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def TruncateDiv(x: Data, y: Data, name: str | None = None) -> Array:
    """`x / y`, rounded toward zero."""
@overload
def TruncateDiv(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def TruncateMod(x: Data, y: Data, name: str | None = None) -> Array:
    """The remainder of TruncateDiv, which has the sign of `x`."""
@overload
def TruncateMod(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def TruncatedNormal(shape: Data, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Array:
    """Standard normal numbers that lie in (-2, 2). Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
@overload
def TruncatedNormal(shape: _Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def UnicodeDecode(input: Data, input_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., replace_control_characters: bool | None = ..., Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The code points of each string, as a ragged matrix with one row for each."""
@overload
def UnicodeDecode(input: _Any, input_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., replace_control_characters: bool | None = ..., Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def UnicodeDecodeWithOffsets(input: Data, input_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., replace_control_characters: bool | None = ..., Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """As UnicodeDecode, and also the offset at which each character starts in its string."""
@overload
def UnicodeDecodeWithOffsets(input: _Any, input_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., replace_control_characters: bool | None = ..., Tsplits: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def UnicodeEncode(input_values: Data, input_splits: Data, output_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., name: str | None = None) -> Array:
    """One string for each row of a ragged matrix of code points."""
@overload
def UnicodeEncode(input_values: _Any, input_splits: _Any, output_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def UnicodeScript(input: Data, name: str | None = None) -> Array:
    """ICU's code for the script of each code point, such as 25 for Latin; -1 if it is invalid."""
@overload
def UnicodeScript(input: _Any, name: str | None = None) -> Tensor: ...
@overload
def UnicodeTranscode(input: Data, input_encoding: str | bytes, output_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., replace_control_characters: bool | None = ..., name: str | None = None) -> Array:
    """Decode each string as UnicodeDecode does, and encode it in `output_encoding`."""
@overload
def UnicodeTranscode(input: _Any, input_encoding: str | bytes, output_encoding: str | bytes, errors: str | bytes | None = ..., replacement_char: int | None = ..., replace_control_characters: bool | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Unique(x: Data, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The distinct elements of a vector in order of first appearance, so that `y[idx]` is `x`."""
@overload
def Unique(x: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def UniqueV2(x: Data, axis: Data, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array]:
    """The distinct slices of `x` along an axis, in order of first appearance."""
@overload
def UniqueV2(x: _Any, axis: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor]: ...
@overload
def UniqueWithCounts(x: Data, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """As Unique, with the number of times that each element of `y` occurs."""
@overload
def UniqueWithCounts(x: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def UniqueWithCountsV2(x: Data, axis: Data, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Array, Array, Array]:
    """As UniqueV2, with the number of times that each slice of `y` occurs."""
@overload
def UniqueWithCountsV2(x: _Any, axis: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[Tensor, Tensor, Tensor]: ...
@overload
def Unpack(value: Data, num: int, axis: int | None = ..., name: str | None = None) -> list[Array]:
    """The `num` slices of a value along an axis, each without that axis."""
@overload
def Unpack(value: _Any, num: int, axis: int | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def UnravelIndex(indices: Data, dims: Data, name: str | None = None) -> Array:
    """The coordinates of flat indices into a tensor of shape `dims`, with a row for each axis."""
@overload
def UnravelIndex(indices: _Any, dims: _Any, name: str | None = None) -> Tensor: ...
@overload
def UnsortedSegmentJoin(inputs: Data, segment_ids: Data, num_segments: Data, separator: str | bytes | None = ..., name: str | None = None) -> Array:
    """Join, in their order, the strings that have the same segment id."""
@overload
def UnsortedSegmentJoin(inputs: _Any, segment_ids: _Any, num_segments: _Any, separator: str | bytes | None = ..., name: str | None = None) -> Tensor: ...
@overload
def UnsortedSegmentMax(data: Data, segment_ids: Data, num_segments: Data, name: str | None = None) -> Array:
    """The maximum of the rows that share an id, with the ids in any order."""
@overload
def UnsortedSegmentMax(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> Tensor: ...
@overload
def UnsortedSegmentMin(data: Data, segment_ids: Data, num_segments: Data, name: str | None = None) -> Array:
    """The minimum of the rows that share an id, with the ids in any order."""
@overload
def UnsortedSegmentMin(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> Tensor: ...
@overload
def UnsortedSegmentProd(data: Data, segment_ids: Data, num_segments: Data, name: str | None = None) -> Array:
    """The product of the rows that share an id, with the ids in any order."""
@overload
def UnsortedSegmentProd(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> Tensor: ...
@overload
def UnsortedSegmentSum(data: Data, segment_ids: Data, num_segments: Data, name: str | None = None) -> Array:
    """The sum of the rows that share an id, with the ids in any order."""
@overload
def UnsortedSegmentSum(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> Tensor: ...
@overload
def UpperBound(sorted_inputs: Data, values: Data, out_type: DTypeLike | None = ..., name: str | None = None) -> Array:
    """For each value, the last place in its row of `sorted_inputs` where it could go."""
@overload
def UpperBound(sorted_inputs: _Any, values: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
def VarHandleOp(dtype: DTypeLike, shape: ShapeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., debug_name: str | bytes | None = ..., allowed_devices: Sequence[str | bytes] | None = ..., name: str | None = None) -> Tensor | _Any:
    """The handle of the variable named `shared_name`, or else named as the node is."""
@overload
def VarIsInitializedOp(resource: Data, name: str | None = None) -> Array:
    """Whether a variable has a value."""
@overload
def VarIsInitializedOp(resource: _Any, name: str | None = None) -> Tensor: ...
@overload
def VariableShape(input: Data, out_type: DTypeLike | None = ..., name: str | None = None) -> Array:
    """The shape of a variable's value."""
@overload
def VariableShape(input: _Any, out_type: DTypeLike | None = ..., name: str | None = None) -> Tensor: ...
@overload
def VocabularyLookup(keys: Data, vocabulary: _Any, default_value: int | None = ..., num_oov_buckets: int | None = ..., name: str | None = None) -> Array:
    """The position of each key in `vocabulary`, a vector with no entry twice."""
@overload
def VocabularyLookup(keys: _Any, vocabulary: _Any, default_value: int | None = ..., num_oov_buckets: int | None = ..., name: str | None = None) -> Tensor: ...
@overload
def Where(condition: Data, name: str | None = None) -> Array:
    """The coordinates of the elements that are not zero, one row each, in row-major order."""
@overload
def Where(condition: _Any, name: str | None = None) -> Tensor: ...
@overload
def While(input: Sequence[Data], cond: _Any, body: _Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[Array]:
    """Replace the inputs with `body(*inputs)` for as long as `cond(*inputs)` is true."""
@overload
def While(input: Sequence[_Any], cond: _Any, body: _Any, output_shapes: Sequence[ShapeLike] | None = ..., parallel_iterations: int | None = ..., name: str | None = None) -> list[Tensor]: ...
@overload
def Xdivy(x: Data, y: Data, name: str | None = None) -> Array:
    """`x / y`, or 0 where `x` is 0."""
@overload
def Xdivy(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Xlog1py(x: Data, y: Data, name: str | None = None) -> Array:
    """`x * log1p(y)`, or 0 where `x` is 0."""
@overload
def Xlog1py(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def Xlogy(x: Data, y: Data, name: str | None = None) -> Array:
    """`x * log(y)`, or 0 where `x` is 0."""
@overload
def Xlogy(x: _Any, y: _Any, name: str | None = None) -> Tensor: ...
@overload
def ZerosLike(x: Data, name: str | None = None) -> Array:
    """Zeros, or empty strings, with the shape and dtype of `x`."""
@overload
def ZerosLike(x: _Any, name: str | None = None) -> Tensor: ...
@overload
def Zeta(x: Data, q: Data, name: str | None = None) -> Array:
    """The Hurwitz zeta function. Needs SciPy."""
@overload
def Zeta(x: _Any, q: _Any, name: str | None = None) -> Tensor: ...
