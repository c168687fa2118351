"""The `droidbuild` command."""

import sys

from droidbuild.uptodate import replay


def main() -> int:
    if replay(sys.argv[1:]):
        return 0
    from droidbuild.cli.main import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
