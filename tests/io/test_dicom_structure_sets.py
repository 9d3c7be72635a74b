"""Reading RTSTRUCT, against scikit-image's test of points in polygons."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from pydicom import uid

from dicom_tools import item
from structure_tools import OBLIQUE, Scan, save, structure_set


@pytest.fixture
def scan(tmp_path):
    return Scan(tmp_path / "ct")


def column(scan, heights, radius=6):
    return [scan.circle((13, 14, z), radius) for z in heights]


@pytest.mark.parametrize("kind", ["CLOSED_PLANAR", "CLOSEDPLANAR_XOR"])
@pytest.mark.parametrize("axes", [None, OBLIQUE], ids=["axial", "oblique"])
def test_holes_keyholes_and_overlaps(labels, tmp_path, axes, kind):
    scan = Scan(tmp_path / "ct", axes=axes)
    rings = [scan.circle((13, 14, z), radius) for z in (1, 2, 3) for radius in (11, 7, 3)]
    outer, inner = scan.circle((12, 15, 5), 9), scan.circle((12, 15, 5), 4)
    keyhole = np.vstack([outer, outer[:1], inner[:1], inner[::-1], outer[:1]])
    rois = {"rings": rings, "keyhole": [keyhole], "across": column(scan, range(8))}
    read = labels(save(scan.folder / "rs", structure_set(scan, rois, kind)))
    assert_array_equal(read[1], scan.inside(rings))
    assert_array_equal(read[2], scan.inside([outer, inner]))
    assert_array_equal(read[3], scan.inside(rois["across"]))
    assert read.names == {1: "rings", 2: "keyhole", 3: "across"}
    assert (read.layers.shape[-1], read.warnings) == (2, "")


@pytest.mark.parametrize("axes", [OBLIQUE, np.eye(3)[[2, 0, 1]], np.eye(3)[[1, 2, 0]]])
def test_planes_at_an_angle_to_the_grid(labels, tmp_path, axes):
    drawn = Scan(tmp_path / "mr", axes=axes, spacing=(0.5, 0.5, 1.3), SeriesInstanceUID="1.9")
    scan = Scan(tmp_path / "ct")
    drawn.origin = scan.world((13.2, 14.3, 3.6))
    contours = [drawn.circle((1, 2, z), 9 - abs(z)) for z in range(-3, 4)]
    path = save(tmp_path / "rs", structure_set(drawn, {"ball": contours}, digits=6))
    expected = scan.inside(contours, 1.3, axes[:, 2])
    assert expected.sum() > 100
    assert_array_equal(labels(path, f"like={scan.folder}")[1], expected)


def test_contours_fill_a_finer_grid_but_not_their_gaps(labels, scan, tmp_path):
    dose = Scan(tmp_path / "dose", (36, 30, 27), spacing=(0.9, 1.1, 0.5), SeriesInstanceUID="1.9")
    rois = {"two parts": column(scan, [1, 2, 3, 6]), "one plane": column(scan, [4])}
    read = labels(save(tmp_path / "rs", structure_set(scan, rois)), f"like={dose.folder}")
    for label, contours in enumerate(rois.values(), 1):
        assert_array_equal(read[label], dose.inside(contours, 2.5))


def test_slices_that_were_not_drawn_stay_empty(labels, scan):
    contours = column(scan, [0, 2, 4, 6])
    read = labels(save(scan.folder / "rs", structure_set(scan, {"sparse": contours})))
    assert_array_equal(read[1], scan.inside(contours))
    assert "'sparse' skips slices" in read.warnings


def test_contours_closer_than_the_slices(labels, scan):
    heights = np.arange(1.01, 6, 0.08)
    contours = [scan.circle((13, 14, z), 2 * z) for z in heights]
    read = labels(save(scan.folder / "rs", structure_set(scan, {"cone": contours})))
    assert_array_equal(read[1], scan.inside(contours, 0.2))


def test_a_scan_with_thicker_slices_at_one_end(labels, tmp_path):
    scan = Scan(tmp_path / "ct", heights=[0, 1, 2, 3, 4, 7, 10, 13])
    read = labels(save(scan.folder / "rs", structure_set(scan, {"a": column(scan, [3, 4, 7])})))
    assert np.flatnonzero(read[1].any(axis=(1, 2))).tolist() == [3, 4, 5, 6, 7, 8]


def test_empty_point_and_open_rois_have_only_names(labels, dicom, scan):
    rois = {"empty": [], "iso": [[(1.5, 40, 2)]], "wire": column(scan, [2]), "a": column(scan, [3])}
    dataset = structure_set(scan, rois)
    dataset.ROIContourSequence[2].ContourSequence[0].ContourGeometricType = "OPEN_PLANAR"
    del dataset.ROIContourSequence[0]
    read = labels(path := save(scan.folder / "rs", dataset))
    assert (np.unique(read.layers).tolist(), list(read.names.values())) == ([0, 4], list(rois))
    assert dicom.info(path)["points"] == [{"label": 2, "name": "iso", "point": [1.5, 40, 2]}]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    "syntax", [uid.ExplicitVRLittleEndian, uid.DeflatedExplicitVRLittleEndian, None]
)
def test_quirks_of_makers(labels, dicom, scan, syntax):
    contours = [scan.circle((13, 14, 2), 8.7, corners=4000), *column(scan, [4, 3])]
    dataset = structure_set(scan, {"Rückenmark": contours, "b": []}, "INTERPOLATED_PLANAR", 0)
    dataset.ROIContourSequence[0].ContourSequence[1].NumberOfContourPoints = 3
    code = item(CodeValue="2748008", CodingSchemeDesignator="SCT", CodeMeaning="Spinal cord")
    dataset.RTROIObservationsSequence = [
        item(ReferencedROINumber=77),
        item(ReferencedROINumber=0, RTROIIdentificationCodeSequence=[code]),
    ]
    dataset.file_meta.TransferSyntaxUID = syntax
    path = scan.folder / "rs"
    if syntax:
        save(path, dataset)
    else:
        del dataset.file_meta
        dataset.save_as(path, implicit_vr=True)
    read = labels(path)
    assert_array_equal(read[2], scan.inside(contours))
    assert "its segment 0 is label 2" in read.warnings
    listed = dicom.info(path)["label_set"][1]
    assert (listed["name"], listed["colour"]) == ("Rückenmark", "#0a1400")
    assert listed["codes"]["type"]["value"] == "2748008"


def test_a_folder_gives_its_scan_unless_structures_are_asked_for(labels, dicom, voxflow, scan):
    rois = {"Body": column(scan, range(8), 11), "Heart": column(scan, [3, 4])}
    study = scan.folder.parent
    save(study / "plan/rs", structure_set(scan, rois))
    assert dicom.convert(study).voxels.dtype == np.int16
    assert labels(study, "series=RTSTRUCT").names == {1: "Body", 2: "Heart"}
    heart = labels(study, "segment=heart")
    assert_array_equal(heart.layers[..., 0], 2 * scan.inside(rois["Heart"]))
    assert "did you mean 'Heart'" in dicom.refusal(study, "segment=Haert")
    listed = {entry["modality"]: entry for entry in dicom.info(study)["series"]}
    assert [segment["name"] for segment in listed["RTSTRUCT"]["segments"]] == list(rois)
    assert "Heart" in voxflow("info", study).stdout

    assert "give the scan or the dose with like=" in dicom.refusal(study / "plan/rs")
    assert len(dicom.info(study / "plan/rs")["label_set"]) == 2
    assert labels(save(study / "rs", structure_set(scan, rois)))[2].any()


def test_a_structure_set_of_another_scan_is_refused(labels, dicom, scan, tmp_path):
    other = Scan(tmp_path / "other", FrameOfReferenceUID="1.8", SeriesInstanceUID="1.9")
    path = save(tmp_path / "plan/rs", structure_set(scan, {"a": column(scan, [3])}))
    assert "belongs to another scan" in dicom.refusal(path, f"like={other.folder}")
    assert labels(path, f"like={other.folder}", "accept=geometry")[1].any()
    dicom.convert(scan.folder, "origin=0,0,900")
    far = dicom.output.rename(tmp_path / "far.nii")
    assert "belongs to another scan" in dicom.refusal(path, f"like={far}")


def test_an_roi_that_the_grid_cuts_or_misses_is_named(labels, scan):
    rois = {"wide": column(scan, [3], 20), "speck": [scan.circle((3.5, 3.5, 1), 0.2)]}
    read = labels(save(scan.folder / "rs", structure_set(scan, rois)))
    assert_array_equal(read[1], scan.inside(rois["wide"]))
    assert "'wide' reaches beyond" in read.warnings
    assert "'speck' lies between" in read.warnings


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("stated", ["", "ISO_IR 6", "ISO_IR 100", "ISO_IR 192"])
def test_names_beyond_ascii(voxflow, scan, stated):
    dataset = structure_set(scan, {"Rückenmark": column(scan, [3])})
    dataset.SpecificCharacterSet = stated
    assert "Rückenmark" in voxflow("info", save(scan.folder / "rs", dataset)).stdout


def test_damage_is_refused(dicom, scan):
    def refusal(change):
        dataset = structure_set(scan, {"a": column(scan, [3, 4]), "b": []})
        change(dataset, dataset.ROIContourSequence[0].ContourSequence[0].ContourData)
        return dicom.refusal(save(scan.folder / "rs", dataset))

    assert "no list of x, y and z" in refusal(lambda _, data: data.pop())
    assert "leaves its plane" in refusal(lambda _, data: data.__setitem__(2, 9))
    assert "have the number 1" in refusal(
        lambda dataset, _: dataset.StructureSetROISequence[1].update({"ROINumber": 1})
    )
    path = save(scan.folder / "rs", structure_set(scan, {"a": column(scan, [3, 4])}))
    path.write_bytes(path.read_bytes()[:-500])
    assert "truncated" in dicom.refusal(path)
    assert dicom.convert(scan.folder).voxels.shape == scan.shape
