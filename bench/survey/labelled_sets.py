"""Making, evaluating and training on labelled sets, at a usual size and at ten times that."""

import os
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from pathlib import Path
from typing import Literal

import PIL.Image
from interfaces import heading, native, program, row
from pictures import decode

import thenar

CAPTURES = 6


def survey_one(folder: Path, hands: int) -> None:
    made, report, model = folder / f"set {hands}", folder / "report.html", folder / "model"
    manifest = thenar.synth(made, hands=hands, captures=CAPTURES)
    palms, veins = sorted(made.glob("*-palm.*")), sorted(made.glob("*-vein.*"))
    templates = [thenar.encode_all(palm=palms), thenar.encode_all(vein=veins)]

    def decode_all(files: list[Path]) -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(decode, files))

    def decode_and_score() -> None:
        decode_all(palms + veins)
        # Half of the matrix, since each pair is compared once.
        for trait in templates:
            thenar.score_matrix(trait[::2], trait)

    samples = [PIL.Image.open(file).copy() for file in (palms[0], veins[0])]

    def encode_row(_: int) -> None:
        samples[0].copy().save(BytesIO(), "JPEG", quality=92)
        samples[1].copy().save(BytesIO(), "PNG", compress_level=2)

    def encode_all() -> None:
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            list(pool.map(encode_row, range(len(palms))))

    def train_row(method: Literal["wavelet-svm", "thermal-stack"], files: list[Path]) -> None:
        row(
            f"Train {method}",
            lambda: decode_all(files),
            lambda: native("train", manifest, method),
            lambda: thenar.train(manifest, method),
            None,
            lambda: program(
                "train", manifest, "--method", method, "--model", model, "--key-file", folder / "key"
            ),
        )

    heading(f"{len(palms):,} rows, both traits")
    row(
        "Evaluate, with a report",
        decode_and_score,
        lambda: native("evaluate", manifest, report),
        lambda: thenar.evaluate(manifest, report=report),
        None,
        lambda: program("evaluate", manifest, "--report", report),
    )
    train_row("wavelet-svm", palms + veins)
    train_row("thermal-stack", veins)
    row(
        "Synth",
        encode_all,
        lambda: native("synth", made, hands, CAPTURES),
        lambda: thenar.synth(made, hands=hands, captures=CAPTURES),
        None,
        lambda: program("synth", made, "--hands", hands, "--captures", CAPTURES),
    )


def survey(folder: Path, sizes: list[int]) -> None:
    for hands in sizes or (15, 150):
        survey_one(folder, hands)
