"""The formats that keep geometry, from SimpleITK through voxflow to other readers."""

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk

from image_files import (
    AXIS_ORIENTATIONS,
    OBLIQUE,
    RAS_TO_LPS,
    TYPES,
    Picture,
    noise,
    placement,
    read_with_itk,
    read_with_nibabel,
    read_with_pynrrd,
    write_with_itk,
)

OTHER_READERS = {
    ".nii": [read_with_nibabel],
    ".nii.gz": [read_with_nibabel],
    ".hdr": [read_with_nibabel],
    ".img.gz": [read_with_nibabel],
    ".nrrd": [read_with_pynrrd],
    ".nhdr": [read_with_pynrrd],
    ".mha": [],
    ".mhd": [],
}
FAMILIES = [".nii.gz", ".nrrd", ".mha"]


def assert_survives(files, picture, extension, vector=False):
    source = write_with_itk(picture, files / f"in{extension}", vector)
    written = files.convert(source, f"out{extension}")
    assert not files.warnings
    for read in (read_with_itk, *OTHER_READERS[extension]):
        read(written).assert_equals(picture)
    return written


@pytest.mark.parametrize("extension", FAMILIES)
def test_every_orientation(files, extension):
    for direction in (*AXIS_ORIENTATIONS, OBLIQUE, -OBLIQUE):
        picture = Picture(noise((3, 4, 5)), placement(direction))
        written = assert_survives(files, picture, extension)
        # A reader and a writer with the same mistake would pass the above.
        assert files.info(written)["direction"] == pytest.approx(direction.ravel(), abs=1e-6)
        if extension == ".nii.gz":
            qform, code = nibabel.load(written).get_qform(coded=True)
            assert code == 1
            np.testing.assert_allclose(RAS_TO_LPS @ qform, picture.matrix, atol=2e-5)


@pytest.mark.parametrize("extension", OTHER_READERS)
def test_every_extension(files, extension):
    assert_survives(files, Picture(noise((3, 4, 5))), extension)


@pytest.mark.parametrize("extension", FAMILIES)
@pytest.mark.parametrize("dtype", TYPES)
def test_every_type(files, extension, dtype):
    written = assert_survives(files, Picture(noise((3, 4, 5), dtype)), extension)
    assert files.info(written)["type"] == dtype


@pytest.mark.parametrize("extension", FAMILIES)
@pytest.mark.parametrize(("dtype", "components"), [("uint8", 3), ("uint8", 4), ("float32", 2)])
def test_components(files, extension, dtype, components):
    picture = Picture(noise((3, 4, 5, components), dtype))
    files.read(assert_survives(files, picture, extension, vector=True)).assert_equals(picture)


@pytest.mark.parametrize("extension", FAMILIES)
def test_frames_and_their_time_step(files, extension):
    picture = Picture(noise((6, 3, 4, 5)))
    image = nibabel.Nifti1Image(picture.voxels.T, RAS_TO_LPS @ picture.matrix)
    image.header.set_xyzt_units("mm", "msec")
    image.header["pixdim"][4] = 2500
    image.to_filename(files / "in.nii")
    written = files.convert("in.nii", f"out{extension}")
    read_with_itk(written).assert_equals(picture)
    assert sitk.ReadImage(written).GetSpacing()[3] == 2.5
    assert files.info(written)["time_step"] == 2.5
    files.read(assert_survives(files, picture, extension)).assert_equals(picture)


@pytest.mark.parametrize("extension", FAMILIES)
def test_frames_of_vectors(files, extension):
    picture = Picture(noise((6, 3, 4, 5, 2)))
    stored = np.moveaxis(picture.voxels, -1, 0).T
    nibabel.Nifti1Image(stored, RAS_TO_LPS @ picture.matrix).to_filename(files / "in.nii")
    written = files.convert("in.nii", f"out{extension}")
    read_with_itk(written).assert_equals(picture)
    files.read(written).assert_equals(picture)


@pytest.mark.parametrize("extension", FAMILIES)
@pytest.mark.parametrize("axes", [[[0.6, -0.8], [0.8, 0.6]], [[1, 0], [0, -1]]])
def test_a_2d_image_stays_2d(files, extension, axes):
    direction = np.eye(3)
    direction[:2, :2] = axes
    picture = Picture(noise((4, 5)), placement(direction, (0.5, 2, 1), (3, -4, 0)))
    source = write_with_itk(picture, files / f"in{extension}")
    assert files.info(source)["direction"] == pytest.approx(direction.ravel(), abs=1e-6)
    read_with_itk(files.convert(source, f"out{extension}")).assert_equals(picture)


@pytest.mark.parametrize("extension", FAMILIES)
def test_a_slice_keeps_its_place(files, extension):
    voxels = noise((4, 5))
    nibabel.Nifti1Image(voxels.T, RAS_TO_LPS @ placement()).to_filename(files / "in.nii")
    read_with_itk(files.convert("in.nii", f"out{extension}")).assert_equals(Picture(voxels[None]))


@pytest.mark.parametrize("extension", [*FAMILIES, ".tif"])
@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_labels_are_kept_as_integers(files, extension, dtype):
    voxels = noise((3, 4, 5), "uint8")
    source = write_with_itk(Picture(voxels.astype(dtype)), files / "in.mha")
    assert not files.info(source)["labels"]
    written = files.convert(source, f"out{extension}", "labels=true")
    assert files.info(written)["labels"]
    stored = files.read(written).voxels
    assert stored.dtype.kind in "iu"
    np.testing.assert_array_equal(stored, voxels)


def test_labels_that_are_not_whole(files):
    write_with_itk(Picture(noise((3, 4, 5), "float32")), files / "in.mha")
    assert "cast" in files.refuse("apply", "in.mha", "labels=true", "-o", "out.nii")


@pytest.mark.parametrize("extension", [*FAMILIES, ".tif"])
def test_nan_and_infinity(files, extension):
    voxels = np.array([[[np.nan, np.inf], [-np.inf, -0.0]]] * 2, np.float32)
    written = files.convert(write_with_itk(Picture(voxels), files / "in.mha"), f"out{extension}")
    assert files.read(written).voxels.tobytes() == voxels.tobytes()


@pytest.mark.parametrize(
    "name", ["a.mha gzip", "a.mhd gzip", "a.nrrd raw", "a.nrrd text", "a.nhdr gzip", "a.nhdr text"]
)
@pytest.mark.parametrize("dtype", ["int64", "float32"])
def test_encodings(files, name, dtype):
    path, encoding = name.split()
    picture = Picture(noise((3, 4, 5), dtype))
    write_with_itk(picture, files / "in.mha", compress=True)
    files.run("a = read path=in.mha", f"write a path={path} encoding={encoding}")
    read_with_itk(files / path).assert_equals(picture)
    files.read(path).assert_equals(picture)


@pytest.mark.parametrize("extension", OTHER_READERS)
def test_capitals_spaces_and_accents_in_names(files, extension):
    picture = Picture(noise((3, 4, 5)))
    write_with_itk(picture, files / "in.mha")
    written = files.convert("in.mha", f"Données 脑/LIST é{extension.upper()}")
    files.read(written).assert_equals(picture)


@pytest.mark.parametrize("extension", [*OTHER_READERS, ".tif"])
def test_writing_over_the_input(files, extension):
    voxels = noise((2, 3, 4, 5))
    path = files.convert(write_with_itk(Picture(voxels), files / "in.mha"), f"same{extension}")
    files.convert(path, path.name)
    np.testing.assert_array_equal(files.read(path).voxels, voxels)


@pytest.mark.parametrize("extension", FAMILIES)
def test_no_text_of_the_input_is_passed_on(files, extension):
    image = sitk.GetImageFromArray(noise((3, 4, 5)))
    for key in ("descrip", "0010|0010", "ITK_FileNotes"):
        image.SetMetaData(key, "Doe^Jane")
    sitk.WriteImage(image, files / f"in{extension}")
    assert "Doe" not in files.succeed("info", f"in{extension}")
    for name in ("out.nii", "out.nhdr", "out.mha", "out.tif"):
        assert b"Doe" not in files.convert(f"in{extension}", name).read_bytes()
