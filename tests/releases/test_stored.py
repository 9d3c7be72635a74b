"""What users stored or built with each release still opens. Never edit a release's samples."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk

from batch.cohort import contents, runs, table
from cli.files import SCAN, load, rows, save
from releases.surface import HEADERS, HERE


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def samples(name):
    """One for each release that has it: a later one needs it only if the format has changed."""
    paths = sorted(HERE.glob(f"*/{name}"))
    assert paths
    return pytest.mark.parametrize("sample", paths, ids=lambda path: path.parent.name)


@samples("language.flow")
def test_a_pipeline_file(succeeds, sample):
    save("scan.nii", SCAN)
    succeeds("run", sample, "input=scan.nii")
    bright = sitk.GetArrayFromImage(sitk.OtsuThreshold(sitk.ReadImage("scan.nii"), 0, 1, 64)).T > 0
    expected = (SCAN.clip(max=150) - SCAN[bright].mean(dtype=float)) / 2
    np.testing.assert_allclose(load("results/two words.nii"), expected, atol=1e-4)
    np.testing.assert_array_equal(load("results/$ #1.nii"), SCAN[0:6, 1:8, 2:10])
    [row] = rows(Path("results/level.csv"))
    assert SCAN[~bright].max() <= row["threshold"] <= SCAN[bright].min()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("version 3", "newer voxflow: it has version 3"),
        ("version 3 with more", "newer voxflow"),
        ("version 1.0", "expected `version 2`"),
    ],
)
def test_a_pipeline_file_of_another_version_is_refused(voxflow, line, cause):
    Path("new.flow").write_text(f"{line}\n'a syntax to come\n")
    result = voxflow("run", "new.flow")
    assert result.returncode == 2
    assert "new.flow:1:9" in result.stderr and cause in result.stderr


@samples("study")
def test_a_batch_is_resumed_and_summed_up(succeeds, sample):
    shutil.copytree(sample, ".", dirs_exist_ok=True)
    summaries = {path.name: table(path) for path in Path("results").glob("*.csv")}
    for name in summaries:
        Path("results", name).unlink()
    # The shard leaves out the case that failed, so that its record is only read.
    succeeds("batch", "study.flow", "--table", "cases.csv", "--out", "results", "--shard", "1/2")

    assert runs("results") == runs(sample / "results")
    for case in runs("results"):
        assert contents(f"results/{case}") == contents(sample / "results" / case)
    for name, before in summaries.items():
        # A failed case now has a row with only its name.
        rows = [row for row in table(f"results/{name}") if any([*row.values()][1:])]
        for old, new in zip(before, rows, strict=True):
            assert old.items() <= new.items()
    report = Path("results/report.html").read_text()
    for words in ("2 of 3 done", "this is not a NRRD file", "first/pictures/mask.png", "overlay"):
        assert words in report


@pytest.mark.parametrize("name", ["a.mha", "a.nrrd", "a.png", "a.tif", "a.zarr", "pyramid.tif"])
@samples("labels")
def test_what_voxflow_adds_to_others_formats(succeeds, sample, name):
    found = json.loads(succeeds("info", sample / name, "--json").stdout)
    assert found["labels"]
    if name in ("a.zarr", "pyramid.tif"):
        assert found["origin"] == pytest.approx([3, -4, 0])
        assert found["direction"] == pytest.approx([0, -1, 0, 1, 0, 0, 0, 0, 1])
    succeeds("apply", sample / name, "-o", "out.nii")
    np.testing.assert_array_equal(load("out.nii").squeeze().T, [[0, 1, 2], [3, 4, 5]])


def test_a_newer_pyramid_is_refused(voxflow):
    content = (HERE / "0.1.0/labels/pyramid.tif").read_bytes()
    Path("new.tif").write_bytes(content.replace(b'_pyramid": 1', b'_pyramid": 2'))
    result = voxflow("info", "new.tif")
    assert result.returncode == 1
    assert "newer voxflow: it has version 2" in result.stderr


@samples("device.json")
def test_a_device_description(succeeds, voxflow, sample):
    described = json.loads(sample.read_text())
    absent = voxflow("devices", "--device", sample).stderr
    assert f"'{described['name']}' with UUID {described['uuid']} is not here" in absent

    here = json.loads(succeeds("devices", "--json").stdout)[0]
    Path("here.json").write_text(json.dumps([described | {"name": here["name"], "uuid": ""}]))
    [found] = json.loads(succeeds("devices", "--device", "here.json", "--json").stdout)
    assert (found["index"], found["name"]) == (0, here["name"])


def test_a_newer_device_description_is_refused_whatever_it_holds(voxflow):
    Path("new.json").write_text('{"version": 2, "name": ["as yet unknown"]}')
    result = voxflow("devices", "--device", "new.json")
    assert result.returncode != 0
    assert "newer voxflow: it has version 2" in result.stderr


@pytest.mark.parametrize("headers", ["of its release", "of today"])
@samples("plugin.c")
def test_a_program_and_its_plugin(program, sample, headers):
    include = HEADERS.parent
    if headers == "of its release":
        include = Path("include")
        (include / "voxflow").mkdir(parents=True)
        for name in ("voxflow.h", "plugin.h", "kernel.h"):
            shutil.copy(sample.with_name("headers.txt"), include / "voxflow" / name)
    build = ["cc", "-std=c11", "-Wall", "-Werror", f"-I{include}"]
    library = [f"-L{program.parent}", "-lvoxflow", f"-Wl,-rpath,{program.parent}"]
    subprocess.run([*build, "-shared", "-fPIC", sample, "-o", "plugin.so"], check=True)
    subprocess.run([*build, sample.with_name("program.c"), "-o", "program", *library], check=True)

    scaled = 20 - 2 * np.array([9, 1, 5, 2, 7, 3])
    ahead = np.maximum(scaled, [*scaled[1:], scaled[-1]])
    env = os.environ | {"POCL_WORK_GROUP_SPECIALIZATION": "0"}
    printed = subprocess.check_output(["./program", "./plugin.so"], env=env, text=True)
    assert printed == f"{ahead.clip(max=17).sum()} 2.5\n"
