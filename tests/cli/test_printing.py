"""`apply` without -o."""

import csv
import os
import pty
import subprocess
from pathlib import Path

import numpy as np
import pytest

from cli.files import MASK, SCAN, save


def printed(result):
    return list(csv.DictReader(result.stdout.splitlines()))


def test_a_pipe_gets_csv(succeeds):
    (row,) = printed(succeeds("apply", "scan.nii", "stats", "labels=mask.nii"))
    assert float(row["mean"]) == pytest.approx(SCAN[MASK > 0].mean(dtype=float))


def test_frames_follow_one_header(succeeds):
    save("series.nii", np.stack([SCAN, SCAN + 1], axis=-1))
    rows = printed(succeeds("apply", "series.nii", "stats"))
    assert [float(row["max"]) for row in rows] == [SCAN.max(), (SCAN + 1).max()]


def test_a_terminal_gets_columns_and_no_control_characters(program):
    Path("a.csv").write_text("name;x\ntip\x1b[2J;0,123456789\nb;1234567\n")
    screen, terminal = pty.openpty()
    subprocess.run([program, "apply", "a.csv"], stdout=terminal, check=True)
    os.close(terminal)
    lines = os.read(screen, 1000).decode().splitlines()
    os.close(screen)
    assert lines == ["name            x", "tip?[2J  0.123457", "b         1234567"]


@pytest.mark.parametrize(("words", "kind"), [([], "image"), (["surface", "level=1"], "mesh")])
def test_other_kinds_need_a_file(fails, words, kind):
    assert f"-o OUTPUT is missing: the {kind}" in fails(2, "apply", "scan.nii", *words)


def test_a_full_disk(voxflow):
    with Path("/dev/full").open("w") as full:
        result = voxflow("apply", "scan.nii", "stats", stdout=full)
    assert result.returncode == 1
    assert "cannot write to standard output" in result.stderr
