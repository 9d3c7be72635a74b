"""Tolerances, and holding a result against its reference."""

from dataclasses import dataclass

import numpy as np

# Beyond this share of ties a case would prove too little.
MOST_TIES = 0.25


@dataclass(frozen=True)
class Tolerance:
    """The greatest error, as a share of the value range of the result or of the first input."""

    share: float
    reason: str
    of_input: bool = False


EXACT = Tolerance(0, "masks, labels and selected values involve no rounding")
ARITHMETIC = Tolerance(1e-5, "we compute in float32, and the reference in float64")
WEIGHTED_SUM = Tolerance(
    1e-5, "a float32 sum errs in proportion to its terms, however much they cancel", of_input=True
)


def convert(values, dtype):
    """Conversion as voxflow defines it: round half to even, saturate, and make NaN 0."""
    dtype = np.dtype(dtype)
    if dtype.kind == "f":
        with np.errstate(over="ignore"):
            return values.astype(dtype)
    limits = np.iinfo(dtype)
    if values.dtype.kind == "f":
        values = np.rint(np.nan_to_num(values))
    elif values.dtype.kind == "b":
        return values.astype(dtype)
    # The greatest 64-bit integers are no float64 values, so they cannot be clipped to.
    low, high = values <= limits.min, values >= limits.max
    converted = np.where(low | high, 0, values).astype(dtype)
    converted[low], converted[high] = limits.min, limits.max
    return converted


def value_range(values):
    """From the least to the greatest finite value; the magnitude if there is only one."""
    finite = values[np.isfinite(values)].astype(np.float64)
    return (np.ptp(finite) or abs(finite[0])) if finite.size else 0.0


def agrees(actual, expected, allowed):
    """Where two arrays are equal, both NaN, or no more than `allowed` apart."""
    same = (actual == expected) | (np.isnan(actual) & np.isnan(expected))
    if not np.any(allowed):
        return same
    with np.errstate(invalid="ignore"):
        return same | (np.abs(actual.astype(np.float64) - expected) <= allowed)


def check_grid(actual, expected):
    assert actual.size == expected.size
    np.testing.assert_allclose(actual.index_to_world(), expected.index_to_world(), atol=1e-9)


def check_voxels(actual, reference, tolerance, first_input):
    assert actual.shape == reference.shape
    tied, expected = np.ma.getmaskarray(reference), np.ma.getdata(reference)
    assert tied.mean() <= MOST_TIES, "this case has too many ties to test anything"

    allowed = 0
    if tolerance.share:
        allowed = tolerance.share * value_range(first_input if tolerance.of_input else expected)
    if not allowed:
        expected = convert(expected, actual.dtype)
    elif actual.dtype.kind != "f":
        # Either neighbour is right where the unrounded value is within the tolerance of a half.
        limits = np.iinfo(actual.dtype)
        expected = np.clip(np.nan_to_num(expected), limits.min, limits.max)
        allowed += 0.5

    wrong = np.argwhere(~(agrees(actual, expected, allowed) | tied))
    if len(wrong):
        examples = (f"  {i.tolist()}: {actual[*i]}, not {expected[*i]}" for i in wrong[:5])
        raise AssertionError(
            f"{len(wrong)} of {actual.size} values are off by more than {allowed:g} "
            f"({tolerance.reason}), from index {wrong.min(0)} to {wrong.max(0)}:\n"
            + "\n".join(examples)
        )


def check_table(actual, expected, tolerance):
    """Integer columns must be equal. The tolerance of others is a share of each value."""
    assert list(actual) == list(expected)
    for name, column in expected.items():
        share = tolerance.share if column.dtype.kind == "f" else 0
        np.testing.assert_allclose(actual[name], column, rtol=share, err_msg=f"column {name}")
