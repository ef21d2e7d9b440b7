"""How one seat's hands and sleeves look. No colour is skin by rule, and theirs may be the table's."""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from referee.arrays import Array
from referee.geometry.plane import project
from referee.table.tracking.motion import NEIGHBOURS
from referee.table.tracking.steady_frame import SteadyFrame
from referee.vision.colours import DEEPEST_SHADOW, is_among, palette
from referee.vision.limits import limits
from referee.vision.segmentation import HAND
from referee.vision.view import View

_VIEWS = 4


class HandColours:
    """As the last few views with a hand in them showed them."""

    def __init__(self) -> None:
        self._palettes: deque[Array] = deque([np.empty((0, 3), np.float32)], _VIEWS)

    def learn(self, views: Sequence[View], frame: SteadyFrame, patterns: BaseGeometry) -> None:
        """The network is never sure of a hand that is like the table, so until it has been, less will do.

        `patterns` are parts of the picture that only pass for hands.
        """
        for view in views:
            least = 1 - limits.unsure if len(self._palettes[-1]) else limits.sure
            is_hand = (view.maps[::2, ::2, HAND] > least).view(np.uint8)
            if (pixels := cv2.findNonZero(cv2.erode(is_hand, NEIGHBOURS))) is not None:
                points = project(view.to_picture, 2.0 * pixels.reshape(-1, 2))
                if len(points := points[~shapely.contains_xy(patterns, points)]):
                    self._palettes.append(palette(frame.logs(frame.spots(np.eye(3), points))[0]))

    def include(self, logs: Array) -> Array:
        return is_among(logs, np.concatenate(self._palettes), DEEPEST_SHADOW / 2)

    def account_for(self, logs: Array) -> bool:
        """Whether a patch of these colours may be a hand. Some of a hand's are always unknown."""
        return bool(2 * np.count_nonzero(self.include(logs)) > len(logs))
