"""What FAST's types compute, in NumPy."""

import itertools
import math

import numpy as np
from scipy import ndimage

from fpl.files import round_away


def like(image, values, rounding=round_away):
    if image.dtype.kind == "f":
        return values.astype(image.dtype)
    limits = np.iinfo(image.dtype)
    return np.clip(rounding(values), limits.min, limits.max).astype(image.dtype)


def blur(image, sigma, axes):
    radius = min(9, math.ceil(2 * sigma))
    return ndimage.gaussian_filter(
        image.astype(float), sigma, mode="nearest", radius=radius, axes=axes
    )


def smooth(image, sigma):
    for axes in [(0, 1)] if image.ndim == 2 else [(2,), (1,), (0,)]:
        image = like(image, blur(image, sigma, axes))
    return image


def laplacian_of_gaussian(image):
    y, x = np.mgrid[-2:3, -2:3]
    half_square = (x * x + y * y) / 2
    mask = (half_square - 1) * np.exp(-half_square) / np.pi / np.exp(-half_square).sum()
    return ndimage.correlate(image.astype(float), mask - mask.mean(), mode="constant").astype("f4")


def gradient(image):
    slopes = [
        ndimage.correlate1d(image.astype(float), [-0.5, 0, 0.5], axis, mode="constant")
        for axis in reversed(range(image.ndim))
    ]
    return np.stack(slopes, -1).astype("f4")


def non_local_means(image, smoothing, search, iterations, weight):
    values = image - np.maximum(ndimage.median_filter(image, 5, mode="nearest") - 150.0 - image, 0)
    for step in range(1, iterations + 1):
        reach = search * step
        padded = np.pad(values / 255, reach + 1, mode="edge")
        centre = padded[reach:-reach, reach:-reach]
        total = weights = 0
        for offset in itertools.product(range(-reach, reach + 1, step), repeat=2):
            other = np.roll(padded, offset, (0, 1))[reach:-reach, reach:-reach]
            distance = 9 * ndimage.uniform_filter((other - centre) ** 2, 3)[1:-1, 1:-1]
            likeness = np.exp(-distance / (2 * (smoothing / 2 ** (step - 1)) ** 2))
            total, weights = total + likeness * other[1:-1, 1:-1], weights + likeness
        values = round_away(255 * total / weights)
    return like(image, np.sqrt((weight * image + (1 - weight) * values) * values))


def vector_median(field, width):
    padded = np.pad(field, [(width // 2,) * 2] * 2 + [(0, 0)], mode="edge")
    result = np.empty_like(field)
    for y, x in np.ndindex(field.shape[:2]):
        box = padded[y : y + width, x : x + width].reshape(-1, 2)
        result[y, x] = box[np.linalg.norm(box[:, None] - box, axis=-1).sum(1).argmin()]
    return result


def sample(image, places, order, mode):
    grid = np.meshgrid(*places, indexing="ij")
    return ndimage.map_coordinates(image.astype(float), grid, order=order, mode=mode)


def resize(image, shape, order=1):
    places = [(np.arange(m) + 0.5) * n / m - 0.5 for n, m in zip(image.shape, shape, strict=True)]
    return like(image, sample(image, places, order, "nearest") + 1e-9, np.trunc)


def resample(image, steps):
    places = [np.arange(int(n / s + 0.5)) * s for n, s in zip(image.shape, steps, strict=True)]
    if image.ndim == 2:
        return like(image, sample(image, places, 1, "nearest"))
    return like(image, sample(image, places, 1, "grid-constant") + 1e-9, np.trunc)


def ball(width, dims):
    return np.linalg.norm(np.indices([width] * dims) - width // 2, axis=0) <= width // 2


def dilate(labels, width):
    return ndimage.binary_dilation(labels == 1, ball(width, labels.ndim)).astype("u1")


def erode(labels, width):
    footprint = ball(width, labels.ndim)
    return ndimage.binary_erosion(labels == 1, footprint, border_value=1).astype("u1")


def tissue(picture, threshold=85, widths=(9, 9), filter_zeros=True):
    found = np.linalg.norm(255.0 - picture, axis=-1) > threshold
    return erode(dilate(found & (picture.any(-1) | (not filter_zeros)), widths[0]), widths[1])


def enhance(image, reject):
    x = 2 * np.where(image < reject, 0.0, image) / 255 - 1
    grey = round_away(127.5 * (1 + 1.2 * x / (0.8 + 0.4 * abs(x))))
    return like(image, np.stack([grey, grey - 1, grey + 4], -1) * (grey[..., None] > 0))


def labels(scores, threshold=0.5):
    if scores.shape[-1] == 1:
        return (scores[..., 0] > threshold).astype("u1")
    top = scores[..., 1:].max(-1)
    best = scores.shape[-1] - 1 - scores[..., :0:-1].argmax(-1)
    return np.where((top > threshold) & (top >= scores[..., 0]), best, 0).astype("u1")


def patchwise(picture, work, size, margin, keep=lambda box: True):
    """Stitches what `work` makes of each kept patch of a colour picture."""
    stride, (height, width) = size - 2 * margin, picture.shape[:2]
    padded = np.pad(picture, [(margin, size)] * 2 + [(0, 0)], constant_values=255)
    result = np.zeros((height + size, width + size), "u1")
    for y, x in itertools.product(range(0, height, stride), range(0, width, stride)):
        if keep(tuple(slice(max(at - margin, 0), at - margin + size) for at in (y, x))):
            patch = work(padded[y : y + size, x : x + size])
            result[y : y + stride, x : x + stride] = patch[margin:, margin:][:stride, :stride]
    return result[:height, :width]
