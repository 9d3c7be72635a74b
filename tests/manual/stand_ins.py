"""Small files for the names that the manual's examples use."""

import re

import h5py
import nibabel
import numpy as np
import SimpleITK as sitk
import tifffile
from onnx import helper

import dicom_tools
import structure_tools
import zarr_tools
from checkout import CHECKOUT
from cli.videos import save_video
from diffusion.scans import B_VALUES, GRADIENTS
from dose.plans import save_dose
from fpl.files import block, export
from networks import models
from slides.tools import blocks, noise, write_levels

SPACING = 3
RADIUS = np.linalg.norm(np.mgrid[-1:1:46j, -1:1:54j, -1:1:50j], axis=0)
MASK = (RADIUS < 0.6).astype(np.uint8)
# A brain with a ventricle, in its scalp. It is uint8, like the real scan of other tests, whose
# kernels then serve.
HEAD = 100 * (MASK & (RADIUS > 0.15) | (abs(RADIUS - 0.85) < 0.06)) + noise(*MASK.shape) // 16

WITH_VARIABLES = (
    block("slide", "WholeSlideImageImporter", filename="@@wsi@@")
    + block("tissue", "TissueSegmentation", "slide", threshold="@@threshold=85@@")
    + export("tissue", "@@out=results@@/tissue.mhd")
)
WITH_DATA = 'PipelineInputData WSI "A slide"\nPipelineOutputData found tissue 0\n' + block(
    "tissue", "TissueSegmentation", "WSI"
)


def image(voxels, vector=False):
    def make(path):
        made = sitk.GetImageFromArray(voxels, isVector=vector)
        made.SetSpacing([SPACING] * 3 + [1] * (made.GetDimension() - 3))
        sitk.WriteImage(made, path)

    return make


def landmarks(shift):
    points = 40 * np.eye(4, 3) + shift
    return lambda path: np.savetxt(path, points, delimiter=",", header="x,y,z")


def several(make, *names):
    def make_all(folder):
        folder.mkdir(exist_ok=True)
        for name in names:
            make(folder / name)

    return make_all


def series(**attributes):
    heights = SPACING * np.arange(len(HEAD))
    attributes |= {"SeriesNumber": 3, "PixelSpacing": [SPACING] * 2}
    return lambda folder: dicom_tools.save(folder, dicom_tools.stack(HEAD, heights, **attributes))


def planned(folder):
    scan = structure_tools.Scan(folder, HEAD.shape, spacing=[SPACING] * 3)
    rois = {
        name: [scan.circle((25, 27, z), radius) for z in range(15, 30)]
        for name, radius in (("Body", 20), ("Heart", 6))
    }
    structure_tools.save(folder / "rtstruct.dcm", structure_tools.structure_set(scan, rois))


def dose(gain):
    return lambda path: save_dose(path, gain * np.exp(-4 * RADIUS**2), spacing=[SPACING] * 3)


def pet(folder):
    tracer = dicom_tools.item(
        RadionuclideTotalDose=3e8, RadionuclideHalfLife=6586.2, RadiopharmaceuticalStartTime="0900"
    )
    series(
        modality="PT",
        Units="BQML",
        DecayCorrection="ADMIN",
        PatientWeight=70,
        RadiopharmaceuticalInformationSequence=[tracer],
    )(folder)


def diffusion(folder):
    slices = []
    for b_value, gradient in zip(B_VALUES, GRADIENTS, strict=True):
        slices += dicom_tools.stack(
            HEAD[20:24] // (2 if b_value else 1),
            range(4),
            modality="MR",
            DiffusionBValue=float(b_value),
            DiffusionGradientOrientation=gradient.tolist(),
        )
    for number, dataset in enumerate(slices, 1):
        dataset.InstanceNumber = number
    dicom_tools.save(folder, slices)


def cine(path):
    loop = dicom_tools.image(HEAD, None, modality="US", NumberOfFrames=len(HEAD), FrameTime=40)
    loop.save_as(path, enforce_file_format=True)


def sector(path):
    with h5py.File(path, "w") as file:
        file["b_data/scan/azimuth_axis"] = np.linspace(-0.5, 0.5, 16)
        file["b_data/scan/depth_axis"] = np.linspace(0, 0.1, 48)
        file["b_data/data"] = noise(3, 16 * 48, dtype="float32")


def pyramid(path):
    steps = (1, 2, 4)
    levels = [(HEAD[::n, ::n, ::n], zarr_tools.transformations([SPACING * n] * 3)) for n in steps]
    axes = zarr_tools.axes("zyx")
    zarr_tools.write_ngff(path, levels, axes)
    return levels, axes


def pyramid_with_labels(path):
    levels, axes = pyramid(path)
    zarr_tools.write_ngff(path / "labels/nuclei", levels[:1], axes, extra={"image-label": {}})


def slide(path):
    pixels = np.full((640, 768, 3), 250, np.uint8)
    pixels[128:512, 192:640] = noise(384, 448, 3) // 2
    write_levels(path, [pixels, blocks(pixels, 4).round().astype(np.uint8)])


def wells(path):
    with tifffile.TiffWriter(path) as tiff:
        for voxels in (HEAD, MASK):
            tiff.write(voxels, metadata={"axes": "ZYX"})


def bright_is_brain(path):
    weights = {"w": np.float32([-1, 1]).reshape(2, 1, 1, 1, 1), "b": np.float32([0.5, -0.5])}
    nodes = [helper.make_node("Conv", ["in", "w", "b"], ["out"])]
    image, scores = (("f4", ("n", channels, "z", "y", "x")) for channels in (1, 2))
    models.save_model(path, nodes, {"in": image}, {"out": scores}, weights)


def real_head(path):
    head = sitk.ReadImage("/usr/share/mricron/templates/ch2.nii.gz")
    sitk.WriteImage(sitk.BinShrink(head, [2] * 3), path)


def raw(path):
    with path.open("wb") as file:
        file.truncate(512 * 512 * 100 * 2)


SCAN, PICTURE = image(HEAD), image(HEAD[len(HEAD) // 2])
MAKERS = {
    **dict.fromkeys(("scan.nii", "scan.nii.gz", "scan.nrrd", "head.nii.gz", "t1.nii.gz"), SCAN),
    **dict.fromkeys(("before.nii", "after.nii", "huge.nii.gz"), SCAN),
    **dict.fromkeys(("scan/", "study/", "dicom_folder/"), series()),
    **dict.fromkeys(("net.onnx", "organs.onnx"), models.segmenter),
    "subject.nii.gz": real_head,
    "meshnet.onnx": bright_is_brain,
    "huge.ome.zarr": pyramid,
    "cells.ome.zarr": pyramid_with_labels,
    "mask.nii.gz": image(MASK),
    "series.nii.gz": image(np.stack([HEAD] * 6)),
    "iq.nrrd": image(noise(3, 1, 48, 16, 2, dtype="float32"), vector=True),
    "affine.tfm": lambda path: sitk.WriteTransform(sitk.TranslationTransform(3, (1, 2, 3)), path),
    "on_scan.csv": landmarks(0),
    "on_patient.csv": landmarks(25),
    "aseg.mgz": lambda path: nibabel.save(nibabel.MGHImage(MASK, np.eye(4)), path),
    "wells.ome.tif": wells,
    "xray.png": PICTURE,
    "scans/": several(SCAN, "a.nii.gz", "b.nii.gz"),
    "slices/": several(PICTURE, "s1.png", "s2.png"),
    "us/": several(PICTURE, "frame_0000.png", "frame_0001.png"),
    "planning/": planned,
    "dose.dcm": dose(60),
    "recomputed.dcm": dose(61),
    "pet/": pet,
    "dwi/": diffusion,
    "cine.dcm": cine,
    "heart.uff": sector,
    "ct.raw": raw,
    "clip.mp4": lambda path: save_video(path, noise(3, 32, 32, 3), "libx264", "yuv420p"),
    "slide.svs": slide,
    "slides/": several(slide, "a.svs"),
    "finding.onnx": lambda path: models.classifier(path, ("n", 1, 16, 16)),
    "nuclei.onnx": lambda path: models.segmenter(path, ("n", 3, "y", "x")),
    "nuclei.fpl": lambda path: path.write_text(WITH_VARIABLES),
    "tissue.fpl": lambda path: path.write_text(WITH_DATA),
    "lungs.flow": lambda path: path.symlink_to(CHECKOUT / "pipelines/lung_mask.flow"),
}


def make_those_named(code, folder):
    for name, make in MAKERS.items():
        if re.search(rf"(?<![\w./-]){re.escape(name)}(?!\.gz)", code):
            make(folder / name)
