"""Linear transforms as ITK writes them, as text and for MATLAB."""

from pathlib import Path

import SimpleITK as sitk

PARTS = [
    sitk.AffineTransform(3),
    sitk.Euler3DTransform((1, 2, 3), 0.1, 0.2, 0.3),
    sitk.Similarity3DTransform(2, (0, 0, 1), 0.5),
    sitk.ScaleTransform(3, (1, 2, 3)),
    sitk.TranslationTransform(3, (1, 2, 3)),
]


def seeds():
    flat = [sitk.Similarity2DTransform(2, 0.5), sitk.AffineTransform(2), sitk.Transform()]
    for transform in (*PARTS, *flat, sitk.CompositeTransform(PARTS[1:3])):
        for name in ("saved.tfm", "saved.mat"):
            sitk.WriteTransform(transform, name)
            yield Path(name).read_bytes()
