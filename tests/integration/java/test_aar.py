import io
import shutil
import zipfile
from pathlib import Path
from xml.etree import ElementTree

from tests.support.android_sdk import D8, edit, maven_jar
from tests.support.project import exports
from tests.support.tools import run, tool

PREFAB = "com.google.prefab:cli:2.1.0:all"
IN_MAVEN = "build/debug/maven/com/example/my_app/0.1.0/my_app-0.1.0"


def unpacked(project, folder, variant="debug"):
    with zipfile.ZipFile(project.root / "build" / variant / f"{project.root.name}.aar") as aar:
        aar.extractall(folder)
    return folder


def test_the_template_needs_no_sdk_and_prefab_and_r8_take_it(template, tmp_path):
    project = template("library").write({"java/a/Unused.java": "package a; class Unused {}"})
    result = project.json("aar", env={"ANDROID_HOME": tmp_path})
    assert (result["artifacts"][0]["kind"], result["findings"]) == ("aar", [])
    aar = unpacked(project, tmp_path / "aar")
    model = (project.root / "models/palette.tflite").read_bytes()
    assert (aar / "assets/palette.tflite").read_bytes() == model
    assert "palette_colour_at" in exports(aar / "jni/arm64-v8a/libmy_app.so")

    run(
        *(tool("java"), "-jar", maven_jar(PREFAB), "--build-system", "cmake"),
        *("--platform", "android", "--abi", "arm64-v8a", "--os-version", "24"),
        *("--stl", "c++_static", "--ndk-version", "27", "--output", tmp_path / "cmake"),
        aar / "prefab",
    )
    (config,) = (tmp_path / "cmake").rglob("my_appConfig.cmake")
    assert "my_app::my_app SHARED IMPORTED" in config.read_text()
    assert (aar / "prefab/modules/my_app/include/palette_api.h").exists()

    run(
        *(tool("java"), "-cp", maven_jar(D8), "com.android.tools.r8.R8", "--classfile"),
        *("--pg-conf", aar / "proguard.txt", "--output", tmp_path / "shrunk.jar"),
        *("--lib", Path(tool("java")).resolve().parents[1], aar / "classes.jar"),
    )
    kept = zipfile.ZipFile(tmp_path / "shrunk.jar").namelist()
    assert "com/example/my_app/Engine.class" in kept
    assert "a/Unused.class" not in kept

    pom = ElementTree.parse(project.root / f"{IN_MAVEN}.pom")
    facts = [pom.findtext(f"{{*}}{tag}") for tag in ("groupId", "artifactId", "packaging")]
    assert facts == ["com.example", "my_app", "aar"]


def test_a_copy_under_another_name_gives_the_same_bytes(template, new_project):
    project, copy = template("library"), new_project("other name")
    shutil.copytree(project.root, copy.root, dirs_exist_ok=True, ignore=lambda *_: [".droidbuild"])
    for each in (project, copy):
        each.run("aar")
    for ending in ("aar", "pom"):
        made = [(each.root / f"{IN_MAVEN}.{ending}").read_bytes() for each in (project, copy)]
        assert made[0] == made[1]
    assert (copy.root / "build/debug/other name.aar").read_bytes() == (
        project.root / f"{IN_MAVEN}.aar"
    ).read_bytes()


def test_resources_go_in_uncompiled_and_r_is_left_to_the_app(template, tmp_path):
    project = template("library").write(
        {
            "res/values/strings.xml": '<resources><string name="hi">Hi</string></resources>',
            "java/Texts.java": "class Texts { int id = com.example.my_app.R.string.hi; }",
        }
    )
    edit(project.root / "droidbuild.yaml", "  min_sdk: 24", "  res: res\n  permissions: CAMERA")
    project.run("aar")
    aar = unpacked(project, tmp_path)
    assert "int string hi" in (aar / "R.txt").read_text()
    assert (aar / "res/values/strings.xml").exists()
    assert "android.permission.CAMERA" in (aar / "AndroidManifest.xml").read_text()
    classes = zipfile.ZipFile(io.BytesIO((aar / "classes.jar").read_bytes()))
    assert not [name for name in classes.namelist() if "/R" in name]
    assert b"my_app/R$string" in classes.read("Texts.class")
