"""A sound file that is not read is named for what it is."""

import pytest
from PIL import Image

from image_files import Picture, noise, write_with_itk


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("a.gipl", None, "is GIPL"),
        ("a.mnc", None, "is MINC"),
        ("a.CZI", b"ZISRAWFILE", "is Zeiss' CZI"),
        ("nameless", b"mrtrix image\n", "is MRtrix"),
        ("a.hdr", b"!INTERFILE :=\n", "is Interfile"),
        ("a.png", b"GIF89a", "is GIF"),
    ],
)
def test_formats_that_are_not_read(files, refusal, name, content, words):
    if content is None:
        write_with_itk(Picture(noise((3, 4, 5))), files / name)
    message = refusal(name, content)
    assert words in message
    assert "not supported" in message
    assert "damaged" not in message
    assert "DICOM" not in message


@pytest.mark.parametrize(("name", "kind"), [("a.jpg", "PNG"), ("a.tif", "JPEG"), ("a", "TIFF")])
def test_a_picture_under_another_name(files, refusal, name, kind):
    Image.new("L", (5, 4)).save(files / name, kind)
    assert f"is {kind} in spite of its name" in refusal(name)
