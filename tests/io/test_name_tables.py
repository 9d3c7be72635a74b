"""Tables that name labels: those of `names=`, and those that lie beside or inside a NIfTI file."""

import gzip
import json
import re

import nibabel
import nrrd
import numpy as np
import pytest

from caps import cap
from label_tools import VOXELS, caret_labels, labels_as_read, names_as_read, save_labels, segments

NAMES = {1: ("Left lobe", None), 3: ("Tête 2", None)}
COLOURED = {1: ("Left lobe", (255, 0, 16)), 3: ("Tête 2", (0, 51, 102))}
SNAP = (
    '# IDX -R- -G- -B- -A-- VIS MSH LABEL\n    0  0 0 0  0 0 0  "Clear Label"\n'
    '    1  255 0 16  1 1 1  "Left lobe"\n    3  0 51 102  0.5 1 0  "Tête 2"\n'
)
TABLES = {
    "snap.label": (SNAP, COLOURED),
    "freesurfer.txt": (
        "#No. Name R G B A\n\n0 Unknown 0 0 0 0\n1\tLeft lobe  255 0 16 0 # a\n3 Tête 2 0 51 102 0",
        COLOURED,
    ),
    "slicer.ctbl": ("# Color table\n1 Left lobe 255 0 16 255\n3 Tête 2 0 51 102 255\n", COLOURED),
    "fsleyes.lut": ("1 1.0 0.0 0.0627 Left lobe\n3 0 0.2 0.4 Tête 2\n", COLOURED),
    "mricron.txt": ("1 Left 2001\n3 Tête 2002\n\n", {1: ("Left", None), 3: ("Tête", None)}),
    "areas.txt": ("1 Area 4\n3 Area 6\n", {1: ("Area 4", None), 3: ("Area 6", None)}),
    "tabs.txt": ("1\tLeft lobe\t7\n3\tTête 2\t8\n", NAMES),
    "bare.csv": ('1,"Left lobe"\n3;Tête 2\n', NAMES),
    "dseg.tsv": (
        "index\tname\tabbreviation\tcolor\n1\tLeft lobe\tn/a\t#ff0010\n3\tTête 2\tT\t#003366\n",
        COLOURED,
    ),
    "slicer.csv": (
        "LabelValue,Name,Color_R,Color_G,Color_B,Color_A\n1,Left lobe,255,0,16,255\n"
        "3,Tête 2,0,51,102,255\n",
        COLOURED,
    ),
    "plain.csv": ("Label;Name\n1;Left lobe\n3;Tête 2\n", NAMES),
    "tissue.txt": ("1 a 1 2 3 0 1\n3 b 4 5 6 0 2\n", {1: ("a", (1, 2, 3)), 3: ("b", (4, 5, 6))}),
    "ids.csv": ("id,label\n1,Left lobe\n3,Tête 2\n", NAMES),
    "digits.csv": ("id,name\n1,007\n3,1e3\n", {1: ("007", None), 3: ("1e3", None)}),
    "rows.json": ('[{"label": 1, "name": "Left lobe"}, {"label": 3, "name": "Tête 2"}]', NAMES),
    "pairs.json": ('{"1": "Left lobe", "3": "Tête 2"}', NAMES),
    "dataset.json": ('{"labels": {"background": 0, "Left lobe": 1, "Tête 2": 3}, "n": 5}', NAMES),
}


@pytest.mark.parametrize("name", TABLES)
@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("utf-8-sig", "\r\n")])
def test_each_tools_table(files, name, encoding, line_end):
    text, expected = TABLES[name]
    (files / name).write_text(text, encoding=encoding, newline=line_end)
    save_labels(files / "a.nii", intent="none")
    assert labels_as_read(files, "a.nii", f"names={name}") == expected


@pytest.mark.parametrize("name", ["snap.label", "dseg.tsv"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_tables_as_windows_saves_them(files, name, encoding):
    (files / name).write_text(TABLES[name][0], encoding=encoding)
    assert labels_as_read(files, save_labels(files / "a.nii"), f"names={name}") == COLOURED


def test_the_codes_of_slicers_table_reach_a_segmentation(files):
    (files / "t.csv").write_text(
        "LabelValue,Name,Type_CodingScheme,Type_CodeValue,Type_CodeMeaning\n1,a,SCT,0640,Kidney\n"
    )
    written = files.convert(save_labels(files / "a.nii"), "a.seg.nrrd", "names=t.csv")
    tags = segments(nrrd.read_header(str(written)))[0]["Tags"]
    assert tags == "TerminologyEntry:~^^~SCT^0640^Kidney~^^~~^^~^^|"


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("t.txt", "1 a 1 2 3 0\n2 b 1 2\n", "line 2 is not of the form"),
        ("t.txt", "1 a\n\n# b\nc\n", "line 4 is not of the form"),
        ("t.txt", "1.5 a\n", "line 1 is not of the form"),
        ("t.txt", "1 a\n1 b\n", "listed twice"),
        ("t.txt", "# nothing\n", "lists no label"),
        ("t.txt", "1 a\0", "not text"),
        ("t.txt", "1 " + "a" * 3000, "limit of 2048 bytes"),
        ("t.txt", "".join(f"{n} a\n" for n in range(40_000)), "limit is 32768 labels"),
        ("t.csv", "organ,size\na,1\n", "needs a column"),
        ("t.csv", "label,name\n1,a\n2.5,b\n", "row 2: the label '2.5' is no whole number"),
        ("t.tsv", "index\tname\tcolor\n1\ta\tred\n", "#ff8000"),
        ("t.json", '{"labels": {"whole": [1, 2]}}', "neither one name nor one number"),
    ],
    ids=lambda text: text[:12],
)
def test_a_faulty_table_is_refused(files, name, text, cause):
    save_labels(files / "a.nii")
    (files / name).write_text(text)
    message = files.refuse("apply", "a.nii", f"names={name}", "-o", "b.nii", preexec_fn=cap)
    assert name in message
    assert cause in message


ATLASES = [
    "aal",
    "AICHAmc",
    "brodmann",
    "HarvardOxford-cort-maxprob-thr0-1mm",
    "inia19-NeuroMaps",
    "JHU-WhiteMatter-labels-1mm",
    "JHU-WhiteMatter-labels-2mm",
    "jhu189",
    "natbrainlab",
]


@pytest.mark.parametrize("atlas", ATLASES)
def test_every_atlas_of_mricron(files, templates, atlas):
    path, table, palette = (templates / f"{atlas}.nii.{end}" for end in ("gz", "txt", "lut"))
    start = nibabel.load(path).dataobj.offset
    text = table.read_bytes() if table.exists() else gzip.decompress(path.read_bytes())[352:start]
    rows = [re.split("\t" if "\t" in row else " ", row) for row in text.decode().splitlines()]
    names = {int(row[0]): row[1].strip() for row in rows if row[0].strip() not in ("", "0")}
    names = names or {value: f"label {value}" for value in range(1, 256)}
    colours = np.fromfile(palette, np.uint8).reshape(3, 256).T if palette.exists() else None
    assert labels_as_read(files, path) == {
        value: (name, None if colours is None else tuple(colours[value]))
        for value, name in names.items()
    }


def test_a_table_replaces_the_names_and_a_palette_only_the_colours(files, templates):
    (files / "snap.txt").write_text(SNAP)
    files.convert(save_labels(files / "a.nii"), "named.nii", "names=snap.txt")
    (files / "other.txt").write_text("3 three\n2 two\n")
    assert labels_as_read(files, "named.nii", "names=other.txt") == {
        2: ("two", None),
        3: ("three", (0, 51, 102)),
    }
    (files / "a.lut").write_bytes(bytes(range(256)) + bytes(256) + bytes([9] * 256))
    assert labels_as_read(files, "named.nii", "names=a.lut") == {
        1: ("Left lobe", (1, 0, 9)),
        3: ("Tête 2", (3, 0, 9)),
    }


def test_the_nearest_and_most_specific_bids_table_applies(files):
    path = save_labels(files / "d/sub-1/anat/sub-1_desc-aseg_dseg.nii.gz", intent="none")
    tables = ["dseg", "desc-aseg_dseg", "sub-1/sub-1_dseg", "sub-1/anat/sub-1_desc-aseg_dseg"]
    (files / "d/desc-aparc_dseg.tsv").write_text("index\tname\n1\tof another atlas\n")
    (files / "d/dseg.tsv").write_text("index\tname\n1\toutside a data set\n")
    assert not files.info(path)["labels"]
    (files / "d/dataset_description.json").write_text("{}")
    for table in tables:
        (files / f"d/{table}.tsv").write_text(f"index\tname\n1\t{table}\n")
        assert names_as_read(files, path) == {1: table}


def test_other_text_beside_an_image_is_no_table(files):
    (files / "scan.nii.txt").write_text("1 mm slices\n")
    assert not files.info(save_labels(files / "scan.nii", intent="none"))["labels"]
    (files / "mask.nii.txt").write_text("drawn on Monday\n")
    assert names_as_read(files, save_labels(files / "mask.nii")) == {}
    assert "mask.nii.txt" in files.warnings


@pytest.mark.parametrize(
    ("image", "table"), [("a.nii.gz", "a.nii.txt"), ("a_dseg.nii", "a_dseg.tsv")]
)
def test_the_table_of_a_replaced_file_does_not_name_the_new_one(files, image, table):
    (files / table).write_text("1\told\n")
    assert names_as_read(files, save_labels(files / image)) == {1: "old"}
    files.convert(save_labels(files / "new.nii"), image)
    assert names_as_read(files, image) == {}
    assert "names=" in files.warnings
    assert names_as_read(files, image, f"names={table}") == {1: "old"}
    assert not files.warnings
    (files / "new.txt").write_text("2 new\n")
    files.convert("new.nii", image, "names=new.txt")
    assert names_as_read(files, image) == {2: "new"}


def test_a_batch_is_redone_when_a_table_changes_or_goes(files):
    save_labels(files / "in/a.nii")
    (files / "a.flow").write_text("param input\na = read path=$input\nwrite a path=$out/b.nii\n")
    table = files / "in/a.nii.txt"
    for name in ["one", "another", None]:
        table.write_text(f"1 {name}\n") if name else table.unlink(missing_ok=True)
        files.succeed("batch", "a.flow", "--inputs", "in/a.nii", "--out", "out", "--jobs", "1")
        assert caret_labels(files / "out/a/b.nii") == ({1: (name, None)} if name else {})
        record = json.loads((files / "out/a/voxflow-record.json").read_text())
        assert len(record["inputs"]) == 1 + bool(name)


def test_totalsegmentators_names(files, shared_data):
    path = shared_data / "nifti/ct-small-labels.nii.gz"
    assert caret_labels(path)[1] == ("spleen", (0, 255, 0))
    assert labels_as_read(files, path) == caret_labels(path)


def caret(*tables):
    volumes = "".join(
        f"<VolumeInformation><LabelTable>{t}</LabelTable></VolumeInformation>" for t in tables
    )
    return f'<?xml version="1.0"?>\n<CaretExtension>{volumes}</CaretExtension>'.encode()


LIVER = '<Label Key="0">???</Label><Label Key="2"><![CDATA[liver <R&D>]]></Label>'


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("a.nii", nibabel.Nifti2Image),
        ("a.hdr", nibabel.Nifti1Pair),
        ("a.hdr.gz", nibabel.Nifti1Pair),
    ],
)
def test_the_table_follows_other_extensions(files, name, kind):
    extensions = [(6, b"a remark"), (0, b"\xff" * 99), (30, caret(LIVER, LIVER))]
    save_labels(files / name, intent="none", extensions=extensions, kind=kind)
    assert names_as_read(files, name) == {2: "liver <R&D>"}


@pytest.mark.parametrize(
    "xml", [caret(LIVER)[:-9], caret('<Label Key="x"/>'), caret(LIVER, '<Label Key="2">a</Label>')]
)
def test_a_damaged_extension_costs_only_the_names(files, xml):
    assert names_as_read(files, save_labels(files / "a.nii", extensions=[(30, xml)])) == {}
    assert "get no names" in files.warnings
    np.testing.assert_array_equal(files.read("a.nii").voxels, VOXELS)


def test_a_map_that_inherited_the_header_of_labels_is_none(files):
    save_labels(files / "a.nii", VOXELS / 3, "none", [(0, caret(LIVER))])
    assert not files.info("a.nii")["labels"]
