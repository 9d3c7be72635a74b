"""Slides as other programs write them, and running voxflow on them."""

import json
from pathlib import Path

import numpy as np
import SimpleITK as sitk
import tifffile

APERIO = "Aperio Image Library|AppMag = 40|MPP = 0.25|Filename = Doe-Jane|User = smith"


class Program:
    def __init__(self, voxflow):
        self.voxflow = voxflow

    def __call__(self, *args, status=0, **options):
        done = self.voxflow(*args, **options)
        assert done.returncode == status, done.stderr
        return done

    def flow(self, *lines, flags=(), **options):
        """Returns the messages."""
        Path("test.flow").write_text("\n".join(lines), encoding="utf-8")
        return self("run", "test.flow", *flags, **options).stderr

    def info(self, path, *keys):
        return json.loads(self("info", path, *keys, "--json").stdout)

    def image(self, *words):
        """The result of `apply`, as SimpleITK reads it."""
        self("apply", *words, "-o", "applied.mha")
        return sitk.ReadImage("applied.mha")

    def pixels(self, *words):
        return sitk.GetArrayFromImage(self.image(*words))


def load(path):
    return sitk.GetArrayFromImage(sitk.ReadImage(path))


def noise(*shape, dtype="uint8"):
    return np.random.default_rng(shape).integers(0, 256, shape).astype(dtype)


def blocks(pixels, factor):
    """The mean over each square, or over as much of it as there is."""
    starts = [np.arange(0, size, factor) for size in pixels.shape[:2]]

    def sums(values):
        return np.add.reduceat(np.add.reduceat(values, starts[0], 0), starts[1], 1)

    return sums(pixels.astype(np.float64)) / sums(np.ones(pixels.shape))


def write_levels(path, levels, description=APERIO, tile=(48, 48), below=False, **options):
    """`below` makes the coarser levels sub-directories of the first."""
    options = {"compression": "zlib", "metadata": None} | options
    with tifffile.TiffWriter(path) as file:
        for index, pixels in enumerate(levels):
            file.write(
                pixels,
                tile=tile,
                description=description,
                subfiletype=int(index > 0),
                subifds=len(levels) - 1 if below and index == 0 else None,
                photometric="rgb" if pixels.ndim == 3 else "minisblack",
                **options,
            )
    return path
