"""The service's own TLS, with curl as the client."""

import http.client
import json
import ssl
import subprocess
from pathlib import Path

from shell import run


def certificate(name: str) -> None:
    request = f"req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN={name}"
    names = "subjectAltName=IP:127.0.0.1"
    run("openssl", *request.split(), "-addext", names, "-keyout", f"{name}.key", "-out", f"{name}.crt")


def test_it_answers_over_tls_and_not_in_the_clear() -> None:
    certificate("own")
    Path("large").write_bytes(bytes(33 << 20))
    serve = [
        "thenar",
        "serve",
        "--json",
        "--listen",
        "127.0.0.1:0",
        "--tls-cert",
        "own.crt",
        "--tls-key",
        "own.key",
    ]
    with subprocess.Popen(serve, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            token = json.loads(run("thenar", "token", "create", "door", "--json"))["token"]
            curl = ["curl", "--silent", "--noproxy", "*", "--cacert", "own.crt", "--oauth2-bearer", token]
            assert url.startswith("https://")
            assert json.loads(run(*curl, f"{url}/v1/session"))["name"] == "door"
            chunked = ["--header", "Transfer-Encoding: chunked", "--form", "palm=@large"]
            assert json.loads(run(*curl, *chunked, f"{url}/v1/inspect"))["error"]["code"] == "too_large"
            plain = subprocess.run(
                [*curl, url.replace("https", "http") + "/health"], capture_output=True, check=False
            )
            assert plain.returncode != 0
            assert not plain.stdout
        finally:
            server.terminate()
    assert server.returncode == 0


def test_an_upload_that_stalls_is_told_so() -> None:
    certificate("own")
    serve = "thenar serve --json --listen 127.0.0.1:0 --tls-cert own.crt --tls-key own.key"
    with subprocess.Popen([*serve.split(), "--request-seconds", "1"], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            address = json.loads(server.stdout.readline())["url"].removeprefix("https://")
            token = json.loads(run("thenar", "token", "create", "slow door", "--json"))["token"]
            trust = ssl.create_default_context(cafile="own.crt")
            connection = http.client.HTTPSConnection(address, timeout=60, context=trust)
            headers = {
                "Authorization": f"Bearer {token}",
                "Content-Type": "multipart/form-data; boundary=bound",
                "Content-Length": "1000",
            }
            connection.request("POST", "/v1/inspect", b"--bound", headers)
            with connection.getresponse() as reply:
                assert (reply.status, json.load(reply)["error"]["code"]) == (408, "too_slow")
        finally:
            server.terminate()


def test_a_key_of_another_certificate_is_refused() -> None:
    certificate("own")
    certificate("other")
    said = run(
        "thenar",
        "serve",
        "--listen",
        "127.0.0.1:0",
        "--tls-cert",
        "own.crt",
        "--tls-key",
        "other.key",
        status=2,
    )
    assert "belong together" in said
