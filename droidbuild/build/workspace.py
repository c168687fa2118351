"""Keeps the generated workspace on disk, and knows which Bazel serves it."""

import hashlib
import os
from pathlib import Path

from droidbuild.build.context import Context
from droidbuild.build.memory import fingerprint
from droidbuild.cache import cache_root
from droidbuild.files import write_if_changed
from droidbuild.layout import COMPILE_COMMANDS
from droidbuild.plan.values import Plan
from droidbuild.toolchain.bazel import (
    Bazel,
    describe_bazel,
    install_bazel,
    named_bazel,
    pinned_bazel,
)


def output_base(root: Path) -> Path:
    """Bazel's own state. It lies in the cache, where copying the project does not copy it."""
    return cache_root() / "outputs" / hashlib.sha256(os.fsencode(root)).hexdigest()[:16]


def startup_options(bazel: Bazel, root: Path) -> list[str]:
    # A user's own rc files are for other projects, and would make builds differ between machines.
    own = [f"--output_base={output_base(root)}", "--nosystem_rc", "--nohome_rc"]
    return [*bazel.startup_options, *own]


def choose_bazel(context: Context, *, install: bool = True) -> Bazel:
    named = named_bazel(context.project.bazel.path, context.project.root)
    if named is None:
        return install_bazel(context.reporter) if install else pinned_bazel()
    key = fingerprint(named, context.watch.file(named), os.environ.get("USE_BAZEL_VERSION"))
    if (known := context.memory.recall("bazel version", key)) is None:
        found = describe_bazel(named, context.runner)
        known = [str(found.executable), *found[1:]]
        context.memory.remember("bazel version", key, [], known)
    return Bazel(Path(known[0]), known[1], tuple(known[2]), known[3])


def write_workspace(context: Context, plan: Plan, bazel: Bazel) -> str:
    """Returns a fingerprint of what was written."""
    layout = context.layout
    startup = startup_options(bazel, layout.root)
    key = fingerprint(plan, bazel, startup)
    if context.memory.recall("workspace", key):
        return key
    from droidbuild.render.crosstool import render_crosstool
    from droidbuild.render.editors import render_compile_commands
    from droidbuild.render.tree import write_tree
    from droidbuild.render.workspace import render_workspace

    written = [
        *write_tree(layout.crosstool, render_crosstool(plan, bazel.major)),
        *write_tree(layout.workspace, render_workspace(plan, bazel, startup)),
        layout.state / COMPILE_COMMANDS,
    ]
    commands = render_compile_commands(plan, str(layout.root), str(layout.workspace))
    write_if_changed(layout.state / COMPILE_COMMANDS, commands)
    # Editors look at the top of the project. A file of the user's own there is left alone.
    if not os.path.lexists(layout.root / COMPILE_COMMANDS):
        os.symlink(f"{layout.state.name}/{COMPILE_COMMANDS}", layout.root / COMPILE_COMMANDS)
    context.memory.remember("workspace", key, written)
    return key
