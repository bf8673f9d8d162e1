"""The keywords palm, vein, palm_crop and vein_crop, which many calls share, as the library's captures."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

from . import _core
from ._errors import InvalidArgumentError, Refused, TraitMismatchError
from ._image import Picture, source_of
from ._results import Refusal
from ._runtime import Kind, Progress
from ._template import Template

Capture: TypeAlias = Picture | Template
"""A picture, a template, or the path of either."""

_KINDS: tuple[Kind, ...] = ("palm", "vein", "palm-crop", "vein-crop")


class Given(NamedTuple):
    """One capture, with a file not yet read."""

    source: str | bytes | _core.Image | _core.Template
    kind: Kind
    mirrored: bool
    place: int | None

    def refused(self, refusal: Refusal) -> Refused:
        return Refused(refusal.reason, refusal.advice, self.name())

    def name(self) -> str:
        if isinstance(self.source, str):
            return self.source
        return self.kind.replace("-", "_") + ("" if self.place is None else f"[{self.place}]")


def by_kind(*arguments: object) -> list[tuple[Kind, object]]:
    """Take palm, vein, palm_crop and vein_crop, in that order, and keep those that were given."""
    chosen = [(kind, value) for kind, value in zip(_KINDS, arguments, strict=True) if value is not None]
    if not chosen:
        raise InvalidArgumentError("give palm, vein, palm_crop or vein_crop")
    if len({kind[:4] for kind, _ in chosen}) < len(chosen):
        raise InvalidArgumentError("give a trait as whole hands or as crops, not both")
    return chosen


def given(capture: object, kind: Kind, mirrored: bool, place: int | None = None) -> Given:
    if not isinstance(capture, Template):
        return Given(source_of(capture), kind, mirrored, place)
    made = Given(capture._core, kind, mirrored, place)
    if not kind.startswith(capture.trait):
        raise TraitMismatchError(f"{made.name()}: this is a {capture.trait} template")
    return made


def each_given(captures: object, kind: Kind, mirrored: bool) -> list[Given]:
    if isinstance(captures, str | bytes | os.PathLike) or not isinstance(captures, Iterable):
        raise TypeError(f"{kind.replace('-', '_')} takes several captures, as a list or the like")
    return [given(capture, kind, mirrored, place) for place, capture in enumerate(captures)]


def one_per_trait(*arguments: Capture | None, mirrored: bool) -> list[Given]:
    return [given(capture, kind, mirrored) for kind, capture in by_kind(*arguments)]


def pictures_per_trait(*arguments: Picture | None, mirrored: bool) -> list[Given]:
    if any(isinstance(argument, Template) for argument in arguments):
        raise TypeError("this needs a picture, not a template")
    return one_per_trait(*arguments, mirrored=mirrored)


def encoded(captures: Sequence[Given], progress: Progress | None = None) -> list[_core.Template | Refusal]:
    pictures = [capture for capture in captures if not isinstance(capture.source, _core.Template)]
    made = iter(_core.encode(pictures, progress) if pictures else ())
    return [each.source if isinstance(each.source, _core.Template) else next(made) for each in captures]


def templates(captures: Sequence[Given]) -> list[_core.Template]:
    """Raise `Refused` for the first that cannot be used."""
    usable = []
    for capture, made in zip(captures, encoded(captures), strict=True):
        if isinstance(made, Refusal):
            raise capture.refused(made)
        usable.append(made)
    return usable
