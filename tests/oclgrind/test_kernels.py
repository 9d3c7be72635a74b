"""Every kernel under Oclgrind, in both schedules: no bad access, no race, and PoCL's result."""

import hashlib
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest

from cli.files import load, rows
from oclgrind.cases import CASES, IN_TILES
from oclgrind.inputs import GRIDS, save_inputs
from oclgrind.reports import CHECKOUT, faults_in
from reference.compare import agrees, value_range

SCHEDULES = ("cpu", "gpu")
SUFFIXES = {"image": "nii", "table": "csv", "mesh": "obj"}
RUN = ["run", "case.flow", "--quiet", "--device", "cpu"]
OCLGRIND = ["oclgrind", "--data-races", "--check-api", "--num-threads", "1", "--compute-units", "2"]
OCLGRIND += ["--max-errors", "1000000"]

# The programs that Oclgrind builds depend on harness.c, which the library's cache does not know.
HARNESS = hashlib.sha256(Path(__file__).with_name("harness.c").read_bytes()).hexdigest()
CACHES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
PROGRAMS = CACHES / "voxflow-checks" / "oclgrind" / HARNESS


@pytest.fixture(scope="module")
def filters(voxflow):
    return {entry["name"]: entry for entry in json.loads(voxflow("filters", "--json").stdout)}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    return folder, save_inputs(folder)


def flow_lines(case, grid, inputs, filters):
    folder, names = inputs
    used = sorted(names & set(case.split()))
    lines = [f"{name}_{grid} = read path={folder / grid / name}.nii" for name in used]
    turn = CHECKOUT / f"tests/reference/transforms/affine_{len(GRIDS[grid])}d.tfm"
    case = case.replace("$splines", str(folder / grid / "splines.tfm"))
    before = []
    for index, step in enumerate(case.replace("$turn", str(turn)).split(" | ")):
        name, *words = step.split()
        words = [f"{word}_{grid}" if word in used else word for word in words]
        lines.append(" ".join([f"step{index}_{grid} =", name, *before, *words]))
        before = [f"step{index}_{grid}"]
    suffix = SUFFIXES[filters[name]["outputs"][0]["kind"].split()[0]]
    return [*lines, f"write {before[0]} path=$out/{grid}.{suffix}"]


def numbers_in(path):
    if path.suffix == ".nii":
        voxels = load(path)
        return voxels.ravel().view(np.uint8) if voxels.dtype.names else voxels
    if path.suffix == ".csv":
        return np.array([list(row.values()) for row in rows(path)]).T
    return np.array(re.findall(r"(?<=\s)-?\d\S*", path.read_text()), float)


@pytest.fixture
def simulate(program, inputs, filters, tmp_path):
    """Writes case.flow and runs it into the folder `a`. Returns Oclgrind's log."""

    def run(case, schedule):
        lines = [line for grid in CASES[case] for line in flow_lines(case, grid, inputs, filters)]
        (tmp_path / "case.flow").write_text("\n".join(["param out", *lines]))
        (tmp_path / "log").touch()  # a filter on the host does not open it
        wrapped = program.parent / "tests/voxflow-for-oclgrind"
        env = {"VOXFLOW_SCHEDULE": schedule, "VOXFLOW_CACHE_DIR": str(PROGRAMS)}
        limit = ["--device-memory", IN_TILES[case]] if case in IN_TILES else []
        result = subprocess.run(
            [*OCLGRIND, "--log", "log", wrapped, *RUN, *limit, "out=a"],
            env=os.environ | env,
            cwd=tmp_path,
            capture_output=True,
            text=True,
            check=False,
        )
        assert result.returncode == 0, result.stderr
        assert "oclgrind" not in result.stderr.lower(), result.stderr
        return (tmp_path / "log").read_text()

    return run


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_a_race_that_is_meant_is_seen(simulate, schedule):
    assert "data race" in simulate("components mask", schedule)


@pytest.mark.parametrize("schedule", SCHEDULES)
@pytest.mark.parametrize("case", CASES)
def test_case(case, schedule, simulate, voxflow, tmp_path):
    faults = faults_in(simulate(case, schedule))
    assert not faults, "\n".join(faults[:5])

    usual = voxflow(*RUN, "out=b", env={"VOXFLOW_SCHEDULE": schedule}, cwd=tmp_path)
    assert usual.returncode == 0, usual.stderr
    results = sorted((tmp_path / "b").iterdir())
    assert len(results) == len(CASES[case])
    for path in results:
        expected, actual = numbers_in(path), numbers_in(tmp_path / "a" / path.name)
        assert actual.shape == expected.shape, path.name
        allowed = 1e-5 * value_range(expected) if expected.dtype.kind == "f" else 0
        wrong = ~agrees(actual, expected, allowed)
        assert not wrong.any(), f"{path.name}: {actual[wrong][:5]}, not {expected[wrong][:5]}"
