"""A DICOMweb server on loopback, which a test can make misbehave."""

import contextlib
import email
import io
import json
import re
import threading
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pydicom

from dicom_tools import item

BOUNDARY = b"a-boundary"
JSON = {"Content-Type": "application/dicom+json"}
MULTIPART = {"Content-Type": 'multipart/related; type="application/dicom"; boundary=a-boundary'}
RESOURCE = r"/dicom-web(?:/studies(?:/([^/]+))?)?(/series(?:/([^/]+))?)?(/instances(?:/([^/]+))?)?"
UIDS = ("StudyInstanceUID", "SeriesInstanceUID", "SOPInstanceUID")
OF_SERIES = (*UIDS[:2], "PatientID", "Modality", "SeriesNumber", "SeriesDescription")


@dataclass
class Request:
    method: str
    path: str
    query: list
    headers: Message
    body: bytes

    @property
    def kind(self):
        """ "store", "find" for series, "list" for instances, "series" or "instance"."""
        if self.method == "POST":
            return "store"
        *_, before, last = self.path.split("/")
        named = "series" if before == "series" else "instance"
        return {"series": "find", "instances": "list"}.get(last, named)


@dataclass
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict = field(default_factory=dict)
    sent_bytes: int | None = None  # after which the connection breaks
    hangs: bool = False  # then, instead of breaking


def encoded(dataset):
    file = io.BytesIO()
    dataset.save_as(file, enforce_file_format=True)
    return file.getvalue()


def multipart(parts):
    opening = b"--" + BOUNDARY + b"\r\nContent-Type: application/dicom\r\n\r\n"
    return b"".join(opening + part + b"\r\n" for part in parts) + b"--" + BOUNDARY + b"--\r\n"


def as_json(value, status=200):
    return Reply(status, json.dumps(value).encode(), dict(JSON))


def references(datasets, **more):
    return [item(ReferencedSOPInstanceUID=each.SOPInstanceUID, **more) for each in datasets]


def posted(request):
    header = f"Content-Type: {request.headers['Content-Type']}\r\n\r\n".encode()
    message = email.message_from_bytes(header + request.body)
    assert (message.get_content_type(), message.get_param("type")) == (
        "multipart/related",
        "application/dicom",
    )
    parts = message.get_payload()
    assert {part.get_content_type() for part in parts} == {"application/dicom"}
    return [pydicom.dcmread(io.BytesIO(part.get_payload(decode=True))) for part in parts]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        request = Request(self.command, url.path, parse_qsl(url.query), self.headers, body)
        self.server.requests.append(request)
        fault = self.server.faults.get(request.kind)
        reply = (fault and fault(request)) or self.server.answer(request)
        self.close_connection = reply.sent_bytes is not None
        with contextlib.suppress(ConnectionError):
            self.send_response(reply.status)
            for name, value in {"Content-Length": len(reply.body), **reply.headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(reply.body[: reply.sent_bytes])
        if reply.hangs:
            self.server.closing.wait()

    do_POST = do_GET

    def log_message(self, *_):
        pass


class Archive(ThreadingHTTPServer):
    """`faults` has, by a request's kind, a function that may give another reply."""

    def __init__(self, datasets=(), tls=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.origin = f"{'https' if tls else 'http'}://127.0.0.1:{self.server_port}"
        self.root = f"{self.origin}/dicom-web"
        self.datasets, self.requests, self.faults = list(datasets), [], {}
        self.page_size = 1000
        self.closing = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,)).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def url(self, series="1.2.3.4"):
        return f"{self.root}/studies/1.2.3/series/{series}"

    def kinds(self):
        return [request.kind for request in self.requests]

    def answer(self, request):
        if request.method == "POST":
            self.datasets += (new := posted(request))
            return as_json(item(ReferencedSOPSequence=references(new)).to_json_dict())
        study, _, series, _, instance = re.fullmatch(RESOURCE, request.path).groups()
        terms = dict(request.query) | dict(zip(UIDS, (study, series, instance), strict=True))
        found = [
            dataset
            for dataset in self.datasets
            if all(dataset.get(k) == v for k, v in terms.items() if v and k[0].isupper())
        ]
        if request.kind in ("find", "list"):
            return self.page(found, request.kind, int(terms.get("offset", 0)))
        return Reply(200, multipart(map(encoded, found)), dict(MULTIPART)) if found else Reply(404)

    def page(self, found, kind, offset):
        keys = UIDS if kind == "list" else OF_SERIES
        rows = dict.fromkeys(tuple((k, each.get(k)) for k in keys) for each in found)
        page = [item(**dict(row)).to_json_dict() for row in rows][offset:][: self.page_size]
        return as_json(page) if page else Reply(204)
