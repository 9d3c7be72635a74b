"""Random pipelines, sizes and budgets: in tiles, the results are those of the whole."""

import math
import random

import numpy as np
import pytest

from cli.files import save
from tiling.results import AS_GPU, TWO_DEVICES, assert_same_results, blobs

# Each takes images {i}, {j} and a mask {m}. Images stay float32, so that few kernels are built.
TO_IMAGE = [
    "gaussian {i} sigma={length}",
    "mean {i} radius=1vox",
    "median {i} radius=1vox",
    "sharpen {i} sigma=1vox",
    "gradient-magnitude {i}",
    "grey-dilate {i} radius={length}",
    "math {i} {j} expr=(a+b)/2",
    "mask {i} {m} outside=90",
    "rescale {i} min=0 max=200",
    "invert {i}",
]
TO_MASK = [
    "otsu {i}",
    "threshold {i} lower=100",
    "dilate {m} radius={length}",
    "close {m} radius={length}",
    "fill-holes {m}",
    "fill-holes {m} axis={axis}",
    "largest {m} count=3 connectivity={connectivity}",
    "clear-border {m}",
    "clear-border {m} axis={axis} connectivity={connectivity}",
]
ENDINGS = [
    ("nii", "components {m} connectivity={connectivity} min-size=2"),
    ("nii", "multi-otsu {i}"),
    ("nii.gz", "resample {i} spacing={length}"),
    ("nii", "resample {i} spacing={length} interpolation=cubic"),
    ("nii", "resample {m} spacing={length}"),
    ("nii", "resample {i} turned outside=-1"),
    ("nii", "flip {i} axis={axis}"),
    ("nii", "pad {i} margin=3vox edge={edge}"),
    ("csv", "stats {i} {m} centroid=true box=true percentiles=10,50"),
    ("csv", "histogram {i} {m} bins=20"),
]


def random_lines(rng, source):
    lines = [
        f"i0 = read path={source}",
        "turned = read path=turned.nii",
        "m0 = threshold i0 lower=104",
    ]
    images, masks = ["i0"], ["m0"]

    def fill(template):
        return template.format(
            i=rng.choice(images[-2:]),
            j=rng.choice(images),
            m=rng.choice(masks[-2:]),
            length=rng.choice(["0.8", "1.3", "2"]),
            axis=rng.choice("xyz"),
            connectivity=rng.choice([6, 18, 26]),
            edge=rng.choice(["constant", "nearest", "mirror"]),
        )

    for step in range(1, rng.randint(3, 8)):
        names, templates = rng.choice([(images, TO_IMAGE), (masks, TO_MASK)])
        lines.append(f"n{step} = {fill(rng.choice(templates))}")
        names.append(f"n{step}")
    for index, (extension, template) in enumerate(rng.sample(ENDINGS, 3)):
        lines += [f"e{index} = {fill(template)}", f"write e{index} path=$out/e{index}.{extension}"]
    return [
        *lines,
        fill(f"far = distance {{m}} signed={rng.choice(['true', 'false'])}"),
        "write far path=$out/close.nii",
        f"write {images[-1]} path=$out/image.nii",
        f"write {masks[-1]} path=$out/mask.nii.gz",
    ]


@pytest.mark.parametrize("seed", range(48))
def test_tiles_give_the_results_of_the_whole(run_flow, seed):
    rng = random.Random(seed)
    size = [rng.randint(33, 90), rng.randint(30, 70), rng.randint(40, 80)]
    if seed % 4 == 3:
        size = [rng.randint(200, 500), rng.randint(300, 500), 1]
    source = rng.choice(["in.nii", "in.nii.gz"])
    save(source, blobs(size, seed), np.diag([1, 0.9, 1.4, 1]))
    turn = np.array([[0.8, 0.6, 0, -9], [-0.48, 0.64, 0.6, 5], [0.36, -0.48, 0.8, 3], [0, 0, 0, 1]])
    save("turned.nii", np.zeros([50, 60, 40], np.uint8), turn)
    lines = random_lines(rng, source)

    env = AS_GPU if seed % 3 == 0 else {}
    least = 1 << 20 if "cubic" in "".join(lines) else 0  # its halo is 15 voxels
    budget = f"{math.ceil(max(4 * np.prod(size) * rng.uniform(0.9, 3), least) / 1024)}K"
    flags = rng.choice([["--memory", budget], ["--device-memory", budget]])
    shares = seed % 8 == 0
    run_flow(lines, "whole", *(["--device", "cpu"] if shares else []), env=env)
    if shares:
        flags, env = [*flags, "--device", "all,cpu"], env | TWO_DEVICES
    run_flow(lines, "tiled", *flags, env=env)
    assert_same_results("whole", "tiled", "\n".join([*lines, *flags, str(size)]))
