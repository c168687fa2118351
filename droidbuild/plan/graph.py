"""The dependency graph of one ABI, and what follows from it for the C++ runtime."""

from collections.abc import Iterable

from droidbuild.manifest.libraries import CXX_ENDINGS, is_label
from droidbuild.manifest.project import Project
from droidbuild.plan.imports import is_shared
from droidbuild.plan.values import Imports


class Graph:
    def __init__(self, project: Project, imports: Imports, abi: str, variant: str) -> None:
        self._libraries = project.libraries
        self.settings = {name: it.settings(abi, variant) for name, it in project.libraries.items()}
        self.imports = {name: by_abi[abi] for name, by_abi in imports.items() if abi in by_abi}
        self.below: dict[str, tuple[str, ...]] = {}
        """Each library's dependencies, direct or not, nearest first."""
        self.uses_cxx: dict[str, bool] = {}
        """Whether C++ ends up inside it, from its sources or a static dependency."""
        for name, settings in self.settings.items():
            direct = self.direct(name)
            deeper = (each for dep in direct for each in self.below.get(dep, ()))
            self.below[name] = tuple(dict.fromkeys((*direct, *deeper)))
            own = any(path.endswith(CXX_ENDINGS) for path in settings.srcs)
            own = own or bool(project.libraries[name].target)
            self.uses_cxx[name] = own or any(map(self._brings_cxx, direct))

    def direct(self, name: str) -> tuple[str, ...]:
        """A prebuilt that this ABI lacks is left out."""
        deps = dict.fromkeys(self.settings[name].deps)
        return tuple(d for d in deps if d in self.settings or d in self.imports or is_label(d))

    def is_shared(self, name: str) -> bool:
        if name in self._libraries:
            return self._libraries[name].shared
        return name in self.imports and is_shared(self.imports[name])

    def _brings_cxx(self, name: str) -> bool:
        if is_label(name):
            return True
        inside = self.uses_cxx[name] if name in self.uses_cxx else self.imports[name].needs_libcxx
        return inside and not self.is_shared(name)

    def cxx_users(self) -> list[str]:
        return [name for name, uses in self.uses_cxx.items() if uses and self.is_shared(name)]

    def prebuilts_needing_libcxx(self) -> list[str]:
        return [name for name, it in self.imports.items() if it.needs_libcxx and is_shared(it)]


def choose_libcxx(setting: str, graphs: Iterable[Graph]) -> tuple[str, str | None]:
    """none, static or shared, and the reason when the user should hear it.

    Two copies of libc++ in one process break exceptions and streams that cross between them.
    """
    choice = "none"
    for graph in graphs:
        users, prebuilts = graph.cxx_users(), graph.prebuilts_needing_libcxx()
        if setting != "auto":
            choice = setting if users else choice
        elif prebuilts:
            return "shared", f"libc++ is shared, because the prebuilt {prebuilts[0]} needs it"
        elif len(users) > 1:
            return "shared", f"libc++ is shared, because {' and '.join(users[:2])} both use it"
        elif users:
            choice = "static"
    return choice, None
