"""The generated Bazel workspace: rendered files, and a link to each input."""

from collections.abc import Sequence

from droidbuild.layout import ALL_ABIS
from droidbuild.plan.values import Plan
from droidbuild.render.crosstool import REPOSITORY
from droidbuild.render.jinja import render_template
from droidbuild.render.stand_ins import render_stand_ins
from droidbuild.render.starlark import FILTERS, sorted_labels
from droidbuild.render.targets import Targets, exports_file
from droidbuild.render.tree import Tree
from droidbuild.toolchain.bazel import Bazel

FIRST_WITH_MODULES = 8
_ENTRY_POINTS = ("Java_*", "JNI_OnLoad", "JNI_OnUnload", "ANativeActivity_onCreate")


def render_workspace(plan: Plan, bazel: Bazel, startup_options: Sequence[str]) -> Tree:
    """`startup_options` hold this machine's paths, so only the `bazel` script gets them."""
    rules = list(Targets(plan).rules())
    values = {
        "plan": plan,
        "bazel": bazel,
        "startup_options": startup_options,
        "uses_modules": bazel.major >= FIRST_WITH_MODULES,
        "repository": REPOSITORY,
        "all_abis": ALL_ABIS,
        "rules": rules,
        "kinds": sorted({rule.kind for rule in rules} - {"filegroup"}),
        "outputs": sorted_labels(f":{library.file_name}" for library in plan.shared_libraries),
    }
    root_file = "MODULE.bazel" if values["uses_modules"] else "WORKSPACE"
    texts = {
        name: render_template(f"bazel/{name.lstrip('.')}.jinja", FILTERS, **values)
        for name in ("BUILD", root_file, ".bazelrc", "bazel")
    }
    texts[".bazelignore"] = ".stand_ins\n"
    texts |= {f".stand_ins/{name}": text for name, text in render_stand_ins(bazel.major).items()}
    for library in plan.shared_libraries:
        for abi, compilation in library.by_abi.items():
            if compilation.exports:
                texts[exports_file(library, abi)] = render_template(
                    "bazel/exports.lds.jinja", symbols=(*_ENTRY_POINTS, *compilation.exports)
                )
    return Tree(texts, plan.files)
