"""Files that may give a wrong image are refused, unless a key accepts or settles the doubt."""

import gzip

import nibabel
import numpy as np
import pytest
import tifffile
from PIL import Image

from bare_headers import META, NRRD, nifti
from image_files import noise

VOXELS = noise((3, 4, 5), "uint8")
SPACING, DIRECTION = "spacing=1,2,3", "direction=1,0,0,0,1,0,0,0,1"
IDENTITY = {"srow_x": [1, 0, 0, 0], "srow_y": [0, 1, 0, 0], "srow_z": [0, 0, 1, 0]}


def as_nifti(**fields):
    header = nifti(nibabel.Nifti1Header, (5, 4, 3), datatype=2, bitpix=8, vox_offset=352, **fields)
    return "a.nii", header + VOXELS.tobytes()


def as_nrrd(line="", encoding="raw", data=VOXELS.tobytes()):  # noqa: B008
    return "a.nrrd", f"{NRRD}sizes: 5 4 3\nencoding: {encoding}\n{line}\n".encode() + data


def as_meta(line):
    text = f"{META}DimSize = 5 4 3\n{line}\nElementDataFile = LOCAL\n"
    return "a.mha", text.encode() + VOXELS.tobytes()


def pixdim(*sizes):
    return [1, *sizes, 1, 1, 1, 1]


FILES = {
    "pixdim has 0.8": (as_nifti(sform_code=1, pixdim=pixdim(0.8, 0.8, 0.5), **IDENTITY), SPACING),
    "pixdim[3] is 0": (as_nifti(qform_code=1, pixdim=pixdim(1, 1, 0)), SPACING),
    "negative pixdim": (as_nifti(qform_code=1, pixdim=pixdim(-1, 1, 1)), DIRECTION),
    "singular": (as_nifti(sform_code=1), DIRECTION),
    "'spacing' is no field": (as_nrrd("spacing: 1 2 3\n"), "accept=geometry"),
    "'cubit' is unknown": (as_nrrd('units: "cubit" "mm" "mm"\n'), SPACING),
    "lacks entry 2": (as_nrrd('units: "um"\n'), SPACING),
    "60 bytes follow the voxels;": (as_nrrd(data=VOXELS.tobytes() * 2), "accept=values"),
    "60 bytes follow the voxels in": (
        as_nrrd(encoding="gzip", data=gzip.compress(VOXELS.tobytes() * 2, mtime=0)),
        "accept=values",
    ),
    "has no '='": (as_meta("ElementSpacing 1 2 3"), "accept=geometry"),
    "AnatomicalOrientation": (as_meta("AnatomicalOrientation = LPI"), DIRECTION),
}


@pytest.mark.parametrize("cause", FILES)
def test_a_header_in_doubt(files, refusal, cause):
    (name, content), remedy = FILES[cause]
    message = refusal(name, content)
    assert cause in message and remedy.partition("=")[0] + "=" in message
    np.testing.assert_array_equal(files.read(name, remedy).voxels, VOXELS)


def test_a_spacing_settles_only_its_own_axes(files):
    name, content = as_nifti(sform_code=1, pixdim=pixdim(1, 1, 0.5), **IDENTITY)
    (files / name).write_bytes(content)
    assert "pixdim" in files.refuse("apply", name, "spacing=1,1", "-o", "out.nii")
    assert files.info(name, "spacing=1,1,0.5")["spacing"] == [1, 1, 0.5]
    assert not files.warnings


def test_the_pixdim_of_a_tilted_stack_may_be_the_distance_of_its_planes(files):
    name, content = as_nifti(sform_code=1, **IDENTITY | {"srow_y": [0, 1, 0.5, 0]})
    (files / name).write_bytes(content)
    files.read(name)


def test_a_compressed_file_without_a_header_must_have_the_stated_size(files):
    (files / "a.raw.gz").write_bytes(gzip.compress(VOXELS.tobytes()))
    words = ("apply", "a.raw.gz", "size=4,4,3", "type=uint8", "-o", "out.nii")
    assert "12 bytes follow" in files.refuse(*words)


def test_the_place_that_spm_gives_an_analyze_image(files, refusal):
    header = nibabel.Spm2AnalyzeHeader()
    header.set_data_shape(VOXELS.T.shape)
    header.set_data_dtype(VOXELS.dtype)
    header.set_zooms((0.5, 2, 3))
    header["origin"] = [2, 4, 1, 0, 0]
    (files / "a.hdr").write_bytes(header.binaryblock)
    (files / "a.img").write_bytes(VOXELS.tobytes())
    written = nibabel.load(files.convert("a.hdr", "a.nii"))
    np.testing.assert_allclose(written.affine, header.get_best_affine())
    (files / "a.mat").write_bytes(b"")
    assert "a.mat" in refusal("a.hdr")


@pytest.mark.parametrize(
    ("numbers", "gap"), [((1, 2, 4), "'s2.png' and 's4.png'"), ((1, 3, 4), "'s1.png' and 's3.png'")]
)
def test_a_gap_in_a_folder_of_slices(files, refusal, numbers, gap):
    (files / "stack").mkdir()
    for number, pixels in zip(numbers, VOXELS, strict=True):
        Image.fromarray(pixels).save(files / f"stack/s{number}.png")
    assert gap in refusal("stack")
    np.testing.assert_array_equal(files.read("stack", "accept=gaps").voxels, VOXELS)


def test_even_steps_are_no_gap(files):
    (files / "stack").mkdir()
    for number, pixels in zip((0, 5, 10), VOXELS, strict=True):
        Image.fromarray(pixels).save(files / f"stack/s{number}.png")
    for path in ("stack", "stack/s%d.png"):
        np.testing.assert_array_equal(np.squeeze(files.read(path).voxels), VOXELS)
        assert not files.warnings


def test_an_animated_png(files, refusal):
    first, *others = map(Image.fromarray, VOXELS)
    first.save(files / "a.png", save_all=True, append_images=others)
    assert "animation" in refusal("a.png")
    np.testing.assert_array_equal(files.read("a.png", "accept=gaps").voxels, VOXELS[0])


@pytest.mark.parametrize(
    ("description", "cause", "remedy"),
    [
        ("ImageJ=1.51\ncf=22\n", "not in the file", "accept=values"),
        ("ImageJ=1.51\nspacing=3\n", "no known unit", SPACING),
        ('<OME><Pixels SizeZ="4" PhysicalSizeX="2" PhysicalSizeXUnit="ell">', "'ell'", SPACING),
        ('<OME><BinaryOnly MetadataFile="a.companion.ome"/>', "another file", "accept=order"),
        ('{"shape": [2, 2, 3, 5]}', "would become slices", "accept=order"),
        ('{"shape": [4, 3, 5], "axes": "YXC"}', "would become slices", "accept=order"),
        ('{"shape": [4, 3, 5], "axes": "EYX"}', "would become slices", "accept=order"),
        ('{"shape": [2, 2, 3, 5], "axes": "TTYX"}', "would become slices", "accept=order"),
    ],
)
def test_a_tiff_description_in_doubt(files, refusal, description, cause, remedy):
    pages = VOXELS.reshape(4, 3, 5)
    keys = {"description": description, "metadata": None, "photometric": "minisblack"}
    tifffile.imwrite(files / "a.tif", pages, **keys)
    assert cause in refusal("a.tif")
    np.testing.assert_array_equal(files.read("a.tif", remedy).voxels, pages)


@pytest.mark.parametrize("axes", ["CYX", "TYX", "ZYX", "ZCYX", "CZYX", "ZTCYX", "TYXS"])
def test_the_axes_that_tifffile_names(files, axes):
    sizes = {"T": 2, "Z": 4, "Y": 5, "X": 6, "C": 7, "S": 3}
    stored = noise([sizes[axis] for axis in axes], "u1")
    photometric = "rgb" if "S" in axes else "minisblack"
    tifffile.imwrite(files / "a.tif", stored, metadata={"axes": axes}, photometric=photometric)
    info = files.info("a.tif")
    frames = [sizes["T"]] if "T" in axes else []
    assert info["size"][3:] == frames
    assert info["components"] == (7 if "C" in axes else 3 if "S" in axes else 1)
    expected = stored.transpose([axes.index(axis) for axis in sizes if axis in axes])
    np.testing.assert_array_equal(np.squeeze(files.read("a.tif").voxels), expected)


def test_an_offset_without_its_equals_sign(files, refusal):
    name, content = as_meta("Offset -1 2 3")
    (files / name).write_bytes(content)
    assert "has no '='" in refusal(name)


@pytest.mark.parametrize("line", ["portal phase", "Position supine"])
def test_the_second_line_of_a_comment_is_no_lost_field(files, line):
    name, content = as_meta(f"0020|4000 = contrast\r\n{line}")
    (files / name).write_bytes(content)
    np.testing.assert_array_equal(files.read(name).voxels, VOXELS)
    assert not files.warnings
