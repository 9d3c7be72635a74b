"""A sidecar is right for the grid that is written, and names no patient."""

import json
from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk

import dicom_tools
from diffusion.scans import OBLIQUE

TIMES = [0, 1, 0.25, 1.25]
FIELDS = {
    "EchoTime": 0.03,
    "RepetitionTime": 2,
    "PhaseEncodingDirection": "j-",
    "EffectiveEchoSpacing": 0.0005,
    "TotalReadoutTime": 0.0045,
    "SliceTiming": TIMES,
}
GONE = None


def save_run():
    image = nibabel.Nifti1Image(np.random.default_rng(0).random((6, 10, 4, 3), "f4"), OBLIQUE)
    image.header["pixdim"][4] = 2
    nibabel.save(image, "in.nii.gz")
    Path("in.json").write_text(json.dumps(FIELDS | {"PatientName": "Quixote"}))


@pytest.mark.parametrize(
    ("words", "changes"),
    [
        ("", {}),
        ("flip axis=y,z", {"PhaseEncodingDirection": "j", "SliceTiming": TIMES[::-1]}),
        ("permute order=y,z,x", {"PhaseEncodingDirection": "i-", "SliceEncodingDirection": "j"}),
        # An offset in frequency shifts the image by as many mm as before.
        (
            "crop start=0,2,1 size=6,5,2",
            {"SliceTiming": TIMES[1:3], "EffectiveEchoSpacing": 0.001, "TotalReadoutTime": 0.004},
        ),
        ("resample spacing=2,1.5,3", {"SliceTiming": GONE, "TotalReadoutTime": 0.0095}),
        ("step=2", {"RepetitionTime": 4, "RepetitionTimeExcitation": 2}),
        ("transform path=turn.tfm", dict.fromkeys(list(FIELDS)[2:], GONE)),
    ],
)
def test_it_follows_the_grid(succeeds, words, changes):
    save_run()
    sitk.WriteTransform(sitk.Euler3DTransform((-5, 0, 15), 0.5, 0.3, 0.4), "turn.tfm")
    succeeds("apply", "in.nii.gz", *words.split(), "write", "sidecar=true", "-o", "out.nii.gz")
    expected = FIELDS | changes | {"ConversionSoftware": "voxflow"}
    assert json.loads(Path("out.json").read_text()) == {
        field: value if isinstance(value, str) else pytest.approx(value, rel=1e-5)
        for field, value in expected.items()
        if value is not GONE
    }


def test_an_older_one_is_not_left_wrong(succeeds, refusal):
    save_run()
    succeeds("apply", "in.nii.gz", "flip", "axis=x", "-o", "in.nii.gz")
    assert "SliceTiming" in refusal("apply", "in.nii.gz", "flip", "axis=z", "-o", "in.nii.gz")


def test_it_lists_echoes_and_no_text_of_the_files(succeeds, tmp_path):
    texts = dict.fromkeys(("SeriesDescription", "ProtocolName", "Manufacturer"), "Quixote")
    slices = [
        dicom_tools.image(
            dicom_tools.noise((3, 3)), (0, 0, z), modality="MR", EchoTime=echo, **texts
        )
        for echo in (10, 20)
        for z in (0, 1)
    ]
    dicom_tools.save(tmp_path / "in", slices)
    succeeds("apply", "in", "write", "sidecar=true", "-o", "out.nrrd")
    expected = {"Modality": "MR", "EchoTime": [0.01, 0.02], "ConversionSoftware": "voxflow"}
    assert json.loads(Path("out.json").read_text()) == expected


@pytest.mark.parametrize("name", ["out.png", "out%d.nii"])
def test_it_is_only_for_one_nifti_or_nrrd_file(refusal, name):
    nibabel.save(nibabel.Nifti1Image(np.ones((2, 2), "u1"), np.eye(4)), "in.nii")
    assert "sidecar=true is for" in refusal("apply", "in.nii", "write", "sidecar=true", "-o", name)
