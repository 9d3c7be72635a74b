"""Label sets in the headers of nibabel and SimpleITK.

They pass through temporary files, so that the library's own readers and writers do the work.
"""

import contextlib
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from voxflow._functions import functions
from voxflow._image import Image
from voxflow._labels import Label

_SEGMENT_KEY = re.compile(r"Segment\d+_")


@contextlib.contextmanager
def _temporary(name: str) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder) / name


def _write_set(image: Image, path: Path) -> None:
    """With a few empty voxels in place of the image's."""
    voxels = np.zeros((2, 2, 2, image.components), np.uint8)
    functions["write"](Image(voxels, vector=True, label_set=image.label_set), path)


def nifti_extensions(image: Image) -> list[Any]:
    """Those that hold the image's names."""
    import nibabel

    if not image.label_set:
        return []
    with _temporary("names.nii") as path:
        _write_set(image, path)
        return list(nibabel.Nifti1Image.from_filename(path).header.extensions)


def label_set_in_nifti(header: Any) -> dict[int, Label] | None:
    """That of a NIfTI header's extensions."""
    import nibabel

    if not header.extensions:
        return None
    small = nibabel.Nifti1Image(np.zeros((2, 2, 2), np.uint8), np.eye(4))
    small.header.extensions.extend(header.extensions)
    with _temporary("names.nii") as path:
        small.to_filename(path)
        stored: Image = functions["read"](path)
        return stored.label_set


def segment_keys(image: Image) -> dict[str, str]:
    """The metadata in which 3D Slicer describes the image's segments."""
    import SimpleITK

    if not image.label_set:
        return {}
    with _temporary("names.nrrd") as path:
        _write_set(image, path)
        small = SimpleITK.ReadImage(path)
    extent = " ".join(f"0 {size - 1}" for size in (*image.size, 1)[:3])
    return {
        key: extent if key.endswith("_Extent") else small.GetMetaData(key)
        for key in filter(_SEGMENT_KEY.match, small.GetMetaDataKeys())
    }


def with_segments(result: Image, itk_image: Any) -> Image:
    """`result` is a copy of the other. Values that Slicer reuses between layers are changed."""
    import SimpleITK

    keys = list(filter(_SEGMENT_KEY.match, itk_image.GetMetaDataKeys()))
    if not keys or result.time_step is not None:
        return result
    plain = SimpleITK.GetImageFromArray(np.asarray(result), isVector=result.components > 1)
    for key in keys:
        plain.SetMetaData(key, itk_image.GetMetaData(key))
    with _temporary("segments.nrrd") as path:
        SimpleITK.WriteImage(plain, path)
        stored: Image = functions["read"](path)
        return Image(np.asarray(stored), like=result, label_set=stored.label_set)
