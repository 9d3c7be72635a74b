"""Series that hold several images, and files that were exported twice."""

import itertools

import numpy as np
import pytest

from dicom_tools import image, noise, save, stack


def volumes(voxels, attributes):
    """MR slices with jumbled numbers. `attributes` takes the indices of a volume."""
    indices = list(np.ndindex(voxels.shape[:-2]))
    numbers = np.random.default_rng(4).permutation(len(indices)).tolist()
    return [
        image(voxels[at], (0, 0, at[-1]), modality="MR", InstanceNumber=n, **attributes(*at[:-1]))
        for at, n in zip(indices, numbers, strict=True)
    ]


def listed(dicom, path):
    (series,) = dicom.info(path)["series"]
    return [(entry["name"], entry["size"]) for entry in series["images"]]


@pytest.mark.parametrize(
    ("name", "images"),
    [
        ("two-phases", [("acquisition 1", [8, 8, 6]), ("acquisition 2", [8, 8, 6])]),
        ("one-slice-twice", [("acquisition 1", [8, 8, 5]), ("acquisition 2", [8, 8, 4])]),
    ],
)
def test_acquisitions_that_overlap_are_two_images(dicom, shared_data, name, images):
    path = shared_data / "faults" / name
    assert listed(dicom, path) == images
    for number in (1, 2):
        result = dicom.convert(path, f"image={number}")
        assert (np.unique(result.voxels).tolist(), result.affine[2, 2]) == ([100 * number], 2)


@pytest.mark.parametrize(
    ("name", "shape", "means"),
    [
        ("exported-twice", (4, 8, 8), None),
        ("uid-per-slice", (2, 4, 8, 8), np.arange(8).reshape(2, 4)),
        ("philips-dwi", (4, 4, 8, 8), 100 * np.arange(4)[:, None] + np.arange(4)),
        ("philips-asl", (4, 4, 8, 8), 100 * np.arange(4)[:, None] + np.zeros(4)),
    ],
)
def test_series_that_are_one_image(dicom, shared_data, name, shape, means):
    voxels = dicom.convert(shared_data / "faults" / name).voxels
    assert voxels.shape == shape
    assert means is None or np.array_equal(voxels.mean((-2, -1)), means)


def test_each_echo_of_a_time_series_is_an_image(dicom, voxflow, tmp_path):
    voxels, path = noise((2, 3, 4, 5, 6)), tmp_path / "in"
    save(path, volumes(voxels, lambda e, t: {"EchoTime": 9 + e, "AcquisitionTime": f"120{t}"}))
    assert listed(dicom, path) == [("echo 1", [6, 5, 4, 3]), ("echo 2", [6, 5, 4, 3])]
    assert "echo 2" in voxflow("info", path).stdout
    for words in ([], ["image=3"], ["image=echo"]):
        assert "6x5x4x3" in dicom.refusal(path, *words)
    result = dicom.convert(path, "image=Echo 2")
    np.testing.assert_array_equal(result.voxels, voxels[1])
    assert result.seconds == 60


def test_magnitude_and_phase_each_have_their_echoes(dicom, tmp_path):
    voxels, path = noise((2, 3, 4, 5, 6)), tmp_path / "in"
    save(
        path, volumes(voxels, lambda c, e: {"ImageType": ["ORIGINAL", "MP"[c]], "EchoTime": e + 1})
    )
    assert [name for name, _ in listed(dicom, path)] == ["magnitude", "phase"]
    result = dicom.convert(path, "image=phase")
    np.testing.assert_array_equal(result.voxels, voxels[1])
    assert "time_step" not in dicom.info(path, "image=phase")


def test_ge_states_the_component_in_private(dicom, tmp_path):
    voxels, path = noise((2, 2, 3, 5, 6)), tmp_path / "in"
    slices = volumes(voxels, lambda _, e: {"Manufacturer": "GE MEDICAL SYSTEMS", "EchoTime": e + 1})
    for index, dataset in enumerate(slices):
        block = dataset.private_block(0x0043, "GEMS_PARM_01", create=True)
        block.add_new(0x2F, "SS", 2 + index // 6)
    save(path, slices)
    np.testing.assert_array_equal(dicom.convert(path, "image=imaginary").voxels, voxels[1])


@pytest.mark.parametrize("directed", [True, False])
def test_what_was_derived_from_diffusion_is_set_apart(dicom, tmp_path, directed):
    def attributes(t):
        direction = [float(directed and t == 1), 0.0, 0.0]
        kind = ["DERIVED", "ADC"] if t == 3 else ["ORIGINAL", "M"]
        return {
            "DiffusionBValue": 500 * t,
            "DiffusionGradientOrientation": direction,
            "ImageType": kind,
        }

    voxels, path = noise((4, 6, 5, 6)), tmp_path / "in"
    save(path, volumes(voxels, attributes))
    result = dicom.convert(path)
    np.testing.assert_array_equal(result.voxels, voxels[: 2 if directed else 3])
    assert "image=" in result.warnings
    np.testing.assert_array_equal(dicom.convert(path, "image=adc").voxels, voxels[3])
    if directed:
        np.testing.assert_array_equal(dicom.convert(path, "image=trace").voxels, voxels[2])


def test_an_echo_that_lost_its_last_slice_is_refused(dicom, tmp_path):
    voxels, path = noise((2, 4, 5, 6)), tmp_path / "in"
    save(path, volumes(voxels, lambda e: {"EchoTime": e + 1})[:-1])
    np.testing.assert_array_equal(dicom.convert(path, "image=1").voxels, voxels[0])
    assert "accept=gaps" in dicom.refusal(path, "image=2")


def test_an_aborted_volume_makes_no_images_of_the_others(dicom, tmp_path):
    slices = volumes(noise((3, 4, 5, 6)), lambda t: {"AcquisitionNumber": t})
    save(tmp_path / "in", slices[:-1])
    assert "slices are missing" in dicom.refusal(tmp_path / "in")


def counted_slices(voxels, counter):
    """In the order that they were taken. `counter` has the number of the volume."""
    return [
        image(
            voxels[t, z],
            (0, 0, z),
            modality="MR",
            **{counter: t + 1, "InstanceNumber": t * voxels.shape[1] + z + 1},
        )
        for t, z in np.ndindex(voxels.shape[:2])
    ]


COUNTERS = ["TemporalPositionIdentifier", "AcquisitionNumber", "InstanceNumber"]


@pytest.mark.parametrize("counter", COUNTERS)
@pytest.mark.parametrize("missing", [1, 3])
def test_the_volumes_before_an_interruption_can_be_read(dicom, tmp_path, counter, missing):
    voxels = noise((3, 4, 5, 6))
    save(tmp_path / "in", counted_slices(voxels, counter)[:-missing])
    np.testing.assert_array_equal(dicom.doubt(tmp_path / "in", "gaps").voxels, voxels[:2])


@pytest.mark.parametrize("counter", COUNTERS)
@pytest.mark.parametrize("lost", [0, 4, 6])
def test_a_slice_lost_earlier_is_no_interruption(dicom, tmp_path, counter, lost):
    slices = counted_slices(noise((3, 4, 5, 6)), counter)
    del slices[lost]
    save(tmp_path / "in", slices)
    assert "missing or doubled" in dicom.refusal(tmp_path / "in", "accept=gaps")


def phases(voxels, attributes):
    """CT slices as thick as there are phases, each phase 1 mm above the one before."""
    count = len(voxels)
    return [
        image(voxels[p, z], (0, 0, count * z + p), SliceThickness=count, **attributes(p))
        for p, z in np.ndindex(voxels.shape[:2])
    ]


@pytest.mark.parametrize("count", [3, 5])
def test_many_phases_are_not_interleaved(dicom, tmp_path, count):
    voxels = noise((count, 4, 5, 6))
    save(tmp_path / "numbered", phases(voxels, lambda p: {"AcquisitionNumber": p}))
    np.testing.assert_array_equal(dicom.convert(tmp_path / "numbered", "image=3").voxels, voxels[2])
    save(tmp_path / "timed", phases(voxels, lambda p: {"AcquisitionTime": f"120{p}"}))
    assert "in turns" in dicom.refusal(tmp_path / "timed")


def test_three_packages_of_mr_slices_are_one_volume(dicom, tmp_path):
    voxels = noise((9, 5, 6))
    slices = [
        image(voxels[z], (0, 0, z), modality="MR", SliceThickness=1, AcquisitionNumber=z % 3)
        for z in range(9)
    ]
    save(tmp_path / "in", slices)
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, voxels)


def name_coil(dataset, name):
    dataset.Manufacturer = "SIEMENS"
    dataset.private_block(0x0051, "SIEMENS MR HEADER", create=True).add_new(0x0F, "LO", name)


def test_each_uncombined_coil_has_its_time_series(dicom, tmp_path):
    voxels = noise((2, 3, 4, 5, 6))
    slices = volumes(voxels, lambda _, t: {"AcquisitionNumber": t})
    for index, dataset in enumerate(slices):
        name_coil(dataset, f"H{index // 12 + 1}")
    save(tmp_path / "in", slices)
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in", "image=coil h2").voxels, voxels[1])


def test_coils_that_change_along_the_body_make_one_volume(dicom, tmp_path):
    voxels = noise((4, 5, 6))
    slices = stack(voxels, range(4), modality="MR")
    for z, dataset in enumerate(slices):
        name_coil(dataset, f"SP{z // 2}")
    save(tmp_path / "in", slices)
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, voxels)


def test_ct_phases_of_two_lengths_are_taken_in_steps(dicom, tmp_path):
    voxels = noise((10, 4, 5))
    heights = itertools.chain(range(6), range(2, 6))
    slices = [image(voxels[n], (0, 0, z), AcquisitionNumber=n // 2) for n, z in enumerate(heights)]
    save(tmp_path / "in", slices)
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in", "image=5x4x4").voxels, voxels[6:])


def test_each_plane_is_an_image(dicom, tmp_path):
    voxels = noise((2, 3, 4, 5))
    coronal = [image(voxels[1, y], (0, y, 0), (1, 0, 0, 0, 0, -1)) for y in range(3)]
    save(tmp_path / "in", coronal + stack(voxels[0], [0, 1, 2]))
    for n in range(2):
        result = dicom.convert(tmp_path / "in", f"image=stack {n + 1}")
        np.testing.assert_array_equal(result.voxels, voxels[n])


def test_a_second_export_with_other_numbers_is_passed_over(dicom, tmp_path):
    voxels = noise((1, 6, 4, 5))
    save(tmp_path / "in", volumes(voxels[[0, 0]], lambda _: {}))
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels, voxels[0])
    assert "copies" in result.warnings


def test_equal_volumes_of_two_times_are_no_copies(dicom, tmp_path):
    voxels = noise((3, 4, 5))
    both = [stack(voxels, [0, 1, 2], AcquisitionTime=time) for time in ("1200", "1201")]
    save(tmp_path / "in", both[0] + both[1])
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, [voxels, voxels])
