"""The example of each filter runs, and then compiles nothing for an image of another size."""

import os

import numpy as np
import SimpleITK as sitk

from cli.files import MASK, SCAN, save
from diffusion.scans import save_scan
from networks import models

# These need a fourth axis, which comes only from files.
FRAME_FILTERS = {"delay", "temporal", "frame", "reduce-frames"}

SUFFIXES = {"image": "nii", "table": "csv", "mesh": "stl", "transform": "tfm"}


def save_inputs(folder, repeats):
    folder.mkdir()
    scan = np.tile(SCAN, repeats)
    save(folder / "scan.nii", scan)
    save(folder / "mask.nii", np.tile(MASK, repeats))
    save(folder / "series.nii", np.stack([scan] * 12, axis=-1))
    save_scan(folder / "dwi.nii", np.stack([scan] * 7, axis=-1))
    sitk.WriteImage(sitk.Image(scan.shape, sitk.sitkVectorFloat32, 3), folder / "field.mha")
    sitk.WriteTransform(sitk.Euler3DTransform((0, 0, 0), 0.1, 0.2, 0.3), folder / "affine.tfm")
    (folder / "points.csv").write_text("x,y,z\n0,0,0\n9,0,0\n0,7,0\n0,0,5\n")
    models.segmenter(str(folder / "segmenter.onnx"))
    models.classifier(str(folder / "classifier.onnx"))
    return folder


def pipeline_around(descriptor, output):
    name, example = descriptor["name"], descriptor["example"]
    scan = "series.nii" if name in FRAME_FILTERS else "scan.nii"
    mask = "../small/mask.nii" if name == "convolve" else "mask.nii"  # its weights
    lines = [f"scan = read path={scan}", f"mask = read path={mask}"]
    lines += ["mesh = surface mask", "field = read path=field.mha", "motion = read path=affine.tfm"]
    lines += ["series = read path=series.nii", "head = read path=../head.nii.gz"]
    lines += ["target = transform mesh by=motion", "points = read path=points.csv"]
    lines.append("dwi = read path=dwi.nii")
    lines.append("targets = transform points by=motion")
    if name not in FRAME_FILTERS:
        lines.append("pieces = patches scan size=8")
    if name == "patches":  # each lies on a grid of its own
        lines += [f"each = {example}", "example = stitch each"]
    else:
        lines.append(f"example = {example}")
    if output:
        lines.append(f"write example path={output}")
    return "\n".join(lines) + "\n"


def test_every_example_runs_and_is_compiled_once(succeeds, descriptors, folder, subtests, request):
    small = save_inputs(folder / "small", 1)
    large = save_inputs(folder / "large", (7, 3, 2))
    (folder / "head.nii.gz").symlink_to(request.getfixturevalue("templates") / "ch2.nii.gz")

    def run(descriptor, inputs, **env):
        kinds = [port["kind"].split()[0] for port in descriptor["outputs"]]
        kinds = ["mesh"] if descriptor["name"] == "icp" else kinds  # the kind of its input
        output = f"out/{descriptor['name']}.{SUFFIXES[kinds[0]]}" if kinds else None
        (inputs / "test.flow").write_text(pipeline_around(descriptor, output))
        result = succeeds("run", "test.flow", cwd=inputs, env=env)
        assert not output or (inputs / output).exists()
        # Clang says so if the rewriting for PoCL broke a program, which then compiles slowly.
        assert "generated." not in result.stderr

    for name, descriptor in descriptors.items():
        if "example" not in descriptor:
            continue
        with subtests.test(name):
            if ".onnx" in descriptor["example"]:
                request.getfixturevalue("networks")
            ours, pocls = folder / "programs" / name, folder / "pocl" / name
            run(descriptor, small, VOXFLOW_CACHE_DIR=ours)
            programs = set(ours.glob("*"))
            run(descriptor, large, VOXFLOW_CACHE_DIR=ours, POCL_CACHE_DIR=pocls)
            assert set(ours.glob("*")) == programs
            binaries = b"".join(path.read_bytes() for path in programs)
            for library in pocls.rglob("*.so"):
                is_unpacked = library.read_bytes() in binaries
                assert is_unpacked, f"PoCL compiled {library.stem} for the new size"
                if os.environ.get("VOXFLOW_SCHEDULE") != "gpu":
                    has_body = b"vf_body_of_" in library.read_bytes()
                    assert has_body, f"PoCL compiled {library.stem} three times over"
