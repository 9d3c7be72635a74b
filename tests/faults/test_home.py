"""A home folder that cannot hold PoCL's cache stops no run, and nothing is left elsewhere."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from checkout import CHECKOUT
from cli.files import load
from faults.tools import Driver, noise, save
from waiting import wait_for

SCAN = noise((9, 8, 7), dtype=np.float32)
ADD = ("apply", "scan.nii", "math", "expr=a+2", "-o", "out.nii")
IN_PYTHON = """
import ctypes, numpy, voxflow as vf
print(numpy.asarray(vf.math(vf.read("scan.nii"), expr="a+2")).sum(dtype=int))
print(ctypes.CDLL(None).getenv(b"POCL_CACHE_DIR"), flush=True)
input()
"""


@pytest.fixture(autouse=True)
def temporary(folder, monkeypatch):
    """The folder of $TMPDIR. Not even root can write to the home, but our own programs are kept."""
    usual = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "voxflow"
    monkeypatch.setenv("VOXFLOW_CACHE_DIR", os.environ.get("VOXFLOW_CACHE_DIR", str(usual)))
    monkeypatch.setenv("VOXFLOW_DEVICE", "cpu")
    monkeypatch.setenv("HOME", "/proc")
    monkeypatch.setenv("TMPDIR", str(folder / "tmp"))
    for name in ("XDG_CACHE_HOME", "POCL_CACHE_DIR"):
        monkeypatch.delenv(name, raising=False)
    save("scan.nii", SCAN)
    (folder / "tmp").mkdir()
    return folder / "tmp"


@pytest.mark.parametrize(
    "env", [{}, {"HOME": "/dev/null"}, {"POCL_CACHE_DIR": "/proc/pocl"}, {"TMPDIR": "/proc"}]
)
def test_the_program(succeeds, temporary, env):
    assert not succeeds(*ADD, env=env).stderr
    np.testing.assert_array_equal(load("out.nii"), SCAN + 2)
    assert not any(temporary.iterdir())


def test_a_program_that_embeds_the_library(program, temporary):
    lines = ["scan = read path=scan.nii", "sum = math scan expr=a+2", "write sum path=out.nii"]
    with Driver(program, lines, TMPDIR="tmp") as driver:
        driver.succeed()
    np.testing.assert_array_equal(load("out.nii"), SCAN + 2)
    assert not any(temporary.iterdir())


def test_python_even_if_it_is_killed(temporary):
    with subprocess.Popen(
        [sys.executable, "-c", IN_PYTHON],
        env=os.environ | {"PYTHONPATH": str(CHECKOUT / "python")},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        assert int(process.stdout.readline()) == (SCAN + 2).sum(dtype=int)
        assert int(process.stdout.readline()) == 0, "its environment has changed"
        [private] = temporary.iterdir()
        assert private.stat().st_mode & 0o777 == 0o700
        os.killpg(process.pid, signal.SIGKILL)
    wait_for(lambda: not private.exists())


def on_small_home(script, *arguments):
    """Runs a shell script for which $HOME is a disk of 2 GiB that only it sees."""
    Path("home").mkdir()
    mount = "mount -t tmpfs -o size=2g none home"
    private = ["unshare", "--map-root-user", "--mount", "sh", "-ec"]
    if subprocess.run([*private, mount], capture_output=True).returncode != 0:
        pytest.skip("this needs the right to mount a tmpfs")
    env = os.environ | {"HOME": str(Path.cwd() / "home"), "PYTHONPATH": str(CHECKOUT / "python")}
    command = [*private, f"{mount}; {script}", "sh", *arguments]
    return subprocess.run(command, env=env, capture_output=True, text=True)


@pytest.mark.parametrize("option", ["size=16k", "nr_inodes=3", "ro", "noexec"])
def test_disks_that_are_full_or_take_no_programs(program, temporary, option):
    result = on_small_home(f'mount -o remount,{option} home; "$@"', program, *ADD)
    assert (result.returncode, result.stderr) == (0, "")
    np.testing.assert_array_equal(load("out.nii"), SCAN + 2)
    assert not any(temporary.iterdir())


@pytest.mark.parametrize(
    "script",
    [
        'VOXFLOW_REBUILD=1 "$@"',
        'export VOXFLOW_CACHE_DIR="$PWD/store"; HOME="$PWD" "$@"; "$@"',
    ],
    ids=["new", "stored"],
)
def test_a_disk_that_fills_later_is_named(script):
    code = """
import os, voxflow as vf
vf.devices()
if os.environ["HOME"].endswith("/home"):
    os.system("mount -o remount,size=64k home")
vf.math(vf.read("scan.nii"), expr="a+2")
"""
    result = on_small_home(script, sys.executable, "-c", code)
    assert "has become full" in result.stderr
