"""What users see when the work does not fit."""

import gzip
import re

import numpy as np
import pytest
from scipy import ndimage

from cli.files import SPACING, load, rows, save
from tiling.results import AS_GPU, TWO_DEVICES, assert_same_results, blobs, tiles_of

SCAN = blobs((64, 70, 90))
LINES = [
    "scan = read path=scan.nii.gz",
    "soft = gaussian scan sigma=1.5",
    "bright = threshold scan lower=110",
    "parts = components bright",
    "filled = fill-holes bright",
    "depth = distance bright",
    "sizes = stats scan parts",
    "write soft path=$out/soft.nii",
    "write parts path=$out/parts.nii.gz",
    "write filled path=$out/filled.nii",
    "write depth path=$out/close.nii",
    "write sizes path=$out/sizes.csv",
]


@pytest.fixture(autouse=True)
def scan(folder):
    save("scan.nii.gz", SCAN)


def assert_as_scipy(out):
    sigmas = 1.5 / np.array(SPACING)
    soft = ndimage.gaussian_filter(SCAN.astype(float), sigmas, mode="nearest")
    np.testing.assert_allclose(load(out / "soft.nii"), soft, atol=1e-5 * np.ptp(soft))
    bright = SCAN >= 110
    labels, count = ndimage.label(bright.T)
    sizes = np.bincount(labels.ravel())[1:]
    ranks = np.zeros(count + 1, int)
    ranks[1 + np.argsort(-sizes, kind="stable")] = 1 + np.arange(count)
    parts = ranks[labels].T
    np.testing.assert_array_equal(load(out / "parts.nii.gz"), parts)
    np.testing.assert_array_equal(load(out / "filled.nii"), ndimage.binary_fill_holes(bright))
    depth = ndimage.distance_transform_edt(bright, SPACING)
    np.testing.assert_allclose(load(out / "close.nii"), depth, rtol=1e-6)
    means = ndimage.mean(SCAN.astype(float), parts, 1 + np.arange(count))
    np.testing.assert_allclose([row["mean"] for row in rows(out / "sizes.csv")], means, rtol=1e-9)


@pytest.mark.parametrize("env", [{}, AS_GPU], ids=["cpu", "gpu"])
@pytest.mark.parametrize("flag", ["--memory", "--device-memory"])
def test_a_small_budget_gives_what_scipy_does(run_flow, folder, flag, env):
    assert tiles_of("soft", run_flow(LINES, "out", flag, "1M", env=env)) > 1
    assert_as_scipy(folder / "out")
    assert not list(folder.glob("voxflow-*"))


def test_a_failed_allocation_is_tried_again_smaller(run_flow, folder, program):
    small = {"LD_PRELOAD": program.parent / "tests/small_device.so", "LARGEST_BUFFER": 400_000}
    assert tiles_of("soft", run_flow(LINES, "out", env=AS_GPU | small)) > 1
    assert_as_scipy(folder / "out")


def test_two_devices_share_the_tiles_and_agree_with_one(run_flow):
    save("scan.nii.gz", blobs((100, 110, 160)))
    run_flow(LINES, "one", "--device", "cpu")
    profile = run_flow(LINES, "two", "--device", "all,cpu", env=TWO_DEVICES)
    assert re.search(r"^soft .* \+ ", profile, re.MULTILINE), profile
    assert_same_results("one", "two")


def test_check_prints_the_plan(voxflow, folder):
    (folder / "test.flow").write_text("\n".join(["param out = out", *LINES]))
    assert "in tiles" not in voxflow("check", "test.flow").stdout
    plan = voxflow("check", "test.flow", "--memory", "1M").stdout
    ways = {line.split()[0]: line for line in plan.splitlines()}
    assert ways["scan"].endswith("in slabs")
    assert ways["soft"].endswith("in tiles")
    assert ways["parts"].endswith("in slabs")
    assert f"{SCAN.nbytes / 2**20:.1f} MiB" in ways["scan"]


UNTILED = [
    "scan = read path=scan.nii.gz",
    "write scan path=$out/first.nii",
    "even = clahe scan",
    "write even path=$out/even.nii",
]


def test_what_cannot_be_tiled_moves_to_the_cpu_with_a_note(run_flow):
    said = run_flow(UNTILED, "moved", "--device-memory", "2M", env=AS_GPU)
    assert re.search(r"even: it needs [\d.]+ MiB, more than it has on .*, so it runs on", said)
    run_flow(UNTILED, "whole")
    assert_same_results("whole", "moved")


@pytest.mark.parametrize("command", ["check", "run"])
@pytest.mark.parametrize("flag", ["--memory", "--device-memory"])
def test_what_fits_nowhere_is_refused_before_any_work(voxflow, folder, command, flag):
    (folder / "test.flow").write_text("\n".join(["param out = out", *UNTILED]))
    result = voxflow(command, "test.flow", flag, "2M", "--device", "cpu")
    assert result.returncode == 1
    assert re.search(r"even.*needs [\d.]+ MiB of .*memory, but the limit is 2.0 MiB", result.stderr)
    assert not (folder / "out").exists()


def test_a_missing_folder_for_temporary_files_is_named(voxflow, folder):
    words = ["threshold", "lower=110", "components", "-o", "out.nii", "--memory", "1M"]
    result = voxflow("apply", "scan.nii.gz", *words, env={"TMPDIR": "nowhere"})
    assert result.returncode == 1
    assert "nowhere: No such file or directory; TMPDIR" in result.stderr
    assert not (folder / "out.nii").exists()


def test_each_frame_of_a_4d_file_goes_in_tiles(run_flow):
    save("scan.nii.gz", np.stack([SCAN, SCAN[::-1], SCAN[:, ::-1]], axis=-1))
    run_flow(LINES, "whole")
    run_flow(LINES, "tiled", "--memory", "1M")
    assert_same_results("whole", "tiled")


def test_a_slice_larger_than_the_budget_goes_in_boxes(run_flow):
    save("scan.nii.gz", blobs((400, 350, 12)))
    lines = [*LINES[:2], "write soft path=$out/soft.nii.gz"]
    run_flow(lines, "whole")
    run_flow(lines, "tiled", "--memory", "500K")
    assert_same_results("whole", "tiled")


@pytest.mark.parametrize("words", ["crop start=0 size=9", "gaussian sigma=1 slice index=3"])
def test_a_damaged_gzip_is_noticed_where_no_tile_needs_its_end(voxflow, folder, words):
    save("scan.nii", SCAN)
    packed = bytearray(gzip.compress((folder / "scan.nii").read_bytes(), compresslevel=0))
    packed[1000] ^= 0x40
    (folder / "scan.nii.gz").write_bytes(packed)
    result = voxflow("apply", "scan.nii.gz", *words.split(), "-o", "out.nii", "--memory", "1M")
    assert result.returncode == 1
    assert "scan.nii.gz: the compressed data are damaged" in result.stderr
    assert not (folder / "out.nii").exists()


def test_a_very_long_chain_does_not_overflow_the_stack(run_flow):
    save("scan.nii", SCAN[:48, :48, :48])
    lines = ["n0 = read path=scan.nii", *(f"n{i + 1} = flip n{i} axis=x" for i in range(1501))]
    run_flow([*lines, "write n1501 path=$out/flipped.nii"], "out", "--memory", "1M")
    np.testing.assert_array_equal(load("out/flipped.nii"), SCAN[47::-1, :48, :48])


THICK = [
    "scan = read path=scan.nii.gz",
    "write scan path=$out/first.nii",
    "parts = components scan",
    "write parts path=$out/parts.nii",
]


@pytest.mark.parametrize("command", ["check", "run"])
def test_a_slab_that_fits_nowhere_is_refused_before_any_work(voxflow, folder, command):
    save("scan.nii.gz", blobs((300, 300, 4)))
    (folder / "test.flow").write_text("\n".join(["param out = out", *THICK]))
    result = voxflow(command, "test.flow", "--memory", "1M")
    assert result.returncode == 1
    assert re.search(r"parts.*thinnest slab needs [\d.]+ MiB", result.stderr)
    assert not (folder / "out").exists()


def test_a_slab_too_large_for_a_gpu_moves_to_the_cpu(run_flow):
    save("scan.nii.gz", blobs((300, 300, 4)))
    assert "so it runs on" in run_flow(THICK, "out", "--device-memory", "1M", env=AS_GPU)
    np.testing.assert_array_equal(load("out/parts.nii"), 1)


def test_a_crop_computes_only_what_it_keeps(run_flow):
    lines = [*LINES[:2], "corner = crop soft start=0 size=4", "write corner path=$out/corner.nii"]
    assert tiles_of("soft", run_flow(lines, "out", "--device-memory", "1M")) == 1


def test_tiles_stay_thick_beside_a_wide_mapped_halo(run_flow):
    lines = [LINES[0], "wide = pad scan margin=12vox edge=mirror", "write wide path=$out/wide.nii"]
    assert (
        tiles_of("wide", run_flow(lines, "out", "--device-memory", "1100K", "--device", "cpu"))
        < 500
    )
    np.testing.assert_array_equal(load("out/wide.nii"), np.pad(SCAN, 12, "reflect"))
