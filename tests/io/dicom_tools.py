"""DICOM files made with pydicom, and what voxflow makes of them as nibabel sees it."""

import json
import struct
from dataclasses import dataclass

import nibabel
import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured
from pydicom import Dataset, uid
from pydicom.dataset import FileMetaDataset
from pydicom.valuerep import format_number_as_ds

RAS_LPS = np.diag([-1.0, -1.0, 1.0, 1.0])
AXIAL = (1, 0, 0, 0, 1, 0)
SOP_CLASSES = {
    "CT": uid.CTImageStorage,
    "MR": uid.MRImageStorage,
    "PT": uid.PositronEmissionTomographyImageStorage,
}
IDENTITY = {
    "PatientName": "Quixote^Alonso",
    "PatientID": "LM-160577",
    "PatientBirthDate": "19470929",
}


def item(**attributes):
    dataset = Dataset()
    dataset.update(attributes)
    return dataset


def decimals(values):
    return [format_number_as_ds(float(value)) for value in values]


def image(pixels, position=(0, 0, 0), orientation=AXIAL, modality="CT", **attributes):
    """One file. `pixels` is [frame,] y, x [, colour], and is stored as it is."""
    samples = attributes.get("SamplesPerPixel", 1)
    rows, columns = pixels.shape[-2:] if samples == 1 else pixels.shape[-3:-1]
    bits = attributes.get("BitsStored", 8 * pixels.itemsize)
    dataset = item(
        SOPClassUID=SOP_CLASSES.get(modality, uid.SecondaryCaptureImageStorage),
        SOPInstanceUID=uid.generate_uid(),
        StudyInstanceUID="1.2.3",
        SeriesInstanceUID="1.2.3.4",
        FrameOfReferenceUID="1.2.3.5",
        Modality=modality,
        PixelSpacing=[1, 1],
        Rows=rows,
        Columns=columns,
        SamplesPerPixel=1,
        PhotometricInterpretation="MONOCHROME2",
        BitsAllocated=8 * pixels.itemsize,
        BitsStored=bits,
        HighBit=bits - 1,
        PixelRepresentation=int(pixels.dtype.kind == "i"),
        PixelData=pixels.tobytes(),
        **IDENTITY,
    )
    if position is not None:
        dataset.ImagePositionPatient = decimals(position)
        dataset.ImageOrientationPatient = decimals(orientation)
    dataset.update(attributes)
    dataset.file_meta = FileMetaDataset()
    dataset.file_meta.TransferSyntaxUID = uid.ExplicitVRLittleEndian
    return dataset


def stack(voxels, heights, **attributes):
    return [
        image(pixels, (0, 0, height), InstanceNumber=index + 1, **attributes)
        for index, (pixels, height) in enumerate(zip(voxels, heights, strict=True))
    ]


def enhanced(voxels, heights, **attributes):
    frames = [item(PlanePositionSequence=[item(ImagePositionPatient=[0, 0, z])]) for z in heights]
    return image(
        voxels, NumberOfFrames=len(frames), PerFrameFunctionalGroupsSequence=frames, **attributes
    )


def save(folder, datasets):
    """Under shuffled names without an extension. Returns the paths in the order of `datasets`."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"IM{n}" for n in np.random.default_rng(1).permutation(len(datasets))]
    for dataset, path in zip(datasets, paths, strict=True):
        dataset.save_as(path, enforce_file_format=True)
    return paths


def noise(shape, dtype=np.int16, low=0, high=1000):
    return np.random.default_rng(2).integers(low, high, shape).astype(dtype)


def csa_header(version, fields):
    header = b"SV10\4\3\2\1" * (version == 2) + struct.pack("<2I", len(fields), 77)
    bias = len(next(iter(fields.values()))) if version == 1 else 0
    for name, values in fields.items():
        header += struct.pack("<64sI4s3I", name.encode(), len(values), b"DS", 3, len(values), 77)
        for text in (f"{value} \0".encode() for value in values):
            header += struct.pack("<4I", len(text) + bias, len(text), 77, len(text))
            header += text + bytes(-len(text) % 4)
    return header


@dataclass
class Converted:
    voxels: np.ndarray  # [t,] z, y, x [, colour]
    affine: np.ndarray  # x, y, z to LPS
    seconds: float
    warnings: str


class Reader:
    """Runs the program on a DICOM path and the words that follow it."""

    def __init__(self, voxflow, folder):
        self.voxflow = voxflow
        self.output = folder / "converted.nii"

    def convert(self, path, *words):
        result = self.voxflow("apply", path, *words, "-o", self.output)
        assert result.returncode == 0, result.stderr
        nifti = nibabel.load(self.output, mmap=False)
        voxels = np.asanyarray(nifti.dataobj).T
        if voxels.dtype.names:
            voxels = structured_to_unstructured(voxels)
        elif voxels.ndim == 5:
            voxels = np.moveaxis(voxels[:, 0], 0, -1)
        seconds = float(nifti.header["pixdim"][4])
        return Converted(voxels, RAS_LPS @ nifti.affine, seconds, result.stderr)

    def refusal(self, path, *words):
        self.output.unlink(missing_ok=True)
        result = self.voxflow("apply", path, *words, "-o", self.output)
        assert result.returncode == 1, result.stderr
        assert not self.output.exists()
        return result.stderr

    def doubt(self, path, kind):
        """What `accept=` makes of input that is refused without it."""
        assert f"accept={kind}" in self.refusal(path)
        return self.convert(path, f"accept={kind}")

    def info(self, path, *words):
        result = self.voxflow("info", path, *words, "--json")
        assert result.returncode == 0, result.stderr
        return json.loads(result.stdout)
