"""Series as scanners wrote them, and what dcm2niix makes of them."""

import subprocess
import sys
import tarfile
from pathlib import Path

import nibabel
import numpy as np

from dicom_tools import RAS_LPS

DCM2NIIX = Path(sys.executable).with_name("dcm2niix")


def unpack(shared_data, name, folder):
    with tarfile.open(shared_data / "vendor" / f"{name}.tar.xz") as archive:
        for member in archive:
            if member.isfile():
                path = folder / name / Path(member.name).name
                path.parent.mkdir(exist_ok=True)
                path.write_bytes(archive.extractfile(member).read())
    return folder / name


def dcm2niix(source, folder):
    """Its images by name, with Philips' values as displayed. Its other files lie in `folder`."""
    folder.mkdir()
    words = [DCM2NIIX, "-g", "i", "-p", "n", "-f", "%s", "-o", folder, source]
    subprocess.run(words, check=True, capture_output=True)
    return {path.stem: nibabel.load(path) for path in folder.glob("*.nii")}


def on_grid_of(ours, theirs):
    """Their voxels as t, z, y, x along our axes. Each must lie within 0.02 voxels of ours."""
    mapping = np.linalg.inv(ours.affine) @ RAS_LPS @ theirs.affine
    turn = nibabel.io_orientation(mapping)
    rest = mapping @ nibabel.orientations.inv_ornt_aff(turn, theirs.shape[:3])
    corners = np.indices((2, 2, 2)).reshape(3, -1).T * (np.array(ours.voxels.shape[:-4:-1]) - 1)
    np.testing.assert_allclose(nibabel.affines.apply_affine(rest, corners), corners, atol=0.02)
    voxels = nibabel.apply_orientation(theirs.get_fdata(dtype=np.float32), turn).T
    return voxels.reshape(-1, *voxels.shape[-3:])
