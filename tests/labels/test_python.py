"""Label sets of Python's images."""

import pickle
from dataclasses import replace
from pathlib import Path

import nibabel
import numpy as np
import pytest
import SimpleITK as sitk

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
    assert 2 not in vf.Image(old + 2, like=organs()).label_set
    assert vf.Image(old / 2, like=organs()).label_set is None


def test_like_gives_its_names_to_each_frame():
    old = voxels()
    series = vf.Image([old, np.where(old == 5, 2, old)], like=organs(), time_step=1)
    assert vf.frame(series, index=0).label_set == LABELS
    assert names(vf.frame(series, index=1)).keys() == {5, 9}
    assert vf.Image([old], like=organs(), time_step=1).label_set == LABELS


def test_pickles_keep_the_set_of_each_frame():
    again = pickle.loads(pickle.dumps(with_tumour()))
    assert again.label_set == with_tumour().label_set
    frames = vf.Image([voxels()] * 2, time_step=1, label_set=[None, LABELS])
    again = pickle.loads(pickle.dumps(frames))
    assert [vf.frame(again, index=i).label_set for i in (0, 1)] == [None, LABELS]


def test_nibabel_holds_names_in_an_extension():
    nibabel.save(vf.to_nibabel(organs()), "organs.nii")
    assert b">liver<" in Path("organs.nii").read_bytes()
    assert vf.read("organs.nii").label_set == LABELS
    assert vf.from_nibabel(nibabel.load("organs.nii")).label_set == LABELS
    with pytest.raises(ValueError, match="NIfTI has no layers"):
        vf.to_nibabel(with_tumour(3))


def test_a_map_that_borrows_the_header_of_labels_gets_no_names():
    header = vf.to_nibabel(organs()).header
    header.set_intent("none")
    assert vf.from_nibabel(nibabel.Nifti1Image(voxels() / 2, np.eye(4), header)).label_set is None


@pytest.mark.parametrize("image", [organs, with_tumour])
def test_simpleitk_holds_names_as_slicers_keys(image):
    converted = vf.to_simpleitk(image())
    assert converted.GetMetaData("Segment0_Extent") == "0 15 0 13 0 11"
    back = vf.from_simpleitk(converted)
    assert np.array_equal(back, image())
    assert {v: replace(label, id="") for v, label in back.label_set.items()} == image().label_set


def test_real_files_come_through_other_readers_as_through_ours(shared_data):
    path = shared_data / "structures/slicer/overlapping.seg.nrrd"
    ours, theirs = vf.read(path), vf.from_simpleitk(sitk.ReadImage(path))
    assert theirs.label_set == ours.label_set and np.array_equal(theirs, ours)
    path = next(shared_data.rglob("ct-small-labels.nii.gz"))
    assert vf.from_nibabel(nibabel.load(path)).label_set[5].name == "liver"
