"""VTK's polygons become triangles that cover them exactly, or are refused."""

import numpy as np


def save(files, corners):
    points = " ".join(f"{x} {y} 0" for x, y in corners)
    count = len(corners)
    (files / "a.vtk").write_text(
        f"# vtk DataFile Version 4.2\n\nASCII\nDATASET POLYDATA\nPOINTS {count} float\n{points}\n"
        f"POLYGONS 1 {count + 1}\n{count} {' '.join(map(str, range(count)))}\n"
    )
    return "a.vtk"


def test_a_concave_polygon_keeps_its_area(files):
    path = files.convert(save(files, [(2, 0), (2, 1), (1, 1), (1, 2), (0, 2), (0, 0)]), "b.stl")
    records = np.frombuffer(path.read_bytes(), [("points", "<f4", (4, 3)), ("", "<u2")], offset=84)
    _, a, b, c = records["points"].transpose(1, 0, 2)
    assert np.linalg.norm(np.cross(b - a, c - a), axis=1).sum() / 2 == 3


def test_a_polygon_that_is_no_fan_is_refused(files):
    horseshoe = [(0, 0), (3, 0), (3, 3), (2, 3), (2, 1), (1, 1), (1, 3), (0, 3)]
    assert "triangulate" in files.refuse("apply", save(files, horseshoe), "-o", "b.stl")
