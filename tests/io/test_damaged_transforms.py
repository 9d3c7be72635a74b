"""Transform files that are damaged, past the limits, or of a kind that is not read."""

import os

import h5py
import numpy as np
import pytest
import SimpleITK as sitk

from caps import cap
from transform_tools import ITK_HEADER, entry

COMPOSING = entry("CompositeTransform")
SHIFTING = "Transform: TranslationTransform_double_3_3\nParameters: "
GRID = (4, 4, 4, 0, 0, 0, 1, 1, 1, *np.eye(3).ravel())
MATRIX = "1 0 0 0\n0 1 0 0\n0 0 1 0\n0 0 0 1\n"
LTA = "type = 1\nnxforms = 1\n1 4 4\n" + MATRIX


def refusal(files, name, *keys):
    done = files.voxflow("apply", name, *keys, "-o", "out.h5", cwd=files.folder, preexec_fn=cap)
    assert done.returncode == 1, done.stderr
    assert name in done.stderr
    assert len(done.stderr.splitlines()) == 1, "libhdf5 must not print"
    assert not (files / "out.h5").exists()
    return done.stderr


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "no transform"),
        ("Parameters: 1 2 3", "neither"),
        (SHIFTING + "1 2", "3 parameters"),
        (SHIFTING + "1 " * 100, "3 parameters"),
        (SHIFTING + "1 2 3,5", "'3,5' is no number"),
        (SHIFTING + "1 2 nan", "no finite number"),
        (COMPOSING, "no parts"),
        (COMPOSING * 2, "only its first"),
        (COMPOSING + (SHIFTING + "1e308 2 3\n") * 2, "too large"),
        (COMPOSING.replace("3", "2") + SHIFTING + "1 2 3", "dimensions"),
        (COMPOSING + entry("BSplineTransform", [0] * 192, GRID) * 33, "32 steps"),
        (entry("VersorTransform", (0, 0, 0)), "centre"),
        (entry("AffineTransform", dims=4), "neither 2D nor 3D"),
        (entry("TimeVaryingVelocityFieldTransform"), "TimeVaryingVelocityFieldTransform cannot"),
        ("Transform: BSplineTransform_double_3_3_2", "order 2"),
        (entry("BSplineTransform"), "no grid"),
        (entry("BSplineTransform", [0] * 191, GRID), "needs 192"),
        (entry("DisplacementFieldTransform", [0], (1e8, 1e8, 1e8, *GRID[3:])), "no grid"),
        (entry("ThinPlateSplineKernelTransform", [0] * 12, [0] * 9), "landmarks"),
        (entry("ThinPlateSplineKernelTransform", [0] * 3003, [0] * 3003), "1000"),
        (entry("IdentityTransform") * 70_000, "limit of 65536"),
    ],
    ids=lambda value: value[:24],
)
def test_text_of_itk(files, text, fault):
    (files / "bad.tfm").write_text(ITK_HEADER + text)
    assert fault in refusal(files, "bad.tfm")


@pytest.mark.parametrize(
    ("name", "text", "fault"),
    [
        ("a.fsl", MATRIX, "moving= and like="),
        ("a.fsl", MATRIX[:-8], "4 x 4"),
        ("a.fsl", MATRIX.replace("0 0 0 1", "1 2 3 1"), "last row"),
        ("a.fsl", MATRIX.replace("0 1 0 0", "0 0 0 0"), "singular"),
        ("a.fsl", MATRIX.replace("0 1 0 0", "0 inf 0 0"), "finite"),
        ("a.lta", LTA.replace("type = 1", "type = 21"), "lta_convert"),
        ("a.lta", LTA.replace("type = 1", "type = 0"), "no valid dst"),
        ("a.lta", LTA.replace("nxforms = 1", "nxforms = 2"), "nxforms"),
        ("a.lta", LTA[:-8], "4 x 4"),
        ("a.lta", LTA + "src volume info\nvalid = 1\nvolume = 4 4 4\n", "incomplete"),
        ("a.lta", LTA + "src volume info\nvolume = 4 4\n", "three numbers"),
        ("a.mat", "MATLAB 5.0 MAT-file", "_sn.mat"),
        ("a.mat", "MNI Transform File\n", ".xfm"),
        ("a.mat", '// made by elastix\n(Transform "EulerTransform")\n', "transformix"),
        ("a.mat", "some words", "no transform file"),
    ],
)
def test_other_text(files, name, text, fault):
    (files / name).write_text(text)
    assert fault in refusal(files, name)


@pytest.mark.parametrize("ending", ["mat", "h5"])
def test_a_binary_file_cut_anywhere(files, ending):
    sitk.WriteTransform(sitk.AffineTransform(3), files / f"whole.{ending}")
    whole = (files / f"whole.{ending}").read_bytes()
    for length in (0, 3, 19, 30, 47, 100, 143, 150, 166, len(whole) // 2, len(whole) - 1):
        (files / f"cut.{ending}").write_bytes(whole[:length])
        refusal(files, f"cut.{ending}")


@pytest.mark.parametrize("size", [0, 1 << 20, (1 << 64) - 16])
def test_hdf5_with_a_damaged_heap_of_strings(files, size):
    sitk.WriteTransform(sitk.AffineTransform(3), files / "a.h5")
    content = bytearray((files / "a.h5").read_bytes())
    at = content.index(b"AffineTransform_double") - 8
    content[at : at + 8] = size.to_bytes(8, "little")
    (files / "a.h5").write_bytes(content)
    assert "TransformType is missing or damaged" in refusal(files, "a.h5")


NAME = "TransformParameters"


@pytest.mark.parametrize(
    ("make", "fault"),
    [
        (lambda group: None, "missing"),
        (lambda group: group.create_dataset(NAME, (3,), "f8"), "damaged"),
        (lambda group: group.create_dataset(NAME, data=[b"1", b"2", b"3"]), "damaged"),
        (lambda group: group.create_dataset(NAME, (1 << 29,), "f8", chunks=True), "can hold"),
        (lambda group: group.create_dataset(NAME, data=np.ones(3), compression="lzf"), "deflate"),
        (lambda group: group.create_dataset(NAME, (3,), "f8", external="numbers"), "another file"),
        (lambda group: group.update({NAME: h5py.ExternalLink("other.h5", "a")}), "missing"),
        (lambda group: group.file.move("TransformGroup", "weights"), "no TransformGroup"),
    ],
)
def test_hdf5(files, make, fault):
    sitk.WriteTransform(sitk.TranslationTransform(3), files / "a.h5")
    with h5py.File(files / "a.h5", "a") as file:
        del file["TransformGroup/0"][NAME]
        make(file["TransformGroup/0"])
    assert fault in refusal(files, "a.h5")


def test_files_that_cannot_be_read(files):
    os.mkfifo(files / "pipe.tfm")
    assert "not a plain file" in refusal(files, "pipe.tfm")
    refusal(files, "missing.tfm")
    (files / "wide.tfm").write_text(ITK_HEADER, "utf-16")
    assert "UTF-16" in refusal(files, "wide.tfm")
    (files / "long.tfm").write_text(ITK_HEADER)
    os.truncate(files / "long.tfm", (1 << 30) + 1)
    assert "limit of 1.0 GiB" in refusal(files, "long.tfm")
    sitk.WriteImage(sitk.Image((2, 2, 2), sitk.sitkUInt8), files / "scan.nii")
    assert "no field" in refusal(files, "scan.nii", "convention=auto")
