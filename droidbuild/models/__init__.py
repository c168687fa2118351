"""Recognises models by content and describes them, without their frameworks or their weights."""

from droidbuild.models.description import Model, Neighbours, Tensor, UnsupportedModelError
from droidbuild.models.locate import inspect_model, inspect_models
from droidbuild.models.registry import describe, identify

__all__ = [
    "Model",
    "Neighbours",
    "Tensor",
    "UnsupportedModelError",
    "describe",
    "identify",
    "inspect_model",
    "inspect_models",
]
