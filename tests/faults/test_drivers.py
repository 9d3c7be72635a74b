"""Untried drivers are tested before they are used, and lesser GPUs rank lower."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from checkout import CHECKOUT
from cli.files import load
from faults.tools import noise, save

SCAN = noise((9, 8, 7), dtype=np.int16)
ADD = ("apply", "scan.nii", "math", "expr=a*k+m", "k=1", "m=2", "-o", "out.nii")
WRONG = "did not pass voxflow's test: wrong results in per-voxel arithmetic"


@pytest.fixture
def posing(program, folder):
    """An environment with only PoCL's two devices, of which the first would be chosen."""
    save("scan.nii", SCAN)
    return {
        "LD_PRELOAD": str(program.parent / "tests/faults/posing_driver.so"),
        "OCL_ICD_VENDORS": "pocl.icd",
        "POCL_DEVICES": "pthread pthread",
        "POCL_WORK_GROUP_SPECIALIZATION": "0",
        "VOXFLOW_CACHE_DIR": str(folder / "cache"),
        "VOXFLOW_DEVICE": "auto",
        "VOXFLOW_REBUILD": "0",
        "VOXFLOW_RETEST": "0",
    }


@pytest.fixture
def wrong(posing):
    return posing | {"DRIVER_VERSION": "9.0", "DRIVER_FAULT": "wrong"}


@pytest.fixture
def chosen(succeeds):
    def index(env, choice="auto"):
        listed = succeeds("devices", "--json", "--device", choice, env=env).stdout
        return json.loads(listed)[0]["index"]

    return index


def trials():
    return Path("trials").read_text().count("\n") if Path("trials").exists() else 0


def test_a_wrong_driver_is_shown_passed_over_and_refused(voxflow, succeeds, wrong):
    assert WRONG in succeeds("devices", env=wrong).stdout
    first, second, _ = json.loads(succeeds("devices", "--json", env=wrong).stdout)
    assert WRONG in first["fault"]
    assert "fault" not in second

    Path("first.json").write_text(json.dumps(first))
    for choice in ("0", "first.json"):
        result = voxflow(*ADD, "--device", choice, env=wrong)
        assert (result.returncode, WRONG in result.stderr) == (1, True), result.stderr
    for choice in ("auto", "cpu", "pthread", "all"):
        result = voxflow(*ADD, "--device", choice, env=wrong | {"POCL_DEVICES": "pthread"})
        assert (result.returncode, WRONG in result.stderr) == (1, True), result.stderr
    assert not Path("out.nii").exists()

    for choice in ("auto", "all"):
        succeeds(*ADD, "--device", choice, env=wrong)
        np.testing.assert_array_equal(load("out.nii"), SCAN + 2)
    assert trials() == 1


def test_python_and_batch_workers_pass_over_it(succeeds, wrong):
    code = """
import numpy, voxflow as vf
ones = vf.Image(numpy.ones((3, 4, 5), "int16"))
print(numpy.asarray(vf.math(ones, expr="a*k+m", k=1, m=2)).sum())
vf.use_device(0)
"""
    env = os.environ | wrong | {"PYTHONPATH": str(CHECKOUT / "python")}
    result = subprocess.run([sys.executable, "-c", code], env=env, capture_output=True, text=True)
    assert result.stdout == "180.0\n"
    assert WRONG in result.stderr

    lines = ["param input", "param out", "scan = read path=$input"]
    lines += ["sum = math scan expr=a*k+m k=1 m=2", "write sum path=$out/sum.nii"]
    Path("add.flow").write_text("\n".join(lines))
    save("twin.nii", SCAN)
    cases = ("--inputs", "scan.nii", "twin.nii", "--out", "out", "--jobs", 2)
    succeeds("batch", "add.flow", *cases, "--device", "all", env=wrong)
    for case in ("scan", "twin"):
        np.testing.assert_array_equal(load(f"out/{case}/sum.nii"), SCAN + 2)


@pytest.mark.parametrize(
    ("fault", "told", "is_kept"),
    [
        ("crash", "it crashes in per-voxel arithmetic", True),
        ("hang", "it hangs in per-voxel arithmetic", True),
        ("busy", "the device is busy", False),
        ("killed", "the test was interrupted", False),
    ],
)
def test_a_trial_that_does_not_end_is_no_pass(voxflow, chosen, wrong, fault, told, is_kept):
    env = wrong | {"DRIVER_FAULT": fault}
    assert chosen(env) == 1
    before = trials()
    assert told in voxflow(*ADD, "--device", "0", env=env).stderr
    assert (trials() == before) == is_kept


def test_a_verdict_holds_for_one_version_of_a_driver(chosen, wrong):
    assert chosen(wrong) == 1
    mended = wrong | {"DRIVER_VERSION": "9.1", "DRIVER_FAULT": ""}
    assert [chosen(mended), chosen(mended), trials()] == [0, 0, 2]
    assert chosen(mended | {"DRIVER_FAULT": "wrong", "VOXFLOW_RETEST": "1"}) == 1


def test_without_a_cache_the_trial_is_held_again(chosen, wrong):
    Path("cache").touch()
    assert [chosen(wrong), chosen(wrong), trials()] == [1, 1, 2]


def test_tried_drivers_and_devices_that_are_not_chosen_get_no_trial(
    succeeds, chosen, posing, wrong
):
    succeeds("devices", env=posing)
    assert chosen(wrong, "1") == 1
    assert trials() == 0


@pytest.mark.parametrize("pose", ["software", "integrated"])
def test_a_lesser_gpu_ranks_lower(chosen, posing, pose):
    assert chosen(posing | {"POSE": pose}) == 1
    assert trials() == 0


def test_the_gpu_kernels_pass_the_trial(succeeds):
    env = {"VOXFLOW_RETEST": "1", "VOXFLOW_SCHEDULE": "gpu"}
    succeeds("devices", "--device", "cpu", env=env)
