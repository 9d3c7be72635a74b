"""SEG and RTSTRUCT from Python, where the scan outlives its files."""

import shutil

import numpy as np
import pydicom
import pytest

import voxflow as vf
from structure_tools import OBLIQUE, Scan


@pytest.mark.parametrize("name", ["organs.seg.dcm", "organs.rtstruct.dcm"])
def test_an_array_is_filed_with_its_scan(tmp_path, name):
    files = Scan(tmp_path / "ct", axes=OBLIQUE)
    scan = vf.read(files.folder)
    voxels = (np.asarray(scan) // 400).astype(np.uint8)
    shutil.rmtree(files.folder)
    organs = vf.Image(voxels, like=scan, label_set={1: "liver", 2: "spleen"})
    vf.write(organs, tmp_path / name, like=scan)

    stated = {
        element.value
        for element in pydicom.dcmread(tmp_path / name).iterall()
        if element.keyword == "ReferencedSOPInstanceUID"
    }
    assert stated >= {image.SOPInstanceUID for image in files.datasets}
    back = vf.read(tmp_path / name, like=scan)
    np.testing.assert_array_equal(back, voxels)
    assert [label.name for label in back.label_set.values()] == ["liver", "spleen"]
