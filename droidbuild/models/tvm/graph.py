"""The JSON of TVM's graph executor, which releases up to 0.19 write."""

import json
from collections.abc import Sequence
from typing import Any

from droidbuild.formats.budget import past_limit
from droidbuild.formats.source import Source
from droidbuild.models.description import Memory, Model, Tensor
from droidbuild.models.tensors import CorruptModel, count_operators, dense_tensor, item, largest_of

MAX_GRAPH_BYTES = 64 << 20


def read_graph(source: Source, params: Sequence[Tensor] | None) -> Model:
    """Without `params`, weights cannot be told from inputs."""
    if source.size > MAX_GRAPH_BYTES:
        raise past_limit(source, "bytes of JSON", MAX_GRAPH_BYTES)
    try:
        return _describe(json.loads(source.head(source.size)), params)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise CorruptModel(f"its graph JSON is not sound ({error})") from None


def _describe(graph: dict[str, Any], params: Sequence[Tensor] | None) -> Model:
    nodes, attributes = graph["nodes"], graph["attrs"]
    rows = _integers(graph["node_row_ptr"])
    shapes, dtypes = attributes["shape"][1], attributes["dltype"][1]
    if (
        len(rows) != len(nodes) + 1
        or rows != sorted(rows)
        or (rows[0], rows[-1]) != (0, len(shapes))
    ):
        raise ValueError("node_row_ptr does not fit the nodes and their shapes")
    entries = [
        dense_tensor(
            f"{node['name']}:{entry - start}" if entry > start else str(node["name"]),
            _integers(shapes[entry]),
            "bool" if dtypes[entry] == "uint1" else str(dtypes[entry]),
        )
        for node, start, end in zip(nodes, rows, rows[1:], strict=False)
        for entry in range(start, end)
    ]
    arguments = [item(rows, node, "node") for node in graph["arg_nodes"]]
    bound = {tensor.name for tensor in params or ()}
    weights = {entry for entry in arguments if entries[entry].name in bound}
    if len(weights) == len(arguments):
        weights = set()  # Such params are sample inputs.
    inputs = [entry for entry in arguments if entry not in weights]
    uncertain = set(inputs) if params is None and len(inputs) > 1 else set()
    storage_ids = _integers(attributes["storage_id"][1])
    others = set(range(len(entries))) - weights - uncertain

    def pool(chosen: set[int]) -> int | None:
        """Entries with one storage id share a buffer as big as the largest of them."""
        buffers: dict[int, int] = {}
        for entry in chosen:
            if (size := entries[entry].bytes) is None:
                return None
            buffers[storage_ids[entry]] = max(size, buffers.get(storage_ids[entry], 0))
        return sum(buffers.values())

    uses = [str(node["attrs"]["func_name"]) for node in nodes if node["op"] != "null"]
    scopes = attributes.get("storage_scope", ["", []])[1]
    peak = None if any("texture" in scope for scope in scopes) else pool(others)
    basis = "the compiler's storage plan" + (", without inputs" if uncertain else "")
    return Model(
        "tvm-graph",
        tuple(entries[entry] for entry in inputs),
        tuple(
            item(entries, item(rows, head[0], "node") + head[1], "entry") for head in graph["heads"]
        ),
        op_count=len(uses),
        tensor_count=len(entries),
        operators=count_operators((name, None, "") for name in uses),
        weight_bytes=None if uncertain else sum(entries[entry].bytes or 0 for entry in weights),
        memory=Memory(
            peak, None if peak is None else basis, largest_of(entries[e] for e in sorted(others))
        ),
        details={
            "executor": "graph",
            "inputs_may_be_weights": bool(uncertain),
            "storage_bytes": pool(set(range(len(entries)))),
            "non_arg_storage_bytes": pool(set(range(len(entries))) - set(arguments)),
        },
    )


def _integers(values: Any) -> list[int]:
    if not isinstance(values, list) or any(type(value) is not int for value in values):
        raise ValueError("a list of whole numbers holds something else")
    return values
