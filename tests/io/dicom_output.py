"""Has voxflow write DICOM, and shows it to pydicom, SimpleITK and dciodvfy."""

import subprocess

import nibabel
import numpy as np
import pydicom
import SimpleITK as sitk

from dicom_tools import RAS_LPS

UNPLACED = np.eye(4)


def nifti(path, voxels, affine=UNPLACED, seconds=None):
    result = nibabel.Nifti1Image(voxels.T, RAS_LPS @ affine, dtype=voxels.dtype)
    result.header.set_xyzt_units("mm", "sec")
    result.header["pixdim"][4] = seconds or 0
    result.to_filename(path)
    return path


def write(voxflow, source, folder, *words):
    result = voxflow("apply", source, *words, "-o", f"{folder}/")
    assert result.returncode == 0, result.stderr
    return [pydicom.dcmread(path) for path in sorted(folder.iterdir())]


def read_with_itk(folder):
    series = sitk.ReadImage(sitk.ImageSeriesReader.GetGDCMSeriesFileNames(folder))
    steps = np.reshape(series.GetDirection(), (3, 3)) * series.GetSpacing()
    return sitk.GetArrayFromImage(series), np.column_stack([steps, series.GetOrigin()])


def assert_conforms(dataset):
    report = subprocess.run(["dciodvfy", dataset.filename], capture_output=True, check=False)
    lines = report.stderr.decode(errors="replace").splitlines()
    errors = [line for line in lines if line.startswith("Error")]
    assert not errors, errors
    assert report.returncode == 0
