"""Transforms to and from SimpleITK, whose direction is that of our steps."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from voxflow._image import Image
from voxflow._transform import AFFINE, BSPLINE, FIELD, FIXED, Step, Transform, padded_matrix


def _steps_of(transform: Any, to_image: Callable[[Any], Image]) -> Iterator[Step]:
    import SimpleITK

    transform, dims = transform.Downcast(), transform.GetDimension()

    def vectors(image: Any) -> Image:
        return to_image(SimpleITK.Cast(image, SimpleITK.sitkVectorFloat32))

    if transform.IsLinear():
        start, *ends = (transform.TransformPoint(p.tolist()) for p in np.eye(dims + 1, dims, -1))
        yield Step(AFFINE, padded_matrix(np.transpose([*np.subtract(ends, start), start])))
    elif isinstance(transform, SimpleITK.CompositeTransform):
        for index in reversed(range(transform.GetNumberOfTransforms())):
            yield from _steps_of(transform.GetNthTransform(index), to_image)
    elif isinstance(transform, SimpleITK.DisplacementFieldTransform):
        inverse = transform.GetInverseDisplacementField()
        known = vectors(inverse) if inverse.GetNumberOfPixels() else None
        yield Step(FIELD, vectors=vectors(transform.GetDisplacementField()), inverse_vectors=known)
    elif isinstance(transform, SimpleITK.BSplineTransform) and transform.GetOrder() == 3:
        yield Step(BSPLINE, vectors=vectors(SimpleITK.Compose(transform.GetCoefficientImages())))
    else:
        raise ValueError(
            f"this {transform.GetName()} is no matrix, field or cubic B-spline; make a field of it "
            "with SimpleITK.TransformToDisplacementField"
        )


def transform_from(transform: Any, to_image: Callable[[Any], Image]) -> Transform:
    steps = list(_steps_of(transform, to_image))
    result = Transform._of_steps(transform.GetDimension(), steps)
    if steps and steps[0].kind == FIELD:
        result._know(FIXED, steps[0].vectors)
    return result


def _vectors_in_itk(image: Image, dims: int) -> Any:
    """ITK's vectors are float64, and in 2D have no height."""
    import SimpleITK

    voxels = np.asarray(image, dtype=float).reshape(*(*image.size, 1)[dims - 1 :: -1], dims)
    result = SimpleITK.GetImageFromArray(voxels, isVector=True)
    result.SetSpacing(image.spacing[:dims])
    result.SetOrigin(image.origin[:dims])
    result.SetDirection(np.reshape(image.direction, (3, 3))[:dims, :dims].ravel().tolist())
    return result


def _step_in_itk(step: Step, dims: int) -> Any:
    import SimpleITK

    if step.kind == AFFINE:
        matrix, offset = step.matrix[:dims, :dims], step.matrix[:dims, 3]
        return SimpleITK.AffineTransform(matrix.ravel().tolist(), offset.tolist())
    if step.inverted or step.vectors is None or not np.array_equal(step.matrix, np.eye(3, 4)):
        raise ValueError(
            "SimpleITK has no inverted fields or splines, thin-plate splines or bulk transforms; "
            "give it from_field(to_field(transform, fixed))"
        )
    vectors = _vectors_in_itk(step.vectors, dims)
    if step.kind == BSPLINE:
        parts = [SimpleITK.VectorIndexSelectionCast(vectors, axis) for axis in range(dims)]
        return SimpleITK.BSplineTransform(parts)
    result = SimpleITK.DisplacementFieldTransform(vectors)
    if step.inverse_vectors is not None and step.inverse_vectors.size == step.vectors.size:
        result.SetInverseDisplacementField(_vectors_in_itk(step.inverse_vectors, dims))
    return result


def transform_to(transform: Transform) -> Any:
    import SimpleITK

    steps = [_step_in_itk(step, transform.dims) for step in transform._steps()]
    return steps[0] if len(steps) == 1 else SimpleITK.CompositeTransform(steps[::-1])
