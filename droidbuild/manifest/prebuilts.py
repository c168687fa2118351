"""The `prebuilts` section: libraries that were compiled elsewhere."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from droidbuild.manifest.document import Fields, Word
from droidbuild.manifest.finder import Paths
from droidbuild.manifest.kinds import AbiName, ListOf, Named, PathText, Section, Switch, name_kind

PREBUILTS = Named(
    "Libraries that were compiled elsewhere.",
    name_kind(),
    Section(
        "",
        {
            "path": ListOf("The .so or .a files; `{abi}` stands for the ABI's name.", PathText()),
            "includes": ListOf("Folders of headers, for its dependents.", PathText()),
            "abis": ListOf("The only ABIs that have it. Default: all.", AbiName()),
            "link": Switch("False: packaged only."),
            "package": Switch("False: linked only."),
            "whole_archive": Switch("Keep a static library's unused files too. Default: false."),
        },
        shorthand="path",
    ),
)


class Prebuilt(NamedTuple):
    name: Word
    files: Mapping[str, tuple[str, ...]]
    """By ABI, for those of this build that have it."""
    includes: Mapping[str, tuple[str, ...]]
    link: bool
    package: bool
    whole_archive: bool


def read_prebuilts(
    section: Mapping[Word, Fields], abis: Sequence[str], paths: Paths
) -> dict[str, Prebuilt]:
    prebuilts: dict[str, Prebuilt] = {}
    for name, fields in section.items():
        if not fields.get("path"):
            paths.problems.add(name.place, f"the prebuilt `{name}` needs a `path`")
        present = [abi for abi in abis if abi in fields.get("abis", abis)]
        prebuilts[name] = Prebuilt(
            name=name,
            files={abi: tuple(paths.files(_for(abi, fields, "path"))) for abi in present},
            includes={
                abi: tuple(map(paths.folder, _for(abi, fields, "includes"))) for abi in present
            },
            link=fields.get("link", True),
            package=fields.get("package", True),
            whole_archive=fields.get("whole_archive", False),
        )
    return prebuilts


def _for(abi: str, fields: Fields, key: str) -> list[Word]:
    return [Word.at(word.place, word.replace("{abi}", abi)) for word in fields.get(key, ())]
