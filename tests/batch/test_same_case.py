"""A case that comes back under another path, name or table is still that case."""

import shutil
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk

from batch.cohort import COPY_FLOW, make_scan, make_scans, record, runs, statuses, table
from cli.files import load


@pytest.fixture(autouse=True)
def copying(folder):
    Path("test.flow").write_text(f"param level = 1\n{COPY_FLOW}")


def cases(*lines):
    Path("cases.csv").write_text("\n".join(lines))
    return "--table", "cases.csv"


@pytest.mark.parametrize("flags", [[], ["--neutral-names"]])
@pytest.mark.parametrize("transfer", [shutil.copytree, shutil.move])
def test_a_cohort_in_another_place_keeps_its_cases(batch, folder, flags, transfer):
    def run(place, *names):
        batch("--inputs", *(folder / place / name for name in names), *flags, out=f"{place}/r")
        return statuses(f"{place}/r"), runs(f"{place}/r")

    for name, seed in (("a.nii", 1), ("b.nii", 2), ("twin.nii", 2)):
        make_scan(f"D/{name}", seed)
    first = next(iter(run("D", "a.nii", "b.nii", "twin.nii")[0]))
    make_scan(f"D/r/{first}/copy.nii", 9)
    before = run("D", "a.nii")
    assert list(before[0].values()) == ["edited", "done", "done"]
    transfer("D", "E")
    assert run("E", "twin.nii") == before
    assert run("E", "twin.nii", "b.nii", "a.nii") == before
    Path("E/a.nii").rename("E/renamed.nii")
    assert run("E", "renamed.nii") == before
    assert record(first, "E/r")["parameters"]["input"] == str(folder / "E/renamed.nii")


def test_equal_headers_with_other_voxels_are_other_cases(batch):
    for value, name in enumerate(["a", "b"]):
        sitk.WriteImage(sitk.Image(4, 4, 4, sitk.sitkUInt8) + value, f"{name}.hdr")
        batch("--inputs", f"{name}.hdr")
    assert Path("a.hdr").read_bytes() == Path("b.hdr").read_bytes()
    for end in (".hdr", ".img"):
        Path(f"b{end}").rename(f"c{end}")
    batch("--inputs", "c.hdr")
    assert list(statuses()) == ["a", "b"]
    assert load("out/b/copy.nii").all()


@pytest.mark.parametrize(
    ("param", "lines", "second"),
    [
        ("input", ["case,input", "P1,a.nii", "P1,b.nii"], "P1-2"),
        ("input", ["input,level", "a.nii,1", "a.nii,2"], "a-2"),
        ("scan", ["scan", "a.nii", "b.nii"], "case-2"),
    ],
)
def test_a_row_alone_finds_its_own_folder(redone, param, lines, second):
    flow = COPY_FLOW.replace("scan", "image").replace("input", param)
    Path("test.flow").write_text(f"param level = 1\n{flow}")
    make_scan("a.nii", 1)
    make_scan("b.nii", 2)
    redone(*cases(*lines))
    assert redone(*cases(lines[0], lines[2])) == []
    assert redone(*cases(lines[0], lines[2]), "level=3", "--force") == [second]
    assert len(statuses()) == 2


def test_a_new_row_without_a_name_takes_no_earlier_number(redone):
    Path("test.flow").write_text(COPY_FLOW.replace("input", "file"))
    for number, scan in enumerate(make_scans(2)):
        assert redone(*cases("file", scan)) == [f"case-{number + 1}"]


def test_a_row_that_may_be_either_of_two_cases_is_refused(batch):
    a, b, c = make_scans(3)
    batch(*cases("case,input,level", f"P1,{a},1", f"P1,{b},1", f"low,{a},2"))
    for lines in (["case,input", f"P1,{c}"], ["input,level", f"{a},3"]):
        assert "cannot tell" in batch(*cases(*lines), status=2).stderr
    assert "cannot tell" in batch(*cases("case,input", f"Q,{shutil.copy(b, '.')}"), status=2).stderr


@pytest.mark.parametrize("flags", [[], ["--neutral-names"]])
def test_an_input_finds_the_case_that_a_table_named(batch, redone, flags):
    a, b = make_scans(2)
    batch(*cases("case,input", f"P1,{a}", f"P2,{b}"), *flags)
    make_scan("out/P1/copy.nii", 9)
    assert redone("--inputs", a) == []
    assert redone("--inputs", b, "level=2") == ["P2"]
    assert statuses() == {"P1": "edited", "P2": "done"}
    if flags:
        key = {row["case"]: row["input"] for row in table("out/neutral_names.csv")}
        assert key == {"P1": str(Path(a).absolute()), "P2": str(Path(b).absolute())}
    assert "has edited outputs" in batch(*cases("case,input", f"Q1,{a}"), status=2).stderr


def test_cases_that_came_one_by_one_are_redone_together(batch):
    scans = [make_scan(f"{name}/t1.nii", seed) for seed, name in enumerate("ab")]
    for scan in scans:
        batch("--inputs", scan)
    batch("--inputs", *scans, "level=2")
    assert statuses() == {"t1": "done", "t1-2": "done"}


def test_a_former_name_stays_uncounted_when_the_input_moves(batch):
    scan = make_scan("a.nii", 1)
    batch("--inputs", scan)
    batch(*cases("case,input", f"P1,{scan}"))
    for _ in range(2):
        batch(*cases("case,input", f"P1,{shutil.copy(scan, 'b.nii')}"))
        assert list(statuses()) == ["P1"]


def test_a_copy_watches_its_own_outputs_elsewhere(batch, redone, monkeypatch):
    Path("test.flow").write_text(COPY_FLOW.replace("$out/copy", "copies/$case"))
    scans = make_scans(3)
    batch("--inputs", *scans)
    shutil.copytree(".", "copy", ignore=shutil.ignore_patterns("copy"))
    Path("copies/s02.nii").unlink()
    monkeypatch.chdir("copy")
    Path("copies/s00.nii").unlink()
    make_scan("copies/s01.nii", 9)
    assert redone("--inputs", *scans) == ["s00"]
    assert list(statuses().values()) == ["done", "edited", "done"]
    assert np.array_equal(load("copies/s00.nii"), load(scans[0]))
