"""The outline and relief of a made-up hand, over a wider range than real hands span."""

from dataclasses import dataclass, field
from enum import IntEnum
from itertools import pairwise

import cv2
import numpy as np

from canvas import PIXELS_PER_UNIT, Array, Dice, X, Y, blend, blurred, bump, capsule, clouds, heading, point


class Grip(IntEnum):
    OPEN = 0
    FIST = 1  # Seen from the back.
    CURLED = 2  # Fingers lie over the palm.
    NO_HAND = 3


@dataclass
class Digit:
    joints: list[Array]  # From the root to the tip.
    radius: float

    def distance(self) -> Array:
        radii = np.linspace(1, 0.8, len(self.joints)) * self.radius
        parts = zip(pairwise(self.joints), pairwise(radii), strict=True)
        return np.asarray(np.minimum.reduce([capsule(*ends, *r) for ends, r in parts]))


@dataclass
class Shape:
    grip: Grip
    distance: Array  # Signed, to the outline.
    relief: Array  # Height above the rounding of the outline.
    body: Array  # 2x3: from a square of side 1 about the origin, to the body of the hand.
    wrist: Array
    arm: Array  # A unit vector toward the elbow.
    fingers: list[Digit] = field(default_factory=list)  # From the little one.
    thumb: Digit | None = None
    folded: list[Digit] = field(default_factory=list)
    seams: Array | None = None  # Distance from where two digits touch.


def forearm(dice: Dice, wrist: Array, radius: float) -> tuple[Array, Array]:
    arm = -heading(dice.normal(0, 13))
    return arm, capsule(wrist, wrist + 1.6 * arm, radius, radius * dice.uniform(1, 1.35))


def spread_fingers(dice: Dice, length: float) -> list[Digit]:
    roots = np.array([[-0.39, 0.17], [-0.14, 0.05], [0.11, 0.0], [0.365, 0.04]])
    roots[:, 1] *= dice.uniform(0.5, 1.45)
    roots += dice.normal(0, 0.007, (4, 2))
    spread = dice.choice([0, dice.uniform(0, 7), dice.uniform(3, 21)], p=[0.25, 0.3, 0.45])
    gaps = np.maximum(spread * dice.uniform(0.4, 1.6, 3) * [1.4, 0.8, 1], 0) - dice.uniform(1, 3.5)
    angles = np.concatenate([[0], np.cumsum(gaps)])
    angles += dice.normal(0, 4) - angles[1:3].mean()
    thickness, reach = dice.uniform(0.9, 1.1), dice.uniform(0.85, 1.12) * length / 1.25
    bent = dice.uniform(0.6, 1) if dice.random() < 0.25 else 1
    fingers = []
    for root, angle, size, radius in zip(
        roots, angles, (0.7, 0.89, 0.96, 0.87), (0.108, 0.118, 0.125, 0.125), strict=True
    ):
        # A finger turns about its knuckle, which lies inside the palm.
        joints = [root + point(0, 0.14) + 0.14 * heading(angle)]
        curve, scale = dice.normal(0, 1.8), size * reach * dice.uniform(0.94, 1.06)
        for n, share in enumerate((0.34, 0.31, 0.25)):
            joints.append(joints[-1] + scale * share * bent**n * heading(angle + n * curve))
        fingers.append(Digit(joints, radius * thickness))
    return fingers


def fold(dice: Dice, finger: Digit) -> Digit:
    knuckle = finger.joints[0] + point(0, -dice.uniform(0, 0.2))
    tip = point(0.6 * knuckle[0] + dice.normal(0.03, 0.04), dice.uniform(0.45, 0.85))
    return Digit([knuckle, (knuckle + tip) / 2, tip], finger.radius * 1.05)


def open_hand(dice: Dice, grip: Grip) -> Shape:
    length = dice.uniform(1.08, 1.42)
    wrist, girth = point(dice.normal(0, 0.03), length), dice.uniform(0.29, 0.39)
    arm, mass = forearm(dice, wrist, girth)
    fingers = spread_fingers(dice, length)
    heel = point(-dice.uniform(0.15, 0.31), length - 0.28)
    palm = np.minimum(
        capsule(point(-0.33, 0.36), heel, 0.18, 0.24),
        capsule(point(0.32, 0.26), point(0.17, length - 0.3), 0.18, 0.24),
    )
    palm = np.minimum(palm, capsule(point(0, 0.4), point(0, length - 0.3), 0.3, 0.3))
    drop = point(0, dice.uniform(0.09, 0.15))
    for a, b in pairwise(fingers):
        palm = np.minimum(palm, capsule(a.joints[0] + drop, b.joints[0] + drop, 0.12, 0.12))
    waist = point(-dice.uniform(0.25, 0.37), 0.55 * length)
    palm = blend(palm, capsule(waist, waist, 0.2, 0.2), 0.08)
    mass = blend(mass, palm, dice.uniform(0.05, 0.2))

    swing = dice.uniform(0, 1)
    base = point(0.22, length - 0.22)
    knuckle = base + dice.uniform(0.44, 0.62) * heading(36 + 30 * swing + dice.normal(0, 3))
    angle = 2 + 62 * swing + dice.normal(0, 6)
    joint = knuckle + dice.uniform(0.3, 0.4) * heading(angle)
    tip = joint + dice.uniform(0.18, 0.28) * heading(angle + dice.normal(6, 13))
    thumb = Digit([knuckle, joint, tip], dice.uniform(0.12, 0.16))
    mass = blend(mass, capsule(base, knuckle, dice.uniform(0.21, 0.31), 0.15), 0.12)

    folded = []
    if grip == Grip.CURLED:
        down = [0, 1, 2, 3] if dice.random() < 0.5 else dice.permutation(4)[: dice.integers(2, 4)]
        for n in down:
            folded.append(fold(dice, fingers[n]))
            fingers[n] = Digit(folded[-1].joints[:2], folded[-1].radius)
        if dice.random() < 0.4:
            tip = point(dice.uniform(-0.1, 0.2), dice.uniform(0.2, 0.55))
            thumb = Digit([knuckle, (knuckle + tip) / 2 + point(0.05, -0.1), tip], thumb.radius)
            folded.append(thumb)

    digits = [digit.distance() for digit in (*fingers, thumb)]
    distance = blend(mass, np.minimum.reduce(digits[:4]), dice.uniform(0.02, 0.07))
    distance = np.minimum(distance, blend(mass, digits[4], 0.02 + swing * dice.uniform(0, 0.2)))
    beside = [*pairwise(digits[:4]), (np.minimum(digits[3], palm), digits[4])]
    seams = np.minimum.reduce([np.abs(a - b) + 2 * np.maximum(np.maximum(a, b), 0) for a, b in beside])
    relief = dice.uniform(0, 0.1) * bump((base + knuckle) / 2 - point(0.08, 0), 0.22, 0.3)
    relief += dice.uniform(0, 0.06) * bump(heel - point(0.03, 0.1), 0.16, 0.35)
    relief += dice.uniform(-0.09, 0.03) * bump(point(0, 0.5), 0.25, 0.25)
    for finger in fingers:
        relief += dice.uniform(0, 0.03) * bump(finger.joints[0] + point(0, 0.15), 0.12, 0.12)
    body = np.array([[0.82, 0, 0], [0, 0.82 * length / 1.25, 0.54 * length / 1.25]])
    return Shape(grip, distance, relief, body, wrist, arm, fingers, thumb, folded, seams)


def fist(dice: Dice) -> Shape:
    length = dice.uniform(0.85, 1.25)
    wrist, girth = point(dice.normal(0, 0.11), length), dice.uniform(0.29, 0.48)
    arm, mass = forearm(dice, wrist, girth)
    knuckles = np.array([[-0.39, 0.2], [-0.16, 0.15], [0.1, 0.1], [0.37, 0.14]])
    knuckles[1:3, 0] += dice.normal(0, 0.022, 2)
    knuckles[:, 1] = 0.14 + (knuckles[:, 1] - 0.14) * dice.uniform(0.2, 2) + dice.normal(0, 0.01, 4)
    relief = 0 * X * Y
    sharp, ridges = dice.uniform(0.08, 0.13), dice.uniform(0.1, 1)
    for knuckle in knuckles:
        root = wrist + point(knuckle[0] * (girth - 0.15) / 0.39, 0)
        mass = blend(mass, capsule(knuckle, root, sharp, 0.14), 0.1)
        tendon = np.maximum(-capsule(knuckle, root, 0.08, 0.03), 0)
        relief += ridges * (0.09 * bump(knuckle, 0.1, 0.16) + dice.uniform(0, 0.6) * tendon)
    valley = point(0, dice.uniform(0.055, 0.13) + 0.12 - sharp)
    for a, b in pairwise(knuckles):
        mass = blend(mass, capsule(a + valley, b + valley, 0.12, 0.12), 0.04)
    mass = np.minimum(mass, capsule(point(0.5 * wrist[0], 0.55), wrist, 0.38, girth))
    for side in (-1, 1):
        bulge = point(side * dice.uniform(0.22, 0.47) + 0.5 * wrist[0], dice.uniform(0.4, 0.7))
        mass = blend(mass, capsule(point(side * 0.36, 0.28), bulge, 0.13, 0.18), 0.06)
        mass = np.minimum(mass, capsule(bulge, wrist + point(side * (girth - 0.18), 0), 0.18, 0.18))
    # Knuckles are hard to place, so the body goes by the outline: its sides, less the thumb, and its front.
    across = (mass < 0) * (np.abs(Y - 0.35) < 0.2)
    width = across.sum() / (0.4 * PIXELS_PER_UNIT**2)
    middle = (across * X).sum() / across.sum()
    if dice.random() < 0.4:
        joint = point(dice.uniform(0.45, 0.7), dice.uniform(0.35, 0.7))
        tip = point(dice.uniform(0.42, 0.65), dice.uniform(0, 0.5))
        mass = blend(mass, capsule(wrist + point(0.15, -0.1), joint, 0.2, 0.13), 0.08)
        mass = np.minimum(mass, capsule(joint, tip, 0.12, 0.09))
    if dice.random() < 0.2:  # A looser fist shows the first bone of each finger.
        reach = dice.uniform(0.03, 0.2)
        for knuckle in knuckles:
            mass = np.minimum(mass, capsule(knuckle, knuckle * [0.93, 1] - [0, reach], 0.12, 0.11))
    if dice.random() < 0.5:  # Flesh softens the knuckles.
        mass = blurred(mass, dice.uniform(1, 2.8)) - 0.005
    front = Y[(mass < 0).argmax(0), 0][np.abs(X[0]) < 0.38].mean()
    body = np.array([[0.88 * width, 0, middle], [0, 0.88 * width, front + 0.52 * width]])
    return Shape(Grip.FIST, mass, relief, body, wrist, arm)


def decoy(dice: Dice) -> Shape:
    """Something of the size and colour of a hand, without its fingers or its knuckles."""
    centre, wrist = point(0, 0.55), point(dice.normal(0, 0.1), 1.1)
    arm, limb = forearm(dice, wrist, dice.uniform(0.25, 0.5))
    axis = heading(dice.choice([0, 90]) + dice.normal(0, 20))
    match dice.integers(5):
        case 0:
            stretch = dice.uniform(0, 0.5) * axis
            mass = capsule(centre - stretch, centre + stretch, *dice.uniform(0.3, 0.65, 2))
        case 1:
            x, y, (c, s) = X - centre[0], Y - centre[1], axis
            half = dice.uniform(0.4, 0.8, 2)
            mass = np.maximum(np.abs(c * x + s * y) - half[0], np.abs(c * y - s * x) - half[1])
        case 2:
            field = 0.3 * clouds(dice, int(dice.integers(4, 9))) + capsule(centre, centre, 0.55, 0.55)
            inside = (field < 0).astype(np.uint8)
            outer, inner = (cv2.distanceTransform(m, cv2.DIST_L2, 5) for m in (1 - inside, inside))
            mass = blurred(outer - inner, 1) / PIXELS_PER_UNIT
        case 3:  # Spokes all round.
            spokes, reach = dice.integers(4, 11), dice.uniform(0.6, 1.25)
            radii = dice.uniform(0.15, 0.4), dice.uniform(0.01, 0.12)
            turns = dice.uniform(0, 360) + 360 * np.arange(spokes) / spokes
            mass = np.minimum.reduce([capsule(centre, centre + reach * heading(t), *radii) for t in turns])
        case _:
            discs = centre + dice.normal(0, 0.33, (dice.integers(2, 5), 2))
            mass = np.minimum.reduce([capsule(at, at, *[dice.uniform(0.25, 0.5)] * 2) for at in discs])
    mass = np.asarray(mass, np.float32)
    if dice.random() < 0.45:
        mass = blend(mass, limb, 0.1)
    return Shape(Grip.NO_HAND, mass, 0 * mass, np.array([[0.85, 0, 0], [0, 0.85, 0.55]]), wrist, arm)
