"""The Bazel repository that defines a platform and a C++ toolchain for each ABI.

It stands alone, so that it can be injected into a workspace that is not ours.
"""

from droidbuild.plan.flags import C_STANDARD, CXX_STANDARD
from droidbuild.plan.values import Plan
from droidbuild.render.jinja import render_template
from droidbuild.render.starlark import FILTERS
from droidbuild.render.tree import Tree

REPOSITORY = "droidbuild"


def render_crosstool(plan: Plan, bazel_major: int, *, declare_all_files: bool = False) -> Tree:
    """`declare_all_files` is for actions that run where the toolchain's folder is not."""
    values = {
        "plan": plan,
        "toolchain": plan.toolchain,
        "bazel_major": bazel_major,
        "declare_all_files": declare_all_files,
        "c_standard": C_STANDARD,
        "cxx_standard": CXX_STANDARD,
        "repository": REPOSITORY,
    }
    names = ["BUILD", "toolchain.bzl", "abis.bzl", "MODULE.bazel", "WORKSPACE"]
    texts = {n: render_template(f"bazel/crosstool/{n}.jinja", FILTERS, **values) for n in names}
    texts["identity.txt"] = f"{plan.toolchain.title}\n{plan.toolchain.identity}\n"
    return Tree(texts, {"root": str(plan.toolchain.root)})
