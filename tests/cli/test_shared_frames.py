"""`--device all` shares frames between two devices, and nothing changes but the profile."""

import numpy as np
import pytest
from PIL import Image
from scipy import ndimage

from cli.files import load, save

TWO_DEVICES = {"POCL_DEVICES": "pthread pthread"}
FRAMES = np.random.default_rng(6).integers(0, 256, (150, 40, 50), np.uint8)
OUTPUTS = ("bright.nii", "copy.nii", "levels.csv", "mean.nii", "early.nii", "change.nii")


@pytest.mark.parametrize("schedule", ["own", "gpu"])
def test_two_devices_give_the_bytes_of_one(succeeds, flow, folder, schedule):
    save("series.nii", FRAMES.T[:, :, None])
    pipeline = flow(
        "param out",
        "scan = read path=series.nii",
        "smooth = gaussian scan sigma=1vox",
        "levels = stats smooth",
        "bright = threshold smooth lower=@levels.mean",
        "mean = reduce-frames smooth",
        "early = reduce-frames smooth first=2 last=40",
        "change = math scan mean expr=a-b",
        "copy = cast scan type=int16",
        *(f"write {name[:-4]} path=$out/{name}" for name in OUTPUTS),
    )
    env = TWO_DEVICES | {"VOXFLOW_SCHEDULE": schedule}
    succeeds("run", pipeline, "out=one", "--device", "cpu", env=env)
    profile = succeeds("run", pipeline, "out=two", "--device", "all", "--profile", env=env).stderr
    assert " + " in next(line for line in profile.splitlines() if line.startswith("smooth"))
    for name in OUTPUTS:
        assert (folder / "one" / name).read_bytes() == (folder / "two" / name).read_bytes(), name
    smooth = ndimage.gaussian_filter(FRAMES.astype(float), (0, 1, 1), mode="nearest")
    change = load("two/change.nii")[:, :, 0].T
    np.testing.assert_allclose(change, FRAMES - smooth.mean(0), atol=1e-3)


def test_a_failure_ahead_comes_after_the_frames_before_it(voxflow, folder):
    for number, frame in enumerate(FRAMES[:20]):
        Image.fromarray(frame).save(f"{number}.png")
    (folder / "12.png").write_bytes(b"nothing")
    words = ("%d.png", "cast", "type=int16", "-o", "out/%d.nii", "--device", "all")
    result = voxflow("apply", *words, env=TWO_DEVICES)
    assert result.returncode == 1
    assert "12.png" in result.stderr
    np.testing.assert_array_equal([load(f"out/{n}.nii").T for n in range(12)], FRAMES[:12])
    assert not (folder / "out/12.nii").exists()
