"""Repeated positions, which become a fourth axis."""

import numpy as np
import pytest
from pydicom import uid

from dicom_tools import image, noise, save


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


KEYS = ["TemporalPositionIdentifier", "FrameReferenceTime", "EchoTime", "DiffusionBValue"]
KEYS += ["InversionTime", "FlipAngle", "TriggerTime"]
DIFFERENCES = {key: lambda t, z, key=key: {key: t + 1} for key in KEYS} | {
    "component": lambda t, z: {"ImageType": ["ORIGINAL", "PRIMARY", "M_FFE", "MPR"[t], "FFE"]},
    "direction": lambda t, z: {"DiffusionGradientOrientation": np.eye(3)[2 - t].tolist()},
    "time": lambda t, z: {"AcquisitionTime": ["2359", "0000", "0001"][t]},
    "echo beside a jittering clock": lambda t, z: {"EchoTime": t, "TriggerTime": z + (t + z) % 3},
}


def numbered(voxels, numbers, difference):
    return [
        image(voxels[t, z], (0, 0, z), InstanceNumber=int(number), **difference(t, z))
        for (t, z), number in zip(np.ndindex(voxels.shape[:2]), numbers, strict=True)
    ]


@pytest.mark.parametrize("key", DIFFERENCES)
@pytest.mark.parametrize("jumbled", [False, True])
def test_instance_numbers_give_way_only_if_they_mix_volumes(dicom, tmp_path, key, jumbled):
    voxels = noise((3, 4, 5, 6))
    numbers = np.random.default_rng(3).permutation(12) if jumbled else np.arange(12)[::-1]
    save(tmp_path / "in", numbered(voxels, numbers, DIFFERENCES[key]))
    result = dicom.convert(tmp_path / "in")
    resorted = jumbled or key in ("TemporalPositionIdentifier", "FrameReferenceTime", "time")
    np.testing.assert_array_equal(result.voxels, voxels if resorted else voxels[::-1])
    assert ("would mix" in result.warnings) == resorted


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
    result = dicom.doubt(path, "order") if mixed else dicom.convert(path)
    np.testing.assert_array_equal(result.voxels, voxels)


def test_a_gated_scan_meets_each_position_at_another_phase(dicom, tmp_path):
    voxels = noise((4, 4, 5, 6))
    slices = numbered(voxels, range(16), lambda t, z: {"AcquisitionTime": f"120{z}0{(t + z) % 4}"})
    save(tmp_path / "in", slices)
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels, voxels)
    assert result.warnings == ""


def test_values_that_contradict_each_other_are_refused(dicom, tmp_path):
    voxels = noise((2, 2, 5, 6))
    slices = numbered(voxels, range(4), lambda t, z: {"EchoTime": t, "FlipAngle": (t + z) % 2})
    save(tmp_path / "in", slices)
    result = dicom.doubt(tmp_path / "in", "order")
    np.testing.assert_array_equal(result.voxels, voxels)
    assert "may be mixed" in result.warnings


def test_time_points_of_several_echoes_have_no_time_step(dicom, tmp_path):
    def difference(t, _):
        return {"EchoTime": 10 + t // 2, "RepetitionTime": 2000, "ScanningSequence": "EP"}

    save(tmp_path / "in", numbered(noise((4, 2, 5, 6)), range(8), difference))
    assert not dicom.info(tmp_path / "in").get("time_step")


def test_an_incomplete_volume_is_refused(dicom, tmp_path):
    save(tmp_path / "in", time_series(noise((2, 4, 5, 6)), ["1200", "1201"])[:-1])
    assert "missing" in dicom.refusal(tmp_path / "in")
    assert len(dicom.convert(tmp_path / "in", "regrid=never").voxels) == 7
