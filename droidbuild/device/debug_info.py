"""Finds the function, file and line of an address in an unstripped library."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import Any, BinaryIO, NamedTuple

from elftools.dwarf.ranges import BaseAddressEntry
from elftools.elf.elffile import ELFFile

_FUNCTIONS = ("DW_TAG_subprogram", "DW_TAG_inlined_subroutine")
_SCOPES = ("DW_TAG_namespace", "DW_TAG_class_type", "DW_TAG_structure_type", "DW_TAG_union_type")


class Place(NamedTuple):
    function: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        where = f"{self.file}:{self.line}" if self.line else self.file
        return f"{self.function} at {where}" if where else self.function


class DebugInfo:
    def __init__(self, file: BinaryIO) -> None:
        self._elf: Any = ELFFile(file)

    def places(self, address: int) -> list[Place]:
        """The function at `address`, then each that it was inlined into."""
        for unit, ranges in self._units:
            if any(address in each for each in ranges) and (found := self._in_unit(unit, address)):
                return found
        return [Place(name) for name in self._symbols_at(address)][:1]

    @cached_property
    def _dwarf(self) -> Any:
        return self._elf.get_dwarf_info()

    @cached_property
    def _units(self) -> list[tuple[Any, list[range]]]:
        if self._elf.get_section_by_name(".debug_info") is None:
            return []
        return [(unit, list(self._ranges(unit.get_top_DIE()))) for unit in self._dwarf.iter_CUs()]

    def _in_unit(self, unit: Any, address: int) -> list[Place]:
        program = self._dwarf.line_program_for_CU(unit)
        file, line = _row_at(program, address)
        places = []
        for entry in reversed(self._functions_at(unit.get_top_DIE(), address)):
            places.append(Place(_qualified_name(entry), _file_name(program, file), line))
            file, line = _value(entry, "DW_AT_call_file"), _value(entry, "DW_AT_call_line")
        if not places and line:  # Assembly has lines, but no functions.
            name = next(self._symbols_at(address), "??")
            return [Place(name, _file_name(program, file), line)]
        return places

    def _functions_at(self, parent: Any, address: int) -> list[Any]:
        for child in parent.iter_children():
            covers = any(address in each for each in self._ranges(child))
            if covers and child.tag in _FUNCTIONS:
                return [child, *self._functions_at(child, address)]
            if (covers or child.tag in _SCOPES) and (found := self._functions_at(child, address)):
                return found
        return []

    def _ranges(self, entry: Any) -> Iterator[range]:
        """The linker moves the code that it drops to address 0, where no code can lie."""
        low, high = _value(entry, "DW_AT_low_pc"), entry.attributes.get("DW_AT_high_pc")
        if low and high:
            yield range(low, high.value if "addr" in high.form else low + high.value)
        if (offset := _value(entry, "DW_AT_ranges")) is None:
            return
        base = _value(entry.cu.get_top_DIE(), "DW_AT_low_pc") or 0
        dropped = False
        for item in self._dwarf.range_lists().get_range_list_at_offset(offset, cu=entry.cu):
            if isinstance(item, BaseAddressEntry):
                base, dropped = item.base_address, not item.base_address
            elif item.is_absolute and item.begin_offset:
                yield range(item.begin_offset, item.end_offset)
            elif not item.is_absolute and not dropped and base + item.begin_offset:
                yield range(base + item.begin_offset, base + item.end_offset)

    def _symbols_at(self, address: int) -> Iterator[str]:
        thumb_bit = int(self._elf["e_machine"] == "EM_ARM")
        table = self._elf.get_section_by_name(".symtab")
        for symbol in table.iter_symbols() if table else ():
            start = symbol["st_value"] & ~thumb_bit
            if symbol["st_info"]["type"] == "STT_FUNC" and 0 <= address - start < symbol["st_size"]:
                yield symbol.name


def _value(entry: Any, attribute: str) -> Any:
    return entry.attributes[attribute].value if attribute in entry.attributes else None


def _row_at(program: Any, address: int) -> tuple[int | None, int | None]:
    previous, sequence_start = None, 0
    for row in filter(None, (entry.state for entry in program.get_entries())):
        if previous is None:
            sequence_start = row.address
        elif sequence_start and previous.address <= address < row.address:
            return previous.file, previous.line
        previous = None if row.end_sequence else row
    return None, None


def _file_name(program: Any, number: int | None) -> str | None:
    if number is None:
        return None
    first = 0 if program["version"] >= 5 else 1
    file = program["file_entry"][number - first]
    folder = program["include_directory"][file.dir_index - first] if file.dir_index else b""
    return posixpath.normpath(posixpath.join(folder, file.name).decode("utf-8", "replace"))


def _qualified_name(entry: Any) -> str:
    for reference in ("DW_AT_abstract_origin", "DW_AT_specification"):
        if reference in entry.attributes:
            return _qualified_name(entry.get_DIE_from_attribute(reference))
    name = (_value(entry, "DW_AT_name") or b"(anonymous)").decode("utf-8", "replace")
    parent = entry.get_parent()
    named_scope = parent is not None and parent.tag in (*_SCOPES, "DW_TAG_subprogram")
    return f"{_qualified_name(parent)}::{name}" if named_scope else str(name)
