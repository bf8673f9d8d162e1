"""Time every feature through every interface, against its floor. See docs/performance.md."""

import argparse
from pathlib import Path

import galleries
import labelled_sets
import limits
import pictures


def main() -> None:
    parser = argparse.ArgumentParser("./run survey", description=__doc__)
    parser.add_argument("part", choices=["pictures", "galleries", "sets", "limits"])
    parser.add_argument("folder", type=Path, help="for the inputs, which are kept for the next run")
    parser.add_argument("sizes", type=int, nargs="*", help="people in a gallery, or hands in a set")
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    match given.part:
        case "pictures":
            pictures.survey(given.folder)
        case "galleries":
            galleries.survey(given.folder, given.sizes)
        case "sets":
            labelled_sets.survey(given.folder, given.sizes)
        case "limits":
            limits.survey(given.folder)


if __name__ == "__main__":
    main()
