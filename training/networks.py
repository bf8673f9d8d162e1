"""The two networks, what they are trained to do, and the file that holds them."""

import struct

from torch import Tensor, nn
from torch.nn import functional

from samples import CELL, MASK_CELL

# Named losses, and for each sample the highest log odds given to a hand that is not there.
Verdict = tuple[dict[str, Tensor], Tensor]

# After the binary point, as in src/hand/network.hpp.
FEATURE_BITS, WEIGHT_BITS = 9, 12

MASK_CHANNELS = (CELL // MASK_CELL) ** 2


def hidden(inputs: int, outputs: int, stride: int = 1, padding: int = 1, side: int = 3) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, side, stride, padding, bias=False)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]


def trunk() -> list[nn.Module]:
    """Gives 64 features for each cell."""
    return [
        *hidden(4, 16, 2),
        *hidden(16, 32, 2),
        *hidden(32, 32),
        *hidden(32, 48, 2),
        *hidden(48, 48),
        *hidden(48, 64, 2),
        *hidden(64, 64),
    ]


def mask_loss(logits: Tensor, mask: Tensor) -> Tensor:
    spread_out = functional.pixel_shuffle(logits, CELL // MASK_CELL)[:, 0]
    return functional.binary_cross_entropy_with_logits(spread_out.float(), mask)


class Detector(nn.Module):
    """Says for each cell of a whole picture whether the body of a hand is near, and roughly how it lies."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(*trunk(), *hidden(64, 64))
        self.head = nn.Sequential(*hidden(64, 64), nn.Conv2d(64, 16, 1))
        self.mask = nn.Conv2d(64, MASK_CHANNELS, 1)  # Only to guide the training.

    def parts(self) -> list[list[nn.Module]]:
        return [[*self.trunk, *self.head]]

    def forward(self, view: Tensor, answers: Tensor, mask: Tensor) -> Verdict:
        features = self.trunk(view)
        said = self.head(features).float()
        near, counted = answers[:, 0], answers[:, 1]
        errors = functional.smooth_l1_loss(said[:, 1:6], answers[:, 2:], reduction="none", beta=0.1)
        errors = (errors * near[:, None]).sum((0, 2, 3)) / near.sum()
        return {
            "presence": 8 * functional.binary_cross_entropy_with_logits(said[:, 0], near, counted),
            "place": errors[:3].sum(),
            "direction": errors[3:].sum(),
            "mask": 4 * mask_loss(self.mask(features), mask),
        }, said[:, 0].where(counted > near, -9).amax((1, 2))


class Aligner(nn.Module):
    """Sees a hand about upright, and says whether it is one, its grip, its exact place and its outline."""

    def __init__(self) -> None:
        super().__init__()
        self.trunk = nn.Sequential(*trunk())
        self.head = nn.Sequential(*hidden(64, 64, 2), *hidden(64, 128, padding=0), nn.Conv2d(128, 16, 1))
        self.mask = nn.Sequential(nn.Conv2d(64, MASK_CHANNELS, 3, padding=1))

    def parts(self) -> list[list[nn.Module]]:
        return [list(self.trunk), list(self.head), list(self.mask)]

    def forward(self, view: Tensor, answers: Tensor, mask: Tensor) -> Verdict:
        features = self.trunk(view)
        said = self.head(features).float().flatten(1)
        present = answers[:, 0] > 0
        # Corrections are small numbers, so the network gives them in eighths.
        place, true_place = said[present, 4:10] / 8, answers[present, 2:]
        return {
            "presence": 2 * functional.binary_cross_entropy_with_logits(said[:, 0], answers[:, 0]),
            "grip": 0.5 * functional.cross_entropy(said[present, 1:4], answers[present, 1].long()),
            "place": 20 * functional.smooth_l1_loss(place, true_place, beta=0.01),
            "mask": 4 * mask_loss(self.mask(features), mask),
        }, said[:, 0].where(~present, -9)


def serialised(part: list[nn.Module]) -> bytes:
    """A chain of convolutions, laid out as src/hand/network.hpp describes."""
    layers = []
    for module, following in zip(part, [*part[1:], None], strict=True):
        if not isinstance(module, nn.Conv2d):
            continue
        rectified = isinstance(following, nn.BatchNorm2d)
        fused = nn.utils.fuse_conv_bn_eval(module, following) if rectified else module
        side, stride, padding = module.kernel_size[0], module.stride[0], module.padding[0]
        header = struct.pack("<6i", module.in_channels, module.out_channels, side, stride, padding, rectified)
        # By group of 16 outputs, pair of taps, output within the group, and tap within the pair.
        taps = fused.weight.detach().permute(0, 2, 3, 1).flatten(1)
        weights = taps.unflatten(1, (-1, 2)).unflatten(0, (-1, 16)).transpose(1, 2) * 2**WEIGHT_BITS
        if weights.abs().max() >= 2**15:
            raise OverflowError("a weight does not fit in 16 bits")
        biases = fused.bias.detach() * 2 ** (WEIGHT_BITS + FEATURE_BITS)
        numbers = biases.round().int().numpy().tobytes() + weights.round().short().numpy().tobytes()
        layers.append(header + numbers)
    return struct.pack("<i", len(layers)) + b"".join(layers)
