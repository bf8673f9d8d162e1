"""Hands placed before backdrops and seen through cameras of every quality."""

import cv2
import numpy as np

from backdrops import SIDE, draw_backdrop
from canvas import Array, Dice, any_colour, blurred, clouds, log_uniform
from surfaces import Hand, Light, draw_hand


def placement(centre: Array, side: float, angle: float) -> Array:
    """3x3: from a square of side 1 about the origin, to pixels. `angle` is clockwise."""
    c, s = side * np.cos(angle), side * np.sin(angle)
    return np.array([[c, -s, centre[0]], [s, c, centre[1]], [0, 0, 1]])


def tilt(dice: Dice) -> Array:
    turn = placement(np.zeros(2), 1, dice.uniform(0, np.pi))
    squeeze = np.exp(dice.normal(0, 0.04))
    return np.asarray(turn @ np.diag([squeeze, 1 / squeeze, 1]) @ turn.T)


def network_input(rgb: Array, inside: Array) -> Array:
    """Brightness, two colour differences, and where the picture is. Mirrors src/hand/view.cpp."""
    mix = np.array([[0.25, 0.5, 0.25], [1, -1, 0], [0, -1, 1]], np.float32)
    opponent = cv2.transform(rgb, mix)
    mean, spread = cv2.meanStdDev(opponent, mask=inside)
    gain = 1 / (spread[0, 0] + 3)
    planes = np.zeros((4, 4), np.float32)
    planes[:3, :3], planes[0, 3], planes[3, 3] = gain * np.eye(3), -gain * mean[0, 0], 1
    view = cv2.transform(opponent, planes)
    view[inside == 0] = 0
    return view


class Studio:
    """Keeps a stock of hands and backdrops, and renews it bit by bit: drawing costs more than placing."""

    STOCK = 600
    USES_OF_A_HAND = 24

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.hands = [draw_hand(dice) for _ in range(self.STOCK)]
        self.backdrops = [draw_backdrop(dice, n % 2 == 1) for n in range(self.STOCK)]
        self.grain = dice.standard_normal((SIDE, SIDE, 3), dtype=np.float32)

    def pick_hand(self) -> Hand:
        n = int(self.dice.integers(self.STOCK))
        if self.dice.random() < 1 / self.USES_OF_A_HAND:
            self.hands[n] = draw_hand(self.dice)
            self.backdrops[n] = draw_backdrop(self.dice, n % 2 == 1)
        return self.hands[n]

    def backdrop(self, size: int, hand: Hand) -> Array:
        dice = self.dice
        cluttered = dice.random() < (0.62 if hand.light == Light.VISIBLE else 0.3)
        source = self.backdrops[2 * dice.integers(self.STOCK // 2) + cluttered]
        view = placement(dice.uniform(70, SIDE - 70, 2), log_uniform(dice, 0.5, 1.4), dice.uniform(0, 7))
        view = view @ placement(np.full(2, -size / 2), 1, 0)
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        picture = cv2.warpAffine(source, view[:2], (size, size), None, flags, cv2.BORDER_REFLECT)
        gain, lift = 1.0, np.zeros(3)
        if hand.light == Light.HEAT:
            gain, lift = dice.uniform(0, 0.35), np.full(3, dice.uniform(0, 130))
        elif hand.light == Light.INFRARED:
            gain = log_uniform(dice, 0.01, 0.6)
        elif not cluttered and dice.random() < 0.4:
            gain, lift = 0.15, np.full(3, dice.choice([0, 235]))
        elif dice.random() < 0.15:  # A wall or a face of much the same colour as the hand.
            gain, lift = 0.4, 0.6 * 255 * hand.colour
        mix = np.column_stack([gain * np.eye(3), lift])
        return cv2.transform(picture.astype(np.float32), mix)

    def place(self, picture: Array, hand: Hand, body: Array) -> Array:
        """Draws the hand so that its body lies at `body`, and returns its opacity."""
        dice, size = self.dice, picture.shape[0]
        move = body @ np.diag([dice.choice([-1, 1]), 1, 1]) @ np.linalg.inv(hand.body)
        source = hand.pixels
        while abs(np.linalg.det(move)) < 0.3:
            source, move = cv2.pyrDown(source), move @ np.diag([2, 2, 1])
        layer = cv2.warpAffine(source, move[:2], (size, size), borderMode=cv2.BORDER_REPLICATE)
        opacity = layer[..., 3].astype(np.float32) / 255
        skin = cv2.cvtColor(layer, cv2.COLOR_RGBA2RGB).astype(np.float32)
        behind = 1 - opacity
        if dice.random() < 0.4:  # A shadow, or the warmth or chill that a hand leaves on a table.
            reach = np.sqrt(abs(np.linalg.det(body)))
            offset = placement(dice.normal(0, 0.12 * reach, 2), 1, 0)[:2]
            soft = 1 + 2 * int(reach * dice.uniform(0.02, 0.25))
            shadow = cv2.blur(cv2.warpAffine(opacity, offset, (size, size)), (soft, soft))
            behind *= 1 - dice.uniform(-0.3 if hand.light == Light.HEAT else 0.1, 0.55) * shadow
        if hand.light == Light.VISIBLE:
            skin *= (np.exp(dice.normal(0, 0.07, 3)) * log_uniform(dice, 0.45, 1.3)).astype(np.float32)
        picture *= cv2.merge([behind] * 3)
        picture += skin
        return opacity

    def photograph(self, picture: Array, light: Light) -> Array:
        dice, size = self.dice, picture.shape[0]
        exposure = np.exp(dice.uniform(0, 0.25) * clouds(dice, 3, size, size) + dice.normal(0, 0.18))
        if light != Light.HEAT:
            picture *= cv2.merge([exposure * float(gain) for gain in np.exp(dice.normal(0, 0.09, 3))])
        if dice.random() < 0.5:
            picture = blurred(picture, log_uniform(dice, 0.4, 1.3))
        if dice.random() < 0.1:
            picture = cv2.blur(picture, tuple(int(n) for n in dice.permutation([1, dice.choice([3, 5])])))
        x, y = dice.integers(0, SIDE - size, 2)
        picture += log_uniform(dice, 0.3, 7) * self.grain[y : y + size, x : x + size]
        curve = np.linspace(0, 1, 256, dtype=np.float32) ** log_uniform(dice, 0.65, 1.6) * 255
        if light != Light.VISIBLE and dice.random() < 0.25:
            curve = 255 - curve
        levels = cv2.convertScaleAbs(np.maximum(picture, 0))
        if light != Light.VISIBLE or dice.random() < 0.12:
            levels = cv2.cvtColor(cv2.cvtColor(levels, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
        return cv2.LUT(levels, curve)

    def cut_off(self, picture: Array, body: Array, inside: Array | None) -> None:
        """Ends the picture along a line near the hand; without `inside`, as padding would end it."""
        dice = self.dice
        angle = dice.choice([0, np.pi, dice.uniform(0, 2 * np.pi)], p=[0.45, 0.2, 0.35])
        near = dice.uniform(-0.1, 0.5) if dice.random() < 0.12 else dice.uniform(0.4, 1.4)
        near += 0.55 * max(0, -np.cos(angle))
        corners = np.array([[-30, near, 1], [30, near, 1], [30, 30, 1], [-30, 30, 1]]).T
        beyond = (body @ placement(np.zeros(2), 1, angle + dice.normal(0, 0.25)) @ corners)[:2].T
        if inside is None:
            fill = dice.choice([np.zeros(3), np.ones(3), any_colour(dice)[[0, 0, 0]]], p=[0.6, 0.2, 0.2])
            cv2.fillConvexPoly(picture, beyond.astype(np.int32), tuple(255.0 * float(c) for c in fill))
        else:
            cv2.fillConvexPoly(inside, beyond.astype(np.int32), (0,))
