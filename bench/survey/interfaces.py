"""The four ways to reach a feature, and the table of their times."""

import ctypes
import http.client
import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

BUILD = Path(__file__).parents[2] / "build"
PROGRAM = BUILD / "thenar"

Work = Callable[[], object]


def program(*words: object) -> str:
    done = subprocess.run([PROGRAM, *map(str, words)], capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise RuntimeError(f"thenar {words} ended with {done.returncode}: {done.stdout}{done.stderr}")
    return done.stdout


@cache
def _library() -> ctypes.CDLL:
    library = ctypes.CDLL(str(BUILD / "bench/survey/libthenar_survey.so"))
    library.survey_call.restype = ctypes.c_bool
    return library


def native(*words: object) -> None:
    if not _library().survey_call((ctypes.c_char_p * len(words))(*(str(word).encode() for word in words))):
        raise RuntimeError(f"the C++ call {words} failed")


class Service:
    """It keeps its connection open, as a door does."""

    def __init__(self, port: int, token: str) -> None:
        self._connection = http.client.HTTPConnection("127.0.0.1", port)
        self._headers = {
            "Authorization": f"Bearer {token}",
            "Content-Type": "multipart/form-data; boundary=5f1c0e",
        }

    def post(self, path: str, *files: Path, field: str = "palm") -> None:
        head = f'--5f1c0e\r\nContent-Disposition: form-data; name="{field}"\r\n\r\n'.encode()
        parts = [part for file in files for part in (head, file.read_bytes(), b"\r\n")] + [b"--5f1c0e--\r\n"]
        length = {"Content-Length": str(sum(map(len, parts)))}
        self._connection.request("POST", path, parts, self._headers | length)
        reply = self._connection.getresponse()
        body = reply.read()
        if reply.status != 200:
            raise RuntimeError(f"{path} gave {reply.status}: {body!r}")


@contextmanager
def serving(gallery: Path, key: Path) -> Iterator[Service]:
    where = ["--gallery", str(gallery), "--key-file", str(key)]
    command = [str(PROGRAM), "serve", "--json", "--listen", "127.0.0.1:0", *where]
    command += ["--request-seconds", "86400"]  # Or an idle connection is closed.
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            port = int(json.loads(server.stdout.readline())["url"].rpartition(":")[2])
            token = program("token", "create", f"survey {time.time()}", "--role", "operator", *where)
            yield Service(port, token.strip())
        finally:
            server.terminate()


def heading(title: str) -> None:
    print(f"\n| {title} | Floor | C++ | Python | HTTP | Program |\n|---|---|---|---|---|---|", flush=True)


def row(name: str, floor: Work, *ways: Work | None, between: Work = lambda: None) -> None:
    """Print the floor's time and each way's ratio to it. They take turns; `between` is not timed."""
    times: dict[Work, list[float]] = {work: [] for work in (floor, *ways) if work}
    start = time.perf_counter()
    for _ in range(15):
        for work, taken in times.items():
            begun = time.perf_counter()
            work()
            taken.append(time.perf_counter() - begun)
            between()
        if time.perf_counter() - start > 2:
            break
    least = statistics.median(times[floor])
    ratios = [f"{statistics.median(times[way]) / least:.1f}" if way else "" for way in ways]
    shown = f"{least:.1f} s" if least >= 1 else f"{1e3 * least:.3g} ms"
    print(f"| {name} | {shown} | {' | '.join(ratios)} |", flush=True)
