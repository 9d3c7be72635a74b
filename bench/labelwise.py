"""Morphology on 100 labels, against the same work on one mask and against peers label by label."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import ndimage, spatial

from bench.harness.rows import Answer, Contender, Row, array_peer, flow, itk_peer
from bench.harness.workload import Workload, coarse, mask
from bench.morphology import ball
from voxflow_testing import Volume, Voxels
from voxflow_testing.itk import LazyModule, sitk

skimage_measure = LazyModule("skimage.measure")
skimage_morphology = LazyModule("skimage.morphology")
skimage_segmentation = LazyModule("skimage.segmentation")

LABELS, CELL = 100, 4
OTHERS = {value: 0 for value in range(1, LABELS + 1) if value not in (3, 40, 77)}


def parcels(work: Workload) -> Volume:
    """The mask, with its folds, holes and islands, shared among the nearest of 100 points."""
    volume = work.volume(mask)
    cells = volume.voxels[::CELL, ::CELL, ::CELL]
    centres = np.random.default_rng(0).choice(np.argwhere(cells), LABELS, replace=False)
    nearest = spatial.KDTree(centres).query(np.moveaxis(np.indices(cells.shape), 0, -1))[1]
    owners = (nearest + 1).astype(np.uint8)[
        np.ix_(*(np.arange(length) // CELL for length in volume.voxels.shape))
    ]
    return Volume(owners * volume.voxels, volume.grid, True)


def drawn(work: Workload) -> Volume:
    """Every fifth slice of those."""
    volume = work.volume(parcels)
    voxels = np.zeros_like(volume.voxels)
    voxels[::5] = volume.voxels[::5]
    return replace(volume, voxels=voxels)


def tubes(work: Workload) -> Volume:
    """A helix that is ten voxels thick."""
    grid = work.volume(coarse(mask, 2)).grid
    turn, middle = np.linspace(-1, 1, 20000), np.array(grid.shape) / 2
    curve = middle * (1 + 0.8 * np.c_[turn, np.sin(12 * turn), np.cos(12 * turn)])
    axis = np.ones(grid.shape, bool)
    axis[tuple(curve.astype(int).T)] = False
    return Volume((ndimage.distance_transform_edt(axis) <= 5).astype(np.uint8), grid)


def one_mask(line: str) -> Contender:
    return replace(flow(line, mask), name="voxflow, one mask", answer=None)


def each_box(change: Callable[[Any], Any], adds: bool, margin: int = 0) -> Contender:
    """SciPy on the box around each label."""

    def run(labels: Voxels) -> Voxels:
        result = labels.copy() if adds else np.zeros_like(labels)
        for value, tight in enumerate(ndimage.find_objects(labels), 1):
            box = tuple(slice(max(s.start - margin, 0), s.stop + margin) for s in tight)
            result[box][change(labels[box] == value) & (result[box] == 0)] = value
        return result

    return array_peer("SciPy", run, parcels)


def largest_part(inside: Any) -> Any:
    parts = ndimage.label(inside)[0]
    return parts == 1 + np.bincount(parts.ravel())[1:].argmax()


def eroded(inside: Any) -> Any:
    return ndimage.binary_erosion(inside, ball(3), border_value=1)


def closed(inside: Any) -> Any:
    return eroded(ndimage.binary_dilation(inside, ball(3)))


def opened(inside: Any) -> Any:
    return ndimage.binary_dilation(eroded(inside), ball(3))


def numbered_by_size(labels: Voxels) -> Any:
    parts = skimage_measure.label(labels, connectivity=1)
    sizes = np.bincount(parts.ravel())[1:]
    return np.append(0, 1 + np.argsort(np.argsort(-sizes, kind="stable")))[parts]


def rows(line: str, *peers: Contender, may_differ: float = 0, **keys: Answer) -> list[Row]:
    """The first row's speed-up is the share of one mask's cost, inverted."""
    name, ours = f"{line.split()[0]} of 100 labels", flow(line, parcels, **keys)
    against_peers = [Row(name, ours, peers, may_differ)] if peers else []
    return [Row(f"{name} against one mask", ours, [one_mask(line)]), *against_peers]


def expanded(labels: Voxels) -> Any:
    return skimage_segmentation.expand_labels(labels, 3)


ROWS = [
    *rows("largest a", each_box(largest_part, adds=False)),
    *rows("components a", array_peer("scikit-image", numbered_by_size, parcels)),
    # It gives a voxel that is as near to two labels to either.
    *rows("dilate a radius=3vox", array_peer("scikit-image", expanded, parcels), may_differ=2e-3),
    *rows("erode a radius=3vox", each_box(eroded, adds=False, margin=1)),
    *rows("open a radius=3vox", each_box(opened, adds=False, margin=1)),
    *rows("close a radius=3vox", each_box(closed, adds=True, margin=4)),
    *rows("fill-holes a", each_box(ndimage.binary_fill_holes, adds=True)),
    *rows("smooth-labels a sigma=1vox"),
    *rows("margin a by=3vox"),
    *rows("surface a", table=lambda mesh: mesh.vertices),
    Row(
        "pick-labels",
        flow("pick-labels a names=3,40,77", parcels),
        [
            array_peer("NumPy", lambda a: a * np.isin(a, (3, 40, 77)), parcels),
            itk_peer(lambda a: sitk.ChangeLabel(a, OTHERS), parcels),
        ],
    ),
    Row("interpolate-slices of 100 labels", flow("interpolate-slices a", drawn), []),
    Row(
        "centre-lines, 1/8 of the scan",
        flow("centre-lines a", tubes, table=lambda table: table["length_mm"]),
        # It only thins, and measures nothing.
        [
            array_peer(
                "scikit-image", lambda a: skimage_morphology.skeletonize(a), tubes, answer=None
            )
        ],
    ),
]
