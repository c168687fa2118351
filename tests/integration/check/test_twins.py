import struct
import zipfile

import pytest

from droidbuild.check import CheckOptions, Waiver, check_file
from droidbuild.check.rules import (
    all_rules,
    model_memory,
    model_operators,
    qualcomm,
    rules_of,
    signature,
    tvm,
)
from tests.support import models
from tests.support.twins import TWINS
from tests.support.twins.base import plain
from tests.support.workshop import ARM32

# Signing takes a second, so these APKs are unsigned, which also makes no scheme fall short.
UNSIGNED = CheckOptions(waivers=(Waiver("signature-missing"),))


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("name", TWINS)
def test_a_fault_is_one_finding_and_its_twin_has_none(shop, name):
    twin = TWINS[name]
    found = check_file(twin.make(shop, True), UNSIGNED).findings
    assert [(finding.code, finding.severity) for finding in found] == [(twin.code, twin.severity)]
    assert twin.says in found[0].message
    assert found[0].file and found[0].fix and found[0].android
    of_twin = check_file(twin.make(shop, False), UNSIGNED).findings
    assert [f for f in of_twin if f.severity != "note" or f.code == twin.code] == []


def with_hole(shop, size, abi):
    """An APK whose model ends in zeros that take no room on disk. Its CRC is not made right."""
    model, entries = models.tflite(), {f"lib/{abi}/liba.so": plain(shop, abi=abi)}
    path = shop.apk(plain(shop), entries={**entries, "assets/m": model})
    with zipfile.ZipFile(path) as archive:
        header, start = archive.getinfo("assets/m").header_offset, archive.start_dir
    data, added = bytearray(path.read_bytes()), size - len(model)
    struct.pack_into("<II", data, header + 18, size, size)
    struct.pack_into("<II", data, data.rindex(b"PK\1\2") + 20, size, size)
    struct.pack_into("<I", data, len(data) - 6, start + added)
    with path.open("wb") as file:
        file.write(data[:start])
        file.seek(start + added)
        file.write(data[start:])
    return path


SIZES = [
    (399_000_000, ARM32, set()),
    (440_000_000, "x86_64", set()),
    (440_000_000, ARM32, {"model-too-big-for-32-bit"}),
    (501_000_000, "x86_64", {"play-size"}),
    (2 << 30, "x86_64", {"play-size", "apk-too-big"}),
]


@pytest.mark.parametrize(("size", "abi", "codes"), SIZES)
def test_sizes_are_warnings(shop, size, abi, codes):
    path = with_hole(shop, size, abi)
    report = check_file(path, UNSIGNED._replace(trust_archive=True))
    path.unlink()
    assert {finding.code for finding in report.findings} == codes
    assert not report.fails


def test_every_rule_has_a_twin():
    tested = {twin.code for twin in TWINS.values()}.union(*(codes for _, _, codes in SIZES))
    # These have their twins in test files of their own.
    apart = (signature, model_memory, model_operators, qualcomm, tvm)
    tested |= {rule.code for module in apart for rule in rules_of(module)}
    assert set(all_rules()) - tested == set()
