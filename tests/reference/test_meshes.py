"""What meshes promise beyond VTK's. Like the suite, this needs only NumPy and SciPy."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage, sparse

from reference.cases.meshes import MIRRORED
from reference.grids import EVERY_GRID, OBLIQUE, PLAIN
from reference.samples import blobs, constant, noise, speckle
from reference.surfaces import check_closed, signed_volume
from voxflow import Error
from voxflow_testing import Device, Grid, Pipeline, Surface, Volume

BOX_FACES = ((0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5))


@pytest.fixture(params=["own", "gpu"])
def flow(request, monkeypatch):
    """Makes a pipeline of those lines over the image `a`, under each schedule."""
    monkeypatch.delenv("VOXFLOW_SCHEDULE", raising=False)
    if request.param == "gpu":
        monkeypatch.setenv("VOXFLOW_SCHEDULE", "gpu")

    def make(a, *lines):
        pipeline = Pipeline("\n".join(lines), device=str(Device().index))
        pipeline.set_image("a", a if isinstance(a, Volume) else a.make("a"))
        return pipeline

    return make


@pytest.fixture
def box(tmp_path):
    """Gives the line that reads a box with those corners, and only those faces."""

    def write(low, high, faces=BOX_FACES):
        corners = [[(low, high)[i >> k & 1][k] for k in range(3)] for i in range(8)]
        lines = ["# vtk DataFile Version 3.0", "box", "ASCII", "DATASET POLYDATA", "POINTS 8 float"]
        lines += [" ".join(map(str, corner)) for corner in corners]
        lines += [f"POLYGONS {len(faces)} {5 * len(faces)}"]
        lines += [" ".join(map(str, (4, *face))) for face in faces]
        (tmp_path / "box.vtk").write_text("\n".join(lines))
        return f'mesh = read path="{tmp_path}/box.vtk"'

    return write


def shell_volumes(surface):
    edges = (surface.triangles.ravel(), np.roll(surface.triangles, 1, axis=1).ravel())
    count, shells = sparse.csgraph.connected_components(
        sparse.coo_array((np.ones(len(edges[0])), edges)), directed=False
    )
    owners = shells[surface.triangles[:, 0]]
    parts = (Surface(surface.vertices, surface.triangles[owners == i]) for i in range(count))
    return np.array([signed_volume(part) for part in parts])


@pytest.mark.parametrize("axis", range(3))
def test_every_pair_of_cubes_is_watertight(flow, axis):
    pairs = (np.arange(4096)[:, None] >> np.arange(12) & 1).reshape(64, 64, 3, 2, 2)
    apart = np.pad(pairs, ((0, 0), (0, 0), (0, 0), (0, 1), (0, 1))).transpose(2, 0, 3, 1, 4)
    voxels = np.moveaxis(apart.reshape(3, 192, 192), 0, axis).astype(np.uint8)
    pipeline = flow(Volume(voxels, Grid(voxels.shape[::-1])), "mesh = surface a")
    check_closed(pipeline.mesh("mesh").surface())


@pytest.mark.parametrize("grid", [OBLIQUE, MIRRORED])
def test_each_face_connected_piece_has_one_outward_shell(flow, grid):
    mask = speckle(grid, 0.35).make("a")
    volumes = shell_volumes(flow(mask, "mesh = surface a").mesh("mesh").surface())
    assert np.sum(volumes > 0) == ndimage.label(mask.voxels)[1]


def test_a_mask_comes_back_from_its_surface(flow):
    for grid in [*EVERY_GRID, MIRRORED]:
        mask = speckle(grid, 0.5).make("a")
        pipeline = flow(mask, "mesh = surface a", "back = mesh-to-mask mesh a")
        assert np.array_equal(pipeline.image("back").volume().voxels, mask.voxels), grid


@pytest.mark.parametrize(
    "sample",
    [
        noise(OBLIQUE, "int16", (0, 4)),
        noise(OBLIQUE, between=(0, 4)).sprinkled(np.nan, np.inf, -np.inf),
    ],
    ids=["at the level", "not finite"],
)
def test_awkward_values_keep_vertices_apart(flow, sample):
    image = sample.make("a")
    pipeline = flow(image, "mesh = surface a level=2", "back = mesh-to-mask mesh a")
    surface = pipeline.mesh("mesh").surface()
    check_closed(surface)
    assert np.isfinite(surface.vertices).all()
    assert len(np.unique(surface.vertices, axis=0)) == len(surface.vertices)
    assert np.array_equal(pipeline.image("back").volume().voxels, image.voxels >= 2)


def test_runs_agree_to_the_bit(flow):
    lines = ["mesh = surface a level=1000", "smooth = smooth-mesh mesh", "size = mesh-stats smooth"]
    first, second = (flow(noise(OBLIQUE), *lines) for _ in range(2))
    one, other = first.mesh("smooth").surface(), second.mesh("smooth").surface()
    assert np.array_equal(one.vertices, other.vertices)
    assert np.array_equal(one.triangles, other.triangles)
    assert first.table("size") == second.table("size")


def test_an_empty_mesh_goes_through_every_filter(flow):
    pipeline = flow(
        constant(OBLIQUE, 0, "uint8"),
        *("mesh = surface a", "smooth = smooth-mesh mesh"),
        *("size = mesh-stats smooth", "back = mesh-to-mask smooth a"),
    )
    assert list(pipeline.table("size").values()) == [[0]] * 4
    assert not pipeline.image("back").volume().voxels.any()
    assert "the mesh is empty" in pipeline.warnings[0]


def test_smoothing_does_not_depend_on_the_origin(flow):
    mask = blobs(PLAIN).make("a")
    far = replace(mask, grid=replace(PLAIN, origin=(1000, 1000, 1000)))
    lines = ["mesh = surface a", "smooth = smooth-mesh mesh pass-band=0.001"]
    here, there = (flow(a, *lines).mesh("smooth").surface().vertices for a in (mask, far))
    np.testing.assert_allclose(there - 1000, here, atol=1e-3)  # 16 roundings at that distance


def test_a_box_through_voxel_centres_has_its_low_faces(flow, box):
    lines = [box((2, 3, 4), (32, 13, 14)), "mask = mesh-to-mask mesh a", "size = mesh-stats mesh"]
    pipeline = flow(blobs(PLAIN), *lines)
    expected = np.zeros(PLAIN.shape, np.uint8)
    expected[4:14, 3:13, 2:32] = 1
    assert np.array_equal(pipeline.image("mask").volume().voxels, expected)
    assert list(pipeline.table("size").values()) == [[8], [12], [1400], [3]]
    assert not pipeline.warnings


def test_a_mesh_may_enclose_the_whole_image(flow, box):
    pipeline = flow(blobs(OBLIQUE), box([-900] * 3, [900] * 3), "mask = mesh-to-mask mesh a")
    assert pipeline.image("mask").volume().voxels.all()
    assert not pipeline.warnings


def test_a_mesh_between_voxel_centres_gets_a_warning(flow, box):
    pipeline = flow(blobs(PLAIN), box([3.2] * 3, [3.8] * 3), "mask = mesh-to-mask mesh a")
    assert not pipeline.image("mask").volume().voxels.any()
    assert "encloses no voxel" in pipeline.warnings[0]


def test_a_mesh_that_misses_the_image_is_refused(flow, box):
    pipeline = flow(blobs(PLAIN), box((-30, 2, 2), (-20, 9, 9)), "mask = mesh-to-mask mesh a")
    with pytest.raises(Error, match="outside the image"):
        pipeline.image("mask")


@pytest.mark.parametrize("faces", [5, 4, 2], ids=["one hole", "a tube", "two plates"])
def test_a_mesh_whose_holes_matter_gives_no_mask(flow, box, faces):
    read = box((2, 3, 4), (32, 13, 14), BOX_FACES[:faces])
    with pytest.raises(Error, match="not closed"):
        flow(blobs(PLAIN), read, "mask = mesh-to-mask mesh a").image("mask")


def test_a_mesh_that_the_scan_cut_open_gives_its_mask(flow, box):
    read = box((2, 3, -1), (50, 13, 14), BOX_FACES[1:])
    expected = np.zeros(PLAIN.shape, np.uint8)
    expected[:14, 3:13, 2:] = 1
    mask = flow(blobs(PLAIN), read, "mask = mesh-to-mask mesh a").image("mask")
    assert np.array_equal(mask.volume().voxels, expected)


def test_a_mesh_too_large_for_exact_tests_is_refused(flow, box):
    pipeline = flow(blobs(PLAIN), box([0] * 3, [1e6] * 3), "mask = mesh-to-mask mesh a")
    with pytest.raises(Error, match="in mm"):
        pipeline.image("mask")


def test_an_open_mesh_has_no_volume_and_keeps_its_rim(flow, box):
    pipeline = flow(
        blobs(PLAIN),
        box((2, 3, 4), (32, 13, 14), BOX_FACES[:-1]),
        *("size = mesh-stats mesh", "smooth = smooth-mesh mesh"),
    )
    size = pipeline.table("size")
    assert size["area_mm2"] == [1300]
    assert np.isnan(size["volume_ml"][0])
    assert "not closed" in pipeline.warnings[0]
    before, after = (pipeline.mesh(name).surface().vertices for name in ("mesh", "smooth"))
    assert np.any(before != after, axis=1).tolist() == [True, False] * 4
