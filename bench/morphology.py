"""dilate, erode, open, close, fill-holes and distance."""

from typing import Any

import numpy as np

from bench.harness.rows import Row, cupy, cupy_ndimage, cupy_peer, flow, itk_peer, itk_voxels
from bench.harness.workload import mask, scan
from voxflow_testing.itk import sitk

STEPS = {
    "dilate": ["dilate"],
    "erode": ["erode"],
    "open": ["erode", "dilate"],
    "close": ["dilate", "erode"],
}


def ball(radius: int) -> Any:
    offsets = np.indices((2 * radius + 1,) * 3) - radius
    return (offsets**2).sum(axis=0) <= radius**2


def morphology(name: str, radius: int) -> Row:
    """Each peer works with a ball and with a distance map, since either may be faster."""

    def itk_ball(a: Any) -> Any:
        for step in STEPS[name]:
            a = (sitk.BinaryDilate if step == "dilate" else sitk.BinaryErode)(a, [radius] * 3)
        return a

    def itk_distance(a: Any) -> Any:
        for step in STEPS[name]:
            squared = sitk.SignedMaurerDistanceMap(
                a, squaredDistance=True, useImageSpacing=False, backgroundValue=step == "erode"
            )
            a = squared <= radius**2 if step == "dilate" else squared > radius**2
        return a

    def make_ball(_: object) -> Any:
        return cupy.asarray(ball(radius))

    def cupy_ball(a: Any, offsets: Any) -> Any:
        a = a.view(bool)
        for step in STEPS[name]:
            if step == "dilate":
                a = cupy_ndimage.binary_dilation(a, offsets)
            else:
                a = cupy_ndimage.binary_erosion(a, offsets, border_value=1)
        return a

    def cupy_distance(a: Any) -> Any:
        a = a.view(bool)
        reach = (radius**2 + 0.5) ** 0.5  # between two possible distances, clear of rounding
        for step in STEPS[name]:
            a = cupy_edt(~a) < reach if step == "dilate" else cupy_edt(a) > reach
        return a

    return Row(
        f"{name} {radius} voxels",
        flow(f"{name} a radius={radius}vox", mask),
        [
            itk_peer(itk_ball, mask, how="ball", answer=None),  # its ball is half a voxel larger
            itk_peer(itk_distance, mask, how="distance map"),
            cupy_peer(cupy_ball, mask, how="ball", setup=make_ball),
            cupy_peer(cupy_distance, mask, how="distance map"),
        ],
    )


def cupy_edt(inside: Any, spacing: tuple[float, ...] | None = None) -> Any:
    return cupy_ndimage.distance_transform_edt(inside, sampling=spacing, float64_distances=False)


def itk_depth(a: Any) -> Any:
    """Taking the mask as the background makes distances positive in it."""
    return sitk.SignedMaurerDistanceMap(
        a, squaredDistance=False, useImageSpacing=True, backgroundValue=1
    )


ROWS = [
    morphology("dilate", 3),
    morphology("dilate", 10),
    *(morphology(name, 3) for name in ("erode", "open", "close")),
    Row(
        "fill-holes",
        flow("fill-holes a", mask),
        [
            itk_peer(lambda a: sitk.BinaryFillhole(a), mask),
            cupy_peer(lambda a: cupy_ndimage.binary_fill_holes(a.view(bool)), mask),
        ],
    ),
    Row(
        "distance",
        flow("distance a", mask),
        [
            itk_peer(itk_depth, mask, answer=lambda signed: np.maximum(itk_voxels(signed), 0)),
            cupy_peer(
                lambda a, spacing: cupy_edt(a.view(bool), spacing),
                mask,
                setup=lambda work: work.volume(scan).grid.spacing[::-1],
            ),
        ],
    ),
]
