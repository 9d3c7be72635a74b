"""A slide of any size whose every pixel is known, and a network whose answer on it is too."""

import zlib
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import tifffile
from numpy.typing import NDArray
from onnx import helper, numpy_helper

TILE = 240  # as Aperio's, so that patches do not line up with tiles
MICRONS = 0.25
COLOURS = np.array([(244, 243, 245), (226, 148, 190), (88, 52, 140)], np.uint8)

# Centre and radius, as shares of the side. Tissue lies on each border, and in two corners.
DISCS = (
    (0, 0, 0.2),
    (1, 1, 0.25),
    (0.5, 0.45, 0.28),
    (1, 0.2, 0.1),
    (0.2, 1, 0.12),
    (0.1, 0.6, 0.01),
)

FLOW = """
param input
param model
param output
slide  = read path=$input
found  = tissue slide
wanted = dilate found radius=2vox
pieces = patches slide wanted size=256 overlap=16
labels = infer pieces model=$model result=argmax
whole  = stitch labels
write whole path=$output
"""

Indices = NDArray[np.int64]
Pixels = NDArray[np.uint8]


def classes(size: int, xs: Indices, ys: Indices) -> Pixels:
    """Glass is 0, also beyond the slide; stroma is 1, and nuclei are 2."""
    inside = np.zeros((len(ys), len(xs)), bool)
    for x, y, radius in DISCS:
        across, down = (xs - x * size) ** 2, (radius * size) ** 2 - (ys - y * size) ** 2
        if across.min() < down.max():
            inside |= across < down[:, None]
    inside[ys >= size] = inside[:, xs >= size] = False
    if not inside.any():
        return inside.astype(np.uint8)
    columns, rows = (xs // 11) ** 2 % 251, (ys // 13) ** 3 % 241
    nuclei = (columns.astype(np.uint8) ^ rows.astype(np.uint8)[:, None]) < 48
    found: Pixels = inside * (nuclei + np.uint8(1))
    return found


def _tiles(size: int, factor: int) -> Iterator[bytes]:
    steps = np.arange(TILE) * factor + factor // 2
    glass = zlib.compress(np.tile(COLOURS[0], TILE * TILE).tobytes())
    starts = range(0, size // factor * factor, TILE * factor)
    for top in starts:
        for left in starts:
            tile = classes(size, left + steps, top + steps)
            yield zlib.compress(COLOURS.take(tile, axis=0).tobytes(), 1) if tile.any() else glass


def write_slide(path: Path, size: int) -> Path:
    """A lossless Aperio file, each level a quarter of the one before."""
    with tifffile.TiffWriter(path, bigtiff=True) as file:
        for factor in (1, 4, 16):
            file.write(
                _tiles(size, factor),
                shape=(size // factor, size // factor, 3),
                dtype=np.uint8,
                tile=(TILE, TILE),
                photometric="rgb",
                compression="zlib",
                description=f"Aperio layout, generated|AppMag = 40|MPP = {MICRONS}",
                metadata=None,
            )
    return path


def write_model(path: Path) -> Path:
    """Scores the colours by their nearness to the pixel below and to the right.

    It looks past its own pixel, so it is wrong along a patch's edge unless the overlap is cut off.
    """
    colours = COLOURS.astype(np.float32)
    weights = np.zeros((3, 3, 3, 3), np.float32)
    weights[:, :, 2, 2] = 2 * colours
    stored = {"weights": weights, "bias": -(colours**2).sum(axis=1)}
    image, scores = (
        [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, ["n", 3, "y", "x"])]
        for name in ("image", "scores")
    )
    node = helper.make_node("Conv", ["image", *stored], ["scores"], pads=[1] * 4)
    arrays = [numpy_helper.from_array(array, name) for name, array in stored.items()]
    graph = helper.make_graph([node], "nearest colour", image, scores, arrays)
    onnx.save(
        helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8), path
    )
    return path


def wrong_pixels(path: Path, size: int) -> int:
    """In the finest level of the network's stitched answer, as tifffile reads it tile by tile."""
    right = 0
    with tifffile.TiffFile(path) as file:
        page = file.pages.first
        if page.shape != (size, size):
            return size * size
        for tile, (_, _, top, left, _), _ in page.segments(maxworkers=1):
            xs = np.arange(left, min(left + page.tilewidth, size))
            ys = np.arange(top, min(top + page.tilelength, size))
            if tile is not None:
                found = tile[0, : len(ys), : len(xs), 0]
                right += int(np.count_nonzero(found == classes(size, xs + 1, ys + 1)))
    return size * size - right
