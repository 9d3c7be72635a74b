"""Each version and byte order as nibabel writes it, and gzip in its several forms."""

import gzip
import io
import struct
import zlib
from pathlib import Path

import nibabel
import numpy as np
from scipy.io import savemat

from seeds.bundles import VOXELS, bundle

AFFINE = np.array([[0, 2, 0, 5], [1, 0, 0, -7], [0, 0, -3, 9], [0, 0, 0, 1]])
NAMES = b'<CaretExtension><LabelTable><Label Key="1">a</Label></LabelTable></CaretExtension>'


def saved(kind, voxels, endian):
    image = kind(voxels, AFFINE, kind.header_class(endianness=endian))
    image.set_data_dtype("uint8" if voxels.dtype.kind == "f" else voxels.dtype)
    if kind is not nibabel.AnalyzeImage:
        image.set_qform(AFFINE, 1)
        image.header.set_intent("displacement vector" if voxels.ndim == 5 else "none")
        if voxels.ndim == 3:
            image.header.extensions.append(nibabel.nifti1.Nifti1Extension(30, NAMES))
    names = [f"a{extension}" for _, extension in reversed(kind.files_types)]
    image.to_filename(names[0])
    return {name: Path(name).read_bytes() for name in names}


def listed_gzip(plain):
    """With the list of chunks that our own large files have."""
    packer = zlib.compressobj(wbits=-15)
    chunk = packer.compress(plain) + packer.flush(zlib.Z_SYNC_FLUSH)
    crc = zlib.crc32(plain)
    head = b"\x1f\x8b\x08\x04" + struct.pack("<6xH2sHII", 12, b"VF", 8, len(chunk), crc)
    return head + chunk + b"\x03\x00" + struct.pack("<II", crc, len(plain))


def matlab(**options):
    """SPM's matrix, with the time of day taken out of the file's title."""
    stream = io.BytesIO()
    savemat(stream, {"M": AFFINE / 1, "mat": AFFINE.astype("i2")}, **options)
    plain = stream.getvalue()
    return b"MATLAB".ljust(116) + plain[116:] if plain.startswith(b"MATLAB") else plain


BESIDE = {
    "a.bval": b"0 1000 2e3\n",
    "a.bvec": b"0 1 0.6\n0 0 0.8\nnan 0 0\n",
    "a.json": b'{"Manufacturer": "GE", "EchoTime": 0.03, "PhaseEncodingDirection": "j-", '
    b'"TotalReadoutTime": 0.02, "SliceEncodingDirection": "k-", "SliceTiming": [0, 1]}',
}


def seeds():
    yield bundle(saved(nibabel.Nifti1Image, VOXELS.reshape(5, 2, 2, 3), "<") | BESIDE)
    for options in ({"format": "4"}, {}, {"do_compression": True}):
        yield bundle(saved(nibabel.AnalyzeImage, VOXELS, "<") | {"a.mat": matlab(**options)})
    yield bundle(saved(nibabel.AnalyzeImage, VOXELS, ">"))
    for kind in (nibabel.Nifti1Image, nibabel.Nifti2Image, nibabel.Nifti1Pair):
        for voxels, endian in ((VOXELS, "<"), (VOXELS.reshape(5, 1, 2, 2, 3) / 7, ">")):
            files = saved(kind, voxels, endian)
            yield bundle(files)
            for pack in (
                lambda plain: gzip.compress(plain, 0, mtime=0),
                lambda plain: gzip.compress(plain[:9], mtime=0) + gzip.compress(plain[9:], mtime=0),
                listed_gzip,
            ):
                yield bundle({f"{name}.gz": pack(plain) for name, plain in files.items()})
