"""Remembers what a build looked at, so that the next can tell cheaply whether any of it changed.

This is imported before anything else on every build, so it imports only `os` and `time`.
"""

import os
import time

ABSENT = "absent"
_NANOSECONDS = 1_000_000_000
# File times move in ticks. A second edit within the tick of the first would leave no trace.
_FINE_TICK = _NANOSECONDS // 50
_COARSE_TICK = 2 * _NANOSECONDS


def _spell(status: os.stat_result) -> str:
    # The change time cannot be set by a program, so it shows an edit that keeps size and mtime.
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino}"


def identity(path: "str | os.PathLike[str]") -> str:
    """A short text that changes whenever the file, or the folder's list of names, does."""
    try:
        return _spell(os.stat(path))
    except OSError:
        return ABSENT


def settled_identity(path: str) -> str:
    """An identity that any later edit will change, at the cost of a pause after a fresh one."""
    try:
        status = os.stat(path)
        tick = _FINE_TICK if status.st_ctime_ns % _NANOSECONDS else _COARSE_TICK
        age = time.time_ns() - status.st_ctime_ns
        if 0 <= age < tick:
            time.sleep((tick - age) / _NANOSECONDS)
            status = os.stat(path)
        return _spell(status)
    except OSError:
        return ABSENT


def unchanged(identities: dict[str, str]) -> bool:
    return all(identity(path) == known for path, known in identities.items())


def _list(folder: str) -> dict[str, bool]:
    try:
        with os.scandir(folder) as entries:
            found = {e.name: e.is_dir() for e in entries if e.is_file() or e.is_dir()}
    except PermissionError:
        raise
    except OSError:  # It is absent, or no folder can have such a name.
        return {}
    return dict(sorted(found.items()))


class Watch:
    """Every input is announced here before it is read, so an edit during a build is seen later."""

    def __init__(self) -> None:
        self.files: dict[str, str] = {}
        self._folders: dict[str, tuple[str, dict[str, bool]]] = {}

    def file(self, path: "str | os.PathLike[str]") -> str:
        """The identity of a file, which may be absent, as first seen in this build."""
        name = os.fspath(path)
        if name not in self.files:
            self.files[name] = settled_identity(name)
        return self.files[name]

    def listing(self, folder: str) -> dict[str, bool]:
        """The sorted names in a folder, each with whether it is a folder itself."""
        if folder not in self._folders:
            self._folders[folder] = (settled_identity(folder), _list(folder))
        return self._folders[folder][1]

    def snapshot(self, own_names: frozenset[str] = frozenset()) -> dict[str, str]:
        """All identities. A folder in which only `own_names` appeared counts as it is now."""
        identities = dict(self.files)
        for folder, (seen, names) in self._folders.items():
            identities[folder] = seen
            if identity(folder) != seen:
                now = settled_identity(folder)
                if _list(folder).keys() - own_names == names.keys() - own_names:
                    identities[folder] = now
        return identities
