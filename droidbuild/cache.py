"""The per-user folder of downloaded tools and shared caches."""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from droidbuild.errors import MachineError
from droidbuild.reporting import Reporter

_COMPLETE = ".droidbuild-complete"


def cache_root() -> Path:
    if chosen := os.environ.get("DROIDBUILD_CACHE"):
        return Path(os.path.abspath(os.path.expanduser(chosen)))
    import platformdirs

    return platformdirs.user_cache_path("droidbuild", appauthor=False)


@contextmanager
def locked(lock_file: Path, what: str, reporter: Reporter) -> Iterator[None]:
    """Holds a lock between processes. The system frees it when its holder is killed."""
    from filelock import FileLock, Timeout

    lock = FileLock(lock_file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        reporter.status(f"Waiting for another droidbuild that is working on {what}")
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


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
