"""A small U-Net, of operations that every OpenCV since 4.10 runs."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from referee.vision.normalise import CHANNELS

_WIDTHS = (16, 32, 48, 72)  # at a half, a quarter, an eighth and a sixteenth of the picture's size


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
    """A normalised picture to the logits of a piece's top, its edge and a hand, at each pixel."""

    def __init__(self) -> None:
        super().__init__()
        half, quarter, eighth, least = _WIDTHS
        self.down = nn.ModuleList(
            [
                nn.Sequential(_conv(CHANNELS, half, 4, 2), _conv(half, half)),
                nn.Sequential(_conv(half, quarter, stride=2), _Residual(quarter)),
                nn.Sequential(_conv(quarter, eighth, stride=2), _Residual(eighth), _Residual(eighth)),
                nn.Sequential(
                    _conv(eighth, least, stride=2), *(_Residual(least, gap) for gap in (1, 2, 1, 1, 3, 2))
                ),
            ]
        )
        self.narrow = nn.ModuleList(
            nn.Conv2d(a, b, 1) for a, b in zip(_WIDTHS[:0:-1], _WIDTHS[-2::-1], strict=True)
        )
        self.up = nn.ModuleList(
            [
                nn.Sequential(_conv(eighth, eighth), _Residual(eighth)),
                _conv(quarter, quarter),
                _conv(half, half),
            ]
        )
        # Three maps for each pixel of a 2 x 2 block.
        self.head = nn.Conv2d(half, 12, 3, padding=1)

    def forward(self, features: Tensor) -> Tensor:
        skips = []
        for stage in self.down:
            skips.append(features := stage(features))
        for narrow, stage, skip in zip(self.narrow, self.up, skips[-2::-1], strict=True):
            features = stage(skip + functional.interpolate(narrow(features), scale_factor=2.0))
        return self.head(features)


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
