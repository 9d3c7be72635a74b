"""Files that claim too much are refused quickly in little memory."""

import io
import struct
import zlib

import nibabel
import numcodecs
import numpy as np
import pytest
import tifffile
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate

from bare_headers import META, NRRD, nifti, save_array
from caps import cap
from dicom_tools import image, noise, save

MIB = 1 << 20
GZIP_START = b"\x1f\x8b\x08" + bytes(7)


def deflated(data):
    """Blocks that others may follow."""
    packer = zlib.compressobj(wbits=-15)
    return packer.compress(data) + packer.flush(zlib.Z_FULL_FLUSH)


def bomb(start=b"", filler=b"\0", mib=4096):
    return deflated(start) + deflated(filler * (MIB // len(filler))) * mib + b"\x03\x00"


@pytest.mark.parametrize("name", ["a.nii", "a.nii.gz"])
@pytest.mark.parametrize(
    ("kind", "shape", "words"),
    [
        (nibabel.Nifti1Header, (10_000,) * 3, "claims 4000000000000 bytes"),
        (nibabel.Nifti1Header, (1000,) * 4, "claims 4000000000000 bytes"),
        (nibabel.Nifti2Header, (100_000,) * 3, "limit of 64.0 TiB"),
        (nibabel.Nifti2Header, (2**40, 2), "1 to 268435456"),
        (nibabel.Nifti2Header, (10_000,) * 3 + (2**28,), "frames"),
    ],
)
def test_nifti_of_terabytes(refusal, name, kind, shape, words):
    content = nifti(kind, shape) + bytes(100)
    assert words in refusal(name, zlib.compress(content, wbits=31) if ".gz" in name else content)


@pytest.mark.parametrize(
    ("encoding", "field"),
    [("raw", ""), ("gzip", "CompressedData = True\n"), ("text", "BinaryData = False\n")],
)
def test_text_headers_of_terabytes(refusal, encoding, field):
    sizes = "20000 20000 20000"
    assert "7.3 TiB" in refusal("a.nrrd", f"{NRRD}sizes: {sizes}\nencoding: {encoding}\n\n1 2")
    assert "7.3 TiB" in refusal(
        "a.mha", f"{META}DimSize = {sizes}\n{field}ElementDataFile=LOCAL\n1"
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (lambda: "\n" * (17 * MIB), "limit of 262144 lines"),
        (lambda: "".join(f"k{number}: 1\n" for number in range(300_000)), "262144 lines"),
        (lambda: "sizes:" + " " * (17 * MIB), "limit of 1.0 MiB"),
        (lambda: ("#" * 1000 + "\n") * 17_000, "limit of 16.0 MiB"),
    ],
    ids=["empty-lines", "fields", "line", "remarks"],
)
def test_endless_headers(refusal, text, words):
    assert words in refusal("a.nhdr", NRRD + text())
    assert words in refusal("a.mhd", META + text())


def test_a_pattern_of_too_many_files(refusal):
    text = f"{META}DimSize = 1 1 1\nElementDataFile = s%d 0 999999999 1"
    assert "limit of 262144 files" in refusal("a.mhd", text)


def test_gigabytes_after_a_few_voxels(refusal):
    for name, content in {
        "a.nii.gz": GZIP_START + bomb(nifti(nibabel.Nifti1Header, (4, 4, 4))),
        "a.nrrd": f"{NRRD}sizes: 4 4 4\nencoding: gzip\n\n".encode() + GZIP_START + bomb(),
        "a.mha": f"{META}DimSize = 4 4 4\nCompressedData = True\nElementDataFile = LOCAL\n".encode()
        + b"\x78\x9c"
        + bomb(),
    }.items():
        assert "hold more than the header claims" in refusal(name, content)


def test_gigabytes_before_a_few_voxels(refusal):
    header = nifti(nibabel.Nifti1Header, (4, 4, 4), vox_offset=4000 * MIB)
    assert "limit of 256.0 MiB" in refusal("a.nii.gz", GZIP_START + bomb(header))


def test_gzip_of_empty_members(refusal):
    members = zlib.compress(b"", wbits=31) * 50_000
    header = zlib.compress(nifti(nibabel.Nifti1Header, (4, 4, 4)), wbits=31)
    assert "claims more than" in refusal("a.nii.gz", header + members)


@pytest.mark.parametrize(
    ("side", "chunk", "words"),
    [(10_000, 64, "no chunk"), (100_000, 64, "64.0 TiB"), (4, 2000, "limit for a chunk")],
)
def test_zarr_of_terabytes(files, refusal, side, chunk, words):
    save_array(files, [side] * 3, [chunk] * 3)
    assert words in refusal("a.zarr")


@pytest.mark.parametrize("codec", ["blosc", "zstd", "gzip", "zlib"])
def test_a_chunk_that_holds_too_much(files, refusal, codec):
    save_array(files, [64] * 3, [64] * 3, {"id": codec})
    (files / "a.zarr/0.0.0").write_bytes(numcodecs.get_codec({"id": codec}).encode(bytes(32 * MIB)))
    assert "not of the size" in refusal("a.zarr")


def test_endless_zarr_metadata(files, refusal):
    save_array(files, [4], [4])
    texts = {"16.0 MiB": " " * (17 * MIB), "depth": "[" * MIB, "values": "[" + "{}," * (5 * MIB)}
    for words, text in texts.items():
        (files / "a.zarr/.zattrs").write_text(text)
        assert words in refusal("a.zarr")


def png(side, pixels, *others):
    header = struct.pack(">2I5B", side, side, 8, 0, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (b"IHDR" + header, *others, b"IDAT" + pixels, b"IEND")
    )


def test_png(files, refusal):
    assert "claims more pixels" in refusal("a.png", png(2_000_000, zlib.compress(bytes(100))))
    assert "far more" in refusal("a.png", png(4, b"\x78\x9c" + bomb()))


def test_compressed_texts_of_a_png_are_passed_over(files, voxflow):
    text = b"zTXtremark\0\0" + zlib.compress(b"a" * (7 * MIB))
    (files / "a.png").write_bytes(png(4, zlib.compress(bytes(20)), *[text] * 900))
    assert voxflow("apply", files / "a.png", "-o", files / "a.nii", preexec_fn=cap).returncode == 0


@pytest.mark.parametrize("frame", [b"\xc0", b"\xc2", b"\xc9"], ids=["plain", "scans", "arithmetic"])
def test_jpeg(refusal, frame):
    stream = io.BytesIO()
    Image.new("L", (8, 8)).save(stream, "JPEG")
    content = stream.getvalue().replace(
        b"\xc0\0\x0b\x08\0\x08\0\x08", frame + b"\0\x0b\x08" + struct.pack(">2H", 65000, 65000)
    )
    assert "claims" in refusal("a.jpg", content)


@pytest.mark.parametrize("compression", [None, "zlib"])
@pytest.mark.parametrize(
    ("tile", "tags"),
    [
        (None, ["ImageWidth", "ImageLength", "RowsPerStrip"]),
        ((16, 16), ["TileWidth", "TileLength"]),
    ],
)
def test_tiff(files, refusal, compression, tile, tags):
    tifffile.imwrite(files / "a.tif", np.ones((16, 16), "u1"), compression=compression, tile=tile)
    with tifffile.TiffFile(files / "a.tif", mode="r+") as tiff:
        for tag in tags:
            tiff.pages[0].tags[tag].overwrite(2**21)
    assert "claims" in refusal("a.tif")


def test_meshes(refusal):
    stl = bytes(80) + struct.pack("<I", 2**32 - 1) + bytes(50)
    assert "4294967295 triangles" in refusal("a.stl", stl, "out.vtk")
    start = "# vtk DataFile Version 4.2\ntitle\nBINARY\nDATASET POLYDATA\n"
    for section in (f"POINTS {10**12} float", f"POLYGONS {10**12} {4 * 10**12}"):
        assert "ends within a list" in refusal("a.vtk", f"{start}{section}\n0000", "out.stl")


@pytest.mark.parametrize(
    ("syntax", "frames", "words"),
    [
        (uid.ExplicitVRLittleEndian, 1000, "truncated"),
        (uid.ExplicitVRLittleEndian, 2**31 - 1, "limit of 131072 frames"),
        (uid.RLELossless, 1000, "limit of 262144 to 1"),
        (uid.JPEG2000Lossless, 1000, "limit of 262144 to 1"),
    ],
)
def test_dicom_of_terabytes(files, refusal, syntax, frames, words):
    dataset = image(noise((4, 4)), Rows=65535, Columns=65535, NumberOfFrames=frames)
    dataset.file_meta.TransferSyntaxUID = syntax
    if syntax.is_compressed:
        dataset.PixelData = encapsulate([bytes(64)] * frames)
    assert words in refusal(*save(files / "in", [dataset]))


def test_dicom_slices_kilometres_apart(files, refusal):
    save(files / "in", [image(noise((4, 4)), (1e6 * z, 1e6 * z, z)) for z in range(3)])
    assert "limit of 1000 times" in refusal("in")


@pytest.mark.parametrize(
    ("start", "filler", "words"),
    [
        (struct.pack("<2H4sI", 9, 0x1000, b"OB", 4000 * MIB), b"\0", "limit of 256 MiB"),
        (struct.pack("<2H4sI", 9, 0x1000, b"OB", 300 * MIB), b"\0", "limit of 256 MiB"),
        (struct.pack("<2H4si", 9, 0x1000, b"SQ", -1), b"\xfe\xff\0\xe0\0\0\0\0", "elements"),
    ],
    ids=["memory", "value", "items"],
)
def test_deflated_dicom(files, refusal, start, filler, words):
    dataset = image(noise((4, 4)))
    dataset.file_meta.TransferSyntaxUID = uid.DeflatedExplicitVRLittleEndian
    (path,) = save(files / "in", [dataset])
    content = path.read_bytes()
    meta_end = 144 + int.from_bytes(content[140:144], "little")
    assert words in refusal(path, content[:meta_end] + bomb(start, filler))
