"""contour and skeleton."""

import numpy as np
from scipy import ndimage

from reference.case import Case, keys
from reference.cases.connected import structure
from reference.grids import EVERY_GRID, GEOMETRIES, MID_SIZED, OBLIQUE, PICTURE, PLAIN, ROWS, THIN
from reference.samples import (
    blobs,
    empty_and_full,
    in_mask,
    odd_mask,
    regions,
    shells,
    speckle,
    spiral,
)
from voxflow_testing.itk import LazyModule, sitk

morphology = LazyModule("skimage.morphology")


def contour(sample, connectivity=None):
    def reference(a):
        mask = in_mask(a)
        return mask & ~ndimage.binary_erosion(mask, structure(mask, connectivity), border_value=1)

    return Case(f"contour a {keys(connectivity=connectivity)}", [sample], reference, dtype="uint8")


def itk_contour(sample, connectivity):
    def reference(a):
        outline = sitk.LabelContour if sample.labels else sitk.BinaryContour
        image = sitk.GetImageFromArray(a.voxels.astype(np.int32))
        return sitk.GetArrayFromImage(outline(image, connectivity in (8, 26)))

    return Case(f"contour a connectivity={connectivity}", [sample], reference, stored=True)


def thinned(a):
    """The parts that scikit-image erases altogether are not compared."""
    mask = in_mask(a)
    lines = morphology.skeletonize(np.atleast_2d(mask.squeeze()), method="lee").reshape(mask.shape)
    parts = ndimage.label(mask, structure(mask, 26))[0]
    return np.ma.array(lines, mask=mask & ~np.isin(parts, parts[lines]))


def skeleton(sample):
    return Case("skeleton a", [sample], thinned, dtype="uint8", stored=True)


def skeleton_keeps_each_part(sample):
    """Growing it back within the mask must give the whole mask."""
    flow = "lines = skeleton a\nregion-grow a lines lower=1 connectivity=26"
    return Case(flow, [sample], lambda a: a.voxels)


CASES = [
    *(contour(blobs(grid, 0.7)) for grid in [*EVERY_GRID, MID_SIZED]),
    *(contour(speckle(OBLIQUE, 0.9), connectivity) for connectivity in (18, 26)),
    contour(speckle(PICTURE, 0.9), 8),
    *(contour(mask) for mask in [*empty_and_full(OBLIQUE), odd_mask(OBLIQUE, "float32")]),
    *(itk_contour(blobs(PLAIN), connectivity) for connectivity in (6, 26)),
    itk_contour(regions(OBLIQUE), 6),
    itk_contour(regions(PICTURE, (0, 1, 256, 3000), "int16"), 8),
    *(skeleton(blobs(grid, 0.4)) for grid in [*GEOMETRIES, *THIN[:7], *ROWS[3:7]]),
    *(skeleton(speckle(OBLIQUE, share)) for share in (0.2, 0.5, 0.9)),
    skeleton(blobs(MID_SIZED, 0.3, 11)),
    *(skeleton(mask) for mask in [shells(PLAIN), spiral(PICTURE), *empty_and_full(OBLIQUE)]),
    skeleton(odd_mask(OBLIQUE, "float32")),
    *(skeleton_keeps_each_part(blobs(grid, 0.1)) for grid in [*EVERY_GRID, MID_SIZED]),
    *(skeleton_keeps_each_part(empty_and_full(grid)[1]) for grid in THIN),
]
