"""Tables as spreadsheets and scripts save them. Python's csv and json write the expected ones."""

import csv
import io
import json
import math
import os

import numpy as np
import pytest

import voxflow as vf

TABLE = {"name": ["Größe, links", 'the "tip"'], "x": [1.5, -0.25], "count": [1234.0, 7.0]}
ROWS = [list(TABLE), ["Größe, links", "1.5", "1234"], ['the "tip"', "-0.25", "7"]]
WITH_COMMAS = [ROWS[0], *([name, x.replace(".", ","), count] for name, x, count in ROWS[1:])]


@pytest.fixture
def read(tmp_path):
    def run(content, name="a.csv", **keys):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return vf.read(tmp_path / name, **keys)

    return run


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def comparable(table):
    """With the columns' order, the cells' types, and a NaN that equals itself."""
    return repr(table)


SAVED = {
    "plain.csv": saved(ROWS, lineterminator="\n"),
    "excel-utf8.csv": saved(ROWS).encode("utf-8-sig"),
    "old-mac.csv": saved(ROWS, lineterminator="\r"),
    "no-last-newline.CSV": saved(ROWS).strip(),
    "german.csv": saved(WITH_COMMAS, delimiter=";"),
    "semicolons-and-points.csv": saved(ROWS, delimiter=";"),
    "declared.csv": "sep=|\r\n" + saved(ROWS, delimiter="|"),
    "unicode.txt": saved(WITH_COMMAS, delimiter="\t").encode("utf-16"),
    "big-endian.csv": b"\xfe\xff" + saved(ROWS).encode("utf-16-be"),
    "tabs.txt": saved(ROWS, delimiter="\t"),
    "bids.tsv": saved(ROWS, delimiter="\t"),
    "all-quoted.csv": "#TYPE Row\r\n" + saved([*ROWS, [""] * 3], quoting=csv.QUOTE_ALL),
    "all-quoted-german.csv": saved(WITH_COMMAS, quoting=csv.QUOTE_ALL),
    "blanks.csv": saved([[*row, "", ""] for row in [[""] * 3, *ROWS, *[[""] * 3] * 3]]),
    "remarks.csv": '# by "A; B"\n\n' + saved(ROWS),
    "padded.csv": 'name , x,\tcount\n "Größe, links" , 1.5\u00a0, 1234\n"the ""tip""",-.25,7e0\n',
}


@pytest.mark.parametrize("name", SAVED)
def test_how_it_was_saved_changes_nothing(read, name):
    assert comparable(read(SAVED[name], name)) == comparable(TABLE)


def test_the_code_page_of_western_excel(read):
    with pytest.warns(vf.FilterWarning, match="Windows-1252"):
        assert read(saved(ROWS).encode("cp1252")) == TABLE


def test_what_numpy_saves(tmp_path):
    points = np.random.default_rng(1).normal(size=(5, 3))
    np.savetxt(tmp_path / "a.csv", points, delimiter=",", header="x,y,z")
    assert vf.read(tmp_path / "a.csv") == dict(zip("xyz", points.T.tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a,b\n1,n/a\n,2\n3\n", {"a": [1.0, math.nan, 3.0], "b": [math.nan, 2.0, math.nan]}),
        ("a,b\nNA,1\nEU,2\n,3\n", {"a": ["NA", "EU", ""], "b": [1.0, 2.0, 3.0]}),
        ("id,n\n007,0\n120,0x1F\n", {"id": ["007", "120"], "n": [0.0, "0x1F"]}),
        ("id\n12345678901234567\n", {"id": ["12345678901234567"]}),
        ('"","x"\n"1",2.5\n', {"row": ["1"], "x": [2.5]}),
        ("#,name\nA,#f00\n#2,b\n", {"#": ["A", "#2"], "name": ["#f00", "b"]}),
        ("volume, ml;n\n1,5;2\n3;4\n", {"volume, ml": [1.5, 3.0], "n": [2.0, 4.0]}),
        ("volume\n1,5\n2\n", {"volume": [1.5, 2.0]}),
        ("a;b\n1,234;1.234,5\n", {"a": [1.234], "b": [1234.5]}),
        ("a;b\n1.234;0.5\n", {"a": [1.234], "b": [0.5]}),
        ("subject,2019,2020\nA,1,2\n", {"subject": ["A"], "2019": [1.0], "2020": [2.0]}),
        ('a,b\n"two\r\nlines",1\n', {"a": ["two\r\nlines"], "b": [1.0]}),
        ('a,"b;c"\n1,"d;e"\n', {"a": [1.0], "b;c": ["d;e"]}),
        ("a,b\n", {"a": [], "b": []}),
    ],
)
def test_what_cells_mean(read, text, expected):
    assert comparable(read(text)) == comparable(expected)


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [("a;b\n1.234;2\n", 1.234, 1234), ("a\tb\n1,234\t2\n", 1234, 1.234)],
)
def test_thousands_or_decimals(read, text, point, comma):
    with pytest.raises(vf.Error, match=r"a.csv:2: .*decimal=point or decimal=comma"):
        read(text)
    assert read(text, decimal="point")["a"] == [point]
    assert read(text, decimal="comma")["a"] == [comma]


def test_numbers_that_need_quotes_between_commas(read):
    assert comparable(read(saved(WITH_COMMAS), decimal="comma")) == comparable(TABLE)
    expected = {"a": [1234.5, 2000.0], "b": ["12", "1,5"]}
    assert read('a,b,c\n"1,234.5","12",1\n"2,000","1,5",2\n', decimal="point") == expected | {
        "c": [1, 2]
    }
    with pytest.raises(vf.Error, match="decimal=comma"):
        vf.transform(read('x,y,z\n"1,5",2,3\n'), by=vf.Transform(np.eye(4)))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("1,2,3\n4,5,6\n", "columns=x,y,z"),
        ("tip,1.5,2,3\n", "columns=x,y,z"),
        ("x,y,z\n1,5,2,5,3,5\n", r":2: '5' has no heading"),
        ("Landmarks\nx,y,z\n1,2,3\n", "must start with #"),
        ("Landmarks;;\nx;y;z\n1;2;3\n", "must start with #"),
        ("a;b,c\n1;2,3\n", "sep=,"),
        ("a;b\n1,5;12.345\n", "thousands or decimals"),
        ("a,a\n1,2\n", "two columns are called 'a'"),
        ('a,b\n1,2\n"3,4\n', ":3: a quote is never closed"),
        (b"PK\x03\x04\x14\x00\x06\x00", "CSV UTF-8"),
        ("a,b\n".encode("utf-16-le"), "CSV UTF-8"),
    ],
)
def test_what_is_refused(read, content, cause):
    with pytest.raises(vf.Error, match=cause):
        read(content)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.txt", "1.5 -2 3.125\n4 5 6\n"),
        ("a.1D", "# motion\n   1.5e+00  -2   3.125 \r\n\t4\t 5  6"),
        ("a.csv", "1.5,-2,3.125\n4,5,6\n"),
        ("a.csv", "x;y;z\n1,5;-2;3,125\n4;5;6\n"),
    ],
)
def test_the_user_names_the_columns(read, name, text):
    assert read(text, name, columns=["r", "a", "s"]) == {
        "r": [1.5, 4],
        "a": [-2, 5],
        "s": [3.125, 6],
    }
    with pytest.raises(vf.Error, match="columns= has 2 names"):
        read(text, name, columns="x,y")


def test_landmarks_without_headings(shared_data):
    path = shared_data / "registration/lung/fixed.txt"
    with pytest.raises(vf.Error, match="columns=x,y,z"):
        vf.read(path)
    assert list(vf.read(path, columns="x,y,z").values()) == np.loadtxt(path).T.tolist()


def test_limits(read, tmp_path):
    with pytest.raises(vf.Error, match="at most 16777216 cells"):
        read(",".join(f"c{i}" for i in range(16000)) + "\n1" * 1100)
    with pytest.raises(vf.Error, match="at most 16777216 cells"):
        read(json.dumps([{f"c{i}": 1} for i in range(4200)]), "a.json")
    with pytest.raises(vf.Error, match="names of the columns"):
        read(json.dumps({"n" * 100_000: [1] * 3000}), "a.json")
    os.truncate(tmp_path / "a.csv", 1 << 40)
    with pytest.raises(vf.Error, match="at most 256 MiB"):
        vf.read(tmp_path / "a.csv")
    os.mkfifo(tmp_path / "pipe.csv")
    with pytest.raises(vf.Error, match="not a plain file"):
        vf.read(tmp_path / "pipe.csv")


RECORDS = [dict(zip(TABLE, row, strict=True)) for row in zip(*TABLE.values(), strict=True)]
LISTS = [list(record.values()) for record in RECORDS]


@pytest.mark.parametrize(
    "content",
    [
        RECORDS,
        TABLE,
        {"points": RECORDS},
        [list(TABLE), *LISTS],
        {"columns": list(TABLE), "index": [0, 1], "data": LISTS},
        {"schema": {"fields": []}, "data": RECORDS},
        {name: dict(enumerate(cells)) for name, cells in TABLE.items()},
    ],
)
def test_shapes_of_json(read, content):
    assert comparable(read(json.dumps(content).encode("utf-8-sig"), "a.json")) == comparable(TABLE)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ([{"a": math.nan}, {"b": "NaN"}], {"a": [math.nan] * 2, "b": [math.nan, "NaN"]}),
        ({"tip": {"x": 1}, "base": {"x": 2}}, {"row": ["tip", "base"], "x": [1.0, 2.0]}),
        ({"TR": 2, "fat": True, "size": [1, 2.5]}, {"TR": [2.0], "fat": [1.0], "size": ["1,2.5"]}),
        ([], {}),
    ],
)
def test_what_json_means(read, content, expected):
    assert comparable(read(json.dumps(content), "a.json")) == comparable(expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[[1, 2, 3]]", "no names"),
        ("[1, 2]", "each row must be an object"),
        ('{"x": [1], "y": [1, 2]}', "'y' has 2 cells"),
        ('[{"x": 1,\n"x": 2}]', ":2: .*duplicate"),
        ('[{"x": 1}', "cannot be read as JSON"),
    ],
)
def test_json_that_is_refused(read, text, cause):
    with pytest.raises(vf.Error, match=cause):
        read(text, "a.json")


TEXTS = ["=1+1", "'=1", "''@a", "-5", "\tx", "007", "12", "1,5", "NaN", "NA", "", " é ", 'a"\n;']


@pytest.mark.parametrize("name", ["a.csv", "a.tsv", "a.json"])
def test_what_is_written_reads_back(tmp_path, name):
    numbers = [1.234, 0.1 + 0.2, -1e-300, 2.0**62, 1e300, math.nan, -7.0, 5e-324, 1.0, 2.0, 3.0]
    numbers += [0.0, 0.0] if name == "a.json" else [math.inf, -math.inf]
    table = {"#text": TEXTS, "=n": numbers, "1": [*TEXTS[:6], *numbers[:7]], "plain": numbers}
    vf.write(table, tmp_path / name)
    assert comparable(vf.read(tmp_path / name)) == comparable(table)


def test_no_written_text_is_a_formula(tmp_path):
    vf.write({"=text": TEXTS}, tmp_path / "a.csv")
    with (tmp_path / "a.csv").open(newline="", encoding="utf-8") as file:
        cells = [cell for (cell,) in csv.reader(file)]
    assert cells[:6] == ["'=text", "'=1+1", "''=1", "'''@a", "'-5", "'\tx"]
    assert cells[6:] == TEXTS[5:]


def test_a_key_takes_a_cell_of_a_file(read, tmp_path):
    read("gain;offset\n2,5;1\n")
    (tmp_path / "a.flow").write_text(
        "param scan\nparam table\n"
        "scan = read path=$scan\nkeys = read path=$table\n"
        'scaled = math scan expr="a * k" k=@keys.gain\n'
    )
    scan = vf.Image(np.full((2, 2, 2), 2, "f4"))
    for table in (tmp_path / "a.csv", {"gain": [2.5]}, [{"gain": 2.5}]):
        assert (
            np.asarray(vf.run(tmp_path / "a.flow", scan=scan, table=table)["scaled"]) == 5
        ).all()
    read("gian\n2\n")
    with pytest.raises(vf.Error, match="no column 'gain'; did you mean 'gian'"):
        vf.run(tmp_path / "a.flow", scan=scan, table=tmp_path / "a.csv")
