"""Gradients and sidecars from DICOM equal dcm2niix's, in the patient."""

import json
from pathlib import Path

import nibabel
import numpy as np
import pydicom
import pytest

from diffusion.scans import assert_gradients, beside, gradients_of
from vendor_series import dcm2niix, unpack

# Our keys, and dcm2niix's image.
SERIES = {
    "canon-enhanced-dwi": ("", "10000"),
    "ge-dwi": ("", "1"),
    "ge-fmri-delay": ("", "2"),
    "philips-dwi-trace": ("", "601"),
    "philips-enhanced-dwi": ("", "501"),
    "siemens-mosaic-dwi-decubitus": ("", "3"),
    "siemens-multi-echo-fmri": ("image=1", "4_e1"),
    "siemens-xa-dwi": ("", "14"),
    "uih-grid-dwi": ("", "12"),
}
# dcm2niix puts b = 0 last, which the file has first.
OTHER_ORDER = {"philips-enhanced-dwi": [3, 0, 1, 2]}
NUMBERS = ("EchoTime", "RepetitionTime", "FlipAngle", "EffectiveEchoSpacing", "TotalReadoutTime")
# The files do not state these. dcm2niix takes a usual order of slices, and UIH's time for a slice.
NOT_STATED = {"ge-dwi": "SliceTiming", "uih-grid-dwi": "TotalReadoutTime"}


def in_patient(path):
    """A sidecar's fields, with the phase encoding as a vector and the slices from the lowest."""
    fields, affine = json.loads(beside(path, ".json").read_text()), nibabel.load(path).affine
    axes = affine[:3, :3] / np.linalg.norm(affine[:3, :3], axis=0)
    if word := fields.get("PhaseEncodingDirection"):
        fields["PhaseEncodingDirection"] = axes[:, "ijk".index(word[0])] * (1 - 2 * ("-" in word))
    if word := fields.get("PhaseEncodingAxis"):
        fields["PhaseEncodingAxis"] = abs(axes[:, "ijk".index(word)])
    normal = axes[:, "ijk".index(fields.get("SliceEncodingDirection", "k"))]
    if "SliceTiming" in fields and max(normal, key=abs) < 0:
        fields["SliceTiming"].reverse()
    return fields


@pytest.mark.parametrize("name", SERIES)
def test_a_series_equals_dcm2niix(succeeds, shared_data, tmp_path, name):
    keys, image = SERIES[name]
    folder = unpack(shared_data, name, tmp_path)
    theirs = dcm2niix(folder, tmp_path / "theirs")[image].get_filename()
    words = [*keys.split(), "reorient", "to=SRP", "write", "sidecar=true"]
    succeeds("apply", folder, *words, "-o", "ours.nii")
    assert Path("ours.bval").exists() == ("dwi" in name)
    if "dwi" in name:
        expected = [values[OTHER_ORDER.get(name, ...)] for values in gradients_of(theirs)]
        assert_gradients(gradients_of("ours.nii"), *expected, degrees=0.2)

    found, expected = in_patient("ours.nii"), in_patient(theirs)
    assert found["Manufacturer"] == expected["Manufacturer"]
    for field in (*NUMBERS, "SliceTiming", "PhaseEncodingDirection", "PhaseEncodingAxis"):
        assert (field in found) == (field in expected and field != NOT_STATED.get(name)), field
        # Its clock for UIH's slices is a float32, with steps of 1/64 s.
        slack = 0 if field in NUMBERS else 1 / 64 if name == "uih-grid-dwi" else 1e-4
        if field in found:
            assert found[field] == pytest.approx(expected[field], rel=1e-4, abs=slack), field


def test_uneven_frames_get_their_own_times(succeeds, shared_data, tmp_path):
    folder = unpack(shared_data, "ge-fmri-variable-delay", tmp_path)
    stated = {pydicom.dcmread(path).TriggerTime / 1000 for path in folder.iterdir()}
    succeeds("apply", folder, "write", "sidecar=true", "-o", "ours.nii")
    fields = in_patient("ours.nii")
    assert fields["VolumeTiming"] == pytest.approx(sorted(stated))
    assert "RepetitionTime" not in fields


def as_canon(dataset):
    b_value = dataset[0x00431039][0]
    vector = ",".join(f"{dataset[0x001910BB + i].value:.3f}" for i in range(3))
    dataset.remove_private_tags()
    dataset.Manufacturer = "CANON_MEC"
    if b_value:
        dataset.ImageComments = f"b={b_value}({vector})"


def with_shells(dataset):
    dataset[0x00431039].value[0] += 10**9
    dataset.pop("DiffusionBValue", None)
    dataset.RectilinearPhaseEncodeReordering = "REVERSE_LINEAR"
    if dataset.InPlanePhaseEncodingDirection == "COL":  # as older software says the same
        del dataset.RectilinearPhaseEncodeReordering
        raw_header = bytearray(dataset[0x0043102A].value)
        raw_header[int.from_bytes(raw_header[24:26], "little") + 0x7C] |= 4
        dataset[0x0043102A].value = bytes(raw_header)
    for tag in range(0x001910BB, 0x001910BE):
        dataset[tag].value = f"{dataset[tag].value * 0.5:.6f}"


PLANES = {
    "axial": [1, 0, 0, 0, 1, 0],
    "coronal": [1, 0, 0, 0, 0, -1],
    "sagittal": [0, 1, 0, 0, 0, -1],
}


@pytest.mark.parametrize("phase", ["ROW", "COL"])
@pytest.mark.parametrize("plane", PLANES)
@pytest.mark.parametrize("change", [as_canon, with_shells])
def test_logical_axes_in_each_plane(succeeds, shared_data, tmp_path, change, plane, phase):
    """GE's series, laid into another plane and stored without VRs."""
    folder = unpack(shared_data, "ge-dwi", tmp_path)
    for path in folder.iterdir():
        dataset = pydicom.dcmread(path)
        normal = np.cross(*np.reshape(PLANES[plane], (2, 3)))
        dataset.ImageOrientationPatient = PLANES[plane]
        dataset.ImagePositionPatient = (normal * round(dataset.SliceLocation)).tolist()
        dataset.InPlanePhaseEncodingDirection = phase
        change(dataset)
        dataset.file_meta.TransferSyntaxUID = pydicom.uid.ImplicitVRLittleEndian
        dataset.save_as(path, implicit_vr=True)
    theirs = dcm2niix(folder, tmp_path / "theirs")["1"].get_filename()
    succeeds("apply", folder, "write", "sidecar=true", "-o", "ours.nii")
    assert_gradients(gradients_of("ours.nii"), *gradients_of(theirs), degrees=0.2)
    field = "PhaseEncodingAxis" if change is as_canon else "PhaseEncodingDirection"
    assert in_patient("ours.nii")[field] == pytest.approx(in_patient(theirs)[field])


@pytest.mark.parametrize(
    ("name", "removed"),
    [
        ("siemens-mosaic-dwi-decubitus", [0x0019100C, 0x0019100D, 0x0019100E, 0x00191027]),
        ("siemens-xa-dwi", [0x00189076]),
        ("philips-dwi-trace", [0x00189087, 0x00189089]),
    ],
    ids=["csa", "b-matrix", "philips-private"],
)
def test_other_attributes_stand_in_for_missing_ones(succeeds, shared_data, tmp_path, name, removed):
    folder = unpack(shared_data, name, tmp_path)
    theirs = dcm2niix(folder, tmp_path / "theirs")[SERIES[name][1]].get_filename()
    # Of files that hold one slice each, those of one position are enough.
    position = (
        pydicom.dcmread(folder / "0000.dcm").get_item(0x00200032) if "philips" in name else None
    )
    for path in folder.iterdir():
        if position and position.value not in path.read_bytes():
            path.unlink()
            continue
        dataset = pydicom.dcmread(path)
        frames = dataset.get("PerFrameFunctionalGroupsSequence", [])
        for item in (dataset, *(frame.MRDiffusionSequence[0] for frame in frames)):
            for tag in removed:
                item.pop(tag, None)
        dataset.save_as(path)
    succeeds("apply", folder, "-o", "ours.nii")
    assert_gradients(gradients_of("ours.nii"), *gradients_of(theirs), degrees=0.5)
