"""The plane that hands are drawn on, and the fields and dice that drawing uses.

Lengths are in palm breadths. The origin is at the root of the middle finger, y runs toward the
wrist, and the thumb is on the side of positive x.
"""

from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Dice = np.random.Generator

PIXELS_PER_UNIT = 52
WIDTH, HEIGHT = 168, 188
ORIGIN = np.array([70.0, 68.0])
X = ((np.arange(WIDTH, dtype=np.float32) - 70) / PIXELS_PER_UNIT)[None, :]
Y = ((np.arange(HEIGHT, dtype=np.float32) - 68) / PIXELS_PER_UNIT)[:, None]


def point(x: float, y: float) -> Array:
    return np.array([x, y])


def heading(degrees: float) -> Array:
    """A unit vector, clockwise from the direction of the fingers."""
    return point(np.sin(np.radians(degrees)), -np.cos(np.radians(degrees)))


def capsule(start: Array, end: Array, start_radius: float, end_radius: float) -> Array:
    """Signed distance to a tapered rod with round ends: negative inside."""
    dx, dy = (float(v) for v in end - start)
    x, y = X - float(start[0]), Y - float(start[1])
    along = np.clip((x * dx + y * dy) / (dx * dx + dy * dy + 1e-9), 0, 1)
    radius = float(start_radius) + float(end_radius - start_radius) * along
    return cv2.magnitude(x - along * dx, y - along * dy) - radius


def blend(a: Array, b: Array, reach: float) -> Array:
    """The union of two shapes, with the corners between them filled as skin fills them."""
    overlap = np.maximum(reach - np.abs(a - b), 0)
    return np.asarray(np.minimum(a, b) - overlap * overlap / (4 * reach))


def cover(distance: Array) -> Array:
    """The share of each pixel that a shape covers."""
    return np.clip(0.5 - distance * PIXELS_PER_UNIT, 0, 1)


def bump(centre: Array, across: float, along: float) -> Array:
    x, y = (X - float(centre[0])) / float(across), (Y - float(centre[1])) / float(along)
    return np.asarray(np.exp(-np.minimum(x * x, 30)) * np.exp(-np.minimum(y * y, 30)))


def stroke(ink: Array, points: list[Array] | Array, strength: float, width: int = 1) -> None:
    """Draws a line through `points` on an 8-bit layer."""
    pixels = np.round((np.array(points) * PIXELS_PER_UNIT + ORIGIN) * 16).astype(np.int32)
    cv2.polylines(ink, [pixels], False, (255 * min(strength, 1),), width, cv2.LINE_AA, 4)


def arc(start: Array, bend: Array, end: Array) -> Array:
    t = np.linspace(0, 1, 9)[:, None]
    return np.asarray((1 - t) ** 2 * start + 2 * t * (1 - t) * bend + t**2 * end)


def clouds(dice: Dice, cells: int, width: int = WIDTH, height: int = HEIGHT) -> Array:
    """Smooth noise with a spread of about 1."""
    coarse = dice.standard_normal((cells, cells), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def blurred(field: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(field, (0, 0), sigma)


def log_uniform(dice: Dice, low: float, high: float) -> float:
    return float(np.exp(dice.uniform(np.log(low), np.log(high))))


def any_colour(dice: Dice) -> Array:
    """Mostly dull, as things in a room are, and often nearly black or white."""
    tint = np.exp(dice.normal(0, dice.choice([0.03, 0.15, 0.6]), 3))
    return np.asarray(np.clip(dice.beta(0.8, 0.9) * tint, 0, 1), dtype=np.float32)


def skin_colour(dice: Dice) -> Array:
    warmth = dice.uniform(0.1, 0.65)
    tint = np.exp([0, -warmth, -warmth * dice.uniform(0.6, 1.7)])
    return np.asarray(dice.uniform(0.25, 1.05) * tint, dtype=np.float32)
