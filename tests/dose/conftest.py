import pytest


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def refusal(voxflow):
    def run(*words):
        result = voxflow(*words)
        assert result.returncode in (1, 2), result.stderr
        return result.stderr

    return run
