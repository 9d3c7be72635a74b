"""Small CT series, and the files that voxflow makes of them."""

import nibabel
import numpy as np

import dicom_tools

VOXELS = np.random.default_rng(5).integers(-1000, 1000, (6, 10, 12)).astype(np.int16)


def ct(voxels=VOXELS, **attributes):
    return dicom_tools.stack(voxels, 2.0 * np.arange(len(voxels)), **attributes)


def cohort(count):
    """Series 1.2.3.N has the patient PN, and N in every voxel."""
    return [
        dataset
        for n in range(1, count + 1)
        for dataset in ct(
            np.full((2, 4, 4), n, np.int16),
            SeriesInstanceUID=f"1.2.3.{n}",
            SeriesNumber=n,
            PatientID=f"P{n}",
        )
    ]


def voxels_of(path):
    return np.asarray(nibabel.load(path).dataobj).T
