"""Every writer, with each of its writes failing or interrupted in turn."""

import errno
import itertools
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest

from faults.tools import ALLOCATIONS, WRITES, Driver, contents, essence, noise, restore, save

VOLUME, SLICE, FRAMES = (12, 11, 3), (12, 11), (12, 11, 2, 3)
IMAGE_FILES = [
    "a.nii",
    "a.nii.gz",
    "a.hdr",
    "a.nrrd",
    "a.nhdr",
    "a.mha",
    "a.mhd",
    "a.tif",
    "a.zarr",
    "series/",
]
FILE_SYSTEMS = {"local": {}, "plain": {"PLAIN_FILE_SYSTEM": "1"}}
FOLDERS = ("a.zarr", "series/")


def force_for(name):
    """DICOM takes a rewritten input for another source."""
    return "force=true" if name.endswith(("/", ".dcm")) else ""


def case(name, shape, keys="", source="read path=in.nii"):
    lines = [f"data = {source}", f"write data path=out/new/{name} {keys} {force_for(name)}"]
    return pytest.param(lines, shape, id=f"{name}-{len(shape)}D {keys} {source[17:]}".strip())


CASES = [
    *(case(name, VOLUME) for name in IMAGE_FILES),
    *(case(name, SLICE) for name in ("a.png", "a.jpg", "a.dcm")),
    *(case(name, FRAMES) for name in ("a.nii.gz", "a.zarr", "series/")),
    *(case(name, VOLUME, "encoding=gzip") for name in ("a.nhdr", "a.mhd", "a.tif")),
    case("a.nrrd", VOLUME, "encoding=text"),
    case("a.nii.gz", (*FRAMES, 2)),
    case("a.zarr", (1100, 600), "encoding=raw"),
    case("a.tif", (600, 300), "pyramid=true encoding=raw"),
]


def states(driver, shape):
    """What is written for two inputs, of which the older is the longer."""
    found = []
    for seed, size in enumerate([(*shape[:2], *(n + 1 for n in shape[2:])), shape]):
        save("in.nii", noise(size, seed))
        restore({})
        driver.succeed()
        found.append(contents())
    return found


def sweep_writes(driver, older, right):
    for before in ({}, older):
        # A failure of the renames that undo a commit has a test of its own.
        for answer in itertools.chain(
            driver.sweep("once", errno.ENOSPC, WRITES, before),
            driver.sweep("onward", errno.ENOSPC, WRITES.replace("rename", ""), before),
        ):
            if answer.status:
                assert "No space left" in answer.message, answer
                assert "out" in answer.message, answer
                assert contents() == before, answer
            else:
                assert essence(contents()) == essence(right), answer


@pytest.mark.parametrize("file_system", FILE_SYSTEMS)
@pytest.mark.parametrize(("lines", "shape"), CASES)
def test_each_write_of_an_image(program, lines, shape, file_system):
    with Driver(program, lines, **FILE_SYSTEMS[file_system]) as driver:
        sweep_writes(driver, *states(driver, shape))


@pytest.mark.parametrize("file_system", FILE_SYSTEMS)
@pytest.mark.parametrize("name", ["a.nii.gz", "a.nhdr", "a.tif", "a.zarr", "series/"])
def test_bytes_reach_the_disk_before_their_names_and_names_before_the_end(
    program, name, file_system
):
    save("in.nii", noise(VOLUME))
    lines = ["data = read path=in.nii", f"write data path=out/new/{name}"]
    log = Path("disk.log").absolute()
    with Driver(program, lines, DISK_LOG=str(log), **FILE_SYSTEMS[file_system]) as driver:
        for holders in ([".", "out", "out/new"], [f"out/new/{name}".rpartition("/")[0]]):
            log.write_text("")
            driver.succeed()
            before, *_, after = (part.split() for part in log.read_text().split("rename 0"))
            for path in Path("out/new").rglob("*"):
                assert str(path.stat().st_ino) in before or str(path) in holders, path
            for folder in holders:
                assert str(Path(folder).stat().st_ino) in after, folder


@pytest.mark.parametrize(("lines", "shape"), CASES)
def test_each_allocation_of_a_writer_and_its_reader(program, lines, shape):
    with Driver(program, lines) as driver:
        older, right = states(driver, shape)
        for answer in driver.sweep("onward", errno.ENOMEM, ALLOCATIONS, older):
            assert "no room" in answer.message or "enough memory" in answer.message, answer
            assert contents() == older, answer
    restore(right)
    Path("out").rename("written")
    path = lines[1].split()[2].replace("out/", "written/")
    with Driver(program, [f"data = read {path}", "write data path=out/back.nii"]) as driver:
        driver.succeed()
        right = contents()
        for answer in driver.sweep("once", errno.ENOMEM, ALLOCATIONS, {}):
            assert not answer.status or "memory" in answer.message, answer
            assert contents() == ({} if answer.status else right), answer


@pytest.mark.parametrize("name", ["a.stl", "a.ply", "a.obj", "a.vtk"])
def test_each_write_of_a_mesh(program, name):
    def save_triangle(height):
        corners = "".join(f"vertex {x} {y} {height}\n" for x, y in [(0, 0), (1, 0), (0, 1)])
        facet = f"facet normal 0 0 1\nouter loop\n{corners}endloop\nendfacet\n"
        Path("in.stl").write_text(f"solid a\n{facet}endsolid a\n")
        driver.succeed()
        return contents()

    with Driver(program, ["mesh = read path=in.stl", f"write mesh path=out/{name}"]) as driver:
        sweep_writes(driver, save_triangle(1), save_triangle(2))


@pytest.mark.parametrize("name", ["a.csv", "a.json"])
def test_each_write_of_a_table(program, name):
    lines = ["data = read path=in.nii", "table = stats data", f"write table path=out/{name}"]
    with Driver(program, lines) as driver:
        sweep_writes(driver, *states(driver, FRAMES))


def test_numbered_files_are_whole_up_to_the_one_that_failed(program):
    with Driver(program, ["data = read path=in.nii", "write data path=out/%d.mhd"]) as driver:
        older, right = states(driver, FRAMES)
        older = {path: older[path] for path in right}  # a further frame would refuse the write
        for answer in driver.sweep("once", errno.ENOSPC, WRITES, older):
            failed = int(answer.message.split("out/")[1][0]) if answer.status else len(right)
            done = {path: data for path, data in right.items() if path.stem < str(failed)}
            assert contents() == older | done, answer


def test_a_live_stream_is_kept_as_far_as_it_came_or_not_at_all(program):
    save("in.nii", noise(FRAMES))
    lines = ["data = read path=in.nii rate=1000", "write data path=out/a.nhdr"]
    with Driver(program, lines) as driver:
        driver.succeed()
        right = contents()
        for answer in driver.sweep("once", errno.ENOSPC, WRITES, {}):
            assert "No space left" in answer.message or contents() == right, answer
            if contents():
                voxels, header = Path("out/a.raw").read_bytes(), Path("out/a.nhdr").read_text()
                assert contents().keys() == right.keys(), answer
                assert right[Path("out/a.raw")].startswith(voxels), answer
                sizes = header.split("sizes:")[1].splitlines()[0].split()
                assert np.prod(list(map(int, sizes))) == len(voxels), answer


def test_an_older_file_that_cannot_be_put_back_is_named(program):
    with Driver(program, ["data = read path=in.nii", "write data path=out/a.mhd"]) as driver:
        older, _ = states(driver, VOLUME)
        for answer in driver.sweep("onward", errno.EIO, "rename", older):
            now = contents()
            assert sorted(filter(None, now.values())) == sorted(filter(None, older.values()))
            assert all(path.name in answer.message for path in now.keys() - older.keys()), answer


def interrupted_runs(program, name, number, file_system):
    """Yields the call that the signal came before, and what `out` held, holds and should hold."""
    lines = ["data = read path=in.nii", f"write data path=out/{name} {force_for(name)}"]
    with Driver(program, lines) as driver:
        older, right = states(driver, VOLUME)
    command = ["env", "--default-signal", program, "apply", "in.nii", "-o", f"out/{name}", "-q"]
    command += ["--force"] if force_for(name) else []
    env = os.environ | FILE_SYSTEMS[file_system]
    preloaded = [env.get("LD_PRELOAD", ""), str(program.parent / "tests/faults/shim.so")]
    env["LD_PRELOAD"] = " ".join(preloaded)
    env["ASAN_OPTIONS"] = f"{env.get('ASAN_OPTIONS', '')}:verify_asan_link_order=0"
    for before, call in itertools.product(({}, older), WRITES.split()):
        for nth in itertools.count(1):
            restore(before)
            order = {"FAULT": f"signal {number} {nth} {call}"}
            status = subprocess.run(command, env=env | order, timeout=600, check=False).returncode
            if status == 0:
                assert nth > 1 or call != "pwrite"
                break
            assert status == -number
            yield call, essence(before), essence(contents()), essence(right)


@pytest.mark.parametrize(
    ("number", "file_system"),
    [(signal.SIGINT, "local"), (signal.SIGTERM, "plain"), (signal.SIGHUP, "local")],
)
@pytest.mark.parametrize("name", ["a.nii.gz", "a.mhd", *FOLDERS])
def test_a_signal_leaves_no_draft(program, name, number, file_system):
    for call, before, now, right in interrupted_runs(program, name, number, file_system):
        assert now in (before, right), call


@pytest.mark.parametrize("name", ["a.nii.gz", "a.mhd"])
def test_a_kill_leaves_no_draft_of_a_file_and_no_header_with_other_voxels(program, name):
    for call, before, now, right in interrupted_runs(program, name, signal.SIGKILL, "local"):
        assert now == before or call not in ("open", "pwrite")
        shown = {path: data for path, data in now.items() if data and path.name[0] != "."}
        if Path("out", name) in shown:
            assert shown | {Path("out"): None} in (before, right), call


@pytest.mark.parametrize("name", FOLDERS)
def test_the_next_run_removes_the_folder_that_a_kill_has_left(program, succeeds, name):
    for call, before, now, right in interrupted_runs(program, name, signal.SIGKILL, "local"):
        if name == "series/" and before and call == "rename":
            continue  # its files are being renamed one by one
        shown = {path: data for path, data in now.items() if "/.voxflow-" not in str(path)}
        assert shown in (before, right, {Path("out"): None}), call
        succeeds("apply", "in.nii", "write", *force_for(name).split(), "-o", f"out/{name}")
        assert essence(contents()) == right, call
