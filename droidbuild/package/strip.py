"""Removes debug information and the symbol table from a shared library.

Own code, because the built-in toolchain has no working strip and a second link would cost more
and change the build id. Everything that is loaded stays at its offset, byte for byte.
"""

import struct
from collections.abc import Iterator

from droidbuild.formats.elf import SHT_NOBITS, SHT_STRTAB, Elf

_SHF_ALLOC = 2
_KEPT_UNLOADED = (".ARM.attributes", ".comment", ".gnu_debugdata")
_ROW = "IIWWWWIIWW"
_NAME, _OFFSET, _LINK, _ALIGN = 0, 4, 6, 8


def has_debug_information(elf: Elf) -> bool:
    return any(section.name == ".debug_info" for section in elf.sections)


def stripped(elf: Elf) -> Iterator[bytes]:
    """The stripped file, in pieces."""
    source, sections = elf.source, elf.sections
    loaded = [index for index, section in enumerate(sections) if section.flags & _SHF_ALLOC]
    # Symbols refer to sections by number, so the loaded ones must not need renumbering.
    if not loaded or loaded != list(range(1, len(loaded) + 1)) or not elf.little_endian:
        yield from source.pieces()
        return
    word = "Q" if elf.bits == 64 else "I"
    rows = [list(row) for row in elf.table(_ROW, elf.section_offset, len(sections))]
    loaded_end = max(
        *(segment.offset + segment.file_size for segment in elf.segments),
        *(sections[n].offset + sections[n].size for n in loaded if sections[n].type != SHT_NOBITS),
    )
    names, tail, kept = bytearray(b"\0"), bytearray(), [rows[0]]
    for section, row in zip(sections[1:], rows[1:], strict=True):
        if not section.flags & _SHF_ALLOC:
            if section.name not in _KEPT_UNLOADED:
                continue
            row[_OFFSET], row[_ALIGN] = loaded_end + len(tail), 1
            tail += source.read(section.offset, section.size)
        row[_NAME] = len(names)
        row[_LINK] *= row[_LINK] <= len(loaded)
        names += section.name.encode() + b"\0"
        kept.append(row)
    own_name = len(names)
    names += b".shstrtab\0"
    kept.append([own_name, SHT_STRTAB, 0, 0, loaded_end + len(tail), len(names), 0, 0, 1, 0])
    tail += names
    tail += bytes(-(loaded_end + len(tail)) % 8)

    header = bytearray(source.read(0, 64 if elf.bits == 64 else 52))
    struct.pack_into(f"<{word}", header, 24 + elf.bits // 4, loaded_end + len(tail))
    struct.pack_into("<HH", header, len(header) - 4, len(kept), len(kept) - 1)
    yield bytes(header)
    yield from source.window(len(header), loaded_end - len(header)).pieces()
    yield bytes(tail) + b"".join(struct.pack("<" + _ROW.replace("W", word), *row) for row in kept)
