"""The time step, each frame's own time, and cines."""

import nibabel
import numpy as np
import pytest

from dicom_tools import image, noise, save

LOOP = noise((4, 5, 6), np.uint8, 0, 255)
ECHO_PLANAR = {"ScanningSequence": "EP", "RepetitionTime": 1500}


@pytest.mark.parametrize(
    ("times", "attributes", "step"),
    [
        ([0, 1.502, 2.998, 4.5], ECHO_PLANAR, 1.5),
        ([0, 1, 3, 4], ECHO_PLANAR, 1.5),
        ([0, 0, 0, 0], ECHO_PLANAR, 1.5),
        ([0, 5, 10, 15], ECHO_PLANAR, 5),
        ([0, 0, 0, 0], {"ScanningSequence": "GR", "RepetitionTime": 4}, None),
        ([0, 2, 4, 9], {}, None),
        ([0, 2.1, 4.2, 6.3, 8.4, 10.3, 12.2, 14.1, 16], {}, None),
    ],
    ids=["jitter", "whole seconds", "no clock", "sparse", "unknown", "uneven", "drifting"],
)
def test_a_step_is_given_only_if_it_fits_every_frame(dicom, tmp_path, times, attributes, step):
    slices = [
        image(LOOP[0], InstanceNumber=n, AcquisitionTime=f"1200{time:09.6f}", **attributes)
        for n, time in enumerate(times)
    ]
    save(tmp_path / "in", slices)
    info = dicom.info(tmp_path / "in")
    assert info.get("time_step") == step
    assert info.get("frame_times") == (times if step is None and any(times) else None)


def cine(modality="US", voxels=LOOP, **attributes):
    return image(voxels, None, modality=modality, NumberOfFrames=len(voxels), **attributes)


@pytest.mark.parametrize(
    ("dataset", "step"),
    [
        (cine(FrameTime=33.3), 0.0333),
        (cine("OT", FrameTimeVector=[0, 40, 40, 40]), 0.04),
        (cine("XA", CineRate=25), 0.04),
        (cine("RF"), 0),
    ],
)
def test_a_cine_gives_frames(dicom, tmp_path, dataset, step):
    result = dicom.convert(*save(tmp_path, [dataset]))
    np.testing.assert_array_equal(result.voxels, LOOP[:, None])
    assert result.seconds == pytest.approx(step)


@pytest.mark.parametrize("dataset", [cine("OPT", FrameTime=40), cine(SpacingBetweenSlices=2)])
def test_a_tomogram_without_positions_gives_slices(dicom, tmp_path, dataset):
    np.testing.assert_array_equal(dicom.convert(*save(tmp_path, [dataset])).voxels, LOOP)


def test_each_frame_has_its_time(files, tmp_path):
    (path,) = save(tmp_path, [cine(FrameTimeVector=[0, 40, 100, 500])])
    lines = [f"loop = read path={path}", "times = math loop expr=t t=@loop.time"]
    files.run(*lines, "write times path=times.nii")
    times = nibabel.load(tmp_path / "times.nii").get_fdata()[0, 0, 0]
    np.testing.assert_allclose(times, [0, 0.04, 0.14, 0.64], rtol=1e-6)


def test_each_cine_of_a_series_is_an_image(dicom, tmp_path):
    save(tmp_path / "in", [cine(voxels=LOOP + n, InstanceNumber=n, FrameTime=40) for n in range(2)])
    assert "cine 2" in dicom.refusal(tmp_path / "in")
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in", "image=2").voxels[:, 0], LOOP + 1)


def test_a_cine_that_was_written_comes_back_as_frames(dicom, files, tmp_path):
    files.succeed("apply", *save(tmp_path, [cine(FrameTime=40)]), "-o", "out/")
    result = dicom.convert(tmp_path / "out")
    np.testing.assert_array_equal(result.voxels, LOOP[:, None])
    assert result.seconds == pytest.approx(0.04)
