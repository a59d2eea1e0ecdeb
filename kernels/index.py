"""Which family declares each op. `make generate` writes this from the declarations."""

OPS_BY_FAMILY = {
    "array": """
        BatchToSpace BatchToSpaceND Bitcast BroadcastArgs BroadcastGradientArgs BroadcastTo Cast
        Concat ConcatOffset ConcatV2 ConjugateTranspose DepthToSpace DynamicPartition DynamicStitch
        Empty ExpandDims Fill Gather GatherNd GatherV2 InplaceAdd InplaceSub InplaceUpdate
        InvertPermutation LinSpace LowerBound MatrixBandPart MirrorPad OneHot OnesLike
        OptionalFromValue OptionalGetValue OptionalHasValue OptionalNone Pack Pad PadV2
        ParallelConcat ParallelDynamicStitch Range Reshape Reverse ReverseSequence ReverseV2 Roll
        ScatterNd ScatterNdNonAliasingAdd Select SelectV2 Slice SpaceToBatch SpaceToBatchND
        SpaceToDepth Split SplitV Squeeze StridedSlice StridedSliceGrad TensorScatterAdd
        TensorScatterMax TensorScatterMin TensorScatterSub TensorScatterUfunc TensorScatterUpdate
        TensorStridedSliceUpdate Tile Transpose Unpack UnravelIndex UpperBound Where ZerosLike
    """,
    "basic": """
        Assert CheckNumerics CheckNumericsV2 Const Copy CopyHost DebugGradientIdentity DeepCopy
        EnsureShape GuaranteeConst Identity IdentityN NoOp Placeholder PlaceholderWithDefault
        PreventGradient Print PrintV2 Rank Shape ShapeN Size Snapshot StopGradient
    """,
    "control": """
        Case EmptyTensorList FakeParam If PartitionedCall StatefulPartitionedCall StatelessCase
        StatelessIf StatelessWhile TensorListConcat TensorListConcatLists TensorListConcatV2
        TensorListElementShape TensorListFromTensor TensorListGather TensorListGetItem
        TensorListLength TensorListPopBack TensorListPushBack TensorListPushBackBatch
        TensorListReserve TensorListResize TensorListScatter TensorListScatterIntoExistingList
        TensorListScatterV2 TensorListSetItem TensorListSplit TensorListStack ToBool While
    """,
    "conv": """
        AvgPool AvgPool3D Conv Conv2D Conv2DBackpropFilter Conv2DBackpropFilterV2
        Conv2DBackpropInput Conv2DBackpropInputV2 Conv3D Conv3DBackpropFilterV2 Conv3DBackpropInput
        Conv3DBackpropInputV2 DepthwiseConv2dNative DepthwiseConv2dNativeBackpropFilter
        DepthwiseConv2dNativeBackpropInput Dilation2D FusedPadConv2D LRN MaxPool MaxPool3D MaxPoolV2
        MaxPoolWithArgmax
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
        _Fused _ScalarCode _ShapeMath
    """,
    "image": """
        AdjustContrast AdjustContrastv2 AdjustHue AdjustSaturation CombinedNonMaxSuppression
        CropAndResize DecodeAndCropJpeg DecodeBmp DecodeGif DecodeImage DecodeJpeg DecodePng
        DrawBoundingBoxes DrawBoundingBoxesV2 EncodeJpeg EncodeJpegVariableQuality EncodePng
        ExtractImagePatches ExtractJpegShape ExtractVolumePatches FusedResizeAndPadConv2D HSVToRGB
        ImageProjectiveTransformV2 ImageProjectiveTransformV3 NonMaxSuppression NonMaxSuppressionV2
        NonMaxSuppressionV3 NonMaxSuppressionV4 NonMaxSuppressionV5 NonMaxSuppressionWithOverlaps
        RGBToHSV ResizeArea ResizeBicubic ResizeBilinear ResizeNearestNeighbor ScaleAndTranslate
    """,
    "layers": """
        _Attention _Layer _Norm _Recurrence
    """,
    "linalg": """
        BandedTriangularSolve Cholesky Cross Diag DiagPart Eig EuclideanNorm LogMatrixDeterminant Lu
        MatrixDeterminant MatrixDiag MatrixDiagPart MatrixDiagPartV2 MatrixDiagPartV3 MatrixDiagV2
        MatrixDiagV3 MatrixInverse MatrixSetDiag MatrixSetDiagV2 MatrixSetDiagV3 MatrixSolve
        MatrixSolveLs MatrixSquareRoot MatrixTriangularSolve Qr SelfAdjointEigV2 Svd
        TridiagonalMatMul TridiagonalSolve
    """,
    "math": """
        Abs AccumulateNV2 Acos Acosh Add AddN AddV2 All Angle Any ApproximateEqual ArgMax ArgMin
        Asin Asinh Atan Atan2 Atanh BatchMatMul BatchMatMulV2 BatchMatMulV3 BitwiseAnd BitwiseOr
        BitwiseXor Bucketize Ceil ClipByValue Complex ComplexAbs Conj Cos Cosh Cumprod Cumsum
        CumulativeLogsumexp Div DivNoNan Einsum Equal Erf Erfc Exp Expm1 Floor FloorDiv FloorMod
        Greater GreaterEqual HistogramFixedWidth Imag Inv Invert IsFinite IsInf IsNan LeftShift Less
        LessEqual Log Log1p LogicalAnd LogicalNot LogicalOr MatMul Max Maximum Mean Min Minimum Mod
        Mul MulNoNan Neg NextAfter NotEqual PopulationCount Pow Prod Real RealDiv Reciprocal
        RightShift Rint Round Rsqrt Sigmoid Sign Sin Sinh SparseMatMul Sqrt Square SquaredDifference
        Sub Sum Tan Tanh TruncateDiv TruncateMod Xdivy Xlog1py Xlogy
    """,
    "nn": """
        BatchNormWithGlobalNormalization BiasAdd BiasAddV1 CTCLoss DataFormatDimMap
        DataFormatVecPermute Elu FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 InTopK InTopKV2
        L2Loss LeakyRelu LogSoftmax NthElement Relu Relu6 Selu Softmax SoftmaxCrossEntropyWithLogits
        Softplus Softsign SparseSoftmaxCrossEntropyWithLogits TopK TopKV2
    """,
    "numpy_calls": """
        NumPyCall NumPyUfunc NumPyView
    """,
    "quantize": """
        FakeQuantWithMinMaxArgs FakeQuantWithMinMaxVars FakeQuantWithMinMaxVarsPerChannel
        QuantizeAndDequantize QuantizeAndDequantizeV2 QuantizeAndDequantizeV3
        QuantizeAndDequantizeV4
    """,
    "ragged": """
        RaggedBincount RaggedCountSparseOutput RaggedFillEmptyRows RaggedGather RaggedRange
        RaggedTensorFromVariant RaggedTensorToSparse RaggedTensorToTensor RaggedTensorToVariant
        _RowIds
    """,
    "random": """
        Multinomial RandomShuffle RandomStandardNormal RandomUniform RandomUniformInt
        StatelessMultinomial StatelessRandomGammaV2 StatelessRandomGammaV3 StatelessRandomGetAlg
        StatelessRandomGetKeyCounter StatelessRandomGetKeyCounterAlg StatelessRandomNormal
        StatelessRandomNormalV2 StatelessRandomUniform StatelessRandomUniformFullInt
        StatelessRandomUniformFullIntV2 StatelessRandomUniformInt StatelessRandomUniformIntV2
        StatelessRandomUniformV2 StatelessShuffle StatelessTruncatedNormal
        StatelessTruncatedNormalV2 TruncatedNormal
    """,
    "recurrent": """
        BlockLSTM BlockLSTMV2 CTCGreedyDecoder GRUBlockCell LSTMBlockCell
    """,
    "segment": """
        Bincount DenseBincount SegmentMax SegmentMaxV2 SegmentMean SegmentMin SegmentMinV2
        SegmentProd SegmentProdV2 SegmentSum SegmentSumV2 SparseSegmentMean
        SparseSegmentMeanWithNumSegments SparseSegmentSqrtN SparseSegmentSqrtNWithNumSegments
        SparseSegmentSum SparseSegmentSumWithNumSegments UnsortedSegmentMax UnsortedSegmentMin
        UnsortedSegmentProd UnsortedSegmentSum
    """,
    "signal": """
        AudioSpectrogram DecodeWav EncodeWav FFT FFT2D FFT3D FFTND IFFT IFFT2D IFFT3D IFFTND IRFFT
        IRFFT2D IRFFT3D IRFFTND Mfcc RFFT RFFT2D RFFT3D RFFTND
    """,
    "sorting": """
        _ArgSort _IsIn _SearchSorted _Sort _SortedUnique
    """,
    "sparse": """
        DenseCountSparseOutput DenseToDenseSetOperation DenseToSparseSetOperation EditDistance
        SetSize SparseAdd SparseBincount SparseConcat SparseCountSparseOutput SparseDenseCwiseAdd
        SparseDenseCwiseDiv SparseDenseCwiseMul SparseFillEmptyRows SparseReduceMax
        SparseReduceMaxSparse SparseReduceSum SparseReduceSumSparse SparseReorder SparseReshape
        SparseSlice SparseSoftmax SparseSparseMaximum SparseSparseMinimum SparseSplit
        SparseTensorDenseAdd SparseTensorDenseMatMul SparseToDense SparseToSparseSetOperation
    """,
    "special": """
        BesselI0 BesselI0e BesselI1 BesselI1e BesselJ0 BesselJ1 BesselK0 BesselK0e BesselK1
        BesselK1e BesselY0 BesselY1 Betainc Dawsn Digamma Erfinv Expint FresnelCos FresnelSin Igamma
        Igammac Lgamma Ndtri Polygamma Spence Zeta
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
