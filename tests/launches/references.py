"""What the filters of group_plugin.c give."""

import numpy as np


def places(shape):
    item = np.arange(np.prod(shape)) % (5 * 256)
    return (item + item // 256 * 10000 + 5 * 256 + 256 + 5).reshape(shape, order="F")


def corners(voxels):
    padded = np.pad(voxels, 7, mode="edge")
    return padded[14:, 14:, 14:] - padded[:-14, :-14, :-14]
