"""Rules for the names of ops: which a user's op may take, and which a wrong name may mean."""

from __future__ import annotations

from collections.abc import Collection

from ..support.messages import suggestion

# The ops of the first release. Never add to these: a program that declared an op before headrace
# had one of that name must keep working, so its op hides the built-in one.
_FIRST_RELEASE = """
Abs Acos Acosh Add AddN AddV2 All Any ArgMax ArgMin Asin Asinh Assert Atan Atan2 Atanh AvgPool
BatchMatMul BatchMatMulV2 BatchMatMulV3 BatchToSpaceND BiasAdd BitwiseAnd BitwiseOr BitwiseXor
BroadcastArgs BroadcastTo Bucketize Case Cast Ceil CheckNumerics ClipByValue ConcatV2 Const Conv2D
Cos Cosh Cumprod Cumsum DecodeCSV DenseBincount DenseToDenseSetOperation DenseToSparseSetOperation
DepthToSpace DepthwiseConv2dNative Div DivNoNan DynamicPartition DynamicStitch EditDistance Einsum
Elu EnsureShape Equal Erf Erfc Exp ExpandDims Expm1 Fill Floor FloorDiv FloorMod FusedBatchNorm
FusedBatchNormV2 FusedBatchNormV3 Gather GatherNd GatherV2 Greater GreaterEqual Identity IdentityN
If Inv Invert IsFinite IsInf IsNan LeakyRelu LeftShift Less LessEqual ListDiff Log Log1p LogSoftmax
LogicalAnd LogicalNot LogicalOr MatMul MatrixBandPart Max MaxPool Maximum Mean Min Minimum
MirrorPad Mod Mul MulNoNan Neg NoOp NotEqual OneHot OnesLike Pack Pad PadV2 ParallelDynamicStitch
PartitionedCall Placeholder PlaceholderWithDefault Pow PreventGradient Prod RaggedTensorToSparse
RandomStandardNormal RandomUniform Range Rank ReadCSV RealDiv Reciprocal Relu Relu6 Reshape
ReverseV2 RightShift Rint Roll Round Rsqrt ScatterNd SegmentMax SegmentMean SegmentMin SegmentProd
SegmentSum Select SelectV2 Selu SetSize Shape ShapeN Sigmoid Sign Sin Sinh Size Slice Snapshot
Softmax Softplus Softsign SpaceToBatchND SpaceToDepth SparseFillEmptyRows SparseReduceMax
SparseReduceMaxSparse SparseReduceSum SparseReduceSumSparse SparseReorder SparseReshape
SparseSegmentMean SparseSegmentMeanWithNumSegments SparseSegmentSqrtN
SparseSegmentSqrtNWithNumSegments SparseSegmentSum SparseSegmentSumWithNumSegments SparseSoftmax
SparseTensorDenseMatMul SparseToDense SparseToSparseSetOperation Split SplitV Sqrt Square
SquaredDifference Squeeze StatefulPartitionedCall StatelessCase StatelessIf StatelessWhile
StaticRegexReplace StopGradient StridedSlice StringJoin StringLength StringLower StringSplitV2
StringStrip StringToHashBucketFast StringToNumber StringUpper Sub Substr Sum Tan Tanh
TensorListFromTensor TensorListGetItem TensorListLength TensorListReserve TensorListSetItem
TensorListStack TensorScatterUpdate Tile TopKV2 Transpose TruncateDiv TruncateMod Unique UniqueV2
UniqueWithCounts UniqueWithCountsV2 Unpack UnsortedSegmentMax UnsortedSegmentMin
UnsortedSegmentProd UnsortedSegmentSum VocabularyLookup Where While Xdivy Xlogy ZerosLike
"""
RESERVED = frozenset(_FIRST_RELEASE.split())

# What NumPy and `tf.math` call the ops that are spelled too differently to be found as typos.
_SYNONYMS = {
    "absolute": "Abs", "argsort": "TopKV2", "astype": "Cast", "clip": "ClipByValue",
    "concatenate": "ConcatV2", "constant": "Const", "divide": "RealDiv", "dot": "MatMul",
    "input": "Placeholder", "multiply": "Mul", "negative": "Neg", "power": "Pow",
    "stack": "Pack", "subtract": "Sub", "take": "GatherV2", "truedivide": "RealDiv",
    "unstack": "Unpack",
}  # fmt: skip


def op_suggestion(name: object, names: Collection[str]) -> str:
    """A clause that offers the op that `name` most likely means, or nothing."""
    plain = str(name).lower().replace("_", "").removeprefix("reduce")
    return suggestion(_SYNONYMS.get(plain, plain), names)
