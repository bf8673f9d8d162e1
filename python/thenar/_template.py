"""Templates, and scores between them."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._results import Refusal
from ._runtime import PathName, Progress

if TYPE_CHECKING:
    from ._results import Trait


class Template:
    """What is kept of a capture, in under 12 KB. `encode` makes one, and it can be pickled.

    It is biometric data, and is not encrypted.
    """

    __slots__ = ("_core",)

    def __init__(self, core: _core.Template) -> None:
        if not isinstance(core, _core.Template):
            raise TypeError("make a template with thenar.encode, Template.load or Template.from_bytes")
        self._core = core

    @classmethod
    def load(cls, file: PathName) -> Template:
        """Open what `save` or `thenar encode` wrote, in this or any earlier release."""
        return cls(_core.Template.load(file))

    @classmethod
    def from_bytes(cls, data: bytes) -> Template:
        """Open what `to_bytes` gave."""
        return cls(_core.Template.from_bytes(bytes(data)))

    def save(self, file: PathName) -> None:
        """Write the file whole or not at all, readable by its owner only, in place of any that is there."""
        self._core.save(file)

    def to_bytes(self) -> bytes:
        """Give the bytes that `save` writes."""
        return self._core.to_bytes()

    @property
    def trait(self) -> Trait:
        """Either "palm" or "vein"."""
        return self._core.trait()

    def __reduce__(self) -> tuple[Callable[[bytes], Template], tuple[bytes]]:
        return Template.from_bytes, (self.to_bytes(),)

    def __eq__(self, other: object) -> bool:
        return self.to_bytes() == other.to_bytes() if isinstance(other, Template) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.to_bytes())

    def __repr__(self) -> str:
        return f"<thenar.Template {self.trait}>"


class Probe:
    """A template prepared once for many comparisons. Preparing it is most of the cost of `compare`."""

    __slots__ = ("_core",)

    def __init__(self, template: Template) -> None:
        self._core = _core.Probe(_core_of(template))

    def score(self, reference: Template) -> float:
        """Give the score of `compare(palm=(reference, template))`, or the same for veins."""
        return self._core.score(_core_of(reference))


def score_matrix(
    references: Iterable[Template | Refusal],
    probes: Iterable[Template | Refusal] | None = None,
    *,
    progress: Progress | None = None,
) -> NDArray[np.float64]:
    """Score every pair on all cores: [i, j] is the score of `compare` for references[i] and probes[j].

    Without `probes`, the references are compared with themselves; the result is not quite symmetric.
    All must be of one trait. A `Refusal`, as `encode_all` gives, keeps its place as a row or column of NaN.
    """
    rows = list(references)
    columns = rows if probes is None else list(probes)
    usable = [[_core_of(each) for each in side if not isinstance(each, Refusal)] for side in (rows, columns)]
    scores = np.empty((len(usable[0]), len(usable[1])))
    _core.score_matrix(usable[0], usable[1], scores, progress)
    if scores.shape == (len(rows), len(columns)):
        return scores
    padded = np.full((len(rows), len(columns)), np.nan)
    padded[np.ix_(*([not isinstance(each, Refusal) for each in side] for side in (rows, columns)))] = scores
    return padded


def _core_of(template: Template) -> _core.Template:
    if isinstance(template, Template):
        return template._core
    raise TypeError(f"expected a Template, which thenar.encode makes, not {type(template).__name__}")
