"""The tar archives that TVM exports, which are usually compressed."""

import io
import mmap
import tarfile
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from droidbuild.formats.archive import EXPANSION_RATIO, FREE_EXPANSION
from droidbuild.formats.budget import damaged, past_limit
from droidbuild.formats.source import Source

MAX_MEMBERS = 10_000
_PIECE = 1 << 20


class _Reader(io.RawIOBase):
    """A file for `tarfile`, which reads extended headers whole, whatever size they claim."""

    def __init__(self, source: Source) -> None:
        self._source, self._position = source, 0

    def seek(self, position: int, whence: int = 0) -> int:
        self._position = position
        return position

    def tell(self) -> int:
        return self._position

    def read(self, length: int = -1) -> bytes:
        if length > _PIECE:
            raise past_limit(self._source, "bytes in one header", _PIECE)
        data = self._source.read(self._position, min(length, self._source.size - self._position))
        self._position += len(data)
        return data


@contextmanager
def open_members(source: Source) -> Iterator[dict[str, Source]]:
    """The archive's files by name. A compressed archive goes through a temporary file."""
    with ExitStack() as stack:
        if source.head(2) == b"\x1f\x8b":
            spool = stack.enter_context(tempfile.TemporaryFile())
            spool.writelines(_inflate(source))
            spool.flush()
            data = stack.enter_context(mmap.mmap(spool.fileno(), 0, access=mmap.ACCESS_READ))
            source = Source(data, source.name)
        members = {}
        try:
            file: Any = _Reader(source)
            for count, member in enumerate(tarfile.TarFile(fileobj=file)):
                if count >= MAX_MEMBERS:
                    raise past_limit(source, "members", MAX_MEMBERS)
                if member.isfile():
                    name = member.name.removeprefix("./")
                    members[name] = source.window(
                        member.offset_data, member.size, f"{source.name}!/{name}"
                    )
        except (tarfile.TarError, ValueError, IndexError, RecursionError) as error:
            raise damaged(source, str(error)) from None
        yield members


def _inflate(source: Source) -> Iterator[bytes]:
    limit = FREE_EXPANSION + EXPANSION_RATIO * source.size
    inflater, total = zlib.decompressobj(zlib.MAX_WBITS | 16), 0
    try:
        for packed in source.pieces():
            while not inflater.eof and (piece := inflater.decompress(packed, _PIECE)):
                total += len(piece)
                if total > limit:
                    raise past_limit(source, "bytes when it is expanded", limit)
                yield piece
                packed = inflater.unconsumed_tail
    except zlib.error as error:
        raise damaged(source, str(error)) from None
    if not inflater.eof or not total:
        raise damaged(source, "its compressed data has no end")
