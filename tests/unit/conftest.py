import subprocess

import pytest


@pytest.fixture(autouse=True)
def no_processes(monkeypatch, tmp_path):
    """Unit tests stay quick because they cannot start a process or reach the real cache."""

    def refuse(self, arguments, *rest, **options):
        pytest.fail(f"a unit test started {arguments}; move it to tests/integration")

    monkeypatch.setattr(subprocess.Popen, "__init__", refuse)
    monkeypatch.setenv("DROIDBUILD_CACHE", str(tmp_path / "cache"))
