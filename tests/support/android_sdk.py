"""A folder laid out like an Android SDK, made of real tools that Maven and Debian serve."""

import re
import zipfile
from pathlib import Path

from tests.support.tools import missing, run, tool

D8 = "com.android.tools:r8:8.5.35"
DX = "com.jakewharton.android.repackaged:dalvik-dx:16.0.1"
ANDROID_CLASSES = "com.google.android:android:4.1.1.4"
FRAMEWORK_RESOURCES = Path("/usr/share/android-framework-res/framework-res.apk")
# The Android Gradle Plugin wants to see these, and runs none of them.
_UNUSED = ("aapt", "aidl", "dexdump", "split-select", "zipalign")


def maven_jar(coordinates):
    group, artifact, version, *classifier = coordinates.split(":")
    name = "-".join([artifact, version, *classifier]) + ".jar"
    jar = Path.home().joinpath(".m2/repository", *group.split("."), artifact, version, name)
    if not jar.exists():
        wanted = ":".join([group, artifact, version, "jar", *classifier])
        get = ("dependency:get", "-Dtransitive=false", f"-Dartifact={wanted}")
        run(tool("mvn"), "-q", "-B", *get, expect=None)
    return jar if jar.exists() else missing(coordinates)


def make_sdk(folder, dexer="d8"):
    """Its android.jar joins Android 4.1's classes, Java 8's, and Debian's framework resources."""
    if not FRAMEWORK_RESOURCES.exists():
        missing("android-framework-res")
    platform = folder / "platforms/android-36"
    platform.mkdir(parents=True)
    with (
        zipfile.ZipFile(platform / "android.jar", "w") as jar,
        zipfile.ZipFile(maven_jar(ANDROID_CLASSES)) as classes,
        zipfile.ZipFile(FRAMEWORK_RESOURCES) as resources,
        zipfile.ZipFile(Path(tool("javac")).resolve().parents[1] / "lib/ct.sym") as signatures,
    ):
        for name in classes.namelist():
            if name.endswith(".class"):
                jar.writestr(name, classes.read(name))
        for name in signatures.namelist():
            if in_java_8 := re.fullmatch(r"\w*8\w*/java\.(?:base|logging)/(java/.*)\.sig", name):
                jar.writestr(f"{in_java_8[1]}.class", signatures.read(name))
        for name in ("resources.arsc", "AndroidManifest.xml"):
            jar.writestr(name, resources.read(name))
    (platform / "source.properties").write_text(
        "Pkg.Revision=2\nAndroidVersion.ApiLevel=36\nLayoutlib.Api=15\nPlatform.Version=16\n"
    )
    (platform / "build.prop").write_text("ro.build.version.sdk=36\n")
    (platform / "framework.aidl").touch()

    tools = folder / "build-tools/36.0.0"
    (tools / "lib").mkdir(parents=True)
    (tools / "source.properties").write_text("Pkg.Revision=36.0.0\n")
    (tools / f"lib/{dexer}.jar").symlink_to(maven_jar({"d8": D8, "dx": DX}[dexer]))
    (tools / "aapt2").symlink_to(tool("aapt2"))
    for name in _UNUSED:
        (tools / name).touch()
    zipfile.ZipFile(tools / "core-lambda-stubs.jar", "w").close()
    return folder


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
