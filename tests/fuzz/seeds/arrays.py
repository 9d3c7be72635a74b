"""Each small format, in each way to store its voxels."""

import base64
import struct
import zlib
from pathlib import Path

import mrcfile
import nibabel
import numpy as np
from PIL import Image

from seeds.bundles import VOXELS, bundle

LEGACY = "# vtk DataFile Version 3.0\nSPACE=RAS\n{}\nDATASET STRUCTURED_POINTS\n{}\n"
POINTS = "DIMENSIONS 5 4 3\nSPACING 1 2 3\nORIGIN 0 1 -2\nPOINT_DATA 60\n"
XML = (
    '<VTKFile type="ImageData" {}><ImageData WholeExtent="0 4 0 3 1 3" Spacing="1 2 3">'
    '<Piece Extent="0 4 0 3 1 3"><PointData Scalars="a"><DataArray type="Int16" Name="a" {}'
)


def vtk_files():
    plain, text = VOXELS.tobytes(), " ".join(map(str, VOXELS.ravel()))
    scalars = f"{POINTS}SCALARS a short 1\nLOOKUP_TABLE default"
    cells = "EXTENT 0 5 0 4 0 3\nCELL_DATA 60\nFIELD f 1\na 1 60 int"
    yield "a.vtk", LEGACY.format("BINARY", scalars).encode() + plain
    yield "a.vtk", LEGACY.format("ASCII", f"{POINTS}COLOR_SCALARS a 1") + text
    yield "a.vtk", LEGACY.format("ASCII", cells) + text
    yield "a.vti", XML.format("", f'format="ascii">{text}</DataArray>')
    blocks = [zlib.compress(plain[:64]), zlib.compress(plain[64:])]
    packed = struct.pack("<5I", 2, 64, 56, *map(len, blocks)) + b"".join(blocks)
    appended = 'format="appended" offset="0"/></PointData><AppendedData encoding="raw">_'
    zipped = 'compressor="vtkZLibDataCompressor"'
    for root, data in ('header_type="UInt64"', struct.pack("<Q", 120) + plain), (zipped, packed):
        yield "a.vti", XML.format(root, appended).encode() + data
        yield "a.vti", XML.format(root, f'format="binary">{base64.b64encode(data).decode()}<')


def seeds():
    Path("arrays").mkdir(exist_ok=True)
    for name in ("a.mgh", "a.mgz"):
        nibabel.save(nibabel.MGHImage(VOXELS.reshape(5, 2, 2, 3), np.eye(4)), f"arrays/{name}")
    mrcfile.write("arrays/a.mrc", VOXELS, overwrite=True, voxel_size=2)
    np.save("arrays/a.npy", VOXELS)
    np.save("arrays/b.npy", VOXELS.reshape(2, 5, 6, 1).T)
    for mode in ("1", "L", "RGB", "RGBA"):
        Image.fromarray(VOXELS[0].astype("u1")).convert(mode).save(f"arrays/{mode}.bmp")
    for path in sorted(Path("arrays").iterdir()):
        yield bundle({path.name: path.read_bytes()})
    header = struct.pack("<2s8xIIiiHHI20x", b"BM", 54, 40, 6, 3, 1, 8, 1)
    yield bundle({"a.bmp": header + bytes([3, 5, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 1, 1, 2, 9, 0, 1])})
    for name, content in vtk_files():
        yield bundle({name: content})
