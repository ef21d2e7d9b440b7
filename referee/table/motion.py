"""Thumbnails of the last few seconds: where the picture changed, and since when a figure has stood."""

from __future__ import annotations

import statistics
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.arrays import Array, Points, Region
from referee.sources.frame import Frame

_MEMORY = 4.0  # seconds
_MOST_THUMBNAILS = 130
_NOISE = 9  # grey levels
_FEWEST_CHANGED = 4  # thumbnail pixels
_TEMPLATE_SLACK = 0.015  # a quarter of a small triangle
_ANY_CHANNEL = np.ones((1, 3))


@dataclass(frozen=True, eq=False)
class Thumbnail:
    """`step` is the time since the one before, or 0 after a gap, when nothing is known to have held still."""

    image: Array
    scale: float
    time: float
    step: float

    @classmethod
    def of(cls, frame: Frame, width: int | None = None, step: float = 0.0) -> Thumbnail:
        """`width` is the whole picture's, where the frame is itself a small copy."""
        small = frame.small().image
        return cls(
            cv2.blur(small, (2, 2)), small.shape[1] / (width or frame.image.shape[1]), frame.time, step
        )

    def crop(self, region: Region | None) -> Array:
        if region is None:
            return self.image
        left, top = int(region.x * self.scale), int(region.y * self.scale)
        right, bottom = (
            int((region.x + region.width) * self.scale),
            int((region.y + region.height) * self.scale),
        )
        return self.image[top : max(bottom, top + 1), left : max(right, left + 1)]

    def without(self, regions: Sequence[Region]) -> Thumbnail:
        """Black in those parts."""
        rest = replace(self, image=self.image.copy())
        for region in regions:
            rest.crop(region)[:] = 0
        return rest


def _differences(first: Array, second: Array, share: float) -> Array:
    beyond = cv2.subtract(cv2.absdiff(first, second), cv2.convertScaleAbs(first, alpha=share, beta=_NOISE))
    return cv2.transform(beyond, _ANY_CHANNEL)


def _lit_like(image: Array, other: Array) -> Array:
    """The image under the other's light: lamps flicker, and cameras change exposure and white balance."""
    stride = max(1, min(image.shape[:2]) // 10)
    ratios = ((other[::stride, ::stride] + 1.0) / (image[::stride, ::stride] + 1.0)).reshape(-1, 3)
    return cv2.transform(image, np.diag(np.sort(ratios, axis=0)[len(ratios) // 2]))


def has_changed(before: Thumbnail | None, after: Thumbnail, region: Region | None = None) -> bool:
    """Whether anything but the light differs, in a region or anywhere."""
    if before is None or before.image.shape != after.image.shape:
        return True
    first, second = before.crop(region), after.crop(region)
    if cv2.countNonZero(_differences(first, second, 0.02)) < _FEWEST_CHANGED:
        return False
    return cv2.countNonZero(_differences(first, _lit_like(second, first), 0.02)) >= _FEWEST_CHANGED


class Template:
    """How the table looked where a figure stood."""

    def __init__(self, thumbnail: Thumbnail, outline: Sequence[Points], region: Region) -> None:
        self._region = region
        self._look = thumbnail.crop(region)
        corner = np.floor(np.array(region[:2]) * thumbnail.scale)
        loops = [np.round(ring * thumbnail.scale - corner - 0.5).astype(np.int32) for ring in outline]
        self._mask = cv2.fillPoly(np.zeros(self._look.shape[:2], np.uint8), loops, (255,))
        self._slack = _TEMPLATE_SLACK * cv2.countNonZero(self._mask)

    def matches(self, thumbnail: Thumbnail) -> bool:
        relit = _lit_like(thumbnail.crop(self._region), self._look)
        return cv2.countNonZero(_differences(self._look, relit, 0.08) & self._mask) <= self._slack


class FrameHistory:
    def __init__(self) -> None:
        self.thumbnails: deque[Thumbnail] = deque(maxlen=_MOST_THUMBNAILS)
        self._steps: deque[float] = deque(maxlen=9)

    @property
    def usual_step(self) -> float:
        return statistics.median_low(self._steps) if self._steps else 0.0

    def add(self, frame: Frame) -> list[Thumbnail]:
        """The new thumbnails: of any frames that were missed, and then of this one."""
        latest = self.thumbnails[-1].time if self.thumbnails else frame.time
        missed = [each for each in frame.missed if each.time > latest]
        return [self._add(each, frame.image.shape[1]) for each in (*missed, frame)]

    def _add(self, frame: Frame, width: int) -> Thumbnail:
        step = frame.time - self.thumbnails[-1].time if self.thumbnails else 0.0
        is_gap = step > max(0.15, 2.5 * self.usual_step)
        if step > 0:
            self._steps.append(step)
        while len(self.thumbnails) > 1 and self.thumbnails[0].time < frame.time - _MEMORY:
            self.thumbnails.popleft()
        self.thumbnails.append(Thumbnail.of(frame, width, 0.0 if is_gap else max(0.0, step)))
        return self.thumbnails[-1]
