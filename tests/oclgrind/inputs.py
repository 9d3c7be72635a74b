"""Tiny images, on grids whose sizes are multiples of nothing."""

import nibabel
import numpy as np
import SimpleITK as sitk

from cli.files import AFFINE
from diffusion.scans import save_gradients
from tiling.results import blobs

# Between them they pass a vector, a word of bits and a GPU's tile along each axis.
VOLUMES = {"wide": (35, 9, 3), "deep": (3, 5, 19), "sliver": (1, 5, 3)}
PICTURES = {"flat": (19, 35)}
GRIDS = VOLUMES | PICTURES | {"small": (5, 3, 3), "long": (143, 5), "large": (24, 20, 20)}


def drifting(scan):
    """Two frames, of which the second has moved by a tenth of a voxel and has a gap."""
    later = 0.9 * scan + 0.1 * np.concatenate([scan[1:], scan[-1:]])
    later.flat[0] = np.nan
    return np.stack([scan, later], -1).reshape(*scan.shape, *[1] * (3 - scan.ndim), 2)


def make_inputs(size):
    """For each name that a case may use: its voxels, and its NIfTI intent."""

    def stacked(count, axis):
        planes = [blobs(size, seed).reshape(*size, *[1] * (axis - len(size))) for seed in count]
        return np.stack(planes, axis)

    scan = blobs(size)
    bands = np.digitize(blobs(size, 1), [80, 95, 110, 125])
    return {
        "scan": (scan, "none"),
        "second": (blobs(size, 2), "none"),
        "bytes": (scan.astype(np.uint8), "none"),
        "shorts": ((scan * 9 - 900).astype(np.int16), "none"),
        "doubles": (scan.astype(np.float64), "none"),
        "holey": (np.where(bands == 1, np.float32("nan"), scan), "none"),
        "mask": ((scan > 95).astype(np.uint8), "none"),
        "solid": ((scan > scan.min()).astype(np.uint8), "none"),
        "seeds": ((scan >= np.quantile(scan, 0.97)).astype(np.uint8), "none"),
        "labels": (bands.astype(np.uint8), "label"),
        "sparse": ((bands * 1_000_003).astype(np.int32), "label"),
        "rgb": (stacked(range(3), 4).astype(np.uint8), "vector"),
        "rgba": (stacked(range(4), 4).astype(np.uint8), "vector"),
        "pairs": (stacked(range(2), 4), "vector"),
        "field": ((stacked(range(3), 4) - 100) / 11, "vector"),
        "bend": ((stacked(range(len(size)), 4) - 100) / 300, "vector"),
        "frames": (stacked(range(3), 3), "none"),
        "dwi": (stacked(range(7), 3) * np.float32([3, 1, 1, 1, 0.4, 0.4, 1]), "none"),
        "drifting": (drifting(scan), "none"),
        "weights": (blobs([min(length, 4) for length in size], 3), "none"),
    }


def two_splines(dims):
    """They reach over a part of each grid."""
    spline = sitk.BSplineTransform(dims)
    spline.SetTransformDomainOrigin([-20.3] * dims)
    spline.SetTransformDomainPhysicalDimensions([31] * dims)
    spline.SetParameters(np.sin(range(spline.GetNumberOfParameters())).tolist())
    return sitk.CompositeTransform([spline, spline])


def save_inputs(folder):
    """Writes GRID/NAME.nii for each, and GRID/splines.tfm. Returns the names."""
    for grid, size in GRIDS.items():
        (folder / grid).mkdir()
        sitk.WriteTransform(two_splines(len(size)), folder / grid / "splines.tfm")
        save_gradients(folder / grid / "dwi.nii", AFFINE)
        inputs = make_inputs(size)
        for name, (voxels, intent) in inputs.items():
            image = nibabel.Nifti1Image(voxels, AFFINE)
            image.header.set_intent(intent)
            nibabel.save(image, folder / grid / f"{name}.nii")
    return set(inputs)
