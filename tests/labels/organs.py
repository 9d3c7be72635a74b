"""Small label images with names."""

import numpy as np

import voxflow as vf

SHAPE = (12, 14, 16)
BOXES = {
    2: np.s_[1:6, 1:7, 1:7],
    5: np.s_[1:9, 1:9, 9:15],
    9: np.s_[7:11, 9:13, 2:6],
}
LABELS = {
    2: vf.Label("spleen", (157, 108, 162)),
    5: vf.Label("liver", (221, 130, 101), codes={"type": ("SCT", "10200004", "Liver")}),
    9: vf.Label("Niere, länger", (20, 180, 90)),
}
TUMOUR = np.s_[3:8, 4:11, 7:12]  # it overlaps the liver


def voxels(boxes=BOXES):
    array = np.zeros(SHAPE, np.uint8)
    for value, box in boxes.items():
        array[box] = value
    return array


def organs():
    return vf.Image(voxels(), label_set=LABELS)


def with_tumour(layers=2):
    """The tumour is 1, in the last layer."""
    array = np.zeros((*SHAPE, layers), np.uint8)
    array[..., 0], array[..., -1] = voxels(), voxels({1: TUMOUR})
    tumour = vf.Label("tumour", (250, 250, 0), layer=layers - 1)
    return vf.Image(array, vector=True, label_set={1: tumour, **LABELS})


def names(image):
    return image.label_set and {value: label.name for value, label in image.label_set.items()}
