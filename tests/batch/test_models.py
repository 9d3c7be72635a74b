"""A model's weights count as much as the model."""

from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper, numpy_helper

from batch.cohort import make_scans, record
from cli.files import load
from networks import models

pytestmark = pytest.mark.usefixtures("networks")


def save_scaler(in_attribute):
    """Multiplies by the one number in models/weights.bin, which is 2."""
    two, shape = np.full(1, 2, np.float32), ("n", 1, "z", "y", "x")
    constant = helper.make_node("Constant", [], ["w"], value=numpy_helper.from_array(two, "w"))
    nodes = [constant] * in_attribute + [helper.make_node("Mul", ["in", "w"], ["out"])]
    ports = [{name: (np.float32, shape)} for name in ("in", "out")]
    models.save_model("whole.onnx", nodes, *ports, {} if in_attribute else {"w": two})
    Path("models").mkdir()
    apart = {"location": "weights.bin", "size_threshold": 0, "convert_attribute": True}
    onnx.save(onnx.load("whole.onnx"), "models/m.onnx", save_as_external_data=True, **apart)


def retrain(factor):
    Path("models/weights.bin").write_bytes(np.float32(factor).tobytes())


@pytest.mark.parametrize("in_attribute", [False, True])
def test_new_weights_make_a_case_stale(redone, in_attribute):
    save_scaler(in_attribute)
    Path("test.flow").write_text(
        "param input\nscan = read path=$input\nscores = infer scan model=models/m.onnx\n"
        "write scores path=$out/scores.nii\n"
    )
    words = ["--inputs", *make_scans(1)]
    assert redone(*words) == ["s00"]
    assert "models/weights.bin" in [file["path"] for file in record("s00")["inputs"]]
    assert redone(*words) == []
    retrain(3)
    assert redone(*words) == ["s00"]
    np.testing.assert_array_equal(load("out/s00/scores.nii"), load(words[1]) * np.float32(3))


def test_a_loaded_model_is_loaded_anew_with_new_weights():
    import voxflow as vf

    save_scaler(False)
    ones = vf.Image(np.ones((2, 3, 4), np.float32))
    for factor in (2, 3):
        # A new file, since the runtime may have mapped the old one and would see its new bytes.
        Path("models/weights.bin").unlink()
        retrain(factor)
        np.testing.assert_array_equal(np.asarray(vf.infer(ones, model="models/m.onnx")), factor)


def test_a_model_that_is_nested_past_the_limit_is_refused(batch):
    def field(number, content):
        return bytes([number << 3 | 2, len(content) & 127 | 128, len(content) >> 7]) + content

    graph = b""
    for _ in range(70):
        graph = field(1, field(5, field(6, graph)))
    Path("m.onnx").write_bytes(field(7, graph))
    Path("test.flow").write_text(
        "param input\nscan = read path=$input\ns = infer scan model=m.onnx\nwrite s path=$out/s.nii"
    )
    assert "at most 200 deep" in batch("--inputs", *make_scans(1), status=1).stderr
