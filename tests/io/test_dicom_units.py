"""Values that need a table or a vendor's private factor to be in their real units."""

import tarfile

import numpy as np
import pydicom
import pytest
from pydicom import uid

from dicom_tools import enhanced, image, item, noise, save, stack

VOXELS = noise((2, 4, 5))
PHILIPS_PET = "Philips PET Private Group"
PER_BECQUEREL = 70_000 / (3e8 * 2 ** (-3600 / 6586.2))


def test_a_real_world_table(dicom, tmp_path):
    entries = np.linspace(0, 3, 800) ** 2
    mapping = item(RealWorldValueLUTData=entries.tolist())
    mapping.add_new("RealWorldValueFirstValueMapped", "SS", -100)
    mapping.add_new("RealWorldValueLastValueMapped", "SS", 699)
    save(
        tmp_path / "in",
        stack(VOXELS, [0, 1], modality="MR", RealWorldValueMappingSequence=[mapping]),
    )
    expected = np.append(entries, [np.nan] * 300)[VOXELS + 100]
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, np.float32(expected))


def with_scale_slope(dataset, slope):
    dataset.private_block(0x2005, "Philips MR Imaging DD 001", create=True).add_new(
        0x0E, "FL", slope
    )
    return dataset


@pytest.mark.parametrize("kind", ["classic", "implicit", "enhanced"])
def test_the_quantitative_values_of_philips(dicom, tmp_path, kind):
    slopes, keys = [0.25, 2], {"modality": "MR", "RescaleSlope": 1.5, "RescaleIntercept": -3}
    if kind == "enhanced":
        datasets = [enhanced(VOXELS, [0, 1], **keys)]
        for frame, slope in zip(datasets[0].PerFrameFunctionalGroupsSequence, slopes, strict=True):
            block = frame.private_block(0x2005, "Philips MR Imaging DD 005", create=True)
            block.add_new(0x0F, "SQ", [with_scale_slope(item(), slope)])
    else:
        datasets = list(map(with_scale_slope, stack(VOXELS, [0, 1], **keys), slopes))
    for dataset in datasets if kind == "implicit" else []:
        dataset.file_meta.TransferSyntaxUID = uid.ImplicitVRLittleEndian
    save(tmp_path / "in", datasets)
    displayed = VOXELS * 1.5 - 3
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, displayed)
    result = dicom.convert(tmp_path / "in", "quantitative=true").voxels
    np.testing.assert_allclose(result, displayed / (1.5 * np.reshape(slopes, (2, 1, 1))), 1e-6)


def test_the_quantitative_values_of_a_real_scan(dicom, shared_data, tmp_path):
    with tarfile.open(shared_data / "vendor/philips-enhanced-dwi.tar.xz") as archive:
        [member] = [member for member in archive if member.name.endswith(".dcm")]
        (tmp_path / "a.dcm").write_bytes(archive.extractfile(member).read())
    file = pydicom.dcmread(tmp_path / "a.dcm")
    slopes = [frame[0x2005140F][0][0x2005100E].value for frame in file[0x52009230]]
    expected = file.pixel_array / np.reshape(slopes, (-1, 1, 1))
    result = dicom.convert(tmp_path / "a.dcm", "quantitative=true").voxels
    np.testing.assert_allclose(np.sort(result, None), np.sort(expected, None), 1e-6)


def test_other_files_have_no_quantitative_values(dicom, files):
    [path] = save(files / "in", [image(VOXELS[0], modality="MR")])
    assert "Scale Slope" in dicom.refusal(path, "quantitative=true")
    words = ("apply", files.convert(path, "a.nii"), "quantitative=true", "-o", "b.nii")
    assert "only for Philips" in files.refuse(*words, status=2)


def pet(factors, **attributes):
    tracer = item(
        RadionuclideTotalDose=3e8, RadionuclideHalfLife=6586.2, RadiopharmaceuticalStartTime="1000"
    )
    usual = {"Units": "CNTS", "DecayCorrection": "START", "PatientWeight": 70, "SeriesTime": "1100"}
    usual["RadiopharmaceuticalInformationSequence"] = [tracer]
    datasets = stack(VOXELS, [0, 1], modality="PT", **usual | attributes)
    for dataset in datasets:
        for element, value in factors.items():
            dataset.private_block(0x7053, PHILIPS_PET, create=True).add_new(element, "DS", value)
    return datasets


def suv_factor(dicom, folder, datasets):
    save(folder, datasets)
    return float(dicom.info(folder)["metadata"].get("suv_factor", "nan"))


@pytest.mark.parametrize(
    ("factors", "attributes", "expected"),
    [
        ({0: 0.002, 9: 4}, {}, 0.002),
        ({0: 0.002}, {"PatientWeight": None, "SeriesTime": None}, 0.002),
        ({0: 0, 9: 4}, {}, 4 * PER_BECQUEREL),
        ({0: 0.002}, {"Units": "BQML"}, PER_BECQUEREL),
        ({}, {"Units": "GML"}, 1),
        ({}, {"Units": "GML", "SUVType": "LBM"}, np.nan),
        ({0: 0.002}, {"CorrectedImage": ["DECY"]}, np.nan),
        ({0: 0.002}, {"DecayCorrection": "NONE"}, np.nan),
        ({0: 2}, {"PatientWeight": 70_000}, np.nan),
    ],
)
def test_suv_from_other_units(dicom, tmp_path, factors, attributes, expected):
    np.testing.assert_allclose(suv_factor(dicom, tmp_path, pet(factors, **attributes)), expected)


def test_slices_with_different_factors_have_none(dicom, tmp_path):
    assert np.isnan(suv_factor(dicom, tmp_path, [pet({0: 0.002})[0], pet({0: 0.003})[1]]))


def test_a_factor_whose_creator_an_anonymizer_took(dicom, tmp_path):
    datasets = pet({0: 0.002})
    for dataset in datasets:
        del dataset[0x70530010]
        dataset.file_meta.TransferSyntaxUID = uid.ImplicitVRLittleEndian
    assert suv_factor(dicom, tmp_path, datasets) == 0.002
