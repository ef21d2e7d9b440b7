"""How the camera has moved, from corners that are followed against a keyframe."""

import cv2
import numpy as np

from referee.arrays import Array
from referee.geometry.plane import project

_MOST_CORNERS, _FEWEST_CORNERS = 48, 5
_UNMOVED = 0.25  # pixels; less is the noise of optical flow, and must not add up to a drift
_RENEW_BELOW = 0.7  # of the keyframe's corners, still found


def _detail(grey: Array) -> Array:
    """Each pixel against its surroundings, which bands, shadows and exposure leave alone."""
    return cv2.divide(grey, cv2.add(cv2.blur(grey, (15, 15)), 16), scale=128)  # type: ignore[call-overload]


class Steadier:
    """`to_picture` is the similarity from the first picture's pixels to the latest one's."""

    def __init__(self) -> None:
        self.to_picture = self._to_keyframe = np.eye(3)
        self._corners: Array = np.empty((0, 2), np.float32)
        self._keyframe = self._expected = self._corners

    def follow(self, grey: Array, is_quiet: Array) -> None:
        """`is_quiet` marks where nothing has moved lately: a hand's corners say nothing of the camera."""
        detail, found = _detail(grey), 0
        if len(self._corners) >= _FEWEST_CORNERS:
            found = self._register(detail)
        if found < max(_FEWEST_CORNERS, _RENEW_BELOW * len(self._corners)):
            size = grey.shape[::-1]
            mask = cv2.warpAffine(cv2.resize(is_quiet.view(np.uint8), size), self.to_picture[:2], size)
            corners = cv2.goodFeaturesToTrack(detail, _MOST_CORNERS, 0.005, max(size) / 32, mask=mask)
            self._corners = self._corners[:0] if corners is None else corners.reshape(-1, 2)
            self._keyframe, self._to_keyframe, self._expected = detail, self.to_picture, self._corners

    def _register(self, detail: Array) -> int:
        """Returns how many corners agree."""
        seen, status, _ = cv2.calcOpticalFlowPyrLK(
            self._keyframe,
            detail,
            self._corners,
            self._expected.astype(np.float32),
            winSize=(11, 11),
            maxLevel=2,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        is_found = status.ravel() > 0
        stayed = np.count_nonzero(is_found & (np.linalg.norm(seen - self._expected, axis=1) < _UNMOVED))
        # A camera moves everything. A sleeve, or a sweep of the pieces, moves only some of the corners.
        fewest = max(_FEWEST_CORNERS, len(seen) / 2, 1.5 * stayed)
        if is_found.sum() < fewest:
            return int(stayed)
        fit, agrees = cv2.estimateAffinePartial2D(
            self._corners[is_found], seen[is_found], ransacReprojThreshold=2 * _UNMOVED, maxIters=50
        )
        if fit is None or agrees.sum() < fewest:
            return int(stayed)
        move = np.vstack([fit, (0, 0, 1)])
        self.to_picture, self._expected = move @ self._to_keyframe, project(move, self._corners)
        return int(agrees.sum())
