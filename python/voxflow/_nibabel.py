"""Images to and from nibabel, which has RAS and arrays of [x, y, z, frame, component]."""

import math
from typing import Any

import numpy as np
from numpy.lib import recfunctions

from voxflow import _label_headers, _notes
from voxflow._errors import refusal, warn
from voxflow._geometry import is_flat
from voxflow._image import Image

_SWAP_RAS_AND_LPS = np.diag([-1.0, -1.0, 1.0, 1.0])
# By the bits of NIfTI's xyzt_units.
_LENGTH_BITS, _TIME_BITS, _MILLISECONDS = 7, 56, 16
_MILLIMETRES = {1: 1000.0, 3: 0.001}
_SECONDS = {0: 1.0, 8: 1.0, _MILLISECONDS: 1e-3, 24: 1e-6}
_AXIS_SLACK, _ORIGIN_SLACK = 0.002, 0.05  # in voxels, as when the file is read
_LABEL_INTENTS = (1002, 1003)
_SCALE_SLACK = 0.01
_MOST_VOXELS_ON_A_NIFTI1_AXIS = 32767


def _five_axes(voxels: Any) -> Any:
    """Colours and complex numbers become components, as when the file is read."""
    shape = (*voxels.shape, 1, 1, 1)[:4]
    if voxels.dtype.names:
        voxels = recfunctions.structured_to_unstructured(voxels)
    elif voxels.dtype.kind == "c":
        voxels = np.stack([voxels.real, voxels.imag], axis=-1)
    return voxels.reshape((*shape, -1), order="F")


def _check_scale(image: Any) -> None:
    """Programs differ in whether they measure with the affine or with pixdim."""
    axes = image.affine[:3, :3]
    along = np.linalg.norm(axes, axis=0)
    # For a tilted stack, pixdim may be the distance between the planes.
    across = 1 / np.linalg.norm(np.linalg.inv(axes), axis=1)
    pixdim = np.abs(image.header["pixdim"][1:4])
    differs = (pixdim < across * (1 - _SCALE_SLACK)) | (pixdim > along * (1 + _SCALE_SLACK))
    if (differs & (pixdim > 0) & (np.array((*image.shape, 1, 1)[:3]) > 1)).any():
        raise ValueError(
            f"the affine has voxels of {along.round(4)}, but pixdim has {pixdim}; correct one of "
            "them, or give the true ones to read(spacing=)"
        )


def _forms_disagree(header: Any) -> bool:
    """Then other programs, which may prefer the qform, show the image elsewhere."""
    if not (header["sform_code"] and header["qform_code"]):
        return False
    try:
        gaps = np.abs(header.get_sform() - header.get_qform())[:3]
    except ValueError:  # its quaternion is none
        return True
    spacing = np.linalg.norm(header.get_sform()[:3, :3], axis=0)
    return bool((gaps > [*(_AXIS_SLACK * spacing), _ORIGIN_SLACK * spacing.min()]).any())


def from_nibabel(image: Any, *, labels: bool = False) -> Image:
    """Copy a nibabel image, placed by its affine and with its scaling applied.

    A fourth axis becomes frames, and a fifth components. Those of a NIfTI displacement field are
    turned into LPS, as by `read`. The image holds labels if `labels` or its NIfTI header says so,
    and gets the names in the header's extensions.
    """
    import nibabel
    from nibabel.imageclasses import spatial_axes_first
    from nibabel.spatialimages import SpatialImage

    if not isinstance(image, SpatialImage):
        raise refusal("from_nibabel", "a nibabel image", image)
    if image.affine is None:
        raise ValueError("the image has no affine, so its place is not known")
    # MINC has time first. nibabel's own test knows no subclasses, and NIfTI is a kind of Analyze.
    if not spatial_axes_first(image) and not isinstance(image, nibabel.AnalyzeImage):
        raise ValueError(f"a {type(image).__name__} does not say which axis is time")
    if not np.linalg.norm(image.affine[:3, :3], axis=0).all():
        raise ValueError("the image's affine is singular")
    header, voxels = image.header, _five_axes(np.asanyarray(image.dataobj))
    rank, units = len(image.shape), 0
    space = vectors = label_set = None
    if isinstance(header, nibabel.Nifti1Header):
        _check_scale(image)
        units, intent = int(header["xyzt_units"]), int(header["intent_code"])
        labels = labels or intent in _LABEL_INTENTS
        # A map that is computed from labels often has their header, extensions included.
        if voxels.shape[-1] == 1 and (labels or voxels.dtype.kind in "iu"):
            label_set = _label_headers.label_set_in_nifti(header)
        name, text = (header[key].item().decode("latin-1") for key in ("intent_name", "descrip"))
        code = int(header["sform_code"]) or int(header["qform_code"])
        space = _notes.nifti_space(code, text)
        vectors = _notes.nifti_vectors(intent, name, text, voxels.shape[-1])
        if intent == _notes.DISPLACEMENT_INTENT:
            if voxels.shape[-1] in (2, 3) and voxels.dtype.kind == "f":
                voxels = voxels * np.array([-1, -1, 1], voxels.dtype)[: voxels.shape[-1]]
                vectors = None
            if units & _LENGTH_BITS in _MILLIMETRES:
                vectors = "scaled"
        if code == 0:
            warn("the header has no sform or qform, so left and right are nibabel's guess")
        if _forms_disagree(header):
            warn("the sform and the qform disagree; using the sform")
    elif isinstance(image, nibabel.MGHImage):
        units = _MILLISECONDS
    elif isinstance(image, nibabel.AnalyzeImage):
        space = _notes.UNKNOWN
        warn("an Analyze header has no orientation, so left and right may be nibabel's guess")

    slices, frames = voxels.shape[2:4]
    flat = rank <= 2 or (rank >= 5 and slices == frames == 1)
    time_step = None
    if frames > 1:
        step = float(header.get_zooms()[3]) * _SECONDS.get(units & _TIME_BITS, 0)
        time_step = step if 0 < step < math.inf else 0
    lps = (_SWAP_RAS_AND_LPS @ image.affine)[:3] * _MILLIMETRES.get(units & _LENGTH_BITS, 1)
    spacing = np.linalg.norm(lps[:, :3], axis=0)
    result = Image(
        voxels.transpose(3, 2, 1, 0, 4)[np.s_[:] if frames > 1 else 0, 0 if flat else np.s_[:]],
        spacing=spacing,
        origin=lps[:, 3],
        direction=lps[:, :3] / spacing,
        labels=labels or label_set is not None,
        vector=True,
        time_step=time_step,
        label_set=label_set,
    )
    return _notes.noted(result, space, vectors)


def to_nibabel(image: Image) -> Any:
    """Copy an image to a nibabel NIfTI image, laid out as `write` would store it."""
    import nibabel

    if not isinstance(image, Image):
        raise refusal("to_nibabel", "a voxflow image", image)
    if image.components > 1 and image.label_set is not None:
        raise ValueError(
            "the image has overlapping segments, and NIfTI has no layers; take one with split()"
        )
    has_frames, components = image.time_step is not None, image.components
    voxels = np.asarray(image).reshape(-1, *(*image.size, 1)[2::-1], components)
    voxels = voxels.transpose(3, 2, 1, 0, 4)
    if voxels.dtype == np.uint8 and components in (3, 4):
        colour = np.dtype([(name, np.uint8) for name in "RGBA"[:components]])
        voxels, components = recfunctions.unstructured_to_structured(voxels, colour), 1
    rank = 2 if is_flat(image.size, image.origin, image.direction) else 3
    rank = 5 if components > 1 else 4 if has_frames else rank
    voxels = np.array(voxels[(np.s_[:],) * rank + (0,) * (voxels.ndim - rank)], order="F")

    lps = np.eye(4)
    lps[:3] = np.column_stack([np.reshape(image.direction, (3, 3)) * image.spacing, image.origin])
    is_long = max(voxels.shape) > _MOST_VOXELS_ON_A_NIFTI1_AXIS
    kind = nibabel.Nifti2Image if is_long else nibabel.Nifti1Image
    affine = _SWAP_RAS_AND_LPS @ lps
    result = kind(voxels, affine, dtype=voxels.dtype)
    space = image.metadata.get(_notes.SPACE_KEY)
    code = _notes.SPACES.index(space) if space in _notes.SPACES else 1
    # With code 0, nibabel replaces the affine by its own guess.
    if space == _notes.ASSUMED or (
        code == 0 and not np.allclose(affine, result.header.get_base_affine())
    ):
        code = _notes.ALIGNED
    result.header["descrip"] = _notes.nifti_description(image)
    axes = np.reshape(image.direction, (3, 3))
    result.header.set_sform(affine, code)
    if np.allclose(axes.T @ axes, np.eye(3), atol=1e-4):  # a qform cannot hold a shear
        result.header.set_qform(affine, code)
    result.header.set_xyzt_units("mm", "sec")
    result.header.extensions.extend(_label_headers.nifti_extensions(image))
    if has_frames:
        result.header["pixdim"][4] = image.time_step
    if components > 1 or image.labels:
        result.header.set_intent("vector" if components > 1 else "label")
    return result
