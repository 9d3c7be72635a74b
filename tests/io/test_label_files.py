"""Label sets in each format, 3D Slicer's segments and layers, and `segment=`."""

import json

import nibabel
import nrrd
import numpy as np
import pytest
import SimpleITK as sitk
import tifffile
import zarr
from PIL import Image

from image_files import read_with_itk
from label_tools import VOXELS, caret_labels, labels_as_read, names_as_read, save_labels, segments

AWKWARD = 'a:=b | <c> & "d" \\n ]]> é頭 voxflow_vectors=FSL'
LABELS = {1: (AWKWARD, (255, 0, 17)), 2: ("slices=9", None), 300: ("x" * 1000, (1, 2, 3))}
CODE = "TerminologyEntry:~^^~SCT^64033007^Kidney~^^~~^^~^^|"


@pytest.fixture
def named(files):
    """Writes a file of that name from labels with all of the above."""
    rows = [
        {"label": value, "name": name, "color": "#" + bytes(colour).hex() if colour else ""}
        | {"Type_CodingScheme": "SCT", "Type_CodeValue": "64033007", "Type_CodeMeaning": "Kidney"}
        for value, (name, colour) in LABELS.items()
    ]
    (files / "names.json").write_text(json.dumps(rows))

    def write(name, keys="", voxels=VOXELS[:1]):
        save_labels(files / "plain.nii", voxels)
        files.run("a = read path=plain.nii names=names.json", f"write a path={name} {keys}")
        return files / name

    return write


@pytest.mark.parametrize(
    "name",
    ["a.nii.gz", "a.hdr", "a.hdr.gz", "a.nrrd", "a.nhdr", "a.mha", "a.zarr", "a.tif", "a.png"],
)
def test_the_set_comes_back(files, named, name):
    assert labels_as_read(files, named(name)) == LABELS
    header = nrrd.read_header(str(files.convert(name, "back.nrrd")))
    assert [segment["Tags"] for segment in segments(header)] == [CODE] * 3
    assert "voxflow_vectors" not in header
    if name != "a.zarr":
        np.testing.assert_array_equal(read_with_itk(files / name).voxels.squeeze(), VOXELS[0])


def test_pyramids_frames_slices_and_numbered_files_keep_it(files, named):
    assert labels_as_read(files, named("p.tif", "pyramid=true")) == LABELS
    frames = np.stack([VOXELS[:1], VOXELS[1:2]])
    assert labels_as_read(files, named("f.mha", voxels=frames), "start=1") == LABELS
    named("s/%d.png", voxels=frames)
    assert labels_as_read(files, "s/%d.png") == labels_as_read(files, "s") == LABELS
    assert names_as_read(files, "s/%d.png", "segment=2") == {2: "slices=9"}


def test_frames_with_other_names_do_not_share_a_file(files, named):
    named("0.nii")
    (files / "other.txt").write_text("1 other\n")
    files.convert("0.nii", "1.nii", "names=other.txt")
    assert "differ in the names" in files.refuse("apply", "%d.nii", "-o", "both.nii")
    files.convert("%d.nii", "out%d.nii")
    assert caret_labels(files / "out1.nii") == {1: ("other", (255, 0, 17))}


@pytest.mark.parametrize("name", ["a.nrrd", "a.mha"])
def test_itk_finds_the_names_and_carries_them_to_the_other_format(files, named, name):
    image = sitk.ReadImage(named(name))
    found = segments({key: image.GetMetaData(key) for key in image.GetMetaDataKeys()})
    assert {int(one["LabelValue"]): one["Name"] for one in found} == {
        value: name for value, (name, _) in LABELS.items()
    }
    other = files / ("b.mha" if name == "a.nrrd" else "b.nrrd")
    sitk.WriteImage(image, other)
    assert labels_as_read(files, other)[1] == LABELS[1]


def test_pictures_hold_json(named):
    for text in (
        tifffile.TiffFile(named("a.tif")).imagej_metadata["voxflow_names"],
        Image.open(named("a.png")).text["voxflow_names"],
    ):
        assert [row["name"] for row in json.loads(text)] == [name for name, _ in LABELS.values()]


def test_zarr_has_ngffs_lists_and_keeps_what_others_change_in_them(files, named):
    named("a.zarr")
    group = zarr.open_group(named("a.zarr"), mode="r+")
    attribute = group.attrs["image-label"]
    assert attribute["colors"][0] == {"label-value": 1, "rgba": [255, 0, 17, 255]}
    assert attribute["properties"][0]["name"] == AWKWARD
    attribute["properties"] = [{"label-value": 3, "name": "nucleus", "area": 5}, {"label-value": 4}]
    attribute["colors"] = [{"label-value": 3.0, "rgba": [4, 5, 6, 128]}]
    group.attrs["image-label"] = attribute
    assert labels_as_read(files, "a.zarr") == {3: ("nucleus", (4, 5, 6))}
    assert "would be lost" in files.refuse("apply", "plain.nii", "-o", "a.zarr")


def test_a_format_without_names_says_so(files, named):
    named("a.dcm")
    assert "not their names" in files.warnings


def test_a_segmentation_lists_every_value_with_a_colour(files, named):
    voxels = np.zeros((3, 40, 50), np.uint16)
    voxels[1, 7, 9], voxels[-1, -1, -1] = 7, 9
    found = segments(nrrd.read_header(str(named("a.seg.nrrd", voxels=voxels))))
    assert [int(segment["LabelValue"]) for segment in found] == [1, 2, 7, 9, 300]
    assert len({segment["ID"] for segment in found}) == 5
    assert all(segment["Color"] and segment["Extent"] == "0 49 0 39 0 2" for segment in found)


def test_a_palette_makes_no_empty_segments(files):
    (files / "a.lut").write_bytes(bytes(range(256)) * 3)
    written = files.convert(save_labels(files / "a.nii"), "a.seg.nrrd", "names=a.lut")
    found = segments(nrrd.read_header(str(written)))
    assert [round(255 * float(one["Color"].split()[0])) for one in found] == [1, 2, 3]


def masks_of(path):
    """Each segment as 3D Slicer finds it."""
    voxels, header = nrrd.read(str(path))
    layers = voxels.reshape(-1, *voxels.shape[-3:])
    return {
        one["Name"]: (layers[int(one["Layer"])] == int(one["LabelValue"]), one)
        for one in segments(header)
    }


@pytest.mark.parametrize("between", ["a.nrrd", "a.mha", "a.zarr"])
@pytest.mark.parametrize("name", ["chest", "overlapping"])
def test_slicers_files_come_back(files, shared_data, name, between):
    path = shared_data / f"structures/slicer/{name}.seg.nrrd"
    written = files.convert(files.convert(path, between), "b.seg.nrrd")
    found, expected = masks_of(written), masks_of(path)
    assert list(found) == list(expected)
    for (mask, keys), (true_mask, true_keys) in zip(found.values(), expected.values(), strict=True):
        np.testing.assert_array_equal(mask, true_mask)
        assert (keys["ID"], keys["Color"]) == (true_keys["ID"], true_keys["Color"])
        assert keys["Tags"].startswith("Terminology")
        assert true_keys["Tags"].endswith(keys["Tags"])
    assert nrrd.read_header(str(written))["kinds"] == nrrd.read_header(str(path))["kinds"]
    np.testing.assert_allclose(read_with_itk(written).matrix, read_with_itk(path).matrix)


@pytest.mark.parametrize("memory", [[], ["--memory=300K"]])
@pytest.mark.parametrize(
    ("wanted", "name", "value"),
    [("8", "overlapping sphere", 8), ("Right Lung", "right lung", 5), ("1", "ribs", 1)],
)
def test_one_segment(files, shared_data, wanted, name, value, memory):
    path = shared_data / "structures/slicer/overlapping.seg.nrrd"
    written = files.convert(path, "a.nii", f"segment={wanted}", *memory)
    np.testing.assert_array_equal(nibabel.load(written).dataobj, masks_of(path)[name][0] * value)
    assert [name for name, _ in caret_labels(written).values()] == [name]


def test_a_segment_that_is_not_one_is_refused(files):
    save_labels(files / "a.nii", VOXELS.astype(np.float32))
    np.testing.assert_array_equal(files.read("a.nii", "segment=2").voxels, (VOXELS == 2) * 2)
    assert "names no segments" in files.refuse("info", "a.nii", "segment=liver")
    (files / "t.txt").write_text("1 liver\n2 cyst\n3 cyst\n")
    for wanted, cause in (("livre", "'liver'"), ("cyst", "2 and 3"), ("9", "it has 1 'liver'")):
        assert cause in files.refuse("info", "a.nii", "names=t.txt", f"segment={wanted}")


def save_layers(path, layers, keys, last=False):
    """Cropped, as Slicer saves them: the origin is that of the first voxel that is kept."""
    directions, kinds = [[np.nan] * 3, *np.diag([1, 2, 3.0])], ["list"] + ["domain"] * 3
    header = {
        "space": "left-posterior-superior",
        "space origin": [10.0, 20, 30],
        "space directions": np.roll(directions, -last, 0),
        "kinds": list(np.roll(kinds, -last)),
        "Segmentation_ReferenceImageExtentOffset": "10 10 10",
    }
    for index, own in enumerate(keys):
        own = {"ID": f"s{index}", "Name": f"part {index}"} | own
        header |= {f"Segment{index}_{key}": text for key, text in own.items()}
    nrrd.write(str(path), np.moveaxis(layers, 0, -last), header)
    return path


@pytest.mark.parametrize(("count", "last"), [(3, False), (3, True), (260, False)])
def test_old_files_have_a_layer_for_each_segment(files, count, last):
    layers = (np.random.default_rng(0).random((count, 5, 4, 3)) < 0.5).astype(np.uint8)
    written = files.convert(save_layers(files / "a.seg.nrrd", layers, [{}] * count, last), "b.nrrd")
    found = masks_of(written)
    assert [int(keys["LabelValue"]) for _, keys in found.values()] == list(range(1, count + 1))
    np.testing.assert_array_equal([mask for mask, _ in found.values()], layers)
    assert nrrd.read_header(str(written))["space origin"].tolist() == [10, 20, 30]


@pytest.mark.parametrize("name", ["b.nii", "b.tif", "b/"])
def test_layers_are_merged_unless_they_overlap(files, name):
    layers = np.stack([VOXELS.T == 1, VOXELS.T == 2, VOXELS.T == 3]).astype(np.uint8)
    keys = [{"Layer": layer, "LabelValue": 1} for layer in range(3)]
    written = files.convert(save_layers(files / "a.seg.nrrd", layers, keys), name)
    np.testing.assert_array_equal(files.read(written).voxels, VOXELS)
    if name != "b/":
        assert names_as_read(files, written) == {1: "part 0", 2: "part 1", 3: "part 2"}
    layers[0, 2, 0, 0] = 1
    save_layers(files / "a.seg.nrrd", layers, keys)
    message = files.refuse("apply", "a.seg.nrrd", "-o", f"other-{name}")
    assert "'part 0' and 'part 1' overlap" in message
    assert "segment=" in message


def test_labels_in_colours_are_no_layers(files):
    colours = np.random.default_rng(0).integers(0, 256, (4, 5, 3), np.uint8)
    Image.fromarray(colours).save(files / "a.png")
    written = files.convert("a.png", "b.png", "labels=true")
    np.testing.assert_array_equal(Image.open(written), colours)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ([{"Layer": 2, "LabelValue": 1}], "layer 2"),
        ([{"Layer": 0, "LabelValue": 1}] * 2, "two segments have the value 1"),
        ([{"Layer": 0, "LabelValue": "one"}], "Segment0_LabelValue"),
    ],
)
def test_segments_that_cannot_be_told_apart_are_in_doubt(files, keys, cause):
    save_layers(files / "a.seg.nrrd", np.ones((2, 5, 4, 3), np.uint8), keys)
    assert cause in files.refuse("apply", "a.seg.nrrd", "-o", "b.nrrd")
    assert not segments(
        nrrd.read_header(str(files.convert("a.seg.nrrd", "b.nrrd", "accept=values")))
    )


@pytest.mark.parametrize("name", ["a.nii", "a.nrrd", "a.zarr", "a.png"])
def test_as_many_names_as_are_read_can_be_written(files, name):
    (files / "t.txt").write_text("".join(f"{n} n{n} 1 2 3 0\n" for n in range(1, 32769)))
    files.convert(save_labels(files / "in.nii", VOXELS[:1]), name, "names=t.txt")
    assert names_as_read(files, name, "segment=32768") == {32768: "n32768"}
