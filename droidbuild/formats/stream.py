"""Reads formats that put one value after another, with 64-bit lengths."""

import struct
from typing import Any

from droidbuild.formats.budget import Budget
from droidbuild.formats.source import Source


class Stream:
    def __init__(self, source: Source, byte_order: str = "<") -> None:
        self.source = source
        self.budget = Budget(source)
        self.byte_order = byte_order
        self.position = 0

    def unpack(self, codes: str) -> tuple[Any, ...]:
        layout = self.byte_order + codes
        size = struct.calcsize(layout)
        self.position += size
        return struct.unpack(layout, self.source.read(self.position - size, size))

    def integer(self, code: str = "Q") -> int:
        return int(self.unpack(code)[0])

    def count(self, code: str = "Q") -> int:
        """The length of a table whose entries take at least a byte each."""
        entries = self.integer(code)
        self.source.require(self.position, entries)
        self.budget.table(entries)
        return entries

    def integers(self, code: str = "q") -> tuple[int, ...]:
        return self.unpack(f"{self.count()}{code}")

    def text(self) -> str:
        length = self.integer()
        self.position += length
        return self.budget.text(self.position - length, length)

    def texts(self) -> list[str]:
        return [self.text() for _ in range(self.count())]

    def payload(self, length: int) -> Source:
        """The next bytes, which are known to be there but are not read."""
        self.budget.skip(self.position, length)
        self.position += length
        return self.source.window(self.position - length, length)
