"""The device manager under threads. Criterion, and so the engine's tests, cannot start in TSan."""

import os
import subprocess

import pytest


@pytest.mark.parametrize("schedule", ["own", "gpu"])
def test_threads_open_devices_and_share_an_image(program, schedule):
    env = {"POCL_DEVICES": "pthread pthread", "POCL_WORK_GROUP_SPECIALIZATION": "0"}
    env |= {"VOXFLOW_SCHEDULE": schedule}
    subprocess.run(program.parent / "tests/many_threads", env=os.environ | env, check=True)
