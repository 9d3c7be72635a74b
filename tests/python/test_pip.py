"""`pip install` of the repository, used from outside the checkout."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nibabel
import numpy as np

from checkout import CHECKOUT
from voxflow_testing.itk import sitk

MAIN_JOB = """\
import numpy, voxflow as vf
results = vf.run("brain_mask", input=vf.read("dicom"), out="from_python")
print(vf.__file__, numpy.asarray(results["mask"]).sum(), sep="\\n")
"""


def run(*command, **options):
    env = {k: v for k, v in os.environ.items() if k not in ("PYTHONPATH", "VOXFLOW_LIBRARY")}
    result = subprocess.run(command, env=env, capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def commit_working_files(repository):
    """The files as they are now, whether committed or not."""
    listed = run(
        "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=CHECKOUT
    )
    for name in listed.split("\0"):
        if (CHECKOUT / name).is_file():
            (repository / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, repository / name)
    author = ["-c", "user.name=voxflow", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for command in (["init"], ["add", "."], [*author, "commit", "--message=All files"]):
        run("git", *command, cwd=repository)


def write_dicom_series(image, folder):
    folder.mkdir()
    writer = sitk.ImageFileWriter()
    writer.KeepOriginalImageUIDOn()
    axes = np.reshape(image.GetDirection(), (3, 3)).T
    for z in range(image.GetDepth()):
        plane = image[:, :, z]
        tags = {
            "0008|0060": "MR",
            "0020|000d": "2.25.1",
            "0020|000e": "2.25.2",
            "0020|0013": str(z + 1),
            "0020|0032": "\\".join(map(str, image.TransformIndexToPhysicalPoint((0, 0, z)))),
            "0020|0037": "\\".join(map(str, axes[:2].ravel())),
        }
        for tag, value in tags.items():
            plane.SetMetaData(tag, value)
        writer.SetFileName(str(folder / f"{z}.dcm"))
        writer.Execute(plane)


def test_the_module_and_the_command_run_the_main_job_on_dicom(tmp_path, templates, voxflow):
    repository, tools = tmp_path / "repository", tmp_path / "venv" / "bin"
    commit_working_files(repository)
    run(sys.executable, "-m", "venv", tools.parent)
    run(tools / "pip", "install", "--disable-pip-version-check", f"git+{repository.as_uri()}")
    shutil.rmtree(repository)

    scan = sitk.Cast(sitk.ReadImage(templates / "ch2.nii.gz"), sitk.sitkInt16)
    write_dicom_series(scan, tmp_path / "dicom")
    run(tools / "voxflow", "run", "brain_mask", "input=dicom", "out=from_command")
    module_file, count = run(tools / "python", "-c", MAIN_JOB).splitlines()

    # What the checkout's program makes of the NIfTI file is judged in tests/pipelines.
    flow = CHECKOUT / "pipelines" / "brain_mask.flow"
    assert voxflow("run", flow, f"input={templates}/ch2.nii.gz", "out=expected").returncode == 0
    expected = nibabel.load("expected/brain_mask.nii.gz")
    for folder in ("from_command", "from_python"):
        mask = nibabel.load(f"{folder}/brain_mask.nii.gz")
        assert np.array_equal(mask.dataobj, expected.dataobj)
        np.testing.assert_allclose(mask.affine, expected.affine, atol=1e-4)
    assert int(count) == np.count_nonzero(expected.dataobj) > 0

    package = Path(module_file).parent
    assert package.is_relative_to(tools.parent)
    assert (package / "py.typed").exists() and (package / "__init__.pyi").exists()
    built = {path.name for path in (CHECKOUT / "build" / "io" / "modules").glob("*.so")}
    assert built == {path.name for path in package.parent.glob(".voxflow*/*/*.so")}
    run("env", "VOXFLOW_RETEST=1", tools / "voxflow", "devices", "--device", "cpu")
