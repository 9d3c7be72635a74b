"""ONNX models whose weights lie in the file, in one other file, or in a file each."""

from pathlib import Path

import numpy as np
import onnx
from onnx import helper, numpy_helper


def model():
    def tensor(name):
        return numpy_helper.from_array(np.ones(2, np.float32), name)

    def declared(name):
        return [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, (1, "x", 2))]

    constant = helper.make_node("Constant", [], ["c"], value=tensor("c"))
    branch = helper.make_graph([constant], "branch", [], declared("c"), [tensor("inner")])
    choice = helper.make_node("If", ["in"], ["out"], then_branch=branch, else_branch=branch)
    graph = helper.make_graph([choice], "seed", declared("in"), declared("out"), [tensor("w")])
    return helper.make_model(graph)


def seeds():
    yield model().SerializeToString()
    for together in (True, False):
        onnx.save(
            model(),
            "seed.onnx",
            save_as_external_data=True,
            all_tensors_to_one_file=together,
            size_threshold=0,
            convert_attribute=True,
        )
        yield Path("seed.onnx").read_bytes()
