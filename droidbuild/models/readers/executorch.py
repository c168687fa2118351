"""ExecuTorch programs (.pte) and their external weights (.ptd)."""

import struct
from typing import NamedTuple

from droidbuild.formats.flatbuffer import Table, identifier_of, root_table
from droidbuild.formats.source import Source
from droidbuild.models.description import EntryPoint, Memory, Model, Neighbours, SideFile, Tensor
from droidbuild.models.tensors import CorruptModel, count_operators, dense_tensor, item, largest_of

_DTYPES = {
    **dict(enumerate(("uint8", "int8", "int16", "int32", "int64", "float16", "float32"))),
    7: "float64",
    11: "bool",
    12: "int8",
    13: "uint8",
    14: "int32",
    15: "bfloat16",
    23: "float8_e5m2",
    24: "float8_e4m3fn",
    25: "float8_e5m2fnuz",
    26: "float8_e4m3fnuz",
    27: "uint16",
    28: "uint32",
    29: "uint64",
}
_TENSOR = 5
_SCALARS = {2: "int64", 3: "bool", 4: "float64"}
_KERNEL_CALL, _DELEGATE_CALL = 1, 2
_ALIGNMENT = 16


class _Method(NamedTuple):
    entry_point: EntryPoint
    uses: list[tuple[str, None, str]]
    tensor_count: int
    largest: tuple[Tensor, ...]
    external: dict[str, int]


def recognise(source: Source) -> str | None:
    identifier = identifier_of(source)
    if identifier == b"FT01" and source.head(12)[8:10] == b"FH":
        return "ptd"
    return "pte" if identifier == b"ET12" else None


def read(source: Source, neighbours: Neighbours) -> Model:
    if recognise(source) == "ptd":
        sizes = _named_data(source)
        return Model(
            "ptd", tensor_count=len(sizes), weight_bytes=sum(sizes.values()), alignment=_ALIGNMENT
        )
    program = root_table(source)
    base = struct.unpack("<Q", source.read(24, 8))[0] if source.head(10)[8:] == b"eh" else 0
    stored = sum(_segment_sizes(source, program, 4, base))
    stored += sum(table.payload(0).size for field in (2, 3) for table in program.tables(field))
    methods = [_method(plan) for plan in program.tables(1)]
    main = next((m for m in methods if m.entry_point.name == "forward"), item(methods, 0, "method"))
    external = {key: size for method in methods for key, size in method.external.items()}
    operators = count_operators(use for method in methods for use in method.uses)
    return Model(
        "pte",
        main.entry_point.inputs,
        main.entry_point.outputs,
        tuple(method.entry_point for method in methods),
        op_count=len(main.uses),
        tensor_count=main.tensor_count,
        operators=operators,
        weight_bytes=stored + sum(external.values()),
        memory=Memory(main.entry_point.peak_memory, "planned by the exporter", main.largest),
        alignment=_ALIGNMENT,
        side_files=_side_files(external, neighbours),
        details={
            "method": main.entry_point.name,
            "delegates": [operator.name for operator in operators if operator.domain],
        },
    )


def _segment_sizes(source: Source, root: Table, field: int, base: int) -> list[int]:
    sizes = []
    for segment in root.tables(field):
        if size := segment.integer(1, "Q"):
            source.require(base + segment.integer(0, "Q"), size)
        sizes.append(size)
    return sizes


def _named_data(source: Source) -> dict[str, int]:
    root = root_table(source)
    sizes = _segment_sizes(source, root, 1, struct.unpack("<Q", source.read(32, 8))[0])
    return {
        entry.text(0) or "": item(sizes, entry.integer(1, "I"), "segment")
        for entry in root.tables(2)
    }


def _side_files(external: dict[str, int], neighbours: Neighbours) -> tuple[SideFile, ...]:
    """A program names its external weights but not their files, so look into each candidate."""
    wanted, found = dict(external), []
    for name in sorted(neighbours) if wanted else ():
        if name.endswith(".ptd") and recognise(neighbours[name]) == "ptd":
            held = wanted.keys() & _named_data(neighbours[name]).keys()
            if held:
                found.append(SideFile(name, sum(wanted.pop(key) for key in held)))
    return (*found, SideFile("*.ptd", sum(wanted.values()))) if wanted else tuple(found)


def _method(plan: Table) -> _Method:
    values: list[Tensor] = []
    planned, external, tensor_count = [], {}, 0
    for index, value in enumerate(plan.tables(2)):
        kind = value.integer(0, "B")
        table = value.table(1) if kind == _TENSOR else None
        if not table:
            scalar = kind in _SCALARS
            values.append(
                Tensor(None, None, _SCALARS.get(kind), kind="scalar" if scalar else "other")
            )
            continue
        tensor_count += 1
        sizes, dtype = table.numbers(2), _DTYPES.get(table.integer(0, "b"))
        order = table.numbers(3, "B")
        tensor = dense_tensor(None, sizes, dtype, order)
        extra = table.table(9)
        if extra and extra.integer(2, "b"):
            external[extra.text(1) or ""] = tensor.bytes or 0
        elif table.has(6):
            planned.append(tensor._replace(name=f"value {index}"))
        if table.integer(8, "b") and sizes:
            # The file holds upper bounds, and does not say which dimensions vary.
            tensor = dense_tensor(None, [-1] * len(sizes), dtype, order)._replace(max_shape=sizes)
        values.append(tensor)
    arenas = plan.numbers(8, "q")[1:]
    if min(arenas, default=0) < 0:
        raise CorruptModel("it plans a negative amount of memory")
    entry_point = EntryPoint(
        plan.text(0) or "",
        tuple(item(values, index, "value") for index in plan.numbers(3)),
        tuple(item(values, index, "value") for index in plan.numbers(4)),
        sum(arenas),
    )
    return _Method(entry_point, _uses(plan), tensor_count, largest_of(planned), external)


def _uses(plan: Table) -> list[tuple[str, None, str]]:
    kernels = [".".join(filter(None, (row.text(0), row.text(1)))) for row in plan.tables(6)]
    delegates = [row.text(0) or "" for row in plan.tables(7)]
    uses = []
    for chain in plan.tables(5):
        for instruction in chain.tables(2):
            kind, call = instruction.integer(0, "B"), instruction.table(1)
            if call and kind == _KERNEL_CALL:
                uses.append((item(kernels, call.integer(0), "operator"), None, ""))
            elif call and kind == _DELEGATE_CALL:
                uses.append((item(delegates, call.integer(0), "delegate"), None, "delegate"))
    return uses
