"""Run voxflow pipelines in this process, on NumPy arrays."""

from voxflow._native import Error
from voxflow.device import Device, MemoryUse
from voxflow.image import Grid, Image, Volume, Voxels
from voxflow.mesh import Mesh, Surface
from voxflow.pipeline import Pipeline, Table

__all__ = [
    "Device",
    "Error",
    "Grid",
    "Image",
    "MemoryUse",
    "Mesh",
    "Pipeline",
    "Surface",
    "Table",
    "Volume",
    "Voxels",
]
