"""The `droidbuild` command."""

import sys


def main() -> int:
    from droidbuild.cli.main import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
