"""Which family declares each op. `make generate` writes this from the declarations."""

OPS_BY_FAMILY = {
    "array": """
        BatchToSpaceND BroadcastArgs BroadcastTo Cast ConcatV2 DepthToSpace DynamicPartition
        DynamicStitch ExpandDims Fill Gather GatherNd GatherV2 LowerBound MatrixBandPart MirrorPad
        OneHot OnesLike OptionalFromValue OptionalNone Pack Pad PadV2 ParallelDynamicStitch
        RaggedTensorToSparse Range Reshape ReverseV2 Roll ScatterNd Select SelectV2 Slice
        SpaceToBatchND SpaceToDepth Split SplitV Squeeze StridedSlice TensorScatterUpdate Tile
        Transpose Unpack UpperBound Where ZerosLike
    """,
    "basic": """
        Assert CheckNumerics Const EnsureShape Identity IdentityN NoOp Placeholder
        PlaceholderWithDefault PreventGradient Rank Shape ShapeN Size Snapshot StopGradient
    """,
    "control": """
        Case If PartitionedCall StatefulPartitionedCall StatelessCase StatelessIf StatelessWhile
        TensorListFromTensor TensorListGetItem TensorListLength TensorListReserve TensorListSetItem
        TensorListStack While
    """,
    "cross": """
        RaggedCross SparseCross SparseCrossHashed SparseCrossV2
    """,
    "csv": """
        DecodeCSV ReadCSV StringToNumber
    """,
    "example": """
        DecodePaddedRaw DecodeRaw ParseExample ParseExampleV2 ParseSequenceExample
        ParseSequenceExampleV2 ParseSingleExample ParseSingleSequenceExample ParseTensor
        ReadTFRecord
    """,
    "fused": """
        _Fused _ShapeMath
    """,
    "math": """
        Abs Acos Acosh Add AddN AddV2 All Any ArgMax ArgMin Asin Asinh Atan Atan2 Atanh BatchMatMul
        BatchMatMulV2 BatchMatMulV3 BitwiseAnd BitwiseOr BitwiseXor Bucketize Ceil ClipByValue Cos
        Cosh Cumprod Cumsum Div DivNoNan Einsum Equal Erf Erfc Exp Expm1 Floor FloorDiv FloorMod
        Greater GreaterEqual Inv Invert IsFinite IsInf IsNan LeftShift Less LessEqual Log Log1p
        LogicalAnd LogicalNot LogicalOr MatMul Max Maximum Mean Min Minimum Mod Mul MulNoNan Neg
        NotEqual Pow Prod RealDiv Reciprocal RightShift Rint Round Rsqrt Sigmoid Sign Sin Sinh Sqrt
        Square SquaredDifference Sub Sum Tan Tanh TruncateDiv TruncateMod Xdivy Xlogy
    """,
    "nn": """
        AvgPool BiasAdd Conv2D DepthwiseConv2dNative Elu FusedBatchNorm FusedBatchNormV2
        FusedBatchNormV3 LeakyRelu LogSoftmax MaxPool Relu Relu6 Selu Softmax Softplus Softsign
        TopKV2
    """,
    "ragged": """
        RaggedBincount RaggedCountSparseOutput RaggedFillEmptyRows RaggedGather RaggedRange
        RaggedTensorFromVariant RaggedTensorToTensor RaggedTensorToVariant
    """,
    "random": """
        RandomStandardNormal RandomUniform
    """,
    "segment": """
        Bincount DenseBincount SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum
        SparseSegmentMean SparseSegmentMeanWithNumSegments SparseSegmentSqrtN
        SparseSegmentSqrtNWithNumSegments SparseSegmentSum SparseSegmentSumWithNumSegments
        UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum
    """,
    "sparse": """
        DenseCountSparseOutput DenseToDenseSetOperation DenseToSparseSetOperation EditDistance
        SetSize SparseAdd SparseBincount SparseConcat SparseCountSparseOutput SparseDenseCwiseAdd
        SparseDenseCwiseDiv SparseDenseCwiseMul SparseFillEmptyRows SparseReduceMax
        SparseReduceMaxSparse SparseReduceSum SparseReduceSumSparse SparseReorder SparseReshape
        SparseSlice SparseSoftmax SparseSparseMaximum SparseSparseMinimum SparseSplit
        SparseTensorDenseAdd SparseTensorDenseMatMul SparseToDense SparseToSparseSetOperation
    """,
    "state": """
        AssignAddVariableOp AssignSubVariableOp AssignVariableOp DisableCopyOnRead HashTableV2
        InitializeTableFromTextFileV2 InitializeTableV2 LookupTableExportV2 LookupTableFindV2
        LookupTableImportV2 LookupTableInsertV2 LookupTableRemoveV2 LookupTableSizeV2
        MutableDenseHashTableV2 MutableHashTableOfTensorsV2 MutableHashTableV2 ReadVariableOp
        ResourceGather ResourceGatherNd ResourceScatterAdd ResourceScatterDiv ResourceScatterMax
        ResourceScatterMin ResourceScatterMul ResourceScatterNdAdd ResourceScatterNdMax
        ResourceScatterNdMin ResourceScatterNdSub ResourceScatterNdUpdate ResourceScatterSub
        ResourceScatterUpdate ResourceStridedSliceAssign RestoreV2 RngReadAndSkip StaticTableLookup
        VarHandleOp VarIsInitializedOp VariableShape
    """,
    "strings": """
        AsString DecodeBase64 EncodeBase64 Fingerprint ReduceJoin RegexFullMatch RegexReplace
        StaticRegexFullMatch StaticRegexReplace StringFormat StringJoin StringLength StringLower
        StringNGrams StringSplit StringSplitV2 StringStrip StringToHashBucket StringToHashBucketFast
        StringToHashBucketStrong StringUpper Substr UnicodeDecode UnicodeDecodeWithOffsets
        UnicodeEncode UnicodeScript UnicodeTranscode UnsortedSegmentJoin
    """,
    "unique": """
        ListDiff Unique UniqueV2 UniqueWithCounts UniqueWithCountsV2 VocabularyLookup
    """,
}
