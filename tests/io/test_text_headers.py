"""NRRD and MetaImage headers as the formats allow them and as people type them."""

import gzip
import zlib

import numpy as np
import pytest

from image_files import Picture, noise, placement, read_with_itk

VOXELS = noise((3, 4, 5))
PLAIN = Picture(VOXELS, placement(np.eye(3), (0.5, 2, 3), (1, -2, 3.5)))

NRRD = {
    "type": "short",
    "dimension": "3",
    "space": "left-posterior-superior",
    "sizes": "5 4 3",
    "space directions": "(0.5,0,0) (0,2,0) (0,0,3)",
    "space origin": "(1,-2,3.5)",
    "endian": "little",
    "encoding": "raw",
}
META = {
    "NDims": "3",
    "DimSize": "5 4 3",
    "ElementSpacing": "0.5 2 3",
    "Offset": "1 -2 3.5",
    "ElementType": "MET_SHORT",
}
NO_SPACE = {"space": None, "space directions": None, "space origin": None}


def nrrd_text(changes):
    fields = (f"{name}: {value}\n" for name, value in (NRRD | changes).items() if value)
    return "NRRD0005\n" + "".join(fields)


def meta_text(changes, data_file="LOCAL"):
    fields = META | changes | {"ElementDataFile": data_file}
    return "".join(f"{name} = {value}\n" for name, value in fields.items() if value)


def save_nrrd(files, changes, data=None):
    data = VOXELS.tobytes() if data is None else data
    (files / "a.nrrd").write_bytes(f"{nrrd_text(changes)}\n".encode() + data)
    return files / "a.nrrd"


def save_meta(files, changes, data=None):
    data = VOXELS.tobytes() if data is None else data
    (files / "a.mha").write_bytes(meta_text(changes).encode() + data)
    return files / "a.mha"


def as_text(voxels):
    return " ".join(map(str, voxels.ravel())).encode()


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", " \t\n"),
        lambda text: text.replace(": ", " :\t ").replace(" = ", "=").replace(",", " , "),
        lambda text: text.replace("5 4 3", "5\t4   3").replace("\n", "\n  "),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: text.rstrip(),
        lambda text: text.replace(": ", "\u00a0: ").replace(" = ", "\u00a0= "),
    ],
    ids=[
        "crlf",
        "bom",
        "trailing",
        "separators",
        "indented",
        "empty-lines",
        "no-last-newline",
        "nbsp",
    ],
)
def test_headers_as_people_save_them(files, retype):
    (files / "données 1.raw").write_bytes(VOXELS.tobytes())
    texts = {
        "a.nhdr": nrrd_text({"data file": "données 1.raw"}),
        "a.mhd": meta_text({}, "données 1.raw"),
    }
    for name, text in texts.items():
        (files / name).write_bytes(retype(text).encode())
        files.read(name).assert_equals(PLAIN)


@pytest.mark.parametrize(
    ("encode", "words"),
    [
        (lambda text: text.replace("\n", "\r").encode(), "CR alone"),
        (lambda text: text.replace("\n", "\r", 1).encode(), "CR alone"),
        (lambda text: text.encode("utf-16"), "UTF-16"),
    ],
)
def test_text_that_must_be_saved_again(files, encode, words):
    for name, text in (("a.nrrd", nrrd_text({}) + "\n"), ("a.mha", meta_text({}))):
        (files / name).write_bytes(encode(text) + bytes(VOXELS.nbytes))
        assert words in files.refuse("info", name)


def test_a_line_without_an_equals_sign_can_be_accepted(files):
    (files / "a.mha").write_bytes(f"ElementSize 1 2 3\n{meta_text({})}".encode() + VOXELS.tobytes())
    files.read("a.mha", "accept=geometry").assert_equals(PLAIN)
    assert "'ElementSize 1 2 3' has no '='" in files.warnings


@pytest.mark.parametrize("save", [save_nrrd, save_meta])
def test_an_empty_line_before_the_voxels_gets_a_warning(files, save):
    files.info(save(files, {}))
    assert not files.warnings
    files.info(save(files, {}, b"\r\n" + VOXELS.tobytes()))
    assert "2 bytes follow the voxels" in files.warnings


def test_crlf_before_attached_voxels(files):
    for name, text in (("a.nrrd", nrrd_text({}) + "\n"), ("a.mha", meta_text({}))):
        (files / name).write_bytes(text.replace("\n", "\r\n").encode() + VOXELS.tobytes())
        files.read(name).assert_equals(PLAIN)


@pytest.mark.parametrize(
    ("changes", "data"),
    [
        ({"endian": "big"}, VOXELS.byteswap().tobytes()),
        ({"encoding": "txt", "endian": None}, as_text(VOXELS)),
        ({"encoding": "text"}, b"\xef\xbb\xbf" + as_text(VOXELS).replace(b" ", b",\t\r\n")),
        ({"encoding": "gz", "byte skip": "3"}, gzip.compress(b"abc" + VOXELS.tobytes())),
        ({"lineskip": "2", "byteskip": "1"}, b"one\ntwo\n!" + VOXELS.tobytes()),
        ({"byte skip": "-1"}, b"anything" + VOXELS.tobytes()),
        ({"type": "signed short int", "a:b:=c": "d"}, None),
    ],
    ids=["big", "text", "text-bom", "gzip-skip", "skips", "at-the-end", "names"],
)
def test_nrrd_storage(files, changes, data):
    files.read(save_nrrd(files, changes, data)).assert_equals(PLAIN)


@pytest.mark.parametrize(
    ("changes", "data"),
    [
        ({"ElementByteOrderMSB": "True"}, VOXELS.byteswap().tobytes()),
        ({"BinaryData": "False"}, as_text(VOXELS)),
        ({"CompressedData": "True"}, zlib.compress(VOXELS.tobytes())),
        ({"HeaderSize": "-1"}, b"anything" + VOXELS.tobytes()),
        ({"Offset": None, "Position": "1 -2 3.5"}, None),
        ({"ElementSpacing": None, "ElementSize": "0.5 2 3"}, None),
        ({"DistanceUnits": "cm", "ElementSpacing": ".05 .2 .3", "Offset": ".1 -.2 .35"}, None),
    ],
    ids=["big", "text", "zlib", "at-the-end", "position", "size", "units"],
)
def test_metaimage_storage(files, changes, data):
    files.read(save_meta(files, changes, data)).assert_equals(PLAIN)


@pytest.mark.parametrize("names", ["s%02d.raw 12 8 -2", "LIST\ns12.raw\ns10.raw\ns08.raw"])
def test_a_file_for_each_slice(files, names):
    for number, voxels in zip((12, 10, 8), VOXELS, strict=True):
        (files / f"s{number:02}.raw").write_bytes(b"skip" + voxels.tobytes())
    (files / "a.nhdr").write_text(nrrd_text({"byte skip": "4", "data file": names}))
    (files / "a.mhd").write_text(meta_text({"HeaderSize": "4"}, names))
    for name in ("a.nhdr", "a.mhd"):
        files.read(name).assert_equals(PLAIN)
    (files / "s10.raw").unlink()
    assert "s10.raw" in files.refuse("info", "a.mhd")


@pytest.mark.parametrize(
    ("count", "fits"), [(1, True), (2, True), (4, True), (12, True), (3, False), (5, False)]
)
def test_data_files_hold_whole_rows_or_slices(files, count, fits):
    voxels = VOXELS.reshape(4, 3, 5)
    for number, share in enumerate(voxels.reshape(count, -1)):
        (files / f"s{number}").write_bytes(share.tobytes())
    names = f"s%d 0 {count - 1} 1 {1 if count == 12 else 3}"
    (files / "a.nhdr").write_text(nrrd_text({"sizes": "5 3 4", "data file": names}))
    if fits:
        files.read("a.nhdr").assert_equals(read_with_itk(files / "a.nhdr"))
    else:
        assert f"{count} data files" in files.refuse("info", "a.nhdr")


@pytest.mark.parametrize("name", ["SKIPLIST.nhdr", "a:b.nhdr"])
def test_data_file_names_that_would_mislead_itk(files, name):
    read_with_itk(files.convert(save_nrrd(files, {}), name)).assert_equals(PLAIN)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"space orign": "(1,2,3)"}, "'space orign' is no field"),
        ({"space units": '"um"'}, "'space units' lacks entry 2"),
    ],
)
def test_slips_in_a_nrrd_header_get_a_warning(files, changes, words):
    files.info(save_nrrd(files, {"content": "a:=b", "key": "part:=value", "Old Min": "0"}))
    assert not files.warnings
    files.info(save_nrrd(files, changes))
    assert words in files.warnings


def test_an_unnamed_nrrd_axis_beside_three_of_space_is_components(files):
    voxels = noise((3, 4, 5, 2))
    axes = {"sizes": "2 5 4 3", "kinds": "none space space space", "spacings": "nan 0.5 2 3"}
    path = save_nrrd(files, NO_SPACE | axes | {"dimension": "4"}, voxels.tobytes())
    files.read(path).assert_equals(Picture(voxels, placement(np.eye(3), (0.5, 2, 3), 0)))
    assert files.info(path)["components"] == 2


def test_gzip_cannot_be_skipped_to_its_end(files):
    changes = {"encoding": "gzip", "byte skip": "-1"}
    path = save_nrrd(files, changes, gzip.compress(b"abc" + VOXELS.tobytes()))
    assert "state the number of bytes" in files.refuse("info", path)


def test_a_nrrd_axis_of_space_without_a_direction(files):
    changes = {"space directions": "(0,2,0) (3,0,0) none", "kinds": "domain domain domain"}
    path = save_nrrd(files, changes)
    files.read(path).assert_equals(read_with_itk(path))


@pytest.mark.parametrize(
    "space", ["right-anterior-superior", "RightAnteriorSuperior", "LAS", "LPS", "scanner-xyz"]
)
def test_nrrd_spaces(files, space):
    path = save_nrrd(files, {"space": space, "space directions": "(0,1,0) (0,0,2) (3,0,0)"})
    files.read(path).assert_equals(read_with_itk(path))


def test_a_nrrd_space_without_directions(files):
    path = save_nrrd(files, {"space": "RAS", "space directions": None})
    files.read(path).assert_equals(read_with_itk(path))


@pytest.mark.parametrize(
    "changes",
    [
        {
            "space units": '"um" "cm" "mm"',
            "space directions": "(500,0,0) (0,0.2,0) (0,0,3)",
            "space origin": "(1000,-0.2,3.5)",
        },
        NO_SPACE | {"spacings": "0.5 2 3", "axis mins": "0.75 -3 2"},
        NO_SPACE | {"spacings": "500 2 3", "axis mins": "750 -3 2", "units": "microns mm mm"},
        NO_SPACE | {"axis mins": "1 -2 3.5", "axis maxs": "3 4 9.5", "centers": "node Node NODE"},
    ],
    ids=["units", "cells", "unquoted", "nodes"],
)
def test_other_ways_to_place_a_nrrd(files, changes):
    files.read(save_nrrd(files, changes)).assert_equals(PLAIN)


@pytest.mark.parametrize("kind", ["vector", "time", "list"])
@pytest.mark.parametrize("axis", range(4))
def test_a_further_nrrd_axis_anywhere(files, kind, axis):
    def with_axis(words, word):
        words = words.split()
        return " ".join([*words[:axis], word, *words[axis:]])

    stack = noise((2, 3, 4, 5))
    changes = {
        "dimension": "4",
        "sizes": with_axis(NRRD["sizes"], "2"),
        "space directions": with_axis(NRRD["space directions"], "none"),
        "kinds": with_axis("domain domain domain", kind),
    }
    path = save_nrrd(files, changes, np.moveaxis(stack, 0, 3 - axis).tobytes())
    components = kind == "vector" or (kind == "list" and axis == 0)
    expected = np.moveaxis(stack, 0, -1) if components else stack
    files.read(path).assert_equals(Picture(expected, PLAIN.matrix))


def test_a_slicer_segmentation_holds_labels(files):
    assert files.info(save_nrrd(files, {"Segment0_ID:=tumour": "1"}))["labels"]


@pytest.mark.parametrize(
    ("save", "changes", "words"),
    [
        (save_nrrd, {"sizes": "5 4"}, "'sizes' is '5 4'"),
        (save_nrrd, {"sizes": "5000 4000 3000"}, "claims"),
        (save_nrrd, {"endian": None}, "no 'endian'"),
        (save_nrrd, {"encoding": "bzip2"}, "unu save"),
        (save_nrrd, {"type": "block"}, "'type'"),
        (save_nrrd, {"space": "upside-down"}, "'space'"),
        (save_nrrd, {"space origin": "(1,5,-2,3)"}, "'space origin'"),
        (save_nrrd, {"space directions": "(1,0,0) (1,0,0) (0,0,1)"}, "singular"),
        (save_nrrd, {"space origin": "(1,nan,3)"}, "'space origin'"),
        (save_nrrd, NO_SPACE | {"kinds": "domian domain domain"}, "'kinds'"),
        (save_nrrd, {"Sizes": "3 4 5"}, "twice"),
        (save_meta, {"ElementSpacing": "0,5 2 3"}, "'0,5 2 3'"),
        (
            save_nrrd,
            {
                "dimension": "4",
                "sizes": "5 2 2 3",
                "space directions": "(1,0,0) (0,1,0) (0,0,1) (0,0,9)",
            },
            "at most three axes",
        ),
        (save_meta, {"ElementByteOrderMSB": "yes"}, "True or False"),
        (save_meta, {"DimSize": None}, "no 'DimSize'"),
        (save_meta, {"DimSize": "5 4 3.5"}, "whole"),
        (save_meta, {"ObjectType": "Tube"}, "Image"),
        (save_meta, {"CompressedData": "True", "DimSize": "5000 4000 3000"}, "claims"),
    ],
)
def test_bad_headers(files, save, changes, words):
    assert words in files.refuse("info", save(files, changes))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (b"11 " * 59, "has 59"),
        (b"1,5 " * 60, "take a point"),
        (b"-1,5 " * 60, "take a point"),
        (b"70000 " * 60, "no int16"),
    ],
    ids=["few", "decimal-commas", "negative", "range"],
)
def test_bad_text_values(files, text, words):
    assert words in files.refuse(
        "apply", save_nrrd(files, {"encoding": "text"}, text), "-o", "o.nii"
    )
