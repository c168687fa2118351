import json
import re
import zipfile

import pytest

from droidbuild.device.debug_info import DebugInfo
from tests.support.project import ARM_ABIS, readelf
from tests.support.tools import droidbuild, run, tool


@pytest.fixture(scope="module")
def built(crashing):
    crashing.run("apk")
    return crashing


def functions(library):
    listing = run(tool("llvm-nm-19", "llvm-nm"), "-S", "--defined-only", library).stdout
    rows = re.findall(r"^(\w+) (\w+) T (\S+)", listing, re.MULTILINE)
    return {name: (int(start, 16) & ~1, int(size, 16)) for start, size, name in rows}


@pytest.mark.parametrize("abi", ARM_ABIS)
def test_every_address_agrees_with_llvm_symbolizer(built, abi):
    library = built.library("net", abi, kind="symbols")
    ours = [it for name, it in functions(library).items() if re.search("Sum|onCreate|twice", name)]
    addresses = [at for start, size in ours for at in range(start, start + size, 2)]
    assert len(ours) == 3
    symbolizer = tool("llvm-symbolizer-19", "llvm-symbolizer")
    options = ("--output-style=JSON", "--functions=short", f"--obj={library}")
    answers = json.loads(run(symbolizer, *options, *map(hex, addresses)).stdout)
    with library.open("rb") as file:
        info = DebugInfo(file)
        for address, answer in zip(addresses, answers, strict=True):
            assert [
                (it.function.split("::")[-1], it.file, it.line) for it in info.places(address)
            ] == [
                (it["FunctionName"], it["FileName"].removeprefix("./"), it["Line"])
                for it in answer["Symbol"]
            ]


def test_saved_logs_of_old_and_new_androids(built, tmp_path):
    library = built.library("net", kind="symbols")
    address = functions(library)["twice"][0]
    thumb = functions(built.library("net", "armeabi-v7a", kind="symbols"))["twice"][0]
    build_id = re.search(r"Build ID: (\w+)", readelf(library, "-n"))[1]
    with zipfile.ZipFile(built.apk()) as apk:
        header = apk.getinfo("lib/arm64-v8a/libnet.so").header_offset
    offset = built.apk().read_bytes().index(b"\x7fELF", header)
    frames = [
        f"#00 pc {address:016x}  /data/app/x/base.apk!libnet.so (BuildId: {build_id})",
        f"#01 pc {thumb:08x}  /data/app/x/lib/arm/libnet.so (twice+1)",
        f"#02 pc {address:016x}  /data/app/x/base.apk (offset {offset:#x})",
        f"#03 pc {address:016x}  /data/app/x/lib/arm64/libnet.so (BuildId: 00ff)",
        f"#04 pc {address:016x}  /apex/com.android.runtime/lib64/bionic/libc.so",
    ]
    lines = built.run("symbolize", input="\n".join(frames)).stdout.splitlines()
    assert lines[::2] == frames
    assert [line.strip() for line in lines[1::2]] == [
        "twice at src/plain.c:2",
        "twice at src/plain.c:2 (no build id to compare)",
        "twice at src/plain.c:2 (no build id to compare)",
        "not translated: libnet.so is from another build",
    ]

    (tmp_path / "log.txt").write_text(frames[0] + "\r\n", "utf-16")
    elsewhere = droidbuild("symbolize", "log.txt", "--symbols", library.parent, cwd=tmp_path)
    assert "twice at src/plain.c:2" in elsewhere.stdout
    assert "no native frame" in built.run("symbolize", input="hello\n").stderr
