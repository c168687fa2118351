"""The interface that every runner has."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol


class Completed(NamedTuple):
    exit_code: int
    output: str
    """Standard output and standard error, in the order written."""


class Runner(Protocol):
    def run(
        self,
        arguments: Sequence[str | Path],
        *,
        cwd: Path | None = None,
        env: Mapping[str, str] | None = None,
        on_line: Callable[[str], None] | None = None,
    ) -> Completed:
        """Runs a program to its end. `env` adds to the runner's own environment.

        `on_line` gets each line as it is written. Ctrl-C stops the program before it is raised.
        """
        ...
