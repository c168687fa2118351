import zipfile

import pytest

from droidbuild.check import CheckOptions, check_file
from tests.support.tools import run, tool


def codes(path, **options):
    findings = check_file(path, CheckOptions(**options)).findings
    return [finding.code for finding in findings if finding.code.startswith("signature-")]


def apksigner_accepts(path):
    return run(tool("apksigner"), "verify", path, expect=None).returncode == 0


def app(shop, **settings):
    return shop.apk(entries={"assets/text": b"some words" * 150_000}, **settings)


@pytest.mark.parametrize(
    ("schemes", "min_sdk", "target_sdk", "expected"),
    [
        ("", 24, 36, ["signature-missing"]),
        ("v1", 24, 29, []),
        ("v1", 24, 30, ["signature-scheme"]),
        ("v2", 23, 36, ["signature-scheme"]),
        ("v2 v3", 24, 36, []),
        ("v1 v2", 21, 36, []),
        ("v3", 27, 36, ["signature-scheme"]),
        ("v3", 28, 36, []),
    ],
)
def test_schemes_against_the_api_range(shop, schemes, min_sdk, target_sdk, expected):
    apk = app(shop, min_sdk=min_sdk, target_sdk=target_sdk)
    apk = shop.signed(apk, *schemes.split()) if schemes else apk
    assert codes(apk) == expected
    # apksigner does not ask whether the oldest device can read v3.
    assert apksigner_accepts(apk) == (not expected or schemes == "v3")


@pytest.mark.parametrize(("algorithm", "bits"), [("EC", 256), ("EC", 521), ("DSA", 2048)])
def test_other_keys_verify(shop, algorithm, bits):
    assert codes(shop.signed(app(shop), "v2", "v3", algorithm=algorithm, bits=bits)) == []


def test_a_change_to_any_signed_part_is_found(shop):
    data = shop.signed(app(shop), "v2", "v3").read_bytes()
    v2, v3 = data.rindex(b"\x1a\x87\x09\x71"), data.rindex(b"\xc0\x68\x53\xf0")
    places = {
        "first chunk": data.index(b"some words"),
        "last chunk": data.rindex(b"some words"),
        "directory": data.rindex(b"PK\1\2") + 12,
        "v2 digest": v2 + 40,
        "v2 certificate": v2 + 300,
        "v3 digest": v3 + 40,
        "v3 identifier": v3,
    }
    for name, offset in places.items():
        changed = shop.file(
            "app.apk", data[:offset] + bytes([data[offset] ^ 1]) + data[offset + 1 :]
        )
        assert codes(changed) == ["signature-invalid"], name
    assert not apksigner_accepts(changed)


def test_a_trusted_archive_is_not_digested(shop):
    data = shop.signed(app(shop), "v2", "v3").read_bytes()
    changed = shop.file("app.apk", data.replace(b"some words", b"some works", 1))
    assert not check_file(changed, CheckOptions(trust_archive=True)).findings


def repacked(shop, apk, **changes):
    path = shop.path("app.apk")
    with zipfile.ZipFile(apk) as old, zipfile.ZipFile(path, "w") as new:
        for name in {*old.namelist(), *changes}:
            new.writestr(name, changes[name] if name in changes else old.read(name))
    return path


def test_repacking_strips_the_v2_signature(shop):
    apk = repacked(shop, shop.signed(app(shop, min_sdk=21, target_sdk=36), "v1", "v2"))
    assert codes(apk) == ["signature-invalid"]


@pytest.mark.parametrize("changes", [{}, {"assets/text": b"other"}, {"added": b""}])
def test_v1_digests(shop, changes):
    apk = repacked(shop, shop.signed(app(shop, min_sdk=24, target_sdk=29), "v1"), **changes)
    assert codes(apk) == ["signature-invalid"] * len(changes)
