"""The methods of Lin et al. (2015) and Lin and Fan (2004)."""

from __future__ import annotations

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from . import _core
from ._given import pictures_per_trait
from ._image import Picture
from ._results import MeasuredRates, MethodInspection, Trait, Verdict
from ._runtime import PathName, announce_if_new, named_key_file

MethodName = Literal["wavelet-svm", "thermal-stack"]


@dataclass(frozen=True)
class Method:
    """A paper's method and its parameters, which docs/papers.md describes. None leaves one at its default."""

    name: MethodName = "wavelet-svm"
    _: KW_ONLY
    only: Trait | None = None
    seed: int | None = None
    region_side: float | None = None
    veins: Literal["automatic", "bright", "dark"] | None = None
    # wavelet-svm
    fusion: Literal["avg-max", "maximum", "minimum", "average", "weighted", "down-up", "up-down"] | None = (
        None
    )
    as_printed: bool | None = None
    palm_weight: float | None = None
    block: int | None = None
    folds: int | None = None
    cost: float | None = None
    gamma: float | None = None
    # thermal-stack
    median_window: int | None = None
    maximum_window: int | None = None
    saturated_share: float | None = None
    moment_x: int | None = None
    moment_y: int | None = None
    filter_window: int | None = None

    def inspect(
        self,
        *,
        palm: Picture | None = None,
        vein: Picture | None = None,
        palm_crop: Picture | None = None,
        vein_crop: Picture | None = None,
        mirrored: bool = False,
        out: PathName | None = None,
    ) -> dict[Trait, MethodInspection]:
        """Judge each picture that this method uses. `out` is a folder for a picture of each stage."""
        captures = pictures_per_trait(palm, vein, palm_crop, vein_crop, mirrored=mirrored)
        return {each.trait: each for each in _core.inspect_as_method(captures, self, out)}


def method_from(method: Method | MethodName) -> Method:
    return method if isinstance(method, Method) else Method(method)


class Model:
    """A paper's verifier, which `thenar.train` makes for a closed set of hands. It holds biometric data."""

    def __init__(self, core: _core.Model) -> None:
        self._core = core

    @classmethod
    def load(cls, file: PathName, key_file: PathName | None = None) -> Model:
        """Open what `save` or `thenar train` wrote. The key defaults as a gallery's does."""
        return cls(_core.Model.load(file, _core.Key(named_key_file(key_file), False)))

    def save(self, file: PathName, key_file: PathName | None = None) -> None:
        """Seal the model and write it whole or not at all. A missing key is made: back that up."""
        _core.Model.check_destination(file)
        key = _core.Key(named_key_file(key_file), True)
        announce_if_new(key)
        self._core.save(file, key)

    def verify(
        self,
        id: str,
        *,
        palm: Picture | None = None,
        vein: Picture | None = None,
        palm_crop: Picture | None = None,
        vein_crop: Picture | None = None,
        mirrored: bool = False,
    ) -> Verdict:
        """Tell whether the pictures, one per trait of the model, show the hand `id`. Raises `Refused`."""
        captures = pictures_per_trait(palm, vein, palm_crop, vein_crop, mirrored=mirrored)
        verdict = self._core.verify(id, captures)
        if isinstance(verdict, Verdict):
            return verdict
        assert verdict.refusal is not None
        raise next(each for each in captures if each.kind.startswith(verdict.trait)).refused(verdict.refusal)

    @property
    def method(self) -> MethodName:
        """The name of the method that it was trained with."""
        return self._core.method()

    @property
    def ids(self) -> list[str]:
        """The hands that it knows."""
        return self._core.ids()

    @property
    def measured(self) -> MeasuredRates:
        """All that is known of its errors, since these methods have no calibrated score."""
        return self._core.measured()

    def __repr__(self) -> str:
        return f"<thenar.Model {self.method} of {len(self.ids)} hands>"
