"""Doses and structure sets made with pydicom, and the exact DVHs of simple solids."""

from dataclasses import dataclass

import numpy as np
from pydicom import Dataset, uid
from pydicom.dataset import FileMetaDataset

from dicom_tools import AXIAL, IDENTITY, decimals, image, item

FRAME_OF_REFERENCE = "1.2.3.5"
PLAN = "1.2.3.77"
SCALING = 2.5e-7
UPRIGHT = np.eye(3)


def dose_dataset(
    gray, origin=(0, 0, 0), spacing=(1, 1, 1), orientation=AXIAL, dtype=np.uint32, **attributes
):
    """`gray` is z, y, x."""
    scaling = SCALING if dtype == np.uint32 else 0.0013
    given = {
        "SOPClassUID": uid.RTDoseStorage,
        "NumberOfFrames": len(gray),
        "FrameIncrementPointer": 0x3004000C,
        "GridFrameOffsetVector": decimals(spacing[2] * np.arange(len(gray))),
        "PixelSpacing": [spacing[1], spacing[0]],
        "DoseGridScaling": scaling,
        "DoseUnits": "GY",
        "DoseType": "PHYSICAL",
        "DoseSummationType": "PLAN",
        "ReferencedRTPlanSequence": [
            item(ReferencedSOPClassUID=uid.RTPlanStorage, ReferencedSOPInstanceUID=PLAN)
        ],
    }
    samples = np.rint(gray / scaling).astype(dtype)
    return image(samples, origin, orientation, "RTDOSE", **given | attributes)


def save_dose(path, *args, **attributes):
    dose_dataset(*args, **attributes).save_as(path, enforce_file_format=True)
    return path


def save_dose_of(path, function, reach, spacing):
    """`function` of x, y and z, on a grid from -reach to at least reach."""
    z, y, x = np.meshgrid(*[np.arange(-reach, reach + spacing, spacing)] * 3, indexing="ij")
    return save_dose(path, function(x, y, z), [-reach] * 3, [spacing] * 3)


def save_structures(path, structures, turn=UPRIGHT, frame_of_reference=FRAME_OF_REFERENCE):
    """`structures` gives each name a list of contours, with rows of x, y and z."""
    dataset = item(
        SOPClassUID=uid.RTStructureSetStorage,
        SOPInstanceUID=uid.generate_uid(),
        StudyInstanceUID="1.2.3",
        SeriesInstanceUID="1.2.3.9",
        Modality="RTSTRUCT",
        ReferencedFrameOfReferenceSequence=[item(FrameOfReferenceUID=frame_of_reference)],
        StructureSetROISequence=[],
        ROIContourSequence=[],
        **IDENTITY,
    )
    for number, (name, contours) in enumerate(structures.items(), 1):
        dataset.StructureSetROISequence.append(
            item(ROINumber=number, ROIName=name, ReferencedFrameOfReferenceUID=frame_of_reference)
        )
        drawn = [contour_item(points @ turn.T) for points in contours]
        dataset.ROIContourSequence.append(item(ReferencedROINumber=number, ContourSequence=drawn))
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = uid.ExplicitVRLittleEndian
    dataset.save_as(path, enforce_file_format=True)
    return path


def contour_item(points):
    contour = Dataset()
    contour.ContourGeometricType = "CLOSED_PLANAR"
    contour.NumberOfContourPoints = len(points)
    # As bytes, since pydicom is slow to check so many numbers.
    text = "\\".join(f"{value:.4f}" for value in points.ravel())
    contour.add_new("ContourData", "UN", (text + " " * (len(text) % 2)).encode())
    return contour


def circle(radius, z, x=0, y=0):
    angles = np.linspace(0, 2 * np.pi, 96, endpoint=False)
    return np.column_stack(
        np.broadcast_arrays(x + radius * np.cos(angles), y + radius * np.sin(angles), z)
    )


def rectangle(x, y, z):
    return np.array([[x[0], y[0], z], [x[1], y[0], z], [x[1], y[1], z], [x[0], y[1], z]], float)


@dataclass(frozen=True)
class Solid:
    """It fits a cube from -radius to radius. A cone's tip is at the upper end of its axis."""

    kind: str
    axis: int = 2
    radius: float = 12

    def contour(self, z):
        r = self.radius
        if self.kind == "sphere":
            return circle(np.sqrt(r**2 - z**2), z)
        if self.axis == 2:
            return circle(r if self.kind == "cylinder" else (r - z) / 2, z)
        if self.kind == "cylinder":
            width = np.sqrt(r**2 - z**2)
            return rectangle((-width, width), (-r, r), z)
        x = np.linspace(-1, 1, 65) * np.sqrt(r**2 - z**2)
        return np.column_stack(np.broadcast_arrays(x, r - 2 * np.hypot(x, z), z))

    def contours(self, step, phase=0.5):
        """The first lies `phase` steps above the bottom."""
        return [
            self.contour(z)
            for z in np.arange(phase * step, 2 * self.radius - 1e-6, step) - self.radius
        ]

    def area(self, axis, t):
        """Of the section at `t` along an axis."""
        r = self.radius
        chord = np.sqrt(r**2 - t**2)
        if self.kind == "sphere":
            return np.pi * chord**2
        if axis == self.axis:
            return np.pi * (np.full_like(t, r) if self.kind == "cylinder" else (r - t) / 2) ** 2
        if self.kind == "cylinder":
            return 4 * r * chord
        return 2 * (r * chord - t**2 * np.arccosh(r / np.abs(t)))

    def figures(self, axis, at_centre, per_mm):
        """In a dose that is linear along an axis."""
        edges = np.linspace(1, -1, 20001) * self.radius * np.sign(per_mm)
        middles = (edges[1:] + edges[:-1]) / 2
        ml = self.area(axis, middles) * abs(edges[1] - edges[0]) / 1000
        doses, percent = at_centre + per_mm * edges, 100 * np.cumsum([0, *ml]) / ml.sum()
        return {
            "volume_ml": ml.sum(),
            "min": doses[-1],
            "max": doses[0],
            "mean": np.average(at_centre + per_mm * middles, weights=ml),
        } | {f"d{share}": np.interp(share, percent, doses) for share in (99, 98, 95, 50, 5, 2, 1)}


def rows_of(table):
    """By name, or else by label."""
    rows = [dict(zip(table, cells, strict=True)) for cells in zip(*table.values(), strict=True)]
    return {row["name"] or row["label"]: row for row in rows}
