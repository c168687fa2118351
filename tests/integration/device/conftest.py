import pytest

from tests.support.project import Project

SOURCES = {
    "src/tensor.h": """\
        namespace net {
        struct Tensor {
          const volatile int* data;
          int At(int index) const {
            if (index < 0) __builtin_trap();
            return data[index];
          }
        };
        }
        """,
    "src/main.cc": """\
        #include "tensor.h"
        namespace net {
        __attribute__((visibility("hidden"))) int Unused(int x) { return x * x * 77; }
        __attribute__((noinline)) int Sum(const Tensor& tensor, int from, int to) {
          int sum = 0;
          for (int index = from; index != to; index += 3) {
            sum += tensor.At(index);
          }
          return sum;
        }
        }
        extern "C" int ANativeActivity_onCreate(const int* data, int from) {
          return net::Sum({data}, from, 9) + 1;
        }
        """,
    "src/plain.c": "// In C.\nint twice(int x) { return 2 * x; }\n",
}


@pytest.fixture(scope="session")
def crashing(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("device") / "crashing").write(SOURCES)
    app = "app: {id: com.example.crashing, native_activity: net}\n"
    project.manifest("libraries: {net: {srcs: [src/*.cc, src/*.c]}}", app)
    yield project
    project.run("clean")
