"""A small cohort, and reading what a batch has left."""

import csv
import json
from pathlib import Path

import numpy as np

from cli.files import save

RECORD = "voxflow-record.json"

FLOW = """\
param input
param out = results
param lower = 100
scan = read path=$input
mask = threshold scan lower=$lower
volume = stats scan mask
write mask path=$out/mask.nii.gz
write volume path=$out/volume.csv
"""

# Needs no kernel.
COPY_FLOW = "param input\nscan = read path=$input\nwrite scan path=$out/copy.nii\n"


def nest_flow(lower=100):
    """Makes test.flow do its work through two other files, and returns the innermost."""
    start = "param input\nscan = read path=$input\noutput mask\n"
    Path("steps").mkdir(exist_ok=True)
    Path("steps/outer.flow").write_text(f"{start}mask = bright scan\n")
    Path("steps/bright.flow").write_text(f"{start}mask = threshold scan lower={lower}\n")
    Path("test.flow").write_text(
        FLOW.replace("threshold scan lower=$lower", "steps/outer.flow scan")
    )
    return Path("steps/bright.flow")


def make_scan(path, seed, shape=(20, 18, 16)):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    save(path, np.random.default_rng(seed).uniform(0, 200, shape).astype(np.float32))
    return str(path)


def make_scans(count, **options):
    return [make_scan(f"scans/s{index:02}.nii", index, **options) for index in range(count)]


def table(path):
    with Path(path).open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def statuses(out="out"):
    return {row["case"]: row["status"] for row in table(f"{out}/summary.csv")}


def record(case, out="out"):
    return json.loads(Path(out, case, RECORD).read_text(encoding="utf-8"))


def runs(out="out"):
    """Which run did each case."""
    return {
        path.parent.name: record(path.parent.name, out)["run"]
        for path in Path(out).glob(f"*/{RECORD}")
    }


def contents(folder):
    """All that is in a case's folder but its record, hidden things too."""
    return {
        str(path.relative_to(folder)): path.is_file() and path.read_bytes()
        for path in Path(folder).rglob("*")
        if path.name != RECORD
    }
