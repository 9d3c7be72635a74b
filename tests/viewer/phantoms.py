"""Images whose right pictures follow from arithmetic."""

import itertools
import zlib

import nibabel
import numpy as np
import pydicom
import tifffile
from PIL import Image

RED, GREEN = (255, 64, 48), (64, 208, 80)  # labels 1 and 2, as the manual gives them


def save(path, voxels, affine=None):
    """`voxels` is indexed x, y, z. By default they are 1 mm, along L, P and S, about the origin."""
    if affine is None:
        affine = np.diag([-1.0, -1, 1, 1])
        affine[:3, 3] = affine[:3, :3] @ (1 - np.array(voxels.shape[:3])) / 2
    nibabel.save(nibabel.Nifti1Image(voxels, affine, dtype=voxels.dtype), path)
    return path


def ball(side, centre, radius):
    """A mask on the default grid; the centre is in LPS mm."""
    points = np.moveaxis(np.indices((side,) * 3), 0, -1) - (side - 1) / 2
    return (np.linalg.norm(points - centre, axis=-1) <= radius).astype(np.uint8)


def ramp(axis, side=32):
    """Each slice across that axis has 8 times its index."""
    return (8 * np.indices((side,) * 3)[axis]).astype(np.uint8)


def picture(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def has_colour(pixels, colour):
    return np.abs(pixels - colour).max(axis=-1) <= 3


def is_reddish(pixels):
    return pixels[..., 0] > pixels[..., 1:].max(axis=-1) + 40


def centroid(mask):
    """x and y, as shares of the width and height."""
    assert mask.any()
    return (np.argwhere(mask).mean(axis=0)[::-1] + 0.5) / mask.shape[::-1]


def panes(pixels):
    """Axial, coronal, sagittal and 3D, without the lines between them."""
    height, width = (side // 2 - 1 for side in pixels.shape[:2])
    return [
        pixels[top : top + height, left : left + width]
        for top in (0, height + 2)
        for left in (0, width + 2)
    ]


def save_dicom(path, frames, **tags):
    """8-bit grey frames, with no position or orientation."""
    data = pydicom.Dataset()
    data.SOPClassUID = pydicom.uid.UltrasoundMultiFrameImageStorage
    data.SeriesInstanceUID = pydicom.uid.generate_uid()
    data.set_pixel_data(frames, "MONOCHROME2", 8)
    data.update(tags)
    data.save_as(path, enforce_file_format=True)


def save_pyramid(path, side, colours):
    """Each level has a colour of its own, and is a quarter as wide as the one before."""
    with tifffile.TiffWriter(path) as slide:
        for level, colour in enumerate(colours):
            width = side >> 2 * level
            tile = zlib.compress(np.full((256, 256, 3), colour, np.uint8))
            slide.write(
                itertools.repeat(tile, (width // 256) ** 2),
                shape=(width, width, 3),
                dtype="uint8",
                tile=(256, 256),
                compression="zlib",
                subfiletype=int(level > 0),
            )
