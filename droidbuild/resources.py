"""Where the templates and toolchain data lie: inside the wheel, or at the top of a checkout."""

from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent
_ROOT = _PACKAGE / "data" if (_PACKAGE / "data").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
TOOLCHAINS = _ROOT / "toolchains"
DOCKER = _ROOT / "docker"


def toolchain_table(name: str) -> dict[str, Any]:
    """Reads `toolchains/<name>.toml`."""
    import tomllib

    return tomllib.loads((TOOLCHAINS / f"{name}.toml").read_text(encoding="utf-8"))
