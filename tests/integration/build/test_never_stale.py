import os

import pytest

from tests.support.project import exports

ONE = "abis: arm64\nlibraries: {a: {srcs: src/*.c, includes: include}}"


def names_after_build(project):
    project.run("so")
    return exports(project.library("a"))


@pytest.mark.parametrize(
    "header, spelling",
    [
        ("include/table.def", "<table.def>"),
        ("include/deep/NoEnding", '"deep/NoEnding"'),
        ("src/beside.inl", '"beside.inl"'),
        ("src/inner/unity.c", '"inner/unity.c"'),
        ("elsewhere/up.h", '"../elsewhere/up.h"'),
        ("from/root.h", '"from/root.h"'),
    ],
)
def test_an_edit_that_keeps_size_and_time_is_seen(project, header, spelling):
    project.manifest(ONE).write(
        {"include/x.h": "", "src/a.c": f"#include {spelling}", header: "int old;"}
    )
    assert names_after_build(project) == {"old"}
    path = project.root / header
    before = path.stat()
    path.write_text("int new;")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert names_after_build(project) == {"new"}


def test_files_and_flags_that_come_and_go(project):
    source = """
        int a;
        #if __has_include("late.h") || defined(FLAG)
        int late;
        #endif
    """
    project.manifest(ONE).write({"include/x.h": "", "src/a.c": source})
    assert names_after_build(project) == {"a"}
    assert "Up to date" in project.run("so").stderr
    assert names_after_build(project.write({"src/b.c": "int b;"})) == {"a", "b"}
    (project.root / "src/b.c").unlink()
    assert names_after_build(project) == {"a"}
    assert names_after_build(project.write({"include/late.h": ""})) == {"a", "late"}
    (project.root / "include/late.h").unlink()
    assert names_after_build(project) == {"a"}
    project.manifest(ONE.replace("includes:", "defines: FLAG, includes:"))
    assert names_after_build(project) == {"a", "late"}


def test_an_edit_that_comes_with_a_new_file_or_flag_is_not_built_from_the_old_plan(project):
    project.manifest(ONE).write({"include/x.h": "", "src/a.c": "int a;"})
    assert names_after_build(project) == {"a"}
    project.write({"src/a.c": "int NAME;", "src/b.c": "int b;"})
    assert names_after_build(project) == {"NAME", "b"}
    project.manifest(ONE.replace("includes:", "defines: NAME=c, includes:"))
    assert names_after_build(project.write({"src/b.c": "int d;"})) == {"c", "d"}
    assert names_after_build(project.write({"src/b.c": "int e;"})) == {"c", "e"}


def test_a_new_header_that_hides_an_old_one_is_seen(project):
    files = {"include/x.h": "int far;", "src/a.c": '#include "x.h"'}
    assert names_after_build(project.manifest(ONE).write(files)) == {"far"}
    assert names_after_build(project.write({"src/x.h": "int near;"})) == {"near"}


def test_a_file_embedded_by_the_assembler_is_an_input(project):
    source = '__asm__(".section .rodata\\n.globl blob\\nblob: .incbin \\"data/blob.bin\\"");'
    project.manifest(ONE).write({"include/x.h": "", "src/a.c": source})
    for content in (b"\0first content", b"\0other content"):
        project.write({"data/blob.bin": content}).run("so")
        assert content in project.library("a").read_bytes()


def test_damaged_outputs_and_state_are_made_again(project):
    project.manifest(ONE).write({"include/x.h": "", "src/a.c": "int a;"}).run("apk")
    outputs = [project.apk(), project.library("a"), project.library("a", kind="symbols")]
    good = [path.read_bytes() for path in outputs]
    state = [
        path
        for path in (project.root / ".droidbuild").rglob("*")
        if path.is_file() and not path.is_symlink()
    ]
    for victims in (*([path] for path in outputs), [*state, project.apk()]):
        for path in victims:
            before = path.stat()
            path.write_bytes(b"x" * before.st_size)
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        project.run("apk")
        assert [path.read_bytes() for path in outputs] == good


def test_another_abis_library_stays_only_while_it_is_current(project):
    project.manifest("libraries: {a: {srcs: a.c}}").write({"a.c": "int a;"})
    project.run("so", "--abi", "armeabi-v7a")
    project.run("so", "--abi", "arm64-v8a")
    assert project.library("a", "armeabi-v7a").exists()
    project.write({"a.c": "int b;"}).run("so", "--abi", "arm64-v8a")
    assert not project.library("a", "armeabi-v7a").exists()


def test_nothing_changed_starts_no_bazel_and_loads_no_planner(project):
    project.manifest(ONE).write({"include/x.h": "", "src/a.c": "int a;"})
    first = project.json("apk")
    again = project.run("apk", "--json", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert "Up to date" in again.stderr and str(project.apk()) in again.stdout
    assert first["artifacts"][0]["path"] == str(project.apk())
    assert not any(f" {name}\n" in again.stderr for name in ("yaml", "click", "subprocess"))
