"""Fixtures for the tests of the Python package."""

import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import voxflow as vf


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def voxels():
    return np.random.default_rng(7).uniform(0, 200, (9, 12, 15)).astype(np.float32)


@pytest.fixture
def scan(voxels):
    return vf.Image(voxels, spacing=(0.5, 1, 2), origin=(3, -4, 5))


@pytest.fixture
def python():
    """Starts another interpreter on some code, with this package and more in its environment."""

    def start(code, **env):
        env |= {"PYTHONPATH": str(Path(vf.__file__).parents[1])}
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([sys.executable, "-c", code], env=os.environ | env, **pipes)

    return start
