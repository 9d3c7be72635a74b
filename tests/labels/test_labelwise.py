"""When morphology goes label by label, and what becomes of names, layers and surfaces."""

import pickle
import warnings
from pathlib import Path

import nibabel
import numpy as np
import pytest
from scipy import ndimage

import voxflow as vf
from labels.organs import BOXES, LABELS, SHAPE, TUMOUR, names, organs, voxels, with_tumour

LINES = {
    "dilate": {"radius": 2},
    "erode": {},
    "open": {},
    "close": {"radius": 2},
    "fill_holes": {},
    "largest": {},
    "margin": {"by": 1.7},
    "smooth_labels": {},
    "interpolate_slices": {},
}


def apply(name, image, **keys):
    return getattr(vf, name)(image, **LINES[name], **keys)


@pytest.mark.parametrize("name", LINES)
def test_names_stay_and_layers_are_taken_one_by_one(name):
    result, layered = apply(name, organs()), apply(name, with_tumour())
    assert result.label_set == LABELS
    assert set(np.unique(result)) == {0, *LABELS}
    assert layered.label_set == with_tumour().label_set
    assert np.array_equal(np.asarray(layered)[..., 0], result)
    assert np.array_equal(np.asarray(layered)[..., 1], apply(name, vf.Image(voxels({1: TUMOUR}))))


@pytest.mark.parametrize("name", LINES)
def test_joined_labels_are_one_mask_without_names(name):
    joined = apply(name, organs(), labels="joined")
    assert joined.label_set is None
    assert np.array_equal(joined, apply(name, vf.Image(np.uint8(voxels() > 0))))
    with pytest.raises(vf.Error, match="merge-labels"):
        apply(name, with_tumour(), labels="joined")


@pytest.mark.parametrize("dtype", ["uint8", "int16", "float32", "int64"])
def test_unmarked_labels_are_recognised(dtype):
    with pytest.warns(vf.FilterWarning, match="look like labels"):
        result = np.asarray(vf.largest(vf.Image(voxels().astype(dtype))))
    assert result.dtype == dtype
    assert np.array_equal(result, voxels())


def test_one_voxel_of_a_second_label_is_noticed():
    array = np.zeros((90, 100, 110), np.uint8)
    array[5:80, 5:90, 5:90], array[-1, -1, -1] = 1, 2
    with pytest.warns(vf.FilterWarning, match="look like labels"):
        assert np.array_equal(vf.largest(vf.Image(array)), array)


def test_masks_and_scans_give_0_and_1():
    inside = voxels() > 0
    expected = ndimage.binary_dilation(inside)
    scan = np.random.default_rng(0).integers(1, 3000, SHAPE, np.int16)
    for values in (np.uint8(255), np.uint16(65535), np.int16(1), np.float32(0.5), scan):
        with warnings.catch_warnings(action="error"):
            result = np.asarray(vf.dilate(vf.Image(inside * values)))
        assert result.dtype == np.uint8
        assert np.array_equal(result, expected)


@pytest.mark.parametrize("name", LINES)
@pytest.mark.parametrize("dtype", ["uint8", "float32"])
def test_a_case_with_one_label_keeps_its_value(name, dtype):
    inside = voxels() == 2
    expected = np.asarray(apply(name, vf.Image(inside)))
    with pytest.warns(vf.FilterWarning, match="look like labels"):
        result = np.asarray(apply(name, vf.Image((2 * inside).astype(dtype))))
    assert result.dtype == dtype
    assert np.array_equal(result, 2 * expected)


@pytest.mark.filterwarnings("ignore:.*look like labels")
@pytest.mark.parametrize(("value", "labels"), [(2, "auto"), (1, "separate")])
def test_the_surface_of_a_lone_label_has_its_value(value, labels):
    mesh = vf.surface(vf.Image(np.uint8(value * (voxels() > 0))), labels=labels)
    assert list(vf.mesh_stats(mesh)["label"]) == [value]


@pytest.mark.filterwarnings("ignore:.*look like labels")
def test_what_is_made_of_a_mask_may_be_labels():
    mask = vf.threshold(vf.Image(voxels()), lower=1)
    ramp = vf.Image(np.indices(SHAPE, np.float32)[2])
    for made in (
        vf.pad(mask, margin="2vox", outside=3),
        vf.math(mask, expr="where(a > 0, 3, 1)", type="uint8"),
        vf.math(mask, expr="(a > 0) + 1", type="uint8"),
        vf.multi_otsu(ramp),
        vf.components(vf.dilate(mask, radius=0)),
    ):
        assert np.array_equal(vf.dilate(made, radius=0), made)


def test_what_cannot_be_labels_is_refused():
    with pytest.raises(vf.Error, match=r"2\.5 is no label"):
        vf.dilate(vf.Image(voxels() / np.float32(2)), labels="separate")
    frames = vf.Image([voxels().astype(np.int16)] * 2, time_step=1)
    with pytest.raises(vf.Error, match="labels=separate"):
        vf.largest(frames)
    assert np.array_equal(vf.largest(frames, labels="separate"), frames)


def test_parts_inherit_names():
    array = voxels()
    array[11, 0, 0] = 2
    parts = vf.components(vf.Image(array, label_set=LABELS))
    assert parts.label_set == {1: LABELS[5], 2: LABELS[2], 3: LABELS[9], 4: LABELS[2]}
    with pytest.raises(vf.Error, match="overlapping segments"):
        vf.components(with_tumour())


TILED = [
    "dilate labels radius=3",
    "dilate labels radius=9,9,6",
    "erode labels radius=2",
    "open labels radius=1",
    "close labels radius=2",
    "fill-holes labels",
    "fill-holes labels axis=x",
    "largest labels count=2 connectivity=26",
    "components labels",
    "margin labels by=3",
    "margin labels by=-1.5",
    "smooth-labels labels",
    "drop-labels labels names=2",
]


@pytest.mark.parametrize("marked", [True, False])
def test_tiles_give_what_the_whole_gives(succeeds, marked):
    random = np.random.default_rng(0)
    fields = ndimage.gaussian_filter(random.random((6, 70, 66, 75)), (0, 3, 3, 3))
    array = fields.argmax(0).astype(np.int16)
    array[random.random(array.shape) < 0.002] = 0
    array[:, :, :40] = np.minimum(array[:, :, :40], 1)  # some tiles look like a mask
    named = {2: "liver", 3: "spleen"} if marked else None
    vf.write(vf.Image(array, spacing=(1, 1, 1.5), label_set=named), "in.nii")
    lines = [f"n{i} = {line}\nwrite n{i} path=$out/{i}.nii" for i, line in enumerate(TILED)]
    Path("t.flow").write_text("\n".join(["param out", "labels = read path=in.nii", *lines]))
    succeeds("run", "t.flow", "out=whole")
    succeeds("run", "t.flow", "out=tiled", "--memory", "900K")
    for i, line in enumerate(TILED):
        whole, tiled = (vf.read(f"{folder}/{i}.nii") for folder in ("whole", "tiled"))
        assert np.asarray(whole).max() > 1, line
        assert np.array_equal(whole, tiled), line
        assert whole.label_set == tiled.label_set, line


def test_the_organs_of_a_ct_stay_apart(shared_data):
    path = shared_data / "nifti" / "ct-small-labels.nii.gz"
    array, image = np.asarray(nibabel.load(path).dataobj).T, vf.read(path)
    largest, filled = np.zeros_like(array), array.copy()
    for value in np.unique(array)[1:]:
        parts = ndimage.label(array == value)[0]
        largest[parts == 1 + np.bincount(parts.ravel())[1:].argmax()] = value
        filled[ndimage.binary_fill_holes(array == value) & (array == 0)] = value
    assert len(np.unique(largest)) > 40
    assert np.array_equal(vf.largest(image), largest)
    assert np.array_equal(vf.fill_holes(image), filled)


@pytest.mark.parametrize(
    ("listed", "values"),
    [
        ("liver", [5]),
        ("LIVER, 2", [2, 5]),
        ("spleen,Niere, länger", [2, 9]),
        ("niere, la\u0308nger", [9]),
        ("*ER", [5, 9]),
        (["liver", 9], [5, 9]),
    ],
)
def test_labels_are_picked_and_dropped_by_name(listed, values):
    picked, rest = vf.pick_labels(organs(), names=listed), vf.drop_labels(organs(), names=listed)
    assert picked.label_set == {value: LABELS[value] for value in values}
    assert picked.label_set | rest.label_set == LABELS
    assert len(picked.label_set) + len(rest.label_set) == len(LABELS)
    assert np.array_equal(picked, voxels({value: BOXES[value] for value in values}))
    assert np.array_equal(np.asarray(picked) + rest, voxels())


@pytest.mark.parametrize(
    ("listed", "message"),
    [("livr", "did you mean 'liver'"), ("rib*", "no label is named"), ("0", "background")],
)
def test_a_name_that_no_label_has_is_refused(listed, message):
    with pytest.raises(vf.Error, match=message):
        vf.drop_labels(organs(), names=listed)


def test_labels_are_merged_and_renamed():
    merged = vf.merge_labels(organs(), names="liver,spleen", to="belly, upper")
    assert merged.label_set == {5: vf.Label("belly, upper", LABELS[5].colour), 9: LABELS[9]}
    assert np.array_equal(merged, np.where(voxels() == 2, 5, voxels()))
    renamed = vf.rename_labels(organs(), names="liver,spleen", to="spleen, Leber")
    assert names(renamed) == {2: "Leber", 5: "spleen", 9: LABELS[9].name}
    assert renamed.label_set[5].codes == LABELS[5].codes
    assert np.array_equal(renamed, voxels())
    assert names(vf.rename_labels(vf.Image(voxels()), names=5, to="liver")) == {5: "liver"}
    with pytest.raises(vf.Error, match="needs 2"):
        vf.rename_labels(organs(), names="liver,spleen", to="one")


def test_layers_are_edited():
    tumour = vf.pick_labels(with_tumour(3), names="tumour")
    assert names(tumour) == {1: "tumour"}
    assert np.array_equal(tumour, voxels({1: TUMOUR}))
    assert np.array_equal(vf.drop_labels(with_tumour(), names="tumour"), voxels())
    merged = vf.merge_labels(with_tumour(), names="liver,tumour", to="both")
    assert {value: label.layer for value, label in merged.label_set.items()} == {2: 0, 5: 1, 9: 0}
    assert np.array_equal(np.asarray(merged)[..., 0], voxels({2: BOXES[2], 9: BOXES[9]}))
    assert np.array_equal(np.asarray(merged)[..., 1], voxels({5: BOXES[5]}) | voxels({5: TUMOUR}))


def test_each_label_has_the_surface_of_its_mask():
    mesh = vf.surface(with_tumour())
    assert mesh.label_set == with_tumour().label_set
    table = vf.mesh_stats(mesh)
    assert list(table["name"]) == [label.name for label in mesh.label_set.values()]
    for copy in (mesh, pickle.loads(pickle.dumps(mesh))):
        for row, (value, surface) in enumerate(copy.by_label().items()):
            mask = vf.Image(voxels({1: (BOXES | {1: TUMOUR})[value]}))
            assert np.array_equal(vf.mesh_to_mask(surface, mask), mask)
            assert table["volume_ml"][row] == vf.mesh_stats(vf.surface(mask))["volume_ml"][0]
    moved = vf.transform(vf.smooth_mesh(mesh), by=vf.make_transform(organs(), rotate=5))
    assert moved.label_set == mesh.label_set
    with pytest.raises(vf.Error, match="overlapping segments"):
        vf.mesh_to_mask(mesh, organs())
    assert vf.surface(organs(), labels="joined").label_set is None


def test_each_surface_gets_a_file_within_the_folder():
    mesh = vf.surface(vf.Image(voxels(), label_set={2: "../left lobe", 5: "_._Left_lobe"}))
    vf.write(mesh, "out/{name}.stl")
    files = {2: "_._left_lobe.stl", 5: "_._Left_lobe_5.stl", 9: "label_9.stl"}
    assert {path.name for path in Path("out").iterdir()} == set(files.values())
    for value, name in files.items():
        assert np.array_equal(vf.mesh_to_mask(vf.read(f"out/{name}"), organs()), voxels() == value)
    vf.write(mesh, "numbered/{label}.ply")
    assert {path.stem for path in Path("numbered").iterdir()} == {"2", "5", "9"}
