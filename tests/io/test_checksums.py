"""A compressed file whose checksum fails gives no result, however little of it is read."""

import gzip
import zlib

import nibabel
import numpy as np
import pytest

from bare_headers import META, NRRD, nifti
from cli.files import load

# Enough that the first frame or slice ends over 16 MiB before the checksum.
VOXELS = np.random.default_rng(0).integers(0, 256, (18, 1024, 1024), np.uint8)
SIZES = "1024 1024 18"
FIRST_SLICE = ("crop", "start=0,0,0", "size=1024,1024,1", "--memory", "12M")


def damaged(packed):
    """Deflate's stored blocks hold plain bytes, so only the checksum shows this."""
    return packed[:1000] + bytes([packed[1000] ^ 1]) + packed[1001:]


def save(files, name, spoil=lambda packed: packed, spare=b""):
    data = VOXELS.tobytes() + spare
    if name.endswith(".nii.gz"):
        shape = (1024, 1024, 1, 18) if name == "frames.nii.gz" else (1024, 1024, 18)
        header = nifti(nibabel.Nifti1Header, shape, datatype=2, bitpix=8, vox_offset=352)
        (files / name).write_bytes(spoil(gzip.compress(header + data, 0)))
    elif name.endswith(".mha"):
        header = f"{META}DimSize = {SIZES}\nCompressedData = True\nElementDataFile = LOCAL\n"
        (files / name).write_bytes(header.encode() + spoil(zlib.compress(data, 0)))
    else:
        (files / name).write_text(f"{NRRD}sizes: {SIZES}\nencoding: gzip\ndata file: a.raw.gz\n")
        (files / "a.raw.gz").write_bytes(spoil(gzip.compress(data, 0)))
    return name


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("a.nii.gz", FIRST_SLICE),
        ("a.mha", FIRST_SLICE),
        ("a.nhdr", FIRST_SLICE),
        ("frames.nii.gz", ("count=1",)),
        ("frames.nii.gz", ("frame", "index=0")),
        ("frames.nii.gz", ("rate=1000", "count=1")),
    ],
)
def test_a_part_is_verified(files, name, words):
    part = files.convert(save(files, name), "part.nii", *words)
    np.testing.assert_array_equal(np.squeeze(load(part)).T, VOXELS[0])
    assert "damaged" in files.refuse("apply", save(files, name, damaged), *words, "-o", "part.nii")


@pytest.mark.parametrize(
    ("spoil", "spare"), [(lambda packed: packed[:-8], b""), (damaged, bytes(100_000))]
)
@pytest.mark.parametrize("words", [(), ("frame", "index=0")])
def test_a_lost_trailer_or_data_after_the_voxels_hide_no_damage(files, spoil, spare, words):
    files.refuse("apply", save(files, "frames.nii.gz", spoil, spare), *words, "-o", "out.nii")


def test_no_output_of_a_pipeline_comes_before_the_checksum(files):
    save(files, "frames.nii.gz", damaged)
    lines = ["all = read path=frames.nii.gz", "first = frame all index=0"]
    lines += ["write first path=a.nii", "write first path=b.nrrd"]
    (files / "a.flow").write_text("\n".join(lines))
    assert "damaged" in files.refuse("run", "a.flow")


def test_the_header_of_a_pair_is_verified(files):
    nibabel.save(nibabel.Nifti1Pair(VOXELS[:2, :3, :4], np.eye(4)), files / "a.hdr.gz")
    (files / "a.hdr.gz").write_bytes((files / "a.hdr.gz").read_bytes()[:-8] + bytes(8))
    assert "damaged" in files.refuse("apply", "a.hdr.gz", "-o", "out.nii")
