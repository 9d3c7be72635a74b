import functools

import pytest

from caps import cap
from dicom_tools import Reader
from image_files import Files
from structure_tools import Labels


@pytest.fixture
def files(voxflow, tmp_path):
    return Files(voxflow, tmp_path)


@pytest.fixture
def dicom(voxflow, tmp_path):
    return Reader(voxflow, tmp_path)


@pytest.fixture
def labels(voxflow, tmp_path):
    return functools.partial(Labels, voxflow, tmp_path)


@pytest.fixture
def refusal(files):
    """The message for a file that is refused quickly and in little memory."""

    def run(name, content=None, output="out.nii"):
        if content is not None:
            (files / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return files.refuse("apply", name, "-o", output, preexec_fn=cap)

    return run
