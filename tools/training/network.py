"""Small U-Nets, of operations that every OpenCV since 4.10 runs."""

from itertools import pairwise

import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.vision import change, normalise


def _conv(before: int, after: int, kernel: int = 3, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    padding = dilation * ((kernel - 1) // 2)
    conv = nn.Conv2d(before, after, kernel, stride, padding, dilation, bias=False)
    return nn.Sequential(conv, nn.BatchNorm2d(after), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int, dilation: int = 1) -> None:
        super().__init__()
        self.conv = _conv(width, width, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.conv(features)


class UNet(nn.Module):
    """Each stage `down` halves the picture, and each stage `up` doubles it again, but not all the way.

    It gives the logits of so many `maps` for each pixel of a 2 x 2 block.
    """

    def __init__(
        self, down: list[nn.Module], up: list[nn.Module], widths: tuple[int, ...], maps: int
    ) -> None:
        """`widths` are those of the way up, from the bottom."""
        super().__init__()
        self.down, self.up = nn.ModuleList(down), nn.ModuleList(up)
        self.narrow = nn.ModuleList(nn.Conv2d(a, b, 1) for a, b in pairwise(widths))
        self.head = nn.Conv2d(widths[-1], 4 * maps, 3, padding=1)

    def forward(self, features: Tensor) -> Tensor:
        skips = []
        for stage in self.down:
            skips.append(features := stage(features))
        for narrow, stage, skip in zip(self.narrow, self.up, skips[-2::-1], strict=False):
            features = stage(skip + functional.interpolate(narrow(features), scale_factor=2.0))
        return self.head(features)


def segmentation_network() -> UNet:
    """A normalised picture to a piece's top, its edge and a hand."""
    least, eighth, quarter, half = widths = 72, 48, 32, 16
    down: list[nn.Module] = [
        nn.Sequential(_conv(normalise.CHANNELS, half, 4, 2), _conv(half, half)),
        nn.Sequential(_conv(half, quarter, stride=2), _Residual(quarter)),
        nn.Sequential(_conv(quarter, eighth, stride=2), _Residual(eighth), _Residual(eighth)),
        nn.Sequential(_conv(eighth, least, stride=2), *(_Residual(least, gap) for gap in (1, 2, 1, 1, 3, 2))),
    ]
    first = nn.Sequential(_conv(eighth, eighth), _Residual(eighth))
    return UNet(down, [first, _conv(quarter, quarter), _conv(half, half)], widths, maps=3)


def change_network() -> UNet:
    """Two pictures of a figure to the pieces that were out of place, the gaps and spills, and the hands."""
    least, quarter, half = 64, 48, 24
    down: list[nn.Module] = [
        nn.Sequential(_conv(change.CHANNELS, half, 4, 2), _Residual(half)),
        nn.Sequential(_conv(half, quarter, stride=2), _Residual(quarter), _Residual(quarter)),
        nn.Sequential(_conv(quarter, least, stride=2), *(_Residual(least, gap) for gap in (1, 2, 1, 1))),
    ]
    return UNet(down, [_conv(quarter, quarter)], (least, quarter), maps=3)


class Muon(torch.optim.Optimizer):
    """Momentum, orthogonalised by Newton-Schulz steps. PyTorch's own takes no convolution kernels."""

    def __init__(self, kernels: list[nn.Parameter], rate: float) -> None:
        super().__init__(kernels, {"lr": rate})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            for kernel in group["params"]:
                momentum = self.state[kernel].setdefault("momentum", torch.zeros_like(kernel))
                update = kernel.grad.lerp(momentum.lerp_(kernel.grad, 0.07), 0.93).flatten(1)
                update /= update.norm() + 1e-7
                for _ in range(5):
                    gram = update @ update.T
                    update = 3.4445 * update + (2.0315 * gram @ gram - 4.775 * gram) @ update
                kernel.mul_(1 - 0.02 * group["lr"]).sub_(update.view(kernel.shape), alpha=group["lr"])
