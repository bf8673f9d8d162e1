"""Trains one of the hand finder's networks, on drawn hands only, and writes its weights."""

import argparse
import math
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from canvas import Array
from networks import Aligner, Detector, serialised
from samples import aligner_sample, detector_sample
from scenes import Studio

BATCH = 48
Sample = tuple[Array, Array, Array]


class Supply:
    """Drawing a sample costs more than learning from it, so each is shown about twice, and more often if the
    network saw a hand in it that is not there."""

    def __init__(self, studio: Studio, draw: Callable[[Studio], Sample]) -> None:
        self.studio, self.draw = studio, draw
        self.recent: deque[Sample] = deque(maxlen=6000)
        self.deceptive: deque[Sample] = deque(maxlen=1500)
        self.batch: list[Sample] = []

    def next_batch(self) -> list[Tensor]:
        self.batch = [self.draw(self.studio) for _ in range(BATCH // 2)]
        self.recent.extend(self.batch)
        for stock, count in ((self.deceptive or self.recent, BATCH // 12), (self.recent, BATCH * 5 // 12)):
            self.batch += [stock[int(n)] for n in self.studio.dice.integers(0, len(stock), count)]
        view, answers, mask = (torch.from_numpy(np.stack(part)) for part in zip(*self.batch, strict=True))
        return [view.permute(0, 3, 1, 2), answers, mask]

    def note(self, false_alarms: Tensor) -> None:
        self.deceptive.extend(self.batch[n] for n in range(BATCH // 2) if false_alarms[n] > -1.5)


def orthogonalised(update: Tensor) -> Tensor:
    """Nearly the closest orthogonal matrix, by the Newton-Schulz iteration of the Muon optimiser."""
    matrix = update.flatten(1).bfloat16()
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(4):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix.float().reshape(update.shape)


def train(network: nn.Module, supply: Supply, steps: int, rate: float) -> None:
    filters = [m.weight for m in network.modules() if isinstance(m, nn.Conv2d) and m.bias is None]
    momenta = [torch.zeros_like(weight) for weight in filters]
    adam = torch.optim.Adam([p for p in network.parameters() if all(p is not f for f in filters)])
    means: dict[str, float] = {}
    for step in range(1, steps + 1):
        pace = rate * min(step / 50, 1) * (1.005 - step / steps)
        with torch.autocast("cpu", torch.bfloat16):
            losses, false_alarms = network(*supply.next_batch())
        supply.note(false_alarms)
        network.zero_grad()
        torch.stack(list(losses.values())).sum().backward()
        adam.param_groups[0]["lr"] = 0.15 * pace
        adam.step()
        with torch.no_grad():
            for weight, momentum in zip(filters, momenta, strict=True):
                momentum.mul_(0.9).add_(weight.grad)
                # Batch normalisation makes the size of a filter idle, so it is held still.
                weight.mul_(math.sqrt(len(weight)) / weight.norm())
                weight.sub_(orthogonalised(weight.grad + 0.9 * momentum), alpha=pace)
        for name, loss in losses.items():
            means[name] = means.get(name, 0) + loss.item() / 200
        if step % 200 == 0:
            report = ", ".join(f"{name} {mean:.3f}" for name, mean in means.items())
            print(f"step {step}, {time.process_time():.0f} s: {report}", flush=True)
            means.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("network", choices=["detector", "aligner"])
    parser.add_argument("weights", type=Path, help="the file to write")
    parser.add_argument("--steps", type=int, default=30_000)
    parser.add_argument("--rate", type=float, default=0.02)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--checkpoint", type=Path, help="resumed from if it exists, and written at the end")
    given = parser.parse_args()

    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(given.seed)
    detects = given.network == "detector"
    network = (Detector() if detects else Aligner()).to(memory_format=torch.channels_last)
    if given.checkpoint and given.checkpoint.exists():
        network.load_state_dict(torch.load(given.checkpoint))
    studio = Studio(np.random.default_rng(given.seed))
    train(network, Supply(studio, detector_sample if detects else aligner_sample), given.steps, given.rate)
    if given.checkpoint:
        torch.save(network.state_dict(), given.checkpoint)
    given.weights.write_bytes(b"".join(serialised(part) for part in network.eval().parts()))


if __name__ == "__main__":
    main()
