"""Draw some of a shard's pictures beside their labels: `python -m tools.training.sheet SHARD.npy OUT.png`."""

import sys

import cv2
import numpy as np

from referee.arrays import Array

_ROWS, _COLUMNS = 8, 6


def _side_by_side(sample: Array) -> Array:
    """Each three maps make one picture."""
    pictures = -(-sample.shape[2] // 3)
    padded = np.pad(sample, ((0, 0), (0, 0), (0, 3 * pictures - sample.shape[2])))
    return np.hstack(np.dsplit(padded, pictures))


if __name__ == "__main__":
    shard = np.load(sys.argv[1])
    shown = [_side_by_side(each) for each in shard[:: len(shard) // (_ROWS * _COLUMNS)]]
    cv2.imwrite(sys.argv[2], np.vstack([np.hstack(shown[row::_ROWS][:_COLUMNS]) for row in range(_ROWS)]))
