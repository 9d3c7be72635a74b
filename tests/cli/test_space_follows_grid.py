"""An output that takes another image's grid takes the name of its space too."""

from pathlib import Path

import nibabel
import numpy as np
import pydicom
import pytest

import dicom_tools
from cli.files import AFFINE, SCAN

SHIFT = """#Insight Transform File V1.0
Transform: TranslationTransform_double_3_3
Parameters: 1 2 0
FixedParameters:
"""
SCANNER, ALIGNED, MNI = 1, 2, 4


def save(name, voxels, code):
    image = nibabel.Nifti1Image(voxels, AFFINE)
    image.set_sform(AFFINE, code)
    image.set_qform(AFFINE, code)
    if voxels.ndim == 5:
        image.header.set_intent("vector")
    nibabel.save(image, name)


@pytest.mark.parametrize(("own", "other"), [(SCANNER, MNI), (MNI, SCANNER)])
@pytest.mark.parametrize(
    ("words", "follows"),
    [
        ("resample like=other.nii", True),
        ("resample like=other.nii --device-memory=20K", True),
        ("transform like=other.nii path=shift.tfm math expr=a+1", True),
        ("warp field=field.nii", True),
        ("warp field=field.nii like=own.nii", False),
        ("place like=other.nii", True),
        ("surface level=100 mesh-to-mask like=other.nii", True),
        ("resample spacing=2", False),
        ("histogram-matching reference=other.nii", False),
    ],
)
def test_the_sform_code(succeeds, words, follows, own, other):
    Path("shift.tfm").write_text(SHIFT)
    save("own.nii", SCAN, own)
    save("other.nii", SCAN, other)
    save("field.nii", np.ones((*SCAN.shape, 1, 3), np.float32), other)
    succeeds("apply", "own.nii", *words.split(), "-o", "out.nii")
    assert nibabel.load("out.nii").header["sform_code"] == (other if follows else own)


def test_the_frame_of_reference(succeeds):
    def frame_of_output(like):
        words = ["transform", f"like={like}", "path=shift.tfm"]
        succeeds("apply", "mr", *words, "-o", f"onto-{like}/")
        first = pydicom.dcmread(min(Path(f"onto-{like}").iterdir()))
        assert first.Modality == "MR"
        return first.FrameOfReferenceUID

    Path("shift.tfm").write_text(SHIFT)
    voxels = np.arange(4 * 8 * 8, dtype=np.int16).reshape(4, 8, 8)
    for modality, frame in [("MR", "1.2.3.1"), ("CT", "1.2.3.2")]:
        slices = dicom_tools.stack(voxels, range(4), modality=modality, FrameOfReferenceUID=frame)
        dicom_tools.save(Path(modality.lower()), slices)
    succeeds("apply", "ct", "-o", "ct.nii")
    assert frame_of_output("ct") == "1.2.3.2"
    assert frame_of_output("ct.nii") not in ("1.2.3.1", "1.2.3.2")


def test_a_picture_is_not_in_the_space_of_what_it_shows(succeeds):
    save("own.nii", SCAN, MNI)
    succeeds("apply", "own.nii", "snapshot", "-o", "out.nii")
    assert nibabel.load("out.nii").header["sform_code"] == ALIGNED
