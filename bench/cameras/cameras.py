"""Measure accuracy on copies of a labelled set, changed as other cameras would. See docs/accuracy.md."""

import argparse
import csv
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path

import numpy as np
from changes import CHANGES
from PIL import Image

import thenar

Row = dict[str, str]


def in_two_sessions(rows: list[Row], most: int) -> list[Row]:
    """A hand is enrolled from its first session or, if it has only one, from the first half of its rows."""
    split: list[Row] = []
    for _, group in groupby(sorted(rows, key=lambda row: row["hand"]), lambda row: row["hand"]):
        own = list(group)
        first = [row for row in own if row.get("session") == own[0].get("session")]
        enrolled = first if len(first) < len(own) else own[: (len(own) + 1) // 2]
        split += [{**row, "session": "1"} for row in enrolled[:most]]
        split += [{**row, "session": "2"} for row in own if row not in enrolled][:most]
    return split


def measure(rows: list[Row], source: Path, wanted: str, folder: Path) -> thenar.Evaluation:
    name, _, amount = wanted.partition("=")
    change = CHANGES.get(name)
    if change is None or change.needs_amount != bool(amount):
        raise SystemExit(f"{wanted}: no such change; see --help")
    [column] = {"palm", "vein", "palm_crop", "vein_crop"} & rows[0].keys()

    def copy(nth: int, row: Row) -> Row:
        file = source / row[column]
        if change.enrolment_too or row["session"] == "2":
            changed = change.apply(Image.open(file), float(amount or 0), np.random.default_rng(nth))
            changed.save(file := folder / f"{nth}.jpg", quality=95)
        return {**row, column: str(file.resolve())}

    with ThreadPoolExecutor() as pool, (folder / "manifest.csv").open("w", newline="") as manifest:
        writer = csv.DictWriter(manifest, rows[0].keys())
        writer.writeheader()
        writer.writerows(pool.map(copy, range(len(rows)), rows))
    return thenar.evaluate(folder / "manifest.csv", protocol="cross-session")


def describe(change: str, result: thenar.Evaluation) -> str:
    def missed(rate: float | None) -> str:
        return "" if rate is None else f"{round(rate * result.genuine_pairs)} of {result.genuine_pairs:,}"

    eer = "" if result.eer is None else f"{100 * result.eer:.2g}%"
    cells = [eer, missed(result.at_threshold.fnmr), missed(result.fnmr_at_fmr[1e-4])]
    return f"| {change} | {result.refused} of {result.rows:,} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser("./run cameras", description=__doc__)
    parser.add_argument("manifest", type=Path, help="plain CSV, of one trait in 8-bit pictures")
    known = (name + "=N" * change.needs_amount for name, change in CHANGES.items())
    parser.add_argument("changes", nargs="+", help=", ".join(known))
    parser.add_argument("--most", type=int, default=1000, help="captures of a hand in each session")
    given = parser.parse_args()
    with given.manifest.open(newline="") as manifest:
        rows = in_two_sessions(list(csv.DictReader(manifest)), given.most)
    print("| Change | Refused | EER | Missed at the default threshold | At an FMR of 1e-4 |")
    for wanted in given.changes:
        with tempfile.TemporaryDirectory() as folder:
            print(describe(wanted, measure(rows, given.manifest.parent, wanted, Path(folder))), flush=True)


if __name__ == "__main__":
    main()
