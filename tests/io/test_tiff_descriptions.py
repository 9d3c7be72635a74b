"""What ImageJ's and OME's descriptions make of a TIFF's pages, against tifffile."""

import numpy as np
import pytest
import tifffile

from image_files import noise

PAGES = noise((6, 5, 7), "uint16")


def save_pages(files, description):
    with tifffile.TiffWriter(files / "a.tif") as tiff:
        for number, page in enumerate(PAGES):
            tiff.write(page, description=None if number else description, metadata=None)
    return files / "a.tif"


def ome_xml(planes="", prefix=""):
    pixels = (
        'DimensionOrder="XYCZT" Type="uint16" SizeX="7" SizeY="5" SizeC="2" SizeZ="3" SizeT="1"'
    )
    space = f'xmlns{":" * bool(prefix)}{prefix}="http://www.openmicroscopy.org/Schemas/OME/2016-06"'
    p = prefix and f"{prefix}:"
    inner = f'<{p}Pixels {pixels} PhysicalSizeZ="-2">{planes or f"<{p}TiffData/>"}</{p}Pixels>'
    return f"<{p}OME {space}><{p}Image>{inner}</{p}Image></{p}OME>"


def ome_planes(page_of):
    return "".join(
        f'<TiffData IFD="{page_of(c, z)}" FirstC="{c}" FirstZ="{z}" PlaneCount="1"></TiffData>'
        for c, z in np.ndindex(2, 3)
    )


def test_imagej_and_ome_hyperstacks(files):
    voxels = noise((4, 3, 7, 9, 2), "uint16")
    imagej = {"axes": "TZCYX", "unit": "um", "spacing": 3, "finterval": 0.5}
    stored = np.moveaxis(voxels, -1, 2)
    tifffile.imwrite(files / "imagej.tif", stored, imagej=True, resolution=(2, 4), metadata=imagej)
    ome = {"axes": "CTZYX", "TimeIncrement": 500, "TimeIncrementUnit": "ms"}
    ome |= {"PhysicalSizeX": 0.5, "PhysicalSizeY": 0.25, "PhysicalSizeZ": 3}
    stored = np.moveaxis(voxels, -1, 0)
    tifffile.imwrite(files / "a.ome.tif", stored, photometric="minisblack", metadata=ome)
    for name in ("imagej.tif", "a.ome.tif", files.convert("imagej.tif", "ours.tif")):
        np.testing.assert_array_equal(files.read(name).voxels, voxels)
        info = files.info(name)
        assert info["spacing"] == pytest.approx([0.0005, 0.00025, 0.003])
        assert info["time_step"] == 0.5
    np.testing.assert_array_equal(tifffile.imread(files / "ours.tif"), np.moveaxis(voxels, -1, 2))


@pytest.mark.parametrize(("unit", "mm"), [("millimeter", 1), ("micrometer", 1e-3)])
def test_imagej_units_in_full(files, unit, mm):
    keys = {"resolution": (2, 4), "metadata": {"unit": unit}}
    tifffile.imwrite(files / "a.tif", noise((7, 9), "uint16"), imagej=True, **keys)
    assert files.info("a.tif")["spacing"] == pytest.approx([mm / 2, mm / 4])


@pytest.mark.parametrize(
    ("stored", "intercept", "slope", "read"),
    [("uint16", -32768, 1, "int16"), ("uint8", -10, 0.5, "float32"), ("uint16", 0, 1, "uint16")],
)
def test_an_imagej_calibration_is_applied(files, stored, intercept, slope, read):
    voxels = noise((7, 9), stored)
    line = {"cf": 0, "c0": intercept, "c1": slope}
    tifffile.imwrite(files / "ct.tif", voxels, imagej=True, metadata=line)
    values = files.read("ct.tif").voxels
    np.testing.assert_array_equal(values, intercept + slope * voxels.astype(float))
    assert values.dtype == read


@pytest.mark.parametrize("unit", ["&#197;", "&#x212B;"])
def test_a_unit_that_xml_spells_by_number(files, unit):
    text = f'<OME><Pixels PhysicalSizeX="4" PhysicalSizeXUnit="{unit}">'
    tifffile.imwrite(files / "a.tif", noise((7, 9)), description=text, metadata=None)
    assert files.info("a.tif")["spacing"][0] == pytest.approx(4e-7)


@pytest.mark.parametrize(
    "description",
    [
        "ImageJ=1.51\nchannels=2\nslices=3\norder=zct\nunit=um\nspacing=-2\n",
        ome_xml(prefix="ome"),
        ome_xml(ome_planes(lambda c, z: 2 * z + c)),
        ome_xml(ome_planes(lambda c, z: 3 * c + z)),
    ],
    ids=["order", "prefix", "planes", "shuffled"],
)
def test_pages_are_sorted_as_described(files, description):
    with tifffile.TiffFile(path := save_pages(files, description)) as tiff:
        series = tiff.series[0]
        expected = np.moveaxis(series.asarray(), series.axes.index("C"), -1)
    found = files.read(path)
    np.testing.assert_array_equal(found.voxels, expected)
    assert found.matrix[2, 2] == pytest.approx(0.002)
    assert not files.warnings


def test_an_ome_thumbnail_is_passed_over(files):
    with tifffile.TiffWriter(files / "a.ome.tif") as tiff:
        tiff.write(PAGES, metadata={"axes": "ZYX"})
        tiff.write(PAGES[0, ::2, ::2], subfiletype=1, metadata={"Name": "thumbnail"})
    np.testing.assert_array_equal(files.read("a.ome.tif").voxels, PAGES)


def test_planes_that_share_a_page_are_refused(files):
    path = save_pages(files, ome_xml(ome_planes(lambda c, z: c + z)))
    assert "each plane a page" in files.refuse("info", path)


@pytest.mark.parametrize(
    ("description", "words"),
    [
        ('<OME xmlns="x"><BinaryOnly MetadataFile="a.companion.ome"/></OME>', "another file"),
        ("ImageJ=1.51\nslices=6\nspacing=3\n", "no known unit"),
        ("ImageJ=1.51\nslices=6\nunit=cubit\n", "no known unit"),
    ],
)
def test_a_description_that_cannot_be_followed_gets_a_warning(files, description, words):
    files.info(save_pages(files, description))
    assert words in files.warnings


@pytest.mark.parametrize(
    ("tag", "units", "mm"),
    [
        ("CENTIMETER", {"unit": "um"}, [5, 2.5]),
        ("CENTIMETER", {"unit": "micron"}, [0.5e-3, 0.25e-3]),
        ("NONE", {"unit": "mm", "yunit": "um"}, [0.5, 0.25e-3]),
        ("NONE", {"unit": "\\u00C5"}, [0.5e-7, 0.25e-7]),
        ("NONE", {"unit": "\\u03BCm"}, [0.5e-3, 0.25e-3]),
    ],
)
def test_imagej_units_beside_the_tag(files, tag, units, mm):
    keys = {"resolution": (2, 4), "resolutionunit": tag, "metadata": units}
    tifffile.imwrite(files / "a.tif", PAGES[0], imagej=True, **keys)
    assert files.info("a.tif")["spacing"] == pytest.approx(mm)


def test_components_as_the_samples_of_a_page_as_the_first_release_wrote_them(files):
    voxels = noise((2, 3, 5, 7, 6), "float32")
    text = "ImageJ=1.11a\nslices=3\nframes=2\nunit=cm\nspacing=0.1\nfinterval=2\n"
    layout = {"photometric": "minisblack", "planarconfig": "contig", "metadata": None}
    tifffile.imwrite(files / "a.tif", voxels, description=text, **layout)
    np.testing.assert_array_equal(files.array("a.tif"), voxels, strict=True)
