"""Images and tables on disk, written and read without voxflow."""

import csv

import nibabel
import numpy as np

SPACING = (1.0, 1.5, 2.0)
AFFINE = np.diag([*SPACING, 1])

# Indexed [x, y, z], as nibabel does.
SCAN = np.random.default_rng(1).uniform(0, 200, (21, 18, 15)).astype(np.float32)
MASK = np.zeros(SCAN.shape, np.uint8)
MASK[4:15, 3:12, 5:11] = 1


def save(path, voxels, affine=AFFINE):
    nibabel.save(nibabel.Nifti1Image(voxels, affine), path)


def load(path):
    return np.asarray(nibabel.load(path, mmap=False).dataobj)


def rows(path):
    with path.open(newline="") as file:
        table = csv.DictReader(file)
        return [{name: float(cell or "nan") for name, cell in row.items()} for row in table]
