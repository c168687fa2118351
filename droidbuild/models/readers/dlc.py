"""Qualcomm's DLC, the model container of SNPE and QAIRT. Its layout is not published; the field
numbers are those that the Netron viewer found."""

from contextlib import ExitStack
from typing import Any

from droidbuild.formats.flatbuffer import Table, identifier_of, root_table
from droidbuild.formats.source import Source
from droidbuild.models.description import (
    EntryPoint,
    Model,
    Neighbours,
    Quantization,
    Tensor,
    UnsupportedModelError,
)
from droidbuild.models.tensors import (
    CorruptModel,
    count_operators,
    dense_tensor,
    item,
    live_memory,
)

_PREFIX = b"\xd5\x0a"
_PREFIX_SIZE = 8
_INPUT, _OUTPUT, _CONSTANT = 0, 1, 4
_TYPE_FAMILIES = {0: "int", 1: "uint", 2: "float", 3: "int", 4: "uint"}
_FIXED_POINT, _BOOL = (3, 4), 5
_LARGEST_METADATA = 16 << 20


def recognise(source: Source) -> str | None:
    head = source.head(96)
    if head[:4] != b"PK\3\4":
        return None
    first_member = head[30 : 30 + int.from_bytes(head[26:28], "little")]
    if first_member.startswith((b"dlc.metadata", b"model.params")):
        return "dlc"
    from droidbuild.formats.archive import Archive

    archive = Archive(source)
    network = archive.find("model")
    start = archive.head(network, 16) if network else b""
    return "dlc" if start.startswith(_PREFIX) or start[4:8] == b"NETD" else None


def read(source: Source, neighbours: Neighbours) -> Model:
    from droidbuild.formats.archive import Archive

    archive = Archive(source)
    with ExitStack() as stack:
        # Current converters write no CRCs, so stored members are taken as they lie.
        members = {
            entry.name: stack.enter_context(archive.open(entry))
            for entry in archive.entries
            if entry.name in ("model", "model.params") or entry.name.startswith("dlc.metadata")
        }
        if "model" not in members:
            raise CorruptModel("it has no member named model")
        head = members["model"].read(0, _PREFIX_SIZE)
        version = [head[2] | head[3] << 8, head[4] | head[5] << 8]
        if not head.startswith(_PREFIX):
            version = [3, 0]
        network = _flatbuffer(members["model"], source)
        if version[0] not in (3, 4) or identifier_of(network) != b"NETD":
            raise UnsupportedModelError(
                f"{source.name} is a DLC of version {version[0]}; versions 3 and 4 can be read",
                "Use snpe-dlc-info from the SDK that made it.",
            )
        if version[0] == 4:
            model = _version_4(root_table(network))
        else:
            weights = members.get("model.params")
            model = _version_3(root_table(network), weights and _flatbuffer(weights, source))
        converter = _converter_version(members)
    return model._replace(
        producer=converter and f"Qualcomm converter {converter}",
        details={
            "converter_version": converter,
            "container_version": version,
            "members": [entry.name for entry in archive.entries],
            **model.details,
        },
    )


def _flatbuffer(member: Source, container: Source) -> Source:
    skipped = _PREFIX_SIZE if member.head(2) == _PREFIX else 0
    return member.window(skipped, member.size - skipped, container.name)


def _converter_version(members: dict[str, Source]) -> str | None:
    import re

    # A line of text up to 2.18, then JSON whose keys changed their spelling.
    pattern = re.compile(rb'converter(?:-v|V|_v)ersion"?\s{0,9}[=:]\s{0,9}"?(\d[\w.]{0,60})')
    for name, member in members.items():
        if name.startswith("dlc.") and (found := pattern.search(member.head(_LARGEST_METADATA))):
            return found[1].decode()
    return None


def _version_3(root: Table, weights: Source | None) -> Model:
    tensors: dict[str, Tensor] = {}
    inputs: list[str] = []
    consumed: set[str] = set()
    uses, quantized = [], False
    for node in root.tables(1):
        attributes = {attribute.text(0): attribute for attribute in node.tables(5)}
        quantized |= "DataEncoding" in attributes
        recorded = attributes.get("OutputDims")
        shapes = iter([child.numbers(9) for child in recorded.tables(12)] if recorded else [])
        made = node.texts(4)
        tensors.update((name, dense_tensor(name, next(shapes, None), None)) for name in made)
        if node.text(2) == "Input":
            inputs += made
        else:
            consumed.update(node.texts(3))
            uses.append((node.text(2) or "", None, ""))
    consumed.update(inputs)
    return Model(
        "dlc",
        tuple(tensors[name] for name in inputs),
        tuple(tensor for name, tensor in tensors.items() if name not in consumed),
        op_count=len(uses),
        tensor_count=len(tensors),
        operators=count_operators(uses),
        weight_bytes=_weight_bytes(root_table(weights)) if weights else None,
        details={"layer_count_with_inputs": root.count(1), "quantized": quantized},
    )


def _weight_bytes(root: Table) -> int:
    stored = (weight.table(2) for node in root.tables(0) for weight in node.tables(1))
    return sum(data.payload(1).size + data.payload(2, 4).size for data in stored if data)


def _version_4(root: Table) -> Model:
    graphs = [(graph.text(0) or "", _graph(graph)) for graph in root.tables(0)]
    return item(graphs, 0, "graph")[1]._replace(
        entry_points=tuple(
            EntryPoint(name, graph.inputs, graph.outputs, graph.memory.peak)
            for name, graph in graphs
        )
    )


def _graph(graph: Table) -> Model:
    tensors = [(table.integer(2), _tensor(table)) for table in graph.tables(2)]
    nodes = list(graph.tables(1))

    def with_role(wanted: int) -> tuple[Tensor, ...]:
        return tuple(tensor for role, tensor in tensors if role == wanted)

    inputs, outputs = with_role(_INPUT), with_role(_OUTPUT)
    activations: dict[Any, Tensor] = {t.name: t for role, t in tensors if role != _CONSTANT}
    return Model(
        "dlc",
        inputs,
        outputs,
        op_count=len(nodes),
        tensor_count=len(tensors),
        operators=count_operators((node.text(1) or "", None, "") for node in nodes),
        weight_bytes=sum(tensor.bytes or 0 for tensor in with_role(_CONSTANT)),
        memory=live_memory(
            activations,
            [node.texts(2) + node.texts(3) for node in nodes],
            [tensor.name for tensor in inputs],
            [tensor.name for tensor in outputs],
        ),
    )


def _tensor(table: Table) -> Tensor:
    # The high byte is the family, and the low byte's hexadecimal digits spell the width.
    family, width = divmod(table.integer(6), 256)
    dtype = f"{_TYPE_FAMILIES[family]}{width:x}" if family in _TYPE_FAMILIES else None
    tensor = dense_tensor(table.text(1), table.numbers(3), "bool" if family == _BOOL else dtype)
    encodings = table.table(5) if family in _FIXED_POINT else None
    encoding = encodings.table(2) if encodings else None
    if encoding and encoding.real(3) > 0:
        # Width, minimum, maximum, scale, and an offset that is added to the stored value.
        quantization = Quantization((encoding.real(3),), (-encoding.integer(4),))
        tensor = tensor._replace(quantization=quantization)
    return tensor
