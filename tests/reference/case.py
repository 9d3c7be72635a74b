"""What a case of the suite consists of."""

import string
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from reference.compare import EXACT, Tolerance
from reference.samples import Sample
from voxflow_testing import Volume

# Each type costs seconds of compilation, so only these run under the second schedule too.
COMMON_TYPES = {"uint8", "int16", "float32", "float64"}


@dataclass(frozen=True)
class Case:
    """A pipeline, and what it must give.

    flow: lines of the .flow language over the inputs `a`, `b`, ... The last line, which has no
        name, is the result.
    reference: takes a float64 Volume for each input. It returns an array on the first input's
        grid, a Volume, a Surface, or a dict of a table's columns. Masked voxels are ties, and
        not compared.
    dtype: the result's pixel type, if it is not that of the first input.
    labels: whether the result must be marked as labels, if that matters.
    stored: the reference needs more than NumPy and SciPy, so other machines get it from a file.
    """

    flow: str
    inputs: list[Sample]
    reference: Callable
    tolerance: Tolerance = EXACT
    dtype: str | None = None
    labels: bool | None = None
    stored: bool = False

    @property
    def name(self):
        words = [*self.flow.replace('"', "").split(), *(sample.name for sample in self.inputs)]
        return "-".join(words)

    @property
    def has_common_types(self):
        return all(sample.dtype in COMMON_TYPES for sample in self.inputs)

    @property
    def result_type(self):
        return np.dtype(self.dtype or self.inputs[0].dtype)

    def pipeline_text(self):
        *steps, last = self.flow.splitlines()
        return "\n".join([*steps, f"result = {last}"])

    def make_inputs(self):
        ports = zip(string.ascii_lowercase, self.inputs, strict=False)
        return {port: sample.make(port) for port, sample in ports}

    def compute_reference(self, inputs):
        """A Volume, a Surface or a dict of columns."""
        copies = [replace(v, voxels=v.voxels.astype(np.float64)) for v in inputs.values()]
        with np.errstate(all="ignore"):
            expected = self.reference(*copies)
        return Volume(expected, copies[0].grid) if isinstance(expected, np.ndarray) else expected


def each_component(function, volume):
    """Applies a function from a one-component Volume to an array to each component in turn."""
    if volume.components == 1:
        return function(volume)
    planes = [function(replace(volume, voxels=v)) for v in np.moveaxis(volume.voxels, -1, 0)]
    return (np.ma if np.ma.isMaskedArray(planes[0]) else np).stack(planes, axis=-1)


def in_voxels(lengths, grid):
    """Lengths as a user writes them ("2", "3vox", "1,2,0.5") in voxels along x, y and z.

    Axes of one voxel are ignored, and get 0.
    """
    words = str(lengths).split(",")
    words *= grid.dims // len(words)
    voxels = [
        float(word.removesuffix("vox")) / (1 if word.endswith("vox") else spacing)
        for word, spacing in zip(words, grid.spacing, strict=False)
    ]
    return np.where(np.array(grid.size) > 1, voxels, 0)


def keys(**settings):
    """Settings in the words of a .flow line, without those that are None."""
    given = {name.replace("_", "-"): value for name, value in settings.items() if value is not None}
    return " ".join(f"{name}={value}" for name, value in given.items())
