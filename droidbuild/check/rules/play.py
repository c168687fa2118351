"""Google Play's rules."""

from collections.abc import Iterator

from droidbuild.check.findings import WARNING, Finding, Rule
from droidbuild.check.subject import Subject

_TARGET_SDK = 36
_MODULE_BYTES = 500_000_000
_WIDER_ABI = {"armeabi": "arm64-v8a", "armeabi-v7a": "arm64-v8a", "x86": "x86_64"}
_ON_PLAY = "all versions, when published on Google Play"

TARGET = Rule(
    "play-target-api",
    WARNING,
    "The target API is lower than Google Play accepts",
    f"Google Play wants new apps and updates to target API {_TARGET_SDK}. Android 15 and later do "
    "not install an app that targets less than API 24 from any source.",
    f"Set the target API to {_TARGET_SDK} or later.",
)
SIZE = Rule(
    "play-size",
    WARNING,
    "The app is larger than Google Play accepts",
    f"The base module may take {_MODULE_BYTES // 10**6} MB as one device downloads it, with one "
    "ABI. The size is estimated from the archive.",
    "Download big models after install, or deliver them as asset packs.",
)
NO_64_BIT = Rule(
    "play-64-bit",
    WARNING,
    "A 32-bit ABI has no 64-bit counterpart",
    "Google Play requires one, and many recent phones run no 32-bit code.",
    "Build for the 64-bit ABI too.",
)


def check(subject: Subject) -> Iterator[Finding]:
    if not subject.is_app:
        return
    name, target, folders = subject.contents.name, subject.levels.target_sdk, subject.folders
    if target < _TARGET_SDK and subject.complete:
        message = f"It targets API {target}, and Google Play wants {_TARGET_SDK}"
        if target < 24:
            message += "; Android 15 and later do not install it"
        yield TARGET.at(name, message, android=_ON_PLAY)
    by_folder: dict[str | None, int] = {None: 0}
    for item in subject.contents.items:
        if subject.kind == "apk" or item.name.startswith("base/"):
            by_folder[item.folder] = by_folder.get(item.folder, 0) + item.packed_size
    size = by_folder.pop(None) + max(by_folder.values(), default=0)
    if size > _MODULE_BYTES:
        message = f"A device downloads about {size // 10**6:,} MB of it"
        yield SIZE.at(name, f"{message}, over {_MODULE_BYTES // 10**6} MB", android=_ON_PLAY)
    lacking = {wide: abi for abi, wide in _WIDER_ABI.items() if abi in folders}
    for wide, abi in lacking.items():
        if wide not in folders and subject.complete:
            yield NO_64_BIT.at(name, f"It has {abi} but not {wide}", android=_ON_PLAY)
