"""Seeded inputs.

They are made with integers and basic arithmetic alone, so that they are the same to the last bit
on the machine that stores references and on the one that checks against them.
"""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from scipy import ndimage

from voxflow_testing import Grid, Volume


@dataclass(frozen=True)
class Sample:
    """A recipe for an input. `draw(random, shape)` gives its voxels."""

    kind: str
    grid: Grid
    dtype: str
    draw: Callable
    components: int = 1
    labels: bool = False

    @property
    def name(self):
        geometry = zlib.crc32(repr(self.grid).encode()) % 0x1000
        components = f"x{self.components}" if self.components > 1 else ""
        size = "x".join(map(str, self.grid.size))
        return f"{self.kind}-{self.dtype}{components}-{size}.{geometry:03x}"

    def make(self, port):
        """The port is part of the seed, so two inputs of one recipe differ."""
        random = np.random.default_rng(zlib.crc32(f"{port} {self.name}".encode()))
        planes = [self.draw(random, self.grid.shape) for _ in range(self.components)]
        voxels = np.stack(planes, axis=-1) if self.components > 1 else planes[0]
        return Volume(voxels.astype(self.dtype), self.grid, self.labels)

    def with_components(self, count):
        return replace(self, components=count)

    def sprinkled(self, *values, share=0.05):
        """With a share of the voxels replaced by those values."""

        def draw(random, shape):
            chosen = random.random(shape) < share
            return np.where(chosen, random.choice(values, shape), self.draw(random, shape))

        return replace(self, kind=f"{self.kind}+{share}of{'_'.join(map(str, values))}", draw=draw)


def value_range(dtype):
    """All of an integer type, as far as a float64 copy is exact; for floats, that of a CT scan."""
    if np.dtype(dtype).kind == "f":
        return -1000, 3000
    limits = np.iinfo(dtype)
    return max(limits.min, -(2**52)), min(limits.max, 2**52)


def noise(grid, dtype="float32", between=None):
    low, high = between or value_range(dtype)

    def draw(random, shape):
        if np.dtype(dtype).kind == "f":
            return low + (high - low) * random.random(shape)
        return random.integers(low, high, shape, endpoint=True)

    return Sample(f"noise{low}to{high}" if between else "noise", grid, dtype, draw)


def constant(grid, value, dtype="float32"):
    return Sample(f"all{value}", grid, dtype, lambda _, shape: np.full(shape, value, dtype))


def listed(values, dtype="float32"):
    """One row with exactly these values."""
    digest = zlib.crc32(repr(values).encode())
    grid = Grid((len(values), 1, 1))
    return Sample(f"list{digest:08x}", grid, dtype, lambda *_: np.array([[values]], dtype))


def _smooth_field(random, shape, width):
    field = random.integers(0, 256, shape)
    for axis in [*range(len(shape))] * 2:
        field = ndimage.correlate1d(field, np.ones(width), axis, mode="wrap")
    return field


def _bands(field, shares):
    """Numbers the voxels by how many of those quantiles they reach."""
    return np.searchsorted(np.quantile(field, shares, method="higher"), field, side="right")


def blobs(grid, share=0.4, width=4, dtype="uint8"):
    """A mask of rounded shapes that fill a share of the image."""

    def draw(random, shape):
        return _bands(_smooth_field(random, shape, width), [1 - share])

    return Sample(f"blobs{share}w{width}", grid, dtype, draw)


def speckle(grid, share):
    """A mask in which each voxel is inside by chance."""
    return Sample(f"speckle{share}", grid, "uint8", lambda rng, shape: rng.random(shape) < share)


def in_mask(volume):
    """Where a mask is neither 0 nor NaN."""
    return (volume.voxels < 0) | (volume.voxels > 0)


def odd_mask(grid, dtype):
    """A mask whose inside values vanish if they are cut to a byte or to an integer, with NaN."""
    if np.dtype(dtype).kind == "f":
        values = [0.25, -3, 1e-30, np.nan, np.inf]
    else:
        limits = np.iinfo(dtype)
        values = [1, limits.min or 2, 2 ** (limits.bits - 2)]

    def draw(random, shape):
        return np.where(blobs(grid).draw(random, shape), random.choice(values, shape), 0)

    return Sample("oddmask", grid, dtype, draw)


def regions(grid, values=(0, 1, 2, 3, 7), dtype="uint8"):
    """A label image of rounded regions that touch one another."""

    def draw(random, shape):
        shares = np.arange(1, len(values)) / len(values)
        return np.array(values)[_bands(_smooth_field(random, shape, 5), shares)]

    return Sample(f"regions{len(values)}to{max(values)}", grid, dtype, draw, labels=True)


def tissues(grid, dtype="float32", scale=1):
    """Three noisy classes of unequal size, from 0 to 120 times `scale`."""

    def draw(random, shape):
        classes = _bands(_smooth_field(random, shape, 3), [0.5, 0.8])
        grain = sum(random.random(shape) for _ in range(4))
        return (np.array([0, 45, 80])[classes] + 10 * grain) * scale

    return Sample(f"tissues{scale}", grid, dtype, draw)


def single_voxel(grid, index, inside=True):
    """A mask in which only the voxel at (x, y, z) is inside, or only that one is outside."""

    def draw(_, shape):
        mask = np.full(shape, not inside)
        mask[index[::-1]] = inside
        return mask

    kind = f"{'dot' if inside else 'pit'}{'_'.join(map(str, index))}"
    return Sample(kind, grid, "uint8", draw)


def checkerboard(grid):
    """As many face-connected components as an image can hold."""
    return Sample("checkerboard", grid, "uint8", lambda _, shape: np.indices(shape).sum(0) % 2)


def spiral(grid):
    """One path, a voxel wide, that winds through every other slice: the longest way for a label."""

    def draw(_, shape):
        height, width = shape[-2:]
        plane = np.zeros((height, width), bool)
        for ring in range(0, min(height, width) // 2 - 1, 2):
            bottom, right = height - 1 - ring, width - 1 - ring
            plane[ring, max(ring - 2, 0) : right + 1] = True
            plane[ring : bottom + 1, right] = True
            plane[bottom, ring : right + 1] = True
            plane[ring + 2 : bottom + 1, ring] = True
        if len(shape) == 2:
            return plane
        mask = np.zeros(shape, bool)
        mask[::2] = plane
        mask[1::4, 0, 0] = mask[3::4, -1, -1] = True
        return mask

    return Sample("spiral", grid, "uint8", draw)


def shells(grid):
    """Boxes inside boxes, with gaps between them."""

    def draw(_, shape):
        depths = [np.minimum(i, n - 1 - i) for i, n in zip(np.indices(shape), shape, strict=True)]
        return np.min(depths, axis=0) % 3 == 1

    return Sample("shells", grid, "uint8", draw)


def empty_and_full(grid):
    return [constant(grid, 0, "uint8"), constant(grid, 1, "uint8")]
