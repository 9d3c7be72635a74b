"""DICOM that scanners and other programs wrote."""

from pathlib import Path

import numpy as np
import pydicom
import pytest
from pydicom.pixels import apply_modality_lut

from expected import assert_matches, entries

WITH_TABLE = "dicom/signed-12-of-16.dcm"  # its entry has the stored values
SAMPLES = entries(lambda name: name.startswith("dicom") and name != WITH_TABLE)
CINES = ("dicom/us-palette-rle-2frames.dcm", "dicom/us-cine-jpeg-baseline.dcm")
TWO_IMAGES = "dicom/enhanced-mr-philips-fieldmap.dcm"  # its entry has them as two frames
PYDICOM_FILES = Path(pydicom.__file__).parent / "data" / "test_files"


@pytest.mark.parametrize(("name", "entry"), SAMPLES)
def test_sample(files, shared_data, name, entry):
    path = shared_data / name
    if "series" in entry:
        listed = [(series["uid"], series["files"]) for series in files.info(path)["series"]]
        assert listed == [(each["series_uid"], each["file_count"]) for each in entry["series"]]
        for series in entry["series"]:
            assert_matches(files, path, series, f"series={series['series_uid']}")
    elif "slice_positions" in entry:
        assert_matches(files, path, entry, "regrid=never")
        info = files.info(path, "regrid=never")
        np.testing.assert_allclose(info["slice_positions"], entry["slice_positions"], atol=1e-4)
        assert info["uneven"] == entry["uneven"]
        assert info["tilt_degrees"] == pytest.approx(entry["tilt_degrees"], abs=0.05)
    elif name in CINES:
        columns, rows, frames = entry["size"]
        assert_matches(files, path, entry | {"size": [columns, rows, 1, frames]})
    else:
        assert_matches(files, path, entry, *["image=all"] * (name == TWO_IMAGES))


def test_the_sample_with_a_modality_table(dicom, shared_data):
    dataset = pydicom.dcmread(shared_data / WITH_TABLE)
    expected = apply_modality_lut(dataset.pixel_array, dataset)
    np.testing.assert_array_equal(dicom.convert(dataset.filename).voxels[0], expected)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("dicom/rtstruct.dcm", "RT structure set"),
        ("dicom/rtplan.dcm", "RT plan"),
        ("dicom/structured-report.dcm", "structured report"),
        ("dicom/ecg-waveform.dcm", "waveform"),
        ("dicom/DICOMDIR", "index of a folder"),
        ("dicom/mr-truncated.dcm", "truncated"),
        ("dicom-series/ct-uneven", "gap of 202.5 mm"),
    ],
)
def test_a_refusal_says_why_in_one_line(dicom, shared_data, name, words):
    (line,) = dicom.refusal(shared_data / name).splitlines()
    assert words in line


@pytest.mark.parametrize("name", ["ct-gantry-tilt", "ct-tilt-uneven"])
def test_tilted_scans_are_resampled(dicom, shared_data, name):
    assert "tilted by 18.5 degrees" in dicom.convert(shared_data / "dicom-series" / name).warnings


@pytest.mark.parametrize(("name", "seconds"), [("mosaic-axial", 3), ("mr-4d", 10)])
def test_the_time_step_is_the_repetition_time(dicom, shared_data, name, seconds):
    assert dicom.info(shared_data / "dicom-series" / name)["time_step"] == seconds


@pytest.mark.filterwarnings("ignore:::pydicom")
@pytest.mark.parametrize(
    "name",
    [
        "693_J2KI",
        "SC_rgb_dcmtk_+eb+cr",
        "SC_rgb_dcmtk_+eb+cy+s2",
        "SC_rgb_jpeg",
        "SC_rgb_rle_16bit_2frame",
        "SC_rgb_small_odd_big_endian",
        "liver_expb_1frame",
        "rtdose_expb",
        "rtdose_rle",
    ],
)
def test_the_files_that_come_with_pydicom(dicom, name):
    dataset = pydicom.dcmread(PYDICOM_FILES / f"{name}.dcm")
    slope = dataset.get("RescaleSlope", dataset.get("DoseGridScaling", 1))
    expected = dataset.pixel_array * float(slope) + dataset.get("RescaleIntercept", 0)
    result = dicom.convert(dataset.filename)
    np.testing.assert_allclose(result.voxels.ravel(), expected.ravel(), rtol=1e-9)
    assert result.warnings == ""
