"""Brings each model to disk, and says what the build must do for it."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from droidbuild.build.context import Context


class PreparedModels(NamedTuple):
    assets: Mapping[str, str]
    """Name under assets/ to absolute path, for the models and their side files."""
    headers: Mapping[str, str] = {}
    """Path on every library's include path, to its text."""
    java: Mapping[str, str] = {}
    """Path under a Java source folder, to its text."""


def prepare_models(context: Context) -> PreparedModels:
    paths = [context.path(model.path) for model in context.project.models.values()]
    return PreparedModels({os.path.basename(path): path for path in paths})
