"""Where a survey should look again: from afar, the network takes a figure with no seams for a box."""

import cv2
import numpy as np

from referee.arrays import Array
from referee.vision.colours import as_logs
from referee.vision.limits import limits
from referee.vision.segmentation import TOP, UNLIKE_TABLE
from referee.vision.view import View

SPECK = 16  # pixels of a view
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class _Patches:
    """The connected parts of a mask. A table, a wall or an arm runs out of the view, so is not `inner`."""

    def __init__(self, mask: Array) -> None:
        _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.view(np.uint8), connectivity=4)
        self.labels, self.sizes = np.asarray(labels, int), stats[:, cv2.CC_STAT_AREA]
        self.inner = np.ones(len(stats), bool)
        self.inner[np.concatenate([(0,), labels[0], labels[-1], labels[:, 0], labels[:, -1]])] = False

    def count(self, pixels: Array) -> Array:
        return np.bincount(self.labels[pixels], minlength=len(self.sizes))

    def solid(self, is_sure: Array, sure_share: float) -> Array:
        """The pixels of the large, convex ones that hold only a speck of what is sure, or under that share.

        One that holds more, if only in its holes, is a mat.
        """
        sizes = self.sizes
        is_kept = self.inner & (sizes > max(self.count(is_sure).max() / 4, 6 * SPECK))
        for label in np.flatnonzero(is_kept):
            hull = cv2.convexHull(cv2.findNonZero((self.labels == label).view(np.uint8)))
            held = is_sure & (cv2.fillConvexPoly(np.zeros(is_sure.shape, np.uint8), hull, (1,)) > 0)
            is_solid = sizes[label] > limits.least_solidity * cv2.contourArea(hull)
            is_kept[label] = is_solid and np.count_nonzero(held) < SPECK + sure_share * sizes[label]
        return is_kept.take(self.labels)

    def partly_sure(self, is_sure: Array) -> Array:
        """The pixels of those of which a fair share is sure."""
        is_kept = self.inner & (self.count(is_sure) > SPECK + limits.worth_a_look * self.sizes)
        return is_kept.take(self.labels)


def flush_figures(view: View, mask: Array) -> Array:
    """What may be one, beside the `mask` of what is sure."""
    is_likely, is_sure = view.maps[..., TOP] > limits.worth_a_look, mask > 0
    is_unlike = view.maps[..., UNLIKE_TABLE] > limits.sure
    change = cv2.morphologyEx(as_logs(view.image.astype(np.float32)), cv2.MORPH_GRADIENT, _NEIGHBOURS)
    is_plain = cv2.inRange(change, (0, 0, 0), (limits.odd_colour / 2,) * 3) > 0
    # A patch of one plain colour is all piece, or all table.
    plain = _Patches(is_plain).partly_sure(is_sure)
    plain |= _Patches(is_plain & is_unlike).solid(is_sure, 1 / 50)  # The network may be sure of a corner.
    solid = _Patches(is_likely).solid(is_sure, 1 / 3) | _Patches(is_likely | is_unlike).solid(is_sure, 1 / 50)
    return solid | cv2.dilate(plain.view(np.uint8), _NEIGHBOURS).astype(np.uint8)
