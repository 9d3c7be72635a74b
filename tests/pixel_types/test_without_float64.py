"""A device without float64 takes a CT, which is read as int32, and refuses what it would round."""

from itertools import chain

import numpy as np
import pytest
from scipy import ndimage

from cli.files import load, rows, save
from tiling.results import AS_GPU, blobs
from tiling.test_examples import example_lines, save_inputs

SIZE = (21, 18, 15)
CT = np.rint((blobs(SIZE) - 100) * 25).astype(np.int32)
MASK = (CT > 200).astype(np.uint8)
READ = ["scan = read path=scan.nii", "mask = read path=mask.nii"]


@pytest.fixture
def lacking(program):
    save("scan.nii", CT)
    save("mask.nii", MASK)
    return {"LD_PRELOAD": program.parent / "tests/no_float64.so"}


def test_every_example_takes_a_ct(voxflow, run_flow, lacking):
    save_inputs(SIZE, np.eye(4))
    save("scan.nii", CT, np.eye(4))
    # n4 is for magnitudes, and refuses a CT on any device.
    by_node = example_lines(voxflow)
    examples = chain.from_iterable(by_node[node] for node in by_node if not node.endswith("_n4"))
    others = ["kernel = read path=kernel.nii", "skin = surface scan level=40"]
    others += ["write skin path=$out/skin.stl"]
    assert "error" not in run_flow([*READ, *others, *examples], "out", env=lacking)


@pytest.mark.parametrize("schedule", [{}, AS_GPU], ids=["cpu", "gpu"])
def test_results_on_a_ct_are_right(run_flow, folder, lacking, schedule):
    images = {
        "shown": ("window scan lower=0 upper=100", np.clip(CT / 100, 0, 1)),
        "cubed": ('math scan expr="a * a * a"', CT.astype(float) ** 3),
        "moved": ('math scan expr="a * 100 + 7" keep-type=true', CT * 100 + 7),
        "mean": ("project scan axis=z method=mean", CT.mean(axis=2)),
    }
    lines = ["fine = resample scan spacing=0.5,1.5,2", "numbers = stats scan mask"]
    lines += [f"{name} = {line}" for name, (line, _) in images.items()]
    lines += [f"write {name} path=$out/{name}.nii" for name in [*images, "fine"]]
    run_flow([*READ, *lines, "write numbers path=$out/numbers.csv"], "out", env=lacking | schedule)

    for name, (_, expected) in images.items():
        np.testing.assert_allclose(load(f"out/{name}.nii").squeeze(), expected, 2e-7, 0, True, name)
    fine = load("out/fine.nii")
    places = np.mgrid[: fine.shape[0], : SIZE[1], : SIZE[2]].astype(float)
    places[0] = places[0] / 2 - 0.25
    expected = ndimage.map_coordinates(CT.astype(float), places, order=1, mode="nearest")
    assert fine.dtype == np.int32
    assert np.array_equal(fine, np.rint(expected))
    (row,) = rows(folder / "out/numbers.csv")
    assert row["sum"] == CT[MASK > 0].sum()
    assert row["std"] == pytest.approx(CT[MASK > 0].std(ddof=1), rel=1e-6)


def test_sums_are_exact_up_to_the_limit(run_flow, folder, lacking):
    wide = np.random.default_rng(2).integers(1 - 2**24, 2**24, SIZE, np.int32)
    save("scan.nii", wide)
    run_flow([*READ, "n = stats scan mask", "write n path=$out/n.csv"], "out", env=lacking)
    assert rows(folder / "out/n.csv")[0]["sum"] == wide[MASK > 0].sum()


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("window lower=484682470 upper=484682480", 484682470),
        ("resample spacing=0.5 interpolation=linear", 484682470),
        ("math expr=a+7 keep-type=true", 484682470),
        ("math expr=a*100+7 keep-type=true", 200000),
        ("cast type=float64", 0),
    ],
)
def test_what_needs_float64_is_refused(voxflow, folder, lacking, words, start):
    save("scan.nii", CT + start)
    result = voxflow("apply", "scan.nii", *words.split(), "-o", "out.nii", env=lacking)
    assert result.returncode != 0
    assert "need float64" in result.stderr
    assert "device=fp64" in result.stderr
    assert not (folder / "out.nii").exists()
