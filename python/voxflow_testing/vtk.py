"""Handing images and meshes to VTK, which is imported only when that happens."""

from typing import Any

import numpy as np

from voxflow_testing.itk import LazyModule
from voxflow_testing.volume import Grid, Surface, Voxels

vtk = LazyModule("vtkmodules.all")
_arrays = LazyModule("vtkmodules.util.numpy_support")


def image_to_vtk(voxels: Voxels) -> Any:
    """A copy of a 3D array as vtkImageData, in which a voxel's place is its index."""
    image = vtk.vtkImageData()
    image.SetDimensions(voxels.shape[::-1])
    image.GetPointData().SetScalars(_arrays.numpy_to_vtk(voxels.ravel(), deep=True))
    return image


def voxels_from_vtk(image: Any) -> Voxels:
    voxels: Voxels = _arrays.vtk_to_numpy(image.GetPointData().GetScalars())
    return voxels.reshape(image.GetDimensions()[::-1])


def surface_to_vtk(surface: Surface) -> Any:
    """A copy as vtkPolyData."""
    points, cells, data = vtk.vtkPoints(), vtk.vtkCellArray(), vtk.vtkPolyData()
    points.SetData(_arrays.numpy_to_vtk(surface.vertices, deep=True))
    corners = surface.triangles.astype(np.int64).ravel()
    cells.SetData(3, _arrays.numpy_to_vtkIdTypeArray(corners, deep=True))
    data.SetPoints(points)
    data.SetPolys(cells)
    return data


def surface_from_vtk(data: Any) -> Surface:
    """A copy of vtkPolyData whose polygons are all triangles."""
    if data.GetNumberOfPoints() == 0:
        return Surface(np.empty((0, 3), np.float32), np.empty((0, 3), np.uint32))
    vertices = _arrays.vtk_to_numpy(data.GetPoints().GetData())
    corners = _arrays.vtk_to_numpy(data.GetPolys().GetConnectivityArray())
    return Surface(vertices.astype(np.float32), corners.astype(np.uint32).reshape(-1, 3))


def run_vtk(name: str, data: Any = None, **settings: object) -> Any:
    """Runs a VTK algorithm and returns it. A tuple holds the arguments of one setter."""
    algorithm = getattr(vtk, name)()
    if data is not None:
        algorithm.SetInputData(data)
    for key, value in settings.items():
        getattr(algorithm, f"Set{key}")(*(value if isinstance(value, tuple) else (value,)))
    algorithm.Update()
    return algorithm


def stencil_with_vtk(data: Any, grid: Grid) -> Any:
    """A uint8 vtkImageData of the voxels within vtkPolyData that is given in voxel indices."""
    extent = [end for size in grid.size_3d for end in (0, size - 1)]
    stencil = run_vtk("vtkPolyDataToImageStencil", data, OutputWholeExtent=extent, Tolerance=0)
    return run_vtk("vtkImageStencilToImage", stencil.GetOutput(), InsideValue=1).GetOutput()
