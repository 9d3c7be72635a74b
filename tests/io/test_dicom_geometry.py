"""Where slices end up: order, planes, tilt and gaps."""

import numpy as np
import pytest
from pydicom import uid
from scipy.spatial.transform import Rotation

from dicom_tools import AXIAL, csa_header, decimals, enhanced, image, item, noise, save, stack

TURN = Rotation.from_euler("xyz", [25, -40, 70], degrees=True).as_matrix()


def test_positions_alone_give_the_order_and_the_step(dicom, tmp_path):
    voxels, origin = noise((6, 4, 5)), np.array([10.5, -20.25, 30])
    numbers = [3, 1, 6, 2, 5, 4]
    slices = [
        image(
            voxels[k],
            origin + 2.5 * k * TURN[:, 2],
            TURN.T[:2].ravel(),
            InstanceNumber=numbers[k],
            PixelSpacing=[0.5, 0.75],
            SliceThickness=7,
            SpacingBetweenSlices=9,
        )
        for k in range(6)
    ]
    save(tmp_path / "in" / "a", slices[:2])
    save(tmp_path / "in" / "b" / "deeper", slices[2:])
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels, voxels)
    np.testing.assert_allclose(result.affine[:3, :3], TURN * [0.75, 0.5, 2.5], atol=1e-5)
    np.testing.assert_allclose(result.affine[:3, 3], origin, atol=1e-4)
    assert result.warnings == ""


@pytest.mark.parametrize("tilt", [(-30, 0), (18.5, 0), (12, -9), (0, 0)])
@pytest.mark.parametrize("steps", [[2] * 23, [1.5] * 12 + [0.7] + [2.5] * 10])
def test_a_marker_lands_within_half_a_voxel(dicom, tmp_path, tilt, steps):
    axes = Rotation.from_euler("xy", tilt, degrees=True).as_matrix()
    marker, spacing = np.array([21.3, 17.9, 22.4]), np.array([0.8, 0.9])
    y, x = np.mgrid[:48, :56]
    slices = []
    for height in np.cumsum([0, *steps]):
        points = (np.dstack([x, y]) * spacing) @ axes.T[:2] + [0, 0, height]
        blob = 2000 * np.exp(-np.sum((points - marker) ** 2, axis=-1) / 18)
        pixels = np.rint(blob).astype(np.int16) - 1000
        slices.append(image(pixels, (0, 0, height), axes.T[:2].ravel(), PixelSpacing=[0.9, 0.8]))
    save(tmp_path / "in", slices)

    result = dicom.convert(tmp_path / "in")
    weights = result.voxels + 1000.0
    centre = [np.average(index, weights=weights) for index in np.indices(weights.shape)[::-1]]
    true_centre = np.linalg.solve(result.affine, [*marker, 1])[:3]
    np.testing.assert_allclose(centre, true_centre, atol=0.2)
    gram = result.affine[:3, :3].T @ result.affine[:3, :3]
    np.testing.assert_allclose(gram, np.diag(np.diag(gram)), atol=1e-5)
    assert ("resampled" in result.warnings) == (any(tilt) or len(set(steps)) > 1)


@pytest.mark.parametrize(
    ("heights", "gap"),
    [
        ([0, 2, 4, 8, 10, 12], 4),
        ([0, 4, 6, 8, 10, 12], 4),
        ([0, 2, 4, 6, 8, 14], 6),
        ([0, 2, 6, 10, 12, 14], 4),
        ([0, 2, 4, 21.3, 23.3, 25.3], 17.3),
        ([0, 1, 3, 4, 9, 14, 19, 24, 29, 34], 2),
    ],
)
def test_missing_slices_are_refused_unless_asked_for(dicom, tmp_path, heights, gap):
    voxels = np.multiply.outer(10 * np.array(heights), np.ones((3, 4))).round().astype(np.int16)
    save(tmp_path / "in", stack(voxels, heights))
    assert f"gap of {gap} mm" in dicom.refusal(tmp_path / "in")

    filled = dicom.convert(tmp_path / "in", "regrid=always")
    true_heights = filled.affine[2, 2] * np.arange(len(filled.voxels))
    np.testing.assert_allclose(filled.voxels[:, 0, 0], 10 * true_heights, atol=0.501)
    assert true_heights[-1] == pytest.approx(heights[-1])

    stored = dicom.convert(tmp_path / "in", "regrid=never")
    np.testing.assert_array_equal(stored.voxels, voxels)
    assert "as stored" in stored.warnings


def test_a_change_of_thickness_is_no_gap(dicom, tmp_path):
    heights = [0, 2.5, 5, 7.5, 12.5, 17.5]
    voxels = noise((6, 3, 4))
    save(tmp_path / "in", stack(voxels, heights))
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels[[0, 1, 2, 3, 5, 7]], voxels)


@pytest.mark.parametrize(
    ("around", "attributes"),
    [
        (-2000, {"PixelPaddingValue": -2000}),
        (-3024, {"PixelPaddingValue": -2000, "RescaleIntercept": -1024, "RescaleSlope": 1}),
        (-2048, {}),
        (-1000, {}),
    ],
)
def test_a_tilt_blends_no_tissue_with_what_was_not_scanned(dicom, tmp_path, around, attributes):
    pixels = np.full((8, 8), 40, np.int16)
    if around != -1000:
        pixels = np.pad(pixels, 2, constant_values=around)
    pixels -= attributes.get("RescaleIntercept", 0)
    slices = [image(pixels, (0, 0.3 * z, 2 * z), **attributes) for z in range(6)]
    for dataset in slices:
        if "PixelPaddingValue" in dataset:
            dataset["PixelPaddingValue"].VR = "SS"
    save(tmp_path / "in", slices)
    voxels = dicom.convert(tmp_path / "in").voxels
    assert set(np.unique(voxels)) == {around, 40}
    assert np.sum(voxels[:5] == 40) == 5 * 64


def test_rounded_positions_are_not_resampled(dicom, tmp_path):
    voxels = noise((20, 3, 4))
    save(tmp_path / "in", stack(voxels, np.round(0.625 * np.arange(20), 2)))
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels, voxels)
    assert result.warnings == ""


@pytest.mark.parametrize(
    ("odd", "words"),
    [
        ({"ImageOrientationPatient": [1, 0, 0, 0, 0, -1]}, "different planes"),
        ({"PixelSpacing": [1, 1.1]}, "pixel spacing"),
        ({"Rows": 2}, "size"),
        ({"ImagePositionPatient": None}, "position"),
        ({"ImageOrientationPatient": [1, 0, 0, 1, 0, 0]}, "right angle"),
    ],
)
def test_slices_that_do_not_belong_together(dicom, tmp_path, odd, words):
    slices = stack(noise((3, 4, 5)), [0, 1, 2])
    slices[1].update(odd)
    save(tmp_path / "in", slices)
    dicom.refusal(tmp_path / "in")
    assert words in dicom.refusal(tmp_path / "in", "image=all")


def test_enhanced_frames_have_their_own_place_and_rescale(dicom, tmp_path):
    voxels, heights, slopes = noise((3, 4, 5)), [4, 0, 2], [1, 2, 3]
    shared = item(
        PlaneOrientationSequence=[item(ImageOrientationPatient=list(AXIAL))],
        PixelMeasuresSequence=[item(PixelSpacing=[0.5, 0.25])],
    )
    frames = [
        item(
            PlanePositionSequence=[item(ImagePositionPatient=[1, 2, height])],
            PixelValueTransformationSequence=[item(RescaleSlope=slope, RescaleIntercept=0)],
        )
        for height, slope in zip(heights, slopes, strict=True)
    ]
    dataset = image(
        voxels,
        None,
        SOPClassUID=uid.EnhancedCTImageStorage,
        NumberOfFrames=3,
        SharedFunctionalGroupsSequence=[shared],
        PerFrameFunctionalGroupsSequence=frames,
    )
    result = dicom.convert(*save(tmp_path, [dataset]))
    np.testing.assert_array_equal(result.voxels, [2 * voxels[1], 3 * voxels[2], voxels[0]])
    np.testing.assert_allclose(result.affine[:3], [[0.25, 0, 0, 1], [0, 0.5, 0, 2], [0, 0, 2, 0]])


def test_a_dose_grid_follows_its_offsets(dicom, tmp_path):
    voxels = noise((3, 4, 5), np.uint32, 0, 2**32)
    dataset = image(
        voxels, (0, 0, 9), NumberOfFrames=3, GridFrameOffsetVector=[0, -3, -6], DoseGridScaling=0.5
    )
    result = dicom.convert(*save(tmp_path, [dataset]))
    np.testing.assert_array_equal(result.voxels, voxels[::-1] * 0.5)
    np.testing.assert_allclose(result.affine[2], [0, 0, 3, 3])


def test_dose_offsets_are_heights_only_in_axial_planes(dicom, tmp_path):
    voxels = noise((3, 4, 5))
    dataset = image(voxels, (0, 0, 6), NumberOfFrames=3, GridFrameOffsetVector=[6, 8, 10])
    result = dicom.convert(*save(tmp_path, [dataset]))
    np.testing.assert_array_equal(result.voxels, voxels)
    np.testing.assert_allclose(result.affine[2], [0, 0, 2, 6])
    dataset.ImageOrientationPatient = [-1, 0, 0, 0, 1, 0]
    assert "Offset Vector" in dicom.refusal(*save(tmp_path, [dataset]))


def test_a_concatenation_is_read_in_the_order_of_its_parts(dicom, tmp_path):
    voxels = noise((5, 2, 4, 5))
    parts = [
        enhanced(volume, [0, 1], InConcatenationNumber=n + 1, InConcatenationTotalNumber=5)
        for n, volume in enumerate(voxels)
    ]
    paths = save(tmp_path / "in", parts)
    result = dicom.convert(tmp_path / "in")
    np.testing.assert_array_equal(result.voxels, voxels)
    assert result.warnings == ""
    paths[-1].unlink()
    assert "split into 5 files" in dicom.doubt(tmp_path / "in", "gaps").warnings


def spect(voxels, in_detector=True, **attributes):
    plane = {"ImagePositionPatient": [0, 0, 9], "ImageOrientationPatient": list(AXIAL)}
    attributes |= {"DetectorInformationSequence": [item(**plane)]} if in_detector else plane
    kind = ["ORIGINAL", "PRIMARY", "RECON TOMO", "EMISSION"]
    return image(voxels, None, modality="NM", NumberOfFrames=3, ImageType=kind, **attributes)


@pytest.mark.parametrize("in_detector", [True, False])
@pytest.mark.parametrize("numbers", [[1, 2, 3], None])
def test_a_spect_volume_follows_its_signed_step(dicom, tmp_path, in_detector, numbers):
    voxels = noise((3, 4, 5))
    dataset = spect(voxels, in_detector, SliceVector=numbers, SpacingBetweenSlices=-4)
    result = dicom.convert(*save(tmp_path, [dataset]))
    np.testing.assert_array_equal(result.voxels, voxels[::-1])
    np.testing.assert_allclose(result.affine[2], [0, 0, 4, 1])
    assert result.warnings == ""


def test_spect_in_single_slices_lies_where_each_says(dicom, tmp_path):
    slices = stack(noise((3, 4, 5)), [0, 4, 8], modality="NM", SpacingBetweenSlices=4)
    for number, dataset in enumerate(slices, 1):
        dataset.SliceVector = [number]
    save(tmp_path / "in", slices)
    np.testing.assert_allclose(dicom.convert(tmp_path / "in").affine[2], [0, 0, 4, 0])


def test_a_spect_volume_without_a_step_is_refused(dicom, tmp_path):
    dataset = spect(noise((3, 4, 5)), SliceVector=[1, 2, 3], SliceThickness=4)
    assert "may be mirrored" in dicom.doubt(*save(tmp_path, [dataset]), "geometry").warnings


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("sense", [1, -1])
def test_mosaic_tiles_run_along_the_csa_normal(dicom, tmp_path, version, sense):
    tiles = noise((9, 4, 6))
    mosaic = tiles.reshape(3, 3, 4, 6).swapaxes(1, 2).reshape(12, 18)
    dataset = image(
        mosaic,
        modality="MR",
        ImageType=["ORIGINAL", "PRIMARY", "M", "MOSAIC"],
        PixelSpacing=decimals([2, 1]),
        SpacingBetweenSlices=5,
    )
    assert "number of its slices" in dicom.refusal(*save(tmp_path, [dataset]))

    fields = {"Other": [1, 22], "NumberOfImagesInMosaic": [7], "SliceNormalVector": [0, 0, sense]}
    dataset.private_block(0x0029, "ANOTHER CREATOR", create=True)
    block = dataset.private_block(0x0029, "SIEMENS CSA HEADER", create=True)
    block.add_new(0x10, "OB", csa_header(version, fields))
    result = dicom.convert(*save(tmp_path, [dataset]))
    np.testing.assert_array_equal(result.voxels, tiles[:7][::sense])
    np.testing.assert_allclose(result.affine[:3, 3], [6, 8, min(0, 30 * sense)])


@pytest.mark.parametrize(
    ("attributes", "name"),
    [
        ({"PixelSpacing": [0.5]}, "pixel spacing"),
        ({"PixelSpacing": [-0.5, 0.5]}, "pixel spacing"),
        ({"ImagePositionPatient": [1, 2]}, "Image Position"),
        ({"ImageOrientationPatient": [0, 1, 0, 0, 0]}, "Image Orientation"),
        ({"GridFrameOffsetVector": [0, 3]}, "Offset Vector"),
    ],
)
def test_geometry_that_is_stated_but_unusable_is_refused(dicom, tmp_path, attributes, name):
    dataset = image(noise((3, 4, 5)), NumberOfFrames=3, **attributes)
    assert name in dicom.refusal(*save(tmp_path, [dataset]))


def test_the_tiles_of_a_slide_are_no_slices(dicom, tmp_path):
    dataset = image(noise((3, 4, 5)), None, NumberOfFrames=3, TotalPixelMatrixColumns=15)
    assert "tiles of a slide" in dicom.refusal(*save(tmp_path, [dataset]))
