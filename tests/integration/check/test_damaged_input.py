import random
import struct
import sys
import zipfile
import zlib

import pytest

from droidbuild.check import check_file
from tests.fuzz.fuzz_check import check_everything, seeds
from tests.support.tools import run
from tests.support.workshop import patched

# The command, with a cap on its memory and its processor time.
CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (300 << 20, 300 << 20))
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from droidbuild.cli.main import run
sys.exit(run(["check", sys.argv[1]]))
"""


def test_no_mutation_raises(shop, tmp_path):
    chance = random.Random(0)
    for seed in seeds(shop).values():
        for _ in range(60):
            data = bytearray(
                seed[: chance.randrange(8, len(seed))] if chance.random() < 0.2 else seed
            )
            for _ in range(chance.choice([1, 2, 8])):
                data[chance.randrange(len(data))] = chance.choice([0, 1, 0x7F, 0x80, 0xFF])
            assert check_everything(bytes(data), tmp_path).to_json()["file"]


@pytest.mark.parametrize("kept", [0, 3, 100, 20_000, -1])
def test_a_cut_apk_is_one_finding(shop, kept):
    data = shop.apk(shop.library("liba.so")).read_bytes()
    report = check_file(shop.file("app.apk", data[:kept]))
    assert [finding.code for finding in report.findings] == ["file-damaged"]


def bomb(shop, name, start=b"", stated=None, copies=1):
    """An APK with an entry that expands to 3 GiB."""
    packer = zlib.compressobj(wbits=-15)
    first = packer.compress(start.ljust(1 << 24, b"\0")) + packer.flush(zlib.Z_FULL_FLUSH)
    more = packer.compress(bytes(1 << 24)) + packer.flush(zlib.Z_FULL_FLUSH)
    others = {key: value for key, value in shop.resources().items() if key != name}
    path = shop.path("bomb.apk")
    with zipfile.ZipFile(path, "w") as archive:
        for key, value in {**others, name: first + more * 191 + packer.flush()}.items():
            archive.writestr(key, value)
        info = archive.getinfo(name)
        info.compress_type, info.file_size = zipfile.ZIP_DEFLATED, stated or 3 << 30
        archive.filelist += [info] * (copies - 1)
    path.write_bytes(
        patched(path.read_bytes(), info.header_offset + 22, "<I", info.file_size & 0xFFFFFFFF)
    )
    data = patched(path.read_bytes(), info.header_offset + 6, "<HH", 8, 8)
    path.write_bytes(data)
    return path


@pytest.mark.parametrize(
    ("name", "options", "says"),
    [
        ("assets/zeros", {}, "zip bomb"),
        ("lib/arm64-v8a/liba.so", {"start": b"\x7fELF\2\1"}, "zip bomb"),
        ("classes.dex", {"start": b"dex\n035"}, "zip bomb"),
        ("AndroidManifest.xml", {"start": struct.pack("<HH", 3, 8)}, "zip bomb"),
        ("assets/zeros", {"stated": 1000}, "not of the size"),
        ("assets/zeros", {"copies": 1000}, "overlaps"),
    ],
)
def test_a_zip_bomb_is_refused_in_bounded_time_and_memory(shop, name, options, says):
    result = run(sys.executable, "-c", CAPPED, bomb(shop, name, **options), expect=1)
    assert says in result.stdout
    assert not result.stderr
