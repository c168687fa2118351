"""`symbolize`."""

from io import BufferedReader
from pathlib import Path

import click

from droidbuild.cli.terminal import TerminalReporter


@click.command()
@click.argument("log", metavar="[LOG]", default="-", type=click.File("rb"))
@click.option(
    "--symbols",
    multiple=True,
    type=click.Path(exists=True, path_type=Path),
    help="An unstripped library, or a folder of them. Default: build/*/symbols. May be repeated.",
)
def symbolize(log: BufferedReader, symbols: tuple[Path, ...]) -> None:
    """Add function, file and line to the native crashes in a log.

    LOG is logcat's output or a tombstone. Without it, standard input is read.

    \b
    Examples:
      droidbuild symbolize crash.txt
      adb logcat -b crash | droidbuild symbolize --symbols releases/1.2/symbols
    """
    from droidbuild.device.saved_log import symbolize_log

    for line in symbolize_log(log, Path.cwd(), symbols, TerminalReporter()):
        click.echo(line)
