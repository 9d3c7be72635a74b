"""The size of pixels, from each attribute that may state it."""

import numpy as np
import pytest

from dicom_tools import image, item, noise, save, stack

CM, SECONDS = 3, 4


def regions(*rows):
    """Each row is the unit along x, and the steps along x and y."""
    items = [
        item(
            PhysicalUnitsXDirection=unit,
            PhysicalUnitsYDirection=CM,
            PhysicalDeltaX=x,
            PhysicalDeltaY=y,
        )
        for unit, x, y in rows
    ]
    return {"SequenceOfUltrasoundRegions": items}


def enhanced_x_ray(spacing):
    properties = item(FramePixelDataPropertiesSequence=[item(ImagerPixelSpacing=spacing)])
    return {"SharedFunctionalGroupsSequence": [properties]}


def convert(dicom, folder, attributes, shape=(4, 5)):
    dataset = image(noise(shape), None, modality="OT", **{"PixelSpacing": None} | attributes)
    return dicom.convert(*save(folder, [dataset]))


@pytest.mark.parametrize(
    ("attributes", "spacing"),
    [
        ({}, [1, 1]),
        ({"PixelSpacing": [0.1, 0.2], "ImagerPixelSpacing": [0.3, 0.4]}, [0.2, 0.1]),
        ({"ImagerPixelSpacing": [0.3, 0.4]}, [0.4, 0.3]),
        (enhanced_x_ray([0.3, 0.4]), [0.4, 0.3]),
        ({"PixelAspectRatio": [6, 5]}, [1, 1.2]),
        (regions((SECONDS, 0.5, 0.07), (CM, 0.02, 0.03), (CM, 0.02, 0.03)), [0.2, 0.3]),
        (regions((CM, 0.02, 0.03), (CM, 0.04, 0.06)) | {"PixelSpacing": [2, 3]}, [3, 2]),
    ],
)
def test_spacing(dicom, tmp_path, attributes, spacing):
    result = convert(dicom, tmp_path, attributes)
    np.testing.assert_allclose(np.diag(result.affine)[:2], spacing, rtol=1e-6)
    assert result.warnings == ""


def test_regions_at_different_scales_give_no_spacing(dicom, tmp_path):
    scales = regions((CM, 0.02, 0.03), (CM, 0.04, 0.06))
    (path,) = save(tmp_path, [image(noise((4, 5)), None, PixelSpacing=None, **scales)])
    result = dicom.doubt(path, "geometry")
    np.testing.assert_array_equal(np.diag(result.affine)[:2], [1, 1])
    assert "differ in scale" in result.warnings


@pytest.mark.parametrize("attributes", [{"PixelSpacing": None}, {"ImagePositionPatient": None}])
def test_a_stack_without_a_spacing_needs_one(dicom, tmp_path, attributes):
    save(tmp_path / "in", stack(noise((3, 4, 5)), [0, 2, 4], **attributes))
    dicom.doubt(tmp_path / "in", "geometry")
    result = dicom.convert(tmp_path / "in", "spacing=0.5,0.5,2")
    np.testing.assert_array_equal(np.diag(result.affine)[:3], [0.5, 0.5, 2])


def test_a_lone_row_needs_no_spacing(dicom, tmp_path):
    result = convert(dicom, tmp_path, {"PixelSpacing": [0, 0.5]}, shape=(1, 5))
    np.testing.assert_array_equal(np.diag(result.affine)[:2], [0.5, 1])
