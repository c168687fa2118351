import json
import os
import re
import struct
import zipfile

import pytest

from droidbuild.models.sample import sample_tflite
from tests.support.keys import PASSWORD, add_key, pem_pair
from tests.support.project import verify
from tests.support.tools import run, tool

ONE = "abis: arm64\nlibraries: {a: {srcs: a.c}}\n"
SOURCE = {"a.c": "void ANativeActivity_onCreate(void) {}"}
LABEL = 'Tom\'s <"Café"> & $5 日本語 \U0001f600'


def data_offset(apk, entry):
    with apk.open("rb") as file:
        file.seek(entry.header_offset + 26)
        return entry.header_offset + 30 + sum(struct.unpack("<HH", file.read(4)))


@pytest.mark.parametrize("min_sdk", [21, 24])
def test_androids_tools_accept_the_apk(project, min_sdk):
    app = {
        "id": "com.example.sample",
        "label": LABEL,
        "version": "1.10",
        "version_code": 7,
        "min_sdk": min_sdk,
        "native_activity": "a",
        "permissions": ["CAMERA", "com.vendor.OWN"],
    }
    long_name = "words/" + "é" * 90 + ".txt"
    project.write(
        {
            **SOURCE,
            "m/net.tflite": sample_tflite(),
            "assets/unnamed.bin": sample_tflite(),
            f"assets/{long_name}": "text " * 1000,
            "assets/empty": "",
            "assets/.DS_Store": "litter",
        }
    ).manifest(
        ONE + "models: {net: m/net.tflite}\nassets: assets",
        app=f"app: {json.dumps(app, ensure_ascii=False)}\n",
    ).run("apk")

    schemes = re.findall(r"Verified using (v\d).*: true", verify(project.apk()))
    assert schemes == ["v1", "v2", "v3"][min_sdk == 24 :]
    badging = run(tool("aapt2"), "dump", "badging", project.apk()).stdout
    for wanted in (
        "name='com.example.sample' versionCode='7' versionName='1.10'",
        f"sdkVersion:'{min_sdk}'",
        "targetSdkVersion:'36'",
        "uses-permission: name='android.permission.CAMERA'",
        "uses-permission: name='com.vendor.OWN'",
        "launchable-activity: name='android.app.NativeActivity'",
        "application-debuggable",
    ):
        assert wanted in badging
    tree = run("aapt2", "dump", "xmltree", "--file", "AndroidManifest.xml", project.apk()).stdout
    assert LABEL in tree
    run(tool("zipalign"), "-c", "-p", "4", project.apk())
    with zipfile.ZipFile(project.apk()) as archive:
        assert archive.testzip() is None
        assert archive.namelist()[0] == "assets/net.tflite"
        assert "assets/.DS_Store" not in archive.namelist()
        assert archive.getinfo(f"assets/{long_name}").compress_type == zipfile.ZIP_DEFLATED
        for name in ("assets/net.tflite", "assets/unnamed.bin", "lib/arm64-v8a/liba.so"):
            assert archive.getinfo(name).compress_type == zipfile.ZIP_STORED
            assert data_offset(project.apk(), archive.getinfo(name)) % 16384 == 0


@pytest.mark.parametrize("kind, algorithm", [("PKCS12", "EC"), ("JKS", "RSA")])
def test_release_takes_the_named_key_of_a_keystore(project, kind, algorithm):
    own_password = "key-secret" if kind == "JKS" else PASSWORD
    add_key(project.root / "keys.jks", "decoy", kind)
    add_key(project.root / "keys.jks", "release", kind, algorithm, own_password)
    project.write(SOURCE).manifest(
        ONE + "signing: keys.jks", app="app: {id: com.example.sample, min_sdk: 21}\n"
    )
    env = {"DROIDBUILD_KEYSTORE_PASSWORD": PASSWORD, "DROIDBUILD_KEY_PASSWORD": own_password}
    assert "decoy, release" in project.run("apk", "--release", env=env, expect=2).stderr

    env["DROIDBUILD_KEY_ALIAS"] = "Release"
    project.run("apk", "--release", env=env)

    apk = project.apk("release")
    assert "DN: CN=release" in verify(apk)
    assert "debuggable" not in run(tool("aapt2"), "dump", "badging", apk).stdout
    first = apk.read_bytes()
    apk.unlink()
    project.run("apk", "--release", env=env)
    assert apk.read_bytes() == first
    wrong = project.run(
        "apk", "--release", env=env | {"DROIDBUILD_KEYSTORE_PASSWORD": "x"}, expect=2
    )
    assert "password is wrong" in wrong.stderr
    files = (path for path in project.root.rglob("*") if path.is_file())
    assert not any(PASSWORD.encode() in path.read_bytes() for path in files)
    assert not list((project.root / ".droidbuild").rglob("*.jks"))


def test_release_takes_a_pem_pair(project):
    key, certificate = pem_pair(project.root)
    env = {"DROIDBUILD_KEY": key, "DROIDBUILD_CERTIFICATE": certificate}
    project.write(SOURCE).manifest(ONE)
    assert "password" in project.run("apk", "--release", env=env, expect=2).stderr
    project.run("apk", "--release", env=env | {"DROIDBUILD_KEY_PASSWORD": PASSWORD})
    assert "DN: CN=release" in verify(project.apk("release"))


def test_release_never_falls_back_on_the_debug_key(project):
    result = project.write(SOURCE).manifest(ONE).run("apk", "--release", expect=2)
    assert "DROIDBUILD_KEYSTORE" in result.stderr
    assert not project.apk("release").exists()


def test_the_debug_key_is_one_that_android_studio_can_use(project, tmp_path):
    env = {"ANDROID_USER_HOME": tmp_path}
    store = tmp_path / "debug.keystore"
    project.write(SOURCE).manifest(ONE).run("apk", env=env)
    listing = run(tool("keytool"), "-list", "-keystore", store, "-storepass", "android").stdout
    assert "androiddebugkey" in listing
    fingerprint = re.search(r"SHA-256\): (\S+)", listing)[1].replace(":", "").lower()
    assert fingerprint in verify(project.apk())

    store.write_bytes(b"somebody's damaged key")
    assert str(store) in project.run("apk", env=env, expect=3).stderr
    assert store.read_bytes() == b"somebody's damaged key"


def test_a_failed_check_leaves_the_last_good_output(project):
    project.write(SOURCE).manifest(ONE).run("apk")
    before = project.apk().read_bytes(), project.library("a").read_bytes()
    pointer = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'0' * 64}\nsize 1\n"
    project.write({"libx.so": pointer, "a.c": "int changed;"})
    project.manifest(ONE + "prebuilts: {x: {path: libx.so, link: false}}")

    for goal in ("so", "apk"):
        findings = project.json(goal, expect=1)["findings"]
        assert [it["severity"] for it in findings if "libx.so" in it["file"]] == ["error"]

    assert (project.apk().read_bytes(), project.library("a").read_bytes()) == before
    assert not project.library("x").exists()


def test_an_archive_past_4_gib_is_refused_before_any_work(project):
    project.write({**SOURCE, "big.tflite": sample_tflite()})
    os.truncate(project.root / "big.tflite", 5 << 30)
    project.manifest(ONE + "models: {big: big.tflite}")
    assert "4 GiB" in project.run("apk", expect=2, timeout=30).stderr
