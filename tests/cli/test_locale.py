"""Numbers keep their point where the locale has a decimal comma."""

import locale
import subprocess

import pytest

from cli.files import SCAN, rows
from voxflow_testing import Pipeline

LINES = (
    "scan = read path=scan.nii",
    'scaled = math scan expr="a * 0.25 + shift" shift=1.5',
    "limited = clamp scaled max=20.5",
    "figures = stats limited",
    "write figures path=figures.csv",
)
MEAN = (SCAN * 0.25 + 1.5).clip(max=20.5).mean(dtype=float)


@pytest.fixture(scope="module")
def german(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locales")
    subprocess.run(["localedef", "-i", "de_DE", "-f", "UTF-8", folder / "de_DE.UTF-8"], check=True)
    env = {"LOCPATH": str(folder), "LC_ALL": "de_DE.UTF-8"}
    assert subprocess.check_output(["locale", "decimal_point"], env=env) == b",\n"
    return env


def test_a_pipeline_reads_and_writes_points(succeeds, flow, folder, german):
    succeeds("run", flow(*LINES), env=german)
    assert rows(folder / "figures.csv")[0]["mean"] == pytest.approx(MEAN)


@pytest.mark.parametrize(
    "command", [["info", "scan.nii"], ["info", "scan.nii", "--json"], ["filters", "--json"]]
)
def test_output_is_as_in_the_c_locale(succeeds, german, command):
    assert succeeds(*command, env=german).stdout == succeeds(*command, env={"LC_ALL": "C"}).stdout


def test_the_library_ignores_the_locale_of_its_host_program(folder, german, monkeypatch):
    monkeypatch.setenv("LOCPATH", german["LOCPATH"])
    before = locale.setlocale(locale.LC_NUMERIC)
    locale.setlocale(locale.LC_NUMERIC, german["LC_ALL"])
    try:
        Pipeline("\n".join(LINES)).run()
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)
    assert rows(folder / "figures.csv")[0]["mean"] == pytest.approx(MEAN)
