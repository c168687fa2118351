"""TensorFlow's GraphDef, the format of frozen graphs."""

from typing import NamedTuple

from droidbuild.formats.protobuf import Message, peek_message, root_message
from droidbuild.formats.source import Source
from droidbuild.models import tensorflow_operators as known
from droidbuild.models.description import (
    Memory,
    Model,
    Neighbours,
    Tensor,
    UnsupportedModelError,
)
from droidbuild.models.tensors import (
    CorruptModel,
    count_operators,
    dense_tensor,
    largest_of,
    numbered,
)

_DTYPES = numbered(
    """float32 float64 int32 uint8 int16 int8 string complex64 int64 bool int8 uint8 int32
    bfloat16 int16 uint16 uint16 complex128 float16 resource variant uint32 uint64""",
    start=1,
)
_INPUTS = ("Placeholder", "PlaceholderV2", "PlaceholderWithDefault")
# Up to this graph version, a placeholder's empty shape meant any shape.
_LAST_VERSION_WITHOUT_SCALAR_INPUTS = 21


class _Node(NamedTuple):
    name: str
    operation: str
    inputs: list[str]
    output_count: int | None
    first_output: Tensor
    weight_bytes: int


def recognise(source: Source) -> str | None:
    first = source.head(2)
    if first == b"\x08\x01" and _starts_with_a_node(peek_message(source).child(2).child(2)):
        return "saved_model"
    return (
        "graphdef" if first[:1] == b"\x0a" and _starts_with_a_node(peek_message(source)) else None
    )


def _starts_with_a_node(graph: Message) -> bool:
    node = next(graph.children(1), None)
    if not node or not node.text(1).isprintable() or not node.text(2).isidentifier():
        return False
    attribute = next(node.children(5), None)
    if not attribute:
        return node.text(2) == "NoOp"
    return attribute.text(1).isidentifier() and attribute.count(2) == 1


def read(source: Source, neighbours: Neighbours) -> Model:
    if recognise(source) == "saved_model":
        raise UnsupportedModelError(
            f"{source.name} is a TensorFlow SavedModel, not a GraphDef: it holds no weights, and "
            "the mobile runtimes do not load it",
            "Convert its folder with tf.lite.TFLiteConverter.from_saved_model, or freeze it.",
        )
    graph = root_message(source)
    version = graph.child(4).integer(1)
    nodes = [_node(message, version) for message in graph.children(1)]
    consumed = {name.lstrip("^").split(":")[0] for node in nodes for name in node.inputs}
    if absent := consumed - {node.name for node in nodes}:
        raise CorruptModel(f"it uses the node {min(absent)}, which it does not hold")
    counts = [node.output_count for node in nodes]
    computed = [node for node in nodes if node.operation != "Const"]
    variables = [node.name for node in nodes if node.operation in known.VARIABLES]
    training = [node.name for node in nodes if known.is_for_training(node.operation)]
    return Model(
        "graphdef",
        tuple(node.first_output for node in nodes if node.operation in _INPUTS),
        tuple(
            node.first_output
            for node in computed
            if node.name not in consumed
            and node.output_count != 0
            and node.operation not in _INPUTS
        ),
        op_count=len(nodes),
        tensor_count=None if None in counts else sum(filter(None, counts)),
        operators=count_operators((node.operation, None, "") for node in nodes),
        producer=f"TensorFlow, graph version {version}" if version else None,
        weight_bytes=sum(node.weight_bytes for node in nodes),
        memory=Memory(largest=largest_of(node.first_output for node in computed)),
        details={
            "graph_version": version,
            "min_consumer": graph.child(4).integer(2),
            "const_count": len(nodes) - len(computed),
            "frozen": not variables,
            "variable_count": len(variables),
            "variables": variables,
            "training_nodes": training,
        },
    )


def _node(message: Message, version: int) -> _Node:
    name, operation = message.text(1), message.text(2)
    attributes = {entry.text(1): entry.child(2) for entry in message.children(5)}
    recorded = attributes.get("_output_shapes")
    shapes = [_shape(shape) for shape in recorded.child(1).children(7)] if recorded else []
    shape = shapes[0] if shapes else None
    if operation in _INPUTS and "shape" in attributes:
        declared = _shape(attributes["shape"].child(7))
        if declared or version > _LAST_VERSION_WITHOUT_SCALAR_INPUTS:
            shape = declared
    count = len(shapes) or known.OUTPUT_COUNTS.get(operation)
    if counting := attributes.get(known.COUNTING_ATTRIBUTES.get(operation, "")):
        count = counting.integer(3)
    weight_bytes = 0
    if operation == "Const" and "value" in attributes:
        value = attributes["value"].child(8)
        size = dense_tensor(name, _shape(value.child(2)), _DTYPES.get(value.integer(1))).bytes
        weight_bytes = value.length(8) if size is None else size
    output = dense_tensor(name, shape, _dtype(operation, attributes))
    return _Node(name, operation, message.texts(3), count, output, weight_bytes)


def _dtype(operation: str, attributes: dict[str, Message]) -> str | None:
    if operation in known.COMPARISONS:
        return "bool"
    keys = (
        ["T"] if operation in known.TYPE_KEEPING else ["dtype", "DstT", "out_type", "output_type"]
    )
    return next(
        (_DTYPES.get(attributes[key].integer(6)) for key in keys if key in attributes), None
    )


def _shape(shape: Message) -> list[int] | None:
    return None if shape.integer(3) else [size.integer(1) for size in shape.children(2)]
