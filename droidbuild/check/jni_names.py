"""Finds the export that was meant for a native method, and says how its name is wrong."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from droidbuild.formats.jni import NativeMethod, mangle

_CXX_NAME = re.compile(r"_Z.*?(\d{1,4})(Java_.*)")
_MOST_COMPARED = 2000


class NearMiss(NamedTuple):
    wanted: str
    export: str
    fix: str


def _letters(symbol: str) -> str:
    """What is left of a name when escapes, case and Kotlin's additions are ignored."""
    return re.sub(r"_00024|_1|[_$]|Companion|Kt(?=_)", "", symbol).lower()


def _without_cxx_mangling(symbol: str) -> str:
    match = _CXX_NAME.match(symbol)
    return match[2][: int(match[1])] if match else symbol


class Spellings:
    """The exports that no declared method claims."""

    def __init__(self, exports: Iterable[str]) -> None:
        self._exports = sorted(exports)
        self._by_letters: dict[str, str] = {}
        self._by_ending: dict[str, str] = {}
        for export in self._exports:
            short = re.split("__(?![01])", _without_cxx_mangling(export))[0]
            self._by_letters.setdefault(_letters(short), export)
            self._by_ending.setdefault("_".join(re.split("_(?![01])", short)[-2:]), export)

    def near_miss(self, method: NativeMethod) -> NearMiss | None:
        wanted = method.short_symbol
        if export := self._by_letters.get(_letters(wanted)):
            if export.startswith("_Z"):
                fix = 'Declare the function `extern "C"`, so that C++ does not change its name.'
            elif export.startswith(wanted + "__"):
                wanted = method.long_symbol
                fix = "Make the signature in the function's name match the method's parameters."
            elif ("Companion" in wanted) != ("Companion" in export):
                fix = (
                    "Rename the function. A method of a Kotlin companion has `_00024Companion` "
                    "after its class's name, unless it is `@JvmStatic`."
                )
            else:
                fix = "Rename the function. In a Java name, `_` is written `_1` and `$` `_00024`."
            return NearMiss(wanted, export, fix)
        ending = f"{mangle(method.class_name.rpartition('/')[2])}_{mangle(method.name)}"
        if export := self._by_ending.get(ending):
            return NearMiss(wanted, export, "Rename the function: its class is in another package.")
        return None

    def nearest(self, method: NativeMethod) -> str | None:
        from difflib import get_close_matches

        candidates = [export for export in self._exports[:_MOST_COMPARED] if len(export) < 300]
        return next(iter(get_close_matches(method.short_symbol[:300], candidates, n=1)), None)
