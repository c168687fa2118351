"""The flags that Android's ABIs ask of any clang."""

from functools import cache
from typing import Any

from droidbuild.abis import Abi
from droidbuild.resources import toolchain_table


@cache
def _table() -> dict[str, Any]:
    return toolchain_table("flags")


def target_flag(abi: Abi, api: int) -> str:
    return f"--target={abi.triple}{api}"


def abi_flags(abi: Abi, api: int) -> tuple[str, ...]:
    row = _table().get(abi.name, {})
    below = row.get("below", {})
    for_old_levels = (flag for level, flags in below.items() if api < int(level) for flag in flags)
    return (*_table()["every_abi"], *row.get("flags", ()), *for_old_levels)
