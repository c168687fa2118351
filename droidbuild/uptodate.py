"""Answers "nothing changed" from a record of file identities, before the planner is loaded.

The whole point is start-up time, so this imports almost nothing and parses no options: a record
belongs to one exact command line, and holds what that command printed.
"""

import os
import sys
import zlib

from droidbuild.watching import unchanged

MANIFEST_NAMES = ("droidbuild.yaml", "droidbuild.yml")
_STEERING = ("DROIDBUILD_", "ANDROID_", "NDK", "JAVA_HOME", "HOME", "XDG_CACHE_HOME", "NO_COLOR")
_SECRET = ("PASSWORD", "TOKEN", "BASE64", "HEADER")
_HEAD = 3


def find_project_root(folder: str) -> str | None:
    while not any(os.path.isfile(os.path.join(folder, name)) for name in MANIFEST_NAMES):
        folder, name = os.path.split(folder)
        if not name:
            return None
    return folder


def _circumstances(arguments: list[str]) -> str:
    """All that steers a command beside files. Hashed, since an address can hold a secret."""
    from hashlib import sha256

    settings = sorted(
        (name, value)
        for name, value in os.environ.items()
        if name.startswith(_STEERING) and not any(word in name for word in _SECRET)
    )
    facts = (arguments, os.getcwd(), settings, __file__, sys.stderr.isatty())
    return sha256(ascii(facts).encode()).hexdigest()


def record_path(root: str, arguments: list[str]) -> str:
    name = f"{zlib.crc32(ascii(arguments).encode()):08x}"
    return os.path.join(root, ".droidbuild", "up-to-date", name)


def encode_record(arguments: list[str], out: str, err: str, identities: dict[str, str]) -> bytes:
    pairs = [text for pair in identities.items() for text in pair]
    body = os.fsencode("\0".join([_circumstances(arguments), out, err, *pairs]))
    return zlib.crc32(body).to_bytes(4) + body


def replay(arguments: list[str]) -> bool:
    """Prints what the command printed last time, if nothing that it read or wrote has changed."""
    home = None
    try:
        if arguments[:1] == ["-C"] and len(arguments) > 2:
            home = os.getcwd()
            os.chdir(arguments[1])
        root = find_project_root(os.getcwd())
        if root is None:
            return False
        with open(record_path(root, arguments), "rb") as file:
            checksum, body = file.read(4), file.read()
        texts = os.fsdecode(body).split("\0")
        if zlib.crc32(body).to_bytes(4) != checksum or texts[0] != _circumstances(arguments):
            return False
    except OSError:
        return False
    finally:
        if home:
            os.chdir(home)
    if not unchanged(dict(zip(texts[_HEAD::2], texts[_HEAD + 1 :: 2], strict=True))):
        return False
    sys.stderr.write(texts[2])
    sys.stdout.write(texts[1])
    return True
