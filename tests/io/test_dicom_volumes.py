"""Repeated positions, which become a fourth axis."""

import re

import numpy as np
import pytest
from pydicom import uid

from dicom_tools import enhanced, image, item, noise, save


def time_series(voxels, times):
    return [
        image(pixels, (0, 0, 3 * z), modality="MR", InstanceNumber=10 * t + z, AcquisitionTime=time)
        for t, (volume, time) in enumerate(zip(voxels, times, strict=True))
        for z, pixels in enumerate(volume)
    ]


def test_repeated_positions_are_a_fourth_axis(dicom, tmp_path):
    voxels = noise((3, 4, 5, 6))
    save(tmp_path / "in", time_series(voxels, ["235957.0", "235959.5", "000002.0"]))
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels, voxels)
    assert result.seconds == 2.5


KEYS = ["TemporalPositionIdentifier", "FrameReferenceTime", "EchoTime", "EchoNumbers"]
KEYS += ["InversionTime", "FlipAngle", "TriggerTime", "AcquisitionNumber"]
DIFFERENCES = {key: lambda t, z, key=key: {key: t + 1} for key in KEYS} | {
    "component": lambda t, z: {"ImageType": ["ORIGINAL", "PRIMARY", "M_FFE", "MPR"[t], "FFE"]},
    "beats of other lengths": lambda t, z: {"TriggerTime": t * (10 + 9 * z)},
    "time": lambda t, z: {"AcquisitionTime": ["2359", "0000", "0001"][t]},
    "echo beside a jittering clock": lambda t, z: {"EchoTime": t, "TriggerTime": z + (t + z) % 3},
}


def numbered(voxels, numbers, difference):
    return [
        image(voxels[t, z], (0, 0, z), InstanceNumber=int(number), **difference(t, z))
        for (t, z), number in zip(np.ndindex(voxels.shape[:2]), numbers, strict=True)
    ]


JUMBLED = np.random.default_rng(3).permutation(12)


@pytest.mark.parametrize("key", DIFFERENCES)
def test_the_one_attribute_that_varies_is_the_fourth_axis(dicom, tmp_path, key):
    voxels = noise((3, 4, 5, 6))
    save(tmp_path / "in", numbered(voxels, JUMBLED, DIFFERENCES[key]))
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels, voxels)
    assert result.warnings == ""


def test_a_clock_outranks_the_numbers(dicom, tmp_path):
    voxels = noise((3, 4, 5, 6))
    save(tmp_path / "in", numbered(voxels, range(12, 0, -1), DIFFERENCES["time"]))
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, voxels)


@pytest.mark.parametrize("counted", ["numbers", "UIDs"])
def test_diffusion_volumes_keep_the_order_that_they_were_taken_in(dicom, tmp_path, counted):
    def difference(t, z):
        direction = np.eye(3)[t] + 1e-7 * (z % 2)
        uid = {"SOPInstanceUID": f"1.2.{4 * t + z}"} if counted == "UIDs" else {}
        return {"DiffusionBValue": 1000, "DiffusionGradientOrientation": direction.tolist(), **uid}

    voxels = noise((3, 4, 5, 6))
    save(tmp_path / "in", numbered(voxels, JUMBLED if counted == "UIDs" else range(12), difference))
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, voxels)


def test_dimension_indices_order_the_frames_of_an_enhanced_file(dicom, tmp_path):
    voxels = noise((3, 4, 5, 6))
    dataset = enhanced(voxels.reshape(12, 5, 6)[JUMBLED], (JUMBLED % 4).tolist(), modality="MR")
    for frame, index in zip(
        dataset.PerFrameFunctionalGroupsSequence, JUMBLED.tolist(), strict=True
    ):
        frame.FrameContentSequence = [item(DimensionIndexValues=[1, index % 4 + 1, index // 4 + 1])]
    np.testing.assert_array_equal(dicom.convert(*save(tmp_path, [dataset])).voxels, voxels)


def test_volumes_of_two_days_keep_their_order(dicom, tmp_path):
    def difference(t, _):
        return {"AcquisitionDate": f"2020010{t + 1}", "AcquisitionTime": f"1{5 - t}00"}

    voxels = noise((2, 2, 5, 6))
    save(tmp_path / "in", numbered(voxels, range(4), difference))
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, voxels)


@pytest.mark.parametrize("syntax", [uid.ExplicitVRLittleEndian, uid.ImplicitVRLittleEndian])
@pytest.mark.parametrize(
    ("element", "vr", "values"), [(0x13, "IS", [1, 2, 10]), (0x29, "CS", ["CONTROL", "LABEL"])]
)
def test_philips_tells_volumes_apart_in_private(dicom, tmp_path, syntax, element, vr, values):
    voxels = noise((len(values), 4, 5, 6))
    slices = numbered(voxels, np.random.default_rng(3).permutation(4 * len(values)), lambda *_: {})
    for index, dataset in enumerate(slices):
        block = dataset.private_block(0x2005, "Philips MR Imaging DD 005", create=True)
        block.add_new(element, vr, values[index // 4])
        dataset.file_meta.TransferSyntaxUID = syntax
    save(tmp_path / "in", slices)
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, voxels)


@pytest.mark.parametrize(
    ("numbers", "settled"),
    [
        ([1, 3, 5, 7, 2, 4, 6, 8], True),
        ([3, 1, 4, 2, 5, 8, 6, 7], True),
        ([1, 2, 3, 4, 1, 2, 3, 4], False),
        ([1, 7, 3, 8, 5, 2, 4, 6], False),
    ],
)
def test_volumes_that_only_numbers_tell_apart(dicom, tmp_path, numbers, settled):
    voxels = noise((2, 4, 5, 6))
    save(tmp_path / "in", numbered(voxels, numbers, lambda *_: {}))
    if settled:
        np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, voxels)
    else:
        dicom.doubt(tmp_path / "in", "order")


@pytest.mark.parametrize(
    ("attributes", "mixed"),
    [
        (lambda z: {"AcquisitionNumber": z % 2}, True),
        (lambda z: {"AcquisitionTime": f"120{z % 2}"}, True),
        (lambda z: {"modality": "MR", "AcquisitionNumber": z % 2, "SliceThickness": 2}, True),
        (lambda z: {"modality": "MR", "EchoTime": 5 + 5 * (z // 3)}, True),
        (lambda z: {"modality": "MR", "AcquisitionNumber": z % 2, "SliceThickness": 1}, False),
        (lambda z: {"AcquisitionNumber": z // 2, "AcquisitionTime": f"120{z // 2}"}, False),
    ],
    ids=["phases", "times", "overlapping", "echoes", "odd and even slices", "step and shoot"],
)
def test_two_acquisitions_share_no_volume(dicom, tmp_path, attributes, mixed):
    voxels = noise((6, 4, 5))
    path = tmp_path / "in"
    save(path, [image(voxels[z], (0, 0, z), **attributes(z)) for z in range(6)])
    if mixed:
        assert re.search("2 images|accept=order", dicom.refusal(path))
        assert "accept=order" in dicom.refusal(path, "image=all")
    result = dicom.convert(path, *["image=all", "accept=order"] * mixed)
    np.testing.assert_array_equal(result.voxels, voxels)


def test_a_gated_scan_meets_each_position_at_another_phase(dicom, tmp_path):
    voxels = noise((4, 4, 5, 6))
    slices = numbered(voxels, range(16), lambda t, z: {"AcquisitionTime": f"120{z}0{(t + z) % 4}"})
    save(tmp_path / "in", slices)
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels, voxels)
    assert result.warnings == ""


def test_a_volume_has_one_gradient(dicom, tmp_path):
    def difference(t, z):
        return {"DiffusionBValue": 900, "DiffusionGradientOrientation": np.eye(3)[t + z].tolist()}

    save(tmp_path / "in", numbered(noise((2, 2, 5, 6)), range(4), difference))
    assert "differ in their gradient" in dicom.doubt(tmp_path / "in", "order").warnings


def test_an_incomplete_volume_is_refused(dicom, tmp_path):
    save(tmp_path / "in", time_series(noise((2, 4, 5, 6)), ["1200", "1201"])[:-1])
    assert "missing" in dicom.refusal(tmp_path / "in")
    assert len(dicom.convert(tmp_path / "in", "regrid=never").voxels) == 7
