"""ONNX."""

from collections.abc import Iterator

from droidbuild.formats.protobuf import Message, peek_message, root_message
from droidbuild.formats.source import Source
from droidbuild.models.description import Model, Neighbours, SideFile, Tensor
from droidbuild.models.onnx_types import DTYPES, domain_name, value_tensor
from droidbuild.models.tensors import CorruptModel, count_operators, dense_tensor, live_memory

_OTHER_TYPES = {4: "sequence", 5: "map", 8: "sparse_tensor", 9: "optional"}
_EXTERNAL = 1
_MAX_NESTING = 64


def recognise(source: Source) -> str | None:
    # There is no magic number: look for an IR version, then a graph that starts with a node.
    if source.head(1) != b"\x08":
        return None
    model = peek_message(source)
    if not 1 <= model.integer(1) < 64:
        return None
    graph = model.child(7)
    node = next(graph.children(1), None)
    if node:
        operator = node.text(4)
        found = node.has(2) and (operator.isidentifier() or (bool(operator) and model.has(8)))
    else:
        found = graph.count(12) > 0 and model.count(8) > 0
    return "onnx" if found else None


class _Contents:
    """Gathers what lies at any depth: in the main graph, in branches and loops, in functions."""

    def __init__(self) -> None:
        self.uses: list[tuple[str, str]] = []
        self.weight_bytes = 0
        self.external: dict[str, int] = {}

    def add_graph(self, graph: Message, depth: int) -> tuple[set[str], list[list[str]], set[str]]:
        """Gives the names of the constants, of what each node touches, and of what nodes make."""
        if depth > _MAX_NESTING:
            raise CorruptModel(f"its graphs are nested more than {_MAX_NESTING} deep")
        constants = {self._add_weight(tensor) for tensor in graph.children(5)}
        constants |= {self._add_weight(sparse.child(1)) for sparse in graph.children(15)}
        steps, made = [], set()
        for node in graph.children(1):
            outputs = node.texts(2)
            made.update(outputs)
            steps.append([*node.texts(1), *outputs, *self.add_node(node, depth)])
            if node.text(4) == "Constant":
                constants.update(outputs)
        return constants, steps, made - {""}

    def add_node(self, node: Message, depth: int) -> list[str]:
        """Gives the names that the node's own graphs touch."""
        self.uses.append((node.text(4), domain_name(node.text(7))))
        touched: list[str] = []
        for attribute in node.children(5):
            for tensor in attribute.children(5):
                self._add_weight(tensor)
            for graph in (*attribute.children(6), *attribute.children(11)):
                touched += {name for step in self.add_graph(graph, depth + 1)[1] for name in step}
        return touched

    def _add_weight(self, tensor: Message) -> str:
        name = tensor.text(8)
        size = dense_tensor(name, tensor.integers(1), DTYPES.get(tensor.integer(2))).bytes
        self.weight_bytes += tensor.length(6) if size is None else size
        if tensor.integer(14) == _EXTERNAL:
            entries = {entry.text(1): entry.text(2) for entry in tensor.children(13)}
            try:
                end = int(entries.get("offset") or 0) + int(entries.get("length") or size or 0)
                location = entries["location"]
            except (KeyError, ValueError):
                raise CorruptModel(f"it does not say where the data of {name} lies") from None
            self.external[location] = max(self.external.get(location, 0), end)
        elif tensor.count(9) and tensor.length(9) < (size or 0):
            raise CorruptModel(f"{name} needs {size} bytes but has {tensor.length(9)}")
        return name


def read(source: Source, neighbours: Neighbours) -> Model:
    model = root_message(source)
    graph = model.child(7)
    opsets = {domain_name(entry.text(1)): entry.integer(2) for entry in model.children(8)}
    if not opsets and model.integer(1) >= 3:
        raise CorruptModel("the operator sets that follow its graph are missing")
    contents = _Contents()
    constants, steps, made = contents.add_graph(graph, 0)
    op_count_with_subgraphs = len(contents.uses)
    functions = set()
    for function in model.children(25):
        functions.add((function.text(1), domain_name(function.text(10))))
        for node in function.children(7):
            contents.add_node(node, 0)
    # Up to IR 3, weights are listed among the inputs.
    inputs = tuple(value for value in _values(graph, 11) if value.name not in constants)
    outputs = tuple(_values(graph, 12))
    known = {value.name: value for value in (*_values(graph, 13), *inputs, *outputs)}
    names = made | {value.name or "" for value in inputs}
    activations = {name: known.get(name) or Tensor(name, None, None) for name in names - constants}
    return Model(
        "onnx",
        inputs,
        outputs,
        op_count=len(steps),
        tensor_count=len(names | constants),
        operators=count_operators(
            (name, opsets.get(domain), domain)
            for name, domain in contents.uses
            if (name, domain) not in functions
        ),
        producer=f"{model.text(2)} {model.text(3)}".strip() or None,
        weight_bytes=contents.weight_bytes,
        memory=live_memory(
            activations,
            steps,
            [value.name or "" for value in inputs],
            [value.name or "" for value in outputs],
        ),
        side_files=tuple(SideFile(name, size) for name, size in contents.external.items()),
        details={
            "ir_version": model.integer(1),
            "opsets": opsets,
            "initializer_count": graph.count(5),
            "op_count_with_subgraphs": op_count_with_subgraphs,
        },
    )


def _values(graph: Message, field: int) -> Iterator[Tensor]:
    for value in graph.children(field):
        name, types = value.text(1), value.child(2)
        if kind := next((kind for key, kind in _OTHER_TYPES.items() if types.has(key)), None):
            yield Tensor(name, None, None, kind=kind)
            continue
        tensor = types.child(1)
        dimensions: list[int | str] = [
            size.integer(1) if size.has(1) else size.text(2) for size in tensor.child(2).children(1)
        ]
        yield value_tensor(name, tensor.integer(1), dimensions if tensor.has(2) else None)
