"""Fuzzes the readers of manifests and keystores.

python -m tests.fuzz.fuzz_project CORPUS -max_total_time=300 -timeout=5
"""

import re
import sys
import tempfile
from pathlib import Path


def main():
    import atheris

    with atheris.instrument_imports(include=["droidbuild"], enable_loader_override=False):
        from droidbuild import api
        from droidbuild.package.keystores import KeystoreError, open_keystore
        from tests.support.keys import PASSWORD, add_key
        from tests.support.project import Project
        from tests.support.tools import REPOSITORY

    # Deep in a folder of its own, so that `..` in a pattern finds little to walk.
    project = Project(Path(tempfile.mkdtemp(), *"abcdef"))
    project.write(dict.fromkeys(["src/a.cc", "kernels/include/k.c", "assets/a"], ""))
    project.write({"models/mobilenet.tflite": ""})

    def read(data):
        """Any exception but these two is a fault."""
        try:
            if data[:1] in (b"\x30", b"\xfe"):
                open_keystore(data, PASSWORD, None, lambda _: PASSWORD)
            elif not re.search(
                rb"url|maven|[ \[,'\"][/~\\]", data
            ):  # Only the project's own files.
                api.plan(project.write({"droidbuild.yaml": data}).root)
        except (api.DroidbuildError, KeystoreError):
            pass

    corpus = Path(sys.argv[1])
    corpus.mkdir(parents=True, exist_ok=True)
    manual = "".join(page.read_text() for page in sorted(REPOSITORY.glob("docs/*.md")))
    for number, text in enumerate(re.findall(r"```yaml\n(.*?)```", manual, re.S)):
        (corpus / f"{number}.yaml").write_text(
            text if "app:" in text else f"app: {{id: a.b}}\n{text}"
        )
    for kind in ("JKS", "PKCS12"):
        if not (corpus / kind).exists():
            add_key(corpus / kind, kind=kind, algorithm="EC")
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
