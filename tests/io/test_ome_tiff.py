"""OME-TIFF files of several images, channels and levels, and stacks with one page."""

import io

import numpy as np
import pytest
import tifffile
from PIL import Image

from image_files import noise

SIZED = {"PhysicalSizeX": 0.5, "PhysicalSizeY": 0.5}


def save_slide(path, stored, axes, metadata=SIZED, **options):
    """Gives its levels, indexed [y, x, component]."""
    index = tuple(slice(None, None, 2 if axis in "YX" else 1) for axis in axes)
    options |= {"tile": (32, 48), "photometric": "rgb" if "S" in axes else "minisblack"}
    with tifffile.TiffWriter(path) as tiff:
        tiff.write(stored, subifds=1, metadata={"axes": axes, **metadata}, **options)
        tiff.write(stored[index], subfiletype=1, **options)
        label = noise((18, 25, 3), "uint8")
        tiff.write(label, tile=(16, 16), photometric="rgb", metadata={"Name": "label"})
    return [
        np.moveaxis(level, axes.index(axes.strip("YX")), -1) for level in (stored, stored[index])
    ]


@pytest.mark.parametrize(
    ("axes", "shape", "dtype", "options"),
    [
        ("YXS", (70, 100, 3), "uint8", {}),
        ("SYX", (3, 70, 100), "uint8", {"planarconfig": "separate"}),
        ("CYX", (4, 70, 100), "uint8", {}),
        ("CYX", (2, 70, 100), "uint16", {"compression": "zlib"}),
    ],
)
def test_the_levels_of_a_slide_with_a_label(files, axes, shape, dtype, options):
    levels = save_slide(files / "a.ome.tif", noise(shape, dtype), axes, **options)
    info = files.info("a.ome.tif")
    assert not files.warnings
    assert [level["spacing"][0] for level in info["levels"]] == [0.0005, 0.001]
    for number, expected in enumerate(levels):
        found = files.array("a.ome.tif", f"level={number}")
        np.testing.assert_array_equal(found, expected, strict=True)
    np.testing.assert_array_equal(files.array("a.ome.tif", "image=2"), noise((18, 25, 3), "u1"))


@pytest.mark.parametrize("options", [{}, {"resolution": (72, 72)}])
def test_a_slide_without_a_pixel_size_says_so(files, options):
    save_slide(files / "a.ome.tif", noise((70, 100, 3), "uint8"), "YXS", {}, **options)
    files.info("a.ome.tif")
    assert "no pixel size" in files.warnings
    files.info("a.ome.tif", "spacing=0.0005")
    assert not files.warnings


def test_several_images(files):
    first, second = noise((5, 6, 7), "uint16"), noise((2, 8, 9), "float32")
    with tifffile.TiffWriter(files / "a.ome.tif") as tiff:
        tiff.write(first, metadata={"axes": "ZYX", "Name": "Doe"})
        tiff.write(second, metadata={"axes": "TYX", **SIZED})
    np.testing.assert_array_equal(files.read("a.ome.tif").voxels, first)
    assert "image=" in files.warnings
    np.testing.assert_array_equal(files.read("a.ome.tif", "image=2").voxels[:, 0], second)
    assert not files.warnings
    assert files.info("a.ome.tif", "image=2")["spacing"][0] == 0.0005
    shown = files.succeed("info", "a.ome.tif")
    assert "9x8x1x2" in shown
    assert "Doe" not in shown
    assert "from 1 to 2" in files.refuse("info", "a.ome.tif", "image=3")


def test_planes_in_another_file_are_refused(files):
    planes = "".join(
        f'<TiffData FirstZ="{z}" IFD="{z}"><UUID FileName="{z}.tif">urn:uuid:{z}</UUID></TiffData>'
        for z in range(2)
    )
    text = f'<OME UUID="urn:uuid:0"><Pixels SizeZ="2" SizeT="2">{planes}</Pixels></OME>'
    pages = noise((4, 6, 7))
    tifffile.imwrite(files / "a.tif", pages, description=text, metadata=None, photometric=1)
    assert "does not give each plane a page" in files.refuse("info", "a.tif")


def encode(tile):
    stream = io.BytesIO()
    Image.fromarray(tile).save(stream, "JPEG2000")
    return stream.getvalue()


@pytest.mark.parametrize("padded", [False, True])
@pytest.mark.parametrize(
    ("code", "shape", "dtype"), [(34712, (40, 50, 3), "uint8"), (33003, (40, 50), "uint16")]
)
def test_jpeg_2000_tiles(files, refusal, padded, code, shape, dtype):
    pixels = noise(shape, dtype)
    whole = np.pad(pixels, [(0, 24), (0, 14), (0, 0)][: len(shape)]) if padded else pixels
    tiles = [encode(whole[y : y + 32, x : x + 32]) for y in (0, 32) for x in (0, 32)]
    # Without a codec of its own, tifffile takes finished tiles only as those of another.
    options = {"shape": shape, "dtype": dtype, "tile": (32, 32), "compression": "zlib"}
    tifffile.imwrite(files / "a.ome.tif", iter(tiles), **options)
    with tifffile.TiffFile(files / "a.ome.tif", mode="r+") as tiff:
        tiff.pages[0].tags["Compression"].overwrite(code)
    np.testing.assert_array_equal(files.array("a.ome.tif"), pixels, strict=True)
    content = (files / "a.ome.tif").read_bytes()
    assert "JPEG 2000" in refusal("a.ome.tif", content.replace(b"\xff\x4f\xff\x51", bytes(4)))


@pytest.mark.parametrize("imagej", [False, True])
@pytest.mark.parametrize("axes", ["ZYX", "TZCYX"])
def test_a_stack_with_one_page_for_all_planes(files, refusal, imagej, axes):
    stored = noise((2, 3, 5, 6, 7)[-len(axes) :], "uint16")
    options = {"imagej": imagej, "metadata": {"axes": axes}, "byteorder": ">"}
    tifffile.imwrite(files / "a.tif", stored, truncate=True, **options)
    expected = np.moveaxis(stored, 2, -1) if "C" in axes else stored
    np.testing.assert_array_equal(files.read("a.tif").voxels, expected)
    assert "truncated" in refusal("a.tif", (files / "a.tif").read_bytes()[:-9])
