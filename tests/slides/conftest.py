import pytest

from slides.tools import Program


@pytest.fixture
def run(voxflow, tmp_path, monkeypatch):
    """The program, in a folder of the test's own."""
    monkeypatch.chdir(tmp_path)
    return Program(voxflow)
