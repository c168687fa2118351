"""The keys `url` and `sha256`, which prebuilts and models share."""

from typing import NamedTuple

from droidbuild.manifest.document import Fields
from droidbuild.manifest.kinds import Text
from droidbuild.manifest.problems import Problems

URL_PATTERN = r"https?://[^\s/]+/\S*"
DOWNLOAD_KEYS = {
    "url": Text("Where to download it, once.", URL_PATTERN, "an http or https address"),
    "sha256": Text("Its checksum, which `url` needs.", r"[0-9A-Fa-f]{64}", "64 hexadecimal digits"),
}


class Download(NamedTuple):
    url: str
    sha256: str
    file_name: str


def read_download(fields: Fields, problems: Problems) -> Download | None:
    if "url" not in fields:
        return None
    from urllib.parse import unquote

    url = fields["url"]
    if "sha256" not in fields:
        problems.add(url.place, "`url` needs `sha256`; `sha256sum FILE` prints it")
    path = unquote(url.partition("#")[0].partition("?")[0]).replace("\\", "/")
    file_name = path.rpartition("/")[2]
    if not file_name.strip(".") or not file_name.isprintable():
        problems.add(url.place, "`url` must end in a file's name")
    return Download(str(url), fields.get("sha256", "").lower(), file_name)
