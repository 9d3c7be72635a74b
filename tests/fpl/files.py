"""Writing .fpl text and images, and reading results. Arrays are [z,] y, x[, channel]."""

import numpy as np
import SimpleITK as sitk

SPACING, ORIGIN = (0.5, 1.0, 2.0), (10.0, -20.0, 30.0)


def block(name, kind, *inputs, **attributes):
    lines = [f"ProcessObject {name} {kind}"]
    for key, value in attributes.items():
        text = str(value).lower() if isinstance(value, bool) else value
        lines.append(f"Attribute {key.replace('_', '-')} {text}")
    lines += [f"Input {port} {source}" for port, source in enumerate(inputs)]
    return "\n".join(lines) + "\n\n"


def load(name, path=None):
    return block(name, "ImageFileImporter", filename=path or f"{name}.mhd")


def export(source, path="out.mhd"):
    return block(f"save_{source.split()[0]}", "MetaImageExporter", source, filename=path)


def save(path, array, channels=False, spacing=SPACING, origin=ORIGIN):
    image = sitk.GetImageFromArray(array, isVector=channels)
    image.SetSpacing(spacing[: image.GetDimension()])
    image.SetOrigin(origin[: image.GetDimension()])
    sitk.WriteImage(image, str(path))
    return array


def voxels(path="out.mhd"):
    return sitk.GetArrayFromImage(sitk.ReadImage(str(path)))


def noise(shape, dtype="uint8", top=256, seed=0):
    return (np.random.default_rng([seed, *shape]).random(shape) * top).astype(dtype)


def round_away(values):
    return np.trunc(values + np.copysign(0.5, values))


def assert_same(actual, expected, slack=0, share=0.0):
    """Floats agree within 1e-5 of their range. A `share` of integers may be `slack` apart."""
    assert (actual.shape, actual.dtype) == (expected.shape, expected.dtype)
    error = np.abs(actual.astype(float) - expected)
    if expected.dtype.kind == "f":
        assert error.max() <= 1e-5 * max(np.ptp(expected), 1)
    else:
        assert error.max() <= slack
        assert (error > 0).mean() <= share
