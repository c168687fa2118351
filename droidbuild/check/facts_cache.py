"""Keeps what was read from a big file, so that the next build need not read it again."""

import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

from droidbuild.files import write_if_changed
from droidbuild.version import __version__

# Raise this when the facts that are kept change their shape or meaning.
_LAYOUT = 1
_MOST_FILES = 200


class FactsCache:
    """JSON values by key. State that is corrupt or cannot be written only costs time."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _locate(self, key: str) -> tuple[Path, bytes]:
        label = ascii((__version__, _LAYOUT, key)).encode()
        return self._folder / f"{zlib.crc32(label):08x}.facts", label

    def get(self, key: str) -> Any:
        import json

        path, label = self._locate(key)
        with suppress(OSError, ValueError):
            found, checksum, body = path.read_bytes().split(b"\n", 2)
            if found == label and int(checksum) == zlib.crc32(body):
                value = json.loads(body)
                os.utime(path)
                return value
        return None

    def put(self, key: str, value: Any) -> None:
        import json

        path, label = self._locate(key)
        body = json.dumps(value, separators=(",", ":")).encode()
        with suppress(OSError):
            write_if_changed(path, b"%s\n%d\n%s" % (label, zlib.crc32(body), body))
            kept = sorted(self._folder.glob("*.facts"), key=os.path.getmtime)
            for unused in kept[:-_MOST_FILES]:
                unused.unlink()
