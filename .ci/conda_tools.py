"""Installs the test tools that Debian lacks, from conda-forge, into the given folder."""

import asyncio
import sys
from pathlib import Path

import rattler

CHANNELS = ["conda-forge"]


async def main(folder):
    gateway = rattler.Gateway(cache_dir=folder / "index")

    async def install(name, specs, *unsolved):
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(CHANNELS, specs, gateway=gateway, virtual_packages=machine)
        cache = folder / "packages"
        await rattler.install([*records, *unsolved], folder / name, cache, show_progress=False)

    await install("tools", ["actionlint", "buildifier", "gradle=9.3.1", "openjdk=21"])
    # Bazel 8's package asks for two Java tools that not every mirror has, and C++ does not use.
    found = await gateway.query(CHANNELS, ["linux-64"], ["bazel==8.7.0"], recursive=False)
    bazel = found[0][-1]
    needed = [spec for spec in bazel.depends if not spec.startswith(("ijar", "singlejar"))]
    await install("bazel-8", [*needed, "openjdk=21"], bazel)


asyncio.run(main(Path(sys.argv[1])))
