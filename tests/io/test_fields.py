"""`warp` turns or refuses a field that is not in LPS, also after a conversion."""

import nibabel
import nrrd
import numpy as np
import pytest

from image_files import RAS_TO_LPS, noise, read_with_nibabel

VOXELS = noise((6, 6, 6))
STEP = np.array([1, 2, -1])  # in LPS
CONVERSIONS = [None, "b.nii.gz", "b.nrrd", "b.mha", "b.tif", "b.zarr"]


@pytest.fixture(autouse=True)
def scan(files):
    nibabel.save(nibabel.Nifti1Image(VOXELS.T, RAS_TO_LPS), files / "scan.nii")


def save_nrrd(files, vector, space="right-anterior-superior", kind="vector", **fields):
    axes = np.diag([-1, -1, 1] if space.startswith("right") else [1, 1, 1])
    fields = {name.replace("_", " "): value for name, value in fields.items()}
    fields |= {"space": space, "kinds": [kind] + ["domain"] * 3}
    fields["space directions"] = np.vstack([np.full(3, np.nan), axes])
    nrrd.write(str(files / "a.nrrd"), np.full((6, 6, 6, 3), vector, "f4").T, fields)
    return "a.nrrd"


def save_nifti(files, vector, intent, name="", dtype="f4"):
    image = nibabel.Nifti1Image(np.full((6, 6, 6, 1, 3), vector, dtype), RAS_TO_LPS)
    image.header["intent_code"], image.header["intent_name"] = intent, name
    nibabel.save(image, files / "a.nii")
    return "a.nii"


def warp(files, field, between=None):
    field = files.convert(field, between).name if between else field
    lines = ["scan = read path=scan.nii", f"field = read path={field}", "moved = warp scan field"]
    (files / "a.flow").write_text("\n".join([*lines, "write moved path=out.nii"]))
    return "run", "a.flow"


def assert_moves_by_the_step(files, field, between=None):
    files.succeed(*warp(files, field, between))
    moved = read_with_nibabel(files / "out.nii").voxels
    np.testing.assert_array_equal(moved[1:, :-2, :-1], VOXELS[:-1, 2:, 1:])


@pytest.mark.parametrize("between", CONVERSIONS)
def test_a_field_in_ras(files, between):
    assert_moves_by_the_step(files, save_nrrd(files, STEP * [-1, -1, 1]), between)


def test_other_programs_learn_the_convention_from_nrrd(files):
    path = files.convert(save_nrrd(files, STEP * [-1, -1, 1]), "b.nrrd")
    assert not files.warnings
    vectors, header = nrrd.read(str(path))
    assert header["space"] == "left-posterior-superior"
    np.testing.assert_array_equal(vectors[:, 0, 0, 0] @ header["measurement frame"], STEP)
    del header["voxflow_vectors"]
    nrrd.write(str(path), vectors, header)
    assert_moves_by_the_step(files, path.name)


@pytest.mark.parametrize("name", ["b.nii", "b.mha"])
def test_other_formats_cannot_tell_them(files, name):
    files.convert(save_nrrd(files, STEP), name)
    assert "other programs will not know" in files.warnings


def test_a_measurement_frame_that_mirrors(files):
    assert_moves_by_the_step(files, save_nrrd(files, STEP, measurement_frame=RAS_TO_LPS[:3, :3]))
    mirror = {"space": "left-posterior-superior", "measurement_frame": np.diag([1.0, 1, -1])}
    assert_moves_by_the_step(files, save_nrrd(files, STEP * [1, 1, -1], **mirror))


@pytest.mark.parametrize("between", [None, "b.nii"])
@pytest.mark.parametrize("dtype", ["f4", "i2"])
def test_the_displacement_intent(files, dtype, between):
    field = save_nifti(files, STEP * [-1, -1, 1], 1006, dtype=dtype)
    assert_moves_by_the_step(files, field, between)


@pytest.mark.parametrize(
    ("fields", "name"),
    [
        ({"measurement_frame": np.eye(3)[[1, 2, 0]]}, "turned"),
        ({"kind": "point"}, "positions"),
        ({"space_units": ["m"] * 3}, "scaled"),
    ],
)
def test_other_vectors_of_nrrd_are_refused(files, fields, name):
    assert name in files.refuse(*warp(files, save_nrrd(files, STEP, **fields)))


@pytest.mark.parametrize(
    ("intent", "name", "tool", "between"),
    [(2006, "", "FSL", between) for between in CONVERSIONS]
    + [(1007, "NREG_TRANS", "NiftyReg", None), (1007, "Mapping", "SPM", None)],
)
def test_the_warps_of_other_tools_are_refused(files, intent, name, tool, between):
    assert tool in files.refuse(*warp(files, save_nifti(files, STEP, intent, name), between))


def test_the_user_may_vouch_for_a_field(files):
    assert_moves_by_the_step(files, save_nifti(files, STEP, 2006) + " accept=values")
