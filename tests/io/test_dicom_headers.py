"""Our own reader of plain headers agrees with DCMTK, which gets any file that ends in padding."""

import pydicom
import pytest
from pydicom import uid

from vendor_series import unpack

SYNTAXES = [uid.ExplicitVRLittleEndian, uid.ImplicitVRLittleEndian]


def described(dicom, folder, datasets):
    folder.mkdir()
    for number, dataset in enumerate(datasets):
        dataset.save_as(folder / str(number), enforce_file_format=True)
    info = dicom.info(folder)
    info.pop("path", None)
    return info


@pytest.mark.parametrize("syntax", SYNTAXES, ids=["explicit", "implicit"])
@pytest.mark.parametrize("name", ["ge-dwi", "philips-enhanced-dwi", "siemens-xa-field-map"])
def test_both_readers_agree(dicom, shared_data, tmp_path, name, syntax):
    datasets = [pydicom.dcmread(path) for path in unpack(shared_data, name, tmp_path).iterdir()]
    for dataset in datasets:
        dataset.file_meta.TransferSyntaxUID = syntax
    ours = described(dicom, tmp_path / "plain", datasets)
    for dataset in datasets:
        dataset.DataSetTrailingPadding = bytes(2)
    assert len(ours["size"]) == 4
    assert ours == described(dicom, tmp_path / "padded", datasets)
