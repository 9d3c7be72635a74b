"""Runs every case, under the device's own kernel schedule and under that for GPUs."""

import functools

import pytest

from reference import store
from reference.cases import all_cases
from reference.compare import check_grid, check_table, check_voxels
from reference.surfaces import check_surface
from voxflow_testing import Device, Pipeline, Surface, Volume

CASES = {case.name: case for case in all_cases()}


def pytest_generate_tests(metafunc):
    if "schedule" not in metafunc.fixturenames:
        return
    if metafunc.config.getoption("--store-references"):
        runs = [(name, "store") for name, case in CASES.items() if case.stored]
    else:
        both = ["own"] if Device().is_gpu else ["own", "gpu"]
        runs = [
            (name, schedule)
            for name, case in CASES.items()
            for schedule in (both if case.has_common_types else ["own"])
        ]
    # pytest would number the long ones, which -k could then not find.
    metafunc.parametrize(("name", "schedule"), runs, ids=["-".join(run) for run in runs])


@functools.lru_cache(maxsize=1)  # the two schedules of a case run one after the other
def inputs_and_reference(name, stored_folder):
    case = CASES[name]
    inputs = case.make_inputs()
    if case.stored and stored_folder:
        return inputs, store.load(stored_folder, case, inputs)
    return inputs, case.compute_reference(inputs)


def test_filter(name, schedule, pytestconfig, monkeypatch):
    case = CASES[name]
    inputs, expected = inputs_and_reference(name, pytestconfig.getoption("--stored-references"))
    if schedule == "store":
        store.save(pytestconfig.getoption("--store-references"), case, inputs, expected)
        pytest.skip("stored the reference")

    monkeypatch.delenv("VOXFLOW_SCHEDULE", raising=False)
    if schedule == "gpu":
        monkeypatch.setenv("VOXFLOW_SCHEDULE", "gpu")
    # By index, because "auto" would keep jobs as small as these off a GPU.
    pipeline = Pipeline(case.pipeline_text(), device=str(Device().index))
    lent = {port: volume.voxels.tobytes() for port, volume in inputs.items()}
    for port, volume in inputs.items():
        pipeline.set_image(port, volume)

    if isinstance(expected, Volume):
        result = pipeline.image("result").volume()
        assert result.voxels.dtype == case.result_type
        assert case.labels in (None, result.labels)
        check_grid(result.grid, expected.grid)
        check_voxels(result.voxels, expected.voxels, case.tolerance, inputs["a"].voxels)
    elif isinstance(expected, Surface):
        check_surface(pipeline.mesh("result").surface(), expected, case.tolerance, inputs["a"].grid)
    else:
        check_table(pipeline.table("result"), expected, case.tolerance)

    changed = [port for port, volume in inputs.items() if volume.voxels.tobytes() != lent[port]]
    assert not changed, "the filter wrote to its input"
