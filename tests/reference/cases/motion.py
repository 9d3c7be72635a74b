"""block-matching, between two images."""

import itertools

import numpy as np
from scipy import ndimage

from reference.case import Case, in_voxels, keys
from reference.compare import Tolerance
from reference.grids import FLIPPED, OBLIQUE, SLICE, anisotropic
from reference.samples import constant, noise, tissues

REFINED = Tolerance(1e-3, "a parabola through float32 costs magnifies their rounding")


def block_costs(a, b, radius, search, metric):
    """For each shift, indexed by it plus `search`. The arguments are in the arrays' order."""
    a, b = (np.pad(v, np.transpose([radius + search] * 2), "edge") for v in (a, b))
    inner = tuple(slice(m, n - m) for m, n in zip(radius + search, a.shape, strict=True))

    def total(values):
        for axis, r in enumerate(radius):
            values = ndimage.correlate1d(values, np.ones(2 * r + 1), axis)
        return values[inner]

    def cost(shift):
        moved = np.roll(b, np.negative(shift), range(b.ndim))
        if metric != "ncc":
            return total(abs(a - moved) ** (1 if metric == "sad" else 2))

        def comoment(p, q):
            return total(p * q) - total(p) * total(q) / np.prod(2 * radius + 1)

        return 1 - comoment(a, moved) / np.sqrt(comoment(a, a) * comoment(moved, moved))

    costs = [cost(shift) for shift in itertools.product(*(range(-s, s + 1) for s in search))]
    return np.reshape(costs, (*2 * search + 1, *costs[0].shape))


def best_shifts(a, b, radius, search, metric="sad", subvoxel=True):
    """Voxels to the match, as [..., axis] in the arrays' order, and the near ties."""
    costs = block_costs(a, b, radius, search, metric)
    flat = np.nan_to_num(costs.reshape(-1, *a.shape), nan=np.inf)
    shifts = np.transpose(np.unravel_index(range(len(flat)), 2 * search + 1)) - search
    by_length = np.argsort((shifts**2).sum(1), kind="stable")
    best = by_length[flat[by_length].argmin(0)]

    def cost_of(index):
        return np.take_along_axis(flat, np.clip(index, 0, len(flat) - 1)[None], 0)[0]

    result, least = shifts[best].astype(float), cost_of(best)
    gap = np.where(flat == least, np.inf, flat - least).min(0)
    tied = gap < 2e-4 * least
    if metric == "ncc":
        tied |= np.sum(flat < least + 1e-4, axis=0) > 1
    for axis in range(a.ndim) if subvoxel else ():
        step = np.prod(2 * search[axis + 1 :] + 1)
        before, after = cost_of(best - step) - least, cost_of(best + step) - least
        is_dip = (abs(shifts[best, axis]) < search[axis]) & (least > 1e-6)
        is_dip &= (before > 0) & (after > 0) & np.isfinite(before + after)
        result[..., axis] += np.where(is_dip, 0.5 * (before - after) / (before + after), 0)
    return result, tied


def block_matching(first, second, radius, search, units="mm", reverse=None, **options):
    def expected(a, b):
        reach = (np.floor(in_voxels(x, a.grid) + 0.5).astype(int)[::-1] for x in (radius, search))
        shifts, tied = best_shifts(a.voxels, b.voxels, *reach, **options)
        steps = a.grid.index_to_world()[:3, :3] if units == "mm" else np.eye(3)
        vectors = shifts[..., ::-1] @ steps[:, : a.grid.dims].T * (1 if reverse else -1)
        return np.ma.masked_array(vectors, np.stack([tied] * 3, -1))

    words = keys(radius=radius, search=search, units=units, reverse=reverse, **options).lower()
    return Case(f"block-matching a b {words}", [first, second], expected, REFINED, dtype="float32")


def both(sample):
    return sample, sample


CASES = [
    block_matching(*both(noise(SLICE, "uint8")), "5vox", "5vox"),
    block_matching(*both(noise(anisotropic(150, 70), "uint8")), "9vox,1vox", "2", reverse=True),
    block_matching(*both(noise(anisotropic(64, 32), "uint8", (0, 1))), "1vox", "2vox", "vox"),
    block_matching(*both(noise(FLIPPED, "uint8")), "1vox", "1vox,2vox,3vox"),
    block_matching(*both(noise(anisotropic(1, 9, 3), "uint8")), "1vox", "4vox", subvoxel=False),
    block_matching(*both(constant(SLICE, 7, "uint8")), "2vox", "2vox"),
    block_matching(noise(SLICE, "uint8"), tissues(SLICE), "2vox", "2vox"),
    block_matching(*both(tissues(OBLIQUE)), "2", "1.8", metric="ssd"),
    block_matching(
        *both(noise(SLICE).sprinkled(np.nan, share=0.004)), "2vox", "3vox", metric="ssd"
    ),
    block_matching(*both(noise(SLICE, between=(3000, 3020))), "4vox", "3vox", metric="ncc"),
    block_matching(*both(tissues(OBLIQUE)), "2vox", "1vox", metric="ncc"),
]
