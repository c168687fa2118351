import re

from droidbuild.formats import classfile, dex
from droidbuild.formats.jni import NativeMethod
from droidbuild.formats.source import Source
from tests.support.tools import run, tool
from tests.support.workshop import Workshop, write_zip

JAVA = """package my_app;
public class Outer {
  static final long L = 1L << 40; static final double D = 0.5; Runnable r = () -> {};
  native int plain_name(int a);
  native void over(int[][] a);
  native void over(String a, long b);
  int notNative() { return 0; }
  static class Inner { static native Object gr\\u00f6\\u00dfe$\\ud801\\udc00(); }
}"""


def test_names_are_those_of_javac(tmp_path):
    (tmp_path / "Outer.java").write_text(JAVA)
    run(tool("javac"), "-h", tmp_path, "-d", tmp_path, tmp_path / "Outer.java")
    headers = "".join(path.read_text() for path in tmp_path.glob("*.h"))
    classes = {f"my_app/{path.name}": path for path in tmp_path.glob("my_app/*.class")}
    jar = write_zip(tmp_path / "classes.jar", classes, deflate=classes)
    methods = classfile.native_methods(Source(jar.read_bytes(), "classes.jar"))
    ours = [m.long_symbol if m.name == "over" else m.short_symbol for m in methods]
    assert sorted(ours) == sorted(re.findall(r"JNICALL (\w+)", headers))
    assert [method.class_name for method in methods if method.static] == ["my_app/Outer$Inner"]


def test_dex(tmp_path):
    many = [f"abstract other{number}()V" for number in range(200)]
    path = Workshop(tmp_path).dex("a/B", "static native f([IJ)La/B;", *many, "native z()V")
    assert dex.native_methods(Source(path.read_bytes(), "classes.dex")) == [
        NativeMethod("a/B", "f", "([IJ)La/B;", static=True),
        NativeMethod("a/B", "z", "()V"),
    ]
