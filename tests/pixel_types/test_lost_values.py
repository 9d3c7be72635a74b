"""Casts and expressions count the values that they clip, and refuse to merge labels."""

import re

import nibabel
import numpy as np
import pytest

from cli.files import AFFINE, load, save
from tiling.results import AS_GPU, TWO_DEVICES, blobs, tiles_of

SIZE = (53, 47, 61)
SCAN = np.rint((blobs(SIZE) - 100) * 4 + 100).astype(np.int16)
X, Y, Z = np.indices(SIZE)
# Only in the last slices do they pass 255.
ATLAS = (X // 9 + Y // 8 * 6 + Z // 8 * 36).astype(np.int16)
HUGE = np.where(X < 9, 0, 484682470 + (Y > 20)).astype(np.uint32)
TILED = ["--memory", "400K"]


def counts(messages, what="clipped"):
    return [int(count) for count in re.findall(rf"(\d+) values? (?:were|was) {what}", messages)]


def beyond_a_byte(values):
    return int(np.sum((np.rint(values) < 0) | (np.rint(values) > 255)))


def save_as_labels(path, voxels):
    image = nibabel.Nifti1Image(voxels, AFFINE)
    image.header.set_intent("label")
    nibabel.save(image, path)


@pytest.fixture
def apply(voxflow):
    def run(voxels, words, *flags):
        save("in.nii", voxels)
        return voxflow("apply", "in.nii", *words.split(), "-o", "out.nii", *flags)

    return run


@pytest.mark.parametrize(
    ("key", "flags", "env"),
    [("", [], {}), ("device=cpu", [], {}), ("", TILED, {}), ("", [], AS_GPU)],
    ids=["fused", "apart", "tiled", "gpu"],
)
def test_each_node_counts_each_voxel_once(run_flow, key, flags, env):
    save("scan.nii", SCAN)
    lines = [
        "scan = read path=scan.nii",
        f"bytes = cast scan type=uint8 {key}",
        'more = math bytes expr="a * 1.5" type=uint8',
        "soft = gaussian more sigma=2",  # its tiles overlap
        "write soft path=$out/soft.nii",
    ]
    messages = run_flow(lines, "out", *flags, env=env)
    assert flags != TILED or tiles_of("more", messages) > 1
    assert counts(messages) == [beyond_a_byte(SCAN), beyond_a_byte(np.clip(SCAN, 0, 255) * 1.5)]


@pytest.mark.parametrize(("flags", "env"), [([], {}), (["--device", "all,cpu"], TWO_DEVICES)])
def test_frames_get_one_count_however_often_they_are_computed(run_flow, flags, env):
    frames = np.stack([SCAN, SCAN + 50, SCAN - 9], axis=-1)
    save("scan.nii", frames)
    lines = ["scan = read path=scan.nii", "bytes = cast scan type=uint8"]
    lines += ["first = frame bytes index=0", 'change = math bytes first expr="a - b"']
    messages = run_flow([*lines, "write change path=$out/a.nii"], "out", *flags, env=env)
    assert counts(messages) == [beyond_a_byte(frames)]


def test_what_rounds_into_the_range_is_not_clipped(apply):
    values = np.array([-0.5, -0.51, 255.49, 255.5, np.nan, np.inf, 3.3], np.float32)
    assert counts(apply(values.reshape(7, 1, 1), "cast type=uint8").stderr) == [3]


@pytest.mark.parametrize(
    ("voxels", "words", "flags"),
    [
        (ATLAS, "cast type=uint8", []),
        (ATLAS, "cast type=uint8", TILED),
        (ATLAS.astype(np.float32), "cast type=uint8", []),
        (ATLAS, "clamp min=3 cast type=uint8 clamp max=255", []),
        (ATLAS, "clamp min=3 cast type=uint8 clamp max=255", TILED),
        (ATLAS, "math expr=a*200 keep-type=true", []),
        (HUGE, "math expr=a*(a>0)", []),
        (HUGE, "cast type=float32", []),
        (HUGE.astype(np.float64), "cast type=float32", []),
        (ATLAS, "math expr=a*65536+(a>7)", []),
    ],
    ids=lambda value: str(getattr(value, "dtype", value)),
)
def test_merging_labels_is_refused(apply, folder, voxels, words, flags):
    result = apply(voxels, words, *flags)
    assert result.returncode == 1
    assert re.search(r"labels would be (clipped|rounded).* merge.*type=", result.stderr)
    assert not (folder / "out.nii").exists()


@pytest.mark.parametrize(
    ("voxels", "words", "expected"),
    [
        (ATLAS, "clamp max=255 cast type=uint8", np.minimum(ATLAS, 255)),
        (ATLAS, "math expr=where(a==3,2,a) keep-type=true", np.where(ATLAS == 3, 2, ATLAS)),
        (HUGE, "math expr=a>0 type=uint8", HUGE > 0),
        (HUGE, "math expr=a*(a>0) keep-type=true", HUGE),
    ],
    ids=["clamp", "where", "test", "wide"],
)
def test_what_is_spelled_out_or_kept_gets_no_message(apply, voxels, words, expected):
    result = apply(voxels, words)
    assert (result.returncode, result.stderr) == (0, "")
    assert np.array_equal(load("out.nii"), expected)


def test_large_integers_of_a_scan_are_counted_when_rounded(apply):
    values = np.random.default_rng(3).integers(2**25, size=SIZE, dtype=np.uint32)
    expected = [np.sum(values.astype(np.float32) != values.astype(float))]
    for words in ("cast type=float32", "math expr=a*(a>0)"):
        assert counts(apply(values, words).stderr, "rounded") == expected


def test_one_mask_can_be_taken_from_another(apply):
    save_as_labels("other.nii", (Y > 20).astype(np.uint8))
    result = apply((X > 20).astype(np.uint8), "math b=other.nii expr=a-b keep-type=true")
    assert counts(result.stderr) == [np.sum((Y > 20) & (X <= 20))]
    assert np.array_equal(load("out.nii"), (X > 20) & (Y <= 20))


@pytest.mark.parametrize(("expr", "combine"), [("a+b", np.logical_or), ("a-b", np.greater)])
def test_masks_of_255_are_joined_and_taken_away(apply, expr, combine):
    save("other.nii", (Y > 20) * np.uint8(255))
    result = apply((X > 20) * np.uint8(255), f"math b=other.nii expr={expr} type=uint8")
    assert result.returncode == 0
    assert np.array_equal(load("out.nii"), 255 * combine(X > 20, Y > 20))


@pytest.mark.parametrize("flags", [[], TILED], ids=["whole", "tiled"])
@pytest.mark.parametrize(("factor", "stays"), [(Y > 20, True), (SCAN // 8 % 64, False)])
def test_labels_times_a_mask_are_labels_but_not_times_a_scan(succeeds, factor, stays, flags):
    save_as_labels("atlas.nii", ATLAS)
    save("factor.nii", factor.astype(np.uint8))
    words = ["math", "b=factor.nii", "expr=a*b", "keep-type=true", "cast", "type=int32"]
    succeeds("apply", "atlas.nii", *words, "-o", "out.nii", *flags)
    assert np.array_equal(load("out.nii"), ATLAS * factor)
    assert (nibabel.load("out.nii").header.get_intent()[0] == "label") == stays


@pytest.mark.parametrize(
    ("words", "stays"),
    [
        ("expr=where(b>100,a,0) keep-type=true", True),
        ("expr=where(a,b,0) keep-type=true", False),
        ("expr=where(b>100,a,0)", False),
    ],
)
def test_labels_stay_labels_with_their_type(succeeds, words, stays):
    save_as_labels("atlas.nii", ATLAS)
    save("scan.nii", SCAN)
    succeeds("apply", "atlas.nii", "math", "b=scan.nii", *words.split(), "-o", "out.nii")
    assert (nibabel.load("out.nii").header.get_intent()[0] == "label") == stays


def test_nan_is_false(apply):
    values = np.array([np.nan, 0, -2], np.float32).reshape(3, 1, 1)
    apply(values, "math expr=where(a,1,0)+2*(not(a))+4*((a)and(1))")
    assert load("out.nii").ravel().tolist() == [2, 2, 5]


@pytest.mark.parametrize("words", ["window lower=0 upper=9", "rescale"])
def test_a_range_beyond_the_type_is_refused(apply, words):
    assert "uint8 cannot hold" in apply(SCAN, f"{words} max=1000 type=uint8").stderr
