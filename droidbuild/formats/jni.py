"""Native methods, and the symbol names under which the Java runtime looks for them."""

import re
from functools import lru_cache
from typing import NamedTuple

_ESCAPES = {"/": "_", "_": "_1", ";": "_2", "[": "_3"}
_NEEDS_ESCAPE = re.compile("[^A-Za-z0-9]")


@lru_cache(maxsize=1 << 15)
def mangle(text: str) -> str:
    return _NEEDS_ESCAPE.sub(_escape, text)


def _escape(match: re.Match[str]) -> str:
    if match[0] in _ESCAPES:
        return _ESCAPES[match[0]]
    units = match[0].encode("utf-16-be", "surrogatepass").hex()
    return "".join(f"_0{units[start : start + 4]}" for start in range(0, len(units), 4))


def decode_modified_utf8(data: bytes) -> str:
    """The string encoding of class and DEX files: UTF-16 units, each written as UTF-8."""
    if data.isascii():
        return data.decode()
    try:
        units = data.replace(b"\xc0\x80", b"\0").decode("utf-8", "surrogatepass")
        return units.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    except UnicodeDecodeError:
        return data.decode("utf-8", "replace")


class NativeMethod(NamedTuple):
    class_name: str  # as in a class file: com/example/Outer$Inner
    name: str
    descriptor: str  # (I[B)V
    static: bool = False

    @property
    def short_symbol(self) -> str:
        """Tried first, and shared by all overloads."""
        return f"Java_{mangle(self.class_name)}_{mangle(self.name)}"

    @property
    def long_symbol(self) -> str:
        return f"{self.short_symbol}__{mangle(self.descriptor[1:].partition(')')[0])}"

    def __str__(self) -> str:
        return f"{self.class_name.replace('/', '.')}.{self.name}{self.descriptor}"
