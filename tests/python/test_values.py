"""Tables, meshes and transforms as inputs, alone and as frames."""

import math

import numpy as np
import pytest

import voxflow as vf

CORNERS = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]])
FACES = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]


def test_a_list_of_meshes_is_frames():
    meshes = [vf.Mesh(CORNERS * side, FACES) for side in (10, 20, 30)]
    table = vf.mesh_stats(meshes)
    assert table["frame"] == [0, 1, 2]
    assert table["volume_ml"] == pytest.approx([1 / 6, 8 / 6, 27 / 6])
    assert np.array_equal(vf.frame(meshes, index=1).vertices, CORNERS * 20)


def test_a_list_of_transforms_is_frames():
    matrices = [np.diag([scale, 1, 1, 1]) for scale in (2.0, 3.0)]
    last = vf.frame([vf.Transform(matrix) for matrix in matrices], index=-1)
    assert np.array_equal(last.matrix, matrices[1])


def test_rows_may_lack_cells_and_hold_numpys_numbers():
    table = vf.frame([{"a": np.float32(0.5), "b": "é"}, {"a": None, "c": np.True_}])
    assert repr(table) == repr({"a": [0.5, math.nan], "b": ["é", math.nan], "c": [math.nan, 1.0]})


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (np.zeros((4, 4)), r"make one with Image\(array"),
        ([], "not list"),
        ([vf.Mesh(CORNERS, FACES), {"a": 1}], "not list"),
        ({"a": 1}, "a list of its cells"),
        ({"a": [b"bytes"]}, "the column 'a' holds a bytes"),
    ],
)
def test_what_is_no_value(tmp_path, value, cause):
    with pytest.raises(TypeError, match=cause):
        vf.write(value, tmp_path / "a.csv")
