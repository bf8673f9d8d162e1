"""Enrolling, verifying, identifying and upkeep, in galleries of each size."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import PIL.Image
from interfaces import BUILD, heading, native, program, row, serving
from pictures import decode, grainy

import thenar

# Past this the made-up textures repeat, so that nearly everyone would be a duplicate.
MOST_DISTINCT = 10_000
# Past this, the copies of one run would not stay in memory.
MOST_COPIED = 100_000


def region_of(file: Path) -> PIL.Image.Image:
    xs, ys = zip(*thenar.inspect(palm=file).region or (), strict=True)
    with PIL.Image.open(file) as picture:
        return picture.crop((min(xs), min(ys), max(xs), max(ys)))


def survey_one(folder: Path, people: int, first: Path, second: Path) -> None:
    subprocess.run([BUILD / "thenar_gallery_bench", "fill", folder, str(people)], check=True)
    file, key, copied = folder / f"{people}.db", folder / "key", folder / "copy.db"
    where = ("--gallery", file, "--key-file", key)
    gallery = thenar.Gallery(file, key)

    def forget() -> None:
        with suppress(thenar.UnknownIdError):
            gallery.remove("new")

    hand, crop = folder / "hand.template", folder / "crop.template"
    thenar.encode(palm=first).save(hand)
    thenar.encode(palm_crop=region_of(first)).save(crop)

    def decode_and_search(picture: Path) -> None:
        decode(picture)
        native("search", hand, people)

    heading(f"Among {people:,}")
    forget()
    native("open", file, key)
    with serving(file, key) as service:
        gallery.identify(palm=second)
        service.post("/v1/identify", second)
        row(
            "Enrol",
            lambda: decode_and_search(first),
            lambda: native("enroll", "new", first),
            lambda: gallery.enroll("new", palm=first),
            lambda: service.post("/v1/enroll?id=new", first),
            lambda: program("enroll", "new", "--palm", first, *where),
            between=forget,
        )
        gallery.enroll("new", palm=first)
        row(
            "Verify",
            lambda: decode(second),
            lambda: native("verify", "new", second),
            lambda: gallery.verify("new", palm=second),
            lambda: service.post("/v1/verify?id=new", second),
            lambda: program("verify", "new", "--palm", second, *where),
        )
        row(
            "Identify",
            lambda: decode_and_search(second),
            lambda: native("identify", second),
            lambda: gallery.identify(palm=second),
            lambda: service.post("/v1/identify", second),
            lambda: program("identify", "--palm", second, *where),
        )

    def read() -> None:
        native("decrypt", file, file.stat().st_size)

    def read_and_write() -> None:
        shutil.copyfile(file, copied)
        with copied.open() as written:
            os.fsync(written)
        read()

    if people <= MOST_COPIED:
        row(
            "Check",
            read,
            lambda: native("check"),
            gallery.check,
            None,
            lambda: program("gallery", "check", *where),
        )
        row(
            "Backup or copy",
            read_and_write,
            lambda: native("copy", copied),
            lambda: gallery.copy(copied),
            None,
            lambda: program("gallery", "backup", copied, *where),
            between=copied.unlink,
        )
    if people <= MOST_DISTINCT:
        row(
            "Duplicates",
            lambda: native("search_each", crop, people),
            lambda: native("duplicates"),
            gallery.duplicates,
            None,
            lambda: program("gallery", "duplicates", *where),
        )
    native("close")


def survey(folder: Path, sizes: list[int]) -> None:
    thenar.synth(folder / "visitor", hands=1, captures=2, seed=78)
    first, second = sorted((folder / "visitor").glob("*-palm.jpg"))
    for file in (first, second):
        grainy(file, (1600, 1200)).save(file, quality=85)
    for people in sizes or (10, 10_000, 100_000, 1_000_000):
        survey_one(folder, people, first, second)
