"""Where credentials go and where they never show, and TLS."""

import base64
import json
import socket
import ssl
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from dicomweb.archive import Archive, Reply, as_json
from dicomweb.scans import ct

SECRET = "s3cr3t"
COPY = "param input\nscan = read path=$input\nwrite scan path=$out/scan.nii\n"


def authorizations(server):
    return {request.headers["Authorization"] for request in server.requests}


def assert_nowhere(result, folder="out"):
    assert SECRET not in result.stdout + result.stderr
    for path in Path(folder).rglob("*"):
        assert SECRET not in str(path)
        assert path.is_dir() or SECRET.encode() not in path.read_bytes(), path


def redirect_to(origin, status=307):
    return lambda request: Reply(status, headers={"Location": origin + request.path})


@pytest.mark.parametrize(
    ("credentials", "header"),
    [
        ({"TOKEN": SECRET}, f"Bearer {SECRET}"),
        (
            {"USER": "ann", "PASSWORD": "ä :@\r\nA: b"},
            "Basic " + base64.b64encode("ann:ä :@\r\nA: b".encode()).decode(),
        ),
    ],
)
def test_only_the_named_host_gets_them(run, archive, other_host, credentials, header):
    Path("theirs.flow").write_text(
        f"ours = read path={archive.url()}\ntheirs = read path={other_host.url()}\n"
        f"write ours path={other_host.root}\nwrite theirs path={archive.root}\n"
    )
    run("run", "theirs.flow", HOST=archive.origin, **credentials)
    assert authorizations(archive) == {header}
    assert authorizations(other_host) == {None}


def test_a_host_without_a_scheme_gets_them_only_through_tls(run, archive):
    archive.faults["find"] = lambda _: Reply(401)
    host = archive.origin.removeprefix("http://")
    result = run("info", archive.root, HOST=host, TOKEN=SECRET, status=1)
    assert "got no credentials" in result.stderr
    assert authorizations(archive) == {None}


def test_a_proxy_does_not_see_plain_http(run, archive, other_host, monkeypatch):
    monkeypatch.setenv("http_proxy", other_host.origin)
    run("info", archive.root, HOST=archive.origin, TOKEN=SECRET)
    assert other_host.requests == []


def test_a_redirect_takes_neither_credentials_nor_uploads_elsewhere(run, archive, other_host):
    other_host.datasets = archive.datasets
    archive.faults = dict.fromkeys(("series", "store"), redirect_to(other_host.origin))
    result = run(
        "apply", archive.url(), "-o", archive.root, HOST=archive.origin, TOKEN=SECRET, status=1
    )
    assert "redirects to another host" in result.stderr
    assert (other_host.kinds(), authorizations(other_host)) == (["series"], {None})


def test_another_host_cannot_redirect_to_gain_them(run, archive, other_host):
    other_host.faults["series"] = redirect_to(archive.origin, 302)
    other_host.datasets = archive.datasets
    run("info", other_host.url(), HOST=archive.origin, TOKEN=SECRET)
    assert authorizations(archive) == {None}


def test_a_redirect_within_the_host_keeps_them_and_a_loop_ends(run, archive):
    archive.faults["find"] = redirect_to("")
    result = run("info", archive.root, HOST=archive.origin, TOKEN=SECRET, status=1)
    assert "more than 5 times" in result.stderr
    assert authorizations(archive) == {f"Bearer {SECRET}"}


def test_a_url_in_a_reply_is_not_followed(run, archive, other_host):
    def with_urls(request):
        page = json.loads(archive.answer(request).body or "[]")
        lure = {"00081190": {"vr": "UR", "Value": [other_host.url()]}}
        return as_json([each | lure for each in page])

    archive.faults = dict.fromkeys(("find", "list"), with_urls)
    run("apply", archive.root, "-o", "out.nii", HOST=archive.origin, TOKEN=SECRET)
    assert other_host.requests == []


@pytest.mark.parametrize(
    ("variables", "cause"),
    [
        ({"HOST": "", "TOKEN": SECRET}, "set VOXFLOW_DICOMWEB_HOST"),
        ({"TOKEN": f"{SECRET}\r\nA: b"}, "one word"),
        ({"PASSWORD": SECRET}, "or both"),
        ({"HOST": f"ann:{SECRET}@127.0.0.1", "TOKEN": "t"}, "must be like"),
        ({"TIMEOUT": SECRET}, "whole seconds"),
    ],
)
def test_wrong_variables_are_refused_unquoted(run, archive, variables, cause):
    result = run("info", archive.root, status=2, **{"HOST": archive.origin} | variables)
    assert cause in result.stderr
    assert_nowhere(result)
    assert archive.requests == []


@pytest.mark.parametrize("status", [0, 1])
def test_a_batch_keeps_none_even_if_the_server_echoes_them(run, archive, status):
    Path("a.flow").write_text(COPY)
    if status:
        archive.faults["series"] = lambda _: Reply(403, SECRET.encode(), {"Warning": SECRET})
    words = ("batch", "a.flow", "--inputs", archive.root, "--out", "out")
    assert_nowhere(run(*words, status=status, HOST=archive.origin, TOKEN=SECRET))
    assert Path("out/1.2.3.4/voxflow-record.json").exists()


def test_the_job_file_for_slurm_has_none(run, archive, monkeypatch):
    Path("a.flow").write_text(COPY)
    Path("bin").mkdir()
    for name, script in (
        ("scontrol", ""),
        ("sbatch", 'echo "$VOXFLOW_DICOMWEB_TOKEN" >got; echo 7'),
    ):
        Path("bin", name).write_text(f"#!/bin/sh\n{script}\n")
        Path("bin", name).chmod(0o755)
    monkeypatch.setenv("PATH", str(Path("bin").resolve()), prepend=":")
    words = ("batch", "a.flow", "--inputs", archive.root, "--out", "out", "--slurm")
    assert_nowhere(run(*words, HOST=archive.origin, TOKEN=SECRET, TIMEOUT=9))
    (job,) = Path("out").rglob("job.json")
    assert json.loads(job.read_text())["environment"]["VOXFLOW_DICOMWEB_TIMEOUT"] == "9"
    assert Path("got").read_text() == f"{SECRET}\n"


@pytest.mark.parametrize(
    "shape",
    [
        "http://ann:{}@HOST/dicom-web",
        "HTTP://{}@HOST/dicom-web",
        "http://ann:a/b?c@{}@HOST/dicom-web",
        "http://HOST/dicom-web/series?Modality=CT&access_token={}",
        "http://HOST/dicom-web/series?AccessToken={}",
        "http://HOST/dicom-web/series?sig={}",
    ],
)
def test_a_secret_in_a_url_is_refused_and_never_repeated(run, archive, shape):
    url = shape.format(SECRET).replace("HOST", archive.origin.removeprefix("http://"))
    Path("a.flow").write_text(COPY)
    Path("named.flow").write_text(f"scan = read path={url}\nwrite scan path={url}\n")
    Path("remark.flow").write_text(f"# from {url}\n{COPY}")
    Path("joined.flow").write_text("param input\nscan = read path=http://$input\n")
    Path("inputs.csv").write_text(f"input\n{url}\n")
    Path("notes.csv").write_text(f"input,source\n{archive.url()},{url}\n")
    Path("halves.csv").write_text(f"input\n{url[7:]}\n")
    for words in [
        ("info", url),
        ("apply", archive.url(), "-o", url),
        ("run", "named.flow"),
        ("check", "named.flow", "--flow"),
        ("batch", "a.flow", "--inputs", url, "--out", "out"),
        ("batch", "remark.flow", "--inputs", archive.url(), "--out", "out"),
        ("batch", "a.flow", "--table", "inputs.csv", "--out", "out"),
        ("batch", "a.flow", "--table", "notes.csv", "--out", "out"),
        ("batch", "joined.flow", "--table", "halves.csv", "--out", "out"),
    ]:
        result = run(*words, status=2)
        assert "must not hold a login" in result.stderr
        assert_nowhere(result)
    assert_nowhere(run("apply", "scan.nii", url, status=2))
    assert archive.requests == []


def with_certificate(name):
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
        f"-addext subjectAltName={name} -keyout key.pem -out certificate.pem".split(),
        check=True,
        capture_output=True,
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("certificate.pem", "key.pem")
    return Archive(ct(), context)


def test_tls_is_verified_and_not_given_up(run, other_host):
    with with_certificate("DNS:another.invalid") as server:
        assert "certificate" in run("info", server.url(), CA="certificate.pem", status=1).stderr
        assert server.requests == []
    with with_certificate("IP:127.0.0.1") as server:
        assert "certificate" in run("info", server.url(), status=1).stderr
        assert server.requests == []
        host = server.origin.removeprefix("https://")
        run("info", server.url(), CA="certificate.pem", HOST=host, TOKEN=SECRET)
        assert authorizations(server) == {f"Bearer {SECRET}"}
        server.faults["series"] = redirect_to(other_host.origin)
        assert "plain HTTP" in run("info", server.url(), CA="certificate.pem", status=1).stderr
        assert other_host.requests == []


def test_a_proxy_for_https_is_not_told_them(run, monkeypatch):
    def first_request(proxy):
        with proxy.accept()[0] as client:
            request = client.recv(4096)
            client.sendall(b"HTTP/1.1 403 No\r\n\r\n")
            return request

    with (
        with_certificate("IP:127.0.0.1") as server,
        socket.create_server(("127.0.0.1", 0)) as proxy,
        ThreadPoolExecutor() as pool,
    ):
        proxy.settimeout(300)  # only so that a hang ends
        seen = pool.submit(first_request, proxy)
        monkeypatch.setenv("https_proxy", f"http://127.0.0.1:{proxy.getsockname()[1]}")
        result = run("info", server.url(), HOST=server.origin, TOKEN=SECRET, status=1)
        assert "the proxy answers with HTTP 403" in result.stderr
        assert seen.result().startswith(b"CONNECT ")
        assert SECRET.encode() not in seen.result()
