"""Scans with their structure sets and segmentations, made with pydicom."""

import nrrd
import numpy as np
from pydicom import uid
from pydicom.dataset import FileMetaDataset
from pydicom.pixels import pack_bits
from scipy.spatial.transform import Rotation
from skimage.measure import points_in_poly

import dicom_tools
from dicom_tools import IDENTITY, decimals, item

OBLIQUE = Rotation.from_euler("xyz", [20, -15, 35], degrees=True).as_matrix()


class Scan:
    """A CT in a folder. Indices are x, y, z, and `shape` is z, y, x."""

    def __init__(self, folder, shape=(8, 30, 27), axes=None, spacing=(0.9, 1.1, 2.5), **attributes):
        axes = np.eye(3) if axes is None else axes
        self.folder, self.shape, self.spacing = folder, shape, spacing
        self.steps, self.origin = axes * spacing, np.array([-12.5, 30.25, -7.0])
        self.orientation = axes.T[:2].ravel()
        attributes = {"PixelSpacing": [spacing[1], spacing[0]], "SeriesNumber": 3} | attributes
        attributes = {"StudyDate": "20240102", "StudyTime": "0900", "StudyID": "7"} | attributes
        heights = attributes.pop("heights", range(shape[0]))
        self.datasets = [
            dicom_tools.image(
                pixels,
                self.world((0, 0, z)),
                self.orientation,
                SliceThickness=spacing[2] * step,
                **attributes,
            )
            for z, step, pixels in zip(
                heights, np.gradient(heights), dicom_tools.noise(shape), strict=True
            )
        ]
        dicom_tools.save(folder, self.datasets)

    def world(self, indices):
        return np.asarray(indices, float) @ self.steps.T + self.origin

    def circle(self, centre, radius, corners=40):
        angles = np.linspace(0.1, 2 * np.pi + 0.1, corners, endpoint=False)
        return self.world(centre + radius * np.c_[np.cos(angles), np.sin(angles), 0 * angles])

    def centres(self):
        return self.world(np.indices(self.shape)[::-1].reshape(3, -1).T)

    def inside(self, contours, thickness=None, normal=None):
        """The voxels whose centres are in an odd number of slabs, by scikit-image."""
        normal = self.steps[:, 2] / self.spacing[2] if normal is None else np.asarray(normal)
        plane = np.linalg.svd([normal])[2][1:].T
        centres, odd = self.centres(), np.zeros(np.prod(self.shape), bool)
        for contour in contours:
            near = abs((centres - contour[0]) @ normal) < (thickness or self.spacing[2]) / 2
            odd[near] ^= points_in_poly(centres[near] @ plane, contour @ plane)
        return odd.reshape(self.shape)

    def references(self):
        return [
            item(ReferencedSOPClassUID=d.SOPClassUID, ReferencedSOPInstanceUID=d.SOPInstanceUID)
            for d in self.datasets
        ]


def belonging_to(scan, sop_class, modality, **attributes):
    dataset = item(
        SOPClassUID=sop_class,
        SOPInstanceUID=uid.generate_uid(),
        StudyInstanceUID=scan.datasets[0].StudyInstanceUID,
        SeriesInstanceUID=uid.generate_uid(),
        SeriesNumber=9,
        Modality=modality,
        **IDENTITY,
    )
    dataset.update(attributes)
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = uid.ImplicitVRLittleEndian
    return dataset


def structure_set(scan, rois, kind="CLOSED_PLANAR", first=1, digits=4):
    """`rois` gives the contours of each name, in mm."""
    space = scan.datasets[0].FrameOfReferenceUID
    series = item(
        SeriesInstanceUID=scan.datasets[0].SeriesInstanceUID, ContourImageSequence=scan.references()
    )
    study = item(RTReferencedSeriesSequence=[series])
    return belonging_to(
        scan,
        uid.RTStructureSetStorage,
        "RTSTRUCT",
        ReferencedFrameOfReferenceSequence=[
            item(FrameOfReferenceUID=space, RTReferencedStudySequence=[study])
        ],
        StructureSetROISequence=[
            item(ROINumber=number, ROIName=name, ReferencedFrameOfReferenceUID=space)
            for number, name in enumerate(rois, first)
        ],
        ROIContourSequence=[
            item(
                ReferencedROINumber=number,
                ROIDisplayColor=[10, 20, number],
                ContourSequence=[
                    item(
                        ContourGeometricType=kind if len(points) > 1 else "POINT",
                        NumberOfContourPoints=len(points),
                        ContourData=decimals(np.round(points, digits).ravel()),
                    )
                    for points in contours
                ],
            )
            for number, contours in enumerate(rois.values(), first)
        ],
    )


def segmentation(scan, frames, kind="BINARY", **attributes):
    """`frames` are a segment's number, a slice's index and its pixels."""
    pixels = np.array([frame[2] for frame in frames], np.uint8)
    bits = 1 if kind == "BINARY" else 8
    first = scan.datasets[0]
    numbers = np.unique(pixels if kind == "LABELMAP" else [frame[0] for frame in frames])
    groups = []
    for number, z, _ in frames:
        position = item(ImagePositionPatient=decimals(scan.world((0, 0, z))))
        groups.append(item(PlanePositionSequence=[position]))
        if kind != "LABELMAP":
            groups[-1].SegmentIdentificationSequence = [item(ReferencedSegmentNumber=number)]
    measures = item(PixelSpacing=first.PixelSpacing, SliceThickness=scan.spacing[2])
    plane = item(ImageOrientationPatient=first.ImageOrientationPatient)
    series = item(
        SeriesInstanceUID=first.SeriesInstanceUID, ReferencedInstanceSequence=scan.references()
    )
    stated = {
        "FrameOfReferenceUID": first.FrameOfReferenceUID,
        "ReferencedSeriesSequence": [series],
        "SegmentationType": kind,
        "SegmentSequence": [
            item(SegmentNumber=int(number), SegmentLabel=f"part {number}") for number in numbers
        ],
        "SharedFunctionalGroupsSequence": [
            item(PixelMeasuresSequence=[measures], PlaneOrientationSequence=[plane])
        ],
        "PerFrameFunctionalGroupsSequence": groups,
        "NumberOfFrames": len(frames),
        "Rows": pixels.shape[1],
        "Columns": pixels.shape[2],
        "BitsAllocated": bits,
        "BitsStored": bits,
        "PixelData": pack_bits(pixels) if bits == 1 else pixels.tobytes(),
    }
    return belonging_to(scan, uid.SegmentationStorage, "SEG", **stated | attributes)


def save(path, dataset):
    path.parent.mkdir(parents=True, exist_ok=True)
    dataset.save_as(path, enforce_file_format=True)
    return path


class Labels:
    """What voxflow reads from a path, as pynrrd sees it."""

    def __init__(self, voxflow, folder, path, *words):
        result = voxflow("apply", path, *words, "write", "encoding=raw", "-o", folder / "read.nrrd")
        assert result.returncode == 0, result.stderr
        self.warnings = result.stderr
        voxels, self.header = nrrd.read(str(folder / "read.nrrd"), index_order="C")
        self.layers = voxels.reshape(*voxels.shape[:3], -1)
        self.steps, self.origin = self.header["space directions"][-3:], self.header["space origin"]
        self.names = {
            int(self.header[key.replace("Name", "LabelValue")]): name
            for key, name in self.header.items()
            if key.endswith("_Name")
        }

    def __getitem__(self, label):
        return (self.layers == label).any(axis=-1)

    def centroid(self, mask):
        return np.argwhere(mask).mean(axis=0)[::-1] @ self.steps + self.origin
