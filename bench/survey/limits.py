"""Each stated limit, just under and just over, with the program's memory and time capped."""

import json
import os
import resource
import subprocess
import time
from pathlib import Path

import PIL.Image
from interfaces import PROGRAM

import thenar

MOST_BYTES = 4 << 30
MOST_SECONDS = 120


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_SECONDS, MOST_SECONDS))


def attempt(*words: object) -> str:
    start = time.perf_counter()
    # GNU time, since a child of this process would report this process's peak as its own.
    command = ["time", "--quiet", "--format=%M", str(PROGRAM), *map(str, words), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, preexec_fn=cap, check=False)
    seconds, megabytes = time.perf_counter() - start, int(done.stderr.split()[-1]) / 1000
    outcome = json.loads(done.stdout).get("error", {}).get("code", "Works") if done.stdout else "KILLED"
    return f"{outcome}, {seconds:.2f} s, {megabytes:.0f} MB"


def survey(folder: Path) -> None:
    file = folder / "limit"

    def inspect_written(content: bytes, size: int = 0) -> str:
        file.write_bytes(content)
        os.truncate(file, size or len(content))
        return attempt("inspect", "--vein", file)

    thenar.synth(folder / "hand", hands=1, captures=1, seed=77)
    palm = next((folder / "hand").glob("*-palm.jpg"))

    def picture(form: str, over: int) -> str:
        with PIL.Image.open(palm) as small:
            small.resize((10_000 + over, 10_000)).save(file, form, compress_level=1)
        return attempt("inspect", "--palm", file)

    def table(over: int) -> str:
        return inspect_written((b"21.5," * 2999 + b"36.5\n") * (2000 + over))

    def table_bytes(over: int) -> str:
        rows = (b"21.500000000," * 1999 + b"36.500000000\n") * 2581
        return inspect_written(rows.ljust((64 << 20) + over, b"\n"))

    def manifest(over: int) -> str:
        # One hand, so that every row is read and none is searched for.
        thenar.encode(palm=palm).save(folder / "template")
        file.write_text("hand,palm\n" + "a,template\n" * (250_000 + over))
        (folder / "limit.db").unlink(missing_ok=True)
        return attempt(
            "enroll", "--manifest", file, "--gallery", folder / "limit.db", "--key-file", folder / "key"
        )

    print("\n| Limit | At it | Just over |\n|---|---|---|")
    for name, trial in {
        "100 million pixels, JPEG": lambda over: picture("JPEG", over),
        "100 million pixels, PNG": lambda over: picture("PNG", over),
        "A picture file of 1 GB": lambda over: inspect_written(b"P5 640 480 255\n", (1 << 30) + over),
        "6 million temperatures": table,
        "A table of 64 MB": table_bytes,
        "250,000 rows of a manifest": manifest,
    }.items():
        print(f"| {name} | {trial(0)} | {trial(1)} |", flush=True)
    file.unlink()
