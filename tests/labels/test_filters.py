"""Names stay with their structures through filters, or are dropped."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import SimpleITK as sitk

import voxflow as vf
from checkout import CHECKOUT
from labels.organs import BOXES, LABELS, SHAPE, names, organs, voxels, with_tumour

# A filter that gives images is in exactly one of these. To keep or remap, set `label_set` in its
# descriptor; each line that keeps is run on `labels`, and on `layers` unless it needs a scalar.
KEEPS = {
    "cast": "cast $in type=int16",
    "contour": "contour $in",
    "crop": "crop $in scan",
    "delay": "delay $in",
    "flip": "flip $in axis=x",
    "frame": "frame $in",
    "grey-close": "grey-close $in radius=1",
    "grey-dilate": "grey-dilate $in radius=1",
    "grey-erode": "grey-erode $in radius=1",
    "grey-open": "grey-open $in radius=1",
    "level": "level $in",
    "mask": "mask $in scan",
    "median": "median $in radius=1",
    "pad": "pad $in before=2",
    "patches": "patches $in size=8",
    "permute": "permute $in order=z,y,x",
    "place": "place $in scan",
    "project": "project $in",
    "reduce-frames": "reduce-frames $in method=max",
    "register": "register $in labels",
    "reorient": "reorient $in to=RAS",
    "require": "require $in min=0",
    "resample": "resample $in spacing=0.7",
    "scan-convert": "scan-convert $in angle=60 depth=5,20",
    "slice": "slice $in",
    "stitch": "stitch pieces",
    "temporal": "temporal $in method=max frames=2",
    "transform": "transform $in path=shift.tfm",
    "warp": "warp $in field",
}
SCALAR = {"contour", "register", "require"}
REMAPS = {"clamp", "merge", "relabel", "split", "watershed"}
REMAPS |= {"close", "components", "dilate", "erode", "fill-holes", "largest", "open"}
REMAPS |= {"interpolate-slices", "margin", "smooth-labels"}
REMAPS |= {"drop-labels", "merge-labels", "pick-labels", "rename-labels"}
DROPS = """
    argmax bilateral block-matching canny clahe clear-border colormap colour
    convolve curvature-diffusion distance gaussian gradient
    gradient-magnitude grey histogram-matching hysteresis infer invert laplacian-of-gaussian
    level-set log-compress math mean mesh-to-mask motion-correct
    multi-otsu non-local-means normalize otsu
    n4 read region-grow render rescale sharpen skeleton snapshot threshold tissue top-hat
    dvh gamma
    fit-tensor vector-median vesselness window jacobian to-field
"""


def run(lines, labels, **options):
    Path("test.flow").write_text(
        "param labels\nparam scan\nparam field\nlabels = read path=$labels\n"
        "scan = read path=$scan\nfield = read path=$field\n" + lines.replace("$in", "labels")
    )
    field = vf.Image(np.ones((*SHAPE, 3), np.float32), vector=True)
    inputs = {"labels": labels, "scan": vf.Image(np.ones(SHAPE, np.uint8)), "field": field}
    return vf.run("test.flow", **inputs, **options)["out"]


def test_every_filter_has_decided(succeeds):
    rules = {
        entry["name"]: entry["label_set"]
        for entry in json.loads(succeeds("filters", "--json").stdout)
        if entry["inputs"] and any("image" in port["kind"] for port in entry["outputs"])
    }
    lists = {"keeps": KEEPS, "remaps": REMAPS, "drops": DROPS.split()}
    assert rules == {name: rule for rule, listed in lists.items() for name in listed}


@pytest.mark.parametrize("name", KEEPS)
def test_filters_that_move_voxels_keep_names_and_layers(name):
    sitk.WriteTransform(sitk.TranslationTransform(3, (1.3, 0, 0)), "shift.tfm")
    lines = f"pieces = patches labels size=8\nout = {KEEPS[name]}"
    result = run(lines, organs())
    assert result.label_set == LABELS
    first = vf.frame(result)
    assert set(np.unique(first)) <= {0, *LABELS}
    if name in SCALAR:
        with pytest.raises(vf.Error, match="`read segment=`, or one layer with `split`"):
            run(lines, with_tumour())
    else:
        layered = vf.frame(run(lines, with_tumour()))
        assert layered.label_set == with_tumour().label_set
        assert np.array_equal(np.asarray(layered)[..., 0], first)


@pytest.mark.parametrize(
    "line",
    [
        "threshold $in lower=1",
        "math $in expr=a+3 keep-type=true",
        "components $in labels=joined",
        "clear-border $in",
        "invert $in",
        "mask scan $in",
        "argmax $in",
        "grey $in",
    ],
)
def test_other_filters_drop_names_and_refuse_layers(line):
    assert run(f"out = {line}", organs()).label_set is None
    with pytest.raises(vf.Error, match="`read segment=`, or one layer with `split`"):
        run(f"out = {line}", with_tumour())


def test_blending_drops_names():
    assert vf.resample(organs(), spacing=0.7, interpolation="linear").label_set is None
    assert vf.project(organs(), method="sum").label_set is None


@pytest.mark.parametrize(
    ("middle", "expected"),
    [
        ("mask $in scan", [2, 5, 9]),
        ("clamp $in max=5", [2]),
        ("math $in expr=a+3 keep-type=true", None),
        ("mask scan $in", None),
    ],
)
@pytest.mark.parametrize("options", [{}, {"device_memory": "6K"}], ids=["whole", "tiles"])
def test_a_fused_chain_follows_each_of_its_filters(middle, expected, options):
    lines = f"middle = {middle}\nwide = cast middle type=int16\nout = flip wide axis=x"
    assert run(lines, organs(), **options).label_set == (
        expected and {value: LABELS[value] for value in expected}
    )


def test_a_fused_chain_refuses_layers_that_a_later_filter_cannot_take():
    with pytest.raises(vf.Error, match="of threshold has overlapping segments in 2 layers"):
        run("wide = cast $in type=int16\nout = threshold wide lower=1", with_tumour())


def test_a_mask_of_several_components_makes_no_layers():
    assert (
        vf.mask(organs(), vf.Image(np.ones((*SHAPE, 2), np.uint8), vector=True)).label_set is None
    )


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({}, {1: 5, 2: 2, 3: 9}),
        ({"min_size": 100}, {1: 5, 2: 2}),
        ({"from_": (2, 5), "to": (5, 2)}, {2: 5, 5: 2, 9: 9, 12: 12}),
        ({"from_": 2, "to": 0}, {5: 5, 9: 9, 12: 12}),
        ({"from_": (2, 9), "to": 7}, {5: 5, 12: 12}),
        ({"from_": 2, "to": 5}, {9: 9, 12: 12}),
        ({"from_": 2, "to": 12}, {5: 5, 9: 9, 12: 2}),
    ],
)
def test_names_follow_relabel(keys, expected):
    labels = LABELS | {12: vf.Label("brain")}  # it has no voxels
    result = vf.relabel(vf.Image(voxels(), label_set=labels), **keys)
    assert result.label_set == {new: labels[old] for new, old in expected.items()}
    for new, old in expected.items():
        assert np.array_equal(np.asarray(result) == new, voxels() == old)


def test_watershed_takes_the_names_of_its_markers():
    heights = vf.Image(voxels(), label_set={2: "wrong"})
    assert vf.watershed(heights, organs()).label_set == LABELS


def test_split_and_merge_move_layers():
    tumour, rest = (vf.split(with_tumour(), component=layer) for layer in (1, 0))
    assert (tumour.label_set, rest.label_set) == ({1: vf.Label("tumour", (250, 250, 0))}, LABELS)
    assert vf.merge(rest, tumour).label_set == with_tumour().label_set
    assert vf.merge(rest, rest).label_set is None
    with pytest.raises(vf.Error, match="`relabel` changes values"):
        vf.merge(with_tumour(), rest)


def test_frames_that_name_their_labels_differently_are_not_mixed_under_one_name():
    sets = [{2: "spleen"}, {2: "liver"}, {2: "liver"}]
    frames = vf.Image([voxels({2: BOXES[2]})] * 3, time_step=1, label_set=sets)
    assert vf.reduce_frames(frames, method="max").label_set == {}
    latest, later = vf.temporal(frames, method="max", frames=2), vf.delay(frames)
    assert [names(vf.frame(latest, index=i)) for i in range(3)] == [sets[0], {}, sets[2]]
    assert [names(vf.frame(later, index=i)) for i in range(3)] == [sets[0], sets[0], sets[1]]
    lines = "pieces = patches $in size=8\nsized = relabel pieces\nout = stitch sized"
    assert run(lines, organs()).label_set == {}


PLUGIN_USE = """
import numpy, voxflow as vf
vf.load_plugin("./renumber.so")
labels = vf.Image(numpy.full((2, 2), 3, "u1"), label_set={3: "liver"})
for name in ("same", "next", "careless"):
    result = getattr(vf, name)(labels)
    print(numpy.asarray(result)[0, 0], result.label_set and list(result.label_set))
"""


def test_plugins_keep_remap_or_drop(program):
    flags = [f"-I{CHECKOUT}/core/include", f"-L{program.parent}", "-lvoxflow"]
    source = Path(__file__).with_name("renumber.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, *flags, "-o", "renumber.so"], check=True)
    env = os.environ | {"PYTHONPATH": str(Path(vf.__file__).parents[1])}
    printed = subprocess.check_output([sys.executable, "-c", PLUGIN_USE], env=env, text=True)
    assert printed == "3 [3]\n4 [4]\n4 None\n"
