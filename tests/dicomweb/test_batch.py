"""Cohorts that lie on a server."""

import csv
import hashlib
import json
from pathlib import Path

import pytest

from dicomweb.archive import Reply
from dicomweb.scans import cohort, voxels_of

COPY = "param input\nscan = read path=$input\nwrite scan path=$out/scan.nii\n"


@pytest.fixture
def batch(run, archive):
    """Runs a.flow on three series, and gives the numbers of those that it fetched."""
    archive.datasets, archive.page_size = cohort(3), 2
    Path("a.flow").write_text(COPY)
    flow, out = Path("a.flow").resolve(), Path("out").resolve()

    def go(*words, status=0):
        archive.requests.clear()
        words = words or ("--inputs", f"{archive.root}/series?Modality=CT")
        run("batch", flow, *words, "--out", out, status=status)
        fetched = [each.path for each in archive.requests if each.kind == "series"]
        return sorted(int(path.split(".")[-1]) for path in fetched)

    return go


def summary():
    with Path("out/summary.csv").open(encoding="utf-8-sig") as file:
        return {row["case"]: row["status"] for row in csv.DictReader(file)}


def record(case):
    return json.loads(Path("out", case, "voxflow-record.json").read_text())


def test_each_series_that_is_found_is_a_case(batch, archive):
    assert batch() == [1, 2, 3]
    assert summary() == {f"1.2.3.{n}": "done" for n in (1, 2, 3)}
    assert set(voxels_of("out/1.2.3.2/scan.nii").flat) == {2}
    lines = "".join(sorted(f"{each.SOPInstanceUID}\n" for each in archive.datasets[2:4]))
    (source,) = record("1.2.3.2")["inputs"]
    assert source["path"] == archive.url("1.2.3.2")
    assert source["sha256"] == hashlib.sha256(lines.encode()).hexdigest()
    assert record("1.2.3.2")["version"] == 1


def test_resuming_fetches_only_new_and_changed_series(batch, archive, monkeypatch):
    batch()
    assert batch() == []
    archive.datasets[2:4] = cohort(2)[2:]
    archive.datasets += cohort(4)[6:]
    assert batch() == [2, 4]
    Path("elsewhere").mkdir()
    with monkeypatch.context() as patch:
        patch.chdir("elsewhere")
        assert batch("--inputs", archive.url("1.2.3.1") + "/") == []
    assert summary() == {f"1.2.3.{n}": "done" for n in (1, 2, 3, 4)}


def test_a_series_that_fails_fails_only_its_case(batch, archive):
    archive.faults["series"] = lambda request: Reply(500) if request.path[-1] == "2" else None
    batch(status=1)
    assert list(summary().values()) == ["done", "failed", "done"]
    archive.faults.clear()
    assert batch() == [2]


def test_a_server_that_is_down_costs_no_results(batch, archive):
    words = ("--inputs", archive.url("1.2.3.1"))
    batch(*words)
    archive.faults = dict.fromkeys(("find", "list", "series"), lambda _: Reply(500))
    batch(status=1)
    batch(*words, status=1)
    assert Path("out/1.2.3.1/scan.nii").exists()
    archive.faults.clear()
    assert batch(*words) == []


def test_what_was_stored_is_neither_stored_again_nor_a_case(batch, archive):
    Path("a.flow").write_text(f"{COPY}write scan path={archive.root}\n")
    batch()
    assert batch() == []
    assert (len(archive.datasets), len(summary())) == (12, 3)
    batch("--inputs", archive.url("1.2.3.1"), "--force")
    made = [each.SeriesInstanceUID for each in archive.datasets[6::2] if each.PatientID == "P1"]
    assert record("1.2.3.1")["stored"] == [archive.url(uid) for uid in made]
    assert batch() == []


def test_a_table_may_search_and_names_may_be_neutral(batch, archive):
    rows = [f"{archive.root}/series?PatientID=P{n}\n" for n in (3, 1)]
    Path("cases.csv").write_text("input\n" + "".join(rows))
    assert batch("--table", "cases.csv", "--neutral-names") == [1, 3]
    assert batch("--table", "cases.csv") == []
    assert rows[0] in Path("out/neutral_names.csv").read_text()
    assert "PatientID" not in Path("out/summary.csv").read_text()
    archive.datasets[4:] = cohort(3)[4:]
    assert batch("--table", "cases.csv") == [3]
    assert summary() == {"case-0001": "done", "case-0002": "done"}


def test_structures_that_a_search_finds_are_watched_too(batch, archive, run):
    search = f"{archive.root}/series?Modality=RTSTRUCT"
    Path("a.flow").write_text(
        f"param input\nscan = read path=$input\norgans = read scan path={search}\n"
        "write organs path=$out/organs.nii\n"
    )
    Path("draw.flow").write_text(
        f"scan = read path={archive.url('1.2.3.1')}\nall = threshold scan lower=1\n"
        f"write all scan path={archive.root}/all.rtstruct.dcm\n"
    )
    words = ("--inputs", archive.url("1.2.3.1"))
    for _ in range(2):
        del archive.datasets[6:]
        run("run", "draw.flow")
        assert len(batch(*words)) == 2
        assert batch(*words) == []
    assert voxels_of("out/1.2.3.1/organs.nii").all()
