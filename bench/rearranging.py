"""The geometry filters other than resample."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from bench.geometry import AT_TIES_AND_BORDERS
from bench.harness.rows import (
    Contender,
    Row,
    Run,
    array_peer,
    cupy,
    cupy_peer,
    flow,
    itk_peer,
    itk_voxels,
)
from bench.harness.workload import Workload, mask, scan
from voxflow_testing import Pipeline, Volume, Voxels
from voxflow_testing.itk import sitk, to_itk


def copying(name: str, line: str, in_itk: Callable[..., Any], view: Callable[..., Any]) -> Row:
    """`view` takes an array of NumPy or CuPy, and gives a view that is still to be copied."""
    peers = [
        itk_peer(in_itk, scan),
        array_peer("NumPy", lambda a: view(a).copy(), scan),
        cupy_peer(lambda a: view(a).copy(), scan),
    ]
    return Row(name, flow(line, scan), peers)


def projection(axis: int, method: str, itk_name: str) -> Row:
    def in_itk(a: Any) -> Any:
        return getattr(sitk, itk_name)(a, axis)

    def in_array(a: Any) -> Any:
        return getattr(a, method)(2 - axis)

    return Row(
        f"project {method} along {'xyz'[axis]}",
        flow(f"project a axis={axis} method={method}", scan),
        [
            itk_peer(in_itk, scan, answer=lambda image: itk_voxels(image).squeeze(2 - axis)),
            array_peer("NumPy", in_array, scan),
            cupy_peer(in_array, scan),
        ],
    )


def crop_to_mask(a: Any, b: Any) -> Any:
    layers, plane = b.any(axis=(1, 2)), b.any(axis=0)
    used = [line.nonzero()[0] for line in (layers, plane.any(axis=1), plane.any(axis=0))]
    return a[tuple(slice(int(line[0]), int(line[-1]) + 1) for line in used)].copy()


def turn_file(work: Workload) -> Path:
    """A rotation about the scan's centre, and a shift."""
    grid = work.volume(scan).grid
    x, y, z, _ = grid.index_to_world() @ [*(np.array(grid.size) - 1) / 2, 1]
    path = work.folder / "turn.tfm"
    path.write_text(
        "#Insight Transform File V1.0\nTransform: Euler3DTransform_double_3_3\n"
        f"Parameters: 0.17 0.26 0.35 1.3 -2.1 0.7\nFixedParameters: {x} {y} {z} 0\n"
    )
    return path


def our_transform(work: Workload) -> Run:
    return flow(f'transform a path="{turn_file(work)}" interpolation=linear', scan).prepare(work)


def itk_transform(work: Workload) -> Run:
    image, turn = to_itk(work.volume(scan)), sitk.ReadTransform(turn_file(work))
    return lambda: sitk.Resample(image, turn)


def waves(work: Workload) -> Volume:
    """A smooth displacement field of up to 3 mm."""
    grid = work.volume(scan).grid
    field = np.empty((*grid.shape, 3), np.float32)
    for component, index in enumerate(np.indices(grid.shape, sparse=True)):
        field[..., component] = 3 * np.sin(index / 17 + 1)
    return Volume(field, grid)


def itk_warp(work: Workload) -> Run:
    image, field = to_itk(work.volume(scan)), work.volume(waves)
    wide = to_itk(replace(field, voxels=field.voxels.astype(np.float64)))
    transform = sitk.DisplacementFieldTransform(wide)
    return lambda: sitk.Resample(image, transform)


def itk_warp_filter(a: Any, b: Any) -> Any:
    warp = sitk.WarpImageFilter()
    warp.SetOutputParameteresFromImage(a)
    return warp.Execute(a, b)


OBLIQUE_SLICE = "slice a normal=1,2,3 interpolation=linear"


def oblique_plane(work: Workload) -> Volume:
    pipeline = Pipeline(f"plane = {OBLIQUE_SLICE}")
    pipeline.set_image("a", work.volume(scan))
    return pipeline.image("plane").volume()


def only_slice(image: Any) -> Voxels:
    return itk_voxels(image).squeeze(0)


def in_sar(a: Any) -> Any:
    """The scan is stored as RAS."""
    return a.transpose(2, 1, 0)


ROWS = [
    copying(
        "crop",
        "crop a start=9",
        lambda a: sitk.Crop(a, (9, 9, 9), (0, 0, 0)),
        lambda a: a[9:, 9:, 9:],
    ),
    Row(
        "crop to a mask",
        flow("crop a b", scan, mask),
        [array_peer("NumPy", crop_to_mask, scan, mask), cupy_peer(crop_to_mask, scan, mask)],
    ),
    Row(
        "pad",
        flow("pad a margin=8vox", scan),
        [
            itk_peer(lambda a: sitk.ConstantPad(a, (8, 8, 8), (8, 8, 8)), scan),
            array_peer("NumPy", lambda a: np.pad(a, 8), scan),
            cupy_peer(lambda a: cupy.pad(a, 8), scan),
        ],
    ),
    copying(
        "flip",
        "flip a axis=x",
        lambda a: sitk.Flip(a, (True, False, False)),
        lambda a: a[..., ::-1],
    ),
    copying(
        "permute",
        "permute a order=y,x,z",
        lambda a: sitk.PermuteAxes(a, (1, 0, 2)),
        lambda a: a.transpose(0, 2, 1),
    ),
    copying("reorient", "reorient a to=SAR", lambda a: sitk.DICOMOrient(a, "SAR"), in_sar),
    copying("slice across x", "slice a axis=x index=9", lambda a: a[9, :, :], lambda a: a[..., 9]),
    Row(
        "slice, oblique",
        flow(OBLIQUE_SLICE, scan),
        [itk_peer(lambda a, b: sitk.Resample(a, b), scan, oblique_plane, answer=only_slice)],
        AT_TIES_AND_BORDERS,
    ),
    projection(0, "max", "MaximumProjection"),
    projection(1, "max", "MaximumProjection"),
    projection(2, "mean", "MeanProjection"),
    Row(
        "transform",
        replace(flow(""), prepare=our_transform),
        [Contender("SimpleITK", itk_transform, itk_voxels, "cpu")],
        AT_TIES_AND_BORDERS,
    ),
    Row(
        "warp",
        flow("warp a b interpolation=linear", scan, waves),
        [
            Contender("SimpleITK Resample", itk_warp, itk_voxels, "cpu"),
            itk_peer(itk_warp_filter, scan, waves, how="Warp"),
        ],
        AT_TIES_AND_BORDERS,
    ),
]
