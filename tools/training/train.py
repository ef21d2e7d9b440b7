"""Train the network on a folder of shards: `python -m tools.training.train FOLDER STEPS OUT.onnx`.

It goes on from the folder's checkpoint, if there is one, or else from OUT.onnx, if there is one. It takes up
new shards as they appear.
"""

import sys
import time
from functools import cache
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from referee.arrays import Array
from referee.vision.normalise import CHANNELS, normalised
from tools.training.network import Muon, UNet

_BATCH = 8
_RATES = (0.005, 0.001)  # for Muon, and for Adam
_COOLING = 0.85  # the share of the steps over which the rates fall to nothing
_SAVE_EVERY = 500
_load = cache(np.load)


def _varied(sample: Array, rng: np.random.Generator) -> tuple[Array, Array]:
    if rng.random() < 0.5:
        sample = sample[:, ::-1]
    if rng.random() < 0.15:
        sample = np.rot90(sample, int(rng.integers(1, 4)))
    image, labels = np.ascontiguousarray(sample[..., :3]), sample[..., 3:]
    mixing = np.eye(3)[rng.permutation(3)] if rng.random() < 0.2 else np.eye(3)
    saturation = rng.uniform(0.65, 1.35)
    image = cv2.transform(image, saturation * mixing + (1 - saturation) / 3)
    contrast = np.array([*[rng.uniform(0.75, 1.3)] * 3, 1, 1], np.float32)
    return normalised(image).channels.transpose(1, 2, 0) * contrast, labels


def _batch(shards: list[Array], rng: np.random.Generator) -> tuple[Tensor, Tensor]:
    chosen = (shards[index] for index in rng.integers(len(shards), size=_BATCH))
    images, labels = zip(*(_varied(shard[rng.integers(len(shard))], rng) for shard in chosen), strict=True)
    inputs, maps = (torch.from_numpy(np.stack(each)).permute(0, 3, 1, 2) for each in (images, labels))
    return inputs, functional.pixel_unshuffle(maps, 2) / 255


def _losses(logits: Tensor, truth: Tensor) -> Tensor:
    """Cross-entropy for each of the three maps."""
    each = functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")
    return each.mean((0, 2, 3)).view(3, 4).mean(1)


def _export(network: torch.nn.Module, path: Path) -> None:
    sizes = {"picture": {2: "height", 3: "width"}}
    part = path.with_suffix(".part")
    example = (torch.zeros(1, CHANNELS, 160, 160),)
    torch.onnx.export(
        network.eval(),
        example,
        part,
        input_names=["picture"],
        dynamic_axes=sizes,
        opset_version=13,
        dynamo=False,
    )
    part.replace(path)


@torch.no_grad()
def _load_exported(network: UNet, path: Path, pictures: Tensor) -> None:
    """An export has its batch norms folded in. They are set afresh, so as to change nothing on `pictures`."""
    graph = onnx.load(path).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    folded = ([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    biases = []

    def fill_in(layer: torch.nn.Module, inputs: tuple[Tensor]) -> None:
        if isinstance(layer, torch.nn.Conv2d):
            kernel, bias = next(folded)
            if layer.bias is None:
                sizes = kernel.flatten(1).norm(dim=1) + 1e-9
                biases.append((bias, sizes))
                kernel = kernel / sizes[:, None, None, None]
            else:
                layer.bias.copy_(bias)
            layer.weight.copy_(kernel)
        elif isinstance(layer, torch.nn.BatchNorm2d):
            (bias, sizes), (variance, mean) = biases.pop(), torch.var_mean(inputs[0], (0, 2, 3))
            layer.running_mean.copy_(mean)
            layer.running_var.copy_(variance)
            layer.weight.copy_(sizes * (variance + layer.eps).sqrt())
            layer.bias.copy_(sizes * mean + bias)

    with torch.nn.modules.module.register_module_forward_pre_hook(fill_in):
        network.eval()(pictures)
    network.train()


def _shards(folder: Path) -> list[Array]:
    return [_load(path) for path in sorted(folder.glob("*.npy"))]


def train(folder: Path, steps: int, out: Path) -> None:
    torch.manual_seed(0)
    network = UNet().to(memory_format=torch.channels_last)
    if out.exists():
        batches = (_batch(_shards(folder), np.random.default_rng(seed))[0] for seed in range(16))
        _load_exported(network, out, torch.cat(list(batches)))
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
    kernels = [each for name, each in network.named_parameters() if each.ndim == 4 and "head" not in name]
    others = [each for each in network.parameters() if all(each is not kernel for kernel in kernels)]
    optimisers = [Muon(kernels, _RATES[0]), torch.optim.Adam(others, _RATES[1], fused=True)]
    parts, checkpoint, first = [network, average, *optimisers], folder / "checkpoint.pt", 0
    if checkpoint.exists():
        first, *states = torch.load(checkpoint)
        for part, state in zip(parts, states, strict=True):
            part.load_state_dict(state)
    rng, totals, began = np.random.default_rng(first), torch.zeros(3), time.monotonic()
    for step in range(first, steps):
        if step == first or step % 50 == 0:
            shards = _shards(folder)
        inputs, truth = _batch(shards, rng)
        losses = _losses(network(inputs), truth)
        (losses @ torch.tensor([1.0, 1.5, 0.7])).backward()
        for optimiser, rate in zip(optimisers, _RATES, strict=True):
            optimiser.param_groups[0]["lr"] = rate * min(1, (step + 1) / 200, (1 - step / steps) / _COOLING)
            optimiser.step()
            optimiser.zero_grad()
        totals += losses.detach()
        if step % 5 == 0:
            average.update_parameters(network)
        if (step + 1) % _SAVE_EVERY == 0:
            print(
                step + 1,
                f"{time.monotonic() - began:.0f} s",
                (totals / _SAVE_EVERY).numpy().round(4),
                flush=True,
            )
            totals.zero_()
            torch.save([step + 1, *(part.state_dict() for part in parts)], checkpoint)
            _export(average.module, out)


if __name__ == "__main__":
    cv2.setNumThreads(1)
    train(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
