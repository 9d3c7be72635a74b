"""Stored bits to voxels: signs, rescale, codecs and colour, and files that are damaged."""

import io
import struct

import numpy as np
import pytest
from PIL import Image
from pydicom import uid
from pydicom.encaps import encapsulate
from pydicom.pixels import apply_color_lut, convert_color_space

from dicom_tools import image, item, noise, save, stack

RGB = {"SamplesPerPixel": 3, "PhotometricInterpretation": "RGB", "PlanarConfiguration": 0}


@pytest.mark.parametrize("signed", [False, True])
@pytest.mark.parametrize(
    ("allocated", "stored", "high"),
    [(8, 6, 5), (16, 12, 11), (16, 12, 15), (32, 20, 21), (32, 32, 31)],
)
def test_spare_bits_are_dropped(dicom, tmp_path, signed, allocated, stored, high):
    cells = noise((7, 1100), f"u{allocated // 8}", 0, 2**allocated)
    values = cells.astype(np.int64) >> (high + 1 - stored) & (2**stored - 1)
    if signed:
        values[values >= 2 ** (stored - 1)] -= 2**stored
    dataset = image(cells, BitsStored=stored, HighBit=high, PixelRepresentation=int(signed))
    np.testing.assert_array_equal(dicom.convert(*save(tmp_path, [dataset])).voxels[0], values)


@pytest.mark.parametrize(
    ("bits", "last_rescale", "expected_type"),
    [
        (12, (1, 0), np.uint16),
        (12, (1, -1024), np.int16),
        (12, (-3, 5), np.int16),
        (16, (1, -1024), np.int32),
        (12, (0.25, 0), np.float32),
        (16, (100000, 0), np.float64),
    ],
)
def test_the_type_suits_the_rescale_of_every_slice(
    dicom, tmp_path, bits, last_rescale, expected_type
):
    voxels = noise((3, 4, 5), np.uint16, 0, 2**bits)
    voxels[:, 0, :2] = 0, 2**bits - 1
    slices = stack(voxels, [0, 1, 2], BitsStored=bits)
    slices[2].RescaleSlope, slices[2].RescaleIntercept = slope, intercept = last_rescale
    save(tmp_path / "in", slices)
    result = dicom.convert(tmp_path / "in").voxels
    assert result.dtype == expected_type
    np.testing.assert_array_equal(result, [*voxels[:2], voxels[2] * float(slope) + intercept])


def test_a_slope_of_zero_counts_only_among_others(dicom, tmp_path):
    voxels = noise((2, 3, 4))
    slices = stack(voxels, [0, 1], RescaleSlope=0, RescaleIntercept=-5)
    save(tmp_path / "in", slices)
    result = dicom.doubt(tmp_path / "in", "values")
    np.testing.assert_array_equal(result.voxels, voxels - 5)
    assert "slope is 0" in result.warnings

    slices[1].RescaleSlope = 2
    save(tmp_path / "in", slices)
    expected = voxels * np.reshape([0, 2], (2, 1, 1)) - 5
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, expected)


@pytest.mark.parametrize("slope", [0.25, 1])
def test_a_dose_is_scaled_once(dicom, tmp_path, slope):
    pixels = noise((4, 5), np.uint16)
    dataset = image(pixels, DoseGridScaling=0.25, RescaleSlope=slope, RescaleIntercept=0)
    np.testing.assert_array_equal(dicom.convert(*save(tmp_path, [dataset])).voxels[0], pixels / 4)


@pytest.mark.parametrize("vr", ["US", "OW"])
def test_a_modality_table_is_applied(dicom, tmp_path, vr):
    pixels, entries = noise((4, 50), low=-300, high=300), noise(400, np.uint16, 0, 65536)
    table = item(ModalityLUTType="US")
    table.add_new("LUTDescriptor", "SS", [400, -200, 16])
    table.add_new("LUTData", vr, entries.tolist() if vr == "US" else entries.tobytes())
    result = dicom.convert(*save(tmp_path, [image(pixels, ModalityLUTSequence=[table])]))
    np.testing.assert_array_equal(result.voxels[0], entries[np.clip(pixels + 200, 0, 399)])
    assert result.warnings == ""


def real_world(*slopes):
    items = [item(RealWorldValueSlope=slope, RealWorldValueIntercept=-1) for slope in slopes]
    return {"RealWorldValueMappingSequence": items}


@pytest.mark.parametrize(
    ("attributes", "slope", "intercept"),
    [
        (real_world(2.5), 2.5, -1),
        ({"SharedFunctionalGroupsSequence": [item(**real_world(2.5))], "RescaleSlope": 1}, 2.5, -1),
        (real_world(2.5) | {"RescaleSlope": 3}, 3, 0),
        (real_world(2.5) | {"Units": "BQML"}, 1, 0),
    ],
)
def test_a_real_world_mapping_serves_where_nothing_else_gives_a_unit(
    dicom, tmp_path, attributes, slope, intercept
):
    pixels = noise((4, 5))
    result = dicom.convert(*save(tmp_path, [image(pixels, modality="MR", **attributes)]))
    np.testing.assert_array_equal(result.voxels[0], pixels * slope + intercept)


@pytest.mark.parametrize(
    "attributes", [real_world(2, 3), {"ModalityLUTSequence": [item(ModalityLUTType="US")]}]
)
def test_a_mapping_that_is_not_applied_is_refused(dicom, tmp_path, attributes):
    pixels = noise((4, 5))
    result = dicom.doubt(*save(tmp_path, [image(pixels, modality="MR", **attributes)]), "values")
    np.testing.assert_array_equal(result.voxels[0], pixels)


def test_frames_of_single_bits_start_within_a_byte(dicom, tmp_path):
    voxels = noise((3, 3, 5), np.uint8, 0, 2)
    packed = np.packbits(voxels, bitorder="little").tobytes()
    dataset = image(voxels, None, NumberOfFrames=3, BitsAllocated=1, BitsStored=1, PixelData=packed)
    np.testing.assert_array_equal(dicom.convert(*save(tmp_path, [dataset])).voxels, voxels)


def test_float_pixel_data(dicom, tmp_path):
    pixels = noise((4, 5), np.float32) / 7
    dataset = image(pixels, FloatPixelData=pixels.tobytes())
    del dataset.PixelData, dataset.BitsStored, dataset.HighBit, dataset.PixelRepresentation
    np.testing.assert_array_equal(dicom.convert(*save(tmp_path, [dataset])).voxels[0], pixels)


def test_monochrome1_keeps_its_values_and_says_so(dicom, tmp_path):
    pixels = noise((4, 5))
    (path,) = save(tmp_path, [image(pixels, PhotometricInterpretation="MONOCHROME1")])
    np.testing.assert_array_equal(dicom.convert(path).voxels[0], pixels)
    assert dicom.info(path)["metadata"]["display_inverted"] == "true"


def test_planar_ybr_frames(dicom, tmp_path):
    ybr = convert_color_space(noise((2, 3, 5, 3), np.uint8, 0, 256), "RGB", "YBR_FULL")
    dataset = image(ybr, None, NumberOfFrames=2, **RGB)
    dataset.PhotometricInterpretation, dataset.PlanarConfiguration = "YBR_FULL", 1
    dataset.PixelData = np.moveaxis(ybr, 3, 1).tobytes()
    result = dicom.convert(*save(tmp_path, [dataset])).voxels
    np.testing.assert_allclose(result, convert_color_space(ybr, "YBR_FULL", "RGB"), atol=1)


def test_a_segmented_palette(dicom, tmp_path):
    indices = np.arange(24, dtype=np.uint8).reshape(4, 6)
    dataset = image(indices, PhotometricInterpretation="PALETTE COLOR")
    for colour, top in {"Red": 60000, "Green": 30000, "Blue": 300}.items():
        segments = [0, 2, 1000, 5000, 1, 8, top, 2, 2, 0, 0]  # discrete, linear, both again
        dataset.add_new(f"{colour}PaletteColorLookupTableDescriptor", "US", [20, 2, 16])
        dataset.add_new(
            f"Segmented{colour}PaletteColorLookupTableData", "OW", struct.pack("<11H", *segments)
        )
    result = dicom.convert(*save(tmp_path, [dataset])).voxels[0]
    np.testing.assert_array_equal(result, apply_color_lut(indices, dataset) >> 8)


def encoded(pixels, kind, **options):
    stream = io.BytesIO()
    Image.fromarray(pixels).save(stream, kind, **options)
    return stream.getvalue()


def compressed(voxels, syntax, streams, fragments=1, **attributes):
    dataset = image(voxels, None, NumberOfFrames=len(streams), **attributes)
    dataset.PixelData = encapsulate(streams, fragments, has_bot=False)
    dataset["PixelData"].VR = "OB"
    dataset.file_meta.TransferSyntaxUID = syntax
    return dataset


def test_frames_in_several_fragments_without_an_offset_table(dicom, tmp_path):
    voxels = noise((3, 30, 40), np.uint16, 0, 2**16)
    streams = [encoded(pixels, "JPEG2000", no_jp2=True) for pixels in voxels]
    dataset = compressed(voxels, uid.JPEG2000Lossless, streams, fragments=3)
    np.testing.assert_array_equal(dicom.convert(*save(tmp_path, [dataset])).voxels, voxels)


def test_a_jpeg_stream_overrules_the_colour_model(dicom, tmp_path):
    voxels = noise((1, 17, 15, 3), np.uint8, 0, 256)
    stream = encoded(voxels[0], "JPEG", subsampling=0)
    dataset = compressed(voxels, uid.JPEGBaseline8Bit, [stream], **RGB)
    result = dicom.convert(*save(tmp_path, [dataset])).voxels[0]
    np.testing.assert_allclose(result, Image.open(io.BytesIO(stream)), atol=2)


@pytest.mark.parametrize(
    ("syntax", "kind"), [(uid.JPEGBaseline8Bit, "JPEG"), (uid.JPEG2000Lossless, "JPEG2000")]
)
def test_streams_that_are_cut_or_do_not_fit_are_refused(dicom, tmp_path, syntax, kind):
    voxels = noise((1, 40, 40), np.uint8, 0, 256)
    stream = encoded(voxels[0], kind)
    cut = compressed(voxels, syntax, [stream[: len(stream) * 3 // 4]])
    assert "truncated" in dicom.refusal(*save(tmp_path, [cut]))
    if kind == "JPEG":
        closed = compressed(voxels, syntax, [stream[: len(stream) * 3 // 4] + stream[-2:]])
        assert "truncated" in dicom.refusal(*save(tmp_path, [closed]))
    larger = compressed(voxels, syntax, [stream], Rows=41)
    assert "40 x 41" in dicom.refusal(*save(tmp_path, [larger]))
    longer = compressed(voxels, syntax, [stream])
    longer.NumberOfFrames = 2
    assert "2 frames" in dicom.refusal(*save(tmp_path, [longer]))


def test_video_is_refused_by_name(dicom, tmp_path):
    dataset = compressed(noise((1, 4, 4), np.uint8), uid.MPEG2MPML, [bytes(16)])
    assert "MPEG2" in dicom.refusal(*save(tmp_path, [dataset]))


@pytest.mark.parametrize(
    "syntax",
    [
        uid.ImplicitVRLittleEndian,
        uid.ExplicitVRLittleEndian,
        uid.DeflatedExplicitVRLittleEndian,
        uid.RLELossless,
    ],
    ids=lambda syntax: syntax.keyword,
)
def test_a_truncated_slice_stops_its_series(dicom, tmp_path, syntax):
    voxels = noise((3, 20, 20))
    slices = stack(voxels, [0, 1, 2])
    for dataset in slices:
        if syntax.is_compressed:
            dataset.compress(syntax)
        dataset.file_meta.TransferSyntaxUID = syntax
    last = save(tmp_path / "in", slices)[-1]
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, voxels)

    whole = last.read_bytes()
    lengths = [132, len(whole) - 12, *np.random.default_rng(3).integers(132, len(whole) - 12, 8)]
    before_pixels = whole.find(b"\xe0\x7f\x10\x00")
    for length in lengths + [before_pixels] * (before_pixels > 0):
        last.write_bytes(whole[:length])
        assert last.name in dicom.refusal(tmp_path / "in"), length


def test_endlessly_nested_sequences_are_refused(dicom, tmp_path):
    (path,) = save(tmp_path, [image(noise((4, 4)))])
    opening = b"\xfa\xff\xfa\xffSQ\0\0\xff\xff\xff\xff" + b"\xfe\xff\x00\xe0\xff\xff\xff\xff"
    path.write_bytes(path.read_bytes() + opening * 200_000)
    assert "damaged" in dicom.refusal(path)


def test_the_rle_code_that_does_nothing(dicom, tmp_path):
    dataset = image(np.zeros((2, 3), np.uint8))
    segment = bytes([2, 7, 8, 9, 128, 254, 5, 0])
    dataset.PixelData = encapsulate([struct.pack("<16I", 1, 64, *[0] * 14) + segment])
    dataset.file_meta.TransferSyntaxUID = uid.RLELossless
    assert dataset.pixel_array.tolist() == [[7, 8, 9], [5, 5, 5]]
    assert dicom.convert(*save(tmp_path, [dataset])).voxels[0].tolist() == [[7, 8, 9], [5, 5, 5]]
