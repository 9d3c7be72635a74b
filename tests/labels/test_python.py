"""Label sets of Python's images."""

import pickle

import numpy as np
import pytest

import voxflow as vf
from labels.organs import LABELS, names, organs, voxels, with_tumour


def test_a_set_marks_the_image_and_comes_back_in_order():
    image = vf.Image(voxels(), label_set={np.uint8(5): "liver", 0: "background", -1: "a\tb"})
    assert image.labels
    assert list(image.label_set.items()) == [(-1, vf.Label("a b")), (5, vf.Label("liver"))]
    assert vf.Image(voxels(), labels=True).label_set is None


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"label_set": ["liver"]}, "a dict from values to names"),
        ({"label_set": {1: 7}}, "a name or a voxflow.Label"),
        ({"label_set": {2**64 + 1: "liver"}}, "does not fit 64 bits"),
        ({"label_set": {1: "x" * 1025}}, "over 1024 bytes"),
        ({"label_set": {1: "\udce9"}}, "not UTF-8"),
        ({"label_set": {1: vf.Label(colour=(1.0, 0.5, 0))}}, "three integers from 0 to 255"),
        ({"label_set": {1: vf.Label(codes={"kind": ("a", "b", "c")})}}, "under any of"),
        ({"label_set": {1: vf.Label(layer=1)}}, "more layers than the image has components"),
        ({"label_set": {1: "liver"}, "labels": False}, "only an image of labels"),
    ],
)
def test_a_bad_set_is_refused(keys, message):
    with pytest.raises((TypeError, ValueError), match=message):
        vf.Image(voxels(), **keys)


def test_like_keeps_the_names_that_are_still_true():
    old, edited = voxels(), voxels()
    edited[edited == 9] = 0
    edited[0] = edited[1, 1, 1] = 5
    assert vf.Image(edited, like=organs()).label_set == LABELS
    assert vf.Image(with_tumour()).label_set == with_tumour().label_set
    assert names(vf.Image(np.where(old == 5, 2, old), like=organs())).keys() == {5, 9}
    assert 2 not in vf.Image(2 * (old > 0), like=organs()).label_set
    assert vf.Image(old / 2, like=organs()).label_set is None


def test_pickles_keep_the_set_of_each_frame():
    again = pickle.loads(pickle.dumps(with_tumour()))
    assert again.label_set == with_tumour().label_set
    frames = vf.Image([voxels()] * 2, time_step=1, label_set=[None, LABELS])
    again = pickle.loads(pickle.dumps(frames))
    assert [vf.frame(again, index=i).label_set for i in (0, 1)] == [None, LABELS]
