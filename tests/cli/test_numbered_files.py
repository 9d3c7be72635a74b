"""A file for each frame, the keys that choose frames, and streams without an end."""

import json
import signal
import subprocess
import time

import numpy as np
import pytest
import SimpleITK as sitk
from PIL import Image

from cli.files import load, rows, save

FRAMES = np.random.default_rng(3).integers(0, 256, (12, 9, 14), np.uint8)  # [frame, y, x]


def save_pictures(name, first=0, frames=FRAMES):
    for number, frame in enumerate(frames, first):
        Image.fromarray(frame).save(name.format(number))


def stack(path):
    return load(path)[:, :, 0].T


@pytest.mark.parametrize(
    ("pattern", "name", "first"),
    [
        ("f_%04d.png", "f_{:04}.png", 0),
        ("f_%d.png", "f_{}.png", 1),
        ("f_#.png", "f_{}.png", 0),
        ("%010d.png", "{:010}.png", 0),
        ("100% é ###.PNG", "100% é {:03}.PNG", 1),
    ],
)
def test_patterns(succeeds, pattern, name, first):
    save_pictures(name, first)
    succeeds("apply", pattern, "-o", "out.nii")
    np.testing.assert_array_equal(stack("out.nii"), FRAMES)
    assert json.loads(succeeds("info", pattern, "--json").stdout)["size"] == [14, 9, 1, 12]


@pytest.mark.parametrize("source", ["f_#.png", "series.nii.gz"])
@pytest.mark.parametrize(
    ("keys", "chosen"),
    [
        ("start=3 step=4", [3, 7, 11]),
        ("start=10 count=5", [10, 11]),
        ("step=5 loop=true count=7", [0, 5, 10, 0, 5, 10, 0]),
        ("start=9 rate=500 loop=true count=5", [9, 10, 11, 9, 10]),
        ("rate=1000", range(12)),
    ],
)
def test_choosing_frames(succeeds, source, keys, chosen):
    save_pictures("f_{}.png")
    save("series.nii.gz", FRAMES.T[:, :, None])
    succeeds("apply", source, *keys.split(), "-o", "out.nii.gz")
    np.testing.assert_array_equal(stack("out.nii.gz"), FRAMES[list(chosen)])


def test_each_file_keeps_its_own_place(succeeds, fails):
    for number, frame in enumerate(FRAMES):
        image = sitk.GetImageFromArray(frame[None])
        image.SetOrigin((number, 2, -number))
        sitk.WriteImage(image, f"us_{number}.mhd")
    succeeds("apply", "us_#.mhd", "math", "expr=a*2", "-o", "out/%02d.mha")
    for number, frame in enumerate(FRAMES):
        image = sitk.ReadImage(f"out/{number:02}.mha")
        assert image.GetOrigin() == (number, 2, -number)
        np.testing.assert_array_equal(sitk.GetArrayFromImage(image)[0], frame * 2.0)
    assert "frames differ" in fails(1, "apply", "us_#.mhd", "-o", "one.nii")


def test_a_hash_in_the_name_of_one_image_is_no_pattern(succeeds, folder):
    succeeds("apply", "scan.nii", "-o", "scan#1.nii")
    succeeds("apply", "scan#1.nii", "-o", "copy.nii")
    np.testing.assert_array_equal(load("copy.nii"), load("scan.nii"))


def test_a_gap_is_refused_unless_it_is_accepted_or_not_reached(succeeds, fails, folder):
    save_pictures("f_{}.png")
    (folder / "f_5.png").unlink()
    assert "f_5.png is missing" in fails(1, "apply", "f_#.png", "-o", "out.nii")
    succeeds("apply", "f_#.png", "accept=gaps", "-o", "out.nii")
    np.testing.assert_array_equal(stack("out.nii"), np.delete(FRAMES, 5, 0))
    for key in ("count=5", "start=6", "step=2"):
        assert not succeeds("apply", "f_#.png", key, "-o", "out.nii").stderr


def test_older_frames_never_pass_for_those_of_a_shorter_stream(succeeds, fails, folder):
    save_pictures("f_{}.png")
    save_pictures("old_{}.png", frames=FRAMES[:7:-1])
    assert "old_3.png" in fails(1, "apply", "f_#.png", "count=3", "-o", "old_#.png")
    succeeds("apply", "f_#.png", "count=3", "write", "force=true", "-o", "old_#.png")
    assert len(list(folder.glob("old_*"))) == 3
    succeeds("apply", "f_#.png", "start=5", "count=2", "rate=1000", "-o", "old_#.png")
    succeeds("apply", "old_#.png", "-o", "out.nii")
    np.testing.assert_array_equal(stack("out.nii"), FRAMES[5:7])
    np.testing.assert_array_equal(Image.open("old_2.png.older"), FRAMES[2])


def test_a_long_gap_is_refused_but_not_other_series(succeeds, fails):
    save_pictures("f_{}.png", frames=FRAMES[:3])
    save_pictures("f_{}.tif")
    assert not succeeds("apply", "f_#.png", "-o", "out.nii").stderr
    save_pictures("f_{}.png", 500)
    assert "f_3.png is missing" in fails(1, "apply", "f_#.png", "-o", "out.nii")


def test_numbered_outputs_heed_the_keys_of_write(succeeds, folder):
    save_pictures("f_{}.png")
    keys = ("write", "pyramid=true", "encoding=jpeg", "quality=70")
    succeeds("apply", "f_3.png", *keys, "-o", "one.tif")
    succeeds("apply", "f_#.png", *keys, "-o", "out/#.tif")
    assert (folder / "out/3.tif").read_bytes() == (folder / "one.tif").read_bytes()


@pytest.mark.parametrize(
    ("status", "words", "message"),
    [
        (1, "none_%d.png -o out.nii", "nor one numbered 0 or 1"),
        (1, "f_#.png start=40 -o out.nii", "f_40.png"),
        (2, "f_#.png keep=newest -o out.nii", "needs a live stream"),
        (1, "f_#.png loop=true -o out.png", "number the files"),
        (1, "f_#.png rate=1000 frame index=12 -o out.nii", "no frame 12"),
        (2, "f_#.png rate=1000 frame index=-2 -o out.nii", "length is unknown"),
        (2, "f_#.png -o out.nii reconnect=1", "reconnect"),
    ],
)
def test_refusals(fails, status, words, message):
    save_pictures("f_{}.png")
    assert message in fails(status, "apply", *words.split())


def test_a_damaged_file_fails_the_run_and_is_named(fails, folder):
    save_pictures("f_{}.png")
    (folder / "f_7.png").write_bytes(b"nothing")
    assert "f_7.png" in fails(1, "apply", "f_#.png", "-o", "new/out.nii")


@pytest.mark.parametrize(
    ("picture", "cause"), [(None, "f_7.png"), (FRAMES[7, 1:], "frames differ")]
)
def test_a_live_run_that_fails_keeps_what_it_recorded(voxflow, flow, folder, picture, cause):
    save_pictures("f_{}.png")
    (folder / "f_7.png").write_bytes(b"nothing")
    if picture is not None:
        Image.fromarray(picture).save("f_7.png")
    pipeline = flow(
        "live = read path=f_%d.png rate=1000",
        "levels = stats live",
        "write live path=all.nii.gz",
        "write levels path=levels.csv",
        "mean = reduce-frames live",
        "write mean path=mean.nii",
    )
    result = voxflow("run", pipeline)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "the frames so far are written" in result.stderr
    np.testing.assert_array_equal(stack("all.nii.gz"), FRAMES[:7])
    means = [row["mean"] for row in rows(folder / "levels.csv")]
    np.testing.assert_allclose(means, FRAMES[:7].mean((1, 2)))
    assert not (folder / "mean.nii").exists()


def test_what_needs_the_frames_of_a_file_misses_no_live_frame(succeeds, flow):
    save_pictures("f_{}.png")
    pipeline = flow(
        "live = read path=f_%d.png rate=1000",
        "stored = read path=f_%d.png",
        "background = reduce-frames stored",
        "change = math live background expr=a-b",
        "third = frame live index=2",
        "apart = math stored third expr=a-b",
        "offset = reduce-frames apart",
        "late = math live offset expr=a-b",
        "write live path=all.nii",
        "write change path=change.nii",
        "write late path=late.nii",
    )
    succeeds("run", pipeline)
    np.testing.assert_array_equal(stack("all.nii"), FRAMES)
    np.testing.assert_allclose(stack("change.nii"), FRAMES - FRAMES.mean(0), atol=1e-4)
    expected = FRAMES[2:] - (FRAMES.mean(0) - FRAMES[2])
    np.testing.assert_allclose(stack("late.nii"), expected, atol=1e-4)


def test_a_kill_leaves_nothing_that_the_next_run_does_not_clear(program, succeeds, folder):
    save_pictures("f_{}.png")
    endless = ("f_#.png", "loop=true", "count=100000000", "-o", "out/a.zarr")
    with subprocess.Popen([program, "apply", *endless]) as process:
        try:
            while not list(folder.glob("out/.*/0")) and process.poll() is None:
                time.sleep(0.02)
            process.send_signal(signal.SIGSTOP)
            (draft,) = folder.glob("out/*")
            succeeds("apply", "f_#.png", "-o", "out/a.zarr")
            assert draft.exists()
        finally:
            process.kill()
    succeeds("apply", "f_#.png", "-o", "out/a.zarr")
    assert [path.name for path in folder.glob("out/*")] == ["a.zarr"]


@pytest.mark.parametrize("name", ["out.nrrd", "out.mha", "out.nii.gz"])
def test_a_stream_of_unknown_length_goes_into_one_file(succeeds, folder, name):
    save_pictures("f_{}.png")
    succeeds("apply", "f_#.png", "rate=250", "-o", f"new/{name}")
    image = sitk.ReadImage(f"new/{name}")
    np.testing.assert_array_equal(sitk.GetArrayFromImage(image)[:, 0], FRAMES)
    assert image.GetSpacing()[3] == pytest.approx(1 / 250)
    assert [path.name for path in (folder / "new").iterdir()] == [name]


def test_a_live_stream_is_gathered_and_joined_in_one_pass(succeeds, flow):
    save_pictures("f_{}.png")
    pipeline = flow(
        "live = read path=f_%d.png rate=1000",
        "baseline = reduce-frames live first=1 last=3",
        'doubled = math baseline expr="a * 2"',
        'change = math live doubled expr="a - b"',
        "spread = reduce-frames live method=std",
        "last = frame live index=-1",
        "write change path=change.nii",
        "write live path=all.nii",
        "write spread path=spread.nii",
        "write last path=last.png",
    )
    succeeds("run", pipeline)
    expected = FRAMES[3:] - 2 * FRAMES[1:4].mean(0)
    np.testing.assert_allclose(stack("change.nii"), expected, atol=1e-4)
    np.testing.assert_array_equal(stack("all.nii"), FRAMES)
    np.testing.assert_allclose(load("spread.nii").T, FRAMES.std(0, ddof=1), 1e-6)
    np.testing.assert_array_equal(Image.open("last.png"), FRAMES[-1])


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_ends_a_live_stream_and_keeps_the_outputs(
    program, flow, folder, interruption
):
    save_pictures("f_{}.png")
    pipeline = flow(
        "live = read path=f_%d.png rate=100 loop=true",
        "levels = stats live",
        "write levels path=levels.csv",
        "write live path=all.nii.gz",
        "write live path=each/%d.png",
    )
    command = ["env", "--default-signal", program, "run", pipeline]
    with subprocess.Popen(command) as process:
        while not (folder / "each/14.png").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(interruption)
    assert process.returncode == 0
    expected = FRAMES[np.arange(len(list((folder / "each").iterdir()))) % len(FRAMES)]
    np.testing.assert_array_equal(stack("all.nii.gz"), expected)
    means = [row["mean"] for row in rows(folder / "levels.csv")]
    np.testing.assert_allclose(means, expected.mean((1, 2)))


def test_an_interruption_does_not_cut_short_the_files_that_are_read_later(program, flow, folder):
    save_pictures("f_{}.png")
    slow_to_read = np.tile(FRAMES[:4], (1, 400, 280))
    save_pictures("large_{}.png", frames=slow_to_read)
    pipeline = flow(
        "live = read path=f_%d.png rate=100 loop=true",
        "write live path=each/%d.png",
        "stored = read path=large_%d.png",
        "most = reduce-frames stored method=max",
        "write most path=most.nii",
    )
    with subprocess.Popen(["env", "--default-signal", program, "run", pipeline]) as process:
        while not (folder / "each/1.png").exists() and process.poll() is None:
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 0
    np.testing.assert_array_equal(load("most.nii").T, slow_to_read.max(0))
