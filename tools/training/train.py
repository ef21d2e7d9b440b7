"""Train a network on a folder of shards: `python -m tools.training.train FOLDER STEPS NETWORK.onnx`.

It goes on from the folder's checkpoint, if there is one, or else from that file, if there is one. It takes up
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
from tools.training.lessons import LESSONS
from tools.training.network import Muon, UNet

_RATES = (0.005, 0.001)  # for Muon, and for Adam
_COOLING = 0.85  # the share of the steps over which the rates fall to nothing
_SAVE_EVERY = 500
_load = cache(np.load)


def _export(network: torch.nn.Module, path: Path, example: Tensor) -> None:
    sizes = {"picture": {2: "height", 3: "width"}}
    part = path.with_suffix(".part")
    torch.onnx.export(
        network.eval(),
        (example,),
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
    lesson = LESSONS[out.stem]
    network = lesson.network().to(memory_format=torch.channels_last)
    if out.exists():
        batches = (lesson.batch(_shards(folder), np.random.default_rng(seed))[0] for seed in range(16))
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
    rng, totals, began = np.random.default_rng(first), torch.zeros(1), time.monotonic()
    for step in range(first, steps):
        if step == first or step % 50 == 0:
            shards = _shards(folder)
        inputs, truth, weights = lesson.batch(shards, rng)
        with torch.autocast("cpu", torch.bfloat16):
            logits = network(inputs)
        loss = functional.binary_cross_entropy_with_logits(logits.float(), truth, weights)
        loss.backward()
        for optimiser, rate in zip(optimisers, _RATES, strict=True):
            optimiser.param_groups[0]["lr"] = rate * min(1, (step + 1) / 200, (1 - step / steps) / _COOLING)
            optimiser.step()
            optimiser.zero_grad()
        totals += loss.detach()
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
            _export(average.module, out, inputs[:1])


if __name__ == "__main__":
    cv2.setNumThreads(1)
    train(Path(sys.argv[1]), int(sys.argv[2]), Path(sys.argv[3]))
