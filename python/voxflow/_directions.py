"""The metadata that hold directions in the patient, such as the gradients of a diffusion scan."""

import numpy as np
from numpy.typing import NDArray

Metadata = dict[bytes, bytes]

_GRADIENT, _UNKNOWN = b"gradient", b"unknown"
_OTHERS = (b"phase_encoding_direction", b"phase_encoding_axis", b"slice_planes")


def b_values_of(frames: list[Metadata]) -> NDArray[np.float64] | None:
    if not all(_GRADIENT in frame for frame in frames):
        return None
    return np.array([float(frame.get(b"b_value", b"nan")) for frame in frames])


def gradients_of(frames: list[Metadata]) -> NDArray[np.float64] | None:
    if not all(_GRADIENT in frame for frame in frames):
        return None
    texts = [frame[_GRADIENT].replace(_UNKNOWN, b"nan,nan,nan") for frame in frames]
    return np.array([[float(number) for number in text.split(b",")] for text in texts])


def without_directions(frame: Metadata) -> Metadata:
    """For voxels that were given other axes, in a way that only the caller knows."""
    kept = {key: value for key, value in frame.items() if key not in _OTHERS}
    return kept | {_GRADIENT: _UNKNOWN} if _GRADIENT in frame else kept
