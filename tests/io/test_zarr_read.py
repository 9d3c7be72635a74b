"""Reading what Python's zarr wrote."""

import json

import numcodecs
import numpy as np
import pytest
import zarr
from zarr.codecs import (
    BloscCodec,
    BytesCodec,
    Crc32cCodec,
    GzipCodec,
    ShardingCodec,
    TransposeCodec,
    ZstdCodec,
)

from image_files import TYPES, Picture, noise, placement
from zarr_tools import axes, edit_json, transformations, write_ngff

SHAPE, CHUNKS = (13, 22, 31), (4, 8, 6)
V2 = {"zarr_format": 2}
LAYOUTS = {
    "v2 raw": V2 | {"compressors": None},
    "v2 zlib": V2 | {"compressors": numcodecs.Zlib()},
    "v2 gzip": V2 | {"compressors": numcodecs.GZip()},
    "v2 zstd": V2 | {"compressors": numcodecs.Zstd(checksum=True)},
    **{
        f"v2 blosc {name}": V2 | {"compressors": numcodecs.Blosc(name, shuffle=index % 3)}
        for index, name in enumerate(["lz4", "lz4hc", "zstd", "zlib", "blosclz"])
    },
    "v2 nested": V2 | {"chunk_key_encoding": {"name": "v2", "separator": "/"}},
    "v2 Fortran": V2 | {"order": "F"},
    "v3": {},
    "v3 raw": {"compressors": None},
    "v3 blosc": {"compressors": BloscCodec()},
    "v3 checked gzip": {"compressors": [GzipCodec(), Crc32cCodec()]},
    "v3 checked twice": {"compressors": [Crc32cCodec(), ZstdCodec(), Crc32cCodec()]},
    "v3 big-endian": {"serializer": BytesCodec(endian="big")},
    "v3 transposed": {"filters": [TransposeCodec(order=(1, 2, 0))]},
    "v3 transposed twice": {
        "filters": [TransposeCodec(order=(1, 2, 0)), TransposeCodec(order=(0, 2, 1))]
    },
    "v3 dots": {"chunk_key_encoding": {"name": "default", "separator": "."}},
    "v3 old keys": {"chunk_key_encoding": {"name": "v2", "separator": "."}},
    "v3 shards": {"shards": (8, 16, 18)},
    "v3 transposed shards": {"shards": (8, 16, 18), "filters": [TransposeCodec(order=(2, 0, 1))]},
    "v3 index first": {
        "chunks": (8, 16, 18),
        "compressors": None,
        "serializer": ShardingCodec(
            chunk_shape=CHUNKS, index_location="start", index_codecs=[BytesCodec()]
        ),
    },
}


def write_array(files, voxels, **layout):
    zarr.create_array(files / "a.zarr", data=voxels, **{"chunks": CHUNKS} | layout)
    return files / "a.zarr"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts_with_missing_chunks(files, layout):
    voxels = noise(SHAPE) >> 9
    voxels[:9, :17, :25] = 7
    path = write_array(files, voxels, fill_value=7, **LAYOUTS[layout])
    for memory in ("1G", "12K", "2K"):
        files.read(path, f"--memory={memory}").assert_equals(Picture(voxels, np.eye(4)))


@pytest.mark.parametrize("version", [2, 3])
@pytest.mark.parametrize("dtype", [*TYPES, ">f8", "bool"])
def test_types_and_extreme_fill_values(files, dtype, version):
    kind = np.dtype(dtype).kind
    voxels = noise(SHAPE) > 0 if kind == "b" else noise(SHAPE, dtype)
    fill = {"f": np.nan, "b": True}.get(kind) or np.iinfo(dtype).max
    voxels[:4] = fill
    read = files.read(write_array(files, voxels, fill_value=fill, zarr_format=version)).voxels
    assert read.dtype.name == ("uint8" if kind == "b" else voxels.dtype.name)
    np.testing.assert_array_equal(read, voxels)


def test_nested_chunks_that_the_metadata_does_not_mention(files):
    path = write_array(files, noise(SHAPE), **LAYOUTS["v2 nested"])
    edit_json(path / ".zarray", dimension_separator=None)
    np.testing.assert_array_equal(files.read(path).voxels, noise(SHAPE))


def test_stray_files_do_not_pass_for_nested_chunks(files):
    path = write_array(files, noise(SHAPE), **V2)
    edit_json(path / ".zarray", dimension_separator=None)
    for number in range(500):
        (path / f"{number}{'_notes' * (number % 2)}").touch()
    np.testing.assert_array_equal(files.read(path).voxels, noise(SHAPE))


@pytest.mark.parametrize(
    ("space", "millimetres", "time", "seconds"),
    [("femtometer", 1e-12, "decisecond", 0.1), ("yard", 914.4, "kilosecond", 1000)],
)
def test_rare_units(files, space, millimetres, time, seconds):
    named = [{"name": "t", "type": "time", "unit": time}, *axes("yx", space)]
    info = files.info(write_ngff(files / "a", [(noise(SHAPE), transformations([1, 1, 1]))], named))
    assert (info["spacing"][0], info["time_step"]) == (millimetres, seconds)


@pytest.mark.parametrize("listed", ["scale0/image", "./scale0//image/"])
def test_an_array_deep_in_its_image_keeps_its_geometry(files, listed):
    datasets = [{"path": listed, "coordinateTransformations": transformations([1, 2, 3])}]
    attributes = {"multiscales": [{"axes": axes("zyx"), "datasets": datasets}]}
    group = zarr.create_group(files / "a.zarr", attributes=attributes, **V2)
    group.create_array("scale0/image", data=noise(SHAPE))
    assert files.info("a.zarr/scale0/image")["spacing"] == [3, 2, 1]
    (files / "a.zarr/.zattrs").write_text("{")
    files.info("a.zarr/scale0/image")
    assert "the group above it cannot be read" in files.warnings


def test_named_dimensions_of_a_plain_array(files):
    voxels = noise((3, 22, 31))
    path = write_array(files, voxels, dimension_names=["c", "x", "y"])
    np.testing.assert_array_equal(files.read(path).voxels.squeeze(), voxels.T)


@pytest.mark.parametrize("version", ["0.4", "0.5"])
def test_five_axes_with_units_and_levels(files, version):
    fine = noise((2, 3, 6, 12, 14))
    coarse = fine[..., ::2, ::2]
    levels = [
        (fine, transformations([250, 1, 3000, 500, 400], [0, 0, 1000, -2000, 3000])),
        (coarse, transformations([250, 1, 3000, 1000, 800], [0, 0, 1000, -1750, 3200])),
    ]
    twice = transformations([1, 1, 2, 1, 1])
    path = files / "a"
    write_ngff(path, levels, axes("tczyx", "micrometer"), version, coordinateTransformations=twice)
    expected = Picture(np.moveaxis(fine, 1, -1), placement(np.eye(3), (0.4, 0.5, 6), (3, -2, 2)))
    files.read(path).assert_equals(expected)
    files.read(path, "--memory=2K").assert_equals(expected)
    matrix = placement(np.eye(3), (0.8, 1, 6), (3.2, -1.75, 2))
    for chosen in ([path, "level=1"], [path / "s1"]):
        files.read(*chosen).assert_equals(Picture(np.moveaxis(coarse, 1, -1), matrix))

    info = files.info(path)
    assert (info["format"], info["time_step"], info["orientation"]) == ("OME-Zarr", 0.25, "assumed")
    assert info["levels"] == [
        {"level": 0, "size": [14, 12, 6], "spacing": [0.4, 0.5, 6]},
        {"level": 1, "size": [7, 6, 6], "spacing": [0.8, 1, 6]},
    ]
    assert "7x6x6" in files.succeed("info", path)
    assert "its coarsest is 1" in files.refuse("info", path, "level=2")
    assert "its coarsest is 0" in files.refuse("info", "as-read.nii", "level=1")


@pytest.mark.parametrize("shift", [0.5, 0])
def test_filters_reach_the_coarser_levels(files, shift):
    """Levels share their corner, or with no shift their first centre. They differ on purpose."""
    voxels = [noise((48 // step, 60 // step), "float32") + step for step in (1, 2, 4)]
    places = [(step, shift * (step - 1)) for step in (1, 2, 4)]
    steps = [transformations([step] * 2, [origin] * 2) for step, origin in places]
    path = write_ngff(files / "a.zarr", list(zip(voxels, steps, strict=True)), axes("yx"))
    coarsest = Picture(voxels[2], placement(np.eye(3), (4, 4, 1), (3 * shift, 3 * shift, 0)))
    files.read(path, "level", "index=-1").assert_equals(coarsest)
    files.read(path, "level=1", "level", "index=1").assert_equals(coarsest)

    shrunk = files.read(path, "level", "spacing=6")
    source, factor = (voxels[2].repeat(2, 0).repeat(2, 1), 3) if shift else (voxels[0], 6)
    expected = source.reshape(8, factor, 10, factor).mean((1, 3), dtype=float)
    np.testing.assert_allclose(shrunk.voxels.squeeze(), expected, 1e-5, 1e-3)


def test_space_goes_by_the_names_of_axes(files):
    voxels = noise(SHAPE)
    path = write_ngff(files / "a.zarr", [(voxels, transformations([1, 2, 3]))], axes("xyz"))
    files.read(path).assert_equals(Picture(voxels.T, np.diag([1, 2, 3, 1])))


@pytest.mark.parametrize(
    ("senses", "direction", "orientation"),
    [
        (
            ["left-to-right", "superior-to-inferior", "anterior-to-posterior"],
            [0, 0, -1, 1, 0, 0, 0, -1, 0],
            "stated",
        ),
        (["left-to-right", None, None], [0, 0, -1, 0, 1, 0, 1, 0, 0], "assumed"),
        ([None, "dorsal-to-ventral", "left-to-right"], [-1, 0, 0, 0, 1, 0, 0, 0, 1], "assumed"),
    ],
)
def test_anatomical_orientation(files, senses, direction, orientation):
    oriented = [
        axis | ({"orientation": {"type": "anatomical", "value": sense}} if sense else {})
        for axis, sense in zip(axes("zyx"), senses, strict=True)
    ]
    path = write_ngff(files / "a.zarr", [(noise(SHAPE), transformations([1, 1, 1]))], oriented)
    info = files.info(path)
    assert (info["direction"], info["orientation"]) == (direction, orientation)
    assert ("dorsal-to-ventral" in files.warnings) == ("dorsal-to-ventral" in senses)


def test_early_versions_in_a_converters_group(files):
    voxels = noise((1, 1, 4, 12, 14))
    root = zarr.create_group(files / "a.zarr", zarr_format=2)
    root.create_group("OME")
    write_ngff(files / "a.zarr/0", [(voxels, None), (voxels[..., ::2, ::2], None)], None, "0.2")
    matrix = placement(np.eye(3), (2, 2, 1), (0.5, 0.5, 0))
    files.read("a.zarr/", "level=1").assert_equals(Picture(voxels[0, 0, :, ::2, ::2], matrix))
    root.create_group("1")
    assert "2 members; read one, such as a.zarr/0" in files.refuse("info", "a.zarr")


@pytest.mark.parametrize("version", ["0.4", "0.5"])
def test_label_images(files, version):
    levels = [(noise(SHAPE, "uint8"), transformations([1, 1, 1]))]
    write_ngff(files / "a.zarr", levels, axes("zyx"), version, {"omero": {"max": np.inf}})
    listing = {"labels": ["cells"]}
    zarr.create_group(
        files / "a.zarr/labels",
        zarr_format=2 if version == "0.4" else 3,
        attributes=listing if version == "0.4" else {"ome": listing},
    )
    extras = {"cells": {}, "marked": {"image-label": {}}, "neither": {}}
    for name, extra in extras.items():
        write_ngff(files / f"a.zarr/labels/{name}", levels, axes("zyx"), version, extra)
    info = files.info("a.zarr")
    assert (info["labels"], info["label_images"]) == (False, ["cells"])
    for name in (*extras, "cells/s0"):
        assert files.info(f"a.zarr/labels/{name}")["labels"] == (name != "neither")


def test_a_byte_order_mark(files):
    metadata = write_array(files, noise(SHAPE)) / "zarr.json"
    metadata.write_text(metadata.read_text(), encoding="utf-8-sig", newline="\r\n")
    assert files.info("a.zarr")["size"] == [31, 22, 13]


@pytest.mark.parametrize(
    "layout", ["v2 raw", "v2 zlib", "v2 blosc lz4", "v3", "v3 checked gzip", "v3 shards"]
)
@pytest.mark.parametrize("kept", [0, -3])
def test_a_truncated_chunk_fails_the_run(files, layout, kept):
    path = write_array(files, noise(SHAPE), **LAYOUTS[layout])
    last = max(file for file in path.rglob("[0-9]*") if file.is_file())
    last.write_bytes(last.read_bytes()[:kept])
    message = files.refuse("apply", "a.zarr", "--memory=8K", "-o", "new/b.zarr")
    assert f"{last.name}: the" in message
    assert "damaged or truncated" in message


def test_a_wrong_checksum_fails_the_run(files):
    chunk = write_array(files, noise(SHAPE), compressors=Crc32cCodec()) / "c/1/1/1"
    chunk.write_bytes(b"wrong" + chunk.read_bytes()[5:])
    assert "damaged" in files.refuse("apply", "a.zarr", "-o", "b.nii")


def test_a_dangling_link_is_no_empty_chunk(files):
    chunk = write_array(files, noise(SHAPE)) / "c/1/1/1"
    chunk.unlink()
    chunk.symlink_to("not-fetched")
    assert "c/1/1/1" in files.refuse("apply", "a.zarr", "-o", "b.nii")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"chunks": [2048] * 3}, "the limit for a chunk is 1"),
        ({"chunks": [4, 0, 4]}, "chunks must be 3 whole numbers"),
        ({"shape": [1 << 28] * 3}, "limit"),
        ({"shape": [2] * 6}, "6 dimensions"),
        ({"dtype": "<f2"}, "data type 'f2'"),
        ({"compressor": {"id": "lzma"}}, "codec 'lzma'"),
        ({"filters": [{"id": "delta"}]}, "codec 'delta'"),
        ({"fill_value": 1e6}, "no int16"),
        ({"zarr_format": 1}, "zarr_format"),
        ({"notes": "x" * (16 << 20)}, "the limit for metadata is 16"),
    ],
)
def test_arrays_that_are_refused(files, change, message):
    edit_json(write_array(files, noise(SHAPE), **V2) / ".zarray", **change)
    assert message in files.refuse("info", "a.zarr")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"s0"', '"../s0"', "inside the group"),
        ('"type": "scale"', '"type": "affine"', "'affine' is not supported"),
        ("[1, 2, 3]", "[2, 3]", "list of 3 numbers"),
        ("[1, 2, 3]", "[1, 0, 3]", "spacing"),
        ('"space"', '"time"', "the axes must"),
        ('"axes"', '"coordinateSystems"', "up to version 0.5"),
        ('{"multiscales"', '{"voxflow": {"version": 2}, "multiscales"', "a newer voxflow"),
        ("[1, 2, 3]", "[1, 2,", "not JSON"),
    ],
)
def test_images_that_are_refused(files, old, new, message):
    levels = [(noise(SHAPE), transformations([1, 2, 3]))]
    attributes = write_ngff(files / "a.zarr", levels, axes("zyx")) / ".zattrs"
    attributes.write_text(json.dumps(json.loads(attributes.read_text())).replace(old, new))
    assert message in files.refuse("info", "a.zarr")


def test_an_unknown_place_for_the_index_of_a_shard(files):
    metadata = write_array(files, noise(SHAPE), **LAYOUTS["v3 index first"]) / "zarr.json"
    metadata.write_text(metadata.read_text().replace('"start"', '"first"'))
    assert "index location 'first'" in files.refuse("info", "a.zarr")


@pytest.mark.parametrize("node", ["", "s0"])
def test_an_unknown_field_is_refused_unless_it_may_be_ignored(files, node):
    path = write_ngff(files / "a.zarr", [(noise(SHAPE), None)], axes("zyx"), "0.5")
    edit_json(path / "zarr.json", consolidated_metadata=None)
    edit_json(path / node / "zarr.json", offset={"must_understand": False})
    assert files.info(path)["size"] == list(SHAPE[::-1])
    edit_json(path / node / "zarr.json", offset={"by": 3})
    assert "field 'offset'" in files.refuse("info", path)
