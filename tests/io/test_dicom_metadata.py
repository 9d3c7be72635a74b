"""The values of an acquisition that a pipeline can use."""

import numpy as np
import pytest
from pydicom import uid

from dicom_tools import image, item, noise, save, stack


def run_with_scan(voxflow, dicom, folder, line):
    flow = folder.with_suffix(".flow")
    flow.write_text(f"scan = read path={folder}\nb = {line}\nwrite b path={folder}.nii\n")
    result = voxflow("run", flow)
    assert result.returncode == 0, result.stderr
    return dicom.convert(f"{folder}.nii").voxels


def test_each_echo_has_its_own_time(voxflow, dicom, tmp_path):
    voxels, echoes = noise((2, 3, 4, 5)), [4.5, 20]
    slices = [
        dataset
        for volume, echo in zip(voxels, echoes, strict=True)
        for dataset in stack(volume, [0, 1, 2], modality="MR", EchoTime=echo, FlipAngle=15)
    ]
    save(tmp_path / "in", slices)
    line = 'math scan expr="a * te + flip" te=@scan.echo_time flip=@scan.flip_angle'
    result = run_with_scan(voxflow, dicom, tmp_path / "in", line)
    np.testing.assert_allclose(result, voxels * np.reshape(echoes, (2, 1, 1, 1)) + 15)


def pet(voxels, of_tracer, **attributes):
    tracer = item(RadionuclideTotalDose=3e8, RadionuclideHalfLife=6586.2)
    tracer.update(of_tracer)
    usual = {"Units": "BQML", "DecayCorrection": "START", "PatientWeight": 70}
    usual["RadiopharmaceuticalInformationSequence"] = [tracer]
    return stack(voxels, range(len(voxels)), modality="PT", **usual | attributes)


@pytest.mark.parametrize(
    ("tracer_times", "series_times", "seconds"),
    [
        ({"RadiopharmaceuticalStartTime": "0900"}, {"SeriesTime": "1000"}, 3600),
        ({"RadiopharmaceuticalStartTime": "000000"}, {"SeriesTime": "0100"}, 3600),
        ({"RadiopharmaceuticalStartTime": "2330"}, {"SeriesTime": "0015"}, 2700),
        (
            {"RadiopharmaceuticalStartTime": "0900"},
            {"SeriesTime": "1400", "AcquisitionTime": "1030"},
            5400,
        ),
        (
            {"RadiopharmaceuticalStartDateTime": "20200228200000"},
            {"SeriesDate": "20200229", "SeriesTime": "0100"},
            18000,
        ),
        (
            {"RadiopharmaceuticalStartDateTime": "20200229003000+0000"},
            {"SeriesDate": "20200228", "SeriesTime": "2200", "TimezoneOffsetFromUTC": "-0330"},
            3600,
        ),
        (
            {"RadiopharmaceuticalStartDateTime": "20200228225500", "RadionuclideHalfLife": 45720},
            {"SeriesTime": "2355", "AcquisitionDate": "20200229", "AcquisitionTime": "0005"},
            3600,
        ),
        *[
            (
                {"RadiopharmaceuticalStartDateTime": "20200101130000"},
                {"AcquisitionDate": "20200101", "AcquisitionTime": "1400"}
                | {"SeriesDate": date, "SeriesTime": time},
                3600,
            )
            for date, time in [("20200102", "0900"), ("20200102", "1330"), ("20200103", "1200")]
        ],
        (
            {"RadiopharmaceuticalStartTime": "0900"},
            {"AcquisitionDate": "19000101", "AcquisitionTime": "1010"}
            | {"SeriesDate": "20200101", "SeriesTime": "1000"},
            3600,
        ),
        ({"RadiopharmaceuticalStartTime": "0900"}, {"DecayCorrection": "ADMIN"}, 0),
    ],
)
def test_suv(voxflow, dicom, tmp_path, tracer_times, series_times, seconds):
    voxels = noise((3, 4, 5))
    half_life = tracer_times.get("RadionuclideHalfLife", 6586.2)
    save(tmp_path / "in", pet(voxels, tracer_times, **series_times))
    line = 'math scan expr="a * k" k=@scan.suv_factor'
    expected = voxels * 70e3 / (3e8 * 0.5 ** (seconds / half_life))
    result = run_with_scan(voxflow, dicom, tmp_path / "in", line)
    np.testing.assert_allclose(result, expected, rtol=1e-5)
    metadata = dicom.info(tmp_path / "in")["metadata"]
    keys = ("patient_weight", "injected_dose", "half_life", "decay_time")
    assert [float(metadata[key]) for key in keys] == [70, 3e8, half_life, seconds]


AT_TEN = {"RadiopharmaceuticalStartTime": "1000"}
ZIRCONIUM = {"RadionuclideHalfLife": 282276}


@pytest.mark.parametrize(
    "tracer",
    [
        AT_TEN | ZIRCONIUM,
        {"RadiopharmaceuticalStartDateTime": "20250101100000"} | ZIRCONIUM,
        {"RadiopharmaceuticalStartDateTime": "20240105140000"},
        {"RadiopharmaceuticalStartDateTime": "20240105000000"} | AT_TEN,
        {"RadionuclideTotalDose": 370} | AT_TEN,
        {"RadionuclideTotalDose": 370e3} | AT_TEN,
        {"RadiopharmaceuticalStartTime": "1130"},
    ],
    ids=[
        "no date",
        "shifted date",
        "after the scan",
        "two times",
        "MBq",
        "kBq",
        "half an hour late",
    ],
)
def test_an_suv_in_doubt_is_left_out(dicom, tmp_path, tracer):
    save(tmp_path / "in", pet(noise((2, 4, 5)), tracer, SeriesDate="20240105", SeriesTime="1100"))
    assert "suv_factor" in dicom.convert(tmp_path / "in").warnings
    assert "suv_factor" not in dicom.info(tmp_path / "in")["metadata"]


LATER_BED = {"SeriesTime": "1300", "AcquisitionTime": "1115", "ActualFrameDuration": 180_000}


@pytest.mark.parametrize(
    ("attributes", "cause"),
    [
        ({"PatientWeight": 70000}, "another unit"),
        ({"PatientWeight": None}, "weight"),
        ({"CorrectedImage": ["DECY"]}, "attenuation"),
        ({"CorrectedImage": ["ATTN"]}, "decay"),
        ({"Units": "CNTS"}, "BQML"),
        ({"SeriesTime": "1045", "AcquisitionTime": "1100", "FrameReferenceTime": 0}, "900 s later"),
        (LATER_BED | {"FrameReferenceTime": 990_000}, "810 s before"),
    ],
)
def test_asking_for_an_suv_in_doubt_fails_with_the_cause(dicom, tmp_path, attributes, cause):
    voxels = noise((2, 4, 5))
    save(tmp_path / "in", pet(voxels, AT_TEN, **{"SeriesTime": "1100"} | attributes))
    np.testing.assert_array_equal(dicom.convert(tmp_path / "in").voxels, voxels)
    message = dicom.refusal(tmp_path / "in", "math", "expr=a*k", "k=@read.suv_factor")
    assert cause in message.splitlines()[-1]


@pytest.mark.parametrize(
    ("tracer", "scan"),
    [
        ({"RadiopharmaceuticalStartTime": "000000"}, "1000"),
        ({"RadiopharmaceuticalStartDateTime": "20240105000000"}, "1000"),
        ({"RadiopharmaceuticalStartTime": "000000"}, "000000"),
        ({"RadiopharmaceuticalStartTime": "1500"}, "000000"),
    ],
)
def test_a_blank_time_gives_no_suv(dicom, tmp_path, tracer, scan):
    save(tmp_path / "in", pet(noise((2, 4, 5)), tracer, SeriesDate="20240105", SeriesTime=scan))
    assert "000000" in dicom.convert(tmp_path / "in").warnings
    assert not {"suv_factor", "decay_time"} & dicom.info(tmp_path / "in")["metadata"].keys()


@pytest.mark.parametrize(
    ("tracer", "attributes", "key"),
    [
        ({}, {"Units": "CNTS"}, "units"),
        ({}, {"CorrectedImage": ["DECY"]}, "suv_factor"),
        ({}, {"DecayCorrection": "ADMIN"}, "decay_time"),
        ({}, {"PatientWeight": 140}, "patient_weight"),
        ({"RadionuclideTotalDose": 1e8}, {}, "injected_dose"),
        ({"RadionuclideHalfLife": 4062}, {}, "half_life"),
        ({"RadiopharmaceuticalStartTime": "0930"}, {}, "decay_time"),
    ],
)
def test_slices_that_disagree_give_no_suv(dicom, tmp_path, tracer, attributes, key):
    voxels = noise((3, 4, 5))
    slices = pet(voxels, AT_TEN, SeriesTime="1100")
    slices[2] = pet(voxels, AT_TEN | tracer, SeriesTime="1100", **attributes)[2]
    save(tmp_path / "in", slices)
    assert not {"suv_factor", key} & dicom.info(tmp_path / "in")["metadata"].keys()
    message = dicom.refusal(tmp_path / "in", "math", "expr=a*k", "k=@read.suv_factor")
    assert "slices disagree" in message.splitlines()[-1]


def test_a_series_time_that_the_frames_confirm(dicom, tmp_path):
    times = {"SeriesTime": "1045", "AcquisitionTime": "1100", "FrameReferenceTime": 960_000}
    save(tmp_path / "in", pet(noise((2, 4, 5)), AT_TEN, CorrectedImage=["DECY", "ATTN"], **times))
    factor = float(dicom.info(tmp_path / "in")["metadata"]["suv_factor"])
    assert factor == pytest.approx(70e3 / (3e8 * 0.5 ** (2700 / 6586.2)))


@pytest.mark.parametrize("syntax", [uid.ExplicitVRLittleEndian, uid.ImplicitVRLittleEndian])
def test_ge_keeps_the_start_of_a_later_reconstruction_in_private(dicom, tmp_path, syntax):
    slices = pet(noise((2, 4, 5)), AT_TEN, FrameReferenceTime=990_000, **LATER_BED)
    for dataset in slices:
        block = dataset.private_block(0x0009, "GEMS_PETD_01", create=True)
        block.add_new(0x0D, "DT", "20240105110000.00")
        dataset.file_meta.TransferSyntaxUID = syntax
    save(tmp_path / "in", slices)
    assert float(dicom.info(tmp_path / "in")["metadata"]["decay_time"]) == 3600


def test_a_dynamic_scan_starts_with_its_earliest_frame(dicom, tmp_path):
    slices = []
    for time in ("1140", "1120", "1100"):
        slices += pet(noise((2, 4, 5)), AT_TEN, SeriesTime="1300", AcquisitionTime=time)
    for number, dataset in enumerate(slices):
        dataset.InstanceNumber = number
    save(tmp_path / "in", slices)
    assert float(dicom.info(tmp_path / "in")["metadata"]["decay_time"]) == 3600


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize(
    ("stated", "codec", "text"),
    [
        ("ISO_IR 203", "iso8859_15", "Cœur €"),
        ("ISO_IR 166", "tis_620", "ศีรษะ"),
        ("ISO_IR 13", "shift_jis", "ﾔﾏﾀﾞ"),
        ("GBK", "gbk", "头部"),
        ("ISO 2022 IR 144", "iso8859_5", "Голова"),
        (["", "ISO 2022 IR 100"], "latin_1", "Schädel"),
        (["", "ISO 2022 IR 149"], "euc_kr", "머리 5"),
        (["", "ISO 2022 IR 58"], "gb2312", "头部 5"),
        (["ISO 2022 IR 6", "ISO 2022 IR 87"], "iso2022_jp", "頭部 5"),
        ("", "utf-8", "Tête"),
    ],
)
def test_text_that_starts_in_its_set_without_an_escape(dicom, tmp_path, stated, codec, text):
    dataset = image(noise((4, 5)), SpecificCharacterSet=stated, SeriesDescription="x" * 32)
    (path,) = save(tmp_path, [dataset])
    path.write_bytes(path.read_bytes().replace(b"x" * 32, text.encode(codec).ljust(32)))
    assert dicom.info(path)["metadata"]["series_description"] == text
