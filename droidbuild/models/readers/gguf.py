"""GGUF: named weights and settings, with no graph."""

import struct
from math import prod
from typing import Any

from droidbuild.formats.source import Source
from droidbuild.formats.stream import Stream
from droidbuild.models.description import Model, Neighbours, SideFile, UnsupportedModelError
from droidbuild.models.tensors import CorruptModel, checked_shape

_SCALARS = {**dict(enumerate("BbHhIif?")), 10: "Q", 11: "q", 12: "d"}
_STRING, _ARRAY = 8, 9
_MAX_NESTING = 16
_LONGEST_SHOWN = 1024
_MAX_PARTS = 99_999
# The name of each type, the elements in one of its blocks, and the bytes that a block takes.
_TYPES = {
    0: ("F32", 1, 4),
    1: ("F16", 1, 2),
    2: ("Q4_0", 32, 18),
    3: ("Q4_1", 32, 20),
    6: ("Q5_0", 32, 22),
    7: ("Q5_1", 32, 24),
    8: ("Q8_0", 32, 34),
    9: ("Q8_1", 32, 40),
    10: ("Q2_K", 256, 84),
    11: ("Q3_K", 256, 110),
    12: ("Q4_K", 256, 144),
    13: ("Q5_K", 256, 176),
    14: ("Q6_K", 256, 210),
    15: ("Q8_K", 256, 292),
    16: ("IQ2_XXS", 256, 66),
    17: ("IQ2_XS", 256, 74),
    18: ("IQ3_XXS", 256, 98),
    19: ("IQ1_S", 256, 50),
    20: ("IQ4_NL", 32, 18),
    21: ("IQ3_S", 256, 110),
    22: ("IQ2_S", 256, 82),
    23: ("IQ4_XS", 256, 136),
    24: ("I8", 1, 1),
    25: ("I16", 1, 2),
    26: ("I32", 1, 4),
    27: ("I64", 1, 8),
    28: ("F64", 1, 8),
    29: ("IQ1_M", 256, 56),
    30: ("BF16", 1, 2),
    34: ("TQ1_0", 256, 54),
    35: ("TQ2_0", 256, 66),
    39: ("MXFP4", 32, 17),
    40: ("NVFP4", 64, 36),
    41: ("Q1_0", 128, 18),
}


def recognise(source: Source) -> str | None:
    head = source.head(8)
    # The version is a small number in either byte order, which text starting "GGUF" lacks.
    return "gguf" if head[:4] == b"GGUF" and not any(head[5:7]) else None


def read(source: Source, neighbours: Neighbours) -> Model:
    big_endian = source.read(4, 1) == b"\0"
    stream = Stream(source, ">" if big_endian else "<")
    version = stream.unpack("4sI")[1]
    if version not in (2, 3):
        raise UnsupportedModelError(
            f"{source.name} is GGUF version {version}; versions 2 and 3 can be read",
            "Convert the model again with a current llama.cpp.",
        )
    tensor_count, key_count = stream.count(), stream.count()
    defects = ["it is big-endian, and every Android ABI is little-endian"] if big_endian else []
    settings: dict[str, Any] = {}
    for _ in range(key_count):
        key = stream.text()
        if key in settings:
            defects.append(f"the key {key} occurs twice")
        settings[key] = _value(stream, stream.integer("I"), 0)
    placed = [_tensor(stream) for _ in range(tensor_count)]
    alignment = settings.get("general.alignment", 32)
    if type(alignment) is not int or alignment < 1 or alignment & (alignment - 1):
        raise CorruptModel(f"its alignment, {alignment}, is not a power of two")
    data_offset = -(-stream.position // alignment) * alignment
    for offset, tensor in placed:
        source.require(data_offset + offset, tensor["bytes"] or 0)
    sizes = [tensor["bytes"] for _, tensor in placed]
    return Model(
        "gguf",
        tensor_count=tensor_count,
        weight_bytes=None if None in sizes else sum(sizes),
        alignment=alignment,
        side_files=_other_parts(source, settings),
        defects=tuple(defects),
        details={
            "version": version,
            "big_endian": big_endian,
            "architecture": settings.get("general.architecture"),
            "kv_count": key_count,
            "data_offset": data_offset,
            "metadata": settings,
            "tensors": [tensor for _, tensor in placed],
        },
    )


def _value(stream: Stream, kind: int, depth: int) -> Any:
    """Arrays and long texts, such as a vocabulary, are given by their length alone."""
    if kind in _SCALARS:
        return stream.unpack(_SCALARS[kind])[0]
    if kind == _STRING:
        text = stream.payload(stream.integer())
        if text.size > _LONGEST_SHOWN:
            return {"length": text.size}
        return text.head(text.size).decode("utf-8", "replace")
    if kind != _ARRAY or depth > _MAX_NESTING:
        raise CorruptModel(f"a setting at offset {stream.position} has no known type")
    kind, length = stream.unpack("IQ")
    stream.source.require(stream.position, length)
    if kind in _SCALARS:
        stream.payload(length * struct.calcsize("<" + _SCALARS[kind]))
    elif kind == _STRING:
        _skip_strings(stream, length)
    else:
        stream.budget.table(length)
        for _ in range(length):
            _value(stream, kind, depth + 1)
    return {"length": length}


def _skip_strings(stream: Stream, count: int) -> None:
    # A tokenizer has up to a million of them, so this loop decides the time for the whole file.
    stream.budget.spend(count)
    source, length_at = stream.source, struct.Struct(stream.byte_order + "Q").unpack_from
    data, position = source.data, source.start + stream.position
    try:
        for _ in range(count):
            position += length_at(data, position)[0] + 8
    except (struct.error, OverflowError):
        raise CorruptModel("a list of strings runs past its end") from None
    stream.payload(position - source.start - stream.position)


def _tensor(stream: Stream) -> tuple[int, dict[str, Any]]:
    name = stream.text()
    shape = checked_shape(stream.unpack(f"{stream.count('I')}Q"))
    kind, offset = stream.unpack("IQ")
    label, block, block_bytes = _TYPES.get(kind, (f"type {kind}", 1, 0))
    size = prod(shape) // block * block_bytes if block_bytes else None
    return offset, {"name": name, "shape": list(shape), "ggml_type": label, "bytes": size}


def _other_parts(source: Source, settings: dict[str, Any]) -> tuple[SideFile, ...]:
    parts = settings.get("split.count")
    if type(parts) is not int or not 1 < parts <= _MAX_PARTS:
        return ()
    name, first = source.name.replace("\\", "/").rpartition("/")[2], f"-00001-of-{parts:05}.gguf"
    if not name.endswith(first):
        return ()
    return tuple(
        SideFile(f"{name.removesuffix(first)}-{part:05}-of-{parts:05}.gguf", None)
        for part in range(2, parts + 1)
    )
