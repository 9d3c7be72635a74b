"""A conversion keeps the name of a space, and never calls a guess the scanner's."""

import nibabel
import nrrd
import numpy as np
import pytest
import SimpleITK as sitk
import tifffile
from PIL import Image

from image_files import Picture, noise, placement, read_with_itk, read_with_nibabel

VOXELS = noise((3, 4, 5), "uint8")


def save(files, code):
    image = nibabel.Nifti1Image(VOXELS.T, None)
    image.header.set_zooms((0.5, 2, 3))
    if code:
        image.set_sform(np.diag([0.5, 2, 3, 1]), code)
    nibabel.save(image, files / "a.nii")
    return files / "a.nii"


def codes(path):
    header = nibabel.load(path).header
    return header["sform_code"], header["qform_code"]


@pytest.mark.parametrize("code", [0, 1, 4])
@pytest.mark.parametrize("between", ["b.nii.gz", "b.nrrd", "b.mha", "b.zarr"])
def test_a_code_survives_another_format(files, code, between):
    path = save(files, code)
    written = files.convert(files.convert(path, between), "c.nii")
    assert codes(written) == (code, code)
    read_with_nibabel(written).assert_equals(read_with_nibabel(path))
    read_with_itk(written).assert_equals(read_with_itk(path))


def test_a_part_of_an_unknown_space_keeps_its_place(files):
    path = save(files, 0)
    written = files.convert(path, "b.nii", "crop", "start=1,2,0", "size=2")
    assert codes(written) == (2, 2)
    assert sitk.ReadImage(written).GetOrigin() == sitk.ReadImage(path)[1:, 2:, :].GetOrigin()
    assert files.info(written)["metadata"] == {"nifti_space": "assumed"}


def test_files_that_name_no_space(files):
    Image.fromarray(VOXELS[0]).save(files / "a.png")
    tifffile.imwrite(files / "a.tif", VOXELS, photometric="minisblack")
    nrrd.write(str(files / "a.nrrd"), VOXELS.T, {"spacings": [0.5, 2, 3]})
    for name in ("a.png", "a.tif", "a.nrrd"):
        assert codes(files.convert(name, "b.nii")) == (2, 2)
    written = files.convert("b.nii", "b.nrrd")
    assert "space" not in nrrd.read_header(str(written))
    read_with_itk(written).assert_equals(Picture(VOXELS, placement(np.eye(3), (0.5, 2, 3), 0)))
    assert codes(files.convert("a.nrrd", "b.nii", "direction=1,0,0,0,1,0,0,0,1")) == (1, 1)
