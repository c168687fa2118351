"""Time and memory of `droidbuild model` on 2 GB models, and how its time grows with a graph.

    python -m benchmarks.model_speed [FOLDER]

Needs the `gguf` package and 2 GB of disk in FOLDER. Files are read from the page cache.
"""

import os
import resource
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from droidbuild.models.sample import Vector, flatbuffer, integers, text
from tests.support.models import message, varint

LAYERS = 1000
WEIGHT_BYTES = 2_000_000
RUNS = 5
# A child starts with its parent's peak memory, so the command reports its own from /proc.
COMMAND = """
import sys
from droidbuild.cli.main import run
code = run(sys.argv[1:])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr)
sys.exit(code)
"""


def write_tflite(path, layers, size):
    tensors = [{0: integers(1, 500), 3: text(f"value{n}")} for n in range(layers + 1)]
    tensors += [{0: integers(size // 4), 2: n + 1, 3: text(f"weight{n}")} for n in range(layers)]
    operators = [{1: integers(n, layers + 1 + n), 2: integers(n + 1)} for n in range(layers)]
    graph = {0: tensors, 1: integers(0), 2: integers(layers), 3: operators}
    buffers = [{}, *[{0: Vector(size, bytes(size), 16)}] * layers]
    path.write_bytes(flatbuffer(b"TFL3", {0: 3, 1: [{}], 2: [graph], 4: buffers}))


def write_onnx(path, layers, size):
    nodes = b"".join(
        message((1, message((1, f"v{n}"), (1, f"w{n:06}"), (2, f"v{n + 1}"), (4, "Add"))))
        for n in range(layers)
    )

    def weight(n):
        return message((5, message((1, size // 4), (2, 1), (8, f"w{n:06}"), (9, bytes(size)))))

    with path.open("wb") as file:
        file.write(message((1, 8)) + b"\x3a" + varint(len(nodes) + layers * len(weight(0))) + nodes)
        file.writelines(map(weight, range(layers)))
        file.write(message((8, message((2, 17)))))


def write_gguf(path, layers, size):
    import gguf
    import numpy

    writer = gguf.GGUFWriter(path, "llama")
    writer.add_token_list([f"token{n}" for n in range(150_000)])
    writer.add_token_merges([f"to ken{n}" for n in range(150_000)])
    weights = numpy.zeros(size // struct.calcsize("f"), "float32")
    for n in range(layers):
        writer.add_tensor(f"weight{n}", weights)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def measure(path):
    """The best time in seconds, the best processor time, and the peak memory in MB."""
    results = []
    for _ in range(RUNS):
        start, used = time.perf_counter(), processor_time()
        command = [sys.executable, "-c", COMMAND, "model", path, "--json"]
        done = subprocess.run(command, capture_output=True, check=True)
        memory = int(done.stderr) * 1024 / 1e6
        results.append((time.perf_counter() - start, processor_time() - used, memory))
    wall, processor, memory = zip(*results, strict=True)
    return min(wall), min(processor), max(memory)


def processor_time():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory(dir=next(iter(sys.argv[1:]), None)) as folder:
        path = Path(folder) / "model"
        for write in (write_tflite, write_onnx, write_gguf):
            name = write.__name__.removeprefix("write_")
            write(path, 1, 32)
            start_up = measure(path)[1]
            write(path, LAYERS, WEIGHT_BYTES)
            wall, seconds, memory = measure(path)
            gigabytes = path.stat().st_size / 1e9
            write(path, 10 * LAYERS, 32)
            print(
                f"{name:7} {gigabytes:.1f} GB: {wall:.2f} s, {seconds:.2f} s of CPU,",
                f"{memory:.0f} MB;",
                f"{seconds / start_up:.1f}x a one-layer model;",
                f"ten times the layers take {measure(path)[1] / seconds:.1f}x",
            )


if __name__ == "__main__":
    main()
