"""surface, smooth-mesh, mesh-stats and mesh-to-mask. test_meshes.py has what VTK cannot tell."""

from dataclasses import replace

import numpy as np

from reference.case import Case, keys
from reference.compare import Tolerance
from reference.grids import (
    ANISOTROPIC,
    EVERY_GRID,
    FLIPPED,
    GEOMETRIES,
    MID_SIZED,
    OBLIQUE,
    PLAIN,
    SLICE,
    THIN,
    rotation,
)
from reference.samples import blobs, constant, empty_and_full, in_mask, noise, odd_mask, tissues
from voxflow_testing import PIXEL_TYPES, Grid, Pipeline, Surface, Volume
from voxflow_testing.itk import LazyModule
from voxflow_testing.vtk import (
    image_to_vtk,
    run_vtk,
    stencil_with_vtk,
    surface_from_vtk,
    surface_to_vtk,
    voxels_from_vtk,
)

measure = LazyModule("skimage.measure")

VERTICES = Tolerance(1.5e-3, "we keep 0.001 voxel from voxel centres, and both round to float32")
SMOOTHED = Tolerance(
    0.01, "VTK overshoots the cut-off a little, which alters moves of 2 voxels by 0.5%"
)
SUMS = Tolerance(1e-5, "we add blocks of triangles in float32")

MIRRORED = replace(OBLIQUE, direction=tuple(-np.array(OBLIQUE.direction)))


def moved(surface, matrix):
    vertices = surface.vertices @ matrix[:3, :3].T + matrix[:3, 3]
    return Surface(vertices, surface.triangles)


def with_shell(volume, level):
    """Values less the level, in a shell that puts the surface on the image's outer faces."""
    values = in_mask(volume) - 0.5 if level is None else volume.voxels - level
    values = values.reshape(volume.grid.size_3d[::-1])
    padded = -np.abs(np.pad(values, 1, mode="edge"))
    padded[1:-1, 1:-1, 1:-1] = values
    return padded


def flying_edges(values):
    contour = run_vtk("vtkFlyingEdges3D", image_to_vtk(values), Value=(0, 0))
    return surface_from_vtk(contour.GetOutput())


def marching_cubes(values):
    vertices, triangles, *_ = measure.marching_cubes(values, 0, method="lorensen")
    return Surface(vertices[:, ::-1], triangles)


def surface(sample, level=None, contour=flying_edges):
    def reference(a):
        found = contour(with_shell(a, level))
        return moved(replace(found, vertices=found.vertices - 1.0), a.grid.index_to_world())

    return Case(f"surface a {keys(level=level)}", [sample], reference, VERTICES, stored=True)


def our_surface(mask):
    """The input of the other filters' references."""
    pipeline = Pipeline("mesh = surface mask")
    pipeline.set_image("mask", replace(mask, voxels=mask.voxels.astype(np.uint8)))
    return pipeline.mesh("mesh").surface()


def smooth(sample, iterations=None, pass_band=None):
    def reference(a):
        given = surface_to_vtk(our_surface(a))
        settings = {"NumberOfIterations": iterations or 20, "PassBand": pass_band or 0.1}
        smoother = run_vtk(
            "vtkWindowedSincPolyDataFilter", given, NormalizeCoordinates=True, **settings
        )
        return surface_from_vtk(smoother.GetOutput())

    text = f"mesh = surface a\nsmooth-mesh mesh {keys(iterations=iterations, pass_band=pass_band)}"
    return Case(text, [sample], reference, SMOOTHED, stored=True)


def stats(sample):
    def reference(a):
        mesh = our_surface(a)
        mass = run_vtk("vtkMassProperties", surface_to_vtk(mesh))
        return {
            "vertices": np.array([len(mesh.vertices)]),
            "triangles": np.array([len(mesh.triangles)]),
            "area_mm2": np.array([mass.GetSurfaceArea()]),
            "volume_ml": np.array([mass.GetVolume() / 1000]),
        }

    return Case("mesh = surface a\nmesh-stats mesh", [sample], reference, SUMS, stored=True)


def to_mask(sample, grid):
    def reference(a, b):
        mesh = moved(our_surface(a), np.linalg.inv(b.grid.index_to_world()))

        def fill(shift):
            data = surface_to_vtk(replace(mesh, vertices=mesh.vertices + shift))
            return voxels_from_vtk(stencil_with_vtk(data, b.grid)).reshape(b.grid.shape)

        # A centre within 0.001 voxel of the surface is a tie, since we round to 1/4096 voxel.
        inside = fill(0)
        tied = np.any([fill(s) != inside for s in (*np.eye(3) / 1000, *np.eye(3) / -1000)], axis=0)
        return Volume(np.ma.array(inside, mask=tied), b.grid)

    inputs = [sample, constant(grid, 7, "uint8")]
    text = "mesh = surface a\nmesh-to-mask mesh b"
    return Case(text, inputs, reference, dtype="uint8", labels=True, stored=True)


CASES = [
    *(surface(blobs(grid)) for grid in [*EVERY_GRID, MIRRORED]),
    *(surface(tissues(grid), 50) for grid in [*GEOMETRIES, *THIN, MIRRORED]),
    *(surface(tissues(ANISOTROPIC, dtype), 50.5) for dtype in PIXEL_TYPES),
    *(surface(mask) for mask in empty_and_full(OBLIQUE)),
    surface(blobs(MID_SIZED, 0.05, 25)),
    surface(noise(ANISOTROPIC), 1000),
    surface(odd_mask(FLIPPED, "float32")),
    surface(tissues(OBLIQUE), 85, marching_cubes),
    *(smooth(blobs(grid)) for grid in (OBLIQUE, FLIPPED, SLICE)),
    smooth(blobs(ANISOTROPIC), 3, 0.5),
    smooth(blobs(ANISOTROPIC), 41, 0.01),
    *(stats(blobs(grid)) for grid in [*GEOMETRIES, MIRRORED, MID_SIZED]),
    stats(constant(THIN[0], 1, "uint8")),
    # Grids that hold all of the mesh, lie within it, are mirrored, and are one oblique slice.
    to_mask(blobs(PLAIN), Grid((70, 61, 50), (0.9, 1.1, 1.3), (5, -30, -15), rotation(5, 9, 31))),
    to_mask(blobs(PLAIN), Grid((64, 33, 21), (0.31, 0.43, 0.57), (5.1, 6.2, 4.3))),
    to_mask(blobs(OBLIQUE), replace(MIRRORED, origin=(112.4, -30.1, 45.2))),
    to_mask(blobs(PLAIN), replace(SLICE, origin=(-5.2, 3.1, 2.4))),
]
