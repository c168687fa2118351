"""Memory pages of 16 KB."""

from collections.abc import Iterator

from droidbuild.check.findings import ERROR, WARNING, Finding, Rule
from droidbuild.check.library import Library
from droidbuild.check.subject import Subject
from droidbuild.formats import elf

PAGE_SIZE = Rule(
    "page-size",
    ERROR,
    "A library's segments are not aligned for the device's pages",
    "Devices with 16 KB pages cannot map a 64-bit library that was linked for 4 KB ones, on x86_64 "
    "as on arm64, and Google Play requires support for them. 32-bit libraries need 4 KB.",
    "Link it with `-Wl,-z,max-page-size=16384`, or with NDK r28 or later. For a prebuilt, get a "
    "newer release.",
)
RELRO_END = Rule(
    "page-size-relro",
    WARNING,
    "Writable data shares a 16 KB page with data that becomes read-only",
    "The linker protects whole pages, so on such a device the first write to that data crashes. "
    "Older GNU linkers lay libraries out this way, even when their segments are aligned.",
    "Link it with `-Wl,-z,common-page-size=16384` too, or with a current NDK.",
)

SMALL_PAGE, LARGE_PAGE = 4096, 16384
LARGE_PAGE_DEVICES = "Android 15 (API 35) and later, on devices with 16 KB pages"


def check(subject: Subject) -> Iterator[Finding]:
    for library in subject.libraries:
        shifts = [load.address - load.offset for load in library.loads]
        evidence = [
            f"PT_LOAD at {load.address:#x}: offset {load.offset:#x}, alignment {load.alignment}"
            for load in library.loads
        ]
        least = min((load.alignment for load in library.loads), default=LARGE_PAGE)
        if any(shift % SMALL_PAGE for shift in shifts):
            message = "Its segments are not aligned even for 4 KB pages"
            yield PAGE_SIZE.at(library.name, message, evidence=evidence)
        elif library.bits == 32:
            continue
        elif least < LARGE_PAGE or any(shift % LARGE_PAGE for shift in shifts):
            yield PAGE_SIZE.at(
                library.name,
                "Its segments are aligned for 4 KB pages, not for 16 KB",
                evidence=evidence,
                android=LARGE_PAGE_DEVICES,
            )
        else:
            yield from _relro(library)


def _relro(library: Library) -> Iterator[Finding]:
    relro = next((s for s in library.segments if s.type == elf.PT_GNU_RELRO), None)
    end = relro.address + relro.memory_size if relro else 0
    protected_to = end + -end % LARGE_PAGE
    if any(
        load.flags & elf.PF_W
        and max(load.address, end) < min(load.address + load.memory_size, protected_to)
        for load in library.loads
    ):
        yield RELRO_END.at(
            library.name,
            "Its read-only data ends in the middle of a 16 KB page that also holds writable data",
            evidence=[f"PT_GNU_RELRO ends at {end:#x}"],
            android=LARGE_PAGE_DEVICES,
        )
