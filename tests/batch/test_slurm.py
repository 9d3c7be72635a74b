"""--slurm, on a real cluster of one node."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest

from batch.cohort import contents, make_scans, nest_flow, record, runs, statuses, table
from checkout import CHECKOUT
from cli.files import load
from waiting import wait_for

SCRIPT = CHECKOUT / "scripts" / "slurm"
MAX_ARRAY_SIZE = 3


@pytest.fixture(scope="module")
def configuration():
    if os.geteuid() != 0:
        pytest.skip("Slurm's daemons need root, so the tests on a cluster DID NOT RUN")
    with tempfile.TemporaryDirectory() as folder:  # pytest's are too long for a socket
        try:
            lines = [f"MaxArraySize={MAX_ARRAY_SIZE}"]
            subprocess.run([SCRIPT, "start", folder, *lines], check=True)
            yield f"{folder}/slurm.conf"
        finally:
            subprocess.run([SCRIPT, "stop", folder], check=True)


@pytest.fixture
def slurm(configuration, monkeypatch):
    """Runs one of Slurm's commands."""
    monkeypatch.setenv("SLURM_CONF", configuration)
    return lambda *words: subprocess.run(words, check=True, capture_output=True, text=True).stdout


def test_a_cohort_runs_as_an_array_and_is_summed_up(batch, slurm):
    scans = make_scans(10)
    Path(scans[4]).write_text("damaged")
    words = ["--inputs", *scans, "lower=120", "--slurm", "--wait", "--cases-per-task", "2"]
    out = "my 100%j results"
    result = batch(*words, "--sbatch", "--time=7 --comment='a b'", out=out, status=1)

    tasks = slurm(
        "squeue", "--states=all", "--array", "-ho", "%K|%l|%k", "-j", result.stdout.strip()
    )
    assert sorted(tasks.splitlines()) == [f"{task}|7:00|a b" for task in range(MAX_ARRAY_SIZE)]
    assert [case for case, status in statuses(out).items() if status != "done"] == ["s04"]
    assert "s04.nii" in Path(out, "report.html").read_text()
    counted = [bool(row["count"]) for row in table(f"{out}/cohort_volume.csv")]
    assert counted == [True] * 4 + [False] + [True] * 5
    for scan in scans[:4] + scans[5:]:
        assert np.array_equal(load(f"{out}/{Path(scan).stem}/mask.nii.gz"), load(scan) >= 120)

    before = runs(out)
    Path(scans[4]).write_bytes(Path(scans[3]).read_bytes())
    assert "does 1 cases in 1 tasks" in batch(*words, out=out).stderr
    assert [case for case, run in runs(out).items() if run != before[case]] == ["s04"]
    assert set(statuses(out).values()) == {"done"}
    assert not batch(*words, out=out).stdout  # nothing is submitted

    Path(out, "s01/mask.nii.gz").write_text("corrected")
    batch("--inputs", *scans[:2], "lower=130", "--slurm", "--wait", out=out, status=1)
    assert Path(out, "s01/mask.nii.gz").read_text() == "corrected"
    assert list(statuses(out).values()) == ["done", "blocked", *["done"] * 8]
    assert len(table(f"{out}/cohort_volume.csv")) == 10


def test_a_requeued_task_goes_on_where_it_was(batch, slurm, trouble):
    scans = make_scans(3)
    Path("cases.csv").write_text(f"input,how,age\n{scans[0]},,7\n{scans[1]},hang\n{scans[2]},\n")
    words = ["--table", "cases.csv", "--force", "--slurm", "--sbatch=--export=NONE"]
    array, report = batch(*words, env={"VOXFLOW_PLUGIN_PATH": "plugins"}).stdout.split()
    wait_for(lambda: list(Path("out/s01").glob(".voxflow-*/first.nii")))
    first = Path("out/s00/first.nii").stat().st_mtime_ns

    # The job has its own copies of these.
    Path("cases.csv").unlink()
    Path("test.flow").unlink()
    slurm("scontrol", "requeue", f"{array}_0")
    wait_for(lambda: slurm("squeue", "-ho", "%T", "-j", array).strip() == "PENDING")
    assert not Path("out/s01/first.nii").exists()

    # A report job that starts too soon must not keep the place that the task may need.
    slurm("scontrol", "hold", array)
    subprocess.run(["scontrol", "update", f"JobId={report}", "Dependency="], check=False)
    requeued = re.compile(r"JobState=PENDING.*Restarts=[1-9]", re.DOTALL)
    wait_for(lambda: requeued.search(slurm("scontrol", "show", "job", report)))
    slurm("scontrol", "hold", report)
    Path("go-on").touch()
    for job in (f"{array}_0", report):
        slurm("scontrol", "release", job)
        slurm("scontrol", "update", f"JobId={job}", "StartTime=now")
        wait_for(lambda j=job: "COMPLETED" in slurm("squeue", "--states=all", "-ho", "%T", "-j", j))

    assert table("out/summary.csv")[0]["age"] == "7"
    assert statuses() == {"s00": "done", "s01": "done", "s02": "done"}
    assert Path("out/s00/first.nii").stat().st_mtime_ns == first
    assert contents("out/s01").keys() == {"first.nii", "second.nii"}
    assert record("s01")["plugins"][0]["path"].endswith("trouble.so")


def test_a_users_settings_for_slurm_and_a_backslash_do_no_harm(batch, slurm):
    settings = {"SQUEUE_STATES": "all", "SBATCH_ARRAY_INX": "0-1"}
    batch("--inputs", *make_scans(1), "--slurm", "--wait", out="a\\b %j", env=settings)
    assert statuses("a\\b %j") == {"s00": "done"}
    assert len(list(Path().glob("*/.voxflow/slurm-*/voxflow*.log"))) == 2
    assert set(slurm("squeue", "-t", "all", "-n", "voxflow-report", "-ho", "%K").split()) == {"N/A"}


def test_waiting_for_jobs_that_are_cancelled_is_no_success(start, slurm):
    process = start("--inputs", *make_scans(1), "--slurm", "--wait", "--sbatch=--hold")
    report = wait_for(lambda: slurm("squeue", "-n", "voxflow-report", "-ho", "%i").strip())
    slurm("scancel", report)
    slurm("scancel", "--name=voxflow")
    assert process.wait() == 1


@pytest.mark.parametrize("option", ["--array=0-9%2", "-a0-9", "-Q", "--wrap=true"])
def test_options_that_would_spoil_the_array_are_refused(batch, folder, option):
    words = ["--inputs", *make_scans(1), "--slurm", f"--sbatch={option}"]
    assert f"cannot pass {option}" in batch(*words, env={"PATH": folder}, status=2).stderr


def test_the_report_goes_to_the_cluster_that_took_the_array(batch, folder):
    """Several clusters need Slurm's database, so scripts answer as its manual says."""
    for name, lines in {"scontrol": "", "sbatch": 'echo "$@" >>calls; echo "12;north"'}.items():
        Path(name).write_text(f"#!/bin/sh\n{lines}\n")
        Path(name).chmod(0o755)
    words = ["--inputs", *make_scans(1), "--slurm", "--sbatch=-M north,south"]
    assert batch(*words, env={"PATH": folder}).stdout == "12\n12\n"
    report = Path("calls").read_text().splitlines()[1]
    assert "-M north,south --clusters=north --dependency=afterany:12 " in report


def test_a_job_has_its_own_copy_of_inner_pipelines(batch, succeeds, folder):
    """Scripts stand in for Slurm, so that the task starts only after the edits."""
    for name, lines in {"scontrol": "", "sbatch": "echo 12"}.items():
        Path(name).write_text(f"#!/bin/sh\n{lines}\n")
        Path(name).chmod(0o755)
    inner = nest_flow(lower=150)
    [scan] = make_scans(1)
    batch("--inputs", scan, "--slurm", env={"PATH": folder})
    inner.rename("steps/threshold.flow")
    Path("steps/outer.flow").write_text("half an edit")
    [job] = Path("out").glob(".voxflow/slurm-*/job.json")
    succeeds("batch", "--slurm-job", job, 0)
    assert np.array_equal(load("out/s00/mask.nii.gz"), load(scan) >= 150)


def test_a_job_that_slurm_refuses_is_reported(batch, slurm):
    result = batch("--inputs", *make_scans(1), "--slurm", "--sbatch", "-p absent", status=1)
    assert "partition" in result.stderr
    assert statuses() == {"s00": "missing"}


def test_a_machine_without_slurm_says_so(batch, folder):
    result = batch("--inputs", *make_scans(1), "--slurm", env={"PATH": folder}, status=1)
    assert "needs Slurm's commands" in result.stderr
