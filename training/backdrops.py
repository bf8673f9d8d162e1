"""What lies behind a hand, and things that must not be taken for one."""

import cv2
import numpy as np

from canvas import Array, Dice, any_colour, blurred, clouds, log_uniform, skin_colour

SIDE = 224


def paint(dice: Dice, skin_share: float) -> tuple[float, ...]:
    colour = skin_colour(dice) if dice.random() < skin_share else any_colour(dice)
    return tuple(float(255 * min(channel, 1)) for channel in colour)


def write(dice: Dice, picture: Array, at: tuple[int, int], size: float, colour: tuple[float, ...]) -> None:
    text = "".join(chr(letter) if letter > 64 else " " for letter in dice.integers(56, 123, 50))
    cv2.putText(picture, text, at, int(dice.integers(5)), size, colour, 1 + int(2 * size), cv2.LINE_AA)


def add_thing(dice: Dice, picture: Array, colour: tuple[float, ...], size: float, lean: float) -> None:
    centre = dice.uniform(0, SIDE, 2)
    at = (int(centre[0]), int(centre[1]))
    angle = lean + dice.choice([0, 90, dice.uniform(0, 180)]) + dice.normal(0, 3)
    along = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    across = np.array([along[1], -along[0]])

    def line(start: Array, end: Array, width: float) -> None:
        ends = np.array([start, end]).astype(np.int32)
        cv2.polylines(picture, [ends], False, colour, max(1, int(width)), cv2.LINE_AA)

    match dice.choice(7, p=[0.3, 0.2, 0.2, 0.1, 0.1, 0.05, 0.05]):
        case 0:
            box = cv2.boxPoints((at, (size * dice.uniform(1, 5), size), angle))
            cv2.fillPoly(picture, [box.astype(np.int32)], colour, cv2.LINE_AA)
        case 1:
            axes = (int(size * dice.uniform(0.5, 1)), int(size / 2))
            cv2.ellipse(picture, at, axes, angle, 0, 360, colour, -1, cv2.LINE_AA)
        case 2:
            line(centre, centre + along * dice.uniform(20, 200), size * dice.uniform(0.05, 0.5))
        case 3:  # Blinds, shelves or checked cloth.
            pitch = dice.uniform(4, 16)
            for n in range(dice.integers(3, 12)):
                start = centre + across * n * pitch
                line(start, start + along * 3 * size, pitch * dice.uniform(0.1, 0.6))
        case 4:  # A star or a ragged blob.
            corners = dice.integers(5, 16)
            turns = np.linspace(0, 2 * np.pi, corners, endpoint=False) + angle
            radii = size * np.where(np.arange(corners) % 2, dice.uniform(0.3, 1), 1)
            radii *= dice.uniform(0.8, 1.2, corners)
            outline = centre + np.stack([radii * np.cos(turns), radii * np.sin(turns)], 1)
            cv2.fillPoly(picture, [outline.astype(np.int32)], colour, cv2.LINE_AA)
        case 5:
            write(dice, picture, at, size / 25, colour)
        case _:  # A limb with no hand on it.
            line(centre, centre + along * 300, min(size, 50))


def draw_backdrop(dice: Dice, cluttered: bool) -> Array:
    """8-bit RGB."""
    picture = np.empty((SIDE, SIDE, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (SIDE, SIDE), paint(dice, 0.1), -1)
    kind = dice.random()
    if cluttered and kind < 0.08:
        size, ink = dice.uniform(0.25, 1.2), paint(dice, 0.2)
        for y in range(10, SIDE + 20, int(size * dice.uniform(24, 45))):
            write(dice, picture, (0, y), size, ink if kind < 0.05 else paint(dice, 0.2))
    elif cluttered and kind < 0.16:
        picture[clouds(dice, int(dice.integers(4, 14)), SIDE, SIDE) > dice.uniform(0, 1)] = paint(dice, 0.3)
    elif cluttered:
        lean, skin_share = dice.uniform(0, 180), dice.choice([0.05, 0.3])
        sizes = [log_uniform(dice, 4, 90) for _ in range(int(log_uniform(dice, 3, 150)))]
        for size in sorted(sizes, reverse=True):
            add_thing(dice, picture, paint(dice, skin_share), size, lean)
    light = 1 + dice.uniform(0, 0.2 if cluttered else 0.08) * clouds(dice, 4, SIDE, SIDE)
    for cells in (12, 35, 90):
        light += log_uniform(dice, 0.003, 0.2 if cluttered else 0.04) * clouds(dice, cells, SIDE, SIDE)
    shaded = blurred(picture * light[..., None], log_uniform(dice, 0.3, 2))
    return np.clip(shaded, 0, 255).astype(np.uint8)
