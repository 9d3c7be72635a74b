"""Derived series, as pydicom, SimpleITK and dciodvfy see them."""

from uuid import UUID

import numpy as np
import pydicom
import pytest

from caps import cap_files
from dicom_output import assert_conforms, nifti, read_with_itk, write
from dicom_tools import IDENTITY, image, item, noise, save, stack
from image_files import AXIS_ORIENTATIONS, OBLIQUE

DIRECTIONS = [*AXIS_ORIENTATIONS, OBLIQUE]


@pytest.mark.parametrize("direction", DIRECTIONS)
def test_every_orientation_is_read_back(voxflow, tmp_path, direction):
    voxels, affine = noise((3, 4, 5), low=-1000), np.eye(4)
    affine[:3] = np.column_stack([direction * [0.5, 0.75, 2], [12.5, -30, 7]])
    files = write(voxflow, nifti(tmp_path / "in.nii", voxels, affine), tmp_path / "out")

    # A series has no handedness: its files run along the normal, as readers order them.
    if np.linalg.det(direction) < 0:
        voxels = voxels[::-1]
        affine[:, 3] += 2 * affine[:, 2]
        affine[:, 2] *= -1
    assert [file.InstanceNumber for file in files] == [1, 2, 3]
    np.testing.assert_array_equal([file.pixel_array for file in files], voxels)
    for z, file in enumerate(files):
        steps = np.reshape(file.ImageOrientationPatient, (2, 3)).T * file.PixelSpacing[::-1]
        np.testing.assert_allclose(steps, affine[:3, :2], atol=1e-5)
        np.testing.assert_allclose(file.ImagePositionPatient, affine[:3] @ [0, 0, z, 1], atol=1e-4)

    back, back_affine = read_with_itk(tmp_path / "out")
    np.testing.assert_array_equal(back, voxels)
    np.testing.assert_allclose(back_affine, affine[:3], atol=1e-4)


@pytest.mark.parametrize(
    ("modality", "attributes"),
    [
        ("CT", {"RescaleSlope": 1, "RescaleIntercept": -1024, "KVP": 120}),
        ("MR", {"ScanningSequence": ["GR", "IR"], "InversionTime": 900, "EchoTime": 2.5}),
        ("MR", {}),
        ("PT", {}),
    ],
)
@pytest.mark.parametrize("words", [[], ["threshold", "lower=100"]])
def test_a_derived_series_keeps_patient_and_study(voxflow, tmp_path, modality, attributes, words):
    voxels = noise((3, 4, 5), np.uint16, 0, 3000)
    kept = IDENTITY | {
        "SpecificCharacterSet": "ISO_IR 192",
        "PatientName": "Παπαδόπουλος^Νίκος",
        "StudyInstanceUID": "1.2.826.5",
        "StudyDate": "20200102",
        "AccessionNumber": "A17",
        "FrameOfReferenceUID": "1.2.826.6",
    }
    sources = stack(voxels, [0, 1, 2], modality=modality, **kept, **attributes)
    save(tmp_path / "in", sources)
    files = write(voxflow, tmp_path / "in", tmp_path / "out", *words)

    values = voxels.astype(int) + attributes.get("RescaleIntercept", 0)
    np.testing.assert_array_equal(
        [f.pixel_array for f in files], values >= 100 if words else values
    )
    for file in files:
        assert {key: file[key].value for key in kept} == kept
        assert (file.Modality, file.ImageType[0]) == (modality, "DERIVED")
        assert_conforms(file)
    assert len({file.SOPInstanceUID for file in files + sources}) == 6
    (series,) = {file.SeriesInstanceUID for file in files}
    assert series != sources[0].SeriesInstanceUID


@pytest.mark.parametrize(
    ("key", "allowed", "other"),
    [
        ("PatientSex", "F", "U"),
        ("Laterality", "L", "B"),
        ("BurnedInAnnotation", "NO", "N"),
        ("LossyImageCompression", "00", "0"),
        ("ScanningSequence", ["EP", "SE"], ["EP", "GRE"]),
        ("MRAcquisitionType", "3D", "UNKNOWN"),
        ("StudyDescription", "Head", "Head\\Neck"),
    ],
)
def test_only_values_that_the_standard_allows_are_kept(voxflow, tmp_path, key, allowed, other):
    for value in (allowed, other):
        save(tmp_path / "in", [image(noise((4, 5)), modality="MR", **{key: value})])
        (file,) = write(voxflow, tmp_path / "in", tmp_path / "out")
        assert (file.get(key) == value) == (value == allowed)
        assert_conforms(file)


@pytest.mark.parametrize("modality", ["CT", "MR"])
def test_an_oblique_series_overlays_its_source(voxflow, tmp_path, modality):
    axes = OBLIQUE.T
    slices = [
        image(pixels, 7 + 2.5 * z * axes[2], axes[:2].ravel(), modality, PixelSpacing=[0.5, 0.75])
        for z, pixels in enumerate(noise((3, 4, 5), low=-1000))
    ]
    save(tmp_path / "in", slices)
    write(voxflow, tmp_path / "in", tmp_path / "out")
    source, derived = read_with_itk(tmp_path / "in"), read_with_itk(tmp_path / "out")
    np.testing.assert_array_equal(derived[0], source[0])
    np.testing.assert_allclose(derived[1], source[1], atol=1e-6)


@pytest.mark.parametrize("dtype", ["u1", "i1", "u2", "i2", "u4", "i4", "i8"])
def test_integers_that_fit_are_unchanged(voxflow, tmp_path, dtype):
    limits = np.iinfo(dtype if np.dtype(dtype).itemsize == 1 else dtype[0] + "2")
    voxels = noise((2, 3, 5), dtype, limits.min, limits.max)
    voxels[0, 0, :2] = limits.min, limits.max
    files = write(voxflow, nifti(tmp_path / "in.nii", voxels), tmp_path / "out")
    np.testing.assert_array_equal([file.pixel_array for file in files], voxels)
    assert_conforms(files[0])


def test_one_colour_slice_becomes_one_file(voxflow, tmp_path):
    pixels = noise((3, 5, 3), np.uint8, 0, 256)
    colour = {"SamplesPerPixel": 3, "PhotometricInterpretation": "RGB", "PlanarConfiguration": 0}
    (source,) = save(tmp_path, [image(pixels, None, modality="US", **colour)])
    assert voxflow("apply", source, "-o", tmp_path / "out.DCM").returncode == 0
    file = pydicom.dcmread(tmp_path / "out.DCM")
    np.testing.assert_array_equal(file.pixel_array, pixels)
    assert_conforms(file)


def test_a_fourth_axis_keeps_its_time_step(voxflow, dicom, tmp_path):
    voxels = noise((3, 2, 4, 5))
    files = write(voxflow, nifti(tmp_path / "in.nii", voxels, seconds=1.5), tmp_path / "out")
    assert [file.TemporalPositionIdentifier for file in files] == [1, 1, 2, 2, 3, 3]
    np.testing.assert_array_equal([file.pixel_array for file in files], voxels.reshape(6, 4, 5))
    assert_conforms(files[-1])
    back = dicom.convert(tmp_path / "out")
    np.testing.assert_array_equal(back.voxels, voxels)
    assert back.seconds == 1.5


def test_a_series_without_a_patient_gets_a_warning_with_the_remedy(files):
    voxels = noise((2, 3, 4))
    save(files / "in", stack(voxels, [0, 1]))
    nifti(files / "other.nii", voxels + 1)
    files.succeed("apply", "other.nii", "-o", "alone/")
    assert "no patient" in files.warnings

    reads = ["scan = read path=in", "other = read path=other.nii"]
    files.run(*reads, "both = math scan other expr=b type=int16", "write both path=out/")
    assert "no patient" not in files.warnings
    file = pydicom.dcmread(files / "out" / "voxflow-000001.dcm")
    assert file.PatientID == IDENTITY["PatientID"]
    np.testing.assert_array_equal(file.pixel_array, voxels[0] + 1)


def test_labels_stay_labels(voxflow, dicom, tmp_path):
    source = nifti(tmp_path / "in.nii", noise((2, 3, 4), np.uint8, 0, 5))
    write(voxflow, source, tmp_path / "out", "labels=true")
    assert dicom.info(tmp_path / "out")["labels"]


@pytest.mark.parametrize(
    ("voxels", "shear", "advice"),
    [
        (np.sqrt(noise((2, 3, 4), np.float32)), 0, "rescale=true"),
        (noise((2, 3, 4)), 0.3, "resample"),
        (np.stack([noise((2, 3, 4), np.int32, 0, most) for most in (9, 10**7)]), 0, "rescale=true"),
        (np.float32([[[1, np.nan]]]), 0, "where(abs(a) < inf"),
    ],
)
def test_what_does_not_fit_is_refused_and_leaves_nothing(voxflow, tmp_path, voxels, shear, advice):
    affine = np.eye(4)
    affine[1, 2] = shear
    source = nifti(tmp_path / "in.nii", voxels, affine)
    result = voxflow("apply", source, "-o", f"{tmp_path}/new/out/")
    assert result.returncode != 0
    assert advice in result.stderr
    assert list(tmp_path.iterdir()) == [source]


def test_an_older_series_is_replaced_whole_or_not_at_all(voxflow, tmp_path):
    out = tmp_path / "out"
    write(voxflow, nifti(tmp_path / "in.nii", noise((5, 4, 4))), out)
    before = {path: path.read_bytes() for path in out.iterdir()}
    voxels = noise((2, 500, 500))
    short = nifti(tmp_path / "in.nii", voxels)
    cut = voxflow("apply", short, "--force", "-o", out, preexec_fn=cap_files(300_000))
    assert cut.returncode == 1
    assert {path: path.read_bytes() for path in out.iterdir()} == before
    files = write(voxflow, short, out, "--force")
    np.testing.assert_array_equal([file.pixel_array for file in files], voxels)


@pytest.mark.parametrize(
    "name",
    [
        "dicom-series/ct-axial",
        "dicom-series/ct-gantry-tilt",
        "dicom-series/mr-oblique",
        "dicom-series/mosaic-sagittal",
        "dicom/enhanced-ct.dcm",
        "dicom/enhanced-mr-siemens.dcm",
        "dicom/cr-monochrome1.dcm",
        "dicom/us-palette.dcm",
    ],
)
def test_series_derived_from_scanners_conform(voxflow, shared_data, tmp_path, name):
    assert_conforms(write(voxflow, shared_data / name, tmp_path / "out")[0])


def test_the_workers_of_a_batch_share_no_uid(voxflow, tmp_path):
    inputs = [nifti(tmp_path / f"{name}.nii", noise((2, 3, 4))) for name in "abcd"]
    flow = tmp_path / "copy.flow"
    flow.write_text("param input\nscan = read path=$input\nwrite scan path=$out/series/\n")
    result = voxflow("batch", flow, "--inputs", *inputs, "--out", tmp_path / "out", "--jobs", "2")
    assert result.returncode == 0, result.stderr
    files = [pydicom.dcmread(path) for path in tmp_path.glob("out/*/series/*.dcm")]
    assert len({file.StudyInstanceUID for file in files}) == 4
    assert len({file.SeriesInstanceUID for file in files}) == 4
    assert len({file.SOPInstanceUID for file in files}) == 8
    assert {UUID(int=int(file.SOPInstanceUID.removeprefix("2.25."))).version for file in files} == {
        4
    }


@pytest.mark.parametrize("modality", ["CT", "DX"])
def test_no_orientation_is_made_up(voxflow, tmp_path, modality):
    save(tmp_path / "in", [image(noise((4, 5)), None, modality=modality, PixelSpacing=[2, 3])])
    (file,) = write(voxflow, tmp_path / "in", tmp_path / "out")
    assert "ImageOrientationPatient" not in file
    assert "ImagePositionPatient" not in file
    assert file.PixelSpacing == [2, 3]
    assert_conforms(file)


def test_no_pixel_spacing_is_made_up(voxflow, tmp_path):
    save(tmp_path / "in", [image(noise((4, 5)), None, modality="DX", PixelSpacing=None)])
    (file,) = write(voxflow, tmp_path / "in", tmp_path / "out")
    assert "PixelSpacing" not in file
    assert_conforms(file)


def test_a_place_given_later_is_kept(voxflow, tmp_path):
    save(tmp_path / "in", [image(noise((4, 5)), None, modality="CT")])
    (file,) = write(voxflow, tmp_path / "in", tmp_path / "out", "origin=10,-20,30")
    assert file.ImagePositionPatient == [10, -20, 30]
    assert file.SOPClassUID == pydicom.uid.CTImageStorage
    for words in (["flip", "axis=x"], ["permute", "order=y,x"]):
        (file,) = write(voxflow, tmp_path / "in", tmp_path / "turned", *words)
        assert "ImageOrientationPatient" not in file


def test_what_the_axes_and_the_values_mean_is_kept(voxflow, tmp_path):
    kept = {"AnatomicalOrientationType": "QUADRUPED", "RescaleType": "MGML"}
    save(tmp_path / "in", [image(noise((4, 5)), **kept)])
    (file,) = write(voxflow, tmp_path / "in", tmp_path / "out")
    assert {key: file[key].value for key in kept} == kept
    assert_conforms(file)


def test_a_mammogram_keeps_its_side(voxflow, tmp_path):
    save(tmp_path / "in", [image(noise((4, 5)), None, modality="MG", ImageLaterality="L")])
    (file,) = write(voxflow, tmp_path / "in", tmp_path / "out")
    assert file.Laterality == "L"
    assert_conforms(file)


def test_an_enhanced_iodine_map_is_not_called_hounsfield_units(voxflow, tmp_path):
    rescale = item(RescaleSlope=1, RescaleIntercept=0, RescaleType="MGML")
    groups = [item(PixelValueTransformationSequence=[rescale])]
    save(tmp_path / "in", [image(noise((4, 5)), SharedFunctionalGroupsSequence=groups)])
    (file,) = write(voxflow, tmp_path / "in", tmp_path / "out")
    assert file.RescaleType == "MGML"


@pytest.mark.parametrize(
    ("character_set", "text"),
    [
        ("ISO_IR 144", "Голова"),
        ("ISO_IR 192", "Tête 頭"),
        ("ISO 2022 IR 100", "Schädel"),
        (["ISO 2022 IR 100", "ISO 2022 IR 126"], "Tête Κεφάλι"),
        (
            ["", "ISO 2022 IR 87", "ISO 2022 IR 159"],
            "頭部 ボ本a鷗",
        ),  # with bytes that are a backslash
        (["ISO 2022 IR 13", "ISO 2022 IR 87"], "ﾔﾏﾀﾞ頭部"),
        (["", "ISO 2022 IR 149"], "머리 5"),
        ("GB18030", "头部乗 a"),  # with a byte that is a backslash, before a space
    ],
)
def test_text_in_any_character_set_is_shown_and_kept(voxflow, dicom, tmp_path, character_set, text):
    texts = dict.fromkeys(["SeriesDescription", "StudyDescription", "PatientID"], text)
    save(tmp_path / "in", [image(noise((4, 5)), SpecificCharacterSet=character_set, **texts)])
    assert dicom.info(tmp_path / "in")["metadata"]["series_description"] == text
    (file,) = write(voxflow, tmp_path / "in", tmp_path / "out")
    assert [file.get(key) for key in texts] == [f"voxflow {text}", text, text]
