"""Fits of a brain's surface and of its vertices, under a known motion, against VTK."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.transform import Rotation

import voxflow
from bench.harness.rows import Contender, Row, Run
from bench.harness.workload import Workload
from bench.meshes import brain, brain_in_vtk, vtk_peer
from voxflow_testing import Surface, Voxels
from voxflow_testing.vtk import surface_to_vtk, vtk

# VTK does not search for a start, so the motion is small.
TURN, SHIFT = Rotation.from_rotvec((4, -3, 5), degrees=True).as_matrix(), (3, -2, 4)
PAIRS = 1000


@functools.cache
def moved_brain(work: Workload) -> Surface:
    surface = brain(work).surface()
    return Surface((surface.vertices @ TURN.T + SHIFT).astype(np.float32), surface.triangles)


def paired(surface: Surface) -> Surface:
    step = max(len(surface.vertices) // PAIRS, 1)
    return Surface(np.ascontiguousarray(surface.vertices[::step]), surface.triangles[:0])


def ours(prepare: Callable[[Workload], Run]) -> Contender:
    return Contender("voxflow", prepare, lambda outputs: np.array(outputs[1].matrix))


def our_icp(work: Workload) -> Run:
    moving = voxflow.Mesh(moved_brain(work).vertices, moved_brain(work).triangles)
    return functools.partial(voxflow.icp, moving, brain(work), all_outputs=True)


def our_pairs(work: Workload) -> Run:
    moving, fixed = (paired(each).vertices for each in (moved_brain(work), brain(work).surface()))
    return functools.partial(voxflow.fit_points, moving, fixed, all_outputs=True)


def vtk_surfaces(work: Workload) -> tuple[Any, Any]:
    return surface_to_vtk(moved_brain(work)), brain_in_vtk(work)


def vtk_icp(surfaces: tuple[Any, Any]) -> Any:
    """With its default of 200 points, where ours takes 5,000, until it settles."""
    fit = vtk.vtkIterativeClosestPointTransform()
    fit.SetSource(surfaces[0])
    fit.SetTarget(surfaces[1])
    fit.GetLandmarkTransform().SetModeToRigidBody()
    fit.StartByMatchingCentroidsOn()
    fit.CheckMeanDistanceOn()
    fit.SetMaximumMeanDistance(1e-4)
    fit.SetMaximumNumberOfIterations(1000)
    fit.Update()
    return fit


def vtk_points(work: Workload) -> list[Any]:
    surfaces = moved_brain(work), brain(work).surface()
    return [surface_to_vtk(paired(surface)).GetPoints() for surface in surfaces]


def vtk_pairs(points: list[Any]) -> Any:
    fit = vtk.vtkLandmarkTransform()
    fit.SetSourceLandmarks(points[0])
    fit.SetTargetLandmarks(points[1])
    fit.SetModeToRigidBody()
    fit.Update()
    return fit


def vtk_matrix(fit: Any) -> Voxels:
    matrix: NDArray[np.float64] = np.reshape(fit.GetMatrix().GetData(), (4, 4))
    return matrix


ROWS = [
    # VTK stops while it still creeps towards the minimum.
    Row("icp", ours(our_icp), [vtk_peer(vtk_surfaces, vtk_icp, vtk_matrix)], tolerance=2e-3),
    Row("fit-points", ours(our_pairs), [vtk_peer(vtk_points, vtk_pairs, vtk_matrix)]),
]
