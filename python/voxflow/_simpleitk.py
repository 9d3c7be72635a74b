"""Images and transforms to and from SimpleITK, whose world and array order are ours."""

from typing import Any

import numpy as np

from voxflow import _label_headers, _notes
from voxflow._errors import refusal
from voxflow._geometry import is_flat
from voxflow._image import Image
from voxflow._simpleitk_transforms import transform_from, transform_to
from voxflow._transform import Transform


def _noted(result: Image, keys: dict[str, str]) -> Image:
    """SimpleITK keeps the fields of the header that it read, and our notes, as metadata."""
    space, vectors = keys.get(_notes.SPACE_NOTE), keys.get(_notes.VECTORS_NOTE)
    if "sform_code" in keys:
        text, intent = keys.get("descrip", ""), int(keys.get("intent_code", 0))
        code = int(keys["sform_code"]) or int(keys.get("qform_code", 0))
        space = _notes.nifti_space(code, text)
        if intent != _notes.DISPLACEMENT_INTENT:  # ITK has turned those
            name = keys.get("intent_name", "")
            vectors = _notes.nifti_vectors(intent, name, text, result.components)
    return _notes.noted(result, space, vectors)


def from_simpleitk(image: Any, *, labels: bool = False) -> Image | Any:
    """Copy a SimpleITK image with its geometry, or a transform. A fourth axis becomes frames.

    The image holds labels if `labels` says so, or if it has 3D Slicer's metadata of segments, which
    name them. A complex number becomes two components.
    """
    import SimpleITK

    if isinstance(image, SimpleITK.Transform):
        return transform_from(image, from_simpleitk)
    if not isinstance(image, SimpleITK.Image):
        raise refusal("from_simpleitk", "a SimpleITK image", image)
    axes = image.GetDimension()
    space = min(axes, 3)
    direction = np.reshape(image.GetDirection(), (axes, axes))
    if axes > 4 or direction[:space, space:].any() or direction[space:, :space].any():
        raise ValueError(
            "an image has at most three axes in space, and one of time apart from them"
        )
    if axes == 4 and direction[3, 3] < 0:
        raise ValueError("the fourth axis runs backwards, which frames cannot")
    voxels = SimpleITK.GetArrayViewFromImage(image)
    result = Image(
        voxels.view(voxels.real.dtype).reshape(*image.GetSize()[::-1], -1),
        spacing=image.GetSpacing()[:space],
        origin=image.GetOrigin()[:space],
        direction=direction[:space, :space],
        labels=labels,
        vector=True,
        time_step=image.GetSpacing()[3] if axes == 4 else None,
    )
    result = _label_headers.with_segments(result, image)
    return _noted(result, {key: image.GetMetaData(key) for key in image.GetMetaDataKeys()})


def to_simpleitk(image: Image | Transform) -> Any:
    """Copy an image with its geometry, or a transform, to SimpleITK. Frames become a fourth axis.

    A 2D image outside the plane z = 0, or with frames, becomes a volume of one slice.
    """
    import SimpleITK

    if isinstance(image, Transform):
        return transform_to(image)
    if not isinstance(image, Image):
        raise refusal("to_simpleitk", "a voxflow image", image)
    has_frames, vector = image.time_step is not None, image.components > 1
    space = 2 if is_flat(image.size, image.origin, image.direction) and not has_frames else 3
    voxels = np.asarray(image)
    if len(image.size) < space:
        voxels = np.expand_dims(voxels, int(has_frames))
    result = SimpleITK.GetImageFromArray(voxels, isVector=vector)
    direction = np.eye(space + has_frames)
    direction[:space, :space] = np.reshape(image.direction, (3, 3))[:space, :space]
    result.SetSpacing(image.spacing[:space] + (image.time_step or 1.0,) * has_frames)
    result.SetOrigin(image.origin[:space] + (0.0,) * has_frames)
    result.SetDirection(direction.ravel().tolist())
    for key, value in (_notes.notes_of(image) | _label_headers.segment_keys(image)).items():
        result.SetMetaData(key, value)
    result.SetMetaData("ITK_FileNotes", _notes.nifti_description(image))
    return result
