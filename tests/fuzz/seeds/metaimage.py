"""Each way to store and to place the voxels."""

import zlib

from seeds.bundles import VOXELS, bundle

START = "ObjectType = Image\nElementType = MET_SHORT\n"
GRIDS = [
    "NDims = 3\nDimSize = 5 4 3\nKinds = domain domain list\nSeq_Frame0001_ImageStatus = OK\n"
    + "".join(f"Seq_Frame000{frame}_Timestamp = {frame}.5\n" for frame in range(3)),
    "NDims = 3\nDimSize = 5 4 3\nElementSpacing = 0.5 2 3\nOffset = 1 -2 3\n"
    "TransformMatrix = 0 1 0 1 0 0 0 0 -1\nvoxflow_labels = true\nDistanceUnits = cm\n",
    "NDims = 2\nDimSize = 5 6\nElementNumberOfChannels = 2\nElementSize = 1 2\nPosition = 3 4\n"
    "AnatomicalOrientation = LP\n",
    "NDims = 4\nDimSize = 5 2 2 3\nElementSpacing = 1 1 1 2\nElementByteOrderMSB = True\n",
]


def seeds():
    attached = {
        "HeaderSize = -1\n": VOXELS.tobytes(),
        "CompressedData = True\n": zlib.compress(VOXELS.tobytes()),
        "BinaryData = False\n": " ".join(map(str, VOXELS.ravel())).encode(),
    }
    slices = {f"s0{number}": b"  " + voxels.tobytes() for number, voxels in enumerate(VOXELS)}
    for grid in GRIDS:
        for storage, data in attached.items():
            text = f"{START}{grid}{storage}ElementDataFile = LOCAL\n"
            yield bundle({"a.mha": text.encode() + data})
        for names in ("s%02d 0 2 1", "LIST 2D\ns00\ns01\ns02"):
            text = f"{START}{grid}HeaderSize = 2\nElementDataFile = {names}\n"
            yield bundle({"a.mhd": text} | slices)
