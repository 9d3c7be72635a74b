"""Damaged inputs and failing outputs, in every format."""

import numpy as np
import pytest

from caps import cap_files
from image_files import Picture, noise, placement, write_with_itk

NAMES = [".nii", ".nii.gz", ".hdr", ".nrrd", ".nhdr", ".mha", ".mhd", ".png", ".jpg", ".tif"]


@pytest.fixture
def source(files):
    picture = Picture(noise((90, 100), "uint8"), placement(np.eye(3), 1, 0))
    return write_with_itk(picture, files / "in.mha")


@pytest.mark.parametrize("extension", NAMES)
def test_a_full_disk(files, source, extension):
    files.convert(source, f"older{extension}")
    for name in (f"older{extension}", f"new/folders/older{extension}"):
        message = files.refuse("apply", source, "-o", name, preexec_fn=cap_files(2000))
        assert "cannot write" in message
        assert len(message.splitlines()) == 1


@pytest.mark.parametrize("extension", NAMES)
def test_truncation(files, source, extension):
    path = files.convert(source, f"cut/a{extension}")
    largest = max(path.parent.iterdir(), key=lambda part: part.stat().st_size)
    data = largest.read_bytes()
    for kept in (0, 3, 60, len(data) // 2, len(data) - 5):
        largest.write_bytes(data[:kept])
        message = files.refuse("apply", path, "-o", "out.nii")
        assert largest.name in message
        assert len(message.splitlines()) == 1


@pytest.mark.parametrize("extension", NAMES)
def test_random_damage_ends_cleanly(files, voxflow, source, extension):
    path = files.convert(source, f"a{extension}")
    intact = np.frombuffer(path.read_bytes(), np.uint8)
    random = np.random.default_rng(1)
    for _ in range(20):
        data = intact.copy()
        near_either_end = random.integers(-200, 350, 4) % len(data)
        data[near_either_end] = random.integers(0, 256, 4)
        path.write_bytes(data.tobytes())
        assert voxflow("apply", path, "-o", files / "out.nii").returncode in (0, 1)


def test_a_pair_is_not_replaced_by_half(files, source):
    files.convert(source, "out.mhd")
    (files / "out.mhd").unlink()
    (files / "out.mhd").mkdir()
    (files / "out.raw").write_bytes(b"older")
    assert "out.mhd" in files.refuse("apply", source, "-o", "out.mhd")


@pytest.mark.parametrize(("name", "words"), [("out.xyz", ".nii.gz"), ("out.csv", "table")])
def test_an_extension_that_holds_no_image(files, source, name, words):
    assert words in files.refuse("apply", source, "-o", name, status=2)


def test_a_private_file_stays_private(files, source):
    files.convert(source, "out.nii").chmod(0o600)
    assert files.convert(source, "out.nii").stat().st_mode & 0o777 == 0o600


def test_an_unknown_kind_of_file_gets_the_list_of_formats(files):
    (files / "a.xyz").write_text("no image")
    assert ".nrrd" in files.refuse("info", "a.xyz")
