"""Writing OME-Zarr, held against Python's zarr and the models of the OME community."""

import json

import nibabel
import numpy as np
import pytest
import zarr
from ome_zarr_models.v04 import Image, ImageLabel

from caps import cap_files
from image_files import (
    AXIS_ORIENTATIONS,
    OBLIQUE,
    RAS_TO_LPS,
    TYPES,
    Picture,
    noise,
    placement,
    write_with_itk,
)
from zarr_tools import read_levels

UPRIGHT = placement(np.eye(3), (1, 1.25, 1.125))


def source(files, voxels, matrix=UPRIGHT, **options):
    return write_with_itk(Picture(voxels, matrix), files / "in.nrrd", **options)


def blocks(voxels, halved):
    """The voxels under each one of the next level along a last axis, with NaN outside."""
    ends = [(0, size % step) for size, step in zip(voxels.shape, halved, strict=True)]
    padded = np.pad(voxels.astype(np.longdouble), ends, constant_values=np.nan)
    views = [
        padded[tuple(slice(at, None, step) for at, step in zip(corner, halved, strict=True))]
        for corner in np.ndindex(*halved)
    ]
    return np.stack(views, axis=-1)


def mean(voxels, halved):
    means = np.nanmean(blocks(voxels, halved), axis=-1)
    return (means if voxels.dtype.kind == "f" else np.rint(means)).astype(voxels.dtype)


def commonest(voxels, halved):
    candidates = blocks(voxels, halved)
    votes = (candidates[..., None] == candidates[..., None, :]).sum(axis=-1)
    winners = np.take_along_axis(candidates, votes.argmax(axis=-1)[..., None], axis=-1)
    return winners[..., 0].astype(voxels.dtype)


def contents(folder):
    return {p.relative_to(folder): p.read_bytes() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("dtype", TYPES)
def test_types(files, dtype):
    voxels = noise((67, 65, 71), dtype)
    if voxels.dtype.kind != "f" and voxels.itemsize == 8:
        voxels >>= 3  # so that the reference's sums are exact
    path = files.convert(source(files, voxels), "a.ome.zarr")
    assert files.warnings == ""
    fine, coarse = read_levels(path)
    fine.assert_equals(Picture(voxels, UPRIGHT))
    if voxels.dtype.kind == "f":
        np.testing.assert_allclose(coarse.voxels, mean(voxels, (2, 2, 2)), rtol=1e-7)
    else:
        np.testing.assert_array_equal(coarse.voxels, mean(voxels, (2, 2, 2)))


@pytest.mark.parametrize("labels", [False, True])
@pytest.mark.parametrize(
    ("shape", "spacing", "halvings"),
    [
        ((131, 141, 197), (1, 1, 1), [(2, 2, 2)] * 2),
        ((70, 257, 263), (0.5, 0.5, 2), [(1, 2, 2), (1, 2, 2), (2, 2, 2)]),
        ((300, 3, 1100), (4, 1, 1), [(2, 2, 1)] * 2),
        ((1, 1031, 1543), (1, 1, 0.1), [(1, 2, 2)] * 2),
    ],
)
def test_levels_whole_and_in_parts(files, shape, spacing, halvings, labels):
    voxels = noise(shape, "uint8") // 64 * 50 if labels else noise(shape, "uint8")
    voxels[:, :, :130] = 0
    matrix = placement(np.eye(3), spacing)
    keys = [source(files, voxels, matrix), f"labels={labels}".lower()]
    levels = read_levels(files.convert(keys[0], "whole.zarr", keys[1]))
    assert len(levels) == len(halvings) + 1
    levels[0].assert_equals(Picture(voxels, matrix))
    for level, halved in zip(levels[1:], halvings, strict=True):
        voxels = (commonest if labels else mean)(voxels, halved)
        steps = np.array(halved[::-1])
        matrix = matrix @ placement(np.eye(3), steps, (steps - 1) / 2)
        level.assert_equals(Picture(voxels, matrix))
    for memory in ("1M", "3M"):
        parts = files.convert(keys[0], "parts.zarr", keys[1], f"--memory={memory}")
        assert contents(parts) == contents(files / "whole.zarr")
    (ImageLabel if labels else Image).from_zarr(zarr.open_group(parts, mode="r"))
    assert files.info(parts)["labels"] == labels


@pytest.mark.parametrize("encoding", ["auto", "raw", "gzip"])
def test_frames_and_components(files, encoding):
    voxels = noise((2, 66, 70, 75, 3))
    image = nibabel.Nifti1Image(voxels.transpose(3, 2, 1, 0, 4), RAS_TO_LPS @ UPRIGHT)
    image.header["pixdim"][4] = 0.25
    image.to_filename(files / "in.nii")
    path = files.convert("in.nii", "a.zarr/", "write", f"encoding={encoding}", "--memory=2M")
    fine, coarse = read_levels(path)
    fine.assert_equals(Picture(voxels, UPRIGHT))
    np.testing.assert_array_equal(coarse.voxels, mean(voxels, (1, 2, 2, 2, 1)))
    (multiscale,) = Image.from_zarr(zarr.open_group(path, mode="r")).attributes.multiscales
    assert [axis.name for axis in multiscale.axes] == list("tczyx")
    assert [axis.unit for axis in multiscale.axes] == ["second", None, *["millimeter"] * 3]
    assert multiscale.datasets[1].coordinateTransformations[0].scale[0] == 0.25
    files.read(path).assert_equals(fine)


def test_a_colour_picture(files):
    voxels = noise((50, 60, 3), "uint8")
    matrix = placement(np.eye(3), (0.5, 2, 1), (3, 4, 0))
    path = files.convert(source(files, voxels, matrix, vector=True), "a.zarr")
    (level,) = read_levels(path)
    level.assert_equals(Picture(voxels, matrix))
    assert files.info(path)["size"] == [60, 50]


@pytest.mark.parametrize("direction", [OBLIQUE, *AXIS_ORIENTATIONS[1::7]])
def test_every_level_keeps_the_direction(files, direction):
    picture = Picture(noise((64, 66, 68)), placement(direction, (1, 1.25, 1.125)))
    path = files.convert(source(files, picture.voxels, picture.matrix), "a.zarr")
    assert "other programs will show this image turned" in files.warnings
    files.read(path).assert_equals(picture)
    matrix = picture.matrix @ placement(np.eye(3), 2, 0.5)
    files.read(path, "level=1").assert_equals(Picture(mean(picture.voxels, (2, 2, 2)), matrix))


def test_an_earlier_zarr_is_replaced_whole_even_by_itself(files):
    path = files.convert(source(files, noise((70, 70, 70))), "a.zarr")
    (files / "kept").mkdir()
    (files / "kept/notes.txt").write_text("mine")
    (path / "link").symlink_to(files / "kept")
    files.convert("a.zarr", "a.zarr", "level=1", "--memory=40K", "--force")
    (level,) = read_levels(path)
    np.testing.assert_array_equal(level.voxels, mean(noise((70, 70, 70)), (2, 2, 2)))
    assert sorted(p.name for p in path.iterdir()) == [".zattrs", ".zgroup", "0"]
    assert sorted(p.name for p in files.folder.iterdir()) == ["a.zarr", "in.nrrd", "kept"]
    assert (files / "kept/notes.txt").exists()


def test_no_level_blends_labels_that_are_not_marked(files):
    blocks = np.random.default_rng(0).choice([0, 10, 40, 90], (10, 10, 10))
    voxels = np.kron(blocks, np.ones((7, 7, 7))).astype(np.uint8)
    levels = read_levels(files.convert(source(files, voxels), "a.zarr", "--quiet"))
    assert [set(np.unique(level.voxels)) for level in levels] == [{0, 10, 40, 90}] * 2
    assert not files.info("a.zarr")["labels"]


def add_label_image(files, path):
    files.convert("in.nrrd", path / "labels/nuclei.zarr", "labels=true")
    return "'labels'"


def add_notes(_, path):
    (path / "notes.txt").write_text("mine")
    return "'notes.txt'"


def add_notes_among_chunks(_, path):
    (path / "0/0/notes.txt").write_text("mine")
    return "'notes.txt'"


def add_numbered_folder(_, path):
    (path / "2024").mkdir()
    return "'2024'"


def name_the_channels(_, path):
    attributes = json.loads((path / ".zattrs").read_text())
    (path / ".zattrs").write_text(json.dumps(attributes | {"omero": {"channels": ["DAPI"]}}))
    return "'omero'"


def annotate_a_level(_, path):
    (path / "0/.zattrs").write_text('{"checked": true}')
    return "'checked'"


def change_multiscales(path, change):
    attributes = json.loads((path / ".zattrs").read_text())
    change(attributes["multiscales"])
    (path / ".zattrs").write_text(json.dumps(attributes))


def name_the_image(_, path):
    change_multiscales(path, lambda images: images[0].update(name="left kidney"))
    return "'name'"


def annotate_the_image(_, path):
    change_multiscales(path, lambda images: images[0].update(metadata={"checked": True}))
    return "'metadata'"


def add_second_image(_, path):
    change_multiscales(path, lambda images: images.append(images[0]))
    return "'multiscales'"


ADDITIONS = [
    name_the_image,
    annotate_the_image,
    add_second_image,
    add_label_image,
    add_notes,
    add_notes_among_chunks,
    add_numbered_folder,
    name_the_channels,
    annotate_a_level,
]


@pytest.mark.parametrize("add", ADDITIONS)
def test_what_was_added_to_a_zarr_is_lost_only_by_force(files, add):
    def contents():
        return {p: p.is_dir() or p.read_bytes() for p in path.rglob("*")}

    path = files.convert(source(files, noise((4, 5, 6))), "a.zarr")
    (path / ".DS_Store").touch()
    files.convert("in.nrrd", "a.zarr")
    plain = contents()
    name = add(files, path)
    added = contents()
    message = files.refuse("apply", "in.nrrd", "-o", "a.zarr")
    assert name in message
    assert "--force" in message
    assert contents() == added
    files.convert("in.nrrd", "a.zarr", "write", "force=true")
    assert contents() == plain


@pytest.mark.parametrize("name", ["a.zarr", "a.zarr/notes.txt"])
def test_nothing_else_is_replaced(files, name):
    (files / name).parent.mkdir(exist_ok=True)
    (files / name).write_text("mine")
    message = files.refuse("apply", source(files, noise((4, 5, 6))), "-o", "a.zarr", "--force")
    assert "only a Zarr folder is replaced" in message


def test_a_full_disk_leaves_the_earlier_zarr(files):
    files.convert(source(files, noise((4, 5, 6))), "a.zarr")
    source(files, noise((70, 70, 70)))
    message = files.refuse("apply", "in.nrrd", "-o", "a.zarr", preexec_fn=cap_files(100_000))
    assert "cannot write a.zarr" in message
