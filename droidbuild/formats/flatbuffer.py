"""Walks a FlatBuffer by field number, with every offset checked.

The `flatbuffers` package imports NumPy where it finds it, which alone misses the start-up goal,
and it trusts the offsets that it reads.
"""

import struct
from collections.abc import Iterator
from typing import Any

from droidbuild.formats.budget import Budget, damaged
from droidbuild.formats.source import Source

_SCALARS = {code: struct.Struct("<" + code) for code in "bBHiIqQf"}
_STEPS_PER_TABLE = 8


def identifier_of(source: Source) -> bytes:
    return source.head(8)[4:]


def root_table(source: Source) -> "Table":
    (position,) = struct.unpack("<I", source.read(0, 4))
    return Table(Budget(source), position)


class Table:
    """An absent field reads as zero, None or empty. `code` is a format of `struct`."""

    __slots__ = ("_budget", "_position", "_slots", "_source")

    def __init__(self, budget: Budget, position: int) -> None:
        self._budget = budget
        self._source = budget.source
        self._position = position
        vtable = position - self._scalar("i", position)
        size = self._scalar("H", vtable)
        if size < 4 or size % 2:
            raise damaged(self._source, f"there is no table at offset {position}")
        count = size // 2 - 2
        budget.spend(_STEPS_PER_TABLE + (count >> 4))
        self._slots: tuple[int, ...] = struct.unpack(
            f"<{count}H", self._source.read(vtable + 4, size - 4)
        )

    def has(self, field: int) -> bool:
        return field < len(self._slots) and self._slots[field] != 0

    def integer(self, field: int, code: str = "i") -> int:
        return self._scalar(code, self._position + self._slots[field]) if self.has(field) else 0

    def real(self, field: int) -> float:
        return self._scalar("f", self._position + self._slots[field]) if self.has(field) else 0.0

    def table(self, field: int) -> "Table | None":
        return Table(self._budget, self._target(field)) if self.has(field) else None

    def text(self, field: int) -> str | None:
        return self._text_at(self._target(field)) if self.has(field) else None

    def payload(self, field: int, element_size: int = 1) -> Source:
        """A vector's bytes, which are known to be there but are not read."""
        start, count = self._vector(field, element_size)
        self._budget.skip(start, count * element_size)
        return self._source.window(start, count * element_size)

    def count(self, field: int) -> int:
        return self._vector(field, 4)[1]

    def numbers(self, field: int, code: str = "i") -> tuple[Any, ...]:
        size = _SCALARS[code].size
        start, count = self._vector(field, size)
        self._budget.table(count)
        return struct.unpack_from(f"<{count}{code}", self._source.data, self._source.start + start)

    def tables(self, field: int) -> Iterator["Table"]:
        return (Table(self._budget, target) for target in self._targets(field))

    def texts(self, field: int) -> list[str]:
        return [self._text_at(target) for target in self._targets(field)]

    def _scalar(self, code: str, offset: int) -> int:
        layout, source = _SCALARS[code], self._source
        if offset < 0 or offset + layout.size > source.size:
            source.require(offset, layout.size)
        value: int = layout.unpack_from(source.data, source.start + offset)[0]
        return value

    def _target(self, field: int) -> int:
        offset = self._position + self._slots[field]
        return offset + self._scalar("I", offset)

    def _vector(self, field: int, element_size: int) -> tuple[int, int]:
        if not self.has(field):
            return 0, 0
        target = self._target(field)
        count = self._scalar("I", target)
        self._source.require(target + 4, count * element_size)
        return target + 4, count

    def _targets(self, field: int) -> list[int]:
        start = self._vector(field, 4)[0]
        return [start + 4 * index + step for index, step in enumerate(self.numbers(field, "I"))]

    def _text_at(self, target: int) -> str:
        return self._budget.text(target + 4, self._scalar("I", target))
