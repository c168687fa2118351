"""Brings each prebuilt to disk, and finds out what it needs."""

from pathlib import Path

from droidbuild.build.context import Context
from droidbuild.formats.elf import Elf, is_elf
from droidbuild.formats.source import open_source
from droidbuild.plan.planner import LIBCXX
from droidbuild.plan.values import Import, Imports


def resolve_prebuilts(context: Context) -> Imports:
    return {
        name: {
            abi: Import(
                libraries=files,
                includes=prebuilt.includes[abi],
                link=prebuilt.link,
                package=prebuilt.package,
                whole_archive=prebuilt.whole_archive,
                needs_libcxx=any(_needs_libcxx(context.path(file)) for file in files),
            )
            for abi, files in prebuilt.files.items()
        }
        for name, prebuilt in context.project.prebuilts.items()
    }


def _needs_libcxx(path: str) -> bool:
    with open_source(Path(path)) as source:
        if path.endswith(".a"):
            return source.data.find(b"_Z") >= 0
        return is_elf(source) and LIBCXX in Elf(source).needed
