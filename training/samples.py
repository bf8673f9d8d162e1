"""One input of each network, with the answers that it should give."""

import cv2
import numpy as np

from canvas import Array, log_uniform
from scenes import Studio, network_input, placement, tilt
from shapes import Grip

# These agree with src/hand/detector.cpp and src/hand/aligner.cpp.
CELL = 16
MASK_CELL = 4
DETECTOR_SIDE = 112
DETECTOR_UNIT = 24
ALIGNER_SIDE = 96
ALIGNER_BODY = placement(np.array([47.5, 55.5]), 32, 0)


def coarse(mask: Array) -> Array:
    return cv2.resize(mask, None, fx=1 / MASK_CELL, fy=1 / MASK_CELL, interpolation=cv2.INTER_AREA)


def detector_sample(studio: Studio) -> tuple[Array, Array, Array]:
    """The answers of each cell: is a body here, does the cell count, offset, size and direction."""
    dice, size = studio.dice, DETECTOR_SIDE
    hand = studio.pick_hand()
    picture = studio.backdrop(size, hand)
    inside = np.full((size, size), 255, np.uint8)
    short = int(dice.choice([size, 84, 84, int(dice.integers(60, size))]))
    extent = dice.permutation([size, short])
    inside[extent[1] :] = inside[:, extent[0] :] = 0

    mask = np.zeros((size, size), np.float32)
    answers = np.zeros((7, size // CELL, size // CELL), np.float32)
    answers[1] = 1
    places = np.stack(np.meshgrid(*[np.arange(size // CELL) * CELL + 0.0] * 2))
    body = placement(extent / 2, 30, 0)
    for n in range(dice.choice(3, p=[0.08, 0.76, 0.16])):
        hand = studio.pick_hand() if n else hand
        side, angle = log_uniform(dice, 11, 58), dice.uniform(0, 2 * np.pi)
        margin = np.minimum(side * dice.choice([0.1, 0.7, 0.9]), extent * 0.45)
        centre = dice.uniform(margin, extent - margin)
        if n and np.linalg.norm(centre - body[:2, 2]) < 1.3 * (side + np.linalg.norm(body[:2, 0])):
            continue
        body = placement(centre, side, angle)
        mask = np.maximum(mask, studio.place(picture, hand, body @ tilt(dice)))
        if hand.grip == Grip.NO_HAND:
            continue
        offset = centre[:, None, None] - places
        distance = np.abs(offset).max(0)
        near = (distance < max(0.8 * CELL, 0.3 * side)) | (distance == distance.min())
        answers[1][distance < max(1.2 * CELL, 0.6 * side)] = 0
        answers[:2, near] = 1
        answers[2:4, near] = offset[:, near] / DETECTOR_UNIT
        answers[4:, near] = [[np.log(side / DETECTOR_UNIT)], [np.cos(angle)], [np.sin(angle)]]
    picture = studio.photograph(picture, hand.light)
    if dice.random() < 0.2:
        studio.cut_off(picture, body, None)
    return network_input(picture, inside), answers, coarse(mask * (inside > 0))


def misplacement(studio: Studio, badly: bool) -> Array:
    dice = studio.dice
    spread = dice.choice([0.05, 0.16], p=[0.55, 0.45])
    shift, growth, turn = dice.normal(0, spread, 2), dice.normal(0, spread), dice.normal(0, 1.9 * spread)
    if badly:
        match dice.choice(4, p=[0.27, 0.4, 0.23, 0.1]):
            case 0:
                turn = dice.uniform(1.2, 2 * np.pi - 1.2)
            case 1:
                shift *= dice.uniform(0.75, 2) / np.linalg.norm(shift)
                growth, turn = dice.normal(-0.2, 0.35), dice.normal(0, 2.2)
            case 2:  # The fingers are where fingers should be, but belong to a hand that lies another way.
                growth, turn = dice.normal(-0.3, 0.35), dice.uniform(1.3, 2 * np.pi - 1.3)
                fingers = placement(np.zeros(2), np.exp(growth), turn) @ [0, -1.2, 1]
                shift = dice.normal([0, -1], 0.25) - fingers[:2]
            case _:
                growth = dice.choice([-1, 1]) * dice.uniform(0.7, 1.1)
    return placement(shift, np.exp(growth), turn)


def aligner_sample(studio: Studio) -> tuple[Array, Array, Array]:
    """The answers: is a body about here, its grip, and its place as a 2x3 matrix less the identity."""
    dice, size = studio.dice, ALIGNER_SIDE
    hand = studio.pick_hand()
    picture = studio.backdrop(size, hand)
    present, badly = dice.random() < 0.87, dice.random() < 0.16
    error = misplacement(studio, badly) @ tilt(dice)
    # The aligner's view keeps the hand's own proportions.
    aspect = np.sqrt(hand.body[1, 1] / hand.body[0, 0])
    error = error @ np.diag([1 / aspect, aspect, 1])
    body = ALIGNER_BODY @ error
    mask = studio.place(picture, hand, body) if present else np.zeros((size, size), np.float32)
    picture = studio.photograph(picture, hand.light)
    inside = np.full((size, size), 255, np.uint8)
    if dice.random() < 0.15:
        studio.cut_off(picture, body, None)
    for _ in range(dice.choice(4, p=[0.3, 0.35, 0.2, 0.15])):
        studio.cut_off(picture, body, inside)
    answers = [
        present and not badly and hand.grip != Grip.NO_HAND,
        hand.grip,
        *(error - np.eye(3))[:2].ravel(),
    ]
    return network_input(picture, inside), np.array(answers, np.float32), coarse(mask * (inside > 0))
