"""What the tests and benchmarks need beyond the package `voxflow`. It is never installed."""

from voxflow._image import PIXEL_TYPES
from voxflow_testing.data import Image, Mesh
from voxflow_testing.device import Device, MemoryUse
from voxflow_testing.pipeline import Pipeline
from voxflow_testing.volume import Grid, Surface, Volume, Voxels

__all__ = [
    "PIXEL_TYPES",
    "Device",
    "Grid",
    "Image",
    "MemoryUse",
    "Mesh",
    "Pipeline",
    "Surface",
    "Volume",
    "Voxels",
]
