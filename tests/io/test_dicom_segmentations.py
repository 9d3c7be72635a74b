"""Segmentations, which may leave out their empty frames."""

import numpy as np
import pytest

from dicom_tools import enhanced, item, noise, save


def segmentation(voxels, heights, segments=(), kind="FRACTIONAL", **attributes):
    dataset = enhanced(voxels, heights, modality="SEG", SegmentationType=kind, **attributes)
    for frame, number in zip(dataset.PerFrameFunctionalGroupsSequence, segments, strict=False):
        frame.SegmentIdentificationSequence = [item(ReferencedSegmentNumber=number)]
    return dataset


def test_segments_never_share_a_volume(dicom, tmp_path):
    voxels = noise((4, 4, 5), np.uint8, 0, 2)
    whole = segmentation(voxels, [0, 0, 1, 1], [1, 2, 2, 1])
    result = dicom.convert(*save(tmp_path, [whole]))
    np.testing.assert_array_equal(result.voxels, voxels[[[0, 3], [1, 2]]])
    (sparse,) = save(tmp_path, [segmentation(voxels, [0, 1, 2, 3], [1, 1, 2, 2])])
    assert "segment 2" in dicom.refusal(sparse)
    np.testing.assert_array_equal(dicom.convert(sparse, "image=segment 2").voxels, voxels[2:])
    assert "cover different slices" in dicom.refusal(sparse, "image=all")
    assert "cover different slices" in dicom.convert(sparse, "image=all", "regrid=never").warnings


@pytest.mark.parametrize(
    ("heights", "thickness"), [([0, 20], 1), ([0, 7, 20], 1), ([0, 1, 2, 4, 5], 3)]
)
def test_slices_that_a_segmentation_leaves_out_get_no_mask(dicom, tmp_path, heights, thickness):
    voxels = np.ones((len(heights), 4, 5), np.uint8)
    dataset = segmentation(voxels, heights, kind="LABELMAP", SliceThickness=thickness)
    (path,) = save(tmp_path, [dataset])
    for regrid in ("auto", "always"):
        assert "leave out slices" in dicom.refusal(path, f"regrid={regrid}")
    assert "leave out slices" in dicom.convert(path, "regrid=never").warnings


@pytest.mark.parametrize("stated", [{}, {"SliceThickness": 2, "SpacingBetweenSlices": 5}])
def test_a_whole_label_map_holds_labels(dicom, tmp_path, stated):
    voxels = noise((3, 4, 5), np.uint8, 0, 8)
    (path,) = save(tmp_path, [segmentation(voxels, [0, 5, 10], kind="LABELMAP", **stated)])
    result = dicom.convert(path)
    np.testing.assert_array_equal(result.voxels, voxels)
    assert (result.affine[2, 2], result.warnings) == (5, "")
    assert dicom.info(path)["labels"]
