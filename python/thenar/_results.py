"""What the calls return: plain values that can be compared, pickled and passed to `dataclasses.asdict`."""

from __future__ import annotations

from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from . import _core

if TYPE_CHECKING:
    from ._papers import Model

__all__ = [
    "AtThreshold",
    "BulkEnrollment",
    "Candidate",
    "Comparison",
    "Duplicate",
    "Enrollment",
    "ErrorRates",
    "Evaluation",
    "Experiment",
    "ExperimentRates",
    "Experiments",
    "GalleryCheck",
    "GroupRates",
    "Hand",
    "Identification",
    "Inspection",
    "MeasuredRates",
    "MethodEvaluation",
    "MethodInspection",
    "OtherRates",
    "Person",
    "PublishedRates",
    "Rate",
    "Refusal",
    "RefusedEnrollment",
    "RefusedRow",
    "Regions",
    "SuspectedLabel",
    "Temperature",
    "Training",
    "Verdict",
]

Trait = Literal["palm", "vein"]
Point = tuple[float, float]


@dataclass(frozen=True)
class Refusal:
    """Why a capture cannot be used: a stable `reason`, and `advice` for the person at the sensor."""

    reason: str
    advice: str


@dataclass(frozen=True)
class Comparison:
    """Whether two captures show one hand. It is true if they match.

    A score is -log10 of the chance that strangers would look this alike. `scores` has each trait's own.
    """

    match: bool
    score: float
    scores: dict[Trait, float]
    threshold: float

    def __bool__(self) -> bool:
        return self.match


@dataclass(frozen=True)
class Temperature:
    """Of a whole picture, in degrees Celsius."""

    min: float
    mean: float
    max: float


@dataclass(frozen=True)
class _Judgement:
    usable: bool
    refusal: Refusal | None
    region: list[Point] | None
    outline: list[Point] = field(repr=False)
    quality: dict[str, float]
    temperature: Temperature | None

    def __bool__(self) -> bool:
        return self.usable


@dataclass(frozen=True)
class Inspection(_Judgement):
    """Whether a capture can be used. It is true if so, and a notebook shows it as a picture.

    `region` has four (x, y) corners, clockwise from the top left with the fingers up, whenever a hand was
    found. Each part of `quality` runs from 0 to 1, and one under 0.25 refuses the capture.
    """

    def pictures(self) -> dict[str, bytes]:
        """Draw each stage, and an "overview" of them all, as PNG files. They are biometric data."""
        capture: _core.Capture | None = vars(self).get("_capture")
        return {} if capture is None else capture.pictures()

    def _repr_png_(self) -> bytes | None:
        return self.pictures().get("overview")

    def __getstate__(self) -> dict[str, Any]:
        # The capture stays behind, so a copy has no pictures.
        return {each.name: getattr(self, each.name) for each in fields(self)}


@dataclass(frozen=True)
class MethodInspection(_Judgement):
    """The same as a paper's method sees it, with the finger `webs` and no `quality`."""

    trait: Trait
    region_source: str | None
    webs: list[Point]


@dataclass(frozen=True)
class Hand:
    """How many samples of each trait are held."""

    palm: int
    vein: int


@dataclass(frozen=True)
class Person:
    """Someone enrolled, with one hand or two; with none if the record is damaged."""

    id: str
    hands: list[Hand]
    waived: Trait | None


@dataclass(frozen=True)
class Enrollment:
    """The person as now enrolled, and how many samples were not held already."""

    person: Person
    added: int


@dataclass(frozen=True)
class Candidate:
    """Someone who resembles a probe. With a trait `missing` they must present that too, and do not match."""

    id: str
    score: float
    missing: Trait | None


@dataclass(frozen=True)
class Identification:
    """Whose hand it is. It is true if `match` holds an id. The best candidates are listed either way."""

    match: str | None
    candidates: list[Candidate]
    threshold: float
    people: int
    damaged: int

    def __bool__(self) -> bool:
        return self.match is not None


@dataclass(frozen=True)
class RefusedRow:
    """A row of a manifest that was left out. `line` counts from 1, and is None if a folder was given."""

    line: int | None
    file: Path
    reason: str
    advice: str


@dataclass(frozen=True)
class RefusedEnrollment(RefusedRow):
    """A row that was not enrolled."""

    id: str


@dataclass(frozen=True)
class BulkEnrollment:
    """What became of a manifest: the people in it who are now enrolled, and the samples that were new."""

    rows: int
    people: int
    added: int
    refused: list[RefusedEnrollment]


@dataclass(frozen=True)
class Duplicate:
    """Two ids that share a hand."""

    id: str
    other_id: str
    score: float


@dataclass(frozen=True)
class GalleryCheck:
    """The ids of `damaged` people, and the `faults` of the database itself. It is true if sound."""

    sound: bool
    people: int
    damaged: list[str]
    faults: list[str]
    outdated: int

    def __bool__(self) -> bool:
        return self.sound


class Rate(float):
    """A fraction, with a 95% interval from `low` to `high` that comes from resampling people."""

    low: float
    high: float

    def __new__(cls, value: float, low: float, high: float) -> Rate:
        rate = super().__new__(cls, value)
        rate.low, rate.high = low, high
        return rate

    def __reduce__(self) -> tuple[type[Rate], tuple[float, float, float]]:
        return Rate, (float(self), self.low, self.high)

    def describe(self) -> str:
        """Give it in words, as "1.2% (0.8% to 1.9%)"; in place of 0% or 100%, the bound that was shown."""
        return _core.rate_text(self, self.low, self.high)


@dataclass(frozen=True)
class AtThreshold:
    """The rates at the chosen threshold. `frr` counts a genuine pair with a refused row as rejected."""

    fmr: Rate | None
    fnmr: Rate | None
    frr: Rate | None


@dataclass(frozen=True)
class ErrorRates:
    """Rates in the terms of ISO/IEC 19795-1, each None where there are too few pairs. Print it for a summary.

    `fnmr_at_fmr` and `measured_fmr` are keyed 1e-3 to 1e-6, `fnir_at_fpir` 1e-1 to 1e-3, and `rank` 1 to 20.
    """

    rows: int
    refused: int
    people: int
    genuine_pairs: int
    impostor_pairs: int
    failure_to_acquire: Rate | None
    eer: Rate | None
    fnmr_at_fmr: dict[float, Rate | None]
    measured_fmr: dict[float, Rate | None]
    rank: dict[int, Rate | None] = field(repr=False)
    fnir_at_fpir: dict[float, Rate | None]
    at_threshold: AtThreshold
    findings: list[tuple[str, str]] = field(repr=False)

    def __str__(self) -> str:
        return "\n".join(f"{label:<25} {value}" for label, value in self.findings)


@dataclass(frozen=True)
class GroupRates(ErrorRates):
    """The rates of the rows with one `value` in the chosen column."""

    value: str


@dataclass(frozen=True)
class OtherRates(ErrorRates):
    """Another method's rates, from its score file. Each difference is its rate less the one evaluated."""

    name: str
    same_pairs: bool
    eer_difference: Rate | None
    fnmr_difference: dict[float, Rate | None]


@dataclass(frozen=True)
class SuspectedLabel:
    """Rows of `hand` that match `other_hand` too well for chance."""

    kind: Literal["same_hand", "wrong_hand"]
    hand: str
    other_hand: str
    files: list[str]
    score: float


@dataclass(frozen=True)
class Evaluation(ErrorRates):
    """The rates of a whole labelled set."""

    threshold: float | None
    first_session: str | None
    refusals: list[RefusedRow]
    refused_by_reason: dict[str, int]
    groups: list[GroupRates]
    against: list[OtherRates]
    suspected_labels: list[SuspectedLabel]


@dataclass(frozen=True)
class _MethodReading:
    default_engine_regions: int
    hands_left_out: list[str]


@dataclass(frozen=True)
class MethodEvaluation(_MethodReading, Evaluation):
    """The same for a paper's method. `at_threshold` has the paper's FAR as `fmr`, and its FRR as `fnmr`."""

    folds: int | None


@dataclass(frozen=True)
class Regions:
    """The manifest of the crops that were written, and how many rows it has."""

    manifest: Path
    rows: int
    refusals: list[RefusedRow]


@dataclass(frozen=True)
class MeasuredRates:
    """What a paper's protocol measured on a model's own training set. Expect worse on another day."""

    frr: float
    far: float
    genuine_trials: int
    impostor_trials: int


@dataclass(frozen=True)
class Verdict:
    """A paper's decision. It is true for a match. `raw_score` is not calibrated as a score is."""

    match: bool
    raw_score: float
    threshold: float
    region_source: dict[Trait, str]

    def __bool__(self) -> bool:
        return self.match


@dataclass(frozen=True)
class Training(_MethodReading):
    """A trained model, and the rows that it could not use. It does not pickle: use `Model.save`."""

    model: Model
    rows: int
    refusals: list[RefusedRow]


@dataclass(frozen=True)
class PublishedRates:
    """What the authors measured on their own captures."""

    frr: float
    far: float


@dataclass(frozen=True)
class ExperimentRates:
    """What was measured on the given captures."""

    frr: float
    far: float
    eer: float


@dataclass(frozen=True)
class Experiment:
    """One headline figure of a paper, beside the default engine's on the same trials."""

    method: str
    variant: str
    genuine_trials: int
    impostor_trials: int
    rates: ExperimentRates
    default_engine: ExperimentRates
    published: PublishedRates | None


@dataclass(frozen=True)
class Experiments(_MethodReading):
    """The papers' figures, the experiments that the captures did not allow, and the files written."""

    rows: int
    refusals: list[RefusedRow]
    results: list[Experiment]
    skipped: list[str]
    files: list[Path]
