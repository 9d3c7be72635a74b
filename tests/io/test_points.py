"""Points in tables and in Slicer's markups, whose files are as Slicer's manual describes them."""

import csv
import json
import math

import numpy as np
import pytest

import voxflow as vf

LPS = np.array([[-19.5, 13.25, 29.0], [81.75, -42.5, 9.125]])
RAS = LPS * [-1, -1, 1]
LABELS = ["nasion", 'left "ear", tip']
COLUMNS = "# columns = id,x,y,z,ow,ox,oy,oz,vis,sel,lock,label,desc,associatedNodeID\n"


def positions(table):
    return np.array([table[axis] for axis in "xyz"]).T


def markup(points, **more):
    listed = [{"label": n, "position": p} for n, p in zip(LABELS, points.tolist(), strict=True)]
    return {"type": "Fiducial", "controlPoints": listed} | more


def fcsv(system, points, end=""):
    labels = ["nasion", '"left ""ear"", tip"']
    rows = [
        f"{i},{x},{y},{z},0,0,0,1,1,1,0,{labels[i]},,{end}\n" for i, (x, y, z) in enumerate(points)
    ]
    head = f"# Markups fiducial file version = 4.11\n# CoordinateSystem = {system}\n"
    return head + COLUMNS + "".join(rows)


@pytest.fixture
def read(tmp_path):
    def run(name, *content):
        is_text = content and isinstance(content[0], str)
        (tmp_path / name).write_text(content[0] if is_text else json.dumps({"markups": content}))
        return vf.read(tmp_path / name)

    return run


@pytest.fixture
def as_slicer_gets(tmp_path):
    def run(table):
        vf.write(table, tmp_path / "out.mrk.json")
        return json.loads((tmp_path / "out.mrk.json").read_text())["markups"]

    return run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.mrk.json", markup(LPS)),
        ("a.mrk.json", markup(RAS, coordinateSystem="RAS")),
        ("a.json", markup(RAS * 1000, coordinateSystem="RAS", coordinateUnits="um")),
        ("a.mrk.json", markup(LPS * 1000, coordinateUnits=["um", "UCUM", "micrometer"])),
        ("a.fcsv", fcsv("LPS", LPS)),
        ("a.fcsv", fcsv("1", LPS)),
        ("a.fcsv", fcsv("RAS", RAS, "vtkMRMLScalarVolumeNode1,2,0")),
        ("a.fcsv", "\ufeff" + fcsv("0,,,,", RAS).replace("\n", "\r\n")),
        ("renamed.csv", fcsv("0", RAS)),
    ],
)
def test_markups_come_in_lps_millimetres(read, name, content):
    table = read(name, content)
    assert list(table) == ["label", "x", "y", "z", "description"]
    assert table["label"] == LABELS
    np.testing.assert_allclose(positions(table), LPS, rtol=1e-15)


def test_fiducials_of_slicer_3_are_ras(read):
    table = read("a.fcsv", "# Fiducial List file a.fcsv\n# version = 2\nAC,1,2,3,1,1\n")
    assert (table["label"], positions(table).tolist()) == (["AC"], [[-1, -2, 3]])


def test_a_point_that_is_not_placed_keeps_its_row(read, as_slicer_gets):
    skipped = markup(LPS)
    skipped["controlPoints"][0]["positionStatus"] = "missing"
    older = fcsv("LPS", LPS, ",2,0").replace(",2,0\n", ",0,0\n", 1)
    for table in (read("a.mrk.json", skipped), read("a.fcsv", older)):
        np.testing.assert_equal(positions(table), [[math.nan] * 3, LPS[1]])
    exported = read("a.csv", "label,l,p,s,defined\nA,0,0,0,0\nB,1,2,3,1\n")
    first, second = as_slicer_gets(exported)[0]["controlPoints"]
    assert (first["positionStatus"], "position" in first) == ("undefined", False)
    assert second["position"] == [1, 2, 3]


def test_lines_and_curves_stay_what_they_are(read, as_slicer_gets):
    given = [markup(LPS, type="Line"), markup(RAS, type="ClosedCurve", coordinateSystem="RAS")]
    written = as_slicer_gets(read("a.mrk.json", *given))
    assert [item["type"] for item in written] == ["Line", "ClosedCurve"]
    for item in written:
        assert (item["coordinateSystem"], item["coordinateUnits"]) == ("LPS", "mm")
        assert [point["position"] for point in item["controlPoints"]] == LPS.tolist()
        assert [point["label"] for point in item["controlPoints"]] == LABELS


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mrk.json", markup(LPS, type="ROI"), "type 'ROI' is not read"),
        ("a.mrk.json", markup(LPS, coordinateSystem="IJK"), "not LPS or RAS"),
        ("a.mrk.json", markup(LPS, coordinateUnits="in"), "not mm or um"),
        ("a.mrk.json", markup(LPS[:, :2]), "three numbers"),
        ("a.mrk.json", "[]", '"markups"'),
        ("a.fcsv", fcsv("2", LPS), "not LPS or RAS"),
        ("a.fcsv", COLUMNS + "0,1,2,3\n", "CoordinateSystem = LPS"),
        ("a.fcsv", fcsv("LPS", LPS) + "2,1.5,2", ":6: z is ''"),
    ],
)
def test_markups_that_are_refused(read, name, content, cause):
    with pytest.raises(vf.Error, match=cause):
        read(name, content)


@pytest.mark.parametrize(
    ("names", "values"),
    [
        ("x y z", LPS),
        ("X_mm Y_mm Z_mm", LPS),
        ("l p s", LPS),
        ("R A S", RAS),
        ("r[mm] a[mm] s[mm]", RAS),
        ("centroid_x centroid_y centroid_z", LPS),
    ],
)
def test_the_names_of_columns_tell_the_convention(as_slicer_gets, names, values):
    (written,) = as_slicer_gets(dict(zip(names.split(), values.T, strict=True)))
    assert [point["position"] for point in written["controlPoints"]] == LPS.tolist()


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"x": [1], "y": [2]}, "add a column z"),
        ({name: [1] for name in "xyzras"}, "several sets of coordinates"),
        ({"x": ["1,5"], "y": [2], "z": [3]}, "x of point 1 is '1,5'"),
    ],
)
def test_tables_that_hold_no_points(as_slicer_gets, tmp_path, table, cause):
    with pytest.raises(vf.Error, match=cause):
        as_slicer_gets(table)
    assert not list(tmp_path.iterdir())


def test_writing_fiducials(tmp_path):
    table = {"name": LABELS, "t": [0, 0]} | dict(zip("ras", RAS.T, strict=True))
    with pytest.warns(vf.FilterWarning, match="no place for these columns.*: t$"):
        vf.write(table, tmp_path / "a.fcsv")
    _, system, columns, *lines = (tmp_path / "a.fcsv").read_text().splitlines(keepends=True)
    assert (system, columns) == ("# CoordinateSystem = LPS\n", COLUMNS)
    rows = list(csv.reader(lines))
    assert [[float(cell) for cell in row[1:4]] for row in rows] == LPS.tolist()
    assert [(len(row), row[11]) for row in rows] == [(14, label) for label in LABELS]
    with pytest.raises(vf.Error, match=r"point 1 has no position.*\.mrk\.json"):
        vf.write(LPS * math.nan, tmp_path / "a.fcsv")


def test_python_gives_points_as_an_array_or_as_rows(tmp_path):
    (tmp_path / "a.flow").write_text("param input\npoints = read path=$input\n")
    rows = [dict(zip("xyz", point, strict=True)) for point in LPS]
    for given in (LPS, rows):
        vf.write(given, tmp_path / "a.csv")
        assert np.array_equal(np.loadtxt(tmp_path / "a.csv", delimiter=",", skiprows=1), LPS)
        assert np.array_equal(positions(vf.run(tmp_path / "a.flow", input=given)["points"]), LPS)


def test_info_describes_points(succeeds, tmp_path):
    (tmp_path / "a.fcsv").write_text(fcsv("RAS", RAS))
    assert json.loads(succeeds("info", tmp_path / "a.fcsv", "--json").stdout) == {
        "format": "Slicer fiducials",
        "rows": 2,
        "columns": ["label", "x", "y", "z", "description"],
        "points": 2,
        "min": LPS.min(axis=0).tolist(),
        "max": LPS.max(axis=0).tolist(),
    }
