"""How each network's shards become batches, varied so that it never sees a picture twice."""

from collections.abc import Callable
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from referee.arrays import Array
from referee.vision.change import compared
from referee.vision.colours import as_logs
from referee.vision.normalise import normalised
from tools.training.network import UNet, change_network, segmentation_network

Batch = tuple[Tensor, Tensor, Tensor]  # the inputs, the labels, and the weight of each label


class Lesson(NamedTuple):
    network: Callable[[], UNet]
    batch: Callable[[list[Array], np.random.Generator], Batch]


def _drawn(shards: list[Array], count: int, rng: np.random.Generator) -> Array:
    """Mirrored and turned. Few are turned, since a camera is nearly always upright."""
    samples = []
    for index in rng.integers(len(shards), size=count):
        sample = shards[index][rng.integers(len(shards[index]))][:, :: rng.choice([1, -1])]
        samples.append(np.rot90(sample, int(rng.integers(1, 4)) if rng.random() < 0.15 else 0))
    return np.array(samples)


def _recolouring(rng: np.random.Generator) -> Callable[[Array], Array]:
    mixing = np.eye(3)[rng.permutation(3)] if rng.random() < 0.2 else np.eye(3)
    saturation = rng.uniform(0.65, 1.35)
    return lambda image: cv2.transform(
        np.ascontiguousarray(image), saturation * mixing + (1 - saturation) / 3
    )


def _channels_first(pictures: Array) -> Tensor:
    return torch.from_numpy(pictures).permute(0, 3, 1, 2)


def _segmentation_batch(shards: list[Array], rng: np.random.Generator) -> Batch:
    samples = _drawn(shards, 8, rng)
    inputs = [
        normalised(_recolouring(rng)(each[..., :3])).channels.transpose(1, 2, 0)
        * np.array([*[rng.uniform(0.75, 1.3)] * 3, 1, 1], np.float32)
        for each in samples
    ]
    labels = functional.pixel_unshuffle(_channels_first(samples[..., 3:]), 2) / 255
    weights = torch.tensor([1.0, 1.5, 0.7]).repeat_interleave(4)[:, None, None]
    return _channels_first(np.array(inputs)), labels, weights


def _change_batch(shards: list[Array], rng: np.random.Generator) -> Batch:
    samples = _drawn(shards, 48, rng)
    both = [_recolouring(rng)(np.vstack([each[..., :3], each[..., 3:6]])) for each in samples]
    final, earlier = np.split(as_logs(np.array(both)), 2, axis=1)
    inputs = torch.from_numpy(compared(final, earlier, samples[..., 6] / np.float32(255)))
    shares = functional.avg_pool2d(_channels_first(samples[..., 7:]) / 255, 2)
    on_a_piece, moved, faults, hands = functional.pixel_unshuffle(shares, 2).chunk(4, dim=1)
    # Only the first map is used in play, but the others show the network what to look for.
    labels = torch.cat([(moved / on_a_piece.clamp(1e-3)).clamp(0, 1), faults, hands], dim=1)
    weights = [on_a_piece / on_a_piece.mean(), torch.full_like(faults, 6), torch.full_like(hands, 1)]
    return inputs, labels, torch.cat(weights, dim=1)


LESSONS = {
    "segmentation": Lesson(segmentation_network, _segmentation_batch),
    "glance": Lesson(segmentation_network, _segmentation_batch),
    "change": Lesson(change_network, _change_batch),
}
