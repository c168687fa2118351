"""How many outputs TensorFlow's common operations have, which a GraphDef does not record."""


def _names(words: str) -> frozenset[str]:
    return frozenset(words.split())


VARIABLES = _names("Variable VariableV2 VarHandleOp")

COMPARISONS = _names(
    """All Any Equal Greater GreaterEqual IsFinite IsInf IsNan Less LessEqual LogicalAnd
    LogicalNot LogicalOr NotEqual"""
)

_BY_OUTPUT_COUNT = {
    0: """Assert AssignAddVariableOp AssignSubVariableOp AssignVariableOp InitializeTableV2
        LookupTableImportV2 MergeV2Checkpoints NoOp ResourceApplyAdam ResourceApplyGradientDescent
        ResourceApplyMomentum Save SaveSlices SaveV2""",
    1: """Abs Add AddN AddV2 ApplyAdagrad ApplyAdam ApplyGradientDescent ApplyMomentum ApplyRMSProp
        ArgMax ArgMin Assign AssignAdd AssignSub AudioSpectrogram AvgPool AvgPool3D AvgPoolGrad
        BatchMatMul BatchMatMulV2 BatchNormWithGlobalNormalization BatchToSpaceND BiasAdd
        BiasAddGrad BroadcastTo Cast Ceil CheckNumerics ClipByValue Concat ConcatV2 Const Conv2D
        Conv2DBackpropFilter Conv2DBackpropInput Conv3D Cos CropAndResize Cumsum DecodeImage
        DecodeJpeg DecodePng DecodeRaw DepthToSpace DepthwiseConv2dNative Dequantize Div DivNoNan
        DynamicStitch Einsum Elu Enter Erf Exit Exp ExpandDims FakeQuantWithMinMaxArgs
        FakeQuantWithMinMaxVars Fill Floor FloorDiv FloorMod Gather GatherNd GatherV2 HashTableV2
        Identity LRN LeakyRelu Log Log1p LogSoftmax LookupTableFindV2 LoopCond MatMul Max MaxPool
        MaxPool3D MaxPoolGrad Maximum Mean Mfcc Min Minimum MirrorPad Mod Mul Neg NextIteration
        NonMaxSuppression NonMaxSuppressionV2 NonMaxSuppressionV3 OneHot OnesLike Pack Pad PadV2
        Placeholder PlaceholderWithDefault Pow Prod RandomStandardNormal RandomUniform Range Rank
        ReadVariableOp RealDiv Reciprocal Relu Relu6 ReluGrad Reshape ResizeBicubic ResizeBilinear
        ResizeNearestNeighbor ResourceGather Restore ReverseSequence ReverseV2 Round Rsqrt ScatterNd
        Select SelectV2 Selu Shape ShardedFilename Sigmoid SigmoidGrad Sign Sin Size Slice Softmax
        Softplus Softsign SpaceToBatchND SpaceToDepth Sqrt Square SquaredDifference Squeeze
        StopGradient StridedSlice StringJoin Sub Sum Tanh TanhGrad TensorArrayGatherV3
        TensorArrayReadV3 TensorArrayScatterV3 TensorArraySizeV3 TensorArrayWriteV3 Tile Transpose
        TruncatedNormal VarIsInitializedOp Where ZerosLike""",
    2: """BroadcastGradientArgs DecodeWav MaxPoolWithArgmax Merge NonMaxSuppressionV4 RefSwitch
        SoftmaxCrossEntropyWithLogits SparseSoftmaxCrossEntropyWithLogits Switch TensorArrayV3
        TopKV2 Unique""",
    3: "NonMaxSuppressionV5 QuantizeV2 QuantizedConv2D QuantizedMatMul QuantizedRelu Requantize",
    4: "CombinedNonMaxSuppression",
    5: "FusedBatchNorm FusedBatchNormGrad FusedBatchNormGradV3 FusedBatchNormV2",
    6: "FusedBatchNormV3",
}

OUTPUT_COUNTS = {
    **dict.fromkeys(VARIABLES | COMPARISONS, 1),
    **{name: count for count, names in _BY_OUTPUT_COUNT.items() for name in names.split()},
}

COUNTING_ATTRIBUTES = {"Split": "num_split", "SplitV": "num_split", "Unpack": "num", "ShapeN": "N"}
"""Operations whose number of outputs is the value of an attribute."""

TYPE_KEEPING = _names(
    """Abs Add AddN AddV2 AvgPool BatchMatMul BatchMatMulV2 BiasAdd Concat ConcatV2 Conv2D
    Conv2DBackpropInput DepthToSpace DepthwiseConv2dNative Div Elu Exp ExpandDims
    FusedBatchNorm FusedBatchNormV3 Identity LeakyRelu Log LogSoftmax MatMul Max MaxPool
    Maximum Mean Min Minimum Mul Neg Pack Pad Pow RealDiv Relu Relu6 Reshape
    ResizeNearestNeighbor Rsqrt Sigmoid Slice Softmax Softplus Split Sqrt Square Squeeze
    StridedSlice Sub Sum Tanh Tile TopKV2 Transpose"""
)
"""Operations whose first output has the type in their attribute T."""


def is_for_training(operation: str) -> bool:
    return operation.startswith(("Apply", "ResourceApply", "SparseApply")) or operation.endswith(
        ("Grad", "GradV2", "GradV3", "GradientArgs", "BackpropFilter")
    )
