"""What voxflow writes as SEG and RTSTRUCT, shown to dciodvfy, highdicom and plastimatch."""

import subprocess

import highdicom
import nrrd
import numpy as np
import pydicom
import pytest
import SimpleITK as sitk
from numpy.testing import assert_allclose, assert_array_equal

import dicom_output
import dicom_tools
from dicom_output import assert_conforms, nifti
from dicom_tools import item, noise
from structure_tools import OBLIQUE, Scan, save, structure_set

# Noise has every way in which holes and parts can touch.
VOXELS = np.array([0, 1, 1, 1, 2, 5], np.uint8)[noise((8, 30, 27), np.uint8, 0, 6)]
VOXELS[[0, 3]] = 0
VOXELS[5] = np.where(noise((30, 27), np.uint8, 0, 5), 2, 0)
EXTENSIONS = ["seg.dcm", "rtstruct.dcm"]
TABLE = """LabelValue,Name,Color_R,Color_G,Color_B,Type_CodingScheme,Type_CodeValue,Type_CodeMeaning
1,liver,221,130,101,SCT,10200004,Liver
2,spleen,157,108,162,,,
"""


def on_scan(path, scan, voxels=VOXELS, steps=None, first=(0, 0, 0)):
    steps = scan.steps if steps is None else steps
    return nifti(path, voxels, np.vstack([np.c_[steps, scan.world(first)], [0, 0, 0, 1]]))


@pytest.fixture
def write(voxflow, tmp_path):
    def run(source, scan, extension, *words, fails=False):
        path = tmp_path / f"out/labels.{extension}"
        like = [f"like={scan.folder}"] if scan else []
        result = voxflow("apply", source, *words, "write", *like, "-o", path)
        assert result.returncode == fails, result.stderr
        if fails:
            return result.stderr
        dataset = pydicom.dcmread(path)
        assert_conforms(dataset)
        return dataset

    return run


@pytest.fixture(params=[None, OBLIQUE], ids=["axial", "oblique"])
def scan(request, tmp_path):
    return Scan(tmp_path / "ct", axes=request.param)


@pytest.fixture
def oblique(tmp_path):
    return Scan(tmp_path / "ct", axes=OBLIQUE)


def by_highdicom(dataset, scan, numbers):
    """Through its references to the images, as viewers do."""
    return highdicom.seg.segread(dataset.filename).get_pixels_by_source_instance(
        [image.SOPInstanceUID for image in scan.datasets],
        segment_numbers=numbers,
        assert_missing_frames_are_empty=True,
    )


def test_a_segmentation_comes_back_through_highdicom(write, dicom, scan, tmp_path):
    (tmp_path / "names.csv").write_text(TABLE)
    source = on_scan(tmp_path / "labels.nii", scan)
    dataset = write(source, scan, "seg.dcm", f"names={tmp_path}/names.csv")
    assert_array_equal(by_highdicom(dataset, scan, [1, 2, 5]), VOXELS[..., None] == [1, 2, 5])
    volume = highdicom.seg.segread(dataset.filename).get_volume(combine_segments=True)
    places = volume.map_indices_to_reference(np.argwhere(volume.array == 5))
    expected = scan.centres()[VOXELS.ravel() == 5]
    assert_allclose(np.sort(places, axis=0), np.sort(expected, axis=0), atol=1e-4)

    liver, first = dataset.SegmentSequence[0], scan.datasets[0]
    assert (liver.SegmentLabel, liver.SegmentedPropertyTypeCodeSequence[0].CodeValue) == (
        "liver",
        "10200004",
    )
    colour = highdicom.color.CIELabColor.from_dicom_value(liver.RecommendedDisplayCIELabValue)
    assert colour.to_rgb() == (221, 130, 101)
    for keyword in ("PatientName", "PatientID", "StudyInstanceUID", "FrameOfReferenceUID"):
        assert dataset[keyword] == first[keyword]
    assert dataset.ReferencedSeriesSequence[0].SeriesInstanceUID == first.SeriesInstanceUID
    listed = dicom.info(dataset.filename)["label_set"]
    assert [(label["label"], label["name"]) for label in listed] == [
        (1, "liver"),
        (2, "spleen"),
        (5, ""),
    ]
    assert listed[1]["colour"] == "#9d6ca2"


def test_a_structure_set_comes_back_through_plastimatch(write, labels, scan, tmp_path):
    (tmp_path / "names.csv").write_text(TABLE)
    source = on_scan(tmp_path / "labels.nii", scan)
    dataset = write(source, scan, "rtstruct.dcm", f"names={tmp_path}/names.csv")
    words = ["--input", dataset.filename, "--fixed", source, "--output-prefix", tmp_path / "back"]
    subprocess.run(["plastimatch", "convert", *words], check=True, capture_output=True)
    for label, name in ((1, "liver"), (2, "spleen"), (5, "label 5")):
        back = sitk.GetArrayFromImage(sitk.ReadImage(tmp_path / f"back/{name}.mha"))
        assert_array_equal(back, label == VOXELS)
    assert_array_equal(labels(dataset.filename, f"like={scan.folder}").layers[..., 0], VOXELS)

    assert [roi.ROINumber for roi in dataset.StructureSetROISequence] == [1, 2, 5]
    assert dataset.ROIContourSequence[0].ROIDisplayColor == [221, 130, 101]
    assert (
        dataset.RTROIObservationsSequence[0].RTROIIdentificationCodeSequence[0].CodeMeaning
        == "Liver"
    )
    places = {image.SOPInstanceUID: image.ImagePositionPatient for image in scan.datasets}
    for contour in dataset.ROIContourSequence[1].ContourSequence:
        place = places[contour.ContourImageSequence[0].ReferencedSOPInstanceUID]
        offsets = np.reshape(contour.ContourData, (-1, 3)) - np.array(place)
        assert abs(offsets @ scan.steps[:, 2]).max() < 1e-3


def test_labels_may_be_cropped_and_have_other_axes(write, oblique, tmp_path):
    turned = VOXELS[1:, ::-1, 2:].transpose(2, 0, 1).astype(np.float32)
    steps = oblique.steps[:, [1, 2, 0]] * [-1, 1, 1]
    source = on_scan(tmp_path / "labels.nii", oblique, turned, steps, (2, 29, 1))
    found = by_highdicom(write(source, oblique, "seg.dcm"), oblique, [2])[..., 0]
    assert_array_equal(found, (VOXELS == 2) & (np.arange(27) >= 2))


def test_labels_on_another_grid(write, labels, oblique, tmp_path):
    for steps, first in ((oblique.steps * [0.5, 0.5, -1], (0, 0, 7)), (oblique.steps, (3, 0, 0))):
        source = on_scan(tmp_path / "labels.nii", oblique, steps=steps, first=first)
        assert "resample labels scan" in write(source, oblique, "rtstruct.dcm", fails=True)
        path = write(source, oblique, "seg.dcm").filename
        assert_array_equal(labels(path, f"like={source}").layers[..., 0], VOXELS)


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_layers_and_names_survive(write, labels, dicom, tmp_path, extension):
    patient = {"SpecificCharacterSet": "ISO_IR 100", "PatientName": "Müller^Jörg"}
    scan = Scan(tmp_path / "ct", **patient)
    rois = {"肝臓": [scan.circle((9, 9, 2), 6)], "PTV": [scan.circle((12, 9, 2), 6)], "none": []}
    drawn = structure_set(scan, rois)
    drawn.SpecificCharacterSet = "ISO_IR 192"
    drawn.RTROIObservationsSequence = [item(ReferencedROINumber=2, RTROIInterpretedType="PTV")]
    dataset = write(save(scan.folder / "rs", drawn), None, extension)
    assert dataset.PatientName == "Müller^Jörg"
    assert [label["name"] for label in dicom.info(dataset.filename)["label_set"]] == list(rois)
    read = labels(dataset.filename, f"like={scan.folder}")
    assert_array_equal([read[1], read[2]], [scan.inside(rois["肝臓"]), scan.inside(rois["PTV"])])
    if extension == "rtstruct.dcm":
        assert dataset.RTROIObservationsSequence[1].RTROIInterpretedType == "PTV"


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_long_name_and_an_empty_mask(write, dicom, oblique, tmp_path, extension):
    name = "left\\right " + "ü" * 60
    (tmp_path / "names.csv").write_text(f"label,name\n1,{name}\n", encoding="utf-8")
    source = on_scan(tmp_path / "labels.nii", oblique, 0 * VOXELS)
    write(source, oblique, extension)
    dataset = write(source, oblique, extension, f"names={tmp_path}/names.csv")
    assert dicom.info(dataset.filename)["label_set"][0]["name"] == name


def test_frames_of_an_enhanced_scan_are_named(write, tmp_path):
    voxels = noise((3, 4, 5))
    scan = dicom_tools.enhanced(voxels, [4, 0, 2], SOPClassUID=pydicom.uid.EnhancedCTImageStorage)
    (path,) = dicom_tools.save(tmp_path / "ct", [scan])
    dataset = write(path, None, "seg.dcm", "threshold", "lower=500")
    found = highdicom.seg.segread(dataset.filename).get_pixels_by_source_frame(
        scan.SOPInstanceUID, [1, 2, 3]
    )
    assert_array_equal(found[..., 0], voxels >= 500)


def test_a_radiograph_gets_a_segmentation(write, labels, tmp_path):
    pixels = noise((6, 7))
    (path,) = dicom_tools.save(tmp_path / "cr", [dicom_tools.image(pixels, None, modality="CR")])
    dataset = write(path, None, "seg.dcm", "threshold", "lower=500")
    assert_array_equal(dataset.pixel_array, pixels >= 500)
    assert_array_equal(labels(dataset.filename, f"like={path}")[1][0], pixels >= 500)
    assert "has none" in write(path, None, "rtstruct.dcm", "threshold", "lower=500", fails=True)


def test_an_uneven_scan_gets_labels_on_its_own_slices(write, voxflow, tmp_path):
    heights = [0, 1, 2, 3, 4, 7, 10, 13]
    scan = Scan(tmp_path / "ct", heights=heights)
    words = ["threshold", "lower=500"]
    assert voxflow("apply", scan.folder, *words, "-o", tmp_path / "mask.nrrd").returncode == 0
    mask, _ = nrrd.read(str(tmp_path / "mask.nrrd"), index_order="C")
    dataset = write(scan.folder, None, "seg.dcm", *words)
    assert_array_equal(by_highdicom(dataset, scan, [1])[..., 0], mask[heights])


def tilted(folder, pixels_a_slice):
    scan = Scan(folder)
    for z, image in enumerate(scan.datasets):
        image.ImagePositionPatient = dicom_tools.decimals(scan.world((0, pixels_a_slice * z, z)))
    dicom_tools.save(folder, scan.datasets)
    return scan


@pytest.mark.parametrize("pixels_a_slice", [0.37, 0.5, -0.5])
def test_a_tilted_scan_gets_its_pixels_back(write, tmp_path, pixels_a_slice):
    scan = tilted(tmp_path / "ct", pixels_a_slice)
    dataset = write(scan.folder, None, "seg.dcm", "regrid=never", "threshold", "lower=500")
    mask = np.array([image.pixel_array >= 500 for image in scan.datasets])
    assert_array_equal(by_highdicom(dataset, scan, [1])[..., 0], mask)
    drawn = save(tmp_path / "drawn.dcm", dataset)
    assert_array_equal(by_highdicom(write(drawn, None, "seg.dcm"), scan, [1])[..., 0], mask)


def test_contours_are_not_laid_on_slices_that_are_out_of_place(dicom, tmp_path):
    scan = tilted(tmp_path / "ct", 0.8)
    path = save(tmp_path / "rs.dcm", structure_set(scan, {"a": [scan.circle((9, 14, 5), 4)]}))
    assert "without regrid=never" in dicom.refusal(path, "regrid=never")


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_refusals(write, oblique, tmp_path, extension):
    source = on_scan(tmp_path / "labels.nii", oblique)
    assert "write labels scan" in write(source, None, extension, fails=True)
    assert "a scan's values" in write(oblique.folder, None, extension, fails=True)
    halves = on_scan(tmp_path / "halves.nii", oblique, VOXELS / 2)
    assert "holds 0.5" in write(halves, oblique, extension, fails=True).replace("2.5", "0.5")
    other = Scan(tmp_path / "other", axes=OBLIQUE, FrameOfReferenceUID="1.8", PatientID="2")
    mask = ["threshold", "lower=500"]
    assert "frame of reference" in write(other.folder, oblique, extension, *mask, fails=True)
    assert not (tmp_path / "out").exists()
    write(source, oblique, extension)
    assert "another patient" in write(source, other, extension, fails=True)


def test_a_plain_series_is_filed_with_its_scan_too(voxflow, oblique, tmp_path):
    source = on_scan(tmp_path / "labels.nii", oblique)
    like = f"like={oblique.folder}"
    written = dicom_output.write(voxflow, source, tmp_path / "out", "write", like)
    assert_conforms(written[0])
    for keyword in ("PatientID", "StudyInstanceUID", "FrameOfReferenceUID"):
        assert written[0][keyword] == oblique.datasets[0][keyword]


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_a_scan_without_uids_is_not_referred_to(write, labels, tmp_path, extension):
    scan = Scan(tmp_path / "ct", SeriesInstanceUID="")
    dataset = write(on_scan(tmp_path / "labels.nii", scan), scan, extension)
    assert "ReferencedSOPInstanceUID" not in {element.keyword for element in dataset.iterall()}
    assert_array_equal(labels(dataset.filename, f"like={scan.folder}").layers[..., 0], VOXELS)
