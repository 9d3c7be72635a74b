"""Every test here runs in a folder of its own."""

from pathlib import Path

import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def command(voxflow):
    """Writes test.fpl and gives it to a command, which must end with that status."""

    def run(text, *words, name="run", status=0):
        Path("test.fpl").write_bytes(text.encode())
        result = voxflow(name, "test.fpl", *words)
        assert result.returncode == status, result.stderr
        return result

    return run
