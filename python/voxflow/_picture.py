"""The picture of an image that a notebook shows."""

import tempfile
import warnings
from pathlib import Path
from typing import Any

from voxflow._errors import Error, FilterWarning
from voxflow._functions import functions


def picture_of(image: Any) -> bytes | None:
    """A PNG file of the first frame, or None if `snapshot` cannot draw the image."""
    if image.time_step is not None:
        image = functions["frame"](image)
    is_picture = len(image.size) == 2 and image.dtype == "uint8" and image.components == 3
    with tempfile.TemporaryDirectory() as folder, warnings.catch_warnings():
        warnings.simplefilter("ignore", FilterWarning)  # that PNG holds no geometry
        path = Path(folder) / "picture.png"
        try:
            # A snapshot is shown as it is, unless it is too large for a page.
            as_it_is = is_picture and max(image.size) <= 2048
            functions["write"](image if as_it_is else functions["snapshot"](image), path)
        except Error:
            return None
        return path.read_bytes()
