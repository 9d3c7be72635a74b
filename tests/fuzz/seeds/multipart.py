"""Multipart replies with and without headers, a preamble and padding, and URLs."""

TYPES = (
    b'multipart/related; type="application/dicom"; boundary=edge',
    b'Multipart/Related;BOUNDARY="edge";type="a;boundary=b"',
)
BODIES = (
    b"--edge\r\nContent-Type: application/dicom\r\nContent-Length: 4\r\n\r\nDICM\r\n--edge--\r\n",
    b"preamble\r\n--edge \t\r\n\r\none\r\n--edgeless\r\n--edge\r\nA: b\r\n\r\n\r\n--edge--epilogue",
    b"\r\n--edge\r\n\r\ncut short\r\n--ed",
)


def seeds():
    for content_type in TYPES:
        for body in BODIES:
            yield content_type + b"\n" + body
    yield b"https://pacs.example/web/studies/1.2/series/1.3/instances/1.4\n"
    yield b"http://pacs.example:8042/studies?PatientName=a b%5E*&StudyDescription=c & #d\n"
