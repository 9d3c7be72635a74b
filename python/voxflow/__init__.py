"""Medical image pipelines on OpenCL.

    import numpy, voxflow as vf

    smooth = vf.gaussian(vf.read("scan.nii.gz"), sigma=2)
    vf.write(smooth, "smooth.nii.gz")
    voxels = numpy.asarray(smooth)

Each filter and each ready pipeline is a function, with underscores for hyphens. `run` runs a
pipeline file. Only the names in `__all__`, and `__version__`, are promised.
"""

import os as _os

from voxflow import _filters, _functions, _native
from voxflow._device import devices, use_device, wait_for_devices
from voxflow._errors import Error, FilterWarning
from voxflow._filters import load_pipeline
from voxflow._flows import run
from voxflow._image import Image
from voxflow._labels import Label
from voxflow._mesh import Mesh
from voxflow._nibabel import from_nibabel, to_nibabel
from voxflow._progress import report_progress
from voxflow._simpleitk import from_simpleitk, to_simpleitk
from voxflow._tables import Table
from voxflow._transform import Transform

__version__: str = _native.library().vf_version().decode()
__all__ = [
    "Error",
    "FilterWarning",
    "Image",
    "Label",
    "Mesh",
    "Table",
    "Transform",
    "devices",
    "from_nibabel",
    "from_simpleitk",
    "load_pipeline",
    "load_plugin",
    "report_progress",
    "run",
    "to_nibabel",
    "to_simpleitk",
    "use_device",
    "wait_for_devices",
]


def load_plugin(path: str | _os.PathLike[str]) -> None:
    """Add the filters of a plugin, as functions here and for pipeline files.

    Those of $VOXFLOW_PLUGIN_PATH are there from the start. A plugin's code runs with your rights.
    """
    _native.call("vf_plugin_load", _native.encode(_os.fsdecode(path)))
    _publish_filters()


def _publish_filters() -> None:
    _native.fetch("vf_plugin_files")  # fails if $VOXFLOW_PLUGIN_PATH holds a bad one
    for name in _filters.add_functions():
        globals()[name] = _functions.functions[name]
        if name not in __all__:
            __all__.append(name)


_publish_filters()
