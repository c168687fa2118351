"""Which symbols an ELF library's relocations use. Android's linker looks up no others."""

import sys
from array import array
from collections.abc import Iterator
from typing import NamedTuple

from droidbuild.formats.elf import DT_ANDROID_REL, DT_ANDROID_RELA, Elf

_DT_PLTRELSZ, _DT_RELA, _DT_RELASZ, _DT_REL, _DT_RELSZ = 2, 7, 8, 17, 18
_DT_PLTREL, _DT_JMPREL = 20, 23
_SAME_INFO, _SAME_STEP, _SAME_ADDEND, _HAS_ADDEND = 1, 2, 4, 8
_RECORDS_AT_ONCE = 1 << 16


class Relocations(NamedTuple):
    symbols: frozenset[int]  # indexes into Elf.symbols
    types: frozenset[int]


def read_relocations(elf: Elf) -> Relocations:
    """Leaves out RELR tables, which name neither symbols nor types."""
    tags, infos = elf.tags, set[int]()
    for start, size, words in (
        (_DT_RELA, _DT_RELASZ, 3),
        (_DT_REL, _DT_RELSZ, 2),
        (_DT_JMPREL, _DT_PLTRELSZ, 3 if tags.get(_DT_PLTREL) == _DT_RELA else 2),
    ):
        if start in tags and tags.get(size):
            record = words * elf.bits // 8
            table = elf.window_at(tags[start], tags[size] - tags[size] % record)
            for piece in table.pieces(record * _RECORDS_AT_ONCE):
                values = array("Q" if elf.bits == 64 else "I", piece)
                if elf.little_endian != (sys.byteorder == "little"):
                    values.byteswap()
                infos.update(values[1::words])
    for start in (DT_ANDROID_REL, DT_ANDROID_RELA):
        if start in tags and tags.get(start + 1):
            infos.update(_packed_infos(elf, elf.read_at(tags[start], tags[start + 1])))
    shift = 32 if elf.bits == 64 else 8
    return Relocations(
        symbols=frozenset(info >> shift for info in infos) - {0},
        types=frozenset(info & (1 << shift) - 1 for info in infos),
    )


def _numbers(data: bytes) -> Iterator[int]:
    value = shift = 0
    for byte in data:
        value |= (byte & 0x7F) << shift
        shift += 7
        if byte < 0x80:
            yield value
            value = shift = 0
        elif shift > 70:
            return


def _packed_infos(elf: Elf, data: bytes) -> set[int]:
    """Android's packed format: groups of relocations that share some of their fields."""
    if not data.startswith(b"APS2"):
        raise elf.damaged("its packed relocations are in an unknown format")
    infos = set()
    take = _numbers(data[4:]).__next__
    try:
        left, _ = take(), take()
        while left > 0:
            count, flags = take(), take()
            left -= count
            own_step, own_info = not flags & _SAME_STEP, not flags & _SAME_INFO
            own_addend = flags & (_HAS_ADDEND | _SAME_ADDEND) == _HAS_ADDEND
            if not own_step:
                take()
            if not own_info:
                infos.add(take())
            if flags & _HAS_ADDEND and not own_addend:
                take()
            for _ in range(count if own_step or own_info or own_addend else 0):
                if own_step:
                    take()
                if own_info:
                    infos.add(take())
                if own_addend:
                    take()
    except StopIteration:
        raise elf.damaged("its packed relocations are cut short") from None
    return infos
