"""Handing images to SimpleITK, which is imported only when that happens."""

import importlib
from typing import Any

from voxflow_testing.volume import Volume


class LazyModule:
    """Stands for a module that may be missing, and imports it on first use."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __getattr__(self, attribute: str) -> Any:
        # Tools that inspect a module's globals, such as pytest, probe for private names.
        if attribute.startswith("_"):
            raise AttributeError(attribute)
        return getattr(importlib.import_module(self._name), attribute)


sitk = LazyModule("SimpleITK")


def to_itk(volume: Volume) -> Any:
    """A copy as a SimpleITK image. It is always 3D, so that a slice keeps its place."""
    grid = volume.grid
    voxels = volume.voxels if grid.dims == 3 else volume.voxels[None]
    image = sitk.GetImageFromArray(voxels, isVector=voxels.ndim == 4)
    image.SetSpacing(grid.spacing)
    image.SetOrigin(grid.origin)
    image.SetDirection(grid.direction)
    return image
