"""What another camera, or a careless capture, would do to a picture."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray
from PIL import Image, ImageFilter, ImageOps


@dataclass(frozen=True)
class Change:
    apply: Callable[[Image.Image, float, Generator], Image.Image]
    enrolment_too: bool = False
    needs_amount: bool = False


def from_levels(levels: NDArray[np.floating]) -> Image.Image:
    return Image.fromarray(levels.round().clip(0, 255).astype(np.uint8))


def background_of(picture: Image.Image) -> tuple[int, ...]:
    levels = np.atleast_3d(np.asarray(picture))
    edge = np.concatenate([levels[0], levels[-1], levels[:, 0], levels[:, -1]])
    return tuple(int(level) for level in np.median(edge, axis=0))


def at_width(picture: Image.Image, width: float) -> Image.Image:
    return picture.resize(
        (round(width), round(width * picture.height / picture.width)), Image.Resampling.HAMMING
    )


def turned(picture: Image.Image, _: float, dice: Generator) -> Image.Image:
    scaled = at_width(picture, picture.width * dice.uniform(0.6, 1.4))
    return scaled.rotate(
        dice.uniform(0, 360), Image.Resampling.BICUBIC, True, fillcolor=background_of(picture)
    )


def tilted(picture: Image.Image, degrees: float, dice: Generator) -> Image.Image:
    """About a random axis through the middle, as seen from one width away."""
    tilt, axis = math.radians(degrees), dice.uniform(0, 2 * math.pi)
    turn = np.array([[math.cos(axis), -math.sin(axis), 0], [math.sin(axis), math.cos(axis), 0], [0, 0, 1]])
    lean = np.array([[math.cos(tilt), 0, 0], [0, 1, 0], [math.sin(tilt) / picture.width, 0, 1]])
    centre = np.array([[1, 0, picture.width / 2], [0, 1, picture.height / 2], [0, 0, 1]])
    back = np.linalg.inv(centre @ turn @ lean @ turn.T @ np.linalg.inv(centre))
    return picture.transform(
        picture.size,
        Image.Transform.PERSPECTIVE,
        (back / back[2, 2]).ravel()[:8].tolist(),
        Image.Resampling.BICUBIC,
        fillcolor=background_of(picture),
    )


def noisy(picture: Image.Image, sigma: float, dice: Generator) -> Image.Image:
    levels = np.asarray(picture, float)
    return from_levels(levels + dice.normal(0, sigma, levels.shape))


def through_a_webcam(picture: Image.Image, _: float, dice: Generator) -> Image.Image:
    levels = np.asarray(tilted(at_width(picture.convert("RGB"), 640), 15, dice)) / 255
    balanced = (levels * dice.uniform(0.8, 1.2, 3)).clip(0, 1)
    return noisy(from_levels(255 * balanced ** dice.uniform(0.7, 1.4)), 4, dice)


CHANGES = {
    "turned": Change(turned, enrolment_too=True),
    "inverted": Change(lambda picture, *_: ImageOps.invert(picture), enrolment_too=True),
    "webcam": Change(through_a_webcam),
    "width": Change(lambda picture, pixels, _: at_width(picture, pixels), needs_amount=True),
    "blur": Change(
        lambda picture, sigma, _: picture.filter(ImageFilter.GaussianBlur(sigma)), needs_amount=True
    ),
    "exposure": Change(
        lambda picture, gain, _: from_levels(np.asarray(picture, float) * gain), needs_amount=True
    ),
    "noise": Change(noisy, needs_amount=True),
}
