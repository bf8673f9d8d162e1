"""Made-up hands, for demos and tests. Error rates on them say nothing about real hands."""

from pathlib import Path
from typing import Literal

from . import _core
from ._runtime import PathName, Progress


def synthetic_hand(
    hand: int = 0,
    capture: int = 0,
    *,
    view: Literal["palm", "thermal", "fist"] = "palm",
    seed: int = 0,
    session: int = 1,
    rotation: float | None = None,
    background: Literal["dark", "light"] | None = None,
    size: tuple[int, int] | None = None,
) -> bytes:
    """Draw one picture, as the bytes of a PNG file. The same arguments give the same pixels.

    `seed` and `hand` decide whose it is; hands 2n and 2n + 1 are one person's. `capture` and `session` decide
    the pose, the light and the noise. `rotation` is in degrees clockwise, and `size` is (width, height).
    "thermal" is the back of the open hand in centikelvin, and "fist" the same veins in near infrared.
    """
    return _core.synthetic_hand(hand, capture, view, seed, session, rotation, background, size)


def synth(
    folder: PathName,
    *,
    hands: int = 10,
    captures: int = 4,
    seed: int = 0,
    fists: bool = False,
    progress: Progress | None = None,
) -> Path:
    """Write a palm and a vein picture for each capture of each hand, and return the path of their manifest.

    The folder must be new, empty or an earlier synthetic set. With `fists` the veins are not thermal.
    """
    return _core.synth(folder, hands, captures, seed, fists, progress)
