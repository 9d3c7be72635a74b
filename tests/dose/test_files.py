"""RT doses and parametric maps, against pydicom, highdicom and dciodvfy, and sums of doses."""

import highdicom
import numpy as np
import pydicom
import pytest
import SimpleITK as sitk
from scipy.spatial.transform import Rotation

import voxflow as vf
from dicom_output import assert_conforms
from dicom_tools import IDENTITY, Reader, item, noise, save, stack
from dose.plans import FRAME_OF_REFERENCE, PLAN, SCALING, dose_dataset, save_dose, save_dose_of

GRAY = np.random.default_rng(0).uniform(0, 70, (4, 5, 7))
TURN = Rotation.from_euler("xyz", (20, 30, -40), degrees=True).as_matrix()
SPACING, ORIGIN = np.array([0.9, 1.7, 2.5]), np.array([-11.3, 40.1, 7.7])
MIRRORED = TURN * [1, 1, -1]


@pytest.fixture
def scan(tmp_path):
    save(tmp_path / "ct", stack(noise(GRAY.shape), range(4), PatientPosition="HFS"))
    return vf.read("ct")


def oblique(voxels, direction):
    return vf.Image(voxels, spacing=SPACING, origin=ORIGIN, direction=direction.ravel())


def assert_in_place(positions, plane, pixel_spacing, direction):
    """Returns the slice of each frame."""
    np.testing.assert_allclose(plane, direction.T[:2].ravel(), atol=1e-8)
    np.testing.assert_allclose(pixel_spacing, SPACING[1::-1])
    index = (np.array(positions, float) - ORIGIN) @ direction / SPACING
    slices = np.rint(index[:, 2]).astype(int)
    np.testing.assert_allclose(index, np.outer(slices, [0, 0, 1]), atol=1e-6)
    return slices


def assert_dose_conforms(written):
    """dciodvfy aborts on every dose of 32 bits, whoever wrote it. Each test has one of 16."""
    if written.BitsAllocated == 16:
        assert_conforms(written)


def test_a_dose_tells_its_units_and_kind():
    dose = vf.read(save_dose("rd.dcm", GRAY, DoseUnits="RELATIVE", DoseSummationType="FRACTION"))
    np.testing.assert_allclose(dose, GRAY, atol=SCALING / 2, rtol=0)
    found = [dose.metadata[key] for key in ("units", "dose_type", "dose_summation")]
    assert found == ["RELATIVE", "PHYSICAL", "FRACTION"]


@pytest.mark.parametrize("offsets", [[0, 2, 4, 6], [-30, -28, -26, -24]])
def test_the_frames_of_a_feet_first_dose_run_downwards(offsets):
    path = save_dose(
        "rd.dcm", GRAY, (0, 0, 30), orientation=(-1, 0, 0, 0, 1, 0), GridFrameOffsetVector=offsets
    )
    dose = vf.read(path)
    np.testing.assert_allclose(dose, GRAY, atol=SCALING)
    assert (dose.origin[2], dose.spacing[2], dose.direction[8]) == (30, 2, -1)


def test_a_dose_that_may_be_misplaced_or_unscaled_is_in_doubt(voxflow, tmp_path):
    reader = Reader(voxflow, tmp_path)
    shifted = save_dose("a.dcm", GRAY, (0, 0, 30), GridFrameOffsetVector=[5, 7, 9, 11])
    assert "Offset Vector" in reader.doubt(shifted, "geometry").warnings
    unscaled = dose_dataset(GRAY)
    del unscaled.DoseGridScaling
    assert "Dose Grid Scaling" in reader.doubt(*save(tmp_path, [unscaled]), "values").warnings


@pytest.mark.parametrize("dtype", [np.uint16, np.uint32])
def test_a_dose_is_written_back_bit_for_bit_with_its_plan(dtype):
    beam = item(
        ReferencedFractionGroupNumber=1, ReferencedBeamSequence=[item(ReferencedBeamNumber=2)]
    )
    source = dose_dataset(
        GRAY, ORIGIN, SPACING, dtype=dtype, DoseSummationType="BEAM", DoseType="EFFECTIVE"
    )
    source.ReferencedStructureSetSequence = [item(ReferencedSOPInstanceUID="1.2.3.8")]
    source.ReferencedRTPlanSequence[0].ReferencedFractionGroupSequence = [beam]
    source.save_as("rd.dcm", enforce_file_format=True)
    vf.write(vf.read("rd.dcm"), "out.rtdose.dcm")
    written = pydicom.dcmread("out.rtdose.dcm")
    assert_dose_conforms(written)
    kept = "PixelData DoseGridScaling DoseUnits DoseType DoseSummationType ReferencedRTPlanSequence"
    kept += (
        " GridFrameOffsetVector ImagePositionPatient PixelSpacing FrameOfReferenceUID SOPClassUID"
    )
    for keyword in (*kept.split(), *IDENTITY):
        assert written[keyword].value == source[keyword].value, keyword
    assert written.SOPInstanceUID != source.SOPInstanceUID


@pytest.mark.parametrize(
    ("voxels", "direction"),
    [
        (GRAY, TURN),
        (np.float32(GRAY * 1e-9), MIRRORED),
        (np.uint16(GRAY[:1]), TURN),
        (np.rint(GRAY), MIRRORED),
        (0 * GRAY, TURN),
    ],
)
def test_any_dose_keeps_nine_digits_and_its_place(voxels, direction):
    like = vf.read(save_dose("rd.dcm", GRAY))
    vf.write(oblique(voxels, direction), "out.rtdose.dcm", like=like)
    written = pydicom.dcmread("out.rtdose.dcm")
    assert_dose_conforms(written)
    assert written.ReferencedRTPlanSequence[0].ReferencedSOPInstanceUID == PLAN
    plane = np.array(written.ImageOrientationPatient, float)
    offsets = np.outer(written.get("GridFrameOffsetVector", [0]), np.cross(plane[:3], plane[3:]))
    slices = assert_in_place(
        offsets + written.ImagePositionPatient, plane, written.PixelSpacing, direction
    )
    gray = written.pixel_array.reshape(voxels.shape) * float(written.DoseGridScaling)
    np.testing.assert_allclose(gray, voxels[slices], rtol=0, atol=float(voxels.max()) / 4e9)
    np.testing.assert_array_equal(np.reshape(vf.read("out.rtdose.dcm"), gray.shape), gray)


def test_a_dose_without_a_plan_says_so(scan):
    with pytest.warns(vf.FilterWarning, match="plan"):
        vf.write(vf.Image(np.rint(GRAY)), "out.rtdose.dcm", like=scan)
    written = pydicom.dcmread("out.rtdose.dcm")
    assert_conforms(written)
    assert (written.FrameOfReferenceUID, written.DoseUnits) == (FRAME_OF_REFERENCE, "GY")


@pytest.mark.parametrize(
    ("voxels", "name", "cause"),
    [
        (GRAY - 1, "rtdose", "negative"),
        (GRAY * np.nan, "rtdose", "NaN"),
        (np.int64(GRAY) + 2**60, "pmap", "would round"),
        (np.stack([GRAY] * 2, -1), "pmap", "one value a voxel"),
    ],
)
@pytest.mark.filterwarnings("ignore:.*its plan")
def test_what_a_file_cannot_hold_is_refused(scan, tmp_path, voxels, name, cause):
    with pytest.raises(vf.Error, match=cause):
        vf.write(vf.Image(voxels, vector=voxels.ndim > 3), f"out.{name}.dcm", like=scan)
    assert not list(tmp_path.glob("*out*"))


@pytest.mark.parametrize(
    ("voxels", "direction"),
    [
        (np.where(GRAY < 9, np.nan, GRAY * 1e-7 - 3e-6).astype(np.float32), TURN),
        (np.exp(GRAY), MIRRORED),
        (np.int32(GRAY * 3e7), TURN),
        (np.int16(GRAY[:1]), TURN),
    ],
)
def test_a_map_is_exact(scan, voxels, direction):
    vf.write(oblique(voxels, direction), "out.pmap.dcm", like=scan, units="mm2/s")
    written = pydicom.dcmread("out.pmap.dcm")
    assert_conforms(written)
    (shared,) = written.SharedFunctionalGroupsSequence
    frames = written.PerFrameFunctionalGroupsSequence
    slices = assert_in_place(
        [frame.PlanePositionSequence[0].ImagePositionPatient for frame in frames],
        shared.PlaneOrientationSequence[0].ImageOrientationPatient,
        shared.PixelMeasuresSequence[0].PixelSpacing,
        direction,
    )
    np.testing.assert_array_equal(written.pixel_array.reshape(voxels.shape), voxels[slices])
    np.testing.assert_array_equal(np.reshape(vf.read("out.pmap.dcm"), voxels.shape), voxels[slices])
    (units,) = shared.RealWorldValueMappingSequence[0].MeasurementUnitsCodeSequence
    assert (units.CodeValue, units.CodingSchemeDesignator) == ("mm2/s", "UCUM")


def test_a_map_refers_to_the_slices_of_its_scan(scan, tmp_path):
    smooth = vf.gaussian(scan, sigma=1)
    vf.write(smooth, "out.pmap.dcm")
    written = pydicom.dcmread("out.pmap.dcm")
    assert_conforms(written)
    places = {
        d.SOPInstanceUID: d.ImagePositionPatient
        for d in map(pydicom.dcmread, (tmp_path / "ct").iterdir())
    }
    for frame in written.PerFrameFunctionalGroupsSequence:
        source = frame.DerivationImageSequence[0].SourceImageSequence[0].ReferencedSOPInstanceUID
        assert places.pop(source) == frame.PlanePositionSequence[0].ImagePositionPatient
    assert not places
    volume = highdicom.imread("out.pmap.dcm").get_volume()
    np.testing.assert_array_equal(volume.to_patient_orientation("HPL").array, smooth)


def test_two_doses_are_summed_through_a_transform(succeeds):
    """The transform takes a point of the first scan to its place in the other."""
    save_dose_of("first.dcm", lambda x, y, z: 20 + x, 12, 3)
    z, y, x = np.mgrid[-20:21:2, -20:21:2, 80:105:2]
    other = 30 + 0.5 * y - 0.25 * z + 0.1 * x
    save_dose("other.dcm", other, (80, -20, -20), (2, 2, 2), FrameOfReferenceUID="1.2.9")
    motion = sitk.Euler3DTransform((0, 0, 0), 0.3, 0, 0, (100.5, 1, -2))
    sitk.WriteTransform(motion, "motion.tfm")
    succeeds(
        "run",
        "sum_doses",
        "input=first.dcm",
        "other=other.dcm",
        "transform=motion.tfm",
        "weight=0.5",
    )
    written = pydicom.dcmread("results/total.rtdose.dcm")
    assert written.FrameOfReferenceUID == FRAME_OF_REFERENCE
    at = np.stack(np.mgrid[-12:13:3, -12:13:3, -12:13:3][::-1], axis=-1).astype(float)
    there = np.apply_along_axis(motion.TransformPoint, -1, at)
    covered = there[..., 0] < 105
    expected = 20 + at[..., 0] + covered * 0.5 * (30 + there @ [0.1, 0.5, -0.25])
    np.testing.assert_allclose(written.pixel_array * written.DoseGridScaling, expected, atol=1e-4)
    np.testing.assert_array_equal(vf.read("results/covered.nii.gz"), covered)
