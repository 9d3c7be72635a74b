"""Images through chains of transforms, and the maps that are made of them."""

import functools
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from bench.geometry import AT_TIES_AND_BORDERS
from bench.harness.rows import Contender, Row, Run, flow, itk_peer, itk_voxels
from bench.harness.workload import Workload, scan
from bench.rearranging import turn_file, waves
from voxflow_testing import Volume
from voxflow_testing.itk import sitk, to_itk

Maker = Callable[[Workload], Any]


def coarse_waves(work: Workload) -> Volume:
    """The same field with every second vector, as a registration at half size leaves it."""
    field = work.volume(waves)
    voxels = field.voxels[::2, ::2, ::2].copy()
    spacing = tuple(2 * step for step in field.grid.spacing)
    return Volume(voxels, replace(field.grid, size=voxels.shape[2::-1], spacing=spacing))


def itk_field(volume: Volume) -> Any:
    wide = replace(volume, voxels=volume.voxels.astype(np.float64))
    return sitk.DisplacementFieldTransform(to_itk(wide))


def spline(work: Workload) -> Any:
    transform = sitk.BSplineTransformInitializer(to_itk(work.volume(scan)), (20, 20, 20))
    count = transform.GetNumberOfParameters()
    transform.SetParameters(np.random.default_rng(1).uniform(-2, 2, count).tolist())
    return transform


def turn_and_field(work: Workload) -> Any:
    parts = sitk.ReadTransform(turn_file(work)), itk_field(work.volume(waves))
    return sitk.CompositeTransform(parts)


def itk_resample(make: Maker) -> Contender:
    def prepare(work: Workload) -> Run:
        return functools.partial(sitk.Resample, to_itk(work.volume(scan)), make(work))

    return Contender("SimpleITK", prepare, itk_voxels, "cpu")


def our_chain(work: Workload) -> Run:
    text = f'turn = read path="{turn_file(work)}"\nboth = compose turn b\n'
    return flow(text + "transform a by=both interpolation=linear", scan, waves).prepare(work)


def our_spline(work: Workload) -> Run:
    path = work.folder / "spline.tfm"
    sitk.WriteTransform(spline(work), path)
    return flow(f'transform a path="{path}" interpolation=linear', scan).prepare(work)


ROWS = [
    Row(
        "transform, affine and field",
        replace(flow(""), prepare=our_chain),
        [itk_resample(turn_and_field)],
        AT_TIES_AND_BORDERS,
    ),
    Row(
        "transform, coarse field",
        flow("transform a a by=b interpolation=linear", scan, coarse_waves),
        [itk_resample(lambda work: itk_field(work.volume(coarse_waves)))],
        AT_TIES_AND_BORDERS,
    ),
    Row(
        "transform, B-spline",
        replace(flow(""), prepare=our_spline),
        [itk_resample(spline)],
        AT_TIES_AND_BORDERS,
    ),
    Row(
        "jacobian",
        flow("jacobian a", waves),
        # ITK takes no account of the grid's direction, so it is only timed.
        [
            replace(
                itk_peer(lambda a: sitk.DisplacementFieldJacobianDeterminant(a), waves), answer=None
            )
        ],
    ),
]
