"""Zarr in zip archives, as Python's zarr and zipfile make them."""

import shutil
import zipfile

import numpy as np
import pytest
import zarr

from image_files import Picture, noise, placement, write_with_itk
from zarr_tools import axes, transformations, write_ngff

VOXELS = noise((6, 8, 10))


@pytest.mark.filterwarnings("ignore:Duplicate name")
@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
@pytest.mark.parametrize("layout", [{"zarr_format": 2}, {}, {"shards": (6, 8, 5)}])
def test_a_zip_store_in_which_chunks_were_written_again(files, method, layout):
    with zarr.storage.ZipStore(files / "a.zip", mode="w", compression=method) as store:
        array = zarr.create_array(store, shape=(6, 8, 15), dtype="i2", chunks=(3, 4, 5), **layout)
        array[..., :10] = 1
        array[..., :10] = VOXELS
    expected = np.pad(VOXELS, [(0, 0), (0, 0), (0, 5)])
    np.testing.assert_array_equal(files.read("a.zip").voxels, expected, strict=True)


def test_levels_and_inner_paths_of_an_ozx(files):
    levels = [
        (VOXELS, transformations([3, 2, 1])),
        (VOXELS[::2, ::2, ::2], transformations([6, 4, 2])),
    ]
    write_ngff(files / "a.zarr", levels, axes("zyx"), "0.5")
    shutil.move(shutil.make_archive(files / "a", "zip", files / "a.zarr"), files / "a.ozx")
    assert files.info("a.ozx")["levels"] == files.info("a.zarr")["levels"]
    coarse = Picture(levels[1][0], placement(np.eye(3), (2, 4, 6), 0))
    files.read("a.ozx", "level=1").assert_equals(coarse)
    files.read("a.ozx/s1").assert_equals(coarse)


def test_a_zipped_folder_keeps_an_oblique_grid(files):
    files.convert(write_with_itk(Picture(VOXELS), files / "a.mha"), "a.ome.zarr")
    shutil.make_archive(files / "a.ome.zarr", "zip", files.folder, "a.ome.zarr")
    files.read("a.ome.zarr.zip").assert_equals(Picture(VOXELS))
    assert "only read" in files.refuse("apply", "a.mha", "-o", "b.ozx", status=2)


def test_damaged_and_other_archives(files, refusal):
    with zarr.storage.ZipStore(files / "a.zip", mode="w") as store:
        zarr.create_array(store, data=VOXELS, compressors=None)
    content = (files / "a.zip").read_bytes()
    assert "damaged" in refusal("a.zip", content.replace(VOXELS.tobytes()[:8], bytes(8)))
    assert "truncated" in refusal("a.zip", content[:-30])
    with zipfile.ZipFile(files / "a.zip", "w") as archive:
        archive.writestr("study/1.dcm", "")
    assert "unpack it" in refusal("a.zip")
