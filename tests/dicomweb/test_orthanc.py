"""Round trips through a real Orthanc, which scripts/install-orthanc unpacks."""

import base64
import io
import json
import socket
import subprocess
import urllib.request
from pathlib import Path

import numpy as np
import pydicom
import pytest
from pydicom.uid import RLELossless

from checkout import CHECKOUT
from dicomweb.archive import encoded
from dicomweb.scans import VOXELS, cohort, ct, voxels_of
from waiting import wait_for

LOGIN = {"USER": "ann", "PASSWORD": "s3cr3t"}


class Orthanc:
    def __init__(self, port):
        self.origin = f"http://127.0.0.1:{port}"
        self.root = f"{self.origin}/dicom-web"
        self.login = {"HOST": self.origin, **LOGIN}

    def ask(self, path, data=None):
        """Through Orthanc's own interface, and not DICOMweb."""
        login = base64.b64encode(":".join(LOGIN.values()).encode()).decode()
        headers = {"Authorization": f"Basic {login}", "Content-Type": "application/dicom"}
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(urllib.request.Request(self.origin + path, data, headers)) as reply:
            return reply.read()

    def put(self, datasets):
        for dataset in datasets:
            self.ask("/instances", encoded(dataset))

    def files(self, modality):
        query = json.dumps({"Level": "Instance", "Query": {"Modality": modality}}).encode()
        found = json.loads(self.ask("/tools/find", query))
        return [pydicom.dcmread(io.BytesIO(self.ask(f"/instances/{each}/file"))) for each in found]


def listening_addresses(port):
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()[1:]]
    return [row[1][:8] for row in rows if row[3] == "0A" and int(row[1][9:], 16) == port]


@pytest.fixture
def orthanc(tmp_path):
    where = subprocess.check_output([CHECKOUT / "scripts/install-orthanc", "--where"], text=True)
    prefix = Path(where.strip())
    if not prefix.is_dir():
        pytest.fail(f"{prefix} is missing: run scripts/install-orthanc", pytrace=False)
    shim = tmp_path / "only_loopback.so"
    source = Path(__file__).with_name("only_loopback.c")
    subprocess.run(["cc", "-shared", "-fPIC", source, "-o", shim], check=True)
    with socket.socket() as reserved:
        # This holds a free port, on which Orthanc may listen.
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        port = reserved.getsockname()[1]
        settings = {
            "HttpPort": port,
            "HttpThreadsCount": 4,
            "DicomServerEnabled": False,
            "AuthenticationEnabled": True,
            "RegisteredUsers": {LOGIN["USER"]: LOGIN["PASSWORD"]},
            "StorageDirectory": str(tmp_path / "orthanc"),
            "IndexDirectory": str(tmp_path / "orthanc"),
            "SyncStorageArea": False,
            "Locale": "C.UTF-8",
            "Plugins": [str(next(prefix.glob("usr/lib/**/libOrthancDicomWeb.so.*")))],
        }
        (tmp_path / "orthanc.json").write_text(json.dumps(settings))
        command = [prefix / "usr/sbin/Orthanc", tmp_path / "orthanc.json"]
        with subprocess.Popen(command, env={"LD_PRELOAD": shim}) as process:
            try:
                wait_for(lambda: process.poll() is not None or listening_addresses(port))
                assert listening_addresses(port) == ["0100007F"]
                yield Orthanc(port)
            finally:
                process.kill()


def test_a_ct_is_fetched_and_segmented_and_its_seg_is_stored(run, orthanc):
    slices = ct(SliceThickness=2)
    slices[0].compress(RLELossless)
    orthanc.put(slices)
    Path("segment.flow").write_text(
        "param input\nparam server\nscan = read path=$input\n"
        "bone = threshold scan lower=300\nwrite bone scan path=$server/bone.seg.dcm\n"
    )
    search = f"{orthanc.root}/series?PatientID=LM-160577"
    assert "HTTP 401" in run("info", search, status=1).stderr
    words = ("batch", "segment.flow", "--inputs", search, f"server={orthanc.root}", "--out", "out")
    run(*words, **orthanc.login)
    run(*words, **orthanc.login)

    (seg,) = orthanc.files("SEG")
    heights = {each.SOPInstanceUID: z for z, each in enumerate(slices)}
    painted = np.zeros(VOXELS.shape, bool)
    for frame, pixels in zip(seg.PerFrameFunctionalGroupsSequence, seg.pixel_array, strict=True):
        source = frame.DerivationImageSequence[0].SourceImageSequence[0]
        painted[heights[source.ReferencedSOPInstanceUID]] = pixels
    np.testing.assert_array_equal(painted, VOXELS >= 300)

    Path("back.flow").write_text(
        f"scan = read path={search} series=CT\nbone = read scan path={search}&Modality=SEG\n"
        "write bone path=bone.nii\n"
    )
    run("run", "back.flow", **orthanc.login)
    np.testing.assert_array_equal(voxels_of("bone.nii"), VOXELS >= 300)


def test_series_are_found_and_stored(run, orthanc):
    datasets = cohort(3)
    for dataset in datasets:
        dataset.StudyInstanceUID = f"1.7.{dataset.SeriesNumber}"
        dataset.SeriesDescription = f"Head & Neck #{dataset.SeriesNumber}"
    orthanc.put(datasets)
    found = json.loads(run("info", orthanc.root, "--json", **orthanc.login).stdout)["series"]
    assert sorted((each["patient_id"], each["number"], each["files"]) for each in found) == [
        (f"P{n}", n, 2) for n in (1, 2, 3)
    ]
    search = f"{orthanc.root}/series?PatientName=Quixote^Alonso&SeriesDescription=Head*2"
    run("apply", search, "-o", orthanc.root, **orthanc.login)
    copies = [each for each in orthanc.files("CT") if each.SeriesInstanceUID.startswith("2.25.")]
    assert [(each.PatientID, set(each.pixel_array.flat)) for each in copies] == [("P2", {2})] * 2
