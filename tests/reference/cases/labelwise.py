"""Morphology label by label, against SciPy on each label's mask."""

from dataclasses import replace

import numpy as np
from scipy import ndimage

from reference.case import Case, in_voxels, keys
from reference.cases.components import STEPS as NEIGHBOUR_STEPS
from reference.cases.components import by_falling_size
from reference.cases.morphology import STEPS, WIDE, ball, filled
from reference.grids import ANISOTROPIC, EVERY_GRID, MID_SIZED, OBLIQUE, PICTURE, PLAIN, THIN
from reference.samples import Sample, blobs, in_mask, noise, regions, shells
from voxflow_testing import Grid
from voxflow_testing.itk import LazyModule

segmentation = LazyModule("skimage.segmentation")

SOME_GRIDS = [OBLIQUE, ANISOTROPIC, PICTURE, *THIN[:4]]


def organs(grid, dtype="uint8", values=(1, 2, 3, 7), share=0.6):
    """Labels that touch one another and the background."""
    named, inside = regions(grid, values), blobs(grid, share, 5)

    def draw(random, shape):
        return named.draw(random, shape) * inside.draw(random, shape)

    return Sample(f"organs{share}to{max(values)}", grid, dtype, draw, labels=True)


def speckled(grid):
    """Runs of a voxel or two, which meet in every way."""
    return replace(noise(grid, "uint8", (0, 3)), labels=True)


def porous(grid):
    """Holes with other labels in them."""
    return organs(grid, values=(4, 4, 9, 9), share=0.9).sprinkled(0, 0, 0, 2, 9, share=0.2)


def nested(grid):
    """Boxes within boxes, each with a label of its own."""

    def draw(random, shape):
        boxes = ndimage.label(shells(grid).draw(random, shape))[0]
        return np.array([0, 5, 2, 8, 5, 1, 3, 4, 6, 7])[boxes]

    return Sample("nested", grid, "uint8", draw, labels=True)


def masks(a):
    return [(value, a.voxels == value) for value in np.unique(a.voxels[in_mask(a)])]


def parts(a, connectivity):
    """Numbered in the order of their first voxels."""
    structure = ndimage.generate_binary_structure(a.grid.dims, NEIGHBOUR_STEPS[connectivity])
    numbers = np.zeros(a.voxels.shape, int)
    for _, mask in masks(a):
        numbers[mask] = ndimage.label(mask, structure)[0][mask] + numbers.max()
    _, firsts = np.unique(np.append(0, numbers), return_index=True)
    return np.argsort(np.argsort(firsts))[numbers]


def components(sample, connectivity=None):
    flow = f"components a {keys(connectivity=connectivity)}"
    return Case(flow, [sample], lambda a: by_falling_size(parts(a, connectivity)), dtype="uint32")


def largest(sample, count=1, connectivity=None):
    def reference(a):
        ranks = by_falling_size(parts(a, connectivity))
        kept = [rank for _, mask in masks(a) for rank in np.unique(ranks[mask])[:count]]
        return np.where(np.isin(ranks, kept), a.voxels, 0)

    return Case(f"largest a {keys(count=count, connectivity=connectivity)}", [sample], reference)


def morph(name, sample, radius):
    def reference(a):
        result = np.nan_to_num(a.voxels) * (name == "close")
        for value, mask in masks(a):
            for step in STEPS[name]:
                mask = step(mask, ball(radius, a.grid))
            result[mask & (result == 0)] = value
        return result

    return Case(f"{name} a radius={radius}", [sample], reference, labels=True)


def strongest(scores, tie):
    """The value with the highest score. Near ties are masked, but exact ones go to the first."""
    values, stack = np.array(list(scores)), np.stack(list(scores.values()))
    lead = stack.max(0) - stack
    return np.ma.array(values[stack.argmax(0)], mask=((lead > tie[0]) & (lead < tie[1])).any(0))


def dilate(sample, radius):
    def reference(a):
        radii = in_voxels(radius, a.grid)[::-1]
        steps = np.where(radii > 0, radii.max() / np.maximum(radii, 1e-9), 1e6)
        scores = {v: -ndimage.distance_transform_edt(~mask, steps) for v, mask in masks(a)}
        grown = ndimage.binary_dilation(in_mask(a), ball(radius, a.grid))
        is_even = np.ptp(radii[radii > 0]) == 0 if radii.any() else True
        return strongest(scores or {0: a.voxels}, (0, 0) if is_even else (0, 1e-5)) * grown

    return Case(f"dilate a radius={radius}", [sample], reference, labels=True)


def expanded_by_skimage(a):
    """It breaks ties in another way."""
    nearest = np.sort([ndimage.distance_transform_edt(~mask) for _, mask in masks(a)], axis=0)
    return np.ma.array(segmentation.expand_labels(a.voxels, 3), mask=nearest[0] == nearest[1])


def fill_holes(sample, axis=None):
    def holes_of(voxels):
        result, sizes = voxels.copy(), np.where(voxels == 0, np.inf, 0)
        for value in np.unique(voxels[voxels != 0]):
            holes = ndimage.label(filled(voxels == value) & (voxels != value))[0]
            own = np.bincount(holes.ravel())[holes]
            takes = (holes > 0) & (own < sizes)
            result[takes], sizes[takes] = value, own[takes]
        return result

    def reference(a):
        if axis is None:
            return holes_of(a.voxels)
        across = a.voxels.ndim - 1 - "xyz".index(axis)
        return np.stack([holes_of(plane) for plane in np.moveaxis(a.voxels, across, 0)], across)

    return Case(f"fill-holes a {keys(axis=axis)}", [sample], reference)


def smooth(sample, sigma):
    def reference(a):
        sigmas = in_voxels(sigma, a.grid)[::-1]
        shares = {
            value: ndimage.gaussian_filter(1.0 * (a.voxels == value), sigmas, mode="nearest")
            for value in np.unique(a.voxels)
        }
        return strongest(shares, (0, 1e-5))

    return Case(f"smooth-labels a sigma={sigma}", [sample], reference)


def edits(sample):
    def listed(a):
        return np.isin(a.voxels, (7, 2, 99))

    return [
        Case("pick-labels a names=7,2,99", [sample], lambda a: a.voxels * listed(a)),
        Case("drop-labels a names=7,2,99", [sample], lambda a: a.voxels * ~listed(a)),
        Case("merge-labels a names=7,2,99", [sample], lambda a: np.where(listed(a), 7, a.voxels)),
    ]


WIDE_VALUES = organs(OBLIQUE, "int32", (-5, 256, 70000, 2_000_000_000))
FLOATS = organs(OBLIQUE, "float32").sprinkled(np.nan, share=0.01)

CASES = [
    *(components(speckled(grid)) for grid in EVERY_GRID),
    *(components(speckled(grid), joins) for grid in (OBLIQUE, WIDE) for joins in (18, 26)),
    components(speckled(PICTURE), 8),
    components(organs(MID_SIZED)),
    *(largest(speckled(grid)) for grid in SOME_GRIDS),
    largest(organs(MID_SIZED, share=0.3), 3, 26),
    largest(WIDE_VALUES),
    largest(FLOATS, 2),
    *(dilate(organs(g, share=0.1), radius) for g in SOME_GRIDS for radius in ("2vox", 3.3)),
    *(dilate(organs(WIDE, share=0.02), r) for r in (0.4, "0,3,3", "4,0,0", 9, "35,6,3")),
    Case("dilate a radius=3vox", [organs(PLAIN, share=0.1)], expanded_by_skimage, stored=True),
    *(
        morph(name, organs(grid, values=(1, 3, 3, 7), share=0.8), 1.8)
        for name in ("erode", "open", "close")
        for grid in SOME_GRIDS
    ),
    *(
        morph(name, organs(WIDE, values=(2, *[5] * 40), share=0.99), radius)
        for name in ("erode", "open", "close")
        for radius in ("33,1,0", "0,2,3", "3,0,0", 0.4, 3)
    ),
    *(
        morph(name, organs(WIDE, values=(2, *[5] * 400), share=0.9995), "33,3,2")
        for name in ("erode", "open")
    ),
    dilate(organs(OBLIQUE, "int16", (300, 2, 7), 0.1), 3.3),
    *(morph("close", sample, 2) for sample in (WIDE_VALUES, FLOATS, organs(PLAIN, share=0.02))),
    *(fill_holes(porous(grid)) for grid in EVERY_GRID),
    *(fill_holes(porous(grid), axis) for grid in (OBLIQUE, *THIN[1:4]) for axis in "xyz"),
    *(fill_holes(nested(grid)) for grid in (PLAIN, PICTURE, Grid((37, 1, 29)))),
    fill_holes(WIDE_VALUES, "z"),
    *(smooth(organs(grid), 1.3) for grid in SOME_GRIDS[:4]),
    smooth(blobs(OBLIQUE), "1vox"),
    *edits(organs(OBLIQUE)),
    *edits(organs(PICTURE, "int16")),
]
