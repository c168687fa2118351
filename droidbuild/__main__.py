"""The `droidbuild` command."""

import gc
import sys

from droidbuild.uptodate import replay


def main() -> int:
    try:
        return _run()
    except KeyboardInterrupt:  # During imports, before the command line's own handler exists.
        return 130


def _run() -> int:
    if replay(sys.argv[1:]):
        return 0
    # Imports make many objects and no garbage; looking for it would cost a tenth of a short run.
    gc.set_threshold(50_000)
    from droidbuild.cli.main import run

    exit_code = run(sys.argv[1:])
    gc.freeze()
    return exit_code


if __name__ == "__main__":
    sys.exit(main())
