"""Series that have lost a slice, a volume or a file."""

import numpy as np
import pytest

from dicom_tools import enhanced, image, noise, save, stack

VOXELS = noise((3, 4, 5))


@pytest.mark.parametrize("end", [0, -1])
@pytest.mark.parametrize(
    "damage",
    [lambda _: b"", lambda old: old[:130], lambda old: bytes(len(old)), lambda _: b"<p>404</p>"],
    ids=["empty", "preamble", "zeros", "text"],
)
def test_what_is_left_of_an_end_slice_stops_its_series(dicom, tmp_path, end, damage):
    path = save(tmp_path / "in", stack(VOXELS, [0, 1, 2]))[end]
    path.write_bytes(damage(path.read_bytes()))
    result = dicom.doubt(tmp_path / "in", "gaps")
    np.testing.assert_array_equal(result.voxels, np.delete(VOXELS, end, 0))
    assert path.name in result.warnings


def test_a_slice_is_missed_wherever_its_file_breaks_off(dicom, tmp_path):
    path = save(tmp_path / "in", stack(VOXELS, [0, 1, 2]))[-1]
    whole = path.read_bytes()
    for size in range(132, len(whole), 22):
        path.write_bytes(whole[:size])
        assert path.name in dicom.refusal(tmp_path / "in"), size


def test_empty_files_that_were_no_slices_stop_nothing(dicom, tmp_path):
    save(tmp_path / "in" / "a", stack(VOXELS, [0, 1, 2]))
    for name in ("LOCKFILE", ".keep", "._IM1", "notes2.txt"):
        (tmp_path / "in" / "a" / name).touch()
    assert dicom.convert(tmp_path / "in").warnings == ""
    save(tmp_path / "in" / "b", stack(VOXELS, [0, 1, 2], SeriesInstanceUID="1.9"))[0].write_text("")
    assert dicom.convert(tmp_path / "in", "series=1.2.3.4").warnings == ""
    assert "accept=gaps" in dicom.refusal(tmp_path / "in", "series=1.9")


@pytest.mark.parametrize(
    ("heights", "lost", "attributes"),
    [
        ([0, 2, 4, 6, 8, 10, 12, 14], [4, 6], {"InstanceNumber": 1, "SliceThickness": 2}),
        ([0, 2, 4, 6, 8, 10, 12, 14], [4, 6], {}),
        *[([0, 4, 8, 9.1, 16.1, 23.1], [lost], {}) for lost in range(1, 5)],
    ],
)
def test_the_headers_tell_a_loss_from_an_uneven_scan(dicom, tmp_path, heights, lost, attributes):
    slices = stack(noise((len(heights), 4, 5)), heights)
    for dataset in slices:
        dataset.update(attributes)
    paths = save(tmp_path / "in", slices)
    dicom.convert(tmp_path / "in")
    for index in lost:
        paths[index].unlink()
    assert "slices are missing" in dicom.doubt(tmp_path / "in", "gaps").warnings


def test_pet_states_how_many_slices_it_has(dicom, tmp_path):
    paths = save(tmp_path / "in", stack(VOXELS, [0, 1, 2], modality="PT", NumberOfSlices=3))
    dicom.convert(tmp_path / "in")
    dicom.convert(paths[0])
    paths[0].unlink()
    dicom.doubt(tmp_path / "in", "gaps")


@pytest.mark.parametrize(
    "volume",
    [
        lambda t: [enhanced(VOXELS, [0, 1, 2], InstanceNumber=t + 1)],
        lambda t: stack(VOXELS, [0, 1, 2], TemporalPositionIdentifier=t + 1),
        lambda t: [image(VOXELS[z], (0, 0, z), InstanceNumber=3 * t + z) for z in range(3)],
    ],
    ids=["a file each", "time points", "numbers"],
)
def test_a_volume_is_missing(dicom, tmp_path, volume):
    save(tmp_path / "in", [dataset for t in (0, 1, 3) for dataset in volume(t)])
    assert "after volume 2" in dicom.doubt(tmp_path / "in", "gaps").warnings
