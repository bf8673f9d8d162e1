"""Compare, encode and inspect captures."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from . import _core
from ._errors import InvalidArgumentError
from ._given import Capture, by_kind, each_given, encoded, one_per_trait, pictures_per_trait, templates
from ._image import Picture
from ._results import Comparison, Inspection, Refusal
from ._runtime import DEFAULT_FMR, PathName, Progress
from ._template import Template

_Item = TypeVar("_Item")


def compare(
    *,
    palm: Sequence[Capture] | None = None,
    vein: Sequence[Capture] | None = None,
    palm_crop: Sequence[Capture] | None = None,
    vein_crop: Sequence[Capture] | None = None,
    mirrored: bool = False,
    fmr: float = DEFAULT_FMR,
) -> Comparison:
    """Tell whether two captures show the same hand, accepting strangers at a rate of `fmr` or less.

    Each trait takes a pair, (reference, probe); with both traits the score is fused. The crops are regions
    that are already cut. `mirrored` says that the camera flips its pictures. Raises `Refused`.
    """
    _core.threshold_for(fmr)  # A bad rate is reported before any capture is read or refused.
    captures = []
    for kind, pair in by_kind(palm, vein, palm_crop, vein_crop):
        if not isinstance(pair, tuple | list) or len(pair) != 2:
            raise TypeError(f"{kind.replace('-', '_')} takes a pair of captures: (reference, probe)")
        captures += each_given(pair, kind, mirrored)
    return _core.compare(templates(captures), fmr)


def encode(
    *,
    palm: Capture | None = None,
    vein: Capture | None = None,
    palm_crop: Capture | None = None,
    vein_crop: Capture | None = None,
    mirrored: bool = False,
) -> Template:
    """Make the template of one capture, which can then stand for the picture. Raises `Refused`."""
    capture = _only(one_per_trait(palm, vein, palm_crop, vein_crop, mirrored=mirrored))
    return Template(templates([capture])[0])


def encode_all(
    *,
    palm: Iterable[Capture] | None = None,
    vein: Iterable[Capture] | None = None,
    palm_crop: Iterable[Capture] | None = None,
    vein_crop: Iterable[Capture] | None = None,
    mirrored: bool = False,
    progress: Progress | None = None,
) -> list[Template | Refusal]:
    """Encode many captures of one trait on all cores. One that cannot be used has a `Refusal` in its place.

    Files are read as they are needed, but arrays and PIL images are all copied first.
    """
    kind, captures = _only(by_kind(palm, vein, palm_crop, vein_crop))
    made = encoded(each_given(captures, kind, mirrored), progress)
    return [each if isinstance(each, Refusal) else Template(each) for each in made]


def inspect(
    *,
    palm: Picture | None = None,
    vein: Picture | None = None,
    palm_crop: Picture | None = None,
    vein_crop: Picture | None = None,
    mirrored: bool = False,
    out: PathName | None = None,
) -> Inspection:
    """Tell whether one picture can be used, and if not, why. `out` is a folder for a picture of each stage.

    The result keeps the decoded picture in memory, to draw from.
    """
    capture = _core.Capture(_only(pictures_per_trait(palm, vein, palm_crop, vein_crop, mirrored=mirrored)))
    inspection = capture.inspect(out)
    vars(inspection)["_capture"] = capture
    return inspection


def _only(items: list[_Item]) -> _Item:
    if len(items) > 1:
        raise InvalidArgumentError("give one trait")
    return items[0]
