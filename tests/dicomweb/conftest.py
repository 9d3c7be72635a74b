"""Every test here runs in a folder of its own, and must leave no temporary file."""

import os

import pytest

from dicomweb.archive import Archive
from dicomweb.scans import ct


@pytest.fixture(autouse=True)
def temporary(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in list(os.environ):
        if name.lower().endswith("_proxy") or name.startswith("VOXFLOW_DICOMWEB_"):
            monkeypatch.delenv(name)
    return tmp_path_factory.mktemp("temporary")


@pytest.fixture
def run(voxflow, temporary):
    """Runs a command, and checks its exit status."""

    def run(*args, status=0, **variables):
        env = {f"VOXFLOW_DICOMWEB_{name}": value for name, value in variables.items()}
        result = voxflow(*args, env=env | {"TMPDIR": temporary})
        assert result.returncode == status, result.stderr
        assert list(temporary.iterdir()) == []
        assert str(temporary) not in result.stderr
        return result

    return run


@pytest.fixture
def archive():
    with Archive(ct()) as server:
        yield server


@pytest.fixture
def other_host():
    with Archive(ct()) as server:
        yield server
