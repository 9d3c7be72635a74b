"""Writing over the input."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from cli.files import load
from faults.tools import contents, noise, save

VOLUME = noise((40, 30, 20))
FRAMES = noise((12, 11, 3, 4))
NAMES = ["a.nii", "a.nii.gz", "a.hdr", "a.nrrd", "a.nhdr", "a.mha", "a.mhd", "a.zarr", "series/"]
STREAMED = ("--memory", "60K")


@pytest.fixture
def run_flow(voxflow):
    def run(lines, *flags, status=0):
        Path("test.flow").write_text("\n".join(lines))
        result = voxflow("run", "test.flow", *flags)
        assert result.returncode == status, result.stderr
        return result.stderr

    return run


@pytest.fixture
def store(succeeds):
    def write(name, voxels):
        save("source.nii", voxels)
        succeeds("apply", "source.nii", "-o", name)

    return write


@pytest.fixture
def read(succeeds):
    def voxels(name):
        succeeds("apply", name, "-o", "as-read.nii")
        return load("as-read.nii")

    return voxels


def doubling(source, target):
    """Another node reads the input after the write."""
    return [
        f"data = read path={source}",
        "twice = math data expr=a*2 type=int16",
        f"write twice path={target}",
        f"again = read path={source}",
        "write again path=before.nii",
    ]


@pytest.mark.parametrize(
    ("voxels", "flags"),
    [(VOLUME, ()), (VOLUME, STREAMED), (FRAMES, ())],
    ids=["whole", "streamed", "4D"],
)
@pytest.mark.parametrize("name", NAMES)
def test_all_nodes_see_the_older_voxels(run_flow, store, read, name, voxels, flags):
    if flags and name == "series/":
        flags = ("--memory", "100K")  # DICOM is read and written whole
    store(name, voxels)
    run_flow(doubling(name, name), *flags)
    np.testing.assert_array_equal(load("before.nii"), voxels)
    np.testing.assert_array_equal(read(name), 2 * voxels.astype(int))


@pytest.mark.parametrize("name", ["a.zarr", "series/", "a.mhd"])
def test_a_second_pass_over_the_frames(run_flow, store, name):
    store(name, FRAMES)
    lines = ["most = reduce-frames data method=max", "less = math most data expr=a-b"]
    run_flow([*doubling(name, name)[:3], *lines, "write less path=less.nii"])
    np.testing.assert_array_equal(load("less.nii"), FRAMES.max(3, keepdims=True) - FRAMES)


@pytest.mark.parametrize("name", ["a.zarr", "series/", "a.nii"])
def test_two_inputs_trade_places(run_flow, store, read, name):
    store(f"one/{name}", VOLUME)
    store(f"two/{name}", VOLUME + 1)
    reads = [f"one = read path=one/{name}", f"two = read path=two/{name}"]
    force = f"force={str(name == 'series/').lower()}"  # each replaces another source's series
    run_flow([*reads, f"write one path=two/{name} {force}", f"write two path=one/{name} {force}"])
    np.testing.assert_array_equal(read(f"one/{name}"), VOLUME + 1)
    np.testing.assert_array_equal(read(f"two/{name}"), VOLUME)


@pytest.mark.parametrize("name", ["a.zarr", "series/", "a.nii"])
def test_a_run_that_fails_later_leaves_its_input(run_flow, store, name):
    store(f"out/{name}", VOLUME)
    before = contents()
    Path("before.nii").mkdir()
    assert "before.nii" in run_flow(doubling(f"out/{name}", f"out/{name}"), status=1)
    assert contents() == before


@pytest.mark.parametrize("name", ["a.zarr", "series/", "a.mhd"])
def test_through_a_link_to_its_folder(run_flow, store, read, name):
    store(f"real/{name}", VOLUME)
    Path("link").symlink_to("real")
    run_flow(doubling(f"link/{name}", f"real/{name}"))
    np.testing.assert_array_equal(load("before.nii"), VOLUME)
    np.testing.assert_array_equal(read(f"link/{name}"), 2 * VOLUME.astype(int))


@pytest.mark.parametrize(
    ("suffix", "link"), [("nii", "symlink_to"), ("nii", "hardlink_to"), ("zarr", "symlink_to")]
)
def test_a_link_is_replaced_and_its_target_stays(run_flow, store, read, suffix, link):
    store(f"real.{suffix}", VOLUME)
    getattr(Path(f"link.{suffix}"), link)(f"real.{suffix}")
    run_flow(doubling(f"link.{suffix}", f"link.{suffix}"))
    np.testing.assert_array_equal(load("before.nii"), VOLUME)
    np.testing.assert_array_equal(read(f"real.{suffix}"), VOLUME)
    np.testing.assert_array_equal(read(f"link.{suffix}"), 2 * VOLUME.astype(int))
    assert not list(Path().glob(".voxflow-*"))


@pytest.mark.parametrize(("first", "second"), [("a.mhd", "a.nhdr"), ("a.nhdr", "a.mhd")])
def test_one_kind_of_header_spares_the_voxels_of_the_other(run_flow, store, read, first, second):
    store(first, VOLUME)
    run_flow(doubling(first, second))
    np.testing.assert_array_equal(read(first), VOLUME)
    np.testing.assert_array_equal(read(second), 2 * VOLUME.astype(int))


def test_a_mesh(run_flow):
    corners = "vertex 0 0 0\nvertex 1 0 0\nvertex 0 {} 0\n"
    facet = f"solid a\nfacet normal 0 0 1\nouter loop\n{corners}endloop\nendfacet\nendsolid a\n"
    for height, name in enumerate(["a.stl", "b.stl"], 1):
        Path(name).write_text(facet.format(height))
    reads = ["a = read path=a.stl", "b = read path=b.stl"]
    run_flow([*reads, "write a path=b.stl", "write b path=a.stl"])
    for height, name in enumerate(["b.stl", "a.stl"], 1):
        assert np.fromfile(name, np.float32, 12, offset=84)[10] == height


def test_numbered_files_can_be_gone_through_once(run_flow, store, read):
    store("out/%d.nii", FRAMES)
    shutil.copytree("out", "copy")
    run_flow(doubling("out/%d.nii", "out/%d.nii")[:3])
    np.testing.assert_array_equal(read("out/%d.nii"), 2 * FRAMES.astype(int))
    lines = ["most = reduce-frames data method=max", "less = math most data expr=a-b"]
    flow = [*doubling("copy/%d.nii", "copy/%d.nii")[:3], *lines, "write less path=less.nii"]
    assert "copy/0.nii has been replaced" in run_flow(flow, status=1)
