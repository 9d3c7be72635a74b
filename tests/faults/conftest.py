import pytest

pytest.register_assert_rewrite("faults.tools")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def succeeds(voxflow):
    def run(*args, **options):
        result = voxflow(*args, **options)
        assert result.returncode == 0, result.stderr
        return result

    return run
