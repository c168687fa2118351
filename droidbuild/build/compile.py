"""Has Bazel build the libraries, unless nothing that they are made from has changed."""

import contextlib
import shutil
from collections.abc import Mapping
from pathlib import Path

from droidbuild.build.bazel_log import BazelLog
from droidbuild.build.context import Context
from droidbuild.build.memory import fingerprint
from droidbuild.build.workspace import bazel_home, output_base, prepare_workspace
from droidbuild.errors import BuildError, DroidbuildError, MachineError, UsageError
from droidbuild.layout import ALL_ABIS
from droidbuild.plan.values import Plan
from droidbuild.runner.base import Completed
from droidbuild.watching import unchanged

Libraries = Mapping[str, Mapping[str, str]]
"""By ABI: file name to absolute path."""

_QUIET = ("--color=no", "--curses=no", "--show_progress_rate_limit=1", "--show_result=0")
_BAZEL_FAILED_BUILD, _BAZEL_BAD_OPTION, _BAZEL_INTERRUPTED = 1, 2, 8


class Compilation:
    def __init__(self, context: Context, plan: Plan) -> None:
        self._context = context
        self._plan = plan
        self._workspace = prepare_workspace(context, plan)
        self._bazel = self._workspace.bazel
        self._options = context.project.bazel.options
        self._inputs = {path: context.watch.file(path) for path in plan.files.values()}
        self._step = f"compile {plan.variant} {[abi.name for abi in plan.abis]}"
        self._key = fingerprint(
            self._workspace.fingerprint, list(self._inputs.values()), self._options
        )
        known = context.memory.recall(self._step, self._key)
        self._known: Libraries | None = known if context.sees_all_inputs else None
        self.actions: dict[str, int] = {}

    @property
    def bazel_version(self) -> str:
        return self._bazel.version

    @property
    def is_needed(self) -> bool:
        return self._known is None and bool(self._plan.shared_libraries)

    def libraries(self) -> Libraries:
        if not self.is_needed:
            return self._known or {abi.name: {} for abi in self._plan.abis}
        links = bazel_home(self._context.layout.root) / "links"
        self._run_bazel(links)
        outputs = links / "bin" / self._plan.package / ALL_ABIS
        built = {
            abi.name: {
                it.file_name: str((outputs / abi.name / it.file_name).resolve())
                for it in self._plan.shared_libraries
            }
            for abi in self._plan.abis
        }
        paths = [path for files in built.values() for path in files.values()]
        self._context.memory.remember(self._step, self._key, paths, built)
        return built

    def _run_bazel(self, links: Path) -> None:
        context, plan = self._context, self._plan
        base = output_base(context.layout.root)
        base.mkdir(parents=True, exist_ok=True)
        arguments: list[str | Path] = [
            self._bazel.executable,
            *self._workspace.startup_options,
            "build",
            *_QUIET,
            f"--symlink_prefix={links}/",
            "--experimental_convenience_symlinks=normal",
            f"--compilation_mode={'opt' if plan.variant == 'release' else 'dbg'}",
            *self._options,
            f"//{plan.package}:{ALL_ABIS}",
        ]
        log = BazelLog(context.reporter, plan.path_map)
        try:
            with contextlib.closing(log):
                result = context.runner.run(
                    arguments,
                    cwd=self._workspace.folder,
                    env=self._bazel.environment,
                    on_line=log.line,
                )
        finally:
            if not unchanged(self._inputs):
                # Bazel may have filed an object under content that it was not compiled from.
                self._key = ""
                for objects in base.glob("execroot/*/bazel-out/*/bin/_objs"):
                    shutil.rmtree(objects, ignore_errors=True)
        if result.exit_code:
            raise self._failure(result, log)
        self.actions = log.actions

    def _failure(self, result: Completed, log: BazelLog) -> DroidbuildError | KeyboardInterrupt:
        from droidbuild.toolchain.hints import explain_failure

        plan = self._plan
        if result.exit_code == _BAZEL_INTERRUPTED:
            return KeyboardInterrupt()
        if "No space left on device" in result.output:
            return MachineError("The disk is full", "Free some space, then build again.")
        if result.exit_code == _BAZEL_BAD_OPTION:
            return UsageError("Bazel refused its options", "Check `bazel.options` in the manifest.")
        if result.exit_code != _BAZEL_FAILED_BUILD:
            return MachineError(
                f"Bazel stopped with exit code {result.exit_code}",
                "Build again. If it recurs, `droidbuild clean` resets Bazel's state.",
            )
        hints = explain_failure(result.output, plan.toolchain, plan.min_sdk, plan.abis)
        what = log.failed_actions[0] if log.failed_actions else "The native build"
        fix = "\n       ".join(hints) or None
        return BuildError(f"{what} failed", fix, tool_output="\n".join(log.shown_lines))
