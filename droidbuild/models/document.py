"""A model as JSON."""

import math
from typing import Any

from droidbuild.models.description import Model, Tensor


def tensor_document(tensor: Tensor) -> dict[str, Any]:
    document = tensor._asdict()
    document["padding"] = tensor.padding and tensor.padding._asdict()
    if stored := tensor.quantization:
        single = len(stored.scales) == 1
        document["quantization"] = {
            "scale": stored.scales[0] if single else stored.scales,
            "zero_point": next(iter(stored.zero_points), 0) if single else stored.zero_points,
            "axis": stored.axis,
        }
    return dict(_plain(document))


def model_document(model: Model) -> dict[str, Any]:
    def listed(tensors: tuple[Tensor, ...]) -> list[dict[str, Any]]:
        return [tensor_document(tensor) for tensor in tensors]

    return {
        "format": model.format,
        "inputs": listed(model.inputs),
        "outputs": listed(model.outputs),
        "entry_points": [
            {**entry._asdict(), "inputs": listed(entry.inputs), "outputs": listed(entry.outputs)}
            for entry in model.entry_points
        ],
        "op_count": model.op_count,
        "tensor_count": model.tensor_count,
        "operators": [operator._asdict() for operator in model.operators],
        "producer": model.producer,
        "file_size": model.file_size,
        "weight_bytes": model.weight_bytes,
        "peak_memory": model.memory.peak,
        "peak_memory_basis": model.memory.basis,
        "largest_tensors": listed(model.memory.largest),
        "alignment": model.alignment,
        "side_files": [file._asdict() for file in model.side_files],
        "defects": list(model.defects),
        **_plain(dict(model.details)),
    }


def _plain(value: Any) -> Any:
    """JSON has no tuples, and no NaN."""
    if isinstance(value, dict):
        return {key: _plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(inner) for inner in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value
