"""Work on a labelled set: a manifest, or a folder with a subfolder per hand."""

import os
from collections.abc import Iterable
from typing import Literal

from . import _core
from ._papers import Method, MethodName, method_from
from ._results import Evaluation, Experiments, Regions, Training
from ._runtime import DEFAULT_FMR, Kind, PathName, Progress


def evaluate(
    manifest: PathName,
    *,
    protocol: Literal["all-pairs", "cross-session", "paper"] | None = None,
    method: Method | MethodName | None = None,
    fmr: float = DEFAULT_FMR,
    enroll: int | None = None,
    by: str | None = None,
    against: PathName | Iterable[PathName] = (),
    scores: PathName | None = None,
    report: PathName | None = None,
    plots: PathName | None = None,
    pictures: Kind = "palm",
    progress: Progress | None = None,
) -> Evaluation:
    """Measure error rates on all cores. docs/evaluation.md describes the manifest and the protocols.

    Args:
        manifest: A CSV file with a row per presentation of a hand, or a folder with a subfolder per hand.
        protocol: Which rows to compare: by default "all-pairs", or "paper" with a method.
        method: A paper's method in place of the default engine. The result is then a `MethodEvaluation`.
        fmr: The false match rate that sets the threshold.
        enroll: Make each hand one reference, of this many samples.
        by: A column of the manifest to break the results down by.
        against: Other methods' score files for the same manifest.
        scores: Write every pair's score here, as CSV.
        report: Write one HTML page here. It holds pictures of hands.
        plots: Write the report's plots into this folder, as SVG.
        pictures: What the pictures show, in a folder with no manifest.
        progress: Told of the stages "reading", "importing" and "comparing".
    """
    paper = None if method is None else method_from(method)
    protocol = protocol or ("all-pairs" if paper is None else "paper")
    others = [against] if isinstance(against, str | os.PathLike) else list(against)
    return _core.evaluate(
        manifest, paper, protocol, fmr, enroll, by or "", others, scores, report, plots, pictures, progress
    )


def regions(
    manifest: PathName, folder: PathName, *, pictures: Kind = "palm", progress: Progress | None = None
) -> Regions:
    """Write each capture's region as a PNG crop into a new or empty folder, with a manifest of the crops."""
    return _core.regions(manifest, folder, pictures, progress)


def train(
    manifest: PathName,
    method: Method | MethodName,
    *,
    pictures: Kind = "palm",
    progress: Progress | None = None,
) -> Training:
    """Measure a paper's method by its own protocol, then train it on all usable rows."""
    return _core.train(manifest, method_from(method), pictures, progress)


def experiments(
    manifest: PathName,
    out: PathName,
    *,
    parameters: Method | None = None,
    pictures: Kind = "palm",
    progress: Progress | None = None,
) -> Experiments:
    """Run every experiment of both papers that the captures allow, and write their tables and plots to `out`.

    That folder must be new, empty or an earlier run's. The name in `parameters` is not used.
    """
    return _core.experiments(manifest, out, parameters or Method(), pictures, progress)
