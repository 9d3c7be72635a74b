import pytest

from dicom_tools import Reader
from image_files import Files


@pytest.fixture
def files(voxflow, tmp_path):
    return Files(voxflow, tmp_path)


@pytest.fixture
def dicom(voxflow, tmp_path):
    return Reader(voxflow, tmp_path)
