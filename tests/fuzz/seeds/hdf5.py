"""A linear scan of real numbers and a sector of IQ data, as the target builds UFF files."""

import numpy as np

X, Z, AZIMUTH, DEPTH, DATA, REAL, IMAGINARY, RATE = range(8)


def dataset(name, *shape):
    values = np.arange(1.0, np.prod(shape) + 1)
    return bytes([name, len(shape), *shape]).ljust(7, b"\0") + values.tobytes()


def seeds():
    yield dataset(X, 1, 2) + dataset(Z, 1, 3) + dataset(DATA, 2, 6) + dataset(RATE, 1, 1)
    parts = dataset(REAL, 2, 1, 1, 6) + dataset(IMAGINARY, 2, 1, 1, 6)
    yield dataset(AZIMUTH, 3) + dataset(DEPTH, 2) + parts
