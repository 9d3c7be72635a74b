"""Surfaces, and what is done with them, against VTK on all cores."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from bench.harness.rows import Answer, Contender, Row, Run, as_function, finished
from bench.harness.workload import Input, Workload, coarse, mask, scan
from voxflow import Table
from voxflow_testing import Grid, Mesh, Surface, Volume, Voxels
from voxflow_testing.vtk import (
    image_to_vtk,
    run_vtk,
    stencil_with_vtk,
    surface_from_vtk,
    surface_to_vtk,
    voxels_from_vtk,
    vtk,
)

LEVEL = 89.5  # of `mask`


def framed(make: Input) -> Input:
    """With a border of zeros, since VTK leaves a surface open there, and on a plain grid."""

    def remake(work: Workload) -> Volume:
        voxels = np.pad(work.volume(make).voxels, 1)
        return Volume(voxels, Grid(voxels.shape[::-1]))

    return remake


framed_scan, framed_mask = framed(scan), framed(mask)
half_scan = framed(coarse(scan, 2))  # for the rows in which VTK takes seconds


@functools.cache
def brain(work: Workload) -> Mesh:
    pipeline = work.pipeline(f"mesh = surface a level={LEVEL}")
    pipeline.set_image("a", work.image(half_scan))
    return pipeline.mesh("mesh")


def brain_in_vtk(work: Workload) -> Any:
    return surface_to_vtk(brain(work).surface())


def ours(line: str, answer: Answer, image: Input = half_scan) -> Contender:
    """One line over the image `a` and the mesh `brain`."""

    def prepare(work: Workload) -> Run:
        return finished(as_function(line, {"a": work.image(image), "brain": brain(work)}, work))

    return Contender("voxflow", prepare, answer)


def vtk_peer(
    make: Callable[[Workload], Any], function: Callable[[Any], Any], answer: Answer | None
) -> Contender:
    """`function` takes what `make` gives."""

    def prepare(work: Workload) -> Run:
        vtk.vtkSMPTools.SetBackend("STDThread")  # the default is one thread
        return functools.partial(function, make(work))

    return Contender("VTK", prepare, answer, "cpu")


def coordinates(surface: Surface) -> Voxels:
    """Sorted, since the order of the vertices is free."""
    return np.sort(surface.vertices, axis=0)


def our_coordinates(mesh: Mesh) -> Voxels:
    return coordinates(Surface(mesh.vertices, mesh.triangles))


def vtk_coordinates(algorithm: Any) -> Voxels:
    return coordinates(surface_from_vtk(algorithm.GetOutput()))


def surface_row(name: str, keys: str, image: Input, level: float) -> Row:
    def flying_edges(data: Any) -> Any:
        extras = {"ComputeNormals": False, "ComputeScalars": False}
        return run_vtk("vtkFlyingEdges3D", data, Value=(0, level), **extras)

    return Row(
        name,
        ours(f"surface a {keys}", our_coordinates, image),
        [vtk_peer(lambda w: image_to_vtk(w.volume(image).voxels), flying_edges, vtk_coordinates)],
    )


def our_size(table: Table) -> Voxels:
    return np.array([table["area_mm2"][0], float(table["volume_ml"][0]) * 1000])


def shifted_scan(work: Workload) -> Volume:
    """A grid whose rows miss the vertices, where VTK and voxflow would break ties differently."""
    volume = work.volume(half_scan)
    return replace(volume, grid=replace(volume.grid, origin=(0.2371, 0.3719, 0.1303)))


def stencil_input(work: Workload) -> tuple[Any, Grid]:
    surface, grid = brain(work).surface(), work.volume(shifted_scan).grid
    vertices = surface.vertices - np.array(grid.origin, np.float32)
    return surface_to_vtk(replace(surface, vertices=vertices)), grid


def write_ours(work: Workload) -> Run:
    path = work.folder / "voxflow.stl"
    pipeline = work.pipeline("param path\nwrite brain path=$path")
    pipeline.set_param("path", path)

    def run() -> Path:
        pipeline.set_mesh("brain", brain(work))
        pipeline.run()
        return path

    return run


def write_vtk(given: tuple[Any, Path]) -> Path:
    data, path = given
    run_vtk("vtkSTLWriter", data, FileName=str(path), FileType=vtk.VTK_BINARY)
    return path


def read_ours(work: Workload) -> Run:
    path = write_ours(work)()

    def run() -> Mesh:
        pipeline = work.pipeline("param path\nmesh = read path=$path")
        pipeline.set_param("path", path)
        return pipeline.mesh("mesh")

    return run


def read_vtk(path: Path) -> Any:
    return run_vtk("vtkSTLReader", FileName=str(path))


def file_coordinates(path: Path) -> Voxels:
    """The corners of a binary STL's triangles, each coordinate sorted."""
    triangle = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
    return np.sort(np.fromfile(path, triangle, offset=84)["corners"].reshape(-1, 3), axis=0)


ROWS = [
    surface_row("surface at a level", f"level={LEVEL}", framed_scan, LEVEL),
    surface_row("surface of a mask", "", framed_mask, 0.5),
    Row(
        "smooth-mesh",
        ours("smooth-mesh brain", our_coordinates),
        [
            vtk_peer(
                brain_in_vtk,
                lambda a: run_vtk("vtkWindowedSincPolyDataFilter", a, NormalizeCoordinates=True),
                None,  # it overshoots the cut-off a little, so vertices differ by up to 0.01 voxel
            )
        ],
    ),
    Row(
        "mesh-stats",
        ours("mesh-stats brain", our_size),
        [
            vtk_peer(
                brain_in_vtk,
                lambda a: run_vtk("vtkMassProperties", a),
                lambda mass: np.array([mass.GetSurfaceArea(), mass.GetVolume()]),
            )
        ],
    ),
    Row(
        "mesh-to-mask",
        ours("mesh-to-mask brain a", np.array, shifted_scan),
        [vtk_peer(stencil_input, lambda given: stencil_with_vtk(*given), voxels_from_vtk)],
        may_differ=1e-4,  # centres within 1/4096 voxel of the surface, to which we round
    ),
    Row(
        "write STL",
        Contender("voxflow", write_ours, file_coordinates),
        [vtk_peer(lambda w: (brain_in_vtk(w), w.folder / "vtk.stl"), write_vtk, file_coordinates)],
    ),
    Row(
        "read STL",
        Contender("voxflow", read_ours, our_coordinates),
        [vtk_peer(lambda work: write_ours(work)(), read_vtk, vtk_coordinates)],
    ),
]
