"""Builds again whenever an input changes."""

import time
from collections.abc import Callable
from typing import NoReturn

from droidbuild.errors import DroidbuildError
from droidbuild.layout import OWN_NAMES
from droidbuild.reporting import Reporter
from droidbuild.watching import Watch, unchanged

_SHORTEST_PAUSE = 0.05
_PAUSE_PER_SECOND_OF_LOOKING = 20


def on_each_change(
    work: Callable[[Watch], object], on_error: Callable[[DroidbuildError], None], reporter: Reporter
) -> NoReturn:
    """Ends only with Ctrl-C. A failed build waits for a change in what it had read so far."""
    while True:
        watch = Watch()
        try:
            work(watch)
        except DroidbuildError as error:
            if not watch.files:
                raise
            on_error(error)
        reporter.status("Watching for changes; Ctrl-C stops")
        wait_for_change(watch.snapshot(OWN_NAMES))


def wait_for_change(identities: dict[str, str]) -> None:
    # Polling works on network and container mounts, where change events do not arrive.
    while True:
        started = time.monotonic()
        if not unchanged(identities):
            return
        time.sleep(
            max(_SHORTEST_PAUSE, (time.monotonic() - started) * _PAUSE_PER_SECOND_OF_LOOKING)
        )
