"""How the camera has moved, from corners that are followed by optical flow."""

import cv2
import numpy as np

from referee.arrays import Array, Points, as_complex
from referee.geometry.plane import centring, correction, project
from referee.table.tracking.motion import NEIGHBOURS

_MOST_CORNERS, _FEWEST_CORNERS = 48, 4
_LEAST_CONTRAST = 5  # grey levels; fainter corners are noise
_UNMOVED, _AGREED = 0.25, 0.5  # pixels, which optical flow can err by: mostly, and at most
_RENEW_BELOW = 0.7  # of the keyframe's corners, still in place
_SWAY = 4  # pixels from one frame to the next; more is a knock, which only proven corners can tell
_STIFFNESS = 5000  # square pixels; corners that spread less than this say little of a turn or a zoom
_STEADY = 1.5  # seconds without a move, after which the camera is taken to be steady for as long again
_PROVEN = 0.25  # seconds for which a corner has kept its place; and between keyframes


def _swayed(before: Points, after: Points, votes: Array) -> Array:
    """The commonest shift, with little turn or zoom. A free fit can join one still spot to a moving hand."""
    places, shifts = as_complex(before), as_complex(after - before)

    def support(apart: Array) -> Array:
        return np.asarray(votes * np.exp(-((np.abs(apart) / _AGREED) ** 2)))

    fitted = shifts[support(shifts[:, None] - shifts).sum(axis=1).argmax()]
    for _ in range(3):
        weights = support(shifts - fitted)
        middle, shift = weights @ places / weights.sum(), weights @ shifts / weights.sum()
        arms = places - middle
        twist = weights @ (arms.conj() * shifts) / (weights @ np.abs(arms) ** 2 + _STIFFNESS)
        fitted = shift + twist * arms
    return centring(-middle - shift) @ correction(1 + twist, 0j, 0j) @ centring(middle)


def _knocked(before: Points, after: Points, _: Array) -> Array:
    fit = cv2.estimateAffinePartial2D(before, after, ransacReprojThreshold=1.5 * _UNMOVED, maxIters=200)[0]
    return np.eye(3) if fit is None else np.vstack([fit, (0, 0, 1)])


class Steadier:
    """`to_picture` is the similarity from the first picture's pixels to the latest one's.

    A corner keeps its place in the first picture through every keyframe, so small errors do not add up.
    """

    def __init__(self) -> None:
        self.to_picture = np.eye(3)
        self._places: Array = np.empty((0, 2), np.float32)
        self._keyframe = self._in_keyframe = self._places
        self._found_at: Array = np.empty(0)
        self._moved_at = self._steady_at = -np.inf

    def follow(self, grey: Array, time: float) -> None:
        # Each pixel against its surroundings, which bands, shadows and exposure leave alone.
        detail = cv2.divide(grey, cv2.add(cv2.blur(grey, (15, 15)), 16), scale=128)  # type: ignore[call-overload]
        seen, agrees = (
            self._register(detail, time) if len(self._places) else (self._places, np.empty(0, bool))
        )
        if (
            agrees.sum() >= max(_FEWEST_CORNERS, _RENEW_BELOW * len(agrees))
            or time < self._found_at.max(initial=-np.inf) + _PROVEN
        ):
            return
        contrast, spacing = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, NEIGHBOURS), max(grey.shape) // 32
        mask = (contrast > _LEAST_CONTRAST).view(np.uint8)
        for x, y in seen[agrees].round().astype(int).tolist():
            cv2.circle(mask, (x, y), spacing, (0,), -1)
        found = cv2.goodFeaturesToTrack(detail, _MOST_CORNERS - int(agrees.sum()), 0.005, spacing, mask=mask)
        fresh = seen[:0] if found is None else found.reshape(-1, 2)
        self._keyframe, self._in_keyframe = detail, np.concatenate([seen[agrees], fresh], dtype=np.float32)
        self._places = np.concatenate([self._places[agrees], project(np.linalg.inv(self.to_picture), fresh)])
        self._found_at = np.append(self._found_at[agrees], [time] * len(fresh))

    def _register(self, detail: Array, time: float) -> tuple[Array, Array]:
        """Where each corner is, and whether the camera's move accounts for that."""
        guess, flags = project(self.to_picture, self._places).astype(np.float32), cv2.OPTFLOW_USE_INITIAL_FLOW
        seen, status, _ = cv2.calcOpticalFlowPyrLK(
            self._keyframe, detail, self._in_keyframe, guess.copy(), winSize=(11, 11), maxLevel=2, flags=flags
        )
        is_found, ages = status.ravel() > 0, time - self._found_at
        errors = np.where(is_found, np.linalg.norm(seen - guess, axis=1), np.inf)
        # A corner that has lain still for a while is more likely the table's than a hand's.
        votes = ages.clip(0.1, 1)
        is_near, has_stayed, is_proven = errors < _SWAY, errors < _UNMOVED, ages > _PROVEN
        if has_stayed.sum() >= _FEWEST_CORNERS and votes[has_stayed].sum() >= votes[is_near].sum() / 2:
            if (has_stayed & is_proven).sum() >= _FEWEST_CORNERS and time > self._moved_at + _STEADY:
                self._steady_at = time
            return seen, errors < _AGREED
        # When the pieces of a plain table are swept up, only hands have corners. They move no steady camera.
        may_sway = is_near & (is_proven | (time > self._steady_at + _STEADY))
        fits = (_swayed, may_sway, votes[is_near]), (_knocked, is_found & is_proven, votes)
        for fit, voters, at_stake in fits:
            if voters.sum() >= _FEWEST_CORNERS:
                move = fit(guess[voters], seen[voters], votes[voters])
                agrees = is_found & (np.linalg.norm(seen - project(move, guess), axis=1) < _AGREED)
                if agrees.sum() >= _FEWEST_CORNERS and votes[agrees].sum() >= at_stake.sum() / 2:
                    self.to_picture, self._moved_at = move @ self.to_picture, time
                    return seen, agrees
        return seen, errors < _AGREED
