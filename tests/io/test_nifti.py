import gzip

import nibabel
import numpy as np
import pytest

from image_files import RAS_TO_LPS, Picture, noise, placement, read_with_itk, read_with_nibabel

VOXELS = noise((3, 4, 5))
RAS = RAS_TO_LPS @ placement()


def save(path, voxels=VOXELS, kind=nibabel.Nifti1Header, endian="<", **fields):
    """Writes the header as given, without the repairs of nibabel's images."""
    header = kind(endianness=endian)
    header.set_data_shape(voxels.T.shape)
    header.set_data_dtype(voxels.dtype)
    header.set_qform(RAS, 1)
    header.set_sform(RAS, 1)
    header["vox_offset"] = header.single_vox_offset
    for name, value in fields.items():
        header[name] = value
    stored = voxels.astype(voxels.dtype.newbyteorder(endian))
    path.write_bytes(header.binaryblock + bytes(4) + stored.tobytes())
    return path


@pytest.mark.parametrize("kind", [nibabel.Nifti1Header, nibabel.Nifti2Header])
@pytest.mark.parametrize("endian", "<>")
@pytest.mark.parametrize("dtype", ["uint8", "int16", "float32", "float64"])
def test_versions_and_byte_orders(files, kind, endian, dtype):
    voxels = noise((3, 4, 5), dtype)
    files.read(save(files / "a.nii", voxels, kind, endian)).assert_equals(Picture(voxels))


@pytest.mark.parametrize("dtype", ["uint8", "int16", "uint16", "int32", "float32"])
def test_scaling(files, dtype):
    path = save(files / "a.nii", noise((3, 4, 5), dtype), endian=">", scl_slope=0.3, scl_inter=-7)
    voxels = files.read(path).voxels
    assert voxels.dtype == ("float64" if dtype == "int32" else "float32")
    np.testing.assert_allclose(voxels, nibabel.load(path).get_fdata().T, rtol=1e-7)


@pytest.mark.parametrize("slope", [0, np.nan])
def test_slopes_that_mean_no_scaling(files, slope):
    files.read(save(files / "a.nii", scl_slope=slope, scl_inter=5)).assert_equals(Picture(VOXELS))


@pytest.mark.parametrize(("code", "millimetres"), [(1, 1000), (3, 0.001)])
def test_units(files, code, millimetres):
    info = files.info(save(files / "a.nii", xyzt_units=code))
    assert info["spacing"] == pytest.approx(np.multiply([0.7, 1.25, 3], millimetres))
    assert info["origin"] == pytest.approx(placement()[:3, 3] * millimetres)


def test_the_sform_wins_with_a_warning(files):
    files.read(save(files / "a.nii", qoffset_x=0)).assert_equals(Picture(VOXELS))
    assert "disagree" in files.warnings


@pytest.mark.parametrize("fields", [{"sform_code": 0, "srow_x": 9}, {"srow_x": 0}])
def test_the_qform_serves_without_a_usable_sform(files, fields):
    files.read(save(files / "a.nii", **fields)).assert_equals(Picture(VOXELS))


def test_without_a_transform_the_guess_is_that_of_itk(files):
    path = save(files / "a.nii", sform_code=0, qform_code=0)
    read_with_itk(files.convert(path, "b.nii")).assert_equals(read_with_itk(path))
    assert "left and right" in files.warnings


@pytest.mark.parametrize("qform_code", [0, 1])
@pytest.mark.parametrize("sizes", [(1, -0.7, 1.25, 3), (-1, 0.7, -1.25, -3)])
def test_negative_voxel_sizes_reverse_axes_as_in_itk(files, sizes, qform_code):
    path = save(files / "a.nii", sform_code=0, qform_code=qform_code, pixdim=[*sizes, 1, 1, 1, 1])
    files.read(path, "accept=geometry").assert_equals(read_with_itk(path))
    assert "left and right" in files.warnings


@pytest.mark.parametrize("intent", [1006, 1007])
@pytest.mark.parametrize("dtype", ["float32", "float64"])
def test_displacements_are_in_lps_as_in_itk(files, intent, dtype):
    path = save(files / "a.nii", noise((3, 1, 8, 9, 10), dtype), intent_code=intent)
    for memory in ("1G", "4K"):
        files.read(path, f"--memory={memory}").assert_equals(read_with_itk(path))


def test_scaled_displacements_are_in_lps(files):
    stored = noise((2, 1, 1, 4, 5))
    path = save(files / "a.nii", stored, intent_code=1006, scl_slope=0.5, scl_inter=1)
    expected = -np.moveaxis(stored[:, 0], 0, -1) * np.float32(0.5) - 1
    np.testing.assert_array_equal(files.read(path).voxels, expected)


@pytest.mark.parametrize("kind", [nibabel.Nifti1Header, nibabel.Nifti2Header])
@pytest.mark.parametrize(
    ("fields", "tool"),
    [
        ({"intent_name": "NREG_TRANS"}, "NiftyReg"),
        ({"intent_name": "Mapping"}, "SPM"),
        ({"descrip": "Deformation"}, "SPM"),
        ({"descrip": "Inverse Deformation"}, "SPM"),
    ],
)
def test_the_warps_of_other_tools_are_named(files, kind, fields, tool):
    path = save(files / "a.nii", noise((3, 1, 3, 4, 5)), kind, intent_code=1007, **fields)
    assert files.info(path)["metadata"]["vector_convention"] == tool
    scan = files.info(save(files / "a.nii", kind=kind, **fields))
    assert "vector_convention" not in scan["metadata"]


def test_analyze_has_the_axes_that_nibabel_gives_it(files):
    nibabel.AnalyzeImage(VOXELS.T, np.diag([2, 3, 4, 1])).to_filename(files / "a.hdr")
    expected = read_with_nibabel(files / "a.hdr")
    expected.matrix[:3, 3] = 0  # nibabel centres it
    files.read("a.hdr").assert_equals(expected)
    assert "left and right" in files.warnings


def test_shear_is_kept_in_the_sform_alone(files):
    sheared = RAS[:3] + np.outer([1, 0, 0], [0, 0.4, 0, 0])
    pixdim = [1, *np.linalg.norm(sheared[:, :3], axis=0), 1, 1, 1, 1]
    path = save(files / "a.nii", qform_code=0, srow_x=sheared[0], pixdim=pixdim)
    written = files.convert(path, "out.nii")
    assert "shear" in files.warnings
    read_with_nibabel(written).assert_equals(read_with_nibabel(path))
    assert nibabel.load(written).header["qform_code"] == 0


def test_the_space_of_a_template_is_kept(files):
    written = files.convert(save(files / "a.nii", sform_code=4), "out.nii")
    assert nibabel.load(written).header["sform_code"] == 4


def test_the_label_intent(files):
    written = files.convert(save(files / "a.nii", intent_code=1002), "out.nii")
    assert nibabel.load(written).header.get_intent()[0] == "label"


@pytest.mark.parametrize("name", ["out.nii.gz", "out.hdr"])
def test_a_long_axis_makes_nifti_2(files, name):
    voxels = noise((1, 2, 40000), "uint8")
    written = files.convert(save(files / "a.nii", voxels, nibabel.Nifti2Header), name)
    assert nibabel.load(written).header["sizeof_hdr"] == 540
    read_with_nibabel(written).assert_equals(Picture(voxels))


def test_complex_values_are_two_components(files):
    parts = noise((3, 4, 5, 2), "float32")
    path = save(files / "a.nii", parts.view("complex64")[..., 0], endian=">")
    files.read(path).assert_equals(Picture(parts))


def test_an_offset_of_zero_means_after_the_header(files):
    files.read(save(files / "a.nii", vox_offset=0)).assert_equals(Picture(VOXELS))


def test_a_pair_opens_by_either_name_with_only_its_voxels_compressed(files):
    nibabel.Nifti1Pair(VOXELS.T, RAS).to_filename(files / "a.hdr")
    (files / "a.img.gz").write_bytes(gzip.compress((files / "a.img").read_bytes()))
    (files / "a.img").unlink()
    for name in ("a.hdr", "a.img.gz"):
        files.read(name).assert_equals(Picture(VOXELS))


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"dim": [8, 5, 4, 3, 1, 1, 1, 1]}, "dim[0]"),
        ({"dim": [3, 5, -4, 3, 1, 1, 1, 1]}, "dim[2]"),
        ({"dim": [4, *[32767] * 7]}, "claims"),
        ({"datatype": 1536}, "datatype"),
        ({"vox_offset": np.nan}, "vox_offset"),
        ({"vox_offset": 1e6}, "claims"),
        ({"intent_code": 3006}, "CIFTI"),
        ({"sizeof_hdr": 12}, "not a NIfTI"),
    ],
)
def test_bad_headers(files, fields, words):
    assert words in files.refuse("info", save(files / "a.nii", **fields))


def test_info_for_people(files):
    text = files.succeed("info", save(files / "a.nii", srow_x=[2, 0, 0, 0], qform_code=0))
    assert "5 x 4 x 3" in text
    assert "int16" in text


def test_nifti_2_that_was_sent_as_text_is_refused(files):
    content = nibabel.Nifti2Image(noise((3, 4, 5)), np.eye(4)).to_bytes()
    (files / "a.nii").write_bytes(content.replace(b"\n", b"\r\n"))
    assert "text mode" in files.refuse("info", "a.nii")
