"""cast, math, clamp, mask, and chains of per-voxel filters, which the engine fuses."""

import numpy as np
from numpy import inf, nan

from reference.case import Case, each_component, keys
from reference.compare import ARITHMETIC, EXACT, Tolerance, convert
from reference.grids import EVERY_GRID, GEOMETRIES, MID_SIZED, OBLIQUE, SLICE, THIN
from reference.samples import blobs, empty_and_full, in_mask, listed, noise, odd_mask, regions
from voxflow_testing import PIXEL_TYPES, Volume
from voxflow_testing.itk import sitk, to_itk

DOUBLE = Tolerance(1e-13, "both sides compute in float64, but may round each step differently")

# Halves, the ends of each integer type, and what lies beyond them all.
AWKWARD_NUMBERS = [
    *(0.0, -0.0, 0.49999997, 0.5, 1.5, 2.5, -0.5, -1.5, -2.5, 8388607.5, 1e-30),
    *(
        sign * 2.0**bits + step
        for bits in (7, 8, 15, 16, 31, 32, 63, 64)
        for sign in (1, -1)
        for step in (-1, -0.5, 0, 0.5)
    ),
    *(1e30, -1e30, inf, -inf, nan),
]


def cast(sample, dtype):
    return Case(f"cast a type={dtype}", [sample], lambda a: a.voxels, dtype=dtype)


def math(expr, inputs, function, tolerance=ARITHMETIC, dtype=None, **constants):
    def reference(*volumes):
        wide = max(volume.voxels.ndim for volume in volumes)
        return function(
            *(v.voxels if v.voxels.ndim == wide else v.voxels[..., None] for v in volumes)
        )

    ports = " ".join("abcdef"[: len(inputs)])
    flow = f'math {ports} expr="{expr}" {keys(type=dtype, **constants)}'
    return Case(flow, inputs, reference, tolerance, dtype or "float32")


def clamp(sample, low=None, high=None):
    flow = f"clamp a {keys(min=low, max=high)}"
    return Case(flow, [sample], lambda a: np.clip(a.voxels, low, high))


def mask(image, inside, outside=None):
    def reference(a, b):
        itk_mask = to_itk(Volume(in_mask(b).astype(np.uint8), b.grid))

        def masked(plane):
            result = sitk.Mask(to_itk(plane), itk_mask, outside or 0)
            return sitk.GetArrayFromImage(result).reshape(plane.grid.shape)

        return each_component(masked, a)

    return Case(f"mask a b {keys(outside=outside)}", [image, inside], reference, stored=True)


def fused_chain(grid):
    """Each step must round to its own type, although no step's result is stored."""
    flow = (
        'half = math a expr="a / 2"\n'
        "whole = cast half type=uint8\n"
        "limited = clamp whole min=20 max=200\n"
        "high = threshold b lower=1000\n"
        "kept = mask limited high outside=7\n"
        'math kept whole expr="a * 256 + b" type=int32'
    )

    def reference(a, b):
        whole = convert(a.voxels / 2, "uint8").astype(np.float64)
        return np.where(b.voxels >= 1000, np.clip(whole, 20, 200), 7) * 256 + whole

    return Case(flow, [noise(grid, "int16", (-100, 700)), noise(grid)], reference, dtype="int32")


SIGNED = noise(OBLIQUE, between=(-5, 5))
POSITIVE = noise(OBLIQUE, between=(0.5, 4))
SMALL_INTEGERS = noise(OBLIQUE, "int16", (-2, 2))
BYTES = noise(OBLIQUE, "uint8")
NOT_FINITE = SIGNED.sprinkled(nan, inf, -inf, 0, share=0.3)

CASES = [
    *(cast(listed(AWKWARD_NUMBERS), dtype) for dtype in PIXEL_TYPES),
    *(cast(listed(AWKWARD_NUMBERS, "float64"), dtype) for dtype in ("int32", "uint64", "float32")),
    *(cast(noise(OBLIQUE, dtype), "int16") for dtype in PIXEL_TYPES),
    *(cast(noise(OBLIQUE, dtype), "float32") for dtype in ("uint8", "uint32", "int64")),
    cast(noise(OBLIQUE, "int64"), "uint64"),
    cast(noise(OBLIQUE, "uint32"), "int32"),
    *(cast(noise(grid), "uint8") for grid in [*EVERY_GRID, MID_SIZED]),
    *(cast(noise(SLICE).with_components(count), "uint8") for count in (2, 3, 17)),
    *(
        math("a * b - a / 4 + 1.5e1", [noise(grid)] * 2, lambda a, b: a * b - a / 4 + 15)
        for grid in GEOMETRIES + THIN
    ),
    math(
        "-a ** 2 + 2 ** -b ** 0.5 - a / b / 2 - (a - b - 1) * 3",
        [SIGNED, POSITIVE],
        lambda a, b: -(a**2) + 2 ** -(b**0.5) - a / b / 2 - (a - b - 1) * 3,
    ),
    math("a ** b", [SIGNED, SMALL_INTEGERS], np.power),
    math(
        "sqrt(b) + exp(a / 3) * log(b) - abs(a)",
        [SIGNED, POSITIVE],
        lambda a, b: np.sqrt(b) + np.exp(a / 3) * np.log(b) - np.abs(a),
    ),
    math(
        "(a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b) + 16 * (a == b) + 32 * (a != b)",
        [NOT_FINITE, NOT_FINITE],
        lambda a, b: (
            (a < b) + 2 * (a <= b) + 4 * (a > b) + 8 * (a >= b) + 16 * (a == b) + 32 * (a != b)
        ),
        EXACT,
    ),
    math(
        "a > 0 or b and not c == 1",
        [SMALL_INTEGERS] * 3,
        lambda a, b, c: (a > 0) | ((b != 0) & (c != 1)),
        EXACT,
        "uint8",
    ),
    math(
        "where(c, min(a, b), max(a, b))",
        [NOT_FINITE, NOT_FINITE, SMALL_INTEGERS],
        lambda a, b, c: np.where(c != 0, np.minimum(a, b), np.maximum(a, b)),
        EXACT,
    ),
    math("a / b", [SMALL_INTEGERS] * 2, np.divide),
    math("sqrt(a) + log(b)", [SIGNED, SMALL_INTEGERS], lambda a, b: np.sqrt(a) + np.log(b)),
    math("a / b * 100", [SMALL_INTEGERS] * 2, lambda a, b: a / b * 100, EXACT, "int8"),
    math("a - b", [BYTES, BYTES], np.subtract, EXACT),
    math("a + b / 2", [BYTES, BYTES], lambda a, b: a + b / 2, EXACT, "uint8"),
    math("a + 1", [noise(OBLIQUE, "int32")], lambda a: a + 1, EXACT, "int32"),
    math("a * 100003", [noise(OBLIQUE, "int16")], lambda a: a * 100003, EXACT, "int64"),
    math("a / 3 + 0.1", [noise(OBLIQUE, "float64")], lambda a: a / 3 + 0.1, DOUBLE, "float64"),
    math("(a - level) / gain", [SIGNED], lambda a: (a + 2.5) / 0.3, level=-2.5, gain=0.3),
    *(
        math("a - b", [BYTES.with_components(m), BYTES.with_components(n)], np.subtract, EXACT)
        for m, n in ((3, 3), (3, 1), (1, 3), (5, 1))
    ),
    *(clamp(noise(grid), -200.25, 1500) for grid in GEOMETRIES + THIN),
    clamp(NOT_FINITE, -1, 2),
    clamp(NOT_FINITE, low=0),
    clamp(NOT_FINITE, high=0.1),
    clamp(SIGNED, 3, 3),
    clamp(BYTES, 10.3, 200.7),
    clamp(BYTES, -50, 1000),
    clamp(BYTES.with_components(3), 64, 128),
    clamp(noise(OBLIQUE, "int64"), -(2**40) - 1, 2**50 + 1),
    *(mask(noise(grid, "uint8"), blobs(grid)) for grid in GEOMETRIES + THIN),
    *(mask(BYTES, inside, 9) for inside in empty_and_full(OBLIQUE)),
    mask(BYTES, regions(OBLIQUE), 200),
    mask(BYTES, odd_mask(OBLIQUE, "float32")),
    mask(BYTES.with_components(3), blobs(OBLIQUE), 255),
    mask(noise(OBLIQUE, "int16"), odd_mask(OBLIQUE, "int16"), -1024),
    mask(NOT_FINITE, blobs(OBLIQUE), -0.5),
    *(fused_chain(grid) for grid in [*GEOMETRIES, *THIN, MID_SIZED]),
]
