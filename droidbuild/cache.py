"""The per-user folder of downloaded tools and shared caches.

platformdirs and filelock would do this too, but importing them adds 40 ms to every edit.
"""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from droidbuild.errors import MachineError
from droidbuild.reporting import Reporter

_COMPLETE = ".droidbuild-complete"


def cache_root() -> Path:
    if chosen := os.environ.get("DROIDBUILD_CACHE"):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    if sys.platform == "darwin":
        return Path.home() / "Library/Caches/droidbuild"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "droidbuild")


@contextmanager
def locked(lock_file: Path, what: str, reporter: Reporter) -> Iterator[None]:
    """Holds a lock between processes. The system frees it when its holder is killed."""
    import fcntl

    lock_file.parent.mkdir(parents=True, exist_ok=True)
    with lock_file.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            reporter.status(f"Waiting for another droidbuild that is working on {what}")
            fcntl.flock(file, fcntl.LOCK_EX)
        yield


def is_installed(folder: Path) -> bool:
    return (folder / _COMPLETE).is_file()


def install_once(folder: Path, fill: Callable[[Path], None], reporter: Reporter) -> Path:
    """Has `fill` make `folder` unless it is complete already.

    It is filled in place, since some tools record their own path. A marker written last tells
    a complete folder from the remains of a killed run.
    """
    if is_installed(folder):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.with_name(folder.name + ".lock"), folder.name, reporter):
            if not is_installed(folder):
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir()
                try:
                    fill(folder)
                except BaseException:
                    shutil.rmtree(folder, ignore_errors=True)
                    raise
                (folder / _COMPLETE).touch()
    except OSError as error:
        raise MachineError(
            f"Cannot install into {folder}: {error.strerror or error}",
            "Free some space there, or set DROIDBUILD_CACHE to a folder that you can write to.",
        ) from error
    return folder
