"""Small series: regular, tilted and repeated, several frames in a file, colour and codecs."""

import gzip
import io
import struct
import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate

from seeds.bundles import VOXELS, bundle

sys.path.append(str(Path(__file__).resolve().parents[2] / "io"))
import structure_tools
from dicom_tools import AXIAL, csa_header, enhanced, image, item, stack

BYTES = VOXELS.astype(np.uint8)


def series():
    yield stack(VOXELS, [0, 1, 2], RescaleSlope=2, RescaleIntercept=-1024, BitsStored=12)
    yield [image(VOXELS[0], (0, height / 2, height)) for height in (0, 1, 2, 5)]
    yield [
        image(VOXELS[0], (0, 0, n % 2), modality="MR", EchoTime=n // 2, AcquisitionTime=f"10100{n}")
        for n in range(4)
    ]
    yield [
        image(VOXELS[n % 3], (0, 0, n % 2), ImageType=["ORIGINAL", kind], AcquisitionNumber=n // 2)
        for kind in ("M", "P", "ADC")
        for n in range(3)
    ]
    tracer = item(
        RadiopharmaceuticalStartDateTime="20200101090000+0100",
        RadionuclideTotalDose=1e8,
        RadionuclideHalfLife=6586,
    )
    pet = {"DecayCorrection": "START", "SeriesDate": "20200101", "SeriesTime": "100000.5"}
    pet["TimezoneOffsetFromUTC"] = "+0200"
    yield [image(VOXELS[0], modality="PT", RadiopharmaceuticalInformationSequence=[tracer], **pet)]


def several_frames():
    frames = [item(PlanePositionSequence=[item(ImagePositionPatient=[0, 0, z])]) for z in range(3)]
    detector = item(ImagePositionPatient=[0, 0, 9], ImageOrientationPatient=list(AXIAL))
    region = item(
        PhysicalUnitsXDirection=3, PhysicalUnitsYDirection=3, PhysicalDeltaX=1, PhysicalDeltaY=2
    )
    for attributes in (
        {"PerFrameFunctionalGroupsSequence": frames},
        {"GridFrameOffsetVector": [0, 3, 7], "DoseGridScaling": 0.5},
        {
            "SliceVector": [1, 2, 3],
            "SpacingBetweenSlices": -4,
            "DetectorInformationSequence": [detector],
        },
        {"BitsAllocated": 1, "BitsStored": 1},
        {"SpecificCharacterSet": ["ISO 2022 IR 13", "ISO 2022 IR 87"], "SeriesDescription": "ﾔ頭a"},
        {"PixelSpacing": None, "PixelAspectRatio": [4, 3], "SequenceOfUltrasoundRegions": [region]},
    ):
        yield image(VOXELS, NumberOfFrames=3, **attributes)
    mosaic = image(VOXELS.reshape(6, 10), modality="MR", ImageType=["ORIGINAL", "MOSAIC"])
    fields = {"NumberOfImagesInMosaic": [3], "SliceNormalVector": [0, 0, 1]}
    block = mosaic.private_block(0x0029, "SIEMENS CSA HEADER", create=True)
    block.add_new(0x10, "OB", csa_header(2, fields))
    yield mosaic
    mosaic = image(VOXELS.reshape(6, 10), ImageType=["MOSAIC"], AcquisitionMatrix=[5, 0, 0, 3])
    mosaic.add_new(0x00291020, "OB", b"sSliceArray.lSize = 3\nsSliceArray.ucImageNumbTra = 0x1\n")
    yield mosaic
    grid = image(VOXELS.reshape(6, 10), modality="MR", ImageType=["VFRAME"])
    block = grid.private_block(0x0065, "Image Private Header", create=True)
    block.add_new(0x50, "DS", 3)
    block.add_new(0x51, "SQ", [item(ImagePositionPatient=[0, 0, z]) for z in range(3)])
    yield grid
    yield image(VOXELS, None, modality="US", NumberOfFrames=3, FrameTimeVector=[0, 30, 50])


def colours():
    for model in ("RGB", "YBR_FULL_422"):
        yield image(BYTES.reshape(5, 4, 3), SamplesPerPixel=3, PhotometricInterpretation=model)
    for prefix in ("", "Segmented"):
        dataset = image(BYTES[0], PhotometricInterpretation="PALETTE COLOR")
        table = struct.pack("<11H", 0, 2, 1000, 5000, 1, 3, 300, 2, 2, 0, 0)
        for colour in ("Red", "Green", "Blue"):
            dataset.add_new(f"{colour}PaletteColorLookupTableDescriptor", "US", [10, 2, 16])
            dataset.add_new(f"{prefix}{colour}PaletteColorLookupTableData", "OW", table)
        yield dataset


def syntaxes():
    for syntax in (uid.ImplicitVRLittleEndian, uid.ExplicitVRLittleEndian):
        dataset = enhanced(VOXELS, [0, 1, 2], PatientIdentityRemoved="YES")
        frames = dataset["PerFrameFunctionalGroupsSequence"]
        frames.is_undefined_length = frames[0].is_undefined_length_sequence_item = True
        dataset.file_meta.TransferSyntaxUID = syntax
        yield dataset
    for syntax in (uid.ImplicitVRLittleEndian, uid.DeflatedExplicitVRLittleEndian):
        dataset = image(VOXELS[0])
        dataset.file_meta.TransferSyntaxUID = syntax
        yield dataset
    dataset = image(VOXELS, NumberOfFrames=3)
    dataset.compress(uid.RLELossless, generate_instance_uid=False)
    yield dataset
    for syntax, kind in ((uid.JPEGBaseline8Bit, "JPEG"), (uid.JPEG2000Lossless, "JPEG2000")):
        stream = io.BytesIO()
        Image.fromarray(BYTES[0]).save(stream, kind, no_jp2=True)
        dataset = image(BYTES[:2], NumberOfFrames=2)
        dataset.PixelData = encapsulate([stream.getvalue()] * 2, 2)
        dataset.file_meta.TransferSyntaxUID = syntax
        yield dataset


def diffusion():
    raw_header = bytes(24) + struct.pack("<If", 28, 28) + bytes(0x398)
    vector = struct.pack("<3d", 0.6, 0, 0.8)
    private = {
        "SIEMENS": {0x0019100C: b"1000", 0x0019100E: vector, 0x00191028: vector},
        "GE": {0x001910BB: b"0.5 ", 0x0043102A: raw_header, 0x00431039: b"1000\\8"},
        "Philips": {0x20011003: struct.pack("<f", 1000), 0x200510B0: struct.pack("<f", 1)},
        "CANON_MEC": {},
        "UIH": {0x00651009: struct.pack("<d", 1000), 0x00651037: vector},
    }
    for vendor, values in private.items():
        datasets = stack(VOXELS[:2], [0, 1], modality="MR", Manufacturer=vendor)
        for dataset in datasets:
            dataset.update({"ScanningSequence": "EP", "InPlanePhaseEncodingDirection": "COL"})
            dataset.ImageComments = "b=1500(0.6,0,0.8)"
            for tag, value in values.items():
                dataset.add_new(tag, "OB", value)
        yield datasets


def structures():
    """Each with its scan. Their UIDs are those that `encoded` gives."""
    with tempfile.TemporaryDirectory() as folder:
        scan = structure_tools.Scan(Path(folder), (2, 6, 5))
    for number, dataset in enumerate(scan.datasets):
        dataset.SOPInstanceUID = f"1.2.{number}"
    ring = [scan.circle((2, 3, z), radius, 5) for z in (0, 1) for radius in (1, 2.4)]
    rois = {"ring": ring, "side": [scan.world([(1, 0, 0), (1, 4, 0), (1, 4, 1.2)])]}
    yield [*scan.datasets, structure_tools.structure_set(scan, rois)]
    pixels = np.arange(30, dtype=np.uint8).reshape(6, 5)
    for kind, values in (("BINARY", 2), ("FRACTIONAL", 30), ("LABELMAP", 3)):
        frames = [(1, 0, pixels % values), (2, 1, pixels % values)]
        yield [*scan.datasets, structure_tools.segmentation(scan, frames, kind)]


def encoded(dataset, number):
    dataset.SOPInstanceUID = f"1.2.{number}"
    stream = io.BytesIO()
    dataset.save_as(stream, enforce_file_format=True)
    return stream.getvalue()


def seeds():
    alone = ([one] for one in (*several_frames(), *colours(), *syntaxes()))
    for datasets in (*series(), *diffusion(), *structures(), *alone):
        yield bundle({f"f{n}": encoded(dataset, n) for n, dataset in enumerate(datasets)})
    mapping = item(RealWorldValueLUTData=[0.5, 2, 7])
    mapping.add_new("RealWorldValueFirstValueMapped", "US", 1)
    mapping.add_new("RealWorldValueLastValueMapped", "US", 3)
    mapped = image(BYTES[0], modality="MR", RealWorldValueMappingSequence=[mapping])
    for dataset in (mapped, image(VOXELS, NumberOfFrames=3)):
        yield bundle({"f0.gz": gzip.compress(encoded(dataset, 0), 0, mtime=0)})
    # It breaks off in an attribute that claims gigabytes.
    start = encoded(image(BYTES[0]), 0).partition(b"\x08\0\x18\0UI")[0]
    yield bundle({"f0": start + struct.pack("<2H4sI", 8, 0x18, b"OB", 3 << 30) + bytes(300)})
