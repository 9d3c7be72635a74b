"""voxflow devices, and choosing one with --device."""

import json

import numpy as np
import pytest

from cli.files import SCAN, load

CLAMP = ("apply", "scan.nii", "clamp", "min=50", "-o", "out.nii")


@pytest.fixture
def devices(succeeds):
    return json.loads(succeeds("devices", "--json").stdout)


@pytest.fixture
def cpu(devices):
    return next(device for device in devices if device["type"] == "cpu")


@pytest.fixture
def no_opencl(tmp_path_factory):
    """An environment in which the OpenCL loader finds no driver."""
    return {"OCL_ICD_VENDORS": tmp_path_factory.mktemp("vendors"), "OCL_ICD_FILENAMES": ""}


def test_the_list_ends_with_the_host(succeeds, devices, cpu):
    assert devices[-1]["type"] == "host"
    assert [device["index"] for device in devices] == list(range(len(devices)))
    assert cpu["compute_units"] > 0
    assert cpu["memory_bytes"] > 0
    assert cpu["name"] in succeeds("devices").stdout


@pytest.mark.parametrize("way", ["type", "index", "name", "description"])
def test_ways_to_choose(succeeds, cpu, folder, way):
    (folder / "device.json").write_text(json.dumps(cpu))
    choice = {
        "type": "cpu",
        "index": cpu["index"],
        "name": cpu["name"][1:12].upper(),
        "description": "device.json",
    }[way]
    succeeds(*CLAMP, "--device", choice, env={"VOXFLOW_DEVICE": "overridden"})
    np.testing.assert_array_equal(load("out.nii"), SCAN.clip(50))


def test_a_wrong_choice_shows_the_devices(fails, cpu):
    assert cpu["name"] in fails(2, *CLAMP, "--device", "abacus")
    assert cpu["name"] in fails(2, *CLAMP, env={"VOXFLOW_DEVICE": "abacus"})
    assert cpu["name"] in fails(2, *CLAMP, "--device", "99")
    assert cpu["name"] in fails(2, *CLAMP, "--device", f"abacus,{cpu['name']}")


def test_a_description_of_another_machine_is_refused(fails, cpu, folder):
    (folder / "device.json").write_text(json.dumps(cpu | {"name": "abacus", "uuid": ""}))
    assert "abacus" in fails(1, *CLAMP, "--device", "device.json")


def test_without_opencl_the_message_names_a_package(fails, no_opencl):
    assert "pocl-opencl-icd" in fails(1, *CLAMP, env=no_opencl)


def test_without_opencl_all_that_needs_no_kernel_works(succeeds, flow, no_opencl):
    pipeline = flow("a = read path=scan.nii", "b = gaussian a sigma=1", "write b path=b.nii")
    for command in (["--help"], ["filters"], ["info", "scan.nii"], ["check", pipeline]):
        assert succeeds(*command, env=no_opencl).stdout
    succeeds("apply", "scan.nii", "-o", "out.nii", env=no_opencl)
    np.testing.assert_array_equal(load("out.nii"), SCAN)
