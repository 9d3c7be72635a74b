"""Small ONNX models with seeded weights, and their answers by Python's onnxruntime.

Shapes are the model's own, with a text or None for a free size. Each builder returns its path.
Tests that run a model through voxflow need the fixture `networks`.
"""

import itertools

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper


def save_model(path, nodes, inputs, outputs, weights=None, **options):
    """`inputs` and `outputs` map names to (dtype, shape), and `weights` to arrays."""

    def declare(tensors):
        return [
            helper.make_tensor_value_info(
                name, helper.np_dtype_to_tensor_dtype(np.dtype(dtype)), shape
            )
            for name, (dtype, shape) in tensors.items()
        ]

    stored = [numpy_helper.from_array(array, name) for name, array in (weights or {}).items()]
    graph = helper.make_graph(nodes, "test", declare(inputs), declare(outputs), stored)
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.save(model, str(path), **options)
    return path


def _weights(*shape):
    return np.random.default_rng(shape).normal(0, 1, shape).astype(np.float32)


def segmenter(path, shape=("n", 1, "z", "y", "x"), classes=3, *, channels_last=False, **conv):
    """One convolution, by default of width 3 and padded. No two axes or directions act alike."""
    dims = len(shape) - 2
    channels, space = (shape[-1], shape[1:-1]) if channels_last else (shape[1], shape[2:])
    width = conv.pop("width", 3)
    if conv:
        space = [None] * dims
    conv = {"pads": [width // 2] * 2 * dims} | conv
    weights = {"w": _weights(classes, channels, *[width] * dims), "b": _weights(classes)}
    if channels_last:
        nodes = [
            helper.make_node("Transpose", ["in"], ["a"], perm=[0, dims + 1, *range(1, dims + 1)]),
            helper.make_node("Conv", ["a", "w", "b"], ["c"], **conv),
            helper.make_node("Transpose", ["c"], ["out"], perm=[0, *range(2, dims + 2), 1]),
        ]
    else:
        nodes = [helper.make_node("Conv", ["in", "w", "b"], ["out"], **conv)]
    out = [shape[0], *space, classes] if channels_last else [shape[0], classes, *space]
    return save_model(path, nodes, {"in": ("f4", shape)}, {"out": ("f4", out)}, weights)


def classifier(path, shape=("n", 1, "z", "y", "x"), classes=2):
    """A convolution, its mean over space, and so a score per class. Channels come first."""
    nodes = [
        helper.make_node("Conv", ["in", "w"], ["c"]),
        helper.make_node("Relu", ["c"], ["r"]),
        helper.make_node("GlobalAveragePool", ["r"], ["p"]),
        helper.make_node("Flatten", ["p"], ["out"]),
    ]
    weights = {"w": _weights(classes, shape[1], *[3] * (len(shape) - 2))}
    outputs = {"out": ("f4", [shape[0], classes])}
    return save_model(path, nodes, {"in": ("f4", shape)}, outputs, weights)


def identity(path, shape, dtype="f4"):
    node = helper.make_node("Identity", ["in"], ["out"])
    return save_model(path, [node], {"in": (dtype, shape)}, {"out": (dtype, shape)})


def runner(path):
    """The model as a function from a tensor to its first output."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(str(path), options, ["CPUExecutionProvider"])
    name = session.get_inputs()[0].name
    return lambda tensor: session.run(None, {name: np.ascontiguousarray(tensor, np.float32)})[0]


def window_starts(size, window, overlap):
    return [*range(0, size - window, int(window * (1 - overlap))), max(size - window, 0)]


def slide(run, image, window, overlap, blend="gaussian"):
    """Sliding-window inference on [channel, ...space], with `window` in the same order."""
    gaussians = [np.exp(-0.5 * ((np.arange(n) - (n - 1) / 2) / (n / 8)) ** 2) for n in window]
    weight = np.prod(np.meshgrid(*gaussians, indexing="ij"), axis=0) ** (blend == "gaussian")
    sums, total = None, np.zeros(image.shape[1:])
    starts = [window_starts(*pair, overlap) for pair in zip(total.shape, window, strict=True)]
    for corner in itertools.product(*starts):
        box = tuple(slice(at, at + n) for at, n in zip(corner, window, strict=True))
        scores = run(image[None, :, *box])[0]
        sums = np.zeros((len(scores), *total.shape)) if sums is None else sums
        sums[:, *box] += weight * scores
        total[box] += weight
    return sums / total
