"""Real series of five vendors equal dcm2niix's result in world space, or the test says why not."""

import re
import struct

import numpy as np
import pydicom
import pytest
from scipy.spatial.transform import Rotation

from dicom_tools import decimals
from vendor_series import dcm2niix, on_grid_of, unpack

# Our keys, and the images of dcm2niix that are our frames. Elsewhere each of us makes one image.
SPLIT = {
    # Echo is the only attribute that varies, so it is our fourth axis.
    "siemens-xa-field-map": {"": ["8_e1", "8_e2"]},
    "siemens-multi-echo-fmri": {"image=1": ["4_e1"], "image=echo 2": ["4_e2"]},
    "philips-field-map": {"image=acquired": ["801_e1"], "image=field": ["801_e2_fieldmaphz"]},
    "philips-dwi-trace": {"": ["601"], "image=all": ["601_ADC"]},
}
WHOLE = [
    "canon-enhanced-dwi",
    "ge-dwi",
    "ge-fmri-delay",
    "ge-fmri-variable-delay",
    "philips-classic-asl",
    "philips-enhanced-asl",
    "philips-enhanced-dwi",
    "philips-fmri",
    "siemens-mosaic-dwi-decubitus",
    "siemens-xa-dwi",
    "uih-grid-dwi",
]
OTHER_ORDER = {
    # It puts b = 0 last, which the file has first.
    "philips-enhanced-dwi": [3, 0, 1, 2],
    # It puts all controls first, though they alternate with the labels, as in the classic twin.
    "philips-enhanced-asl": [0, 3, 1, 4, 2, 5],
}
OTHER_STEP = {
    # Pairs start 127.5 s apart. It spreads the 255 s before the third over five volumes, not four.
    "philips-classic-asl": 63.75,
    "philips-enhanced-asl": 63.75,
    # It gives the repetition time of 1 s, without the delays. Each frame has its own time.
    "ge-fmri-variable-delay": 0,
}
# Nothing but the Instance Numbers tells its volumes apart.
ONLY_NUMBERED = "philips-fmri"


def shuffle(folder):
    """Deals out the names and the Instance Numbers at random, and changes no other byte."""
    paths = sorted(folder.iterdir())
    contents = [path.read_bytes() for path in paths]
    random = np.random.default_rng(0)
    places = []
    for path in paths:
        number = pydicom.dcmread(path, specific_tags=["InstanceNumber"]).get_item("InstanceNumber")
        places.append((number.value_tell, number.length))
    numbers = [
        content[at : at + size] for content, (at, size) in zip(contents, places, strict=True)
    ]
    names, dealt = random.permutation(len(paths)), random.permutation(len(paths))
    for content, (at, size), name, other in zip(contents, places, names, dealt, strict=True):
        width = 2 if content[at - 4 : at - 2] == b"IS" else 4
        length = struct.pack("<I", len(numbers[other]))[:width]
        paths[name].write_bytes(
            content[: at - width] + length + numbers[other] + content[at + size :]
        )


@pytest.mark.parametrize("name", [*WHOLE, *SPLIT])
def test_a_series_equals_dcm2niix_however_it_is_numbered(dicom, shared_data, tmp_path, name):
    folder = unpack(shared_data, name, tmp_path)
    theirs = dcm2niix(folder, tmp_path / "theirs")
    results = {}
    for key, parts in SPLIT.get(name, {"": list(theirs)}).items():
        ours = results[key] = dicom.convert(folder, *filter(None, [key]))
        expected = np.concatenate([on_grid_of(ours, theirs[part]) for part in parts])
        expected = expected[OTHER_ORDER.get(name, slice(None))]
        assert ours.voxels.shape == (expected.shape if len(expected) > 1 else expected.shape[1:])
        assert np.allclose(ours.voxels, expected, rtol=1e-5, atol=1e-3)
        if len(expected) > 1:
            step = theirs[parts[0]].header["pixdim"][4] if len(parts) == 1 else 0
            assert ours.seconds == pytest.approx(OTHER_STEP.get(name, step), rel=1e-5)
    if len(list(folder.iterdir())) == 1:
        return

    shuffle(folder)
    if name == ONLY_NUMBERED:
        assert "accept=order" in dicom.refusal(folder)
        return
    key, before = next(iter(results.items()))
    after = dicom.convert(folder, *filter(None, [key]))
    assert np.array_equal(after.voxels, before.voxels)
    assert np.array_equal(after.affine, before.affine)
    assert after.seconds == before.seconds


def test_frames_with_variable_delays_have_their_own_times(dicom, shared_data, tmp_path):
    folder = unpack(shared_data, "ge-fmri-variable-delay", tmp_path)
    stated = {float(pydicom.dcmread(path).TriggerTime) / 1000 for path in folder.iterdir()}
    assert dicom.info(folder)["frame_times"] == pytest.approx(sorted(stated))


def test_a_mosaic_without_its_csa_header_follows_its_protocol(dicom, shared_data, tmp_path):
    """dcm2niix guesses 64 slices that run up. The protocol lists 50, numbered from the top down."""
    folder = unpack(shared_data, "siemens-mosaic-no-csa", tmp_path)
    files = sorted(map(pydicom.dcmread, folder.iterdir()), key=lambda file: file.InstanceNumber)
    protocol = files[0][0x00291020].value.decode("latin-1")
    centres = [
        re.findall(rf"asSlice\[\d+\]\.sPosition\.d{axis} += (\S+)", protocol)
        for axis in ("Sag", "Cor", "Tra")
    ]
    ours = dicom.convert(folder)
    placed = [ours.affine[:3] @ [40, 40, z, 1] for z in range(50)]
    np.testing.assert_allclose(placed, np.array(centres, float).T, atol=0.01)
    tiles = [file.pixel_array.reshape(8, 80, 8, 80).swapaxes(1, 2) for file in files]
    np.testing.assert_array_equal(ours.voxels, np.reshape(tiles, (2, 64, 80, 80))[:, 49::-1])
    assert ours.seconds == 3


@pytest.mark.parametrize("name", ["mosaic-axial", "mosaic-sagittal"])
def test_a_mosaic_reads_alike_without_its_csa_headers(dicom, shared_data, tmp_path, name):
    source, folder = shared_data / "dicom-series" / name, tmp_path / "in"
    folder.mkdir()
    whole = dicom.convert(source)
    files = [pydicom.dcmread(path) for path in source.iterdir()]
    for header in (0x00291010, 0x00291020):
        for number, file in enumerate(files):
            del file[header]
            file.save_as(folder / str(number))
        result = dicom.convert(folder) if header == 0x00291010 else dicom.doubt(folder, "geometry")
        np.testing.assert_array_equal(result.voxels, whole.voxels)
        np.testing.assert_array_equal(result.affine, whole.affine)


def rewrite(folder, change):
    for path in folder.iterdir():
        dataset = pydicom.dcmread(path)
        change(dataset)
        dataset.save_as(path)


def weightings(dicom, path):
    frames = dicom.info(path)["frame_metadata"]
    return np.array([[frame["b_value"], *frame["gradient"].split(",")] for frame in frames], float)


@pytest.mark.parametrize("name", ["ge-dwi", "uih-grid-dwi"])
def test_the_manufacturer_need_not_be_named(dicom, shared_data, tmp_path, name):
    folder = unpack(shared_data, name, tmp_path)
    named = weightings(dicom, folder)
    rewrite(folder, lambda dataset: setattr(dataset, "Manufacturer", "anonymous"))
    np.testing.assert_array_equal(weightings(dicom, folder), named)


def test_gradients_that_were_removed_are_missed_aloud(dicom, shared_data, tmp_path):
    folder = unpack(shared_data, "ge-dwi", tmp_path)
    rewrite(folder, pydicom.Dataset.remove_private_tags)
    assert "no gradients" in dicom.convert(folder).warnings


@pytest.mark.parametrize("degrees", [0, 0.4])
def test_volumes_that_follow_the_head_lie_on_the_first(dicom, shared_data, tmp_path, degrees):
    folder = unpack(shared_data, "siemens-mosaic-dwi-decubitus", tmp_path)
    still, still_weightings = dicom.convert(folder), weightings(dicom, folder)

    def follow_head(dataset):
        steps = dataset.AcquisitionNumber - 1
        turn = Rotation.from_euler("z", steps * degrees, degrees=True)
        position = turn.apply(np.array(dataset.ImagePositionPatient, float)) + 0.3 * steps
        axes = turn.apply(np.array(dataset.ImageOrientationPatient, float).reshape(2, 3))
        dataset.ImagePositionPatient = decimals(position)
        dataset.ImageOrientationPatient = decimals(axes.ravel())
        if gradient := dataset.get((0x0019, 0x100E)):
            gradient.value = turn.apply(list(gradient.value)).tolist()

    rewrite(folder, follow_head)
    moved = dicom.convert(folder)
    assert "place of the first" in moved.warnings
    np.testing.assert_array_equal(moved.voxels, still.voxels)
    np.testing.assert_allclose(moved.affine, still.affine, atol=1e-3)
    np.testing.assert_allclose(weightings(dicom, folder), still_weightings, atol=1e-4)
