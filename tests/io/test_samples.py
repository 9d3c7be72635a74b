"""Files that other programs wrote. DICOM has tests of its own."""

import pytest

from expected import assert_matches, entries

SAMPLES = entries(lambda name: not name.startswith(("dicom", "wsi/", "models/")))


@pytest.mark.parametrize(("name", "entry"), SAMPLES)
def test_sample(files, shared_data, name, entry):
    assert_matches(files, shared_data / name, entry)
