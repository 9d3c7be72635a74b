"""What a new series may replace without force."""

import numpy as np
import pydicom
import pytest

from dicom_output import nifti, write
from dicom_tools import image, noise, save, stack

VOXELS = noise((3, 4, 5))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def assert_needs_force(voxflow, source, output, cause):
    before = contents(source.parent)
    result = voxflow("apply", source, "-o", output)
    assert result.returncode == 1
    assert cause in result.stderr
    assert "--force" in result.stderr
    assert contents(source.parent) == before
    assert voxflow("apply", source, "write", "force=true", "-o", output).returncode == 0
    assert contents(source.parent) != before


@pytest.mark.parametrize(("output", "depth"), [("out/", 3), ("out.dcm", 1)])
@pytest.mark.parametrize(
    ("other", "cause"),
    [({"PatientID": "2"}, "another patient"), ({"SeriesInstanceUID": "1.9"}, "this source")],
)
def test_only_a_rerun_replaces_a_series(voxflow, tmp_path, output, depth, other, cause):
    save(tmp_path / "a", stack(VOXELS[:depth], range(depth)))
    save(tmp_path / "b", [image(VOXELS[0], **other)])
    output = f"{tmp_path}/{output}"
    for _ in range(2):
        assert voxflow("apply", tmp_path / "a", "-o", output).returncode == 0
    assert_needs_force(voxflow, tmp_path / "b", output, cause)


def test_images_without_a_patient_are_known_by_their_path(voxflow, tmp_path):
    write(voxflow, nifti(tmp_path / "a.nii", VOXELS), tmp_path / "out")
    other = nifti(tmp_path / "b.nii", VOXELS + 1)
    assert_needs_force(voxflow, other, f"{tmp_path}/out/", "this source")


@pytest.mark.parametrize("name", ["tmp.nii", "tmp.mhd", "tmp.zarr"])
def test_another_scan_at_the_same_path_is_another_source(voxflow, tmp_path, name):
    def put_scan(voxels):
        scan = nifti(tmp_path / "scan.nii", voxels)
        assert voxflow("apply", scan, "-o", tmp_path / name).returncode == 0

    put_scan(VOXELS)
    for _ in range(2):
        write(voxflow, tmp_path / name, tmp_path / "out")
    put_scan(VOXELS + 1)
    assert_needs_force(voxflow, tmp_path / name, f"{tmp_path}/out/", "this source")


@pytest.mark.parametrize(
    ("name", "output"), [("scan.dcm", "scan.dcm"), ("out/voxflow-000007.dcm", "out/")]
)
def test_the_files_of_other_programs_stay(voxflow, tmp_path, name, output):
    (tmp_path / "out").mkdir()
    (source,) = save(tmp_path, [image(VOXELS[0])])
    (tmp_path / name).write_bytes(source.read_bytes())
    assert_needs_force(voxflow, source, f"{tmp_path}/{output}", "earlier output")


def test_a_series_that_another_program_has_taken_over_stays(voxflow, tmp_path):
    source = nifti(tmp_path / "a.nii", VOXELS)
    for file in write(voxflow, source, tmp_path / "out"):
        file.SeriesInstanceUID = pydicom.uid.generate_uid()
        file.save_as(file.filename)
    assert_needs_force(voxflow, source, f"{tmp_path}/out/", "earlier output")


def test_two_stages_run_again_and_leave_no_older_slice(voxflow, tmp_path):
    for depth in (3, 1):
        source = tmp_path / f"{depth} slices"
        save(source, stack(VOXELS[:depth], range(depth)))
        write(voxflow, source, tmp_path / "first")
        files = write(voxflow, tmp_path / "first", tmp_path / "second")
        np.testing.assert_array_equal([file.pixel_array for file in files], VOXELS[:depth])
        (tmp_path / "second" / "voxflow-000002.dcm").unlink(missing_ok=True)
