import pytest


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    return tmp_path


@pytest.fixture
def run_flow(voxflow, folder):
    """Runs these lines with the param `out`, which must work. Returns the messages."""

    def run(lines, out, *flags, env=None):
        (folder / "test.flow").write_text("\n".join(["param out", *lines]) + "\n")
        result = voxflow("run", "test.flow", f"out={out}", "--profile", *flags, env=env)
        assert result.returncode == 0, "\n".join([*lines, *flags, result.stderr])
        return result.stderr

    return run
