"""PNG, JPEG, TIFF and folders of them, against Pillow, tifffile and SimpleITK."""

import numpy as np
import pytest
import SimpleITK as sitk
import tifffile
from PIL import Image, ImageOps

from image_files import TYPES, Picture, noise, placement, read_with_itk, write_with_itk

UNPLACED = placement(np.eye(3), (0.5, 0.25, 1), 0)


def assert_reads(files, path, voxels, *keys):
    found = read_with_itk(files.convert(path, "as-read.mha", *keys)).voxels
    np.testing.assert_array_equal(found, voxels, strict=True)


@pytest.mark.parametrize("extension", [".png", ".tif"])
@pytest.mark.parametrize("dtype", ["uint8", "uint16"])
@pytest.mark.parametrize("components", [(), (3,), (4,)])
def test_pixels_and_spacing_through_itk(files, extension, dtype, components):
    picture = Picture(noise((7, 9, *components), dtype), UNPLACED)
    source = write_with_itk(picture, files / f"in{extension}", vector=bool(components))
    assert_reads(files, source, picture.voxels)
    read_with_itk(files.convert(source, f"out{extension}")).assert_equals(picture)
    assert not files.warnings


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
def test_a_palette_gives_colours_or_labels(files, name):
    indices = noise((7, 9), "uint8") % 11
    image = Image.fromarray(indices)
    image.putpalette(noise(33, "uint8").tobytes())
    image.save(files / name)
    assert_reads(files, name, np.asarray(image.convert("RGB")))
    assert_reads(files, name, indices, "labels=true")


def test_png_keeps_labels(files):
    Image.fromarray(noise((7, 9), "uint8")).save(files / "in.png")
    assert not files.info(files.convert("in.png", "out.png"))["labels"]
    assert files.info(files.convert("in.png", "out.png", "labels=true"))["labels"]


@pytest.mark.parametrize(("name", "white"), [("a.png", 255), ("a.tif", 1)])
def test_one_bit(files, name, white):
    bits = noise((7, 13)) > 0
    Image.fromarray(bits).save(files / name)
    assert_reads(files, name, bits * np.uint8(white))


@pytest.mark.parametrize("components", [(), (3,)])
@pytest.mark.parametrize("progressive", [False, True])
def test_jpeg(files, components, progressive):
    pixels = noise((33, 47, *components), "uint8")
    Image.fromarray(pixels).save(files / "in.JPG", progressive=progressive, dpi=(254, 127))
    decoded = np.asarray(Image.open(files / "in.JPG"))
    assert np.abs(files.read("in.JPG").voxels.astype(int) - decoded).max() <= 1
    written = read_with_itk(files.convert("in.JPG", "out.jpeg"))
    assert np.abs(written.voxels.astype(int) - decoded).mean() < 4
    assert np.diag(written.matrix)[:2] == pytest.approx([0.1, 0.2])


@pytest.mark.parametrize("dtype", TYPES)
def test_tiff_stacks_of_every_type(files, dtype):
    voxels = noise((6, 7, 9), dtype)
    tifffile.imwrite(files / "in.tif", voxels, byteorder=">")
    assert_reads(files, "in.tif", voxels)
    written = files.convert("in.tif", "out.tiff")
    np.testing.assert_array_equal(tifffile.imread(written), voxels, strict=True)


@pytest.mark.parametrize(
    "options",
    [
        {"tile": (16, 32)},
        {"rowsperstrip": 4, "compression": "zlib", "predictor": True},
        {"planarconfig": "separate", "tile": (16, 16)},
        {"planarconfig": "separate", "rowsperstrip": 5, "bigtiff": True},
    ],
    ids=str,
)
def test_tiff_layouts(files, options):
    voxels = noise((5, 21, 37, 3), "uint16")
    stored = np.moveaxis(voxels, -1, 1) if "planarconfig" in options else voxels
    tifffile.imwrite(files / "a.tif", stored, photometric="rgb", **options)
    assert_reads(files, "a.tif", voxels)


@pytest.mark.parametrize("compression", ["tiff_lzw", "packbits", "jpeg"])
def test_tiff_compressions(files, compression):
    Image.fromarray(noise((40, 37), "uint8")).save(files / "a.tif", compression=compression)
    assert_reads(files, "a.tif", np.asarray(Image.open(files / "a.tif")))


@pytest.mark.parametrize(("dtype", "offset"), [("uint8", 0), ("uint16", 1000)])
def test_unusual_tiff_palettes_as_in_itk(files, dtype, offset):
    indices = noise((5, 6), "uint8").astype(dtype) + offset
    colours = noise((3, np.iinfo(dtype).max + 1), dtype).astype("uint16")
    tifffile.imwrite(files / "a.tif", indices, photometric="palette", colormap=colours)
    expected = indices if offset else colours.T[indices].astype("uint8")
    assert_reads(files, "a.tif", expected)


def test_a_resolution_without_a_unit_as_in_itk(files):
    Image.new("L", (6, 5)).save(files / "a.tif", resolution=300)
    files.read("a.tif").assert_equals(read_with_itk(files / "a.tif"))


@pytest.mark.parametrize("encoding", ["raw", "gzip"])
@pytest.mark.parametrize("shape", [(2, 300, 290), (5, 100, 163), (3, 1, 1)])
def test_others_read_our_tiff_stack(files, encoding, shape):
    picture = Picture(noise(shape, "float32"), UNPLACED)
    write_with_itk(picture, files / "in.mha")
    files.run("a = read path=in.mha", f"write a path=out.tif encoding={encoding}")
    read_with_itk(files / "out.tif").assert_equals(picture)
    np.testing.assert_array_equal(
        tifffile.imread(files / "out.tif").ravel(), picture.voxels.ravel()
    )


def test_tiff_pages_of_different_sizes(files):
    with tifffile.TiffWriter(files / "a.tif") as tiff:
        tiff.write(noise((8, 8)))
        tiff.write(noise((4, 4)), subfiletype=1)
    assert files.info("a.tif")["size"] == [8, 8]
    tifffile.imwrite(files / "a.tif", noise((5, 5)), append=True)
    assert "pages differ" in files.refuse("info", "a.tif")


@pytest.mark.parametrize(
    ("shape", "dtype", "name", "keys", "advice"),
    [
        ((4, 5), "float32", "out.png", [], "cast type=uint16"),
        ((4, 5), "int16", "out.png", [], "cast type=uint16"),
        ((4, 5), "uint16", "out.jpg", [], "cast type=uint8"),
        ((3, 4, 5), "uint8", "out.png", [], "snapshot"),
        ((2, 1, 4, 5), "uint8", "out.jpg", [], "frame index="),
        ((4, 5), "uint8", "out.jpg", ["labels=true"], ".png"),
    ],
)
def test_what_a_picture_cannot_hold(files, shape, dtype, name, keys, advice):
    write_with_itk(Picture(noise(shape, dtype), UNPLACED), files / "in.mha")
    assert advice in files.refuse("apply", "in.mha", *keys, "-o", name)


@pytest.mark.parametrize("name", ["out.png", "out.jpg", "out.tif"])
def test_a_lost_position_gets_a_warning(files, name):
    files.convert(write_with_itk(Picture(noise((1, 4, 5), "uint8")), files / "in.mha"), name)
    assert "overlay" in files.warnings


def save_slices(files, names, voxels):
    (files / "stack").mkdir(exist_ok=True)
    for name, pixels in zip(names, voxels, strict=False):
        sitk.WriteImage(sitk.GetImageFromArray(pixels), files / "stack" / name)


@pytest.mark.parametrize("pattern", ["{}.png", "t1 z{}_c2.tif", "IMG{:04}.PNG"])
def test_a_folder_of_slices_in_natural_order(files, pattern):
    voxels = noise((12, 4, 5), "uint16")
    save_slices(files, map(pattern.format, range(12)), voxels)
    for stray in ("notes.txt", "._1.png"):
        (files / "stack" / stray).write_text("no picture")
    expected = Picture(voxels, placement(np.eye(3), (0.5, 0.5, 2), 0))
    files.read("stack", "spacing=0.5,0.5,2").assert_equals(expected)
    assert not files.warnings


def test_a_missing_slice_gets_a_warning(files):
    save_slices(files, ["1.png", "2.png", "4.png"], noise((3, 4, 5), "uint8"))
    files.info("stack")
    assert "missing" in files.warnings


@pytest.mark.parametrize(
    "names",
    [("a1", "a2", "b1"), ("z1c1", "z1c2", "z2c1"), ("t1z1", "t2z1", "t2z2"), ("1", "01", "2")],
    ids="-".join,
)
def test_a_folder_of_several_stacks(files, names):
    save_slices(files, (f"{name}.png" for name in names), noise((3, 4, 5), "uint8"))
    assert "one stack" in files.refuse("info", "stack")


def test_slices_of_different_sizes(files):
    save_slices(files, ["1.png", "2.png"], [noise((4, 5), "uint8"), noise((5, 4), "uint8")])
    assert "2.png" in files.refuse("info", "stack")


@pytest.mark.parametrize("orientation", range(2, 9))
def test_the_orientation_of_a_tiff_is_applied_as_by_pillow(files, orientation):
    pixels = noise((4, 5, 3), "uint8")
    tag = (274, "H", 1, orientation)
    tifffile.imwrite(files / "a.tif", pixels, extratags=[tag], resolution=(2, 5), resolutionunit=3)
    stored = Image.fromarray(pixels)
    stored.getexif()[274] = orientation
    np.testing.assert_array_equal(files.read("a.tif").voxels, ImageOps.exif_transpose(stored))
    assert files.info("a.tif")["spacing"] == ([2, 5] if orientation > 4 else [5, 2])


def test_a_folder_has_the_warnings_of_its_first_slice(files):
    (files / "stack").mkdir()
    for name in ("1.tif", "2.tif"):
        tifffile.imwrite(
            files / "stack" / name, noise((4, 5)), imagej=True, metadata={"unit": "ell"}
        )
    files.info("stack")
    assert files.warnings.count("no known unit") == 1
