"""Nothing that a user has made is lost without --force."""

import json
from pathlib import Path

import nibabel
import numpy as np
import pytest

from batch.cohort import COPY_FLOW, FLOW, RECORD, contents, make_scan, make_scans, statuses, table
from cli.files import load
from waiting import wait_for

MASK = "out/s01/mask.nii.gz"


def correct(path=MASK):
    make_scan(path, 99)
    return Path(path).read_bytes()


def copy_to(*targets):
    lines = "".join(f"write scan path={target}\n" for target in targets)
    Path("test.flow").write_text(f"param input\nparam level = 1\nscan = read path=$input\n{lines}")
    scans = make_scans(1, shape=(6, 5, 4))
    return "--inputs", *scans


def plan(batch, *words):
    return [line.split(None, 4) for line in batch(*words, "--dry-run").stdout.splitlines()[1:]]


def test_a_corrected_mask_is_kept_and_its_case_stays_in_the_cohort(batch):
    words = ["--inputs", *make_scans(2)]
    batch(*words)
    rows, corrected = table("out/cohort_volume.csv"), correct()
    assert plan(batch, *words)[1][:3] == ["s01", "edited", "keep"]
    assert "edited outputs are kept" in batch(*words).stderr
    assert Path(MASK).read_bytes() == corrected
    assert statuses() == {"s00": "done", "s01": "edited"}
    assert table("out/cohort_volume.csv") == rows
    for text in (table("out/summary.csv")[1]["message"], Path("out/report.html").read_text()):
        assert f"{MASK} was edited, and is kept" in text
        assert "--force" in text

    batch(*words, "--force")
    assert np.array_equal(load(MASK), load(words[2]) >= 100)


def test_a_corrected_case_that_is_stale_keeps_all_and_gives_no_old_numbers(batch):
    scans = make_scans(2)
    words = ["--inputs", *scans, "lower=150"]
    batch(*words[:-1])
    correct()
    before = contents("out/s01")
    *_, (case, status, action, _, reason) = plan(batch, *words)
    assert (case, status, action) == ("s01", "blocked", "keep")
    assert reason.startswith(f"the param lower changed, but {MASK} was edited")
    for _ in range(2):
        assert "--force" in batch(*words, status=1).stderr
        assert contents("out/s01") == before
        assert statuses() == {"s00": "done", "s01": "blocked"}
        counts = [(row["case"], row["count"]) for row in table("out/cohort_volume.csv")]
        assert counts == [("s00", str((load(scans[0]) >= 150).sum())), ("s01", "")]

    Path(MASK).rename("out/s01/corrected.nii.gz")
    batch(*words)
    assert np.array_equal(load(MASK), load(scans[1]) >= 150)


def test_a_corrected_mask_can_be_measured_by_a_second_pipeline(batch):
    words = ["--inputs", *make_scans(2)]
    batch(*words)
    drawn = np.zeros((20, 18, 16), np.uint8)
    drawn[:3, :4, :5] = 1
    nibabel.save(nibabel.Nifti1Image(drawn, nibabel.load(MASK).affine), MASK)
    lines = FLOW.replace("threshold scan lower=$lower", "read path=$out/mask.nii.gz").splitlines()
    Path("test.flow").write_text("\n".join(x for x in lines if not x.startswith("write mask")))
    batch(*words)
    assert table("out/cohort_volume.csv")[1]["count"] == "60"

    # The mask that nobody has touched is still known as the batch's own.
    Path("test.flow").write_text(FLOW)
    batch(*words, "lower=150", status=1)
    assert statuses() == {"s00": "done", "s01": "blocked"}


@pytest.mark.parametrize("folder_of", ["$out", "elsewhere/$case"])
@pytest.mark.parametrize(
    ("target", "touched"),
    [
        ("a.nii", "a.nii"),
        ("a.mhd encoding=raw", "a.raw"),
        ("a.zarr", "a.zarr/.zattrs"),
        ("a.zarr", "a.zarr/labels/drawn/0"),
    ],
)
def test_no_part_of_an_output_is_lost(batch, folder_of, target, touched):
    words = copy_to(f"{folder_of}/{target}")
    batch(*words)
    batch(*words, "level=2")
    home = Path(folder_of.replace("$out", "out/$case").replace("$case", "s00"))
    (home / touched).parent.mkdir(parents=True, exist_ok=True)
    (home / touched).write_text("mine")
    before = contents(home)
    batch(*words, "level=2")
    assert touched in batch(*words, "level=3", status=1).stderr
    assert contents(home) == before

    # Nor is the rest of that image, when the pipeline no longer writes it.
    batch(*copy_to("$out/other.nii"))
    assert before.items() <= contents(home).items()
    batch(*copy_to(f"{folder_of}/{target}"), "--force")
    assert b"mine" not in contents(home).values()
    assert not list(Path().rglob(".voxflow-*"))


@pytest.mark.parametrize(
    ("target", "mine"),
    [
        ("$out/a.nii", "out/s00/a.nii"),
        ("all/$case.nii", "all/s00.nii"),
        ("all/$case.hdr", "all/s00.img"),
        ("all/${case}_%02d.nii", "all/s00_00.nii"),
        ("all/$case.zarr", "all/s00.zarr/zarr.json"),
    ],
)
def test_a_file_of_the_user_is_not_written_over(batch, target, mine):
    words = copy_to(target)
    Path(mine).parent.mkdir(parents=True)
    Path(mine).write_text("mine")
    assert plan(batch, *words)[0][1:3] == ["blocked", "keep"]
    assert f"{mine} is not in the case's record" in batch(*words, status=1).stderr
    assert Path(mine).read_text() == "mine"
    assert statuses() == {"s00": "blocked"}
    batch(*words, "--force")
    assert not Path(mine).exists() or Path(mine).read_bytes() != b"mine"


def test_a_series_elsewhere_shares_its_folder_and_leaves_no_older_slice(batch):
    def scan(slices):
        nibabel.save(nibabel.Nifti1Image(np.ones((4, 4, slices), np.int16), np.eye(4)), words[1])

    words = copy_to("all/$case/")
    Path("all/s00").mkdir(parents=True)
    Path("all/s00/notes.txt").write_text("mine")
    for slices in (3, 2):
        scan(slices)
        batch(*words)
    assert contents("all/s00").keys() == {"notes.txt", "voxflow-000001.dcm", "voxflow-000002.dcm"}


def test_a_failure_does_not_forget_whose_files_are_whose(batch):
    words = copy_to("$out/a.nii", "all/$case.nii")
    batch(*words)
    Path(words[1]).write_text("damaged")
    batch(*words, status=1)
    make_scan(words[1], 5)
    batch(*words)
    assert np.array_equal(load("all/s00.nii"), load(words[1]))

    Path(words[1]).write_text("damaged")
    batch(*words, status=1)
    by_hand = correct("out/s00/a.nii")
    make_scan(words[1], 6)
    batch(*words, status=1)
    assert Path("out/s00/a.nii").read_bytes() == by_hand


def test_a_folder_that_0_1_0_listed_as_one_output_is_the_batchs_own(batch):
    words = copy_to("all/$case.zarr")
    batch(*words)
    # A folder's fingerprint is made alike for an input, which gives that of the older record.
    Path("test.flow").write_text(COPY_FLOW)
    batch("--inputs", Path("all/s00.zarr").absolute(), out="probe")
    copy_to("all/$case.zarr")
    made = json.loads(Path("out/s00", RECORD).read_text())
    made["outputs"] = json.loads(Path("probe/s00", RECORD).read_text())["inputs"]
    Path("out/s00", RECORD).write_text(json.dumps(made))
    make_scan(words[1], 7)
    batch(*words)


def test_a_file_that_comes_while_the_case_runs_is_kept(start, trouble):
    process = start("--inputs", *make_scans(1), "how=hang", *trouble)
    wait_for(lambda: list(Path("out/s00").glob(".voxflow-*/first.nii")))
    Path("out/s00/second.nii").write_text("mine")
    Path("go-on").touch()
    assert process.wait() == 1
    assert contents("out/s00") == {"second.nii": b"mine"}


def test_cases_that_run_at_once_in_one_folder_keep_their_drafts_apart(start, trouble):
    flow = Path("test.flow")
    flow.write_text(flow.read_text().replace("$out/first", "all/$case"))
    process = start("--inputs", *make_scans(2), "how=hang", "--jobs", "2", *trouble)
    wait_for(lambda: len(list(Path("all").glob(".voxflow-*/s0?.nii"))) == 2)
    assert len(list(Path("all").iterdir())) == 2
    Path("go-on").touch()
    assert process.wait() == 0
    assert contents("all").keys() == {"s00.nii", "s01.nii"}


def test_what_a_kill_leaves_elsewhere_is_tidied(batch, start, trouble):
    flow = Path("test.flow")
    flow.write_text(flow.read_text().replace("$out/first", "all/$case"))
    words = ["--inputs", *make_scans(1), "how=hang", *trouble]
    process = start(*words)
    wait_for(lambda: list(Path("all").glob(".voxflow-*/s00.nii")))
    process.kill()
    process.wait()
    Path("go-on").touch()
    batch(*words)
    assert contents("all").keys() == {"s00.nii"}


def test_a_second_pipeline_leaves_the_other_outputs_of_the_first(batch):
    words = copy_to("$out/a.nii", "$out/b.nrrd")
    batch(*words)
    correct("out/s00/a.nii")
    Path("test.flow").write_text(COPY_FLOW.replace("path=$input", "path=$out/a.nii"))
    for flags in ([], ["--force"]):
        batch(*words, *flags)
        assert contents("out/s00").keys() == {"a.nii", "b.nrrd", "copy.nii"}


@pytest.mark.parametrize("trait", ["none", "forced", "without checksums"])
def test_an_annotated_cohort_table_gets_another_name(batch, trait):
    words = ["--inputs", *make_scans(1), *["--force"] * (trait == "forced")]
    batch(*words)
    batch(*words)
    if trait == "without checksums":
        Path("out/.voxflow/tables.json").write_text('{"tables": ["cohort_volume.csv"]}')
    with Path("out/cohort_volume.csv").open("a") as file:
        file.write("checked\n")
    assert "is kept as out/cohort_volume.kept-1.csv" in batch(*words).stderr
    assert [path.name for path in Path("out").glob("*.kept-*")] == ["cohort_volume.kept-1.csv"]
    assert Path("out/cohort_volume.kept-1.csv").read_text().endswith("checked\n")
    assert len(table("out/cohort_volume.csv")) == 1
