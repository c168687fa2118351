"""The `models` section."""

from collections.abc import Mapping
from typing import NamedTuple

from droidbuild.manifest.document import Fields, Word
from droidbuild.manifest.finder import Paths
from droidbuild.manifest.kinds import Named, PathText, Section, name_kind

MODELS = Named(
    "Models, stored in the APK at assets/<file name> so that they can be mapped.",
    name_kind(),
    Section("", {"path": PathText("The model's file.")}, shorthand="path"),
)


class DeclaredModel(NamedTuple):
    name: Word
    path: str


def read_models(section: Mapping[Word, Fields], paths: Paths) -> dict[str, DeclaredModel]:
    models: dict[str, DeclaredModel] = {}
    for name, fields in section.items():
        if "path" in fields:
            models[name] = DeclaredModel(name, paths.file(fields["path"]))
        else:
            paths.problems.add(name.place, f"the model `{name}` needs a `path`")
    return models
