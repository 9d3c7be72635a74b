import pytest

from image_files import Files


@pytest.fixture
def files(voxflow, tmp_path):
    return Files(voxflow, tmp_path)
