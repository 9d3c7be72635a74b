"""Numbers keep their point where the locale has a decimal comma."""

import locale
import subprocess

import pytest

from cli.files import SCAN, rows
from fpl.files import block, load
from voxflow import read, run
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


@pytest.fixture
def german_host(folder, german, monkeypatch):
    monkeypatch.setenv("LOCPATH", german["LOCPATH"])
    before = locale.setlocale(locale.LC_NUMERIC)
    locale.setlocale(locale.LC_NUMERIC, german["LC_ALL"])
    yield
    locale.setlocale(locale.LC_NUMERIC, before)


def test_the_library_ignores_the_locale_of_its_host_program(german_host, folder):
    Pipeline("\n".join(LINES)).run()
    assert rows(folder / "figures.csv")[0]["mean"] == pytest.approx(MEAN)


@pytest.mark.parametrize("name", ["a.nrrd", "a.mha", "a.zarr", "a.tif", "a.dcm"])
def test_headers_keep_their_points_in_a_host_program(german_host, name):
    Pipeline(
        f"a = read path=scan.nii spacing=0.25,0.5,1.5\nb = cast a type=int16\nwrite b path={name}"
    ).run()
    assert read(path=name).spacing == pytest.approx([0.25, 0.5, 1.5])


@pytest.mark.parametrize("name", ["a.stl", "a.vtk"])
def test_text_meshes_keep_their_points_in_a_host_program(german_host, folder, name):
    corners = "".join(f"vertex {corner} " for corner in ("0.5 0 0", "0 1.25 0", "0 0 2.75"))
    (folder / "in.stl").write_text(f"solid\nfacet outer loop {corners} endloop endfacet\nendsolid")
    Pipeline(f"a = read path=in.stl\nwrite a path={name} encoding=text").run()
    assert read(path=name).vertices.max(axis=0).tolist() == [0.5, 1.25, 2.75]


def test_an_fpl_file_keeps_its_points_in_a_host_program(german_host, folder):
    clip = block("low", "IntensityClipping", "scan", min=0.25, max=20.5)
    (folder / "a.fpl").write_text(load("scan", "scan.nii") + clip)
    assert (run("a.fpl", memory="1.5G")["low"] == SCAN.clip(0.25, 20.5).T).all()
