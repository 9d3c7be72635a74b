"""Gradients go into files and out of them, and stay right through filters or are refused."""

import json
from pathlib import Path

import nibabel
import nrrd
import numpy as np
import pytest
import SimpleITK as sitk
from scipy import ndimage
from scipy.spatial.transform import Rotation

import voxflow as vf
from diffusion.scans import (
    B_VALUES,
    GRADIENTS,
    OBLIQUE,
    TO_LPS,
    assert_gradients,
    gradients_of,
    save_scan,
)

TURN = Rotation.from_rotvec([0.1, 0.2, -0.15]).as_matrix()


def save_transform(matrix):
    transform = sitk.AffineTransform(matrix.ravel(), (0, 0, 0), (-10, 0, 15))
    sitk.WriteTransform(transform, "by.tfm")


@pytest.mark.parametrize(
    "words",
    [
        "reorient to=LPS",
        "reorient to=SRA",
        "flip axis=x",
        "permute order=y,x,z",
        "resample spacing=2.5 math expr=2*a",
    ],
)
def test_they_stay_with_the_patient_however_voxels_are_stored(succeeds, words):
    succeeds("apply", save_scan("in.nii.gz"), *words.split(), "-o", "new/out.nii")
    assert_gradients(gradients_of("new/out.nii"))


@pytest.mark.parametrize("flags", [[], ["--memory=300K"]], ids=["whole", "tiles"])
@pytest.mark.parametrize("matrix", [TURN, TURN * [-1, 1, 1], TURN * [1.1, 0.9, 1]])
def test_they_turn_with_the_anatomy(succeeds, matrix, flags):
    """The file's matrix takes new points to old ones. A stretch turns nothing."""
    save_transform(matrix)
    save_scan("in.nii", np.random.default_rng(0).random((40, 40, 40, 7)))
    succeeds("apply", "in.nii", "transform", "path=by.tfm", *flags, "-o", "out.nii")
    rotation = matrix / np.linalg.norm(matrix, axis=0)
    assert_gradients(gradients_of("out.nii"), gradients=GRADIENTS @ rotation)


@pytest.mark.parametrize("step", ["motion-correct scan", "register scan first model=rigid"])
def test_alignment_turns_each_frames_own(succeeds, step):
    texture = ndimage.gaussian_filter(np.random.default_rng(0).normal(size=(40,) * 3), 2)
    head = (1 + 9 * texture) * np.exp(-((np.mgrid[(slice(-2, 2, 40j),) * 3] ** 2).sum(0) ** 2) / 4)
    turns = Rotation.from_rotvec(np.radians([[0, 0, 0], [0, 0, 5], [4, -3, 0]])).as_matrix()
    middle = np.full(3, 19.5)
    frames = [ndimage.affine_transform(head, t.T, middle - t.T @ middle) for t in turns]
    save_scan("in.nii", np.stack(frames, -1), np.diag([-2, -2, 2, 1]), B_VALUES[:3], GRADIENTS[:3])
    Path("a.flow").write_text(
        f"scan = read path=in.nii\nfirst = frame scan\nout = {step}\nwrite out path=out.nii\n"
    )
    succeeds("run", "a.flow")
    undone = np.einsum("fji,fj->fi", turns, GRADIENTS[:3])
    assert_gradients(gradients_of("out.nii"), B_VALUES[:3], undone, degrees=0.3)


def test_a_repaired_header_leaves_them_among_the_voxels(succeeds):
    save_scan("in.nii")
    straight = ["direction=-1,0,0,0,-1,0,0,0,1"]
    succeeds("apply", "in.nii", *straight, "-o", "keyed.nii")
    succeeds("apply", "in.nii", "place", "like=keyed.nii", "-o", "placed.nii")
    for name in ("keyed", "placed"):
        np.testing.assert_allclose(np.loadtxt(f"{name}.bvec"), np.loadtxt("in.bvec"), atol=1e-6)


@pytest.mark.parametrize("name", ["out.nii", "out.nrrd"])
def test_chosen_frames_keep_their_own(succeeds, name):
    succeeds("apply", save_scan("in.nii"), "start=1", "step=2", "count=3", "-o", name)
    succeeds("apply", name, "-o", "again.nii")
    assert_gradients(gradients_of("again.nii"), B_VALUES[1::2], GRADIENTS[1::2])


@pytest.mark.parametrize("words", ["warp field=field.mha", "temporal frames=2"])
def test_what_leaves_no_one_gradient_is_refused(succeeds, refusal, words):
    save_scan("in.nii", affine=np.diag([-1, -1, 1, 1]))
    sitk.WriteImage(sitk.GetImageFromArray(np.full((4, 5, 6, 3), 0.3), True), "field.mha")
    assert "gradients=false" in refusal("apply", "in.nii", *words.split(), "-o", "out.nii")
    assert not list(Path().glob("out*"))
    succeeds("apply", "in.nii", *words.split(), "write", "gradients=false", "-o", "out.nii")
    assert [path.name for path in Path().glob("out*")] == ["out.nii"]


def test_those_of_one_frame_do_not_pass_for_all(succeeds):
    save_scan("in.nii")
    Path("a.flow").write_text(
        "scan = read path=in.nii\none = frame scan index=1\nratio = math one scan expr=b/a\n"
        "write ratio path=out.nii\nwrite one path=one.nii\n"
    )
    assert "none are written" in succeeds("run", "a.flow").stderr
    assert [path.name for path in Path().glob("*.bval")] == ["in.bval"]


def test_older_files_are_not_left_beside_a_new_image(succeeds, refusal):
    save_scan("out.nii")
    nibabel.save(nibabel.Nifti1Image(np.ones((2, 2, 2, 7), "u1"), OBLIQUE), "plain.nii")
    assert "--force" in refusal("apply", "plain.nii", "-o", "out.nii")
    assert nibabel.load("out.nii").shape == (6, 5, 4, 7)
    succeeds("apply", "plain.nii", "-o", "out.nii", "--force")
    assert not list(Path().glob("*.bv*"))


@pytest.mark.parametrize("name", ["out.mha", "out%d.nii"])
def test_other_outputs_say_that_they_lose_them(succeeds, name):
    assert "gradients are lost" in succeeds("apply", save_scan("in.nii"), "-o", name).stderr


def test_other_layouts_of_the_text_are_read(succeeds):
    save_scan("in.nii")
    rows = [", ".join(map(str, vector)) for vector in np.loadtxt("in.bvec").T]
    Path("in.bvec").write_text("\ufeff" + "\r\n".join(["nan\tnan\tnan", *rows[1:]]))
    np.savetxt("in.bval", B_VALUES)
    succeeds("apply", "in.nii", "-o", "out.nii")
    assert_gradients(gradients_of("out.nii"))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("in.bval", "0 1000", "has 2 numbers"),
        ("in.bval", "0 1 2 3 4 5 -6", "entry 7 is negative"),
        ("in.bvec", "0 1 x", "entry 3 is no number"),
        pytest.param("in.bvec", "0 " * (5 << 20), "larger than", id="huge"),
    ],
)
def test_files_that_do_not_fit_are_in_doubt(succeeds, refusal, name, text, cause):
    save_scan("in.nii")
    Path(name).write_text(text)
    assert cause in refusal("apply", "in.nii", "-o", "out.nii")
    succeeds("apply", "in.nii", "accept=values", "-o", "out.nii")
    assert not Path("out.bval").exists()


@pytest.mark.parametrize("name", ["out.nrrd", "out.nhdr"])
def test_nrrd_is_written_as_slicer_reads_it(succeeds, name):
    succeeds("apply", save_scan("in.nii"), "-o", name)
    voxels, header = nrrd.read(name)
    assert np.array_equal(voxels, nibabel.load("in.nii").get_fdata())
    assert (header["modality"], header["kinds"][3]) == ("DWMRI", "list")
    assert header["space"] == "left-posterior-superior"
    scaled = np.loadtxt([header[f"DWMRI_gradient_{i:04}"] for i in range(7)])
    lengths = np.linalg.norm(scaled, axis=1)
    gradients = scaled @ header["measurement frame"] / np.maximum(lengths, 1e-9)[:, None]
    assert_gradients((float(header["DWMRI_b-value"]) * lengths**2, gradients))
    assert sitk.ReadImage(name).GetNumberOfComponentsPerPixel() == 7
    assert vf.read(name).time_step == 1


@pytest.mark.parametrize(("axis", "as_matrices"), [(0, False), (3, False), (3, True)])
def test_nrrd_is_read_through_its_measurement_frame(succeeds, axis, as_matrices):
    voxels = np.arange(6 * 5 * 4 * 8, dtype="i2").reshape(6, 5, 4, 8)
    header = {
        "space": "right-anterior-superior",
        "kinds": ["domain"] * axis + ["vector"] + ["domain"] * (3 - axis),
        "space directions": np.insert(OBLIQUE[:3, :3].T, axis, np.nan, 0),
        "measurement frame": TURN.T,
        "DWMRI_b-value": "2000",
        "DWMRI_NEX_0000": "2",
    }
    for i, g in enumerate(GRADIENTS @ TO_LPS @ TURN * np.sqrt(B_VALUES / 2000)[:, None]):
        key = f"DWMRI_{'B-matrix' if as_matrices else 'gradient'}_{i + (i > 0):04}"
        header[key] = " ".join(map(str, np.outer(g, g)[np.triu_indices(3)] if as_matrices else g))
    nrrd.write("in.nrrd", np.moveaxis(voxels, 3, axis), header)
    succeeds("apply", "in.nrrd", "-o", "out.nii")
    assert np.array_equal(nibabel.load("out.nii").get_fdata(), voxels)
    twice = [0, *range(7)]
    assert_gradients(gradients_of("out.nii"), B_VALUES[twice], GRADIENTS[twice])


def test_a_trace_keeps_its_b_value_in_nrrd(succeeds):
    save_scan("in.nii", b_values=[0, 800], gradients=np.zeros((2, 3)))
    assert "other programs" in succeeds("apply", "in.nii", "-o", "out.nrrd").stderr
    assert list(vf.read("out.nrrd").b_values) == [0, 800]


def test_info_and_python_show_them(succeeds):
    save_scan("in.nii")
    assert "1 at b=0, 4 at b=1000, 2 at b=2000" in succeeds("info", "in.nii").stdout
    shown = json.loads(succeeds("info", "in.nii", "--json").stdout)["frame_metadata"]
    gradients = np.loadtxt([frame["gradient"] for frame in shown], delimiter=",")
    assert_gradients(([float(frame["b_value"]) for frame in shown], gradients))

    scan = vf.flip(vf.read("in.nii"), axis="y")
    assert_gradients((scan.b_values, scan.gradients))
    vf.write(vf.Image(np.asarray(scan) / 2, like=scan), "out.nii")
    assert_gradients(gradients_of("out.nii"))
    assert vf.Image(np.zeros((2, 2))).gradients is None
    moved = vf.Image(np.asarray(scan), like=scan, direction=np.eye(3).ravel())
    assert np.isnan(moved.gradients[1]).all()
