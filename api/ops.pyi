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
def AccumulateNV2(inputs: Sequence[_Any], shape: ShapeLike, name: str | None = None) -> _Any:
    """As AddN. `shape` is a hint, and is ignored."""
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
def AdjustContrast(images: _Any, contrast_factor: _Any, min_value: _Any, max_value: _Any, name: str | None = None) -> _Any:
    """AdjustContrastv2 in float32, clipped to [min_value, max_value]."""
def AdjustContrastv2(images: _Any, contrast_factor: _Any, name: str | None = None) -> _Any:
    """`(x - mean) * contrast_factor + mean`, with a mean for each channel of each image."""
def AdjustHue(images: _Any, delta: _Any, name: str | None = None) -> _Any:
    """Turn the hue of RGB images. A full turn is 1."""
def AdjustSaturation(images: _Any, scale: _Any, name: str | None = None) -> _Any:
    """Multiply the saturation of RGB images, up to 1."""
def All(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """Whether every value along `axis` is true. An empty `axis` reduces nothing."""
def Angle(input: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The argument in radians, from -pi to pi, as `Tout`."""
def Any(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """Whether some value along `axis` is true. An empty `axis` reduces nothing."""
def ApproximateEqual(x: _Any, y: _Any, tolerance: float | None = ..., name: str | None = None) -> _Any:
    """`abs(x - y) <= tolerance`, for two tensors of one shape."""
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
def AudioSpectrogram(input: _Any, window_size: int, stride: int, magnitude_squared: bool | None = ..., name: str | None = None) -> _Any:
    """The magnitudes `[channels, frames, bins]` of audio of shape `[samples, channels]`."""
def AvgPool(value: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The mean of each window of a batch of images. Padding is left out of the mean."""
def AvgPool3D(input: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """As AvgPool, for a batch of volumes."""
def BandedTriangularSolve(matrix: _Any, rhs: _Any, lower: bool | None = ..., adjoint: bool | None = ..., name: str | None = None) -> _Any:
    """As MatrixTriangularSolve, for a band in MatrixDiagPartV3's layout 'LEFT_RIGHT'."""
def BatchMatMul(x: _Any, y: _Any, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> _Any:
    """Multiply the matrices in the last two axes. The other axes must be equal."""
def BatchMatMulV2(x: _Any, y: _Any, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> _Any:
    """Multiply the matrices in the last two axes. The other axes broadcast."""
def BatchMatMulV3(x: _Any, y: _Any, Tout: DTypeLike, adj_x: bool | None = ..., adj_y: bool | None = ..., grad_x: bool | None = ..., grad_y: bool | None = ..., name: str | None = None) -> _Any:
    """As BatchMatMulV2, after casting both operands to `Tout`."""
def BatchNormWithGlobalNormalization(t: _Any, m: _Any, v: _Any, beta: _Any, gamma: _Any, variance_epsilon: float, scale_after_normalization: bool, name: str | None = None) -> _Any:
    """`(t - m) / sqrt(v + variance_epsilon) * gamma + beta`, along the last of four axes."""
def BatchToSpace(input: _Any, crops: _Any, block_size: int, name: str | None = None) -> _Any:
    """As BatchToSpaceND, for an input of rank 4 and square blocks."""
def BatchToSpaceND(input: _Any, block_shape: _Any, crops: _Any, name: str | None = None) -> _Any:
    """Interleaves batches into blocks, and crops the result. It undoes SpaceToBatchND."""
def BesselI0(x: _Any, name: str | None = None) -> _Any:
    """The modified Bessel function of the first kind, of order 0. Needs SciPy."""
def BesselI0e(x: _Any, name: str | None = None) -> _Any:
    """BesselI0 times `exp(-abs(x))`. Needs SciPy."""
def BesselI1(x: _Any, name: str | None = None) -> _Any:
    """The modified Bessel function of the first kind, of order 1. Needs SciPy."""
def BesselI1e(x: _Any, name: str | None = None) -> _Any:
    """BesselI1 times `exp(-abs(x))`. Needs SciPy."""
def BesselJ0(x: _Any, name: str | None = None) -> _Any:
    """The Bessel function of the first kind, of order 0. Needs SciPy."""
def BesselJ1(x: _Any, name: str | None = None) -> _Any:
    """The Bessel function of the first kind, of order 1. Needs SciPy."""
def BesselK0(x: _Any, name: str | None = None) -> _Any:
    """The modified Bessel function of the second kind, of order 0. Needs SciPy."""
def BesselK0e(x: _Any, name: str | None = None) -> _Any:
    """BesselK0 times `exp(x)`. Needs SciPy."""
def BesselK1(x: _Any, name: str | None = None) -> _Any:
    """The modified Bessel function of the second kind, of order 1. Needs SciPy."""
def BesselK1e(x: _Any, name: str | None = None) -> _Any:
    """BesselK1 times `exp(x)`. Needs SciPy."""
def BesselY0(x: _Any, name: str | None = None) -> _Any:
    """The Bessel function of the second kind, of order 0. Needs SciPy."""
def BesselY1(x: _Any, name: str | None = None) -> _Any:
    """The Bessel function of the second kind, of order 1. Needs SciPy."""
def Betainc(a: _Any, b: _Any, x: _Any, name: str | None = None) -> _Any:
    """The regularised incomplete beta function. Needs SciPy."""
def BiasAdd(value: _Any, bias: _Any, data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Adds a vector along the channel axis: the last one, or axis 1 for NCHW."""
def BiasAddV1(value: _Any, bias: _Any, name: str | None = None) -> _Any:
    """An old form of BiasAdd, which always adds along the last axis."""
def Bincount(arr: _Any, size: _Any, weights: _Any, name: str | None = None) -> _Any:
    """Count each value below `size` in all of `arr`."""
def Bitcast(input: _Any, type: DTypeLike, name: str | None = None) -> _Any:
    """The input's bytes as `type`. A narrower dtype adds a last axis, and a wider one drops it."""
def BitwiseAnd(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x & y`."""
def BitwiseOr(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x | y`."""
def BitwiseXor(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x ^ y`."""
def BlockLSTM(seq_len_max: _Any, x: _Any, cs_prev: _Any, h_prev: _Any, w: _Any, wci: _Any, wcf: _Any, wco: _Any, b: _Any, forget_bias: float | None = ..., cell_clip: float | None = ..., use_peephole: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any, _Any, _Any, _Any]:
    """LSTMBlockCell over the first `seq_len_max` steps of a `[time, batch, inputs]` sequence."""
def BlockLSTMV2(seq_len_max: _Any, x: _Any, cs_prev: _Any, h_prev: _Any, w: _Any, wci: _Any, wcf: _Any, wco: _Any, b: _Any, cell_clip: float | None = ..., use_peephole: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any, _Any, _Any, _Any]:
    """As BlockLSTM, with no forget bias, and with the blocks in the order `i`, `f`, `ci`, `o`."""
def BroadcastArgs(s0: _Any, s1: _Any, name: str | None = None) -> _Any:
    """The shape to which two shapes broadcast."""
def BroadcastGradientArgs(s0: _Any, s1: _Any, name: str | None = None) -> tuple[_Any, _Any]:
    """For each of two shapes, the axes of their broadcast on which it has size 1 or is absent."""
def BroadcastTo(input: _Any, shape: _Any, name: str | None = None) -> _Any:
    """The input repeated to fill a shape, by NumPy's rules of broadcasting."""
def Bucketize(input: _Any, boundaries: Sequence[float], name: str | None = None) -> _Any:
    """For each value, how many of the sorted `boundaries` are at or below it."""
def CTCGreedyDecoder(inputs: _Any, sequence_length: _Any, merge_repeated: bool | None = ..., blank_index: int | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any]:
    """The best class at each step of `[time, batch, classes]` logits, as a sparse matrix."""
def CTCLoss(inputs: _Any, labels_indices: _Any, labels_values: _Any, sequence_length: _Any, preprocess_collapse_repeated: bool | None = ..., ctc_merge_repeated: bool | None = ..., ignore_longer_outputs_than_inputs: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The negative log probability of each row of the sparse labels, and its gradient."""
def Case(branch_index: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], branches: Sequence[_Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[_Any]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
def Cast(x: _Any, DstT: DTypeLike, Truncate: bool | None = ..., name: str | None = None) -> _Any:
    """`x` as `DstT`. A float becomes an integer by dropping its fraction."""
def Ceil(x: _Any, name: str | None = None) -> _Any:
    """The smallest whole number that is not below `x`."""
def CheckNumerics(tensor: _Any, message: str | bytes, name: str | None = None) -> _Any:
    """The input, which must hold no NaN or infinity. The error starts with `message`."""
def CheckNumericsV2(tensor: _Any, message: str | bytes, name: str | None = None) -> _Any:
    """The input, which must hold no NaN or infinity. The error starts with `message`."""
def Cholesky(input: _Any, name: str | None = None) -> _Any:
    """The lower triangular `L` with `L @ adjoint(L) == input`. Only the lower triangle is read."""
def ClipByValue(t: _Any, clip_value_min: _Any, clip_value_max: _Any, name: str | None = None) -> _Any:
    """`t`, held between two bounds. Each is a scalar or has the shape of `t`."""
def CombinedNonMaxSuppression(boxes: _Any, scores: _Any, max_output_size_per_class: _Any, max_total_size: _Any, iou_threshold: _Any, score_threshold: _Any, pad_per_class: bool | None = ..., clip_boxes: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any]:
    """Non-max suppression within each class, and then each image's best over all classes."""
def Complex(real: _Any, imag: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Complex numbers from parts that broadcast. For float64, `Tout` must be complex128."""
def ComplexAbs(x: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The magnitude, as `Tout`."""
def Concat(concat_dim: _Any, values: Sequence[_Any], name: str | None = None) -> _Any:
    """As ConcatV2, with the axis first."""
def ConcatOffset(concat_dim: _Any, shape: Sequence[_Any], name: str | None = None) -> list[_Any]:
    """Where tensors of these shapes start in the result of concatenating them."""
def ConcatV2(values: Sequence[_Any], axis: _Any, name: str | None = None) -> _Any:
    """The values joined along an existing axis. Their other sizes must be equal."""
def Conj(input: _Any, name: str | None = None) -> _Any:
    """The complex conjugate."""
def ConjugateTranspose(x: _Any, perm: _Any, name: str | None = None) -> _Any:
    """As Transpose, and complex numbers are conjugated."""
def Const(value: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """A read-only copy of `value`."""
def Conv(input: _Any, filter: _Any, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., batch_dims: int | None = ..., groups: int | None = ..., name: str | None = None) -> _Any:
    """Conv2D or Conv3D, for an input with `batch_dims` batch axes and `groups` groups of channels."""
def Conv2D(input: _Any, filter: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """Slide a `[height, width, depth, filters]` filter over a batch of images, without flipping it."""
def Conv2DBackpropFilter(input: _Any, filter_sizes: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """The gradient of the filter of Conv2D. `filter_sizes` gives the result's shape."""
def Conv2DBackpropFilterV2(input: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """The gradient of the filter of Conv2D. `filter` gives the result's shape."""
def Conv2DBackpropInput(input_sizes: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """The transpose of Conv2D: each pixel of `out_backprop` adds the filter, scaled, to its window."""
def Conv2DBackpropInputV2(input: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, use_cudnn_on_gpu: bool | None = ..., explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """As Conv2DBackpropInput, with a result of the shape of `input`."""
def Conv3D(input: _Any, filter: _Any, strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """As Conv2D, for volumes and a `[depth, height, width, channels, filters]` filter."""
def Conv3DBackpropFilterV2(input: _Any, filter_sizes: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """The gradient of the filter of Conv3D. `filter_sizes` gives the result's shape."""
def Conv3DBackpropInput(input: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """An old form of Conv3DBackpropInputV2, with a result of the shape of `input`."""
def Conv3DBackpropInputV2(input_sizes: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """The transpose of Conv3D, with a result of the shape `input_sizes`."""
def Copy(input: _Any, tensor_name: str | bytes | None = ..., debug_ops_spec: Sequence[str | bytes] | None = ..., name: str | None = None) -> _Any:
    """A copy of the input. The attrs are for TensorFlow's debugger, and are ignored."""
def CopyHost(input: _Any, tensor_name: str | bytes | None = ..., debug_ops_spec: Sequence[str | bytes] | None = ..., name: str | None = None) -> _Any:
    """A copy of the input. The attrs are for TensorFlow's debugger, and are ignored."""
def Cos(x: _Any, name: str | None = None) -> _Any:
    """The cosine of an angle in radians."""
def Cosh(x: _Any, name: str | None = None) -> _Any:
    """The hyperbolic cosine."""
def CropAndResize(image: _Any, boxes: _Any, box_ind: _Any, crop_size: _Any, method: str | bytes | None = ..., extrapolation_value: float | None = ..., name: str | None = None) -> _Any:
    """Cut each box out of `image[box_ind]`, and resize it to `crop_size`."""
def Cross(a: _Any, b: _Any, name: str | None = None) -> _Any:
    """The cross products of the vectors in the last axes of two tensors of one shape."""
def Cumprod(x: _Any, axis: _Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> _Any:
    """The running product along `axis`. `exclusive` leaves each element out of its own product, and `reverse` starts from the end."""
def Cumsum(x: _Any, axis: _Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> _Any:
    """The running sum along `axis`. `exclusive` leaves each element out of its own sum, and `reverse` starts from the end."""
def CumulativeLogsumexp(x: _Any, axis: _Any, exclusive: bool | None = ..., reverse: bool | None = ..., name: str | None = None) -> _Any:
    """`log(Cumsum(exp(x)))`, without overflow."""
def DataFormatDimMap(x: _Any, src_format: str | bytes | None = ..., dst_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """For each axis of `src_format` in `x`, its number in `dst_format`. -1 is the last axis."""
def DataFormatVecPermute(x: _Any, src_format: str | bytes | None = ..., dst_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Reorder one value, or one pair, for each axis of `src_format` into `dst_format`."""
def Dawsn(x: _Any, name: str | None = None) -> _Any:
    """Dawson's integral. Needs SciPy."""
def DebugGradientIdentity(input: _Any, name: str | None = None) -> _Any:
    """The input, unchanged. headrace computes no gradients."""
def DecodeAndCropJpeg(contents: _Any, crop_window: _Any, channels: int | None = ..., ratio: int | None = ..., fancy_upscaling: bool | None = ..., try_recover_truncated: bool | None = ..., acceptable_fraction: float | None = ..., dct_method: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The part [top, left, height, width] of what DecodeJpeg gives for a JPEG."""
def DecodeBase64(input: _Any, name: str | None = None) -> _Any:
    """The bytes that each string of web-safe Base64 stands for. The padding may be left out."""
def DecodeBmp(contents: _Any, channels: int | None = ..., name: str | None = None) -> _Any:
    """Decode an uncompressed BMP to [height, width, channels]."""
def DecodeCSV(records: _Any, record_defaults: Sequence[_Any], field_delim: str | bytes | None = ..., use_quote_delim: bool | None = ..., na_value: str | bytes | None = ..., select_cols: Sequence[int] | None = ..., name: str | None = None) -> list[_Any]:
    """Split each string as one CSV record, into a tensor for each column."""
def DecodeGif(contents: _Any, name: str | None = None) -> _Any:
    """Decode a GIF, or a JPEG or a PNG, to [frames, height, width, 3]."""
def DecodeImage(contents: _Any, channels: int | None = ..., dtype: DTypeLike | None = ..., expand_animations: bool | None = ..., name: str | None = None) -> _Any:
    """Decode a JPEG, PNG, GIF or BMP. float32 pixels are in [0, 1]."""
def DecodeJpeg(contents: _Any, channels: int | None = ..., ratio: int | None = ..., fancy_upscaling: bool | None = ..., try_recover_truncated: bool | None = ..., acceptable_fraction: float | None = ..., dct_method: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Decode a JPEG, or a PNG or a still GIF, to [height, width, channels]."""
def DecodePaddedRaw(input_bytes: _Any, fixed_length: _Any, out_type: DTypeLike, little_endian: bool | None = ..., name: str | None = None) -> _Any:
    """As `DecodeRaw`, once each string is cut or padded with zeros to `fixed_length` bytes."""
def DecodePng(contents: _Any, channels: int | None = ..., dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Decode a PNG, or a JPEG or a still GIF, to [height, width, channels]."""
def DecodeRaw(bytes: _Any, out_type: DTypeLike, little_endian: bool | None = ..., name: str | None = None) -> _Any:
    """Read strings of one length as vectors of numbers, along a new last axis."""
def DecodeWav(contents: _Any, desired_channels: int | None = ..., desired_samples: int | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The audio `[samples, channels]` of a 16-bit PCM WAV file, scaled to [-1, 1)."""
def DeepCopy(x: _Any, name: str | None = None) -> _Any:
    """A copy of `x`."""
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
def DepthwiseConv2dNativeBackpropFilter(input: _Any, filter_sizes: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """The gradient of the filter of DepthwiseConv2dNative. `filter_sizes` gives the result's shape."""
def DepthwiseConv2dNativeBackpropInput(input_sizes: _Any, filter: _Any, out_backprop: _Any, strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., dilations: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """The transpose of DepthwiseConv2dNative, with a result of the shape `input_sizes`."""
def Diag(diagonal: _Any, name: str | None = None) -> _Any:
    """A tensor of twice the rank, with `output[*i, *i] = diagonal[*i]` and zeros elsewhere."""
def DiagPart(input: _Any, name: str | None = None) -> _Any:
    """A tensor of half the rank, with `diagonal[*i] = input[*i, *i]`."""
def Digamma(x: _Any, name: str | None = None) -> _Any:
    """The derivative of Lgamma. Needs SciPy."""
def Dilation2D(input: _Any, filter: _Any, strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> _Any:
    """The largest sum of a pixel and its weight in each window, for each channel by itself."""
def DisableCopyOnRead(resource: _Any, name: str | None = None) -> _Any:
    """Does nothing, because a read never copies a variable."""
def Div(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x / y`, rounded toward zero for integers."""
def DivNoNan(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x / y`, or 0 where `y` is 0."""
def DrawBoundingBoxes(images: _Any, boxes: _Any, name: str | None = None) -> _Any:
    """DrawBoundingBoxesV2 with the default colours."""
def DrawBoundingBoxesV2(images: _Any, boxes: _Any, colors: _Any, name: str | None = None) -> _Any:
    """Outline each image's boxes, which are [top, left, bottom, right] on a scale of 0 to 1."""
def DynamicPartition(data: _Any, partitions: _Any, num_partitions: int, name: str | None = None) -> list[_Any]:
    """Sends each slice of `data` to the output that `partitions` names, keeping their order."""
def DynamicStitch(indices: Sequence[_Any], data: Sequence[_Any], name: str | None = None) -> _Any:
    """Merges slices, so that `merged[indices[m][i]]` is `data[m][i]`."""
def EditDistance(hypothesis_indices: _Any, hypothesis_values: _Any, hypothesis_shape: _Any, truth_indices: _Any, truth_values: _Any, truth_shape: _Any, normalize: bool | None = ..., name: str | None = None) -> _Any:
    """The number of edits between the sequences along the last dimension of two sparse tensors."""
def Eig(input: _Any, Tout: DTypeLike, compute_v: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The eigenvalues of each matrix, and unit eigenvectors as columns, of arbitrary phase."""
def Einsum(inputs: Sequence[_Any], equation: str | bytes, name: str | None = None) -> _Any:
    """Sums of products of one or two tensors, by an equation such as `'bij,bjk->bik'`."""
def Elu(features: _Any, name: str | None = None) -> _Any:
    """`exp(x) - 1` below zero, and `x` above."""
def Empty(shape: _Any, dtype: DTypeLike, init: bool | None = ..., name: str | None = None) -> _Any:
    """Zeros, or empty strings, whatever `init` says: no op shows what memory held before."""
def EmptyTensorList(element_shape: _Any, max_num_elements: _Any, element_dtype: DTypeLike, name: str | None = None) -> _Any:
    """An empty list. Up to `max_num_elements` can be pushed on it, or any number if that is -1."""
def EncodeBase64(input: _Any, pad: bool | None = ..., name: str | None = None) -> _Any:
    """Each string in web-safe Base64. With `pad`, '=' makes its length a multiple of 4."""
def EncodeJpeg(image: _Any, format: str | bytes | None = ..., quality: int | None = ..., progressive: bool | None = ..., optimize_size: bool | None = ..., chroma_downsampling: bool | None = ..., density_unit: str | bytes | None = ..., x_density: int | None = ..., y_density: int | None = ..., xmp_metadata: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Encode a gray or RGB image of [height, width, channels] as a JPEG."""
def EncodeJpegVariableQuality(images: _Any, quality: _Any, name: str | None = None) -> _Any:
    """EncodeJpeg with the quality as an input."""
def EncodePng(image: _Any, compression: int | None = ..., name: str | None = None) -> _Any:
    """Encode each image of 1 to 4 channels as a PNG. `compression` is zlib's level."""
def EncodeWav(audio: _Any, sample_rate: _Any, name: str | None = None) -> _Any:
    """Audio `[samples, channels]` as a 16-bit PCM WAV file. Values are clipped to [-1, 1)."""
def EnsureShape(input: _Any, shape: ShapeLike, name: str | None = None) -> _Any:
    """The input, which must fit `shape`."""
def Equal(x: _Any, y: _Any, incompatible_shape_error: bool | None = ..., name: str | None = None) -> _Any:
    """`x == y`. Without `incompatible_shape_error`, shapes that do not broadcast give the scalar False."""
def Erf(x: _Any, name: str | None = None) -> _Any:
    """The error function."""
def Erfc(x: _Any, name: str | None = None) -> _Any:
    """`1 - erf(x)`, accurate for large `x`."""
def Erfinv(x: _Any, name: str | None = None) -> _Any:
    """The inverse of Erf. Needs SciPy."""
def EuclideanNorm(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The square root of the sum of `abs(input) ** 2` along `axis`; for integers, rounded down."""
def Exp(x: _Any, name: str | None = None) -> _Any:
    """e to the power `x`."""
def ExpandDims(input: _Any, axis: _Any, name: str | None = None) -> _Any:
    """The input with a new axis of size 1, whose place in the result is `axis`."""
def Expint(x: _Any, name: str | None = None) -> _Any:
    """The exponential integral Ei; NaN below 0. Needs SciPy."""
def Expm1(x: _Any, name: str | None = None) -> _Any:
    """`exp(x) - 1`, accurate near zero."""
def ExtractImagePatches(images: _Any, ksizes: Sequence[int], strides: Sequence[int], rates: Sequence[int], padding: str | bytes, name: str | None = None) -> _Any:
    """Flatten each window of [batch, height, width, channels] images into the last axis."""
def ExtractJpegShape(contents: _Any, output_type: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """A JPEG's height, width and channels, from its header alone."""
def ExtractVolumePatches(input: _Any, ksizes: Sequence[int], strides: Sequence[int], padding: str | bytes, name: str | None = None) -> _Any:
    """Flatten each window of [batch, depth, height, width, channels] volumes into the last axis."""
def FFT(input: _Any, name: str | None = None) -> _Any:
    """The discrete Fourier transform over the last axis."""
def FFT2D(input: _Any, name: str | None = None) -> _Any:
    """The discrete Fourier transform over the last 2 axes."""
def FFT3D(input: _Any, name: str | None = None) -> _Any:
    """The discrete Fourier transform over the last 3 axes."""
def FFTND(input: _Any, fft_length: _Any, axes: _Any, name: str | None = None) -> _Any:
    """The discrete Fourier transform over `axes`."""
def FakeParam(dtype: DTypeLike, shape: ShapeLike, name: str | None = None) -> _Any:
    """Stands in for a value that only another branch has: zeros, with 0 for each unknown size."""
def FakeQuantWithMinMaxArgs(inputs: _Any, min: float | None = ..., max: float | None = ..., num_bits: int | None = ..., narrow_range: bool | None = ..., name: str | None = None) -> _Any:
    """Round to `2 ** num_bits` levels from `min` to `max`, moved so that one of them is zero."""
def FakeQuantWithMinMaxVars(inputs: _Any, min: _Any, max: _Any, num_bits: int | None = ..., narrow_range: bool | None = ..., name: str | None = None) -> _Any:
    """As FakeQuantWithMinMaxArgs, with scalar inputs as the bounds. Bounds that are both 0 give 0."""
def FakeQuantWithMinMaxVarsPerChannel(inputs: _Any, min: _Any, max: _Any, num_bits: int | None = ..., narrow_range: bool | None = ..., name: str | None = None) -> _Any:
    """As FakeQuantWithMinMaxArgs, with bounds for each position in the last axis. Bounds that are both 0 give 0."""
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
def FresnelCos(x: _Any, name: str | None = None) -> _Any:
    """Fresnel's cosine integral. Needs SciPy."""
def FresnelSin(x: _Any, name: str | None = None) -> _Any:
    """Fresnel's sine integral. Needs SciPy."""
def FusedBatchNorm(x: _Any, scale: _Any, offset: _Any, mean: _Any, variance: _Any, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any, _Any]:
    """`(x - mean) / sqrt(variance + epsilon) * scale + offset`, for each channel."""
def FusedBatchNormV2(x: _Any, scale: _Any, offset: _Any, mean: _Any, variance: _Any, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any, _Any]:
    """As FusedBatchNorm, but `x` may be float16."""
def FusedBatchNormV3(x: _Any, scale: _Any, offset: _Any, mean: _Any, variance: _Any, epsilon: float | None = ..., exponential_avg_factor: float | None = ..., data_format: str | bytes | None = ..., is_training: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any, _Any, _Any]:
    """As FusedBatchNormV2, with a sixth output that is always 0."""
def FusedPadConv2D(input: _Any, paddings: _Any, filter: _Any, mode: str | bytes, strides: Sequence[int], padding: str | bytes, name: str | None = None) -> _Any:
    """MirrorPad, and then Conv2D."""
def FusedResizeAndPadConv2D(input: _Any, size: _Any, paddings: _Any, filter: _Any, mode: str | bytes, strides: Sequence[int], padding: str | bytes, resize_align_corners: bool | None = ..., name: str | None = None) -> _Any:
    """ResizeBilinear, MirrorPad, and then Conv2D."""
def GRUBlockCell(x: _Any, h_prev: _Any, w_ru: _Any, w_c: _Any, b_ru: _Any, b_c: _Any, name: str | None = None) -> tuple[_Any, _Any, _Any, _Any]:
    """One step of a GRU, with the value of each gate."""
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
def GuaranteeConst(input: _Any, name: str | None = None) -> _Any:
    """The input, unchanged."""
def HSVToRGB(images: _Any, name: str | None = None) -> _Any:
    """RGB from hue, saturation and value, all in [0, 1]."""
def HashTableV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., name: str | None = None) -> _Any:
    """The handle of a table that is filled once. It is named as by VarHandleOp."""
def HistogramFixedWidth(values: _Any, value_range: _Any, nbins: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Count the values in `nbins` equal parts of a range. The end bins take those outside it."""
def IFFT(input: _Any, name: str | None = None) -> _Any:
    """The inverse Fourier transform over the last axis."""
def IFFT2D(input: _Any, name: str | None = None) -> _Any:
    """The inverse Fourier transform over the last 2 axes."""
def IFFT3D(input: _Any, name: str | None = None) -> _Any:
    """The inverse Fourier transform over the last 3 axes."""
def IFFTND(input: _Any, fft_length: _Any, axes: _Any, name: str | None = None) -> _Any:
    """The inverse Fourier transform over `axes`."""
def IRFFT(input: _Any, fft_length: _Any, Treal: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The real signal that has a given Fourier transform over the last axis."""
def IRFFT2D(input: _Any, fft_length: _Any, Treal: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The real signal that has a given Fourier transform over the last 2 axes."""
def IRFFT3D(input: _Any, fft_length: _Any, Treal: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The real signal that has a given Fourier transform over the last 3 axes."""
def IRFFTND(input: _Any, fft_length: _Any, axes: _Any, Treal: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The real signal that has a given Fourier transform over `axes`."""
def Identity(input: _Any, name: str | None = None) -> _Any:
    """The input, unchanged."""
def IdentityN(input: Sequence[_Any], name: str | None = None) -> list[_Any]:
    """A list of inputs, unchanged."""
def If(cond: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], then_branch: _Any, else_branch: _Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[_Any]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
def Igamma(a: _Any, x: _Any, name: str | None = None) -> _Any:
    """The regularised lower incomplete gamma function. Needs SciPy."""
def Igammac(a: _Any, x: _Any, name: str | None = None) -> _Any:
    """`1 - Igamma(a, x)`, accurate for large `x`. Needs SciPy."""
def Imag(input: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The imaginary part, as `Tout`."""
def ImageProjectiveTransformV2(images: _Any, transforms: _Any, output_shape: _Any, interpolation: str | bytes, fill_mode: str | bytes | None = ..., name: str | None = None) -> _Any:
    """ImageProjectiveTransformV3 with a `fill_value` of 0."""
def ImageProjectiveTransformV3(images: _Any, transforms: _Any, output_shape: _Any, fill_value: _Any, interpolation: str | bytes, fill_mode: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Warp images by one transform for all of them, or one for each."""
def InTopK(predictions: _Any, targets: _Any, k: int, name: str | None = None) -> _Any:
    """As InTopKV2, with `k` as an attr."""
def InTopKV2(predictions: _Any, targets: _Any, k: _Any, name: str | None = None) -> _Any:
    """For each row, whether fewer than `k` classes score higher than its target class."""
def InitializeTableFromTextFileV2(table_handle: _Any, filename: _Any, key_index: int, value_index: int, vocab_size: int | None = ..., delimiter: str | bytes | None = ..., offset: int | None = ..., name: str | None = None) -> _Any:
    """Fill a table with an entry for each line. It runs only while a SavedModel loads."""
def InitializeTableV2(table_handle: _Any, keys: _Any, values: _Any, name: str | None = None) -> _Any:
    """Make these all of a table's entries."""
def InplaceAdd(x: _Any, i: _Any, v: _Any, name: str | None = None) -> _Any:
    """A copy of `x` with `v` added to the rows `i`, which wrap around. `x` is not changed."""
def InplaceSub(x: _Any, i: _Any, v: _Any, name: str | None = None) -> _Any:
    """A copy of `x` with `v` subtracted from the rows `i`, which wrap around. `x` is not changed."""
def InplaceUpdate(x: _Any, i: _Any, v: _Any, name: str | None = None) -> _Any:
    """A copy of `x` with `v` written to the rows `i`, which wrap around. `x` is not changed."""
def Inv(x: _Any, name: str | None = None) -> _Any:
    """An old name for Reciprocal."""
def Invert(x: _Any, name: str | None = None) -> _Any:
    """Flips every bit."""
def InvertPermutation(x: _Any, name: str | None = None) -> _Any:
    """The permutation `y` for which `y[x[i]]` is `i`."""
def IsFinite(x: _Any, name: str | None = None) -> _Any:
    """Whether `x` is neither infinite nor NaN."""
def IsInf(x: _Any, name: str | None = None) -> _Any:
    """Whether `x` is infinite."""
def IsNan(x: _Any, name: str | None = None) -> _Any:
    """Whether `x` is NaN."""
def L2Loss(t: _Any, name: str | None = None) -> _Any:
    """Half the sum of the squares."""
def LRN(input: _Any, depth_radius: int | None = ..., bias: float | None = ..., alpha: float | None = ..., beta: float | None = ..., name: str | None = None) -> _Any:
    """`input / (bias + alpha * s) ** beta`, for a batch of images with their channels last."""
def LSTMBlockCell(x: _Any, cs_prev: _Any, h_prev: _Any, w: _Any, wci: _Any, wcf: _Any, wco: _Any, b: _Any, forget_bias: float | None = ..., cell_clip: float | None = ..., use_peephole: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any, _Any, _Any, _Any, _Any]:
    """One step of an LSTM, with the value of each gate."""
def LeakyRelu(features: _Any, alpha: float | None = ..., name: str | None = None) -> _Any:
    """`x` above zero, and `alpha * x` below."""
def LeftShift(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x << y`, with `y` held to 0..bits-1."""
def Less(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x < y`."""
def LessEqual(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x <= y`."""
def Lgamma(x: _Any, name: str | None = None) -> _Any:
    """The logarithm of the absolute value of the gamma function. Needs SciPy."""
def LinSpace(start: _Any, stop: _Any, num: _Any, name: str | None = None) -> _Any:
    """`num` evenly spaced numbers from `start` to `stop`. If `num` is 1, that one is `start`."""
def ListDiff(x: _Any, y: _Any, out_idx: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The elements of the vector `x` that are not in the vector `y`, and their positions in `x`."""
def Log(x: _Any, name: str | None = None) -> _Any:
    """The natural logarithm."""
def Log1p(x: _Any, name: str | None = None) -> _Any:
    """`log(1 + x)`, accurate near zero."""
def LogMatrixDeterminant(input: _Any, name: str | None = None) -> tuple[_Any, _Any]:
    """The sign of each determinant, and the logarithm of its absolute value."""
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
def Lu(input: _Any, output_idx_type: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """`L @ U == input[p]`, by partial pivoting. `lu` holds both, without the unit diagonal of `L`."""
def MatMul(a: _Any, b: _Any, transpose_a: bool | None = ..., transpose_b: bool | None = ..., grad_a: bool | None = ..., grad_b: bool | None = ..., name: str | None = None) -> _Any:
    """The product of two matrices, either of which may be transposed first."""
def MatrixBandPart(input: _Any, num_lower: _Any, num_upper: _Any, name: str | None = None) -> _Any:
    """Each matrix with zeros outside a band of diagonals. A negative count keeps a whole side."""
def MatrixDeterminant(input: _Any, name: str | None = None) -> _Any:
    """The determinant of each matrix."""
def MatrixDiag(diagonal: _Any, name: str | None = None) -> _Any:
    """Square matrices with these main diagonals, and zeros elsewhere."""
def MatrixDiagPart(input: _Any, name: str | None = None) -> _Any:
    """The main diagonal of each matrix."""
def MatrixDiagPartV2(input: _Any, k: _Any, padding_value: _Any, name: str | None = None) -> _Any:
    """The band `k` of each matrix, filled out with `padding_value`."""
def MatrixDiagPartV3(input: _Any, k: _Any, padding_value: _Any, align: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The band `k` of each matrix, filled out with `padding_value`."""
def MatrixDiagV2(diagonal: _Any, k: _Any, num_rows: _Any, num_cols: _Any, padding_value: _Any, name: str | None = None) -> _Any:
    """Matrices with the band `k`, and `padding_value` elsewhere. A size of -1 is inferred."""
def MatrixDiagV3(diagonal: _Any, k: _Any, num_rows: _Any, num_cols: _Any, padding_value: _Any, align: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Matrices with the band `k`, and `padding_value` elsewhere. A size of -1 is inferred."""
def MatrixInverse(input: _Any, adjoint: bool | None = ..., name: str | None = None) -> _Any:
    """The inverse of each matrix, or of its `adjoint`. A singular matrix is an error."""
def MatrixSetDiag(input: _Any, diagonal: _Any, name: str | None = None) -> _Any:
    """`input`, with the main diagonal of each matrix replaced."""
def MatrixSetDiagV2(input: _Any, diagonal: _Any, k: _Any, name: str | None = None) -> _Any:
    """`input`, with the band `k` of each matrix replaced."""
def MatrixSetDiagV3(input: _Any, diagonal: _Any, k: _Any, align: str | bytes | None = ..., name: str | None = None) -> _Any:
    """`input`, with the band `k` of each matrix replaced."""
def MatrixSolve(matrix: _Any, rhs: _Any, adjoint: bool | None = ..., name: str | None = None) -> _Any:
    """Solve `matrix @ output == rhs`, or the same for its `adjoint`. It must not be singular."""
def MatrixSolveLs(matrix: _Any, rhs: _Any, l2_regularizer: _Any, fast: bool | None = ..., name: str | None = None) -> _Any:
    """The least-squares solution of `matrix @ output == rhs` that has the smallest norm."""
def MatrixSquareRoot(input: _Any, name: str | None = None) -> _Any:
    """The principal square root of each matrix, or NaN if it has none in its dtype. Needs SciPy."""
def MatrixTriangularSolve(matrix: _Any, rhs: _Any, lower: bool | None = ..., adjoint: bool | None = ..., name: str | None = None) -> _Any:
    """As MatrixSolve, reading only the `lower` or the upper triangle. The batch axes broadcast."""
def Max(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The largest value along `axis`; of no values, the dtype's lowest. An empty `axis` reduces nothing."""
def MaxPool(input: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, explicit_paddings: Sequence[int] | None = ..., data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The largest value in each window of a batch of images. Padding never wins."""
def MaxPool3D(input: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """As MaxPool, for a batch of volumes."""
def MaxPoolV2(input: _Any, ksize: _Any, strides: _Any, padding: str | bytes, data_format: str | bytes | None = ..., name: str | None = None) -> _Any:
    """As MaxPool, with the window's size and strides as inputs."""
def MaxPoolWithArgmax(input: _Any, ksize: Sequence[int], strides: Sequence[int], padding: str | bytes, Targmax: DTypeLike | None = ..., include_batch_in_index: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """MaxPool, and the index of each winner in its flattened image, or in the flattened batch."""
def Maximum(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """The larger; NaN if either is NaN."""
def Mean(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The mean along `axis`. That of integers is rounded toward zero. An empty `axis` reduces nothing."""
def Mfcc(spectrogram: _Any, sample_rate: _Any, upper_frequency_limit: float | None = ..., lower_frequency_limit: float | None = ..., filterbank_channel_count: int | None = ..., dct_coefficient_count: int | None = ..., name: str | None = None) -> _Any:
    """The mel-frequency cepstral coefficients of an AudioSpectrogram with `magnitude_squared`."""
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
def Multinomial(logits: _Any, num_samples: _Any, seed: int | None = ..., seed2: int | None = ..., output_dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Classes drawn from the softmax of each row of `logits`. Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
def MutableDenseHashTableV2(empty_key: _Any, deleted_key: _Any, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., value_shape: ShapeLike | None = ..., initial_num_buckets: int | None = ..., max_load_factor: float | None = ..., name: str | None = None) -> _Any:
    """As MutableHashTableOfTensorsV2, with two scalars that cannot be keys."""
def MutableHashTableOfTensorsV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., value_shape: ShapeLike | None = ..., name: str | None = None) -> _Any:
    """The handle of a table that may change, with arrays as values. It is named as by VarHandleOp."""
def MutableHashTableV2(key_dtype: DTypeLike, value_dtype: DTypeLike, container: str | bytes | None = ..., shared_name: str | bytes | None = ..., use_node_name_sharing: bool | None = ..., name: str | None = None) -> _Any:
    """The handle of a table that starts empty and may change. It is named as by VarHandleOp."""
def Ndtri(x: _Any, name: str | None = None) -> _Any:
    """The quantile function of the standard normal distribution. Needs SciPy."""
def Neg(x: _Any, name: str | None = None) -> _Any:
    """`-x`."""
def NextAfter(x1: _Any, x2: _Any, name: str | None = None) -> _Any:
    """The float that comes next after `x1`, in the direction of `x2`."""
def NoOp(name: str | None = None) -> _Any:
    """Does nothing. It gathers control inputs under one name."""
def NonMaxSuppression(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: float | None = ..., name: str | None = None) -> _Any:
    """NonMaxSuppressionV2 with the threshold as an attr."""
def NonMaxSuppressionV2(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: _Any, name: str | None = None) -> _Any:
    """Select boxes by falling score, less those that overlap a selected one too much."""
def NonMaxSuppressionV3(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: _Any, score_threshold: _Any, name: str | None = None) -> _Any:
    """NonMaxSuppressionV2 of the boxes whose scores are above `score_threshold`."""
def NonMaxSuppressionV4(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: _Any, score_threshold: _Any, pad_to_max_output_size: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """NonMaxSuppressionV3 with a count, and with optional padding by zeros."""
def NonMaxSuppressionV5(boxes: _Any, scores: _Any, max_output_size: _Any, iou_threshold: _Any, score_threshold: _Any, soft_nms_sigma: _Any, pad_to_max_output_size: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """NonMaxSuppressionV4 with the selected scores, and with optional soft suppression."""
def NonMaxSuppressionWithOverlaps(overlaps: _Any, scores: _Any, max_output_size: _Any, overlap_threshold: _Any, score_threshold: _Any, name: str | None = None) -> _Any:
    """NonMaxSuppressionV3 with a matrix of each pair's overlap in place of the boxes."""
def NotEqual(x: _Any, y: _Any, incompatible_shape_error: bool | None = ..., name: str | None = None) -> _Any:
    """`x != y`. Without `incompatible_shape_error`, shapes that do not broadcast give the scalar True."""
def NthElement(input: _Any, n: _Any, reverse: bool | None = ..., name: str | None = None) -> _Any:
    """Element `n` of each row in ascending order, or descending with `reverse`."""
def NumPyCall(inputs: Sequence[_Any], function: str | bytes, arguments: str | bytes, Tout: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[_Any]:
    """Calls a pure function of NumPy or SciPy, such as `numpy.linalg.solve`. Not in TensorFlow."""
def NumPyUfunc(inputs: Sequence[_Any], function: str | bytes, Tout: DTypeLike, name: str | None = None) -> _Any:
    """Calls an elementwise ufunc of NumPy or `scipy.special` with one result. Not in TensorFlow."""
def NumPyView(inputs: Sequence[_Any], function: str | bytes, arguments: str | bytes, Tout: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[_Any]:
    """As NumPyCall, but a result that is a view of an input is not copied. Not in TensorFlow."""
def OneHot(indices: _Any, depth: _Any, on_value: _Any, off_value: _Any, axis: int | None = ..., name: str | None = None) -> _Any:
    """A new axis of size `depth` that holds `on_value` at each index and `off_value` elsewhere."""
def OnesLike(x: _Any, name: str | None = None) -> _Any:
    """Ones with the shape and dtype of `x`."""
def OptionalFromValue(components: Sequence[_Any], name: str | None = None) -> _Any:
    """An optional that holds a copy of `components`."""
def OptionalGetValue(optional: _Any, output_types: Sequence[DTypeLike], output_shapes: Sequence[ShapeLike], name: str | None = None) -> list[_Any]:
    """The tensors that an optional holds, which must have these dtypes and fit these shapes."""
def OptionalHasValue(optional: _Any, name: str | None = None) -> _Any:
    """Whether an optional holds tensors."""
def OptionalNone(name: str | None = None) -> _Any:
    """An optional that holds nothing."""
def Pack(values: Sequence[_Any], axis: int | None = ..., name: str | None = None) -> _Any:
    """Values of one shape, stacked along a new axis."""
def Pad(input: _Any, paddings: _Any, name: str | None = None) -> _Any:
    """The input in a border of zeros. `paddings[i]` is its width before and after axis `i`."""
def PadV2(input: _Any, paddings: _Any, constant_values: _Any, name: str | None = None) -> _Any:
    """The input in a border of one value. `paddings[i]` is its width before and after axis `i`."""
def ParallelConcat(values: Sequence[_Any], shape: ShapeLike, name: str | None = None) -> _Any:
    """Values of one row each, joined into a tensor of the given shape."""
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
def Polygamma(a: _Any, x: _Any, name: str | None = None) -> _Any:
    """Derivative number `a` of Digamma. Needs SciPy."""
def PopulationCount(x: _Any, name: str | None = None) -> _Any:
    """How many bits are set, in two's complement."""
def Pow(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x` to the power `y`."""
def PreventGradient(input: _Any, message: str | bytes | None = ..., name: str | None = None) -> _Any:
    """The input, unchanged. headrace computes no gradients, so `message` is never shown."""
def Print(input: _Any, data: Sequence[_Any], message: str | bytes | None = ..., first_n: int | None = ..., summarize: int | None = ..., name: str | None = None) -> _Any:
    """The input, unchanged. Prints `message`, and up to `summarize` elements of each of `data`."""
def PrintV2(input: _Any, output_stream: str | bytes | None = ..., end: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Prints a string and then `end`. The three log streams are standard error."""
def Prod(input: _Any, axis: _Any, keep_dims: bool | None = ..., name: str | None = None) -> _Any:
    """The product along `axis`, in the input's dtype. An empty `axis` reduces nothing."""
def Qr(input: _Any, full_matrices: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """`q @ r == input`, with orthonormal columns in `q` and an upper triangular `r`."""
def QuantizeAndDequantize(input: _Any, signed_input: bool | None = ..., num_bits: int | None = ..., range_given: bool | None = ..., input_min: float | None = ..., input_max: float | None = ..., name: str | None = None) -> _Any:
    """As QuantizeAndDequantizeV2, with the range in attrs."""
def QuantizeAndDequantizeV2(input: _Any, input_min: _Any, input_max: _Any, signed_input: bool | None = ..., num_bits: int | None = ..., range_given: bool | None = ..., round_mode: str | bytes | None = ..., narrow_range: bool | None = ..., axis: int | None = ..., name: str | None = None) -> _Any:
    """Round to the multiples of a step, the smallest with which `num_bits` bits cover the range."""
def QuantizeAndDequantizeV3(input: _Any, input_min: _Any, input_max: _Any, num_bits: _Any, signed_input: bool | None = ..., range_given: bool | None = ..., narrow_range: bool | None = ..., axis: int | None = ..., name: str | None = None) -> _Any:
    """As QuantizeAndDequantizeV2, with `num_bits` as an input."""
def QuantizeAndDequantizeV4(input: _Any, input_min: _Any, input_max: _Any, signed_input: bool | None = ..., num_bits: int | None = ..., range_given: bool | None = ..., round_mode: str | bytes | None = ..., narrow_range: bool | None = ..., axis: int | None = ..., name: str | None = None) -> _Any:
    """Round to the multiples of a step, the smallest with which `num_bits` bits cover the range."""
def RFFT(input: _Any, fft_length: _Any, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The Fourier transform of a real signal over the last axis."""
def RFFT2D(input: _Any, fft_length: _Any, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The Fourier transform of a real signal over the last 2 axes."""
def RFFT3D(input: _Any, fft_length: _Any, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The Fourier transform of a real signal over the last 3 axes."""
def RFFTND(input: _Any, fft_length: _Any, axes: _Any, Tcomplex: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The Fourier transform of a real signal over `axes`."""
def RGBToHSV(images: _Any, name: str | None = None) -> _Any:
    """Hue, saturation and value from RGB, all in [0, 1]."""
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
def RandomShuffle(value: _Any, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> _Any:
    """The rows of `value` at random places. Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
def RandomStandardNormal(shape: _Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> _Any:
    """Normal numbers with mean 0 and variance 1. Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
def RandomUniform(shape: _Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> _Any:
    """Numbers drawn evenly from [0, 1). Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
def RandomUniformInt(shape: _Any, minval: _Any, maxval: _Any, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> _Any:
    """Integers drawn evenly from [minval, maxval). Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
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
def Real(input: _Any, Tout: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """The real part, as `Tout`."""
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
def ResizeArea(images: _Any, size: _Any, align_corners: bool | None = ..., name: str | None = None) -> _Any:
    """Resize images to `size`. Each output is the mean over the area that it covers."""
def ResizeBicubic(images: _Any, size: _Any, align_corners: bool | None = ..., half_pixel_centers: bool | None = ..., name: str | None = None) -> _Any:
    """Resize [batch, height, width, channels] images to `size` by bicubic interpolation."""
def ResizeBilinear(images: _Any, size: _Any, align_corners: bool | None = ..., half_pixel_centers: bool | None = ..., name: str | None = None) -> _Any:
    """Resize [batch, height, width, channels] images to `size` by bilinear interpolation."""
def ResizeNearestNeighbor(images: _Any, size: _Any, align_corners: bool | None = ..., half_pixel_centers: bool | None = ..., name: str | None = None) -> _Any:
    """Resize [batch, height, width, channels] images to `size` by copying the nearest pixel."""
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
def Reverse(tensor: _Any, dims: _Any, name: str | None = None) -> _Any:
    """The input in reverse order along each axis whose entry in `dims` is true."""
def ReverseSequence(input: _Any, seq_lengths: _Any, seq_dim: int, batch_dim: int | None = ..., name: str | None = None) -> _Any:
    """The input with the first `seq_lengths[i]` steps of sequence `i` in reverse order."""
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
def ScaleAndTranslate(images: _Any, size: _Any, scale: _Any, translation: _Any, kernel_type: str | bytes | None = ..., antialias: bool | None = ..., name: str | None = None) -> _Any:
    """Scale images, shift them by `translation` pixels, and keep the first `size` of the result."""
def ScatterNd(indices: _Any, updates: _Any, shape: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """Zeros of the given shape, with `updates` added at `indices`. Repeated indices add up."""
def ScatterNdNonAliasingAdd(input: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """A copy of `input` with `updates` added at `indices`."""
def SegmentMax(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The maximum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentMaxV2(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> _Any:
    """The maximum of the rows that share an id. The ids are sorted, and one that is skipped gives the lowest finite value."""
def SegmentMean(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The mean of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentMin(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The minimum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentMinV2(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> _Any:
    """The minimum of the rows that share an id. The ids are sorted, and one that is skipped gives the highest finite value."""
def SegmentProd(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The product of the rows that share an id. The ids are sorted, and one that is skipped gives 1."""
def SegmentProdV2(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> _Any:
    """The product of the rows that share an id. The ids are sorted, and one that is skipped gives 1."""
def SegmentSum(data: _Any, segment_ids: _Any, name: str | None = None) -> _Any:
    """The sum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def SegmentSumV2(data: _Any, segment_ids: _Any, num_segments: _Any, name: str | None = None) -> _Any:
    """The sum of the rows that share an id. The ids are sorted, and one that is skipped gives 0."""
def Select(condition: _Any, x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x` where `condition` holds and `y` elsewhere. A vector condition picks whole rows."""
def SelectV2(condition: _Any, t: _Any, e: _Any, name: str | None = None) -> _Any:
    """`t` where `condition` holds and `e` elsewhere. All three broadcast."""
def SelfAdjointEigV2(input: _Any, compute_v: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The eigenvalues in ascending order, and unit eigenvectors as columns, of arbitrary sign."""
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
    """`x / abs(x)`, or 0 for 0. That of NaN is NaN."""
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
def SoftmaxCrossEntropyWithLogits(features: _Any, labels: _Any, name: str | None = None) -> tuple[_Any, _Any]:
    """`-sum(labels * log_softmax(features))` for each row, and `softmax(features) - labels`."""
def Softplus(features: _Any, name: str | None = None) -> _Any:
    """`log(1 + exp(x))`, without overflow."""
def Softsign(features: _Any, name: str | None = None) -> _Any:
    """`x / (1 + abs(x))`."""
def SpaceToBatch(input: _Any, paddings: _Any, block_size: int, name: str | None = None) -> _Any:
    """As SpaceToBatchND, for an input of rank 4 and square blocks."""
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
def SparseMatMul(a: _Any, b: _Any, transpose_a: bool | None = ..., transpose_b: bool | None = ..., a_is_sparse: bool | None = ..., b_is_sparse: bool | None = ..., name: str | None = None) -> _Any:
    """As MatMul. Both operands are dense; the hints that they hold many zeros are ignored."""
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
def SparseSoftmaxCrossEntropyWithLogits(features: _Any, labels: _Any, name: str | None = None) -> tuple[_Any, _Any]:
    """As SoftmaxCrossEntropyWithLogits, where `labels` holds the index of each row's one class."""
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
def Spence(x: _Any, name: str | None = None) -> _Any:
    """Spence's function, the dilogarithm of `1 - x`. Needs SciPy."""
def Split(axis: _Any, value: _Any, num_split: int, name: str | None = None) -> list[_Any]:
    """A value cut along an axis into `num_split` pieces of equal size."""
def SplitV(value: _Any, size_splits: _Any, axis: _Any, num_split: int, name: str | None = None) -> list[_Any]:
    """A value cut along an axis into pieces of the given sizes. One may be -1, for the rest."""
def Sqrt(x: _Any, name: str | None = None) -> _Any:
    """The square root."""
def Square(x: _Any, name: str | None = None) -> _Any:
    """`x * x`."""
def SquaredDifference(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`abs(x - y) ** 2`."""
def Squeeze(input: _Any, axis: Sequence[int] | None = ..., name: str | None = None) -> _Any:
    """The input without the given axes of size 1, or without all such axes if none is given."""
def StatefulPartitionedCall(args: Sequence[_Any], Tout: Sequence[DTypeLike], f: _Any, config: str | bytes | None = ..., config_proto: str | bytes | None = ..., executor_type: str | bytes | None = ..., name: str | None = None) -> list[_Any]:
    """Call the function `f`."""
def StatelessCase(branch_index: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], branches: Sequence[_Any], output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[_Any]:
    """Call `branches[branch_index]`, or the last branch if the index is out of range."""
def StatelessIf(cond: _Any, input: Sequence[_Any], Tout: Sequence[DTypeLike], then_branch: _Any, else_branch: _Any, output_shapes: Sequence[ShapeLike] | None = ..., name: str | None = None) -> list[_Any]:
    """Call `then_branch` if `cond` is true, and otherwise `else_branch`."""
def StatelessMultinomial(logits: _Any, num_samples: _Any, seed: _Any, output_dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Classes drawn from the softmax of each row of `logits`. They follow from `seed`."""
def StatelessRandomGammaV2(shape: _Any, seed: _Any, alpha: _Any, name: str | None = None) -> _Any:
    """Gamma numbers of scale 1, which follow from `seed`. `shape` ends with that of `alpha`."""
def StatelessRandomGammaV3(shape: _Any, key: _Any, counter: _Any, alg: _Any, alpha: _Any, name: str | None = None) -> _Any:
    """As StatelessRandomGammaV2, with numbers that follow from `key` and `counter`."""
def StatelessRandomGetAlg(name: str | None = None) -> _Any:
    """The number of the Philox algorithm, 1."""
def StatelessRandomGetKeyCounter(seed: _Any, name: str | None = None) -> tuple[_Any, _Any]:
    """The key and the counter that a seed stands for."""
def StatelessRandomGetKeyCounterAlg(seed: _Any, name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """The key and the counter that a seed stands for, and the number of the Philox algorithm."""
def StatelessRandomNormal(shape: _Any, seed: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Normal numbers with mean 0 and variance 1. They follow from `seed`."""
def StatelessRandomNormalV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Normal numbers with mean 0 and variance 1. They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
def StatelessRandomUniform(shape: _Any, seed: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Numbers drawn evenly from [0, 1). They follow from `seed`."""
def StatelessRandomUniformFullInt(shape: _Any, seed: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Integers drawn evenly from all that the dtype holds. They follow from `seed`."""
def StatelessRandomUniformFullIntV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Integers drawn evenly from all that the dtype holds. They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
def StatelessRandomUniformInt(shape: _Any, seed: _Any, minval: _Any, maxval: _Any, name: str | None = None) -> _Any:
    """Integers drawn evenly from [minval, maxval). They follow from `seed`."""
def StatelessRandomUniformIntV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, minval: _Any, maxval: _Any, name: str | None = None) -> _Any:
    """Integers drawn evenly from [minval, maxval). They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
def StatelessRandomUniformV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Numbers drawn evenly from [0, 1). They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
def StatelessShuffle(value: _Any, key: _Any, counter: _Any, alg: _Any, name: str | None = None) -> _Any:
    """The rows of `value` in a random order, which follows from `key` and `counter`."""
def StatelessTruncatedNormal(shape: _Any, seed: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Standard normal numbers that lie in (-2, 2). They follow from `seed`."""
def StatelessTruncatedNormalV2(shape: _Any, key: _Any, counter: _Any, alg: _Any, dtype: DTypeLike | None = ..., name: str | None = None) -> _Any:
    """Standard normal numbers that lie in (-2, 2). They follow from `key` and `counter`. `alg` is Philox (1) or automatic (3)."""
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
def StridedSliceGrad(shape: _Any, begin: _Any, end: _Any, strides: _Any, dy: _Any, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> _Any:
    """Zeros of the given shape, with `dy` in the part that StridedSlice would give."""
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
def Svd(input: _Any, compute_uv: bool | None = ..., full_matrices: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any, _Any]:
    """`u @ diag(s) @ adjoint(v) == input`, with the singular values `s` in descending order."""
def Tan(x: _Any, name: str | None = None) -> _Any:
    """The tangent of an angle in radians."""
def Tanh(x: _Any, name: str | None = None) -> _Any:
    """The hyperbolic tangent."""
def TensorListConcat(input_handle: _Any, element_dtype: DTypeLike, element_shape: ShapeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The elements joined along their first axis, and the length of each."""
def TensorListConcatLists(input_a: _Any, input_b: _Any, element_dtype: DTypeLike, name: str | None = None) -> _Any:
    """Each list of `input_a` followed by the one of `input_b`, of the same element shape."""
def TensorListConcatV2(input_handle: _Any, element_shape: _Any, leading_dims: _Any, element_dtype: DTypeLike, name: str | None = None) -> tuple[_Any, _Any]:
    """As `TensorListConcat`. `leading_dims` may give the lengths of elements that are not set."""
def TensorListElementShape(input_handle: _Any, shape_type: DTypeLike, name: str | None = None) -> _Any:
    """The shape that a list was made for: -1 for each unknown size, or for an unknown rank."""
def TensorListFromTensor(tensor: _Any, element_shape: _Any, name: str | None = None) -> _Any:
    """A list of the rows of `tensor`."""
def TensorListGather(input_handle: _Any, indices: _Any, element_shape: _Any, element_dtype: DTypeLike, name: str | None = None) -> _Any:
    """The elements at `indices`, which must have one shape, as the rows of a tensor."""
def TensorListGetItem(input_handle: _Any, index: _Any, element_shape: _Any, element_dtype: DTypeLike, name: str | None = None) -> _Any:
    """The element at `index`, which must fit `element_shape`."""
def TensorListLength(input_handle: _Any, name: str | None = None) -> _Any:
    """The number of elements in a list."""
def TensorListPopBack(input_handle: _Any, element_shape: _Any, element_dtype: DTypeLike, name: str | None = None) -> tuple[_Any, _Any]:
    """The list without its last element, and that element, which must fit `element_shape`."""
def TensorListPushBack(input_handle: _Any, tensor: _Any, name: str | None = None) -> _Any:
    """A list like the given one, with `tensor` added at its end."""
def TensorListPushBackBatch(input_handles: _Any, tensor: _Any, name: str | None = None) -> _Any:
    """A vector of lists, each with its own row of `tensor` added at its end."""
def TensorListReserve(element_shape: _Any, num_elements: _Any, element_dtype: DTypeLike, name: str | None = None) -> _Any:
    """A list of `num_elements` elements that are not set yet, and so read as zeros."""
def TensorListResize(input_handle: _Any, size: _Any, name: str | None = None) -> _Any:
    """The list cut to `size` elements, or filled up with elements that are not set."""
def TensorListScatter(tensor: _Any, indices: _Any, element_shape: _Any, name: str | None = None) -> _Any:
    """The shortest list that has the rows of `tensor` at `indices`."""
def TensorListScatterIntoExistingList(input_handle: _Any, tensor: _Any, indices: _Any, name: str | None = None) -> _Any:
    """A list like the given one, with the rows of `tensor` at `indices`. It grows if it has to."""
def TensorListScatterV2(tensor: _Any, indices: _Any, element_shape: _Any, num_elements: _Any, name: str | None = None) -> _Any:
    """A list of `num_elements` with the rows of `tensor` at `indices`; for -1, the shortest."""
def TensorListSetItem(input_handle: _Any, index: _Any, item: _Any, resize_if_index_out_of_bounds: bool | None = ..., name: str | None = None) -> _Any:
    """A list like the given one, but with `item` at `index`."""
def TensorListSplit(tensor: _Any, element_shape: _Any, lengths: _Any, name: str | None = None) -> _Any:
    """A list whose element `i` has the next `lengths[i]` rows of `tensor`."""
def TensorListStack(input_handle: _Any, element_shape: _Any, element_dtype: DTypeLike, num_elements: int | None = ..., name: str | None = None) -> _Any:
    """The elements, which must have one shape, as the rows of a tensor."""
def TensorScatterAdd(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """A copy of `tensor` with `updates` added at `indices`."""
def TensorScatterMax(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """A copy of `tensor` with `updates` at `indices`, where they are more."""
def TensorScatterMin(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """A copy of `tensor` with `updates` at `indices`, where they are less."""
def TensorScatterSub(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """A copy of `tensor` with `updates` subtracted at `indices`."""
def TensorScatterUfunc(tensor: _Any, indices: _Any, operands: Sequence[_Any], ufunc: str | bytes, name: str | None = None) -> _Any:
    """A copy of `tensor` after NumPy's `ufunc.at`. TensorFlow does not have this op."""
def TensorScatterUpdate(tensor: _Any, indices: _Any, updates: _Any, bad_indices_policy: str | bytes | None = ..., name: str | None = None) -> _Any:
    """A copy of `tensor` with `updates` written at `indices`. Of repeated indices the last wins."""
def TensorStridedSliceUpdate(input: _Any, begin: _Any, end: _Any, strides: _Any, value: _Any, begin_mask: int | None = ..., end_mask: int | None = ..., ellipsis_mask: int | None = ..., new_axis_mask: int | None = ..., shrink_axis_mask: int | None = ..., name: str | None = None) -> _Any:
    """A copy of the input, with `value` broadcast to the part that StridedSlice would give."""
def Tile(input: _Any, multiples: _Any, name: str | None = None) -> _Any:
    """The input repeated `multiples[i]` times along each axis `i`."""
def ToBool(input: _Any, name: str | None = None) -> _Any:
    """Whether `If` would take the input as true."""
def TopK(input: _Any, k: int, sorted: bool | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """An old form of TopKV2, with `k` as an attr."""
def TopKV2(input: _Any, k: _Any, sorted: bool | None = ..., index_type: DTypeLike | None = ..., name: str | None = None) -> tuple[_Any, _Any]:
    """The `k` largest values along the last axis, largest first, and their positions."""
def Transpose(x: _Any, perm: _Any, name: str | None = None) -> _Any:
    """The input with its axes reordered: axis `i` of the result is axis `perm[i]` of `x`."""
def TridiagonalMatMul(superdiag: _Any, maindiag: _Any, subdiag: _Any, rhs: _Any, name: str | None = None) -> _Any:
    """A tridiagonal matrix times `rhs`. Each diagonal has shape `[..., 1, n]`."""
def TridiagonalSolve(diagonals: _Any, rhs: _Any, partial_pivoting: bool | None = ..., perturb_singular: bool | None = ..., name: str | None = None) -> _Any:
    """Solve a tridiagonal system. `diagonals` stacks those of TridiagonalMatMul, as `[..., 3, n]`."""
def TruncateDiv(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x / y`, rounded toward zero."""
def TruncateMod(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """The remainder of TruncateDiv, which has the sign of `x`."""
def TruncatedNormal(shape: _Any, dtype: DTypeLike, seed: int | None = ..., seed2: int | None = ..., name: str | None = None) -> _Any:
    """Standard normal numbers that lie in (-2, 2). Each run gives new ones. If `seed` or `seed2` is not 0, every session gives the same sequence."""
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
def UnravelIndex(indices: _Any, dims: _Any, name: str | None = None) -> _Any:
    """The coordinates of flat indices into a tensor of shape `dims`, with a row for each axis."""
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
def Xlog1py(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x * log1p(y)`, or 0 where `x` is 0."""
def Xlogy(x: _Any, y: _Any, name: str | None = None) -> _Any:
    """`x * log(y)`, or 0 where `x` is 0."""
def ZerosLike(x: _Any, name: str | None = None) -> _Any:
    """Zeros, or empty strings, with the shape and dtype of `x`."""
def Zeta(x: _Any, q: _Any, name: str | None = None) -> _Any:
    """The Hurwitz zeta function. Needs SciPy."""
