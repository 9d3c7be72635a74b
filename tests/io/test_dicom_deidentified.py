"""What records de-identification reaches a derived series."""

from datetime import UTC, datetime, timedelta

import pytest

from dicom_output import assert_conforms, write
from dicom_tools import item, noise, save, stack

PROFILE = item(CodeValue="113100", CodingSchemeDesignator="DCM", CodeMeaning="Basic Profile")
RECORDS = {
    "SpecificCharacterSet": "ISO_IR 100",
    "PatientIdentityRemoved": "YES",
    "DeidentificationMethod": [f"Step {n} of a long method, which stays on disk" for n in range(9)],
    "DeidentificationMethodCodeSequence": [PROFILE, PROFILE],
    "ClinicalTrialSponsorName": "Hôpital",
    "ClinicalTrialProtocolID": "P1",
    "ClinicalTrialProtocolName": "",
    "ClinicalTrialSiteID": "",
    "ClinicalTrialSiteName": "",
    "ClinicalTrialSubjectID": "7",
    "ClinicalTrialTimePointID": "baseline",
    "LongitudinalTemporalOffsetFromEvent": 12.5,
    "LongitudinalTemporalEventType": "ENROLLMENT",
    "ConsentForClinicalTrialUseSequence": [
        item(ConsentForDistributionFlag="YES", DistributionType="NAMED_PROTOCOL")
    ],
    "ClinicalTrialCoordinatingCenterName": "",
    "LongitudinalTemporalInformationModified": "MODIFIED",
    "TimezoneOffsetFromUTC": "-0330",
    "BurnedInAnnotation": "NO",
    "RecognizableVisualFeatures": "NO",
}


@pytest.mark.parametrize("implicit", [False, True])
def test_the_records_are_kept_and_no_true_date_is_added(voxflow, tmp_path, implicit):
    slices = stack(noise((2, 4, 5)), [0, 1], **RECORDS)
    for dataset in slices * implicit:
        dataset.file_meta.TransferSyntaxUID = "1.2.840.10008.1.2"
    save(tmp_path / "in", slices)
    for file in write(voxflow, tmp_path / "in", tmp_path / "out", "threshold", "lower=100"):
        assert {key: file[key].value for key in RECORDS} == RECORDS
        assert not file.SeriesDate and not file.ContentDate
        assert_conforms(file)


def test_one_slice_with_text_or_a_face_marks_them_all(voxflow, tmp_path):
    slices = stack(noise((2, 4, 5)), [0, 1], **RECORDS)
    slices[1].BurnedInAnnotation = slices[1].RecognizableVisualFeatures = "YES"
    save(tmp_path / "in", slices)
    for file in write(voxflow, tmp_path / "in", tmp_path / "out"):
        assert file.BurnedInAnnotation == file.RecognizableVisualFeatures == "YES"


def test_new_times_are_in_the_zone_that_the_file_states(voxflow, tmp_path):
    save(tmp_path / "in", stack(noise((1, 4, 5)), [0], TimezoneOffsetFromUTC="+1245"))
    before = datetime.now(UTC) - timedelta(seconds=1)
    (file,) = write(voxflow, tmp_path / "in", tmp_path / "out")
    stated = file.SeriesDate + file.SeriesTime + file.TimezoneOffsetFromUTC
    assert before <= datetime.strptime(stated, "%Y%m%d%H%M%S%z") <= datetime.now(UTC)
