"""--neutral-names."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from batch.cohort import COPY_FLOW, FLOW, RECORD, make_scan, statuses, table
from cli.files import load

FLAG = "--neutral-names"
KEY = "out/neutral_names.csv"


@pytest.fixture
def scans():
    Path("test.flow").write_text(COPY_FLOW)
    return [make_scan(f"scans/Secret_{name}/t1.nii", seed) for seed, name in enumerate("abcd")]


def key():
    return {row["case"]: str(Path(row["input"]).relative_to(Path.cwd())) for row in table(KEY)}


def test_only_the_key_and_the_records_tell_of_the_inputs(batch, scans):
    pictured = "shown = slice mask\nwrite shown path=$out/mask.png\nwrite mask path=$input.nii\n"
    Path("test.flow").write_text(FLOW.replace("input", f"input = {scans[0]}", 1) + pictured)
    Path(scans[1]).write_text("damaged")
    Path(f"{scans[2]}.nii").write_text("mine")
    batch("--inputs", *scans, FLAG, status=1)
    make_scan(scans[3], 9)
    batch("--inputs", scans[0])
    assert list(statuses().values()) == ["done", "failed", "blocked", "stale"]
    assert key() == {f"case-000{i + 1}": scan for i, scan in enumerate(scans)}
    for path in Path("out").rglob("*"):
        assert "Secret" not in str(path)
        if path.is_file() and path.name != RECORD and str(path) != KEY:
            assert b"Secret" not in path.read_bytes(), path


def test_names_stay_as_cases_come_and_go(batch, redone, scans):
    batch("--inputs", *scans, FLAG, "--dry-run")
    assert not Path("out").exists()
    assert redone("--inputs", scans[2], scans[1], FLAG) == ["case-0001", "case-0002"]
    assert redone("--inputs", *scans[:3]) == ["case-0003"]
    Path(KEY).unlink()
    assert redone("--inputs", Path(scans[1]).absolute(), scans[3]) == ["case-0004"]
    assert sorted(key().items()) == [
        (f"case-000{number + 1}", scans[index]) for number, index in enumerate([2, 1, 0, 3])
    ]
    for case, scan in key().items():
        assert np.array_equal(load(f"out/{case}/copy.nii"), load(scan))


def test_shards_agree_on_the_names(start, scans):
    shards = [start("--inputs", *scans, FLAG, "--shard", shard) for shard in ("1/2", "2/2")]
    assert [process.wait() for process in shards] == [0, 0]
    assert statuses() == dict.fromkeys(key(), "done")
    assert list(key().values()) == scans


def test_names_follow_inputs_that_move(batch, redone, scans, monkeypatch):
    batch("--inputs", *scans[:2], FLAG)
    shutil.copytree(".", "copy", ignore=shutil.ignore_patterns("copy"))
    monkeypatch.chdir("copy")
    assert redone("--inputs", scans[1], scans[0]) == []
    shutil.rmtree("../scans")
    Path("scans").rename("archive")
    moved = [scan.replace("scans", "archive") for scan in scans]
    batch("--inputs", moved[2], moved[1], moved[0])
    assert list(key().values()) == moved[:3]


def test_a_folder_with_telling_names_and_a_spoilt_key_are_refused(batch, scans):
    batch("--inputs", *scans[:2], out="plain")
    assert "another --out" in batch("--inputs", *scans, FLAG, out="plain", status=2).stderr
    batch("--inputs", scans[0], FLAG)
    Path(KEY).write_text(Path(KEY).read_text().replace(",", " "))
    assert "a row of name and input" in batch("--inputs", *scans, status=2).stderr
