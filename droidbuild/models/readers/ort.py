"""ONNX Runtime's own format, which its minimal builds read."""

from droidbuild.formats.flatbuffer import Table, identifier_of, root_table
from droidbuild.formats.source import Source
from droidbuild.models.description import Model, Neighbours, Tensor
from droidbuild.models.onnx_types import domain_name, value_tensor
from droidbuild.models.tensors import CorruptModel, count_operators, live_memory

_OTHER_TYPES = {2: "sequence", 3: "map"}
_FIXED_DIMENSION = 1


def recognise(source: Source) -> str | None:
    return "ort" if identifier_of(source) == b"ORTM" else None


def read(source: Source, neighbours: Neighbours) -> Model:
    root = root_table(source)
    model = root.table(1)
    graph = model.table(7) if model else None
    if not model or not graph:
        raise CorruptModel("it holds no graph")
    weights = {table.text(0) or "": table.payload(4).size for table in graph.tables(0)}
    values = {name: _value(name, table) for table in graph.tables(1) if (name := table.text(0))}
    nodes = list(graph.tables(2))
    inputs = [name for name in graph.texts(5) if name not in weights]
    outputs = graph.texts(6)
    if unknown := [name for name in inputs + outputs if name not in values]:
        raise CorruptModel(f"it does not define {unknown[0]}")
    steps = _in_running_order([(node.texts(8) + node.texts(12), node.texts(9)) for node in nodes])
    activations = {name: value for name, value in values.items() if name not in weights}
    return Model(
        "ort",
        tuple(values[name] for name in inputs),
        tuple(values[name] for name in outputs),
        op_count=len(nodes),
        tensor_count=len(values),
        operators=count_operators(
            (node.text(5) or "", node.integer(3), domain_name(node.text(2))) for node in nodes
        ),
        producer=" ".join(filter(None, (model.text(2), model.text(3)))) or None,
        weight_bytes=sum(weights.values()),
        memory=live_memory(activations, steps, inputs, outputs),
        details={
            "ort_format_version": root.text(0),
            "ir_version": model.integer(0, "q"),
            "opsets": {domain_name(row.text(0)): row.integer(1, "q") for row in model.tables(1)},
        },
    )


def _in_running_order(nodes: list[tuple[list[str], list[str]]]) -> list[list[str]]:
    """The optimiser appends fused nodes, so the file's order is not one that can run."""
    import graphlib

    makers = {name: index for index, (_, made) in enumerate(nodes) for name in made if name}
    needs = {
        index: [makers[name] for name in used if name in makers]
        for index, (used, _) in enumerate(nodes)
    }
    try:
        order = list(graphlib.TopologicalSorter(needs).static_order())
    except graphlib.CycleError:
        raise CorruptModel("its nodes form a cycle") from None
    return [nodes[index][0] + nodes[index][1] for index in order]


def _value(name: str, table: Table) -> Tensor:
    types = table.table(2)
    if types and (kind := _OTHER_TYPES.get(types.integer(1, "B"))):
        return Tensor(name, None, None, kind=kind)
    tensor = types.table(2) if types else None
    if not tensor:
        return Tensor(name, None, None)
    shape = tensor.table(1)
    dimensions = [_dimension(size.table(0)) for size in shape.tables(0)] if shape else None
    return value_tensor(name, tensor.integer(0), dimensions)


def _dimension(value: Table | None) -> int | str:
    if not value:
        return ""
    fixed = value.integer(0, "b") == _FIXED_DIMENSION
    return value.integer(1, "q") if fixed else value.text(2) or ""
