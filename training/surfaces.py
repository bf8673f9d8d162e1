"""A shape as a camera sees it: in visible light, in near infrared, or by its heat."""

from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise

import cv2
import numpy as np

from canvas import (
    HEIGHT,
    ORIGIN,
    PIXELS_PER_UNIT,
    WIDTH,
    Array,
    Dice,
    X,
    Y,
    any_colour,
    arc,
    blurred,
    bump,
    capsule,
    clouds,
    cover,
    point,
    skin_colour,
    stroke,
)
from shapes import Grip, Shape, decoy, fist, open_hand


class Light(Enum):
    VISIBLE = auto()
    INFRARED = auto()
    HEAT = auto()


@dataclass
class Hand:
    pixels: Array  # 8-bit RGBA; the colour is already multiplied by the opacity.
    body: Array  # 3x3: from a square of side 1 about the origin, to pixels.
    grip: Grip
    light: Light
    colour: Array  # Of the skin.


def palm_lines(dice: Dice, shape: Shape, ink: Array) -> None:
    def near(x: float, y: float) -> Array:
        return point(x, y * shape.wrist[1] / 1.25) + dice.normal(0, 0.04, 2)

    lines = [
        arc(near(-0.5, 0.42), near(-0.05, 0.42), near(0.25, 0.14)),
        arc(near(0.5, 0.38), near(0.1, 0.4), near(-0.28, 0.68)),
        arc(near(0.5, 0.42), near(-0.05, 0.55), near(0.02, 1.18)),
        arc(near(-0.3, 1.25), near(0, 1.22), near(0.3, 1.25)),
        arc(near(0.52, 0.55), near(0.4, 0.58), near(0.25, 0.68)),
        arc(near(0.55, 0.62), near(0.42, 0.7), near(0.42, 0.92)),
    ]
    for _ in range(dice.integers(0, 14)):
        start = near(dice.uniform(-0.4, 0.5), dice.uniform(0.15, 1.1))
        stroke(ink, [start, start + dice.normal(0, 0.15, 2)], dice.uniform(0.1, 0.4))
    for line in lines:
        stroke(ink, line, dice.uniform(0.3, 1))


def veins(dice: Dice, shape: Shape, ink: Array) -> None:
    count = int(dice.integers(3, 8))
    ends = [
        point(x, dice.uniform(0.2, 0.55))
        for x in np.linspace(-0.38, 0.38, count) + dice.normal(0, 0.06, count)
    ]
    for start, beside in pairwise([*ends, ends[-2]]):
        end = (
            shape.wrist
            + dice.uniform(-0.3, 0.8) * shape.arm
            + point(0.6 * start[0] + dice.normal(0, 0.13), 0)
        )
        vein = arc(start, (start + end) / 2 + dice.normal(0, 0.13, 2), end)
        stroke(ink, vein, dice.uniform(0.4, 1), int(dice.integers(1, 3)))
        stroke(ink, [vein[dice.integers(6)], beside], dice.uniform(0.2, 1))


def markings(dice: Dice, shape: Shape, palm_side: bool, light: Light) -> Array:
    """From 0 on plain skin to 1 on the deepest line."""
    ink = np.zeros((HEIGHT, WIDTH), np.uint8)
    if shape.grip == Grip.NO_HAND and dice.random() < 0.88:
        return dice.uniform(0, 0.3) * clouds(dice, int(dice.integers(8, 60)))
    if palm_side:
        palm_lines(dice, shape, ink)
    elif light != Light.VISIBLE or dice.random() < 0.3:
        veins(dice, shape, ink)
    if light == Light.VISIBLE:
        for digit in [*shape.fingers, *([shape.thumb] if shape.thumb else [])]:
            for joint, beyond in list(pairwise(digit.joints))[0 if palm_side else 1 :]:
                along = (beyond - joint) / np.linalg.norm(beyond - joint)
                across = digit.radius * point(along[1], -along[0])
                stroke(ink, [joint - across, joint + across], dice.uniform(0.2, 0.9))
    return blurred(ink.astype(np.float32) / 255, dice.uniform(0.4, 0.8 if palm_side else 1.3))


def shading(dice: Dice, distance: Array, relief: Array | float, rounding: float) -> Array:
    depth = np.clip(-distance, 0, rounding)
    height = blurred(np.sqrt(depth * (2 * rounding - depth)) + relief, 0.9)
    gain = PIXELS_PER_UNIT / 8
    dx, dy = cv2.Sobel(height, -1, 1, 0, scale=gain), cv2.Sobel(height, -1, 0, 1, scale=gain)
    lx, ly = (float(v) for v in dice.normal(0, dice.choice([0.15, 0.6]), 2))
    facing = np.maximum(1 + lx * dx + ly * dy, 0) / np.sqrt(1 + dx * dx + dy * dy)
    ambient = dice.uniform(0.05, 0.85)
    return np.asarray(ambient + (1 - ambient) * facing)


def lit(dice: Dice, shape: Shape, lines: Array, light: Light) -> Array:
    rounding = dice.uniform(0.12, 0.2 if shape.fingers else 0.45)
    # Inside the outline the distance dips wherever two parts were joined, which only fingers should show.
    depth = cv2.distanceTransform((shape.distance < 0).astype(np.uint8), cv2.DIST_L2, 5)
    joined = np.clip(4 * Y + dice.uniform(0.3, 1.2), 0, 1) if shape.fingers else 1
    inner = np.minimum(shape.distance, (1 - depth) * joined / PIXELS_PER_UNIT)
    level = 0.9 * shading(dice, inner, shape.relief, rounding)
    level *= 1 - dice.uniform(0.05, 0.5 if light == Light.VISIBLE else 0.75) * lines
    if shape.seams is not None:
        seam = np.maximum(1 - shape.seams / dice.uniform(0.04, 0.09), 0)
        beyond_palm = np.clip((0.1 + 0.45 * X * X - Y) * 10 + 10 * (X > 0.46), 0, 1)
        level *= 1 - dice.uniform(0.2, 0.85) * seam * beyond_palm
    for digit in shape.folded:
        distance = digit.distance()
        level *= 1 - dice.uniform(0.3, 0.7) * np.clip(1 - distance / 0.09, 0, 1)
        level += cover(distance) * (shading(dice, distance, 0.0, 0.13) - level)
    if not shape.fingers and dice.random() < 0.55:  # A lamp that is close leaves the sides dark.
        level *= 1 - dice.uniform(0.5, 0.95) * np.exp(np.minimum(inner, 0) / dice.uniform(0.03, 0.16))
        level *= 1 - dice.uniform(0, 0.6) * (1 - bump(point(dice.normal(0, 0.15), 0.4), 0.7, 1.2))
    mottle = dice.uniform(0, 0.09) * clouds(dice, 7) + dice.uniform(0, 0.04) * clouds(dice, 30)
    return np.asarray(level * (1 + mottle))


def heat(dice: Dice, shape: Shape, lines: Array) -> Array:
    """Fingers may be far colder or warmer than the back of the hand, and either may match the room."""
    core = bump(point(dice.normal(0, 0.15), dice.uniform(0.7, 1.6)), 0.7, dice.uniform(0.5, 1.2))
    core = np.maximum(core, np.clip(Y - 1, 0, 1) * dice.uniform(0, 1))
    outer, inner = dice.uniform(-0.05, 1), dice.uniform(0.3, 0.95)
    level = outer + (inner - outer) * core + dice.uniform(0, 0.08) * clouds(dice, 9)
    level += dice.uniform(-0.06, 0.2) * lines
    return np.asarray(level - dice.uniform(0, 0.12) * np.clip(1 + shape.distance / 0.08, 0, 1))


def worn_things(dice: Dice, shape: Shape, palm_side: bool) -> list[Array]:
    """The distance fields of rings, nails, pegs, a watch and a sleeve."""
    things = []
    for finger in shape.fingers:
        root, joint = finger.joints[:2]
        if dice.random() < 0.09:
            place = root + dice.uniform(0.15, 0.5) * (joint - root)
            across, half = finger.radius * point(1, dice.normal(0, 0.15)), dice.uniform(0.02, 0.07)
            things.append(capsule(place - 0.8 * across, place + 0.8 * across, half, half))
    if shape.fingers and not palm_side and dice.random() < 0.4:
        nails = [capsule(f.joints[-1] + [0, 0.04], f.joints[-1], 0.06, 0.06) for f in shape.fingers]
        things.append(np.minimum.reduce(nails))
    if dice.random() < 0.12:
        for a, b in pairwise(shape.fingers):
            peg = (a.joints[0] + b.joints[0]) / 2 + point(0, -dice.uniform(0.05, 0.3))
            things.append(np.maximum(capsule(peg, peg, 0.06, 0.06), -shape.distance - 0.02))
    up_arm = (X - float(shape.wrist[0])) * float(shape.arm[0])
    up_arm = up_arm + (Y - float(shape.wrist[1])) * float(shape.arm[1])
    if dice.random() < 0.2:
        band = np.abs(up_arm - dice.uniform(0.05, 0.4)) - dice.uniform(0.03, 0.16)
        things.append(np.maximum(band, shape.distance - dice.uniform(0.01, 0.08)))
    if dice.random() < 0.3:
        sleeve = shape.distance - dice.uniform(0.02, 0.2)
        things.append(np.maximum(dice.uniform(-0.1, 0.6) - up_arm, sleeve))
    return things


def draw_hand(dice: Dice) -> Hand:
    grip = Grip(dice.choice(4, p=[0.58, 0.21, 0.06, 0.15]))
    chances: list[list[float]] = [[0.72, 0.08, 0.2], [0.1, 0.72, 0.18], [1, 0, 0], [0.45, 0.35, 0.2]]
    light = list(Light)[dice.choice(3, p=chances[grip])]
    closed = {Grip.FIST: fist, Grip.NO_HAND: decoy}
    shape = closed[grip](dice) if grip in closed else open_hand(dice, grip)
    palm_side = grip == Grip.CURLED or (grip == Grip.OPEN and light == Light.VISIBLE and dice.random() < 0.88)
    lines = markings(dice, shape, palm_side, light)
    level = heat(dice, shape, lines) if light == Light.HEAT else lit(dice, shape, lines, light)
    level = np.maximum(level, 1e-3).astype(np.float32)

    colour = np.ones(3, np.float32)
    channels = [level * (1 if light == Light.HEAT else dice.uniform(0.6, 1))] * 3
    if light == Light.VISIBLE:
        # Shaded skin is redder, having been lit through itself.
        colour, glow = skin_colour(dice), dice.uniform(0, 0.5)
        flush = 1 + dice.uniform(0, 0.04) * clouds(dice, 10)
        shaded = level ** (1 + glow) * flush
        channels = [level * colour[0], shaded * colour[1], shaded * colour[2]]
    layer = cv2.merge([*channels, np.ones_like(level)]) * cover(shape.distance)[..., None]
    for thing in worn_things(dice, shape, palm_side):
        pattern = 1 + dice.uniform(0, 0.3) * clouds(dice, 25)
        paint = cv2.merge([*(pattern * c for c in any_colour(dice)), np.ones_like(level)])
        layer += cover(thing)[..., None] * (paint - layer)
    # The arm runs on past the canvas, and nothing else may.
    layer[0] = layer[:, 0] = layer[:, -1] = 0

    body = np.vstack([shape.body * PIXELS_PER_UNIT, [0, 0, 1]])
    body[:2, 2] += ORIGIN
    return Hand(np.clip(255 * layer, 0, 255).astype(np.uint8), body, grip, light, colour)
