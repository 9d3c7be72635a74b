from collections import defaultdict
from pathlib import Path

import pytest

from cli.files import load, save


class Device:
    """PoCL on the GPU schedule, under the limits of limited_device.c."""

    def __init__(self, program, voxflow):
        self.built, self.voxflow = program.parent / "tests/launches", voxflow

    def attempt(self, voxels, step, **limits):
        save("in.nii", voxels)
        Path("launches").write_text("")
        Path("test.flow").write_text(f"in = read path=in.nii\nout = {step}\nwrite out path=out.nii")
        env = {"VOXFLOW_SCHEDULE": "gpu", "LD_PRELOAD": self.built / "limited_device.so"}
        plugin = self.built / "group_plugin.so"
        return self.voxflow("run", "test.flow", "--plugin", plugin, env=env | limits)

    def run(self, voxels, step, **limits):
        result = self.attempt(voxels, step, **limits)
        assert result.returncode == 0, result.stderr
        return load("out.nii")

    def refusal(self, voxels, step, **limits):
        result = self.attempt(voxels, step, **limits)
        assert result.returncode != 0
        assert not Path("out.nii").exists()
        return result.stderr

    def launches(self):
        """For each kernel of the last run, the work-items of each launch."""
        items = defaultdict(list)
        for name, count in map(str.split, Path("launches").read_text().splitlines()):
            items[name].append(int(count))
        return items


@pytest.fixture
def device(program, voxflow, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Device(program, voxflow)
