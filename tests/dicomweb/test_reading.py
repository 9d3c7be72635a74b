"""Finding and reading series, from servers that behave and from those that do not."""

import json
import subprocess
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from pydicom.encaps import encapsulate
from pydicom.uid import RLELossless

from dicomweb.archive import MULTIPART, Reply, as_json, encoded, multipart
from dicomweb.scans import VOXELS, cohort, ct, voxels_of
from waiting import wait_for


def found(run, url):
    return json.loads(run("info", url, "--json").stdout)["series"]


def reads_whole(run, url):
    run("apply", url, "-o", "out.nii")
    np.testing.assert_array_equal(voxels_of("out.nii"), VOXELS)


def refusal(run, url, status=1, **variables):
    message = run("apply", url, "-o", "out.nii", status=status, **variables).stderr
    assert not Path("out.nii").exists()
    return message


def test_a_series_is_fetched_once(run, archive):
    reads_whole(run, archive.url())
    assert archive.kinds() == ["list", "list", "series"]
    assert json.loads(run("info", archive.url(), "--json").stdout)["spacing"] == [1, 1, 2]


def test_one_instance_is_read(run, archive):
    run("apply", f"{archive.url()}/instances/{archive.datasets[2].SOPInstanceUID}", "-o", "out.nii")
    np.testing.assert_array_equal(voxels_of("out.nii").squeeze(), VOXELS[2])


@pytest.mark.parametrize("search", ["", "/studies", "/series?Modality=CT", "/studies/1.2.3/"])
def test_a_search_goes_through_all_pages(run, archive, search):
    archive.datasets, archive.page_size = cohort(5), 2
    assert [(each["patient_id"], each["url"]) for each in found(run, archive.root + search)] == [
        (f"P{n}", archive.url(f"1.2.3.{n}")) for n in range(1, 6)
    ]
    assert archive.url("1.2.3.5") in run("info", archive.root + search).stdout


def test_a_search_is_read_if_it_leads_to_one_series(run, archive):
    archive.datasets = cohort(3)
    assert "3 series match" in refusal(run, archive.root)
    assert "finds no series" in refusal(run, f"{archive.root}/series?PatientID=nobody")
    for words in ([f"{archive.root}/studies?PatientID=P2"], [archive.root, "series=2"]):
        run("apply", *words, "-o", "out.nii")
        assert set(voxels_of("out.nii").flat) == {2}


def test_pages_that_lose_results_are_refused(run, archive):
    archive.datasets, archive.page_size = cohort(5), 2
    warning = {"Warning": "299 pacs: There are 3 additional results that can be requested"}
    first = archive.page(archive.datasets, "find", 0)
    archive.faults["find"] = lambda _: replace(first, headers=warning)
    assert "no further page" in run("info", archive.root, status=1).stderr
    archive.faults["find"] = lambda request: (
        None if ("offset", "0") in request.query else archive.page(cohort(3)[::-1], "find", 0)
    )
    assert "order of the results changed" in run("info", archive.root, status=1).stderr


@pytest.mark.parametrize(
    "text", ["Head & Neck", "a#b+c?d=e", "Müller^J*", "100% /..", "x\r\nHost: y", "%0.csv"]
)
def test_a_term_stays_text(run, archive, text):
    archive.datasets += ct(
        SeriesInstanceUID="1.9", SpecificCharacterSet="ISO_IR 192", SeriesDescription=text
    )
    url = f"{archive.root}/series?SeriesDescription={text}&Modality=CT"
    assert [each["uid"] for each in found(run, url)] == ["1.9"]
    assert archive.requests[0].query[:2] == [("SeriesDescription", text), ("Modality", "CT")]


@pytest.mark.parametrize(
    ("end", "cause"),
    [
        ("/series?PatientID=", "would match everything"),
        ("/series?limit=3", "fetches all pages"),
        ("/series?Quixote", "terms such as"),
        ("/studies/1.2.3/series/1.2/../../x", "no DICOMweb URL"),
        ("/studies/1.2.3/series/1.2.3.4/metadata", "no DICOMweb URL"),
        ("/studies//series/1.2.3.4", "no DICOMweb URL"),
        ("/studies/1.2.3/series/1 2", "no DICOMweb URL"),
    ],
)
def test_a_wrong_url_is_not_sent(run, archive, end, cause):
    assert cause in refusal(run, archive.root + end, status=2)
    assert archive.requests == []


def spoilt(archive, how):
    """Replies for the series that lack its last slice, which leaves no gap to notice."""
    *first, last = map(encoded, archive.datasets)
    whole, short = (Reply(200, multipart(each), MULTIPART) for each in ([*first, last], first))
    return {
        "broken": replace(whole, sent_bytes=len(short.body) + 100),
        "unclosed": replace(whole, body=whole.body[: len(short.body) + 100]),
        "partial": replace(short, status=206),
        "no DICOM": replace(whole, body=multipart([*first, b"the disk has failed"])),
        "silent": short,
    }[how]


@pytest.mark.parametrize("how", ["broken", "unclosed", "partial", "no DICOM", "silent"])
def test_what_a_reply_lacks_is_fetched_or_the_series_is_refused(run, archive, how):
    archive.page_size = 4
    archive.faults = {"series": lambda _: spoilt(archive, how), "instance": lambda _: Reply(500)}
    assert "only 5 of its 6 instances" in refusal(run, archive.url())
    del archive.faults["instance"]
    reads_whole(run, archive.url())
    assert archive.kinds().count("instance") == 2


@pytest.mark.parametrize("how", ["broken", "unclosed", "partial", "no DICOM"])
def test_without_searches_only_a_flawless_reply_counts(run, archive, how):
    archive.faults = {"list": lambda _: Reply(501), "series": lambda _: spoilt(archive, how)}
    assert archive.url() in refusal(run, archive.url())
    del archive.faults["series"]
    reads_whole(run, archive.url())


@pytest.mark.parametrize("lost", [10, 300])
def test_a_file_that_is_cut_short_on_the_server_is_refused(run, archive, lost):
    *first, last = map(encoded, archive.datasets)
    reply = Reply(200, multipart([*first, last[:-lost]]), MULTIPART)
    archive.faults = dict.fromkeys(("series", "instance"), lambda _: reply)
    assert archive.url() in refusal(run, archive.url())


def test_voxels_that_cannot_be_decoded_are_named_by_their_url(run, archive):
    archive.datasets[3].compress(RLELossless)
    archive.datasets[3].PixelData = encapsulate([bytes(80)])
    assert archive.url() in refusal(run, archive.url())


def test_other_replies_than_were_asked_for_are_refused(run, archive):
    another = Reply(200, multipart(map(encoded, cohort(1))), MULTIPART)
    archive.faults["series"] = lambda _: another
    assert "not asked for" in refusal(run, archive.url())
    archive.faults["series"] = lambda _: Reply(200, b"<html>", {"Content-Type": "text/html"})
    assert "not multipart" in refusal(run, archive.url())
    archive.faults["list"] = archive.faults["series"]
    assert "not DICOM's JSON" in refusal(run, archive.url())
    archive.faults["list"] = lambda _: as_json([{"00080018": {"vr": "UI", "Value": ["../x"]}}])
    assert "no valid UIDs" in refusal(run, archive.url())
    del archive.faults["list"]
    assert "no such series" in refusal(run, archive.url("1.9"))


def test_a_busy_server_is_tried_three_times(run, archive):
    archive.faults["series"] = lambda _: Reply(503) if len(archive.requests) < 4 else None
    reads_whole(run, archive.url())
    archive.faults["find"] = lambda _: Reply(429)
    assert "HTTP 429" in run("info", archive.root, status=1).stderr
    assert archive.kinds()[2:] == ["series"] * 2 + ["find"] * 3


def test_a_silent_server_times_out(run, archive):
    archive.faults["series"] = lambda _: Reply(200, b"never", MULTIPART, 0, hangs=True)
    assert "timed out" in refusal(run, archive.url(), TIMEOUT=1)


def test_a_download_is_private_and_goes_even_after_a_kill(program, archive, temporary):
    archive.faults["series"] = lambda _: replace(spoilt(archive, "broken"), hangs=True)
    with subprocess.Popen([program, "info", archive.url()], env={"TMPDIR": temporary}) as process:
        try:
            wait_for(lambda: len(list(temporary.glob("*/*.dcm"))) == 5)
            assert [folder.stat().st_mode & 0o777 for folder in temporary.iterdir()] == [0o700]
        finally:
            process.kill()
    wait_for(lambda: not list(temporary.iterdir()))
