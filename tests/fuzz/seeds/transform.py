"""A byte that gives the convention and says whether NIfTI follows, then a file of each kind."""

import struct
from pathlib import Path

import nibabel
import numpy as np
import SimpleITK as sitk

AUTO, RAS, FSL, NIFTI = b"\0", b"\2", b"\3", b"\x80"
PARTS = [
    sitk.AffineTransform(3),
    sitk.Euler3DTransform((1, 2, 3), 0.1, 0.2, 0.3),
    sitk.Similarity3DTransform(2, (0, 0, 1), 0.5),
    sitk.ScaleSkewVersor3DTransform(),
    sitk.ScaleTransform(3, (1, 2, 3)),
    sitk.TranslationTransform(3, (1, 2, 3)),
    sitk.BSplineTransform(2),
    sitk.DisplacementFieldTransform(sitk.Image((2, 2, 2), sitk.sitkVectorFloat64)),
]
MATRIX = b"1 0 0 2\n0 1 0 3\n0 0 1 4\n0 0 0 1\n"
VOLUME = b"""volume info
valid = 1 # valid
volume = 4 4 4
voxelsize = 1 1 2
xras = 1 0 0
yras = 0 1 0
zras = 0 0 1
cras = 1 2 3
"""
THIN_PLATE = b"""#Insight Transform File V1.0
Transform: InverseThinPlateSplineKernelTransform_double_2_2
Parameters: 0 0 9 0 0 9 9 9
FixedParameters: 0 1 9 0 0 9 9 8
"""


def nifti(shape, extensions=0, **fields):
    positions = np.moveaxis(np.indices(shape[:3], "f4"), 0, -1).reshape(shape)
    image = nibabel.Nifti1Image(positions, np.eye(4))
    for name, value in fields.items():
        image.header[name] = value
    matrix = nibabel.nifti1.Nifti1Extension(0, np.eye(4, dtype="f4").tobytes())
    image.header.extensions += [matrix] * extensions
    return NIFTI + image.to_bytes()


def seeds():
    flat = [sitk.Similarity2DTransform(2, 0.5), sitk.AffineTransform(2), sitk.Transform()]
    for transform in (*PARTS, *flat, sitk.CompositeTransform(PARTS[1:3])):
        for name in ("saved.tfm", "saved.mat"):
            sitk.WriteTransform(transform, name)
            yield AUTO + Path(name).read_bytes()
    yield from (AUTO + THIN_PLATE, RAS + MATRIX, FSL + MATRIX * 2, RAS + b"1 0 2\n0 1 3\n0 0 1\n")
    yield AUTO + b"type = 0\nnxforms = 1\n1 4 4\n" + MATRIX + b"src " + VOLUME + b"dst " + VOLUME
    heap = struct.pack("<8sQ" + "H6xQ8s" * 2, b"GCOL\1", 64, 1, 3, b"one", 2, 3, b"two")
    yield AUTO + b"\x89HDF\r\n\x1a\n" + heap + struct.pack("<IQI", 3, 8, 2)
    yield nifti((3, 3, 3, 3), intent_code=2006)
    yield nifti((3, 3, 3, 1, 3), descrip="Deformation")
    yield nifti((4, 4, 4, 1, 3), 2, intent_name="NREG_TRANS", intent_p1=2)
    reference = {f"intent_p{axis}": 1 for axis in "123"} | {f"qoffset_{axis}": 4 for axis in "xyz"}
    yield nifti((4, 4, 4, 3), intent_code=2007, **reference)
